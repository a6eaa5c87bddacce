//! Implements `inarow man` and `inarow completions`. Both are generated from the clap definition of
//! the command line.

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
    // The script is generated into memory, because `clap_complete` panics if a write fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut cli, "inarow", &mut script);
    output.write(&script)?;
    Ok(Status::Done)
}

/// Writes a single manual page, with a section for each subcommand.
pub fn man(cli: Command, output: &Output) -> Result<Status> {
    let mut cli = cli.disable_help_subcommand(true);
    cli.build();
    let man = Man::new(cli.clone());
    let mut page = Vec::new();
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    preformatted(Some("SYNOPSIS"), &usage(&cli)).to_writer(&mut page)?;
    man.render_description_section(&mut page)?;
    page.extend(format!(".SH OPTIONS\n{}", render_flags(&cli)?).bytes());
    for part in help_footer(&cli).split("\n\n") {
        let (heading, text) = part.split_once(":\n").unwrap_or(("Notes", part));
        preformatted(Some(&heading.to_uppercase()), text).to_writer(&mut page)?;
    }
    for command in cli.get_subcommands().filter(|command| command.get_name() != "classify") {
        let about = command.get_about().map(ToString::to_string).unwrap_or_default();
        let name = format!("INAROW {}", command.get_name().to_uppercase());
        preformatted(Some(&name), &format!("{about}.\n\n{}", usage(command)))
            .to_writer(&mut page)?;
        page.extend(render_flags(command)?.bytes());
        preformatted(None, &help_footer(command)).to_writer(&mut page)?;
    }
    output.write(&page)?;
    Ok(Status::Done)
}

/// Renders the flags of `command` as roff, with each help heading as a subsection.
fn render_flags(command: &Command) -> Result<String> {
    let mut roff = Vec::new();
    Man::new(command.clone()).render_options_section(&mut roff)?;
    Ok(String::from_utf8(roff)?.replace(".SH OPTIONS\n", "").replace("\n.SH ", "\n.SS "))
}

fn usage(command: &Command) -> String {
    let usage = command.clone().render_usage().to_string();
    usage.trim_start_matches("Usage:").lines().map(str::trim).collect::<Vec<_>>().join("\n")
}

fn help_footer(command: &Command) -> String {
    command.get_after_long_help().map(ToString::to_string).unwrap_or_default()
}

/// Returns roff that prints `text` with its line breaks unchanged. The text becomes a section if
/// `heading` is given, and otherwise a paragraph.
fn preformatted(heading: Option<&str>, text: &str) -> Roff {
    let mut roff = Roff::new();
    roff.control(if heading.is_some() { "SH" } else { "PP" }, heading);
    // The help text is up to 80 columns wide, so the usual indent of a manual page is reduced to
    // one column.
    roff.control("in", ["1n"])
        .control("nf", [])
        .text([roman(text)])
        .control("fi", [])
        .control("in", []);
    roff
}
