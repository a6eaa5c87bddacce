//! Checks the README and the docs: their `console` blocks must be true, and their links must work.
//!
//! A `console` block may run a script from the same page. Such a script is an `sh` or `python` block
//! whose first line is a comment with the script's file name.

use std::fs;
use std::path::{Path, PathBuf};

use crate::shell::{CONSOLE, FLAWED, SUBMISSION, Shell, check_transcript};

/// A console example in the docs is not tested if it uses one of these programs and that program is
/// not installed. CI installs them all.
const OPTIONAL_TOOLS: [&str; 3] = ["jq", "parallel", "python3"];

fn pages() -> Vec<PathBuf> {
    let folders = [".", "docs", "docs/guide", "docs/reference"];
    let entries = folders.into_iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    let paths = entries.map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|it| it == "md")).collect()
}

/// Returns the fenced code blocks of the Markdown `page` that begin with `start`, such as a
/// language tag. The prefix `start` is removed from each.
fn blocks<'a>(page: &'a str, start: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(start))
}

/// Returns a shell in a scratch folder that has the files that the docs' commands use: `examples`,
/// and correct and faulty programs such as `solution` and `my-solution`.
fn shell_with_programs() -> Shell {
    let shell = Shell::new();
    shell.run(&format!("ln -s '{}/examples' .", env!("CARGO_MANIFEST_DIR"))).ok();
    for (name, program, flaw) in [
        ("solution", &SUBMISSION, ""),
        ("my-solution", &FLAWED, "full-is-draw"),
        ("gomoku", &CONSOLE, ""),
        ("my-gomoku", &CONSOLE, "looks-one-way"),
    ] {
        let script = format!("#!/bin/sh\\nexec \"%s\" {flaw}");
        shell
            .run(&format!("printf '{script}' '{}' > {name}; chmod +x {name}", program.display()))
            .ok();
    }
    shell
}

#[test]
fn every_console_block_is_true() {
    let mut checked = 0;
    for page in pages() {
        let shell = shell_with_programs();
        let page = fs::read_to_string(&page).unwrap();
        let scripts = blocks(&page, "sh\n# ").chain(blocks(&page, "python\n# "));
        let scripts = scripts.filter_map(|it| it.split_once('\n'));
        let scripts: Vec<_> = scripts.filter(|(name, _)| !name.contains(' ')).collect();
        scripts.iter().for_each(|(name, text)| fs::write(shell.path(name), text).unwrap());
        for block in blocks(&page, "console\n") {
            let used = scripts.iter().filter(|(name, _)| block.contains(name));
            let commands = used.fold(block.to_owned(), |commands, (_, text)| commands + text);
            let is_missing = |tool: &&str| {
                commands.contains(&format!("{tool} "))
                    && shell.run(&format!("command -v {tool}")).status != 0
            };
            if !OPTIONAL_TOOLS.iter().any(is_missing) {
                check_transcript(&shell, block);
                checked += 1;
            }
        }
    }
    assert!(checked >= 40, "only {checked} blocks were found");
}

/// Returns the anchor that GitHub gives to each heading of `page`.
fn anchors(page: &Path) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap();
    let headings = text.lines().filter_map(|line| Some(line.strip_prefix('#')?.split_once(' ')?.1));
    let anchor = |heading: &str| {
        let dashed = heading.to_lowercase().replace(' ', "-");
        dashed.replace(|it: char| !it.is_alphanumeric() && it != '-', "")
    };
    headings.map(anchor).collect()
}

#[test]
fn every_link_leads_to_a_file_and_a_heading_that_exist() {
    let mut checked = 0;
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        for prose in text.split("```").step_by(2) {
            for link in prose.split("](").skip(1).map(|rest| rest.split(')').next().unwrap()) {
                let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
                let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
                let works = target.exists()
                    && (anchor.is_empty() || anchors(&target).iter().any(|it| it == anchor));
                assert!(works, "{} has the broken link {link}", page.display());
                checked += 1;
            }
        }
    }
    assert!(checked >= 100, "only {checked} links were found");
}
