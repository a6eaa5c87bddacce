//! A size that came from the picture alone may not be the one that was meant.

use super::edges::Reading;
use super::row::{Row, Split};
use crate::grid::board::Board;
use crate::read::marks::Mark;
use crate::read::notes::{Notes, Topic};
use crate::read::stray::SPACE_FOR_EMPTY;
use crate::text::error::{Fault, Place, ReadError, Result};

/// A reading, and the rows that it came from.
struct Guess<'a> {
    reading: &'a Reading,
    rows: &'a [Row],
    first: &'a Row,
    last: &'a Row,
    height: usize,
    width: usize,
}

type Refusal = Option<(Place, String)>;
type Doubt = Option<(Topic, String)>;

/// Refuses the `reading` of `rows` where another is as likely, and notes a doubt where another is
/// possible. Text made of `passed_mark` was taken for a rule or a comment.
pub(super) fn vet(
    reading: &Reading,
    rows: &[Row],
    passed_mark: Option<char>,
    notes: &mut Notes,
) -> Result<()> {
    let size = reading.board.size();
    let (height, width) = (size.rows(), size.cols());
    if (height, width) == (3, 3) && reading.rival.is_none() {
        return Ok(());
    }
    let guess =
        Guess { reading, rows, first: &rows[0], last: &rows[rows.len() - 1], height, width };
    let refusal = passed_mark
        .and_then(|mark| guess.lost_cells(mark))
        .or_else(|| guess.lines_or_boards())
        .or_else(|| guess.lone_row())
        .or_else(|| guess.stacked_boards())
        .or_else(|| guess.lost_spaces())
        .or_else(|| guess.hidden_size());
    if let Some((place, cause)) = refusal {
        return Err(ReadError::malformed(place, cause).of_kind(Fault::Ambiguous));
    }
    let doubts = [guess.rival(), guess.flat_lines(), guess.moves(), guess.stray_separators()];
    for (topic, text) in doubts.into_iter().flatten() {
        notes.doubt(topic, guess.first.place(0), text)?;
    }
    Ok(())
}

/// A log has other lists than boards, such as `moves = [[0, 0], [1, 1]]`, and those are narrow.
pub(super) fn vet_name(board: &Board, first: &Row, notes: &mut Notes) -> Result<()> {
    let size = board.size();
    if !first.has_other_name || size.cols() > 2 {
        return Ok(());
    }
    let text = format!(
        "this list was taken for a board: say so with `--size {size}`, or start its line with `#`"
    );
    notes.doubt(Topic::Moves, first.place(0), text)
}

impl Guess<'_> {
    fn is_square(&self) -> bool {
        self.reading.board.size().is_square()
    }

    fn is_full(&self) -> bool {
        self.reading.board.total() == self.height * self.width
    }

    /// Whether labels or rules show that the rows belong together.
    fn is_marked_out(&self) -> bool {
        self.reading.numbered
            || self.reading.headed
            || self.rows.len() > self.height
            || self.first.gap.rules > 0
            || self.last.gap.rules > 0
    }

    fn is_bounded(&self) -> bool {
        self.is_marked_out() || self.first.enclosed
    }

    /// Whether only blanks, or nothing, stand between the cells.
    fn is_undelimited(&self) -> bool {
        matches!(self.first.split, Split::Words | Split::Letters | Split::Columns)
            && !self.first.enclosed
    }

    /// Whether each row has the cells of a whole square board.
    fn may_be_flat(&self) -> bool {
        let side = self.width.isqrt();
        side > 2
            && side * side == self.width
            && !self.is_marked_out()
            && !matches!(self.first.split, Split::Words | Split::Bars)
    }

    fn end(&self) -> Place {
        self.last.place(self.last.len())
    }

    /// The flag that confirms the reading.
    fn flag(&self) -> String {
        format!("`--size {}x{}`", self.height, self.width)
    }

    fn flat_advice(&self) -> String {
        let (side, flag) = (self.width.isqrt(), self.flag());
        format!("use `--size {side}` if each line is a whole board, or {flag} if each is a row")
    }

    /// What is left of a board without its empty cells is full, and seldom a square.
    fn lost_cells(&self, mark: char) -> Refusal {
        let is_usual = self.is_square() && self.width > 2;
        (self.is_full() && self.is_undelimited() && !is_usual).then(|| {
            let advice = format!("use `--marks 'X,O,{mark}'`, or else {}", self.flag());
            (self.end(), format!("`{mark}` was passed over: if it is an empty cell, {advice}"))
        })
    }

    fn lines_or_boards(&self) -> Refusal {
        let is_word = matches!(self.first.split, Split::Letters | Split::Loose);
        let is_unclear = match self.first.enclosed {
            true => is_word && (self.height, self.width) == (1, 9),
            false => self.height == 1 || is_word && (self.width == 9 || !self.is_square()),
        };
        (is_unclear && self.may_be_flat())
            .then(|| (self.end(), format!("the size is not plain: {}", self.flat_advice())))
    }

    fn lone_row(&self) -> Refusal {
        (self.height == 1 && !self.is_bounded() && self.first.walls != [true; 2]).then(|| {
            let mut cause = format!("one row is no board, unless you use {}", self.flag());
            if self.width == 4 && matches!(self.first.split, Split::Letters | Split::Loose) {
                cause += ", or `--size 2` for all of one";
            }
            (self.first.place(0), cause)
        })
    }

    fn stacked_boards(&self) -> Refusal {
        let Self { height, width, .. } = *self;
        (width > 2 && height > width && height % width == 0 && !self.is_bounded()).then(|| {
            let advice = format!("use `--size {width}` if it does, or {} if not", self.flag());
            (self.rows[width].place(0), format!("a second board may start here: {advice}"))
        })
    }

    fn lost_spaces(&self) -> Refusal {
        let is_narrow = self.width.min(self.height) == 2 || self.height > self.width;
        let is_odd = self.width == 1 || self.is_full() && is_narrow;
        (is_odd && self.is_undelimited() && !self.reading.headed).then(|| {
            let advice = format!("{SPACE_FOR_EMPTY}, or else use {}", self.flag());
            (self.end(), format!("the size is not plain: {advice}"))
        })
    }

    /// Blank cells at the end of a row, or whole rows of them, may have been left out.
    fn hidden_size(&self) -> Refusal {
        let is_trimmed = |row: &Row| row.split == Split::Loose && row.len() != self.first.len();
        let has_blanks = self.rows.iter().any(|row| row.split == Split::Columns || is_trimmed(row))
            || self.height == 1 && self.last.gap.blanks > 0;
        let is_plain = self.is_square() && (self.width > 2 || self.reading.headed)
            || self.reading.numbered && self.reading.headed
            || self.first.enclosed;
        let cause = "blank cells hide the size: use `--size`, or print a mark such as `.` in them";
        (has_blanks && !is_plain).then(|| (self.end(), cause.to_owned()))
    }

    fn rival(&self) -> Doubt {
        let (rival, size) = (self.reading.rival?, self.reading.board.size());
        let text = format!(
            "the board was taken as {}×{}, but some of it may be labels, a frame or spacing: say \
             so with `--size {size}`, or use `--size {}x{}`",
            self.height,
            self.width,
            rival.rows(),
            rival.cols()
        );
        Some((Topic::Edges, text))
    }

    fn flat_lines(&self) -> Doubt {
        // Nine cells and a label are the usual line of a data set.
        let may_be_data =
            self.width == 10 && self.first.split == Split::Fields && !self.is_marked_out();
        ((self.may_be_flat() || may_be_data) && !self.is_square())
            .then(|| (Topic::Flat, format!("this was taken for one board: {}", self.flat_advice())))
    }

    fn moves(&self) -> Doubt {
        let has_numbers = self.first.has(|mark| matches!(mark, Mark::Number(_)));
        (self.width == 2 && self.height > 2 && has_numbers && !self.is_marked_out()).then(|| {
            let advice = "use `inarow replay` if these are moves";
            let flag = self.flag();
            (Topic::Moves, format!("this was taken for a board: say so with {flag}, or {advice}"))
        })
    }

    /// A square with only empty fields beside it or below it.
    fn stray_separators(&self) -> Doubt {
        let side = self.height.min(self.width);
        let is_empty_outside = |(index, row): (usize, &Row)| {
            row.texts().skip(if index < side { side } else { 0 }).all(str::is_empty)
        };
        let is_table = self.first.split == Split::Fields && !self.is_marked_out();
        (is_table && !self.is_square() && self.rows.iter().enumerate().all(is_empty_outside)).then(
            || {
                let advice = format!("say so with {}, or use `--size {side}`", self.flag());
                (
                    Topic::Edges,
                    format!("the separators at the edge were taken for empty cells: {advice}"),
                )
            },
        )
    }
}
