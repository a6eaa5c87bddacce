//! The `console` blocks of the README and the docs are transcripts, and must be true.

use std::path::PathBuf;

use crate::shell::{FLAWED, SUBMISSION, Shell, check_transcript};

/// Blocks that use one of these are checked where it is installed, as it is in CI.
const OPTIONAL_TOOLS: [&str; 2] = ["jq", "parallel"];

#[test]
fn every_console_block_is_true() {
    let pages = std::fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    let mut checked = 0;
    for page in pages.chain([PathBuf::from("README.md")]) {
        let shell = Shell::new();
        let programs = format!(
            "ln -s '{}' solution; printf '#!/bin/sh\\nexec \"%s\" full-is-draw' '{}' > my-solution",
            SUBMISSION.display(),
            FLAWED.display()
        );
        shell.run(&format!("{programs}; chmod +x my-solution")).ok();
        for block in std::fs::read_to_string(&page).unwrap().split("```console\n").skip(1) {
            let block = block.split_once("```").unwrap().0;
            let lacks = |tool: &&str| {
                block.contains(&format!("{tool} "))
                    && shell.run(&format!("command -v {tool}")).status != 0
            };
            if !OPTIONAL_TOOLS.iter().any(lacks) {
                check_transcript(&shell, block);
                checked += 1;
            }
        }
    }
    assert!(checked >= 10, "only {checked} blocks were found");
}
