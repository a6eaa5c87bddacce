//! The flags that describe a contest problem: `--dialect`, and the flags that override parts of a
//! dialect.

use anyhow::{Result, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use inarow::internals::{
    Dialect, Format, Generator, Kind, LayoutChoice, Overrides, Problem, Sizes, Words,
};
use inarow::{Case, Marks, Rule, Rules, Sides, Size, Turn, VariantOptions, Verdict};

use super::flags::{MarksFlag, one_of, parse_value, win_length};
use super::heading;

// The flags `--dialect` and `--layout`. This is not a doc comment, because clap would show it as
// the summary of each subcommand that uses these flags.
#[derive(clap::Args, Default)]
pub struct DialectFlags {
    /// The problem, such as toe2, cf3c or tctctoe [default: uva]
    ///
    /// A dialect sets the layout, the marks, the answers and the board size. Other flags can
    /// override each of these.
    ///
    /// uva is UVa 11623, and kattis and waterloo are versions of it with one case per file. The
    /// other dialects use 3×3 boards: uva10363, toe1 and toe2 (SPOJ), boj7682 (Baekjoon), cf3c
    /// (Codeforces) and tctctoe (CodeChef). The dialect boards has the input format of uva10363,
    /// with the usual verdicts as answers.
    #[arg(long, value_name = "NAME", hide_possible_values = true, ignore_case = true)]
    #[arg(value_parser = one_of(&Dialect::ALL, |dialect| dialect.name.into()), help_heading = heading::PROBLEM)]
    dialect: Option<&'static Dialect>,

    /// Another layout, such as count,gap or line,end
    ///
    /// A layout is a list of words separated by commas. With `count` the number of cases comes
    /// first, with `one` a file holds a single case, and with `end` the last line is `end`. Without
    /// any of these three, the cases continue to the end of the file.
    ///
    /// The word `header` starts each case with `n m`, `gap` puts an empty line between boards,
    /// `line` puts a whole board on one line, and `spaced` puts a space between cells.
    ///
    /// When this flag is given, any input that is read must have exactly this layout.
    #[arg(long, value_name = "WORDS", value_parser = parse_layout, help_heading = heading::PROBLEM)]
    layout: Option<LayoutChoice>,
}

impl DialectFlags {
    pub fn dialect(&self) -> &'static Dialect {
        self.dialect.unwrap_or(Dialect::DEFAULT)
    }

    /// Returns the dialect given with `--dialect`, or `None` if the flag is absent.
    pub fn named(&self) -> Option<&'static Dialect> {
        self.dialect
    }

    /// If `--layout` is given, returns the problem whose input format the file must match exactly.
    /// Otherwise returns `None`, and the command (`classify` or `check`) detects the layout itself.
    pub fn exact_problem(
        &self,
        game: &VariantOptions,
        marks: &MarksFlag,
    ) -> Result<Option<Problem>> {
        let Some(layout) = self.layout else { return Ok(None) };
        ensure!(game.sides.is_none_or(Sides::is_flat), "--layout is for flat boards");
        let mut game = game.clone();
        // Without `n m` headers, the input gives no size or win length. If the rule has a usual
        // board, such as 6×7 for gravity, its size and win length fill in for a missing `--size` or
        // `-m`.
        let has_headers = matches!(layout, LayoutChoice::Boards(layout) if layout.has_headers);
        if !has_headers && let Some(size) = game.rule.and_then(Rule::usual_size) {
            let standard_game = game.variant()?;
            game.sides.get_or_insert(size.into());
            game.win_length = Some(standard_game.rules().win_length());
        }
        game.win_length = game.win_length.or(game.implied_win_length());
        let overrides = Overrides {
            layout: Some(layout),
            marks: marks.marks.clone(),
            sizes: game.sides.map(|sides| Sizes::One(sides.stacked())),
            win_length: game.win_length.map(Rules::new).transpose()?,
            ..Overrides::default()
        };
        let mut problem = board_problem(self.dialect(), &overrides)?;
        problem.request.first = game.first.unwrap_or(Turn::X);
        Ok(Some(problem))
    }
}

// The flags that fix the exact format of an input. This is not a doc comment, because clap would
// show it as the summary of each subcommand that uses these flags.
#[derive(clap::Args)]
pub struct FormatFlags {
    #[command(flatten)]
    dialect: DialectFlags,

    /// Other marks for X, O and an empty cell, as in X,O,_
    ///
    /// To use a space for the empty cell, write 'X,O, '.
    #[arg(long, value_name = "X,O,EMPTY", value_parser = parse_value::<Marks>, allow_hyphen_values = true, help_heading = heading::PROBLEM)]
    marks: Option<Marks>,

    /// Board size, as N, RxC or A..B [default: the dialect's]
    ///
    /// If the cases have `n m` headers, the default is any size up to the dialect's limit.
    /// Otherwise the default is 3.
    #[arg(long, value_name = "SIZE", value_parser = parse_sizes, help_heading = heading::PROBLEM)]
    size: Option<Sizes>,

    /// How many in a row win [default: the dialect's]
    ///
    /// If the cases have `n m` headers, the default is any length up to the board's side. Otherwise
    /// the default is the shorter side, but at most 5.
    #[arg(short = 'm', long, value_name = "M", value_parser = win_length, help_heading = heading::PROBLEM)]
    win_length: Option<Rules>,
}

/// Builds the problem for a command that reads only boards, and therefore rejects `--layout moves`.
fn board_problem(dialect: &'static Dialect, overrides: &Overrides) -> Result<Problem> {
    ensure!(
        !matches!(overrides.layout, Some(LayoutChoice::Moves)),
        "--layout moves is for stress and gen: `inarow replay` judges a game"
    );
    Problem::new(dialect, overrides).map_err(anyhow::Error::msg)
}

fn parse_layout(text: &str) -> Result<LayoutChoice, &'static str> {
    if text == "moves" { Ok(LayoutChoice::Moves) } else { text.parse().map(LayoutChoice::Boards) }
}

fn parse_sizes(text: &str) -> Result<Sizes, String> {
    let Some((least, most)) = text.split_once("..") else {
        return parse_value::<Size>(text).map(Sizes::One);
    };
    let (least, most) = (parse_value::<Size>(least)?, parse_value::<Size>(most)?);
    if least.rows() != least.cols() || most.rows() != most.cols() || least.rows() > most.rows() {
        return Err("expected two sides, the smaller first, such as `4..9`".to_owned());
    }
    Ok(Sizes::Squares(least.rows()..=most.rows()))
}

impl FormatFlags {
    fn overrides(&self) -> Overrides {
        Overrides {
            layout: self.dialect.layout,
            marks: self.marks.clone(),
            sizes: self.size.clone(),
            win_length: self.win_length,
            ..Overrides::default()
        }
    }

    /// Returns the problem whose input format `validate` checks.
    pub fn problem(&self) -> Result<Problem> {
        board_problem(self.dialect.dialect(), &self.overrides())
    }
}

// The flags that choose which inputs `gen` and `stress` generate. This is not a doc comment,
// because clap would show it as the summary of each subcommand that uses these flags.
#[derive(clap::Args)]
#[command(mut_arg("layout", offer_moves))]
pub struct CaseFlags {
    #[command(flatten)]
    format: FormatFlags,

    /// With --layout moves, number rows and columns from 0
    #[arg(long, help_heading = heading::PROBLEM)]
    from_zero: bool,

    /// Only boards of these verdicts or reasons [default: all that fit]
    ///
    /// The verdicts are x-wins, o-wins, draw and in-progress, and `legal` selects all four. The
    /// reasons are too-many-x, too-many-o, both-win, moved-after-win, run-too-long and
    /// no-common-move, and `error` selects all six. Separate the names with commas. A verdict may
    /// also be written as in the output, such as 'X WINS'.
    #[arg(long, value_name = "LIST", value_delimiter = ',', hide_possible_values = true)]
    #[arg(value_parser = kind_parser(), ignore_case = true, help_heading = heading::CASES)]
    kind: Vec<KindGroup>,
}

/// Adds the layout `moves` to the help and the errors of `--layout`, for a command that can
/// generate whole games.
fn offer_moves(layout: clap::Arg) -> clap::Arg {
    let help = format!(
        "{}\n\nThe layout `moves` cannot be combined with other words. Each input is then one \
         finished game for a console program, with a line `row column` for each move. The \
         default size is 15.",
        layout.get_long_help().cloned().unwrap_or_default()
    );
    let parse = |text: &str| {
        parse_layout(text)
            .map_err(|cause| format!("{cause}. For a console game, write only `moves`."))
    };
    layout
        .value_parser(parse)
        .help("Another layout, such as count,gap; or moves for a console game")
        .long_help(help)
}

/// One value of `--kind`, with the kinds of board that it selects. `legal` and `error` select
/// several.
#[derive(Clone)]
struct KindGroup {
    name: String,
    members: Vec<Kind>,
}

fn kind_parser() -> impl TypedValueParser<Value = KindGroup> {
    let group = |kind| if let Kind::Impossible(_) = kind { "error" } else { "legal" };
    let as_name = |text: &str| text.to_ascii_lowercase().replace(' ', "-");
    let names = Kind::ALL.iter().map(Kind::to_string).chain(["error", "legal"].map(String::from));
    let values = names.map(|name| {
        let spelling = Verdict::ALL.map(Verdict::as_str).into_iter().find(|it| as_name(it) == name);
        PossibleValue::new(name).aliases(spelling)
    });
    PossibleValuesParser::new(values).map(move |text| {
        let name = as_name(&text);
        let members =
            Kind::ALL.into_iter().filter(|&it| it.to_string() == name || group(it) == name);
        KindGroup { members: members.collect(), name }
    })
}

impl CaseFlags {
    /// Returns the problem that the flags describe. Fails if the flags conflict, if the largest
    /// board does not fit in memory, or if a value of `--kind` cannot be generated.
    pub fn problem(&self, first: Turn, words: Option<&Words>) -> Result<Problem> {
        let overrides = self.overrides(words);
        let problem = self.build_problem(self.format.dialect.dialect(), &overrides, first)?;
        problem.request.check_memory()?;

        let mut generator = Generator::new(0);
        for KindGroup { name, members } in &self.kind {
            let is_finished = |kind: &Kind| matches!(kind, Kind::Won(_) | Kind::Draw);
            ensure!(
                matches!(problem.format, Format::Boards(_)) || members.iter().any(is_finished),
                "--layout moves has only finished games, and none is `{name}`"
            );
            ensure!(
                members.iter().any(|&kind| generator.can_make(&problem.request, kind)),
                "found no `{name}` board of that size and win length: try another --size or -m"
            );
        }
        Ok(problem)
    }

    /// Returns other problems that the user may have meant, each with a hint that says which flag
    /// selects it.
    #[cfg(unix)]
    pub fn alternatives(&self, words: Option<&Words>) -> Vec<(String, Problem)> {
        let chosen = self.format.dialect.dialect();
        let mut overrides = self.overrides(words);
        let mut choices: Vec<(String, &'static Dialect)> = Vec::new();
        match overrides.layout {
            Some(LayoutChoice::Boards(_)) => {}
            Some(LayoutChoice::Moves) => {
                overrides.from_zero = !self.from_zero;
                let advice =
                    if self.from_zero { "leave out `--from-zero`" } else { "try `--from-zero`" };
                choices.push((advice.to_owned(), chosen));
            }
            None => {
                for other in Dialect::ALL {
                    let is_same = |known: &Dialect| known.is_same_problem(other);
                    if !is_same(chosen) && !choices.iter().any(|(_, known)| is_same(known)) {
                        choices.push((format!("try `--dialect {}`", other.name), other));
                    }
                }
            }
        }
        let with_problem = |(advice, dialect)| {
            Some((advice, self.build_problem(dialect, &overrides, Turn::X).ok()?))
        };
        choices.into_iter().filter_map(with_problem).collect()
    }

    fn overrides(&self, words: Option<&Words>) -> Overrides {
        Overrides { words: words.cloned(), from_zero: self.from_zero, ..self.format.overrides() }
    }

    fn build_problem(
        &self,
        dialect: &'static Dialect,
        overrides: &Overrides,
        first: Turn,
    ) -> Result<Problem> {
        let mut problem = Problem::new(dialect, overrides).map_err(anyhow::Error::msg)?;
        problem.request.first = first;
        if !self.kind.is_empty() {
            problem.request.kinds = self.kind.iter().flat_map(|it| it.members.clone()).collect();
        }
        Ok(problem)
    }
}

/// Returns a warning if `--size` or `-m` has produced a `case` that exceeds the dialect's own
/// limits.
pub fn limit_warning(problem: &Problem, case: &Case) -> Option<String> {
    let cause = problem.broken_limit(case)?;
    let name = problem.dialect.name;
    Some(format!("warning: {cause}, so `validate --dialect {name}` will reject this input"))
}
