//! The referee: the same rules, one move at a time.

use crate::grid::board::Board;
use crate::grid::geometry::{Direction, Point, Size};
use crate::grid::player::{Player, Turn};
use crate::judge::rules::{Findings, Rules};
use crate::judge::ruling::{Reason, Ruling};
use crate::judge::scan::run_through;

/// Why a move was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The game is won or drawn. This is said of any such move, wherever it is.
    #[error("the game is over")]
    GameOver,
    /// The board has no such point.
    #[error("the point is off the board")]
    OffBoard,
    /// The point holds a stone.
    #[error("the point is taken")]
    PointTaken,
    /// A stone was moved, where one must be placed.
    #[error("no stone may move while there are stones to place")]
    TooEarly,
    /// In morris, a stone was placed after the side's three.
    #[error("all three stones are down, so one of them must move")]
    NoStoneLeft,
    /// In morris, the point moved from has none of the mover's stones.
    #[error("the first point holds no stone of the side to move")]
    NotOwnStone,
    /// In adjacent morris, the move is not one step along a line.
    #[error("a stone moves one step along a line")]
    NotAdjacent,
}

impl MoveError {
    /// The reason's code in the command's output, such as `point-taken`.
    pub fn code(self) -> &'static str {
        match self {
            Self::GameOver => "moved-after-end",
            Self::OffBoard => "off-board",
            Self::PointTaken => "point-taken",
            Self::TooEarly => "must-place",
            Self::NoStoneLeft => "must-move",
            Self::NotOwnStone => "not-own-stone",
            Self::NotAdjacent => "not-adjacent",
        }
    }
}

/// A game being played. It only ever holds a legal position.
///
/// ```
/// use inarow::{Game, MoveError, Point, Rules, Size, Verdict};
///
/// let mut game = Game::new(Size::square(3)?, Rules::new(3)?);
/// for (row, col) in [(1, 1), (2, 1), (1, 3), (2, 2), (1, 2)] {
///     game.play(Point::new(row, col))?;
/// }
/// assert_eq!(game.ruling().verdict(), Verdict::XWins);
/// assert_eq!(game.play(Point::new(3, 3)), Err(MoveError::GameOver));
/// assert_eq!(game.undo(), Some(Point::new(1, 2)));
/// assert_eq!(game.ruling().verdict(), Verdict::InProgress);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    board: Board,
    /// Its starter is never `Either`.
    rules: Rules,
    moves: Vec<Point>,
    ruling: Ruling,
}

impl Game {
    /// An empty board. If the rules let either side start, X does.
    pub fn new(size: Size, rules: Rules) -> Self {
        Self::on(Board::new(size), rules)
    }

    /// As [`Self::new`], on a board that is empty.
    pub(crate) fn on(board: Board, rules: Rules) -> Self {
        debug_assert_eq!(board.total(), 0);
        let first = if rules.first() == Turn::O { Turn::O } else { Turn::X };
        Self {
            board,
            rules: rules.with_first(first),
            moves: Vec::new(),
            ruling: Ruling::InProgress { next: first },
        }
    }

    /// A game that goes on from `board`. Its [`moves`](Self::moves) start there, and
    /// [`undo`](Self::undo) goes back no further. If either side can have started, X did.
    ///
    /// ```
    /// use inarow::{Game, Player, Reason, Rules};
    ///
    /// let game = Game::from_board("XX./OO./...".parse()?, Rules::new(3)?)?;
    /// assert_eq!((game.to_move(), game.legal_moves().count()), (Some(Player::X), 5));
    /// let refused = Game::from_board("XX./.../...".parse()?, Rules::new(3)?);
    /// assert_eq!(refused.unwrap_err(), Reason::TooMany(Player::X));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If no game reaches the board.
    pub fn from_board(board: Board, rules: Rules) -> Result<Self, Reason> {
        let mut ruling = rules.judge(&board);
        let first = rules.starter(&board, &ruling).into();
        match &mut ruling {
            Ruling::Impossible { reason, .. } => return Err(*reason),
            Ruling::InProgress { next: next @ Turn::Either } => *next = first,
            _ => {}
        }
        Ok(Self { board, rules: rules.with_first(first), moves: Vec::new(), ruling })
    }

    /// The position.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The win length, and who started.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The moves so far, in order.
    pub fn moves(&self) -> &[Point] {
        &self.moves
    }

    /// The state of the game: what [`Rules::judge`] says of the board, without scanning it.
    pub fn ruling(&self) -> &Ruling {
        &self.ruling
    }

    /// Who moves next, unless the game is over.
    pub fn to_move(&self) -> Option<Player> {
        let Ruling::InProgress { next } = self.ruling else { return None };
        Player::BOTH.into_iter().find(|&player| next.allows(player))
    }

    /// The points that [`play`](Self::play) accepts, in reading order: none once the game is over.
    pub fn legal_moves(&self) -> impl Iterator<Item = Point> {
        let points = self.to_move().map(|_| self.board.size().points());
        points.into_iter().flatten().filter(|&point| self.board.get(point).is_none())
    }

    /// Puts the next stone on `point`.
    ///
    /// # Errors
    ///
    /// If the move is illegal. The game is then as it was.
    pub fn play(&mut self, point: Point) -> Result<(), MoveError> {
        let player = self.to_move().ok_or(MoveError::GameOver)?;
        if !self.board.size().contains(point) {
            return Err(MoveError::OffBoard);
        }
        if self.board.get(point).is_some() {
            return Err(MoveError::PointTaken);
        }
        self.board.put(point, Some(player));
        self.moves.push(point);

        // There was no winning run before, so any that there is now passes through this stone.
        let mut findings = Findings::new(self.rules, &self.board);
        let length = self.rules.run_length();
        // When one stone wins, it is one run and not four.
        let directions = if length == 1 { &Direction::ALL[..1] } else { &Direction::ALL };
        let runs =
            directions.iter().map(|&direction| run_through(&self.board, player, point, direction));
        runs.filter(|run| run.length >= length).for_each(|run| findings.add(run));
        self.ruling = findings.ruling();
        Ok(())
    }

    /// Takes back the last move, and returns it.
    pub fn undo(&mut self) -> Option<Point> {
        let point = self.moves.pop()?;
        self.board.put(point, None);
        self.ruling = Findings::new(self.rules, &self.board).ruling();
        Some(point)
    }
}
