//! Finds the game result that a console program prints among its prompts and board pictures.

use super::words::Words;
use crate::text::decode::as_text;

/// The maximum number of characters that an error message quotes before a wrong answer in a
/// program's output. There is a limit because a program may print all of its prompts on the same
/// line as the answer.
const CONTEXT_CHARS: usize = 50;

/// What a console program's output says about the result of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Announcement {
    /// The output contains the right answer and no other answer.
    Right,
    /// The output contains none of the problem's answers.
    Missing,
    /// The output contains a wrong answer, whether or not it also contains the right one.
    Wrong {
        /// The wrong answer that was found.
        answer: String,
        /// The first line that contains a wrong answer, starting shortly before the answer.
        line: String,
    },
}

impl Announcement {
    /// Searches `output` for each of the answers in `words`, ignoring letter case. `right` is the
    /// answer that the program should have printed.
    pub fn find(output: &[u8], words: &Words, right: &str) -> Self {
        let output = as_text(output);
        let right = right.to_lowercase();
        let wrong_answers: Vec<(&str, String)> =
            words.all().map(|it| (it, it.to_lowercase())).filter(|(_, it)| *it != right).collect();
        let mut found = Self::Missing;
        for line in output.lines() {
            // Whitespace is collapsed because answers are stored with one space between words.
            let line = line.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
            let lower_line = line.to_lowercase();
            let is_in_line = |wrong: &str| match right.contains(wrong) {
                // A wrong answer that is part of the right one, like `won` in `not won`, counts
                // only where it appears outside the right answer.
                true => lower_line.split(&right).any(|rest| rest.contains(wrong)),
                false => lower_line.contains(wrong),
            };
            if let Some((answer, wrong)) = wrong_answers.iter().find(|(_, wrong)| is_in_line(wrong))
            {
                let before = lower_line.split(wrong).next().unwrap_or_default().chars().count();
                let line = line.chars().skip(before.saturating_sub(CONTEXT_CHARS)).collect();
                return Self::Wrong { answer: (*answer).to_owned(), line };
            }
            if lower_line.contains(&right) {
                found = Self::Right;
            }
        }
        found
    }
}
