// Makes the page in web/dist/, from web/src/ and the package. Each file's name has its hash, so a
// browser's cache cannot mix the files of two deployments.

import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";

import { buildSync } from "esbuild";

rmSync("dist", { recursive: true, force: true });
cpSync("public", "dist", { recursive: true });
const { metafile } = buildSync({
  entryPoints: ["src/main.ts", "src/styles/style.css"],
  alias: { tilebase: "./package/browser.js", "tilebase/tilebase.wasm": "./package/tilebase.wasm" },
  loader: { ".wasm": "file" },
  entryNames: "[name]-[hash]",
  bundle: true,
  format: "esm",
  minify: true,
  metafile: true,
  outdir: "dist",
  logLevel: "warning",
});

let page = readFileSync("public/index.html", "utf8");
for (const name of Object.keys(metafile.outputs).map((path) => basename(path)))
  page = page.replace(`"${name.replace(/-\w+\./, ".")}"`, `"${name}"`);
writeFileSync("dist/index.html", page);
