//! The public `Solver`, which picks the engine for a game and runs it within a budget.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use super::answer::{answer, answer_without_engine};
use super::budget::Budget;
use super::engine::Engine;
use super::morris::Retrograde;
use super::proof::{Proof, as_stated};
use super::request::{Request, Solution};
use super::system_memory::{has_room, path_memory};
use super::team::max_threads;
use super::{gravity, placing};
use crate::games::position::Position;
use crate::games::rule::Arrival;
use crate::games::variant::Variant;
use crate::judge::ruling::Verdict;

/// The error for a board that has more than [`Solver::MAX_CELLS`] cells and so cannot be searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a board in progress may have {max} cells to be solved, and this has {0}", max = Solver::MAX_CELLS)]
pub struct TooBig(usize);

/// A solver that finds who wins with best play. It reports only results that it has proved.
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
    /// The most recently used engine, cached in case the next position belongs to the same game.
    engine: Option<PreparedEngine>,
    budget: Budget,
}

struct PreparedEngine {
    variant: Variant,
    engine: Box<dyn Engine>,
    /// The approximate number of bytes that the engine uses before any search.
    footprint: usize,
}

impl PreparedEngine {
    /// Builds the engine for the game of `position`. Returns `None` if the engine needs more memory
    /// than `budget` or the system has.
    fn new(position: &Position, budget: &Budget) -> Option<Self> {
        let variant = position.variant();
        let size = position.board().size();
        let arrival = variant.rule().arrival();
        let footprint = match arrival {
            Arrival::Moved(_) => 0,
            Arrival::Placed => placing::footprint(variant),
            Arrival::Dropped => gravity::footprint(variant),
        };
        if footprint > budget.memory_left() || !has_room(footprint + path_memory(size.cells())) {
            return None;
        }
        // The const parameter of each search is the number of 64-bit words in a bitset of cells. It
        // is rounded up so that only a few sizes need to be compiled.
        let engine: Box<dyn Engine> = match arrival {
            Arrival::Moved(morris) => Box::new(Retrograde::new(morris, variant)),
            Arrival::Placed => match size.cells() {
                ..=64 => Box::new(placing::Search::<1>::new(variant)),
                65..=256 => Box::new(placing::Search::<4>::new(variant)),
                _ => Box::new(placing::Search::<16>::new(variant)),
            },
            Arrival::Dropped => match gravity::words(size) {
                1 => Box::new(gravity::Search::<1>::new(variant)),
                2 => Box::new(gravity::Search::<2>::new(variant)),
                8 => Box::new(gravity::Search::<8>::new(variant)),
                _ => Box::new(gravity::Search::<32>::new(variant)),
            },
        };
        Some(Self { variant: variant.clone(), engine, footprint })
    }
}

impl Solver {
    /// The maximum number of cells on a board that the solver will search. A finished game may have
    /// more.
    pub const MAX_CELLS: usize = 1024;

    /// Creates a solver. Reusing it for consecutive positions of the same game avoids setting that
    /// game up again.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets a callback that receives the number of nodes searched so far, several times a second.
    #[must_use]
    pub fn with_progress(mut self, progress: impl FnMut(u64) + Send + 'static) -> Self {
        self.budget.progress = Some(Box::new(progress));
        self
    }

    /// Makes each search stop soon after `flag` is set, as if its time had run out. The search
    /// returns what it has proved by then. The solver never clears the flag.
    ///
    /// ```
    /// use std::sync::Arc;
    /// use std::sync::atomic::{AtomicBool, Ordering};
    ///
    /// use inarow::{Position, Request, Rules, Solver, Variant};
    ///
    /// let flag = Arc::new(AtomicBool::new(false));
    /// let mut solver = Solver::new().with_cancel_flag(Arc::clone(&flag));
    /// let position = Position::new(Variant::in_a_row("19".parse()?, Rules::new(6)?));
    /// let search = std::thread::spawn(move || solver.solve(&position, &Request::default()));
    /// flag.store(true, Ordering::Relaxed);
    /// assert_eq!(search.join().unwrap()?.value, None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_cancel_flag(mut self, flag: Arc<AtomicBool>) -> Self {
        self.budget.is_cancelled = Some(flag);
        self
    }

    /// Divides the threads of each request among several solvers that run in parallel. `solvers`
    /// holds how many are busy. When that number falls, a running search gets more threads.
    #[doc(hidden)]
    #[must_use]
    pub fn sharing_threads(mut self, solvers: Arc<AtomicUsize>) -> Self {
        self.budget.solvers = Some(solvers);
        self
    }

    /// Solves `position`, ignoring the moves that led to it. The result does not depend on earlier
    /// calls.
    ///
    /// # Errors
    ///
    /// Fails if the game is in progress and the board has more than [`Self::MAX_CELLS`] cells.
    pub fn solve(&mut self, position: &Position, request: &Request) -> Result<Solution, TooBig> {
        let Some(mover) = position.to_move() else {
            let value = position.verdict();
            let stated = request.proof.then(|| as_stated(position)).flatten();
            let proof = stated.and_then(|stated| Proof::new(stated, value, Default::default()));
            let moves_to_win = (request.shortest && value != Verdict::Draw).then_some(0);
            return Ok(Solution { value: Some(value), moves_to_win, proof, ..Solution::default() });
        };
        let task =
            |engine: &mut dyn Engine| answer(engine, &position.without_history(), mover, request);
        let no_room = || answer_without_engine(position, mover, request);
        Ok(self.with_engine(position, request, task)?.unwrap_or_else(no_room))
    }

    /// Calls `task` with an engine for the game of `position`. The engine starts with empty tables
    /// and the limits of `request`. Returns `Ok(None)` if the engine itself does not fit in memory.
    pub(super) fn with_engine<T>(
        &mut self,
        position: &Position,
        request: &Request,
        task: impl FnOnce(&mut dyn Engine) -> T,
    ) -> Result<Option<T>, TooBig> {
        let cells = position.board().size().cells();
        if cells > Self::MAX_CELLS {
            return Err(TooBig(cells));
        }
        self.budget.start(request.time, request.nodes, request.memory);
        self.budget.threads = max_threads(request);
        self.budget.requested_threads = request.threads;
        self.budget.forces_all_techniques = request.forces_all_techniques;
        self.budget.path_memory = path_memory(cells);
        let cached = self.engine.take().filter(|cached| cached.variant == *position.variant());
        self.engine = cached.or_else(|| PreparedEngine::new(position, &self.budget));
        let prepared = self.engine.as_mut().filter(|it| self.budget.charge(it.footprint));
        let Some(PreparedEngine { engine, .. }) = prepared else { return Ok(None) };
        engine.restart(std::mem::take(&mut self.budget), request);
        let result = task(&mut **engine);
        self.budget = std::mem::take(engine.budget());
        engine.restart(Budget::default(), &Request { table_slots: 0, ..Request::default() });
        Ok(Some(result))
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").finish_non_exhaustive()
    }
}
