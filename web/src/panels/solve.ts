// The solver's best solution, and how much of it is proved.

import type { Searching } from "tilebase";

import { button, copyButton, enable, part, say, setVariables } from "../dom.js";
import { type Game, isSolution, type Solution } from "../model/game.js";
import type { Session } from "../session.js";
import { count, fromNow } from "../words.js";
import type { Solving } from "../work/solving.js";
import type { BoardPanel } from "./board.js";

const MOST_LETTERS_SHOWN = 2000;

function doing(progress: Searching | undefined): string {
  if (!progress) return "Starting…";
  const left = progress.seconds_left ?? 0;
  if (progress.activity !== "proving") return "Looking for a shorter solution.";
  return `Ruling out shorter solutions.${left > 2 ? ` It should end ${fromNow(left)}.` : ""}`;
}

export class SolvePanel {
  private readonly starter = button("solve", () => {
    part("answers").dataset.latest = "solve";
    if (this.solving.isRunning) this.solving.stop();
    else this.solving.start();
  });

  constructor(
    private readonly session: Session,
    private readonly solving: Solving,
    board: BoardPanel,
  ) {
    copyButton("copy-solution", () => this.solution?.steps.slice(this.solution.from) ?? "");
    button("show-solution", () => {
      if (this.solution) session.game.show(this.solution, this.solution.from);
      board.present();
    });
    session.changed.listen(() => this.draw(session.game));
  }

  /** The one that is being worked on, or else on the board, or else the latest. */
  private get solution(): Solution | undefined {
    const [{ game }, { search }] = [this.session, this.solving];
    if (search?.isRunning) return game.solutionAfter(search.steps);
    const own = game.lines.filter(isSolution).filter(({ rules }) => rules === game.rules);
    return own.find((line) => line === game.shown) ?? own.at(-1);
  }

  private note(game: Game, solution: Solution | undefined): string {
    const { search } = this.solving;
    if (search?.isRunning) return doing(search.progress);
    if (search?.failure) return search.failure;
    if (!solution) return "Solve finds a shortest solution from here, and proves it.";
    return game.isOptimal(solution)
      ? "No shorter solution exists."
      : "Stopped. A shorter solution may exist.";
  }

  private draw(game: Game): void {
    const { solution, solving } = this;
    say("solve", solving.isRunning ? "Stop" : "Solve");
    enable(this.starter, solving.canStart || solving.isRunning);
    say("solve-note", this.note(game, solution));
    part("solve-card").classList.toggle("idle", !solution && !solving.search);
    part("solution").hidden = !solution;
    const before = game.length(solution?.steps.slice(0, solution.from) ?? "");
    say("solve-title", `Shortest solution${before ? ` after move ${before}` : ""}`);
    if (!solution) return;
    const [moves, isOptimal] = [solution.steps.slice(solution.from), game.isOptimal(solution)];
    const length = game.length(moves);
    say("length", count(length, "move"));
    say("verdict", isOptimal ? "optimal" : `at least ${solution.lower.toLocaleString("en")}`);
    part("solution").classList.toggle("optimal", isOptimal);
    setVariables(part("bounds"), { proved: solution.lower / length });
    const isLong = moves.length > MOST_LETTERS_SHOWN;
    say("letters", isLong ? `${moves.slice(0, MOST_LETTERS_SHOWN)}…` : moves);
    part("show-solution").hidden = game.shown === solution;
  }
}
