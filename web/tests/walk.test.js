// A seeded random walk over all controls, after which every move that was played can be reached.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { generator, SEED } from "./random.js";
import { NEAR, openSite } from "./site.js";

/** Firefox takes three times as long for each. */
const ACTIONS = process.env.TEST_BROWSER === "firefox" ? 120 : 300;
const OFFSETS = { U: [-1, 0], D: [1, 0], L: [0, -1], R: [0, 1] };

const site = await openSite();
after(() => site.close());

const rowsOf = (board) => board.split("/").map((row) => row.split(/[ ,]/).map(Number));

function blankOf(rows) {
  const row = rows.findIndex((own) => own.includes(0));
  return [row, rows[row].indexOf(0)];
}

/** Undefined if a step leaves the board. */
function boardAfter(board, steps) {
  const rows = rowsOf(board);
  for (const step of steps) {
    const [[row, col], [down, right]] = [blankOf(rows), OFFSETS[step]];
    if (rows[row + down]?.[col + right] === undefined) return undefined;
    [rows[row][col], rows[row + down][col + right]] = [rows[row + down][col + right], 0];
  }
  return rows.map((row) => row.join(" ")).join("/");
}

/** The starting board and the steps from it, which must lead to the board that is shown. */
async function whereabouts(you) {
  const fields = new URLSearchParams((await you.copy("copy-link")).split("#")[1]);
  const [start, path, board] = [fields.get("board"), fields.get("moves") ?? "", await you.board()];
  assert.equal(boardAfter(start, path), board);
  return { start, path, board };
}

/** Each has a weight. One that plays moves gives the whole path that they must lead to. */
function actionsOf(you, pick) {
  const ifShown = async (selector) => {
    const texts = await you.texts(selector);
    const isShown = await you.page.evaluate(
      (selector) => document.querySelector(selector)?.checkVisibility(),
      selector,
    );
    // A review that ends just then may have replaced it.
    if (isShown) await you.page.evaluate(clickIfThere, selector, pick([...texts.keys()]));
  };
  const clickIfThere = (selector, nth) => document.querySelectorAll(selector)[nth]?.click();
  const choose = async (id, unwanted = []) => {
    const values = await you.page.evaluate(
      (id) => Array.from(document.getElementById(id).options, ({ value }) => value),
      id,
    );
    const value = pick(values.filter((own) => !unwanted.includes(own)));
    if (value) await you.fill(id, value);
  };
  const legal = (board, candidates) => pick(candidates.filter((steps) => boardAfter(board, steps)));
  const tap = async ({ board, path }, steps) => {
    const [row, col] = blankOf(rowsOf(boardAfter(board, steps)));
    await you.slide(rowsOf(board)[row][col]);
    return path + steps;
  };
  const buttons = ["undo", "undo", "forward", "restart", "hint", "solve", "review", "clear-tables"];
  const keys = { U: "ArrowDown", D: "ArrowUp", L: "ArrowRight", R: "ArrowLeft" };
  return [
    [12, (at) => tap(at, legal(at.board, ["U", "D", "L", "R", "UU", "DD", "LL", "RR"]))],
    [
      4,
      async ({ board, path }) => {
        const step = legal(board, Object.keys(keys));
        await you.page.focus("#board");
        await you.press(keys[step]);
        return path + step;
      },
    ],
    ...buttons.map((id) => [2, () => you.click(id)]),
    [1, () => you.click("play", "play")],
    [1, () => you.click("shuffle")],
    [1, () => you.fill("size", pick(["2x4", "3x3"]))],
    [1, () => choose("goal")],
    [1, () => choose("metric")],
    [2, () => choose("lines")],
    [1, () => choose("games", ["none"])],
    [2, () => ifShown("#line li")],
    [2, () => ifShown("#mistakes button")],
    [2, () => ifShown("#show-solution, #notice button")],
    [1, () => you.paste("paste", pick(["1 2 3/4 5 6/0 7 8", "1 2/0 3", "goal: 0 1/3 2\n1 0/3 2"]))],
    [
      1,
      async ({ start }) => {
        let steps = "";
        while (steps.length < 4) steps += legal(boardAfter(start, steps), Object.keys(keys));
        await you.paste("paste-moves", steps);
        return { pasted: steps };
      },
    ],
    [
      1,
      async () => {
        await you.click("arrange");
        await you.slide(1, 2, 2, 3);
        await you.click("arranged");
      },
    ],
    [
      1,
      async ({ start }) => {
        await you.click("shuffle");
        if ((await whereabouts(you)).start === start) return;
        await you.back();
        assert.equal((await whereabouts(you)).start, start);
      },
    ],
    [
      2,
      async (at) => {
        await you.reload();
        assert.deepEqual(await whereabouts(you), at);
      },
    ],
  ].flatMap(([weight, act]) => Array(weight).fill(act));
}

/** The whole path of each line in the open game's menu. */
async function pathsOfLines(you) {
  const paths = [];
  for (const nth of (await you.lines()).keys()) {
    await you.fill("lines", String(nth));
    await you.page.evaluate(() => {
      const forward = document.getElementById("forward");
      while (forward.ariaDisabled === "false") forward.click();
    });
    paths.push((await whereabouts(you)).path);
  }
  return paths;
}

test(`no move is lost in a random walk, seed ${SEED}`, (context) =>
  site.visit(NEAR, async (you) => {
    const random = generator(SEED);
    const pick = (choices) => choices[Math.floor(random() * choices.length)];
    const [actions, played] = [actionsOf(you, pick), []];
    for (let nth = 0; nth < ACTIONS; nth++) {
      const at = await whereabouts(you);
      const path = await pick(actions)(at);
      if (typeof path === "string") assert.equal((await whereabouts(you)).path, path);
      if (path) played.push({ start: at.start, path: path.pasted ?? path });
    }

    // The menu of earlier games has the oldest last, so taking that each time goes round them all.
    await you.reload();
    const reached = new Map();
    for (let at = await whereabouts(you); !reached.has(at.start); at = await whereabouts(you)) {
      reached.set(at.start, await pathsOfLines(you));
      await you.fill("games", String((await you.texts("#games option")).length - 2));
    }
    const isLost = ({ start, path }) => !reached.get(start)?.some((own) => own.startsWith(path));
    assert.deepEqual(played.filter(isLost), []);
    assert.ok(played.length > ACTIONS / 5);
    const lines = [...reached.values()].flat().length;
    context.diagnostic(`${played.length} plays, on ${lines} lines of ${reached.size} games`);
  }));
