//! Runs the solution once on one input, and decides whether and how it failed.

use std::io;
use std::time::Duration;

use anstream::adapter::strip_bytes;
use inarow::internals::{Announcement, Checker, Problem, TestInput};
use inarow::{Case, Game};

use super::failure::{Cause, Failure};
use super::process::{Ending, Limits, Outcome, Runner};

const MIB: usize = 1 << 20;

/// The output allowed per cell and per move for a console program, which may print the whole board
/// after every move.
const PICTURE_BYTES_PER_CELL: usize = 128;
const MAX_CONSOLE_OUTPUT: usize = 64 * MIB;

/// The result of one run of the solution: its failure, if any, and how long it took.
pub struct Trial {
    pub failure: Option<Failure>,
    pub time: Duration,
}

/// Runs the solution on `input` for at most `timeout`, and checks its output.
pub fn trial(
    runner: &Runner<'_>,
    problem: &Problem,
    input: &TestInput,
    timeout: Duration,
) -> io::Result<Trial> {
    let text = input.text(problem);
    let limits = Limits { time: timeout, output_bytes: output_limit(problem, input) };
    let Outcome { ending, mut output, stderr, time } = runner.run(text.as_bytes(), limits)?;
    let is_console = matches!(input, TestInput::Game(_));
    if is_console {
        // ANSI escape codes are removed so that colours cannot split the words of an answer.
        output = strip_bytes(&output).into_vec();
    }
    let (cause, may_loop) = match ending {
        Ending::Exited(status) if status.success() => match input {
            TestInput::Boards(cases) => (wrong_answer(problem, cases, &output)?, false),
            TestInput::Game(game) => (wrong_announcement(problem, game, &output), false),
        },
        Ending::Exited(status) => (Some(Cause::Crashed { status, stderr }), false),
        Ending::OutputLimitExceeded => {
            (Some(Cause::OutputLimitExceeded { mib: limits.output_bytes / MIB }), is_console)
        }
        Ending::TimedOut(child) => {
            (Some(Cause::TimedOut(timeout)), is_console && child.seems_to_loop()?)
        }
    };
    // A console game program that misses the end of the game keeps asking for another move. So if
    // the program seems to loop, and tries to read past the last move, its failure is reported as
    // an endless loop.
    let loops = may_loop && reads_past_input(runner, problem, input, timeout)?;
    let cause = if loops { Some(Cause::LoopsAtEndOfInput) } else { cause };
    Ok(Trial { failure: cause.map(|cause| Failure { cause, output }), time })
}

/// Returns whether the solution, within `time_limit`, tries to read more after consuming all of
/// `input`.
pub fn reads_past_input(
    runner: &Runner<'_>,
    problem: &Problem,
    input: &TestInput,
    time_limit: Duration,
) -> io::Result<bool> {
    let limits = Limits { time: time_limit, output_bytes: output_limit(problem, input) };
    runner.reads_past_input(input.text(problem).as_bytes(), limits)
}

/// Returns the most bytes that the solution may write for `input`. The limit is a whole number of
/// MiB, and far more than correct output needs.
fn output_limit(problem: &Problem, input: &TestInput) -> usize {
    let bytes = match input {
        TestInput::Boards(cases) => 2 * cases.len() * (problem.words.max_answer_len() + 1),
        TestInput::Game(game) => {
            let picture = PICTURE_BYTES_PER_CELL * game.board().size().cells();
            (picture * (game.moves().len() + 1)).min(MAX_CONSOLE_OUTPUT)
        }
    };
    bytes.next_multiple_of(MIB)
}

fn wrong_answer(problem: &Problem, cases: &[Case], output: &[u8]) -> io::Result<Option<Cause>> {
    let mut checker = Checker::new(output, problem.dialect.comparison, &problem.words);
    for (index, case) in cases.iter().enumerate() {
        let right = problem.words.of(&case.rules.judge(&case.board));
        if let Some(mismatch) = checker.answer(right, None).map_err(io::Error::other)? {
            return Ok(Some(Cause::WrongAnswer { index, mismatch }));
        }
    }
    let surplus = checker.end().map_err(io::Error::other)?;
    Ok(surplus.map(|mismatch| Cause::WrongAnswer { index: cases.len() - 1, mismatch }))
}

fn wrong_announcement(problem: &Problem, game: &Game, output: &[u8]) -> Option<Cause> {
    let found = Announcement::find(output, &problem.words, problem.words.of(game.ruling()));
    (found != Announcement::Right).then_some(Cause::WrongAnnouncement)
}
