//! Recognises what a word that names no file was meant to be: a subcommand, or a board.

use inarow::Reader;
use inarow::internals::escape;

/// The names of the subcommands. A test holds this list to the grammar.
pub const SUBCOMMANDS: [&str; 13] = [
    "classify",
    "replay",
    "solve",
    "verify",
    "play",
    "count",
    "stress",
    "gen",
    "validate",
    "check",
    "completions",
    "man",
    "help",
];

/// Names the subcommand that `word` is, or may be a slip for, or a longer form of.
pub fn did_you_mean(word: &str) -> Option<String> {
    if SUBCOMMANDS.contains(&word) {
        return Some(format!("a subcommand comes first, as in `inarow {word} ...`"));
    }
    if !word.chars().all(char::is_alphabetic) {
        return None;
    }
    let distance =
        |name: &str| if word.starts_with(name) { 1 } else { strsim::osa_distance(word, name) };
    let close = SUBCOMMANDS.into_iter().filter(|name| distance(name) <= name.len().div_ceil(4));
    close.min_by_key(|name| distance(name)).map(|name| format!("did you mean `inarow {name}`?"))
}

/// Shows how to pipe `word` into the command, if it looks like a board.
pub fn pipe_for(word: &str) -> Option<String> {
    let cells = word.chars().filter(|character| "XOxo.-_".contains(*character)).count();
    let is_rows = word.chars().all(|character| "XOxo.-_/ ".contains(character))
        && cells > 2
        && !word.starts_with("../");
    let is_board = is_rows || Reader::new(word.as_bytes()).next().is_some_and(|case| case.is_ok());
    let quoted = escape(word.replace('\n', "/").as_bytes()).replace('\'', r"'\''");
    // A whole board in one word needs its size.
    let side = cells.isqrt();
    let is_flat = cells == word.len() && side * side == cells;
    let flag = if is_flat { format!(" --size {side}") } else { String::new() };
    is_board.then(|| {
        format!("a board is read from standard input, as in `echo '{quoted}' | inarow{flag}`")
    })
}
