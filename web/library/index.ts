// The npm package, as all platforms have it.

import { Solver } from "./solver.js";

export { load } from "./boards.js";
export type { Boards, Described, Metric, Mover, Puzzle, Reading } from "./boards.js";
export { LoadError } from "./code.js";
export type * from "./types.js";
export { Solver };

const shared = new Solver();

/** Finds a shortest solution and proves it, or else the best solution within the limits. */
export const solve: Solver["solve"] = (...given) => shared.solve(...given);

/** Finds the distance after each of someone's moves, which need not solve the board. */
export const review: Solver["review"] = (...given) => shared.review(...given);

/** Makes solvable boards, each as its rows. */
export const generate: Solver["generate"] = (...given) => shared.generate(...given);
