//! The properties that say which game was played, and how it ended.

use super::property::Property;
use crate::grid::geometry::Size;
use crate::record::metadata::{Metadata, Outcome};
use crate::record::rule_names;
use crate::text::decode::as_text;
use crate::text::error::{ReadError, Result};

/// Each coordinate is one letter, small or capital.
const MAX_SIDE: usize = 52;

/// Reads the properties before the first move.
pub(super) struct GameInfo {
    /// Whether the user has named the rule, and so has said that the game is ours.
    is_rule_given: bool,
    /// Whether `GM[]` or `RU[]` has said so.
    is_gomoku: bool,
    /// The refusal that a komi earns, unless something says that the game is not Go.
    komi: Option<ReadError>,
}

impl GameInfo {
    pub(super) fn new(metadata: &Metadata) -> Self {
        Self { is_rule_given: metadata.options.rule.is_some(), is_gomoku: false, komi: None }
    }

    pub(super) fn read(&mut self, property: &Property, metadata: &mut Metadata) -> Result<()> {
        let value = || as_text(&property.value).trim().to_lowercase();
        match &property.name[..] {
            b"SZ" => {
                let size = read_size(&value())
                    .ok_or_else(|| property.refuse("is no size from 1 to 52"))?;
                metadata.options.sides = Some(size.into());
            }
            _ if self.is_rule_given => {}
            b"GM" if value() == "4" => self.is_gomoku = true,
            b"GM" => {
                return Err(
                    property.refuse("is not Gomoku: if the game is, name its rule with --rule")
                );
            }
            b"RU" if !value().is_empty() => {
                let unknown = || property.refuse("is not a known rule: choose one with --rule");
                metadata.options.rule = Some(rule_names::in_sgf(&value()).ok_or_else(unknown)?);
                self.is_gomoku = true;
            }
            b"KM" if value().parse::<f64>().is_ok_and(|komi| komi != 0.0) => {
                let cause = "is a komi, as in Go: if the game is Gomoku, name its rule with --rule";
                self.komi = Some(property.refuse(cause));
            }
            _ => {}
        }
        Ok(())
    }

    /// Fails if the properties were those of Go.
    pub(super) fn finish(self) -> Result<()> {
        self.komi.filter(|_| !self.is_gomoku).map_or(Ok(()), Err)
    }
}

/// `15`, or the columns and rows as in `12:9`.
fn read_size(value: &str) -> Option<Size> {
    let (cols, rows) = value.split_once(':').unwrap_or((value, value));
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side <= MAX_SIDE);
    Size::new(side(rows)?, side(cols)?).ok()
}

/// The outcome in `RE[]`: `B+R`, `W+` or `0`, or the Chinese words that Renju sites write.
pub(super) fn read_outcome(value: &str) -> Outcome {
    match value.trim().to_lowercase().split('+').next() {
        Some("b" | "黑胜") => Outcome::BlackWins,
        Some("w" | "白胜") => Outcome::WhiteWins,
        Some("0" | "draw" | "和棋") => Outcome::Draw,
        _ => Outcome::Unknown,
    }
}
