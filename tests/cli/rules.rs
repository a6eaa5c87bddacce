//! Tests gravity, standard, caro, Renju and `--as-is` in every command that takes them.

use crate::shell::{Shell, check_table, check_transcript, run};

const PLAIN_WIN: &str = ".......\n.......\n.......\n.......\nOOO....\nXXXX...\n";

#[test]
fn the_table_of_cases_holds() {
    check_table("inarow", "rules", 12);
}

#[test]
fn each_command_says_what_it_should() {
    check_transcript(&Shell::new(), include_str!("transcripts/rules.txt"));
}

/// Judges `text` under gravity, and returns the size, win length and verdict of each board.
fn under_gravity(text: &str) -> Vec<String> {
    let shell = Shell::new();
    std::fs::write(shell.path("boards"), text).unwrap();
    let summary = |line: &str| {
        let board: serde_json::Value = serde_json::from_str(line).unwrap();
        format!("{} {} {}", board["size"], board["win_length"], board["verdict"])
    };
    shell.run("inarow --rule gravity --json boards").ok().lines().map(summary).collect()
}

#[test]
fn a_board_that_shows_no_size_is_one_of_connect_four() {
    let word = PLAIN_WIN.replace('\n', "");
    let numbers =
        word.chars().map(|it| ".XO".find(it).unwrap().to_string()).collect::<Vec<_>>().join(",");
    for (text, count) in [
        (PLAIN_WIN.to_owned(), 1),
        (PLAIN_WIN.repeat(3), 3),
        (format!("2\n{PLAIN_WIN}\n{PLAIN_WIN}").replace('\n', "\r\n"), 2),
        (format!("{PLAIN_WIN}1234567\n"), 1),
        (format!("{word}\n{word}\n"), 2),
        (format!("[{numbers}]\n"), 1),
        (format!("{{\"board\": [{numbers}], \"mark\": 1}}\n"), 1),
        (format!("{numbers}\n{numbers}\n"), 2),
    ] {
        assert_eq!(under_gravity(&text), vec![r#"[6,7] 4 "X WINS""#; count], "{text}");
    }
}

#[test]
fn a_board_that_is_drawn_keeps_its_size_under_gravity() {
    for (text, expected) in [
        (format!(".......\n{PLAIN_WIN}"), r#"[7,7] 4 "X WINS""#),
        (format!(".......\r\n{}", PLAIN_WIN.replace('\n', "\r\n")), r#"[7,7] 4 "X WINS""#),
        (PLAIN_WIN[8..].to_owned(), r#"[5,7] 4 "X WINS""#),
        ("...\nOO.\nXXX\n".to_owned(), r#"[3,3] 3 "X WINS""#),
        (format!("6x7 5\n{PLAIN_WIN}"), r#"[6,7] 5 "IN PROGRESS""#),
    ] {
        assert_eq!(under_gravity(&text), [expected], "{text}");
    }
}

#[test]
fn a_first_board_that_looks_like_connect_four_gets_a_warning_that_fails_no_check() {
    let warns = |line: &str| {
        let ran = run(&format!("cd fixtures/rules; {line}"));
        assert_eq!(ran.status, 0, "{line}: {ran:?}");
        ran.stderr.matches("`--rule gravity`").count()
    };
    for line in [
        "inarow --expect legal plain-win.txt",
        "cat plain-win.txt plain-win.txt | inarow --json",
        "echo X WINS | inarow check plain-win.txt",
        "inarow play --from no-order.txt",
        "tail -n 6 plain-win.txt | inarow",
    ] {
        assert_eq!(warns(line), 1, "{line}");
    }
    for line in [
        "inarow --rule freestyle plain-win.txt",
        "inarow --shape L4 plain-win.txt",
        "cat floating.txt plain-win.txt | inarow",
        "sed 's/ 4/ 5/' plain-win.txt | inarow",
    ] {
        assert_eq!(warns(line), 0, "{line}");
    }
}

#[test]
fn columns_are_read_however_they_are_parted() {
    let board = |record: &str, flags: &str| {
        run(&format!("printf '{record}' | inarow replay --rule gravity --board {flags}")).stdout
    };
    let expected = "6x7 4\n.......\n.......\n.......\n.......\n...O...\n..OXX..\n";
    for record in [
        "4453",
        "4453 # a remark\\r\\n",
        "4 4 5 3",
        "4,4,5,3\\n",
        "4-4-5-3",
        "4\\n4\\n5\\n3\\n",
        "1. 4 4 2. 5 3 *",
        "[4, 4, 5, 3]",
        "[[6,4],[5,4],[6,5],[6,3]]",
        "d1 d2 e1 c1",
    ] {
        assert_eq!(board(record, ""), expected, "{record}");
    }
    assert_eq!(board("3342", "--from-zero"), expected);
    // On a board with ten or more columns, `12` means column 12, not columns 1 and 2.
    assert_eq!(board("12 1", "--size 1x12"), "1x12 1\n...........X\n");
    run("echo 4 12 | inarow replay --rule gravity").is(0, "ERROR\n", "");
}

#[test]
fn a_board_that_is_not_settled_loses_no_earlier_verdict() {
    // Build a gravity board that exceeds the judge's step limit. Its bottom row is all O, so X
    // cannot have started, but the rows above can be taken back in too many orders to try.
    let rows = ["XO".repeat(6), "OX".repeat(6)].map(|row| row + "\n").concat().repeat(5);
    let shell = Shell::new();
    let text = format!("6x7 4\n{PLAIN_WIN}12 13\n{rows}{}\n{}\n", "X".repeat(12), "O".repeat(12));
    std::fs::write(shell.path("hard.in"), text).unwrap();
    let ran = shell.run("inarow --rule gravity hard.in");
    assert_eq!((ran.status, &ran.stdout[..]), (2, "X WINS\n"));
    assert!(
        ran.stderr.starts_with("inarow: hard.in:8:1: case 2: this board is not settled"),
        "{ran:?}"
    );
}

#[test]
fn our_own_pictures_are_read_back() {
    for (rule, file) in
        [("gravity", "floating"), ("gravity", "buried-win"), ("renju", "forbidden-block")]
    {
        let explain = format!("inarow --rule {rule} --explain");
        let once = run(&format!("{explain} < fixtures/rules/{file}.txt")).ok();
        let twice = run(&format!("{explain} --moves < fixtures/rules/{file}.txt | {explain}")).ok();
        assert_eq!(
            once.split_once(": case"),
            twice.split_once(": case").map(|it| ("<stdin>:1", it.1))
        );
    }
}

#[test]
fn an_exact_layout_takes_its_size_from_the_rule() {
    let line = "tail -n 6 fixtures/rules/plain-win.txt | inarow --rule gravity --layout one";
    run(line).is(0, "X WINS\n", "");
}
