// Does one job of `timings.py` through the npm package: `driver.mjs PACKAGE JOB`.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, text] = process.argv.slice(2);
// A package can find itself by its name.
const entry = createRequire(join(folder, "package.json")).resolve("tilebase");
const { generate, review, solve } = await import(pathToFileURL(entry));

const job = JSON.parse(text);
const camelCase = (name) => name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
const given = Object.entries(job.options).filter(([name]) => name !== "threads");
const options = Object.fromEntries(given.map(([name, value]) => [camelCase(name), value]));
const lines = (path) => readFileSync(path, "utf8").match(/^[^#\n].*/gm);

const works = {
  async solve() {
    for (const board of lines(job.boards)) await solve(board, options);
  },
  async review() {
    const answers = lines(job.answers).map((line) => JSON.parse(line).moves);
    for (const [nth, board] of lines(job.boards).entries()) {
      await review(board, answers[nth], options);
    }
  },
  generate: () => generate({ size: job.size, count: job.count, seed: job.seed, ...options }),
};

try {
  await works[job.work]();
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
