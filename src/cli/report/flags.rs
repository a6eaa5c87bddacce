//! The flags that choose how results are written and checked, such as `--json` and `--expect`.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::expect::Expected;
use crate::cli::cases::DoubtfulInput;
use crate::cli::heading;

// The output flags of `classify`, `replay` and `solve`. This is not a doc comment, because clap
// would show a doc comment in place of each subcommand's summary.
#[derive(clap::Args, Default)]
pub struct ReportFlags {
    /// Explain each result, with a picture of the board
    #[arg(long, group = "detail", help_heading = heading::OUTPUT)]
    pub explain: bool,

    /// Write one JSON object per line, with the evidence
    #[arg(long, group = "detail", help_heading = heading::OUTPUT)]
    pub json: bool,

    /// Exit with 1 unless every verdict is on this list, such as legal
    ///
    /// The list is separated by commas, and takes x-wins, o-wins, draw, in-progress and error. The
    /// value legal stands for the first four. A verdict may also be written as in the output, such
    /// as 'X WINS'.
    #[arg(long, value_name = "LIST", value_delimiter = ',', hide_possible_values = true)]
    #[arg(ignore_case = true, help_heading = heading::OUTPUT)]
    pub(super) expect: Vec<Expected>,

    /// With --expect, write nothing to standard output
    #[arg(short, long, requires = "expect", help_heading = heading::OUTPUT)]
    pub(super) quiet: bool,

    /// With --expect, write a JUnit XML report with a test for each file
    #[arg(long, value_name = "FILE", requires = "expect", help_heading = heading::OUTPUT)]
    pub(super) junit: Option<PathBuf>,

    /// Start each verdict line with `FILE:`
    #[arg(short = 'H', long, help_heading = heading::OUTPUT)]
    pub(super) with_filename: bool,
}

/// Adds the value `recorded` to the `--expect` flag and its help, for a command that reads recorded
/// games.
pub fn offer_recorded(expect: clap::Arg) -> clap::Arg {
    let help = format!(
        "{}\n\nThe value recorded accepts every legal game, unless the result on the board differs \
         from the result that its record states.",
        expect.get_long_help().cloned().unwrap_or_default()
    );
    expect.value_parser(Expected::parser_for_games()).long_help(help)
}

impl ReportFlags {
    pub fn has_expect(&self) -> bool {
        !self.expect.is_empty()
    }

    /// Fails if `--expect recorded` is given. Commands that read boards call this, because only a
    /// game record states a result.
    pub fn reject_expect_recorded(&self) -> Result<()> {
        let cause = "a board records no result: `--expect recorded` is for `inarow replay`";
        ensure!(!self.expect.contains(&Expected::Recorded), cause);
        Ok(())
    }

    /// Returns whether `--explain` or `--json` is given.
    pub fn has_details(&self) -> bool {
        self.explain || self.json
    }

    /// Returns how to treat input in which boards may have been missed or misread. It is an error
    /// under `--expect`, and otherwise a warning.
    pub fn doubtful_input(&self) -> DoubtfulInput {
        if self.has_expect() { DoubtfulInput::Refuse } else { DoubtfulInput::Warn }
    }
}
