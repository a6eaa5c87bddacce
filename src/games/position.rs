//! `Position`, which plays any game one move at a time.

use std::convert::Infallible;

use super::gravity;
use super::judgment::{Judgment, Move};
use super::morris::State;
use super::move_error::MoveError;
use super::renju::{self, ForbiddenMove};
use super::rule::Arrival;
use super::variant::Variant;
use crate::grid::board::Board;
use crate::grid::geometry::Point;
use crate::grid::player::{Player, Turn};
use crate::judge::rules::RunCollector;
use crate::judge::ruling::{Reason, Ruling, Verdict};

/// A game of any [`Variant`], played move by move. The position is always one that the variant
/// allows. An ordinary move on a board of ordinary size does not allocate.
///
/// ```
/// use inarow::{Morris, Move, Point, Position, Variant, Verdict};
///
/// let variant = Variant::morris(Morris::Adjacent);
/// let mut game = Position::from_board("XX./OOX/O..".parse()?, variant)?;
/// game.play(Move { from: Some(Point::new(2, 3)), to: Point::new(1, 3) })?;
/// assert_eq!(game.verdict(), Verdict::XWins);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Position {
    /// The game being played. The player who starts is always X or O here, never `Turn::Either`.
    variant: Variant,
    board: Board,
    moves: Vec<Move>,
    /// For each pass, the number of moves that came before it. Passes occur only in games read from
    /// a record.
    passes: Vec<usize>,
    /// The player to move, or the player who would move if the game were not over.
    next: Player,
    verdict: Verdict,
    /// The last move, if it was a Renju foul.
    forbidden_move: Option<ForbiddenMove>,
}

impl Position {
    /// Starts a game on an empty board. If the variant lets either player start, X does.
    pub fn new(variant: Variant) -> Self {
        Self::on(Board::new(variant.sides().stacked()), variant)
    }

    /// Starts a game like [`Self::new`], but on a `board` that the caller provides. The board is
    /// not judged: the game is taken to be in progress, and at its first move.
    pub(crate) fn on(board: Board, variant: Variant) -> Self {
        /// The number of moves to preallocate, which is enough for all but very long games.
        const PREALLOCATED_MOVES: usize = 1024;
        let next = variant.starter();
        let moves = Vec::with_capacity(if variant.moving().is_some() {
            PREALLOCATED_MOVES
        } else {
            board.size().cells().min(PREALLOCATED_MOVES)
        });
        Self {
            variant: variant.with_first(next.into()),
            board,
            moves,
            passes: Vec::new(),
            next,
            verdict: Verdict::InProgress,
            forbidden_move: None,
        }
    }

    /// Returns a game that continues from `board`, like
    /// [`Game::from_board`](crate::Game::from_board). If either player can be the one to move, the
    /// player who started moves.
    ///
    /// The board is judged by [`Variant::judge`], whose search has no time limit. Check an
    /// untrusted board with [`Variant::try_judge`] first.
    ///
    /// # Errors
    ///
    /// Fails with the reason if no legal game reaches the board.
    pub fn from_board(board: Board, variant: Variant) -> Result<Self, Reason> {
        let ruling = variant.judge(&board).ruling;
        Self::from_judged(board, variant, &ruling)
    }

    /// Returns a game that continues from `board`, given the `ruling` that `variant` has already
    /// made on that board. Fails if the ruling says that the board is impossible.
    pub(crate) fn from_judged(
        board: Board,
        variant: Variant,
        ruling: &Ruling,
    ) -> Result<Self, Reason> {
        let starter = variant.starter_of(&board, ruling);
        let next = match *ruling {
            Ruling::Impossible { reason, .. } => return Err(reason),
            Ruling::Won { winner, .. } => winner.opponent(),
            Ruling::InProgress { next } if !next.allows(starter) => starter.opponent(),
            _ => starter,
        };
        Ok(Self {
            next,
            verdict: ruling.verdict(),
            ..Self::on(board, variant.with_first(starter.into()))
        })
    }

    /// Returns the same board with `player` to move, or `None` if the variant does not allow that.
    /// The turn can be changed only in morris with all six stones placed, and in a puzzle that is
    /// judged [as is](Variant::as_is). Changing it clears the list of moves.
    pub fn with_to_move(mut self, player: Player) -> Option<Self> {
        if self.to_move() != Some(player) {
            let can_change_turn = match self.variant.moving() {
                _ if self.variant.is_as_is() => self.verdict == Verdict::InProgress,
                Some(_) => {
                    self.variant.judge(&self.board).ruling
                        == Ruling::InProgress { next: Turn::Either }
                }
                None => false,
            };
            if !can_change_turn {
                return None;
            }
            self.moves.clear();
            self.passes.clear();
            self.next = player;
            self.verdict = Verdict::InProgress;
        }
        Some(self)
    }

    /// Returns a copy of the position without its moves and passes, as if it had just been set up.
    pub(crate) fn without_history(&self) -> Self {
        Self {
            variant: self.variant.clone(),
            board: self.board.clone(),
            moves: Vec::new(),
            passes: Vec::new(),
            forbidden_move: None,
            ..*self
        }
    }

    /// Returns the solver's result `value`, unless it is a morris win that a draw by threefold
    /// repetition might prevent, in which case it returns `None`. The solver ignores the moves that
    /// led to this position. The fastest win never repeats a position, so such a draw is possible
    /// only if some earlier position has already occurred twice.
    pub(crate) fn unless_repetition_may_draw(&self, value: Option<Verdict>) -> Option<Verdict> {
        if self.variant.moving().is_none()
            || self.to_move().is_none()
            || value == Some(Verdict::Draw)
        {
            return value;
        }
        let mut seen = std::collections::HashSet::new();
        value.filter(|_| {
            State::of(&self.board, self.next)
                .earlier_states(&self.moves)
                .all(|state| seen.insert(state))
        })
    }

    /// Changes the board directly: puts a stone on, or clears, each point in `changes`, and gives
    /// the turn to `mover`. The game must be in progress, and no move may have been played. The new
    /// board is not judged, so the caller must know that it is in progress too.
    #[cfg(feature = "internals")]
    pub(super) fn set_up(
        &mut self,
        changes: impl Iterator<Item = (Point, Option<Player>)>,
        mover: Player,
    ) {
        changes.for_each(|(point, stone)| self.board.put(point, stone));
        self.next = mover;
    }

    /// Reserves memory for one more move, and for one more pass if the game has any. Returns false
    /// if the allocation fails.
    pub(crate) fn try_reserve(&mut self) -> bool {
        let has_room_for_pass = !self.has_passes() || self.passes.try_reserve(1).is_ok();
        has_room_for_pass && self.moves.try_reserve(1).is_ok()
    }

    /// Returns the variant being played, which also says who started.
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// Returns the current board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Returns the moves played so far, in order.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Returns the turns so far in order: `Some` for a move, and `None` for a pass. Passes occur
    /// only in games read from [a record](crate::Replays).
    pub fn turns(&self) -> impl Iterator<Item = Option<Move>> {
        let mut passes = self.passes.iter().peekable();
        let mut moves_made = 0;
        std::iter::from_fn(move || {
            if passes.next_if_eq(&&moves_made).is_some() {
                return Some(None);
            }
            moves_made += 1;
            self.moves.get(moves_made - 1).copied().map(Some)
        })
    }

    /// Returns whether a player has passed. If so, the stone counts need not fit alternating turns.
    #[doc(hidden)]
    pub fn has_passes(&self) -> bool {
        !self.passes.is_empty()
    }

    /// Returns the current verdict. A game of morris is drawn when a position occurs for the third
    /// time.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// Returns the current verdict with its evidence.
    pub fn judgment(&self) -> Judgment {
        if let Some(judgment) = renju::judgment(self.forbidden_move.as_slice()) {
            return judgment;
        }
        match (self.verdict, self.moves.last()) {
            (Verdict::InProgress, _) => Ruling::InProgress { next: self.next.into() }.into(),
            (Verdict::Draw, _) => Ruling::Draw.into(),
            (_, Some(last)) if self.has_passes() => {
                let mut judgment = self.variant.as_is().judge(&self.board);
                if let Ruling::Won { last_moves, .. } = &mut judgment.ruling {
                    *last_moves = vec![last.to];
                }
                judgment
            }
            (_, Some(last)) if self.variant.has_runs() && !self.variant.is_as_is() => {
                self.ruling_on_runs_through(last.to).into()
            }
            _ => self.variant.judge(&self.board),
        }
    }

    /// Returns the ruling on a game that the stone on `last` has just won. There was no winning run
    /// before that move, so only the runs through `last` need to be examined.
    fn ruling_on_runs_through(&self, last: Point) -> Ruling {
        let board = &self.board;
        let winner = self.next.opponent();
        let mut collector = RunCollector::new(self.variant.rules(), board);
        self.variant.winning_runs().through(board, winner, last).for_each(|run| collector.add(run));
        let mut ruling = collector.ruling();
        // Under gravity, a stone with another on top of it cannot have come last, so name only the
        // move that was actually played.
        if let (Ruling::Won { last_moves, .. }, Arrival::Dropped) =
            (&mut ruling, self.variant.rule().arrival())
        {
            *last_moves = vec![last];
        }
        ruling
    }

    /// Returns the player to move, or `None` if the game is over.
    pub fn to_move(&self) -> Option<Player> {
        (self.verdict == Verdict::InProgress).then_some(self.next)
    }

    /// Returns the moves that [`play`](Self::play) accepts. There are none once the game is over.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> {
        let board = &self.board;
        let size = board.size();
        // The iterators over placed, dropped and moved stones have different types. To return a
        // single type, each is held in an `Option`, and the three are chained. At most one is
        // `Some`.
        let (mut placed, mut dropped, mut moved) = (None, None, None);
        match self.to_move().map(|_| self.variant.rule().arrival()) {
            Some(Arrival::Placed) => placed = Some(size.points().filter(|&it| board.is_free(it))),
            Some(Arrival::Dropped) => {
                dropped = Some((1..=size.cols()).filter_map(|col| gravity::landing(board, col)));
            }
            Some(Arrival::Moved(morris)) => moved = Some(morris.moves(State::of(board, self.next))),
            None => {}
        }
        let points = placed.into_iter().flatten().chain(dropped.into_iter().flatten());
        points.map(Move::from).chain(moved.into_iter().flatten())
    }

    /// Returns the point on which a stone dropped into column `col` lands. If the column is full or
    /// off the board, returns a point that [`play`](Self::play) rejects for that reason.
    ///
    /// ```
    /// use inarow::{Point, Position, Rule, VariantOptions};
    ///
    /// let mut options = VariantOptions::default();
    /// options.rule = Some(Rule::Gravity);
    /// let mut game = Position::new(options.variant()?);
    /// game.play(game.landing(4))?;
    /// assert_eq!(game.landing(4), Point::new(5, 4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn landing(&self, col: usize) -> Point {
        gravity::landing(&self.board, col).unwrap_or(Point::new(1, col))
    }

    /// Plays a [`Move`], or places the next stone on a [`Point`]. A Renju foul is accepted, and
    /// loses the game.
    ///
    /// # Errors
    ///
    /// Fails if the move is illegal, and leaves the game unchanged.
    pub fn play(&mut self, step: impl Into<Move>) -> Result<(), MoveError> {
        let step = step.into();
        let player = self.to_move().ok_or(MoveError::GameOver)?;
        self.check(player, step)?;
        step.from.into_iter().for_each(|from| self.board.put(from, None));
        self.board.put(step.to, Some(player));
        self.moves.push(step);
        self.next = player.opponent();
        self.verdict = self.verdict_after(player, step);
        Ok(())
    }

    /// Returns whether the move `step` can be played and would be a Renju foul.
    pub(crate) fn is_foul(&self, step: Move) -> bool {
        if !self.variant.rule().has_fouls() {
            return false;
        }
        let mut after = self.without_history();
        after.play(step).is_ok() && after.forbidden_move.is_some()
    }

    /// Checks that the move `step` is legal for `player`.
    fn check(&self, player: Player, step: Move) -> Result<(), MoveError> {
        let size = self.board.size();
        if !size.contains(step.to) || step.from.is_some_and(|from| !size.contains(from)) {
            return Err(MoveError::OffBoard);
        }
        match (self.variant.rule().arrival(), step.from) {
            (Arrival::Dropped, None) => gravity::check(&self.board, step.to),
            _ if self.board.get(step.to).is_some() => Err(MoveError::PointTaken),
            (Arrival::Moved(morris), _) => morris.check(State::of(&self.board, player), step),
            (_, Some(_)) => Err(MoveError::TooEarly),
            (Arrival::Placed, None) => Ok(()),
        }
    }

    /// Returns the verdict after `player` has made the move `step`, which must already be on the
    /// board. If the move is a Renju foul, also records it in `self.forbidden_move`.
    fn verdict_after(&mut self, player: Player, step: Move) -> Verdict {
        if self.variant.is_won_at(&self.board, player, step.to) {
            return Verdict::win(player);
        }
        if self.variant.rule().has_fouls() && player == self.variant.starter() {
            let ignore_run = |_| Ok::<(), Infallible>(());
            let Ok(found) = renju::forbidden_move(&mut self.board, player, step.to, ignore_run);
            self.forbidden_move = found;
        }
        let is_repeated = || State::of(&self.board, self.next).times_seen(&self.moves) == 3;
        if self.forbidden_move.is_some() {
            Verdict::win(player.opponent())
        } else if self.board.total() == self.board.size().cells()
            || step.from.is_some() && is_repeated()
        {
            Verdict::Draw
        } else {
            Verdict::InProgress
        }
    }

    /// Passes the turn to the other player, unless the game is over. It must not be called in
    /// morris.
    pub(crate) fn pass(&mut self) {
        if let Some(player) = self.to_move() {
            self.passes.push(self.moves.len());
            self.next = player.opponent();
        }
    }

    /// Takes back the last turn if it was a pass, and returns whether it was.
    pub(crate) fn undo_pass(&mut self) -> bool {
        let was_pass = self.passes.pop_if(|moves_made| *moves_made == self.moves.len()).is_some();
        if was_pass {
            self.next = self.next.opponent();
        }
        was_pass
    }

    /// Takes back the last move, and any passes after it. Returns the move, or `None` if there is
    /// no move to take back.
    pub fn undo(&mut self) -> Option<Move> {
        let step = *self.moves.last()?;
        while self.undo_pass() {}
        self.moves.pop();
        self.next = self.next.opponent();
        self.verdict = Verdict::InProgress;
        self.forbidden_move = None;
        self.board.put(step.to, None);
        step.from.into_iter().for_each(|from| self.board.put(from, Some(self.next)));
        Some(step)
    }
}
