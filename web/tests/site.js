// Serves web/dist on this machine, and opens it in headless Chromium.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";
import sirv from "sirv";

const DIST = fileURLToPath(new URL("../dist", import.meta.url));

export async function openSite(args = []) {
  const server = createServer(sirv(DIST, { dev: true })).listen(0, "127.0.0.1");
  await once(server, "listening");
  const address = `http://127.0.0.1:${server.address().port}/`;
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    args,
  });
  return {
    address,
    /** Runs `use` on a first visit, which must raise no error and ask no other site for anything. */
    async visit(hash, use, { prepare, ...options } = {}) {
      const context = await browser.newContext({
        permissions: ["clipboard-read", "clipboard-write"],
        ...options,
      });
      const faults = [];
      context.setDefaultTimeout(120_000);
      context.on("weberror", (error) => faults.push(error.error().message));
      context.on(
        "request",
        (request) => request.url().startsWith(address) || faults.push(request.url()),
      );
      if (prepare) await context.addInitScript(prepare);
      try {
        const page = await context.newPage();
        await page.goto(address + hash);
        await page.waitForSelector(".tile");
        await use(page);
        assert.deepEqual(faults, []);
      } finally {
        await context.close();
      }
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

/** Waits until a part of the page has some text, and returns all that it has. */
export async function says(page, id, text) {
  return page.locator(`#${id}`, { hasText: text }).filter({ visible: true }).textContent();
}

export async function paste(page, opener, text) {
  await page.click(`#${opener}`);
  await page.fill("#paste-text", text);
  await page.click("#paste-take");
}

/** Presses Solve, and returns the proved length. */
export async function prove(page) {
  await page.click("#solve");
  await says(page, "verdict", "optimal");
  return parseInt(await page.textContent("#length"));
}

export const tile = (page, number) =>
  page.locator(".tile").getByText(String(number), { exact: true });
