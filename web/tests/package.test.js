// The npm package, installed from its tarball outside the checkout.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { generated, records, run } from "./command.js";

const FIFTEEN = "15,14,1,6/9,11,4,12/0,10,7,3/13,8,5,2";
const NEAR = "1 2 3/4 5 6/0 7 8";

const own = (path) => fileURLToPath(new URL(path, import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "tilebase-"));
after(() => rmSync(folder, { recursive: true }));
process.env.TILEBASE_TABLES = join(folder, "tables");

const execute = (program, ...args) =>
  execFileSync(program, args, { cwd: folder, encoding: "utf8", stdio: "pipe" }).trim();
const write = (name, text) => (writeFileSync(join(folder, name), text), join(folder, name));

write("package.json", '{ "type": "module" }');
execute("npm", "install", "--offline", "--no-audit", execute("npm", "pack", own("../package")));
const installed = pathToFileURL(write("installed.js", 'export * from "tilebase";'));
const { generate, review, solve, Solver } = await import(installed);

const flat = (boards) => boards.map((rows) => rows.flat().join(" "));

test("a script proves Rosetta Code's board, and ends by itself", () => {
  const script = `import { solve } from "tilebase";
    const { status, length } = await solve("${FIFTEEN}");
    console.log(status, length);`;
  assert.equal(execute(process.execPath, "--input-type=module", "--eval", script), "optimal 52");
  assert.ok(readdirSync(process.env.TILEBASE_TABLES).length > 0);
  run(["tables", "verify"]);
});

test("the example in the docs has the right types, and prints what it says", () => {
  const example = /```js\n(.*?)```/s.exec(readFileSync(own("../../docs/javascript.md"), "utf8"))[1];
  const printed = Array.from(example.matchAll(/console\.log.*\/\/ (.*)/g), (match) => match[1]);
  assert.equal(execute(process.execPath, write("example.js", example)), printed.join("\n"));
  const wrong = '// @ts-expect-error\nawait solve("", { metric: "other" });';
  const files = [
    "--noEmit",
    "--strict",
    "--target",
    "es2022",
    write("example.ts", example + wrong),
  ];
  for (const module of ["nodenext", "preserve"])
    execute(
      process.execPath,
      own("../node_modules/typescript/bin/tsc"),
      "--module",
      module,
      ...files,
    );
});

test("results are those of the command line", async () => {
  const untimed = (record) => ({ ...record, seconds: 0, expanded: 0, generated: 0 });
  for (const [board, options, flags] of [
    [NEAR, { firstMoves: true, all: true }, "--first-moves --all"],
    [
      NEAR,
      { metric: "multi", counts: true, timeLimit: 5 },
      "--metric multi --counts --time-limit 5",
    ],
    [NEAR, { only: [7], moves: "numbers", known: [7, 8] }, "--only 7 --moves numbers"],
    ["0 1 2 3 4 5 8 6 7", { blank: 8, trace: false }, "--blank 8"],
    ["2 1/3 0", {}, ""],
  ]) {
    const [record] = records(["solve", board, ...flags.split(" ").filter(Boolean)]);
    assert.deepEqual(untimed(await solve(board, options)), untimed(record));
  }
  const { solution, ...reviewed } = await review(NEAR, "RUDR");
  assert.deepEqual([reviewed], records(["check", "--per-move", NEAR, "RUDR"]));
  assert.equal(solution.moves, "RR");

  for (const [options, flags] of [
    [{ count: 3, seed: 5, goal: "snail" }, "--count 3 --seed 5 --goal snail"],
    [{ walk: 9, seed: 5n }, "--walk 9 --seed 5"],
    [{ distance: [4, 6], count: 3, seed: 5 }, "--distance 4..6 --count 3 --seed 5"],
    [{ undo: "RD" }, "--undo RD"],
    [{ pattern: "turned-180" }, "--pattern turned-180"],
  ]) {
    const boards = await generate({ size: [3, 4], ...options });
    assert.deepEqual(flat(boards), generated("--size", "3x4", ...flags.split(" ")));
  }
});

test("a board can be rows, a list or a record", async () => {
  const rows = [
    [1, 2, 3],
    [null, 4, 5],
  ];
  for (const [board, options] of [
    [rows],
    [Uint8Array.of(1, 2, 3, 0, 4, 5), { size: "2x3" }],
    [
      [
        ["1", "2", "3"],
        ["_", "4", "5"],
      ],
    ],
    [{ start: rows, goal: "last" }],
    [
      [
        [1, 0],
        [2, 3],
      ],
      {
        goal: [
          [2, 1],
          [0, 3],
        ],
      },
    ],
  ]) {
    assert.equal((await solve(board, options)).length, 2);
  }
});

test("faults are named, and the solver goes on", async () => {
  for (const [call, fault] of [
    [() => solve("1 2 3/4 5 5/7 8 0"), /tile 5 appears twice/],
    [() => solve([[1, 2, 3], [0]]), /rows differ/],
    [() => solve([1, 2, 3.5, 0]), /3\.5/],
    [() => solve(`${NEAR}\n${NEAR}`), /expected one board/],
    [() => solve(undefined), /a board is/],
    [() => solve(NEAR, { time_limit: 1 }), /no option `time_limit`/],
    [() => solve(NEAR, { timeLimit: -1 }), /^Error: `timeLimit`: give a number/],
    [() => solve(NEAR, { width: 3 }), /`width` needs `algorithm: "beam"`/],
    [() => solve(NEAR, { memory: "much" }), /`memory`/],
    [() => solve(NEAR, { memory: 512 }), /`memory`/],
    [() => solve(NEAR, { known: "R" }), /do not end at the goal/],
    [() => solve(FIFTEEN, { tables: write("file", ""), heuristic: "5-5-5" }), /\.tbl: E[A-Z]+/],
    [() => review(NEAR, "RRR"), /move 3 leaves the board/],
    [() => generate({}), /give a size/],
    [() => generate({ size: 4, count: 1e9 }), /at most/],
  ]) {
    await assert.rejects(call, fault);
  }
  assert.equal((await solve(NEAR)).length, 2);
});

test("progress is told, and a signal ends a call that is running or waiting", async () => {
  const solver = new Solver({ disk: 0 });
  const [board] = await generate({ size: 8, seed: 1 });
  const [running, waiting] = [new AbortController(), new AbortController()];
  let best;
  const onProgress = (progress) => {
    if (!progress.moves) return;
    best = progress;
    running.abort();
  };
  const options = { timeLimit: 1000, onWarning() {} };
  const first = solver.solve(board, { ...options, signal: running.signal, onProgress });
  const second = solver.solve(board, { ...options, signal: waiting.signal });
  const third = solver.solve(NEAR);
  waiting.abort(new Error("no need"));
  await assert.rejects(second, /no need/);
  await assert.rejects(first, { name: "AbortError" });
  assert.ok(best.lower_bound < best.length && best.length === best.moves.length);
  run(["check", flat([board])[0], best.moves]);
  assert.equal((await third).length, 2);
});

test("colours, labels and clicks", async () => {
  const byRows = await solve([3, 1, 2, 5, 0, 4], {
    colours: [
      ["A", "A", "A"],
      ["B", "B", "_"],
    ],
  });
  assert.deepEqual([byRows.moves, byRows.colours], ["R", "A A A/B B _"]);
  const goal = [
    ["A", "A", "B"],
    ["C", "B", "_"],
  ];
  const [board] = await generate({ goal, scramble: ["C"], moves: "clicks" });
  assert.deepEqual(board, [goal[0], ["_", "C", "B"]]);
  const taps = { goal, metric: "multi", moves: "clicks" };
  assert.equal((await solve(board, taps)).moves, "B");
  assert.deepEqual((await review(board, ["A"], taps)).distances, [1, 2]);
  assert.equal((await solve([1, 1, 0, 2], { goal: [1, 1, 2, 0], known: "R" })).goal, "1 1/2 0");
  await assert.rejects(solve([1, 1, 0, 2]), /give a `goal` that repeats them too/);
});

test("boards of about a length are the command line's", async () => {
  const boards = await generate({ size: 4, colours: "rows", about: 12, count: 2, seed: 1 });
  const options = ["--size", "4x4", "--colours", "rows", "--about", 12, "--count", 2, "--seed", 1];
  assert.deepEqual(flat(boards), generated(...options));
});
