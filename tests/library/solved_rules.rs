//! Tests the solver against plain minimax under gravity, standard, caro and Renju, and on puzzles.

use std::collections::HashSet;

use inarow::internals::{SeededRng, all_boards};
use inarow::{
    Board, Morris, Move, Player, Point, Position, Rule, Size, Solver, Turn, Variant, Verdict,
    verify,
};

use crate::crowded::{crowded_board, puzzle};
use crate::minimax::{Minimax, Value};
use crate::relatives::{morris, stones};
use crate::rule_minimax::{RuleMinimax, with_stone};
use crate::small_boards::variant;
use crate::solver::{Oracle, compare, proof_request, verdict};

impl Oracle for RuleMinimax {
    fn value_of(&mut self, position: &Position) -> Value {
        self.value(position.board(), position.to_move().unwrap())
    }

    fn value_after(&mut self, position: &Position, step: Move) -> Value {
        self.after(position.board(), step.to, position.to_move().unwrap())
    }
}

pub fn game(rule: Rule, rows: usize, cols: usize, m: usize) -> Variant {
    variant(rule, Size::new(rows, cols).unwrap(), m, Turn::X)
}

/// Compares the solver with minimax on every reachable position in which the game is not over, and
/// returns the number of those positions.
fn compare_reached(variant: &Variant) -> usize {
    let (mut solver, mut minimax) = (Solver::new(), RuleMinimax::new(variant));
    let (mut seen, mut waiting) = (HashSet::new(), vec![Position::new(variant.clone())]);
    while let Some(position) = waiting.pop() {
        compare(&mut solver, &mut minimax, &position);
        for point in minimax.moves(position.board()) {
            let mut after = position.clone();
            after.play(point).unwrap();
            if after.to_move().is_some() && seen.insert(after.board().clone()) {
                waiting.push(after);
            }
        }
    }
    seen.len() + 1
}

#[test]
fn every_position_of_the_smallest_boards_has_its_minimax_value() {
    for rule in [Rule::Gravity, Rule::Standard, Rule::Caro] {
        for (rows, cols, m) in
            [(2, 2, 1), (1, 3, 4), (1, 6, 2), (1, 7, 3), (6, 1, 2), (2, 3, 2), (2, 4, 3)]
        {
            compare_reached(&game(rule, rows, cols, m));
        }
    }
    compare_reached(&game(Rule::Gravity, 3, 3, 3).with_first(Turn::O));
}

#[test]
fn slow_every_position_of_small_boards_has_its_minimax_value() {
    for (rule, rows, cols, m) in [
        (Rule::Gravity, 3, 4, 3),
        (Rule::Gravity, 4, 3, 3),
        (Rule::Gravity, 2, 6, 4),
        (Rule::Standard, 3, 3, 2),
        (Rule::Standard, 2, 5, 3),
        (Rule::Caro, 3, 3, 2),
        (Rule::Caro, 2, 5, 3),
        (Rule::Renju, 1, 10, 5),
    ] {
        assert!(compare_reached(&game(rule, rows, cols, m)) > 100);
    }
}

/// A 1×9 board is long enough for overlines and double fours, and often leaves Black with nothing
/// but fouls.
#[test]
fn slow_every_puzzle_of_renju_on_one_row_has_its_minimax_value() {
    let variant = game(Rule::Renju, 1, 9, 5);
    let (mut solver, mut minimax, mut lost_by_fouls) =
        (Solver::new(), RuleMinimax::new(&variant), 0);
    let boards = all_boards(Size::new(1, 9).unwrap()).filter(|it| it.count(Player::X) >= 4);
    for board in boards {
        for position in
            [Player::X, Player::O].into_iter().filter_map(|it| puzzle(&variant, &board, it))
        {
            compare(&mut solver, &mut minimax, &position);
            lost_by_fouls += usize::from(minimax.value_of(&position).is_some_and(|it| it.0 == 1));
        }
    }
    assert!(lost_by_fouls > 100, "{lost_by_fouls}");
}

/// Under standard and caro with m = 1, a stone can win if it has no neighbour of its own colour
/// along at least one of the four directions.
#[test]
fn a_puzzle_with_lines_of_one_stone_is_over_when_minimax_says_so() {
    for rule in [Rule::Standard, Rule::Caro] {
        let variant = game(rule, 3, 3, 1);
        let (mut solver, mut minimax) = (Solver::new(), RuleMinimax::new(&variant));
        for board in all_boards(Size::new(3, 3).unwrap()) {
            let has_won = |player| board.stones(player).any(|at| minimax.wins(&board, at, player));
            let verdict = match [Player::X, Player::O].map(has_won) {
                [true, true] => Verdict::Error,
                [true, false] => Verdict::XWins,
                [false, true] => Verdict::OWins,
                [false, false] => Verdict::InProgress,
            };
            assert_eq!(variant.as_is().judge(&board).verdict(), verdict, "{rule} {board:?}");
            if let Some(position) = puzzle(&variant, &board, Player::O) {
                compare(&mut solver, &mut minimax, &position);
            }
        }
    }
}

/// Compares the solver with minimax on `count` random boards of each game, with at most `free` free
/// points and each side to move. Calls `inspect` on each position. Also asserts that X wins, O wins
/// and draws each occur at least five times.
fn compare_seeded(
    games: &[Variant],
    count: usize,
    free: usize,
    mut inspect: impl FnMut(&Position, &mut RuleMinimax),
) {
    let (rng, mut solver, mut values) = (&mut SeededRng::new(24), Solver::new(), [0; 3]);
    for variant in games {
        for _ in 0..count {
            let (board, mut minimax) =
                (crowded_board(variant, free, rng), RuleMinimax::new(variant));
            for mover in [Player::X, Player::O] {
                let position = puzzle(variant, &board, mover).unwrap();
                compare(&mut solver, &mut minimax, &position);
                values[verdict(minimax.value_of(&position)).unwrap() as usize] += 1;
                inspect(&position, &mut minimax);
            }
        }
    }
    assert!(values.iter().all(|&count| count >= 5), "{values:?}");
}

/// The solver for gravity picks the width of its bitboards by the board's size. This test has board
/// sizes for every width.
#[test]
fn slow_seeded_puzzles_of_gravity_have_their_minimax_values() {
    let games = [
        (6, 7, 4),
        (5, 5, 4),
        (7, 8, 4),
        (8, 8, 4),
        (5, 6, 5),
        (12, 12, 4),
        (3, 200, 4),
        (30, 30, 5),
    ];
    compare_seeded(
        &games.map(|(rows, cols, m)| game(Rule::Gravity, rows, cols, m)),
        20,
        13,
        |_, _| {},
    );
}

#[test]
fn slow_seeded_puzzles_of_standard_and_caro_have_their_minimax_values() {
    for rule in [Rule::Standard, Rule::Caro] {
        let games = [(1, 16, 3), (3, 6, 3), (5, 5, 4), (7, 7, 4), (9, 9, 5), (17, 17, 5)];
        let mut unlike_freestyle = 0;
        let inspect = |position: &Position, minimax: &mut RuleMinimax| {
            let freestyle =
                Variant::in_a_row(position.variant().sides(), position.variant().rules());
            let other = RuleMinimax::new(&freestyle).value_of(position);
            unlike_freestyle += usize::from(verdict(other) != verdict(minimax.value_of(position)));
        };
        compare_seeded(&games.map(|(rows, cols, m)| game(rule, rows, cols, m)), 25, 8, inspect);
        assert!(unlike_freestyle >= 20, "{unlike_freestyle}");
    }
}

#[test]
fn slow_seeded_puzzles_of_renju_have_their_minimax_values() {
    let games = [game(Rule::Renju, 7, 7, 5), game(Rule::Renju, 9, 9, 5).with_first(Turn::O)];
    // Count the puzzles whose value depends on fouls. Among those, count the puzzles in which some
    // move makes a forbidden point legal, and those in which some move makes a legal point
    // forbidden.
    let (mut decided, mut lifted, mut created) = (0, 0, 0);
    compare_seeded(&games, 350, 8, |position, minimax| {
        let mut lenient = RuleMinimax::new(position.variant());
        lenient.has_fouls = false;
        if verdict(lenient.value_of(position)) == verdict(minimax.value_of(position)) {
            return;
        }
        let (board, black) = (position.board(), position.variant().starter());
        let free = minimax.moves(board);
        let changes = |from: bool| {
            let after = |&step: &Point| with_stone(board, step, position.to_move().unwrap());
            free.iter().map(after).any(|after| {
                minimax.moves(&after).into_iter().any(|point| {
                    [board, &after].map(|it| minimax.is_foul(it, point, black)) == [from, !from]
                })
            })
        };
        (decided, lifted, created) =
            (decided + 1, lifted + i32::from(changes(true)), created + i32::from(changes(false)));
    });
    assert!(decided >= 30 && lifted >= 10 && created >= 10, "{decided} {lifted} {created}");
}

#[test]
fn slow_puzzles_of_morris_have_their_minimax_values() {
    let (rng, mut stuck) = (&mut SeededRng::new(25), 0);
    for rule in [Morris::Anywhere, Morris::Adjacent] {
        let ((variant, naive), mut solver) = (morris(rule), Solver::new());
        let mut minimax = Minimax::new(naive.clone());
        for board in all_boards(Size::new(3, 3).unwrap()) {
            let mover = rng.pick(&[Player::X, Player::O]);
            let Some(position) = puzzle(&variant, &board, mover) else { continue };
            if naive.moves(stones(&board), mover as usize).is_empty() {
                let solution = solver.solve(&position, &proof_request()).unwrap();
                let proved = verify(solution.proof.unwrap().to_string().as_bytes()).unwrap();
                assert_eq!((solution.best, proved.value), (None, Verdict::Draw));
                stuck += 1;
            } else if rng.below(100) == 0 {
                compare(&mut solver, &mut minimax, &position);
            }
        }
    }
    assert!(stuck > 0);
}

/// The expected values are from John Tromp's table of Connect Four results for other board sizes.
#[test]
fn empty_boards_have_their_known_values_under_gravity() {
    for (rows, cols, value) in [
        (4, 4, Verdict::Draw),
        (4, 5, Verdict::Draw),
        (5, 5, Verdict::Draw),
        (4, 6, Verdict::OWins),
        (4, 7, Verdict::Draw),
        (6, 4, Verdict::Draw),
    ] {
        let position = Position::new(game(Rule::Gravity, rows, cols, 4));
        let proof = Solver::new().solve(&position, &proof_request()).unwrap().proof.unwrap();
        assert_eq!(verify(proof.to_string().as_bytes()).unwrap().value, value, "{rows}x{cols}");
    }
}

/// These positions are too large for minimax, so the proof checker verifies the results. They test
/// how the solver uses symmetries, and how it skips replies that are too far away to stop a win.
#[test]
fn slow_the_proofs_of_seeded_openings_hold_under_each_rule() {
    let (rng, mut request) = (&mut SeededRng::new(26), proof_request());
    request.nodes = Some(4000);
    for rule in [Rule::Standard, Rule::Caro, Rule::Renju] {
        let (variant, mut solver, mut proved) = (game(rule, 11, 11, 5), Solver::new(), 0);
        for _ in 0..40 {
            let mut board = Board::new(Size::square(11).unwrap());
            let stronger = rng.pick(&[Player::X, Player::O]);
            for player in [stronger, stronger, stronger.opponent()].repeat(rng.within(2..=5)) {
                board.set(Point::new(rng.within(3..=9), rng.within(3..=9)), Some(player));
            }
            let Some(position) = puzzle(&variant, &board, rng.pick(&[Player::X, Player::O])) else {
                continue;
            };
            let solution = solver.solve(&position, &request).unwrap();
            if let Some(proof) = solution.proof {
                let value = verify(proof.to_string().as_bytes()).map(|it| it.value);
                assert_eq!(value.ok(), solution.value, "{rule} {board:?}");
                proved += 1;
            }
        }
        assert!(proved >= 10, "{rule}: {proved}");
    }
}

#[test]
fn slow_the_computer_beats_a_random_player_under_each_rule_and_reviews_the_game() {
    let (rng, mut solver, mut request) = (&mut SeededRng::new(27), Solver::new(), proof_request());
    request.nodes = Some(2000);
    let games = [Rule::Standard, Rule::Caro, Rule::Renju].map(|rule| game(rule, 15, 15, 5));
    for variant in games.into_iter().chain([game(Rule::Gravity, 6, 7, 4)]) {
        for (computer, human) in [(Player::X, Turn::O), (Player::O, Turn::X)] {
            let mut game = Position::new(variant.clone());
            while let Some(mover) = game.to_move() {
                let step = match mover == computer {
                    true => solver.advise(&game, &request, 1).unwrap().unwrap().step,
                    false => rng.pick(&Vec::from_iter(game.legal_moves())),
                };
                game.play(step).unwrap();
            }
            assert_eq!(game.verdict() as usize, computer as usize, "{variant}");
            let won_from = solver.review(&game, human, &request).unwrap().won_from.unwrap();
            assert_eq!(won_from.player, computer, "{variant}");
        }
    }
}

#[test]
fn a_review_under_each_rule_finds_the_mistakes_that_minimax_does() {
    let (rng, mut solver) = (&mut SeededRng::new(28), Solver::new());
    for variant in
        [game(Rule::Gravity, 3, 4, 3), game(Rule::Standard, 2, 5, 3), game(Rule::Caro, 2, 5, 3)]
    {
        let mut minimax = RuleMinimax::new(&variant);
        for _ in 0..30 {
            let (mut game, mut expected) = (Position::new(variant.clone()), Vec::new());
            while game.to_move().is_some() {
                let step = rng.pick(&Vec::from_iter(game.legal_moves()));
                if verdict(minimax.value_of(&game)) != verdict(minimax.value_after(&game, step)) {
                    expected.push(game.moves().len() + 1);
                }
                game.play(step).unwrap();
            }
            let review = solver.review(&game, Turn::Either, &proof_request()).unwrap();
            assert_eq!(Vec::from_iter(review.mistakes.iter().map(|it| it.number)), expected);
        }
    }
}

/// Checks that the gravity search fits in a test thread's 2 MiB of stack, on a board where lines of
/// play reach the search's depth limit.
#[test]
fn a_long_line_on_the_largest_board_of_gravity_is_safe() {
    let mut request = proof_request();
    request.nodes = Some(1500);
    let solution = Solver::new().solve(&Position::new(game(Rule::Gravity, 101, 10, 7)), &request);
    assert!(solution.unwrap().value.is_none_or(|value| value == Verdict::Draw));
}
