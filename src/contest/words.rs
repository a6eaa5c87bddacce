//! A problem's own answers for the five verdicts.

use std::borrow::Cow;
use std::str::FromStr;

use crate::judge::ruling::Verdict;

/// By default, the verdicts' own. It parses from `yes,yes,yes,yes,no`, in [`Verdict::ALL`]'s order.
#[derive(Clone, Debug)]
pub struct Words([Cow<'static, str>; 5]);

impl Words {
    /// One or more words, with one space between them.
    pub fn of(&self, verdict: Verdict) -> &str {
        &self.0[verdict as usize]
    }

    /// Whether `text` is an answer, in any letter case.
    pub(super) fn contains(&self, text: &[u8]) -> bool {
        self.all().any(|answer| answer.eq_ignore_ascii_case(text))
    }

    /// Whether `text` is an answer's first words, in any letter case. If it ends in a space, more must
    /// follow.
    pub(super) fn any_starts_with(&self, text: &[u8]) -> bool {
        self.all().filter_map(|answer| answer.split_at_checked(text.len())).any(|(start, rest)| {
            start.eq_ignore_ascii_case(text)
                && (text.ends_with(b" ") || matches!(rest, [] | [b' ', ..]))
        })
    }

    fn all(&self) -> impl Iterator<Item = &[u8]> {
        self.0.iter().map(|answer| answer.as_bytes())
    }

    /// The bytes of the longest.
    pub fn longest(&self) -> usize {
        self.all().map(<[u8]>::len).max().unwrap_or(0)
    }
}

impl Default for Words {
    fn default() -> Self {
        Self(Verdict::ALL.map(|verdict| verdict.as_str().into()))
    }
}

impl FromStr for Words {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let tidy = |answer: &str| answer.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
        let answers: Vec<Cow<'_, str>> = text.split(',').map(|it| tidy(it).into()).collect();
        if answers.iter().any(|it| it.is_empty() || it.contains(char::is_control)) {
            return Err("an answer is empty, or holds a control character");
        }
        answers.try_into().map(Self).map_err(
            |_| "expected five answers joined by commas: for X WINS, O WINS, DRAW, IN PROGRESS and ERROR",
        )
    }
}
