//! The reasons for which a move is refused.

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
    /// Under gravity, the column has no free point.
    #[error("the column is full")]
    ColumnFull,
    /// Under gravity, the point has a free one below it.
    #[error("the stone would fall further")]
    Floating,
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
            Self::ColumnFull => "column-full",
            Self::Floating => "floating-stone",
        }
    }
}
