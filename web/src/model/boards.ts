// The package's quick calls, and a puzzle as text.

import { type Boards, load, type Puzzle } from "tilebase";
import wasm from "tilebase/tilebase.wasm";

export const GOAL_NAMES = new Map([
  ["last", "blank last"],
  ["first", "blank first"],
  ["snail", "spiral"],
]);

/** Set by `loadBoards`. */
export let boards: Boards;

export async function loadBoards(): Promise<void> {
  boards = await load(wasm);
}

export const sizeOf = ({ rows, cols }: Puzzle): string => `${rows}x${cols}`;

/** `1,2/3,0`. */
export function boardText({ tiles, cols }: Puzzle): string {
  return tiles.map((tile, cell) => `${cell === 0 ? "" : cell % cols ? "," : "/"}${tile}`).join("");
}

/** The goal that a board of some size takes over from a puzzle. One that is a board has only its own size. */
export function goalFor(size: string, before: Puzzle): string {
  return GOAL_NAMES.has(before.goal) || size === sizeOf(before) ? before.goal : "last";
}
