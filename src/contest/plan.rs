//! The inputs of a stress test, from the smallest to a dialect's largest.

use std::ops::RangeInclusive;

use super::dialect::Dialect;
use super::generate::{Generator, Request, Sizes, every_colouring};
use crate::grid::geometry::{Direction, Size};
use crate::judge::rules::Rules;
use crate::read::case::Case;

/// Some runs on boards of like size.
struct Round {
    sides: RangeInclusive<usize>,
    /// The cases in all, where a run can hold many.
    cases: usize,
    /// The runs, where each holds one case and so costs a process.
    single_runs: usize,
    /// Whether runs across the largest of these boards follow.
    spans: bool,
}

/// The most cases and cells in one run, so that a plain, right solution stays far inside the
/// time-out.
const MAX_CASES: usize = 500;
const MAX_CELLS: usize = 1_000_000;

fn rounds(limit: usize) -> Vec<Round> {
    let round = |sides, cases, single_runs| Round { sides, cases, single_runs, spans: false };
    vec![
        round(3..=3, 500, 150),
        round(4..=4, 3000, 300),
        round(5..=5, 4000, 400),
        round(6..=6, 4000, 350),
        round(7..=7, 3000, 250),
        // Sizes that rise and fall show what one case leaves behind for the next.
        round(1..=12, 4000, 150),
        round(8..=33, 2000, 150),
        Round { spans: true, ..round(34..=129, 400, 100) },
        Round { spans: true, ..round(limit..=limit, 3, 3) },
        round(126..=258, 100, 40),
        round(259..=limit, 10, 6),
        round(limit..=limit, 30, 10),
    ]
}

/// The cases of each run. They are made as they are asked for, and the same seed makes the same.
pub fn plan(dialect: Dialect, seed: u64) -> impl Iterator<Item = Vec<Case>> {
    let per_run = move |side: usize| {
        if dialect.is_counted() { (MAX_CELLS / (side * side)).clamp(1, MAX_CASES) } else { 1 }
    };

    // The smallest games in full: 3×3 too, where that takes few runs.
    let whole_games = [(1, 1), (2, 1), (2, 2), (3, 3)]
        .into_iter()
        .filter(move |&(side, _)| side < 3 || dialect.is_counted());
    let exhaustive = whole_games
        .filter_map(|(side, m)| Some((Size::square(side).ok()?, Rules::new(m).ok()?)))
        .flat_map(move |(size, rules)| {
            in_runs(
                every_colouring(size).map(move |board| Case::new(board, rules)),
                per_run(size.rows()),
            )
        });

    let generated = rounds(dialect.max_side()).into_iter().zip(0..).flat_map(
        move |(round, index): (Round, u64)| {
            let largest = *round.sides.end();
            let count = if dialect.is_counted() { round.cases } else { round.single_runs };
            let request = Request::new(Sizes::Squares(round.sides));
            let cases = Generator::new(seed.wrapping_mul(64).wrapping_add(index)).cases(request);
            let across = round.spans.then(|| spanning(largest, seed)).into_iter().flatten();
            in_runs(cases.take(count).chain(across), per_run(largest))
        },
    );
    exhaustive.chain(generated)
}

/// In each direction, a run across the whole board or nearly: of m, of 2m - 1 and of 2m. Chance
/// would seldom make these on large boards.
fn spanning(side: usize, seed: u64) -> impl Iterator<Item = Case> {
    let (mut generator, half) = (Generator::new(seed), side / 2);
    let games = [(side, side), (half, 2 * half - 1), (half, 2 * half)].into_iter();
    games.flat_map(|game| Direction::ALL.map(|direction| (game, direction))).filter_map(
        move |((m, length), direction)| {
            let (size, rules) = (Size::square(side).ok()?, Rules::new(m as u64).ok()?);
            Some(Case::new(generator.lone_run(size, rules, direction, length), rules))
        },
    )
}

fn in_runs(
    mut cases: impl Iterator<Item = Case>,
    per_run: usize,
) -> impl Iterator<Item = Vec<Case>> {
    std::iter::from_fn(move || {
        Some(cases.by_ref().take(per_run).collect()).filter(|run: &Vec<Case>| !run.is_empty())
    })
}
