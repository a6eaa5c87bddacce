//! Classifies each byte of a board file as a mark, digit, separator, line end or comment.

use crate::grid::player::Player;

/// The kind of a character in a board file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symbol {
    /// The mark of a stone or of an empty cell.
    Cell,
    Digit,
    /// A separator: a space, a tab, a comma or a semicolon.
    Blank,
    /// The end of a row: an LF, a CR or a `/`.
    LineEnd,
    /// The `#` that starts a comment.
    Comment,
    Other,
    /// The end of the input.
    End,
}

impl Symbol {
    /// Returns whether this symbol ends the content of a line: a line end, a comment or the end of
    /// the input.
    pub(crate) fn ends_line(self) -> bool {
        matches!(self, Self::LineEnd | Self::Comment | Self::End)
    }

    pub(crate) fn ends_word(self) -> bool {
        self == Self::Blank || self.ends_line()
    }
}

/// The bytes that can separate the fields of a table, in the order in which they are looked for.
/// Outside a table, each counts as [`Symbol::Blank`].
pub(crate) const DELIMITERS: [u8; 3] = *b";,\t";

pub(crate) fn is_delimiter(byte: u8) -> bool {
    DELIMITERS.contains(&byte)
}

/// The default marks for an empty cell. For the mark at index i, [`Alphabet::mark_bit`] returns
/// `Alphabet::DOT << i`.
const EMPTY_MARKS: [u8; 4] = *b".-_+";

/// Says what each byte value means in a board file, such as a stone, a digit or a separator. It
/// uses lookup tables, because a branch on a cell's mark would often be mispredicted.
#[derive(Clone)]
pub(crate) struct Alphabet {
    symbols: [Symbol; 256],
    mark_bits: [u8; 256],
}

impl Alphabet {
    /// The bit that stands for X's mark in a set of marks, as [`Self::mark_bit`] returns it.
    pub(crate) const X: u8 = 1;
    /// The bit that stands for O's mark in a set of marks, as [`Self::mark_bit`] returns it.
    pub(crate) const O: u8 = 2;
    pub(crate) const STONES: u8 = Self::X | Self::O;
    /// The bit that stands for `.` in a set of marks, as [`Self::mark_bit`] returns it. Each other
    /// mark for an empty cell has a higher bit.
    pub(crate) const DOT: u8 = 4;
    /// The bit that [`Self::mark_bit`] returns for an empty-cell mark that the user chose with
    /// `--marks`, unless that mark is one of the defaults, such as `.` or `-`.
    const CUSTOM_EMPTY: u8 = Self::DOT << EMPTY_MARKS.len();

    /// The default alphabet, which is used when `--marks` is not given.
    pub(crate) const USUAL: Self = {
        let mut alphabet = Self { symbols: [Symbol::Other; 256], mark_bits: [0; 256] };
        let mut byte = 0;
        while byte < 256 {
            (alphabet.symbols[byte], alphabet.mark_bits[byte]) = match byte as u8 {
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
            (alphabet.symbols[byte], alphabet.mark_bits[byte]) = (Symbol::Cell, Self::DOT << index);
            index += 1;
        }
        alphabet
    };

    /// Returns an alphabet whose only marks are `marks`. Each byte comes with the player that it
    /// stands for, or `None` for an empty cell.
    pub(crate) fn with_marks(marks: impl Iterator<Item = (u8, Option<Player>)>) -> Self {
        let symbols = Self::USUAL
            .symbols
            .map(|symbol| if symbol == Symbol::Cell { Symbol::Other } else { symbol });
        let mut alphabet = Self { symbols, mark_bits: [0; 256] };
        for (byte, stone) in marks {
            let usual_bit = Self::USUAL.mark_bit(byte);
            alphabet.symbols[usize::from(byte)] = Symbol::Cell;
            alphabet.mark_bits[usize::from(byte)] = match stone {
                Some(Player::X) => Self::X,
                Some(Player::O) => Self::O,
                None if usual_bit >= Self::DOT => usual_bit,
                None => Self::CUSTOM_EMPTY,
            };
        }
        alphabet
    }

    /// Returns whether any mark is a byte that is also needed to parse a header, such as a digit or
    /// a space.
    pub(crate) fn clashes_with_headers(&self) -> bool {
        self.symbols != self.without_clashing_marks().symbols
    }

    /// Returns a copy of the alphabet in which digits, separators, line ends and `#` have their
    /// default meanings, even if they were chosen as marks.
    pub(crate) fn without_clashing_marks(&self) -> Self {
        let mut alphabet = self.clone();
        for (symbol, usual) in alphabet.symbols.iter_mut().zip(Self::USUAL.symbols) {
            if !matches!(usual, Symbol::Cell | Symbol::Other) {
                *symbol = usual;
            }
        }
        alphabet
    }

    #[inline]
    pub(crate) fn symbol(&self, byte: u8) -> Symbol {
        self.symbols[usize::from(byte)]
    }

    /// Returns a value with one bit set that identifies which mark `byte` is, or 0 if `byte` is not
    /// a mark.
    #[inline]
    pub(crate) const fn mark_bit(&self, byte: u8) -> u8 {
        self.mark_bits[byte as usize]
    }

    #[inline]
    pub(crate) fn is_mark(&self, byte: u8) -> bool {
        self.mark_bit(byte) != 0
    }
}
