//! Interprets the SGF properties that give a game's board size, rule and result.

use super::property::Property;
use crate::grid::geometry::Size;
use crate::record::metadata::{Metadata, Outcome};
use crate::record::rule_names;
use crate::text::decode::as_text;
use crate::text::error::{ReadError, Result};

/// The largest board side in SGF, where each coordinate is one lower-case or upper-case letter.
const MAX_SIDE: usize = 52;

/// Interprets the SGF properties before the first move, and checks that the game is Gomoku and not
/// Go.
pub(super) struct GameInfo {
    /// Whether the user gave `--rule`. If so, the record is accepted whichever game it claims to
    /// be.
    is_rule_given: bool,
    /// Whether the `GM[]` or `RU[]` property has identified the game as Gomoku or Renju.
    is_gomoku: bool,
    /// The error for a non-zero komi, which suggests Go. It is reported only if no other property
    /// identifies the game as Gomoku.
    komi_error: Option<ReadError>,
}

impl GameInfo {
    pub(super) fn new(metadata: &Metadata) -> Self {
        Self { is_rule_given: metadata.options.rule.is_some(), is_gomoku: false, komi_error: None }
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
                self.komi_error = Some(property.refuse(cause));
            }
            _ => {}
        }
        Ok(())
    }

    /// Fails if the record has a non-zero komi, as in Go, and nothing identified the game as
    /// Gomoku.
    pub(super) fn finish(self) -> Result<()> {
        self.komi_error.filter(|_| !self.is_gomoku).map_or(Ok(()), Err)
    }
}

/// Parses the value of `SZ[]`: a side such as `15`, or columns and rows such as `12:9`.
fn read_size(value: &str) -> Option<Size> {
    let (cols, rows) = value.split_once(':').unwrap_or((value, value));
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side <= MAX_SIDE);
    Size::new(side(rows)?, side(cols)?).ok()
}

/// Parses the result in `RE[]`, such as `B+R`, `W+` or `0`, or the Chinese words that Renju sites
/// write.
pub(super) fn read_outcome(value: &str) -> Outcome {
    match value.trim().to_lowercase().split('+').next() {
        Some("b" | "黑胜") => Outcome::BlackWins,
        Some("w" | "白胜") => Outcome::WhiteWins,
        Some("0" | "draw" | "和棋") => Outcome::Draw,
        _ => Outcome::Unknown,
    }
}
