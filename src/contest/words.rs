//! The answers that a problem expects in place of the verdicts, as set by a dialect or `--words`.

use std::borrow::Cow;
use std::str::FromStr;

use crate::grid::player::Turn;
use crate::judge::ruling::{Ruling, Verdict};

/// A problem's answers, in this order: X has won, O has won, a draw, X is to move, O is to move,
/// and an impossible board. Each answer is one or more words separated by single spaces.
///
/// The answers are parsed from a list such as `yes,yes,yes,yes,no`. In a list of five, the fourth
/// answer is used whichever player is to move. A list of three covers only finished games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Words(Vec<Cow<'static, str>>);

impl Words {
    /// The default answers, which are the verdicts as `inarow` prints them.
    pub(super) const VERDICTS: [&str; 6] = [
        Verdict::XWins.as_str(),
        Verdict::OWins.as_str(),
        Verdict::Draw.as_str(),
        Verdict::InProgress.as_str(),
        Verdict::InProgress.as_str(),
        Verdict::Error.as_str(),
    ];

    /// The number of answers that apply to finished games. These answers come first in a problem's
    /// list of answers: X wins, O wins, and a draw.
    const FINISHED_GAME_ANSWERS: usize = 3;

    // `X_TO_MOVE`, `O_TO_MOVE` and `IMPOSSIBLE` are positions in a problem's list of six answers.
    const X_TO_MOVE: usize = 3;
    const O_TO_MOVE: usize = 4;
    const IMPOSSIBLE: usize = 5;

    pub(super) fn of_six(answers: [&'static str; 6]) -> Self {
        Self(answers.map(Cow::from).into())
    }

    /// Returns whether the list has only the three answers for a win of X, a win of O and a draw.
    pub fn are_for_finished_games(&self) -> bool {
        self.0.len() == Self::FINISHED_GAME_ANSWERS
    }

    /// Keeps only the answers for a win of X, a win of O and a draw.
    #[must_use]
    pub fn for_finished_games(mut self) -> Self {
        self.0.truncate(Self::FINISHED_GAME_ANSWERS);
        self
    }

    /// Returns whether the answer for a game in progress depends on who is to move. In that case
    /// the verdict alone does not determine the answer.
    pub fn depend_on_turn(&self) -> bool {
        self.0.get(Self::X_TO_MOVE) != self.0.get(Self::O_TO_MOVE)
    }

    /// Returns the answer that a solution must print for a board, given the judge's decision about
    /// that board.
    pub fn of(&self, ruling: &Ruling) -> &str {
        match ruling {
            Ruling::InProgress { next: Turn::O } => self.at(Self::O_TO_MOVE),
            _ => self.of_verdict(ruling.verdict()),
        }
    }

    /// Returns the answer for `verdict`. For a game in progress, returns the answer for X to move.
    pub fn of_verdict(&self, verdict: Verdict) -> &str {
        self.at(if verdict == Verdict::Error { Self::IMPOSSIBLE } else { verdict as usize })
    }

    /// Returns the problem's answer at `index`. If the problem has only the three answers for
    /// finished games, a later index gives the usual verdict, such as `IN PROGRESS`.
    fn at(&self, index: usize) -> &str {
        self.0.get(index).map_or(Self::VERDICTS[index], |answer| answer)
    }

    /// Returns all answers in order, including duplicates.
    pub fn all(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|answer| &**answer)
    }

    /// Returns whether `text` is one of the answers, ignoring ASCII letter case.
    pub(super) fn contains(&self, text: &[u8]) -> bool {
        self.all().any(|answer| answer.as_bytes().eq_ignore_ascii_case(text))
    }

    /// Returns whether `text` equals the first word or words of some answer, ignoring ASCII letter
    /// case. If `text` ends in a space, that answer must have at least one more word.
    pub(super) fn any_starts_with(&self, text: &[u8]) -> bool {
        let mut splits = self.all().filter_map(|it| it.as_bytes().split_at_checked(text.len()));
        splits.any(|(start, rest)| {
            start.eq_ignore_ascii_case(text)
                && (text.ends_with(b" ") || matches!(rest, [] | [b' ', ..]))
        })
    }

    /// Returns the length in bytes of the longest answer.
    pub fn max_answer_len(&self) -> usize {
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
        let collapse_spaces =
            |answer: &str| answer.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
        let mut answers: Vec<Cow<'_, str>> =
            text.split(',').map(|it| collapse_spaces(it).into()).collect();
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
