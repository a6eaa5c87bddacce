//! The referee of every game, one move at a time.

use super::judgment::{Judgment, Move};
use super::morris::State;
use super::variant::Variant;
use crate::grid::board::Board;
use crate::grid::player::{Player, Turn};
use crate::judge::game::MoveError;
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
        let next = if variant.rules().first() == Turn::O { Player::O } else { Player::X };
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
        let starter = match variant.rules().first() {
            // In morris, the stones do not tell who started.
            Turn::X => Player::X,
            Turn::O => Player::O,
            Turn::Either => variant.rules().starter(&board, &ruling),
        };
        let is_level = board.count(Player::X) == board.count(Player::O);
        let next = match ruling {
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

    pub(crate) fn starter(&self) -> Player {
        if self.variant.rules().first() == Turn::O { Player::O } else { Player::X }
    }

    /// Makes room for one more move, unless the allocator refuses.
    #[cfg(feature = "internals")]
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

    /// The verdict with its evidence, for which the board is judged anew.
    pub fn judgment(&self) -> Judgment {
        match self.verdict {
            Verdict::InProgress => Ruling::InProgress { next: self.next.into() }.into(),
            Verdict::Draw => Ruling::Draw.into(),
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

    /// Makes a move, or places the next stone on a [`Point`](crate::Point).
    ///
    /// # Errors
    ///
    /// If the move is illegal. The game is then as it was.
    pub fn play(&mut self, step: impl Into<Move>) -> Result<(), MoveError> {
        let step = step.into();
        self.play_deciding(step, |variant, board, player| {
            variant.is_won_at(board, player, step.to).then_some(player)
        })
    }

    /// As [`Self::play`], but `winner` says who has won, once the player's stone is on the board.
    pub(super) fn play_deciding(
        &mut self,
        step: Move,
        winner: impl FnOnce(&Variant, &mut Board, Player) -> Option<Player>,
    ) -> Result<(), MoveError> {
        let size = self.board.size();
        let player = self.to_move().ok_or(MoveError::GameOver)?;
        if !size.contains(step.to) || step.from.is_some_and(|from| !size.contains(from)) {
            return Err(MoveError::OffBoard);
        }
        if self.board.get(step.to).is_some() {
            return Err(MoveError::PointTaken);
        }
        match self.variant.moving() {
            Some(morris) => morris.check(State::of(&self.board, player), step)?,
            None if step.from.is_some() => return Err(MoveError::TooEarly),
            None => {}
        }
        step.from.into_iter().for_each(|from| self.board.put(from, None));
        self.board.put(step.to, Some(player));
        self.moves.push(step);
        self.next = player.opponent();
        let winner = winner(&self.variant, &mut self.board, player);
        let is_repeated = || State::of(&self.board, self.next).times_seen(&self.moves) == 3;
        if let Some(winner) = winner {
            self.verdict = Verdict::win(winner);
        } else if self.board.total() == size.cells() || step.from.is_some() && is_repeated() {
            self.verdict = Verdict::Draw;
        }
        Ok(())
    }

    /// Takes back the last move, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let step = self.moves.pop()?;
        (self.next, self.verdict) = (self.next.opponent(), Verdict::InProgress);
        self.board.put(step.to, None);
        step.from.into_iter().for_each(|from| self.board.put(from, Some(self.next)));
        Some(step)
    }
}
