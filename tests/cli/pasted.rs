//! Tests the command on pasted boards: the fixtures, the pictures that inarow itself prints, and
//! the flags that its messages suggest.

use serde_json::Value;

use crate::shell::{Shell, check_table, run};

#[test]
fn every_sample_gives_its_result() {
    check_table("inarow", "pasted", 36);
    check_table("inarow", "reader", 20);
}

#[test]
fn what_explain_draws_reads_back_with_its_game() {
    let shell = Shell::new();
    for size in ["1..25", "1x7", "7x1", "2x25", "12x3"] {
        shell.run(&format!("inarow gen --cases 150 --size {size} > 'a|b, [1].in'")).ok();
        let facts = |command: &str| -> Vec<Value> {
            let objects = shell.run(&format!("{command} | inarow --json --moves")).ok();
            let mut objects: Vec<Value> = objects.lines().map(|it| it.parse().unwrap()).collect();
            objects.iter_mut().for_each(|object| object["line"] = Value::Null);
            objects
        };
        for colour in ["", "CLICOLOR_FORCE=1"] {
            let explained = facts(&format!("{colour} inarow --explain --moves a*.in"));
            assert!(explained.len() == 150 && explained == facts("cat a*.in"), "{size}");
        }
    }
}

#[test]
fn what_play_draws_reads_back_and_a_cropped_picture_is_refused() {
    run("echo '1 1/1 1/2 3/what/2 2' | inarow play --size 2x3 | inarow").is(
        0,
        "IN PROGRESS\nIN PROGRESS\nIN PROGRESS\nX WINS\n",
        "",
    );
    let last = run("echo 50 50 | inarow play --size 50 | tail -n 55 | inarow --json --moves");
    assert!(last.stdout.contains("\"moves\":[[50,50]],"), "{last:?}");
    for size in ["26x5", "5x26", "40"] {
        for cut in ["cat", "grep -v '[a-z]'"] {
            let ran = run(&format!(
                "inarow gen --cases 1 --size {size} | inarow --explain | {cut} | inarow"
            ));
            assert!(
                ran.status == 2
                    && ran.stdout.is_empty()
                    && (cut != "cat" || ran.stderr.contains("left out")),
                "{ran:?}"
            );
        }
    }
}

/// Each ambiguous input gets a message that suggests flags. This test runs the input again with each
/// suggested flag, and checks the verdicts.
#[test]
fn each_piece_of_advice_gives_the_verdicts_of_its_reading() {
    let square = "XXXX\\nOOO.\\n....\\n....\\n";
    let cases: [(&str, &[(&str, &str)]); 27] = [
        (
            "oxx\\n   \\nxoo\\n\\n   \\nxox\\n   \\n",
            &[("--marks 'X,O, '", "IN PROGRESS;IN PROGRESS"), ("--marks X,O,.", "DRAW")],
        ),
        ("X O\\nXO\\nX\\n", &[("--marks 'X,O, '", "X WINS")]),
        ("X   O\\nX O  \\nX    \\n", &[("--marks 'X,O, '", "X WINS")]),
        ("XXXOO....\\n", &[("--size 3", "X WINS"), ("--size 1x9", "ERROR")]),
        ("x,x,x,o,o,,,,,won\\n", &[("--size 3", "X WINS")]),
        (
            "x,x,x,o,o,,,,\\nx,,,,,,,,\\n",
            &[("--size 3", "X WINS;IN PROGRESS"), ("--size 2x9", "ERROR")],
        ),
        (&square.repeat(2), &[("--size 4", "X WINS;X WINS"), ("--size 8x4", "ERROR")]),
        ("XO.\\nXO.\\n...\\nX..\\n", &[("--size 4x3", "IN PROGRESS")]),
        ("X,O,X,\\nX,O,O,\\nO,X,X,\\n", &[("--size 3", "DRAW"), ("--size 3x4", "IN PROGRESS")]),
        ("X,O,,\\nX,O,,\\nX,,,\\n", &[("--size 3", "X WINS"), ("--size 3x4", "X WINS")]),
        ("X,O,\\nX,O,\\nX,,\\n,,\\n,,\\n", &[("--size 3", "X WINS"), ("--size 5x3", "X WINS")]),
        ("0,1,2\\n1,2,0\\n1,2,0\\n1,0,0\\n", &[("--size 3", "X WINS"), ("--size 4x3", "X WINS")]),
        (
            "[1,1,1,1]\\n[2,2,2,0]\\n[0,0,0,0]\\n[0,0,0,0]\\n",
            &[("--size 4x4", "X WINS"), ("--size 2", "ERROR;ERROR;IN PROGRESS;IN PROGRESS")],
        ),
        ("XXXX\\nOOO.\\n\\n....\\n....\\n", &[("--size 2x4", "ERROR;IN PROGRESS")]),
        ("XOX\\nXOO\\nOXX\\n---\\nX..\\n...\\n...\\n", &[("--marks X,O,.", "DRAW;IN PROGRESS")]),
        ("X|O|X|\\nX|O|O|\\nO|X|X|\\n", &[("--size 3", "DRAW"), ("--size 3x4", "IN PROGRESS")]),
        ("X,O,X\\nX,O,O\\nO,X,X\\n\\n,,\\n,,\\n,,\\n", &[("--marks X,O,", "DRAW;IN PROGRESS")]),
        (
            "...\\n...\\n...\\n\\n---\\n.X.\\n---\\n",
            &[("--marks X,O,-", "IN PROGRESS;IN PROGRESS")],
        ),
        ("{\"board\": \"XXXOO    \"}\\n", &[("--size 3", "X WINS")]),
        ("XO##\\nOX##\\n####\\n####\\n", &[("--marks 'X,O,#'", "IN PROGRESS")]),
        ("****\\n****\\nXOXO\\nOXOX\\n", &[("--marks 'X,O,*'", "IN PROGRESS")]),
        ("O X O\\nO X X\\n     \\n", &[("--marks 'X,O, '", "IN PROGRESS")]),
        ("1,1,1,2,2,0,0,0,0,1\\n1,2,0,0,0,0,0,0,0,0\\n", &[("--size 3", "X WINS;IN PROGRESS")]),
        (
            "  | O | X | \\n  | O | X | \\n  |   | X | \\n",
            &[("--size 3", "X WINS"), ("--size 3x4", "X WINS")],
        ),
        ("moves = [[1,0],[2,1]]\\n", &[("--size 2", "X WINS")]),
        ("X...\\n", &[("--size 2", "IN PROGRESS")]),
        ("X|O|.|.|.\\n", &[("--size 1x5", "ERROR")]),
    ];
    for (text, readings) in cases {
        let first = run(&format!("printf '{text}' | inarow --expect legal,error"));
        assert_eq!(first.status, 2, "{text}: {first:?}");
        for (advice, verdicts) in readings {
            assert!(first.stderr.contains(&format!("`{advice}`")), "{text}: {first:?}");
            let ran = run(&format!("printf '{text}' | inarow --expect legal,error {advice}"));
            assert_eq!(
                (ran.status, ran.stdout.trim_end().replace('\n', ";")),
                (0, verdicts.to_string()),
                "{text} {advice}: {ran:?}"
            );
        }
    }
}

#[test]
fn an_assumed_win_length_is_named_once() {
    let warnings = |size: &str, flags: &str| {
        let boards = format!("inarow gen --cases 3 --size {size} | sed 's/^[0-9].*//'");
        run(&format!("{boards} | inarow {flags}")).stderr.matches("`-m`").count()
    };
    assert_eq!(["3", "4", "14", "15", "6x7"].map(|size| warnings(size, "")), [0, 1, 1, 0, 1]);
    assert_eq!(
        [("4", "--size 4"), ("6x7", "--size 6x7"), ("6x7", "-m 4")]
            .map(|(size, flags)| warnings(size, flags)),
        [0, 1, 0]
    );
}

#[test]
fn an_index_before_each_board_is_no_cell() {
    for text in [
        ",0,1,2,3,4,5,6,7,8\n0,1,1,1,2,2,0,0,0,0",
        "no,a,b,c,d,e,f,g,h,i\n1,1,1,1,2,2,0,0,0,0",
        "id,a1,a2,a3,b1,b2,b3,c1,c2,c3\n1,1,1,1,2,2,0,0,0,0",
        "1,X,X,X,O,O,,,,",
        "0,1,2,3,4,5,6,7,8,label\n1,1,1,2,2,0,0,0,0,1",
    ] {
        run(&format!("echo '{text}' | inarow --size 3")).is(0, "X WINS\n", "");
    }
    assert_eq!(run("echo 5,1,0,0,2,0,0,0,0,1 | inarow --size 3").status, 2);
    let ran = run("echo 0,1,1,1,2,2,0,0,0,0/1,1,2,0,0,0,0,0,0,0 | inarow --size 3");
    assert!(ran.stderr.contains("if the first is an index, leave it out"), "{ran:?}");
}

#[test]
fn spaces_as_cells_need_a_size_where_rows_are_trimmed_or_spaced() {
    for text in ["   X/X  O  O", "   X   /X  O  O"] {
        let flags = "--marks 'X,O, ' --expect legal,error";
        let ran = run(&format!("echo '{text}' | inarow {flags}"));
        assert!(ran.status == 2 && ran.stderr.contains("`--size"), "{ran:?}");
        let ran = run(&format!("echo '{text}' | inarow {flags} --size 2x3 -m 3"));
        ran.is(0, "IN PROGRESS\n", "");
    }
}

#[test]
fn marks_apply_under_a_header_and_may_swap_the_sides() {
    run("echo 2/3 3/bw-/Bw./b--/1 1/w | inarow --marks b,w,-").is(0, "X WINS\nERROR\n", "");
    run("echo ox./ox./o.. | inarow --marks O,X,.").is(0, "X WINS\n", "");
    run("echo '[[-1,1,0],[-1,1,0],[-1.0,0,0]]' | inarow --marks -1,1,0").is(0, "X WINS\n", "");
    for marks in ["x,o", "x,x,.", ",o,.", "x,o,b,c"] {
        assert!(run(&format!("inarow --marks {marks}")).stderr.starts_with("error: "), "{marks}");
    }
}

#[test]
fn a_flag_that_the_input_overrides_costs_one_warning_and_fails_no_check() {
    let two = "2/2 2/XO/../2 2/XO/..";
    for (input, flags, warning) in [
        (two, "-m 3", "`-m 3` is ignored: if `2 2` means rows and columns, write `2x2 3`\n"),
        (two, "--size 3", "so `--size` is ignored\n"),
        (two, "--size 3 -m 1", "so `--size` and `-m 1` are ignored: if"),
        (r#"{"board":["XO",".."],"win_length":2}"#, "-m 3", "so `-m 3` is ignored\n"),
    ] {
        let ran = run(&format!("echo '{input}' | inarow {flags} --expect in-progress"));
        let is_warned_once = ran.stderr.lines().count() == 1 && ran.stderr.contains(warning);
        assert!(ran.status == 0 && is_warned_once, "{ran:?}");
    }
    run(&format!("echo '{two}' | inarow --size 2 -m 2")).is(0, "IN PROGRESS\nIN PROGRESS\n", "");
    let shape = run(&format!("echo '{two}' | inarow --shape I3"));
    assert!(shape.status == 2 && !shape.stderr.contains("`-m"), "{shape:?}");
}

#[test]
fn a_record_in_place_of_a_board_names_replay() {
    let shell = Shell::new();
    let files = ["game.psq", "records/two-games.sgf", "records/renjunet.rif", "records/moves.json"];
    let texts =
        ["h8 i9 h9", "1. h8 i9", "h8,i9,g7", "8 8/9 9/8 9", "8,8/9,9", r#"{"moves":[[1,1]]}"#];
    let commands = (files.iter().map(|file| format!("inarow fixtures/{file}")))
        .chain(texts.iter().map(|text| format!("echo '{text}' | inarow")));
    for command in commands {
        let ran = shell.run(&command);
        assert!(ran.stderr.contains("`inarow replay`"), "{command}: {ran:?}");
    }
}

#[test]
fn a_board_in_place_of_a_file_name_shows_the_pipe() {
    for (argument, pipe) in [
        ("XOX/.O./X..", "`echo 'XOX/.O./X..' | inarow`"),
        ("'[[1,0,0],[0,2,0],[0,0,0]]'", "`echo '[[1,0,0],[0,2,0],[0,0,0]]' | inarow`"),
        ("XOX.O.X..", "`echo 'XOX.O.X..' | inarow --size 3`"),
    ] {
        let ran = run(&format!("inarow {argument}"));
        assert!(ran.status == 2 && ran.stderr.contains(pipe), "{ran:?}");
    }
    for name in ["x.in", "../x", "0", "boards/xo"] {
        assert!(!run(&format!("inarow {name}")).stderr.contains("echo"), "{name}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_big_pasted_board_gets_a_verdict_or_a_message_under_a_memory_limit() {
    let shell = Shell::new();
    shell.run("yes \"$(printf '0,%.0s' $(seq 1999))0\" | head -n 2000 > big.csv").ok();
    shell.run("sed 's/.*/[&],/; 1s/^/[/; $s/,$/]/' big.csv > big.json").ok();
    // Find the smallest memory limit under which inarow can judge a tiny board. The limits for the
    // big board are set relative to it.
    let starts = |limit: &usize| {
        shell.run(&format!("ulimit -v {limit}; echo X../.../... | inarow")).status == 0
    };
    let least = (4000..).step_by(2000).find(starts).unwrap();
    for file in ["big.csv", "big.json"] {
        shell.run(&format!("ulimit -v {}; inarow {file}", least + 24_000)).is(
            0,
            "IN PROGRESS\n",
            "",
        );
        for room in [2000, 5000, 9000, 12_000] {
            let ran = shell.run(&format!("ulimit -v {}; inarow {file}", least + room));
            assert!(
                ran.status == 2 && ran.stderr.contains("out of memory"),
                "{file}, {room}: {ran:?}"
            );
        }
    }
}
