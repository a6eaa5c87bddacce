//! Interprets the positional arguments of `inarow check`, whose meaning depends on `--protocol`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use inarow::internals::{Comparison, Dialect, plural, quote};

use crate::cli::input::Input;
use crate::cli::status::Protocol;

pub const USAGE: &str = "\
inarow check [OPTIONS] INPUT [OUTPUT]
       inarow check --protocol testlib INPUT OUTPUT [ANSWER [REPORT [-appes]]]
       inarow check --protocol kattis INPUT ANSWER FEEDBACK [FLAG]... < OUTPUT";

/// The files and the comparison rules that the positional arguments of `check` select.
pub struct Invocation<'a> {
    pub input: Input<'a>,
    /// The output of the program being checked.
    pub program_output: Input<'a>,
    /// The jury's answer file, if the harness passed one.
    pub answer: Option<Input<'a>>,
    /// The file in which the harness expects the checker's message.
    pub report: Option<PathBuf>,
    pub comparison: Comparison,
}

impl<'a> Invocation<'a> {
    pub fn new(
        protocol: Option<Protocol>,
        files: &'a [PathBuf],
        dialect: &Dialect,
    ) -> Result<Self> {
        let plain = |input: &'a Path, program_output| Self {
            input: Input(input),
            program_output,
            answer: None,
            report: None,
            comparison: dialect.comparison.lenient(),
        };
        let invocation = match (protocol, files) {
            (None, [input]) => plain(input, Input::stdin()),
            (None, [input, program_output]) => plain(input, Input(program_output)),
            (Some(Protocol::Testlib), [input, program_output, rest @ ..]) if rest.len() <= 2 => {
                Self {
                    answer: rest.first().map(|answer| Input(answer)),
                    report: rest.get(1).cloned(),
                    comparison: Comparison::Testlib,
                    ..plain(input, Input(program_output))
                }
            }
            (Some(Protocol::Kattis), [input, answer, feedback, flags @ ..]) => Self {
                answer: Some(Input(answer)),
                report: Some(feedback.join("judgemessage.txt")),
                comparison: kattis_comparison(flags)?,
                ..plain(input, Input::stdin())
            },
            _ => {
                bail!("the protocol does not take {}\nUsage: {USAGE}", plural(files.len(), "file"))
            }
        };
        let on_stdin = invocation.files().filter(|file| file.is_stdin()).count();
        ensure!(on_stdin <= 1, "only one of the files can be standard input");
        Ok(invocation)
    }

    /// Returns the files that `check` reads: the input, the program's output and the jury's answer
    /// file, if any.
    pub fn files(&self) -> impl Iterator<Item = Input<'a>> {
        [self.input, self.program_output].into_iter().chain(self.answer)
    }
}

/// Parses the flags of Kattis's default output validator. The float tolerances are accepted but
/// have no effect, because answers are compared as words.
fn kattis_comparison(flags: &[PathBuf]) -> Result<Comparison> {
    let (mut case_sensitive, mut space_change_sensitive) = (false, false);
    let mut flags = flags.iter().map(|flag| flag.to_string_lossy());
    while let Some(flag) = flags.next() {
        match &*flag {
            "case_sensitive" => case_sensitive = true,
            "space_change_sensitive" => space_change_sensitive = true,
            "float_tolerance" | "float_relative_tolerance" | "float_absolute_tolerance" => {
                let is_number = flags.next().is_some_and(|it| it.parse::<f64>().is_ok());
                ensure!(is_number, "expected a number after `{flag}`");
            }
            _ => bail!(
                "expected `case_sensitive`, `space_change_sensitive` or a float tolerance, found {}",
                quote(flag.as_bytes())
            ),
        }
    }
    Ok(Comparison::Kattis { case_sensitive, space_change_sensitive })
}
