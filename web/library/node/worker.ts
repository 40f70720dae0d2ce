// A worker under Node.js, whose tables are files in a folder.

import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";
import { parentPort } from "node:worker_threads";

import type { Request } from "../protocol.js";
import { answer, type TableStorage } from "../worker.js";

function storageIn(folder: string): TableStorage {
  const length = (name: string): number | undefined => {
    try {
      return fs.statSync(join(folder, name)).size;
    } catch {
      return undefined;
    }
  };
  return {
    length,
    read(name, bytes) {
      if (length(name) === undefined) return false;
      const file = fs.openSync(join(folder, name), "r");
      try {
        // What is cut short fails its hash.
        for (let done = 0, more = 1; more > 0 && done < bytes.length; done += more)
          more = fs.readSync(file, bytes.subarray(done));
      } finally {
        fs.closeSync(file);
      }
      return true;
    },
    write(name, image) {
      // Other processes may share the folder, and must never see half a table.
      const staged = join(folder, `.${randomUUID()}.tmp`);
      fs.mkdirSync(folder, { recursive: true });
      try {
        fs.writeFileSync(staged, image);
        // Another one may have got there first, and have its file mapped.
        if (length(name) === undefined) fs.renameSync(staged, join(folder, name));
      } finally {
        fs.rmSync(staged, { force: true });
      }
    },
    remove: (name) => fs.rmSync(join(folder, name), { force: true }),
  };
}

parentPort?.on("message", (request: Request) =>
  answer(request, storageIn(request.tables as string), (reply) => parentPort?.postMessage(reply)),
);
