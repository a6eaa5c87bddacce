//! Maps the column names in the heading of a table of moves to their meanings.

use crate::grid::player::Player;
use crate::text::decode::as_text;

/// The kind of data in one column of a table of moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Coordinate(Axis),
    /// The column holds whole moves, such as `h8`. If the column is named after a player, such as
    /// `black`, the field is that player.
    Moves(Option<Side>),
    /// The column holds the number of the move, or of the pair of moves.
    Number,
    /// The column names the player who made the move.
    Mover,
    /// The column identifies the game to which the move belongs.
    Game,
    /// The column holds the game's result, in a table with one game in each row.
    Winner,
}

/// One coordinate of a point. The variants sort in the order in which coordinates are written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Axis {
    Layer,
    Row,
    Column,
}

/// A player as named in a table of moves, either by letter (X or O) or by colour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Letter(Player),
    Black,
    White,
}

impl Side {
    pub(super) fn named(name: &[u8]) -> Option<Self> {
        match &name.to_ascii_lowercase()[..] {
            b"x" => Some(Self::Letter(Player::X)),
            b"o" => Some(Self::Letter(Player::O)),
            b"black" | b"b" => Some(Self::Black),
            b"white" | b"w" => Some(Self::White),
            _ => None,
        }
    }

    pub(super) fn player(self, black: Player) -> Player {
        match self {
            Self::Letter(player) => player,
            Self::Black => black,
            Self::White => black.opponent(),
        }
    }
}

/// Returns the role of each column, given the `texts` of the heading's fields. An unrecognised name
/// gives `None`.
pub(super) fn roles<'a>(texts: impl Iterator<Item = &'a [u8]>) -> Vec<Option<Role>> {
    // Column names are normalised: `Move No.` becomes `moveno`, `row (1-15)` becomes `row`, and `#`
    // becomes the empty string.
    let name = |text| {
        let name = as_text(text).to_lowercase().replace([' ', '_', '-'], "");
        name.split(['(', '#']).next().unwrap_or_default().replace("no.", "no")
    };
    let names = Vec::from_iter(texts.map(name));
    names.iter().map(|name| role(name, &names)).collect()
}

/// Returns the meaning of the table column called `name`. It can depend on `all`, the names of all
/// columns. For example, `x` holds the moves of player X if there is also a column `o`, and is
/// otherwise a coordinate.
fn role(name: &str, all: &[String]) -> Option<Role> {
    const COLUMN: &[&str] = &["col", "column", "c", "x"];
    const POINT: &[&str] = &["point", "position", "square", "cell", "coordinate", "notation"];
    let has = |names: &[&str]| all.iter().any(|it| names.contains(&it.as_str()));
    Some(match name {
        "x" | "o" if has(&["x"]) && has(&["o"]) => Role::Moves(Side::named(name.as_bytes())),
        "black" | "white" if !has(&["moves"]) => Role::Moves(Side::named(name.as_bytes())),
        "layer" | "z" => Role::Coordinate(Axis::Layer),
        "row" | "r" | "y" => Role::Coordinate(Axis::Row),
        _ if COLUMN.contains(&name) => Role::Coordinate(Axis::Column),
        _ if POINT.contains(&name) => Role::Moves(None),
        "move" if has(COLUMN) || has(POINT) || has(&["black"]) => Role::Number,
        "move" | "moves" | "reply" => Role::Moves(None),
        "" | "n" | "no" | "nr" | "number" | "moveno" | "movenumber" | "index" | "ply" | "step" => {
            Role::Number
        }
        "player" | "colour" | "color" | "side" | "stone" | "mark" | "turn" => Role::Mover,
        "game" | "gameid" => Role::Game,
        "result" | "winner" => Role::Winner,
        _ => return None,
    })
}
