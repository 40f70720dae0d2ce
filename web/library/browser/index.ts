// The npm package in a browser.

export * from "../index.js";
export { defaultMemory, storedTables } from "./tables.js";
