//! Parses the output of `--json` with an independent parser, and checks it against the boards.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use serde_json::Value;

use crate::evidence::{Claim, verify};
use crate::oracle::{Cell, Grid};
use crate::shell::{Shell, run};

fn cell(value: &Value) -> Cell {
    serde_json::from_value(value.clone()).unwrap()
}

#[test]
fn the_keys_come_in_their_order() {
    let expected = concat!(
        r#"{"file":"<stdin>","case":1,"line":2,"rows":3,"cols":3,"win_length":3,"verdict":"X WINS","x":3,"o":2,"#,
        r#""next":null,"reason":null,"runs":[{"player":"X","from":[1,3],"to":[3,3],"length":3}],"#,
        r#""last_moves":[[1,3],[2,3],[3,3]],"size":[3,3]}"#,
        "\n"
    );
    run("printf '1\\n3 3\\n..X\\nOOX\\n..X\\n' | inarow --json").is(0, expected, "");
}

#[test]
fn the_evidence_of_thousands_of_boards_holds() {
    let shell = Shell::new();
    let input = shell.run("inarow gen --seed 3 --cases 3000 --size 1..24 | tee many.in").ok();
    let (lines, objects): (Vec<&str>, _) =
        (input.lines().collect(), shell.run("inarow --json --moves many.in").ok());
    assert_eq!(objects.lines().count(), 3000);
    for (index, object) in objects.lines().enumerate() {
        let object: Value = serde_json::from_str(object).unwrap();
        let number = |key: &str| object[key].as_u64().unwrap() as usize;
        let text = |key: &str| object[key].as_str().map(str::to_owned);
        let cells =
            |key: &str| object[key].as_array().map(|cells| cells.iter().map(cell).collect());
        let (line, m) = (number("line"), number("win_length"));
        assert_eq!(
            (number("case"), lines[line - 1]),
            (index + 1, &*format!("{} {m}", number("cols")))
        );

        let grid = Grid::new(lines[line..line + number("rows")].join("\n"));
        let run = |run: &Value| {
            (
                run["player"].as_str().unwrap().as_bytes()[0],
                cell(&run["from"]),
                cell(&run["to"]),
                run["length"].as_u64().unwrap() as usize,
            )
        };
        let runs = object["runs"].as_array().unwrap().iter().map(run).collect();
        let claim = Claim {
            verdict: text("verdict").unwrap(),
            reason: text("reason"),
            runs,
            last_moves: cells("last_moves").unwrap(),
            moves: cells("moves"),
        };
        verify(&grid, m, &claim);
        assert_eq!([number("x"), number("o")], [grid.count(b'X'), grid.count(b'O')]);
        assert_eq!(
            text("next").as_deref(),
            (claim.verdict == "IN PROGRESS").then(|| ["X", "O"][number("x") - number("o")])
        );
    }
}

#[test]
fn next_may_be_either() {
    assert!(
        run("echo XO./.../... | inarow --json --first either").ok().contains(r#""next":"either""#)
    );
}

#[test]
fn any_file_name_gives_valid_json_and_harmless_text() {
    let shell = Shell::new();
    let name = b"a\"\\'\n\x1B[2J\x7F\xC2\x9B\xE2\x80\xAE\xC3\xA9\xFF.in";
    std::fs::write(shell.path(OsStr::from_bytes(name)), "1 1 O 1").unwrap();
    for flags in ["--json", "--explain", "--expect legal"] {
        let ran = shell.run(&format!("inarow {flags} a*.in"));
        assert!(
            ran.stderr.starts_with(r#"inarow: a"\'\n\u{1b}[2J\u{7f}\u{9b}\u{202e}é\xff.in:1:"#),
            "{ran:?}"
        );
        assert!(!(ran.stdout + &ran.stderr).contains(['\x1B', '\x7F', '\u{9B}', '\u{202E}']));
    }
    let line = shell.run("inarow --json a*.in").stdout;
    assert!(line.starts_with(r#"{"file":"a\"\\'\u000a\u001b[2J\u007f\u009b\u202eé"#), "{line}");
    let object: Value = serde_json::from_str(&line).unwrap();
    assert_eq!(object["file"], *String::from_utf8_lossy(name));
}

#[test]
fn a_small_board_that_comes_again_gets_its_own_place_and_game() {
    let objects =
        run("printf '2 2 XO X.\\n2 2 XO X.\\n2 3 XO X.\\n1x4 3 XOX.\\n' | inarow --json").ok();
    let summary = |line| {
        let object: serde_json::Value = serde_json::from_str(line).unwrap();
        ["case", "line", "cols", "verdict"].map(|key| object[key].to_string()).join(" ")
    };
    assert_eq!(
        objects.lines().map(summary).collect::<Vec<_>>(),
        [
            r#"1 1 2 "X WINS""#,
            r#"2 2 2 "X WINS""#,
            r#"3 3 2 "IN PROGRESS""#,
            r#"4 4 4 "IN PROGRESS""#
        ]
    );
}
