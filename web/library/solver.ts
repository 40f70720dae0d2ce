import { platform } from "#platform";

import { boardOf, textOf, textsOf } from "./arguments.js";
import { randomSeed } from "./boards.js";
import { loadCode } from "./code.js";
import { parseBytes } from "./generated/tilebase_web.js";
import type { Task, Texts, WasmBoard } from "./protocol.js";
import { Runner } from "./runner.js";
import type {
  Board,
  CallOptions,
  Explanation,
  GenerateOptions,
  Label,
  MachineOptions,
  Moves,
  Notation,
  Result,
  Review,
  ReviewOptions,
  SolveOptions,
  Warning,
} from "./types.js";

const LEAST_MEMORY = 16e6;
/** WebAssembly has 4 GB of addresses, and needs some of them spare. */
const MOST_MEMORY = 3e9;

function logWarning({ message }: Warning): void {
  console.warn(`tilebase: ${message}`);
}

function stated(given: Board, options: Texts): { board: WasmBoard; options: Texts } {
  const { board, size } = boardOf(given);
  return { board, options: size ? { size, ...options } : options };
}

/** Settles as the promise does, or as soon as the signal is aborted. */
function unlessAborted<Value>(promise: Promise<Value>, signal?: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    const stop = (): void => reject(signal?.reason as Error);
    signal?.addEventListener("abort", stop);
    void promise.then(resolve, reject).finally(() => signal?.removeEventListener("abort", stop));
  });
}

/**
 * A worker with its tables. Its calls run one after another, so use several solvers to run calls side
 * by side.
 */
export class Solver {
  private readonly runner = new Runner();
  private queue: Promise<unknown> = Promise.resolve();
  /** Falls each time that the system refuses memory. */
  private mostMemory = MOST_MEMORY;

  /** These options hold for each call that does not give its own. */
  constructor(private readonly machine: MachineOptions = {}) {}

  /** Finds a shortest solution and proves it, or else the best solution within the limits. */
  solve(board: Board, options: SolveOptions = {}): Promise<Result> {
    return this.call(options, (texts) => ({ name: "solve", ...stated(board, texts) }));
  }

  /** Finds the distance after each of someone's moves, which need not solve the board. */
  review(board: Board, played: Moves, options: ReviewOptions = {}): Promise<Review> {
    const moves = textOf("moves", played);
    return this.call(options, (texts) => ({ name: "review", moves, ...stated(board, texts) }));
  }

  /** Makes solvable boards, each as its rows. Under a goal in letters, `Tile` is `Label`. */
  async generate<Tile extends Label = number>(options: GenerateOptions): Promise<Tile[][][]> {
    const seed = String(randomSeed());
    const taskOf = (texts: Texts): Task => ({ name: "generate", options: { seed, ...texts } });
    return JSON.parse(await this.call<string>(options, taskOf)) as Tile[][][];
  }

  /** Says what the smallest tables prove of a solvable board, with no search. */
  explain(board: Board, options: Notation & CallOptions = {}): Promise<Explanation> {
    return this.call(options, (texts) => ({ name: "explain", ...stated(board, texts) }));
  }

  /** Frees the worker and its memory once the calls so far have ended. A later call starts another. */
  close(): void {
    this.queue = this.queue.then(() => this.runner.end());
  }

  private async call<Found>(options: CallOptions, taskOf: (texts: Texts) => Task): Promise<Found> {
    if (typeof options !== "object") throw new TypeError("the options must be an object");
    const given = { ...this.machine, ...options };
    const { signal, onProgress, onWarning, memory, disk, tables, noBuild, ...others } = given;
    signal?.throwIfAborted();
    const task = taskOf(textsOf(others));
    const own = { signal, onProgress, onWarning, memory, disk, tables, noBuild };
    const found = this.queue.then(() => this.run(task, own));
    this.queue = found.catch(() => {});
    return (await unlessAborted(found, signal)) as Found;
  }

  private async run(task: Task, options: CallOptions): Promise<unknown> {
    const { signal, onProgress, onWarning = logWarning, noBuild = false } = options;
    const code = await loadCode();
    const allowed = options.disk ?? platform.disk();
    const disk = allowed === undefined ? undefined : parseBytes("disk", String(allowed));
    for (;;) {
      const tables = await platform.tables(options.tables);
      const wanted = parseBytes("memory", String(options.memory ?? platform.memory()));
      const memory = Math.min(wanted, this.mostMemory);
      const request = { task, code, tables, machine: { memory, disk, noBuild } };
      const ending = await this.runner.run(request, { signal, onProgress, onWarning });
      if (ending.kind === "found") return ending.found;
      if (ending.kind !== "outOfMemory") throw new Error(ending.message);
      if (memory <= LEAST_MEMORY) throw new Error("there is too little memory for this");
      this.mostMemory = Math.max(LEAST_MEMORY, Math.round(memory / 3));
      const limit = `${Math.round(this.mostMemory / 1e6)} MB`;
      const message = `the system refused memory, so the solver keeps within ${limit}`;
      onWarning({ message, options: ["memory"] });
    }
  }
}
