// The library's quick calls, on the page's own thread. Each throws an error that names the fault.

import init, * as wasm from "../../generated/tilebase_web.js";
import type { Described, Metric, Puzzle } from "./protocol.js";

export interface Rules {
  size: string;
  goal: string;
  metric: Metric;
}

/** Call this first. Workers get the same compiled code. */
export async function load(): Promise<WebAssembly.Module> {
  const code = await WebAssembly.compile(await (await fetch("tilebase.wasm")).arrayBuffer());
  await init({ module_or_path: code });
  return code;
}

export function sizeOf({ rows, cols }: Puzzle): string {
  return `${rows}x${cols}`;
}

export function describe(puzzle: Puzzle): Described {
  return wasm.describe(puzzle) as Described;
}

export function shuffle({ size, goal, metric }: Rules): Described {
  return wasm.shuffle(size, goal, metric, Math.floor(Math.random() * 2 ** 32)) as Described;
}

export function readBoard(text: string, { size, goal, metric }: Rules): Described {
  return wasm.readBoard(text, size, goal, metric) as Described;
}

export function readMoves(puzzle: Puzzle, text: string): string {
  return wasm.readMoves(puzzle, text);
}
