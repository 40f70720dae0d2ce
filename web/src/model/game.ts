// Everything that belongs to one starting board: the player's game, side lines, and the solver's
// solutions and reviews. No method drops a move that the player has made.

import type { Described, Puzzle } from "tilebase";

import { Signal } from "../signal.js";
import { type Aim, boards, GOAL_NAMES, isMarked } from "./boards.js";
import { Position } from "./position.js";
import type { Review } from "./review.js";
import { between, lengthOf, shared } from "./steps.js";

export interface Line {
  /** From the starting board on. */
  steps: string;
  /** How many of them were made when it was last shown. */
  place: number;
}

export interface Solution extends Line {
  /** The goal, the colours and the metric that it holds for. */
  rules: string;
  /** The place of the position that was solved. */
  from: number;
  /** No solution of that position is shorter. */
  lower: number;
}

export const isSolution = (line: Line): line is Solution => "from" in line;

export class Game {
  readonly changed = new Signal();
  start: Described;
  readonly position: Position;
  /** The last goal that was a board, to go back to. */
  pastedGoal: string | undefined;
  /** The last colours that were a grid, and the goal that they fit, likewise. */
  marked: Aim | undefined;
  /** The player's game. */
  own: Line = { steps: "", place: 0 };
  /** Moves that were undone, and other tries. */
  sideLines: Line[] = [];
  /** Under any rules. The one that was last worked on comes last. */
  solutions: Solution[] = [];
  reviews: Review[] = [];
  /** The steps whose review is shown, or wanted. */
  reviewed = "";
  shown = this.own;
  /** The steps to the present position. */
  past = "";

  constructor(puzzle: Puzzle) {
    this.start = boards.describe(puzzle);
    this.position = new Position(puzzle);
    this.restate({});
  }

  get puzzle(): Puzzle {
    return this.start.puzzle;
  }

  /** The puzzle of the present position. */
  get present(): Puzzle {
    return { ...this.puzzle, tiles: [...this.position.tiles] };
  }

  get rules(): string {
    const { metric, goal, colours } = this.puzzle;
    return `${metric} ${goal}${colours ? ` by ${colours}` : ""}`;
  }

  get isSolved(): boolean {
    return this.isGoal(this.position);
  }

  /** Whether its link says all that there is to it. */
  get isUntouched(): boolean {
    const { pastedGoal, marked, puzzle } = this;
    const hasOtherGoal =
      (pastedGoal !== undefined && pastedGoal !== puzzle.goal) ||
      (marked !== undefined && marked.colours !== puzzle.colours);
    return (
      this.own.steps === "" && this.sideLines.length + this.solutions.length === 0 && !hasOtherGoal
    );
  }

  get playerLines(): Line[] {
    return [this.own, ...this.sideLines];
  }

  /** Those that can be chosen. Solutions under other rules wait for their rules to come back. */
  get lines(): Line[] {
    const isListed = (own: Solution): boolean => own.rules === this.rules || own === this.shown;
    return [...this.playerLines, ...this.solutions.filter(isListed)];
  }

  get review(): Review | undefined {
    return this.reviewOf(this.reviewed);
  }

  length(steps: string): number {
    return lengthOf(steps, this.puzzle.metric);
  }

  /** Whether a tile is where the goal wants it, or one that looks like it. */
  isHome(tile: number, cell: number): boolean {
    const { target, alike } = this.start;
    return alike[target[cell] ?? -1] === alike[tile];
  }

  solves(steps: string): boolean {
    return steps !== "" && this.isGoal(new Position(this.puzzle).walk(steps));
  }

  /** The same board and moves, under another goal, other colours or another metric. */
  restate(rules: Partial<Pick<Puzzle, "goal" | "colours" | "metric">>): void {
    this.start = boards.describe({ ...this.puzzle, ...rules });
    const { goal, colours } = this.puzzle;
    if (!GOAL_NAMES.has(goal)) this.pastedGoal = goal;
    if (isMarked(colours)) this.marked = { goal, colours };
    this.show(this.shown);
  }

  show(line: Line, place = line.place): void {
    if (line !== this.shown && this.reviewOf(line.steps)) this.reviewed = line.steps;
    const past = line.steps.slice(0, place);
    this.position.walk(between(this.past, past));
    [this.shown, this.past, line.place] = [line, past, past.length];
    if (past !== "" && this.isSolved) this.reviewed = past;
    this.changed.send();
  }

  /** Goes one move along the line, or one back. Going back to where it left the game rejoins that. */
  step(by: 1 | -1): void {
    const { shown, own } = this;
    const next = (place: number): string | undefined => shown.steps[by > 0 ? place : place - 1];
    const first = next(shown.place);
    if (first === undefined) return;
    let place = shown.place + by;
    while (this.puzzle.metric === "multi" && next(place) === first) place += by;
    const isSolving = isSolution(shown) && place >= shown.from;
    const rejoins = by < 0 && !isSolving && place <= shared(shown.steps, own.steps);
    this.show(rejoins ? own : shown, place);
  }

  /** A move by the player. */
  play(steps: string): void {
    if (steps === "") return;
    const path = this.past + steps;
    const line = this.record(path);
    line.place = path.length;
    this.show(this.shown.steps.startsWith(path) ? this.shown : line, path.length);
  }

  /** Goes to a place on some path, on a line that has all of it. */
  visit(path: string, place = path.length): void {
    this.show(this.lineWith(path) ?? this.record(path), place);
  }

  /** Makes moves from elsewhere the player's game, and asks for their review. */
  adopt(steps: string): void {
    this.promote(this.playerLines.find((line) => line.steps === steps) ?? { steps, place: 0 });
    this.reviewed = steps;
    this.show(this.own, 0);
  }

  /** Keeps moves as a side line, unless the player has them already. */
  keep(steps: string): Line {
    const holder = this.playerLines.find((line) => line.steps.startsWith(steps));
    const line = holder ?? { steps, place: steps.length };
    if (!holder) this.sideLines.push(line);
    return line;
  }

  lineWith(path: string): Line | undefined {
    return this.lines.find((line) => line.steps.startsWith(path));
  }

  reviewOf(steps: string): Review | undefined {
    const { rules } = this;
    return this.reviews.find((own) => own.rules === rules && own.steps === steps);
  }

  addReview(review: Review): void {
    const isOther = (own: Review): boolean =>
      own.rules !== review.rules || own.steps !== review.steps;
    this.reviews = [...this.reviews.filter(isOther), review];
    this.changed.send();
  }

  /** That of the position after some steps. */
  solutionAfter(past: string): Solution | undefined {
    const { rules } = this;
    return this.solutions.find(
      (own) => own.rules === rules && own.from === past.length && own.steps.startsWith(past),
    );
  }

  isOptimal({ steps, from, lower }: Solution): boolean {
    return lower >= this.length(steps.slice(from));
  }

  /** Takes what the solver has found for the position after `past`. The bounds only ever narrow. */
  learn(past: string, moves: string, lower: number): Solution {
    const [steps, from] = [past + moves, past.length];
    const solution = this.solutionAfter(past) ?? {
      steps,
      place: from,
      rules: this.rules,
      from,
      lower,
    };
    if (this.length(moves) < this.length(solution.steps.slice(from))) {
      const isShown = solution === this.shown;
      if (isShown && !steps.startsWith(this.past)) {
        // The player is on the longer one, and stays there.
        this.shown = Object.assign(this.keep(solution.steps), { place: solution.place });
      }
      solution.steps = steps;
      if (solution !== this.shown) solution.place = from;
    }
    solution.lower = Math.max(solution.lower, lower);
    this.solutions = [...this.solutions.filter((own) => own !== solution), solution];
    this.changed.send();
    return solution;
  }

  private isGoal({ tiles }: Position): boolean {
    return tiles.every((tile, cell) => this.isHome(tile, cell));
  }

  /** The player's line with this path, which is extended or started if need be. */
  private record(path: string): Line {
    const isOpen = ({ steps }: Line): boolean => path.startsWith(steps) && !this.solves(steps);
    const isNew = !this.playerLines.some(({ steps }) => steps.startsWith(path));
    const open = isNew ? this.playerLines.find(isOpen) : undefined;
    if (open) open.steps = path;
    const line = open ?? this.keep(path);
    if (line !== this.own && !this.isKeptFrom(path)) this.promote(line);
    return line;
  }

  /** Whether a path that leaves the game is only a try: once the game is finished, or reviewed past there. */
  private isKeptFrom(path: string): boolean {
    const reviewed = [this.reviewed, ...this.reviews.map(({ steps }) => steps)];
    const isLeft = (steps: string): boolean =>
      this.own.steps.startsWith(steps) && !path.startsWith(steps);
    return reviewed.some(isLeft) || this.solves(this.own.steps);
  }

  private promote(line: Line): void {
    if (line === this.own) return;
    const former = Object.assign(this.own, { place: this.own.steps.length });
    this.sideLines = [...this.sideLines, former].filter((own) => own !== line && own.steps !== "");
    this.own = line;
  }
}
