//! Generates the benchmark's input files from a seed.

use std::fmt::Write;

use anyhow::{Context, Result};
use inarow::internals::{Generator, Kind, block_pattern_board};
use inarow::{Case, Player, Reason, Rules, Size};

pub const NAMES: [&str; 7] = ["tiny", "gomoku", "mixed", "large", "dense", "nearmiss", "huge"];

const LARGE_WIN_LENGTHS: [usize; 8] = [5, 8, 17, 50, 129, 333, 500, 1000];

/// Returns the text of the input file for the workload called `name`.
pub fn make(name: &str, seed: u64) -> Result<String> {
    let generator = &mut Generator::new(seed);
    let large_m = |index: usize| LARGE_WIN_LENGTHS[index % LARGE_WIN_LENGTHS.len()];
    match name {
        "tiny" => file(4_000_000, |_| {
            if generator.rng.one_in(4) {
                any_colouring(generator, 3, 3)
            } else {
                random_game(generator, 3, 3)
            }
        }),
        "gomoku" => file(250_000, |_| random_game(generator, 15, 5)),
        "mixed" => file(30_000, |_| {
            let side = generator.rng.within(3..=80);
            let m = generator.rng.within(3..=side);
            generated_test_case(generator, side, m)
        }),
        "large" => {
            generator.fullness = Some(30..=100);
            file(64, |index| generated_test_case(generator, 1000, large_m(index)))
        }
        "dense" => file(64, |index| dense(generator, 1000, large_m(index))),
        "nearmiss" => file(64, |index| near_miss(1000, large_m(index))),
        _ => file(1, |_| near_miss(10_000, 777)),
    }
}

/// Returns a file in the format of UVa 11623 with `count` cases, which `case` generates.
pub fn file(count: usize, mut case: impl FnMut(usize) -> Result<Case>) -> Result<String> {
    let mut text = format!("{count}\n");
    for index in 0..count {
        write!(text, "{}", case(index)?)?;
    }
    Ok(text)
}

pub fn game(side: usize, m: usize) -> Result<(Size, Rules)> {
    Ok((Size::square(side)?, Rules::new(m as u64)?))
}

/// Returns the board of a random game. Half of the games are finished, and the others stop at a
/// random move.
fn random_game(generator: &mut Generator, side: usize, m: usize) -> Result<Case> {
    let (size, rules) = game(side, m)?;
    let mut game = generator.game(size, rules, usize::MAX);
    if generator.rng.one_in(2) {
        (0..generator.rng.within(1..=game.moves().len())).for_each(|_| _ = game.undo());
    }
    Ok(Case::new(game.board().clone(), rules))
}

fn any_colouring(generator: &mut Generator, side: usize, m: usize) -> Result<Case> {
    let (size, rules) = game(side, m)?;
    let mut stones = [0; 3];
    size.points().for_each(|_| stones[generator.rng.below(3)] += 1);
    Ok(Case::new(generator.random_board(size, [stones[0], stones[1]]), rules))
}

/// Returns a board from the generator behind `inarow gen`, with a random verdict or error reason.
/// The reason `too-many-o` is left out, so that the judge can reject few of the boards just by
/// counting stones.
fn generated_test_case(generator: &mut Generator, side: usize, m: usize) -> Result<Case> {
    let (size, rules) = game(side, m)?;
    let board = (0..1000).find_map(|_| match generator.rng.pick(&Kind::ALL) {
        Kind::Impossible(Reason::TooMany(Player::O)) => None,
        kind => generator.board(kind, size, rules),
    });
    Ok(Case::new(board.context("no kind fits")?, rules))
}

/// Returns a board that is nine tenths full of random stones, equally many for each player.
pub fn dense(generator: &mut Generator, side: usize, m: usize) -> Result<Case> {
    let (size, rules) = game(side, m)?;
    Ok(Case::new(generator.random_board(size, [size.cells() * 9 / 20; 2]), rules))
}

fn near_miss(side: usize, m: usize) -> Result<Case> {
    let (size, rules) = game(side, m)?;
    Ok(Case::new(block_pattern_board(size, m), rules))
}
