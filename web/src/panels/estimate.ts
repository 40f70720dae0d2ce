// What pattern databases make of the present position.

import type { Explanation } from "tilebase";

import { make, part, setVariables, whenChanged } from "../dom.js";
import type { Session } from "../session.js";
import { count, sentence } from "../words.js";
import type { Solvers } from "../work/solvers.js";

/** Hues are evenly spread, with those of neighbouring groups far apart. */
function hue(group: number, groups: number): number {
  const place = Math.floor(group / 2) + (group % 2) * Math.ceil(groups / 2);
  return (250 + (360 * place) / groups) % 360;
}

export class EstimatePanel {
  private isAsking = false;
  private isStale = false;
  private goal = "";

  constructor(
    private readonly session: Session,
    private readonly solvers: Solvers,
  ) {
    const update = whenChanged<unknown[]>(() => void this.update());
    session.changed.listen(() => update(session.game.start, session.game.past));
  }

  private async update(): Promise<void> {
    this.isStale = true;
    if (this.isAsking) return;
    this.isAsking = true;
    while (this.isStale) {
      this.isStale = false;
      await this.ask().catch((error: unknown) => {
        this.say(sentence(error));
      });
    }
    this.isAsking = false;
  }

  private async ask(): Promise<void> {
    const { start, present: puzzle } = this.session.game;
    if (!start.solvable) {
      this.say("A board that cannot be solved has no distance to estimate.");
      return;
    }
    if (puzzle.colours) {
      this.say(
        "Tiles that look alike have several cells to end on, so the solver estimates with other tables, which are not shown here.",
      );
      this.goal = "";
      return;
    }
    // A new goal may need new tables, and the last one's groups would be wrong meanwhile.
    const goal = `${puzzle.cols} ${start.target.join()}`;
    if (goal !== this.goal) this.say("Getting the tables ready…");
    this.goal = goal;
    const found = await this.solvers.call(puzzle, (options) =>
      this.solvers.assistant.explain(puzzle.tiles, options),
    );
    if (start === this.session.game.start) this.draw(found);
  }

  private say(text: string, hasGroups = false): void {
    part("estimate-summary").textContent = text;
    part("partition").hidden = !hasGroups;
  }

  private draw({ estimate, groups }: Explanation): void {
    const { puzzle, target } = this.session.game.start;
    const unit = puzzle.metric === "multi" ? "single-tile move" : "move";
    if (groups.length === 0) {
      this.say(
        `This size has no tables. Manhattan distance, each tile's steps home, proves ${count(estimate, unit)}.`,
      );
      return;
    }
    const gain = groups.reduce((sum, group) => sum + group.moves - group.manhattan, 0);
    this.say(
      `The tables prove ${count(estimate, unit)}. Manhattan distance, each tile's steps home, proves ${estimate - gain}.`,
      true,
    );

    const cells = target.map((tile) => {
      const group = groups.findIndex(({ tiles }) => tiles.includes(tile));
      const cell = make("div", group < 0 ? "loose" : "", tile ? String(tile) : "");
      setVariables(cell, { hue: hue(group, groups.length) });
      return cell;
    });
    setVariables(part("goal-grid"), { cols: puzzle.cols });
    part("goal-grid").replaceChildren(...cells);

    const most = Math.max(1, ...groups.map((group) => group.moves));
    const shares = groups.map(({ tiles, moves, manhattan }, group) => {
      const figures = make(
        "span",
        "figures",
        moves > manhattan ? `${manhattan} + ${moves - manhattan}` : String(moves),
      );
      const share = make("li", "", make("span", "bar"), figures);
      share.title = `Tiles ${tiles.join(", ")}`;
      setVariables(share, {
        hue: hue(group, groups.length),
        moves: moves / most,
        manhattan: moves ? manhattan / moves : 1,
      });
      return share;
    });
    part("shares").replaceChildren(...shares);
  }
}
