//! Parses the first line of a saved game, which is a comment holding the `inarow replay` command
//! that reads the game.

use crate::games::options::VariantOptions;
use crate::games::rule::Rule;
use crate::grid::player::Turn;
use crate::text::decode::as_text;
use crate::text::error::{Place, ReadError, Result};
use crate::text::escape::quote;

/// The text with which the first line of a saved game starts.
pub const SAVED_GAME: &str = "# inarow replay";

/// The first line of a saved game, such as `# inarow replay --size 3`.
pub(super) struct SavedLine {
    place: Place,
    /// The command-line arguments after [`SAVED_GAME`]. An argument such as `--size=3` or `-m3` is
    /// split into a flag and a value.
    words: Vec<String>,
}

impl SavedLine {
    /// Parses the `words` of a comment as the first line of a saved game. Returns `None` unless
    /// they start with `# inarow replay`.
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

    /// Returns whether the line contains `flag`, which must be a flag without a value.
    pub(super) fn has(&self, flag: &str) -> bool {
        self.words.iter().any(|word| word == flag)
    }

    /// Returns the options `given` by the user, with unset options filled in from the saved game's
    /// flags.
    pub(super) fn complete(&self, given: &VariantOptions) -> Result<VariantOptions> {
        let mut options = given.clone();
        self.fill(&mut options.sides, "--size", |text| text.parse().ok())?;
        self.fill(&mut options.first, "--first", |text| match text {
            "x" | "X" => Some(Turn::X),
            "o" | "O" => Some(Turn::O),
            _ => None,
        })?;
        // `--shape`, `--rule` and `-m` each affect what wins the game. So the saved game's value
        // for one of these flags is ignored if it could conflict with another that the user gave.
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

    /// Sets `option` to the parsed value of `flag`, if the option is unset and the line has that
    /// flag. Fails if the value is invalid.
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
