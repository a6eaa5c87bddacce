//! The extra arguments that testlib's validators and checkers accept, and the files that they
//! write.

use std::ffi::OsString;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use inarow::internals::{Format, Framing, Header, Problem};

use super::heading;
use super::input::Input;
use super::output::{Output, to_stderr};

// The flags with which a testlib harness names a test set or group. This is not a doc comment,
// because clap would show it as the summary of each subcommand that uses these flags.
#[derive(clap::Args)]
#[command(next_help_heading = heading::TESTLIB)]
pub struct GroupFlags {
    /// Ignored, because all test sets have the same limits
    #[arg(long, value_name = "NAME", requires = "protocol", allow_hyphen_values = true)]
    testset: Option<OsString>,

    /// Ignored, because all groups have the same limits
    #[arg(long, value_name = "NAME", requires = "protocol", allow_hyphen_values = true)]
    group: Option<OsString>,
}

/// Rewrites testlib's `-appes` argument of `check` to `--appes`, because clap does not accept a
/// long flag with a single dash.
pub fn respell_appes(arguments: &mut [OsString]) {
    if arguments.get(1).is_some_and(|name| name == "check") {
        let flags = arguments.iter_mut().take_while(|it| *it != "--");
        flags.filter(|it| *it == "-appes" || *it == "-APPES").for_each(|it| *it = "--appes".into());
    }
}

/// Formats a checker's result as the XML report that testlib's `-appes` argument requests.
pub fn appes_report(outcome: &str, message: &str) -> String {
    let text = quick_xml::escape::partial_escape(message.trim_end().replace('\n', " "));
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?><result outcome = \"{outcome}\">{text}</result>\n"
    )
}

// The flags that ask a testlib validator for extra output files. This is not a doc comment, because
// clap would show it as the summary of each subcommand that uses these flags.
#[derive(clap::Args)]
#[command(next_help_heading = heading::TESTLIB)]
pub struct LogFlags {
    /// Write a log of which limits the input reaches
    #[arg(long = "testOverviewLogFileName", value_name = "FILE", requires = "protocol")]
    overview: Option<PathBuf>,

    /// Write a copy of the input with the start of each case marked
    #[arg(long = "testMarkupFileName", value_name = "FILE", requires = "protocol")]
    markup: Option<PathBuf>,

    /// Write only this case of the input
    #[arg(long = "testCase", value_name = "N", requires = "protocol")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    case: Option<u32>,

    /// The file that --testCase writes to
    ///
    /// The FILE of any of these testlib flags may be `stdout` or `stderr`.
    #[arg(long = "testCaseFileName", value_name = "FILE", default_value = "stdout")]
    case_file: PathBuf,
}

impl LogFlags {
    pub fn asks_for_any(&self) -> bool {
        self.overview.is_some() || self.markup.is_some() || self.case.is_some()
    }

    /// Writes the files that testlib's flags request, after the input `text` has passed validation.
    /// `headers` gives the first line, the size and the win length of each case in `text`.
    pub fn write(
        &self,
        text: &[u8],
        headers: &[Header],
        problem: &Problem,
        output: &Output,
    ) -> Result<()> {
        let lines: Vec<&[u8]> = text.split_inclusive(|&byte| byte == b'\n').collect();
        let first_line_of =
            |case: usize| headers.get(case).map_or(lines.len(), |it| it.line as usize - 1);
        let case_text =
            |index: usize| lines[first_line_of(index)..first_line_of(index + 1)].concat();
        if let Some(path) = &self.overview {
            write_log(path, overview(headers, problem)?.as_bytes(), output)?;
        }
        if let Some(path) = &self.markup {
            let mut markup = [&b"MU\xF3\x01"[..], &lines[..first_line_of(0)].concat()].concat();
            for index in 0..headers.len() {
                markup.extend(format!("!c{};", index + 1).bytes().chain(case_text(index)));
            }
            write_log(path, &markup, output)?;
        }
        self.case
            .map_or(Ok(()), |it| write_log(&self.case_file, &case_text(it as usize - 1), output))
    }
}

fn write_log(path: &Path, text: &[u8], output: &Output) -> Result<()> {
    match path.to_str() {
        Some("stdout") => output.write(text)?,
        Some("stderr") => to_stderr(String::from_utf8_lossy(text)),
        _ => std::fs::write(path, text).map_err(|error| anyhow!("{}: {error}", Input(path)))?,
    }
    Ok(())
}

/// Returns testlib's overview log. For each variable of the input format (`m`, `n` and the case
/// count `t`), the log gives its bounds and says whether the input reaches them.
fn overview(headers: &[Header], problem: &Problem) -> Result<String> {
    let limit = *problem.request.sizes.sides().end() as u64;
    let stated_headers = headers.iter().filter(|_| problem.has_headers());
    let n_and_m =
        stated_headers.map(|it| [it.size.rows().max(it.size.cols()) as u64, it.rules.win_length()]);
    let any_case = |predicate: &dyn Fn([u64; 2]) -> bool| n_and_m.clone().any(predicate);
    let mut variables = Vec::new();
    if any_case(&|_| true) {
        variables.push(("m", any_case(&|[_, m]| m == 1), any_case(&|[n, m]| m == n), None));
        variables.push((
            "n",
            any_case(&|[n, _]| n == 1),
            any_case(&|[n, _]| n == limit),
            Some(limit),
        ));
    }
    if matches!(&problem.format, Format::Boards(it) if it.layout().framing == Framing::Count) {
        let count = headers.len() as u64;
        let most = problem.dialect.max_cases;
        variables.push(("t", count == 1, Some(count) == most, most));
    }

    let [mut hits, mut bounds, mut names] = [const { String::new() }; 3];
    for (name, hits_min, hits_max, most) in variables {
        let least = if hits_min { " min-value-hit" } else { "" };
        writeln!(hits, "\"{name}\":{least}{}", if hits_max { " max-value-hit" } else { "" })?;
        let most = most.map_or("?".to_owned(), |most| most.to_string());
        writeln!(bounds, "constant-bounds \"{name}\": 1 {most}")?;
        writeln!(names, "variable \"{name}\"")?;
    }
    Ok(hits + &bounds + &names)
}
