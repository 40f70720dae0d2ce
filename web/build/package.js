// Makes the npm package in web/package/, from web/library/.

import { execSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";

import { buildSync } from "esbuild";

import { writeOptions } from "./options.js";

const WASM = "library/generated/tilebase_web_bg.wasm";

rmSync("package", { recursive: true, force: true });
writeOptions(WASM, "library/generated/options.ts");
execSync("npx tsc --project library", { stdio: "inherit" });

for (const [platform, entry, workerFormat] of [
  ["browser", "library/browser/index.ts", "iife"],
  ["node", "library/index.ts", "cjs"],
]) {
  const settings = { platform, bundle: true, target: "es2022", logLevel: "warning" };
  const worker = buildSync({
    ...settings,
    entryPoints: [`library/${platform}/worker.ts`],
    format: workerFormat,
    minify: true,
    write: false,
  });
  buildSync({
    ...settings,
    entryPoints: [entry],
    format: "esm",
    define: { WORKER_SCRIPT: JSON.stringify(worker.outputFiles[0].text) },
    outfile: `package/${platform}.js`,
  });
}

const manifest = JSON.parse(readFileSync("library/manifest.json", "utf8"));
const [, version] = /^version = "(.*)"/m.exec(readFileSync("../Cargo.toml", "utf8"));
writeFileSync("package/package.json", JSON.stringify({ ...manifest, version }, null, 2));
copyFileSync(WASM, "package/tilebase.wasm");
copyFileSync("../docs/javascript.md", "package/README.md");
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"])
  copyFileSync(`../${licence}`, `package/${licence}`);
