//! `inarow check`: is this program's output right for this input?

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use inarow::internals::{Checker, plural};
use inarow::{Case, Ruling, Variant};

use crate::cli::choice::{Choice, RelativeFlags};
use crate::cli::flags::{GameFlags, MarksFlag};
use crate::cli::input::{Input, Source};
use crate::cli::output::{Output, to_stderr};
use crate::cli::report::why::why;
use crate::cli::status::{Protocol, Status};

const USAGE: &str = "\
inarow check [OPTIONS] INPUT [OUTPUT]
       inarow check --protocol testlib INPUT OUTPUT ANSWER [REPORT]
       inarow check --protocol kattis INPUT ANSWER FEEDBACK_DIR < OUTPUT";

const EXAMPLES: &str = "\
It works out the right answers itself and compares word by word, so spacing
and line ends do not matter. Letter case matters, except under kattis.

Exit status:
  right 0, wrong 1; under kattis 42 and 43
  a malformed INPUT or a wrong ANSWER: 2; under testlib 3

Examples:
  ./solution < 01.in | inarow check 01.in
  oj test -c ./solution --judge-command 'inarow check --protocol testlib'";

#[derive(clap::Args)]
#[command(override_usage = USAGE, after_long_help = EXAMPLES, mut_arg("size", flat_only))]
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
}

fn flat_only(size: clap::Arg) -> clap::Arg {
    size.help("Board size, as N or RxC [default: as drawn, or 3]").long_help(None)
}

/// What each file is for.
struct Call<'a> {
    input: Input<'a>,
    attempt: Input<'a>,
    answer: Option<Input<'a>>,
    report: Option<PathBuf>,
}

impl<'a> Call<'a> {
    fn new(args: &'a Args) -> Result<Self> {
        let call = |input: &'a Path, attempt, answer: Option<&'a Path>, report| Self {
            input: Input(input),
            attempt,
            answer: answer.map(Input),
            report,
        };
        let call = match (args.protocol, &args.files[..]) {
            (None, [input]) => call(input, Input::stdin(), None, None),
            (None, [input, attempt]) => call(input, Input(attempt), None, None),
            (Some(Protocol::Testlib), [input, attempt, answer, report @ ..])
                if report.len() <= 1 =>
            {
                call(input, Input(attempt), Some(answer), report.first().cloned())
            }
            (Some(Protocol::Kattis), [input, answer, feedback]) => {
                call(input, Input::stdin(), Some(answer), Some(feedback.join("judgemessage.txt")))
            }
            (_, files) => {
                bail!("{} do not fit the protocol\nUsage: {USAGE}", plural(files.len(), "file"))
            }
        };
        let on_stdin = [call.input, call.attempt]
            .into_iter()
            .chain(call.answer)
            .filter(|file| file.is_stdin());
        ensure!(on_stdin.count() <= 1, "only one of the files can be standard input");
        Ok(call)
    }
}

pub fn run(args: &Args, output: &Output) -> Result<Status> {
    let call = Call::new(args)?;
    let outcome = compare(args, &call, output);
    if let Some(path) = &call.report {
        let message = outcome
            .as_ref()
            .map_or_else(|error| format!("{error}\n"), |(_, message)| message.clone());
        std::fs::write(path, message).map_err(|error| anyhow!("{}: {error}", Input(path)))?;
    }
    let (right, message) = outcome?;
    match args.protocol {
        None => write!(output, "{message}")?,
        Some(_) => to_stderr(message),
    }
    Ok(match (args.protocol, right) {
        (Some(Protocol::Kattis), true) => Status::KattisAccepted,
        (Some(Protocol::Kattis), false) => Status::KattisRejected,
        (_, true) => Status::Done,
        (_, false) => Status::Failed,
    })
}

/// Whether the output is right, and the message. The input and the jury's answer are read to their
/// ends even after a wrong answer, since a fault in them outranks it.
fn compare(args: &Args, call: &Call<'_>, output: &Output) -> Result<(bool, String)> {
    let ignore_case = args.protocol == Some(Protocol::Kattis);
    let mut reader = Choice::new(&args.game, &RelativeFlags::default())?
        .flat_reader(call.input.require(output)?, &args.marks)?;
    let mut attempt = Answers::open(call.attempt, ignore_case, output)?;
    let mut jury = call.answer.map(|file| Answers::open(file, ignore_case, output)).transpose()?;
    call.attempt.announce("the output to check");
    let (mut wrong, mut cases) = (None, 0);
    loop {
        let case = reader.next().transpose().map_err(|error| call.input.blame(error))?;
        call.input.warn(std::iter::from_fn(|| reader.take_warning()), output)?;
        let judged = case.as_ref().map(|case| (case, case.rules.judge(&case.board)));
        if let Some(jury) = &mut jury
            && let Some(fault) = jury.check(judged.as_ref(), cases)?
        {
            bail!("{}: the jury's answer is wrong: {}", jury.file, fault.trim_end());
        }
        if wrong.is_none() {
            wrong = attempt.check(judged.as_ref(), cases)?;
        }
        if case.is_none() {
            return Ok(match wrong {
                None => (true, format!("ok: {}\n", plural(cases, "answer"))),
                Some(fault) => (false, format!("wrong answer: {fault}")),
            });
        }
        cases += 1;
    }
}

struct Answers<'a> {
    file: Input<'a>,
    checker: Checker<Source<'a>>,
}

impl<'a> Answers<'a> {
    fn open(file: Input<'a>, ignore_case: bool, output: &'a Output) -> Result<Self> {
        Ok(Self { file, checker: Checker::new(file.require(output)?, ignore_case) })
    }

    /// Checks the answer to the case after `done` others, or the end if there is none. Returns what
    /// is wrong, in whole lines.
    fn check(&mut self, judged: Option<&(&Case, Ruling)>, done: u64) -> Result<Option<String>> {
        let blame = |error| self.file.blame(error);
        let Some((case, ruling)) = judged else {
            return Ok(self
                .checker
                .end()
                .map_err(blame)?
                .map(|mismatch| format!("after case {done}, the last: {mismatch}\n")));
        };
        Ok(self.checker.answer(ruling.verdict()).map_err(blame)?.map(|mismatch| {
            let why = why(
                &case.board,
                &Variant::in_a_row(case.sides, case.rules),
                &ruling.clone().into(),
            );
            format!("case {} (input line {}): {mismatch}\n{why}", case.number, case.line)
        }))
    }
}
