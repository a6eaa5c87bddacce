//! Finds horizontal runs. A horizontal run is a sequence of consecutive set bits in a player's
//! bitboard. The zero bits after each row keep a run from continuing into the next row.

use std::ops::ControlFlow;

use fearless_simd::prelude::*;
use fearless_simd::{u16x32, u64x8};

use super::stretch::{OnRun, doubling_shifts};
use crate::grid::board::{Board, MARGIN, ORIGIN, Word, set_bits};
use crate::grid::geometry::Direction;
use crate::grid::player::Player;
use crate::grid::run::Run;

#[inline(always)]
pub(super) fn find_runs<S: Simd>(
    simd: S,
    board: &Board,
    length: usize,
    on_run: &mut OnRun<'_>,
) -> ControlFlow<()> {
    match length {
        _ if length > board.size().cols() => ControlFlow::Continue(()),
        ..=8 => find_short_runs::<S, 3>(simd, board, length, on_run),
        9..=32 => find_short_runs::<S, 5>(simd, board, length, on_run),
        33..=64 => find_short_runs::<S, 6>(simd, board, length, on_run),
        _ => find_long_runs(board, length, on_run),
    }
}

/// Reports the horizontal runs of at least `length` stones, for a `length` of at most 64.
///
/// Any `length` consecutive stones then lie within one 64-bit word, or cross one word boundary.
/// SIMD code tests four words at a time for both cases, and only the words that pass are examined
/// one by one.
#[inline(always)]
fn find_short_runs<S: Simd, const SHIFTS: usize>(
    simd: S,
    board: &Board,
    length: usize,
    on_run: &mut OnRun<'_>,
) -> ControlFlow<()> {
    debug_assert!(length <= 1 << SHIFTS);
    // `shifts` holds the distances for the repeated `bits &= bits >> shift` that finds `length`
    // stones in a row. It has a fixed size so that it stays in registers. Unused entries are 0, and
    // a shift by 0 changes nothing.
    let mut shifts = [0; SHIFTS];
    shifts.iter_mut().zip(doubling_shifts(length)).for_each(|(slot, shift)| *slot = shift as u32);

    let words = board.words();
    for (chunk_index, five_words) in words[MARGIN..].windows(5).step_by(4).enumerate() {
        let lanes = five_words.as_flattened();
        let here = u64x8::from_slice(simd, &lanes[..8]);
        let next = u64x8::from_slice(simd, &lanes[2..10]);
        // A run of 31 or more stones must fill an aligned group of 16 bits. Testing for a full
        // group is much cheaper than the exact test for a run.
        let has_full_group = here.bitcast::<u16x32<S>>().simd_eq(u16::MAX)
            | next.bitcast::<u16x32<S>>().simd_eq(u16::MAX);
        if length >= 31 && !has_full_group.any_true() {
            continue;
        }
        let mut starts_within_word = here;
        for shift in shifts {
            starts_within_word &= starts_within_word >> shift;
        }
        // Test for `length` stones in a row that continue into the next 64-bit word. Take this
        // word's top `length` bits. If the next word starts with k stones, then only the lowest k
        // of those bits may be gaps. Here is an example for a length of 4, with the lowest bit on
        // the right:
        //
        //   top of this word    1 1 0 1      two stones at its end
        //   gaps                0 0 1 0
        //   next word           1 0 1 1      two stones at its start
        //   !next | (next + 1)  1 1 0 0      every bit but the next word's first stones
        //   unmatched           0 0 0 0      2 + 2 make a run
        let gaps = !here >> (64 - length as u32);
        let unmatched = gaps & (!next | (next + 1));
        let lanes_with_stretch = starts_within_word.simd_ne(0) | unmatched.simd_eq(0);
        if lanes_with_stretch.any_true() {
            for lane in set_bits(lanes_with_stretch.to_bitmask()) {
                let index = MARGIN + chunk_index * 4 + lane / 2;
                let player = Player::BOTH[lane % 2];
                report_runs_in_word(board, player, index, &shifts, on_run)?;
            }
        }
    }
    ControlFlow::Continue(())
}

/// Calls `on_run` for each horizontal run of `player` that has at least the win length, and starts
/// in the 64-bit word `index` of the player's bitboard. `shifts` must be the result of
/// [`doubling_shifts`] for the win length.
#[inline(always)]
fn report_runs_in_word(
    board: &Board,
    player: Player,
    index: usize,
    shifts: &[u32],
    on_run: &mut OnRun<'_>,
) -> ControlFlow<()> {
    let [before, here, next] =
        [index - 1, index, index + 1].map(|at| board.words()[at][player as usize]);
    let stones = u128::from(next) << 64 | u128::from(here);
    let starts = shifts.iter().fold(stones, |starts, shift| starts & starts >> (shift % 64)) as u64;
    // A run starts only at a stone whose preceding bit is not a stone. `has_predecessor` marks the
    // bits that do follow a stone, so that each run is reported once.
    let has_predecessor = here << 1 | before >> 63;
    set_bits(starts & !has_predecessor)
        .try_for_each(|bit| on_run(run_from(board, player, index * 64 + bit)))
}

/// Returns the horizontal run of `player` whose first stone is at bit index `bit`.
#[inline(always)]
fn run_from(board: &Board, player: Player, bit: usize) -> Run {
    Run {
        player,
        from: board.point(bit),
        direction: Direction::Row,
        length: count_stones_from(board.words(), player, bit),
    }
}

/// Reports the horizontal runs of at least `length` stones, for a `length` above 64. Only every
/// `length`-th bit is probed, because each such run must cover one of those bits.
#[inline(always)]
fn find_long_runs(board: &Board, length: usize, on_run: &mut OnRun<'_>) -> ControlFlow<()> {
    let words = board.words();
    for probe in (ORIGIN + length - 1..(words.len() - MARGIN) * 64).step_by(length) {
        // Find out whose stone is at bit index `probe`, by reading O's bitboard. An empty cell is
        // taken for X's, which is harmless: `onward` is then 0, and any run of X that is long
        // enough and ends just before `probe` has already been reported.
        let player = Player::BOTH[(words[probe / 64][1] >> (probe % 64) & 1) as usize];
        let before = count_stones_before(words, player, probe);
        let onward = count_stones_from(words, player, probe);
        // Every `length`-th bit is probed. So if `length` or more of this run's stones come before
        // `probe`, an earlier probe has already hit the run and reported it.
        if before + onward >= length && before < length {
            on_run(run_from(board, player, probe - before))?;
        }
    }
    ControlFlow::Continue(())
}

/// Counts the consecutive stones of `player` from bit index `bit` upward, including `bit`. For
/// example, in 0b0111_0010 the first gap at or above bit 4 is bit 7, so the count is 3.
#[inline(always)]
fn count_stones_from(words: &[Word], player: Player, bit: usize) -> usize {
    let mut index = bit / 64;
    let mut gaps = !words[index][player as usize] & u64::MAX << (bit % 64);
    while gaps == 0 {
        index += 1;
        gaps = !words[index][player as usize];
    }
    index * 64 + gaps.trailing_zeros() as usize - bit
}

/// Counts the consecutive stones of `player` immediately below bit index `bit`, excluding `bit`.
#[inline(always)]
fn count_stones_before(words: &[Word], player: Player, bit: usize) -> usize {
    let mut index = bit / 64;
    let mut gaps = !words[index][player as usize] & !(u64::MAX << (bit % 64));
    while gaps == 0 {
        index -= 1;
        gaps = !words[index][player as usize];
    }
    bit - (index * 64 + gaps.ilog2() as usize + 1)
}
