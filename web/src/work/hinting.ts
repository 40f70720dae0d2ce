// A good move from the present position.

import type { Game } from "../model/game.js";
import { movesOf } from "../model/steps.js";
import type { Session } from "../session.js";
import { sentence } from "../words.js";
import type { Solvers } from "./solvers.js";
import { knownAfter, type Solving } from "./solving.js";
import { Task } from "./task.js";

const SECONDS = 0.3;

export type Hint =
  | { kind: "thinking" }
  | { kind: "failed"; reason: string }
  | { kind: "found"; move: string; left: number; isProved: boolean };

/** The rest of a shortest solution is a shortest one too, unless it starts within a slide. */
function provedRest(game: Game): string | undefined {
  const { past, rules } = game;
  const solution = game.solutions.find(
    (own) =>
      own.rules === rules &&
      own.from <= past.length &&
      own.steps.startsWith(past) &&
      game.isOptimal(own) &&
      (game.puzzle.metric === "single" || past.at(-1) !== own.steps[past.length]),
  );
  return solution?.steps.slice(past.length);
}

export class Hinting {
  private latest: { task: Task; hint: Hint } | undefined;
  /** The last hint's solution, from the start on. Hints that keep improving on it cannot go in circles. */
  private route: Task | undefined;

  constructor(
    private readonly session: Session,
    private readonly solvers: Solvers,
    private readonly solving: Solving,
  ) {}

  /** It holds only at its position. */
  get hint(): Hint | undefined {
    const { game } = this.session;
    return this.latest?.task.isFor(game, game.past) ? this.latest.hint : undefined;
  }

  async ask(): Promise<void> {
    if (!this.solving.canStart || this.hint?.kind === "thinking") return;
    const { game } = this.session;
    const latest = { task: new Task(game, game.past), hint: { kind: "thinking" } as Hint };
    this.latest = latest;
    this.session.changed.send();
    latest.hint = await this.find(latest.task).catch((error: unknown): Hint => ({
      kind: "failed",
      reason: sentence(error),
    }));
    this.session.changed.send();
  }

  private async find(task: Task): Promise<Hint> {
    const { game, steps: past } = task;
    const puzzle = game.present;
    let [rest, isProved] = [provedRest(game), true];
    if (!rest) {
      const solver = this.solving.isRunning ? this.solvers.assistant : this.solvers.main;
      const known = knownAfter(game, past, this.route?.isFor(game) ? this.route.steps : undefined);
      const own = { metric: puzzle.metric, known, timeLimit: SECONDS };
      const found = await this.solvers.call(puzzle, (options) =>
        solver.solve(puzzle.tiles, { ...options, ...own }),
      );
      [rest, isProved] = [found.moves ?? "", found.status === "optimal"];
    }
    if (task.isFor(game)) this.route = new Task(game, past + rest);
    const moves = movesOf(rest, puzzle.metric);
    return { kind: "found", move: moves[0] ?? "", left: moves.length, isProved };
  }
}
