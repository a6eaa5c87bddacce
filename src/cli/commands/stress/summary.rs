//! Formats the result of a stress test as JSON and as a JUnit test result.

use std::borrow::Cow;

use inarow::internals::{Problem, TestInput, as_text};
use serde::Serialize;

use super::search::{Search, Stop};
use super::shrinking::Finding;
use crate::cli::colour::Colour;
use crate::cli::junit::TestResult;

/// The maximum number of bytes of a solution's output that go into JSON, and of a failing input
/// that go into a JUnit report.
const MAX_EXCERPT_BYTES: usize = 4096;

#[derive(Serialize)]
struct JsonResult<'a> {
    result: &'static str,
    runs: usize,
    cases: usize,
    stopped_by: Option<&'static str>,
    cut_after: Option<f64>,
    #[serde(flatten)]
    failure: Option<JsonFailure<'a>>,
}

#[derive(Serialize)]
struct JsonFailure<'a> {
    input: String,
    expected: String,
    got: Cow<'a, str>,
    message: String,
}

pub fn json_result<'a>(search: &'a Search, problem: &Problem) -> impl Serialize + use<'a> {
    let failure_object = |finding: &'a Finding| {
        let Finding { input, failure, .. } = finding;
        let answers: Vec<&str> = input.rulings().iter().map(|it| problem.words.of(it)).collect();
        let output = failure.output.trim_ascii_end();
        let kept = output.len().min(MAX_EXCERPT_BYTES);
        // A console program prints its result last, so the end of its output is kept instead of the
        // start.
        let start = if let TestInput::Game(_) = input { output.len() - kept } else { 0 };
        JsonFailure {
            input: input.text(problem),
            expected: answers.join("\n"),
            got: as_text(&output[start..start + kept]),
            message: message(finding, problem).lines().next().unwrap_or_default().to_owned(),
        }
    };
    JsonResult {
        result: search.finding.as_ref().map_or("passed", |it| it.failure.cause.code()),
        runs: search.runs,
        cases: search.cases,
        stopped_by: search.stop.map(|stop| if stop == Stop::Time { "time" } else { "signal" }),
        cut_after: search.unfinished_run.as_ref().map(|(_, time)| time.as_secs_f64()),
        failure: search.finding.as_ref().map(failure_object),
    }
}

pub fn test_result(search: &Search, problem: &Problem) -> TestResult {
    let Some(finding) = &search.finding else {
        return match search.runs {
            0 => TestResult::Error("no run has ended".to_owned()),
            _ => TestResult::Passed,
        };
    };
    let input = finding.input.text(problem);
    let kept = input.floor_char_boundary(MAX_EXCERPT_BYTES);
    let rest = if kept < input.len() { "..." } else { "" };
    TestResult::Failed(format!(
        "{}\nThe input:\n{}{rest}",
        message(finding, problem),
        &input[..kept]
    ))
}

fn message(finding: &Finding, problem: &Problem) -> String {
    finding.failure.explanation(problem, &finding.input, Colour::Off) + &finding.notes
}
