// Making a new starting board by swapping tiles.

import { button, part, say } from "../dom.js";
import type { Game } from "../model/game.js";
import type { Session } from "../session.js";
import type { BoardPanel } from "./board.js";

interface Arranging {
  /** Arranging ends when anything else is put on the board. */
  game: Game;
  past: string;
  /** The cell that the keyboard is on, and the one that was picked to be swapped. */
  pointed: number;
  picked?: number;
  hasSwapped: boolean;
}

export class ArrangePanel {
  private readonly opener = button("arrange", () => (this.state ? this.end() : this.begin()));
  private state: Arranging | undefined;
  private isSwapping = false;

  constructor(
    private readonly session: Session,
    private readonly board: BoardPanel,
  ) {
    button("arranged", () => this.end());
    session.changed.listen(() => this.draw());
  }

  get isActive(): boolean {
    return this.state !== undefined;
  }

  end(): void {
    this.state = undefined;
    this.session.changed.send();
    this.board.present();
  }

  /** Moves the keyboard's cell. */
  point(way: string): void {
    const { state } = this;
    if (state) state.pointed = state.game.position.beside(state.pointed, way) ?? state.pointed;
    this.draw();
  }

  choose(cell = this.state?.pointed ?? 0): void {
    const { state, session } = this;
    if (!state) return;
    const { picked } = state;
    [state.pointed, state.picked] = [cell, picked === undefined ? cell : undefined];
    if (picked !== undefined && picked !== cell) {
      const puzzle = session.game.present;
      const { tiles } = puzzle;
      [tiles[cell], tiles[picked]] = [tiles[picked] ?? 0, tiles[cell] ?? 0];
      this.isSwapping = true;
      // Back skips the boards along the way.
      session.open({ puzzle, moves: "" }, state.hasSwapped ? "replace" : "push");
      this.isSwapping = false;
      Object.assign(state, { game: session.game, past: "", hasSwapped: true });
    }
    this.draw();
  }

  private begin(): void {
    const { game } = this.session;
    this.state = { game, past: game.past, pointed: 0, hasSwapped: false };
    this.session.changed.send();
    this.board.present();
  }

  private draw(): void {
    const { game } = this.session;
    const isLeft = this.state?.game !== game || this.state.past !== game.past;
    if (isLeft && !this.isSwapping) this.state = undefined;
    const { state, board } = this;
    this.opener.ariaPressed = String(!!state);
    board.element.classList.toggle("arranging", !!state);
    [part("playing").hidden, part("arranging").hidden] = [!!state, !state];
    board.mark("picked", game.position.tiles[state?.picked ?? -1]);
    board.mark("pointed", game.position.tiles[state?.pointed ?? -1]);
    say("reachable", `This board ${game.start.solvable ? "can" : "cannot"} reach its goal.`);
    part("reachable").classList.toggle("bad", !game.start.solvable);
  }
}
