//! The flags that describe a problem: a dialect, and the parts of it that they replace.

use anyhow::{Result, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use inarow::internals::{
    Dialect, Format, Generator, Kind, LayoutChoice, Overrides, Problem, Sizes, Words,
};
use inarow::{Case, Marks, Rule, Rules, Sides, Size, Turn, VariantOptions, Verdict};

use super::flags::{MarksFlag, one_of, parsed, win_length};
use super::heading;

// `--dialect` and `--layout`. A doc comment here would replace each subcommand's summary.
#[derive(clap::Args, Default)]
pub struct DialectFlags {
    /// The problem, such as toe2, cf3c or tctctoe [default: uva]
    ///
    /// It sets the layout, the marks, the answers and the size. A flag overrides its part.
    ///
    /// uva is UVa 11623, and kattis and waterloo are its versions with one case a file. The others are
    /// on 3×3: uva10363 and toe1 (SPOJ), toe2 (SPOJ) and boj7682 (Baekjoon), cf3c (Codeforces) and
    /// tctctoe (CodeChef). boards has the input of uva10363 and the usual verdicts.
    #[arg(long, value_name = "NAME", hide_possible_values = true, ignore_case = true)]
    #[arg(value_parser = one_of(&Dialect::ALL, |dialect| dialect.name.into()), help_heading = heading::PROBLEM)]
    dialect: Option<&'static Dialect>,

    /// Another layout, such as count,gap or line,end
    ///
    /// count puts the number of cases first, one allows a single case, and end puts the line `end`
    /// last; with none of them, cases run to the end of the file. header starts each case with `n m`.
    /// gap puts an empty line between boards, line a whole board on one line, and spaced a space between
    /// cells.
    ///
    /// An input that is read under this flag must have exactly that layout.
    #[arg(long, value_name = "WORDS", value_parser = layout, help_heading = heading::PROBLEM)]
    layout: Option<LayoutChoice>,
}

impl DialectFlags {
    pub fn dialect(&self) -> &'static Dialect {
        self.dialect.unwrap_or(Dialect::DEFAULT)
    }

    /// The dialect, if the user has named one.
    pub fn named(&self) -> Option<&'static Dialect> {
        self.dialect
    }

    /// For a command that reads any layout by itself: the problem whose exact format its input must
    /// have, if `--layout` is given.
    pub fn exact_problem(
        &self,
        game: &VariantOptions,
        marks: &MarksFlag,
    ) -> Result<Option<Problem>> {
        let Some(layout) = self.layout else { return Ok(None) };
        ensure!(game.sides.is_none_or(Sides::is_flat), "--layout is for flat boards");
        let mut game = game.clone();
        // Without headers, the rule or the shape may say what the flags leave open.
        let has_headers = matches!(layout, LayoutChoice::Boards(layout) if layout.has_headers);
        if !has_headers && let Some(size) = game.rule.and_then(Rule::usual_size) {
            let game_on_own_board = game.variant()?;
            game.sides.get_or_insert(size.into());
            game.win_length = Some(game_on_own_board.rules().win_length());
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

// The exact format of an input. A doc comment here would replace each subcommand's summary.
#[derive(clap::Args)]
pub struct FormatFlags {
    #[command(flatten)]
    dialect: DialectFlags,

    /// Other marks for X, O and an empty cell, as in X,O,_
    ///
    /// For a space as the empty cell, write 'X,O, '.
    #[arg(long, value_name = "X,O,EMPTY", value_parser = parsed::<Marks>, allow_hyphen_values = true, help_heading = heading::PROBLEM)]
    marks: Option<Marks>,

    /// Board size, as N, RxC or A..B [default: the dialect's]
    ///
    /// Under a header the default is any up to the dialect's limit. Without one it is 3.
    #[arg(long, value_name = "SIZE", value_parser = sizes, help_heading = heading::PROBLEM)]
    size: Option<Sizes>,

    /// How many in a row win [default: the dialect's]
    ///
    /// Under a header the default is any up to the side. Without one it is the shorter side, up to 5.
    #[arg(short = 'm', long, value_name = "M", value_parser = win_length, help_heading = heading::PROBLEM)]
    win_length: Option<Rules>,
}

/// The problem, for a command that takes no moves.
fn board_problem(dialect: &'static Dialect, overrides: &Overrides) -> Result<Problem> {
    ensure!(
        !matches!(overrides.layout, Some(LayoutChoice::Moves)),
        "--layout moves is for stress and gen: `inarow replay` judges a game"
    );
    Problem::new(dialect, overrides).map_err(anyhow::Error::msg)
}

fn layout(text: &str) -> Result<LayoutChoice, &'static str> {
    if text == "moves" { Ok(LayoutChoice::Moves) } else { text.parse().map(LayoutChoice::Boards) }
}

fn sizes(text: &str) -> Result<Sizes, String> {
    let Some((least, most)) = text.split_once("..") else {
        return parsed::<Size>(text).map(Sizes::One);
    };
    let (least, most) = (parsed::<Size>(least)?, parsed::<Size>(most)?);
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

    /// The problem, for `validate`.
    pub fn problem(&self) -> Result<Problem> {
        board_problem(self.dialect.dialect(), &self.overrides())
    }
}

// Which inputs `gen` and `stress` make. A doc comment here would replace each subcommand's summary.
#[derive(clap::Args)]
#[command(mut_arg("layout", offer_moves))]
pub struct CaseFlags {
    #[command(flatten)]
    format: FormatFlags,

    /// Under --layout moves, count rows and columns from 0
    #[arg(long, help_heading = heading::PROBLEM)]
    from_zero: bool,

    /// Only boards of these verdicts or reasons [default: all that fit]
    ///
    /// The list takes x-wins, o-wins, draw and in-progress, or legal for all four; and too-many-x,
    /// too-many-o, both-win, moved-after-win, run-too-long and no-common-move, or error for all six. A
    /// verdict may also be spelt as in the output, such as 'X WINS'.
    #[arg(long, value_name = "LIST", value_delimiter = ',', hide_possible_values = true)]
    #[arg(value_parser = kinds(), ignore_case = true, help_heading = heading::CASES)]
    kind: Vec<Kinds>,
}

/// Adds the layout `moves` to the help of `--layout`, for a command that can generate whole games.
fn offer_moves(layout: clap::Arg) -> clap::Arg {
    let help = format!(
        "{}\n\nThe layout moves stands alone. Each input is then one finished game for a console \
         program, with a line `row column` for each move. The default size is 15.",
        layout.get_long_help().cloned().unwrap_or_default()
    );
    layout.help("Another layout, such as count,gap; or moves for a console game").long_help(help)
}

/// A name on the list of `--kind`.
#[derive(Clone)]
struct Kinds {
    name: String,
    members: Vec<Kind>,
}

fn kinds() -> impl TypedValueParser<Value = Kinds> {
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
        Kinds { members: members.collect(), name }
    })
}

impl CaseFlags {
    /// The problem, in which each kind that is named can be made.
    pub fn problem(&self, first: Turn, words: Option<&Words>) -> Result<Problem> {
        let overrides = self.overrides(words);
        let problem = self.problem_of(self.format.dialect.dialect(), &overrides, first)?;
        problem.request.check_memory()?;

        let mut generator = Generator::new(0);
        for Kinds { name, members } in &self.kind {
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

    /// The problems that the user may have meant instead, each with advice that leads to it.
    pub fn alternatives(&self, words: Option<&Words>) -> Vec<(String, Problem)> {
        let (chosen, mut overrides) = (self.format.dialect.dialect(), self.overrides(words));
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
        let with_problem =
            |(advice, dialect)| Some((advice, self.problem_of(dialect, &overrides, Turn::X).ok()?));
        choices.into_iter().filter_map(with_problem).collect()
    }

    fn overrides(&self, words: Option<&Words>) -> Overrides {
        Overrides { words: words.cloned(), from_zero: self.from_zero, ..self.format.overrides() }
    }

    fn problem_of(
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

/// A warning, if the flags have made a case that its dialect does not allow.
pub fn limit_warning(problem: &Problem, case: &Case) -> Option<String> {
    let (cause, name) = (problem.broken_limit(case)?, problem.dialect.name);
    Some(format!("warning: {cause}, so `validate --dialect {name}` will reject this input"))
}
