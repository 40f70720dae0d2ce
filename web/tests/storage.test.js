// What the page stores and downloads, and what it does when that fails.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import { FIFTEEN, NEAR, openSite, TWENTY_FOUR } from "./site.js";
import { eventually } from "./visitor.js";

const site = await openSite();
after(() => site.close());

const fixture = (path) => readFileSync(new URL(path, import.meta.url));
const GAME = "tilebase.game.1,2,3/4,5,6/0,7,8";
/** The first of the 100 boards in Korf (1985), which takes 57 moves. */
const KORF = "#board=14,13,15,7/11,12,9,5/6,0,2,1/4,8,10,3&goal=first";

/** Stores records as an earlier visit would have. */
const storing = (records) =>
  `for (const [key, text] of ${JSON.stringify(Object.entries(records))}) localStorage[key] ??= text`;

function refuse(_, response) {
  return response.writeHead(404).end();
}

test("a game and settings of version 1 open", () =>
  site.visit(
    "",
    async (you) => {
      assert.deepEqual([await you.board(), await you.moves()], ["1 2 3/4 5 6/7 0 8", "7 5 5 8"]);
      assert.deepEqual(await you.texts("#length, #verdict"), ["1 move", "optimal"]);
      await you.says("review-summary", "1 mistake cost 2 moves. 1 move, marked ?");
      await you.chooseLine("Side line 1");
      assert.equal(await you.moves(), "7 5 4");
      assert.ok((await you.texts("#goal option")).includes("as pasted"));
      await you.says("tables-kept", "before they pass 300 MB");
      await you.page.waitForSelector(".pictured.unnumbered");
    },
    {
      prepare: storing({
        [GAME]: String(fixture("fixtures/game-v1.json")),
        "tilebase.settings": String(fixture("fixtures/settings-v1.json")),
      }),
    },
  ));

test("a game that is damaged or too new is left as it is", async () => {
  const sound = String(fixture("fixtures/game-v1.json"));
  for (const text of [sound.slice(0, 99), sound.replace("RUDR", "RRRR"), '{"version":2}']) {
    const use = async (you) => {
      await you.slide(7);
      await you.says("notice", "It is left as it is");
      assert.equal(await you.page.evaluate((key) => localStorage[key], GAME), text);
    };
    await site.visit(NEAR, use, { prepare: storing({ [GAME]: text }) });
  }
});

test("earlier games are forgotten only on request", () =>
  site.visit(NEAR, async (you) => {
    await you.slide(7);
    await you.click("shuffle");
    for (const answer of ["dismiss", "accept"]) {
      assert.equal((await you.texts("#games option")).length, 2);
      you.page.once("dialog", (dialog) => dialog[answer]());
      await you.click("forget-games");
    }
    await you.back();
    assert.equal(await you.moves(), "");
  }));

test("a very long solution takes no room from games", () =>
  site.visit(NEAR, async (you) => {
    await you.fill("size", "");
    for (const side of ["rows", "cols"]) await you.fill(side, "30");
    await you.click("size-use", "solve");
    await you.says("length", /^\d\d,\d{3} moves/);
    const board = await you.board();
    await you.reload();
    assert.deepEqual([await you.board(), await you.text("length")], [board, null]);
  }));

test("a table of version 1 is used as it was stored", () =>
  site.visit(undefined, async (you) => {
    const name = "3x2-0.1.2.3.4-b5.tbl";
    await you.page.goto(`${site.address}icon.svg`);
    const store = async (name, bytes) => {
      const opening = indexedDB.open("tilebase");
      opening.onupgradeneeded = () =>
        opening.result.createObjectStore("tables").put(new Blob([new Uint8Array(bytes)]), name);
      await new Promise((done) => (opening.onsuccess = done));
    };
    await you.page.evaluate(store, name, [...fixture(`../../tests/fixtures/${name}`)]);
    await you.page.evaluateOnNewDocument(() => {
      IDBObjectStore.prototype.put = IDBObjectStore.prototype.delete = () => {
        throw new Error("a table was built again");
      };
    });
    await you.open("#board=1,2/3,4/0,5");
    await you.says("estimate-summary", "The tables prove 1 move.");
    await you.says("tables-kept", /^1 table, .* kept for your next visit/);
  }));

test("tables are kept, and built again after they or the site's data are cleared", () =>
  site.visit(FIFTEEN, async (you) => {
    assert.equal(await you.prove(), 52);
    const kept = await you.says("tables-kept", /^[1-9].* kept for your next visit/);
    await you.reload();
    // More may have been on their way to storage.
    await you.says("tables-kept", { test: (text) => parseInt(text) >= parseInt(kept) });
    await you.says("estimate-summary", "Manhattan distance, each tile's steps home, proves 36.");
    const browser = await you.page.createCDPSession();
    await browser.send("Storage.clearDataForOrigin", { origin: site.address, storageTypes: "all" });
    await you.click("forward");
    assert.equal(await you.prove(), 51);
    await you.says("tables-kept", /^[1-9].* kept for your next visit/);
    assert.equal(await you.text("refusal"), null);
    await you.click("clear-tables");
    await you.says("tables-kept", "None yet");
    await you.follow(KORF);
    assert.equal(await you.prove(), 57);
  }));

test("a table that cannot be read any more is built again", () =>
  site.visit(FIFTEEN, async (you) => {
    await you.says("estimate-summary", "The tables prove");
    await you.page.evaluateOnNewDocument(() => {
      // In each worker, the first reading fails.
      const failing = `const { prototype } = FileReaderSync, read = prototype.readAsArrayBuffer;
        prototype.readAsArrayBuffer = () => {
          prototype.readAsArrayBuffer = read;
          throw new DOMException("gone", "NotFoundError");
        };`;
      const create = URL.createObjectURL;
      URL.createObjectURL = (script) => create(new Blob([`{${failing}}`, script], script));
    });
    await you.reload();
    await you.says("estimate-summary", "The tables prove");
    assert.equal(await you.prove(), 52);
    assert.equal(await you.text("refusal"), null);
  }));

test("large tables are built only once they are allowed", () =>
  site.visit(TWENTY_FOUR, async (you) => {
    await you.click("solve");
    await you.says("request", "up to 300 MB");
    await you.says("tables-kept", /kB, kept/);
    await you.click("allow-tables");
    await you.says("build-text", /Building \d+ tables, \d{3} MB/);
    await you.reload();
    await you.says("tables-kept", "before they pass 300 MB");
  }));

test("without storage it goes on with little memory, and says so", () =>
  site.visit(
    FIFTEEN,
    async (you) => {
      assert.equal(await you.prove(), 52);
      await you.says("refusal", "refused storage, so the solver keeps within 128 MB");
      await you.says("tables-kept", "for this visit");
      await you.slide(9);
      await you.says("notice", "refused to store this game");
      await you.click("shuffle");
      await you.back();
      assert.equal((await you.lines())[0], "Your game (1)");
    },
    {
      prepare: () => {
        Storage.prototype.setItem = IDBObjectStore.prototype.put = () => {
          throw new DOMException("full", "QuotaExceededError");
        };
      },
    },
  ));

test("a browser that does not tell its memory is taken to have little", () =>
  site.visit(
    NEAR,
    async (you) => {
      await you.prove();
      assert.equal(await you.page.evaluate(() => window.mostMemory), 250e6);
    },
    {
      prepare: () => {
        delete Navigator.prototype.deviceMemory;
        const post = Worker.prototype.postMessage;
        Worker.prototype.postMessage = function (request) {
          window.mostMemory = Math.max(window.mostMemory ?? 0, request.machine.memory);
          post.call(this, request);
        };
      },
    },
  ));

test("when memory is refused it goes on, and says so", async () => {
  const small = await openSite(["--js-flags=--wasm-max-mem-pages=1000"]);
  const use = async (you) => {
    await you.click("solve");
    await you.says("refusal", "refused memory");
    await you.says("verdict", /at least (7|8)\d|optimal/);
    await you.follow(FIFTEEN);
    assert.equal(await you.prove(), 52);
  };
  const prepare = storing({ "tilebase.settings": '{"version":1,"tableBytes":1e9}' });
  await small.visit(TWENTY_FOUR, use, { prepare }).finally(() => small.close());
});

test("loading is shown, and a failed download is called one", () =>
  site.visit(undefined, async (you) => {
    let waiting;
    site.intercept((request, response) => request.url.endsWith(".wasm") && (waiting = response));
    const opening = you.page.goto(site.address + NEAR);
    await eventually(() => assert.ok(waiting));
    await you.says("loading", "Loading the solver");
    waiting.end("<html>A proxy's page</html>");
    await opening;
    await you.says("loading", "could not be downloaded");
    site.intercept(
      (request, response) => request.url.endsWith(".wasm") && refuse(request, response),
    );
    await you.page.reload();
    await you.says("loading", "could not be downloaded");
    site.intercept(undefined);
    await you.click("retry");
    await you.says("counter", "Move 0");
  }));

test("an open tab needs none of the site's files", () =>
  site.visit(NEAR, async (you) => {
    site.intercept(refuse);
    assert.equal(await you.prove(), 2);
    await you.slide(7, 8);
    await you.says("review-summary", "No move was wasted");
  }));
