// The line of advice below the board, and the tile that it names: a hint, or a reviewed mistake.

import { button, enable, part, say } from "../dom.js";
import type { Game } from "../model/game.js";
import { type Remark, remarksOf } from "../model/review.js";
import type { Session } from "../session.js";
import { count } from "../words.js";
import type { Hint, Hinting } from "../work/hinting.js";
import type { Solving } from "../work/solving.js";
import type { BoardPanel } from "./board.js";

const HOW_TO_PLAY = "Tap or swipe a tile, or use the arrow keys.";

interface Advice {
  text: string;
  /** A tile to slide now, or one that should have been slid a move ago. */
  hinted?: number;
  missed?: number;
}

export function verdictOn({ move, lost, played, better }: Remark): string {
  if (lost === null) return `Move ${move} is not judged yet`;
  const remedy = better ? `slide ${better}, not ${played}` : "it was solved already";
  return `Move ${move} cost ${lost}: ${remedy}`;
}

function ofHint(hint: Hint, game: Game): Advice {
  if (hint.kind !== "found") return { text: hint.kind === "failed" ? hint.reason : "Thinking…" };
  const [hinted, left] = [game.position.tileOf(hint.move), count(hint.left, "move")];
  const text = hint.isProved
    ? `Slide ${hinted}. Exactly ${left} to go.`
    : `Try ${hinted} (unproved). At most ${left}.`;
  return { text, hinted };
}

/** For the next move of the reviewed line, or else for the last. */
function ofReview({ review, past, puzzle }: Game): Advice | undefined {
  if (!review?.steps.startsWith(past)) return undefined;
  const remarks = remarksOf(review, puzzle);
  const next = remarks.find(({ from, lost }) => from === past.length && lost !== null);
  const remark = next ?? remarks.find(({ to }) => to === past.length);
  if (!remark) return undefined;
  return {
    text: `${verdictOn(remark)}.`,
    [next ? "hinted" : "missed"]: remark.better || undefined,
  };
}

export function showAdvice(
  session: Session,
  board: BoardPanel,
  hinting: Hinting,
  solving: Solving,
): void {
  const asker = button("hint", () => hinting.ask());
  session.changed.listen(() => {
    const [{ game }, { hint }] = [session, hinting];
    const advice = hint ? ofHint(hint, game) : ofReview(game);
    say("advice", advice?.text ?? HOW_TO_PLAY);
    part("advice").classList.toggle("help", !advice);
    board.mark("hinted", advice?.hinted);
    board.mark("missed", advice?.missed);
    enable(asker, solving.canStart);
  });
}
