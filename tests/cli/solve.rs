//! Tests the output, exit statuses and proof files of `solve` and `verify`.

use serde_json::{Value, json};

use crate::shell::{Shell, run};

#[test]
fn each_board_gets_its_line_and_an_unknown_one_sets_the_status() {
    let boards = format!(
        "3 3/XX./OO./.../3 3/XX./.../.../9 5/{}3 3/OOO/XX./X../3 3/.../.../...",
        "........./".repeat(9)
    );
    let lines = "X WINS\nERROR\nUNKNOWN\nO WINS\nDRAW\n";
    run(&format!("echo {boards} | inarow solve --nodes 5000")).is(1, lines, "");
    let ran = run(&format!("echo {boards} | inarow solve --nodes 5000 --expect legal,error"));
    ran.is(1, lines, "inarow: <stdin>:1: case 3: UNKNOWN, expected legal or error\ninarow: 1 case not as expected\n");
}

#[test]
fn json_adds_to_the_keys_of_classify() {
    let object = |command: &str| -> Value { run(command).ok().parse().unwrap() };
    let mut solved = object("echo XX./OO./XO. | inarow solve --json --all --shortest");
    let added = ["value", "best", "guess", "options", "moves_to_win"]
        .map(|key| solved.as_object_mut().unwrap().remove(key).unwrap());
    let options = json!([{"move": [1, 3], "value": "X WINS"}, {"move": [2, 3], "value": "DRAW"}, {"move": [3, 3], "value": "O WINS"}]);
    assert_eq!(added, [json!("X WINS"), json!([1, 3]), Value::Null, options, json!(1)]);
    assert!(solved.as_object_mut().unwrap().remove("nodes").unwrap().is_u64());
    assert_eq!(solved, object("echo XX./OO./XO. | inarow --json"));
    for board in ["XXX/OO./...", "XX./.../..."] {
        assert_eq!(object(&format!("echo {board} | inarow solve --json"))["best"], Value::Null);
    }
}

#[test]
fn in_morris_the_side_to_move_may_be_named() {
    let solve = |flags| run(&format!("echo XX./OO./O.X | inarow solve --rule morris {flags}"));
    assert_eq!(
        ["", "--to-move o", "--first o"].map(|flags| solve(flags).ok()),
        ["X WINS\n", "O WINS\n", "O WINS\n"]
    );
    assert!(solve("--json").ok().contains(r#""best":[[3,3],[1,3]]"#));
    run("echo X../.../... | inarow solve --to-move x").is(
        2,
        "",
        "inarow: <stdin>:1: case 1: --to-move says X, but the stones say that O moves\n",
    );
}

#[test]
fn a_proof_is_written_whole_or_not_at_all() {
    let shell = Shell::new();
    shell.run("mkdir out; inarow solve --empty --size 4x5 -m 4 --proof out/p").is(0, "DRAW\n", "");
    let (proof, solve) = (shell.run("cat out/p").ok(), "inarow solve --empty --size 5 -m 4");
    assert!(shell.run("inarow verify out/p").ok().ends_with("\nDRAW\n"));
    for (command, status) in [
        (format!("{solve} --nodes 9 --proof out/p"), 1),
        ("echo XXX/X../... | inarow solve --proof out/p".to_owned(), 1),
        ("inarow solve --proof out/p < out/p".to_owned(), 2),
        (format!("ulimit -f 1; {solve} --proof out/p"), 2),
        (format!("{solve} --proof out/missing/p"), 2),
        (format!("{solve} --proof out"), 2),
        ("echo .../.../.../X../.../... | inarow solve --proof out/p".to_owned(), 2),
        ("inarow solve --empty --size 15 --time 3600 --proof out/p & sleep 0.2; kill $!; wait $!".to_owned(), 143),
    ] {
        assert_eq!(shell.run(&command).status, status, "{command}");
        shell.run("ls -A out; cat out/p").is(0, &format!("p\n{proof}"), "");
    }
    for (spoil, status) in
        [("sed '$d'", 1), ("sed 's/claim DRAW/claim X WINS/'", 1), ("sed '1s/1/7/'", 2)]
    {
        let ran = shell.run(&format!("{spoil} out/p | inarow verify -"));
        assert!(
            ran.status == status
                && ran.stdout.is_empty()
                && ran.stderr.starts_with("inarow: <stdin>:"),
            "{ran:?}"
        );
    }
}

#[test]
fn a_proof_may_go_to_the_output_and_replaces_nothing_there() {
    let (shell, solve) = (Shell::new(), "inarow solve --empty --size 2 --proof");
    assert!(shell.run(&format!("{solve} - | inarow verify -")).ok().ends_with("\nX WINS\n"));
    let log = shell.run(&format!("echo kept > log; {solve} /dev/stdout >> log; cat log")).ok();
    assert!(log.starts_with("kept\nX WINS\ninarow-proof 1\n"), "{log}");
    let log = shell.run(&format!("echo kept > log; {solve} /dev/stderr 2>> log; cat log")).ok();
    assert!(log.starts_with("X WINS\nkept\ninarow-proof 1\n"), "{log}");
    let modes = shell.run(&format!("chmod 600 log; {solve} log; ls -l log")).ok();
    assert!(modes.contains("-rw-------"), "{modes}");
}

#[test]
fn a_line_of_best_play_is_whole_or_said_not_to_be() {
    let ran = run("inarow solve --empty --size 6 -m 4 --nodes 1500 --explain");
    assert!(ran.stdout.contains("X WINS") && ran.stderr.contains("ran out before all"), "{ran:?}");
    assert_eq!(ran.status, 1);
    let long = run("inarow solve --empty --size 4 -m 4 --explain").ok();
    let cells = long.lines().rev().take(4).flat_map(|row| row.split_whitespace().skip(1));
    assert_eq!(cells.count(), 16, "{long}");
    let moved = run("inarow solve --empty --rule morris-adjacent --shortest --explain").ok();
    assert_eq!(moved.split_once("At its end:").unwrap().1.matches("[X]").count(), 3, "{moved}");
}

/// The box in this test has 200,000 winning lines, so setting up its game takes much memory.
#[test]
#[cfg(target_os = "linux")]
fn verify_reports_a_lack_of_memory_for_its_set_up() {
    let solve = "inarow solve --empty --size 2x2x2x2x2x2x4x4 -m 2 --proof p";
    let ran = run(&format!("{solve} && ulimit -v 30000 && inarow verify p"));
    assert!(ran.status == 2 && ran.stderr.ends_with(": out of memory\n"), "{}", ran.stderr);
}

#[test]
#[cfg(target_os = "linux")]
fn running_out_of_memory_is_a_message() {
    for limit in ["ulimit -v 30000; inarow solve", "inarow solve --memory 1"] {
        // When memory runs out, the solver stops growing its tables, but must continue to search.
        let ran = run(&format!("{limit} --empty --size 15 --nodes 400000 --proof p"));
        assert!(ran.status == 1 && ran.stdout == "UNKNOWN\n", "{ran:?}");
        for game in ["--size 4^5 -m 2", "--size 2x2x2x2x2x2x4x4"] {
            let ran = run(&format!("{limit} --empty {game} --nodes 9"));
            assert!(ran.status == 0 || ran.stderr.contains("out of memory"), "{ran:?}");
        }
    }
    run("ulimit -v 30000; inarow solve --empty --size 4^5 --nodes 9").is(1, "UNKNOWN\n", "");
}

/// The search on 32×32 needs megabytes for its call stack and its lists of moves, which count
/// against `ulimit -v` as its tables do.
#[test]
#[cfg(target_os = "linux")]
fn the_tables_leave_room_for_a_deep_search() {
    for limit in (20_000..44_000).step_by(1500) {
        let ran = run(&format!("ulimit -v {limit}; inarow solve --empty --size 32 --nodes 100000"));
        assert!(ran.status == 1 && ran.stdout == "UNKNOWN\n", "{limit}: {ran:?}");
    }
}

/// Checks that `--memory` counts the move lists of the search under gravity. On a board with 32
/// columns, the search keeps 32 moves at each of up to 200 plies, and each takes over a kilobyte.
#[test]
fn the_moves_that_wait_under_gravity_count_against_the_memory() {
    let solve = "inarow solve --empty --rule gravity --size 32 -m 8 --nodes 9";
    let ran = run(&format!("{solve} --memory 8"));
    assert!(ran.status == 1 && ran.stderr.contains("out of memory: the search needs"), "{ran:?}");
    run(&format!("{solve} --memory 16")).is(1, "UNKNOWN\n", "");
}

#[test]
fn a_proof_that_does_not_fit_in_memory_leaves_the_value() {
    let shell = Shell::new();
    for game in ["--size 6 --shape I4", "--size 6x5 --rule gravity"] {
        let ran =
            shell.run(&format!("inarow solve --empty {game} --time 3600 --memory 1 --proof p"));
        assert_eq!((ran.status, &ran.stdout[..], shell.path("p").exists()), (1, "DRAW\n", false));
        assert!(ran.stderr.contains("out of memory: the proof needs more"), "{ran:?}");
    }
    let solve = "inarow solve --empty --size 6 --shape I4 --time 3600 --memory 1 --proof p";
    let ran = shell.run(&format!("{solve} --threads 2"));
    assert!(ran.stderr.contains("; one thread may need less\n"), "{ran:?}");
}

#[test]
fn asking_for_more_never_gives_less() {
    let solve =
        |flags: &str| run(&format!("inarow solve --empty --size 5x6 -m 4 --explain {flags}"));
    let line = |stdout: &str| stdout.split_once("\nA winning line:\n").map(|it| it.1.to_owned());
    let nodes =
        (1..).map(|it| 100 * it).find(|it| solve(&format!("--nodes {it}")).status == 0).unwrap();
    let plain = line(&solve(&format!("--nodes {nodes}")).stdout).unwrap();
    for flags in ["--all", "--shortest", "--all --shortest"] {
        let ran = solve(&format!("--nodes {nodes} {flags}"));
        assert_eq!((ran.status, line(&ran.stdout)), (1, Some(plain.clone())), "{flags}");
    }
    assert!(solve("--shortest").ok().contains("\nOne line of best play:\n"));
}

/// Checks that an expensive `--proof` does not use up the nodes that `--all` needs. The position is
/// a draw, and proving that takes more nodes than finding the values of all five legal moves.
#[test]
fn an_expensive_request_does_not_starve_a_cheap_one() {
    let solve = |flags: &str| {
        let command = "inarow solve --empty --rule gravity --size 5x5 --json --all";
        run(&format!("{command} {flags}")).stdout.parse::<Value>().unwrap()
    };
    let alone = solve("");
    let nodes = 2 * alone["nodes"].as_u64().unwrap();
    let with_proof = solve(&format!("--proof p --nodes {nodes}"));
    assert_eq!((&with_proof["options"], &with_proof["nodes"]), (&alone["options"], &json!(nodes)));
}

/// Checks that `solve --all` finds the values of the easy moves even if harder moves come first. X
/// can win quickly by extending an open three, but most other moves are very hard to solve.
#[test]
fn a_hard_move_does_not_starve_the_later_ones() {
    let board = "echo h8 a1 i8 a15 j8 o1 | inarow replay --board";
    let solved = run(&format!("{board} | inarow solve --json --all --nodes 50000")).stdout;
    for point in ["[8,7]", "[8,11]"] {
        assert!(solved.contains(&format!(r#"{{"move":{point},"value":"X WINS"}}"#)), "{solved}");
    }
}

#[test]
fn gravity_sees_at_once_that_no_line_fits() {
    let solve = "inarow solve --empty --rule gravity --size 7 -m 8 --nodes 1000 --proof -";
    assert!(run(&format!("{solve} | inarow verify -")).ok().ends_with("\nDRAW\n"));
}

#[test]
fn a_line_that_is_too_long_ends_the_search_and_is_no_lack_of_memory() {
    let solve = |flags| {
        run(&format!("inarow solve --empty --rule gravity -m 2 --nodes 1000000000000 {flags}"))
    };
    solve("--size 204x1").is(1, "UNKNOWN\n", "");
    let message = "inarow: <empty>:1: case 1: the budget ran out before all that was asked for\n";
    let ran = solve("--size 201x1 --proof p");
    assert!(ran.stdout == "DRAW\n" && ran.stderr.starts_with(message), "{}", ran.stderr);
}

#[test]
fn without_memory_for_an_engine_a_move_still_wins_or_blocks() {
    let game = "--size 32 --rule standard --memory 1";
    let played = run(&format!("echo 9 1/9 2/9 3/9 4 | inarow play {game} --computer o")).ok();
    assert!(played.contains("O plays 1,3.") && played.contains("O plays 9,5."), "{played}");
    let board = "echo 9 1/20 1/9 2/20 2/9 3/20 3/9 4/20 4 | inarow replay --size 32 --board";
    let object: Value =
        run(&format!("{board} | inarow solve {game} --json --all")).stdout.parse().unwrap();
    assert_eq!(
        (&object["guess"], object["options"].as_array().unwrap().len()),
        (&json!([9, 5]), 1016)
    );
}

#[test]
fn a_loss_by_a_foul_is_called_that() {
    let solved =
        run("echo XXX.XX | inarow solve --rule renju --size 1x6 --as-is --to-move x --explain")
            .ok();
    assert!(solved.contains("every free point is forbidden, so O wins."), "{solved}");
    let game = "echo c4 a7 d5 c7 b4 e7 d6 g7 d4 | inarow replay --size 7 --rule renju";
    let review = run(&format!("{game} --review x --nodes 20000")).stdout;
    assert!(review.contains("move 9, X at d4, was forbidden; "), "{review}");
}

#[test]
fn an_unknown_value_comes_with_the_move_of_a_hint() {
    for (game, guess, typed) in [("--size 15", [8, 8], "8,8"), ("--rule gravity", [6, 4], "4")] {
        let solve = format!("inarow solve --empty {game} --nodes 300");
        let object: Value = run(&format!("{solve} --json")).stdout.parse().unwrap();
        let found = ["value", "best", "guess", "nodes"].map(|key| object[key].clone());
        assert_eq!(found, [json!("UNKNOWN"), Value::Null, json!(guess), json!(300)]);
        assert!(
            run(&format!("{solve} --explain"))
                .stdout
                .contains(&format!("proves nothing: {typed}."))
        );
        let hint = run(&format!("echo hint | inarow play {game} --nodes 300")).ok();
        assert!(hint.contains(&format!("Try {typed}. Nothing is proved")), "{hint}");
    }
}

#[test]
fn a_puzzle_is_solved_as_it_stands() {
    let solve = |board, flags| run(&format!("echo {board} | inarow solve --as-is {flags}"));
    assert_eq!(
        ["--to-move x", "--to-move o"].map(|it| solve("XX./OO./OX.", it).ok()),
        ["X WINS\n", "O WINS\n"]
    );
    assert_eq!(
        ["XXX/.../...", "XXX/OOO/...", "X../.../..."].map(|it| solve(it, "").ok()),
        ["X WINS\n", "ERROR\n", "DRAW\n"]
    );
    let message = "inarow: <stdin>:1:1: case 1: the counts do not tell who moves: add --to-move\n";
    solve("XX./.../...", "").is(2, "", message);
    assert!(solve("XX./.../...", "--to-move o --proof -").ok().starts_with("inarow-proof 2\n"));
    assert!(solve("XX./O../...", "--proof -").ok().starts_with("inarow-proof 1\n"));
    let stuck = solve("XOX/OOX/..O", "--rule morris-adjacent --to-move x --explain").ok();
    assert!(stuck.contains("DRAW\nX is to move, and has no move."), "{stuck}");
}

#[test]
fn only_a_board_in_progress_can_be_too_big() {
    let ran = run(
        "inarow gen --size 40 -m 5 --cases 1 --kind o-wins > a; inarow gen --size 40 -m 5 --cases 1 --kind in-progress > b; inarow solve a b",
    );
    ran.is(2, "O WINS\n", "inarow: b:2: case 1: a board in progress may have 1024 cells to be solved, and this has 1600\n");
}
