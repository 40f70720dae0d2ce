// The command line, whose results the page and the package must share.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const COMMAND =
  process.env.TILEBASE ?? fileURLToPath(new URL("../../target/debug/tilebase", import.meta.url));

export const run = (args, input) =>
  execFileSync(COMMAND, args, { input, encoding: "utf8", stdio: "pipe" }).trim();

export const records = (args, input) =>
  run([...args, "--format", "json"], input)
    .split("\n")
    .map((line) => JSON.parse(line));

export const generated = (...args) =>
  run(["generate", ...args])
    .split("\n")
    .filter((line) => !line.startsWith("#"));
