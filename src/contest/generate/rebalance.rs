//! Adds and removes stones on an existing board while keeping its winning runs. The shrinker uses
//! this to simplify a board without changing its verdict.

use std::ops::ControlFlow;

use super::builder::BoardBuilder;
use super::fill;
use super::rng::SeededRng;
use crate::grid::run::Run;
use crate::judge::scan::Scanner;
use crate::read::case::Case;

/// The maximum number of a board's winning runs that are collected and preserved.
const MAX_RUNS: usize = 8;

/// Returns `case` with stones added or removed so that X has `lead` more stones than O, if
/// possible. The winning runs are kept and no new one is formed.
pub(crate) fn with_lead(case: &Case, lead: isize) -> Case {
    finish_with_lead(
        BoardBuilder::from_board(case.board.clone(), case.rules, first_winning_runs(case)),
        lead,
    )
}

/// Returns a case with only the winning runs of `case`, plus the fewest other stones that keep the
/// difference between the two players' stone counts.
pub(crate) fn reduced_to_runs(case: &Case) -> Case {
    let mut builder = BoardBuilder::new(case.board.size(), case.rules);
    first_winning_runs(case).into_iter().for_each(|run| _ = builder.add_run(run));
    finish_with_lead(builder, case.board.lead())
}

fn finish_with_lead(mut builder: BoardBuilder, lead: isize) -> Case {
    fill::adjust_lead(&mut SeededRng::new(0), &mut builder, lead, false);
    let rules = builder.rules;
    Case::new(builder.into_board(), rules)
}

/// Returns the winning runs on the board of `case`, stopping after `MAX_RUNS` of them.
pub(super) fn first_winning_runs(case: &Case) -> Vec<Run> {
    let mut runs = Vec::new();
    let _ = Scanner::default().find_runs(&case.board, case.rules.capped_win_length(), &mut |run| {
        runs.push(run);
        if runs.len() < MAX_RUNS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    runs
}
