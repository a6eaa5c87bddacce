//! `inarow [FILE]...`: judges boards.

use std::io::{ErrorKind, Read};
use std::iter::from_fn;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use inarow::internals::{Groups, ReaderSettings, Trailing, levels};
use inarow::{Reader, Turn};

use crate::cli::flags::{GameFlags, MarksFlag, starter};
use crate::cli::input::{Input, Source};
use crate::cli::output::Output;
use crate::cli::report::lines::Lines;
use crate::cli::report::{Judged, Origin, ReportFlags, Reporter, case_name};
use crate::cli::status::Status;
use crate::cli::suggest::did_you_mean;

const EXAMPLES: &str = "\
Input:
  Each FILE is read in turn; none, or `-`, is standard input.
  A case is `n m` (or `RxC m`), then n rows of `X`, `O` and `.`.
  A case count may come first. Boards without numbers are sized by
  --size and -m. `/` ends a line, and `#` starts a comment.
  Pasted boards need no flag: pictures with frames and labels, JSON
  and other arrays, CSV and TSV.

Exit status:
  0  done; the verdict ERROR is an answer, not a failure
  1  a check that was asked for failed
  2  unreadable or malformed input, bad usage, or a failed write

Examples:
  inarow < judge.in
  echo XOX/.O./X.. | inarow --explain
  inarow -m 4 --json --moves board.csv
  inarow --size 3 --marks x,o,b endgames.data
  inarow --expect legal boards/*.in";

#[derive(clap::Args, Default)]
#[command(after_long_help = EXAMPLES, mut_arg("first", allow_either))]
pub struct Args {
    /// Files of boards; none, or `-`, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    game: GameFlags,

    #[command(flatten)]
    marks: MarksFlag,

    #[command(flatten)]
    pub report: ReportFlags,

    /// Add a game that reaches it, to --explain or --json
    #[arg(long, requires = "detail")]
    moves: bool,
}

/// Only a finished picture can leave it open who started.
fn allow_either(first: clap::Arg) -> clap::Arg {
    first.help("Who starts: x, o or either [default: x]").value_parser(starter(&[
        Turn::X,
        Turn::O,
        Turn::Either,
    ]))
}

pub fn run(args: &Args, grammar: fn() -> clap::Command, output: &Output) -> Result<Status> {
    Reporter::new(&args.report, args.moves, output).for_each(
        Input::all(&args.files),
        |input, reporter| {
            let reader = open(args, input, grammar, output)?;
            if args.report.explain || args.report.json {
                write_rulings(reader, input, reporter)
            } else {
                write_verdicts(reader, input, reporter)
            }
        },
    )
}

fn open<'a>(
    args: &Args,
    input: Input<'_>,
    grammar: fn() -> clap::Command,
    output: &'a Output,
) -> Result<Reader<Source<'a>>> {
    let source = input.open(output).map_err(|error| {
        let word = input.0.to_str().filter(|_| error.kind() == ErrorKind::NotFound);
        match word.and_then(|word| did_you_mean(word, grammar())) {
            Some(question) => anyhow!("{input}: no such file; {question}"),
            None => anyhow!("{input}: {error}"),
        }
    })?;
    input.announce("a board");
    let trailing = match (input.is_terminal(), args.report.expects()) {
        (true, _) => Trailing::Unread,
        (false, true) => Trailing::Refuse,
        (false, false) => Trailing::Warn,
    };
    let reader = args.game.reader(source, &args.marks);
    let reader = reader.with_trailing(trailing).refusing_doubts(args.report.expects());
    // For the benchmark, and for anyone who doubts a vector path.
    let Some(name) = std::env::var_os("INAROW_VECTOR").filter(|name| !name.is_empty()) else {
        return Ok(reader);
    };
    let (names, levels): (Vec<_>, Vec<_>) = levels().into_iter().unzip();
    let index = names.iter().position(|&known| name == known);
    let level = levels
        [index.ok_or_else(|| anyhow!("INAROW_VECTOR must be one of {}", names.join(", ")))?];
    Ok(reader.with_level(Some(level)))
}

fn write_verdicts(
    reader: Reader<impl Read>,
    input: Input<'_>,
    reporter: &mut Reporter<'_>,
) -> Result<()> {
    let (mut verdicts, mut lines, output) = (reader.verdicts(), Lines::new(), reporter.output);
    let ending = loop {
        let group = match verdicts.next_group() {
            Ok(Some(group)) => group,
            ending => break ending.map(drop),
        };
        input.warn(&group.warnings, output)?;
        output.write(lines.of(&group))?;
        reporter.expectation.note(group.verdicts, output, |index| {
            let (case, line) = group.case(index);
            case_name(input, case, line)
        })?;
    };
    input.warn(from_fn(|| verdicts.take_warning()), output)?;
    ending.map_err(|error| input.blame(error))
}

fn write_rulings(
    mut reader: Reader<impl Read>,
    input: Input<'_>,
    reporter: &mut Reporter<'_>,
) -> Result<()> {
    loop {
        let next = reader.next();
        input.warn(from_fn(|| reader.take_warning()), reporter.output)?;
        let Some(case) = next.transpose().map_err(|error| input.blame(error))? else {
            return Ok(());
        };
        let (board, rules) = (&case.board, case.rules);
        reporter.write(&Judged {
            input,
            case: case.number,
            line: case.line,
            board,
            rules,
            ruling: &rules.judge(board),
            origin: Origin::Board,
        })?;
    }
}
