// The part of the page's address that holds the board: #board=1,2,3/4,5,6/7,0,8&size=3x3&…

import { readBoard, sizeOf } from "./engine/boards.js";
import type { Described, Metric, Puzzle } from "./engine/protocol.js";

export function linkOf(puzzle: Puzzle): string {
  const { tiles, cols, goal, metric } = puzzle;
  const board = tiles
    .map((tile, cell) => `${cell % cols ? "," : "/"}${tile}`)
    .join("")
    .slice(1);
  return `#board=${board}&size=${sizeOf(puzzle)}&goal=${goal.replaceAll(" ", ",")}&metric=${metric}`;
}

/** `undefined` if the link has no board. Throws if it has a faulty one. */
export function readLink(hash: string): Described | undefined {
  const fields = new URLSearchParams(hash.slice(1));
  const board = fields.get("board");
  if (board === null) return undefined;
  const metric = (fields.get("metric") ?? "single") as Metric;
  return readBoard(board, {
    size: fields.get("size") ?? "",
    goal: fields.get("goal") ?? "last",
    metric,
  });
}
