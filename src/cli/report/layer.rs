//! Draws one flat layer of a board, with labelled edges.

use std::fmt::Display;

use inarow::internals::Notation;

use super::crop::crop;

/// Stands for the rows or columns that are left out.
const GAP: &str = "~ ";

/// What stands between the cells of a row in morris, and between its rows.
const LINK: &str = "───";
const SPOKES: [&str; 2] = [" │  ╲  │  ╱  │", " │  ╱  │  ╲  │"];

/// The rows and the columns of a layer that are drawn, from 1, with `None` where some are left out.
pub struct Window {
    size: [usize; 2],
    lines: [Vec<Option<usize>>; 2],
    cell_width: usize,
    style: CellStyle,
}

/// What stands between the cells.
#[derive(Clone, Copy)]
pub struct CellStyle {
    /// The lines of morris join the cells.
    pub is_linked: bool,
    /// Some cells fill their three characters, and need a space between them.
    pub is_crowded: bool,
}

/// The width of a whole layer of `[rows, cols]`.
pub fn whole_width([rows, cols]: [usize; 2]) -> usize {
    margin_width(rows) + cols * cell_width(cols)
}

fn margin_width(rows: usize) -> usize {
    digits(rows) + 3
}

fn cell_width(cols: usize) -> usize {
    (digits(cols) + 1).max(3)
}

fn digits(number: usize) -> usize {
    number.ilog10() as usize + 1
}

impl Window {
    /// What fits in `[height, width]` around the rows and columns of `focus`.
    pub fn new(
        size @ [rows, cols]: [usize; 2],
        focus: &[[usize; 2]],
        [height, width]: [usize; 2],
        style: CellStyle,
    ) -> Self {
        let cell_width = cell_width(cols).max(if style.is_crowded { 4 } else { 3 });
        let along = |axis: usize| Vec::from_iter(focus.iter().map(|point| point[axis]));
        let lines = [
            crop(rows, &along(0), height, 1, 1),
            crop(cols, &along(1), width - margin_width(rows), cell_width, GAP.len()),
        ];
        Self { size, lines, cell_width, style }
    }

    /// The width of each line that [`Self::draw`] gives.
    pub fn width(&self) -> usize {
        let cell = |col: &Option<usize>| col.map_or(GAP.len(), |_| self.cell_width);
        margin_width(self.size[0]) + self.lines[1].iter().map(cell).sum::<usize>()
    }

    /// How many rows and columns it leaves out.
    pub fn hidden(&self) -> [usize; 2] {
        [0, 1].map(|axis| self.size[axis] - self.lines[axis].iter().flatten().count())
    }

    /// `cell` gives the three characters for a row and a column.
    pub fn draw(&self, notation: Notation, cell: impl Fn(usize, usize) -> String) -> Vec<String> {
        let (label, padding) = (margin_width(self.size[0]) - 1, self.cell_width - 3);
        let line = |name: &dyn Display, link: &str, cell: &dyn Fn(usize) -> String| {
            let cells: Vec<String> =
                self.lines[1].iter().map(|col| col.map_or(GAP.to_owned(), cell)).collect();
            format!("{name:>label$} {}", cells.join(if self.style.is_linked { link } else { "" }))
        };
        let mut lines =
            vec![line(&"", "   ", &|col| format!("{:>1$} ", notation.column(col), padding + 2))];
        for &row in &self.lines[0] {
            lines.push(match row {
                Some(row) => line(&notation.row(row, self.size[0]), LINK, &|col| {
                    format!("{:padding$}{}", "", cell(row, col))
                }),
                None => line(&"~", "", &|_| format!("{:padding$} ~ ", "")),
            });
            let spokes = row.and_then(|row| SPOKES.get(row - 1)).filter(|_| self.style.is_linked);
            lines.extend(spokes.map(|spokes| format!("{:label$} {spokes}", "")));
        }
        lines
    }
}
