// Sees to it that the steps which a game wants reviewed have their review.

import type { Game } from "../model/game.js";
import { reviewOf } from "../model/review.js";
import type { Session } from "../session.js";
import { sentence } from "../words.js";
import type { Solvers } from "./solvers.js";
import { Task } from "./task.js";

/** For each of a review's searches. Going on gives each so many times as long. */
const [FIRST_SECONDS, GROWTH] = [2, 5];

export class Reviewing {
  /** Why the latest has given no review. */
  failure: string | undefined;
  /** The latest, as long as its steps are the wanted ones. So one that was stopped stays so. */
  private task: Task | undefined;

  constructor(
    private readonly session: Session,
    private readonly solvers: Solvers,
  ) {
    session.changed.listen(() => {
      const { game } = session;
      if (this.task?.isFor(game, game.reviewed)) return;
      this.task?.end();
      this.task = this.failure = undefined;
      if (game.reviewed && game.start.solvable && !game.review) void this.run(game);
    });
  }

  get isRunning(): boolean {
    return this.task?.isRunning ?? false;
  }

  /** The moves to the present position. At the start, those of a finished game. */
  get reviewable(): string {
    const { game } = this.session;
    if (!game.start.solvable) return "";
    return game.past || (game.solves(game.own.steps) ? game.own.steps : "");
  }

  start(): void {
    const { game } = this.session;
    if (this.reviewable === "") return;
    game.reviewed = this.reviewable;
    this.task = undefined;
    game.changed.send();
  }

  /** Spends longer on the moves that are not judged. */
  goOn(): void {
    if (this.isRunning) return;
    void this.run(this.session.game);
    this.session.changed.send();
  }

  stop(): void {
    this.task?.end();
    this.failure = "Stopped.";
    this.session.changed.send();
  }

  private async run(game: Game): Promise<void> {
    const task = new Task(game, game.reviewed);
    [this.task, this.failure] = [task, undefined];
    const [{ rules, steps, signal }, { puzzle, review: earlier }] = [task, game];
    const seconds = earlier ? GROWTH * earlier.seconds : FIRST_SECONDS;
    const own = { metric: puzzle.metric, timeLimit: seconds, signal };
    const { reviewer } = this.solvers;
    try {
      const found = await this.solvers.call(puzzle, (options) =>
        reviewer.review(puzzle.tiles, steps, { ...options, ...own }),
      );
      game.addReview(reviewOf({ rules, steps, seconds }, found, earlier));
    } catch (error) {
      if (task.isRunning) this.failure = sentence(error);
    }
    task.end();
    // Its tables are a second copy of those that the main solver may hold.
    reviewer.close();
    this.session.changed.send();
  }
}
