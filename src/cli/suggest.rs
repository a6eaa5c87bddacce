//! Recognises a mistyped subcommand.

use clap::Command;

pub fn is_subcommand(word: &str, grammar: &mut Command) -> bool {
    // This adds `help`.
    grammar.build();
    grammar.find_subcommand(word).is_some()
}

/// Names the subcommand that `word` is, or may be a slip for, or a longer form of.
pub fn did_you_mean(word: &str, mut grammar: Command) -> Option<String> {
    if is_subcommand(word, &mut grammar) {
        return Some(format!("a subcommand comes first, as in `inarow {word} ...`"));
    }
    if !word.chars().all(char::is_alphabetic) {
        return None;
    }
    let distance =
        |name: &str| if word.starts_with(name) { 1 } else { strsim::osa_distance(word, name) };
    let names = grammar.get_subcommands().map(Command::get_name);
    let close = names.filter(|name| distance(name) <= name.len().div_ceil(4));
    close.min_by_key(|name| distance(name)).map(|name| format!("did you mean `inarow {name}`?"))
}
