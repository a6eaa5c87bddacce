//! Tests `lift` proof steps, with which the solver reuses the win of a position with fewer stones.

use inarow::internals::SeededRng;
use inarow::{Board, Player, Point, Position, Request, Rule, Solver, Verdict, verify};

use crate::crowded::{crowded_board, puzzle};
use crate::relatives::cell;
use crate::rule_minimax::RuleMinimax;
use crate::solved_rules::game;
use crate::solver::{compare_with, gomoku, proof_request, request_with_all_techniques, verdict};

fn proof_of(position: &Position, request: &Request) -> String {
    Solver::new().solve(position, request).unwrap().proof.unwrap().to_string()
}

fn free_points(board: &Board) -> Vec<Point> {
    board.size().points().filter(|&point| board.get(point).is_none()).collect()
}

/// Returns a nearly full 9×9 board with a few unfinished lines. Two lines of X pass through the
/// centre, where X may be able to make two open threes at once. The top and bottom rows each give O
/// a forcing move that only delays X.
fn crossing_with_spare_threats(rng: &mut SeededRng) -> Board {
    let filler = |at: Point| Some([Player::X, Player::O][(at.col / 2 + at.row) % 2]);
    let mut board = Board::from_fn("9".parse::<inarow::Sides>().unwrap().stacked(), filler);
    let mut draw = |[row, col]: [isize; 2], [down, right]: [isize; 2], marks: &str| {
        for (mark, step) in marks.chars().zip(0..) {
            let point = Point::new((row + step * down) as usize, (col + step * right) as usize);
            board.set(point, "XO".find(mark).map(|side| [Player::X, Player::O][side]));
        }
    };
    for row in [1, 9] {
        draw(
            [row, rng.within(1..=3) as isize],
            [0, 1],
            rng.pick(&["XOOO..X", "XO.OO.X", "XO.O.OX"]),
        );
    }
    for _ in 0..2 {
        let [down, right] = rng.pick(&[[0, 1], [1, 0], [1, 1], [1, -1]]);
        draw(
            [5 - 2 * down, 5 - 2 * right],
            [down, right],
            rng.pick(&[".X.X..", ".X..X.", "...XX."]),
        );
    }
    board
}

#[test]
fn slow_wins_that_use_lifts_have_their_minimax_values() {
    let (rng, mut solver, mut borrowed) = (&mut SeededRng::new(31), Solver::new(), 0);
    let variant = game(Rule::Freestyle, 9, 9, 5);
    for _ in 0..1000 {
        let board = crossing_with_spare_threats(rng);
        let Some(position) = puzzle(&variant, &board, rng.pick(&[Player::X, Player::O])) else {
            continue;
        };
        // Minimax is slow, so compare with it only when the proof contains a `lift` step.
        if proof_of(&position, &request_with_all_techniques(1)).contains("lift") {
            compare_with(
                &mut solver,
                &mut RuleMinimax::new(&variant),
                &position,
                &request_with_all_techniques(1),
            );
            borrowed += 1;
        }
    }
    assert!(borrowed >= 10, "{borrowed}");
}

/// Takes a valid proof of a win, adds up to three stones to its board, and puts `lift` steps that
/// remove those stones at the start of its strategy. The checker may accept the new proof only if
/// minimax confirms the win with the added stones.
#[test]
fn a_proof_that_lifts_stones_is_accepted_only_if_minimax_agrees() {
    let (rng, mut accepted, mut false_claims) = (&mut SeededRng::new(32), 0, 0);
    let games = [(1, 14, 3), (3, 6, 3), (5, 6, 4)]
        .map(|(rows, cols, m)| game(Rule::Freestyle, rows, cols, m));
    for variant in games.iter().cycle().take(600) {
        let (twin, mover) = (crowded_board(variant, 9, rng), rng.pick(&[Player::X, Player::O]));
        let text = proof_of(&puzzle(variant, &twin, mover).unwrap(), &proof_request());
        let Some((start, steps)) = text.split_once(" wins 1\n") else { continue };
        let (start, steps) = (&start[start.find("claim").unwrap()..], steps.replace("end\n", ""));
        for _ in 0..10 {
            let (mut board, first, mut lifts) =
                (twin.clone(), steps.lines().count() + 1, String::new());
            let count = rng.within(1..=3).min(free_points(&board).len() - 1);
            for number in first..first + count {
                let point = rng.pick(&free_points(&board));
                board.set(point, Some(rng.pick(&[Player::X, Player::O])));
                let next = if number + 1 < first + count { number + 1 } else { 1 };
                lifts += &format!("{number} lift {}>{next}\n", cell(&board, point) + 1);
            }
            if count == 0 || puzzle(variant, &board, mover).is_none() {
                continue;
            }
            let heading = crate::checker::heading(variant, &board, mover);
            let forged = format!("{heading}{start} wins {first}\n{steps}{lifts}end\n");
            let value = verdict(RuleMinimax::new(variant).value(&board, mover)).unwrap();
            match verify(forged.as_bytes()) {
                Ok(proved) => {
                    assert_eq!(proved.value, value, "{forged}");
                    accepted += 1;
                }
                Err(error) => {
                    assert!(error.is_wrong(), "{forged}{error}");
                    false_claims += usize::from(!start.starts_with(&format!("claim {value}")));
                }
            }
        }
    }
    assert!(accepted > 300 && false_claims > 100, "{accepted} {false_claims}");
}

#[test]
fn slow_only_a_long_search_that_may_lift_writes_version_3() {
    let (short, long) = (gomoku("8,8 1,1 8,9 15,15"), gomoku("8,8 6,8 9,7 7,9"));
    let mut without = proof_request();
    without.lifts = false;
    for (position, request, version) in
        [(&short, &proof_request(), 1), (&long, &proof_request(), 3), (&long, &without, 1)]
    {
        let text = proof_of(position, request);
        assert!(text.starts_with(&format!("inarow-proof {version}\n")), "{:.20}", text);
        assert_eq!(verify(text.as_bytes()).unwrap().value, Verdict::XWins);
    }
}
