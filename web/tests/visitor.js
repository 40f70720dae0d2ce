// What someone can do and see on the page. Parts are named by their ids.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MILLISECONDS = 1000 * Number(process.env.TEST_PATIENCE ?? 60);

/** Repeats a check until it passes, and gives what it returns. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE_MILLISECONDS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(25);
    }
  }
}

export class Visitor {
  constructor(page, address) {
    Object.assign(this, { page, address });
  }

  async open(hash) {
    await this.page.goto(this.address + hash);
    await this.says("counter", "");
  }

  /** Changes the address of the open page, as a link to it does. */
  follow(hash) {
    return this.navigate((hash) => (location.hash = hash), hash);
  }

  back() {
    return this.navigate(() => history.back());
  }

  async navigate(act, given) {
    await this.page.evaluate(() => {
      window.arrival = new Promise((done) =>
        addEventListener("hashchange", () => done(), { once: true }),
      );
    });
    await this.page.evaluate(act, given);
    await this.page.evaluate(() => window.arrival);
  }

  async reload() {
    await this.page.reload();
    await this.says("counter", "");
  }

  /** Null if it is hidden. */
  text(id) {
    return this.page.evaluate((id) => {
      const part = document.getElementById(id);
      return part.checkVisibility() ? part.textContent : null;
    }, id);
  }

  texts(selector) {
    return this.page.evaluate(
      (selector) => Array.from(document.querySelectorAll(selector), (own) => own.textContent),
      selector,
    );
  }

  value(id) {
    return this.page.evaluate((id) => document.getElementById(id).value, id);
  }

  box(selector) {
    return this.page.evaluate(
      (selector) => document.querySelector(selector).getBoundingClientRect().toJSON(),
      selector,
    );
  }

  /** Waits until a part shows some text, and gives all that it has. */
  says(id, wanted) {
    return eventually(async () => {
      const text = await this.text(id);
      const isSaid = text !== null && (wanted.test?.(text) ?? text.includes(wanted));
      assert.ok(isSaid, `#${id} says ${JSON.stringify(text)}, not ${wanted}`);
      return text;
    });
  }

  /** Row by row, as in `1 2/3 0`. */
  async board() {
    const label = await this.page.evaluate(() => document.getElementById("board").ariaLabel);
    return label.split(": ")[1].replace("blank", "0").replaceAll("; ", "/").replace(";", "");
  }

  /** The names in the menu of lines. */
  lines() {
    return this.texts("#lines option");
  }

  /** The tiles of the line that is shown. */
  async moves() {
    return (await this.texts("#line li")).map((move) => parseInt(move)).join(" ");
  }

  /** The middle of the first match, or of the one with some text, once it is in view. */
  middle(selector, text) {
    return this.page.evaluate(
      (selector, text) => {
        const all = Array.from(document.querySelectorAll(selector));
        const found = all.find((own) => text === null || own.textContent === text);
        if (!found?.checkVisibility()) throw new Error(`${selector} ${text} is not shown`);
        found.scrollIntoView({ block: "nearest", inline: "nearest" });
        const { x, y, width, height } = found.getBoundingClientRect();
        return [x + width / 2, y + height / 2];
      },
      selector,
      text ?? null,
    );
  }

  async clickOn(selector, text) {
    await this.page.mouse.click(...(await this.middle(selector, text)));
  }

  async click(...ids) {
    for (const id of ids) await this.clickOn(`#${id}`);
  }

  async slide(...tiles) {
    for (const tile of tiles) await this.clickOn(".tile", String(tile));
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Sets a field or a menu. */
  fill(id, value) {
    return this.page.evaluate(
      (id, value) => {
        const field = Object.assign(document.getElementById(id), { value });
        for (const type of ["input", "change"])
          field.dispatchEvent(new Event(type, { bubbles: true }));
      },
      id,
      value,
    );
  }

  async chooseLine(name) {
    const nth = (await this.lines()).findIndex((own) => own.startsWith(name));
    assert.ok(nth >= 0, `there is no line ${name}`);
    await this.fill("lines", String(nth));
  }

  /** `opener` is `paste` or `paste-moves`. */
  async paste(opener, text) {
    await this.click(opener);
    await this.fill(`${opener}-text`, text);
    await this.click(`${opener}-use`);
  }

  /** What a button copies. */
  copy(id) {
    return this.page.evaluate((id) => (document.getElementById(id).click(), window.copied), id);
  }

  /** Presses Solve, and gives the proved length. */
  async prove() {
    await this.click("solve");
    await eventually(async () =>
      assert.deepEqual(await this.texts("#solve, #verdict"), ["Solve", "optimal"]),
    );
    return parseInt(await this.text("length"));
  }
}
