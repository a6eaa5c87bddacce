//! Recognises titles, which are lines of words above or between boards, and warns when they are
//! skipped.

use super::labels::is_word_of_labels;
use super::marks::{Legend, characters};
use super::warnings::{Topic, Warnings};
use crate::text::error::{Place, Result};
use crate::text::escape::{QUOTE_LIMIT, quote};

/// A game parameter that text next to a board may state, as in `k = 4` or `"rows": 6`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Quantity {
    WinLength,
    Rows,
    Columns,
}

impl Quantity {
    /// Returns the game parameter that programs commonly store under `name`, as in `k = 4` or
    /// `"inarow": 4`.
    pub(super) fn named(name: &[u8]) -> Option<Self> {
        let mut name = name.to_ascii_lowercase();
        name.retain(|&byte| !b"_- ".contains(&byte));
        match &name[..] {
            b"m" | b"k" | b"inarow" | b"ninrow" | b"winlength" | b"connect" | b"towin" | b"win" => {
                Some(Self::WinLength)
            }
            b"rows" | b"height" => Some(Self::Rows),
            b"columns" | b"cols" | b"width" => Some(Self::Columns),
            _ => None,
        }
    }
}

/// Returns whether `line` is a title, made of words, and not a row of cells. A row with one or two
/// unknown marks does not count as a title.
pub(super) fn is_title(line: &str, legend: &Legend) -> bool {
    is_prose(line, legend) || states_size_or_win_length(line, legend)
}

/// Returns whether `line` appears to state the board size or win length. A row followed by a
/// remark, such as `X X X (3 in a row)`, does not count.
pub(super) fn states_size_or_win_length(line: &str, legend: &Legend) -> bool {
    let Some(start) = find_stated_size_and_rules(line) else { return false };
    let words =
        line[..start].split([' ', '\t', ',', ';', '|', '(']).filter(|word| !word.is_empty());
    // This counts the cells at the start of the line, to tell a row from a title. Dashes and digits
    // are not counted, because a title can start with them too.
    let is_sure_cell = |cell: &&str| !cell.starts_with(|it: char| it == '-' || it.is_ascii_digit());
    let cells = words.take_while(|word| legend.is_all_marks(word)).flat_map(characters);
    cells.filter(is_sure_cell).count() < 2
}

/// Returns whether `line` looks like ordinary words. It must contain at least three different
/// letters that are not marks. Also, words that could be cells or labels, such as `X` or `abc`,
/// must not outnumber its other words.
pub(super) fn is_prose(line: &str, legend: &Legend) -> bool {
    const MIN_LETTERS: usize = 3;
    let is_other_letter =
        |letter: &&str| !legend.is_cell(letter) && letter.starts_with(char::is_alphabetic);
    if characters(line).filter(is_other_letter).nth(MIN_LETTERS - 1).is_none() {
        return false;
    }
    let words = line.split([' ', '\t', ',', ';', '"', '|']).filter(|word| !word.is_empty());
    let is_cell =
        |word: &&str| word.chars().count() == 1 || legend.is_cell(word) || is_word_of_labels(word);
    let other_words = words.clone().filter(|word| !is_cell(word));
    let mut letters = Vec::new();
    for letter in other_words.clone().flat_map(characters).filter(is_other_letter) {
        if letters.len() < MIN_LETTERS && !letters.contains(&letter) {
            letters.push(letter);
        }
    }
    // This finds the words that suggest that the line is a board row. Numbers are left out, because
    // titles contain numbers too.
    let cells = words.filter(|word| is_cell(word) && !word.starts_with(|it: char| it.is_numeric()));
    letters.len() == MIN_LETTERS && cells.count() <= other_words.count()
}

/// Returns the byte offset at which `text` appears to state the board size or win length, as in
/// `n=3`, `win_length: 4` or `4 in a row`.
pub(super) fn find_stated_size_and_rules(text: &str) -> Option<usize> {
    let is_in_name = |character: char| character.is_ascii_alphanumeric() || character == '_';
    let assignment = text.match_indices(['=', ':']).find_map(|(at, _)| {
        let value = text[at + 1..].trim_start_matches([' ', '"']);
        let before = text[..at].trim_end_matches([' ', '"', '\'']);
        let start = before.trim_end_matches(is_in_name).len();
        let name = &before[start..];
        let is_size = ["n", "size", "length"].iter().any(|size| name.eq_ignore_ascii_case(size));
        let is_number = value.starts_with(|character: char| character.is_ascii_digit());
        (is_number && (is_size || Quantity::named(name.as_bytes()).is_some())).then_some(start)
    });
    assignment.or_else(|| {
        let at = text.find(" in a row").or_else(|| text.find("-in-a-row"))?;
        Some(text[..at].trim_end_matches(is_in_name).len())
    })
}

/// Quotes a title for a message. If the title is too long to quote whole and appears to state the
/// size or win length, the quotation starts at that statement.
pub(super) fn quote_title(line: &str) -> String {
    let line = line.trim();
    match find_stated_size_and_rules(line) {
        Some(start @ 1..) if line.len() > QUOTE_LIMIT => {
            format!("...{}", quote(&line.as_bytes()[start..]))
        }
        _ => quote(line.as_bytes()),
    }
}

/// Warns that the title `line` is skipped. If the line may contain a board, the warning is an error
/// under `--expect`.
pub(super) fn report_title(
    line: &str,
    place: Place,
    legend: &Legend,
    warnings: &mut Warnings,
) -> Result<()> {
    if may_hold_board(line, legend) {
        let advice = "start it with `#`, or give the board a file of its own";
        let line = quote_title(line);
        let text = format!("{line} was taken for a title, but it may hold a board: {advice}");
        return warnings.doubt_skipped(place, text);
    }
    if find_stated_size_and_rules(line).is_some() {
        report_stated_size_and_rules(line, place, warnings);
        return Ok(());
    }
    // Titles that differ only in their numbers, such as `Board 1` and `Board 2`, share one warning.
    let key: String = line.chars().filter(|it| !it.is_ascii_digit()).take(QUOTE_LIMIT).collect();
    warnings.warn_skipped(Topic::Title, &key, place, || {
        format!("skipped {}, and any later lines like it", quote_title(line))
    });
    Ok(())
}

/// Warns that `text` is skipped although it appears to state the board size or win length.
pub(super) fn report_stated_size_and_rules(text: &str, place: Place, warnings: &mut Warnings) {
    let quoted = quote_title(text);
    warnings.warn_skipped(Topic::StatedGame, &quoted, place, || {
        format!("skipped {quoted}: if that states the game, say it with `--size` and `-m`")
    });
}

/// Returns whether a title `line` may contain a board, because it has a nested list, a list of
/// strings, or words that look like rows.
pub(super) fn may_hold_board(line: &str, legend: &Legend) -> bool {
    let is_row = |word: &str| {
        word.len() > 2 && legend.is_all_marks(word) && word.contains(char::is_alphabetic)
    };
    line.contains("[[")
        || line.contains("[\"")
        || line.rsplit_once(": ").is_some_and(|(_, last)| is_row(last.trim()))
        || line.split([' ', '/']).filter(|word| is_row(word)).count() > 1
}
