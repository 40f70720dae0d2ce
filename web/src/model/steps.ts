// Moves are held as steps: a letter for each cell that the blank moves.

import type { Metric } from "tilebase";

const OPPOSITE: Record<string, string> = { U: "D", D: "U", L: "R", R: "L" };

/** The steps that undo these. */
export function undoing(steps: string): string {
  return Array.from(steps, (step) => OPPOSITE[step])
    .reverse()
    .join("");
}

/** The steps of each move. */
export function movesOf(steps: string, metric: Metric): string[] {
  return steps.match(metric === "multi" ? /(.)\1*/g : /./g) ?? [];
}

export function lengthOf(steps: string, metric: Metric): number {
  return metric === "single" ? steps.length : movesOf(steps, metric).length;
}

/** How many steps both begin with. */
export function shared(one: string, other: string): number {
  if (other.startsWith(one)) return one.length;
  let count = 0;
  while (one[count] === other[count]) count++;
  return count;
}

/** The steps from the end of one path to the end of another with the same start. */
export function between(from: string, to: string): string {
  const fork = shared(from, to);
  return undoing(from.slice(fork)) + to.slice(fork);
}
