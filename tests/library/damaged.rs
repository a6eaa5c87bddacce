//! Tests the reader on pasted boards in every format, with one piece of damage per file. The reader
//! must either give an error or a warning, or return only boards that really are in the text.

use inarow::internals::SeededRng;
use inarow::{Reader, Rules, Size};

use crate::drawn::every_form;

/// The rows of a board, each a string of `X`, `O` and `.`.
type Rows = Vec<String>;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Damage {
    RowLost,
    RowDoubled,
    CellLost,
    OddMark,
    /// One line of the drawing is deleted. It may be a row, a line of labels or part of a frame.
    LineLost,
    LineDoubled,
    CutOff,
}

const DAMAGES: [Damage; 7] = {
    use Damage::*;
    [RowLost, RowDoubled, CellLost, OddMark, LineLost, LineDoubled, CutOff]
};

/// Returns two or three random square boards. Many of their rows are completely empty or completely
/// full, since such rows are the easiest to misread.
fn random_boards(rng: &mut SeededRng, side: usize) -> Vec<Rows> {
    let row = |rng: &mut SeededRng| -> String {
        let cells: &[char] =
            rng.pick(&[&['.'][..], &['X', 'O'], &['X', 'O', '.'], &['X', 'O', '.', '.']]);
        (0..side).map(|_| rng.pick(cells)).collect()
    };
    (0..rng.within(2..=3)).map(|_| (0..side).map(|_| row(rng)).collect()).collect()
}

fn draw(rows: &Rows, form: usize) -> String {
    every_form(&rows.join("\n")).swap_remove(form).2 + "\n"
}

/// Picks a random element of `items`, and deletes it if `is_lost` or duplicates it otherwise.
fn lose_or_double(rng: &mut SeededRng, items: &mut Vec<String>, is_lost: bool) {
    let at = rng.below(items.len());
    if is_lost { drop(items.remove(at)) } else { items.insert(at, items[at].clone()) }
}

/// Draws `boards` in the pasted format with index `form`, applying `damage` to the board at index
/// `victim`.
fn damaged_text(
    rng: &mut SeededRng,
    boards: &[Rows],
    form: usize,
    damage: Damage,
    victim: usize,
) -> String {
    let mut rows = boards[victim].clone();
    let (row, col) = (rng.below(rows.len()), rng.below(rows.len()));
    match damage {
        Damage::RowLost | Damage::RowDoubled => {
            lose_or_double(rng, &mut rows, damage == Damage::RowLost)
        }
        Damage::CellLost => drop(rows[row].remove(col)),
        Damage::OddMark => {
            rows[row].replace_range(col..=col, rng.pick(&["*", "#", "?", "=", "Q", "~", ":", "@"]))
        }
        Damage::LineLost | Damage::LineDoubled | Damage::CutOff => {}
    }
    let mut texts: Vec<String> = boards.iter().map(|rows| draw(rows, form)).collect();
    texts[victim] = draw(&rows, form);
    if matches!(damage, Damage::LineLost | Damage::LineDoubled) {
        let mut lines: Vec<String> =
            texts[victim].split_inclusive('\n').map(String::from).collect();
        lose_or_double(rng, &mut lines, damage == Damage::LineLost);
        texts[victim] = lines.concat();
    }
    if damage == Damage::CutOff {
        let end = texts[victim].floor_char_boundary(rng.below(texts[victim].len()));
        texts[victim].truncate(end);
        texts.truncate(victim + 1);
    }
    texts.join("\n")
}

/// Returns the boards in `text`, or `None` if the reader gives an error or a warning.
fn read_silently(text: &str, size: Option<Size>) -> Option<Vec<Rows>> {
    // Set the win length explicitly. Otherwise the reader might warn that it had to assume one, and
    // the test would mistake that for a warning about the damaged text.
    let mut reader = Reader::new(text.as_bytes()).with_rules(Rules::new(3).unwrap());
    if let Some(size) = size {
        reader = reader.with_size(size);
    }
    let rows = |case: inarow::Case| case.board.to_string().lines().map(String::from).collect();
    let boards = reader.by_ref().map(|case| case.ok().map(rows)).collect();
    if reader.take_warning().is_some() { None } else { boards }
}

/// Returns whether `found` is a truncated copy of `board`: it has the first rows of `board`, and
/// its last row may be missing stones at the end.
fn is_start_of(found: &Rows, board: &Rows) -> bool {
    let Some((last, above)) = found.split_last() else { return false };
    board.starts_with(above)
        && board.get(above.len()).is_some_and(|row| row.starts_with(last.trim_end_matches('.')))
}

/// Returns whether the boards `found` are a correct reading of the text in which `damage` was
/// applied to the board at index `victim`.
fn are_in_text(found: &[Rows], boards: &[Rows], form: &str, damage: Damage, victim: usize) -> bool {
    let is_one_line = draw(&boards[victim], form_index(form)).lines().count() == 1;
    let without_victim = [&boards[..victim], &boards[victim + 1..]].concat();
    let with_two = [&boards[..=victim], &boards[victim..]].concat();
    let are_others_whole = found.len() == boards.len()
        && (0..boards.len()).all(|index| index == victim || found[index] == boards[index]);
    match damage {
        // The "tall" format draws each row as three lines of text, so a board that is cut off after
        // its first row looks like a valid board of up to three rows.
        Damage::CutOff
            if form == "tall" && found.len() == victim + 1 && found[victim].len() <= 3 =>
        {
            found.starts_with(&boards[..victim])
        }
        Damage::CutOff => {
            found.starts_with(&boards[..victim])
                && match &found[victim..] {
                    [] => true,
                    [last] => is_start_of(last, &boards[victim]),
                    _ => false,
                }
        }
        Damage::LineLost if is_one_line => found == without_victim,
        Damage::LineDoubled if is_one_line => found == with_two,
        // A deleted or duplicated line may go unreported only if no board changes, for example
        // because the line was part of a frame.
        Damage::LineLost | Damage::LineDoubled => found == boards,
        // The "data frame" format shows empty cells as spaces. So a row that lost a cell still
        // looks valid, with its later cells shifted left, and the reader cannot notice the damage.
        Damage::CellLost => form == "data frame" && are_others_whole,
        Damage::RowLost | Damage::RowDoubled | Damage::OddMark => false,
    }
}

fn form_index(name: &str) -> usize {
    every_form("X").iter().position(|form| form.0 == name).unwrap()
}

#[test]
fn damage_gives_a_message_or_only_boards_that_are_in_the_text() {
    let rng = &mut SeededRng::new(20);
    let (mut silent, mut reported, mut misread) = (0, 0, Vec::new());
    for (form, (name, ..)) in every_form("X").into_iter().enumerate() {
        for damage in DAMAGES.repeat(30) {
            let side = rng.pick(&[3, 3, 3, 4, 5, 7]);
            let boards = random_boards(rng, side);
            let victim = rng.below(boards.len());
            let text = damaged_text(rng, &boards, form, damage, victim);
            for size in [None, Size::square(side).ok()] {
                let Some(found) = read_silently(&text, size) else {
                    reported += 1;
                    continue;
                };
                silent += 1;
                if !are_in_text(&found, &boards, name, damage, victim) {
                    misread.push(format!("{name}, {damage:?}, {size:?}: {text:?} as {found:?}"));
                }
            }
        }
    }
    assert!(
        misread.is_empty(),
        "{} misread, such as {}",
        misread.len(),
        misread[..misread.len().min(12)].join("\n")
    );
    assert!(silent > 500 && reported > 5000, "{silent} silent, {reported} with a message");
}
