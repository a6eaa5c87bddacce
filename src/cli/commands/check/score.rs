//! How many answers were right, and which were wrong: as text, as JSON and as JUnit tests. Its size
//! does not grow with the number of cases.

use std::fmt::Write;

use inarow::Reason;
use inarow::internals::{Kind, Mismatch, as_text, plural};
use serde::{Serialize, Serializer};

use super::answers::{after_last_case, explanation};
use crate::cli::json::AsText;
use crate::cli::junit::{Test, TestResult};
use crate::cli::report::Judged;

/// So many wrong answers are listed in JSON.
const MAX_LISTED: usize = 100;

/// The kinds of freestyle, and then those that only other rules have.
const KINDS: [Kind; Kind::ALL.len() + 2] = {
    let mut kinds = [Kind::Impossible(Reason::NoMoveOrder); _];
    kinds.split_at_mut(Kind::ALL.len()).0.copy_from_slice(&Kind::ALL);
    kinds[Kind::ALL.len()] = Kind::Impossible(Reason::FloatingStone);
    kinds
};

#[derive(Default, Serialize)]
pub struct Score {
    pub cases: u64,
    right: u64,
    wrong: Vec<WrongAnswer>,
    #[serde(serialize_with = "as_object")]
    by_kind: [KindScore; KINDS.len()],
    /// The start of any output after the last answer, where no answer was wrong.
    surplus: Option<String>,
    /// The first thing that was wrong, explained in whole lines.
    #[serde(skip)]
    pub first_fault: Option<String>,
}

#[derive(Serialize)]
struct WrongAnswer {
    case: u64,
    line: u64,
    kind: AsText<Kind>,
    expected: String,
    /// None, if the output has ended.
    got: Option<String>,
    message: String,
}

#[derive(Default, Serialize)]
struct KindScore {
    cases: u64,
    right: u64,
    /// The first wrong answer to a board of this kind, explained in whole lines.
    #[serde(skip)]
    first_fault: Option<String>,
}

impl Score {
    /// Counts a case, whose right answer is `expected`.
    pub fn add(&mut self, judged: &Judged<'_>, expected: &str, found: Option<Mismatch>) {
        let kind = Kind::of(&judged.judgment.ruling);
        let index = KINDS.iter().position(|&it| it == kind).unwrap_or_default();
        let of_kind = &mut self.by_kind[index];
        self.cases += 1;
        of_kind.cases += 1;
        let Some(mismatch) = found else {
            self.right += 1;
            of_kind.right += 1;
            return;
        };
        let fault = of_kind.first_fault.get_or_insert_with(|| explanation(judged, &mismatch));
        self.first_fault.get_or_insert_with(|| fault.clone());
        if self.wrong.len() < MAX_LISTED {
            let got = match &mismatch {
                Mismatch::Wrong(_, found) | Mismatch::Surplus(found) => Some(as_text(found).into()),
                Mismatch::Form(_) => Some(expected.to_owned()),
                Mismatch::Missing(_) => None,
            };
            self.wrong.push(WrongAnswer {
                case: judged.case,
                line: judged.line,
                kind: AsText(kind),
                expected: expected.to_owned(),
                got,
                message: mismatch.to_string(),
            });
        }
    }

    /// Notes output that follows the last answer.
    pub fn add_surplus(&mut self, surplus: &Mismatch) {
        if let Mismatch::Surplus(found) = surplus {
            self.surplus = Some(as_text(found).into());
        }
        self.first_fault = Some(after_last_case(self.cases, surplus));
    }

    /// The last line of a message.
    pub fn total(&self) -> String {
        match self.first_fault {
            None => format!("ok: {}\n", plural(self.cases, "answer")),
            Some(_) => format!("right: {} of {}\n", self.right, plural(self.cases, "case")),
        }
    }

    /// A line for each kind of board in the input, with how many of its answers were right.
    pub fn tally(&self) -> String {
        let (mut text, width) = ("by kind:\n".to_owned(), self.cases.to_string().len());
        for (kind, KindScore { cases, right, .. }) in kinds_present(&self.by_kind) {
            let _ = writeln!(text, "  {kind:15} {right:width$} of {cases}");
        }
        text
    }

    /// A test for each kind of board in the input, and one more for any surplus output.
    pub fn tests(&self) -> Vec<Test> {
        let test = |(kind, score): (Kind, &KindScore)| {
            let result = score.first_fault.as_ref().map_or(TestResult::Passed, |fault| {
                let (right, cases) = (score.right, plural(score.cases, "case"));
                TestResult::Failed(format!("right: {right} of {cases}; first wrong: {fault}"))
            });
            Test { name: kind.to_string(), result }
        };
        let surplus = self.surplus.as_ref().and(self.first_fault.clone()).map(|fault| Test {
            name: "end of output".to_owned(),
            result: TestResult::Failed(fault),
        });
        kinds_present(&self.by_kind).map(test).chain(surplus).collect()
    }
}

fn kinds_present(scores: &[KindScore]) -> impl Iterator<Item = (Kind, &KindScore)> {
    KINDS.into_iter().zip(scores).filter(|(_, score)| score.cases > 0)
}

fn as_object<S: Serializer>(scores: &[KindScore], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(kinds_present(scores).map(|(kind, score)| (AsText(kind), score)))
}
