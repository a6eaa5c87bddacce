//! `Game`, a simpler interface to `Position` for freestyle on a flat board.

use super::move_error::MoveError;
use super::position::Position;
use super::variant::Variant;
use crate::grid::board::Board;
use crate::grid::geometry::{Point, Size};
use crate::grid::player::Player;
use crate::judge::rules::Rules;
use crate::judge::ruling::{Reason, Ruling};

/// A game of freestyle on a flat board. Its position is always legal, and its [`Ruling`] is kept up
/// to date. Use a [`Position`] for any other game.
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
    /// The same moves as in `position`, stored as points so that they can be returned as a slice.
    moves: Vec<Point>,
    ruling: Ruling,
}

impl Game {
    /// Starts a game on an empty board. If the rules let either player start, X does.
    pub fn new(size: Size, rules: Rules) -> Self {
        let position = Position::on(Board::new(size), Variant::in_a_row(size.into(), rules));
        Self { ruling: position.judgment().ruling, position, moves: Vec::new() }
    }

    /// Returns a game that continues from `board`. Its [`moves`](Self::moves) start there, and
    /// [`undo`](Self::undo) goes back no further. If either player can have started, X is assumed.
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
    /// Fails with the reason if no legal game reaches the board.
    pub fn from_board(board: Board, rules: Rules) -> Result<Self, Reason> {
        let variant = Variant::in_a_row(board.size().into(), rules);
        let ruling = rules.judge(&board);
        let position = Position::from_judged(board, variant, &ruling)?;
        // If either player can have started, `ruling` may leave open who moves next. `position` has
        // settled on one player, so for a game in progress take the ruling from `position`.
        let ruling = if position.to_move().is_some() { position.judgment().ruling } else { ruling };
        Ok(Self { position, moves: Vec::new(), ruling })
    }

    /// Returns the current board.
    pub fn board(&self) -> &Board {
        self.position.board()
    }

    /// Returns the rules: the win length, and who started.
    pub fn rules(&self) -> Rules {
        self.position.variant().rules()
    }

    /// Returns the moves played so far, in order.
    pub fn moves(&self) -> &[Point] {
        &self.moves
    }

    /// Returns the verdict on the current board with its evidence, as [`Rules::judge`] would give
    /// it. The result is stored after each move, so this call does not scan the board.
    pub fn ruling(&self) -> &Ruling {
        &self.ruling
    }

    /// Returns the player to move, or `None` if the game is over.
    pub fn to_move(&self) -> Option<Player> {
        self.position.to_move()
    }

    /// Returns the points that [`play`](Self::play) accepts, in reading order. There are none once
    /// the game is over.
    pub fn legal_moves(&self) -> impl Iterator<Item = Point> {
        self.position.legal_moves().map(|step| step.to)
    }

    /// Puts a stone of the player to move on `point`.
    ///
    /// # Errors
    ///
    /// Fails if the move is illegal, and leaves the game unchanged.
    pub fn play(&mut self, point: Point) -> Result<(), MoveError> {
        self.position.play(point)?;
        self.moves.push(point);
        self.ruling = self.position.judgment().ruling;
        Ok(())
    }

    /// Takes back the last move and returns it. Returns `None` if there is no move to take back.
    pub fn undo(&mut self) -> Option<Point> {
        self.position.undo()?;
        self.ruling = self.position.judgment().ruling;
        self.moves.pop()
    }
}
