//! Plans the inputs of a stress test. They are grouped into stages, called rounds, that go roughly
//! from small boards to large ones.

use std::ops::RangeInclusive;

use super::format::Format;
use super::generate::games::GameCategory;
use super::generate::{Generator, Kind, Request, Sizes, all_boards};
use super::problem::Problem;
use super::test_input::TestInput;
use crate::grid::geometry::{Direction, Point, Size};
use crate::judge::rules::Rules;
use crate::read::case::Case;

/// A range of board sizes, and how many cases a stress test generates for it.
struct SizeBand {
    sides: RangeInclusive<usize>,
    /// The number of cases to generate in this range of sizes if an input file can hold many cases.
    cases: usize,
    /// The number of cases to generate in this range of sizes if an input file holds only one case.
    /// The solution must then be started again for every case, which is slow.
    single_case_inputs: usize,
    /// Whether to add test boards that each have one very long run, up to the whole width of the
    /// board. They have the largest size in this range of sizes.
    adds_long_runs: bool,
}

/// The maximum number of cases in one input, chosen so that a simple, correct solution finishes
/// well within the time-out.
const MAX_CASES_PER_INPUT: usize = 500;
/// The maximum total number of cells in one input, unless a single board is larger.
const MAX_CELLS_PER_INPUT: usize = 1_000_000;

/// The maximum number of random or sampled boards that a stress test tries if all boards have the
/// same size and each needs its own input file.
const MAX_SINGLE_CASE_INPUTS: usize = 1000;

/// Boards with at most this many cells are few enough to enumerate.
const MAX_EXHAUSTIVE_CELLS: usize = 9;

/// Returns the ranges of board sizes that a stress test covers, in the order in which they are
/// tried. The caller clips each range to the requested `sizes`.
fn size_bands(sizes: &Sizes) -> Vec<SizeBand> {
    let band = |sides, cases, single_case_inputs| SizeBand {
        sides,
        cases,
        single_case_inputs,
        adds_long_runs: false,
    };
    let limit = *sizes.sides().end();
    if let Sizes::One(size) = sizes {
        let cases = (5 * MAX_CELLS_PER_INPUT / size.cells()).clamp(10, 20_000);
        return vec![SizeBand {
            adds_long_runs: true,
            ..band(limit..=limit, cases, cases.min(MAX_SINGLE_CASE_INPUTS))
        }];
    }
    vec![
        band(3..=3, 500, 150),
        band(4..=4, 3000, 300),
        band(5..=5, 4000, 400),
        band(6..=6, 4000, 350),
        band(7..=7, 3000, 250),
        // Mixing sizes in one input exposes solutions that keep stale data from the previous case.
        band(1..=12, 4000, 150),
        band(8..=33, 2000, 150),
        SizeBand { adds_long_runs: true, ..band(34..=129, 400, 100) },
        SizeBand { adds_long_runs: true, ..band(limit..=limit, 3, 3) },
        band(126..=258, 100, 40),
        band(259..=limit, 10, 6),
        band(limit..=limit, 30, 10),
    ]
}

/// The inputs of one round, which is one stage of a stress test, such as one range of board sizes.
/// Inputs are generated lazily.
pub type Round<'a> = Box<dyn Iterator<Item = TestInput> + 'a>;

/// Returns the inputs of a stress test for `problem`, grouped into rounds that go roughly from the
/// smallest inputs to the largest. The same seed gives the same inputs.
pub fn plan(problem: &Problem, seed: u64) -> Vec<Round<'_>> {
    let request = &problem.request;
    if let Format::Moves { .. } = problem.format {
        let games = |category| Generator::new(seed).games(category, request).map(TestInput::Game);
        return GameCategory::ALL.map(|category| Box::new(games(category)) as Round<'_>).into();
    }
    if problem.max_cases() > 1 {
        return plan_multi_case_inputs(problem, seed);
    }
    if !problem.has_headers() && request.sizes.largest().cells() <= MAX_EXHAUSTIVE_CELLS {
        let cases = Generator::new(seed).all_boards_by_priority(request);
        return vec![group_into_inputs(cases.into_iter().take(MAX_SINGLE_CASE_INPUTS), 1)];
    }
    plan_single_case_inputs(request, seed)
}

/// Plans a stress test for a problem whose input files can hold many cases. All of the tiniest
/// boards come first, followed by random boards for each range of sizes.
fn plan_multi_case_inputs(problem: &Problem, seed: u64) -> Vec<Round<'_>> {
    let request = &problem.request;
    let cases_per_input =
        |size: Size| (MAX_CELLS_PER_INPUT / size.cells()).clamp(1, MAX_CASES_PER_INPUT);
    let exhaustive = exhaustible_sizes_and_rules(request, MAX_EXHAUSTIVE_CELLS).flat_map(
        move |(size, rules)| {
            group_into_inputs(every_case(request, size, rules), cases_per_input(size))
        },
    );
    let mut rounds: Vec<Round<'_>> = vec![Box::new(exhaustive)];
    for (index, band) in (0..).zip(size_bands(&request.sizes)) {
        let Some(part) = request.narrowed_to(band.sides.clone()) else { continue };
        let cases_per_input = cases_per_input(part.sizes.largest());
        rounds.push(group_into_inputs(
            band.generate(request, part, band.cases, seed, index),
            cases_per_input,
        ));
    }
    // A file with the maximum number of cases exposes a solution whose array of cases is too small.
    if let Some(limit) = problem.dialect.max_cases.map(|limit| limit as usize)
        && limit * request.sizes.largest().cells() <= MAX_CELLS_PER_INPUT
    {
        rounds.push(group_into_inputs(
            Generator::new(seed).cases(request.clone()).take(limit),
            limit,
        ));
    }
    rounds
}

/// Plans a stress test for a problem with one case per input file. The solution must be started
/// again for every case, which is slow, so the boards that expose the most common mistakes come
/// first.
fn plan_single_case_inputs(request: &Request, seed: u64) -> Vec<Round<'_>> {
    let classic = Generator::new(seed).classic_mistake_cases(request).into_iter();
    let exhaustive = exhaustible_sizes_and_rules(request, 4)
        .flat_map(|(size, rules)| every_case(request, size, rules));
    let mut rounds = vec![group_into_inputs(classic.chain(exhaustive), 1)];
    for (index, band) in (0..).zip(size_bands(&request.sizes)) {
        let Some(part) = request.narrowed_to(band.sides.clone()) else { continue };
        rounds.push(group_into_inputs(
            band.generate(request, part, band.single_case_inputs, seed, index),
            1,
        ));
    }
    rounds
}

impl SizeBand {
    /// Generates `count` random cases for one range of board sizes, followed by boards with very
    /// long runs if `adds_long_runs` is set. `part` is a copy of `request` that allows only the
    /// sizes in this range. `index` is the range's number, which is mixed into the seed.
    fn generate<'a>(
        &self,
        request: &'a Request,
        part: Request,
        count: usize,
        seed: u64,
        index: u64,
    ) -> impl Iterator<Item = Case> + use<'a> {
        let long_runs = self
            .adds_long_runs
            .then(|| long_run_cases(part.sizes.largest(), request.win_length, seed));
        let long_runs = long_runs.into_iter().flatten().filter(|case| request.admits(case));
        // `Generator::cases` is slow to start, as it works out which kinds of board fit, so the
        // call is delayed until the first case is needed.
        let generator = Generator::new(seed.wrapping_mul(64).wrapping_add(index));
        std::iter::once_with(move || generator.cases(part).take(count)).flatten().chain(long_runs)
    }
}

fn every_case(request: &Request, size: Size, rules: Rules) -> impl Iterator<Item = Case> {
    let cases = all_boards(size).map(move |board| Case::new(board, rules));
    cases.filter(|case| request.admits(case))
}

/// Returns a few easy inputs for `problem`. Even a faulty solution is likely to get these right, as
/// long as it expects the right input format.
pub fn samples(problem: &Problem) -> Vec<TestInput> {
    let request = &problem.request;
    if let Format::Moves { .. } = problem.format {
        // The sample games must have a move on an edge, because only such a move reveals whether a
        // program numbers rows from 0 or from 1.
        let size = request.sizes.largest();
        let is_on_edge = |it: &Point| [1, size.rows()].contains(&it.row);
        let games = Generator::new(0).games(GameCategory::Short, request);
        let games = games.filter(|game| game.moves().iter().any(is_on_edge));
        return games.take(12).map(TestInput::Game).collect();
    }
    let cases_per_input = if problem.max_cases() > 1 { MAX_CASES_PER_INPUT } else { 1 };
    group_into_inputs(sample_cases(request).into_iter(), cases_per_input).collect()
}

/// Returns up to four legal cases that share one small size and one win length.
fn sample_cases(request: &Request) -> Vec<Case> {
    let least = request.win_length.map_or(3, Rules::capped_win_length);
    let Some(part) = request.narrowed_to(least..=usize::MAX) else { return Vec::new() };
    let side = *part.sizes.sides().start();
    let Some(mut part) = part.narrowed_to(side..=side) else { return Vec::new() };
    part.win_length.get_or_insert(Rules::for_size(part.sizes.largest()));
    // Sample inputs should be easy, so impossible boards are left out. Those are the boards that
    // faulty solutions most often get wrong.
    part.kinds.retain(|kind| !matches!(kind, Kind::Impossible(_)));
    Generator::new(0).cases(part).take(4).collect()
}

/// Returns the combinations of size and win length for which a stress test tries every possible
/// board. Only sizes that `request` allows and that have at most `max_cells` cells are included.
fn exhaustible_sizes_and_rules(
    request: &Request,
    max_cells: usize,
) -> impl Iterator<Item = (Size, Rules)> {
    let games = [(1, 1), (2, 1), (2, 2), (3, 3)].into_iter().filter_map(|(side, m)| {
        let size = request.narrowed_to(side..=side)?.sizes.largest();
        Some((size, request.win_length.unwrap_or(Rules::of_length(m))))
    });
    let mut games: Vec<(Size, Rules)> =
        games.filter(|(size, _)| size.cells() <= max_cells).collect();
    games.dedup();
    games.into_iter()
}

/// Generates boards that each have one long run, which random generation would rarely produce on a
/// large board. There are runs of m, 2m - 1 and 2m stones in each direction. Unless `rules` is
/// given, the win length m is chosen so that the run crosses the whole board or nearly so.
fn long_run_cases(size: Size, rules: Option<Rules>, seed: u64) -> impl Iterator<Item = Case> {
    let mut generator = Generator::new(seed);
    let side = size.rows().min(size.cols());
    let [whole, half] =
        [side, (side / 2).max(1)].map(|m| rules.map_or(m, Rules::capped_win_length));
    let m_and_length = [(whole, whole), (half, 2 * half - 1), (half, 2 * half)].into_iter();
    let runs = m_and_length.flat_map(|pair| Direction::ALL.map(|direction| (pair, direction)));
    runs.filter(move |&((_, length), _)| length <= side).map(move |((m, length), direction)| {
        let rules = Rules::of_length(m);
        Case::new(generator.board_with_one_run(size, rules, direction, length), rules)
    })
}

/// Groups `cases` into inputs of at most `cases_per_input` cases each.
fn group_into_inputs<'a>(
    mut cases: impl Iterator<Item = Case> + 'a,
    cases_per_input: usize,
) -> Round<'a> {
    Box::new(std::iter::from_fn(move || {
        let group: Vec<Case> = cases.by_ref().take(cases_per_input).collect();
        (!group.is_empty()).then_some(TestInput::Boards(group))
    }))
}
