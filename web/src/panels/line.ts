// The line of moves below the board, and the buttons that go along it.

import { button, enable, make, part } from "../dom.js";
import { type Game, movesOf } from "../game.js";
import { count } from "../words.js";

/** The steps that are shown on either side of the present place. */
const NEARBY = 150;
const MOVE_MILLISECONDS = 260;
/** A long line is played faster, so that it takes about this long. */
const LONGEST_MILLISECONDS = 60_000;
const FRAME_MILLISECONDS = 30;

export class LinePanel {
  private readonly list = part("line");
  private readonly restart = button("restart", () => {
    this.pause();
    this.game.goTo(0);
  });
  private readonly undo = button("undo", () => {
    this.step(-1);
  });
  private readonly forward = button("forward", () => {
    this.step(1);
  });
  private readonly player = button("play", () => {
    if (this.timer === undefined) this.play();
    else this.pause();
  });
  private timer: number | undefined;
  /** The places at which a wasted move starts. */
  private wasted = new Set<number>();

  constructor(private readonly game: Game) {
    game.changed.listen((change) => {
      if (change !== "place") this.wasted = new Set();
      if (change !== "place" || game.place === game.steps.length) this.pause();
      this.draw();
    });
  }

  markWasted(places: number[]): void {
    this.wasted = new Set(places);
    this.draw();
  }

  private step(by: 1 | -1): void {
    this.pause();
    this.game.step(by);
  }

  private play(): void {
    const { game } = this;
    if (game.place === game.steps.length) return;
    const each = Math.min(MOVE_MILLISECONDS, LONGEST_MILLISECONDS / game.steps.length);
    const atOnce = Math.round(FRAME_MILLISECONDS / each);
    this.player.textContent = "Pause";
    this.timer = window.setInterval(
      () => {
        if (atOnce > 1) game.goTo(Math.min(game.place + atOnce, game.steps.length));
        else game.step(1);
      },
      Math.max(each, FRAME_MILLISECONDS),
    );
  }

  private pause(): void {
    clearInterval(this.timer);
    this.timer = undefined;
    this.player.textContent = "Play";
  }

  private draw(): void {
    const { game, list } = this;
    const { place, steps } = game;
    for (const back of [this.restart, this.undo]) enable(back, place > 0);
    for (const on of [this.forward, this.player]) enable(on, place < steps.length);
    const made = game.length(game.past);
    const total = place < steps.length ? ` of ${game.length(steps).toLocaleString("en")}` : "";
    part("counter").textContent = game.isSolved
      ? `Solved in ${count(made, "move")}`
      : `Move ${made.toLocaleString("en")}${total}`;

    let end = Math.max(0, place - NEARBY);
    const moves = movesOf(steps.slice(end, place + NEARBY), game.metric).map((move) => {
      const [from, to] = [end, (end += move.length)];
      const item = make(
        "li",
        to > place ? "ahead" : "",
        `${move.charAt(0)}${move.length > 1 ? move.length : ""}`,
      );
      item.classList.toggle("wasted", this.wasted.has(from));
      item.classList.toggle("present", from < place && place <= to);
      item.addEventListener("click", () => {
        game.goTo(to);
      });
      return item;
    });
    list.replaceChildren(...moves);
    const present = list.querySelector<HTMLElement>(".present");
    list.scrollLeft = (present?.offsetLeft ?? 0) - list.clientWidth / 2;
  }
}
