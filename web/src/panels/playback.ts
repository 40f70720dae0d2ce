// The buttons that go along the line that is shown.

import { button, enable, part, say } from "../dom.js";
import type { Game, Line } from "../model/game.js";
import type { Session } from "../session.js";

const MOVE_MILLISECONDS = 260;
/** A long line is played faster, so that it takes about this long. */
const LONGEST_MILLISECONDS = 60_000;
const FRAME_MILLISECONDS = 30;

export class PlaybackPanel {
  private readonly backward = [
    button("restart", () => this.session.game.show(this.session.game.shown, 0)),
    button("undo", () => this.session.game.step(-1)),
  ];
  private readonly forward = [
    button("forward", () => this.session.game.step(1)),
    button("play", () => (this.playing ? this.pause() : this.play())),
  ];
  /** With the place that it last went to, since a move by anything else pauses it. */
  private playing: { timer: number; line: Line; place: number | undefined } | undefined;

  constructor(private readonly session: Session) {
    session.changed.listen(() => this.draw());
  }

  private play(): void {
    const { game } = this.session;
    const { shown: line } = game;
    if (line.place === line.steps.length) return;
    const each = Math.min(MOVE_MILLISECONDS, LONGEST_MILLISECONDS / line.steps.length);
    const atOnce = Math.round(FRAME_MILLISECONDS / each);
    const advance = (): void => this.advance(game, atOnce);
    const timer = window.setInterval(advance, Math.max(each, FRAME_MILLISECONDS));
    this.playing = { timer, line, place: line.place };
    this.draw();
  }

  private advance(game: Game, steps: number): void {
    const { playing } = this;
    if (!playing) return;
    playing.place = undefined;
    if (steps > 1) game.show(game.shown, game.shown.place + steps);
    else game.step(1);
    playing.place = game.shown.place;
  }

  private pause(): void {
    clearInterval(this.playing?.timer);
    this.playing = undefined;
    say("play", "Play");
  }

  private draw(): void {
    const [{ shown }, { playing }] = [this.session.game, this];
    const hasMore = shown.place < shown.steps.length;
    const isUndisturbed = playing?.line === shown && (playing.place ?? shown.place) === shown.place;
    if (hasMore && isUndisturbed && !part("playing").hidden) say("play", "Pause");
    else this.pause();
    for (const own of this.backward) enable(own, shown.place > 0);
    for (const own of this.forward) enable(own, hasMore);
  }
}
