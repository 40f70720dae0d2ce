// What is wrong with the board or its link. It stands after the board, which therefore never moves.

import { make, part, whenChanged } from "../dom.js";
import { GOAL_NAMES } from "../model/boards.js";
import type { Game } from "../model/game.js";
import type { Session } from "../session.js";
import type { Saving } from "../storage/games.js";
import { sentence } from "../words.js";

const UNSAVED: Record<Saving, string[]> = {
  saved: [],
  refused: [
    "The browser refused to store this game, so it lasts for this visit. Copy link keeps its moves, and forgetting earlier games may make room.",
  ],
  unreadable: [
    "The stored game of this board is damaged, or from a newer page. It is left as it is, so these moves last for this visit.",
  ],
};

function unsolvable(game: Game): HTMLElement[] {
  const reason =
    game.puzzle.rows === 1 || game.puzzle.cols === 1
      ? "In a single line, tiles cannot pass each other."
      : "Slides reach only half of all arrangements. Arrange it, and swap any two tiles to get into the other half.";
  const offers = game.start.reachable.map((goal) => {
    const offer = make("button", "", `Use the goal “${GOAL_NAMES.get(goal) ?? goal}”`);
    offer.addEventListener("click", () => game.restate({ goal, colours: undefined }));
    return offer;
  });
  return [make("p", "", `This board cannot reach its goal. ${reason}`), ...offers];
}

export function showNotices(session: Session): void {
  const draw = whenChanged<unknown[]>(() => {
    const { game, remarks, saving } = session;
    const texts = [...remarks.map(sentence), ...UNSAVED[saving]];
    const notices = texts.map((text) => make("p", "", text));
    part("notice").replaceChildren(...notices, ...(game.start.solvable ? [] : unsolvable(game)));
  });
  session.changed.listen(() => draw(session.game.start, session.remarks, session.saving));
}
