//! The error type for illegal moves.

/// The reason why a move is illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The game is already won or drawn. This error takes precedence over all others.
    #[error("the game is over")]
    GameOver,
    /// The move names a point that is not on the board.
    #[error("the point is off the board")]
    OffBoard,
    /// The destination already holds a stone.
    #[error("the point is taken")]
    PointTaken,
    /// The move tries to move a stone, but the player must place a new one.
    #[error("no stone may move while there are stones to place")]
    TooEarly,
    /// In morris, the move places a stone although the player has already placed all three.
    #[error("all three stones are down, so one of them must move")]
    NoStoneLeft,
    /// In morris, the move starts from a point that holds none of the player's stones.
    #[error("the first point holds no stone of the side to move")]
    NotOwnStone,
    /// In adjacent morris, the move is not one step along a line.
    #[error("a stone moves one step along a line")]
    NotAdjacent,
    /// Under gravity, the column has no free point.
    #[error("the column is full")]
    ColumnFull,
    /// Under gravity, the point has an empty cell below it.
    #[error("the stone would fall further")]
    Floating,
}

impl MoveError {
    /// Returns the error's code in the command's output, such as `point-taken`.
    pub fn code(self) -> &'static str {
        match self {
            Self::GameOver => "moved-after-end",
            Self::OffBoard => "off-board",
            Self::PointTaken => "point-taken",
            Self::TooEarly => "must-place",
            Self::NoStoneLeft => "must-move",
            Self::NotOwnStone => "not-own-stone",
            Self::NotAdjacent => "not-adjacent",
            Self::ColumnFull => "column-full",
            Self::Floating => "floating-stone",
        }
    }
}
