//! The ways in which a run fails, and how each is explained.

use std::process::ExitStatus;
use std::time::Duration;

use inarow::internals::{Announcement, Format, Mismatch, Problem, TestInput, escape, plural};
use inarow::{Board, Case, Game, Variant};

use crate::cli::colour::Colour;
use crate::cli::input::Input;
use crate::cli::report::why::why;
use crate::cli::report::{Judged, explain};

/// The lines of a crashed program's standard error that are shown. Rust and Java give the cause
/// first, and Python last.
const FIRST_LINES: usize = 3;
const LAST_LINES: usize = 5;
const LINE_WIDTH: usize = 160;

pub struct Failure {
    pub cause: Cause,
    /// All that the solution wrote to standard output.
    pub output: Vec<u8>,
}

pub enum Cause {
    /// `index` is that of the case: the last one, for surplus output.
    WrongAnswer {
        index: usize,
        mismatch: Mismatch,
    },
    /// A console program has ended without the right answer, or with another.
    WrongAnnouncement,
    /// A console program reads on after the last move, and does not stop when nothing comes.
    LoopsAtEndOfInput,
    /// `errors` are the start and the end of its standard error.
    Crashed {
        status: ExitStatus,
        errors: Vec<u8>,
    },
    TimedOut(Duration),
    /// The output has passed so many MiB.
    Flooded {
        mib: usize,
    },
}

impl Cause {
    /// Its name in JSON.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Crashed { .. } => "crash",
            Self::TimedOut(_) => "timeout",
            _ => "wrong-answer",
        }
    }

    /// Whether the command may have been killed only because the wait for it was short.
    pub fn may_be_slowness(&self) -> bool {
        matches!(self, Self::TimedOut(_) | Self::LoopsAtEndOfInput)
    }
}

impl Failure {
    /// What went wrong, and the board that shows it, in whole lines.
    pub fn explanation(&self, problem: &Problem, input: &TestInput, colour: Colour) -> String {
        match input {
            TestInput::Boards(cases) => self.headline() + &self.on_boards(input, cases, colour),
            TestInput::Game(game) => self.on_game(problem, game, colour),
        }
    }

    /// The first line. For a wrong announcement it is only the start, which `on_game` completes.
    fn headline(&self) -> String {
        match &self.cause {
            Cause::WrongAnswer { mismatch, .. } => format!("wrong answer: {mismatch}\n"),
            Cause::WrongAnnouncement => "wrong answer: ".to_owned(),
            Cause::LoopsAtEndOfInput => {
                "endless loop: the program loops at the end of its input\n".to_owned()
            }
            Cause::Crashed { status, errors } => format!("crash: {status}\n{}", excerpt(errors)),
            Cause::TimedOut(timeout) => {
                format!("time-out: still running after {} s\n", timeout.as_secs_f64())
            }
            Cause::Flooded { mib } => format!("wrong answer: the output runs past {mib} MiB\n"),
        }
    }

    fn on_boards(&self, input: &TestInput, cases: &[Case], colour: Colour) -> String {
        let index = match self.cause {
            Cause::WrongAnswer { mismatch: Mismatch::Form(_), .. } => None,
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

    fn on_game(&self, problem: &Problem, game: &Game, colour: Colour) -> String {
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
        let (size, moves) = (game.board().size(), game.moves());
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

/// The verdict on `board`, why it is so, and a picture.
fn diagram(name: &str, board: &Board, game: &Variant, colour: Colour) -> String {
    let judgment = game.judge(board);
    let case = Case::new(board.clone(), game.rules());
    let judged = Judged::case(Input::stdin(), &case, game, &judgment);
    let (verdict, why, picture) =
        (judgment.verdict(), why(&judged), explain::picture(&judged, colour));
    format!("{name} ({game}): {verdict}\n{why}\n{picture}")
}

/// How large an input is, in a few words.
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

fn excerpt(errors: &[u8]) -> String {
    let lines = errors.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
    let mut lines: Vec<String> = lines.filter(|line| !line.is_empty()).map(quoted_line).collect();
    if lines.len() > FIRST_LINES + 1 + LAST_LINES {
        lines.splice(FIRST_LINES..lines.len() - LAST_LINES, ["  : (lines left out)\n".to_owned()]);
    }
    lines.concat()
}

fn quoted_line(line: &[u8]) -> String {
    match line.split_at_checked(LINE_WIDTH) {
        Some((start, [_, ..])) => format!("  | {}...\n", escape(start)),
        _ => format!("  | {}\n", escape(line)),
    }
}
