// Choosing the board: its size, goal and metric, a shuffle, a paste or a link.

import { button, byId, copyButton, make, part } from "../dom.js";
import { describe, readBoard, type Rules, shuffle, sizeOf } from "../engine/boards.js";
import type { Metric } from "../engine/protocol.js";
import type { Game } from "../game.js";
import { linkOf, readLink } from "../link.js";
import { sentence } from "../words.js";
import { askForText } from "./paste.js";

const GOAL_NAMES: Record<string, string> = {
  last: "blank last",
  first: "blank first",
  snail: "spiral",
};

export class SetupPanel {
  private readonly size = byId("size", HTMLSelectElement);
  private readonly goal = byId("goal", HTMLSelectElement);
  private readonly metric = byId("metric", HTMLSelectElement);
  private readonly fault = part("fault");

  constructor(private readonly game: Game) {
    this.size.addEventListener("change", () => {
      game.begin(shuffle(this.rulesForAnySize()));
    });
    this.goal.addEventListener("change", () => {
      this.restate({ goal: this.goal.value });
    });
    this.metric.addEventListener("change", () => {
      this.restate({ metric: this.metric.value as Metric });
    });
    button("shuffle", () => {
      game.begin(shuffle(this.rules()));
    });
    button("paste", () => {
      askForText(
        "Paste a board",
        "Rows on lines or between slashes, a list, a table or JSON. The blank is 0.",
        (text) => {
          game.begin(readBoard(text, this.rulesForAnySize()));
        },
      );
    });
    copyButton("copy-link", () => location.href);
    addEventListener("hashchange", () => {
      this.followLink();
    });
    game.changed.listen((change) => {
      if (change === "board") this.draw();
    });
  }

  /** Begins with the board of the page's address, or else again with the one in hand. */
  followLink(): void {
    try {
      this.game.begin(readLink(location.hash) ?? this.game.start);
    } catch (error) {
      this.game.begin(this.game.start);
      this.explain(`The link's board could not be read. ${sentence(error)}`);
    }
  }

  private rules(): Rules {
    return { size: this.size.value, goal: this.goal.value, metric: this.metric.value as Metric };
  }

  /** A goal that is a board has only one size. */
  private rulesForAnySize(): Rules {
    return {
      ...this.rules(),
      goal: Object.hasOwn(GOAL_NAMES, this.goal.value) ? this.goal.value : "last",
    };
  }

  private restate(rules: { goal?: string; metric?: Metric }): void {
    this.game.begin(describe({ ...this.game.position, ...rules }));
  }

  private draw(): void {
    const { puzzle, solvable, remarks } = this.game.start;
    select(this.size, sizeOf(puzzle), sizeOf(puzzle).replace("x", " × "));
    select(this.goal, puzzle.goal, "as pasted");
    this.metric.value = puzzle.metric;
    history.replaceState(null, "", linkOf(puzzle));
    this.fault.replaceChildren();
    this.fault.hidden = true;
    if (!solvable) this.explainUnsolvable();
    for (const remark of remarks) this.fault.append(make("p", "", sentence(remark)));
    if (remarks.length > 0) this.fault.hidden = false;
  }

  private explainUnsolvable(): void {
    const { puzzle, reachable } = this.game.start;
    const reason =
      puzzle.rows === 1 || puzzle.cols === 1
        ? "In a single line, tiles cannot pass each other."
        : "Slides reach only half of all arrangements. Swap any two tiles to get into the other half.";
    const offers = reachable.map((goal) => {
      const offer = make("button", "", `Use the goal “${GOAL_NAMES[goal] ?? goal}”`);
      offer.addEventListener("click", () => {
        this.restate({ goal });
      });
      return offer;
    });
    this.explain(`This board cannot reach its goal. ${reason}`, ...offers);
  }

  private explain(text: string, ...offers: HTMLElement[]): void {
    this.fault.replaceChildren(make("p", "", text), ...offers);
    this.fault.hidden = false;
  }
}

/** A value that the menu lacks is added, for as long as it is the chosen one. */
function select(menu: HTMLSelectElement, value: string, label: string): void {
  menu.querySelector(".added")?.remove();
  if (!Array.from(menu.options).some((option) => option.value === value)) {
    menu.append(Object.assign(make("option", "added", label), { value }));
  }
  menu.value = value;
}
