// The values that pass between the page, its workers and web/wasm.

export type Metric = "single" | "multi";

export interface Puzzle {
  rows: number;
  cols: number;
  /** Row by row, with 0 for the blank. */
  tiles: number[];
  /** A goal's name, or a board. */
  goal: string;
  metric: Metric;
}

export interface Described {
  puzzle: Puzzle;
  target: number[];
  solvable: boolean;
  /** The named goals that the board can reach. */
  reachable: string[];
  /** What the reading of a text assumed or passed over. */
  remarks: string[];
}

/** Some keys of `tilebase solve --format json`. */
export interface Solved {
  status: "optimal" | "solved" | "unsolvable" | "unfinished";
  /** A letter for each step of the blank. */
  moves: string | null;
  lower_bound: number | null;
}

export interface Mistake {
  /** Its number, from 1 on. */
  move: number;
  lost: number;
  better: string;
}

export interface Reviewed {
  solution: Solved;
  distances: (number | null)[];
  mistakes: Mistake[];
}

export interface Explained {
  estimate: number;
  groups: { tiles: number[]; moves: number; manhattan: number }[];
}

export interface Tasks {
  solve: { given: { puzzle: Puzzle; known?: string; seconds?: number }; found: Solved };
  review: { given: { puzzle: Puzzle; moves: string; seconds: number }; found: Reviewed };
  explain: { given: { puzzle: Puzzle }; found: Explained };
}

export type Task = {
  [Name in keyof Tasks]: { name: Name; given: Tasks[Name]["given"] };
}[keyof Tasks];

export interface Request {
  task: Task;
  code: WebAssembly.Module;
  memory: number;
  tables: Map<string, Blob>;
}

export type BuildNews =
  | { kind: "buildPlanned"; tables: number; bytes: number }
  | { kind: "building"; done: number }
  | { kind: "buildEnded" };

export interface SearchNews {
  kind: "searching";
  lower: number;
  isProving: boolean;
  secondsLeft: number | null;
  /** Only when there is a shorter solution. */
  moves: string | null;
}

export type Reply =
  | BuildNews
  | SearchNews
  | { kind: "table"; name: string; bytes: Blob | null }
  | { kind: "found"; found: unknown }
  | { kind: "failed"; message: string }
  | { kind: "outOfMemory" };
