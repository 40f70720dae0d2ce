// The board: sliding its tiles, and arranging them by swaps.

import { button, make, part, setVariables } from "../dom.js";
import { describe } from "../engine/boards.js";
import type { Game } from "../game.js";

const ARROWS: Record<string, [number, number] | undefined> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export class BoardPanel {
  private readonly board = part("board");
  private readonly arranger = button("arrange", () => {
    this.arrange(!this.isArranging);
  });
  /** By number, and the cell that each is drawn on. */
  private tiles: HTMLElement[] = [];
  private drawn: number[] = [];
  private drawnFor = "";
  private isArranging = false;
  /** While arranging: the cell that the keyboard is on, and the one that was picked to be swapped. */
  private pointed = 0;
  private picked: number | undefined;

  constructor(private readonly game: Game) {
    game.changed.listen((change) => {
      if (change === "board") this.build();
      else if (this.isArranging) this.arrange(false);
      this.draw();
    });
    this.board.addEventListener("click", ({ target }) => {
      const cell = game.tiles.indexOf(this.tiles.indexOf(target as HTMLElement));
      if (cell >= 0) this.choose(cell);
    });
    document.addEventListener("keydown", (event) => {
      this.press(event);
    });
  }

  /** Marks the tile to slide, until the next change. */
  showHint(cell: number): void {
    this.mark("hinted", cell);
  }

  private arrange(isArranging: boolean): void {
    this.isArranging = isArranging;
    this.picked = undefined;
    this.arranger.ariaPressed = String(isArranging);
    this.board.classList.toggle("arranging", isArranging);
    part("how-to-play").hidden = isArranging;
    part("how-to-arrange").hidden = !isArranging;
    if (isArranging) this.board.focus({ preventScroll: true });
    this.draw();
  }

  private choose(cell: number): void {
    const { game, picked } = this;
    if (!this.isArranging) {
      game.slide(cell);
      return;
    }
    this.pointed = cell;
    this.picked = picked === undefined ? cell : undefined;
    if (picked === undefined || picked === cell) {
      this.draw();
      return;
    }
    const other = (own: number): number => (own === cell ? picked : own === picked ? cell : own);
    game.begin(
      describe({
        ...game.position,
        tiles: game.tiles.map((_, own) => game.tiles[other(own)] ?? 0),
      }),
    );
  }

  private press(event: KeyboardEvent): void {
    const isElsewhere = (event.target as Element).closest("input, select, textarea, dialog");
    if (isElsewhere || event.altKey || event.ctrlKey || event.metaKey) return;
    const arrow = ARROWS[event.key];
    if (arrow && this.isArranging) {
      this.pointed = this.beside(this.pointed, ...arrow);
      this.draw();
    } else if (arrow) {
      this.game.slide(this.beside(this.game.tiles.indexOf(0), -arrow[0], -arrow[1]));
    } else if (
      this.isArranging &&
      event.target === this.board &&
      [" ", "Enter"].includes(event.key)
    ) {
      this.choose(this.pointed);
    } else {
      return;
    }
    event.preventDefault();
  }

  /** At an edge, it is the same cell. */
  private beside(cell: number, down: number, right: number): number {
    const { rows, cols } = this.game.start.puzzle;
    const [row, col] = [Math.floor(cell / cols) + down, (cell % cols) + right];
    return row >= 0 && row < rows && col >= 0 && col < cols ? row * cols + col : cell;
  }

  /** Tiles have the colour of their row and column of the goal, as a solve by hand finishes them. */
  private build(): void {
    const {
      puzzle: { rows, cols },
      target,
    } = this.game.start;
    this.picked = undefined;
    if (this.drawnFor === `${cols} ${target.join()}`) return;
    this.drawnFor = `${cols} ${target.join()}`;
    const isBlankFirst = target[0] === 0;
    this.tiles = target.map((_, tile) =>
      make("div", tile ? "tile" : "tile blank", tile ? String(tile) : ""),
    );
    target.forEach((tile, home) => {
      const cell = isBlankFirst ? target.length - 1 - home : home;
      const fringe = Math.min(Math.floor(cell / cols), cell % cols);
      const element = this.tiles[tile];
      if (element)
        setVariables(element, { hue: 25 + (250 * fringe) / Math.max(1, Math.min(rows, cols) - 2) });
    });
    setVariables(this.board, { rows, cols, digits: Math.max(2, String(target.length - 1).length) });
    this.board.replaceChildren(...this.tiles);
    this.drawn = [];
    this.pointed = 0;
  }

  private draw(): void {
    const { tiles, start } = this.game;
    const { cols } = start.puzzle;
    tiles.forEach((tile, cell) => {
      const element = this.tiles[tile];
      if (!element || this.drawn[tile] === cell) return;
      this.drawn[tile] = cell;
      setVariables(element, { row: Math.floor(cell / cols), col: cell % cols });
      element.classList.toggle("home", start.target[cell] === tile);
    });
    const names = tiles.map((tile, cell) => `${tile || "blank"}${(cell + 1) % cols ? "" : ";"}`);
    this.board.ariaLabel = `Board, row by row: ${names.join(" ")}`;
    this.mark("hinted", undefined);
    this.mark("picked", this.picked);
    this.mark("pointed", this.isArranging ? this.pointed : undefined);
  }

  private mark(name: string, cell: number | undefined): void {
    this.board.querySelector(`.${name}`)?.classList.remove(name);
    if (cell !== undefined) this.tiles[this.game.tiles[cell] ?? 0]?.classList.add(name);
  }
}
