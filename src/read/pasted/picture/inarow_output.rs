//! Parses the pictures that inarow itself prints for `--explain` and `play`. Each has a heading
//! that names the game. Below the heading, only the board's rows start with a number.

use super::cells::{Segment, Splitter, words};
use super::frame::is_bar;
use crate::grid::sides::Sides;
use crate::judge::rules::Rules;
use crate::read::advice::CROPPED;
use crate::read::marks::{Legend, characters};
use crate::read::pasted::item::{Excerpt, Item, StatedGame};
use crate::read::pasted::lines::Line;
use crate::read::titles::{find_stated_size_and_rules, may_hold_board};
use crate::text::error::{Place, ReadError, Result};

/// The game named in the heading above a picture that inarow has printed, such as
/// `6×7, 4 in a row`.
pub(in crate::read::pasted) struct Heading {
    sides: Sides,
    /// The win length, or `None` for morris and for games won by a shape, whose headings state
    /// none.
    rules: Option<Rules>,
}

impl Heading {
    pub(in crate::read::pasted) fn find(line: &str) -> Option<Self> {
        memchr::memchr("×".as_bytes()[0], line.as_bytes())?;
        let times = line.rfind('×')?;
        let start = line[..times].rfind('(').map_or(0, |at| at + 1);
        let (sides, game) = line[start..].trim_start().split_once(", ")?;
        let rules = match game.split_once(" in a row") {
            Some((length, _)) => Some(Rules::new(length.parse().ok()?).ok()?),
            None if game.starts_with("shape ") || game.starts_with("morris") => None,
            None => return None,
        };
        Some(Self { sides: sides.parse().ok()?, rules })
    }

    /// Returns the size and win length that this heading, such as `6×7, 4 in a row`, sets for the
    /// board below it. Fails for a board of more than two dimensions. Also fails for morris or a
    /// game won by a shape, unless `is_game_named` says that the flags have chosen a game.
    pub(super) fn into_item(self, place: Place, is_game_named: bool) -> Result<Item> {
        let cause = if !self.sides.is_flat() {
            "a picture of a box is not read: give its rows under a header such as `4x4x4 4`"
        } else if self.rules.is_none() && !is_game_named {
            "this is another game: name it with `--shape` or `--rule`"
        } else {
            let size = Some(self.sides.stacked());
            return Ok(Item::Heading(Some(Box::new(StatedGame { size, rules: self.rules }))));
        };
        Err(ReadError::malformed(place, cause))
    }
}

/// Classifies a line that `--explain` or `play` has printed. If the line is a row of the board, its
/// words are added to `cells`.
pub(super) fn read_line(line: Line<'_>, cells: &mut Splitter<'_>) -> Result<Item> {
    // A morris board is drawn with `─` between its cells, and with lines of vertical bars between
    // its rows. Neither is a cell.
    let unlinked = line.text.replace('─', " ");
    let segment = Segment { column: line.place.column, text: &unlinked };
    match words(segment).next() {
        Some(Segment { column, text: "~" }) => {
            Err(ReadError::malformed(Place { column, ..line.place }, CROPPED))
        }
        Some(first) if first.text.parse::<u32>().is_ok() => {
            words(segment).for_each(|word| cells.push(word));
            Ok(Item::Row)
        }
        _ if is_board_in_another_form(line.text, cells.legend) => {
            Ok(Item::UnusedCells(Excerpt::new(line.place, line.text)))
        }
        _ if line.text.contains('=') && find_stated_size_and_rules(line.text).is_some() => {
            Ok(Item::Title(Excerpt::new(line.place, line.text)))
        }
        _ if line.has_bar() => Ok(Item::Decoration),
        _ => Ok(Item::Break),
    }
}

/// Returns whether `line` seems to hold cells in another format, such as CSV or JSON, and so cannot
/// be a sentence that inarow printed.
fn is_board_in_another_form(line: &str, legend: &Legend) -> bool {
    let is_syntax = |it: char| is_bar(it) || it.is_ascii_digit() || " \t,;[]\"'`/".contains(it);
    let mut others = characters(line).filter(|character| !character.starts_with(is_syntax));
    let is_cells = others.clone().next().is_some() && others.all(|it| legend.is_definite(it));
    is_cells || line.starts_with(['[', '{']) || may_hold_board(line, legend)
}
