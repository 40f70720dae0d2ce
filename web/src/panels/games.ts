// The other games that this browser has stored.

import { button, menu, part, whenChanged } from "../dom.js";
import { boardText } from "../model/boards.js";
import type { Session } from "../session.js";
import type { Summary } from "../storage/game-format.js";
import { count, sizeName } from "../words.js";
import type { BoardPanel } from "./board.js";

const DATE = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

export function showGames(session: Session, board: BoardPanel): void {
  let others: Summary[] = [];
  const choices = menu("games", (nth) => {
    const chosen = others[Number(nth)];
    if (chosen) session.open({ puzzle: chosen.puzzle });
    board.present();
  });

  function draw(): void {
    const open = boardText(session.game.puzzle);
    others = session.games.list().filter(({ puzzle }) => boardText(puzzle) !== open);
    const options = others.map(({ puzzle, moves, time }, nth) => {
      const label = `${sizeName(puzzle)}, ${count(moves, "move")}, ${DATE.format(time)}`;
      return new Option(label, String(nth));
    });
    choices.replaceChildren(new Option("Open…", "none"), ...options);
    part("games-card").hidden = others.length === 0;
  }

  button("forget-games", () => {
    if (!confirm("Delete every game but the open one? This cannot be undone.")) return;
    session.forgetOtherGames();
    draw();
  });
  const update = whenChanged<unknown[]>(draw);
  session.changed.listen(() => update(session.game));
}
