//! A thin front on a `Position`, for freestyle on a flat board.

use super::move_error::MoveError;
use super::position::Position;
use super::variant::Variant;
use crate::grid::board::Board;
use crate::grid::geometry::{Point, Size};
use crate::grid::player::Player;
use crate::judge::rules::Rules;
use crate::judge::ruling::{Reason, Ruling};

/// A game of freestyle on a flat board. It only ever holds a legal position, and keeps its evidence
/// ready. A [`Position`] plays any game.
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
    position: Position,
    /// The position's moves, as points.
    moves: Vec<Point>,
    ruling: Ruling,
}

impl Game {
    /// An empty board. If the rules let either side start, X does.
    pub fn new(size: Size, rules: Rules) -> Self {
        let position = Position::on(Board::new(size), Variant::in_a_row(size.into(), rules));
        Self { ruling: position.judgment().ruling, position, moves: Vec::new() }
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
        let variant = Variant::in_a_row(board.size().into(), rules);
        let ruling = rules.judge(&board);
        let position = Position::from_judged(board, variant, &ruling)?;
        // The position has settled who moves, where the ruling leaves that open.
        let ruling = if position.to_move().is_some() { position.judgment().ruling } else { ruling };
        Ok(Self { position, moves: Vec::new(), ruling })
    }

    /// The position.
    pub fn board(&self) -> &Board {
        self.position.board()
    }

    /// The win length, and who started.
    pub fn rules(&self) -> Rules {
        self.position.variant().rules()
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
        self.position.to_move()
    }

    /// The points that [`play`](Self::play) accepts, in reading order: none once the game is over.
    pub fn legal_moves(&self) -> impl Iterator<Item = Point> {
        self.position.legal_moves().map(|step| step.to)
    }

    /// Puts the next stone on `point`.
    ///
    /// # Errors
    ///
    /// If the move is illegal. The game is then as it was.
    pub fn play(&mut self, point: Point) -> Result<(), MoveError> {
        self.position.play(point)?;
        self.moves.push(point);
        self.ruling = self.position.judgment().ruling;
        Ok(())
    }

    /// Takes back the last move, and returns it.
    pub fn undo(&mut self) -> Option<Point> {
        self.position.undo()?;
        self.ruling = self.position.judgment().ruling;
        self.moves.pop()
    }
}
