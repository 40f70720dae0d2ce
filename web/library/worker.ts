// What a worker does on every platform: it runs one task at a time.

import init, { Solver } from "./generated/tilebase_web.js";
import type { Ending, Reply, Request, Task } from "./protocol.js";

/** What web/wasm/src/host.rs keeps its tables in. */
export interface TableStorage {
  length(name: string): number | undefined;
  /** Says whether the table was still there. */
  read(name: string, bytes: Uint8Array): boolean;
  write(name: string, image: Uint8Array<ArrayBuffer>): void;
  remove(name: string): void;
}

/** With the settings that it was made for. */
let held: { solver: Solver; settings: string } | undefined;
let panic: string | undefined;

function solverFor({ machine, tables }: Request): Solver {
  const settings = JSON.stringify([machine, typeof tables === "string" && tables]);
  if (held?.settings !== settings) {
    held?.solver.free();
    // The next line may throw.
    held = undefined;
    held = { solver: new Solver(machine.memory, machine.disk, machine.noBuild), settings };
  }
  return held.solver;
}

function run(solver: Solver, task: Task): unknown {
  switch (task.name) {
    case "review":
      return solver.review(task.board, task.moves, task.options);
    case "generate":
      return solver.generate(task.options);
    default:
      return solver[task.name](task.board, task.options);
  }
}

async function endingOf(request: Request): Promise<Ending> {
  try {
    await init({ module_or_path: request.code });
    return { kind: "found", found: run(solverFor(request), request.task) };
  } catch (error) {
    if (panic !== undefined) return { kind: "crashed", message: panic };
    // Without a panic, Rust traps only when an allocation fails.
    const isTrap = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
    return isTrap
      ? { kind: "outOfMemory" }
      : { kind: "refused", message: (error as Error).message };
  }
}

export function answer(
  request: Request,
  tables: TableStorage,
  reply: (reply: Reply) => void,
): void {
  const panicked = (message: string): void => void (panic = message);
  Object.assign(globalThis, { host: { ...tables, report: reply, panicked } });
  void endingOf(request).then(reply);
}
