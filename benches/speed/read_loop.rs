//! The yardstick: a process that only reads its input. The benchmark builds it with `rustc`.

use std::io::{self, Read};

const PAGE: usize = 4096;
const CHUNK: usize = 128 * 1024;

fn main() -> io::Result<()> {
    // Page-aligned like the product's buffer: some CPUs copy far slower to other places.
    let mut storage = vec![0; PAGE + CHUNK];
    let start = storage.as_ptr().addr().wrapping_neg() % PAGE;
    while io::stdin().read(&mut storage[start..start + CHUNK])? > 0 {}
    Ok(())
}
