// The tables that workers have built, kept in IndexedDB, and the memory that they may take.

import { clear, createStore, del, entries, set, type UseStore } from "idb-keyval";

import { Signal } from "../signal.js";
import type { BuildNews } from "./protocol.js";

const MOST_MEMORY = 1e9;
/** Tables that cannot be kept are built on every visit, so they are to be quick to build. */
const MEMORY_WITHOUT_STORAGE = 128e6;
const LEAST_MEMORY = 16e6;

export class Tables {
  readonly changed = new Signal();
  readonly building = new Signal<BuildNews>();
  readonly blobs = new Map<string, Blob>();
  /** Only some browsers tell the device's gigabytes. */
  memory = Math.min(
    MOST_MEMORY,
    ((navigator as { deviceMemory?: number }).deviceMemory ?? 4) * 0.25e9,
  );
  isStorageRefused = false;
  isMemoryRefused = false;
  private store: UseStore | undefined;

  async load(): Promise<void> {
    await this.withStore(async (store) => {
      for (const [name, bytes] of await entries<string, Blob>(store)) this.blobs.set(name, bytes);
    });
  }

  async keep(name: string, bytes: Blob | null): Promise<void> {
    if (bytes) this.blobs.set(name, bytes);
    else this.blobs.delete(name);
    await this.withStore((store) => (bytes ? set(name, bytes, store) : del(name, store)));
  }

  async clear(): Promise<void> {
    this.blobs.clear();
    await this.withStore(clear);
  }

  /** Lowers the memory after a worker has run out of it. Says whether another try is worth it. */
  shrink(tried: number): boolean {
    this.memory = Math.max(LEAST_MEMORY, Math.min(this.memory, tried / 3));
    this.isMemoryRefused = true;
    this.changed.send();
    return this.memory < tried;
  }

  private async withStore(use: (store: UseStore) => Promise<void>): Promise<void> {
    try {
      await use((this.store ??= createStore("tilebase", "tables")));
    } catch {
      this.isStorageRefused = true;
      this.memory = Math.min(this.memory, MEMORY_WITHOUT_STORAGE);
    }
    this.changed.send();
  }
}
