// The game that is open: it is saved as it changes, and the page's address and history follow it.

import type { Puzzle } from "tilebase";

import { boards } from "./model/boards.js";
import type { Game } from "./model/game.js";
import { type Linked, linkOf, readLink } from "./model/link.js";
import { Signal } from "./signal.js";
import { Games, type Saving } from "./storage/games.js";
import { sentence } from "./words.js";

/** A game is saved at most this often, and also whenever the page is left. */
const SAVE_MILLISECONDS = 250;

export class Session {
  /** Panels draw themselves anew from the session and the work on it. */
  readonly changed = new Signal();
  readonly games = new Games();
  game: Game;
  /** What was wrong or assumed when the game's link was read. */
  remarks: string[] = [];
  saving: Saving = "saved";
  private timer: number | undefined;
  /** What the address was last set for. */
  private linked: Puzzle | undefined;

  constructor() {
    const fallback = (): Puzzle => this.games.list()[0]?.puzzle ?? boards.shuffle("4x4", "last");
    const linked = this.readAddress(fallback);
    this.game = this.games.open(linked.puzzle);
    this.begin(linked);
    addEventListener("hashchange", () => {
      const linked = this.readAddress(() => this.game.puzzle);
      this.open(linked, "replace");
    });
    addEventListener("pagehide", () => this.savePending());
    document.addEventListener("visibilitychange", () => this.savePending());
  }

  /** Unless it is to replace it, Back leads to the game before. */
  open(linked: Linked, entry: "push" | "replace" = "push"): void {
    this.savePending();
    const link = linkOf({ puzzle: linked.puzzle });
    if (entry === "push" && link !== location.hash) history.pushState(null, "", link);
    this.game.changed.clear();
    this.game = this.games.open(linked.puzzle);
    this.begin(linked);
  }

  forgetOtherGames(): void {
    this.games.forgetAll();
    this.save();
  }

  private readAddress(fallback: () => Puzzle): Linked {
    try {
      const linked = readLink(location.hash);
      return linked ?? { puzzle: fallback() };
    } catch (error) {
      const remarks = [`the link could not be read. ${sentence(error).slice(0, -1)}`];
      return { puzzle: fallback(), remarks };
    }
  }

  private begin({ moves, remarks = [] }: Linked): void {
    [this.remarks, this.linked] = [remarks, undefined];
    if (moves !== undefined) this.game.visit(moves);
    this.game.changed.listen(() => this.noteChange());
    this.noteChange();
  }

  private noteChange(): void {
    const { puzzle } = this.game;
    if (puzzle !== this.linked) history.replaceState(null, "", linkOf({ puzzle }));
    this.linked = puzzle;
    this.timer ??= window.setTimeout(() => this.save(), SAVE_MILLISECONDS);
    this.changed.send();
  }

  private savePending(): void {
    if (this.timer !== undefined) this.save();
  }

  private save(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.saving = this.games.save(this.game);
    this.changed.send();
  }
}
