//! The output of the picture, table and array parsers: rows, titles, ends of boards and so on.
//!
//! A parser cannot warn by itself, so it must return an [`Item`] for each line or list that it
//! reads. It may silently skip only comments, and the values of keys that give neither a board nor
//! a size or win length. `lines.rs` has already removed colour codes, the `> ` before quoted lines,
//! and a final line `end`. `queue.rs` turns each `Item` into a row or a message, or drops it.

use std::ops::RangeInclusive;

use crate::grid::geometry::Size;
use crate::judge::rules::Rules;
use crate::read::titles::Quantity;
use crate::text::error::Place;

/// One unit of a parser's output, usually for one line of input. The rare variants are boxed to
/// keep the type small and cheap to return.
#[must_use]
pub(super) enum Item {
    /// A row of cells, which the parser has written into the `Row` that it was given.
    Row,
    /// An empty line, a comment or part of a frame, which is skipped silently.
    Decoration,
    /// Text that ends a board and is skipped silently, such as a code fence or a closing bracket.
    Break,
    /// A line of words, which ends a board and is skipped with a warning.
    Title(Box<Excerpt>),
    /// A line of words inside a quoted string. It is skipped with a warning, but does not end the
    /// board.
    Remark(Box<Excerpt>),
    /// Text that may state the size or the win length, but is skipped with a warning.
    IgnoredSizeOrWinLength(Box<Excerpt>),
    /// Text that may contain cells, but is skipped. It causes a warning, or an error under
    /// `--expect`.
    UnusedCells(Box<Excerpt>),
    /// The name of a key, such as `next_board`, whose value may be a board but is skipped with a
    /// warning.
    OtherBoard(Box<Excerpt>),
    /// A separator or comment that could also be a row. It causes a warning if its width fits the
    /// neighbouring board.
    PossibleRow(Box<PossibleRow>),
    /// A heading in inarow's own output, such as `6×7, 4 in a row`, or the end of a JSON object. It
    /// ends the current board. A heading holds the size and win length of the boards that follow.
    /// The end of an object holds `None`, which clears any that were stated earlier.
    Heading(Option<Box<StatedGame>>),
    /// The value of an object's `win_length` key, which applies to the boards of that object.
    WinLength(Box<Rules>),
    /// A key and number, such as `"k": 4`, that may give the win length or a dimension of the
    /// boards in the same JSON object. It causes a warning if inarow assumes a different value.
    GameHint(Box<GameHint>),
    End,
}

impl Item {
    /// Returns whether this piece of input ends the board above it, as a title or a code fence
    /// does.
    #[inline]
    pub(super) fn ends_board(&self) -> bool {
        match self {
            Self::Break | Self::Title(_) | Self::Heading(_) | Self::End => true,
            Self::PossibleRow(possible_row) => possible_row.ends_board,
            _ => false,
        }
    }
}

/// A piece of the input to quote in a message, with the position where it starts.
pub(super) struct Excerpt {
    pub(super) place: Place,
    pub(super) text: String,
}

impl Excerpt {
    pub(super) fn new(place: Place, text: &str) -> Box<Self> {
        Box::new(Self { place, text: text.to_owned() })
    }
}

/// The size and win length that the input itself states for its boards. They override the
/// command-line flags.
#[derive(Clone, Copy, Default)]
pub(super) struct StatedGame {
    pub(super) size: Option<Size>,
    pub(super) rules: Option<Rules>,
}

/// A key and number beside a board, such as `"k": 4`, that probably give the win length or a
/// dimension. The number is never applied, only compared with the value in use.
pub(super) struct GameHint {
    pub(super) excerpt: Box<Excerpt>,
    pub(super) quantity: Quantity,
    pub(super) value: u64,
}

/// A line that was skipped as a separator or a comment but could be a row of a board, such as
/// `- | * | -` or `# O O`.
pub(super) struct PossibleRow {
    pub(super) excerpt: Box<Excerpt>,
    /// The range of board widths for which the skipped line could be a row.
    pub(super) widths: RangeInclusive<usize>,
    /// The character that would be an unknown mark if the skipped line were a row.
    pub(super) unknown_mark: Option<char>,
    pub(super) likelihood: Likelihood,
    /// Whether the skipped line also ends the board above it.
    pub(super) ends_board: bool,
}

impl PossibleRow {
    /// Describes a skipped comment line that may really be a row whose first mark is the comment
    /// character `sign`. `widths` are the board widths that such a row would fit.
    pub(super) fn comment(
        excerpt: Box<Excerpt>,
        sign: char,
        widths: RangeInclusive<usize>,
    ) -> Self {
        Self {
            excerpt,
            widths,
            unknown_mark: Some(sign),
            likelihood: Likelihood::High,
            ends_board: false,
        }
    }

    /// Describes a line of dashes that may be a row of empty cells, whole or truncated, on a board
    /// of one of the given `widths`.
    pub(super) fn dashes(
        excerpt: Box<Excerpt>,
        widths: RangeInclusive<usize>,
        likelihood: Likelihood,
    ) -> Self {
        Self { excerpt, widths, unknown_mark: None, likelihood, ends_board: false }
    }
}

/// How likely it is that a line which was skipped as a separator or comment was really a row of the
/// neighbouring board, given that it has the right width.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Likelihood {
    /// The skipped line causes a warning only if the board's size was inferred and is not square.
    Low,
    /// The skipped line causes a warning beside any board whose width it fits.
    Medium,
    /// The skipped line causes a warning. If the board's size was inferred and is not square, the
    /// warning is an error under `--expect`.
    High,
}

/// How the rows so far have written an empty cell. This decides whether a line of dashes is a
/// separator or may be a row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum EmptyMark {
    Unseen,
    /// Empty cells are not written as dashes, so a line of dashes is a separator.
    NotDash,
    /// Empty cells are written as dashes, so a line of dashes may be a row.
    Dash,
}
