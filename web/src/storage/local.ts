// Records in localStorage. It writes at once, so a record survives a page that is about to close.

const PREFIX = "tilebase.";

/** A browser that refuses storage has no records. */
function orNothing<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export function readRecord(name: string): string | undefined {
  return orNothing(() => localStorage.getItem(PREFIX + name) ?? undefined);
}

/** Says whether the browser took it. */
export function writeRecord(name: string, text: string): boolean {
  return orNothing(() => (localStorage.setItem(PREFIX + name, text), true)) ?? false;
}

export function removeRecord(name: string): void {
  orNothing(() => localStorage.removeItem(PREFIX + name));
}

export function recordNames(start: string): string[] {
  const keys = orNothing(() => Object.keys(localStorage)) ?? [];
  return keys
    .filter((key) => key.startsWith(PREFIX + start))
    .map((key) => key.slice(PREFIX.length));
}
