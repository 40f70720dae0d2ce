// Runs a WASI program with its arguments, as cargo asks of a runner. It sees one folder of tables.

import { readFileSync } from "node:fs";
import { WASI } from "node:wasi";

const args = process.argv.slice(2);
const env = { KERNEL_TEST_TABLES: "/tables" };
const preopens = { "/tables": process.env.KERNEL_TEST_TABLES };
const wasi = new WASI({ version: "preview1", args, env, preopens });
const { instance } = await WebAssembly.instantiate(readFileSync(args[0]), wasi.getImportObject());
process.exitCode = wasi.start(instance);
