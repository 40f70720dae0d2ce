#!/usr/bin/env bash
# Compares the WebAssembly vector kernel with its plain twin, node for node. It needs Rust and Node.js.
#
# The page has the same kernel, but its target can neither choose tests nor print. So these run on WASI.
set -euo pipefail
cd "$(dirname "$0")/.."

# Building the tables takes WebAssembly a minute, so the same tests do that natively first.
KERNEL_TEST_TABLES=$(mktemp -d)
export KERNEL_TEST_TABLES
trap 'rm -rf "$KERNEL_TEST_TABLES"' EXIT
cargo test --quiet --lib the_vector_kernel_is_chosen

target=wasm32-wasip1
rustup target add $target
# With fast calls, Node's WASI can crash once the program's memory has grown.
export CARGO_TARGET_WASM32_WASIP1_RUNNER="node --no-warnings --no-turbo-fast-api-calls $PWD/scripts/run-wasi.mjs"
# Tests that only Unix runs leave their imports unused.
export CARGO_ENCODED_RUSTFLAGS=-Ctarget-feature=+simd128$'\x1f'-Aunused-imports

# With --nocapture a failure is printed before it ends the program. No test at all is a failure too.
cargo test --target $target --no-default-features --lib --config profile.dev.debug=false \
    --config profile.dev.opt-level=1 --config 'profile.dev.package."*".opt-level=0' -- \
    --nocapture the_vector_kernel_is_chosen simd::tests |
    awk '{ print } /the_vector_kernel_is_chosen.* ok$/ { compared = 1 } END { exit !compared }'
