// Which moves were wasted.

import { button, enable, make, part, say, whenChanged } from "../dom.js";
import type { Game } from "../model/game.js";
import { type Remark, remarksOf, type Review } from "../model/review.js";
import type { Session } from "../session.js";
import { count } from "../words.js";
import type { Reviewing } from "../work/reviewing.js";
import { verdictOn } from "./advice.js";
import type { BoardPanel } from "./board.js";
import { nameOf } from "./line.js";

const INVITATION = "Play, and see which of your moves were wasted.";

function summaryOf({ steps, mistakes, unjudged, left, lower, best }: Review, game: Game): string {
  const ending = left === 0 ? "" : left ? `, and then ${left} to go` : ", not yet solved";
  const wasted = mistakes.reduce((sum, { lost }) => sum + lost, 0);
  return [
    `${count(game.length(steps), "move")}${ending}.`,
    lower >= best ? `The shortest solution has ${best}.` : `It can be done in ${lower} to ${best}.`,
    wasted > 0 && `${count(mistakes.length, "mistake")} cost ${count(wasted, "move")}.`,
    unjudged.length > 0 &&
      `${count(unjudged.length, "move")}, marked ?, could not be judged in time.`,
    wasted + unjudged.length === 0 && "No move was wasted.",
  ]
    .filter(Boolean)
    .join(" ");
}

export class ReviewPanel {
  private readonly list = part("mistakes");
  private readonly starter = button("review", () => {
    part("answers").dataset.latest = "review";
    if (this.reviewing.isRunning) this.reviewing.stop();
    else this.reviewing.start();
  });

  constructor(
    private readonly session: Session,
    private readonly reviewing: Reviewing,
    private readonly board: BoardPanel,
  ) {
    button("judge", () => reviewing.goOn());
    this.list.addEventListener("keydown", (event) => this.press(event));
    const drawList = whenChanged((game: Game, review: Review | undefined) => {
      const mistakes = review ? remarksOf(review, game.puzzle).filter(({ lost }) => lost) : [];
      this.list.replaceChildren(...mistakes.map((mistake) => this.item(mistake, game)));
      if (review) part("answers").dataset.latest = "review";
    });
    session.changed.listen(() => {
      drawList(session.game, session.game.review);
      this.draw();
    });
  }

  private item(mistake: Remark, game: Game): HTMLElement {
    const opener = make("button", "", verdictOn(mistake));
    opener.addEventListener("click", () => {
      game.visit(game.reviewed, mistake.from);
      this.board.element.scrollIntoView({ block: "nearest" });
    });
    return make("li", "", opener);
  }

  /** The arrow keys go through the mistakes. */
  private press(event: KeyboardEvent): void {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const openers = Array.from(this.list.querySelectorAll("button"));
    const next = by && openers[openers.indexOf(event.target as HTMLButtonElement) + by];
    if (!next) return;
    event.preventDefault();
    next.focus();
    next.click();
  }

  private draw(): void {
    const [{ game }, { isRunning, failure, reviewable }] = [this.session, this.reviewing];
    const { review, reviewed } = game;
    say("review", isRunning ? "Stop review" : "Review");
    enable(this.starter, isRunning || reviewable !== "");
    const line = game.shown.steps.startsWith(reviewed) ? undefined : game.lineWith(reviewed);
    say("review-title", `Wasted moves${line ? `: ${nameOf(line, game).toLowerCase()}` : ""}`);
    const work = isRunning ? "Finding the distance after each move…" : failure;
    const texts = [review && summaryOf(review, game), work].filter(Boolean);
    say("review-summary", texts.join(" ") || INVITATION);
    part("review-card").classList.toggle("idle", texts.length === 0);
    part("judge").hidden = isRunning || !review?.unjudged.length;
  }
}
