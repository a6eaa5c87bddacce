//! The ways in which a run of the solution can fail, and the explanation printed for each.

use std::process::ExitStatus;
use std::time::Duration;

use inarow::internals::{Announcement, Format, Mismatch, Problem, TestInput, escape, plural};
use inarow::{Board, Case, Game, Variant};

use crate::cli::colour::Colour;
use crate::cli::input::Input;
use crate::cli::report::why::why;
use crate::cli::report::{Judged, explain};

/// How many lines from the start of a crashed program's stderr are shown. Rust and Java print the
/// cause of a crash first.
const FIRST_LINES: usize = 3;
/// How many lines from the end of a crashed program's stderr are shown. Python prints the cause of
/// a crash last.
const LAST_LINES: usize = 5;
/// A quoted line of a program's output is truncated after this many bytes.
const MAX_LINE_BYTES: usize = 160;

pub struct Failure {
    pub cause: Cause,
    /// Everything that the solution wrote to stdout.
    pub output: Vec<u8>,
}

pub enum Cause {
    /// The answer to the case at `index` is wrong. For extra output after the final answer, `index`
    /// refers to the last case.
    WrongAnswer {
        index: usize,
        mismatch: Mismatch,
    },
    /// A console game program exited without announcing the game's result, or announced a wrong
    /// one.
    WrongAnnouncement,
    /// A console program tried to read another move after the last one, and kept looping at the end
    /// of its input.
    LoopsAtEndOfInput,
    /// The solution exited with a non-zero status or was killed by a signal. `stderr` holds the
    /// start and the end of its error output.
    Crashed {
        status: ExitStatus,
        stderr: Vec<u8>,
    },
    TimedOut(Duration),
    /// The solution wrote more than the output limit of `mib` MiB.
    OutputLimitExceeded {
        mib: usize,
    },
}

impl Cause {
    /// Returns the value of the `result` key in `stress --json`.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Crashed { .. } => "crash",
            Self::TimedOut(_) => "timeout",
            _ => "wrong-answer",
        }
    }

    /// Returns whether the failure might go away if the solution were given more time.
    pub fn may_be_due_to_time_limit(&self) -> bool {
        matches!(self, Self::TimedOut(_) | Self::LoopsAtEndOfInput)
    }
}

impl Failure {
    /// Explains the failure in newline-terminated lines, with a picture of the board if one board
    /// is to blame.
    pub fn explanation(&self, problem: &Problem, input: &TestInput, colour: Colour) -> String {
        match input {
            TestInput::Boards(cases) => {
                self.headline() + &self.explain_boards(input, cases, colour)
            }
            TestInput::Game(game) => self.explain_game(problem, game, colour),
        }
    }

    /// Returns the first part of the failure's explanation, which names the type of failure, such
    /// as `crash`. If a console game announced the wrong result, this is only `wrong answer: `, and
    /// the rest of that line is added later.
    fn headline(&self) -> String {
        match &self.cause {
            Cause::WrongAnswer { mismatch, .. } => format!("wrong answer: {mismatch}\n"),
            Cause::WrongAnnouncement => "wrong answer: ".to_owned(),
            Cause::LoopsAtEndOfInput => {
                "endless loop: the program loops at the end of its input\n".to_owned()
            }
            Cause::Crashed { status, stderr } => {
                format!("crash: {status}\n{}", stderr_excerpt(stderr))
            }
            Cause::TimedOut(timeout) => {
                format!("time-out: still running after {} s\n", timeout.as_secs_f64())
            }
            Cause::OutputLimitExceeded { mib } => {
                format!("wrong answer: the output runs past {mib} MiB\n")
            }
        }
    }

    fn explain_boards(&self, input: &TestInput, cases: &[Case], colour: Colour) -> String {
        let index = match self.cause {
            Cause::WrongAnswer { mismatch: Mismatch::Format(_), .. } => None,
            Cause::WrongAnswer { index, .. } => Some(index),
            _ => (cases.len() == 1).then_some(0),
        };
        let Some(index) = index else { return format!("The input has {}.\n", describe(input)) };
        let name = match cases.len() {
            1 => "case 1".to_owned(),
            count => format!("case {} of {count}, failing only with the others", index + 1),
        };
        let Case { board, rules, sides, .. } = &cases[index];
        diagram(&name, board, &Variant::in_a_row(*sides, *rules), colour)
    }

    fn explain_game(&self, problem: &Problem, game: &Game, colour: Colour) -> String {
        let right = problem.words.of(game.ruling());
        let announced = match Announcement::find(&self.output, &problem.words, right) {
            Announcement::Right => format!("the output holds `{right}`, which is right\n"),
            Announcement::Missing => {
                format!("expected `{right}`, but the output holds no answer\n")
            }
            Announcement::Wrong { answer, line } => {
                let line = quoted_line(line.as_bytes());
                format!("expected `{right}`, but the output holds `{answer}`\n{line}")
            }
        };
        let size = game.board().size();
        let moves = game.moves();
        let last = moves.last().map(|last| format!(", the last at {last}")).unwrap_or_default();
        let name = format!("a game of {}{last}", plural(moves.len(), "move"));
        let numbering = match problem.format {
            Format::Moves { from_zero: true } => {
                "Here rows and columns count from 1, and in the input from 0.\n"
            }
            _ => "",
        };
        let variant = Variant::in_a_row(size.into(), game.rules());
        self.headline() + &announced + &diagram(&name, game.board(), &variant, colour) + numbering
    }
}

/// Returns the correct verdict for `board`, the reason for the verdict, and a picture of the board.
fn diagram(name: &str, board: &Board, game: &Variant, colour: Colour) -> String {
    let judgment = game.judge(board);
    let case = Case::new(board.clone(), game.rules());
    let judged = Judged::case(Input::stdin(), &case, game, &judgment);
    let verdict = judgment.verdict();
    let why = why(&judged);
    let picture = explain::picture(&judged, colour);
    format!("{name} ({game}): {verdict}\n{why}\n{picture}")
}

/// Describes the size of `input` in a few words, such as "a game of 9 moves".
pub fn describe(input: &TestInput) -> String {
    match input {
        TestInput::Game(game) => format!("a game of {}", plural(game.moves().len(), "move")),
        TestInput::Boards(cases) => {
            let largest = cases.iter().max_by_key(|case| case.board.size().cells());
            let size =
                largest.map(|case| format!(" of up to {:#}", case.sides)).unwrap_or_default();
            plural(cases.len(), "case") + &size
        }
    }
}

fn stderr_excerpt(stderr: &[u8]) -> String {
    let lines = stderr.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
    let mut lines: Vec<String> = lines.filter(|line| !line.is_empty()).map(quoted_line).collect();
    if lines.len() > FIRST_LINES + 1 + LAST_LINES {
        lines.splice(FIRST_LINES..lines.len() - LAST_LINES, ["  : (lines left out)\n".to_owned()]);
    }
    lines.concat()
}

fn quoted_line(line: &[u8]) -> String {
    match line.split_at_checked(MAX_LINE_BYTES) {
        Some((start, [_, ..])) => format!("  | {}...\n", escape(start)),
        _ => format!("  | {}\n", escape(line)),
    }
}
