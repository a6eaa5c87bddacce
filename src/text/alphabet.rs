//! What each byte means in the judge's own format.

use crate::grid::player::Player;

/// What a character means in a board file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symbol {
    Cell,
    Digit,
    Blank,
    LineEnd,
    Comment,
    Other,
    End,
}

impl Symbol {
    /// Whether nothing more can stand on this line.
    pub(crate) fn ends_line(self) -> bool {
        matches!(self, Self::LineEnd | Self::Comment | Self::End)
    }

    pub(crate) fn ends_word(self) -> bool {
        self == Self::Blank || self.ends_line()
    }
}

/// The marks of an empty cell, in the order of their bits in [`Alphabet::cell`].
const EMPTY_MARKS: [u8; 4] = *b".-_+";

/// Looked up, because a branch on the kind of cell would be mispredicted all the time.
#[derive(Clone)]
pub(crate) struct Alphabet {
    symbols: [Symbol; 256],
    cells: [u8; 256],
}

impl Alphabet {
    /// The bits of [`Self::cell`]. The marks of an empty cell have those from `DOT` up.
    pub(crate) const X: u8 = 1;
    pub(crate) const O: u8 = 2;
    pub(crate) const DOT: u8 = 4;
    const NAMED_EMPTY: u8 = Self::DOT << EMPTY_MARKS.len();

    pub(crate) const USUAL: Self = {
        let mut alphabet = Self { symbols: [Symbol::Other; 256], cells: [0; 256] };
        let mut byte = 0;
        while byte < 256 {
            (alphabet.symbols[byte], alphabet.cells[byte]) = match byte as u8 {
                b'X' | b'x' => (Symbol::Cell, Self::X),
                b'O' | b'o' => (Symbol::Cell, Self::O),
                b'0'..=b'9' => (Symbol::Digit, 0),
                b' ' | b'\t' | b',' | b';' => (Symbol::Blank, 0),
                b'\n' | b'\r' | b'/' => (Symbol::LineEnd, 0),
                b'#' => (Symbol::Comment, 0),
                _ => (Symbol::Other, 0),
            };
            byte += 1;
        }
        let mut index = 0;
        while index < EMPTY_MARKS.len() {
            let byte = EMPTY_MARKS[index] as usize;
            (alphabet.symbols[byte], alphabet.cells[byte]) = (Symbol::Cell, Self::DOT << index);
            index += 1;
        }
        alphabet
    };

    /// With other cells: `cell` says whether a byte is one, and which stone it holds.
    pub(crate) fn new(cell: impl Fn(u8) -> Option<Option<Player>>) -> Self {
        let mut alphabet = Self::USUAL;
        for byte in (0..=u8::MAX).filter(|&byte| Self::may_be_cell(byte)) {
            let (index, usual) = (usize::from(byte), Self::USUAL.cell(byte));
            (alphabet.symbols[index], alphabet.cells[index]) = match cell(byte) {
                Some(Some(Player::X)) => (Symbol::Cell, Self::X),
                Some(Some(Player::O)) => (Symbol::Cell, Self::O),
                Some(None) if usual >= Self::DOT => (Symbol::Cell, usual),
                Some(None) => (Symbol::Cell, Self::NAMED_EMPTY),
                None => (Symbol::Other, 0),
            };
        }
        alphabet
    }

    /// Whether the format has no other use for `byte`.
    pub(crate) fn may_be_cell(byte: u8) -> bool {
        byte.is_ascii_graphic() && matches!(Self::USUAL.symbol(byte), Symbol::Cell | Symbol::Other)
    }

    #[inline]
    pub(crate) fn symbol(&self, byte: u8) -> Symbol {
        self.symbols[usize::from(byte)]
    }

    /// One bit that tells which mark `byte` is, or 0 if it is no cell.
    #[inline]
    pub(crate) const fn cell(&self, byte: u8) -> u8 {
        self.cells[byte as usize]
    }
}
