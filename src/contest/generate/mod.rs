//! Generates test boards for `gen`, `stress`, the tests and the benchmark.
//!
//! Almost every uniformly random board is impossible because of its stone counts, and so tests no
//! other rule. Boards are therefore built in steps: the winning runs that the requested kind needs,
//! then near misses (stones that almost form a winning run), then filler stones that form no new
//! run, and finally a correction of the stone counts. Each result is judged, and discarded if it is
//! not of the requested kind.

mod builder;
mod classes;
mod classic_mistakes;
mod fill;
pub(super) mod games;
mod kind;
mod near_misses;
pub(super) mod rebalance;
mod request;
mod rng;
mod scenario;
mod untargeted;
mod winning_runs;

use std::collections::HashMap;
use std::ops::RangeInclusive;

pub use kind::Kind;
pub use request::{Request, Sizes};
pub use rng::SeededRng;
pub use untargeted::{all_boards, block_pattern_board};

use crate::grid::board::Board;
use crate::grid::geometry::{Direction, Size};
use crate::grid::player::{Player, Turn};
use crate::judge::rules::Rules;
use builder::BoardBuilder;

/// A random generator of test boards. The same seed gives the same boards on every platform.
pub struct Generator {
    /// The random number generator behind every choice.
    pub rng: SeededRng,
    /// The range from which to pick the percentage of each board's cells that random stones fill.
    /// With `None`, boards range from nearly empty to full.
    pub fullness: Option<RangeInclusive<usize>>,
    /// Caches whether a board exists for a given kind, size and win length.
    kind_exists_cache: HashMap<(Kind, Size, usize), bool>,
}

impl Generator {
    /// Creates a generator whose output is determined by `seed`.
    pub fn new(seed: u64) -> Self {
        Self { rng: SeededRng::new(seed), fullness: None, kind_exists_cache: HashMap::new() }
    }

    /// Returns a random board of `kind`, or `None` if no such board is found for this size and
    /// these rules.
    pub fn board(&mut self, kind: Kind, size: Size, rules: Rules) -> Option<Board> {
        if rules.first() == Turn::O {
            let board = self.board(kind.swapped(), size, rules.with_first(Turn::X))?;
            return Some(Board::from_fn(size, |point| board.get(point).map(Player::opponent)));
        }
        let rules = rules.with_first(Turn::X);
        if !self.kind_exists(kind, size, rules) {
            return None;
        }
        // The first attempts to build the board add random stones and lines that almost win. A
        // small board may have no room for those, so later attempts place only the stones that are
        // needed. The loop ends, because such a minimal board is known to exist.
        const ATTEMPTS_WITH_EXTRAS: usize = 12;
        (0..).find_map(|attempt: usize| {
            let fullness = (attempt < ATTEMPTS_WITH_EXTRAS).then(|| self.pick_fullness(size));
            try_build(&mut self.rng, kind, size, rules, fullness)
        })
    }

    /// Makes one attempt to build a board of `kind` with no empty cell, in a game that X starts.
    fn try_full_board(&mut self, kind: Kind, size: Size, rules: Rules) -> Option<Board> {
        try_build(&mut self.rng, kind, size, rules, Some(100))
            .filter(|it| it.total() == size.cells())
    }

    /// Returns a board with one run of `length` stones along `direction`, and just enough other
    /// stones that the run's owner moved last. The run must fit on the board.
    pub(crate) fn board_with_one_run(
        &mut self,
        size: Size,
        rules: Rules,
        direction: Direction,
        length: usize,
    ) -> Board {
        let mut builder = BoardBuilder::new(size, rules);
        let player = self.rng.pick(&Player::BOTH);
        builder.add_run(builder.random_run_along(&mut self.rng, player, direction, length));
        fill::adjust_lead(&mut self.rng, &mut builder, isize::from(player == Player::X), false);
        builder.into_board()
    }

    /// Returns whether a board of `kind` exists for this size and these rules when X starts. If no
    /// simple formula gives the answer, this function tries to build such a board. It uses a fixed
    /// seed for that, so the answer does not depend on the generator's own seed.
    fn kind_exists(&mut self, kind: Kind, size: Size, rules: Rules) -> bool {
        *self.kind_exists_cache.entry((kind, size, rules.capped_win_length())).or_insert_with(
            || {
                kind.fits(size, rules.capped_win_length()).unwrap_or_else(|| {
                    let attempts = (200_000 / size.cells()).clamp(100, 2000);
                    let mut rng = SeededRng::new(0);
                    (0..attempts).any(|_| try_build(&mut rng, kind, size, rules, None).is_some())
                })
            },
        )
    }

    fn pick_fullness(&mut self, size: Size) -> usize {
        match (self.fullness.clone(), self.rng.below(4)) {
            (Some(range), _) => self.rng.within(range),
            (None, 0) => 100,
            (None, 1) if size.cells() < 100 => 0,
            (None, _) => self.rng.within(0..=100),
        }
    }
}

/// Makes one attempt to build a board of `kind`, and returns `None` if the result has another kind.
/// If `fullness` is given, the board also gets some lines that almost win, and random stones on
/// about that percentage of its remaining cells.
fn try_build(
    rng: &mut SeededRng,
    kind: Kind,
    size: Size,
    rules: Rules,
    fullness: Option<usize>,
) -> Option<Board> {
    let mut builder = BoardBuilder::new(size, rules);
    let lead = winning_runs::add_for_kind(rng, &mut builder, kind)?;
    let is_full = kind == Kind::Draw || fullness == Some(100);
    if fullness.is_some() {
        near_misses::add(rng, &mut builder);
    }
    if is_full {
        fill::fill_board(rng, &mut builder);
    } else {
        fill::scatter_stones(rng, &mut builder, fullness.unwrap_or(0));
    }
    fill::adjust_lead(rng, &mut builder, lead, is_full);
    if kind == Kind::InProgress {
        fill::ensure_empty_point(rng, &mut builder);
    }
    let board = builder.into_board();
    (Kind::of(&rules.judge(&board)) == kind).then_some(board)
}
