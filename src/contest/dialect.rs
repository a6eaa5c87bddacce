//! The judges' input formats.

use std::fmt::{self, Display};

use super::checker::Comparison;
use crate::grid::geometry::Size;
use crate::read::case::Case;

/// One judge's version of the problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// UVa problem 11623.
    Uva,
    /// Kattis's `tictactoe`.
    Kattis,
    /// The Waterloo original of 2009.
    Waterloo,
    /// Bare boards of this size after their count, as in UVa problem 10363 and SPOJ's `TOE1`.
    Boards(Size),
}

impl Dialect {
    /// Every dialect.
    pub const ALL: [Self; 4] =
        [Self::Uva, Self::Kattis, Self::Waterloo, Self::Boards(Size::TIC_TAC_TOE)];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Uva => "uva",
            Self::Kattis => "kattis",
            Self::Waterloo => "waterloo",
            Self::Boards(_) => "boards",
        }
    }

    /// The same, with any bare boards of `size`.
    pub fn sized(self, size: Size) -> Self {
        if let Self::Boards(_) = self { Self::Boards(size) } else { self }
    }

    /// Whether a case count comes first. Without one, a file holds one case.
    pub fn is_counted(self) -> bool {
        matches!(self, Self::Uva | Self::Boards(_))
    }

    /// The limit in `1 ≤ m ≤ n ≤ limit`.
    pub fn max_side(self) -> usize {
        match self {
            Self::Uva | Self::Kattis => 1000,
            Self::Waterloo => 2000,
            Self::Boards(size) => size.rows().max(size.cols()),
        }
    }

    /// Which of its limits `case` breaks, if any.
    pub fn broken_limit(self, case: &Case) -> Option<String> {
        let (size, m, limit) = (case.board.size(), case.rules.win_length(), self.max_side());
        match self {
            Self::Boards(_) => None,
            _ if m > size.rows().max(size.cols()) as u64 => {
                Some(format!("m, {m}, is above the size, {size}"))
            }
            // A rectangle is in no judge's format, as whoever asks for one knows.
            _ => (size.rows() > limit && size.is_square())
                .then(|| format!("the side, {size}, is above {limit}")),
        }
    }

    /// How its judge compares answers.
    pub fn comparison(self) -> Comparison {
        let case_sensitive = self == Self::Waterloo;
        match self {
            Self::Uva | Self::Boards(_) => Comparison::Lines,
            _ => Comparison::Kattis { case_sensitive, space_change_sensitive: false },
        }
    }

    /// What stands before the cases of a file that holds `count`.
    pub fn preamble(self, count: u64) -> impl Display {
        fmt::from_fn(move |f| if self.is_counted() { writeln!(f, "{count}") } else { Ok(()) })
    }

    /// The text of a case, with what parts it from the one before.
    pub fn case(self, case: &Case, is_first: bool) -> impl Display {
        fmt::from_fn(move |f| match self {
            Self::Boards(_) => write!(f, "{}{}", if is_first { "" } else { "\n" }, case.board),
            _ => case.fmt(f),
        })
    }

    /// The text of a whole file.
    pub fn file(self, cases: &[Case]) -> String {
        let texts = cases.iter().enumerate().map(|(at, it)| self.case(it, at == 0).to_string());
        texts.fold(self.preamble(cases.len() as u64).to_string(), |file, text| file + &text)
    }
}
