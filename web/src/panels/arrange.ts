// Choosing tiles two at a time: to swap them for a new starting board, or to mark them as identical.

import { button, part, say } from "../dom.js";
import { groupsOf, remarked } from "../model/colours.js";
import type { Game } from "../model/game.js";
import type { Session } from "../session.js";
import { count } from "../words.js";
import type { BoardPanel } from "./board.js";

const HELP = {
  arrange: "Choose two tiles to swap them",
  mark: "Choose a tile and then one that looks the same, or the same two again to part them",
};

/** Each is the id of its button. */
type Purpose = keyof typeof HELP;

interface Arranging {
  purpose: Purpose;
  /** Arranging ends when anything else is put on the board. */
  game: Game;
  past: string;
  /** The cell that the keyboard is on, and the one that was picked to be swapped. */
  pointed: number;
  picked?: number;
  hasSwapped: boolean;
}

export class ArrangePanel {
  private readonly openers = (["arrange", "mark"] as const).map((purpose) =>
    button(purpose, () => (this.state?.purpose === purpose ? this.end() : this.begin(purpose))),
  );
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
    const [{ picked, purpose }, { game }] = [state, session];
    const [model = 0, tile = 0] = [picked ?? cell, cell].map((own) => game.position.tiles[own]);
    if (purpose === "mark" && tile === 0) return;
    [state.pointed, state.picked] = [cell, picked === undefined ? cell : undefined];
    if (purpose === "mark" && model !== tile) {
      game.marked = undefined;
      game.restate({ colours: remarked(game.start, model, tile) });
    } else if (picked !== undefined && picked !== cell) {
      const puzzle = game.present;
      [puzzle.tiles[cell], puzzle.tiles[picked]] = [model, tile];
      this.isSwapping = true;
      // Back skips the boards along the way.
      session.open({ puzzle, moves: "" }, state.hasSwapped ? "replace" : "push");
      this.isSwapping = false;
      Object.assign(state, { game: session.game, past: "", hasSwapped: true });
    }
    this.draw();
  }

  private begin(purpose: Purpose): void {
    const { game } = this.session;
    this.state = { purpose, game, past: game.past, pointed: 0, hasSwapped: false };
    this.session.changed.send();
    this.board.present();
  }

  private draw(): void {
    const { game } = this.session;
    const isLeft = this.state?.game !== game || this.state.past !== game.past;
    if (isLeft && !this.isSwapping) this.state = undefined;
    const { state, board } = this;
    for (const opener of this.openers) opener.ariaPressed = String(state?.purpose === opener.id);
    board.element.classList.toggle("arranging", !!state);
    [part("playing").hidden, part("arranging").hidden] = [!!state, !state];
    board.mark("picked", game.position.tiles[state?.picked ?? -1]);
    board.mark("pointed", game.position.tiles[state?.pointed ?? -1]);
    if (!state) return;
    const marks = (): string => `${count(groupsOf(game.start).length, "set")} of identical tiles.`;
    const reach = `This board ${game.start.solvable ? "can" : "cannot"} reach its goal.`;
    say("reachable", state.purpose === "mark" ? marks() : reach);
    say("arranging-help", `${HELP[state.purpose]}: by tapping, or with the arrow keys and Enter.`);
    part("reachable").classList.toggle("bad", !game.start.solvable);
  }
}
