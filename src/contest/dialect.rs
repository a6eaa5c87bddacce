//! The judges' input formats.

use std::fmt::{self, Display};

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
}

impl Dialect {
    /// Every dialect.
    pub const ALL: [Self; 3] = [Self::Uva, Self::Kattis, Self::Waterloo];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Uva => "uva",
            Self::Kattis => "kattis",
            Self::Waterloo => "waterloo",
        }
    }

    /// Whether a case count comes first. Without one, a file holds one case.
    pub fn is_counted(self) -> bool {
        self == Self::Uva
    }

    /// The limit in `1 ≤ m ≤ n ≤ limit`.
    pub fn max_side(self) -> usize {
        match self {
            Self::Uva | Self::Kattis => 1000,
            Self::Waterloo => 2000,
        }
    }

    /// What stands before the cases of a file that holds `count`.
    pub fn preamble(self, count: u64) -> impl Display {
        fmt::from_fn(move |f| if self.is_counted() { writeln!(f, "{count}") } else { Ok(()) })
    }

    /// The text of a whole file.
    pub fn file(self, cases: &[Case]) -> String {
        let preamble = self.preamble(cases.len() as u64).to_string();
        cases.iter().fold(preamble, |text, case| text + &case.to_string())
    }
}
