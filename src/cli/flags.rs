//! The flags and value parsers that several subcommands share.

use std::hash::{BuildHasher, RandomState};
use std::marker::PhantomData;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use inarow::internals::{Dialect, Words};
use inarow::{Marks, Player, ReadError, Request, Rules, Turn};

use super::heading;
use super::output::report;

/// Returns a parser that accepts the `name` of any of `choices`.
pub fn one_of<T>(choices: &'static [T], name: fn(T) -> String) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync,
{
    let find = move |word: String| {
        choices
            .iter()
            .copied()
            .find(|&choice| name(choice).eq_ignore_ascii_case(&word))
            .ok_or("no such value")
    };
    PossibleValuesParser::new(choices.iter().map(|&choice| name(choice))).try_map(find)
}

/// Returns a parser for `--first` that accepts only `choices`.
pub fn starter(choices: &'static [Turn]) -> impl TypedValueParser<Value = Turn> {
    one_of(choices, |turn| turn.to_string().to_lowercase())
}

/// Returns a parser that accepts `x` or `o`.
pub fn player_parser() -> impl TypedValueParser<Value = Player> {
    one_of(&[Player::X, Player::O], |player| player.to_string().to_lowercase())
}

/// Parses a flag's value with `FromStr`. The line and column are dropped from the error message,
/// because they mean nothing in a command-line argument.
pub fn parse_value<T: FromStr<Err = ReadError>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: ReadError| error.cause().to_owned())
}

pub fn win_length(text: &str) -> Result<Rules, String> {
    let length = text.parse().map_err(|_| "expected a whole number of at most 64 bits")?;
    Rules::new(length).map_err(|limit| limit.to_string())
}

#[derive(clap::Args, Default)]
pub struct MarksFlag {
    /// Other marks for X, O and an empty cell, such as x,o,b
    ///
    /// If an empty cell is a space, write 'X,O, '.
    #[arg(long, value_name = "X,O,EMPTY", value_parser = parse_value::<Marks>)]
    #[arg(allow_hyphen_values = true, help_heading = heading::READING)]
    pub marks: Option<Marks>,
}

#[derive(clap::Args, Default)]
pub struct WordsFlag {
    /// The problem's own answers, such as yes,yes,yes,yes,no
    ///
    /// A list of five answers replaces X WINS, O WINS, DRAW, IN PROGRESS and ERROR, in that order.
    /// A list of six has two answers in place of IN PROGRESS: one for X to move, and one for O to
    /// move.
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, help_heading = heading::PROBLEM)]
    pub words: Option<Words>,
}

impl WordsFlag {
    /// Returns the answers to print for boards: those of `--words`, or else those of `dialect`.
    pub fn for_boards(&self, dialect: &Dialect) -> anyhow::Result<Words> {
        dialect.words_for_boards(self.words.as_ref()).map_err(anyhow::Error::msg)
    }
}

/// The value of `--seed`: a number, or `None` for `random`.
#[derive(Clone, Copy)]
pub struct Seed(Option<u64>);

impl Seed {
    /// Returns the seed. For `random`, picks a seed and prints it to stderr, so that the run can be
    /// repeated.
    pub fn number(self) -> u64 {
        self.0.unwrap_or_else(|| {
            let seed = RandomState::new().hash_one(()) >> 32;
            report(format_args!("seed {seed}"));
            seed
        })
    }
}

impl FromStr for Seed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = (text != "random").then(|| text.parse()).transpose();
        number.map(Self).map_err(|_| "expected a whole number of at most 64 bits, or `random`")
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0")
}

/// A subcommand's defaults for the flags that limit a search, such as `--time`.
pub trait BudgetDefaults {
    /// The word for what each time limit applies to, such as "board". It appears in the help of
    /// `--time`.
    const BUDGET_UNIT: &str;
    const DEFAULT_TIME: Duration;
}

// The flags that limit a search. This is not a doc comment, because clap would show a doc comment
// in place of each subcommand's summary.
#[derive(clap::Args)]
#[command(next_help_heading = heading::BUDGETS)]
pub struct BudgetFlags<S: BudgetDefaults> {
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    #[arg(help = time_help::<S>())]
    time: Option<Duration>,

    /// The node limit for each search; turns off the default time limit
    ///
    /// A node is a position that is searched. Unlike --time, this limit gives the same output on
    /// every machine.
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,

    /// The memory limit for the search, allocated as needed
    #[arg(long, value_name = "MIB", default_value_t = 1024)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,

    /// The number of search threads, or `auto` for one per core
    ///
    /// The threads share the limit of --memory. With --nodes, the output is the same as with one
    /// thread.
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_threads)]
    threads: usize,

    #[arg(skip)]
    subcommand: PhantomData<S>,
}

fn time_help<S: BudgetDefaults>() -> String {
    format!("The time limit for each {} [default: {}]", S::BUDGET_UNIT, S::DEFAULT_TIME.as_secs())
}

fn parse_threads(text: &str) -> Result<usize, String> {
    const MAX_THREADS: usize = 1024;
    if text.eq_ignore_ascii_case("auto") {
        return Ok(std::thread::available_parallelism().map_or(1, usize::from));
    }
    let count = text.parse().ok().filter(|count| (1..=MAX_THREADS).contains(count));
    count.ok_or_else(|| format!("expected a number from 1 to {MAX_THREADS}, or `auto`"))
}

/// Returns a parser that accepts `x`, `o` or `both`. `both` becomes `Turn::Either`.
pub fn players_parser() -> impl TypedValueParser<Value = Turn> {
    one_of(&[Turn::X, Turn::O, Turn::Either], |turn| {
        turn.to_string().to_lowercase().replace("either", "both")
    })
}

impl<S: BudgetDefaults> BudgetFlags<S> {
    /// Returns a solver request with the limits that the flags set.
    pub fn request(&self) -> Request {
        /// The bytes of `--memory` that are set aside for the process itself, outside the search.
        const PROCESS_OVERHEAD: usize = 4 << 20;
        let memory_limit = (self.memory as usize).saturating_mul(1 << 20);
        let mut request = Request::default();
        request.time = self.time.or(self.nodes.is_none().then_some(S::DEFAULT_TIME));
        request.nodes = self.nodes;
        request.memory = memory_limit - PROCESS_OVERHEAD.min(memory_limit / 2);
        request.threads = self.threads;
        request
    }
}
