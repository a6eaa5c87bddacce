//! Writes the JUnit XML report for `--junit`, which CI systems display as a list of tests.

use std::io;
use std::path::Path;

use anyhow::Result;
use inarow::internals::escape;
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::atomic_file;
use super::input::Input;
use super::output::Output;

/// The path given with `--junit`, or `None` if no report was requested.
pub struct JunitFile<'a>(pub Option<&'a Path>);

/// One `testcase` element of a JUnit report.
pub struct Test {
    pub name: String,
    pub result: TestResult,
}

/// The result of one JUnit test. The string of a failure or error explains what went wrong, and its
/// first line is used as the summary.
pub enum TestResult {
    Passed,
    /// The check ran and found a fault.
    Failed(String),
    /// The check could not run, for example because an input is malformed.
    Error(String),
}

impl JunitFile<'_> {
    pub fn is_given(&self) -> bool {
        self.0.is_some()
    }

    /// Fails if the report cannot be written or would overwrite one of `inputs`. Call this before
    /// the real work, so that the user learns of the problem early.
    pub fn check<'a>(&self, inputs: impl IntoIterator<Item = Input<'a>>) -> Result<()> {
        self.0.map_or(Ok(()), |path| atomic_file::check_writable(path, inputs))
    }

    /// Writes the report if `--junit` was given, and otherwise does nothing.
    pub fn write(&self, suite: &str, tests: &[Test], output: &Output) -> Result<()> {
        let Some(path) = self.0 else { return Ok(()) };
        // The report may be directed to stdout, where it must appear even under `--quiet`.
        output.unmute();
        atomic_file::write(path, &String::from_utf8(to_xml(suite, tests)?)?, output)
    }
}

fn to_xml(suite: &str, tests: &[Test]) -> io::Result<Vec<u8>> {
    let suite = escape_control_characters(suite);
    let count = |is_counted: fn(&TestResult) -> bool| {
        tests.iter().filter(|test| is_counted(&test.result)).count().to_string()
    };
    let totals = [
        ("tests", count(|_| true)),
        ("failures", count(|result| matches!(result, TestResult::Failed(_)))),
        ("errors", count(|result| matches!(result, TestResult::Error(_)))),
    ];
    let totals = || totals.iter().map(|(name, count)| (*name, count.as_str()));

    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("testsuites").with_attributes(totals()).write_inner_content(|xml| {
        let element = xml.create_element("testsuite").with_attribute(("name", suite.as_str()));
        let write_tests = |xml: &mut _| tests.iter().try_for_each(|it| write_test(xml, &suite, it));
        element.with_attributes(totals()).write_inner_content(write_tests).map(drop)
    })?;
    let mut text = xml.into_inner();
    text.push(b'\n');
    Ok(text)
}

fn write_test(xml: &mut Writer<Vec<u8>>, suite: &str, test: &Test) -> io::Result<()> {
    let name = escape_control_characters(&test.name);
    let element =
        xml.create_element("testcase").with_attributes([("name", &*name), ("classname", suite)]);
    let (tag, text) = match &test.result {
        TestResult::Passed => return element.write_empty().map(drop),
        TestResult::Failed(text) => ("failure", escape_control_characters(text)),
        TestResult::Error(text) => ("error", escape_control_characters(text)),
    };
    let summary = text.lines().next().unwrap_or_default();
    let write_fault = |xml: &mut Writer<_>| {
        let fault = xml.create_element(tag).with_attribute(("message", summary));
        fault.write_text_content(BytesText::new(&text)).map(drop)
    };
    element.write_inner_content(write_fault).map(drop)
}

/// Escapes control characters in the same way as error messages do, because XML cannot represent
/// most of them. Line breaks are kept.
fn escape_control_characters(text: &str) -> String {
    text.lines().map(|line| escape(line.as_bytes())).collect::<Vec<_>>().join("\n")
}
