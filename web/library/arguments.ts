// From a caller's values to those that web/wasm takes.

import type { Texts, WasmBoard } from "./protocol.js";
import type { Board } from "./types.js";

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

function json(value: unknown): string {
  return JSON.stringify(value, (_, part: unknown) => (isList(part) ? Array.from(part) : part));
}

export function textOf(name: string, value: unknown): string {
  if (name === "size" && typeof value === "number") return `${value}x${value}`;
  if (name === "size" && isList(value)) return Array.from(value).join("x");
  return isList(value) && (name === "goal" || isList(value[0])) ? json(value) : String(value);
}

export function textsOf(options: object): Texts {
  const given = Object.entries(options).filter(([, value]) => value != null);
  return Object.fromEntries(given.map(([name, value]) => [name, textOf(name, value)]));
}

/** Rows also say what the size is. */
export function boardOf(board: Board): { board: WasmBoard; size?: string } {
  if (typeof board === "string") return { board };
  if (typeof board !== "object" || board === null)
    throw new TypeError("a board is a string, an array or a record");
  if (!isList(board)) return { board: json(board) };
  const rows = Array.from<unknown>(board);
  const tiles = rows.flatMap((row) => (isList(row) ? Array.from(row) : [row]));
  if (!tiles.every((tile) => tile === null || typeof tile === "number"))
    return { board: json(board) };
  if (!rows.some(isList)) return { board: tiles };
  const cols = tiles.length / rows.length;
  if (!rows.every((row) => isList(row) && row.length === cols))
    throw new Error("the board's rows differ in length");
  return { board: tiles, size: `${rows.length}x${cols}` };
}
