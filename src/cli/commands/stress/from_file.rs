//! Reads the failing input given with `--from`. The input must satisfy `--size`, `-m` and `--kind`,
//! because the shrinker only tries inputs that do.

use anyhow::{Context, Result, bail, ensure};
use inarow::internals::{
    BoardFormat, Dialect, Format, Kind, Overrides, Problem, ReaderSettings, Sizes, TestInput,
    Trailing, plural, validate,
};
use inarow::{Case, Game, Reader, Replays, Rule, VariantOptions};

use crate::cli::cases::for_each_exact_case;
use crate::cli::input::Input;
use crate::cli::output::Output;

pub fn read(input: Input<'_>, problem: &Problem, output: &Output) -> Result<TestInput> {
    let text = input.read(output)?;
    Ok(match &problem.format {
        Format::Boards(format) => {
            TestInput::Boards(read_cases(input, &text, problem, format, output)?)
        }
        Format::Moves { .. } => TestInput::Game(read_game(input, &text, problem)?),
    })
}

fn read_cases(
    input: Input<'_>,
    text: &[u8],
    problem: &Problem,
    format: &BoardFormat,
    output: &Output,
) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    let exact = for_each_exact_case(input, text, problem, |case| {
        cases.push(case);
        Ok(())
    });
    if exact.is_err() {
        cases = read_loosely(input, text, problem, format)?;
    }
    if let Some(Case { line, number, board, rules, sides, .. }) =
        cases.iter().find(|case| !problem.request.admits(case))
    {
        let m = rules.win_length();
        let kind = Kind::of(&rules.judge(board));
        bail!(
            "{input}:{line}:1: case {number} has `--size {sides} -m {m} --kind {kind}`, which the flags rule out"
        );
    }
    if let Err(fault) = exact {
        output.report(format_args!(
            "warning: {fault}; the solution gets a valid file of these cases"
        ))?;
    }
    Ok(cases)
}

/// Reads the cases of a file that is not exactly in the problem's format, with the tolerant reader
/// that `classify` uses.
fn read_loosely(
    input: Input<'_>,
    text: &[u8],
    problem: &Problem,
    format: &BoardFormat,
) -> Result<Vec<Case>> {
    let request = &problem.request;
    let name = problem.dialect.name;
    let is_one_line = format.layout().is_one_line;
    let mut reader = Reader::new(text).with_trailing(Trailing::Refuse);
    // A size of 3×3 may be just the default, so the reader is told it only if each board is on one
    // line. If a reader that was given no size meets a wider board, its error tells the user which
    // `--size` to give.
    if let Sizes::One(size) = request.sizes
        && ((size.rows(), size.cols()) != (3, 3) || is_one_line)
    {
        reader = reader.with_size(size);
    }
    if let Some(rules) = request.win_length {
        reader = reader.with_rules(rules);
    }
    if let Some(marks) = format.named_marks() {
        reader = reader.with_marks(marks.clone());
    }
    let cases: Result<Vec<Case>, _> = reader.collect();
    if let Some(other) = fitting_dialect(text, cases.as_deref().unwrap_or_default(), problem) {
        bail!("{input}: the file is not in the dialect {name}: add `--dialect {}`", other.name);
    }
    let cases = cases.map_err(|error| input.read_error(error))?;
    ensure!(
        (1..=problem.max_cases()).contains(&(cases.len() as u64)),
        "{input}: a {name} file cannot hold {}",
        plural(cases.len(), "case")
    );
    Ok(cases)
}

/// Returns a dialect other than that of `problem` in which `text` is a valid input, if there is
/// one. For dialects without `n m` headers, the board size is taken from the first of `cases`.
fn fitting_dialect(text: &[u8], cases: &[Case], problem: &Problem) -> Option<&'static Dialect> {
    let mut others = Dialect::ALL.into_iter().filter(|it| !it.is_same_problem(problem.dialect));
    others.find(|&other| {
        let sizes = other.size.and(cases.first()).map(|case| Sizes::One(case.board.size()));
        let other = Problem::new(other, &Overrides { sizes, ..Overrides::default() });
        other.is_ok_and(|other| validate(text, &other, drop).is_ok())
    })
}

fn read_game(input: Input<'_>, text: &[u8], problem: &Problem) -> Result<Game> {
    let (size, rules) = problem.request.size_and_rules();
    let mut options = VariantOptions::default();
    options.rule = Some(Rule::Freestyle);
    options.sides = Some(size.into());
    options.win_length = Some(rules.win_length());
    options.first = Some(rules.first());
    let from_zero = matches!(problem.format, Format::Moves { from_zero: true });
    let replays = Replays::new(text, options);
    let mut replays = if from_zero { replays.counting_from_zero() } else { replays };
    let replay = replays.next().with_context(|| format!("{input}: there is no game"))?;
    let replay = replay.map_err(|error| input.read_error(error))?;
    let line = replay.line;
    let sides = replay.position.variant().sides();
    ensure!(
        sides == size.into(),
        "{input}:{line}:1: the game is on {sides:#}: add `--size {sides}`"
    );
    if let Some(illegal) = replay.illegal {
        bail!("{input}:{}:1: move {}: {}", illegal.line, illegal.number, illegal.error);
    }
    let mut game = Game::new(size, rules);
    replay.position.moves().iter().try_for_each(|step| game.play(step.to))?;
    ensure!(game.to_move().is_none(), "{input}: the game is not finished");
    let kind = Kind::of(game.ruling());
    ensure!(
        problem.request.admits_game(&game),
        "{input}: the game is `{kind}`, which --kind rules out"
    );
    Ok(game)
}
