// A board, a line of moves from it, and a place on that line. Playing, undoing, and stepping through
// a solution or a review all go along the same line.

import type { Described, Metric, Puzzle } from "./engine/protocol.js";
import { Signal } from "./signal.js";

/** A new board; moves by the player; moves from elsewhere; another place on the same line. */
export type Change = "board" | "played" | "moves" | "place";

const OPPOSITE: Record<string, string> = { U: "D", D: "U", L: "R", R: "L" };

/** The steps that undo these. */
export function undoing(steps: string): string {
  return Array.from(steps, (step) => OPPOSITE[step])
    .reverse()
    .join("");
}

/** The steps of each move. */
export function movesOf(steps: string, metric: Metric): string[] {
  return steps.match(metric === "multi" ? /(.)\1*/g : /./g) ?? [];
}

export class Game {
  readonly changed = new Signal<Change>();
  /** After `place` steps. */
  tiles: number[];
  /** A letter for each step of the blank. */
  steps = "";
  place = 0;

  constructor(public start: Described) {
    this.tiles = [...start.puzzle.tiles];
  }

  get metric(): Metric {
    return this.start.puzzle.metric;
  }

  get position(): Puzzle {
    return { ...this.start.puzzle, tiles: [...this.tiles] };
  }

  get past(): string {
    return this.steps.slice(0, this.place);
  }

  get isSolved(): boolean {
    return this.tiles.every((tile, cell) => tile === this.start.target[cell]);
  }

  length(steps: string): number {
    return this.metric === "single" ? steps.length : movesOf(steps, this.metric).length;
  }

  begin(start: Described): void {
    this.start = start;
    this.tiles = [...start.puzzle.tiles];
    this.steps = "";
    this.place = 0;
    this.changed.send("board");
  }

  /** Slides the tile on a cell, and those between it and the blank, if they are in one line. */
  slide(cell: number): void {
    const { cols } = this.start.puzzle;
    const blank = this.tiles.indexOf(0);
    const down = Math.floor(cell / cols) - Math.floor(blank / cols);
    const right = (cell % cols) - (blank % cols);
    if ((down === 0) === (right === 0)) return;
    const step = down ? (down > 0 ? "D" : "U") : right > 0 ? "R" : "L";
    const steps = step.repeat(Math.abs(down + right));
    const isOnLine = this.steps.startsWith(steps, this.place);
    if (!isOnLine) this.steps = this.past + steps;
    this.walk(this.place + steps.length);
    this.changed.send(isOnLine ? "place" : "played");
  }

  /** Replaces the line from a place on, and goes there. */
  continueWith(place: number, steps: string): void {
    this.walk(place);
    this.steps = this.past + steps;
    this.changed.send("moves");
  }

  goTo(place: number): void {
    this.walk(place);
    this.changed.send("place");
  }

  /** Goes one move along the line, or one back. */
  step(by: 1 | -1): void {
    const after = (place: number): string | undefined => this.steps[by > 0 ? place : place - 1];
    const first = after(this.place);
    if (first === undefined) return;
    let place = this.place + by;
    while (this.metric === "multi" && after(place) === first) place += by;
    this.goTo(place);
  }

  /** Where these steps take the blank. */
  cellAfter(steps: string, from = this.tiles.indexOf(0)): number {
    const { cols } = this.start.puzzle;
    const offsets: Record<string, number> = { U: -cols, D: cols, L: -1, R: 1 };
    return Array.from(steps).reduce((cell, step) => cell + (offsets[step] ?? 0), from);
  }

  private walk(place: number): void {
    const between = this.steps.slice(Math.min(place, this.place), Math.max(place, this.place));
    let blank = this.tiles.indexOf(0);
    for (const step of place < this.place ? undoing(between) : between) {
      const next = this.cellAfter(step, blank);
      this.tiles[blank] = this.tiles[next] ?? 0;
      this.tiles[next] = 0;
      blank = next;
    }
    this.place = place;
  }
}
