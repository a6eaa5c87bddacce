//! A problem's own answers.

use std::borrow::Cow;
use std::str::FromStr;

use crate::grid::player::Turn;
use crate::judge::ruling::{Ruling, Verdict};

/// The answers for: X has won, O has won, a draw, X is to move, O is to move, and an impossible
/// board. Each is one or more words, with one space between them.
///
/// They parse from a list such as `yes,yes,yes,yes,no`. A list of five has one answer for both sides
/// to move. A list of three is for finished games alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Words(Vec<Cow<'static, str>>);

impl Words {
    /// The verdicts' own words.
    pub(super) const VERDICTS: [&str; 6] = [
        Verdict::XWins.as_str(),
        Verdict::OWins.as_str(),
        Verdict::Draw.as_str(),
        Verdict::InProgress.as_str(),
        Verdict::InProgress.as_str(),
        Verdict::Error.as_str(),
    ];

    /// So many answers, at the start of the list, are for finished games.
    const FOR_FINISHED_GAMES: usize = 3;

    // These are places in a list of six.
    const X_TO_MOVE: usize = 3;
    const O_TO_MOVE: usize = 4;
    const IMPOSSIBLE: usize = 5;

    pub(super) fn of_six(answers: [&'static str; 6]) -> Self {
        Self(answers.map(Cow::from).into())
    }

    /// Whether these are only the three answers for a finished game.
    pub fn are_for_finished_games(&self) -> bool {
        self.0.len() == Self::FOR_FINISHED_GAMES
    }

    /// Only the three answers for a finished game.
    #[must_use]
    pub fn for_finished_games(mut self) -> Self {
        self.0.truncate(Self::FOR_FINISHED_GAMES);
        self
    }

    /// Whether the answer depends on who is to move, so that a verdict alone does not settle it.
    pub fn tell_the_turn(&self) -> bool {
        self.0.get(Self::X_TO_MOVE) != self.0.get(Self::O_TO_MOVE)
    }

    /// The answer for a board with this ruling.
    pub fn of(&self, ruling: &Ruling) -> &str {
        match ruling {
            Ruling::InProgress { next: Turn::O } => self.at(Self::O_TO_MOVE),
            _ => self.of_verdict(ruling.verdict()),
        }
    }

    /// The answer for a verdict. For a game in progress, it is the one for X to move.
    pub fn of_verdict(&self, verdict: Verdict) -> &str {
        self.at(if verdict == Verdict::Error { Self::IMPOSSIBLE } else { verdict as usize })
    }

    /// The answer at `index`, or the verdict's own if the list is too short.
    fn at(&self, index: usize) -> &str {
        self.0.get(index).map_or(Self::VERDICTS[index], |answer| answer)
    }

    /// Every answer. Some may be the same.
    pub fn all(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|answer| &**answer)
    }

    /// Whether `text` is an answer, in any letter case.
    pub(super) fn contains(&self, text: &[u8]) -> bool {
        self.all().any(|answer| answer.as_bytes().eq_ignore_ascii_case(text))
    }

    /// Whether `text` is an answer's first words, in any letter case. If it ends in a space, more must
    /// follow.
    pub(super) fn any_starts_with(&self, text: &[u8]) -> bool {
        let mut splits = self.all().filter_map(|it| it.as_bytes().split_at_checked(text.len()));
        splits.any(|(start, rest)| {
            start.eq_ignore_ascii_case(text)
                && (text.ends_with(b" ") || matches!(rest, [] | [b' ', ..]))
        })
    }

    /// The bytes of the longest.
    pub fn longest(&self) -> usize {
        self.all().map(str::len).max().unwrap_or(0)
    }
}

impl Default for Words {
    fn default() -> Self {
        Self::of_six(Self::VERDICTS)
    }
}

impl FromStr for Words {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let tidy = |answer: &str| answer.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
        let mut answers: Vec<Cow<'_, str>> = text.split(',').map(|it| tidy(it).into()).collect();
        if answers.iter().any(|it| it.is_empty() || it.contains(char::is_control)) {
            return Err("an answer is empty, or holds a control character");
        }
        match answers.len() {
            3 | 6 => {}
            5 => answers.insert(Self::O_TO_MOVE, answers[Self::X_TO_MOVE].clone()),
            _ => {
                return Err("expected five answers joined by commas, for X WINS, O WINS, DRAW, \
                            IN PROGRESS and ERROR; or six, with X to move and O to move in place \
                            of IN PROGRESS");
            }
        }
        Ok(Self(answers))
    }
}
