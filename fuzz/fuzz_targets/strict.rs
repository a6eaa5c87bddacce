//! Fuzzes the code behind `inarow validate`, by comparing it with the ordinary board reader. A file
//! must be accepted exactly when two things hold: the cases that the reader finds are within the
//! problem's limits, and writing those cases out again gives the same bytes.
#![no_main]

use inarow::internals::{Dialect, Overrides, Problem, TestInput, validate};
use inarow::{Case, Reader};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    for dialect in Dialect::ALL {
        let problem = Problem::new(dialect, &Overrides::default()).unwrap();
        let mut reader = Reader::new(text);
        if let Some(size) = dialect.size {
            reader = reader.with_size(size);
        }
        if let Some(marks) = dialect.marks() {
            reader = reader.with_marks(marks);
        }
        let cases: Vec<Case> = reader.flatten().collect();
        let is_allowed =
            |case: &Case| problem.request.admits(case) && problem.broken_limit(case).is_none();
        let valid = (1..=problem.max_cases()).contains(&(cases.len() as u64))
            && cases.iter().all(is_allowed)
            && TestInput::Boards(cases).text(&problem).as_bytes() == text;
        assert_eq!(validate(text, &problem, drop).is_ok(), valid, "{}", dialect.name);
    }
});
