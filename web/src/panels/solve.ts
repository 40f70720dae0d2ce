// Solving from the present position, and hints.

import { button, copyButton, enable, part, setVariables } from "../dom.js";
import type { Engine } from "../engine/engine.js";
import type { Solved } from "../engine/protocol.js";
import { type Game, movesOf, undoing } from "../game.js";
import { count, fromNow, sentence } from "../words.js";
import type { BoardPanel } from "./board.js";

const HINT_SECONDS = 0.3;
/** Where no proof is in reach, the solver fills the time it is given. So it is given ever more. */
const ROUND_SECONDS = [3, 10, 30, 100, 300, 1000];
const MOST_LETTERS_SHOWN = 2000;

interface Search {
  moves: string | null;
  lower: number;
  optimal: boolean;
  /** The steps to the position that is being solved. */
  past: string;
  isRunning: boolean;
  note: string;
}

export class SolvePanel {
  private readonly solver = button("solve", () =>
    this.search?.isRunning ? this.engine.stop() : this.solve(),
  );
  private readonly hinter = button("hint", () => this.hint());
  private readonly taker = button("take-solution", () => {
    this.take();
  });
  private search: Search | undefined;
  /** A solution from the game's start. Hints that keep improving on it cannot lead in circles. */
  private route: string | undefined;
  private isHinting = false;

  constructor(
    private readonly game: Game,
    private readonly engine: Engine,
    private readonly board: BoardPanel,
  ) {
    copyButton("copy-solution", () => this.search?.moves ?? "");
    game.changed.listen((change) => {
      if (change === "board") this.route = undefined;
      if (change === "board" || change === "played") {
        if (this.search?.isRunning) engine.stop();
        this.search = undefined;
      }
      part("hint-text").textContent = "";
      this.draw();
    });
  }

  private get isOpen(): boolean {
    return this.game.start.solvable && !this.game.isSolved;
  }

  private knownAfter(past: string): string | undefined {
    return this.route === undefined ? undefined : undoing(past) + this.route;
  }

  private async solve(): Promise<void> {
    if (!this.isOpen) return;
    const { past, position: puzzle } = this.game;
    const search: Search = {
      past,
      moves: null,
      lower: 0,
      optimal: false,
      isRunning: true,
      note: "Starting…",
    };
    this.search = search;
    this.draw();
    try {
      for (const seconds of [undefined, ...ROUND_SECONDS]) {
        const found = await this.engine.run(
          "solve",
          { puzzle, known: this.knownAfter(past), seconds },
          (news) => {
            const { isProving, secondsLeft } = news;
            const end =
              secondsLeft !== null && secondsLeft > 2
                ? ` It should end ${fromNow(secondsLeft)}.`
                : "";
            search.note = isProving
              ? `Ruling out shorter solutions.${end}`
              : "Looking for a shorter solution.";
            this.learn(search, { status: "solved", moves: news.moves, lower_bound: news.lower });
          },
        );
        if (found) this.learn(search, found);
        if (!found || found.status === "optimal") break;
      }
      search.note = search.optimal
        ? "No shorter solution exists."
        : "Stopped. A shorter solution may exist.";
    } catch (error) {
      search.note = sentence(error);
    }
    search.isRunning = false;
    this.draw();
  }

  private learn(search: Search, { status, moves, lower_bound }: Solved): void {
    if (search !== this.search) return;
    search.lower = Math.max(search.lower, lower_bound ?? 0);
    search.optimal = status === "optimal";
    const { game } = this;
    if (
      moves !== null &&
      (search.moves === null || game.length(moves) < game.length(search.moves))
    ) {
      search.moves = moves;
      this.route = search.past + moves;
      if (game.past === search.past) this.take();
    }
    this.draw();
  }

  /** Makes the solution the line of moves ahead. */
  private take(): void {
    const { search, game } = this;
    if (!search?.moves) return;
    if (!game.steps.startsWith(search.past)) game.continueWith(0, search.past);
    game.continueWith(search.past.length, search.moves);
  }

  private async hint(): Promise<void> {
    const { game } = this;
    if (!this.isOpen || this.isHinting) return;
    const { past, start, position: puzzle } = game;
    const text = part("hint-text");
    this.isHinting = true;
    text.textContent = "Thinking…";
    try {
      const found = await this.engine.run("solve", {
        puzzle,
        known: this.knownAfter(past),
        seconds: HINT_SECONDS,
      });
      text.textContent = "";
      if (!found?.moves || start !== game.start) return;
      this.route = past + found.moves;
      if (past !== game.past) return;
      const cell = game.cellAfter(movesOf(found.moves, game.metric)[0] ?? "");
      const left = count(game.length(found.moves), "move");
      this.board.showHint(cell);
      text.textContent = `Slide ${game.tiles[cell] ?? 0}. ${found.status === "optimal" ? "Exactly" : "At most"} ${left} to go.`;
    } catch (error) {
      text.textContent = sentence(error);
    } finally {
      this.isHinting = false;
    }
  }

  private draw(): void {
    const { search, game } = this;
    this.solver.textContent = search?.isRunning ? "Stop" : "Solve";
    enable(this.solver, this.isOpen || search?.isRunning === true);
    enable(this.hinter, this.isOpen);
    part("solve-note").textContent =
      search?.note ?? "Finds a shortest solution from here, and proves it.";
    part("solution").hidden = !search?.moves;
    if (!search?.moves) return;
    const { moves, lower, optimal, past } = search;
    const length = game.length(moves);
    part("length").textContent = count(length, "move");
    part("verdict").textContent = optimal ? "optimal" : `at least ${lower.toLocaleString("en")}`;
    part("solution").classList.toggle("optimal", optimal);
    setVariables(part("bounds"), { proved: lower / length });
    part("letters").textContent =
      moves.length > MOST_LETTERS_SHOWN ? `${moves.slice(0, MOST_LETTERS_SHOWN)}…` : moves;
    this.taker.hidden = game.steps === past + moves;
  }
}
