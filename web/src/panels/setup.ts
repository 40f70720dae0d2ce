// Choosing the puzzle: its size, goal and metric, or a shuffle. Copying its link.

import type { Metric } from "tilebase";

import { button, byId, copyButton, input, menu, say, whenChanged } from "../dom.js";
import { boards, goalFor, sizeOf } from "../model/boards.js";
import type { Game } from "../model/game.js";
import { linkOf } from "../model/link.js";
import type { Session } from "../session.js";
import { sentence, sizeName } from "../words.js";
import type { BoardPanel } from "./board.js";

/** Gives a menu one more choice than its own, in place of the last such. */
function extend(choices: HTMLSelectElement, value: string | undefined, label: string): void {
  choices.querySelector(".added")?.remove();
  if (value === undefined || Array.from(choices.options).some((own) => own.value === value)) return;
  choices.prepend(Object.assign(new Option(label, value), { className: "added" }));
}

export class SetupPanel {
  private readonly size = menu("size", (size) => (size ? this.shuffle(size) : this.askForSize()));
  private readonly goal = menu("goal", (goal) => this.session.game.restate({ goal }));
  private readonly metric = menu("metric", (metric) =>
    this.session.game.restate({ metric: metric as Metric }),
  );
  private readonly dialog = byId("size-dialog", HTMLDialogElement);

  constructor(
    private readonly session: Session,
    board: BoardPanel,
  ) {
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
    session.changed.listen(() => draw(session.game.start));
  }

  private shuffle(size: string): void {
    const before = this.session.game.puzzle;
    const puzzle = { ...boards.shuffle(size, goalFor(size, before)), metric: before.metric };
    this.session.open({ puzzle, moves: "" });
  }

  private askForSize(): void {
    const { game } = this.session;
    this.draw(game);
    input("rows").valueAsNumber = game.puzzle.rows;
    input("cols").valueAsNumber = game.puzzle.cols;
    say("size-fault", "");
    this.dialog.showModal();
  }

  private draw({ puzzle, pastedGoal }: Game): void {
    extend(this.size, sizeOf(puzzle), sizeName(puzzle));
    extend(this.goal, pastedGoal, "as pasted");
    this.size.value = sizeOf(puzzle);
    this.goal.value = puzzle.goal;
    this.metric.value = puzzle.metric;
  }
}
