// Tiles that look alike.

import type { Described } from "tilebase";

/** The tiles of each colour that has several, in the order of the goal. */
export function groupsOf({ target, alike }: Pick<Described, "target" | "alike">): number[][] {
  const groups = new Map<number | undefined, number[]>();
  for (const tile of target) {
    if (!groups.get(alike[tile])?.push(tile)) groups.set(alike[tile], [tile]);
  }
  return Array.from(groups.values()).filter((tiles) => tiles.length > 1);
}

/**
 * The grid of colours in which a tile has joined the tiles like a `model`, or has left them if it was
 * one of them. There is none if all tiles then differ.
 */
export function remarked(start: Described, model: number, tile: number): string | undefined {
  const { target, puzzle } = start;
  const alike = [...start.alike];
  alike[tile] = alike[tile] === alike[model] ? -1 : (alike[model] ?? -1);
  const groups = groupsOf({ target, alike });
  const marks = new Map(groups.flatMap((tiles, nth) => tiles.map((own) => [own, `${nth + 1}`])));
  const cells = target.map((own, cell) => {
    const separator = cell === 0 ? "" : cell % puzzle.cols ? " " : "/";
    return separator + (own === 0 ? "_" : (marks.get(own) ?? "."));
  });
  return groups.length > 0 ? cells.join("") : undefined;
}
