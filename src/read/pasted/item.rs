//! What a parser makes of a line, or of a part of one.
//!
//! A parser must return an [`Item`] for each line or list that it reads, and cannot warn by itself. Within
//! one it passes over only comments, and the values of keys that are neither a board nor a number of the
//! game. Before that, `lines` has taken off colours, a quotation's `> ` and a last line `end`. The queue
//! turns each kind of item into a row, into nothing, or into a message.

use std::ops::RangeInclusive;

use crate::grid::geometry::Size;
use crate::judge::rules::Rules;
use crate::read::titles::Quantity;
use crate::text::error::Place;

/// Its rare kinds are boxed, so that the common ones are quick to return.
#[must_use]
pub(super) enum Item {
    /// Cells, which the parser has written into the row that it was given.
    Row,
    /// An empty line, a comment, or part of a frame. It holds nothing of a board.
    Decoration,
    /// Decoration that ends a board, such as a code fence or a closing bracket.
    Break,
    /// A line of words. It ends a board, and gets a warning.
    Title(Box<Excerpt>),
    /// Words within a line or a string, which end no board. They get a warning.
    Remark(Box<Excerpt>),
    /// Text that may state the game, and is not used. It gets a warning.
    UnusedGame(Box<Excerpt>),
    /// Text that may hold cells, and is not used. It raises a doubt.
    UnusedCells(Box<Excerpt>),
    /// The key of a value that may be a board, and is not judged. It gets a warning.
    OtherBoard(Box<Excerpt>),
    /// Decoration that could also be a row. It gets a warning if it fits the board beside it.
    Suspect(Box<Suspect>),
    /// A break, and the game of the boards after it, if the text states one.
    Heading(Option<Box<StatedGame>>),
    /// The win length of the boards since the last heading.
    WinLength(Box<Rules>),
    /// A number that may describe the boards since the last heading. It gets a warning if it does not.
    Claim(Box<Claim>),
    /// The end of the input.
    End,
}

impl Item {
    /// Whether this item ends the board above it.
    #[inline]
    pub(super) fn ends_board(&self) -> bool {
        match self {
            Self::Break | Self::Title(_) | Self::Heading(_) | Self::End => true,
            Self::Suspect(suspect) => suspect.ends_board,
            _ => false,
        }
    }
}

/// Some text, with the place where it starts.
pub(super) struct Excerpt {
    pub(super) place: Place,
    pub(super) text: String,
}

impl Excerpt {
    pub(super) fn new(place: Place, text: &str) -> Box<Self> {
        Box::new(Self { place, text: text.to_owned() })
    }
}

/// What the text itself says of its boards. It overrides the flags.
#[derive(Clone, Copy, Default)]
pub(super) struct StatedGame {
    pub(super) size: Option<Size>,
    pub(super) rules: Option<Rules>,
}

/// A setting beside a board, such as `"k": 4`, whose meaning is likely but not certain.
pub(super) struct Claim {
    pub(super) excerpt: Box<Excerpt>,
    pub(super) quantity: Quantity,
    pub(super) value: u64,
}

/// A line that was taken for a separator or a comment, as `- | * | -` and `# O O` are.
pub(super) struct Suspect {
    pub(super) excerpt: Box<Excerpt>,
    /// The widths of the boards that it could be a row of.
    pub(super) widths: RangeInclusive<usize>,
    /// The character that would then be an unknown mark.
    pub(super) odd_mark: Option<char>,
    pub(super) suspicion: Suspicion,
    /// Whether it is also a break.
    pub(super) ends_board: bool,
}

impl Suspect {
    /// A comment that starts with `sign`, within a board, and has the delimiters of a row of one of
    /// these `widths`.
    pub(super) fn comment(
        excerpt: Box<Excerpt>,
        sign: char,
        widths: RangeInclusive<usize>,
    ) -> Self {
        let (odd_mark, suspicion) = (Some(sign), Suspicion::Strong);
        Self { excerpt, widths, odd_mark, suspicion, ends_board: false }
    }

    /// A line of dashes, which may be a row of one of these `widths` or what is left of one.
    pub(super) fn dashes(
        excerpt: Box<Excerpt>,
        widths: RangeInclusive<usize>,
        suspicion: Suspicion,
    ) -> Self {
        Self { excerpt, widths, odd_mark: None, suspicion, ends_board: false }
    }
}

/// How likely a [`Suspect`] is to be a row of a board that it fits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Suspicion {
    /// It is worth a warning only beside a board that is not square.
    Faint,
    /// It is always worth a warning.
    Moderate,
    /// It is worth a warning, and beside a board that is not square it raises a doubt.
    Strong,
}
