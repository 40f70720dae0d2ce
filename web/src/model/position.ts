import type { Puzzle } from "tilebase";

/** The rows down and the columns to the right of each step. */
const OFFSETS: Record<string, [number, number]> = { U: [-1, 0], D: [1, 0], L: [0, -1], R: [0, 1] };

/** Tiles that can be slid. */
export class Position {
  readonly rows: number;
  readonly cols: number;
  readonly tiles: number[];
  blank: number;

  constructor({ rows, cols, tiles }: Pick<Puzzle, "rows" | "cols" | "tiles">) {
    [this.rows, this.cols, this.tiles, this.blank] = [rows, cols, [...tiles], tiles.indexOf(0)];
  }

  /** The cell one step from another, unless that is off the board. */
  beside(cell: number, step: string): number | undefined {
    const [down, right] = OFFSETS[step] ?? [NaN, NaN];
    const [row, col] = [Math.floor(cell / this.cols) + down, (cell % this.cols) + right];
    const isOnBoard = row >= 0 && row < this.rows && col >= 0 && col < this.cols;
    return isOnBoard ? row * this.cols + col : undefined;
  }

  /** The steps that slide the tile on a cell. There are none unless it is in line with the blank. */
  stepsTo(cell: number): string {
    const down = Math.floor(cell / this.cols) - Math.floor(this.blank / this.cols);
    const right = (cell % this.cols) - (this.blank % this.cols);
    if (down !== 0 && right !== 0) return "";
    return (down > 0 ? "D" : down < 0 ? "U" : right > 0 ? "R" : "L").repeat(Math.abs(down + right));
  }

  /** The tile that a player taps to make a move. */
  tileOf(move: string): number {
    const cell = Array.from(move).reduce((at, step) => this.beside(at, step) ?? at, this.blank);
    return this.tiles[cell] ?? 0;
  }

  walk(steps: string): this {
    for (const step of steps) {
      const next = this.beside(this.blank, step);
      if (next === undefined) throw new Error("a move leaves the board");
      [this.tiles[this.blank], this.tiles[next], this.blank] = [this.tiles[next] ?? 0, 0, next];
    }
    return this;
  }
}
