// Serves web/dist on this machine, and opens it in headless Chromium, or in Firefox under
// TEST_BROWSER=firefox. Run scripts/web.sh and `cargo build` first.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";

import puppeteer from "puppeteer-core";
import sirv from "sirv";

import { generator, SEED } from "./random.js";
import { Visitor } from "./visitor.js";

const DIST = fileURLToPath(new URL("../dist", import.meta.url));

/** Rosetta Code's board, which takes 52 moves. */
export const FIFTEEN = "#board=15,14,1,6/9,11,4,12/0,10,7,3/13,8,5,2";
/** Board 40 of Korf and Felner (2002), which takes 82. */
export const TWENTY_FOUR =
  "#board=2,17,4,13,7,12,10,3,0,16,21,24,8,5,18,20,15,19,14,9,22,11,6,1,23&goal=first";
/** Sliding 7 and 8 solves it. */
export const NEAR = "#board=1,2,3/4,5,6/0,7,8";

/** Tiles are not animated, so that a tap finds them where they belong. */
function launch(flags) {
  if (process.env.TEST_BROWSER === "firefox") {
    return puppeteer.launch({
      browser: "firefox",
      executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr",
      extraPrefsFirefox: { "ui.prefersReducedMotion": 1 },
    });
  }
  const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  return puppeteer.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    args: ["--force-prefers-reduced-motion", "--disable-gpu", ...asRoot, ...flags],
  });
}

/** The history's length keeps a reload from bringing the same shuffles again. */
const SEED_SHUFFLES = `Math.random = (${generator})(${SEED} + history.length)`;

function keepCopies() {
  if (navigator.clipboard) navigator.clipboard.writeText = async (text) => (window.copied = text);
}

export async function openSite(flags = []) {
  const files = sirv(DIST, { dev: true });
  /** Answers a request in place of the files, if it returns true. */
  let intercept;
  const server = createServer((request, response) => {
    if (!intercept?.(request, response)) files(request, response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const address = `http://127.0.0.1:${server.address().port}/`;
  const browser = await launch(flags);
  return {
    address,
    intercept: (handler) => void (intercept = handler),

    /**
     * Runs `use` on a first visit, which must raise no error and ask no other site for anything. It
     * opens the page at `hash`, if there is one. `prepare` runs in each page before the page's scripts.
     */
    async visit(hash, use, { prepare, viewport = { width: 1280, height: 900 } } = {}) {
      const [context, faults] = [await browser.createBrowserContext(), []];
      const isOwn = (url) => url.startsWith(address) || /^(blob|data):/.test(url);
      async function newTab() {
        const page = await context.newPage();
        page.on("pageerror", (error) => faults.push(error.message));
        page.on("request", (request) => isOwn(request.url()) || faults.push(request.url()));
        await page.setViewport(viewport);
        for (const script of [SEED_SHUFFLES, keepCopies, prepare ?? []].flat())
          await page.evaluateOnNewDocument(script);
        return new Visitor(page, address);
      }
      try {
        const visitor = await newTab();
        if (hash !== undefined) await visitor.open(hash);
        await use(visitor, newTab);
        assert.deepEqual(faults, []);
      } finally {
        intercept = undefined;
        await context.close();
      }
    },

    async close() {
      await browser.close();
      server.close();
      server.closeAllConnections();
    },
  };
}
