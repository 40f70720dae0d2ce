#!/usr/bin/env bash
# Builds the npm package into web/package/, and on it the web page into web/dist/, which any static file
# server can serve. It needs Rust and Node.js.
set -euo pipefail
cd "$(dirname "$0")/.."

target=wasm32-unknown-unknown
build=${CARGO_TARGET_DIR:-target}
rustup target add $target

# Less inlining keeps the download small, and the last flag keeps the builder's home folder out of it.
flags=(-Ctarget-feature=+simd128 -Cllvm-args=-inline-threshold=75 "--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo")
CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]}") \
    cargo build --quiet --profile web --target $target --package tilebase-web
cargo run --quiet --config profile.dev.opt-level=0 --package tilebase-bind -- \
    "$build/$target/web/tilebase_web.wasm" web/library/generated

cd web
npm ci --silent
npm run --silent bundle
echo "web/dist holds $(cat dist/* | wc -c) bytes"
