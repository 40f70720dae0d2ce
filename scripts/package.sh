#!/usr/bin/env bash
# Builds the wheel and the command into dist/. On Linux, both run on glibc 2.17 and later.
set -euo pipefail
cd "$(dirname "$0")/.."

build=${CARGO_TARGET_DIR:-target}
target=$(rustc --print host-tuple)
version=$(cargo pkgid tilebase)
name=tilebase-${version##*[#@]}-$target

"${PYTHON:-python3}" -m venv "$build/packaging"
tools=$(cd "$build/packaging" && pwd)
# Windows calls the folder Scripts.
PATH=$tools/bin:$tools/Scripts:$PATH
install() { python -m pip install --quiet --disable-pip-version-check "$@"; }

if [[ $target == *-linux-gnu ]]; then
    install 'maturin[zig]>=1.9.4,<2' cargo-zigbuild
    maturin build --release --locked --strip --zig --compatibility manylinux2014 --out dist
    cargo zigbuild --release --locked --target "$target.2.17"
else
    install 'maturin>=1.9.4,<2'
    maturin build --release --locked --strip --out dist
    # Windows does not come with vcruntime140.dll. Python does, so the wheel may use it.
    [[ $target != *-windows-msvc ]] || export RUSTFLAGS="${RUSTFLAGS:-} -Ctarget-feature=+crt-static"
    cargo build --release --locked --target "$target"
fi

program=tilebase
[[ $target != *-windows-* ]] || program+=.exe
mkdir -p "$build/$name"
cp "$build/$target/release/$program" LICENSE-* "$build/$name"
tar -czf "dist/$name.tar.gz" -C "$build" "$name"
ls dist
