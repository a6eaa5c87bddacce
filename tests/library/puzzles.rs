//! Tests puzzles, which are boards judged as with `--as-is`, whether or not a game can reach them.

use inarow::internals::all_boards;
use inarow::{
    Board, Morris, Player, Point, Position, Reason, Rule, Rules, Ruling, Size, Turn, Variant,
    Verdict,
};

use crate::oracle::Grid;
use crate::small_boards::variant;

#[test]
fn the_holder_of_a_winning_line_has_won_whatever_the_counts() {
    for (size, m) in [
        (Size::square(3).unwrap(), 3),
        (Size::new(2, 4).unwrap(), 2),
        (Size::new(2, 4).unwrap(), 3),
    ] {
        let games = [Rule::Freestyle, Rule::Standard, Rule::Gravity]
            .map(|rule| variant(rule, size, m, Turn::X).as_is());
        for board in all_boards(size) {
            let grid = Grid::new(&board);
            let floats = size.points().any(|at| {
                grid.at((at.row, at.col)) != b'.' && grid.at((at.row + 1, at.col)) == b'.'
            });
            for game in &games {
                let mut lines = grid.lines(m);
                lines.retain(|line| game.rule() != Rule::Standard || line.cells.len() == m);
                let expected =
                    match [b'X', b'O'].map(|it| lines.iter().any(|line| line.player == it)) {
                        [true, true] => "both-win",
                        _ if floats && game.rule() == Rule::Gravity => "floating-stone",
                        [true, false] => "X WINS",
                        [false, true] => "O WINS",
                        _ if grid.count(b'.') == 0 => "DRAW",
                        _ => "IN PROGRESS",
                    };
                let found = match game.judge(&board).ruling {
                    Ruling::Impossible { reason, .. } => reason.to_string(),
                    Ruling::Won { runs, .. } if runs.len() != lines.len() => {
                        "other runs".to_owned()
                    }
                    ruling => ruling.verdict().to_string(),
                };
                assert_eq!(found, expected, "{game} {board:?}");
            }
        }
    }
}

#[test]
fn boxes_shapes_and_morris_are_taken_as_they_are_too() {
    let cube = Variant::in_a_row("2x2x2".parse().unwrap(), Rules::new(2).unwrap());
    let tippy = Variant::shape(Size::square(3).unwrap(), "tippy".parse().unwrap());
    for (game, board, verdict) in [
        (&cube, "O./../../.O", Verdict::OWins),
        (&cube, "OO/../../XX", Verdict::Error),
        (&tippy, "XX./.XX/...", Verdict::XWins),
        (&tippy, "XXX/.../XXX", Verdict::InProgress),
        (&Variant::morris(Morris::Anywhere), "OOO/OO./...", Verdict::OWins),
    ] {
        let board = board.parse().unwrap();
        assert_eq!(
            (game.judge(&board).verdict(), game.as_is().judge(&board).verdict()),
            (Verdict::Error, verdict)
        );
    }
}

#[test]
fn the_evidence_of_a_solid_board_is_bounded() {
    let size = Size::square(300).unwrap();
    let board = Board::from_fn(size, |_| Some(Player::O));
    assert_eq!(
        variant(Rule::Freestyle, size, 3, Turn::X).as_is().judge(&board).ruling.runs().len(),
        100
    );
    assert_eq!(Variant::shape(size, "L4".parse().unwrap()).as_is().judge(&board).goals.len(), 100);
}

#[test]
fn a_puzzle_is_played_on_by_either_side() {
    let game = variant(Rule::Freestyle, Size::square(3).unwrap(), 3, Turn::X);
    let board: Board = "OO./.../..O".parse().unwrap();
    assert_eq!(
        Position::from_board(board.clone(), game.clone()).unwrap_err(),
        Reason::TooMany(Player::O)
    );
    let mut puzzle =
        Position::from_board(board, game.as_is()).unwrap().with_to_move(Player::O).unwrap();
    puzzle.play(Point::new(1, 3)).unwrap();
    assert_eq!((puzzle.verdict(), puzzle.judgment().verdict()), (Verdict::OWins, Verdict::OWins));
    assert_eq!(puzzle.judgment().ruling.runs().len(), 1);
}
