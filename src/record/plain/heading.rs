//! The heading of a table of moves, such as `row,col`. It says which fields of each row are the move.

use crate::grid::player::Player;
use crate::record::moves::PASSES;
use crate::record::rows::row::{Row, Word, value_of_digits};
use crate::text::decode::as_text;
use crate::text::error::{ReadError, Result};
use crate::text::escape::quote;

/// What a column holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Layer,
    Row,
    Column,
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

/// A player, as a table names it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Letter(Player),
    Black,
    White,
}

impl Side {
    fn named(name: &[u8]) -> Option<Self> {
        match &name.to_ascii_lowercase()[..] {
            b"x" => Some(Self::Letter(Player::X)),
            b"o" => Some(Self::Letter(Player::O)),
            b"black" | b"b" => Some(Self::Black),
            b"white" | b"w" => Some(Self::White),
            _ => None,
        }
    }

    fn player(self, black: Player) -> Player {
        match self {
            Self::Letter(player) => player,
            Self::Black => black,
            Self::White => black.opponent(),
        }
    }
}

impl Role {
    /// The role of the column with this `name`, which is in lower case and has no blanks. Some names
    /// depend on `all` the others.
    fn named(name: &str, all: &[String]) -> Option<Self> {
        let has = |names: &[&str]| all.iter().any(|it| names.contains(&it.as_str()));
        const COLUMN: &[&str] = &["col", "column", "c", "x"];
        const POINT: &[&str] = &["point", "position", "square", "cell", "coordinate", "notation"];
        Some(match name {
            "x" | "o" if has(&["x"]) && has(&["o"]) => Self::Moves(Side::named(name.as_bytes())),
            "black" | "white" if !has(&["moves"]) => Self::Moves(Side::named(name.as_bytes())),
            "layer" | "z" => Self::Layer,
            "row" | "r" | "y" => Self::Row,
            _ if COLUMN.contains(&name) => Self::Column,
            _ if POINT.contains(&name) => Self::Moves(None),
            "move" if has(COLUMN) || has(POINT) || has(&["black"]) => Self::Number,
            "move" | "moves" => Self::Moves(None),
            "" | "n" | "no" | "nr" | "number" | "moveno" | "movenumber" | "index" | "ply"
            | "step" => Self::Number,
            "player" | "colour" | "color" | "side" | "stone" | "mark" | "turn" => Self::Mover,
            "game" | "gameid" => Self::Game,
            "result" | "winner" => Self::Winner,
            _ => return None,
        })
    }
}

pub(super) struct Heading {
    /// The columns that it knows, each with its field.
    columns: Vec<(usize, Role)>,
    /// The fields that make up the moves of a row, in the order in which they are read.
    move_fields: Vec<usize>,
    /// Whether each of those holds one number of a point.
    pub(super) has_coordinates: bool,
    field_count: usize,
    last_number: Option<u64>,
    game: Option<Vec<u8>>,
}

impl Heading {
    /// The heading that `row` is, if it names the columns that hold the moves.
    pub(super) fn of(row: &Row) -> Option<Self> {
        const MAX_COLUMNS: usize = 256;
        // `Move No.` is `moveno`, and `row (1-15)` is `row`.
        let name = |field| {
            let name = as_text(field_text(row, field)).to_lowercase().replace([' ', '_', '-'], "");
            name.split('(').next().unwrap_or_default().replace("no.", "no")
        };
        let field_count = row.words.last()?.field + 1;
        let names: Vec<String> = (0..field_count.min(MAX_COLUMNS)).map(name).collect();
        let roles = names.iter().map(|name| Role::named(name, &names)).enumerate();
        let columns: Vec<_> = roles.filter_map(|(field, role)| Some((field, role?))).collect();
        let field_of = |wanted: Role| columns.iter().find(|it| it.1 == wanted).map(|it| it.0);
        let move_fields: Vec<usize> = match [Role::Layer, Role::Row, Role::Column].map(field_of) {
            [layer, Some(row), Some(col)] => layer.into_iter().chain([row, col]).collect(),
            // Under gravity, a move is its column.
            [None, None, Some(col)] => vec![col],
            _ => {
                columns.iter().filter(|it| matches!(it.1, Role::Moves(_))).map(|it| it.0).collect()
            }
        };
        let has_coordinates = field_of(Role::Row).is_some() && field_of(Role::Column).is_some();
        (!move_fields.is_empty()).then_some(Self {
            columns,
            move_fields,
            has_coordinates,
            field_count: row.field_count,
            last_number: None,
            game: None,
        })
    }

    /// The field of `row` that says who won, if the table has one.
    pub(super) fn winner<'a>(&self, row: &'a Row) -> Option<&'a [u8]> {
        self.columns.iter().find(|it| it.1 == Role::Winner).map(|it| field_text(row, it.0))
    }

    /// Fails unless `row` goes on from the row above it, in a game in which `mover` is to move.
    pub(super) fn check_order(&mut self, row: &Row, mover: Player, black: Player) -> Result<()> {
        for &(field, role) in &self.columns {
            let Some(word) = row.words.iter().find(|word| word.field == field) else { continue };
            let text = field_text(row, field);
            let side = match role {
                Role::Mover => Side::named(text),
                Role::Moves(side) if field == self.move_fields[0] => side,
                _ => None,
            };
            let number = text.iter().all(u8::is_ascii_digit).then(|| value_of_digits(text));
            let fault = match (role, side, number.flatten()) {
                (_, Some(side), _) if side.player(black) != mover => format!(
                    "this move is {}'s, but it is {mover}'s turn: is a move missing, or --first?",
                    mover.opponent()
                ),
                (Role::Number, _, Some(number)) => match self.last_number.replace(number) {
                    Some(last) if number != last && number.checked_sub(1) != Some(last) => {
                        format!(
                            "move {number} follows move {last}: is a row missing or out of order?"
                        )
                    }
                    _ => continue,
                },
                (Role::Game, ..) if self.game.get_or_insert_with(|| text.to_vec()) != text => {
                    format!(
                        "another game, {}, starts here: give each game its own table",
                        quote(text)
                    )
                }
                _ => continue,
            };
            return Err(ReadError::malformed(row.place_of(word), fault));
        }
        Ok(())
    }

    /// Leaves in `row` only the fields that hold its moves.
    pub(super) fn keep_moves(&self, row: &mut Row) -> Result<()> {
        if let Some(word) = row.words.iter().find(|word| word.field >= self.field_count) {
            let cause = "this field has no name in the heading";
            return Err(ReadError::malformed(row.place_of(word), cause));
        }
        row.keep_fields(&self.move_fields);
        let is_pass = |word: &Word| PASSES.iter().any(|pass| row.text(word) == pass.as_bytes());
        if self.has_coordinates && row.words.iter().all(is_pass) {
            // A pass may stand in each of the fields, and is still one pass.
            row.words.truncate(1);
        } else if let Some([_, second, ..]) = row.filled_fields().find(|words| words.len() > 1)
            && self.has_coordinates
        {
            let cause = "this field should hold one number, and has more";
            return Err(ReadError::malformed(row.place_of(second), cause));
        }
        Ok(())
    }
}

/// The text of a `field` of `row`, without the blanks around it.
fn field_text(row: &Row, field: usize) -> &[u8] {
    row.filled_fields().find(|words| words[0].field == field).map_or(&[], |it| row.text_of(it))
}
