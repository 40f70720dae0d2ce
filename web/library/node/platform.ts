import { readFile } from "node:fs/promises";
import { homedir, totalmem } from "node:os";
import { join, resolve } from "node:path";
import process from "node:process";
import { Worker } from "node:worker_threads";

import type { Platform } from "../protocol.js";

const MOST_MEMORY = 2e9;

/** It is worked out once, since asking the system takes longer than an easy board does. */
let defaultMemory: number | undefined;

/** Where the command keeps its tables too. */
function defaultFolder(): string {
  const { TILEBASE_TABLES, LOCALAPPDATA, XDG_CACHE_HOME } = process.env;
  const caches: Partial<Record<NodeJS.Platform, string>> = {
    darwin: join(homedir(), "Library", "Caches"),
    win32: LOCALAPPDATA || join(homedir(), "AppData", "Local"),
  };
  const cache = caches[process.platform] ?? (XDG_CACHE_HOME || join(homedir(), ".cache"));
  return TILEBASE_TABLES || join(cache, "tilebase");
}

export const platform: Platform = {
  download: (source) => readFile(source ?? new URL("./tilebase.wasm", import.meta.url)),

  start(hear) {
    // The caller's flags, such as --input-type, are not meant for this script.
    const worker = new Worker(WORKER_SCRIPT, { eval: true, execArgv: [] });
    worker.on("message", hear);
    worker.on("error", ({ message }) => hear({ kind: "crashed", message }));
    return {
      send(request) {
        worker.ref();
        worker.postMessage(request);
      },
      rest: () => worker.unref(),
      end: () => void worker.terminate(),
    };
  },

  tables: (folder) => Promise.resolve(resolve(folder ?? defaultFolder())),
  memory: () =>
    (defaultMemory ??= Math.floor(
      Math.min(MOST_MEMORY, totalmem() / 2, (process.constrainedMemory() || Infinity) / 2),
    )),
  disk: () => process.env.TILEBASE_DISK || undefined,
};
