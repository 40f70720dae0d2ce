// Taps, swipes and keys on the board.

import { part } from "../dom.js";
import { undoing } from "../model/steps.js";
import type { Session } from "../session.js";
import type { ArrangePanel } from "./arrange.js";
import type { BoardPanel } from "./board.js";

const ARROWS: Record<string, string | undefined> = {
  ArrowUp: "U",
  ArrowDown: "D",
  ArrowLeft: "L",
  ArrowRight: "R",
};
/** A pointer that moves less than this has tapped. */
const SWIPE_PIXELS = 14;

export function listenForGestures(
  session: Session,
  board: BoardPanel,
  arranger: ArrangePanel,
): void {
  let press: { cell: number; x: number; y: number } | undefined;
  /** What the last press has turned out to be, if it was no tap. */
  let drag: "swipe" | "scroll" | undefined;

  board.element.addEventListener("pointerdown", (event) => {
    const cell = board.cellOf(event);
    press = cell === undefined ? undefined : { cell, x: event.clientX, y: event.clientY };
    drag = undefined;
  });

  board.element.addEventListener("pointermove", ({ clientX, clientY, buttons }) => {
    if (!press || buttons !== 1 || arranger.isActive) return;
    const [right, down] = [clientX - press.x, clientY - press.y];
    if (Math.hypot(right, down) < SWIPE_PIXELS) return;
    const way = Math.abs(right) > Math.abs(down) ? (right > 0 ? "R" : "L") : down > 0 ? "D" : "U";
    const steps = session.game.position.stepsTo(press.cell);
    [press, drag] = [undefined, steps ? "swipe" : "scroll"];
    if (steps.startsWith(undoing(way))) session.game.play(steps);
  });

  // Chromium would otherwise take the swipe for a fling, and the next tap for stopping that.
  board.element.addEventListener("touchmove", (event) => {
    if (drag === "swipe" && event.cancelable) event.preventDefault();
  });

  for (const end of ["pointerup", "pointercancel"])
    addEventListener(end, () => (press = undefined));

  board.element.addEventListener("click", (event) => {
    const [cell, { game }] = [board.cellOf(event), session];
    if (cell === undefined || drag) return;
    if (arranger.isActive) arranger.choose(cell);
    else game.play(game.position.stepsTo(cell));
  });

  // Only the board and the buttons below it take the arrow keys. Elsewhere they scroll.
  part("game").addEventListener("keydown", (event) => {
    const { key, target, altKey, ctrlKey, metaKey } = event;
    if (altKey || ctrlKey || metaKey || target instanceof HTMLSelectElement) return;
    const [way, { game }] = [ARROWS[key], session];
    if (way && arranger.isActive) arranger.point(way);
    else if (way) {
      const step = undoing(way);
      if (game.position.beside(game.position.blank, step) !== undefined) game.play(step);
    } else if (arranger.isActive && key === "Escape") arranger.end();
    else if (arranger.isActive && target === board.element && [" ", "Enter"].includes(key))
      arranger.choose();
    else return;
    event.preventDefault();
  });
}
