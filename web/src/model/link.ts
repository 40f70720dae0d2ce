// The part of an address that holds a puzzle: #board=1,2,3/4,5,6/0,7,8&size=3x3&…&moves=R

import type { Metric, Puzzle } from "tilebase";

import { boards, boardText, GOAL_NAMES, sizeOf } from "./boards.js";

export interface Linked {
  puzzle: Puzzle;
  /** The steps to the position that is meant. Without them, a game goes on where it was left. */
  moves?: string;
  remarks?: string[];
}

export function linkOf({ puzzle, moves }: Linked): string {
  const goal = puzzle.goal.replaceAll(" ", ",");
  const marks = encodeURIComponent(puzzle.colours ?? "")
    .replaceAll("%20", ",")
    .replaceAll("%2F", "/");
  const colours = marks && `&colours=${marks}`;
  const link = `#board=${boardText(puzzle)}&size=${sizeOf(puzzle)}&goal=${goal}${colours}&metric=${puzzle.metric}`;
  return moves === undefined ? link : `${link}&moves=${moves}`;
}

/** Takes a whole address, or its end. Gives `undefined` if that has no board, and throws at a fault. */
export function readLink(address: string): Linked | undefined {
  const fields = new URLSearchParams(/^\S*?#(.*)$/.exec(address.trim())?.[1]);
  const [board, size, written] = [fields.get("board"), fields.get("size"), fields.get("moves")];
  if (board === null) return undefined;
  const given = fields.get("goal") ?? "last";
  // Only its goal lets a board have letters and repeats.
  const notation = { size: size || undefined, goal: GOAL_NAMES.has(given) ? undefined : given };
  const { puzzle: read, hasGoal, remarks } = boards.read(board, notation);
  const [goal, colours] = [hasGoal ? read.goal : given, fields.get("colours") || read.colours];
  const metric = (fields.get("metric") ?? "single") as Metric;
  const { puzzle } = boards.describe({ ...read, goal, colours, metric });
  const moves = written === null ? undefined : boards.readMoves(puzzle, written, "blank");
  return { puzzle, moves, remarks };
}
