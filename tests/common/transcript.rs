//! Runs one input through every code path of the board reader, and asserts that all paths agree.

use std::io::{self, Read};

use inarow::internals::{Groups, Next, ReaderSettings, levels};
use inarow::{ReadError, Reader, Size, Warning};

/// A `Read` source that returns `data` in short reads, cycling through the given read sizes. With
/// no sizes, reads are not limited.
pub struct Chunked<'a> {
    data: &'a [u8],
    sizes: std::iter::Cycle<std::slice::Iter<'a, usize>>,
}

impl<'a> Chunked<'a> {
    pub fn new(data: &'a [u8], sizes: &'a [usize]) -> Self {
        Self { data, sizes: sizes.iter().cycle() }
    }
}

impl Read for Chunked<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let count = self.sizes.next().map_or(into.len(), |&size| size.clamp(1, into.len()));
        self.data.read(&mut into[..count])
    }
}

/// Everything that the board reader reports for one input.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Transcript {
    /// The case number, line number and verdict of each case.
    pub cases: Vec<(u64, u64, &'static str)>,
    /// The reader's warnings, followed by its error if there was one.
    pub messages: Vec<String>,
}

impl Transcript {
    pub fn verdicts(&self) -> Vec<&'static str> {
        self.cases.iter().map(|case| case.2).collect()
    }

    fn close(mut self, take: impl FnMut() -> Option<Warning>, error: Option<ReadError>) -> Self {
        self.messages.extend(std::iter::from_fn(take).map(|warning| warning.to_string()));
        self.messages.extend(error.map(|error| error.to_string()));
        self
    }
}

/// Reads `input` with the board reader's fast paths turned off, and returns the results. Asserts
/// that the fast paths give the same results at every SIMD level, both when the input arrives at
/// once and when it arrives in pieces of the sizes in `chunks`.
pub fn read_every_way(input: &[u8], size: Option<Size>, chunks: &[usize]) -> Transcript {
    read_with_marks(input, size, None, chunks)
}

/// Reads `input` through every code path of the reader, with `marks` as the value of `--marks`.
/// Asserts that all paths agree, and returns their common results.
pub fn read_with_marks(
    input: &[u8],
    size: Option<Size>,
    marks: Option<&str>,
    chunks: &[usize],
) -> Transcript {
    let reader = |chunks, level| {
        let mut reader = Reader::new(Chunked::new(input, chunks)).with_level(level);
        if let Some(marks) = marks {
            reader = reader.with_marks(marks.parse().unwrap());
        }
        if let Some(size) = size { reader.with_size(size) } else { reader }
    };
    let plain = by_cases(reader(&[], None));
    assert_eq!(by_cases(reader(chunks, None)), plain, "plain, in reads of {chunks:?}");
    for (name, level) in levels() {
        for chunks in [&[], chunks] {
            assert_eq!(
                by_cases(reader(chunks, Some(level))),
                plain,
                "{name}, in reads of {chunks:?}"
            );
            assert_eq!(
                by_groups(reader(chunks, Some(level))),
                plain.0,
                "{name}, verdicts only, in reads of {chunks:?}"
            );
        }
    }
    plain.0
}

fn by_cases(mut reader: Reader<impl Read>) -> (Transcript, Vec<(inarow::Case, inarow::Ruling)>) {
    let (mut transcript, mut judged, mut error) = (Transcript::default(), Vec::new(), None);
    for case in &mut reader {
        match case {
            Ok(case) => {
                let ruling = case.rules.judge(&case.board);
                transcript.cases.push((case.number, case.line, ruling.verdict().as_str()));
                judged.push((case, ruling));
            }
            Err(fault) => assert!(error.replace(fault).is_none(), "a second error"),
        }
    }
    (transcript.close(|| reader.take_warning(), error), judged)
}

pub fn by_groups(reader: Reader<impl Read>) -> Transcript {
    let (mut transcript, mut verdicts) = (Transcript::default(), reader.verdicts());
    let error = loop {
        match verdicts.next_group() {
            Ok(Some(Next::Group(group))) => {
                transcript.messages.extend(group.warnings.iter().map(ToString::to_string));
                for (index, verdict) in group.verdicts.iter().enumerate() {
                    let (number, line) = group.case(index);
                    transcript.cases.push((number, line, verdict.as_str()));
                }
            }
            ended => break ended.err(),
        }
    };
    transcript.close(|| verdicts.take_warning(), error)
}
