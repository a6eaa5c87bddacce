//! Fuzzes the code behind `inarow check`, which compares a solution's output with the right
//! answers. It must agree with a simple word-by-word comparison, and its messages must be short and
//! free of control characters.
#![no_main]

use inarow::Verdict;
use inarow::internals::{Checker, Comparison, Words};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((output, &[choice, first, second])) = data.split_last_chunk() else { return };
    let ignore_case = choice & 4 != 0;
    let right = [first, second, first / 5].map(|byte| Verdict::ALL[usize::from(byte % 5)]);
    let right = &right[..usize::from(choice & 3)];

    let (comparison, words) =
        (Comparison::Lenient { case_sensitive: !ignore_case }, Words::default());
    let mut checker = Checker::new(output, comparison, &words);
    let wrong = right.iter().find_map(|&verdict| checker.answer(verdict.as_str(), None).unwrap());
    let message = wrong.or_else(|| checker.end().unwrap()).map(|mismatch| mismatch.to_string());
    assert!(message.iter().all(|text| text.len() < 250 && !text.contains(char::is_control)));

    // Compare the checker with a simple word-by-word comparison, unless the output may start with a
    // byte order mark. The checker decodes such output first, with a decoder that the fuzz target
    // `tolerant.rs` covers.
    if output.first().is_none_or(u8::is_ascii) {
        let text = if ignore_case { output.to_ascii_uppercase() } else { output.to_vec() };
        let words =
            text.split(|byte| b" \t\n\x0B\x0C\r".contains(byte)).filter(|word| !word.is_empty());
        let expected =
            right.iter().flat_map(|verdict| verdict.as_str().split(' ').map(str::as_bytes));
        assert_eq!(message.is_none(), words.eq(expected));
    }
});
