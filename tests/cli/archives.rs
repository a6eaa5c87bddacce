//! Tests `replay` on files with many games, and its advice for forms of record that it cannot read.

use crate::shell::{Shell, check_table, check_transcript, run};

#[test]
fn every_archive_case_holds() {
    check_table("inarow", "archives", 14);
}

#[test]
fn archives_and_notations_read_as_in_their_transcript() {
    check_transcript(&Shell::new(), include_str!("transcripts/records.txt"));
}

#[test]
fn the_advice_for_a_form_that_is_not_read_can_be_followed() {
    let shell = Shell::new();
    let points = [(0, 0), (5, 5), (0, 1), (5, 7), (0, 2), (5, 9), (0, 3), (7, 5), (0, 4)];
    let lines = |line: fn((u8, u8)) -> String| points.map(line).concat();
    let sav = format!("15\r\n15\r\n9\r\n{}", lines(|(row, col)| format!("{row} {col}\r\n")));
    let rec = format!(
        "pbrain-5star.exe\r\nhomo-2\r\n{}0\r\n",
        lines(|(x, y)| format!("{x},{y},250\r\n"))
    );
    std::fs::write(shell.path("game.sav"), sav).unwrap();
    std::fs::write(shell.path("game.rec"), rec).unwrap();
    shell.run("tar -czf games.tgz fixtures/archives/playok-moves.txt").ok();
    for (file, name) in [
        ("game.sav", "Yixin"),
        ("game.rec", "Piskvork"),
        ("fixtures/archives/ccgc.txt", "CCGC"),
        ("games.tgz", "compressed"),
    ] {
        let ran = shell.run(&format!("inarow replay {file}"));
        assert!(ran.status == 2 && ran.stderr.contains(name), "{ran:?}");
        let advice = ran.stderr.split('`').nth(1).unwrap();
        shell.run(&advice.replace("FILE", file)).is(0, "X WINS\n", "");
    }
}

#[test]
fn an_unreadable_game_is_an_error_in_the_junit_report() {
    let ran = run(
        "inarow replay --lines --keep-going -q --expect legal --junit - fixtures/archives/one-bad-game.txt",
    );
    assert!(
        ran.status == 2 && ran.stdout.contains("<error") && ran.stdout.contains("2:7"),
        "{ran:?}"
    );
}

#[test]
fn a_picture_with_letters_is_read_back_as_its_board() {
    for flags in ["", "--from-zero", "--size 19x9"] {
        let replay = format!("echo h8 i9 a1 | inarow replay {flags}");
        let board =
            |output: &str| run(&format!("{replay} {output} | inarow --explain | tail -n +2")).ok();
        assert_eq!(board("--explain"), board("--board"), "{flags}");
    }
}

#[test]
fn an_endless_line_is_refused() {
    let ran = run("inarow replay /dev/zero");
    assert!(ran.status == 2 && ran.stderr.contains("1:1: this line is too long"), "{ran:?}");
}
