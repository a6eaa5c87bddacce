//! Pasted files in every form, each with one piece of damage. The reader must say something, or else
//! give only boards that really are in the text.

use inarow::internals::Dice;
use inarow::{Reader, Rules, Size};

use crate::drawn::every_form;

/// The rows of a board, in `X`, `O` and `.`.
type Rows = Vec<String>;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Damage {
    RowLost,
    RowDoubled,
    CellLost,
    OddMark,
    /// A line of the text is lost, which may be a row, labels or part of a frame.
    LineLost,
    LineDoubled,
    CutOff,
}

const DAMAGES: [Damage; 7] = {
    use Damage::*;
    [RowLost, RowDoubled, CellLost, OddMark, LineLost, LineDoubled, CutOff]
};

/// Boards of which some rows are empty and some full, since those are the easiest to misread.
fn random_boards(dice: &mut Dice, side: usize) -> Vec<Rows> {
    let row = |dice: &mut Dice| -> String {
        let cells: &[char] =
            dice.pick(&[&['.'][..], &['X', 'O'], &['X', 'O', '.'], &['X', 'O', '.', '.']]);
        (0..side).map(|_| dice.pick(cells)).collect()
    };
    (0..dice.within(2..=3)).map(|_| (0..side).map(|_| row(dice)).collect()).collect()
}

fn draw(rows: &Rows, form: usize) -> String {
    every_form(&rows.join("\n")).swap_remove(form).2 + "\n"
}

/// Loses or doubles one of `items`.
fn lose_or_double(dice: &mut Dice, items: &mut Vec<String>, is_lost: bool) {
    let at = dice.below(items.len());
    if is_lost { drop(items.remove(at)) } else { items.insert(at, items[at].clone()) }
}

/// Draws `boards` in a form, with `damage` to the one at `victim`.
fn damaged_text(
    dice: &mut Dice,
    boards: &[Rows],
    form: usize,
    damage: Damage,
    victim: usize,
) -> String {
    let mut rows = boards[victim].clone();
    let (row, col) = (dice.below(rows.len()), dice.below(rows.len()));
    match damage {
        Damage::RowLost | Damage::RowDoubled => {
            lose_or_double(dice, &mut rows, damage == Damage::RowLost)
        }
        Damage::CellLost => drop(rows[row].remove(col)),
        Damage::OddMark => {
            rows[row].replace_range(col..=col, dice.pick(&["*", "#", "?", "=", "Q", "~", ":", "@"]))
        }
        Damage::LineLost | Damage::LineDoubled | Damage::CutOff => {}
    }
    let mut texts: Vec<String> = boards.iter().map(|rows| draw(rows, form)).collect();
    texts[victim] = draw(&rows, form);
    if matches!(damage, Damage::LineLost | Damage::LineDoubled) {
        let mut lines: Vec<String> =
            texts[victim].split_inclusive('\n').map(String::from).collect();
        lose_or_double(dice, &mut lines, damage == Damage::LineLost);
        texts[victim] = lines.concat();
    }
    if damage == Damage::CutOff {
        let end = texts[victim].floor_char_boundary(dice.below(texts[victim].len()));
        texts[victim].truncate(end);
        texts.truncate(victim + 1);
    }
    texts.join("\n")
}

/// The boards of `text`, unless the reader gives a message or a warning.
fn read_silently(text: &str, size: Option<Size>) -> Option<Vec<Rows>> {
    // With a win length, the warning that it is assumed cannot hide a silence.
    let mut reader = Reader::new(text.as_bytes()).with_rules(Rules::new(3).unwrap());
    if let Some(size) = size {
        reader = reader.with_size(size);
    }
    let rows = |case: inarow::Case| case.board.to_string().lines().map(String::from).collect();
    let boards = reader.by_ref().map(|case| case.ok().map(rows)).collect();
    if reader.take_warning().is_some() { None } else { boards }
}

/// Whether `found` is what is left of `board` when its end is cut off, or its last cell lost: its first
/// rows, of which the last may lack its last stones.
fn is_start_of(found: &Rows, board: &Rows) -> bool {
    let Some((last, above)) = found.split_last() else { return false };
    board.starts_with(above)
        && board.get(above.len()).is_some_and(|row| row.starts_with(last.trim_end_matches('.')))
}

/// Whether the text that `damage` has left of the board at `victim` really has the boards `found`.
fn are_in_text(found: &[Rows], boards: &[Rows], form: &str, damage: Damage, victim: usize) -> bool {
    let is_one_line = draw(&boards[victim], form_index(form)).lines().count() == 1;
    let without_victim = [&boards[..victim], &boards[victim + 1..]].concat();
    let with_two = [&boards[..=victim], &boards[victim..]].concat();
    let are_others_whole = found.len() == boards.len()
        && (0..boards.len()).all(|index| index == victim || found[index] == boards[index]);
    match damage {
        // What is left of a tall picture's first row is a picture of three rows.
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
        // A lost or doubled line that was no row changes no board.
        Damage::LineLost | Damage::LineDoubled => found == boards,
        // Where spaces are the empty cells of an aligned row, the cells after a lost one move up.
        Damage::CellLost => form == "data frame" && are_others_whole,
        Damage::RowLost | Damage::RowDoubled | Damage::OddMark => false,
    }
}

fn form_index(name: &str) -> usize {
    every_form("X").iter().position(|form| form.0 == name).unwrap()
}

#[test]
fn damage_gives_a_message_or_only_boards_that_are_in_the_text() {
    let dice = &mut Dice::new(20);
    let (mut silent, mut spoken, mut misread) = (0, 0, Vec::new());
    for (form, (name, ..)) in every_form("X").into_iter().enumerate() {
        for damage in DAMAGES.repeat(30) {
            let side = dice.pick(&[3, 3, 3, 4, 5, 7]);
            let boards = random_boards(dice, side);
            let victim = dice.below(boards.len());
            let text = damaged_text(dice, &boards, form, damage, victim);
            for size in [None, Size::square(side).ok()] {
                let Some(found) = read_silently(&text, size) else {
                    spoken += 1;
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
    assert!(silent > 500 && spoken > 5000, "{silent} silent, {spoken} with a message");
}
