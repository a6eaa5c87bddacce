//! Changes to a finished board that keep its winning runs, for the shrinker.

use std::ops::ControlFlow;

use super::canvas::Canvas;
use super::dice::Dice;
use super::{Problem, fill};
use crate::run::Run;
use crate::scan::Scanner;

/// How many of a board's runs are kept: enough for any verdict.
const MAX_RUNS: usize = 8;

impl Problem {
    /// The case with harmless stones added or taken, so that X leads by `lead` if it can.
    pub(crate) fn with_lead(&self, lead: isize) -> Self {
        self.balanced(Canvas::over(self.board.clone(), self.rules, self.first_runs()), lead)
    }

    /// Only the winning runs, and the fewest other stones that keep the lead.
    pub(crate) fn stripped(&self) -> Self {
        let mut canvas = Canvas::new(self.board.size(), self.rules);
        self.first_runs().into_iter().for_each(|run| _ = canvas.plant(run));
        self.balanced(canvas, self.board.lead())
    }

    fn balanced(&self, mut canvas: Canvas, lead: isize) -> Self {
        fill::balance(&mut Dice::new(0), &mut canvas, lead, false);
        Self { board: canvas.into_board(), rules: self.rules }
    }

    fn first_runs(&self) -> Vec<Run> {
        let mut runs = Vec::new();
        let _ = Scanner::default().find_runs(&self.board, self.rules.run_length(), &mut |run| {
            runs.push(run);
            if runs.len() < MAX_RUNS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        runs
    }
}
