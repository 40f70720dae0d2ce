// A browser's worker. It is too busy to write to IndexedDB, so it hands new tables to its page.

import type { Request } from "../protocol.js";
import { answer, type TableStorage } from "../worker.js";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

export interface TableNews {
  kind: "table";
  name: string;
  bytes: Blob | null;
}

/** A table is copied in pieces, so that it is never in memory twice. */
const PIECE = 1 << 24;

function storageOf(tables: Map<string, Blob>): TableStorage {
  const keep = (name: string, bytes: Blob | null): void => {
    if (bytes) tables.set(name, bytes);
    else tables.delete(name);
    postMessage({ kind: "table", name, bytes } satisfies TableNews);
  };
  return {
    length: (name) => tables.get(name)?.size,
    read(name, bytes) {
      const table = tables.get(name) ?? new Blob();
      try {
        for (let from = 0; from < table.size; from += PIECE) {
          const piece = new FileReaderSync().readAsArrayBuffer(table.slice(from, from + PIECE));
          bytes.set(new Uint8Array(piece), from);
        }
        return true;
      } catch (error) {
        if (error instanceof RangeError) throw error;
        // The browser has deleted what was behind it.
        keep(name, null);
        return false;
      }
    },
    write: (name, image) => keep(name, new Blob([image])),
    remove: (name) => keep(name, null),
  };
}

onmessage = ({ data }: MessageEvent<Request>): void =>
  answer(data, storageOf(data.tables as Map<string, Blob>), (reply) => postMessage(reply));
