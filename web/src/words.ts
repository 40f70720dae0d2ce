// Numbers and errors as the page writes them.

export function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

export function byteSize(bytes: number): string {
  const [unit, size] = bytes < 1e6 ? ["kB", 1e3] : ["MB", 1e6];
  return `${(bytes / size).toLocaleString("en", { maximumSignificantDigits: 3 })} ${unit}`;
}

export function fromNow(seconds: number): string {
  const units = [
    ["year", 31_557_600],
    ["day", 86_400],
    ["hour", 3600],
    ["minute", 60],
  ] as const;
  const [unit, length] = units.find(([, length]) => seconds >= 2 * length) ?? ["second", 1];
  const number = Number(Math.ceil(seconds / length).toPrecision(2));
  return new Intl.RelativeTimeFormat("en").format(number, unit);
}

/** The library's message, with advice about the command line's flags put in the page's terms. */
export function sentence(error: unknown): string {
  const text = (error instanceof Error ? error.message : String(error))
    .replace(/^line:(\d+)/, "line $1")
    .replace(/^line: /, "")
    .replace("with --size", "with the Size menu")
    .replace(/(; (if|to set it,) [^;]*|, or give )--[^;]*/g, "");
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}
