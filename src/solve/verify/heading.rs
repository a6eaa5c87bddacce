//! Parses the first lines of a proof, which give the game, the board and the side to move.

use super::error::{Result, out_of_memory, unchecked, wrong};
use super::game::MAX_CELLS;
use super::lines::{Lines, split_first_word};
use crate::games::morris::Morris;
use crate::games::options::VariantOptions;
use crate::games::position::Position;
use crate::games::rule::Rule;
use crate::games::variant::Variant;
use crate::grid::board::Board;
use crate::grid::player::Player;

/// Reads a proof's lines from `game` to `to-move`, and returns the position that they describe.
pub(super) fn read_position(lines: &mut Lines<'_>, version: u8) -> Result<Position> {
    let (variant, _) = lines.parse_next("game", |text| parse_variant(text, version))?;
    let (first, _) = lines.parse_next("first", parse_player)?;
    let variant = variant.with_first(first.into());
    let is_puzzle = version >= 2 && lines.take_exact("as-is");
    let variant = if is_puzzle { variant.as_is() } else { variant };
    let (board, last_row_line) = read_board(lines, &variant)?;
    let position = judge_board(board, variant).map_err(|error| error.at_line(last_row_line))?;
    if position.to_move().is_none() {
        return Ok(position);
    }
    let (mover, line) = lines.parse_next("to-move", parse_player)?;
    let refusal = || wrong(format_args!("{mover} cannot be the side to move on this board"));
    position.with_to_move(mover).ok_or_else(|| refusal().at_line(line))
}

pub(super) fn parse_player(text: &str) -> Option<Player> {
    Player::BOTH.into_iter().find(|player| text.chars().eq([player.letter()]))
}

fn parse_variant(text: &str, version: u8) -> Option<Variant> {
    let (sides, rest) = split_first_word(text);
    let mut options = VariantOptions { sides: Some(sides.parse().ok()?), ..Default::default() };
    match split_first_word(rest) {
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

/// Reads the `row` lines, and returns the board and the line number of its last row.
fn read_board(lines: &mut Lines<'_>, variant: &Variant) -> Result<(Board, usize)> {
    let size = variant.sides().stacked();
    let mut rows = Vec::new();
    let mut last_line = 0;
    for _ in 0..size.rows() {
        let is_cells = |row: &&str| row.chars().all(|mark| "XO.".contains(mark));
        let (row, line) = lines.parse_next("row", |row| Some(row).filter(is_cells))?;
        if row.len() != size.cols() {
            return Err(wrong(format_args!("a row must have {} cells", size.cols())).at_line(line));
        }
        rows.try_reserve(1).map_err(|error| out_of_memory(error).at_line(line))?;
        rows.push(row);
        last_line = line;
    }
    let mut board =
        Board::try_new(size).map_err(|_| unchecked("out of memory").at_line(last_line))?;
    for point in size.points() {
        board.put(point, parse_player(&rows[point.row - 1][point.col - 1..point.col]));
    }
    Ok((board, last_line))
}

/// Turns a proof's starting `board` into a position. Fails if the judge rejects the board, or if
/// the board exceeds a limit.
fn judge_board(board: Board, variant: Variant) -> Result<Position> {
    let ruling = variant.try_judge(&board).map_err(unchecked)?.ruling;
    let position = Position::from_judged(board, variant, &ruling)
        .map_err(|reason| wrong(format_args!("no game reaches the board: {reason}")))?;
    if position.to_move().is_some() && position.board().size().cells() > MAX_CELLS {
        return Err(unchecked(format_args!("the board has over {MAX_CELLS} cells")));
    }
    Ok(position)
}
