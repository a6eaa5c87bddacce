//! Solves the boards of one input in parallel. Each batch of boards that has been read goes to a
//! pool of threads, and the results are written in input order.

use anyhow::Result;
use inarow::{Case, Position, Solver};

use super::pool::with_pool;
use super::read_ahead::{Item, ReadAhead};
use super::{MAX_CACHED_CELLS, SolveRun};
use crate::cli::cases::CaseReader;
use crate::cli::input::Input;
use crate::cli::report::Reporter;

impl SolveRun<'_> {
    pub(super) fn solve_in_parallel(
        &mut self,
        boards: &mut CaseReader<'_>,
        input: Input<'_>,
        reporter: &mut Reporter<'_>,
    ) -> Result<()> {
        let output = reporter.output;
        let request = self.request.clone();
        let source = boards.open_source(input)?.without_flushing();
        let items = ReadAhead::start(boards.reader(source, input)?)?;
        output.flush()?;
        while let Some(batch) = items.next_batch() {
            let positions = Vec::from_iter(batch.iter().filter_map(|item| match item {
                Item::Case(case, _) => {
                    Some((case.number, self.position_for_worker(case, boards, input)?))
                }
                Item::Warning(_) | Item::Error(_) => None,
            }));
            with_pool(&positions, &request, |pool| {
                batch.into_iter().try_for_each(|item| match item {
                    Item::Case(case, _pause) => {
                        self.solve_and_write(&case, boards, input, reporter, Some(pool))
                    }
                    Item::Warning(warning) => Ok(input.report_warnings([warning], output)?),
                    Item::Error(error) => Err(input.read_error(error)),
                })
            })?;
            output.flush()?;
        }
        Ok(())
    }

    /// Returns the position of `case` if it is worth solving on a worker thread: the game is in
    /// progress, and the board is neither tiny nor too big to solve. Errors are ignored here. They
    /// occur again when the case's result is written, and are reported then, in input order.
    fn position_for_worker(
        &self,
        case: &Case,
        boards: &mut CaseReader<'_>,
        input: Input<'_>,
    ) -> Option<Position> {
        if !(MAX_CACHED_CELLS + 1..=Solver::MAX_CELLS).contains(&case.board.size().cells()) {
            return None;
        }
        let variant = boards.variant_of(case, input).ok()?;
        let position = self.position_to_solve(case, variant).ok().flatten()?;
        position.to_move().is_some().then_some(position)
    }
}
