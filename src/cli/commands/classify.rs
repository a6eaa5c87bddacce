//! `inarow [FILE]...`: judges boards.

use std::io::Read;
use std::iter::from_fn;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::ArgGroup;
use inarow::internals::{Groups, Next};
use inarow::{Reader, Turn};

use crate::cli::cases::{Boards, for_each_exact_case};
use crate::cli::choice::Choice;
use crate::cli::flags::{MarksFlag, WordsFlag};
use crate::cli::game_flags::{GameDefaults, GameFlags};
use crate::cli::heading;
use crate::cli::input::Input;
use crate::cli::output::Output;
use crate::cli::problem::DialectFlags;
use crate::cli::puzzle::PuzzleFlags;
use crate::cli::report::lines::Lines;
use crate::cli::report::{Detail, ReportFlags, Reporter, case_name};
use crate::cli::short_help;
use crate::cli::status::Status;

const SHORT_HELP_FLAGS: &[&str] = &["size", "win_length", "rule", "explain", "json", "expect"];

const SHORT_HELP_EXAMPLES: &[&str] = &["inarow < judge.in", "echo XOX/.O./X.. | inarow --explain"];

const LONG_HELP_FOOTER: &str = "\
Input:
  Each FILE is read in turn; none, or `-`, is standard input.
  A case is `n m` (or `RxC m`, or `4x4x4 m`), then rows of `X`, `O` and `.`.
  A case count may come first. Boards without numbers are sized by
  --size and -m. `/` ends a line, and `#` starts a comment.
  Pasted boards need no flag: pictures with frames and labels, JSON
  and other arrays, CSV and TSV.

Exit status:
  0  done; the verdict ERROR is an answer, not a failure
  1  a check that was asked for failed
  2  unreadable or malformed input, a limit, bad usage, or a failed write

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
    /// Files of boards; none, or `-`, is standard input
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

    /// Add a game that reaches it, to --explain or --json
    #[arg(long, requires = "detail", help_heading = heading::OUTPUT)]
    moves: bool,

    #[command(flatten)]
    words: WordsFlag,
}

impl GameDefaults for Args {
    const USUAL_SIDE: usize = 3;
    const READS_BOARDS: bool = true;
    // Only a board can leave it open who started.
    const STARTERS: &[Turn] = &[Turn::X, Turn::O, Turn::Either];
}

pub fn run(args: &Args, output: &Output) -> Result<Status> {
    args.report.require_boards()?;
    let dialect = args.dialect.dialect();
    let choice = Choice::new(&args.game)?.with_puzzle(args.puzzle).in_dialect(args.dialect.named());
    let words = args.words.for_boards(dialect)?;
    let has_details = args.report.has_details();
    ensure!(
        has_details
            || !words.tell_the_turn()
            || choice.options.first != Some(Turn::Either)
            || args.puzzle.to_move.is_some(),
        "these answers tell who is to move, which `--first either` leaves open"
    );
    let is_plain = choice.suits_quick_judge() && !has_details && !words.tell_the_turn();
    let exact_problem = args.dialect.exact_problem(&choice.options, &args.marks)?;
    let boards = &mut Boards::new(choice, &args.marks, args.report.doubts(), output);
    boards.needs_turn = !has_details && words.tell_the_turn();
    let detail = if args.moves { Detail::WithMoves } else { Detail::Evidence };
    Reporter::new(&args.report, detail, output).with_words(words).for_each(
        Input::all(&args.files),
        |input, reporter| {
            if let Some(problem) = &exact_problem {
                return for_each_exact_case(input, input.require(output)?, problem, |case| {
                    reporter.write_case(input, &case, boards)
                });
            }
            let reader = boards.open(input)?;
            if is_plain {
                return write_verdicts(reader, input, boards, reporter);
            }
            boards.for_each(reader, input, |case, boards| reporter.write_case(input, case, boards))
        },
    )
}

#[inline(never)]
fn write_verdicts(
    reader: Reader<impl Read>,
    input: Input<'_>,
    boards: &mut Boards<'_>,
    reporter: &mut Reporter<'_>,
) -> Result<()> {
    let (mut verdicts, output) = (reader.verdicts(), reporter.output);
    let mut lines = Lines::new(&reporter.prefix, &reporter.words);
    let ending = loop {
        let group = match verdicts.next_group() {
            Ok(Some(Next::Group(group))) => group,
            Ok(Some(Next::Box(case))) => {
                input.warn(from_fn(|| verdicts.take_warning()), output)?;
                reporter.write_case(input, &case, boards)?;
                continue;
            }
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
