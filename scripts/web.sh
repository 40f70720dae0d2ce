#!/usr/bin/env bash
# Builds the web page into web/dist/, which any static file server can serve. It needs Rust and Node.js.
set -euo pipefail
cd "$(dirname "$0")/.."

target=wasm32-unknown-unknown
build=${CARGO_TARGET_DIR:-target}
rustup target add $target

# The second flag keeps the builder's home folder out of the page.
CARGO_ENCODED_RUSTFLAGS="-Ctarget-feature=+simd128"$'\x1f'"--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo" \
    cargo build --quiet --profile web --target $target --package tilebase-web
cargo run --quiet --config profile.dev.opt-level=0 --package tilebase-bind -- \
    "$build/$target/web/tilebase_web.wasm" web/generated

cd web
npm ci --silent
rm -rf dist
cp -r public dist
cp generated/tilebase_web_bg.wasm dist/tilebase.wasm
npm run --silent bundle
echo "web/dist holds $(cat dist/* | wc -c) bytes"
