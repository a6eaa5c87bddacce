//! Fuzzes the reader of pasted boards. It must not panic, its errors must be short and free of
//! control characters, and its results must not depend on how the input is split into reads.
#![no_main]

#[allow(dead_code, reason = "only its chunked source is needed here")]
#[path = "../../tests/common/transcript.rs"]
mod transcript;

use inarow::{Reader, Size};
use transcript::Chunked;

const MARKS: [&str; 4] = ["X,O, ", "x,o,b", "1,2,0", "black,white,"];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    // The last input byte selects the values of `--size` and `--marks`. A line feed leaves both
    // unset, so an ordinary board file works as a seed input for the fuzzer.
    let Some((text, &[choice])) = data.split_last_chunk() else { return };
    let read = |chunks| {
        let mut reader = Reader::new(Chunked::new(text, chunks));
        if let Ok(size) = Size::new(usize::from(choice >> 6), usize::from(choice >> 4 & 3) + 1) {
            reader = reader.with_size(size);
        }
        if let Some(marks) = MARKS.get(usize::from(choice & 15)) {
            reader = reader.with_marks(marks.parse().unwrap());
        }
        let cases: Vec<_> = reader.by_ref().map(|case| case.map_err(|it| it.to_string())).collect();
        (cases, Vec::from_iter(std::iter::from_fn(|| reader.take_warning())))
    };
    let whole = read(&[]);
    assert_eq!(whole, read(&[1, 5]));
    for message in whole.0.iter().filter_map(|case| case.as_ref().err()) {
        assert!(message.len() < 500 && !message.contains(char::is_control), "{message}");
    }
});
