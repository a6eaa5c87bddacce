//! `inarow check`: is this program's output right for this input?

mod call;

use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;
use std::{io, thread};

use anyhow::{Result, anyhow, bail, ensure};
use inarow::internals::{Checker, Comparison, Mismatch, Words, plural};
use inarow::{Case, Ruling, Variant};

use crate::cli::choice::{Choice, RelativeFlags};
use crate::cli::flags::{GameFlags, MarksFlag, WordsFlag};
use crate::cli::heading;
use crate::cli::input::{Input, Source};
use crate::cli::output::{Output, to_stderr};
use crate::cli::report::why::why;
use crate::cli::status::{Protocol, Status};
use crate::cli::testlib::{self, GroupFlags};
use call::{Call, USAGE};

const EXAMPLES: &str = "\
It works out the right answers itself and compares word by word. It explains
the first wrong answer, and counts the right ones. Letter case matters, except
under kattis, whose FLAGs are case_sensitive and space_change_sensitive.

Exit status:
  right 0, wrong 1; under kattis 42 and 43
  a malformed INPUT or a wrong ANSWER: 2; under testlib 3
  under testlib, no OUTPUT file: 2

Examples:
  ./solution < 01.in | inarow check 01.in
  inarow check --words yes,yes,yes,yes,no boards.in boards.out
  oj test -c ./solution --judge-command 'inarow check --protocol testlib'";

/// A program that runs so long after its last answer is taken to be endless.
const PATIENCE: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
#[command(override_usage = USAGE, after_long_help = EXAMPLES, mut_args(flat_only))]
pub struct Args {
    /// The files, as in the usage above; OUTPUT defaults to standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Take this judge's arguments, and exit with its statuses
    #[arg(long, value_name = "JUDGE")]
    protocol: Option<Protocol>,

    #[command(flatten)]
    game: GameFlags,

    #[command(flatten)]
    marks: MarksFlag,

    #[command(flatten)]
    words: WordsFlag,

    #[command(flatten)]
    groups: GroupFlags,

    /// Write REPORT as XML; also written -appes
    #[arg(long, requires = "protocol", help_heading = heading::TESTLIB)]
    appes: bool,
}

fn flat_only(arg: clap::Arg) -> clap::Arg {
    match arg.get_id().as_str() {
        "size" => arg.help("Board size, as N or RxC [default: as drawn, or 3]").long_help(None),
        "win_length" => arg.long_help(None),
        _ => arg,
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Right,
    Wrong,
    /// Testlib blames the contestant for this, and the other protocols know no such outcome.
    NoOutput,
}

pub fn run(args: &Args, output: &Output) -> Result<Status> {
    let call = Call::new(args.protocol, &args.files)?;
    ensure!(
        !args.appes || args.protocol == Some(Protocol::Testlib),
        "-appes is for --protocol testlib"
    );
    let result = compare(args, &call, output);
    if let Some(path) = &call.report {
        let (name, message) = match &result {
            Ok((Outcome::Right, message)) => ("accepted", message.clone()),
            Ok((Outcome::Wrong, message)) => ("wrong-answer", message.clone()),
            Ok((Outcome::NoOutput, message)) => ("presentation-error", message.clone()),
            Err(error) => ("fail", format!("{error}\n")),
        };
        let report = if args.appes { testlib::appes_report(name, &message) } else { message };
        std::fs::write(path, report).map_err(|error| anyhow!("{}: {error}", Input(path)))?;
    }
    let (outcome, message) = result?;
    match args.protocol {
        None => write!(output, "{message}")?,
        Some(_) => to_stderr(message),
    }
    if outcome == Outcome::Wrong && call.attempt.is_stdin() && !call.attempt.is_terminal() {
        output.flush()?;
        let_the_solution_finish();
    }
    Ok(match (args.protocol, outcome) {
        (Some(Protocol::Kattis), Outcome::Right) => Status::KattisAccepted,
        (Some(Protocol::Kattis), _) => Status::KattisRejected,
        (_, Outcome::Right) => Status::Done,
        (_, Outcome::Wrong) => Status::Failed,
        (_, Outcome::NoOutput) => Status::TESTLIB_PRESENTATION_ERROR,
    })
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

/// The outcome and what is left to say of it. The input and the jury's answer are read to their ends
/// even after a wrong answer, since a fault in them decides the status.
fn compare(args: &Args, call: &Call<'_>, output: &Output) -> Result<(Outcome, String)> {
    let words = &args.words.words();
    let mut reader = Choice::new(&args.game, &RelativeFlags::default())?
        .flat_reader(call.input.require(output)?, &args.marks)?;
    let mut attempt = match Answers::open(call.attempt, call.comparison, words, output) {
        Err(error) if args.protocol == Some(Protocol::Testlib) => {
            return Ok((Outcome::NoOutput, format!("wrong output format: {error}\n")));
        }
        attempt => attempt?,
    };
    let open = |file| Answers::open(file, call.comparison.for_the_jury(), words, output);
    let mut jury = call.answer.map(open).transpose()?;
    call.attempt.announce("the output to check");
    let is_live = args.protocol.is_none() && call.attempt.is_stdin();
    let (mut cases, mut is_told) = (0, false);
    loop {
        let case = reader.next().transpose().map_err(|error| call.input.blame(error))?;
        call.input.warn(std::iter::from_fn(|| reader.take_warning()), output)?;
        let judged = case.as_ref().map(|case| (case, case.rules.judge(&case.board)));
        if let Some(jury) = &mut jury {
            jury.check(judged.as_ref(), cases)?;
            if let Some(fault) = &jury.first_fault {
                bail!("{}: the jury's answer is wrong: {}", jury.file, fault.trim_end());
            }
        }
        attempt.check(judged.as_ref(), cases)?;
        // The count of right answers has to wait for a program that may hang.
        if let Some(fault) = attempt.first_fault.as_ref().filter(|_| is_live && !is_told) {
            write!(output, "wrong answer: {fault}")?;
            is_told = true;
        }
        if case.is_none() {
            break;
        }
        cases += 1;
    }
    if let Some(blemish) = attempt.checker.passed_blemish().filter(|_| args.protocol.is_none()) {
        output.report(format_args!(
            "{}: warning: {blemish}, and a judge may reject that",
            attempt.file
        ))?;
    }
    Ok(match attempt.first_fault {
        None => (Outcome::Right, format!("ok: {}\n", plural(cases, "answer"))),
        Some(fault) => {
            let tally = format!("{} of {}", attempt.right, plural(cases, "case"));
            let fault = if is_told { String::new() } else { format!("wrong answer: {fault}") };
            (Outcome::Wrong, format!("{fault}right: {tally}\n"))
        }
    })
}

struct Answers<'a> {
    file: Input<'a>,
    checker: Checker<'a, Source<'a>>,
    right: u64,
    /// In whole lines.
    first_fault: Option<String>,
}

impl<'a> Answers<'a> {
    fn open(
        file: Input<'a>,
        comparison: Comparison,
        words: &'a Words,
        output: &'a Output,
    ) -> Result<Self> {
        let checker = Checker::new(file.require(output)?, comparison, words);
        Ok(Self { file, checker, right: 0, first_fault: None })
    }

    /// Checks the answer to the case after `done` others, or the end if there is none.
    fn check(&mut self, judged: Option<&(&Case, Ruling)>, done: u64) -> Result<()> {
        let mismatch = match judged {
            Some((_, ruling)) => self.checker.answer(ruling.verdict()),
            None if self.first_fault.is_some() => return Ok(()),
            None => self.checker.end(),
        };
        let Some(mismatch) = mismatch.map_err(|error| self.file.blame(error))? else {
            self.right += u64::from(judged.is_some());
            return Ok(());
        };
        self.first_fault.get_or_insert_with(|| {
            let Some((case, ruling)) = judged else {
                return format!("after case {done}, the last: {mismatch}\n");
            };
            let game = Variant::in_a_row(case.sides, case.rules);
            let why = match mismatch {
                Mismatch::Form(_) => String::new(),
                _ => why(&case.board, &game, &ruling.clone().into()),
            };
            format!("case {} (input line {}): {mismatch}\n{why}", case.number, case.line)
        });
        Ok(())
    }
}
