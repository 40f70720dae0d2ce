// The page opens the puzzle that was meant, and finds the command line's lengths for it.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { generated, records } from "./command.js";
import { FIFTEEN, NEAR, openSite } from "./site.js";

const site = await openSite();
after(() => site.close());

test("lengths are those of the command line", () =>
  site.visit("", async (you) => {
    for (const [size, goal, metric, count] of [
      ["3x3", "snail", "single", 10],
      ["3x4", "last", "multi", 10],
      ["4x4", "first", "single", 20],
    ]) {
      const boards = generated("--size", size, "--goal", goal, "--count", count, "--seed", 1);
      const results = records(
        ["solve", "--size", size, "--goal", goal, "--metric", metric],
        boards.join("\n"),
      );
      assert.equal(results.length, count);
      for (const [nth, board] of boards.entries()) {
        await you.follow(
          `board=${board.replaceAll(" ", ",")}&size=${size}&goal=${goal}&metric=${metric}`,
        );
        assert.equal(await you.prove(), results[nth].length, board);
      }
    }
  }));

test("hints lead to the goal", () =>
  site.visit("#board=4,1,3/7,2,5/0,8,6&metric=multi", async (you) => {
    for (let left = 5; left > 0; left--) {
      if (left === 3) await you.prove();
      await you.click("hint");
      await you.says("advice", `Exactly ${left} move`);
      await you.clickOn(".hinted");
    }
    await you.says("counter", "Solved in 5 moves");
  }));

test("a pasted text is read to its end, and shown before it is used", () =>
  site.visit(FIFTEEN, async (you) => {
    const grids = () => you.texts("#paste-preview .grid");
    await you.click("paste");
    await you.fill("paste-text", "1 2 3 4 5 6 0 7 8\n1 2 3 4 5 5 7 8 0");
    await you.says("paste-fault", "Line 2: tile 5 appears twice");
    await you.click("paste-use");
    await you.fill("paste-text", "17 1 2 3 4 5 6 0 7 8");
    await you.says("paste-preview", "The first number, 17, is taken for an id.");
    await you.fill("paste-text", "1 0 2\n3 4 5\n6 7 8\n\n3 1 2\n0 4 5\n6 7 8");
    await you.says("paste-preview", "If the second board is the goal, tick “Pairs”.");
    await you.fill("paste-nth", "2");
    assert.deepEqual(await grids(), ["31245678", "12345678"]);
    await you.click("paste-pairs");
    assert.deepEqual(await grids(), ["12345678", "31245678"]);
    assert.match(await you.board(), /^15 14/);
    await you.click("paste-use");
    assert.equal(await you.prove(), 2);

    await you.paste("paste", "3 1 2/4 0 5/6 7 8");
    assert.equal(await you.prove(), 1);
    await you.fill("goal", "last");
    await you.reload();
    assert.ok((await you.texts("#goal option")).includes("as pasted"));
    await you.paste("paste", '{"start": [1,0,2,3], "goal": "first"}');
    assert.equal(await you.prove(), 1);
  }));

test("any size can be chosen, linked to and pasted", () =>
  site.visit("#board=1,2,3,4,5,6,7,8,9,10,11,12,13,14,0,15&size=2x8", async (you) => {
    assert.equal(await you.board(), "1 2 3 4 5 6 7 8/9 10 11 12 13 14 0 15");
    for (const [link, board] of [
      ["board=1,2,0,3&size=1x4&goal=last&metric=single", "1 2 0 3"],
      ["board=1/2/0/3&size=4x1&goal=last&metric=single", "1/2/0/3"],
      ["board=1,0&size=1x2&goal=0,1&metric=multi", "1 0"],
      ["board=1,2,3/4,0,5&size=2x3&goal=1,2,3/0,4,5&metric=single", "1 2 3/4 0 5"],
    ]) {
      await you.follow(link);
      assert.equal(await you.board(), board);
      assert.equal(await you.text("notice"), null);
      assert.equal(await you.prove(), 1);
    }
    await you.fill("size", "");
    await you.fill("rows", "1");
    await you.fill("cols", "1");
    await you.click("size-use");
    await you.says("size-fault", "out of range");
    await you.fill("rows", "7");
    await you.fill("cols", "2");
    await you.click("size-use");
    assert.match(await you.board(), /^(\d+ \d+\/){6}\d+ \d+$/);
    await you.click("paste");
    await you.fill("paste-text", "1 2 3 4 5 6 7 8 9 10 0 11");
    await you.says("paste-fault", "say which with “Size”");
    await you.fill("paste-size", "6x2");
    await you.click("paste-use");
    assert.equal(await you.board(), "1 2/3 4/5 6/7 8/9 10/0 11");
  }));

test("pasted moves are read to their end, or refused", () =>
  site.visit(NEAR, async (you) => {
    await you.slide(4);
    await you.click("paste-moves");
    for (const text of [
      "right, up, down, right",
      "7 5\n5 8",
      "7 5 # so far\r\n\r\n5\r\n8\r\n",
      "4\n7 5 5 8",
      "RU\nDR",
      "#1 4 R U D R",
      "moves: RUDR\nnodes: 41",
      "123456078\n123456708\n123406758\n123456708\n123456780",
    ]) {
      await you.fill("paste-moves-text", text);
      await you.says("paste-moves-preview", /Read as 4 moves.*ends solved/);
    }
    for (const [text, fault] of [
      ["RRR", "Move 3 leaves the board."],
      ["RU\nDX\nR", "Line 2: `X` is not a move"],
      ["right\nup\ndwon right", "Line 3: `w` is not a move"],
      ["7 5\n5 3", "Move 4 is of no tile in line with the blank."],
      ["7 5\n5 8o", "Line 2"],
      ["LDUL", "solve the board as the tiles' directions"],
    ]) {
      await you.fill("paste-moves-text", text);
      await you.says("paste-moves-fault", fault);
    }
    await you.fill("paste-moves-mover", "tile");
    await you.click("paste-moves-use");
    await you.says("mistakes", "Move 2 cost 2: slide 8, not 5");
    assert.deepEqual(await you.lines(), ["Your game (4)", "Side line 1 (1)"]);
  }));

test("moves that could not be judged are marked, and can be given longer", () =>
  site.visit(
    `${FIFTEEN}&moves=RLR`,
    async (you) => {
      await you.click("review");
      await you.says("review-summary", "3 moves, marked ?, could not be judged in time.");
      assert.equal((await you.texts("#line .unjudged")).length, 3);
      await you.click("judge");
      await you.says(
        "review-summary",
        /The shortest solution has 52. \d mistakes? cost \d moves.$/,
      );
      assert.deepEqual([await you.texts("#line .unjudged"), await you.text("judge")], [[], null]);
    },
    {
      // The first try gets no time.
      prepare: () => {
        const post = Worker.prototype.postMessage;
        Worker.prototype.postMessage = function (request) {
          if (request.task.options.timeLimit === "2") request.task.options.timeLimit = "0";
          post.call(this, request);
        };
      },
    },
  ));

test("bad input is explained, and text stays text", () => {
  const markup = "<img src=x onerror=document.title='run'>";
  return site.visit(`#board=1,2/3,0&goal=${encodeURIComponent(markup)}`, async (you) => {
    await you.says("notice", "The link could not be read");
    await you.follow(`${NEAR}&moves=L`);
    await you.says("notice", "Move 1 leaves the board.");
    await you.click("paste");
    for (const [text, fault] of [
      [`1 2 3\n4 ${markup} 6\n7 8 0`, "<img"],
      ["# nothing", "no board"],
    ]) {
      await you.fill("paste-text", text);
      await you.click("paste-use");
      await you.says("paste-fault", fault);
      assert.equal(await you.value("paste-text"), text);
      assert.deepEqual(await you.texts("main img, dialog img"), []);
    }
  });
});
