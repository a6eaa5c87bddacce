//! Numbers with their nouns, for messages.

use std::fmt::Display;

/// `1 cell`, `2 cells`: for nouns that take a plain `s`.
pub fn plural(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    let ending = if count == "1" { "" } else { "s" };
    format!("{count} {noun}{ending}")
}
