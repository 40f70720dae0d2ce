#!/usr/bin/env bash
# Runs the Rust tests for another system on x86-64 Linux: for Windows under Wine, or for 64-bit Arm
# Linux under qemu-user. Further arguments go to `cargo test`.
#
#   scripts/test-emulated.sh windows|aarch64 [ARGUMENTS…]
#
# It needs rustup, and these Debian packages:
#
#   windows: wine wine64 gcc-mingw-w64-x86-64
#   aarch64: qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
set -euo pipefail
cd "$(dirname "$0")/.."

prepare_windows() {
    target=x86_64-pc-windows-gnu
    export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine
    export WINEPREFIX=$scratch/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
    # This test puts < in a file name.
    skipped=(--skip mirror_images_can_be_left_out)
    [[ -d $WINEPREFIX ]] || wine wineboot --init

    # Rust's standard library gets random numbers from a library that Wine 8 lacks.
    local library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    [[ -e $library ]] || x86_64-w64-mingw32-gcc -shared -o "$library" -x c - -ladvapi32 <<'END'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) {
    return RtlGenRandom(bytes, count);
}
END
}

prepare_aarch64() {
    target=aarch64-unknown-linux-gnu
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=$scratch/run-aarch64
    export QEMU_LD_PREFIX=/usr/aarch64-linux-gnu
    # Later models have features that are slow to emulate.
    export QEMU_CPU=cortex-a72

    # The tests start the command, which the kernel cannot do by itself. So a script takes its place.
    # Some tests run it as another user, who may not be let into the build folder.
    emulated=$(mktemp -d)
    trap 'rm -rf "$emulated"' EXIT
    chmod 755 "$emulated"
    export TILEBASE_BUILT=$build/$target/debug/tilebase TILEBASE_EMULATED=$emulated/tilebase
    cat >"$scratch/run-aarch64" <<'END'
#!/bin/sh
set -e
if [ -e "$TILEBASE_BUILT" ] && [ ! -e "$TILEBASE_EMULATED" ]; then
    mv "$TILEBASE_BUILT" "$TILEBASE_EMULATED"
    printf '#!/bin/sh\nexec qemu-aarch64 "$TILEBASE_EMULATED" "$@"\n' >"$TILEBASE_BUILT"
    chmod 755 "$TILEBASE_BUILT" "$TILEBASE_EMULATED"
fi
exec qemu-aarch64 "$@"
END
    chmod +x "$scratch/run-aarch64"
}

build=$(realpath -m "${CARGO_TARGET_DIR:-target}")
scratch=$build/emulated
skipped=()
mkdir -p "$scratch"
case ${1:-} in
windows | aarch64) "prepare_$1" ;;
*) echo "usage: $0 windows|aarch64 [ARGUMENTS OF cargo test…]" >&2 && exit 2 ;;
esac
shift

rustup target add "$target"
# The ordinary tests have the debug checks, which would make these several times slower.
export CARGO_PROFILE_DEV_DEBUG_ASSERTIONS=false CARGO_PROFILE_DEV_OVERFLOW_CHECKS=false
export CARGO_PROFILE_DEV_DEBUG=false
[[ " $* " == *" -- "* ]] || set -- "$@" --
cargo test --target "$target" --no-fail-fast "$@" ${skipped[@]+"${skipped[@]}"}
