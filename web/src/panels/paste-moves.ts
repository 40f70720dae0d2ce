// Pasting moves, which become the player's game.

import type { Mover } from "tilebase";

import { byId } from "../dom.js";
import { boards } from "../model/boards.js";
import type { Game } from "../model/game.js";
import { Position } from "../model/position.js";
import type { Session } from "../session.js";
import { count } from "../words.js";
import type { BoardPanel } from "./board.js";
import { figure, offerPasting, paragraph } from "./paste-dialog.js";

type Reading = { mover: Mover } & ({ steps: string } | { steps?: undefined; fault: string });

const MEANINGS: Partial<Record<Mover, string>> = {
  blank: "the blank's directions",
  tile: "the tiles' directions",
  clicks: "the numbers of the tiles that are tapped",
};

function readAs(mover: Mover, text: string, game: Game): Reading {
  try {
    const steps = boards.readMoves(game.puzzle, text, mover);
    return steps ? { mover, steps } : { mover, fault: "there are no moves in this text" };
  } catch (error) {
    return { mover, fault: (error as Error).message };
  }
}

/** Letters are read as the player says, and never the other way unasked, since both may be legal. */
function read(text: string, mover: Mover, game: Game): { reading: Reading; suggestion?: string } {
  const [letters, numbers] = [readAs(mover, text, game), readAs("clicks", text, game)];
  const bare = text.replace(/#(?!\d).*/g, "");
  const isMostlyDigits = bare.split(/\d/).length > bare.split(/\p{L}/u).length;
  if (!letters.steps && (numbers.steps || isMostlyDigits)) return { reading: numbers };
  const other = readAs(mover === "tile" ? "blank" : "tile", text, game);
  const merit = ({ steps }: Reading): number => (steps ? (game.solves(steps) ? 2 : 1) : 0);
  if (merit(other) <= merit(letters)) return { reading: letters };
  const gain = merit(other) === 2 ? "solve the board" : "stay on the board";
  const suggestion = `The moves ${gain} as ${MEANINGS[other.mover]}; choose that under “Letters are”`;
  return { reading: letters, suggestion };
}

export function offerPastingMoves(session: Session, board: BoardPanel): void {
  offerPasting("paste-moves", (text) => {
    const [{ game }, mover] = [
      session,
      byId("paste-moves-mover", HTMLSelectElement).value as Mover,
    ];
    const { reading, suggestion } = read(text, mover, game);
    if (reading.steps === undefined)
      throw new Error([reading.fault, suggestion].filter(Boolean).join(". "));
    const { steps } = reading;
    const isSolution = game.solves(steps);
    const moves = `${count(game.length(steps), "move")}, by ${MEANINGS[reading.mover]}`;
    const end = new Position(game.puzzle).walk(steps);
    return {
      shown: [
        paragraph(`Read as ${moves}. The board ends ${isSolution ? "solved" : "unsolved"}.`),
        suggestion ? paragraph(`${suggestion}.`) : undefined,
        figure("Start", game.puzzle.tiles, end.cols),
        figure("End", end.tiles, end.cols),
      ],
      use() {
        game.adopt(steps);
        board.present();
      },
    };
  });
}
