//! Runs along rows, which are runs of set bits: a line end stops each at the edge.

use std::ops::ControlFlow;

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::{Found, doubling, run_through};
use crate::board::{Board, MARGIN, ORIGIN, Word, set_bits};
use crate::geometry::Direction;
use crate::player::Player;

#[inline(always)]
pub(super) fn find_runs<S: Simd>(
    simd: S,
    board: &Board,
    length: usize,
    found: &mut Found<'_>,
) -> ControlFlow<()> {
    if length > board.size().cols() {
        ControlFlow::Continue(())
    } else if length <= 64 {
        find_short(simd, board, length, found)
    } else {
        find_long(board, length, found)
    }
}

/// A short run lies within a word or across one boundary. Vectors rule out both, two words at a time.
#[inline(always)]
fn find_short<S: Simd>(
    simd: S,
    board: &Board,
    length: usize,
    found: &mut Found<'_>,
) -> ControlFlow<()> {
    // A fixed number of shifts stays in registers, and a shift by 0 changes nothing.
    let mut shifts = [0; 6];
    shifts.iter_mut().zip(doubling(length)).for_each(|(slot, shift)| *slot = shift as u32);

    let words = board.words();
    for index in (MARGIN..words.len() - MARGIN).step_by(2) {
        let lanes = words[index..index + 3].as_flattened();
        let (here, next) =
            (u64x4::from_slice(simd, &lanes[..4]), u64x4::from_slice(simd, &lanes[2..]));
        let mut within = here;
        for shift in shifts {
            within &= within >> shift;
        }
        // Take this word's top `length` bits. A run crosses if their gaps all lie so low that the
        // stones at the bottom of the next word make up for them.
        let gaps = !here >> (64 - length as u32);
        let unmatched = gaps & (!next | (next + 1));
        if (!within.simd_eq(0) | unmatched.simd_eq(0)).any_true() {
            report_starts(board, index, length, found)?;
            report_starts(board, index + 1, length, found)?;
        }
    }
    ControlFlow::Continue(())
}

/// Reports the runs that start in word `index`.
#[inline(always)]
fn report_starts(
    board: &Board,
    index: usize,
    length: usize,
    found: &mut Found<'_>,
) -> ControlFlow<()> {
    for player in Player::BOTH {
        let [before, here, next] =
            [index - 1, index, index + 1].map(|at| board.words()[at][player as usize]);
        let stones = u128::from(next) << 64 | u128::from(here);
        let starts = doubling(length).fold(stones, |starts, shift| starts & starts >> shift) as u64;
        let continued = here << 1 | before >> 63;
        for bit in set_bits(starts & !continued) {
            found(run_through(board, player, board.point(index * 64 + bit), Direction::Row))?;
        }
    }
    ControlFlow::Continue(())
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
            found(run_through(board, player, board.point(probe), Direction::Row))?;
        }
    }
    ControlFlow::Continue(())
}

/// How many stones of `player` start at `bit` and run up.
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

/// How many stones of `player` end just before `bit`.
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
