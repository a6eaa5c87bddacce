//! What the names in a table's heading mean.

use crate::grid::player::Player;
use crate::text::decode::as_text;

/// What a column of a table holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Coordinate(Axis),
    /// Whole moves. The heading may say whose.
    Moves(Option<Side>),
    /// The number of the move, or of the pair of moves.
    Number,
    /// Who made the move.
    Mover,
    /// Which game the move belongs to.
    Game,
    /// Who won, where each row is a game.
    Winner,
}

/// One of the numbers of a point, in the order in which they are written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Axis {
    Layer,
    Row,
    Column,
}

/// A player, as a table names it.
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

/// The role of each column, given the `texts` of a heading's fields.
pub(super) fn roles<'a>(texts: impl Iterator<Item = &'a [u8]>) -> Vec<Option<Role>> {
    // `Move No.` is `moveno`, `row (1-15)` is `row`, and `#` is no name.
    let name = |text| {
        let name = as_text(text).to_lowercase().replace([' ', '_', '-'], "");
        name.split(['(', '#']).next().unwrap_or_default().replace("no.", "no")
    };
    let names = Vec::from_iter(texts.map(name));
    names.iter().map(|name| role(name, &names)).collect()
}

/// The role of the column with this `name`, which may depend on `all` the names.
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
