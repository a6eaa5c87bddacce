//! Fuzzes the board reader. It must give the same results with and without its SIMD fast paths,
//! however the input is split into reads. Every verdict must agree with a naive reference judge.
#![no_main]

#[path = "../../tests/common/oracle.rs"]
mod oracle;
#[path = "../../tests/common/transcript.rs"]
mod transcript;

use inarow::{Reader, Size};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    // The last three input bytes choose the value of `--size`, and the lengths of the chunks in
    // which the rest is read. They come last so that an ordinary board file works as a seed input.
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
