import type { Game } from "../model/game.js";

/** Work on one path of a game, under the rules that held when it began. */
export class Task {
  readonly rules: string;
  private readonly stopper = new AbortController();
  readonly signal = this.stopper.signal;

  constructor(
    readonly game: Game,
    readonly steps: string,
  ) {
    this.rules = game.rules;
  }

  get isRunning(): boolean {
    return !this.signal.aborted;
  }

  isFor(game: Game, steps = this.steps): boolean {
    return game === this.game && game.rules === this.rules && steps === this.steps;
  }

  end(): void {
    this.stopper.abort();
  }
}
