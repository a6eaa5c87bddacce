//! What each byte means in the judge's format.

use crate::grid::player::Player;

/// The kind of a character in a board file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symbol {
    /// The mark of a stone or of an empty cell.
    Cell,
    Digit,
    /// A space, a tab, a comma or a semicolon.
    Blank,
    /// An LF, a CR or a `/`.
    LineEnd,
    /// The `#` that starts a comment.
    Comment,
    Other,
    /// The end of the input.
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

/// The blanks that may also part a table's fields, in the order in which they are looked for.
pub(crate) const DELIMITERS: [u8; 3] = *b";,\t";

pub(crate) fn is_delimiter(byte: u8) -> bool {
    DELIMITERS.contains(&byte)
}

/// The usual marks of an empty cell, in the order of their bits in [`Alphabet::mark_bit`].
const EMPTY_MARKS: [u8; 4] = *b".-_+";

/// The meaning of every byte. It is a table, because a branch on the kind of a cell would be
/// mispredicted all the time.
#[derive(Clone)]
pub(crate) struct Alphabet {
    symbols: [Symbol; 256],
    mark_bits: [u8; 256],
}

impl Alphabet {
    /// The bit of X's marks in [`Self::mark_bit`].
    pub(crate) const X: u8 = 1;
    /// The bit of O's marks.
    pub(crate) const O: u8 = 2;
    pub(crate) const STONES: u8 = Self::X | Self::O;
    /// The bit of `.`. Each other mark of an empty cell has a higher bit of its own.
    pub(crate) const DOT: u8 = 4;
    const NAMED_EMPTY: u8 = Self::DOT << EMPTY_MARKS.len();

    /// The alphabet when `--marks` is not given.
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

    /// An alphabet whose only marks are `marks`, each with the stone that it stands for.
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
                None => Self::NAMED_EMPTY,
            };
        }
        alphabet
    }

    /// Whether a mark is a byte that a header needs for itself, such as a digit or a space.
    pub(crate) fn clashes_with_headers(&self) -> bool {
        self.symbols != self.without_clashing_marks().symbols
    }

    /// This alphabet with digits, blanks, line ends and `#` in their usual meanings.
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

    /// One bit that tells which mark `byte` is, or 0 if it is no mark.
    #[inline]
    pub(crate) const fn mark_bit(&self, byte: u8) -> u8 {
        self.mark_bits[byte as usize]
    }

    #[inline]
    pub(crate) fn is_mark(&self, byte: u8) -> bool {
        self.mark_bit(byte) != 0
    }
}
