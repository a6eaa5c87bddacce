//! Numbers with their nouns, for messages.

use std::fmt::Display;

/// Writes `1 cell` or `2 cells`. The noun must take a plain `s`.
pub fn plural(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    let ending = if count == "1" { "" } else { "s" };
    format!("{count} {noun}{ending}")
}
