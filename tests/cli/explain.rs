//! Tests `--explain` by comparing its whole output with the expected text.

use crate::shell::{Shell, check_transcript, run};

#[test]
fn each_verdict_and_reason_reads_as_in_its_transcript() {
    check_transcript(&Shell::new(), include_str!("transcripts/explain.txt"));
}

#[test]
fn pictures_fit_a_screen_whatever_the_board() {
    let text = run("inarow gen --cases 60 --size 20..140 > a.in; inarow gen --cases 10 --size 40x12000 > b.in; inarow --explain a.in b.in").ok();
    assert!(
        text.lines().all(|line| line.chars().count() <= 80 || line.contains(": case ")),
        "{text}"
    );
    assert!(text.split("\n\n").all(|part| part.lines().count() <= 28));
}

#[test]
fn a_board_is_whole_up_to_25_by_25() {
    let cropped = |size| {
        run(&format!("inarow gen --cases 1 --size {size} | inarow --explain"))
            .ok()
            .contains("leaves out")
    };
    assert_eq!(["25", "26x25", "25x26"].map(cropped), [false, true, true]);
}

#[test]
fn colour_is_decided_as_for_the_help() {
    for (settings, coloured) in
        [("", false), ("CLICOLOR_FORCE=1", true), ("CLICOLOR_FORCE=1 NO_COLOR=1", false)]
    {
        for arguments in ["--help", "--explain fixtures/rules.in", "play"] {
            let text = run(&format!("{settings} inarow {arguments}")).ok();
            assert_eq!(text.contains('\x1B'), coloured, "{settings} {arguments}");
        }
    }
}
