// The tables that workers have built, kept in IndexedDB, and the memory that they may take.

import { clear, createStore, del, entries, set, type UseStore } from "idb-keyval";

const MOST_MEMORY = 1e9;
/** Tables that cannot be kept are built on every visit, so they are to be quick to build. */
const MEMORY_WITHOUT_STORAGE = 128e6;
/** Only some browsers tell the device's memory, and the others may be on a small phone. */
const ASSUMED_GIGABYTES = 1;

/** Fires `change` when a table comes or goes. Each is stored as its file's bytes, under its name. */
class StoredTables extends EventTarget {
  /** Whether the browser has refused to store tables. They then last for this visit. */
  isRefused = false;
  private readonly unsaved = new Map<string, Blob>();
  private store: UseStore | undefined;

  /** Looks each time, since the user or another tab may have cleared them. */
  async all(): Promise<Map<string, Blob>> {
    const unsaved = [...this.unsaved];
    return new Map([...((await this.withStore(entries<string, Blob>)) ?? []), ...unsaved]);
  }

  async clear(): Promise<void> {
    this.unsaved.clear();
    this.isRefused = false;
    await this.withStore(clear);
    this.dispatchEvent(new Event("change"));
  }

  /** @internal */
  async keep(name: string, bytes: Blob | null): Promise<void> {
    if (bytes) this.unsaved.set(name, bytes);
    const isDone = await this.withStore(async (store) => {
      await (bytes ? set(name, bytes, store) : del(name, store));
      return true;
    });
    if (isDone || !bytes) this.unsaved.delete(name);
    this.dispatchEvent(new Event("change"));
  }

  /** Clearing the site's data closes the database, so a failure gets a second try. */
  private async withStore<Value>(
    use: (store: UseStore) => Promise<Value>,
  ): Promise<Value | undefined> {
    for (let tries = 0; tries < 2; tries++) {
      try {
        return await use((this.store ??= createStore("tilebase", "tables")));
      } catch {
        this.store = undefined;
      }
    }
    this.isRefused = true;
    return undefined;
  }
}

export const storedTables = new StoredTables();

/** The bytes that a solver uses unless it is given `memory`. */
export function defaultMemory(): number {
  const gigabytes = (navigator as { deviceMemory?: number }).deviceMemory ?? ASSUMED_GIGABYTES;
  const most = storedTables.isRefused ? MEMORY_WITHOUT_STORAGE : MOST_MEMORY;
  return Math.min(most, gigabytes * 0.25e9);
}
