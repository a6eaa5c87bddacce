//! Suggests a correction when an argument names no file, but looks like a subcommand or a board.

use inarow::Reader;
use inarow::internals::escape;

/// The names of all subcommands. A test checks this list against the clap definition.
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

/// Returns a hint if the argument `word` was probably meant as a subcommand. That is so if it
/// equals the name of one, starts with such a name, or is a likely typo of one. `review` gets a
/// hint too, because people look for a subcommand of that name.
pub fn suggest_subcommand(word: &str) -> Option<String> {
    if SUBCOMMANDS.contains(&word) {
        return Some(format!("a subcommand comes first, as in `inarow {word} ...`"));
    }
    if word == "review" {
        return Some("did you mean `inarow replay --review both`?".to_owned());
    }
    if !word.chars().all(char::is_alphabetic) {
        return None;
    }
    let distance =
        |name: &str| if word.starts_with(name) { 1 } else { strsim::osa_distance(word, name) };
    let close = SUBCOMMANDS.into_iter().filter(|name| distance(name) <= name.len().div_ceil(4));
    close.min_by_key(|name| distance(name)).map(|name| format!("did you mean `inarow {name}`?"))
}

/// Returns a hint that shows how to pipe `word` into the command, if `word` looks like a board.
pub fn suggest_pipe(word: &str) -> Option<String> {
    let cells = word.chars().filter(|character| "XOxo.-_".contains(*character)).count();
    let is_rows = word.chars().all(|character| "XOxo.-_/ ".contains(character))
        && cells > 2
        && !word.starts_with("../");
    let is_board = is_rows || Reader::new(word.as_bytes()).next().is_some_and(|case| case.is_ok());
    let quoted = escape(word.replace('\n', "/").as_bytes()).replace('\'', r"'\''");
    // A square board written without row separators can be read only with `--size`.
    let side = cells.isqrt();
    let is_unseparated_square = cells == word.len() && side * side == cells;
    let flag = if is_unseparated_square { format!(" --size {side}") } else { String::new() };
    is_board.then(|| {
        format!("a board is read from standard input, as in `echo '{quoted}' | inarow{flag}`")
    })
}
