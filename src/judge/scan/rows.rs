//! Runs along rows, which are runs of set bits: a line end stops each at the edge.

use std::ops::ControlFlow;

use fearless_simd::prelude::*;
use fearless_simd::{u16x32, u64x8};

use super::stretch::{Found, doubling};
use crate::grid::board::{Board, MARGIN, ORIGIN, Word, set_bits};
use crate::grid::geometry::Direction;
use crate::grid::player::Player;
use crate::grid::run::Run;

#[inline(always)]
pub(super) fn find_runs<S: Simd>(
    simd: S,
    board: &Board,
    length: usize,
    found: &mut Found<'_>,
) -> ControlFlow<()> {
    match length {
        _ if length > board.size().cols() => ControlFlow::Continue(()),
        ..=8 => find_short::<S, 3>(simd, board, length, found),
        9..=32 => find_short::<S, 5>(simd, board, length, found),
        33..=64 => find_short::<S, 6>(simd, board, length, found),
        _ => find_long(board, length, found),
    }
}

/// A short run lies within a word or across one boundary. Vectors rule out both, four words at a
/// time.
#[inline(always)]
fn find_short<S: Simd, const SHIFTS: usize>(
    simd: S,
    board: &Board,
    length: usize,
    found: &mut Found<'_>,
) -> ControlFlow<()> {
    debug_assert!(length <= 1 << SHIFTS);
    // A fixed number of shifts stays in registers, and a shift by 0 changes nothing.
    let mut shifts = [0; SHIFTS];
    shifts.iter_mut().zip(doubling(length)).for_each(|(slot, shift)| *slot = shift as u32);

    let words = board.words();
    for (step, five) in words[MARGIN..].windows(5).step_by(4).enumerate() {
        let lanes = five.as_flattened();
        let (here, next) =
            (u64x8::from_slice(simd, &lanes[..8]), u64x8::from_slice(simd, &lanes[2..10]));
        // From 31 up, a run fills some 16 aligned bits, which is far cheaper to rule out.
        let fills_16 = here.bitcast::<u16x32<S>>().simd_eq(u16::MAX)
            | next.bitcast::<u16x32<S>>().simd_eq(u16::MAX);
        if length >= 31 && !fills_16.any_true() {
            continue;
        }
        let mut within = here;
        for shift in shifts {
            within &= within >> shift;
        }
        // Take this word's top `length` bits. A run crosses if their gaps all lie so low that the
        // stones at the bottom of the next word make up for them. With a length of 4, and
        // the lowest bit on the right:
        //
        //   top of this word    1 1 0 1      two stones at its end
        //   gaps                0 0 1 0
        //   next word           1 0 1 1      two stones at its start
        //   !next | (next + 1)  1 1 0 0      all but the stones at the start
        //   unmatched           0 0 0 0      2 + 2 make a run
        let gaps = !here >> (64 - length as u32);
        let unmatched = gaps & (!next | (next + 1));
        let hits = within.simd_ne(0) | unmatched.simd_eq(0);
        if hits.any_true() {
            for lane in set_bits(hits.to_bitmask()) {
                let (index, player) = (MARGIN + step * 4 + lane / 2, Player::BOTH[lane % 2]);
                report_starts(board, player, index, &shifts, found)?;
            }
        }
    }
    ControlFlow::Continue(())
}

/// Reports the runs that start in word `index`, and that the doubling `shifts` leave standing.
#[inline(always)]
fn report_starts(
    board: &Board,
    player: Player,
    index: usize,
    shifts: &[u32],
    found: &mut Found<'_>,
) -> ControlFlow<()> {
    let [before, here, next] =
        [index - 1, index, index + 1].map(|at| board.words()[at][player as usize]);
    let stones = u128::from(next) << 64 | u128::from(here);
    let starts = shifts.iter().fold(stones, |starts, shift| starts & starts >> (shift % 64)) as u64;
    // A run starts only where the bit before is no stone: of 0 1 1 1 0, the lowest 1.
    let continued = here << 1 | before >> 63;
    set_bits(starts & !continued)
        .try_for_each(|bit| found(run_from(board, player, index * 64 + bit)))
}

#[inline(always)]
fn run_from(board: &Board, player: Player, bit: usize) -> Run {
    Run {
        player,
        from: board.point(bit),
        direction: Direction::Row,
        length: ones_from(board.words(), player, bit),
    }
}

/// A long run covers one of every `length` bits, so only those are probed.
#[inline(always)]
fn find_long(board: &Board, length: usize, found: &mut Found<'_>) -> ControlFlow<()> {
    let words = board.words();
    for probe in (ORIGIN + length - 1..(words.len() - MARGIN) * 64).step_by(length) {
        // On an empty point this picks X, whose run there has no stones.
        let player = Player::BOTH[(words[probe / 64][1] >> (probe % 64) & 1) as usize];
        let (before, onward) = (ones_before(words, player, probe), ones_from(words, player, probe));
        // With `length` stones before it, the run was reported at the last probe.
        if before + onward >= length && before < length {
            found(run_from(board, player, probe - before))?;
        }
    }
    ControlFlow::Continue(())
}

/// How many stones of `player` start at `bit` and run up: the distance to the lowest gap from `bit`
/// on. In 0b0111_0010 from bit 4, the gaps left are 0b1000_0000, and 7 - 4 = 3.
#[inline(always)]
fn ones_from(words: &[Word], player: Player, bit: usize) -> usize {
    let mut index = bit / 64;
    let mut gaps = !words[index][player as usize] & u64::MAX << (bit % 64);
    while gaps == 0 {
        index += 1;
        gaps = !words[index][player as usize];
    }
    index * 64 + gaps.trailing_zeros() as usize - bit
}

/// How many stones of `player` end just before `bit`: the distance to the highest gap below it.
#[inline(always)]
fn ones_before(words: &[Word], player: Player, bit: usize) -> usize {
    let mut index = bit / 64;
    let mut gaps = !words[index][player as usize] & !(u64::MAX << (bit % 64));
    while gaps == 0 {
        index -= 1;
        gaps = !words[index][player as usize];
    }
    bit - (index * 64 + gaps.ilog2() as usize + 1)
}
