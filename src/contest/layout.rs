//! The layout of an input file: how its list of cases ends, and how each board is written.

use std::str::FromStr;

/// How a program that reads an input file knows which case is the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Framing {
    /// The first line of the file gives the number of cases.
    Count,
    /// A file holds exactly one case.
    One,
    /// The line `end` follows the last case.
    EndLine,
    /// The cases continue until the end of the file.
    EndOfFile,
}

/// The layout of a file of boards. It is parsed from the value of `--layout`, such as `count,gap`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// How the end of the list of cases is indicated.
    pub framing: Framing,
    /// Whether each case starts with a line `n m` that gives the size and the win length.
    pub has_headers: bool,
    /// Whether cases are separated by an empty line.
    pub has_gaps: bool,
    /// Whether all rows of a board are written on one line.
    pub is_one_line: bool,
    /// Whether the cells on a line are separated by a space.
    pub is_spaced: bool,
}

impl Layout {
    /// The words that can be combined, with commas, into a `--layout` value for boards.
    pub const WORDS: [&str; 7] = ["count", "one", "end", "header", "gap", "line", "spaced"];

    /// Returns how many numbers precede the first row of a file: one for a case count, plus two for
    /// an `n m` header.
    pub fn leading_numbers(self) -> usize {
        usize::from(self.framing == Framing::Count) + 2 * usize::from(self.has_headers)
    }

    /// Returns the layout with one row per line and no headers, empty lines or spaces.
    pub(super) const fn plain(framing: Framing) -> Self {
        Self { framing, has_headers: false, has_gaps: false, is_one_line: false, is_spaced: false }
    }
}

impl FromStr for Layout {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let words: Vec<&str> = text.split(',').map(str::trim).filter(|it| !it.is_empty()).collect();
        let has = |word| words.contains(&word);
        if has("moves") {
            return Err("`moves` stands alone, and only stress and gen take it");
        }
        if !words.iter().all(|word| Self::WORDS.contains(word)) {
            return Err("expected some of count, one, end, header, gap, line and spaced, \
                        joined by commas");
        }
        let framing = match (has("count"), has("one"), has("end")) {
            (false, false, false) => Framing::EndOfFile,
            (true, false, false) => Framing::Count,
            (false, true, false) => Framing::One,
            (false, false, true) => Framing::EndLine,
            _ => return Err("`count`, `one` and `end` each say where the cases stop: choose one"),
        };
        if framing == Framing::One && has("gap") {
            return Err("a `gap` stands between two boards, but `one` allows only one");
        }
        Ok(Self {
            framing,
            has_headers: has("header"),
            has_gaps: has("gap"),
            is_one_line: has("line"),
            is_spaced: has("spaced"),
        })
    }
}
