//! Draws one two-dimensional layer of a board, with row and column labels.

use std::fmt::Display;

use inarow::internals::Notation;

use super::crop::crop;

/// The marker that is drawn in place of omitted columns.
const GAP: &str = "~ ";

/// The horizontal line that joins neighbouring points of a morris board.
const MORRIS_ROW_LINE: &str = "───";
/// The vertical and diagonal lines of a morris board, below its first and its second row.
const MORRIS_CONNECTORS: [&str; 2] = [" │  ╲  │  ╱  │", " │  ╱  │  ╲  │"];

/// The part of a layer that a picture shows, and how its cells are spaced.
pub struct Viewport {
    /// The numbers of rows and columns in the whole layer.
    size: [usize; 2],
    /// The rows and the columns to draw, numbered from 1. `None` marks a gap where some are
    /// omitted.
    visible: [Vec<Option<usize>>; 2],
    cell_width: usize,
    style: CellStyle,
}

/// The options for what is drawn between neighbouring cells.
#[derive(Clone, Copy)]
pub struct CellStyle {
    /// Whether the points are joined by the lines of a morris board.
    pub has_morris_lines: bool,
    /// Whether some text on the board, such as a move number, fills all three characters that a
    /// cell is drawn with. Cells then need a space between them.
    pub has_wide_labels: bool,
}

/// Returns the width in characters of a layer that is drawn without cropping.
pub fn uncropped_width([rows, cols]: [usize; 2]) -> usize {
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

impl Viewport {
    /// Chooses the rows and columns to draw. They surround the points in `focus`, and must fit in
    /// `height` lines of `width` characters.
    pub fn new(
        size @ [rows, cols]: [usize; 2],
        focus: &[[usize; 2]],
        [height, width]: [usize; 2],
        style: CellStyle,
    ) -> Self {
        let cell_width = cell_width(cols).max(if style.has_wide_labels { 4 } else { 3 });
        let along = |axis: usize| Vec::from_iter(focus.iter().map(|point| point[axis]));
        let visible = [
            crop(rows, &along(0), height, 1, 1),
            crop(cols, &along(1), width - margin_width(rows), cell_width, GAP.len()),
        ];
        Self { size, visible, cell_width, style }
    }

    /// Returns the width in characters of each line that [`Self::draw`] returns.
    pub fn width(&self) -> usize {
        let cell = |col: &Option<usize>| col.map_or(GAP.len(), |_| self.cell_width);
        margin_width(self.size[0]) + self.visible[1].iter().map(cell).sum::<usize>()
    }

    /// Returns the numbers of omitted rows and omitted columns.
    pub fn hidden_counts(&self) -> [usize; 2] {
        [0, 1].map(|axis| self.size[axis] - self.visible[axis].iter().flatten().count())
    }

    /// Returns the lines of the picture, starting with the column labels. The closure `cell` takes
    /// a row and a column, and returns the three characters to draw there.
    pub fn draw(&self, notation: Notation, cell: impl Fn(usize, usize) -> String) -> Vec<String> {
        let label_width = margin_width(self.size[0]) - 1;
        let padding = self.cell_width - 3;
        let draw_row = |name: &dyn Display, link: &str, cell: &dyn Fn(usize) -> String| {
            let cells: Vec<String> =
                self.visible[1].iter().map(|col| col.map_or(GAP.to_owned(), cell)).collect();
            format!(
                "{name:>label_width$} {}",
                cells.join(if self.style.has_morris_lines { link } else { "" })
            )
        };
        let mut lines = vec![draw_row(&"", "   ", &|col| {
            format!("{:>1$} ", notation.column(col), padding + 2)
        })];
        for &row in &self.visible[0] {
            lines.push(match row {
                Some(row) => draw_row(&notation.row(row, self.size[0]), MORRIS_ROW_LINE, &|col| {
                    format!("{:padding$}{}", "", cell(row, col))
                }),
                None => draw_row(&"~", "", &|_| format!("{:padding$} ~ ", "")),
            });
            let connectors = row
                .and_then(|row| MORRIS_CONNECTORS.get(row - 1))
                .filter(|_| self.style.has_morris_lines);
            lines.extend(connectors.map(|connectors| format!("{:label_width$} {connectors}", "")));
        }
        lines
    }
}
