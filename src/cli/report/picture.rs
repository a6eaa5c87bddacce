//! Draws the board of any game as text, with labelled edges and marked stones.

use std::collections::HashSet;
use std::fmt::{self, Display, Formatter};

use anstyle::{AnsiColor, Style};
use inarow::internals::Terms;
use inarow::{Board, Judgment, Player, Point, Sides};

use super::layer::{CellStyle, Viewport, uncropped_width};
use super::names::NotationFormatter;
use crate::cli::colour::Colour;

/// How much of a board a picture shows.
#[derive(Clone, Copy)]
pub enum Extent {
    /// A big board is cropped to the area around the highlighted points, so that it fits a screen.
    Cropped,
    /// The whole board is drawn. The number is the available width in characters: the layers of a
    /// box are placed side by side, as many as fit in it.
    Whole(usize),
}

impl Extent {
    pub const SCREEN_WIDTH: usize = 80;
    const SCREEN_ROWS: usize = 25;
    const SCREEN_LAYERS: usize = 16;
}

/// A board drawn with row and column labels. Stones that prove the verdict, such as a winning line,
/// appear as `[X]`. The points in the field `parenthesized` appear as `(X)`.
pub struct Picture<'a> {
    pub board: &'a Board,
    /// The game, and the notation that is used for the row and column labels.
    pub names: NotationFormatter<'a>,
    pub judgment: &'a Judgment,
    pub parenthesized: Vec<Point>,
    /// Texts of three characters that are drawn on free points, such as the move numbers of a line
    /// of play.
    pub labels: Vec<(Point, String, Style)>,
    pub extent: Extent,
    pub colour: Colour,
}

/// Returns the numbers of rows and columns in one layer of a board.
fn layer_size(sides: Sides) -> [usize; 2] {
    [1, 0].map(|back| sides.lengths().nth_back(back).unwrap_or(1))
}

impl<'a> Picture<'a> {
    pub fn new(
        board: &'a Board,
        names: NotationFormatter<'a>,
        judgment: &'a Judgment,
        colour: Colour,
    ) -> Self {
        Self {
            board,
            names,
            judgment,
            parenthesized: Vec::new(),
            labels: Vec::new(),
            extent: Extent::Cropped,
            colour,
        }
    }

    /// Returns the width in characters that one layer needs to be drawn without cropping.
    pub fn layer_width(sides: Sides) -> usize {
        uncropped_width(layer_size(sides))
    }

    /// Returns the points that a cropped picture should show, the most important first.
    fn focus(&self) -> Vec<Point> {
        let mut focus = Vec::new();
        for part in self
            .parenthesized
            .chunk_by(|a, b| a.row.abs_diff(b.row) <= 1 && a.col.abs_diff(b.col) <= 1)
        {
            focus.extend(part.first().into_iter().chain(part.last()));
        }
        focus.extend(self.judgment.ruling.runs().iter().flat_map(|run| [run.from(), run.to()]));
        focus.extend(self.judgment.goals.iter().flat_map(|goal| &goal.points).take(100));
        focus.extend(self.labels.iter().map(|label| label.0).take(100));
        if focus.is_empty() {
            let first_stones =
                [Player::X, Player::O].map(|player| self.board.stones(player).next());
            focus.push(first_stones.into_iter().flatten().min().unwrap_or(Point::new(1, 1)));
        }
        focus
    }

    /// Returns the indices, from 0, of the layers of a box that are drawn. If the picture is
    /// cropped and the box has too many layers, only layers that contain a point of `focus` are
    /// drawn.
    fn layers(&self, focus: &[Point], rows: usize) -> Vec<usize> {
        let layer_count = self.board.size().rows() / rows;
        if matches!(self.extent, Extent::Whole(_)) || layer_count <= Extent::SCREEN_LAYERS {
            return (0..layer_count).collect();
        }
        let mut seen = HashSet::new();
        let layers =
            focus.iter().map(|point| (point.row - 1) / rows).filter(|&layer| seen.insert(layer));
        let mut layers: Vec<usize> = layers.take(Extent::SCREEN_LAYERS).collect();
        layers.sort_unstable();
        layers
    }

    /// Returns the three characters that show `point`, with colour codes if colour is on.
    fn cell(&self, point: Point) -> String {
        if let Some((_, label, style)) = self.labels.iter().find(|label| label.0 == point) {
            return self.colour.paint(label, *style);
        }
        let (letter, style) = match self.board.get(point) {
            Some(Player::X) => ('X', AnsiColor::Red.on_default().bold()),
            Some(Player::O) => ('O', AnsiColor::Cyan.on_default().bold()),
            None => ('.', Style::new().dimmed()),
        };
        let Judgment { ruling, goals, .. } = self.judgment;
        let in_goal = goals.iter().any(|goal| goal.points.binary_search(&point).is_ok());
        let (open, close, style) = if self.parenthesized.contains(&point) {
            ('(', ')', style.bold().invert())
        } else if in_goal || ruling.runs().iter().any(|run| run.contains(point)) {
            ('[', ']', style.bold())
        } else {
            return format!(" {} ", self.colour.paint(letter, style));
        };
        self.colour.paint(format_args!("{open}{letter}{close}"), style)
    }

    /// Returns a layer's heading, such as `layer 2`, with one number for each dimension beyond the
    /// rows and columns. A box is stored as one tall board with its layers one below another, and
    /// `row` is any row of that board that lies in the layer.
    fn title(&self, row: usize) -> String {
        let sides = self.names.variant.sides();
        let numbers = sides.coordinates(Point::new(row, 1)).take(sides.lengths().len() - 2);
        let numbers = numbers.map(|number| self.names.notation.number(number).to_string());
        format!("    layer {}", Vec::from_iter(numbers).join(","))
    }
}

impl Display for Picture<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let sides = self.names.variant.sides();
        let focus = self.focus();
        let size @ [rows, cols] = layer_size(sides);
        let (limits, width) = match self.extent {
            Extent::Cropped => ([Extent::SCREEN_ROWS, Extent::SCREEN_WIDTH], Extent::SCREEN_WIDTH),
            Extent::Whole(width) => ([usize::MAX; 2], width),
        };
        let focus_in_layer: Vec<[usize; 2]> =
            focus.iter().map(|at| [(at.row - 1) % rows + 1, at.col]).collect();
        let style = CellStyle {
            has_morris_lines: self.names.variant.stones_in_hand().is_some(),
            has_wide_labels: self.labels.iter().any(|(_, label, _)| !label.starts_with(' ')),
        };
        let viewport = Viewport::new(size, &focus_in_layer, limits, style);
        let layers = self.layers(&focus, rows);
        let layer_spacing = viewport.width().max(self.title(self.board.size().rows()).len()) + 1;
        let layers_per_band = ((width + 1) / layer_spacing).max(1);

        // On a board of four or more dimensions, layers stand side by side only if they belong to
        // the same three-dimensional block.
        let layers_per_block = sides.lengths().nth_back(2).unwrap_or(1);
        let blocks = layers.chunk_by(|a, b| a / layers_per_block == b / layers_per_block);
        for (index, band) in blocks.flat_map(|layers| layers.chunks(layers_per_band)).enumerate() {
            let mut lines: Vec<String> = Vec::new();
            for &layer in band {
                let title = (!sides.is_flat())
                    .then(|| format!("{:layer_spacing$}", self.title(layer * rows + 1)));
                let drawn = viewport.draw(self.names.notation, |row, col| {
                    self.cell(Point::new(layer * rows + row, col))
                });
                let drawn = drawn
                    .into_iter()
                    .map(|line| line + &" ".repeat(layer_spacing - viewport.width()));
                for (line_index, part) in title.into_iter().chain(drawn).enumerate() {
                    lines.resize(lines.len().max(line_index + 1), String::new());
                    lines[line_index] += &part;
                }
            }
            f.write_str(if index > 0 { "\n" } else { "" })?;
            lines.iter().try_for_each(|line| writeln!(f, "{}", line.trim_end()))?;
        }
        let [hidden_rows, hidden_cols] = viewport.hidden_counts();
        let layer_count = self.board.size().rows() / rows;
        if hidden_rows + hidden_cols > 0 {
            writeln!(
                f,
                "  ~ leaves out {hidden_rows} of {rows} rows and {hidden_cols} of {cols} columns"
            )?;
        }
        if layers.len() < layer_count {
            writeln!(f, "  {} of {layer_count} layers are left out", layer_count - layers.len())?;
        }
        Ok(())
    }
}
