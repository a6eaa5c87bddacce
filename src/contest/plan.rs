//! The inputs of a stress test, from the smallest to the largest that are asked for.

use std::ops::RangeInclusive;

use super::dialect::Dialect;
use super::generate::{Generator, Kind, Request, Sizes, every_colouring};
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

fn rounds(sizes: &Sizes) -> Vec<Round> {
    let round = |sides, cases, single_runs| Round { sides, cases, single_runs, spans: false };
    let limit = *sizes.sides().end();
    if let Sizes::One(size) = sizes {
        let cases = (5 * MAX_CELLS / size.cells()).clamp(10, 20_000);
        return vec![Round { spans: true, ..round(limit..=limit, cases, cases.min(1000)) }];
    }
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
pub fn plan(dialect: Dialect, request: &Request, seed: u64) -> impl Iterator<Item = Vec<Case>> {
    let is_counted = dialect.is_counted();
    let per_run = move |size: Size| {
        if is_counted { (MAX_CELLS / size.cells()).clamp(1, MAX_CASES) } else { 1 }
    };
    let exhaustive =
        whole_games(request, if is_counted { 9 } else { 4 }).flat_map(move |(size, rules)| {
            let cases = every_colouring(size).map(move |board| Case::new(board, rules));
            in_runs(cases.filter(|case| request.admits(case)), per_run(size))
        });
    let generated = rounds(&request.sizes).into_iter().zip(0..).filter_map(
        move |(round, index): (Round, u64)| {
            let part = request.within(round.sides)?;
            let largest = part.sizes.largest();
            let count = if is_counted { round.cases } else { round.single_runs };
            let cases = Generator::new(seed.wrapping_mul(64).wrapping_add(index)).cases(part);
            let across = round.spans.then(|| spanning(largest, request.win_length, seed));
            let across = across.into_iter().flatten().filter(|case| request.admits(case));
            Some(in_runs(cases.take(count).chain(across), per_run(largest)))
        },
    );
    // Where each case costs a process, the likeliest mistakes cannot wait for their turn.
    let traps = if is_counted { Vec::new() } else { Generator::new(seed).traps(request) };
    in_runs(traps.into_iter(), 1).chain(exhaustive).chain(generated.flatten())
}

/// A few legal cases of one small game: a solution that reads their format gets them right.
pub fn samples(request: &Request) -> Vec<Case> {
    let least = request.win_length.map_or(3, Rules::run_length);
    let Some(part) = request.within(least..=usize::MAX) else { return Vec::new() };
    let side = *part.sizes.sides().start();
    let Some(mut part) = part.within(side..=side) else { return Vec::new() };
    part.win_length.get_or_insert(Rules::for_size(part.sizes.largest()));
    // Most solutions with a fault still get these right.
    part.kinds.retain(|kind| !matches!(kind, Kind::Impossible(_)));
    Generator::new(0).cases(part).take(4).collect()
}

/// The games that are so small that every board of them can be tried.
fn whole_games(request: &Request, max_cells: usize) -> impl Iterator<Item = (Size, Rules)> {
    let games = [(1, 1), (2, 1), (2, 2), (3, 3)].into_iter().filter_map(|(side, m)| {
        let size = request.within(side..=side)?.sizes.largest();
        Some((size, request.win_length.unwrap_or(Rules::of_length(m))))
    });
    let mut games: Vec<(Size, Rules)> =
        games.filter(|(size, _)| size.cells() <= max_cells).collect();
    games.dedup();
    games.into_iter()
}

/// In each direction, a run across the whole board or nearly: of m, of 2m - 1 and of 2m. Chance
/// would seldom make these on large boards.
fn spanning(size: Size, rules: Option<Rules>, seed: u64) -> impl Iterator<Item = Case> {
    let (mut generator, side) = (Generator::new(seed), size.rows().min(size.cols()));
    let [whole, half] = [side, (side / 2).max(1)].map(|m| rules.map_or(m, Rules::run_length));
    let games = [(whole, whole), (half, 2 * half - 1), (half, 2 * half)].into_iter();
    let runs = games.flat_map(|game| Direction::ALL.map(|direction| (game, direction)));
    runs.filter(move |&((_, length), _)| length <= side).map(move |((m, length), direction)| {
        let rules = Rules::of_length(m);
        Case::new(generator.lone_run(size, rules, direction, length), rules)
    })
}

fn in_runs(
    mut cases: impl Iterator<Item = Case>,
    per_run: usize,
) -> impl Iterator<Item = Vec<Case>> {
    std::iter::from_fn(move || {
        Some(cases.by_ref().take(per_run).collect()).filter(|run: &Vec<Case>| !run.is_empty())
    })
}
