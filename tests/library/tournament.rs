//! Tests the winning lines of standard, caro and Renju, and Renju's fouls. In each board picture,
//! `*` marks the point where the next stone is played.

use inarow::internals::SeededRng;
use inarow::{Board, Player, Point, Position, Rule, Size, VariantOptions};

use crate::renju_book;

fn referee(board: Board, rule: Rule) -> Position {
    let mut options = VariantOptions::default();
    (options.rule, options.sides) = (Some(rule), Some(board.size().into()));
    options.win_length = Some(5);
    Position::from_board(board, options.variant().unwrap()).unwrap()
}

/// Plays `mover` on the `*` in `picture`, and returns the verdict, with the foul if there is one.
/// Isolated stones are added far below the picture, so that the counts make it `mover`'s turn.
fn outcome(rule: Rule, mover: Player, picture: &str) -> String {
    let rows: Vec<&str> = picture.split_whitespace().collect();
    let (row, col) =
        rows.iter().enumerate().find_map(|(row, it)| Some((row, it.find('*')?))).unwrap();
    let drawn: Board = rows.join("/").replace('*', ".").parse().unwrap();
    let size = Size::new(rows.len() + 8 + 2 * picture.len(), rows[0].len()).unwrap();
    let mut board = Board::from_fn(size, |point| drawn.get(point));
    for row in (rows.len() + 8..).step_by(2) {
        let (x, o) =
            (board.count(Player::X), board.count(Player::O) + usize::from(mover == Player::O));
        if x == o {
            break;
        }
        board.set(Point::new(row, 1), Some(if x < o { Player::X } else { Player::O }));
    }
    let mut game = referee(board, rule);
    game.play(Point::new(row + 1, col + 1)).unwrap();
    assert_eq!(game.judgment().verdict(), game.verdict());
    match game.judgment().foul {
        Some(foul) => format!("{} by {}", game.verdict(), foul.code()),
        None => game.verdict().to_string(),
    }
}

#[track_caller]
fn assert_black_move_gives(expected: &str, picture: &str) {
    assert_eq!(outcome(Rule::Renju, Player::X, picture), expected);
}

#[test]
fn each_rule_has_its_own_winning_lines() {
    let rules = [Rule::Freestyle, Rule::Standard, Rule::Caro, Rule::Renju];
    for (picture, wins) in [
        (".OO*OO.", [true, true, true, true]),
        ("XOO*OO.", [true, true, true, true]),
        ("XOO*OO", [true, true, true, true]),
        ("XOO*OO.X", [true, true, true, true]),
        ("XOO*OOX", [true, true, false, true]),
        (".OO*OOO.", [true, false, false, true]),
        (".OO*O.O", [false; 4]),
    ] {
        assert_eq!(
            rules.map(|rule| outcome(rule, Player::O, picture) == "O WINS"),
            wins,
            "{picture}"
        );
    }
    assert_black_move_gives("O WINS by overline", ".XX*XXX.");
}

#[test]
fn two_fours_may_lie_in_one_line() {
    for picture in ["X.X*X.X", "XX.*X.XX", "XXX.*.XXX"] {
        assert_black_move_gives("O WINS by double-four", picture);
        assert_eq!(outcome(Rule::Renju, Player::O, &picture.replace('X', "O")), "IN PROGRESS");
    }
    assert_black_move_gives("IN PROGRESS", "..XX*X..");
    // Filling the right-hand gap would make six and not five, so this move makes only one four.
    assert_black_move_gives("IN PROGRESS", "X.X*X.XX");
}

#[test]
fn a_three_does_not_count_if_its_only_completion_is_forbidden() {
    // The horizontal three can become a straight four only by filling its gap. Here that move is
    // allowed, so the three counts.
    assert_black_move_gives(
        "O WINS by double-three",
        "
        ........
        ........
        ..X.....
        .X*.X...
        ..X.....
        ........
        ........",
    );
    // Filling the gap in the horizontal three would make six in a column, so that three does not
    // count.
    assert_black_move_gives(
        "IN PROGRESS",
        "
        ...X....
        ...X....
        .X.X....
        .*X.X...
        .X.X....
        ...X....
        ........",
    );
    // Filling the gap in the horizontal three would make five in a column, so that three does not
    // count.
    assert_black_move_gives(
        "IN PROGRESS",
        "
        ........
        ...X....
        .X.X....
        .*X.X...
        .X.X....
        ...X....
        ........",
    );
    // Filling the gap in the horizontal three would itself be a double three, in the gap's column
    // and rising diagonal, so the horizontal three does not count.
    let picture = "
        ...........
        ...........
        ...X.X.....
        ...X.XX....
        ...*X.X....
        ....X......
        ...........
        ...........
        ...........";
    assert_black_move_gives("IN PROGRESS", picture);
    assert_black_move_gives(
        "O WINS by double-three",
        &picture.replace("...X.XX....", "...X..X...."),
    );
}

#[test]
fn a_three_needs_room_at_the_edge() {
    assert_black_move_gives(
        "IN PROGRESS",
        "
        .......
        .......
        ..X....
        XX*....
        ..X....
        .......",
    );
    assert_black_move_gives(
        "O WINS by double-three",
        "
        .......
        .......
        ...X...
        .XX*...
        ...X...
        .......",
    );
    assert_black_move_gives(
        "IN PROGRESS",
        "
        .....
        .....
        ...X.
        .XX*.
        ...X.
        .....",
    );
}

#[test]
fn a_five_wins_together_with_any_foul() {
    let picture = "
        X..X....
        .X.X....
        ..XX....
        .XX*XX..
        ...X....
        ...X....";
    assert_black_move_gives("X WINS", picture);
    assert_black_move_gives("O WINS by overline", &picture.replace(".XX*XX", "..X*XX"));
    assert_black_move_gives(
        "O WINS by double-four",
        &picture.replace(".XX*XX", "..X*XX").replace("...X....", "........"),
    );
}

#[test]
fn renju_agrees_with_the_definitions_on_crowded_boards() {
    let (mut rng, mut seen) = (SeededRng::new(1), std::collections::BTreeSet::new());
    let top = Size::square(11).unwrap();
    for _ in 0..60 {
        let mut game = referee(Board::new(Size::new(200, 11).unwrap()), Rule::Renju);
        for reply in 0..34 {
            let (mut free, mut forbidden) = (Vec::new(), Vec::new());
            for point in top.points() {
                let before = game.board().clone();
                let Some(expected) = renju_book::outcome(&before, point) else { continue };
                game.play(point).unwrap();
                let ordinary = if game.to_move().is_some() { "allowed" } else { "five" };
                let found = game.judgment().foul.map_or(ordinary, |foul| foul.code());
                assert_eq!(found, expected, "{point} on {before:?}");
                game.undo();
                assert_eq!(game.board(), &before);
                seen.insert(found);
                free.extend((found == "allowed").then_some(point));
                forbidden.extend((found != "allowed" && found != "five").then_some(point));
            }
            let mut listed =
                game.variant().forbidden_points(game.board(), &game.judgment().ruling).unwrap();
            listed.retain(|&point| top.contains(point));
            assert_eq!(listed, forbidden);
            game.play(free[rng.below(free.len())]).unwrap();
            game.play(Point::new(20 + 2 * reply, 1)).unwrap();
        }
    }
    assert_eq!(seen.len(), 5);
}
