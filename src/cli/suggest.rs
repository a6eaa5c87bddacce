//! Recognises a mistyped subcommand.

const SUBCOMMANDS: [&str; 11] = [
    "classify",
    "validate",
    "check",
    "gen",
    "stress",
    "play",
    "replay",
    "count",
    "completions",
    "man",
    "help",
];

pub fn is_subcommand(word: &str) -> bool {
    SUBCOMMANDS.contains(&word)
}

/// Names the subcommand that `word` is, or may be a slip for, or a longer form of.
pub fn did_you_mean(word: &str) -> Option<String> {
    if is_subcommand(word) {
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

#[test]
fn every_subcommand_is_listed() {
    let mut cli = <super::args::Cli as clap::CommandFactory>::command();
    cli.build();
    assert!(cli.get_subcommands().all(|command| SUBCOMMANDS.contains(&command.get_name())));
}
