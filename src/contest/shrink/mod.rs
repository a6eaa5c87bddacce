//! Makes a failing input smaller, keeping only the changes after which the solution still fails.

mod boards;
mod game;

use std::ops::ControlFlow;

use super::problem::Problem;
use super::test_input::TestInput;

/// Returns the smallest variant of `input` found that is valid for `problem` and on which the
/// solution still fails. `fails` tests one candidate, and may return `Break` to stop with the best
/// input so far.
pub fn shrink(
    input: TestInput,
    problem: &Problem,
    mut fails: impl FnMut(&TestInput) -> ControlFlow<(), bool>,
) -> TestInput {
    let request = &problem.request;
    match input {
        TestInput::Boards(cases) => TestInput::Boards(boards::shrink(cases, request, |cases| {
            fails(&TestInput::Boards(cases.to_vec()))
        })),
        TestInput::Game(game) => TestInput::Game(game::shrink(game, request, |game| {
            fails(&TestInput::Game(game.clone()))
        })),
    }
}

/// Returns `count`, half of `count` rounded up, and so on down to 1. Returns nothing if `count` is
/// 0.
fn halving_sizes(count: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(count), |&count| (count > 1).then(|| count.div_ceil(2)))
        .filter(|&count| count > 0)
}
