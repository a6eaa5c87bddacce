//! `inarow check`: checks a program's output against the right answers for an input.

mod answers;
mod invocation;
mod score;

use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;
use std::{io, thread};

use anyhow::{Result, anyhow, ensure};
use inarow::Case;

use crate::cli::cases::{CaseReader, DoubtfulInput, for_each_exact_case};
use crate::cli::choice::GameChoice;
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
use invocation::{Invocation, USAGE};
use score::Score;

const SHORT_HELP_FLAGS: &[&str] = &["dialect", "json", "junit"];

const SHORT_HELP_EXAMPLES: &[&str] = &[
    "./solution < 01.in | inarow check 01.in",
    "inarow check --dialect toe2 boards.in boards.out",
];

const LONG_HELP_FOOTER: &str = "\
check works out the right answers itself and compares the output word by word.
It explains the first wrong answer, and counts the right answers for each kind
of board. Letter case matters, except with the kattis dialect or protocol. The
FLAGs of the kattis protocol are case_sensitive and space_change_sensitive. An
ANSWER file that is empty or all whitespace is ignored.

Exit status:
  The status is 0 for a right output and 1 for a wrong one.
  With --protocol kattis, these statuses are 42 and 43.
  A malformed INPUT or a wrong ANSWER gives 2, or 3 with --protocol testlib.
  With --protocol testlib, a missing OUTPUT file gives 2.

Examples:
  ./solution < 01.in | inarow check 01.in
  inarow check --dialect toe2 boards.in boards.out
  inarow check --rule gravity boards.in boards.out
  inarow check --json --junit report.xml 01.in 01.out
  oj test -c ./solution --judge-command 'inarow check --protocol testlib'";

/// How long `check` keeps reading a solution's output from a pipe after it has reported a wrong
/// answer. The limit stops a solution that never ends from hanging `check`.
const DRAIN_TIMEOUT: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
#[command(override_usage = USAGE, after_long_help = LONG_HELP_FOOTER)]
#[command(mut_args(short_help::only(SHORT_HELP_FLAGS)))]
#[command(after_help = short_help::footer(SHORT_HELP_EXAMPLES))]
pub struct Args {
    /// The files named in the usage; OUTPUT defaults to standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Use this judge's arguments and exit statuses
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

    /// Write the score and the wrong answers as one JSON object
    #[arg(long, help_heading = heading::OUTPUT)]
    json: bool,

    /// Write a JUnit XML report to this file
    #[arg(long, value_name = "FILE", help_heading = heading::OUTPUT)]
    junit: Option<PathBuf>,

    #[command(flatten)]
    groups: GroupFlags,

    /// Write REPORT as XML; testlib's -appes is accepted too
    #[arg(long, requires = "protocol", help_heading = heading::TESTLIB)]
    appes: bool,
}

impl GameDefaults for Args {
    const DEFAULT_SIDE: usize = 3;
    const READS_BOARDS: bool = true;
}

/// The result of checking a program's output. A fault in the input or in the jury's answer file is
/// not an `Outcome`, but an error.
enum Outcome {
    Scored(Box<Score>),
    /// The program's output file cannot be opened, under `--protocol testlib`, which counts that as
    /// the contestant's fault. Without that protocol, `check` fails with an error instead.
    NoOutput(anyhow::Error),
}

impl Outcome {
    fn is_right(&self) -> bool {
        matches!(self, Self::Scored(score) if score.first_fault.is_none())
    }

    /// Returns the message for the judge's harness, as newline-terminated lines.
    fn message(&self) -> String {
        match self {
            Self::NoOutput(error) => format!("wrong output format: {error}\n"),
            Self::Scored(score) => match &score.first_fault {
                Some(fault) => format!("wrong answer: {fault}{}", score.summary_line()),
                None => score.summary_line(),
            },
        }
    }
}

pub fn run(args: &Args, output: &Output) -> Result<Status> {
    let invocation = Invocation::new(args.protocol, &args.files, args.dialect.dialect())?;
    ensure!(
        !args.appes || args.protocol == Some(Protocol::Testlib),
        "-appes is for --protocol testlib"
    );
    JunitFile(args.junit.as_deref()).check(invocation.files())?;
    let result = compare(args, &invocation, output);
    write_reports(args, &invocation, &result, output)?;
    let outcome = result?;
    if args.protocol.is_some() {
        to_stderr(outcome.message());
    }
    if let Outcome::Scored(score) = &outcome {
        if args.json {
            output.write_json(score)?;
        } else if args.protocol.is_none() {
            // The first wrong answer was printed as soon as it was found, so only the counts of
            // right answers remain to be printed.
            let tally = if outcome.is_right() { String::new() } else { score.table_by_kind() };
            write!(output, "{tally}{}", score.summary_line())?;
        }
        if !outcome.is_right()
            && invocation.program_output.is_stdin()
            && !invocation.program_output.is_terminal()
        {
            output.flush()?;
            drain_stdin();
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

/// Writes the report file that `--protocol` calls for, and the report of `--junit`, if they were
/// requested. Both are written even if `result` is an error.
fn write_reports(
    args: &Args,
    invocation: &Invocation<'_>,
    result: &Result<Outcome>,
    output: &Output,
) -> Result<()> {
    if let Some(path) = &invocation.report {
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
                name: invocation.input.to_string(),
                result: TestResult::Error(error.to_string()),
            }]
        }
    };
    JunitFile(args.junit.as_deref()).write(
        &format!("inarow check {} {}", invocation.input, invocation.program_output),
        &tests,
        output,
    )
}

/// Reads and discards, for a short time, the rest of the output that a solution pipes to stdin.
/// Otherwise the solution could fail on a broken pipe and print a confusing error of its own.
fn drain_stdin() {
    let (reading, done) = mpsc::channel::<()>();
    let _ = thread::Builder::new().spawn(move || {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        drop(reading);
    });
    let _ = done.recv_timeout(DRAIN_TIMEOUT);
}

/// Checks the program's answer for every case. The input and the jury's answer file are read to the
/// end even after a wrong answer, because an error in either takes precedence in the exit status.
fn compare(args: &Args, invocation: &Invocation<'_>, output: &Output) -> Result<Outcome> {
    let dialect = args.dialect.dialect();
    let words = &args.words.for_boards(dialect)?;
    let choice =
        GameChoice::new(&args.game)?.with_puzzle(args.puzzle).in_dialect(args.dialect.named());
    let exact_problem = args.dialect.exact_problem(&choice.options, &args.marks)?;
    let source = invocation.input.open_or_fail(output)?;
    let mut program_output =
        match Answers::open(invocation.program_output, invocation.comparison, words, output) {
            Err(error) if args.protocol == Some(Protocol::Testlib) => {
                return Ok(Outcome::NoOutput(error));
            }
            program_output => program_output?,
        };
    let mut jury = match invocation.answer {
        Some(file) => Jury::open(file, invocation.comparison, words, output)?,
        None => None,
    };
    invocation.program_output.prompt_if_terminal("the output to check");

    // The first wrong answer is printed as soon as it is found, because the program may hang before
    // it finishes its output.
    let mut must_explain = args.protocol.is_none() && !args.json;
    let mut explain_once = |score: &Score| match &score.first_fault {
        Some(fault) if std::mem::take(&mut must_explain) => write!(output, "wrong answer: {fault}"),
        _ => Ok(()),
    };
    let mut score = Box::<Score>::default();
    let mut boards = CaseReader::new(choice, &args.marks, DoubtfulInput::Warn, output);
    boards.needs_turn = words.depend_on_turn();
    let mut check_case = |case: &Case, boards: &mut CaseReader<'_>| {
        let (variant, judgment) = boards.judge(case, invocation.input)?;
        let judged = Judged::case(invocation.input, case, variant, &judgment);
        let ruling = &judgment.ruling;
        let spacing = jury.as_mut().map(|jury| jury.next(&judged)).transpose()?;
        score.add(&judged, words.of(ruling), program_output.next(ruling, spacing)?);
        Ok(explain_once(&score)?)
    };
    match &exact_problem {
        Some(problem) => {
            for_each_exact_case(invocation.input, source, problem, |case| {
                check_case(&case, &mut boards)
            })?;
        }
        None => boards.for_each(
            boards.choice.reader(source, &args.marks),
            invocation.input,
            check_case,
        )?,
    }
    if let Some(jury) = &mut jury {
        jury.end(score.cases)?;
    }
    if score.first_fault.is_none()
        && let Some(surplus) = program_output.end()?
    {
        score.add_surplus(&surplus);
        explain_once(&score)?;
    }
    if let Some(flaw) = program_output.checker.tolerated_flaw().filter(|_| args.protocol.is_none())
    {
        let file = program_output.file;
        output.report(format_args!("{file}: warning: {flaw}, and a judge may reject that"))?;
    }
    Ok(Outcome::Scored(score))
}
