//! Tests the proof checker's own implementation of the game rules against the test oracles, by
//! giving the checker one-move proofs.

use inarow::internals::SeededRng;
use inarow::{Board, Player, Point, Size};

use super::check;
use crate::naive::Naive;
use crate::relatives::cell;
use crate::renju_book;

fn rows(board: &Board) -> String {
    board.to_string().trim_end().replace('\n', "/")
}

/// Asserts that the proof checker has the same goals as the reference implementation `naive`. It
/// tries every set of cells whose size is `stones`: the checker must accept filling that set as a
/// win exactly if `naive` has the set as a goal.
fn assert_goals(game: &str, cols: usize, stones: u32, naive: &Naive) {
    let size = Size::new(naive.cells / cols, cols).unwrap();
    let mut sets = vec![0_u64];
    for _ in 0..stones {
        let higher =
            |set: u64| (64 - set.leading_zeros()..naive.cells as u32).map(move |it| set | 1 << it);
        sets = sets.into_iter().flat_map(higher).collect();
    }
    for set in sets {
        let (last, empty) = (set.ilog2() as usize, Board::new(size));
        let has_stone = |at| cell(&empty, at) != last && set >> cell(&empty, at) & 1 == 1;
        let board = Board::from_fn(size, |at| has_stone(at).then_some(Player::X));
        // The checker rejects a link after a winning move with a distinct message, so the error
        // shows whether the checker considers this move a win.
        let argument = format!("claim X WINS; strategy X wins 1; 1 play {}>1", last + 1);
        let error = check(&format!("{game} | {} | X", rows(&board)), &argument).unwrap_err();
        let wins = error.to_string().contains("wins, so no link");
        assert_eq!(wins, naive.goals.contains(&set), "{game} {set:b}: {error}");
    }
}

#[test]
fn its_lines_are_the_naive_ones() {
    for (name, sides, m) in [
        ("3x4", &[3, 4][..], 3),
        ("2x3", &[2, 3], 1),
        ("2x3x3", &[2, 3, 3], 3),
        ("2x2x2x2", &[2; 4], 2),
    ] {
        let naive = Naive::lines(sides, m as isize);
        assert_goals(&format!("{name} in-a-row {m}"), sides[sides.len() - 1], m, &naive);
    }
}

#[test]
fn its_shapes_are_the_naive_ones() {
    for picture in ["XXX/X..", "XX./.XX", ".XX/XX./.X."] {
        let stones = picture.matches('X').count() as u32;
        assert_goals(&format!("3x4 shape {picture}"), 4, stones, &Naive::shape(&[3, 4], picture));
    }
}

/// Returns a random Renju board with many black stones, few white stones and no black five.
fn dense_black_board(rng: &mut SeededRng) -> Board {
    let size = Size::new(rng.within(7..=11), rng.within(7..=11)).unwrap();
    let (mut board, black) = (Board::new(size), rng.within(20..=45));
    for point in size.points() {
        let roll = rng.below(100);
        if roll < black && renju_book::outcome(&board, point) != Some("five") {
            board.set(point, Some(Player::X));
        } else if roll > 94 {
            board.set(point, Some(Player::O));
        }
    }
    board
}

fn is_foul_to_checker(board: &Board, point: Point) -> bool {
    let position =
        format!("{}x{} renju 5 | {} | X", board.size().rows(), board.size().cols(), rows(board));
    let argument = format!("claim X WINS; strategy X wins 1; 1 play {}>1", cell(board, point) + 1);
    check(&position, &argument).unwrap_err().to_string().contains("is forbidden")
}

#[test]
fn its_fouls_are_the_federations() {
    let (rng, mut outcomes) = (&mut SeededRng::new(3), Vec::new());
    for _ in 0..60 {
        let board = dense_black_board(rng);
        for point in board.size().points() {
            let Some(outcome) = renju_book::outcome(&board, point) else { continue };
            let is_foul = !matches!(outcome, "five" | "allowed");
            assert_eq!(is_foul_to_checker(&board, point), is_foul, "{point:?}\n{board}");
            outcomes.push(outcome);
        }
    }
    for kind in ["five", "overline", "double-four", "double-three", "allowed"] {
        assert!(outcomes.iter().filter(|&&it| it == kind).count() >= 20, "{kind}");
    }
}
