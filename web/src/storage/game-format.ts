// A game as it is stored. The games in tests/fixtures/ must always open.

import type { Puzzle } from "tilebase";

import type { Aim } from "../model/boards.js";
import { Game, type Line, type Solution } from "../model/game.js";
import { Position } from "../model/position.js";
import type { Review } from "../model/review.js";
import { lengthOf, shared } from "../model/steps.js";

const VERSION = 1;
/** A few longer solutions would leave no room for anyone's moves, and they can be found again. */
const MOST_SOLUTION_STEPS = 20_000;

/** A side line repeats the first `fork` steps of the player's game, so only the rest is stored. */
interface Branch {
  fork: number;
  rest: string;
  place: number;
}

interface Stored {
  version: number;
  /** When it was last open, in milliseconds since 1970. */
  time: number;
  puzzle: Puzzle;
  pastedGoal?: string;
  marked?: Aim;
  own: Line;
  sideLines: Branch[];
  solutions: Solution[];
  /** Counts through the game, the side lines and the solutions. It is -1 for one that is not stored. */
  shown: number;
  reviews: Review[];
  reviewed: string;
}

export interface Summary {
  puzzle: Puzzle;
  time: number;
  moves: number;
}

export function encode(game: Game): string {
  const { puzzle, pastedGoal, marked, own, reviews, reviewed } = game;
  const solutions = game.solutions.filter(
    (line) =>
      line.steps.length <= MOST_SOLUTION_STEPS || (line === game.shown && line.place > line.from),
  );
  const sideLines = game.sideLines.map(({ steps, place }) => {
    const fork = shared(steps, own.steps);
    return { fork, rest: steps.slice(fork), place };
  });
  const shown = [...game.playerLines, ...solutions].indexOf(game.shown);
  const parts = { puzzle, pastedGoal, marked, own, sideLines, solutions, shown, reviews, reviewed };
  return JSON.stringify({ version: VERSION, time: Date.now(), ...parts } satisfies Stored);
}

function parse(text: string): Stored {
  const stored = JSON.parse(text) as Stored;
  if (stored.version !== VERSION) throw new Error(`a game has version ${stored.version}`);
  return stored;
}

/** Throws if the text is damaged, or from a later release. */
export function decode(text: string): Game {
  const { puzzle, pastedGoal, marked, own, sideLines, solutions, shown, reviews, reviewed } =
    parse(text);
  const game = Object.assign(new Game(puzzle), { pastedGoal, marked, own, solutions, reviews });
  game.sideLines = sideLines.map(({ fork, rest, place }) => ({
    steps: own.steps.slice(0, fork) + rest,
    place,
  }));
  const lines = [...game.playerLines, ...solutions];
  for (const { steps } of [...lines, ...reviews, { steps: reviewed }])
    new Position(puzzle).walk(steps);
  game.show(lines[shown] ?? own);
  game.reviewed = reviewed;
  return game;
}

/** Throws likewise. */
export function summarise(text: string): Summary {
  const { puzzle, time, own } = parse(text);
  return { puzzle, time, moves: lengthOf(own.steps, puzzle.metric) };
}
