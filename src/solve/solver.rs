//! The public solver: its budgets, what it is asked for, and what it gives.

use std::fmt;
use std::time::Duration;

use super::budget::Budget;
use super::field::footprint;
use super::morris::Backwards;
use super::proof::Proof;
use super::questions::{Engine, Value};
use super::search::Search;
use crate::games::judgment::Move;
use crate::games::position::Position;
use crate::games::variant::Variant;
use crate::judge::ruling::Verdict;

/// What a [`Solver`] may spend on one position, and what it finds besides the value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Request {
    /// By default, a minute.
    pub time: Option<Duration>,
    /// Unlike time, nodes give the same result on every machine. By default there is no limit.
    pub nodes: Option<u64>,
    /// In bytes, taken only as they are needed. By default, 1 GiB.
    pub memory: usize,
    /// Asks for [`Solution::options`].
    pub options: bool,
    /// Asks for [`Solution::moves_to_win`].
    pub shortest: bool,
    /// Asks for [`Solution::line`].
    pub line: bool,
    /// Asks for [`Solution::proof`], which takes memory for every position that is settled.
    pub proof: bool,
    /// The most positions that are remembered, for tests.
    #[doc(hidden)]
    pub table_slots: usize,
}

impl Default for Request {
    fn default() -> Self {
        let (time, memory) = (Some(Duration::from_secs(60)), 1 << 30);
        Self {
            time,
            nodes: None,
            memory,
            options: false,
            shortest: false,
            line: false,
            proof: false,
            table_slots: usize::MAX,
        }
    }
}

/// What was proved of a position. Whatever the budget did not reach is missing.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Solution {
    /// The result with best play: a win or a draw.
    pub value: Option<Verdict>,
    /// A move that keeps the value, unless the game is over.
    pub best: Option<Move>,
    /// How many positions were searched.
    pub nodes: u64,
    /// Each legal move, with the value after it.
    pub options: Vec<(Move, Option<Verdict>)>,
    /// How many more moves the winner needs against the best defence. With it, `best` is the
    /// fastest win or the slowest loss.
    pub moves_to_win: Option<u32>,
    /// Moves of both sides that keep the value, from `best` on.
    pub line: Vec<Move>,
    /// The proof of the value.
    pub proof: Option<Proof>,
    /// It was memory that ran out, and not time or nodes.
    pub out_of_memory: bool,
}

/// A position in progress has more than [`Solver::MAX_CELLS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a board in progress may have {max} cells to be solved, and this has {0}", max = Solver::MAX_CELLS)]
pub struct TooBig(usize);

/// Finds who wins with best play. It says only what it has proved.
///
/// It searches freestyle, with its boxes and shapes, and morris. In any other game it proves
/// nothing, and gives no advice.
///
/// ```
/// use inarow::{Position, Request, Rules, Solver, Variant, Verdict, verify};
///
/// let game = Variant::in_a_row("3".parse()?, Rules::new(3)?);
/// let position = Position::from_board("XO./.../...".parse()?, game)?;
/// let mut request = Request::default();
/// (request.shortest, request.proof) = (true, true);
/// let solution = Solver::new().solve(&position, &request)?;
/// assert_eq!((solution.value, solution.moves_to_win), (Some(Verdict::XWins), Some(3)));
///
/// let text = solution.proof.unwrap().to_string();
/// assert_eq!(verify(text.as_bytes())?.value, Verdict::XWins);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Solver {
    /// Kept for the next position of the same game.
    engine: Option<Prepared>,
    budget: Budget,
}

struct Prepared {
    variant: Variant,
    engine: Box<dyn Engine>,
    /// About the bytes that it takes before any search.
    footprint: usize,
}

impl Prepared {
    /// None if `budget` or the system has no room for it.
    fn new(position: &Position, budget: &Budget) -> Option<Self> {
        let (variant, cells) = (position.variant(), position.board().size().cells());
        let footprint = footprint(variant);
        // Setting up allocates in many small steps, none of which could fail gracefully.
        if footprint > budget.memory_left()
            || Vec::<u8>::new().try_reserve_exact(footprint).is_err()
        {
            return None;
        }
        let engine: Box<dyn Engine> = match (variant.moving(), cells) {
            (Some(morris), _) => Box::new(Backwards::new(morris, variant.starter())),
            (_, ..=64) => Box::new(Search::<1>::new(variant)),
            (_, ..=256) => Box::new(Search::<4>::new(variant)),
            _ => Box::new(Search::<16>::new(variant)),
        };
        Some(Self { variant: variant.clone(), engine, footprint })
    }
}

impl Solver {
    /// The most cells of a position that is not over.
    pub const MAX_CELLS: usize = 1024;

    /// A solver. Keep it for many positions, and it sets each game up only once.
    pub fn new() -> Self {
        Self::default()
    }

    /// Has `progress` told how many nodes have been searched, several times a second.
    #[must_use]
    pub fn with_progress(mut self, progress: impl FnMut(u64) + Send + 'static) -> Self {
        self.budget.progress = Some(Box::new(progress));
        self
    }

    /// Solves `position`, whatever moves led to it. The result does not depend on earlier calls.
    ///
    /// # Errors
    ///
    /// If its board is too big.
    pub fn solve(&mut self, position: &Position, request: &Request) -> Result<Solution, TooBig> {
        // A proof names its board, and no game without passes need reach this one.
        let request = &Request { proof: request.proof && !position.has_passes(), ..*request };
        if position.to_move().is_none() {
            let value = position.verdict();
            // A draw by repetition does not show on the board.
            let is_provable = request.proof
                && position.variant().is_solvable()
                && position.variant().judge(position.board()).verdict() == value;
            let proof = is_provable
                .then(|| Proof::new(position.clone(), value, Vec::new(), Default::default()))
                .flatten();
            let moves_to_win = (request.shortest && value != Verdict::Draw).then_some(0);
            return Ok(Solution { value: Some(value), moves_to_win, proof, ..Solution::default() });
        }
        let work = |engine: &mut dyn Engine| answer(engine, &position.without_history(), request);
        let mut solution = self.with_engine(position, request, work)?.unwrap_or_default();
        solution.nodes = self.budget.nodes;
        solution.out_of_memory |= self.budget.out_of_memory;
        Ok(solution)
    }

    /// Lends `work` an engine for the game of `position` that knows nothing yet, and has the budgets
    /// of `request`. There is no result if no engine takes the game, or if the engine alone needs more
    /// memory than there is.
    pub(super) fn with_engine<T>(
        &mut self,
        position: &Position,
        request: &Request,
        work: impl FnOnce(&mut dyn Engine) -> T,
    ) -> Result<Option<T>, TooBig> {
        let cells = position.board().size().cells();
        if cells > Self::MAX_CELLS {
            return Err(TooBig(cells));
        }
        self.budget.start(request.time, request.nodes, request.memory);
        if !position.variant().is_solvable() {
            return Ok(None);
        }
        let kept = self.engine.take().filter(|kept| kept.variant == *position.variant());
        self.engine = kept.or_else(|| Prepared::new(position, &self.budget));
        let prepared = self.engine.as_mut().filter(|it| self.budget.charge(it.footprint));
        let Some(Prepared { engine, .. }) = prepared else {
            self.budget.out_of_memory = true;
            return Ok(None);
        };
        engine.restart(std::mem::take(&mut self.budget), request.proof, request.table_slots);
        let result = work(&mut **engine);
        self.budget = std::mem::take(engine.budget());
        engine.restart(Budget::default(), false, 0);
        Ok(Some(result))
    }
}

pub(super) fn value_of(engine: &mut dyn Engine, position: &Position) -> Option<Verdict> {
    match position.to_move() {
        Some(mover) => Some(engine.value(position, mover)?.verdict()),
        None => Some(position.verdict()),
    }
}

fn answer(engine: &mut dyn Engine, position: &Position, request: &Request) -> Solution {
    let (mut solution, mut strategies) = (Solution::default(), None);
    if let Some(mover) = position.to_move()
        && let Some(value) = engine.value(position, mover)
    {
        let fastest = value
            .winner
            .filter(|_| request.shortest)
            .and_then(|winner| engine.shortest(position, mover, winner));
        solution.value = Some(value.verdict());
        (solution.moves_to_win, solution.best) =
            (fastest.map(|it| it.0), Some(fastest.map_or(value.best, |it| it.1)));
        strategies = Some(value.strategies).filter(|_| request.proof);
    }
    let mut game = position.clone();
    for step in position.legal_moves().filter(|_| request.options) {
        // In a lost position every move loses.
        let is_lost = position
            .to_move()
            .is_some_and(|mover| solution.value == Some(Verdict::win(mover.opponent())));
        let value = if is_lost || solution.best == Some(step) { solution.value } else { None };
        let _ = game.play(step);
        solution.options.push((step, value.or_else(|| value_of(engine, &game))));
        game.undo();
    }
    if request.line {
        solution.line = best_line(engine, game, &solution);
    }
    if let Some((value, strategies)) = solution.value.zip(strategies) {
        solution.proof = Proof::new(position.clone(), value, strategies, engine.take_steps());
        solution.out_of_memory = solution.proof.is_none();
    }
    solution
}

/// Plays on from the best move, to the end of the game or of the budget.
fn best_line(engine: &mut dyn Engine, mut game: Position, solution: &Solution) -> Vec<Move> {
    let mut next = solution.best;
    while let Some(step) = next
        && game.play(step).is_ok()
    {
        next = game.to_move().and_then(|mover| {
            match (engine.value(&game, mover)?, solution.moves_to_win) {
                (Value { winner: Some(winner), .. }, Some(_)) => {
                    Some(engine.shortest(&game, mover, winner)?.1)
                }
                (value, _) => Some(value.best),
            }
        });
    }
    game.moves().to_vec()
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").finish_non_exhaustive()
    }
}
