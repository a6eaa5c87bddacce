//! Writes the text of a problem's input files, which hold either boards or the moves of a game.

use std::fmt::{self, Display, Write};

use super::layout::{Framing, Layout};
use crate::grid::geometry::Point;
use crate::read::case::Case;
use crate::read::marks::Marks;

/// The format of a problem's input files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Format {
    /// The input is a list of boards, each of which needs an answer.
    Boards(BoardFormat),
    /// The input is the moves of one finished game, as a person would type them into a console
    /// program.
    Moves {
        /// Whether rows and columns are numbered from 0 instead of 1.
        from_zero: bool,
    },
}

/// The layout and marks that together fix the exact text of a file of boards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardFormat {
    layout: Layout,
    /// The text written for X, for O and for an empty cell.
    marks: [String; 3],
    /// The marks chosen by `--marks` or by the dialect, or `None` if the default `X`, `O` and `.`
    /// apply.
    named_marks: Option<Marks>,
}

impl BoardFormat {
    /// Creates a format with the default marks `X`, `O` and `.`.
    pub fn new(layout: Layout) -> Self {
        Self { layout, marks: ["X", "O", "."].map(String::from), named_marks: None }
    }

    /// Returns a format with the same layout and with the marks in `named`.
    ///
    /// # Errors
    ///
    /// Fails if a file written with these marks could not be read back unambiguously.
    pub fn with_marks(self, named: &Marks) -> Result<Self, &'static str> {
        let marks = named.texts();
        let is_invisible = |character: char| character.is_control() || character.is_whitespace();
        if marks.iter().any(|mark| mark.contains(is_invisible)) {
            return Err("a mark holds a blank or a control character");
        }
        if !self.layout.is_spaced && marks.iter().any(|mark| mark.chars().count() > 1) {
            return Err("a mark of several characters needs `spaced` in --layout");
        }
        let spells_end =
            marks.contains(&"end") || ["e", "n", "d"].iter().all(|it| marks.contains(it));
        if self.layout.framing == Framing::EndLine && spells_end {
            return Err("a row in these marks could be taken for the line `end`");
        }
        // If the user chose a space as the mark for an empty cell, the `Marks` type holds an empty
        // string for it. The space is restored here, because it must be written to the file.
        let marks = marks.map(|mark| if mark.is_empty() { " " } else { mark }.to_owned());
        Ok(Self { marks, named_marks: Some(named.clone()), ..self })
    }

    /// Returns the layout of the file.
    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// Returns the marks chosen by `--marks` or by the dialect, or `None` if the default `X`, `O`
    /// and `.` apply.
    pub fn named_marks(&self) -> Option<&Marks> {
        self.named_marks.as_ref()
    }

    /// Returns the text written for X, for O and for an empty cell.
    pub(super) fn marks(&self) -> [&str; 3] {
        self.marks.each_ref().map(String::as_str)
    }

    /// Returns the text before the first case of a file with `count` cases: the count line, or an
    /// empty string if the layout has none.
    pub fn file_start(&self, count: u64) -> String {
        if self.layout.framing == Framing::Count { format!("{count}\n") } else { String::new() }
    }

    /// Returns the text of one case. If the layout separates boards with an empty line, every case
    /// but the first starts with that line.
    pub fn case(&self, case: &Case, is_first: bool) -> impl Display {
        fmt::from_fn(move |f| {
            let layout = self.layout;
            let size = case.board.size();
            if layout.has_gaps && !is_first {
                f.write_char('\n')?;
            }
            if layout.has_headers {
                writeln!(f, "{} {}", case.sides, case.rules.win_length())?;
            }
            let mut text = String::new();
            for row in 1..=size.rows() {
                text.clear();
                for col in 1..=size.cols() {
                    let starts_line = col == 1 && (row == 1 || !layout.is_one_line);
                    if layout.is_spaced && !starts_line {
                        text.push(' ');
                    }
                    let stone = case.board.get(Point::new(row, col));
                    text += &self.marks[stone.map_or(2, |player| player as usize)];
                }
                if row == size.rows() || !layout.is_one_line {
                    text.push('\n');
                }
                f.write_str(&text)?;
            }
            Ok(())
        })
    }

    /// Returns the text after the last case: the line `end`, or an empty string if the layout has
    /// none.
    pub fn file_end(&self) -> &'static str {
        if self.layout.framing == Framing::EndLine { "end\n" } else { "" }
    }

    /// Returns the text of a whole file that holds `cases`.
    pub fn file(&self, cases: &[Case]) -> String {
        let mut file = self.file_start(cases.len() as u64);
        for (index, case) in cases.iter().enumerate() {
            file += &self.case(case, index == 0).to_string();
        }
        file + self.file_end()
    }
}

/// Returns the input file for a console program, with one `row column` line for each move.
pub fn moves_file(moves: &[Point], from_zero: bool) -> String {
    let offset = usize::from(from_zero);
    moves.iter().map(|point| format!("{} {}\n", point.row - offset, point.col - offset)).collect()
}
