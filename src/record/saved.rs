//! The first line of a saved game: a comment with the `replay` command that reads it.

use crate::games::options::VariantOptions;
use crate::games::rule::Rule;
use crate::grid::player::Turn;
use crate::text::decode::as_text;
use crate::text::error::{Place, ReadError, Result};
use crate::text::escape::quote;

/// How a saved game starts.
pub const SAVED_GAME: &str = "# inarow replay";

pub(super) struct SavedLine {
    place: Place,
    /// The words after [`SAVED_GAME`], with `--size=3` and `-m3` as two each.
    words: Vec<String>,
}

impl SavedLine {
    /// The line at `place`, if the `words` of its comment are those of a saved game.
    pub(super) fn of<'a>(mut words: impl Iterator<Item = &'a [u8]>, place: Place) -> Option<Self> {
        if !SAVED_GAME.split(' ').all(|word| words.next() == Some(word.as_bytes())) {
            return None;
        }
        let parts =
            words.flat_map(|word| word.split(|&byte| byte == b'=')).flat_map(|word| match word {
                [b'-', b'm', b'0'..=b'9', ..] => vec![&word[..2], &word[2..]],
                _ => vec![word],
            });
        Some(Self { place, words: parts.map(|part| as_text(part).into_owned()).collect() })
    }

    /// Whether it has `flag`, which takes no value.
    pub(super) fn has(&self, flag: &str) -> bool {
        self.words.iter().any(|word| word == flag)
    }

    /// The game of its flags, but for the parts that the user has `given`.
    pub(super) fn complete(&self, given: &VariantOptions) -> Result<VariantOptions> {
        let mut options = given.clone();
        self.fill(&mut options.sides, "--size", |text| text.parse().ok())?;
        self.fill(&mut options.first, "--first", |text| match text {
            "x" | "X" => Some(Turn::X),
            "o" | "O" => Some(Turn::O),
            _ => None,
        })?;
        // A shape, a rule and a win length each say what wins, and the user's must not clash with these.
        if given.shape.is_none() {
            self.fill(&mut options.rule, "--rule", |text| {
                let rule =
                    Rule::ALL.iter().copied().find(|it| it.name().eq_ignore_ascii_case(text));
                rule.or((text == "connect-four").then_some(Rule::Gravity))
            })?;
        }
        if given.rule.unwrap_or_default() == Rule::Freestyle && given.win_length.is_none() {
            self.fill(&mut options.shape, "--shape", |text| text.parse().ok())?;
        }
        if given.implied_win_length().is_none() {
            self.fill(&mut options.win_length, "-m", |text| text.parse().ok())?;
            self.fill(&mut options.win_length, "--win-length", |text| text.parse().ok())?;
        }
        Ok(options)
    }

    /// Gives `option` the value of `flag`, if it has none yet and the line has that flag.
    fn fill<T>(
        &self,
        option: &mut Option<T>,
        flag: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<()> {
        let mut from_flag = self.words.iter().skip_while(|word| *word != flag);
        if option.is_none() && from_flag.next().is_some() {
            let value = from_flag.next().map_or("", String::as_str);
            let cause = || {
                let written = quote(format!("{flag} {value}").trim_end().as_bytes());
                format!("the saved game has {written}, which is not valid: mend it, or give {flag}")
            };
            *option = Some(parse(value).ok_or_else(|| ReadError::malformed(self.place, cause()))?);
        }
        Ok(())
    }
}
