//! `inarow man` and `inarow completions`, both made from the arguments' own help.

use anyhow::Result;
use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use crate::cli::output::Output;
use crate::cli::status::Status;

pub const COMPLETIONS_EXAMPLES: &str = "\
Examples:
  inarow completions bash > ~/.local/share/bash-completion/completions/inarow
  inarow completions fish > ~/.config/fish/completions/inarow.fish";

pub const MAN_EXAMPLES: &str = "\
Examples:
  inarow man | man -l -
  inarow man > ~/.local/share/man/man1/inarow.1";

pub fn completions(shell: Shell, mut cli: Command, output: &Output) -> Result<Status> {
    // Into memory first, since the generator panics when a write fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut cli, "inarow", &mut script);
    output.write(&script)?;
    Ok(Status::Done)
}

/// One page for everything, with a section for each subcommand.
pub fn man(cli: Command, output: &Output) -> Result<Status> {
    let mut cli = cli.disable_help_subcommand(true);
    cli.build();
    let (man, mut page) = (Man::new(cli.clone()), Vec::new());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    verbatim(Some("SYNOPSIS"), &usage(&cli)).to_writer(&mut page)?;
    man.render_description_section(&mut page)?;
    page.extend(format!(".SH OPTIONS\n{}", options(&cli)?).bytes());
    for part in notes(&cli).split("\n\n") {
        let (heading, text) = part.split_once(":\n").unwrap_or(("Notes", part));
        verbatim(Some(&heading.to_uppercase()), text).to_writer(&mut page)?;
    }
    for command in cli.get_subcommands().filter(|command| command.get_name() != "classify") {
        let about = command.get_about().map(ToString::to_string).unwrap_or_default();
        let name = format!("INAROW {}", command.get_name().to_uppercase());
        verbatim(Some(&name), &format!("{about}.\n\n{}", usage(command))).to_writer(&mut page)?;
        page.extend(options(command)?.bytes());
        verbatim(None, &notes(command)).to_writer(&mut page)?;
    }
    output.write(&page)?;
    Ok(Status::Done)
}

/// The flags, with their headings as subsections.
fn options(command: &Command) -> Result<String> {
    let mut roff = Vec::new();
    Man::new(command.clone()).render_options_section(&mut roff)?;
    Ok(String::from_utf8(roff)?.replace(".SH OPTIONS\n", "").replace("\n.SH ", "\n.SS "))
}

fn usage(command: &Command) -> String {
    let usage = command.clone().render_usage().to_string();
    usage.trim_start_matches("Usage:").lines().map(str::trim).collect::<Vec<_>>().join("\n")
}

fn notes(command: &Command) -> String {
    command.get_after_long_help().map(ToString::to_string).unwrap_or_default()
}

/// A section with this name, or else a paragraph, that keeps the lines of `text` as they are.
fn verbatim(name: Option<&str>, text: &str) -> Roff {
    let mut roff = Roff::new();
    roff.control(if name.is_some() { "SH" } else { "PP" }, name);
    // The help is 80 columns wide, and leaves no room for the usual indent.
    roff.control("in", ["1n"])
        .control("nf", [])
        .text([roman(text)])
        .control("fi", [])
        .control("in", []);
    roff
}
