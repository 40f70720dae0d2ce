// How many moves a shuffle of some difficulty takes.

import type { Puzzle } from "tilebase";

/** Of the length of a random board. */
const SHARES: Partial<Record<string, number>> = { easy: 0.25, medium: 0.5, hard: 0.9 };

/** `undefined` for a uniformly random board. */
export function movesFor(difficulty: string, puzzle: Puzzle): number | undefined {
  const share = SHARES[difficulty];
  return share && Math.max(1, Math.round(share * typicalLength(puzzle)));
}

/** It errs on the low side, so that there always are such boards. */
function typicalLength({ rows, cols, metric, colours }: Puzzle): number {
  if (rows === 1 || cols === 1) return metric === "multi" ? 1 : (rows * cols) / 2;
  const manhattan = (rows * cols * (rows + cols)) / 3;
  const slides = metric === "multi" ? 0.75 * (6 / (rows + cols)) ** 0.4 : 1;
  // Tiles that only have to find their row or column have no way to go along it.
  const across = { rows, columns: cols }[colours ?? ""] ?? Math.min(rows, cols);
  return manhattan * slides * (colours ? (1.2 * across) / (rows + cols) : 1);
}
