//! The one board drawer.

use std::fmt::{self, Display, Formatter, Write};

use anstyle::{AnsiColor, Style};
use inarow::{Board, Player, Point, Run, Size};

use super::crop::crop;

/// What a cropped picture fits in.
const SCREEN_WIDTH: usize = 80;
const SCREEN_ROWS: usize = 25;

/// Stands for the rows or columns that are left out.
const GAP: &str = "~ ";

/// A board with numbered edges. The stones of `runs` are drawn as `[X]`, and `ringed` ones as
/// `(X)`.
pub struct Picture<'a> {
    pub board: &'a Board,
    pub runs: &'a [Run],
    pub ringed: &'a [Point],
    pub empty: char,
    /// Whether a big board is cut down to what surrounds the marks.
    pub cropped: bool,
    pub colour: bool,
}

/// The width of a whole picture of a board of `size`.
pub fn width(size: Size) -> usize {
    margin_width(size) + size.cols() * cell_width(size)
}

fn margin_width(size: Size) -> usize {
    digits(size.rows()) + 3
}

fn cell_width(size: Size) -> usize {
    (digits(size.cols()) + 1).max(3)
}

fn digits(number: usize) -> usize {
    number.ilog10() as usize + 1
}

impl Picture<'_> {
    /// The points that a cropped picture should show, the most telling first.
    fn focus(&self) -> Vec<Point> {
        let mut focus = Vec::new();
        for part in
            self.ringed.chunk_by(|a, b| a.row.abs_diff(b.row) <= 1 && a.col.abs_diff(b.col) <= 1)
        {
            focus.extend(part.first().into_iter().chain(part.last()));
        }
        focus.extend(self.runs.iter().flat_map(|run| [run.from(), run.to()]));
        if focus.is_empty() {
            let first_stones =
                [Player::X, Player::O].map(|player| self.board.stones(player).next());
            focus.push(first_stones.into_iter().flatten().min().unwrap_or(Point::new(1, 1)));
        }
        focus
    }

    /// The rows and the columns to draw.
    fn lines(&self) -> [Vec<Option<usize>>; 2] {
        let size = self.board.size();
        let (rows, cols): (Vec<_>, Vec<_>) =
            self.focus().iter().map(|point| (point.row, point.col)).unzip();
        let (height, width) = if self.cropped {
            (SCREEN_ROWS, SCREEN_WIDTH - margin_width(size))
        } else {
            (usize::MAX, usize::MAX)
        };
        [
            crop(size.rows(), &rows, height, 1, 1),
            crop(size.cols(), &cols, width, cell_width(size), GAP.len()),
        ]
    }

    /// Three characters, and any colour around them.
    fn cell(&self, point: Point) -> String {
        let stone = self.board.get(point);
        let (letter, style) = match stone {
            Some(Player::X) => ('X', AnsiColor::Red.on_default()),
            Some(Player::O) => ('O', AnsiColor::Cyan.on_default()),
            None => (self.empty, Style::new().dimmed()),
        };
        let (open, close, style) = if self.ringed.contains(&point) {
            ('(', ')', style.bold().invert())
        } else if self.runs.iter().any(|run| run.contains(point)) {
            ('[', ']', style.bold())
        } else {
            return format!(" {} ", paint(letter, style, self.colour));
        };
        paint(format_args!("{open}{letter}{close}"), style, self.colour)
    }
}

pub fn paint(text: impl Display, style: Style, colour: bool) -> String {
    if colour { format!("{style}{text}{style:#}") } else { text.to_string() }
}

impl Display for Picture<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let size = self.board.size();
        let [rows, cols] = self.lines();
        let (label, padding) = (margin_width(size) - 1, cell_width(size) - 3);
        let mut write_line = |name: &dyn Display, cell: &dyn Fn(usize) -> String| {
            let mut line = format!("{name:>label$} ");
            cols.iter().try_for_each(|col| line.write_str(&col.map_or(GAP.to_owned(), cell)))?;
            writeln!(f, "{}", line.trim_end())
        };
        write_line(&"", &|col| format!("{col:>0$} ", padding + 2))?;
        for &row in &rows {
            match row {
                Some(row) => write_line(&row, &|col| {
                    format!("{:padding$}{}", "", self.cell(Point::new(row, col)))
                })?,
                None => write_line(&"~", &|_| format!("{:padding$} ~ ", ""))?,
            }
        }
        let [hidden_rows, hidden_cols] = [(size.rows(), &rows), (size.cols(), &cols)]
            .map(|(all, shown)| all - shown.iter().flatten().count());
        if hidden_rows + hidden_cols > 0 {
            let (rows, cols) = (size.rows(), size.cols());
            writeln!(
                f,
                "  ~ leaves out {hidden_rows} of {rows} rows and {hidden_cols} of {cols} columns"
            )?;
        }
        Ok(())
    }
}
