//! Solves the boards of one input on several threads. Each batch that has been read ahead goes to a pool, and its
//! answers are written in the order of the input.

use anyhow::Result;
use inarow::{Case, Position, Solver};

use super::pool::with_pool;
use super::read_ahead::{Item, ReadAhead};
use super::{MAX_CACHED_CELLS, Solving};
use crate::cli::cases::Boards;
use crate::cli::input::Input;
use crate::cli::report::Reporter;

impl Solving<'_> {
    pub(super) fn write_side_by_side(
        &mut self,
        boards: &mut Boards<'_>,
        input: Input<'_>,
        reporter: &mut Reporter<'_>,
    ) -> Result<()> {
        let (output, request) = (reporter.output, self.request.clone());
        let items =
            ReadAhead::start(boards.reader(boards.source(input)?.without_flushing(), input)?)?;
        output.flush()?;
        while let Some(batch) = items.next_batch() {
            let positions = Vec::from_iter(batch.iter().filter_map(|item| match item {
                Item::Case(case, _) => {
                    Some((case.number, self.position_to_search(case, boards, input)?))
                }
                Item::Warning(_) | Item::Error(_) => None,
            }));
            with_pool(&positions, &request, |pool| {
                batch.into_iter().try_for_each(|item| match item {
                    Item::Case(case, _pause) => {
                        self.write(&case, boards, input, reporter, Some(pool))
                    }
                    Item::Warning(warning) => Ok(input.warn([warning], output)?),
                    Item::Error(error) => Err(input.blame(error)),
                })
            })?;
            output.flush()?;
        }
        Ok(())
    }

    /// The position of `case`, if it is worth a thread. Errors are ignored here, since `write` meets them again, and
    /// reports them in order.
    fn position_to_search(
        &self,
        case: &Case,
        boards: &mut Boards<'_>,
        input: Input<'_>,
    ) -> Option<Position> {
        if !(MAX_CACHED_CELLS + 1..=Solver::MAX_CELLS).contains(&case.board.size().cells()) {
            return None;
        }
        let variant = boards.game_of(case, input).ok()?;
        let position = self.position(case, variant).ok().flatten()?;
        position.to_move().is_some().then_some(position)
    }
}
