//! Makes a failing input smaller, keeping only the changes after which the solution still fails.

mod boards;
mod game;

use std::ops::ControlFlow;

use super::problem::Problem;
use super::test_input::TestInput;

/// Shrinks `input`, and returns the smallest version found that is valid for `problem` and on which
/// the solution still fails. `fails` runs the solution on one version. It may return `Break` to
/// stop shrinking, and the smallest failing input so far is then returned.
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
