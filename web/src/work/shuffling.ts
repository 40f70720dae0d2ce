// A new board, uniformly random or of some difficulty.

import { type Puzzle, Solver } from "tilebase";

import { aimFor, boards, sizeOf } from "../model/boards.js";
import { movesFor } from "../model/difficulty.js";
import type { Session } from "../session.js";
import { sentence } from "../words.js";
import { Task } from "./task.js";

const SECONDS = 20;

export class Shuffling {
  /** Why the last one gave no board. */
  failure = "";
  /** It needs no tables, and must not wait for a solver that is building some. */
  private readonly solver = new Solver({ memory: 128e6, noBuild: true });
  private task: Task | undefined;

  constructor(private readonly session: Session) {
    session.changed.listen(() => {
      if (!this.task?.isFor(session.game)) this.task?.end();
    });
  }

  get isRunning(): boolean {
    return this.task?.isRunning ?? false;
  }

  /** Opens a board under the rules of the open one. Throws at once if there is no such size. */
  start(size: string, difficulty: string): void {
    const before = this.session.game.puzzle;
    const aim = aimFor(size, before);
    const puzzle = { ...boards.shuffle(size, aim.goal), ...aim, metric: before.metric };
    const about = movesFor(difficulty, puzzle);
    this.task?.end();
    this.failure = "";
    if (about === undefined) this.session.open({ puzzle, moves: "" });
    else void this.draw(puzzle, about);
  }

  private async draw(puzzle: Puzzle, about: number): Promise<void> {
    const task = (this.task = new Task(this.session.game, ""));
    const { goal, colours, metric } = puzzle;
    const options = { size: sizeOf(puzzle), goal, colours, metric, about, timeLimit: SECONDS };
    this.session.changed.send();
    try {
      const tiles = (await this.solver.generate({ ...options, signal: task.signal })).flat(2);
      this.session.open({ puzzle: { ...puzzle, tiles }, moves: "" });
    } catch (error) {
      if (task.isRunning)
        this.failure = `${sentence(error).replace(/[;.].*/, "")}. Try an easier shuffle.`;
    }
    task.end();
    this.solver.close();
    this.session.changed.send();
  }
}
