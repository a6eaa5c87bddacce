//! `inarow check`: is this program's output right for this input?

mod answers;
mod call;
mod score;

use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;
use std::{io, thread};

use anyhow::{Result, anyhow, ensure};
use inarow::Case;

use crate::cli::cases::{Boards, Doubts, for_each_exact_case};
use crate::cli::choice::Choice;
use crate::cli::flags::{MarksFlag, WordsFlag};
use crate::cli::game_flags::{GameDefaults, GameFlags};
use crate::cli::heading;
use crate::cli::input::Input;
use crate::cli::junit::{JunitFile, Test, TestResult};
use crate::cli::output::{Output, to_stderr};
use crate::cli::problem::DialectFlags;
use crate::cli::puzzle::PuzzleFlags;
use crate::cli::report::Judged;
use crate::cli::short_help;
use crate::cli::status::{Protocol, Status};
use crate::cli::testlib::{self, GroupFlags};
use answers::{Answers, Jury};
use call::{Call, USAGE};
use score::Score;

const SHORT_HELP_FLAGS: &[&str] = &["dialect", "json", "junit"];

const SHORT_HELP_EXAMPLES: &[&str] = &[
    "./solution < 01.in | inarow check 01.in",
    "inarow check --dialect toe2 boards.in boards.out",
];

const LONG_HELP_FOOTER: &str = "\
It works out the right answers itself and compares word by word. It explains
the first wrong answer, and counts the right ones for each kind of board.
Letter case matters, except under kattis, whose FLAGs are case_sensitive and
space_change_sensitive. An ANSWER without words counts as none.

Exit status:
  right 0, wrong 1; under kattis 42 and 43
  a malformed INPUT or a wrong ANSWER: 2; under testlib 3
  under testlib, no OUTPUT file: 2

Examples:
  ./solution < 01.in | inarow check 01.in
  inarow check --dialect toe2 boards.in boards.out
  inarow check --rule gravity boards.in boards.out
  inarow check --json --junit report.xml 01.in 01.out
  oj test -c ./solution --judge-command 'inarow check --protocol testlib'";

/// A program that runs so long after its last answer is taken to be endless.
const PATIENCE: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
#[command(override_usage = USAGE, after_long_help = LONG_HELP_FOOTER)]
#[command(mut_args(short_help::only(SHORT_HELP_FLAGS)))]
#[command(after_help = short_help::footer(SHORT_HELP_EXAMPLES))]
pub struct Args {
    /// The files, as in the usage above; OUTPUT defaults to standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Take this judge's arguments, and exit with its statuses
    #[arg(long, value_name = "JUDGE")]
    protocol: Option<Protocol>,

    #[command(flatten)]
    dialect: DialectFlags,

    #[command(flatten)]
    game: GameFlags<Self>,

    #[command(flatten)]
    puzzle: PuzzleFlags,

    #[command(flatten)]
    marks: MarksFlag,

    #[command(flatten)]
    words: WordsFlag,

    /// Write one JSON object, with the score and the wrong answers
    #[arg(long, help_heading = heading::OUTPUT)]
    json: bool,

    /// Write a JUnit XML report to this file
    #[arg(long, value_name = "FILE", help_heading = heading::OUTPUT)]
    junit: Option<PathBuf>,

    #[command(flatten)]
    groups: GroupFlags,

    /// Write REPORT as XML; also written -appes
    #[arg(long, requires = "protocol", help_heading = heading::TESTLIB)]
    appes: bool,
}

impl GameDefaults for Args {
    const USUAL_SIDE: usize = 3;
    const READS_BOARDS: bool = true;
}

/// How a comparison ended, if the input and the jury's answer were sound.
enum Outcome {
    Scored(Box<Score>),
    /// The output cannot be opened. Testlib blames the contestant for this, and to the others it is an
    /// error.
    NoOutput(anyhow::Error),
}

impl Outcome {
    fn is_right(&self) -> bool {
        matches!(self, Self::Scored(score) if score.first_fault.is_none())
    }

    /// What a judge is told, in whole lines.
    fn message(&self) -> String {
        match self {
            Self::NoOutput(error) => format!("wrong output format: {error}\n"),
            Self::Scored(score) => match &score.first_fault {
                Some(fault) => format!("wrong answer: {fault}{}", score.total()),
                None => score.total(),
            },
        }
    }
}

pub fn run(args: &Args, output: &Output) -> Result<Status> {
    let call = Call::new(args.protocol, &args.files, args.dialect.dialect())?;
    ensure!(
        !args.appes || args.protocol == Some(Protocol::Testlib),
        "-appes is for --protocol testlib"
    );
    JunitFile(args.junit.as_deref()).check(call.files())?;
    let result = compare(args, &call, output);
    write_reports(args, &call, &result, output)?;
    let outcome = result?;
    if args.protocol.is_some() {
        to_stderr(outcome.message());
    }
    if let Outcome::Scored(score) = &outcome {
        if args.json {
            output.write_json(score)?;
        } else if args.protocol.is_none() {
            // `compare` has explained the first wrong answer.
            let tally = if outcome.is_right() { String::new() } else { score.tally() };
            write!(output, "{tally}{}", score.total())?;
        }
        if !outcome.is_right() && call.attempt.is_stdin() && !call.attempt.is_terminal() {
            output.flush()?;
            let_the_solution_finish();
        }
    }
    Ok(match (args.protocol, &outcome) {
        (Some(Protocol::Kattis), _) if outcome.is_right() => Status::KattisAccepted,
        (Some(Protocol::Kattis), _) => Status::KattisRejected,
        _ if outcome.is_right() => Status::Done,
        (_, Outcome::Scored(_)) => Status::Failed,
        (_, Outcome::NoOutput(_)) => Status::TESTLIB_PRESENTATION_ERROR,
    })
}

/// Writes the protocol's file and the JUnit report. They tell of an error too.
fn write_reports(
    args: &Args,
    call: &Call<'_>,
    result: &Result<Outcome>,
    output: &Output,
) -> Result<()> {
    if let Some(path) = &call.report {
        let (name, message) = match result {
            Ok(outcome) if outcome.is_right() => ("accepted", outcome.message()),
            Ok(outcome @ Outcome::Scored(_)) => ("wrong-answer", outcome.message()),
            Ok(outcome @ Outcome::NoOutput(_)) => ("presentation-error", outcome.message()),
            Err(error) => ("fail", format!("{error}\n")),
        };
        let report = if args.appes { testlib::appes_report(name, &message) } else { message };
        std::fs::write(path, report).map_err(|error| anyhow!("{}: {error}", Input(path)))?;
    }
    let tests = match result {
        Ok(Outcome::Scored(score)) => score.tests(),
        Ok(Outcome::NoOutput(error)) | Err(error) => {
            vec![Test {
                name: call.input.to_string(),
                result: TestResult::Error(error.to_string()),
            }]
        }
    };
    JunitFile(args.junit.as_deref()).write(
        &format!("inarow check {} {}", call.input, call.attempt),
        &tests,
        output,
    )
}

/// Reads the rest of its output, so that it does not die of a closed pipe with a message of its own.
fn let_the_solution_finish() {
    let (reading, done) = mpsc::channel::<()>();
    let _ = thread::Builder::new().spawn(move || {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        drop(reading);
    });
    let _ = done.recv_timeout(PATIENCE);
}

/// Checks every answer. The input and the jury's answer are read to their ends even after a wrong
/// answer, since a fault in them decides the status.
fn compare(args: &Args, call: &Call<'_>, output: &Output) -> Result<Outcome> {
    let dialect = args.dialect.dialect();
    let words = &args.words.for_boards(dialect)?;
    let choice = Choice::new(&args.game)?.with_puzzle(args.puzzle).in_dialect(args.dialect.named());
    let exact_problem = args.dialect.exact_problem(&choice.options, &args.marks)?;
    let source = call.input.require(output)?;
    let mut attempt = match Answers::open(call.attempt, call.comparison, words, output) {
        Err(error) if args.protocol == Some(Protocol::Testlib) => {
            return Ok(Outcome::NoOutput(error));
        }
        attempt => attempt?,
    };
    let mut jury = match call.answer {
        Some(file) => Jury::open(file, call.comparison, words, output)?,
        None => None,
    };
    call.attempt.announce("the output to check");

    // The first wrong answer is explained at once, since the program may hang before its last.
    let mut must_explain = args.protocol.is_none() && !args.json;
    let mut explain_once = |score: &Score| match &score.first_fault {
        Some(fault) if std::mem::take(&mut must_explain) => write!(output, "wrong answer: {fault}"),
        _ => Ok(()),
    };
    let mut score = Box::<Score>::default();
    let mut boards = Boards::new(choice, &args.marks, Doubts::Warn, output);
    boards.needs_turn = words.tell_the_turn();
    let mut check_case = |case: &Case, boards: &mut Boards<'_>| {
        let (variant, judgment) = boards.judge(case, call.input)?;
        let judged = Judged::case(call.input, case, variant, &judgment);
        let ruling = &judgment.ruling;
        let spacing = jury.as_mut().map(|jury| jury.next(&judged)).transpose()?;
        score.add(&judged, words.of(ruling), attempt.next(ruling, spacing)?);
        Ok(explain_once(&score)?)
    };
    match &exact_problem {
        Some(problem) => {
            for_each_exact_case(call.input, source, problem, |case| {
                check_case(&case, &mut boards)
            })?;
        }
        None => {
            boards.for_each(boards.choice.reader(source, &args.marks), call.input, check_case)?
        }
    }
    if let Some(jury) = &mut jury {
        jury.end(score.cases)?;
    }
    if score.first_fault.is_none()
        && let Some(surplus) = attempt.end()?
    {
        score.add_surplus(&surplus);
        explain_once(&score)?;
    }
    if let Some(blemish) = attempt.checker.passed_blemish().filter(|_| args.protocol.is_none()) {
        let file = attempt.file;
        output.report(format_args!("{file}: warning: {blemish}, and a judge may reject that"))?;
    }
    Ok(Outcome::Scored(score))
}
