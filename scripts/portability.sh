#!/usr/bin/env bash
# Checks the platforms that CI does not cover, all with the oldest supported Rust. It needs
# micromamba, Node.js, and Debian's packages qemu-user and gcc-aarch64-linux-gnu.
set -euo pipefail
cd "$(dirname "$0")/.."

WINDOWS=x86_64-pc-windows-msvc
MACOS=aarch64-apple-darwin
WEBASSEMBLY=wasm32-unknown-unknown
LINUX_ON_ARM=aarch64-unknown-linux-gnu

version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml).0
toolchain=${TOOLCHAIN:-$PWD/target/rust-$version}
if [ ! -d "$toolchain/lib/rustlib/$WEBASSEMBLY" ]; then
    micromamba create -y -q -p "$toolchain" -c conda-forge "rust=$version" \
        "rust-std-"{$WINDOWS,$MACOS,$WEBASSEMBLY,$LINUX_ON_ARM}"=$version"
fi
export PATH="$toolchain/bin:$PATH" CARGO_TARGET_DIR=target/portability RUSTFLAGS="-D warnings"
rustc --version

echo "== The code compiles for this machine, for Windows and for macOS"
cargo check --locked --all-targets
cargo check --locked --target $WINDOWS
cargo check --locked --target $MACOS

echo "== The library runs as WebAssembly"
export CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUNNER="node tests/webassembly/run.mjs"
cargo test --locked --target $WEBASSEMBLY --no-default-features --test webassembly

echo "== The library's quick tests pass on Arm, where the judge uses NEON"
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
cargo test --locked --target $LINUX_ON_ARM --no-default-features --features internals \
    --test library -- --skip slow_
