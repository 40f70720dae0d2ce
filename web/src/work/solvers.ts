// The page's workers, and the tables that they may build.

import {
  type Building,
  type CallOptions,
  type Puzzle,
  type Searching,
  Solver,
  storedTables,
} from "tilebase";

import { type Aim, sizeOf } from "../model/boards.js";
import { Signal } from "../signal.js";
import { changeSettings, settings } from "../storage/settings.js";

/** What all tables may take unasked. */
const DEFAULT_BYTES = 100e6;
/** Large boards leave so much of it to those of up to 16 cells, which are then always quick. */
const [RESERVED_BYTES, SMALL_CELLS] = [25e6, 16];
/** Each request is for at least so much more than is stored, which fits the first set for 5x5. */
const FURTHER_BYTES = 250e6;
const ASSISTANT_MEMORY = 64e6;

type Options = CallOptions & Aim & { size: string };

export class Solvers {
  readonly changed = new Signal();
  /** Each kind of work has a worker of its own, so that none has to end for another. */
  readonly main = new Solver();
  readonly reviewer = new Solver();
  /** For the estimate, and for hints while `main` is busy. */
  readonly assistant = new Solver({ memory: ASSISTANT_MEMORY });
  stored = { tables: 0, bytes: 0 };
  /** Those under way, by their call. */
  readonly builds = new Map<object, Building>();
  /** The size of a board for which the solver would like more tables than it may build. */
  wantedFor: string | undefined;
  memoryWarning: string | undefined;

  constructor() {
    storedTables.addEventListener("change", () => void this.count());
    void this.count();
  }

  get allowedBytes(): number {
    return settings.tableBytes ?? DEFAULT_BYTES;
  }

  /** What the player is asked to allow next. */
  get requestedBytes(): number {
    const least = Math.max(this.stored.bytes + FURTHER_BYTES, 3 * this.allowedBytes);
    return Math.ceil(least / 100e6) * 100e6;
  }

  answerRequest(isAllowed: boolean): void {
    if (isAllowed) changeSettings({ tableBytes: this.requestedBytes });
    this.wantedFor = undefined;
    this.changed.send();
  }

  async clearTables(): Promise<void> {
    changeSettings({ tableBytes: undefined });
    for (const solver of [this.main, this.reviewer, this.assistant]) solver.close();
    await storedTables.clear();
  }

  /** Makes one call for a puzzle, within the storage that is left. */
  async call<Found>(
    puzzle: Puzzle,
    call: (options: Options) => Promise<Found>,
    onSearch?: (progress: Searching) => void,
  ): Promise<Found> {
    await this.count();
    const reserved = puzzle.tiles.length > SMALL_CELLS ? RESERVED_BYTES : 0;
    const options: Options = {
      size: sizeOf(puzzle),
      goal: puzzle.goal,
      colours: puzzle.colours,
      disk: Math.max(0, this.allowedBytes - reserved - this.stored.bytes),
      onProgress: (progress) => {
        this.noteBuild(options, progress.activity === "building" ? progress : undefined);
        if (progress.activity !== "building") onSearch?.(progress);
      },
      onWarning: ({ message, options: about }) => {
        if (about.includes("disk")) this.wantedFor = sizeOf(puzzle);
        if (about.includes("memory")) this.memoryWarning = message;
        this.changed.send();
      },
    };
    return call(options).finally(() => this.noteBuild(options, undefined));
  }

  private noteBuild(call: object, build: Building | undefined): void {
    if (build) this.builds.set(call, build);
    if (build || this.builds.delete(call)) this.changed.send();
  }

  private async count(): Promise<void> {
    const tables = await storedTables.all();
    const bytes = Array.from(tables.values()).reduce((sum, { size }) => sum + size, 0);
    this.stored = { tables: tables.size, bytes };
    this.changed.send();
  }
}
