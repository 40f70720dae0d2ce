// Run scripts/web.sh and `cargo build` first.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

import { openSite, paste, prove, says, tile } from "./site.js";

const COMMAND =
  process.env.TILEBASE ?? fileURLToPath(new URL("../../target/debug/tilebase", import.meta.url));
/** Rosetta Code's board, which takes 52 moves. */
const FIFTEEN = "#board=15,14,1,6/9,11,4,12/0,10,7,3/13,8,5,2";
const NEAR = "#board=1,2,3/4,5,6/0,7,8";

const site = await openSite();
after(() => site.close());

const run = (args, input) =>
  execFileSync(COMMAND, args, { input, encoding: "utf8", stdio: "pipe" }).trim();

test("a solution is proved, copied, stepped through and played", () =>
  site.visit(FIFTEEN, async (page) => {
    assert.equal(await prove(page), 52);
    await page.click("#copy-solution");
    await says(page, "copy-solution", "Copied");
    const moves = await page.evaluate(() => navigator.clipboard.readText());
    assert.match(run(["check", "--optimal", FIFTEEN.slice("#board=".length), moves]), /52/);
    for (const id of ["forward", "forward", "undo"]) await page.click(`#${id}`);
    await says(page, "counter", "Move 1 of 52");
    await page.click("#play");
    await says(page, "counter", /Move \d\d/);
    await page.click("#play");
    const paused = await page.textContent("#counter");
    await page.waitForTimeout(600);
    assert.equal(await page.textContent("#counter"), paused);
    await page.click("#play");
    await says(page, "counter", "Solved in 52 moves");
  }));

test("lengths are those of the command line", () =>
  site.visit("", async (page) => {
    const sets = [
      ["3x3", "snail", "single", 20],
      ["3x4", "last", "multi", 20],
      ["4x4", "first", "single", 60],
    ];
    for (const [size, goal, metric, count] of sets) {
      const boards = run([
        "generate",
        "--size",
        size,
        "--goal",
        goal,
        "--count",
        count,
        "--seed",
        1,
      ]);
      const results = run(
        ["solve", "--goal", goal, "--metric", metric, "--format", "csv"],
        boards,
      ).split("\n");
      const [header, ...rows] = results.map((line) => line.split(","));
      assert.equal(rows.length, count);
      for (const row of rows) {
        const field = (name) => row[header.indexOf(name)];
        const hash = `board=${field("board").replaceAll(" ", ",")}&size=${size}&goal=${goal}&metric=${metric}`;
        await page.evaluate((hash) => (location.hash = hash), hash);
        await page.waitForSelector("#solution", { state: "hidden" });
        await page.waitForFunction((size) => document.querySelector("#size").value === size, size);
        assert.equal(await prove(page), Number(field("length")), hash);
      }
    }
  }));

test("a game by touch is reviewed when it ends", () =>
  site.visit(
    NEAR,
    async (page) => {
      for (const number of [4, 4, 8]) await tile(page, number).tap();
      assert.equal(
        await says(page, "review-summary", "cost"),
        "4 moves. The shortest solution has 2. 1 mistake cost 2 moves.",
      );
      assert.deepEqual(await page.locator("#line .wasted").allTextContents(), ["U"]);
      await page.getByText("Move 1 cost 2: R was right").tap();
      assert.equal(await page.textContent(".hinted"), "7");
    },
    { hasTouch: true, viewport: { width: 360, height: 740 }, colorScheme: "dark" },
  ));

test("the keyboard alone plays, undoes and arranges", () =>
  site.visit(NEAR, async (page) => {
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await press("ArrowRight", "ArrowDown");
    await page.focus("#undo");
    await press("Enter", "ArrowLeft", "ArrowLeft");
    await says(page, "review-summary", "No move was wasted");
    await page.focus("#arrange");
    await press("Enter", "Enter", "ArrowRight", "Enter");
    await says(page, "fault", "cannot reach its goal");
    assert.match(page.url(), /board=2,1,3\/4,5,6\/7,8,0/);
    await page.getByText("Use the goal “spiral”").press("Enter");
    await page.waitForSelector("#fault", { state: "hidden" });
  }));

test("hints lead to the goal", () =>
  site.visit("#board=4,1,3/7,2,5/0,8,6&metric=multi", async (page) => {
    for (let left = 5; left > 0; left--) {
      await page.click("#hint");
      await says(page, "hint-text", `Exactly ${left} move`);
      await page.click(".hinted");
    }
    await says(page, "counter", "Solved in 5 moves");
  }));

test("pasted moves are reviewed, as letters or as tiles", () =>
  site.visit(NEAR, async (page) => {
    for (const text of ["right, up, down, right", "7 5 5 8", "#1 4 R U D R"]) {
      await paste(page, "paste-moves", text);
      await says(page, "mistakes", "Move 2 cost 2: R was right");
      await tile(page, 4).click();
      await says(page, "review-summary", "Solve the board");
    }
    await paste(page, "paste-moves", "RRR");
    await says(page, "paste-fault", "Move 3 leaves the board.");
  }));

test("a search improves while the page answers, and keeps its best when stopped", () =>
  site.visit("", async (page) => {
    await page.selectOption("#size", "10x10");
    await page.click("#solve");
    await says(page, "length", /^(1,[0-3]|\d)\d\d moves/);
    await says(page, "verdict", "at least");
    await says(page, "solve", "Stop");
    await page.click("#solve");
    await says(page, "solve-note", "Stopped");
    const board = await page.evaluate(() =>
      new URLSearchParams(location.hash.slice(1)).get("board"),
    );
    run(["check", board, await page.textContent("#letters")]);
    await page.selectOption("#size", "3x3");
    assert.ok((await prove(page)) <= 31);
  }));

test("a reload has the board and the tables, until they are cleared", () =>
  site.visit("", async (page) => {
    await paste(
      page,
      "paste",
      "# goal: first\r\n[[14,13,15,7],\r\n[11,12,9,5],\r\n[6,0,2,1],\r\n[4,8,10,3]]",
    );
    // The first of the 100 boards in Korf (1985).
    assert.equal(await prove(page), 57);
    await says(page, "estimate-summary", "Manhattan distance, each tile's steps home, proves 41.");
    assert.equal(await page.locator("#shares li").count(), 3);
    const kept = await says(page, "tables-kept", "kept for your next visit");
    await page.reload();
    assert.equal(await says(page, "tables-kept", "kept"), kept);
    assert.equal(await prove(page), 57);
    await page.click("#clear-tables");
    await says(page, "tables-kept", "None yet");
    assert.equal(await prove(page), 57);
  }));

test("a pasted text brings its goal, and what was assumed is shown", () =>
  site.visit("", async (page) => {
    await paste(page, "paste", '{"start": [1,0,2,3,4,5,6,7,8], "goal": "first"}');
    assert.equal(await prove(page), 1);
    await paste(page, "paste", "17 1 2 3 4 5 6 0 7 8");
    await says(page, "fault", "The first number, 17, is taken for an id.");
  }));

test("bad input is explained, and text stays text", () => {
  const markup = "<img src=x onerror=document.title='run'>";
  return site.visit(`#board=1,2/3,0&goal=${encodeURIComponent(markup)}`, async (page) => {
    await says(page, "fault", "The link's board could not be read");
    await paste(page, "paste", "1 2 3\n4 5 5\n7 8 0");
    await says(page, "paste-fault", "tile 5 appears twice");
    for (const [text, fault] of [
      [`1 2 3\n4 ${markup} 6\n7 8 0`, "<img"],
      ["", "no board"],
      ["1 2 3 4 5 6 7 8 9 10 0 11", "Size menu"],
    ]) {
      await page.fill("#paste-text", text);
      await page.click("#paste-take");
      await says(page, "paste-fault", fault);
      assert.equal(await page.inputValue("#paste-text"), text);
      assert.equal(await page.locator("main img, dialog img").count(), 0);
    }
  });
});

test("without storage it goes on, and says so", () =>
  site.visit(
    FIFTEEN,
    async (page) => {
      assert.equal(await prove(page), 52);
      await says(page, "refusal", "refused storage");
      await says(page, "tables-kept", "for this visit");
    },
    {
      prepare: () => {
        IDBObjectStore.prototype.put = () => {
          throw new DOMException("full", "QuotaExceededError");
        };
      },
    },
  ));

test("with little memory it goes on, and says so", async () => {
  const small = await openSite(["--js-flags=--wasm-max-mem-pages=1000"]);
  // Board 40 of Korf and Felner (2002).
  const board =
    "#board=2,17,4,13,7,12,10,3,0,16,21,24,8,5,18,20,15,19,14,9,22,11,6,1,23&goal=first";
  await small
    .visit(board, async (page) => {
      assert.equal(await prove(page), 82);
      await says(page, "refusal", "refused memory");
    })
    .finally(() => small.close());
});
