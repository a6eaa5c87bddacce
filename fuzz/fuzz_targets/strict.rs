//! A file is valid exactly when writing out what the tolerant reader finds in it gives it back.
#![no_main]

use inarow::Case;
use inarow::Reader;
use inarow::internals::{Dialect, validate};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let cases: Vec<Case> = Reader::new(text).flatten().collect();
    for dialect in [Dialect::Uva, Dialect::Kattis, Dialect::Waterloo] {
        let in_limits = |case: &Case| {
            let (rows, cols) = (case.board.size().rows(), case.board.size().cols());
            rows == cols && rows <= dialect.max_side() && case.rules.win_length() <= rows as u64
        };
        let counted_right = cases.len() == 1 || (dialect.is_counted() && !cases.is_empty());
        let valid =
            counted_right && cases.iter().all(in_limits) && dialect.file(&cases).as_bytes() == text;
        assert_eq!(validate(text, dialect, drop).is_ok(), valid, "{dialect:?}");
    }
});
