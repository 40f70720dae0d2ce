// The games in this browser, one for each starting board.

import type { Puzzle } from "tilebase";

import { boardText } from "../model/boards.js";
import { Game } from "../model/game.js";
import { decode, encode, summarise, type Summary } from "./game-format.js";
import { readRecord, recordNames, removeRecord, writeRecord } from "./local.js";

const KIND = "game.";
const nameOf = (puzzle: Puzzle): string => KIND + boardText(puzzle);

/** `unreadable` means that the stored game is damaged or from a later release, and is left as it is. */
export type Saving = "saved" | "refused" | "unreadable";

export class Games {
  /** Those that could not be saved, so that Back finds them all the same. */
  private readonly unsaved = new Map<string, Game>();
  /** The record as it was when this tab last read or wrote each game. */
  private readonly seen = new WeakMap<Game, string>();

  open(puzzle: Puzzle): Game {
    const name = nameOf(puzzle);
    const game = this.unsaved.get(name) ?? this.read(name) ?? new Game(puzzle);
    const [{ goal, colours, metric }, held] = [puzzle, game.puzzle];
    if (goal !== held.goal || colours !== held.colours || metric !== held.metric)
      game.restate({ goal, colours, metric });
    return game;
  }

  save(game: Game): Saving {
    if (game.isUntouched) return "saved";
    const name = nameOf(game.puzzle);
    const saving = this.write(name, game);
    if (saving === "saved") this.unsaved.delete(name);
    else this.unsaved.set(name, game);
    return saving;
  }

  /** The latest comes first. */
  list(): Summary[] {
    const summaries = recordNames(KIND).flatMap((name) => {
      try {
        return [summarise(readRecord(name) ?? "")];
      } catch {
        return [];
      }
    });
    return summaries.sort((one, other) => other.time - one.time);
  }

  forgetAll(): void {
    recordNames(KIND).forEach(removeRecord);
    this.unsaved.clear();
  }

  private read(name: string): Game | undefined {
    const text = readRecord(name);
    if (text === undefined) return undefined;
    try {
      const game = decode(text);
      this.seen.set(game, text);
      return game;
    } catch {
      return undefined;
    }
  }

  private write(name: string, game: Game): Saving {
    const stored = readRecord(name);
    if (stored !== undefined && stored !== this.seen.get(game)) {
      // Another tab has played this board meanwhile.
      const other = this.read(name);
      if (!other) return "unreadable";
      for (const { steps } of other.playerLines) game.keep(steps);
    }
    const text = encode(game);
    if (!writeRecord(name, text)) return "refused";
    this.seen.set(game, text);
    return "saved";
  }
}
