//! Reads the lines that say which position a proof is about.

use super::error::{Result, out_of_memory, unchecked, wrong};
use super::game::MAX_CELLS;
use super::lines::{Lines, first_word};
use crate::games::morris::Morris;
use crate::games::options::VariantOptions;
use crate::games::position::Position;
use crate::games::rule::Rule;
use crate::games::variant::Variant;
use crate::grid::board::Board;
use crate::grid::player::Player;

/// Reads the lines from `game` to `to-move`.
pub(super) fn position(lines: &mut Lines<'_>, version: u8) -> Result<Position> {
    let (variant, _) = lines.need("game", |text| variant(text, version))?;
    let (first, _) = lines.need("first", player)?;
    let variant = variant.with_first(first.into());
    let is_as_is = version >= 2 && lines.take_alone("as-is");
    let variant = if is_as_is { variant.as_is() } else { variant };
    let (board, last_row_line) = board(lines, &variant)?;
    let position = judged(board, variant).map_err(|error| error.at(last_row_line))?;
    if position.to_move().is_none() {
        return Ok(position);
    }
    let (mover, line) = lines.need("to-move", player)?;
    let refusal = || wrong(format_args!("{mover} cannot be the side to move on this board"));
    position.with_to_move(mover).ok_or_else(|| refusal().at(line))
}

pub(super) fn player(text: &str) -> Option<Player> {
    Player::BOTH.into_iter().find(|player| text.chars().eq([player.letter()]))
}

fn variant(text: &str, version: u8) -> Option<Variant> {
    let (sides, rest) = first_word(text);
    let mut options = VariantOptions { sides: Some(sides.parse().ok()?), ..Default::default() };
    match first_word(rest) {
        ("morris", "") => options.rule = Some(Rule::Morris(Morris::Anywhere)),
        ("morris-adjacent", "") => options.rule = Some(Rule::Morris(Morris::Adjacent)),
        ("shape", picture) => options.shape = Some(picture.parse().ok()?),
        (name, length) => {
            options.win_length = Some(length.parse().ok()?);
            options.rule = Some(match (name, version) {
                ("in-a-row", _) => Rule::Freestyle,
                ("gravity", 2..) => Rule::Gravity,
                ("standard", 2..) => Rule::Standard,
                ("caro", 2..) => Rule::Caro,
                ("renju", 2..) => Rule::Renju,
                _ => return None,
            });
        }
    }
    options.variant().ok()
}

/// The board, and the number of its last line.
fn board(lines: &mut Lines<'_>, variant: &Variant) -> Result<(Board, usize)> {
    let (size, mut rows, mut last_line) = (variant.sides().stacked(), Vec::new(), 0);
    for _ in 0..size.rows() {
        let is_cells = |row: &&str| row.chars().all(|mark| "XO.".contains(mark));
        let (row, line) = lines.need("row", |row| Some(row).filter(is_cells))?;
        if row.len() != size.cols() {
            return Err(wrong(format_args!("a row must have {} cells", size.cols())).at(line));
        }
        rows.try_reserve(1).map_err(|error| out_of_memory(error).at(line))?;
        rows.push(row);
        last_line = line;
    }
    let mut board = Board::try_new(size).map_err(|_| unchecked("out of memory").at(last_line))?;
    for point in size.points() {
        board.put(point, player(&rows[point.row - 1][point.col - 1..point.col]));
    }
    Ok((board, last_line))
}

/// The position of `board`, if the judge accepts that and it is within the limits.
fn judged(board: Board, variant: Variant) -> Result<Position> {
    let ruling = variant.try_judge(&board).map_err(unchecked)?.ruling;
    let position = Position::from_judged(board, variant, &ruling)
        .map_err(|reason| wrong(format_args!("no game reaches the board: {reason}")))?;
    if position.to_move().is_some() && position.board().size().cells() > MAX_CELLS {
        return Err(unchecked(format_args!("the board has over {MAX_CELLS} cells")));
    }
    Ok(position)
}
