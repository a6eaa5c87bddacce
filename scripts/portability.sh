#!/usr/bin/env bash
# Builds everything with the oldest supported Rust, and runs the library's tests for aarch64 under
# an emulator, so that the NEON path runs. It needs micromamba, and Debian's qemu-user and
# gcc-aarch64-linux-gnu.
set -euo pipefail
cd "$(dirname "$0")/.."

version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml).0
target=aarch64-unknown-linux-gnu
toolchain=${TOOLCHAIN:-$PWD/target/rust-$version}
[ -x "$toolchain/bin/cargo" ] ||
    micromamba create -y -q -p "$toolchain" -c conda-forge "rust=$version" "rust-std-$target=$version"

export PATH="$toolchain/bin:$PATH" CARGO_TARGET_DIR=target/portability
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
rustc --version
cargo check --locked --all-targets
cargo test --locked --target $target --no-default-features --features internals --test library -- --skip slow_
