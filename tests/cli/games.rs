//! Tests the commands `play`, `replay` and `count`.

use crate::shell::{Shell, check_table, check_transcript, run};

fn last_line(arguments: &str, typed: &str) -> String {
    run(&format!("echo '{typed}' | inarow play {arguments}"))
        .ok()
        .lines()
        .last()
        .unwrap()
        .to_owned()
}

#[test]
fn games_read_as_in_their_transcript() {
    check_transcript(&Shell::new(), include_str!("transcripts/games.txt"));
}

#[test]
fn play_ends_at_a_win_in_any_direction_and_not_before() {
    for stones in [
        "8 1,8 2,8 3,8 4,8 5",
        "11 15,12 15,13 15,14 15,15 15",
        "3 3,4 4,5 5,6 6,7 7",
        "15 1,14 2,13 3,12 4,11 5",
        // In these games the winning stone fills a gap, once to make five in a row and once to make six.
        "8 1,8 2,8 4,8 5,8 3",
        "8 1,8 2,8 3,8 5,8 6,8 4",
    ] {
        let moves: Vec<String> = stones
            .split(',')
            .zip(1..)
            .map(|(stone, turn)| format!("{stone}/1 {}", 2 * turn))
            .collect();
        assert_eq!(last_line("", &moves.join("/")), "X WINS", "{stones}");
        assert_eq!(last_line("--first o", &moves.join("/")), "O WINS", "{stones}");
        assert_eq!(last_line("", &moves[..moves.len() - 1].join("/")), "IN PROGRESS", "{stones}");
    }
}

#[test]
fn play_ends_in_a_draw_or_when_told() {
    assert_eq!(last_line("--size 3", "1 1/2 2/1 2/1 3/3 1/2 1/2 3/3 2/3 3"), "DRAW");
    assert_eq!(last_line("--size 1", "QUIT/1 1"), "IN PROGRESS");
}

#[test]
fn play_takes_any_line_end_and_encoding() {
    let clean = run("printf '1 1\\nundo\\n2 2\\n' | inarow play").ok();
    for typed in ["1 1\\r\\nundo\\r\\n2 2", "\\357\\273\\2771,1\\rundo # oops\\r2 2\\r"] {
        run(&format!("printf '{typed}' | inarow play")).is(0, &clean, "");
    }
}

#[test]
fn play_takes_a_side_up_to_50() {
    assert_eq!(last_line("--size 50", "50 50"), "IN PROGRESS");
    run("inarow play --size 3x51").is(2, "", "inarow: a side above 50 is too big for a terminal: try --size 19, or record the moves for `inarow replay`\n");
}

#[test]
fn replay_has_the_statuses_of_classify() {
    let shell = Shell::new();
    shell.run("echo h8h8 > foul.txt; echo h8? > bad.txt").ok();
    shell.run("inarow replay fixtures/game.psq foul.txt").is(0, "X WINS\nERROR\n", "");
    shell.run("inarow replay --expect legal").is(
        2,
        "",
        "inarow: <stdin>:1:1: the record has no moves\n",
    );
    shell.run("inarow replay --board fixtures/game.psq | inarow").is(0, "X WINS\n", "");
    shell.run("inarow replay --expect legal foul.txt").is(
        1,
        "ERROR\n",
        "inarow: foul.txt:1: case 1: ERROR, expected legal\ninarow: 1 case not as expected\n",
    );
    shell.run("inarow replay bad.txt foul.txt").is(
        2,
        "ERROR\n",
        "inarow: bad.txt:1:3: expected a move such as `h8`, found `?`\n",
    );
}

#[test]
fn every_recorded_case_holds() {
    check_table("inarow replay", "records", 15);
    run("cd fixtures/records; inarow replay --rule renju --lines renju.txt | diff - renju.ans")
        .ok();
}

#[test]
fn a_bad_game_keeps_the_verdicts_before_it() {
    run("echo 'h8/h8h8/h8?/h8' | inarow replay --lines").is(
        2,
        "IN PROGRESS\nERROR\n",
        "inarow: <stdin>:1:11: expected a move such as `h8`, found `?`\n",
    );
    run("printf '(;B[aa])\\n(;)' | inarow replay --expect legal").is(
        2,
        "IN PROGRESS\n",
        "inarow: <stdin>:2:1: the record has no moves\n",
    );
}

#[test]
fn flags_that_make_no_game_are_refused() {
    for command in [
        "play --rule renju -m 4",
        "replay --rule caro --size 4^3",
        "replay --rule caro --shape I3",
        "replay --shape I3 fixtures/records/caro-blocked-five.psq",
    ] {
        let ran = run(&format!("inarow {command}"));
        assert_eq!((ran.status, &ran.stdout[..]), (2, ""), "{command}");
    }
}

#[test]
fn a_foul_loses_in_play_and_in_its_saved_game() {
    for (first, winner) in [("x", "O WINS"), ("o", "X WINS")] {
        let shell = Shell::new();
        let log = shell.run(&format!("echo f8/a1/g8/a3/hint/h9/a5/h10/a7/h8 | inarow play --rule renju --first {first} --save game")).ok();
        assert!(
            log.contains("\nTry ")
                && log.contains("is forbidden")
                && log.trim_end().ends_with(winner),
            "{log}"
        );
        let object: serde_json::Value =
            serde_json::from_str(&shell.run("$(head -n 1 game | cut -c 3-) --json game").ok())
                .unwrap();
        assert_eq!(
            ["verdict", "rule", "foul"].map(|key| object[key].as_str().unwrap()),
            [winner, "renju", "double-three"]
        );
        assert_eq!(object["goals"][1]["points"], serde_json::json!([[6, 8], [7, 8], [8, 8]]));
    }
}

fn count(arguments: &str) -> serde_json::Value {
    serde_json::from_str(&run(&format!("inarow count --json {arguments}")).ok()).unwrap()
}

/// The expected number of games comes from OEIS A061526. The number of positions up to symmetry is
/// the sum of OEIS A008907.
#[test]
fn count_gives_the_known_figures() {
    let expected = r#"{"x_wins":626,"o_wins":316,"draw":16,"in_progress":4520,"positions":5478,"up_to_symmetry":765,"games":255168}"#;
    run("inarow count --json").is(0, &format!("{expected}\n"), "");
    let keys = ["x_wins", "o_wins", "draw", "in_progress", "positions"];
    let (three, four) = (count("--size 4 -m 3"), count("--size 4 -m 4"));
    assert_eq!(
        keys.map(|key| three[key].as_u64().unwrap()),
        [1_522_416, 1_050_026, 18, 3_463_541, 6_036_001]
    );
    assert_eq!(
        keys.map(|key| four[key].as_u64().unwrap()),
        [401_096, 252_940, 5_356, 9_062_619, 9_722_011]
    );
    assert_eq!(four["games"], 15_038_733_958_272_u64);
}

#[test]
fn count_refuses_17_cells() {
    run("inarow count --size 1x17").is(
        2,
        "",
        "inarow: count takes boards of up to 16 cells, and this has 17: choose a smaller --size\n",
    );
}

#[test]
fn the_computer_draws_against_itself_and_its_seed_varies_its_moves() {
    let game = |seed| {
        run(&format!("inarow play --size 3 --computer both --nodes 100000 --seed {seed}")).ok()
    };
    let games: std::collections::HashSet<String> = (0..8).map(game).collect();
    assert!(games.len() > 1 && games.iter().all(|game| game.ends_with("\nDRAW\n")));
}

#[test]
fn undo_takes_back_the_computers_reply_and_a_saved_game_replays() {
    let shell = Shell::new();
    shell.run("echo 'XO./.../...' > start; echo 'undo/b2/undo/hint/?/3 1' | inarow play --from start --computer o --nodes 100000 --save game > log").ok();
    shell.run("cat game").is(
        0,
        "# inarow replay --size 3 -m 3 --first x\n1 1\n1 2\n3 1\n2 1\n",
        "",
    );
    let log = shell.run("cat log").ok();
    assert!(
        ["There is no move to undo.", "With best play X wins.", "`row column` works too"]
            .iter()
            .all(|text| log.contains(text)),
        "{log}"
    );
    let log = shell.run("echo '2 2/?' | inarow play --size 3").ok();
    assert!(log.contains("Gomoku notation works too"), "{log}");
    for flags in ["--size 3^3", "--size 4 --shape tippy --first o", "--rule morris-adjacent"] {
        let verdict = shell
            .run(&format!(
                "rm game; inarow play {flags} --computer both --nodes 100000 --save game | tail -n 1"
            ))
            .ok();
        shell.run("$(head -n 1 game | cut -c 3-) game").is(0, &verdict, "");
        assert!(verdict.contains("WINS"));
    }
}

#[test]
fn a_review_fails_only_for_the_side_that_erred() {
    let review = |flags| {
        run(&format!("echo 1 1/1 2/2 2 | inarow replay --size 3 --nodes 100000 --review {flags}"))
    };
    let of_x = review("x").ok();
    assert!(of_x.starts_with("IN PROGRESS\n<stdin>: X has a proved win from move 2 on"), "{of_x}");
    let ran = review("both --json");
    let mistakes =
        r#""mistakes":[{"move":2,"before":"DRAW","after":"X WINS","better":[2,2]}],"undecided":0,"#;
    assert!(ran.status == 1 && ran.stdout.contains(mistakes), "{ran:?}");
    run("echo h8 | inarow replay --review x --nodes 9").is(
        0,
        "IN PROGRESS\n<stdin>: 2 positions not decided within the budget\n",
        "",
    );
}

#[test]
fn a_win_that_repetition_may_cut_short_is_not_claimed() {
    let moves =
        "1 3/3 2/3 1/2 2/2 1/2 3/2 1 1 1/3 2 3 3/1 1 1 2/3 3 3 2/1 2 1 1/3 2 3 3/1 1 1 2/3 3 3 2";
    let review =
        run(&format!("echo {moves}/1 2 1 1 | inarow replay --rule morris-adjacent --review both"))
            .stdout;
    assert!(
        review.starts_with("DRAW\n")
            && !review.contains("move 15")
            && review.contains("not decided"),
        "{review}"
    );
    assert!(
        run(&format!("echo {moves}/hint | inarow play --rule morris-adjacent"))
            .ok()
            .contains("Nothing is proved.")
    );
}

#[test]
fn no_output_replaces_its_input_or_an_earlier_game_before_a_move() {
    let shell = Shell::new();
    shell.run("echo X../.../... > a").ok();
    for (command, status) in
        [("play --from a --save ./a", 2), ("solve a --proof a", 2), ("play --save a", 0)]
    {
        assert_eq!(shell.run(&format!("inarow {command}")).status, status, "{command}");
        shell.run("cat a").is(0, "X../.../...\n", "");
    }
}

#[test]
fn a_board_that_loses_its_rule_gets_a_warning() {
    let ran = run("echo h8 | inarow replay --rule caro --board");
    assert!(ran.status == 0 && ran.stderr.contains("judge it with `--rule caro`"));
}
