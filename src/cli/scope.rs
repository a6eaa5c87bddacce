//! Which cases `gen` and `stress` make, and whose format they have.

use anyhow::{Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use inarow::internals::{Dialect, Generator, Kind, Request, Sizes};
use inarow::{Case, Rules, Size, Turn};

use super::flags::{one_of, parsed, win_length};
use super::heading;

#[derive(clap::Args)]
pub struct DialectFlag {
    /// Whose input format applies
    ///
    /// uva has a count of cases, each `n m` and its rows, with n up to 1000. kattis and waterloo
    /// have one case, with n up to 1000 and 2000. boards has a count, and then bare boards of --size
    /// with an empty line between them.
    #[arg(long, value_name = "JUDGE", default_value = "uva")]
    #[arg(value_parser = one_of(&Dialect::ALL, |dialect| dialect.name().into()), help_heading = heading::CASES)]
    dialect: Dialect,
}

impl DialectFlag {
    /// The dialect, whose bare boards are of `size`.
    pub fn sized(&self, size: Option<Size>) -> Dialect {
        size.map_or(self.dialect, |size| self.dialect.sized(size))
    }
}

// A doc comment here would replace each subcommand's summary.
#[derive(clap::Args)]
pub struct ScopeFlags {
    #[command(flatten)]
    judge: DialectFlag,

    /// Board size, as N, RxC or A..B [default: varied; 3 for boards]
    #[arg(long, value_name = "SIZE", value_parser = sizes, help_heading = heading::CASES)]
    size: Option<Sizes>,

    /// How many in a row win [default: varied]
    ///
    /// Under --dialect boards, the default is the shorter side, up to 5.
    #[arg(short = 'm', long, value_name = "M", value_parser = win_length, help_heading = heading::CASES)]
    win_length: Option<Rules>,

    /// Only boards of these verdicts or reasons [default: all that fit]
    ///
    /// The list takes x-wins, o-wins, draw and in-progress, or legal for all four; and too-many-x,
    /// too-many-o, both-win, moved-after-win, run-too-long and no-common-move, or error for all six.
    #[arg(long, value_name = "LIST", value_delimiter = ',', hide_possible_values = true)]
    #[arg(value_parser = kinds(), help_heading = heading::CASES)]
    kind: Vec<Kinds>,
}

/// A name on the list of `--kind`.
#[derive(Clone)]
struct Kinds {
    name: String,
    members: Vec<Kind>,
}

fn kinds() -> impl TypedValueParser<Value = Kinds> {
    let group = |kind| if let Kind::Impossible(_) = kind { "error" } else { "legal" };
    let names = Kind::ALL.iter().map(Kind::to_string).chain(["error", "legal"].map(String::from));
    PossibleValuesParser::new(names).map(move |name| {
        let members =
            Kind::ALL.into_iter().filter(|&it| it.to_string() == name || group(it) == name);
        Kinds { members: members.collect(), name }
    })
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

impl ScopeFlags {
    /// The format, and cases of which each kind that is named can be made.
    pub fn resolve(&self, first: Turn) -> Result<(Dialect, Request)> {
        let dialect = self.judge.sized(self.size.as_ref().map(Sizes::largest));
        let (name, limit) = (dialect.name(), dialect.max_side());
        let mut request = Request::new(self.size.clone().unwrap_or(Sizes::MostlySmall(limit)));
        (request.win_length, request.first) = (self.win_length, first);
        if let Dialect::Boards(size) = dialect {
            let is_range = matches!(self.size, Some(Sizes::Squares(_)));
            ensure!(!is_range, "bare boards all have one size: give --size as N or RxC");
            request.sizes = Sizes::One(size);
            request.win_length.get_or_insert(Rules::for_size(size));
        } else if self.size.is_none()
            && self.win_length.is_some_and(|it| it.win_length() > limit as u64)
        {
            bail!("{name} takes m up to {limit}: give --size too, to go beyond it");
        }
        request.check_memory()?;

        let mut generator = Generator::new(0);
        for Kinds { name, members } in &self.kind {
            ensure!(
                members.iter().any(|&kind| generator.can_make(&request, kind)),
                "found no `{name}` board of that size and win length: try another --size or -m"
            );
        }
        if !self.kind.is_empty() {
            request.kinds = self.kind.iter().flat_map(|kinds| kinds.members.clone()).collect();
        }
        Ok((dialect, request))
    }
}

/// A warning, if the flags have made a case that its dialect does not allow.
pub fn limit_warning(dialect: Dialect, case: &Case) -> Option<String> {
    let (cause, name) = (dialect.broken_limit(case)?, dialect.name());
    Some(format!("warning: {cause}, so `validate --dialect {name}` will reject this input"))
}
