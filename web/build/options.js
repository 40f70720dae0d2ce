// Writes the type of a request's options from the library's own table of them.

import { readFileSync, writeFileSync } from "node:fs";

import { initSync, requestOptions } from "../library/generated/tilebase_web.js";

function typeOf(placeholder) {
  if (placeholder === "") return "boolean";
  if (/^[a-z|]+$/.test(placeholder)) return `"${placeholder.replaceAll("|", '" | "')}"`;
  if (/^([A-Z]|SECONDS|PERCENT)$/.test(placeholder)) return "number";
  if (placeholder.endsWith("GRID"))
    return "string | readonly (readonly (string | number | null)[])[]";
  return placeholder === "NAME" ? "string" : "string | readonly (number | string)[]";
}

export function writeOptions(wasm, path) {
  initSync({ module: readFileSync(wasm) });
  const fields = requestOptions().map(
    ([name, placeholder, help]) =>
      `  /** ${help.replaceAll("*/", "* /")} */\n  ${name}?: ${typeOf(placeholder)};\n`,
  );
  writeFileSync(path, `export interface RequestOptions {\n${fields.join("")}}\n`);
}
