//! The one board drawer: labelled layers with marks, whatever the game.

use std::collections::HashSet;
use std::fmt::{self, Display, Formatter};

use anstyle::{AnsiColor, Style};
use inarow::internals::Terms;
use inarow::{Board, Judgment, Player, Point, Sides};

use super::layer::{CellStyle, Window, whole_width};
use super::names::Names;
use crate::cli::colour::Colour;

/// What a picture must fit in.
#[derive(Clone, Copy)]
pub enum Room {
    /// A big board is cut down to what surrounds the marks.
    Screen,
    /// All is drawn, with as many layers side by side as fit this width.
    Whole(usize),
}

impl Room {
    pub const SCREEN_WIDTH: usize = 80;
    const SCREEN_ROWS: usize = 25;
    const SCREEN_LAYERS: usize = 16;
}

/// A board with labelled edges. The stones that its judgment names are drawn as `[X]`, and `ringed`
/// ones as `(X)`.
pub struct Picture<'a> {
    pub board: &'a Board,
    /// The game, and the notation of the labels.
    pub names: Names<'a>,
    pub judgment: &'a Judgment,
    pub ringed: Vec<Point>,
    /// Three characters each, drawn on free points.
    pub labels: Vec<(Point, String, Style)>,
    pub room: Room,
    pub colour: Colour,
}

/// The rows and columns of one layer.
fn layer_size(sides: Sides) -> [usize; 2] {
    [1, 0].map(|back| sides.lengths().nth_back(back).unwrap_or(1))
}

impl<'a> Picture<'a> {
    pub fn new(board: &'a Board, names: Names<'a>, judgment: &'a Judgment, colour: Colour) -> Self {
        Self {
            board,
            names,
            judgment,
            ringed: Vec::new(),
            labels: Vec::new(),
            room: Room::Screen,
            colour,
        }
    }

    /// The least width in which a board can be drawn whole.
    pub fn layer_width(sides: Sides) -> usize {
        whole_width(layer_size(sides))
    }

    /// The points that a cropped picture should show, the most telling first.
    fn focus(&self) -> Vec<Point> {
        let mut focus = Vec::new();
        for part in
            self.ringed.chunk_by(|a, b| a.row.abs_diff(b.row) <= 1 && a.col.abs_diff(b.col) <= 1)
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

    /// The layers to draw, from 0: all, or of too many those in `focus`.
    fn layers(&self, focus: &[Point], rows: usize) -> Vec<usize> {
        let count = self.board.size().rows() / rows;
        if matches!(self.room, Room::Whole(_)) || count <= Room::SCREEN_LAYERS {
            return (0..count).collect();
        }
        let mut seen = HashSet::new();
        let layers =
            focus.iter().map(|point| (point.row - 1) / rows).filter(|&layer| seen.insert(layer));
        let mut layers: Vec<usize> = layers.take(Room::SCREEN_LAYERS).collect();
        layers.sort_unstable();
        layers
    }

    /// Three characters, and any colour around them.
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
        let (open, close, style) = if self.ringed.contains(&point) {
            ('(', ')', style.bold().invert())
        } else if in_goal || ruling.runs().iter().any(|run| run.contains(point)) {
            ('[', ']', style.bold())
        } else {
            return format!(" {} ", self.colour.paint(letter, style));
        };
        self.colour.paint(format_args!("{open}{letter}{close}"), style)
    }

    /// `layer 2`, with a number for each side outside it.
    fn title(&self, first_row: usize) -> String {
        let sides = self.names.variant.sides();
        let numbers = sides.coordinates(Point::new(first_row, 1)).take(sides.lengths().len() - 2);
        format!(
            "    layer {}",
            numbers
                .map(|it| self.names.notation.number(it).to_string())
                .collect::<Vec<_>>()
                .join(",")
        )
    }
}

impl Display for Picture<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (sides, focus) = (self.names.variant.sides(), self.focus());
        let size @ [rows, cols] = layer_size(sides);
        let (limits, width) = match self.room {
            Room::Screen => ([Room::SCREEN_ROWS, Room::SCREEN_WIDTH], Room::SCREEN_WIDTH),
            Room::Whole(width) => ([usize::MAX; 2], width),
        };
        let within: Vec<[usize; 2]> =
            focus.iter().map(|at| [(at.row - 1) % rows + 1, at.col]).collect();
        let style = CellStyle {
            is_linked: self.names.variant.stones_in_hand().is_some(),
            is_crowded: self.labels.iter().any(|(_, label, _)| !label.starts_with(' ')),
        };
        let window = Window::new(size, &within, limits, style);
        let layers = self.layers(&focus, rows);
        let column = window.width().max(self.title(self.board.size().rows()).len()) + 1;

        // With four sides or more, each band keeps to one box of three.
        let (abreast, box_layers) =
            (((width + 1) / column).max(1), sides.lengths().nth_back(2).unwrap_or(1));
        let boxes = layers.chunk_by(|a, b| a / box_layers == b / box_layers);
        for (index, band) in boxes.flat_map(|layers| layers.chunks(abreast)).enumerate() {
            let mut lines: Vec<String> = Vec::new();
            for &layer in band {
                let title =
                    (!sides.is_flat()).then(|| format!("{:column$}", self.title(layer * rows + 1)));
                let drawn = window.draw(self.names.notation, |row, col| {
                    self.cell(Point::new(layer * rows + row, col))
                });
                let drawn =
                    drawn.into_iter().map(|line| line + &" ".repeat(column - window.width()));
                for (at, part) in title.into_iter().chain(drawn).enumerate() {
                    lines.resize(lines.len().max(at + 1), String::new());
                    lines[at] += &part;
                }
            }
            f.write_str(if index > 0 { "\n" } else { "" })?;
            lines.iter().try_for_each(|line| writeln!(f, "{}", line.trim_end()))?;
        }
        let ([hidden_rows, hidden_cols], count) =
            (window.hidden(), self.board.size().rows() / rows);
        if hidden_rows + hidden_cols > 0 {
            writeln!(
                f,
                "  ~ leaves out {hidden_rows} of {rows} rows and {hidden_cols} of {cols} columns"
            )?;
        }
        if layers.len() < count {
            writeln!(f, "  {} of {count} layers are left out", count - layers.len())?;
        }
        Ok(())
    }
}
