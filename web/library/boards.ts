// The calls that are quick, and so run on the caller's own thread.

import { textsOf } from "./arguments.js";
import { loadCode } from "./code.js";
import * as wasm from "./generated/tilebase_web.js";
import type { Notation, RequestOptions } from "./types.js";

export type Metric = NonNullable<RequestOptions["metric"]>;
export type Mover = NonNullable<RequestOptions["moves"]>;

export interface Puzzle {
  rows: number;
  cols: number;
  /** Row by row, with 0 for the blank. */
  tiles: number[];
  /** A goal's name, or a board. */
  goal: string;
  metric: Metric;
  /** `rows`, `columns`, `fringes` or a grid. */
  colours?: string;
}

export interface Described {
  puzzle: Puzzle;
  /** The goal's tiles. */
  target: number[];
  /** For each tile from the blank on, a number that it shares with those that look like it. */
  alike: number[];
  solvable: boolean;
  /** The named goals that the board can reach. */
  reachable: string[];
}

export interface Reading {
  puzzle: Puzzle;
  /** The boards in the text. */
  count: number;
  /** Whether the text or the notation gave the goal. */
  hasGoal: boolean;
  /** What was assumed or passed over. */
  remarks: string[];
}

/** Each throws an error that names the fault. */
export interface Boards {
  describe(puzzle: Puzzle): Described;
  shuffle(size: string, goal: string): Puzzle;
  /** Reads the whole text, and gives its board number `nth`, from 0 on. */
  read(text: string, notation?: Notation, nth?: number): Reading;
  /** Gives the blank's directions. */
  readMoves(puzzle: Puzzle, text: string, mover: Mover): string;
}

export const randomSeed = (): number => Math.floor(Math.random() * 2 ** 32);

const boards: Boards = {
  describe: (puzzle) => wasm.describe(puzzle) as Described,
  shuffle: (size, goal) => wasm.shuffle(size, goal, randomSeed()) as Puzzle,
  read: (text, notation = {}, nth = 0) => wasm.readBoard(text, textsOf(notation), nth) as Reading,
  readMoves: (puzzle, text, mover) => wasm.readMoves(puzzle, text, mover),
};

/**
 * Loads `tilebase.wasm`, and gives the calls that answer at once. The other calls load it themselves,
 * so they need this only where the file is not beside the package's script.
 */
export async function load(source?: string | URL): Promise<Boards> {
  await loadCode(source);
  return boards;
}
