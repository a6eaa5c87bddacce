//! The input of `--from`.

use anyhow::{Result, bail, ensure};
use inarow::internals::{
    Dialect, Kind, ReaderSettings, Request, Sizes, Trailing, plural, validate,
};
use inarow::{Case, Reader};

use crate::cli::input::Input;
use crate::cli::output::Output;

/// Its cases, which must lie within `request`, since shrinking will.
pub fn read_cases(
    input: Input<'_>,
    dialect: Dialect,
    request: &Request,
    output: &Output,
) -> Result<Vec<Case>> {
    let text = input.read(output)?;
    let mut reader = Reader::new(&text[..]).with_trailing(Trailing::Refuse);
    // Left to its own default of 3, the reader names the size that a wider board needs.
    if let Sizes::One(size) = request.sizes
        && (size.rows(), size.cols()) != (3, 3)
    {
        reader = reader.with_size(size);
    }
    if let Some(rules) = request.win_length {
        reader = reader.with_rules(rules);
    }
    let cases: Vec<Case> = reader.collect::<Result<_, _>>().map_err(|error| input.blame(error))?;
    let (name, fault) = (dialect.name(), validate(&text[..], dialect, drop).err());
    if let Some(first) = cases.first().filter(|_| fault.is_some()) {
        let mut others = Dialect::ALL.into_iter().map(|other| other.sized(first.board.size()));
        if let Some(other) =
            others.find(|&other| other.name() != name && validate(&text[..], other, drop).is_ok())
        {
            bail!(
                "{input}: the file is not in the dialect {name}: add `--dialect {}`",
                other.name()
            );
        }
    }
    let fits = cases.len() == 1 || (cases.len() > 1 && dialect.is_counted());
    ensure!(fits, "{input}: a {name} file cannot hold {}", plural(cases.len(), "case"));
    if let Some(Case { line, number, board, rules, sides, .. }) =
        cases.iter().find(|case| !request.admits(case))
    {
        let (m, kind) = (rules.win_length(), Kind::of(&rules.judge(board)));
        bail!(
            "{input}:{line}:1: case {number} has `--size {sides} -m {m} --kind {kind}`, which the flags rule out"
        );
    }
    if let Some(fault) = fault {
        output.report(format_args!(
            "warning: {}; the solution gets a valid file of these cases",
            input.blame(fault)
        ))?;
    }
    Ok(cases)
}
