// The search for a shortest solution. It goes on while the player moves.

import type { Puzzle, Searching } from "tilebase";

import type { Game } from "../model/game.js";
import { between } from "../model/steps.js";
import type { Session } from "../session.js";
import { sentence } from "../words.js";
import type { Solvers } from "./solvers.js";
import { Task } from "./task.js";

/** Where no proof is in reach, the solver fills the time it is given. So it is given ever more. */
const ROUND_SECONDS = [undefined, 3, 10, 30, 100, 300, 1000];

/** The shortest way to the goal from the end of `past` along a solution so far, or another `route`. */
export function knownAfter(game: Game, past: string, route?: string): string | undefined {
  const routes = game.solutions
    .filter(({ rules }) => rules === game.rules)
    .map(({ steps }) => steps);
  const ways = [...routes, ...(route ? [route] : [])].map((steps) => between(past, steps));
  return ways.sort((one, other) => game.length(one) - game.length(other))[0];
}

class Search extends Task {
  progress: Searching | undefined;
  failure: string | undefined;

  constructor(
    game: Game,
    steps: string,
    readonly puzzle: Puzzle,
  ) {
    super(game, steps);
  }
}

export class Solving {
  /** The latest for the open game. */
  search: Search | undefined;

  constructor(
    private readonly session: Session,
    private readonly solvers: Solvers,
  ) {
    session.changed.listen(() => {
      if (this.search?.isFor(session.game)) return;
      this.search?.end();
      this.search = undefined;
    });
  }

  get isRunning(): boolean {
    return this.search?.isRunning ?? false;
  }

  get canStart(): boolean {
    return this.session.game.start.solvable && !this.session.game.isSolved;
  }

  start(): void {
    const { game } = this.session;
    if (this.canStart) void this.run(new Search(game, game.past, game.present));
  }

  /** Lets a search that is under way use tables that have just been allowed. */
  restart(): void {
    const { search } = this;
    if (search?.isRunning) void this.run(new Search(search.game, search.steps, search.puzzle));
  }

  stop(): void {
    this.search?.end();
    this.session.changed.send();
  }

  private async run(search: Search): Promise<void> {
    this.search?.end();
    this.search = search;
    const { game, steps: past, puzzle, signal } = search;
    let isAwaited = true;
    const learn = (moves: string | null | undefined, lower: number | null): void => {
      if (!moves || !search.isRunning) return;
      const solution = game.learn(past, moves, lower ?? 0);
      if (isAwaited && game.past === past) game.show(solution, past.length);
      isAwaited = false;
      // A bound that an earlier search proved can settle it too.
      if (game.isOptimal(solution) && lower !== game.length(moves)) search.end();
    };
    const onSearch = (progress: Searching): void => {
      search.progress = progress;
      learn(progress.moves, progress.lower_bound);
    };
    learn(game.solutionAfter(past)?.steps.slice(past.length), null);
    this.session.changed.send();
    try {
      for (const timeLimit of ROUND_SECONDS) {
        const own = { metric: puzzle.metric, known: knownAfter(game, past), timeLimit, signal };
        const found = await this.solvers.call(
          puzzle,
          (options) => this.solvers.main.solve(puzzle.tiles, { ...options, ...own }),
          onSearch,
        );
        learn(found.moves, found.lower_bound);
        if (found.status === "optimal") break;
      }
    } catch (error) {
      if (search.isRunning) search.failure = sentence(error);
    }
    search.end();
    this.session.changed.send();
  }
}
