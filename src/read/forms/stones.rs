//! The one place that turns the texts of cells into stones.

use super::row::{CROPPED, Row, Split};
use crate::grid::board::Board;
use crate::grid::geometry::{Point, Size};
use crate::grid::player::Player;
use crate::read::marks::{Legend, Mark};
use crate::read::stray::{NAME_MARKS, ZERO_FOR_O};
use crate::text::error::{ReadError, Result};
use crate::text::escape::quote;

/// A cell of a board: its row, and its index there. A row may be too short to have it.
pub(super) type Spot<'a> = (&'a Row, usize);

/// The board of `size` whose cell at each point stands at `spot(point)`.
pub(super) fn board<'a>(
    size: Size,
    spot: impl Fn(Point) -> Spot<'a> + Copy,
    legend: &Legend,
) -> Result<Board> {
    let mark = |(row, index): Spot<'_>| row.cells.get(index).map_or(Mark::Blank, |cell| cell.mark);
    let mut seen = Seen::default();
    let board = Board::from_fn(size, |point| {
        let spot = spot(point);
        let mark = mark(spot);
        seen.note(spot, mark);
        if let Mark::Stone(player) = mark { Some(player) } else { None }
    });
    if let Some(spot) = seen.unknown {
        return Err(unknown(spot, legend));
    }
    if let Some((row, index)) = seen.space.filter(|_| seen.empty || seen.number) {
        let cause = "a cell is missing here, or blank where others have a mark";
        return Err(ReadError::malformed(row.place(index), cause));
    }
    if !seen.number {
        return Ok(board);
    }
    let numbers = size.points().filter_map(|point| match mark(spot(point)) {
        Mark::Number(number) => Some((spot(point), point, number)),
        _ => None,
    });
    if board.total() > 0 || seen.empty || seen.large || legend.0.is_some() {
        return check_own_numbers(&board, numbers, &seen, legend).map(|()| board);
    }
    // Beside nulls a 0 may be a side, and beside -1 a 2 may be anything.
    let is_unclear = |number| number < -1 || number == 0 && seen.blank || number == 2 && seen.minus;
    if (seen.blank || seen.minus)
        && let Some((spot, ..)) = numbers.clone().find(|&(.., number)| is_unclear(number))
    {
        return Err(unknown(spot, legend));
    }
    Ok(Board::from_fn(size, |point| {
        let mark = mark(spot(point));
        let is_stone = !matches!(mark, Mark::Number(0) | Mark::Blank);
        is_stone.then_some(if mark == Mark::Number(1) { Player::X } else { Player::O })
    }))
}

/// The kinds of cell on a board, other than stones.
#[derive(Default)]
struct Seen<'a> {
    empty: bool,
    blank: bool,
    /// The first blank that nothing delimits.
    space: Option<Spot<'a>>,
    /// The first text that is no mark.
    unknown: Option<Spot<'a>>,
    number: bool,
    large: bool,
    minus: bool,
}

impl<'a> Seen<'a> {
    /// It has no branch on the usual kinds of cell, which would be mispredicted all the time.
    #[inline]
    fn note(&mut self, spot: Spot<'a>, mark: Mark) {
        let split = spot.0.split;
        self.empty |= matches!(mark, Mark::Empty);
        self.blank |= matches!(mark, Mark::Blank);
        if self.space.is_none()
            && matches!(split, Split::Columns | Split::Loose)
            && mark == Mark::Blank
        {
            self.space = Some(spot);
        }
        match mark {
            Mark::Stone(_) | Mark::Empty | Mark::Blank => {}
            Mark::Number(number) if !matches!(split, Split::Letters | Split::Loose) => {
                self.number = true;
                self.large |= number > 2;
                self.minus |= number < 0;
            }
            Mark::Number(_) | Mark::Unknown => self.unknown = self.unknown.or(Some(spot)),
        }
    }
}

/// A console game numbers its free cells: from 1 or from 0, or from the bottom, as a keypad does.
fn check_own_numbers<'a>(
    board: &Board,
    numbers: impl Iterator<Item = (Spot<'a>, Point, i16)> + Clone,
    seen: &Seen<'_>,
    legend: &Legend,
) -> Result<()> {
    let (rows, cols) = (board.size().rows(), board.size().cols());
    let schemes: [&dyn Fn(Point) -> usize; 3] =
        [&|at| (at.row - 1) * cols + at.col, &|at| (at.row - 1) * cols + at.col - 1, &|at| {
            (rows - at.row) * cols + at.col
        }];
    // A lone 0 may have been typed for an O.
    let may_be_o = board.count(Player::O) == 0 && numbers.clone().all(|(.., number)| number == 0);
    let barred = seen.empty || seen.blank || may_be_o;
    let misfit = |own: &dyn Fn(Point) -> usize| {
        numbers
            .clone()
            .find(|&(_, point, number)| barred || usize::try_from(number) != Ok(own(point)))
    };
    let misfits: Option<Vec<_>> = schemes.into_iter().map(misfit).collect();
    let is_odd = |&(_, _, number): &(Spot<'_>, Point, i16)| board.total() == 0 && number > 2;
    match misfits.and_then(|misfits| misfits.into_iter().max_by_key(|&(_, point, _)| point)) {
        Some(last) => Err(unknown(numbers.clone().find(is_odd).unwrap_or(last).0, legend)),
        None => Ok(()),
    }
}

#[cold]
pub(super) fn unknown((row, index): Spot<'_>, legend: &Legend) -> ReadError {
    let (text, side) = (row.text(index), (row.len() - 1).isqrt());
    let is_flat =
        side > 2 && side * side == row.len() - 1 && row.cells[side * side].mark == Mark::Unknown;
    let one_a_line = format!("for one board and its label a line, use `--size {side}`");
    let found = quote(text.as_bytes());
    let cause = match text {
        "~" | "..." | ".." | "…" => CROPPED.to_owned(),
        "0" if legend.0.is_none() && row.has(Mark::is_letter) => {
            format!("{ZERO_FOR_O}; {NAME_MARKS}")
        }
        _ if is_flat && index == side * side => format!("unknown mark {found}: {one_a_line}"),
        _ if is_flat => format!("unknown mark {found}: {NAME_MARKS}; {one_a_line}"),
        _ => format!("unknown mark {found}: {NAME_MARKS}"),
    };
    ReadError::malformed(row.place(index), cause)
}
