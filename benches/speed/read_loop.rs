//! A program that only reads its input. The benchmark builds it with `rustc`, and gives the judge's
//! times as multiples of this program's time.

use std::io::{self, Read};

const PAGE: usize = 4096;
const CHUNK: usize = 128 * 1024;

fn main() -> io::Result<()> {
    // The buffer is page-aligned, as inarow's is. Some CPUs copy much more slowly to other addresses.
    let mut storage = vec![0; PAGE + CHUNK];
    let start = storage.as_ptr().addr().wrapping_neg() % PAGE;
    while io::stdin().read(&mut storage[start..start + CHUNK])? > 0 {}
    Ok(())
}
