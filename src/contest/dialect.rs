//! The built-in dialects, each describing a problem from an online judge. To add a dialect, add an
//! entry to [`Dialect::ALL`].

use super::checker::Comparison;
use super::layout::{Framing, Layout};
use super::words::Words;
use crate::grid::geometry::Size;
use crate::read::marks::Marks;

/// The input format, limits and answers of one contest problem, as given in its statement.
#[derive(Debug, PartialEq, Eq)]
pub struct Dialect {
    /// The name that `--dialect` accepts.
    pub name: &'static str,
    /// The layout of the problem's input files.
    pub layout: Layout,
    /// The dialect's marks for X, O and an empty cell, or `None` if it uses `X`, `O` and `.`.
    marks: Option<[&'static str; 3]>,
    /// The answers for a win of X, a win of O, a draw, X to move, O to move and an impossible
    /// board.
    words: [&'static str; 6],
    /// The size of every board, or `None` if each case gives its own size.
    pub size: Option<Size>,
    /// The largest side `n` that an `n m` case header may give.
    pub max_side: usize,
    /// The maximum number of cases in a file, or `None` if the statement sets no limit.
    pub max_cases: Option<u64>,
    /// How the judge compares a program's output with the right answers.
    pub comparison: Comparison,
}

/// UVa problem 11623, the default dialect.
const UVA: Dialect = Dialect {
    name: "uva",
    layout: Layout { has_headers: true, ..Layout::plain(Framing::Count) },
    marks: None,
    words: Words::VERDICTS,
    size: None,
    max_side: 1000,
    max_cases: None,
    comparison: Comparison::Lines,
};

/// Kattis's problem `tictactoe`, which is UVa problem 11623 with one case per file.
const KATTIS: Dialect = Dialect {
    name: "kattis",
    layout: Layout { has_headers: true, ..Layout::plain(Framing::One) },
    comparison: Comparison::Kattis { case_sensitive: false, space_change_sensitive: false },
    ..UVA
};

/// The original version of UVa problem 11623, from a Waterloo contest in 2009.
const WATERLOO: Dialect = Dialect {
    name: "waterloo",
    max_side: 2000,
    comparison: Comparison::Kattis { case_sensitive: true, space_change_sensitive: false },
    ..KATTIS
};

/// A dialect that has the input format of UVa problem 10363, but expects the usual verdicts, such
/// as `X WINS`, as answers.
const BOARDS: Dialect = Dialect {
    name: "boards",
    layout: Layout { has_gaps: true, ..Layout::plain(Framing::Count) },
    size: Some(Size::TIC_TAC_TOE),
    ..UVA
};

/// UVa problem 10363, which asks whether a board can occur during a game.
const UVA_10363: Dialect =
    Dialect { name: "uva10363", words: ["yes", "yes", "yes", "yes", "yes", "no"], ..BOARDS };

/// SPOJ's problem `TOE2`, which asks whether a board can be the final position of a game.
const TOE2: Dialect = Dialect {
    name: "toe2",
    layout: Layout { is_one_line: true, ..Layout::plain(Framing::EndLine) },
    words: ["valid", "valid", "valid", "invalid", "invalid", "invalid"],
    ..BOARDS
};

/// Codeforces problem 3C, in which the second player's mark is the digit zero.
const CODEFORCES_3C: Dialect = Dialect {
    name: "cf3c",
    layout: Layout::plain(Framing::One),
    marks: Some(["X", "0", "."]),
    words: ["the first player won", "the second player won", "draw", "first", "second", "illegal"],
    comparison: Comparison::Testlib,
    ..BOARDS
};

/// CodeChef's `TCTCTOE`, which asks whether the game is over, goes on, or is impossible.
const TCTCTOE: Dialect = Dialect {
    name: "tctctoe",
    layout: Layout::plain(Framing::Count),
    marks: Some(["X", "O", "_"]),
    words: ["1", "1", "1", "2", "2", "3"],
    max_cases: Some(3_u64.pow(9)),
    ..BOARDS
};

impl Dialect {
    /// The dialect that is used when `--dialect` is not given.
    pub const DEFAULT: &Self = &UVA;

    /// All built-in dialects.
    pub const ALL: [&Self; 10] = [
        &UVA,
        &KATTIS,
        &WATERLOO,
        &BOARDS,
        &UVA_10363,
        &Self { name: "toe1", ..UVA_10363 },
        &TOE2,
        &Self { name: "boj7682", ..TOE2 },
        &CODEFORCES_3C,
        &TCTCTOE,
    ];

    /// Returns the dialect called `name`, or `None` if there is no such dialect.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::ALL.into_iter().find(|dialect| dialect.name == name)
    }

    /// Returns the dialect's marks for X, O and an empty cell, or `None` if it uses `X`, `O` and
    /// `.`.
    pub fn marks(&self) -> Option<Marks> {
        self.marks.map(Marks::of)
    }

    /// Returns the answers that the problem statement defines.
    pub(super) fn words(&self) -> Words {
        Words::of_six(self.words)
    }

    /// Returns the answers that a solution must print when its input is boards. These are the
    /// answers `given` with `--words`, if any, and otherwise the dialect's own.
    ///
    /// # Errors
    ///
    /// Fails if `given` has only three answers, which cover only a win of X, a win of O and a draw.
    pub fn words_for_boards(&self, given: Option<&Words>) -> Result<Words, &'static str> {
        match given {
            Some(words) if words.are_for_finished_games() => Err(
                "--words takes five or six answers for boards: three are for `stress --layout moves`",
            ),
            Some(words) => Ok(words.clone()),
            None => Ok(self.words()),
        }
    }

    /// Returns whether the two dialects differ at most in name, as when two judges host the same
    /// problem.
    pub fn is_same_problem(&self, other: &Self) -> bool {
        Self { name: other.name, ..*self } == *other
    }
}
