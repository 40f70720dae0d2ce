// Tiles that look alike, taps, and shuffles of some difficulty.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import { openSite } from "./site.js";
import { eventually } from "./visitor.js";

const site = await openSite();
after(() => site.close());

/** Two tiles of the top row have changed places, so only colours make it solvable. */
const SWAPPED = "#board=2,1,3/4,5,6/0,7,8";

const hues = (you) =>
  you.page.evaluate(() =>
    Array.from(document.querySelectorAll(".alike"), (own) => own.style.getPropertyValue("--hue")),
  );

test("a colour goal is drawn, solved, played and linked", () =>
  site.visit(SWAPPED, async (you) => {
    await you.says("notice", "cannot reach its goal");
    await you.fill("goal", "by rows");
    const drawn = await hues(you);
    assert.deepEqual(
      drawn.map((hue) => drawn.indexOf(hue)),
      [0, 0, 0, 3, 3, 3, 6, 6],
    );
    assert.equal(await you.prove(), 2);
    await you.slide(7, 5, 5, 8);
    await you.says("mistakes", "Move 2 cost 2: slide 8, not 5");
    assert.equal((await you.texts("#board.solved")).length, 1);
    assert.match(await you.copy("copy-link"), /&colours=rows&/);
    await you.fill("size", "3x4");
    assert.equal(await you.value("goal"), "by rows");
    await you.fill("goal", "last");
    assert.deepEqual(await hues(you), []);
  }));

test("identical pieces are marked, kept and parted", () =>
  site.visit(SWAPPED, async (you) => {
    await you.click("mark");
    await you.slide(1, 2);
    await you.says("reachable", "1 set of identical tiles");
    await you.click("arranged");
    assert.equal(await you.prove(), 2);
    await you.reload();
    assert.deepEqual(await you.texts(".alike"), ["1", "2"]);
    await you.fill("goal", "first");
    await you.fill("goal", "by marks");
    await you.says("length", "2 moves");
    await you.click("mark");
    await you.slide(2, 1);
    await you.says("reachable", "0 sets");
    assert.equal(await you.value("goal"), "last");
  }));

test("a stored game with marks opens", () =>
  site.visit("", async (you) => {
    const game = readFileSync(new URL("fixtures/game-v1-marked.json", import.meta.url), "utf8");
    await you.page.evaluate(
      (game) => localStorage.setItem("tilebase.game.2,1,3/4,5,6/0,7,8", game),
      game,
    );
    await you.follow(`${SWAPPED}&colours=rows`);
    await you.fill("goal", "by marks");
    assert.deepEqual(
      [await you.board(), await you.texts(".alike")],
      ["2 1 3/4 5 6/7 0 8", ["1", "2"]],
    );
    await you.says("length", "1 move");
  }));

test("a board in letters is pasted or linked with its goal, and marks stay text", () =>
  site.visit("#board=AAA/BBB/_CC&goal=AAA/BBB/CC_", async (you) => {
    assert.equal(await you.prove(), 2);
    await you.paste("paste", "start: 2 1 1/1 2 2/3 0 3\ngoal: 1 1 1/2 2 2/3 3 0");
    assert.deepEqual([await you.value("goal"), await you.prove()], ["by marks", 7]);
    await you.follow(`${SWAPPED}&colours=<i>%26,<i>%26,./.,.,./.,.,_`);
    await you.reload();
    assert.deepEqual([await you.texts(".alike"), await you.texts("i")], [["1", "2"], []]);
  }));

test("pasted taps slide whole lines, and faults count slides", () =>
  site.visit("#board=0,2,3/1,5,6/4,7,8&metric=multi", async (you) => {
    await you.click("paste-moves");
    for (const [text, fault] of [
      ["4 6", "Move 2 is of no tile in line with the blank."],
      ["DDRRR", "Move 2 (step 5) leaves the board."],
    ]) {
      await you.fill("paste-moves-text", text);
      await you.says("paste-moves-fault", fault);
    }
    await you.fill("paste-moves-text", "4 8");
    await you.says("paste-moves-preview", /Read as 2 moves.*tapped.*ends solved/);
  }));

test("a shuffle has about the moves that its difficulty names", () =>
  site.visit(SWAPPED, async (you) => {
    for (const [difficulty, goal] of [
      ["easy", "last"],
      ["hard", "last"],
      ["medium", "by rows"],
    ]) {
      const before = await you.board();
      await you.fill("goal", goal);
      await you.fill("difficulty", difficulty);
      await eventually(async () => assert.notEqual(await you.board(), before));
      const named = Number(/\d+/.exec(await you.texts("#difficulty :checked")));
      const length = await you.prove();
      assert.ok(length <= named && length >= named - 2, `${difficulty}: ${length}, not ${named}`);
    }
  }));
