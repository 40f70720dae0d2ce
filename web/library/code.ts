// The WebAssembly code, which is compiled once for this thread and all workers.

import { platform } from "#platform";

import init from "./generated/tilebase_web.js";

/** The smallest module that needs SIMD: it has one function type, which returns a vector. */
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123];

let compiled: Promise<WebAssembly.Module> | undefined;

/** Why the code could not be loaded. */
export class LoadError extends Error {
  override readonly name = "LoadError";

  constructor(
    readonly reason: "download" | "unsupported",
    message: string,
  ) {
    super(message);
  }
}

async function compile(source: string | URL | undefined): Promise<WebAssembly.Module> {
  if (typeof WebAssembly !== "object" || !WebAssembly.validate(new Uint8Array(SIMD_PROBE)))
    throw new LoadError("unsupported", "tilebase needs WebAssembly with SIMD");
  try {
    const code = await WebAssembly.compile(await platform.download(source));
    await init({ module_or_path: code });
    return code;
  } catch (error) {
    throw new LoadError(
      "download",
      `tilebase.wasm could not be loaded: ${(error as Error).message}`,
    );
  }
}

/** After a failure, the next call tries again. */
export function loadCode(source?: string | URL): Promise<WebAssembly.Module> {
  return (compiled ??= compile(source).catch((error: unknown) => {
    compiled = undefined;
    throw error;
  }));
}
