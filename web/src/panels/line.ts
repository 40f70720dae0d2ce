// The line that is shown: how far along it the board is, its moves, and the menu of all lines.

import { make, menu, part, say, whenChanged } from "../dom.js";
import { type Game, isSolution, type Line } from "../model/game.js";
import { Position } from "../model/position.js";
import { remarksOf } from "../model/review.js";
import { movesOf, shared, undoing } from "../model/steps.js";
import type { Session } from "../session.js";
import { count } from "../words.js";

/** The steps that are shown on either side of the present place. */
const NEARBY = 150;
/** A tile goes the other way than the blank. */
const ARROWS: Record<string, string> = { U: "↓", D: "↑", L: "→", R: "←" };

export function nameOf(line: Line, game: Game): string {
  if (line === game.own) return "Your game";
  if (!isSolution(line)) return `Side line ${game.sideLines.indexOf(line) + 1}`;
  if (line.rules !== game.rules) return "Earlier solution";
  return line.from
    ? `Solution after move ${game.length(line.steps.slice(0, line.from))}`
    : "Solution";
}

function counterOf(game: Game): string {
  const { past, shown } = game;
  const made = game.length(past);
  if (game.isSolved) return made ? `Solved in ${count(made, "move")}` : "At the goal";
  const total = past === shown.steps ? "" : ` of ${game.length(shown.steps).toLocaleString("en")}`;
  return `Move ${made.toLocaleString("en")}${total}`;
}

function movesNearby(game: Game): HTMLElement[] {
  const { shown, review, puzzle } = game;
  const { steps, place } = shown;
  const reviewedPlaces = shared(review?.steps ?? "", steps);
  const remarks = review ? remarksOf(review, puzzle).filter(({ to }) => to <= reviewedPlaces) : [];
  const remarkAt = new Map(remarks.map((remark) => [remark.from, remark]));
  let end = Math.max(0, place - NEARBY);
  const position = new Position(game.position).walk(undoing(steps.slice(end, place)));
  return movesOf(steps.slice(end, place + NEARBY), puzzle.metric).map((move) => {
    const [from, to] = [end, (end += move.length)];
    const label = `${position.tileOf(move)}${ARROWS[move.charAt(0)]}`;
    position.walk(move);
    const [item, lost] = [make("li", to > place ? "ahead" : "", label), remarkAt.get(from)?.lost];
    if (lost !== undefined) item.classList.add(lost === null ? "unjudged" : "wasted");
    item.classList.toggle("present", from < place && place <= to);
    // For a mistake, the board before it shows what else could have been done.
    item.addEventListener("click", () => game.show(shown, lost ? from : to));
    return item;
  });
}

export function showLine(session: Session): void {
  const lines = menu("lines", (nth) => {
    const line = session.game.lines[Number(nth)];
    if (line) session.game.show(line);
  });
  const drawMenu = whenChanged((...names: string[]) => {
    lines.replaceChildren(...names.map((name, nth) => new Option(name, String(nth))));
    lines.hidden = names.length < 2;
  });
  const drawMoves = whenChanged<unknown[]>(() => {
    const list = part("line");
    say("counter", counterOf(session.game));
    list.replaceChildren(...movesNearby(session.game));
    const present = list.querySelector<HTMLElement>(".present");
    list.scrollLeft = (present?.offsetLeft ?? 0) - list.clientWidth / 2;
  });
  session.changed.listen(() => {
    const { game } = session;
    const length = (line: Line): number =>
      game.length(line.steps.slice(isSolution(line) ? line.from : 0));
    drawMenu(...game.lines.map((line) => `${nameOf(line, game)} (${length(line)})`));
    lines.selectedIndex = game.lines.indexOf(game.shown);
    drawMoves(game.start, game.shown, game.shown.steps, game.past, game.review);
  });
}
