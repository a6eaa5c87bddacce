//! Two sample solutions for testing `stress`, which read a case count and then boards without
//! headers.
//!
//! With the argument `gomoku`, the program says who has five in a row on a legal 15×15 board.
//! Otherwise it solves UVa 10363. The argument `flawed` adds a deliberate bug to either solution.

use std::io::Read;

fn has_line(rows: &[&str], player: u8, length: isize, width: isize) -> bool {
    let side = rows.len() as isize;
    let has = |row: isize, col: isize| {
        (0..side).contains(&row)
            && (0..width).contains(&col)
            && rows[row as usize].as_bytes()[col as usize] == player
    };
    (0..side * side).any(|cell| {
        let is_line = |&(down, right): &(isize, isize)| {
            (0..length).all(|n| has(cell / side + n * down, cell % side + n * right))
        };
        [(0, 1), (1, 0), (1, 1), (1, -1)].iter().any(is_line)
    })
}

fn gomoku(rows: &[&str], is_flawed: bool) -> &'static str {
    let wins = |player| has_line(rows, player, 5, if is_flawed { 14 } else { 15 });
    match (wins(b'X'), wins(b'O')) {
        (true, _) => "black",
        (_, true) => "white",
        _ => "none",
    }
}

fn possible(rows: &[&str], is_flawed: bool) -> &'static str {
    let count = |player| rows.concat().matches(player).count() as isize;
    let lead = count('X') - count('O');
    match (lead, has_line(rows, b'X', 3, 3), has_line(rows, b'O', 3, 3)) {
        (0, false, _) | (1, _, false) => "yes",
        (1, false, true) if is_flawed => "yes",
        _ => "no",
    }
}

fn main() {
    let has = |word: &str| std::env::args().any(|argument| argument == word);
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).unwrap();
    let rows: Vec<&str> = input.split_whitespace().skip(1).collect();
    let (side, answer): (_, fn(&[&str], bool) -> _) =
        if has("gomoku") { (15, gomoku) } else { (3, possible) };
    let is_flawed = has("flawed");
    print!(
        "{}",
        rows.chunks(side)
            .map(|board| format!("{}\n", answer(board, is_flawed)))
            .collect::<String>()
    );
}
