//! Changes to a finished board that keep its winning runs, for the shrinker.

use std::ops::ControlFlow;

use super::canvas::Canvas;
use super::dice::Dice;
use super::fill;
use crate::grid::run::Run;
use crate::judge::scan::Scanner;
use crate::read::case::Case;

/// How many of a board's runs are kept: enough for any verdict.
const MAX_RUNS: usize = 8;

/// `case` with harmless stones added or taken, so that X leads by `lead` if it can.
pub(crate) fn with_lead(case: &Case, lead: isize) -> Case {
    balanced(Canvas::over(case.board.clone(), case.rules, first_runs(case)), lead)
}

/// Only the winning runs of `case`, and the fewest other stones that keep the lead.
pub(crate) fn stripped(case: &Case) -> Case {
    let mut canvas = Canvas::new(case.board.size(), case.rules);
    first_runs(case).into_iter().for_each(|run| _ = canvas.plant(run));
    balanced(canvas, case.board.lead())
}

fn balanced(mut canvas: Canvas, lead: isize) -> Case {
    fill::balance(&mut Dice::new(0), &mut canvas, lead, false);
    let rules = canvas.rules;
    Case::new(canvas.into_board(), rules)
}

pub(super) fn first_runs(case: &Case) -> Vec<Run> {
    let mut runs = Vec::new();
    let _ = Scanner::default().find_runs(&case.board, case.rules.run_length(), &mut |run| {
        runs.push(run);
        if runs.len() < MAX_RUNS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    runs
}
