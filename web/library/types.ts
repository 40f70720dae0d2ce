// What callers give and get.

import type { RequestOptions } from "./generated/options.js";

export type { RequestOptions };

/** What a tile shows: a number, or under a goal in letters a letter, with `"_"` for the blank. */
export type Label = number | string;

type Row = ArrayLike<Label | null>;

/** Text in any form that the command line reads, rows, a flat list, or a JSON record. */
export type Board = string | Row | readonly Row[] | { readonly [key: string]: unknown };

/** `"3x4"`, `[3, 4]`, or `4` for 4x4. */
export type Size = string | number | readonly [rows: number, columns: number];

/** Letters, or under `moves: "numbers"` or `"clicks"` the tiles. */
export type Moves = string | readonly (string | number)[];

/** How a board is written. */
export interface Notation {
  size?: Size;
  /** `"last"` (the default), `"first"`, `"snail"` or a board, which may have letters and repeats. */
  goal?: string | Row | readonly Row[];
  /** The number that stands for the blank. */
  blank?: number | string;
  /** The board is followed by its goal. */
  pairs?: boolean;
  /** The numbers are the cells of the tiles. */
  positions?: boolean;
  /** The key or column that holds the board. */
  column?: string;
}

/** What a solver may use. */
export interface MachineOptions {
  /** Bytes, or a size such as `"512MB"`. */
  memory?: number | string;
  /** The most tables that one call builds unasked, likewise. */
  disk?: number | string;
  /** Under Node.js, the folder of the tables. */
  tables?: string;
  /** Never build a table. */
  noBuild?: boolean;
}

export interface CallOptions extends MachineOptions {
  /** Ends the call at once, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** By default, warnings go to the console. */
  onWarning?: (warning: Warning) => void;
}

export interface SolveOptions extends RequestOptions, Notation, CallOptions {
  /** A solution to start from. The result is never longer. */
  known?: Moves;
}

export interface ReviewOptions extends RequestOptions, Notation, CallOptions {}

export interface GenerateOptions
  extends Pick<RequestOptions, "metric" | "colours" | "timeLimit" | "moves">, CallOptions {
  /** Needed unless the goal or the colours are a grid. */
  size?: Size;
  goal?: Notation["goal"];
  count?: number;
  /** The same seed gives the same boards as on the command line. */
  seed?: number | bigint;
  /** Scramble the goal by so many random moves. */
  walk?: number;
  /** Boards that are proved to need so many moves, or each number between two ends in turn. */
  distance?: number | string | readonly [number, number];
  /** Boards whose best solution found has so many moves, with no proof. */
  about?: number;
  /** The board that these moves make of the goal. */
  scramble?: Moves;
  /** The board that these moves solve. */
  undo?: Moves;
  /** That image of the goal, with its two highest tiles swapped if it cannot be solved. */
  pattern?: "turned-90" | "turned-180" | "transposed" | "reversed";
}

export interface Building {
  activity: "building";
  tables: number;
  bytes: number;
  /** From 0 to 1. */
  done: number;
}

export interface Searching {
  activity: "loading" | "beam" | "planning" | "proving";
  /** No solution is shorter than this. */
  lower_bound: number;
  /** Of the best solution so far. */
  length: number | null;
  /** That solution, always as the blank's directions. */
  moves: string | null;
  /** About how long it will take to prove that solution shortest. */
  seconds_left: number | null;
}

export type Progress = Building | Searching;

export interface Warning {
  message: string;
  /** The options that it is about, such as `disk`. */
  options: string[];
}

/** The keys of `tilebase solve --format json`. */
export interface Result {
  index: number;
  id: string | null;
  size: string;
  goal: string;
  /** Only under `optimal` is `length` proved to be the least. */
  status: "optimal" | "solved" | "unsolvable" | "unfinished";
  length: number | null;
  lower_bound: number | null;
  moves: string | null;
  expanded: number;
  generated: number;
  stored: number | null;
  seconds: number;
  reachable_goals: string[] | null;
  only?: Label[];
  colours?: string;
  metric?: string;
  first_moves?: string | null;
  iterations?: Iteration[];
  solutions?: string[];
  solutions_complete?: boolean;
  blank?: number;
}

export interface Iteration {
  bound: number;
  expanded: number;
  generated: number;
  seconds: number;
  exhausted: boolean;
}

export interface Mistake {
  /** Its number, from 1 on. */
  move: number;
  played: string;
  /** The moves that it cost. */
  lost: number;
  /** A move that would have led nearer. Empty if the board was solved already. */
  better: string;
}

/** The keys of `tilebase check --per-move --format json`, and `solution`. */
export interface Review extends Pick<Result, "index" | "id" | "size" | "goal"> {
  /** Whether the moves end at the goal. */
  right: boolean;
  fault: string | null;
  length: number | null;
  wasted: number | null;
  proved: boolean | null;
  shortest: string | null;
  /** Before the first move and after each. Null where it was not proved in time. */
  distances: (number | null)[];
  mistakes: Mistake[];
  /** The solver's own result for the board. */
  solution: Result;
}

/** A lower bound in single moves, and the groups of tiles whose tables add up to it. */
export interface Explanation {
  estimate: number;
  groups: { tiles: number[]; moves: number; manhattan: number }[];
}
