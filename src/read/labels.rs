//! Recognises sequences of row and column labels, such as `1 2 3`, `0 1 2` and `a b c`.

use super::marks::characters;

/// The value of a row or column label, used to check that neighbouring labels are consecutive.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ordinal {
    Number(usize),
    /// The position of a letter in the alphabet, where `a` is 1.
    Letter(usize),
}

impl Ordinal {
    /// Parses a row or column label. `3`, `3:`, `3.0`, `**3**` and `col_3` all give the number 3,
    /// and `c` gives the third letter.
    #[inline]
    pub(super) fn of(label: &[u8]) -> Option<Self> {
        match *label {
            [digit @ b'0'..=b'9'] => Some(Self::Number(usize::from(digit - b'0'))),
            _ => Self::of_text(str::from_utf8(label).ok()?),
        }
    }

    fn of_text(label: &str) -> Option<Self> {
        let label = label.strip_suffix(".0").unwrap_or(label);
        let label = label.trim_matches('*').trim_end_matches([':', '.', ')']);
        if let &[letter] = label.as_bytes()
            && letter.is_ascii_alphabetic()
        {
            return Some(Self::Letter(usize::from(letter.to_ascii_lowercase() - b'a') + 1));
        }
        let digits = label.trim_start_matches(|it: char| it.is_alphabetic() || " _".contains(it));
        digits.parse().ok().filter(|_| !digits.starts_with('+')).map(Self::Number)
    }

    /// Returns whether the label `next` comes directly after this label. Letters may omit `i`, as
    /// on Go boards, and digits may wrap around from 9 to 0.
    fn is_followed_by(self, next: Self) -> bool {
        match (self, next) {
            (Self::Letter(8), Self::Letter(10)) | (Self::Number(9), Self::Number(0)) => true,
            (Self::Letter(this), Self::Letter(next)) | (Self::Number(this), Self::Number(next)) => {
                next == this + 1
            }
            _ => false,
        }
    }
}

/// Returns whether `labels` are consecutive, ascending and start at 0, 1 or `a`.
pub(super) fn counts_up<'a>(labels: impl Iterator<Item = &'a [u8]>) -> bool {
    let mut ordinals = labels.map(Ordinal::of);
    let Some(Some(first @ (Ordinal::Number(0 | 1) | Ordinal::Letter(1)))) = ordinals.next() else {
        return false;
    };
    ordinals.try_fold(first, |last, next| next.filter(|&next| last.is_followed_by(next))).is_some()
}

/// Returns whether the labels `label(0)` to `label(count - 1)` count up from 0, 1 or `a`, read
/// either forwards or backwards.
pub(super) fn is_series<'a>(count: usize, label: impl Fn(usize) -> &'a [u8]) -> bool {
    counts_up((0..count).map(&label)) || counts_up((0..count).rev().map(&label))
}

/// Returns whether `word` is consecutive one-character labels written together, as in `0123` or
/// `abcd`.
pub(super) fn is_word_of_labels(word: &str) -> bool {
    word.len() > 1 && counts_up(characters(word).map(str::as_bytes))
}

/// Returns whether `line` consists only of column labels. A single label must be indented to
/// qualify, because an unindented number is a case count.
pub(super) fn is_line_of_labels(line: &str) -> bool {
    let words = line.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
    let is_one_word = words.clone().nth(1).is_none();
    is_word_of_labels(line.trim())
        || (!is_one_word || line.starts_with(' ')) && counts_up(words.map(str::as_bytes))
}
