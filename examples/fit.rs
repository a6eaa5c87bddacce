//! Trains one file of weights for the solver's neural network, and writes it to stdout:
//!
//! ```text
//! cargo run --release --features fit --example fit -- five > five.bin
//! ```
//!
//! The weight files are kept in `src/solve/placing/network/weights`. Training avoids the boards
//! that the docs give benchmark figures for.

use std::error::Error;
use std::io::Write;

use inarow::{Rule, Turn, Variant, VariantError, VariantOptions};

const LARGE_BOARDS: [&str; 5] = ["13x13", "14x14", "14x16", "14x17", "16x16"];

/// The training games for the set of network weights named `other`, which serves all games but five
/// or more in a row. Each entry is a board size, and either a win length or a shape's name.
const OTHER_GAMES: [(&str, &str); 10] = [
    ("4x7", "4"),
    ("4x10", "4"),
    ("4x12", "4"),
    ("5x7", "4"),
    ("3x4x4", "4"),
    ("4x4x5", "4"),
    ("4x5x5", "4"),
    ("6x7", "Y5"),
    ("6x8", "I4"),
    ("7x8", "L5"),
];

fn game(rule: Rule, size: &str, goal: &str, first: Turn) -> Result<Variant, VariantError> {
    let mut options = VariantOptions::default();
    (options.rule, options.sides, options.first) = (Some(rule), size.parse().ok(), Some(first));
    (options.win_length, options.shape) = (goal.parse().ok(), goal.parse().ok());
    options.variant()
}

fn main() -> Result<(), Box<dyn Error>> {
    let large = |rule, first| LARGE_BOARDS.map(|size| game(rule, size, "5", first)).to_vec();
    let other = OTHER_GAMES.map(|(size, goal)| game(Rule::Freestyle, size, goal, Turn::X));
    // Training runs in stages. Each stage is a pair: the number of network evaluations that one
    // search may use during self-play, and the number of training rounds with that budget.
    let (games, stages): (_, &[(u64, usize)]) = match std::env::args().nth(1).as_deref() {
        Some("five") => (large(Rule::Freestyle, Turn::X), &[(4, 18), (16, 16), (48, 38)]),
        Some("renju-black") => (large(Rule::Renju, Turn::X), &[(4, 16), (12, 14)]),
        Some("renju-white") => (large(Rule::Renju, Turn::O), &[(4, 16), (12, 14)]),
        Some("other") => (other.to_vec(), &[(4, 15), (24, 25)]),
        _ => return Err("name the weights: five, renju-black, renju-white or other".into()),
    };
    let games = games.into_iter().collect::<Result<Vec<Variant>, _>>()?;
    let rounds = Vec::from_iter(stages.iter().flat_map(|&(work, count)| vec![work; count]));
    let report = |round: usize| eprintln!("round {} of {}", round + 1, rounds.len());
    Ok(std::io::stdout().write_all(&inarow::fit::fit(&games, &rounds, report))?)
}
