//! Counts right and wrong answers, and formats the result as text, JSON or JUnit tests. Memory use
//! does not grow with the number of cases.

use std::fmt::Write;

use inarow::Reason;
use inarow::internals::{Kind, Mismatch, as_text, plural};
use serde::{Serialize, Serializer};

use super::answers::{explanation, surplus_message};
use crate::cli::json::AsText;
use crate::cli::junit::{Test, TestResult};
use crate::cli::report::Judged;

/// The maximum number of wrong answers that `check --json` lists.
const MAX_LISTED: usize = 100;

/// All kinds of board, in the order in which `check` lists them. Those of freestyle come first,
/// followed by `floating-stone` and `no-move-order`, which occur only under other rules.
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
    /// The start of any extra output after the last answer. It is recorded only if every answer was
    /// right.
    surplus: Option<String>,
    /// The explanation of the first wrong answer or of extra output, as newline-terminated lines.
    #[serde(skip)]
    pub first_fault: Option<String>,
}

#[derive(Serialize)]
struct WrongAnswer {
    case: u64,
    line: u64,
    kind: AsText<Kind>,
    expected: String,
    /// The answer that the program gave, or `None` if its output had already ended.
    got: Option<String>,
    message: String,
}

#[derive(Default, Serialize)]
struct KindScore {
    cases: u64,
    right: u64,
    /// The explanation of the first wrong answer for this kind of board, as newline-terminated
    /// lines.
    #[serde(skip)]
    first_fault: Option<String>,
}

impl Score {
    /// Records the result of one case. `expected` is the right answer, and `mismatch` is `None` if
    /// the program gave it.
    pub fn add(&mut self, judged: &Judged<'_>, expected: &str, mismatch: Option<Mismatch>) {
        let kind = Kind::of(&judged.judgment.ruling);
        let index = KINDS.iter().position(|&it| it == kind).unwrap_or_default();
        let of_kind = &mut self.by_kind[index];
        self.cases += 1;
        of_kind.cases += 1;
        let Some(mismatch) = mismatch else {
            self.right += 1;
            of_kind.right += 1;
            return;
        };
        let fault = of_kind.first_fault.get_or_insert_with(|| explanation(judged, &mismatch));
        self.first_fault.get_or_insert_with(|| fault.clone());
        if self.wrong.len() < MAX_LISTED {
            let got = match &mismatch {
                Mismatch::Wrong(_, found) | Mismatch::Surplus(found) => Some(as_text(found).into()),
                Mismatch::Format(_) => Some(expected.to_owned()),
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

    /// Records that the program wrote extra output after its last answer.
    pub fn add_surplus(&mut self, surplus: &Mismatch) {
        if let Mismatch::Surplus(found) = surplus {
            self.surplus = Some(as_text(found).into());
        }
        self.first_fault = Some(surplus_message(self.cases, surplus));
    }

    /// Returns the summary line, such as `ok: 5 answers` or `right: 3 of 5 cases`.
    pub fn summary_line(&self) -> String {
        match self.first_fault {
            None => format!("ok: {}\n", plural(self.cases, "answer")),
            Some(_) => format!("right: {} of {}\n", self.right, plural(self.cases, "case")),
        }
    }

    /// Returns a table with a line for each kind of board in the input, showing how many of those
    /// boards were answered correctly.
    pub fn table_by_kind(&self) -> String {
        let mut text = "by kind:\n".to_owned();
        let width = self.cases.to_string().len();
        for (kind, KindScore { cases, right, .. }) in kinds_present(&self.by_kind) {
            let _ = writeln!(text, "  {kind:15} {right:width$} of {cases}");
        }
        text
    }

    /// Returns a JUnit test for each kind of board in the input, plus a failing test if there was
    /// extra output.
    pub fn tests(&self) -> Vec<Test> {
        let test = |(kind, score): (Kind, &KindScore)| {
            let result = score.first_fault.as_ref().map_or(TestResult::Passed, |fault| {
                let right = score.right;
                let cases = plural(score.cases, "case");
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
