import type { Platform, Reply } from "../protocol.js";
import { defaultMemory, storedTables } from "./tables.js";
import type { TableNews } from "./worker.js";

const DEFAULT_DISK = 100e6;

/** Workers start from memory, so they need no file that a new deployment may have replaced. */
let script: string | undefined;

export const platform: Platform = {
  async download(source) {
    // Bundlers look for this form, and copy the file.
    const response = await fetch(source ?? new URL("./tilebase.wasm", import.meta.url));
    if (!response.ok) throw new Error(`the server answered with status ${response.status}`);
    return response.arrayBuffer();
  },

  start(hear) {
    script ??= URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));
    const worker = new Worker(script);
    worker.onerror = (): void =>
      hear({ kind: "crashed", message: "a worker could not be started" });
    worker.onmessage = ({ data }: MessageEvent<Reply | TableNews>): void => {
      if (data.kind === "table") void storedTables.keep(data.name, data.bytes);
      else hear(data);
    };
    return {
      send: (request) => worker.postMessage(request),
      rest() {},
      end: () => worker.terminate(),
    };
  },

  tables: () => storedTables.all(),
  memory: defaultMemory,
  disk: () => DEFAULT_DISK,
};
