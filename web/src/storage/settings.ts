// What the player has chosen for all games. tests/fixtures/settings-v1.json must always open.

import { readRecord, writeRecord } from "./local.js";

const [NAME, VERSION] = ["settings", 1];

export interface Settings {
  /** A data address. */
  picture?: string;
  hidesNumbers?: boolean;
  /** The most that all tables may take, if the player has allowed more than the default. */
  tableBytes?: number;
}

/** `undefined` for those of a later release, which are left as they are. */
function read(): Settings | undefined {
  try {
    const { version, ...stored } = JSON.parse(readRecord(NAME) ?? "") as { version: number };
    return version === VERSION ? stored : undefined;
  } catch {
    return {};
  }
}

export const settings: Settings = read() ?? {};

/** The change holds for this visit in any case. Says whether it is kept for the next. */
export function changeSettings(change: Settings): boolean {
  Object.assign(settings, change);
  // Another tab may have changed the others.
  const stored = read();
  return !!stored && writeRecord(NAME, JSON.stringify({ version: VERSION, ...stored, ...change }));
}
