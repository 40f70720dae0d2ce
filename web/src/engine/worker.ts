// Runs the solver, one task at a time. It cannot hear the page meanwhile, so the page stops it by
// ending the worker.

import init, { Solver } from "../../generated/tilebase_web.js";
import type { Reply, Request, Task } from "./protocol.js";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

/** A table is copied in pieces, so that it is never in memory twice. */
const PIECE = 1 << 24;

let solver: Solver | undefined;
let tables = new Map<string, Blob>();
let panic: string | undefined;

function reply(message: Reply): void {
  postMessage(message);
}

/** What web/wasm/src/host.rs calls. */
const host = {
  length: (name: string): number | undefined => tables.get(name)?.size,
  read(name: string, bytes: Uint8Array): void {
    const table = tables.get(name) ?? new Blob();
    for (let from = 0; from < table.size; from += PIECE) {
      const piece = new FileReaderSync().readAsArrayBuffer(table.slice(from, from + PIECE));
      bytes.set(new Uint8Array(piece), from);
    }
  },
  write(name: string, image: Uint8Array<ArrayBuffer>): void {
    const bytes = new Blob([image]);
    tables.set(name, bytes);
    reply({ kind: "table", name, bytes });
  },
  remove(name: string): void {
    tables.delete(name);
    reply({ kind: "table", name, bytes: null });
  },
  report: reply,
  panicked(message: string): void {
    panic = message;
  },
};
Object.assign(globalThis, { host });

function options(seconds?: number): Record<string, string> {
  return seconds === undefined ? {} : { "time-limit": String(seconds) };
}

function run(solver: Solver, { name, given }: Task): unknown {
  switch (name) {
    case "solve":
      return solver.solve(given.puzzle, given.known, options(given.seconds));
    case "review":
      return solver.review(given.puzzle, given.moves, options(given.seconds));
    case "explain":
      return solver.explain(given.puzzle);
  }
}

async function answer(request: Request): Promise<Reply> {
  try {
    await init({ module_or_path: request.code });
    tables = request.tables;
    solver ??= new Solver(request.memory);
    return { kind: "found", found: run(solver, request.task) };
  } catch (error) {
    // Rust traps after a panic, and when an allocation fails.
    const isTrap = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
    if (isTrap && panic === undefined) return { kind: "outOfMemory" };
    return { kind: "failed", message: panic ?? (error as Error).message };
  }
}

onmessage = (event: MessageEvent<Request>): void => void answer(event.data).then(reply);
