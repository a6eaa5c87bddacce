//! Tests `stress --layout moves` against correct and faulty console games.

use serde_json::Value;

use crate::oracle::Grid;
use crate::shell::{CONSOLE, Ran, Shell, run};

fn stress(flags: &str, arguments: &str) -> Ran {
    run(&format!("inarow stress --layout moves {flags} -- '{}' {arguments}", CONSOLE.display()))
}

/// Returns the naive oracle's verdict on a list of moves, and asserts that the game ends exactly
/// at the last move.
fn verdict(moves: &str) -> &'static str {
    let mut grid = Grid { rows: vec![vec![b'.'; 15]; 15] };
    for (line, player) in moves.lines().zip([b'X', b'O'].into_iter().cycle()) {
        assert_eq!(grid.judge(5).kind, "in-progress");
        let numbers: Vec<usize> = line.split(' ').map(|it| it.parse().unwrap()).collect();
        assert_eq!(std::mem::replace(&mut grid.rows[numbers[0] - 1][numbers[1] - 1], player), b'.');
    }
    grid.judge(5).verdict()
}

#[test]
fn a_right_program_with_prompts_and_pictures_passes() {
    for (flags, habit) in [("", ""), ("--from-zero", "from-zero silent")] {
        let ran = stress(&format!("--timeout 3600 {flags}"), habit);
        assert!(ran.status == 0 && ran.stderr.starts_with("no failure in "), "{ran:?}");
    }
}

#[test]
fn each_classic_mistake_is_caught_and_shrunk_to_the_fewest_moves() {
    for (flaw, result, fewest_moves) in [
        ("looks-one-way", "wrong-answer", 9),
        ("no-antidiagonal", "wrong-answer", 9),
        ("no-last-column", "wrong-answer", 9),
        ("one-diagonal-is-left-out", "wrong-answer", 9),
        ("wants-an-open-end", "wrong-answer", 9),
        ("runs-off-the-bottom", "crash", 9),
        // With this bug, the program sees five in a row that wrap around an edge. X needs nine
        // moves to build such a false line, and the game must still end in a real win, which takes
        // one more move.
        ("rows-wrap", "wrong-answer", 10),
        ("negative-index", "wrong-answer", 10),
        ("skips-gaps", "wrong-answer", 10),
        ("count-is-not-reset", "wrong-answer", 10),
        ("exactly-five", "wrong-answer", 11),
        ("no-draw", "wrong-answer", 225),
        ("draw-comes-first", "wrong-answer", 225),
    ] {
        let ran = stress("--timeout 3600 --json", &format!("{flaw} silent"));
        let found: Value = serde_json::from_str(&ran.stdout).unwrap();
        let input = found["input"].as_str().unwrap_or_else(|| panic!("{flaw} is missed"));
        assert_eq!((ran.status, &found["result"]), (1, &Value::from(result)), "{flaw}");
        assert_eq!(
            (input.lines().count(), verdict(input)),
            (fewest_moves, found["expected"].as_str().unwrap()),
            "{flaw}"
        );
    }
}

#[test]
fn a_long_game_that_is_known_to_fail_is_shrunk() {
    let (shell, program) = (Shell::new(), CONSOLE.display());
    for (kind, flaw, fewest_moves) in [("o-wins", "looks-one-way", 9), ("draw", "skips-gaps", 10)] {
        let mut shrunk = 0;
        for seed in 0..12 {
            let game =
                shell.run(&format!("inarow gen --layout moves --kind {kind} {seed} | tee in")).ok();
            assert_eq!(verdict(&game), if kind == "draw" { "DRAW" } else { "O WINS" });
            let ran = shell.run(&format!(
                "inarow stress --timeout 3600 --layout moves --from in -- '{program}' {flaw} silent"
            ));
            if ran.status == 1 {
                assert_eq!(ran.stdout.lines().count(), fewest_moves, "{flaw}, seed {seed}");
                shrunk += 1;
            }
        }
        assert!(shrunk > 1, "{flaw}");
    }
}

#[test]
fn a_loop_at_the_end_of_the_input_is_not_called_slow() {
    // The tested game misses a win, and then loops at the end of its input. In the first run it
    // prints prompts for ever, and in the second it prints nothing.
    for (timeout, habit) in [("3600", ""), ("2", "silent")] {
        let ran = stress(
            &format!("--timeout {timeout} --json"),
            &format!("looks-one-way asks-for-ever {habit}"),
        );
        let found: Value = serde_json::from_str(&ran.stdout).unwrap();
        assert!(ran.stderr.contains("loops at the end of its input"), "{ran:?}");
        assert!(found["result"] == "wrong-answer" && !ran.stderr.contains("time-out: "), "{ran:?}");
        assert_eq!(found["input"].as_str().unwrap().lines().count(), 9);
    }
}

#[test]
fn a_loop_that_neither_reads_nor_writes_is_found() {
    // This script imitates a C++ program whose `cin` has failed: it loops without any system call.
    let program = "while read move; do :; done; while :; do :; done";
    let ran =
        run(&format!("inarow stress --layout moves --size 1 --timeout 2 -- sh -c '{program}'"));
    assert!(ran.stderr.starts_with("endless loop: "), "{ran:?}");
}

#[test]
fn a_loop_with_pauses_is_found_too() {
    // Both programs loop slowly: one keeps printing the same line, and the other keeps reading.
    let repeats = "while read move; do :; done; while sleep 0.1; do echo again; done";
    let reads = "while :; do read move || sleep 0.1; done";
    for program in [repeats, reads].into_iter().take(if cfg!(target_os = "linux") { 2 } else { 1 })
    {
        let stress = "inarow stress --layout moves --size 1 --timeout 2";
        let ran = run(&format!("{stress} -- sh -c '{program}'"));
        assert!(ran.stderr.starts_with("endless loop: "), "{program}: {ran:?}");
    }
}

#[test]
fn a_slow_program_is_not_said_to_loop() {
    let programs = [
        "sleep 3600",
        "cat > /dev/null; sleep 3600",
        "read move; while :; do :; done",
        "cat | while read move; do echo $move; sleep 1.5; done; sleep 3600",
    ];
    let check = |program| {
        let ran = run(&format!(
            "inarow stress --layout moves --size 3 --timeout 2 --time 2 -- sh -c '{program}'"
        ));
        assert!(ran.status == 1 && ran.stderr.starts_with("time-out: "), "{program}: {ran:?}");
    };
    // Running `stress` on one of these programs takes many time-outs, so test them all in parallel.
    std::thread::scope(|scope| {
        for program in programs {
            scope.spawn(move || check(program));
        }
    });
}

#[test]
fn other_habits_get_advice() {
    let advice = |flags, habit| stress(&format!("--timeout 3600 {flags}"), habit).stderr;
    assert!(advice("", "from-zero").contains("try `--from-zero`"));
    assert!(advice("--from-zero", "").contains("leave out `--from-zero`"));
    assert!(!advice("", "no-last-column").contains("--from-zero"));
    assert!(advice("", "looks-one-way").contains("It reads on after the last move"));
    assert!(advice("--words black,white,tie", "").contains("`--words`"));
    let asks_again = format!("'{}'; read again", CONSOLE.display());
    let ran =
        run(&format!("inarow stress --layout moves --timeout 3600 -- sh -c \"{asks_again}\""));
    assert!(ran.stderr.contains("which is right") && ran.stderr.contains("play again"), "{ran:?}");
}

#[test]
fn a_program_that_fails_the_first_game_is_told_what_its_input_is() {
    // The program in this test takes each number of a move from a line of its own.
    let shell = Shell::new();
    let script = format!(
        "while read row _ && read col _; do echo $row $col; done | '{}'",
        CONSOLE.display()
    );
    std::fs::write(shell.path("game"), format!("#!/bin/sh\n{script}\n")).unwrap();
    let stress = "chmod +x game; inarow stress --layout moves --timeout 3600";
    let advice = shell.run(&format!("{stress} -- ./game")).stderr;
    let wrapper = advice.split_once("separately, use `").unwrap().1.split('`').next().unwrap();
    let wrapped =
        shell.run(&format!("inarow gen --layout moves > in; {stress} --from in {wrapper}"));
    assert!(wrapped.stderr.contains("no failure"), "{wrapped:?}");
}

#[test]
fn a_program_that_announces_a_wrong_result_is_not_said_to_read_on() {
    let program = "cat > /dev/null; echo DRAW";
    let ran = run(&format!("inarow stress --layout moves --timeout 3600 -- sh -c '{program}'"));
    assert!(ran.status == 1 && !ran.stderr.contains("reads on"), "{ran:?}");
}

#[test]
fn an_output_with_two_answers_is_wrong() {
    let ran = run("inarow stress --layout moves --timeout 3600 -- echo X wins, or O wins");
    let start =
        "wrong answer: expected `X WINS`, but the output holds `O WINS`\n  | X wins, or O wins\n";
    assert!(ran.status == 1 && ran.stderr.starts_with(start), "{ran:?}");
}

#[test]
fn a_known_game_must_be_legal_and_finished() {
    for (game, cause) in
        [("1 1/2 2", "the game is not finished"), ("1 1/1 1", "move 2: the point is taken")]
    {
        let ran = run(&format!("echo {game} | inarow stress --layout moves --from - -- true"));
        assert!(ran.status == 2 && ran.stderr.contains(cause), "{ran:?}");
    }
}
