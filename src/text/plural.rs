//! Formats a count with a singular or plural noun, for messages.

use std::fmt::Display;

/// Returns text such as `1 cell` or `2 cells`. The noun must form its plural by adding `s`.
pub fn plural(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    let ending = if count == "1" { "" } else { "s" };
    format!("{count} {noun}{ending}")
}
