// Draws the board.

import { make, part, setVariables, whenChanged } from "../dom.js";
import { groupsOf } from "../model/colours.js";
import type { Game } from "../model/game.js";
import type { Session } from "../session.js";

export type Mark = "hinted" | "missed" | "picked" | "pointed";

/** Tiles have the colour of their row and column of the goal, as a solve by hand finishes them. */
function hueOf(home: number, { puzzle: { rows, cols }, start: { target } }: Game): number {
  const cell = target[0] === 0 ? target.length - 1 - home : home;
  const fringe = Math.min(Math.floor(cell / cols), cell % cols);
  return 25 + (250 * fringe) / Math.max(1, Math.min(rows, cols) - 2);
}

/** Those of tiles that look alike. Neighbours in a long list would be too close, so they leap. */
function huesOfAlike({ start }: Game): Map<number, number> {
  const groups = groupsOf(start);
  const step = groups.length <= 6 ? 360 / Math.max(3, groups.length) : 137.5;
  return new Map(groups.flatMap((tiles, nth) => tiles.map((tile) => [tile, 25 + step * nth])));
}

export class BoardPanel {
  readonly element = part("board");
  /** By number, and the cell that each is drawn on. */
  private tiles: HTMLElement[] = [];
  private drawn: number[] = [];

  constructor(session: Session) {
    const build = whenChanged<[string]>(() => this.build(session.game));
    const draw = whenChanged<unknown[]>(() => {
      const { game } = session;
      build(`${game.puzzle.cols} ${game.start.target.join()} ${game.puzzle.colours}`);
      this.draw(game);
    });
    session.changed.listen(() => draw(session.game.start, session.game.past));
  }

  /** The cell of the tile that an event is on. */
  cellOf({ target }: Event): number | undefined {
    return this.drawn[this.tiles.indexOf(target as HTMLElement)];
  }

  mark(name: Mark, tile: number | undefined): void {
    const [before, after] = [this.element.querySelector(`.${name}`), this.tiles[tile ?? -1]];
    if (before !== after) before?.classList.remove(name);
    after?.classList.add(name);
  }

  /** Brings it into view, and gives it the arrow keys. */
  present(): void {
    this.element.focus({ preventScroll: true });
    this.element.scrollIntoView({ block: "nearest" });
  }

  private build(game: Game): void {
    const [{ rows, cols }, { target }] = [game.puzzle, game.start];
    const hues = huesOfAlike(game);
    this.element.classList.toggle("coloured", hues.size > 0);
    this.tiles = [];
    target.forEach((tile, home) => {
      const element = make("div", tile ? "tile" : "tile blank", tile ? String(tile) : "");
      const [row, col] = [Math.floor(home / cols), home % cols];
      element.classList.toggle("alike", hues.has(tile));
      setVariables(element, {
        hue: hues.get(tile) ?? hueOf(home, game),
        "home-row": row,
        "home-col": col,
      });
      this.tiles[tile] = element;
    });
    const digits = Math.max(2, String(target.length - 1).length);
    setVariables(this.element, { rows, cols, digits });
    this.element.replaceChildren(...this.tiles);
    this.drawn = [];
  }

  private draw(game: Game): void {
    const { tiles, cols } = game.position;
    tiles.forEach((tile, cell) => {
      const element = this.tiles[tile];
      element?.classList.toggle("movable", game.position.stepsTo(cell) !== "");
      if (!element || this.drawn[tile] === cell) return;
      this.drawn[tile] = cell;
      setVariables(element, { row: Math.floor(cell / cols), col: cell % cols });
      element.classList.toggle("home", game.isHome(tile, cell));
    });
    this.element.classList.toggle("solved", game.isSolved);
    const names = tiles.map((tile, cell) => `${tile || "blank"}${(cell + 1) % cols ? "" : ";"}`);
    this.element.ariaLabel = `Board, row by row: ${names.join(" ")}`;
  }
}
