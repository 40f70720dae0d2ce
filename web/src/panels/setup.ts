// Choosing the puzzle: its size, goal, colours and metric, or a shuffle. Copying its link.

import type { Metric } from "tilebase";

import { button, byId, copyButton, input, menu, say, whenChanged } from "../dom.js";
import { isMarked, sizeOf } from "../model/boards.js";
import { movesFor } from "../model/difficulty.js";
import type { Game } from "../model/game.js";
import { linkOf } from "../model/link.js";
import type { Session } from "../session.js";
import { count, sentence, sizeName } from "../words.js";
import { Shuffling } from "../work/shuffling.js";
import type { BoardPanel } from "./board.js";

/** In the menu of goals, the values of colours start so. */
const BY = "by ";

/** Gives a menu one more choice than its own, in place of the last such. */
function extend(choices: HTMLSelectElement, value: string | undefined, label: string): void {
  choices.querySelector(".added")?.remove();
  if (value === undefined || Array.from(choices.options).some((own) => own.value === value)) return;
  choices.prepend(Object.assign(new Option(label, value), { className: "added" }));
}

export class SetupPanel {
  private readonly size = menu("size", (size) => (size ? this.shuffle(size) : this.askForSize()));
  private readonly goal = menu("goal", (choice) => this.chooseGoal(choice));
  private readonly difficulty = menu("difficulty", () =>
    this.shuffle(sizeOf(this.session.game.puzzle)),
  );
  private readonly shuffling: Shuffling;
  private readonly metric = menu("metric", (metric) =>
    this.session.game.restate({ metric: metric as Metric }),
  );
  private readonly dialog = byId("size-dialog", HTMLDialogElement);

  constructor(
    private readonly session: Session,
    board: BoardPanel,
  ) {
    this.shuffling = new Shuffling(session);
    button("shuffle", () => {
      this.shuffle(sizeOf(session.game.puzzle));
      board.present();
    });
    copyButton("copy-link", () => {
      const { puzzle, past, isUntouched } = session.game;
      return new URL(linkOf({ puzzle, moves: isUntouched ? undefined : past }), location.href).href;
    });
    button("size-cancel", () => this.dialog.close());
    this.dialog.addEventListener("submit", (event) => {
      try {
        this.shuffle(`${input("rows").valueAsNumber}x${input("cols").valueAsNumber}`);
      } catch (error) {
        event.preventDefault();
        say("size-fault", sentence(error));
      }
    });
    const draw = whenChanged<unknown[]>(() => this.draw(session.game));
    session.changed.listen(() => {
      draw(session.game.start, this.shuffling.isRunning);
      say("shuffle", this.shuffling.isRunning ? "Shuffling…" : "Shuffle");
      say("shuffle-fault", this.shuffling.failure);
    });
  }

  private shuffle(size: string): void {
    this.shuffling.start(size, this.difficulty.value);
  }

  /** Colours are those of the goal that the board has, unless they were marked on another. */
  private chooseGoal(choice: string): void {
    const { game } = this.session;
    if (choice === `${BY}marks`) game.restate({ ...game.marked });
    else if (choice.startsWith(BY)) game.restate({ colours: choice.slice(BY.length) });
    else game.restate({ goal: choice, colours: undefined });
  }

  private askForSize(): void {
    const { game } = this.session;
    this.draw(game);
    input("rows").valueAsNumber = game.puzzle.rows;
    input("cols").valueAsNumber = game.puzzle.cols;
    say("size-fault", "");
    this.dialog.showModal();
  }

  private draw({ puzzle, pastedGoal, marked }: Game): void {
    extend(this.size, sizeOf(puzzle), sizeName(puzzle));
    extend(this.goal, pastedGoal, "as pasted");
    byId("marks", HTMLOptionElement).hidden = byId("marks", HTMLOptionElement).disabled = !marked;
    for (const option of this.difficulty.options) {
      const moves = movesFor(option.value, puzzle);
      if (moves) option.text = `${option.value}: about ${count(moves, "move")}`;
    }
    if (!this.shuffling.isRunning) this.size.value = sizeOf(puzzle);
    const colours = isMarked(puzzle.colours) ? "marks" : puzzle.colours;
    this.goal.value = colours ? BY + colours : puzzle.goal;
    this.metric.value = puzzle.metric;
  }
}
