//! Plays any game, one move at a time.

use super::judgment::{Judgment, Move};
use super::morris::State;
use super::move_error::MoveError;
use super::renju::{self, ForbiddenMove};
use super::rule::Arrival;
use super::variant::Variant;
use crate::grid::board::Board;
use crate::grid::player::{Player, Turn};
use crate::judge::rules::Findings;
use crate::judge::ruling::{Reason, Ruling, Verdict};

/// A game of any [`Variant`] being played. It only ever holds a legal position, and a move on a
/// board of ordinary size allocates nothing.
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
    /// Who moves, or would if the game went on.
    next: Player,
    verdict: Verdict,
    /// The last move, if Renju forbids it.
    forbidden_move: Option<Box<ForbiddenMove>>,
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
            next,
            verdict: Verdict::InProgress,
            forbidden_move: None,
        }
    }

    /// A game that goes on from `board`, as [`Game::from_board`](crate::Game::from_board). Where
    /// either side may be the one to move, the starter is.
    ///
    /// # Errors
    ///
    /// If no game reaches the board.
    pub fn from_board(board: Board, variant: Variant) -> Result<Self, Reason> {
        let ruling = variant.judge(&board).ruling;
        Self::from_judged(board, variant, &ruling)
    }

    /// As [`Self::from_board`], given the variant's `ruling` on the board.
    pub(super) fn from_judged(
        board: Board,
        variant: Variant,
        ruling: &Ruling,
    ) -> Result<Self, Reason> {
        let starter = match variant.rules().first() {
            // In morris, the stones do not tell who started.
            Turn::X => Player::X,
            Turn::O => Player::O,
            Turn::Either => variant.rules().starter(&board, ruling),
        };
        let is_level = board.count(Player::X) == board.count(Player::O);
        let next = match *ruling {
            Ruling::Impossible { reason, .. } => return Err(reason),
            Ruling::Won { winner, .. } => winner.opponent(),
            _ if is_level => starter,
            _ => starter.opponent(),
        };
        Ok(Self {
            next,
            verdict: ruling.verdict(),
            ..Self::on(board, variant.with_first(starter.into()))
        })
    }

    /// The same board with `player` to move, if a game can reach that. It can differ only in
    /// morris, with all six stones down.
    pub fn with_to_move(mut self, player: Player) -> Option<Self> {
        if self.to_move() != Some(player) {
            let Ruling::InProgress { next: Turn::Either } = self.variant.judge(&self.board).ruling
            else {
                return None;
            };
            self.moves.clear();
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

    /// Makes room for one more move, unless the allocator refuses.
    pub(crate) fn try_reserve(&mut self) -> bool {
        self.moves.try_reserve(1).is_ok()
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

    /// The state of the game. Morris is drawn when a position stands for the third time.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The verdict with its evidence.
    pub fn judgment(&self) -> Judgment {
        match (self.verdict, &self.forbidden_move, self.moves.last()) {
            (Verdict::InProgress, ..) => Ruling::InProgress { next: self.next.into() }.into(),
            (Verdict::Draw, ..) => Ruling::Draw.into(),
            (_, Some(forbidden_move), _) => forbidden_move.judgment(),
            (_, _, Some(last)) if self.variant.is_won_by_runs() => {
                // There was no winning run before the last move, so all of them pass through it.
                let (board, winner) = (&self.board, self.next.opponent());
                let mut findings = Findings::new(self.variant.rules(), board);
                let runs = self.variant.winning_runs().through(board, winner, last.to);
                runs.for_each(|run| findings.add(run));
                findings.ruling().into()
            }
            _ => self.variant.judge(&self.board),
        }
    }

    /// Who moves next, unless the game is over.
    pub fn to_move(&self) -> Option<Player> {
        (self.verdict == Verdict::InProgress).then_some(self.next)
    }

    /// The moves that [`play`](Self::play) accepts: none once the game is over.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> {
        let (morris, is_on) = (self.variant.moving(), self.to_move().is_some());
        let moved =
            morris.filter(|_| is_on).map(|morris| morris.moves(State::of(&self.board, self.next)));
        let points = (is_on && morris.is_none()).then(|| self.board.size().points());
        let placed = points.into_iter().flatten().filter(|&point| self.board.get(point).is_none());
        placed.map(Move::from).chain(moved.into_iter().flatten())
    }

    /// Makes a move, or places the next stone on a [`Point`](crate::Point). A move that Renju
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

    /// Whether `player` may make `step`.
    fn check(&self, player: Player, step: Move) -> Result<(), MoveError> {
        let size = self.board.size();
        if !size.contains(step.to) || step.from.is_some_and(|from| !size.contains(from)) {
            return Err(MoveError::OffBoard);
        }
        if self.board.get(step.to).is_some() {
            return Err(MoveError::PointTaken);
        }
        match self.variant.rule().arrival() {
            Arrival::Moved(morris) => morris.check(State::of(&self.board, player), step),
            _ if step.from.is_some() => Err(MoveError::TooEarly),
            Arrival::Placed => Ok(()),
        }
    }

    /// The state of the game, now that `player` has made `step`. It notes a forbidden move too.
    fn verdict_after(&mut self, player: Player, step: Move) -> Verdict {
        if self.variant.is_won_at(&self.board, player, step.to) {
            return Verdict::win(player);
        }
        if self.variant.rule().has_fouls() && player == self.variant.starter() {
            self.forbidden_move =
                renju::forbidden_move(&mut self.board, player, step.to).map(Box::new);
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

    /// Takes back the last move, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let step = self.moves.pop()?;
        (self.next, self.verdict) = (self.next.opponent(), Verdict::InProgress);
        self.forbidden_move = None;
        self.board.put(step.to, None);
        step.from.into_iter().for_each(|from| self.board.put(from, Some(self.next)));
        Some(step)
    }
}
