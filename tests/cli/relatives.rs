//! Tests the command on boxes, shapes and morris.

use crate::shell::{Shell, run};

#[test]
fn every_game_that_moves_prints_replays_to_its_board() {
    let shell = Shell::new();
    for (flags, rows) in [
        ("--size 3x2x3 -m 3", "XO./.../.X./O../..X/..."),
        ("--size 2^4 --first o", "O./../../../../../../.X"),
        ("--size 4 --shape tippy", "XX../OXX./OO../...."),
        ("--rule morris", "XO./.../..."),
        ("--rule morris", "XXX/OO./..O"),
        ("--rule morris-adjacent --first o", "OOO/XX./..X"),
        ("--size 9 -m 5", &"XXOOXXOO./OOXXOOXX./".repeat(5)[..89]),
    ] {
        let moves =
            format!("echo {rows} | inarow {flags} --explain --moves | sed '1,/^One game/d'");
        let board =
            shell.run(&format!("{moves} | inarow replay {flags} --board | tail -n +2")).ok();
        assert_eq!(board.trim_end().replace('\n', "/"), rows);
    }
}

#[test]
fn boxes_and_flat_boards_share_a_file() {
    let cases = "3 3/XXX/OO./.../2x2x2 2/XO/../../.X/3^2 3/.../.../.../1x1x3 3/XOX/";
    run(&format!("echo '{}' | inarow", cases.repeat(9))).is(
        0,
        &"X WINS\nX WINS\nIN PROGRESS\nDRAW\n".repeat(9),
        "",
    );
}

#[test]
fn bad_games_get_their_place_and_cause() {
    for (input, flags, verdicts, message) in [
        ("1 1/X/2^17 2", "", "X WINS\n", ":1:7: case 2: a board has from 2 to 8 sides"),
        ("1 1/X/41x41x41 2", "", "X WINS\n", ":1:7: case 2: a box may have up to 65536 cells"),
        ("4x0x4 4", "", "", ":1:1: case 1: a side must be from 1 to 32768, found 0"),
        (
            "1 4/X/1 3/X",
            "--shape z4",
            "DRAW\n",
            ":1:1: case 2: the win length is given as 3, but this game is won with 4 stones",
        ),
        ("1x1x1 4/X", "--shape z4", "", "case 1: a shape needs a flat board, and this is 1×1×1"),
        ("2 3/../..", "--rule morris", "", "case 1: morris is played on 3×3, and this is 2×2"),
        (
            "",
            "--shape z4 -m 3",
            "",
            "the win length is given as 3, but this game is won with 4 stones",
        ),
        ("", "--shape z4 --size 3^3", "", "a shape needs a flat board"),
        ("", "--shape z4 --rule morris", "", "--shape and morris name two games"),
        ("", "play --rule morris --size 4", "", "morris is played on 3×3"),
        ("", "--shape blob", "", "one of I1=elam I2=domino"),
        ("", "--shape X./.X", "", "the shape is in pieces"),
        ("", "--shape XXXXXXXXXXXXX", "", "a shape has 1 to 12 cells, and this has 13"),
        ("1 1", "replay --size 2^3", "", ":1:4: expected 3 numbers, as in `layer row column`"),
        ("Piskvorky 9x9", "replay --rule morris", "", ":1:1: morris is played on 3×3"),
    ] {
        let ran = run(&format!("echo '{input}' | inarow {flags}"));
        assert!(
            ran.status == 2 && ran.stdout == verdicts && ran.stderr.contains(message),
            "{flags}: {ran:?}"
        );
    }
}

#[test]
fn morris_is_drawn_when_a_position_stands_for_the_third_time() {
    let (placed, round) = ("1 1/2 2/1 2/1 3/3 1/2 1/", "3 1 3 2/2 1 2 3/3 2 3 1/2 3 2 1/");
    let verdict = |command: &str, moves: String| {
        run(&format!("echo '{placed}{moves}' | inarow {command} --rule morris | tail -n 1")).ok()
    };
    for command in ["play", "replay"] {
        assert_eq!(verdict(command, round.repeat(2)), "DRAW\n");
        assert_eq!(verdict(command, round.to_owned() + &round[..24]), "IN PROGRESS\n");
    }
    assert_eq!(verdict("replay", "3 3".to_owned()), "ERROR\n");
}

#[test]
fn the_pictures_of_flat_relatives_read_back_under_their_flags_alone() {
    for (flags, rows) in [("--shape el", "XX./XO./O.."), ("--rule morris", "XXX/OO./..O")] {
        let explain = format!("echo {rows} | inarow {flags} --explain");
        run(&format!("{explain} | inarow {flags}")).is(0, "X WINS\n", "");
        assert!(run(&format!("{explain} | inarow")).stderr.contains("this is another game"));
    }
}
