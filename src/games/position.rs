//! Plays any game, one move at a time.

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
use crate::judge::rules::Findings;
use crate::judge::ruling::{Reason, Ruling, Verdict};

/// A game of any [`Variant`] being played. It only ever holds a position that its variant allows, and
/// an ordinary move on a board of ordinary size allocates nothing.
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
    /// Its starter is never `Either`.
    variant: Variant,
    board: Board,
    moves: Vec<Move>,
    /// For each pass, how many moves came before it. Only a record can have passes.
    passes: Vec<usize>,
    /// Who moves, or would if the game went on.
    next: Player,
    verdict: Verdict,
    /// The last move, if Renju forbids it.
    forbidden_move: Option<ForbiddenMove>,
}

impl Position {
    /// An empty board. If the variant lets either side start, X does.
    pub fn new(variant: Variant) -> Self {
        Self::on(Board::new(variant.sides().stacked()), variant)
    }

    /// As [`Self::new`], on a board that is empty.
    pub(crate) fn on(board: Board, variant: Variant) -> Self {
        /// Room for the moves of all but very long games.
        const MOVES: usize = 1024;
        let next = variant.starter();
        let moves = Vec::with_capacity(if variant.moving().is_some() {
            MOVES
        } else {
            board.size().cells().min(MOVES)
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

    /// A game that goes on from `board`, as [`Game::from_board`](crate::Game::from_board). Where
    /// either side may be the one to move, the starter is.
    ///
    /// It judges the board as [`Variant::judge`] does, with no limit on any search. Give a board from
    /// outside to [`Variant::try_judge`] first.
    ///
    /// # Errors
    ///
    /// If no game reaches the board.
    pub fn from_board(board: Board, variant: Variant) -> Result<Self, Reason> {
        let ruling = variant.judge(&board).ruling;
        Self::from_judged(board, variant, &ruling)
    }

    /// As [`Self::from_board`], given the variant's `ruling` on the board.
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

    /// The same board with `player` to move, if a game can reach that. It can differ only in morris
    /// with all six stones down, and where the stones are taken [as they are](Variant::as_is).
    pub fn with_to_move(mut self, player: Player) -> Option<Self> {
        if self.to_move() != Some(player) {
            let is_open = match self.variant.moving() {
                _ if self.variant.is_as_is() => self.verdict == Verdict::InProgress,
                Some(_) => {
                    self.variant.judge(&self.board).ruling
                        == Ruling::InProgress { next: Turn::Either }
                }
                None => false,
            };
            if !is_open {
                return None;
            }
            self.moves.clear();
            self.passes.clear();
            (self.next, self.verdict) = (player, Verdict::InProgress);
        }
        Some(self)
    }

    /// The same position, as if it had just been set up.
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

    /// `value`, unless it is a win that a draw by repetition may cut short. The fastest win meets no
    /// position twice, so only one that has stood twice already can do that.
    pub(crate) fn despite_history(&self, value: Option<Verdict>) -> Option<Verdict> {
        if self.variant.moving().is_none()
            || self.to_move().is_none()
            || value == Some(Verdict::Draw)
        {
            return value;
        }
        let mut seen = std::collections::HashSet::new();
        value.filter(|_| {
            State::of(&self.board, self.next).earlier(&self.moves).all(|state| seen.insert(state))
        })
    }

    /// Makes these `changes` to the stones of a game in progress that has no moves, and gives `mover` the
    /// turn. The caller knows that the result is in progress too.
    #[cfg(feature = "internals")]
    pub(super) fn set_up(
        &mut self,
        changes: impl Iterator<Item = (Point, Option<Player>)>,
        mover: Player,
    ) {
        changes.for_each(|(point, stone)| self.board.put(point, stone));
        self.next = mover;
    }

    /// Makes room for one more move or pass, unless the allocator refuses.
    pub(crate) fn try_reserve(&mut self) -> bool {
        let has_room_for_pass = !self.has_passes() || self.passes.try_reserve(1).is_ok();
        has_room_for_pass && self.moves.try_reserve(1).is_ok()
    }

    /// The game, and who started it.
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// The stones.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The moves so far, in order.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The moves so far, in order, with `None` for each pass. Only [a record](crate::Replays) can have
    /// passes.
    pub fn turns(&self) -> impl Iterator<Item = Option<Move>> {
        let (mut passes, mut made) = (self.passes.iter().peekable(), 0);
        std::iter::from_fn(move || {
            if passes.next_if_eq(&&made).is_some() {
                return Some(None);
            }
            made += 1;
            self.moves.get(made - 1).copied().map(Some)
        })
    }

    /// Whether a side has passed, so that the counts of the stones need not fit.
    #[doc(hidden)]
    pub fn has_passes(&self) -> bool {
        !self.passes.is_empty()
    }

    /// The state of the game. Morris is drawn when a position stands for the third time.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The verdict with its evidence.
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

    /// The ruling on a game that the stone on `last` has won. There was no winning run before it, so
    /// all of them pass through it.
    fn ruling_on_runs_through(&self, last: Point) -> Ruling {
        let (board, winner) = (&self.board, self.next.opponent());
        let mut findings = Findings::new(self.variant.rules(), board);
        self.variant.winning_runs().through(board, winner, last).for_each(|run| findings.add(run));
        let mut ruling = findings.ruling();
        // Under gravity, most stones of a line cannot have come last.
        if let (Ruling::Won { last_moves, .. }, Arrival::Dropped) =
            (&mut ruling, self.variant.rule().arrival())
        {
            *last_moves = vec![last];
        }
        ruling
    }

    /// Who moves next, unless the game is over.
    pub fn to_move(&self) -> Option<Player> {
        (self.verdict == Verdict::InProgress).then_some(self.next)
    }

    /// The moves that [`play`](Self::play) accepts: none once the game is over.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> {
        let (board, size) = (&self.board, self.board.size());
        // Just one of these three is used, and none once the game is over.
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

    /// The point that a stone dropped into column `col` is played on: the lowest free one. For a column
    /// that is full or off the board, it is a point that [`play`](Self::play) refuses for that reason.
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

    /// Makes a move, or places the next stone on a [`Point`]. A move that Renju
    /// forbids is played, and loses.
    ///
    /// # Errors
    ///
    /// If the move is illegal. The game is then as it was.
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

    /// Whether `step` can be played, and is one that Renju forbids.
    pub(crate) fn is_foul(&self, step: Move) -> bool {
        if !self.variant.rule().has_fouls() {
            return false;
        }
        let mut after = self.without_history();
        after.play(step).is_ok() && after.forbidden_move.is_some()
    }

    /// Whether `player` may make `step`.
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

    /// The state of the game, now that `player` has made `step`. It notes a forbidden move too.
    fn verdict_after(&mut self, player: Player, step: Move) -> Verdict {
        if self.variant.is_won_at(&self.board, player, step.to) {
            return Verdict::win(player);
        }
        if self.variant.rule().has_fouls() && player == self.variant.starter() {
            let unwatched = |_| Ok::<(), Infallible>(());
            let Ok(found) = renju::forbidden_move(&mut self.board, player, step.to, unwatched);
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

    /// Hands the turn to the other side, unless the game is over. It is not for morris.
    pub(crate) fn pass(&mut self) {
        if let Some(player) = self.to_move() {
            self.passes.push(self.moves.len());
            self.next = player.opponent();
        }
    }

    /// Takes back the last turn if it was a pass, and says whether it was.
    pub(crate) fn undo_pass(&mut self) -> bool {
        let was_pass = self.passes.pop_if(|made| *made == self.moves.len()).is_some();
        if was_pass {
            self.next = self.next.opponent();
        }
        was_pass
    }

    /// Takes back the last move, with any passes after it, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let step = *self.moves.last()?;
        while self.undo_pass() {}
        self.moves.pop();
        (self.next, self.verdict) = (self.next.opponent(), Verdict::InProgress);
        self.forbidden_move = None;
        self.board.put(step.to, None);
        step.from.into_iter().for_each(|from| self.board.put(from, Some(self.next)));
        Some(step)
    }
}
