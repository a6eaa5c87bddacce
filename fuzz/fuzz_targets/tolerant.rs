//! Fuzzes the board reader. Its fast paths must agree with the plain reader however the input is
//! split into reads, and every verdict must agree with the naive oracle.
#![no_main]

#[path = "../../tests/common/oracle.rs"]
mod oracle;
#[path = "../../tests/common/transcript.rs"]
mod transcript;

use inarow::{Reader, Size};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    // The board size and two read lengths come from the last three input bytes, so that any board
    // file works as a seed.
    let Some((text, &[shape, first, second])) = data.split_last_chunk() else { return };
    let size = Size::new(usize::from(shape >> 4), usize::from(shape & 15)).ok();
    let verdicts =
        transcript::read_every_way(text, size, &[first.into(), second.into()]).verdicts();

    let reader = Reader::new(text);
    let reader = if let Some(size) = size { reader.with_size(size) } else { reader };
    for (case, verdict) in reader.flatten().zip(verdicts) {
        let opinion = oracle::Grid::new(&case.board).judge(case.rules.win_length() as usize);
        assert_eq!(verdict, opinion.verdict());
        if let inarow::Ruling::Won { last_moves, runs, .. } = case.rules.judge(&case.board) {
            assert!(last_moves.iter().map(|point| (point.row, point.col)).eq(opinion.last_moves));
            assert_eq!(runs.len(), opinion.lines.len());
        }
    }
});
