// Pasting a board, or a link.

import type { Notation, Puzzle, Reading } from "tilebase";

import { input, part, say } from "../dom.js";
import { aimFor, boards, GOAL_NAMES, isMarked, sizeOf } from "../model/boards.js";
import { type Linked, readLink } from "../model/link.js";
import { lengthOf } from "../model/steps.js";
import type { Session } from "../session.js";
import { count, sentence, sizeName } from "../words.js";
import type { BoardPanel } from "./board.js";
import { figure, offerPasting, paragraph } from "./paste-dialog.js";

function notationGiven(): Notation {
  const [size, goal, blank, column] = ["size", "goal", "blank", "column"].map(
    (name) => input(`paste-${name}`).value.trim() || undefined,
  );
  const pairs = input("paste-pairs").checked;
  return { size: /^\d+$/.test(size ?? "") ? Number(size) : size, goal, blank, column, pairs };
}

/** Where the text leaves the size open, that of the board in play is tried. */
function readingOf(text: string, before: Puzzle): Reading {
  const [notation, nth] = [notationGiven(), Math.max(0, input("paste-nth").valueAsNumber - 1) || 0];
  try {
    return boards.read(text, notation, nth);
  } catch (error) {
    if (notation.size || !String(error).includes("`size`")) throw error;
    try {
      const reading = boards.read(text, { ...notation, size: sizeOf(before) }, nth);
      reading.remarks.push("the size is taken from the board in play");
      return reading;
    } catch {
      throw error;
    }
  }
}

function read(text: string, before: Puzzle): Linked {
  part("paste-choice").hidden = true;
  const linked = readLink(text);
  if (linked) return linked;
  const { puzzle, count: boardCount, hasGoal, remarks } = readingOf(text, before);
  part("paste-choice").hidden = boardCount < 2;
  input("paste-nth").max = String(boardCount);
  say("paste-count", `of ${boardCount.toLocaleString("en")}`);
  if (boardCount === 2 && !hasGoal) remarks.push("if the second board is the goal, tick `pairs`");
  const aim = hasGoal ? {} : aimFor(sizeOf(puzzle), before);
  return { puzzle: { ...puzzle, ...aim, metric: before.metric }, remarks };
}

export function offerPastingBoards(session: Session, board: BoardPanel): void {
  offerPasting("paste", (text) => {
    const { puzzle, moves = "", remarks = [] } = read(text, session.game.puzzle);
    const { target, solvable } = boards.describe(puzzle);
    const goal = GOAL_NAMES.has(puzzle.goal)
      ? `the goal “${GOAL_NAMES.get(puzzle.goal)}”`
      : "a pasted goal";
    const colours = isMarked(puzzle.colours)
      ? " and identical tiles"
      : puzzle.colours
        ? `, by ${puzzle.colours}`
        : "";
    const played = moves ? `, and ${count(lengthOf(moves, puzzle.metric), "move")}` : "";
    const end = solvable ? "" : " It cannot reach that goal.";
    return {
      shown: [
        paragraph(`Read as a ${sizeName(puzzle)} board with ${goal}${colours}${played}.${end}`),
        ...remarks.map((remark) => paragraph(sentence(remark))),
        figure("Board", puzzle.tiles, puzzle.cols),
        figure("Goal", target, puzzle.cols),
      ],
      use() {
        session.open({ puzzle, moves });
        board.present();
      },
    };
  });
}
