//! Parses the heading of a table of moves, such as `row,col`, and uses it to check later rows and
//! extract their moves.

use std::io::Read;

use super::roles::{Axis, Role, Side, roles};
use crate::grid::player::Player;
use crate::record::moves::is_pass;
use crate::record::rows::Rows;
use crate::record::rows::row::{Ending, Row, value_of_digits};
use crate::record::rows::split::TableFormat;
use crate::text::error::{ReadError, Result};
use crate::text::escape::quote;

/// The maximum number of columns examined in a table's heading.
const MAX_COLUMNS: usize = 256;

pub(super) struct Heading {
    /// The index and meaning of each table column whose name was recognised, such as `row` or
    /// `player`.
    columns: Vec<(usize, Role)>,
    /// The indices of the fields that hold a row's moves, in the order in which they must be read.
    move_fields: Vec<usize>,
    /// Whether the table splits each move into separate row and column fields.
    pub(super) has_coordinates: bool,
    field_count: usize,
    last_number: Option<u64>,
    game: Option<Vec<u8>>,
}

impl Heading {
    /// Tries to parse the current line as a table heading, such as `row,col`, by splitting it at
    /// each possible delimiter in turn. The first delimiter that yields a column of moves or
    /// coordinates is then used for all later lines.
    pub(super) fn read<R: Read>(rows: &mut Rows<R>) -> Result<Option<Self>> {
        let earlier = rows.table.take();
        let slash_ends_line = rows.row.ending == Ending::Slash;
        let usual = earlier.iter().map(|it| it.delimiter).chain(*b",;\t| ");
        // This loop tries each delimiter that occurs in the line, and finally a tab even if the
        // line has none, so that a heading with a single column is recognised too. Using a tab as
        // the delimiter of such a table is harmless, because a move contains no tab.
        for delimiter in Vec::from_iter(usual.filter(|&it| rows.row.has_byte(it)).chain([b'\t'])) {
            let format =
                |text_fields| Some(TableFormat { delimiter, text_fields, slash_ends_line });
            rows.split_as(format(Vec::from_iter(0..MAX_COLUMNS)))?;
            // A line of ordinary text, such as a title, contains spaces too. So a space is accepted
            // as a table's delimiter only if the line names both coordinates, as in `row col`.
            if let Some(heading) =
                Self::of(&rows.row)?.filter(|it| it.has_coordinates || delimiter != b' ')
            {
                let last = heading.move_fields.iter().copied().max().unwrap_or(0);
                rows.table =
                    format((0..last).filter(|it| !heading.move_fields.contains(it)).collect());
                rows.empty_row = None;
                return Ok(Some(heading));
            }
        }
        rows.split_as(earlier).map(|()| None)
    }

    fn of(row: &Row) -> Result<Option<Self>> {
        let named = row.words.last().map_or(0, |word| word.field + 1).min(MAX_COLUMNS);
        let roles = roles((0..named).map(|field| row.field_text(field))).into_iter().enumerate();
        let columns = Vec::from_iter(roles.filter_map(|(field, role)| Some((field, role?))));
        let mut coordinates = Vec::new();
        let mut moves = Vec::new();
        for &(field, role) in &columns {
            match role {
                Role::Coordinate(axis) => coordinates.push((axis, field)),
                Role::Moves(side) => moves.push((side == Some(Side::White), field)),
                _ => {}
            }
        }
        // Sorting puts the coordinates in the order layer, row, column, and Black's move before
        // White's.
        coordinates.sort_unstable();
        moves.sort_unstable();
        if coordinates.array_windows().any(|[a, b]| a.0 == b.0) {
            let cause = "two columns of this heading hold the same coordinate: give each move a row of its own";
            return Err(row.error(cause));
        }
        let has_coordinates = matches!(coordinates[..], [.., (Axis::Row, _), (Axis::Column, _)]);
        // A table may give only the board column of each move and no board row, because that is
        // enough under gravity.
        let move_fields = match has_coordinates || matches!(coordinates[..], [(Axis::Column, _)]) {
            true => Vec::from_iter(coordinates.iter().map(|it| it.1)),
            false => Vec::from_iter(moves.iter().map(|it| it.1)),
        };
        Ok((!move_fields.is_empty()).then_some(Self {
            columns,
            move_fields,
            has_coordinates,
            field_count: row.field_count,
            last_number: None,
            game: None,
        }))
    }

    /// Returns the text in the result column of `row`, or `None` if the table has no such column.
    pub(super) fn winner<'a>(&self, row: &'a Row) -> Option<&'a [u8]> {
        self.columns.iter().find(|it| it.1 == Role::Winner).map(|it| row.field_text(it.0))
    }

    /// Checks that the table row `row` continues the game. The player that it names must be
    /// `mover`, its move number must equal the previous row's or be one higher, and its game
    /// identifier must not change. Each check applies only if the table has such a column.
    pub(super) fn check_order(&mut self, row: &Row, mover: Player, black: Player) -> Result<()> {
        for &(field, role) in &self.columns {
            let Some(word) = row.words.iter().find(|word| word.field == field) else { continue };
            let text = row.field_text(field);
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

    /// Removes from `row` every field that does not hold a move. Fails if a field lies beyond the
    /// heading's columns, or a coordinate field is empty or not a single number.
    pub(super) fn keep_moves(&self, row: &mut Row) -> Result<()> {
        if let Some(word) = row.words.iter().find(|word| word.field >= self.field_count) {
            let cause = "this field has no name in the heading";
            return Err(ReadError::malformed(row.place_of(word), cause));
        }
        row.keep_fields(&self.move_fields);
        if !self.has_coordinates {
            return Ok(());
        }
        if row.words.iter().all(|word| is_pass(row.text(word))) {
            // A pass may be written in every coordinate field, as in `--,--`, and still counts as
            // one pass.
            row.words.truncate(1);
            return Ok(());
        }
        for words in row.filled_fields() {
            if words.len() > 1 || !row.text_of(words)[0].is_ascii_digit() {
                let cause = format_args!(
                    "this field should hold one number, and has {}",
                    quote(row.text_of(words))
                );
                return Err(ReadError::malformed(row.place_of(&words[0]), cause));
            }
        }
        if row.words.len() < self.move_fields.len() {
            row.check_comment()?;
            return Err(row.error("this move lacks a number: one of its fields is empty"));
        }
        Ok(())
    }
}
