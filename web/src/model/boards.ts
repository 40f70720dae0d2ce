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

export const sizeOf = ({ rows, cols }: Pick<Puzzle, "rows" | "cols">): string => `${rows}x${cols}`;

/** `1,2/3,0`. */
export function boardText({ tiles, cols }: Puzzle): string {
  return tiles.map((tile, cell) => `${cell === 0 ? "" : cell % cols ? "," : "/"}${tile}`).join("");
}

/** What a puzzle has to reach. */
export type Aim = Pick<Puzzle, "goal" | "colours">;

/** What a board of some size takes over from a puzzle. A goal or colours that are a grid have only its size. */
export function aimFor(size: string, { goal, colours, ...before }: Puzzle): Aim {
  if (size === sizeOf(before)) return { goal, colours };
  return {
    goal: GOAL_NAMES.has(goal) ? goal : "last",
    colours: isMarked(colours) ? undefined : colours,
  };
}

/** Whether colours are a grid, and not a name. */
export const isMarked = (colours: string | undefined): boolean => !!colours?.includes(" ");
