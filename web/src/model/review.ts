// What is known of the moves of one path.

import type { Puzzle, Review as Found } from "tilebase";

import { Position } from "./position.js";
import { movesOf } from "./steps.js";

export interface Review {
  /** The goal and the metric that it holds for. */
  rules: string;
  steps: string;
  /** The longest that any of its searches was given. */
  seconds: number;
  /** Moves are numbered from 1 on, and `better` is steps. */
  mistakes: { move: number; lost: number; better: string }[];
  /** The numbers of the moves that are not proved good or bad. */
  unjudged: number[];
  /** The distance after the last move, if it is proved. */
  left: number | null;
  /** The bounds on the shortest solution of the starting board. */
  lower: number;
  best: number;
}

/** A move that is not known to be good. */
export interface Remark {
  move: number;
  /** The places before and after it. */
  from: number;
  to: number;
  /** Null if it is not judged. */
  lost: number | null;
  /** The tile that was slid, and one that would have led nearer, or else 0. */
  played: number;
  better: number;
}

/** What an `earlier` review of the same moves proved still holds. */
export function reviewOf(
  asked: Pick<Review, "rules" | "steps" | "seconds">,
  { distances, mistakes, solution }: Found,
  earlier?: Review,
): Review {
  const isOpen = (move: number): boolean =>
    (distances[move - 1] === null || distances[move] === null) &&
    (earlier?.unjudged.includes(move) ?? true);
  const byMove = new Map([...(earlier?.mistakes ?? []), ...mistakes].map((own) => [own.move, own]));
  return {
    ...asked,
    mistakes: Array.from(byMove.values(), ({ move, lost, better }) => ({ move, lost, better })),
    unjudged: Array.from(distances.keys()).slice(1).filter(isOpen),
    left: distances.at(-1) ?? earlier?.left ?? null,
    lower: Math.max(solution.lower_bound ?? 0, earlier?.lower ?? 0),
    best: Math.min(solution.length ?? Infinity, earlier?.best ?? Infinity),
  };
}

const remarks = new WeakMap<Review, Remark[]>();

/** In the order of the moves. */
export function remarksOf(review: Review, start: Puzzle): Remark[] {
  const known = remarks.get(review);
  if (known) return known;
  const mistakes = new Map(review.mistakes.map((own) => [own.move, own]));
  const [position, unjudged] = [new Position(start), new Set(review.unjudged)];
  const found: Remark[] = [];
  let to = 0;
  movesOf(review.steps, start.metric).forEach((steps, nth) => {
    const [move, from, mistake] = [nth + 1, to, mistakes.get(nth + 1)];
    to += steps.length;
    if (mistake || unjudged.has(move)) {
      const [played, better] = [position.tileOf(steps), position.tileOf(mistake?.better ?? "")];
      found.push({ move, from, to, lost: mistake?.lost ?? null, played, better });
    }
    position.walk(steps);
  });
  remarks.set(review, found);
  return found;
}
