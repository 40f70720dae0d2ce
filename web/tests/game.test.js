// Nothing that is played is lost. These also run in Firefox.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { run } from "./command.js";
import { FIFTEEN, NEAR, openSite } from "./site.js";
import { eventually } from "./visitor.js";

const site = await openSite();
after(() => site.close());

const SUMMARY = "4 moves. The shortest solution has 2. 1 mistake cost 2 moves.";

/** Solves NEAR with a mistake in its second move. */
async function finish(you) {
  await you.slide(7, 5, 5, 8);
  assert.equal(await you.says("review-summary", "cost"), SUMMARY);
}

test("a solution is proved, copied and played, and finishing along it gives a review", () =>
  site.visit(FIFTEEN, async (you) => {
    assert.equal(await you.prove(), 52);
    const moves = await you.copy("copy-solution");
    assert.match(run(["check", "--optimal", FIFTEEN.slice("#board=".length), moves]), /52/);
    await you.click("forward", "forward", "undo");
    await you.says("counter", "Move 1 of 52");
    await you.click("play");
    await you.says("counter", /Move ([3-9]|\d\d)/);
    await you.click("play");
    await you.says("play", "Play");
    await you.clickOn("#line li:nth-child(50)");
    await you.click("play");
    await you.says("counter", "Solved in 52 moves");
    await you.says("review-summary", "52 moves. The shortest solution has 52. No move was wasted.");
  }));

test("the solution stays on the board while taps follow it, and can be brought back", () =>
  site.visit(NEAR, async (you) => {
    await you.prove();
    await you.slide(7);
    assert.deepEqual([await you.moves(), await you.text("show-solution")], ["7 8", null]);
    await you.slide(5);
    assert.equal(await you.moves(), "7 5");
    await you.click("show-solution");
    assert.deepEqual([await you.moves(), await you.text("counter")], ["7 8", "Move 0 of 2"]);
  }));

test("a reload, Shuffle and Back keep the position, the moves and the review", () =>
  site.visit(NEAR, async (you) => {
    await finish(you);
    await you.click("undo");
    const state = async () => [
      await you.board(),
      await you.moves(),
      await you.texts("#counter, #review-summary, #mistakes"),
    ];
    const before = await state();
    assert.deepEqual(before.slice(0, 2), ["1 2 3/4 5 6/7 0 8", "7 5 5 8"]);
    await you.reload();
    assert.deepEqual(await state(), before);
    await you.fill("size", "3x4");
    await you.click("shuffle");
    await you.back();
    await you.back();
    assert.deepEqual(await state(), before);
    await you.click("shuffle");
    await you.fill("games", "0");
    assert.deepEqual(await state(), before);
  }));

test("trying things during a review leaves the game as it is", () =>
  site.visit(NEAR, async (you) => {
    await finish(you);
    await you.clickOn("#mistakes button", "Move 2 cost 2: slide 8, not 5");
    await you.clickOn(".hinted", "8");
    await you.says("counter", "Solved in 2 moves");
    await you.click("undo");
    assert.equal(await you.moves(), "7 5 5 8");
    await you.says("review-summary", SUMMARY);

    assert.equal(await you.prove(), 1);
    assert.deepEqual(await you.lines(), [
      "Your game (4)",
      "Side line 1 (2)",
      "Solution after move 1 (1)",
    ]);
    await you.click("undo");
    assert.equal(await you.moves(), "7 5 5 8");
  }));

test("the arrow keys go through the list of mistakes, and stepping shows each", () =>
  site.visit(NEAR, async (you) => {
    await you.slide(4, 4, 7, 5, 5, 8);
    await you.says("review-summary", "2 mistakes");
    assert.deepEqual(await you.texts("#line .wasted"), ["4↓", "5↓"]);
    await you.clickOn("#mistakes button");
    await you.press("ArrowDown", "ArrowDown");
    assert.deepEqual(await you.texts("#counter, .hinted"), ["8", "Move 3 of 6"]);
    assert.deepEqual(await you.lines(), ["Your game (6)"]);
    await you.click("restart", "forward");
    assert.deepEqual(await you.texts("#advice, .missed"), ["7", "Move 1 cost 2: slide 7, not 4."]);
    await you.click("forward", "forward");
    assert.deepEqual(await you.texts("#advice, .hinted"), ["8", "Move 4 cost 2: slide 8, not 5."]);
  }));

test("another metric or goal counts the same moves anew", () =>
  site.visit(NEAR, async (you) => {
    await you.slide(4, 4, 7, 8);
    await you.says("review-summary", "4 moves");
    await you.fill("metric", "multi");
    await you.says("counter", "Solved in 3 moves");
    await you.says("review-summary", "3 moves. The shortest solution has 1.");
    await you.fill("goal", "first");
    assert.equal(await you.text("counter"), "Move 3");
    await you.says("review-summary", /3 moves, and then \d+ to go/);
    await you.fill("goal", "last");
    await you.fill("metric", "single");
    assert.deepEqual(
      [await you.text("counter"), await you.moves()],
      ["Solved in 4 moves", "4 4 7 8"],
    );
  }));

test("moves, hints and reviews leave a search running, and its bound outlasts Stop", () =>
  site.visit("", async (you) => {
    await you.fill("size", "10x10");
    await you.click("solve");
    await you.says("length", /^(1,[0-3]|\d)\d\d moves/);
    const bound = async () => parseInt((await you.says("verdict", "at least")).slice(9));
    const proved = await bound();
    await you.clickOn(".movable");
    await you.click("hint");
    await you.says("advice", /^Try \d+ \(unproved\)/);
    await you.click("review", "hint");
    assert.deepEqual(await you.texts("#solve, #review"), ["Stop", "Stop review"]);
    await you.click("review", "solve");
    await you.says("solve-note", "Stopped");
    const board = new URLSearchParams((await you.copy("copy-link")).split("#")[1]).get("board");
    run(["check", board, await you.copy("copy-solution")]);
    const kept = await you.texts("#length, #verdict");
    await you.reload();
    assert.deepEqual(await you.texts("#length, #verdict"), kept);
    // The tap may have followed the solution, which is then still on the board.
    await you.chooseLine("Your game");
    await you.click("show-solution", "solve");
    assert.ok((await bound()) >= proved);
    await you.fill("size", "3x3");
    assert.ok((await you.prove()) <= 31);
  }));

test("the arrow keys play on the board, and scroll elsewhere", () =>
  site.visit(
    NEAR,
    async (you) => {
      await you.press("ArrowRight", "ArrowDown");
      await you.page.focus("#undo");
      await you.press("Enter", "ArrowLeft", "ArrowLeft");
      await you.says("review-summary", "No move was wasted");
      await you.clickOn("h1");
      await you.press("ArrowDown");
      await eventually(async () => assert.ok(await you.page.evaluate(() => scrollY)));
      assert.deepEqual(await you.lines(), ["Your game (2)", "Side line 1 (1)"]);
    },
    { viewport: { width: 800, height: 500 } },
  ));

test("a review leaves out moves that were undone", () =>
  site.visit(NEAR, async (you) => {
    await you.slide(7, 5, 2);
    await you.click("undo", "undo", "review");
    await you.says("review-summary", "1 move, and then 1 to go.");
    await you.slide(8, 6);
    await you.says("review-summary", "2 moves.");
    await you.click("review");
    await you.says("review-summary", "3 moves, and then 1 to go.");
    await you.click("undo");
    await you.says("counter", "Solved in 2 moves");
    await you.says("review-summary", "2 moves. The shortest solution has 2. No move was wasted.");
  }));

test("a link has the position and the moves, for anyone", async () => {
  let link;
  await site.visit(FIFTEEN, async (you) => {
    await you.slide(7, 4);
    link = await you.copy("copy-link");
  });
  const check = async (you) => {
    assert.equal(await you.board(), "15 14 1 6/9 11 0 12/10 7 4 3/13 8 5 2");
    assert.equal(await you.moves(), "10 7 4");
  };
  await site.visit(new URL(link).hash, check);
  await site.visit(NEAR, async (you) => {
    await you.paste("paste", ` ${link}\n`);
    await check(you);
  });
});

test("two tabs on one board keep each other's moves", () =>
  site.visit(NEAR, async (you, newTab) => {
    const other = await newTab();
    await other.open(NEAR);
    await other.slide(4, 1);
    await other.reload();
    await you.page.bringToFront();
    await you.slide(7);
    await you.reload();
    assert.deepEqual(await you.lines(), ["Your game (1)", "Side line 1 (2)"]);
  }));
