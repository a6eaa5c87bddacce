//! The flags that several subcommands share.

use std::hash::{BuildHasher, RandomState};
use std::marker::PhantomData;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use inarow::internals::{Dialect, Words};
use inarow::{Marks, Player, ReadError, Request, Rules, Turn};

use super::heading;
use super::output::report;

/// A parser that takes one of `choices` by its name.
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

/// A parser for `--first`.
pub fn starter(choices: &'static [Turn]) -> impl TypedValueParser<Value = Turn> {
    one_of(choices, |turn| turn.to_string().to_lowercase())
}

/// A parser for `x` or `o`.
pub fn player() -> impl TypedValueParser<Value = Player> {
    one_of(&[Player::X, Player::O], |player| player.to_string().to_lowercase())
}

/// A parser for a value of the library's, whose errors need no place.
pub fn parsed<T: FromStr<Err = ReadError>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: ReadError| error.cause().to_owned())
}

pub fn win_length(text: &str) -> Result<Rules, String> {
    let length = text.parse().map_err(|_| "expected a whole number of at most 64 bits")?;
    Rules::new(length).map_err(|limit| limit.to_string())
}

#[derive(clap::Args, Default)]
pub struct MarksFlag {
    /// Other marks for X, O and an empty cell, as in x,o,b
    ///
    /// For a space as the empty cell, write 'X,O, '.
    #[arg(long, value_name = "X,O,EMPTY", value_parser = parsed::<Marks>, allow_hyphen_values = true, help_heading = heading::READING)]
    pub marks: Option<Marks>,
}

#[derive(clap::Args, Default)]
pub struct WordsFlag {
    /// The problem's own answers, as in yes,yes,yes,yes,no
    ///
    /// Five stand for X WINS, O WINS, DRAW, IN PROGRESS and ERROR, in that order. Six have two in
    /// place of IN PROGRESS: for X to move, and for O to move.
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, help_heading = heading::PROBLEM)]
    pub words: Option<Words>,
}

impl WordsFlag {
    pub fn for_boards(&self, dialect: &Dialect) -> anyhow::Result<Words> {
        dialect.words_for_boards(self.words.as_ref()).map_err(anyhow::Error::msg)
    }
}

/// A number, or none for `random`.
#[derive(Clone, Copy)]
pub struct Seed(Option<u64>);

impl Seed {
    /// A random one is named, so that the run can be repeated.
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

/// What a subcommand spends a budget on.
pub trait Searching {
    /// Each of these gets the whole budget.
    const SUBJECT: &str;
    const USUAL_TIME: Duration;
}

// What a search may spend. A doc comment here would replace each subcommand's summary.
#[derive(clap::Args)]
#[command(next_help_heading = heading::BUDGETS)]
pub struct BudgetFlags<S: Searching> {
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    #[arg(help = format!("The time for each {} [default: {}]", S::SUBJECT, S::USUAL_TIME.as_secs()))]
    time: Option<Duration>,

    /// The positions to search for each; removes the default time
    ///
    /// Unlike --time, this gives the same output on every machine.
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,

    /// The most memory for the search, taken as needed
    #[arg(long, value_name = "MIB", default_value_t = 1024, value_parser = clap::value_parser!(u32).range(1..))]
    memory: u32,

    /// The threads that search, or `auto` for one per core
    ///
    /// They share --memory. With --nodes, the output is the same as with one thread.
    #[arg(long, value_name = "N", default_value = "1", value_parser = threads)]
    threads: usize,

    #[arg(skip)]
    subcommand: PhantomData<S>,
}

fn threads(text: &str) -> Result<usize, String> {
    const MOST: usize = 1024;
    if text.eq_ignore_ascii_case("auto") {
        return Ok(std::thread::available_parallelism().map_or(1, usize::from));
    }
    let count = text.parse().ok().filter(|count| (1..=MOST).contains(count));
    count.ok_or_else(|| format!("expected a number from 1 to {MOST}, or `auto`"))
}

/// A parser for `x`, `o` or `both`.
pub fn players() -> impl TypedValueParser<Value = Turn> {
    one_of(&[Turn::X, Turn::O, Turn::Either], |turn| {
        turn.to_string().to_lowercase().replace("either", "both")
    })
}

impl<S: Searching> BudgetFlags<S> {
    pub fn request(&self) -> Request {
        /// What the process takes besides the search.
        const BASE: usize = 4 << 20;
        let (mut request, cap) =
            (Request::default(), (self.memory as usize).saturating_mul(1 << 20));
        request.time = self.time.or(self.nodes.is_none().then_some(S::USUAL_TIME));
        (request.nodes, request.memory) = (self.nodes, cap - BASE.min(cap / 2));
        request.threads = self.threads;
        request
    }
}
