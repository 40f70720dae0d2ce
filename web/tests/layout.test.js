// Using the page by touch, and how it looks.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { FIFTEEN, NEAR, openSite } from "./site.js";
import { eventually } from "./visitor.js";

const PHONE = { viewport: { width: 360, height: 640, isMobile: true, hasTouch: true } };

const [site, folder] = [await openSite(), mkdtempSync(join(tmpdir(), "tilebase-"))];
after(() => site.close().finally(() => rmSync(folder, { recursive: true })));

async function swipe(you, tile, right, down) {
  const [[x, y], { touchscreen }] = [await you.middle(".tile", String(tile)), you.page];
  await touchscreen.touchStart(x, y);
  for (const share of [0.5, 1]) await touchscreen.touchMove(x + share * right, y + share * down);
  await touchscreen.touchEnd();
}

test("a phone has Solve and the review on its first screen, and swipes tiles", () =>
  site.visit(
    NEAR,
    async (you) => {
      await swipe(you, 4, 0, -60);
      await swipe(you, 4, 0, 60);
      await swipe(you, 4, 0, -60);
      await swipe(you, 8, -60, 0);
      await you.says("review-summary", "4 moves. The shortest solution has 2.");
      assert.equal(await you.page.evaluate(() => scrollY), 0);
      for (const id of ["shuffle", "solve", "review", "review-summary"])
        assert.ok((await you.box(`#${id}`)).bottom <= 640, id);
      await you.page.touchscreen.tap(...(await you.middle(".tile", "6")));
      await you.says("counter", "Move 5");
      await you.prove();
      assert.ok((await you.box("#length")).bottom <= 640);

      await you.click("paste");
      const small = await you.page.evaluate(() =>
        Array.from(document.querySelectorAll("button, select, input, #line li"))
          .filter((own) => own.checkVisibility())
          .map((own) => (own.type === "checkbox" ? own.closest("label") : own))
          .filter((own) => Math.min(own.offsetWidth, own.offsetHeight) < 44)
          .map((own) => own.outerHTML),
      );
      assert.deepEqual(small, []);
      assert.equal(await you.page.evaluate(() => document.documentElement.scrollWidth), 360);
    },
    PHONE,
  ));

for (const [name, options] of Object.entries({ phone: PHONE, desk: {} })) {
  test(`arranging moves nothing on a ${name}, and Back leads to the game before`, () =>
    site.visit(
      FIFTEEN,
      async (you) => {
        await you.slide(9);
        await you.click("arrange");
        const boxes = async () => [await you.box("#board"), await you.box("#goal")];
        const before = await boxes();
        for (const verdict of ["cannot reach", "can reach", "cannot reach"]) {
          await you.slide(15, 14);
          await you.says("reachable", verdict);
          assert.deepEqual(await boxes(), before);
        }
        await you.press(
          "ArrowRight",
          "Enter",
          "ArrowDown",
          "Enter",
          "Enter",
          "ArrowUp",
          "Enter",
          "Escape",
        );
        assert.equal(await you.board(), "14 15 1 6/0 11 4 12/9 10 7 3/13 8 5 2");
        assert.deepEqual(await you.box("#board"), before[0]);
        await you.clickOn("#notice button", "Use the goal “blank first”");
        assert.deepEqual([await you.value("goal"), await you.text("notice")], ["first", null]);
        await you.back();
        assert.equal(await you.moves(), "9");
      },
      options,
    ));
}

/** The colour on the screen at the middle of a tile. */
async function colourOf(you, tile) {
  const [x, y] = await you.middle(".tile", String(tile));
  const clip = { x, y, width: 1, height: 1 };
  const shot = await you.page.screenshot({
    clip,
    encoding: "base64",
    captureBeyondViewport: false,
  });
  return you.page.evaluate(async (shot) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${shot}` });
    await image.decode();
    const context = new OffscreenCanvas(1, 1).getContext("2d");
    context.drawImage(image, 0, 0);
    return Array.from(context.getImageData(0, 0, 1, 1).data.slice(0, 3), (own) =>
      Math.round(own / 255),
    ).join("");
  }, shot);
}

test("a picture is cut into the tiles, and stays in the browser", () =>
  site.visit("#board=3,1/2,0", async (you) => {
    // It is wider than the board, so its black ends are cut off.
    const squares = [
      ["red", 1, 0],
      ["lime", 2, 0],
      ["blue", 1, 1],
    ];
    const shapes = squares.map(
      ([fill, x, y]) => `<rect fill="${fill}" x="${x}" y="${y}" width="1" height="1"/>`,
    );
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="400" height="200" viewBox="0 0 4 2"><rect width="4" height="2"/>${shapes.join("")}</svg>`;
    const choose = async (name, content) => {
      writeFileSync(join(folder, name), content);
      await (await you.page.$("#picture-file")).uploadFile(join(folder, name));
    };
    const hasPicture = () =>
      eventually(async () => {
        for (const [tile, colour] of [
          [1, "100"],
          [2, "010"],
          [3, "001"],
        ])
          assert.equal(await colourOf(you, tile), colour);
      });
    const requests = [];
    site.intercept((request) => void (request.url.includes("icon") || requests.push(request.url)));
    await choose("picture.svg", svg);
    await hasPicture();
    await choose("broken.png", "no picture");
    await you.says("picture-fault", "broken.png is not a picture");
    await you.click("numbers");
    assert.deepEqual(requests, []);
    await you.reload();
    await hasPicture();
    const fontSize = () =>
      you.page.evaluate(() => getComputedStyle(document.querySelector(".tile")).fontSize);
    assert.equal(await fontSize(), "0px");
    await you.click("remove-picture");
    assert.notEqual(await fontSize(), "0px");
  }));
