//! Implements `inarow classify`, the default subcommand, which prints a verdict for each board.

use std::io::Read;
use std::iter::from_fn;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::ArgGroup;
use inarow::internals::{Groups, Next};
use inarow::{Reader, Turn};

use crate::cli::cases::{CaseReader, for_each_exact_case};
use crate::cli::choice::GameChoice;
use crate::cli::flags::{MarksFlag, WordsFlag};
use crate::cli::game_flags::{GameDefaults, GameFlags};
use crate::cli::heading;
use crate::cli::input::Input;
use crate::cli::output::Output;
use crate::cli::problem::DialectFlags;
use crate::cli::puzzle::PuzzleFlags;
use crate::cli::report::lines::VerdictLines;
use crate::cli::report::{Detail, ReportFlags, Reporter, case_name};
use crate::cli::short_help;
use crate::cli::status::Status;

const SHORT_HELP_FLAGS: &[&str] =
    &["size", "win_length", "rule", "marks", "explain", "json", "expect"];

const SHORT_HELP_EXAMPLES: &[&str] = &["inarow < judge.in", "echo XOX/.O./X.. | inarow --explain"];

const LONG_HELP_FOOTER: &str = "\
Input:
  The files are read in order. `-` or no file means standard input.
  A case is a header `n m` (or `RxC m`, or `4x4x4 m`), followed by rows of `X`,
  `O` and `.`. A case count may come first. A board without a header takes its
  size and win length from --size and -m. `/` ends a line, and `#` starts a
  comment. Pasted boards are read without any flag: pictures with frames and
  labels, JSON and other arrays, CSV and TSV.

Exit status:
  0  All boards were judged. The verdict ERROR is an answer, not a failure.
  1  A requested check, such as --expect, failed.
  2  The input is unreadable, malformed or over a limit, the usage is wrong, or
     a write failed.

Examples:
  inarow < judge.in
  echo XOX/.O./X.. | inarow --explain
  inarow -m 4 --json --moves board.csv
  inarow --size 3 --marks x,o,b endgames.data
  inarow --rule gravity --explain connect-four.txt
  inarow --rule standard --as-is puzzle.txt
  inarow --shape tippy --explain board.txt
  inarow --dialect toe2 < boards.in
  inarow -H boards/*.in
  inarow -q --expect legal --junit report.xml boards/*.in";

#[derive(clap::Args, Default)]
#[command(after_long_help = LONG_HELP_FOOTER)]
#[command(group(ArgGroup::new("answers").arg("words").conflicts_with("detail")))]
#[command(mut_args(short_help::only(SHORT_HELP_FLAGS)))]
#[command(after_help = short_help::footer(SHORT_HELP_EXAMPLES))]
pub struct Args {
    /// Files of boards; `-` or no file means standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    dialect: DialectFlags,

    #[command(flatten)]
    game: GameFlags<Self>,

    #[command(flatten)]
    puzzle: PuzzleFlags,

    #[command(flatten)]
    marks: MarksFlag,

    #[command(flatten)]
    pub report: ReportFlags,

    /// Add a game that reaches the board to --explain or --json
    #[arg(long, requires = "detail", help_heading = heading::OUTPUT)]
    moves: bool,

    #[command(flatten)]
    words: WordsFlag,
}

impl GameDefaults for Args {
    const DEFAULT_SIDE: usize = 3;
    const READS_BOARDS: bool = true;
    // `classify` accepts `--first either`, because a board alone may not show which side started.
    const FIRST_VALUES: &[Turn] = &[Turn::X, Turn::O, Turn::Either];
}

pub fn run(args: &Args, output: &Output) -> Result<Status> {
    args.report.reject_expect_recorded()?;
    let dialect = args.dialect.dialect();
    let choice =
        GameChoice::new(&args.game)?.with_puzzle(args.puzzle).in_dialect(args.dialect.named());
    let words = args.words.for_boards(dialect)?;
    let has_details = args.report.has_details();
    ensure!(
        has_details
            || !words.depend_on_turn()
            || choice.options.first != Some(Turn::Either)
            || args.puzzle.to_move.is_some(),
        "these answers tell who is to move, which `--first either` leaves open"
    );
    let can_use_batch_judge =
        choice.supports_batch_judge() && !has_details && !words.depend_on_turn();
    let exact_problem = args.dialect.exact_problem(&choice.options, &args.marks)?;
    let boards = &mut CaseReader::new(choice, &args.marks, args.report.doubtful_input(), output);
    boards.needs_turn = !has_details && words.depend_on_turn();
    let detail = if args.moves { Detail::WithMoves } else { Detail::Evidence };
    Reporter::new(&args.report, detail, output).with_words(words).for_each(
        Input::all(&args.files),
        |input, reporter| {
            if let Some(problem) = &exact_problem {
                return for_each_exact_case(input, input.open_or_fail(output)?, problem, |case| {
                    reporter.write_case(input, &case, boards)
                });
            }
            let reader = boards.open(input)?;
            if can_use_batch_judge {
                return write_verdicts(reader, input, boards, reporter);
            }
            boards.for_each(reader, input, |case, boards| reporter.write_case(input, case, boards))
        },
    )
}

/// Writes a verdict line for each board in `reader`. Flat boards are judged in batches for speed,
/// and boards of three or more dimensions are judged one at a time.
#[inline(never)]
fn write_verdicts(
    reader: Reader<impl Read>,
    input: Input<'_>,
    boards: &mut CaseReader<'_>,
    reporter: &mut Reporter<'_>,
) -> Result<()> {
    let mut verdicts = reader.verdicts();
    let output = reporter.output;
    let mut lines = VerdictLines::new(&reporter.prefix, &reporter.words);
    let result = loop {
        let group = match verdicts.next_group() {
            Ok(Some(Next::Group(group))) => group,
            Ok(Some(Next::Box(case))) => {
                input.report_warnings(from_fn(|| verdicts.take_warning()), output)?;
                reporter.write_case(input, &case, boards)?;
                continue;
            }
            result => break result.map(drop),
        };
        input.report_warnings(&group.warnings, output)?;
        output.write(lines.render(&group))?;
        reporter.expectation.check_verdicts(group.verdicts, output, |index| {
            let (case, line) = group.case(index);
            case_name(input, case, line)
        })?;
    };
    input.report_warnings(from_fn(|| verdicts.take_warning()), output)?;
    result.map_err(|error| input.read_error(error))
}
