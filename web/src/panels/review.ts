// Which of the line's moves were wasted.

import { button, enable, make, part } from "../dom.js";
import { readMoves } from "../engine/boards.js";
import type { Engine } from "../engine/engine.js";
import type { Mistake, Reviewed } from "../engine/protocol.js";
import { type Game, movesOf } from "../game.js";
import { count, sentence } from "../words.js";
import type { BoardPanel } from "./board.js";
import type { LinePanel } from "./line.js";
import { askForText } from "./paste.js";

/** For each of a review's searches. */
const SECONDS = 2;
const INVITATION = "Solve the board, and see which of your moves were wasted.";

export class ReviewPanel {
  private readonly summary = part("review-summary");
  private readonly list = part("mistakes");
  private readonly reviewer = button("review", () =>
    this.running ? this.engine.stop() : this.review(),
  );
  /** Stands for the review under way. */
  private running: object | undefined;

  constructor(
    private readonly game: Game,
    private readonly engine: Engine,
    private readonly board: BoardPanel,
    private readonly line: LinePanel,
  ) {
    button("paste-moves", () => {
      const help =
        "The blank's directions, such as RRD or R2 D, or the numbers of the tiles that slide.";
      askForText("Paste moves", help, (text) => {
        game.continueWith(0, readMoves(game.start.puzzle, text));
        void this.review();
      });
    });
    game.changed.listen((change) => {
      if (change === "place") return;
      if (this.running) engine.stop();
      this.running = undefined;
      this.show(INVITATION);
      if (change === "played" && game.isSolved) void this.review();
    });
  }

  private get isOpen(): boolean {
    return this.game.start.solvable && this.game.steps !== "";
  }

  private async review(): Promise<void> {
    if (!this.isOpen) return;
    const own = (this.running = {});
    const finish = (text: string, items?: HTMLElement[]): void => {
      if (this.running !== own) return;
      this.running = undefined;
      this.show(text, items);
    };
    const { start, steps, metric } = this.game;
    this.show("Finding the distance after each move…");
    try {
      const found = await this.engine.run("review", {
        puzzle: start.puzzle,
        moves: steps,
        seconds: SECONDS,
      });
      if (!found || this.running !== own) {
        finish(INVITATION);
        return;
      }
      let place = 0;
      const places = movesOf(steps, metric).map((move) => (place += move.length) - move.length);
      const placeOf = ({ move }: Mistake): number => places[move - 1] ?? 0;
      this.line.markWasted(found.mistakes.map(placeOf));
      finish(
        this.verdict(found),
        found.mistakes.map((mistake) => this.item(mistake, placeOf(mistake))),
      );
    } catch (error) {
      finish(sentence(error));
    }
  }

  private verdict({ solution, distances, mistakes }: Reviewed): string {
    const made = distances.length - 1;
    const best = this.game.length(solution.moves ?? "");
    const left = distances.at(-1);
    const ending = left === 0 ? "" : left ? `, with ${left} still to go` : ", not yet solved";
    const least =
      solution.status === "optimal"
        ? `The shortest solution has ${best}.`
        : `It can be done in ${solution.lower_bound ?? 0} to ${best}.`;
    const unjudged = distances
      .slice(1)
      .filter((after, nth) => after === null || distances[nth] === null).length;
    const wasted = mistakes.reduce((sum, { lost }) => sum + lost, 0);
    const waste = wasted
      ? `${count(mistakes.length, "mistake")} cost ${count(wasted, "move")}.`
      : unjudged
        ? ""
        : "No move was wasted.";
    const rest = unjudged ? ` ${count(unjudged, "move")} could not be judged in time.` : "";
    return `${count(made, "move")}${ending}. ${least} ${waste}${rest}`;
  }

  private item({ move, lost, better }: Mistake, place: number): HTMLElement {
    const advice = better
      ? `${better.charAt(0)}${better.length > 1 ? better.length : ""} was right`
      : "it was solved";
    const opener = make("button", "", `Move ${move} cost ${lost}: ${advice}`);
    opener.addEventListener("click", () => {
      this.game.goTo(place);
      if (better) this.board.showHint(this.game.cellAfter(better));
      part("board").scrollIntoView({ block: "nearest" });
    });
    return make("li", "", opener);
  }

  private show(text: string, items: HTMLElement[] = []): void {
    this.summary.textContent = text;
    this.list.replaceChildren(...items);
    this.reviewer.textContent = this.running ? "Stop" : "Review";
    enable(this.reviewer, this.isOpen);
  }
}
