// Numbers and errors as the page writes them.

export function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

export function byteSize(bytes: number): string {
  const [unit, size] = bytes < 1e6 ? ["kB", 1e3] : bytes < 1e9 ? ["MB", 1e6] : ["GB", 1e9];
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

export const sizeName = ({ rows, cols }: { rows: number; cols: number }): string =>
  `${rows} × ${cols}`;

/** The package's message, with its options named as the fields for pasting name them. */
export function sentence(error: unknown): string {
  const field = (_: string, name: string): string => `“${capitalised(name)}”`;
  const text = (error instanceof Error ? error.message : String(error))
    .replace(/, or give `moves: [^`]*`/, "")
    .replace(/, or number them and give `colours`/, "")
    .replace(/`(size|goal|blank|column|pairs)`/g, field);
  return `${capitalised(text)}.`;
}

function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
