// What passes between a solver, its platform and its worker.

import type { Searching, Warning } from "./types.js";

export type WasmBoard = string | (number | null)[];
export type Texts = Record<string, string>;

export type Task =
  | { name: "solve" | "explain"; board: WasmBoard; options: Texts }
  | { name: "review"; board: WasmBoard; moves: string; options: Texts }
  | { name: "generate"; options: Texts };

export interface Machine {
  memory: number;
  disk: number | undefined;
  noBuild: boolean;
}

/** A folder, or the tables themselves by name. */
export type TablePlace = string | Map<string, Blob>;

export interface Request {
  task: Task;
  code: WebAssembly.Module;
  machine: Machine;
  tables: TablePlace;
}

export type News =
  | { kind: "buildPlanned"; tables: number; bytes: number }
  | { kind: "building"; done: number }
  /** It has `moves` only when they are new. */
  | ({ kind: "searching" } & Searching)
  | ({ kind: "warning" } & Warning);

export type Ending =
  | { kind: "found"; found: unknown }
  /** After a crash, the worker is of no more use. */
  | { kind: "refused" | "crashed"; message: string }
  | { kind: "outOfMemory" };

export type Reply = News | Ending;

export interface Thread {
  send(request: Request): void;
  /** An idle thread does not keep its process alive. */
  rest(): void;
  end(): void;
}

/** What differs between browsers and Node.js. */
export interface Platform {
  download(source: string | URL | undefined): Promise<BufferSource>;
  start(hear: (reply: Reply) => void): Thread;
  tables(folder: string | undefined): Promise<TablePlace>;
  /** The defaults of those two options. */
  memory(): number;
  disk(): number | string | undefined;
}
