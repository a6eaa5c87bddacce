//! Tests the solver against plain minimax and published values, and verifies the proofs it writes.

use inarow::internals::SeededRng;
use inarow::{
    Board, Morris, Move, Player, Position, Request, Solver, Turn, Variant, Verdict, verify,
};

use crate::minimax::{Minimax, Value};
use crate::naive::Naive;
use crate::relatives::{cell, lines, morris, shape, stones};

/// Returns a solver request that asks for a proof. It has no time limit, so that results do not
/// depend on the machine's speed.
pub fn proof_request() -> Request {
    let mut request = Request::default();
    (request.time, request.proof) = (None, true);
    request
}

/// Returns a solver request for a proof that uses `threads` threads, `lift` steps and every search
/// algorithm from the start. The solver normally turns these on only in a long search, which a
/// small test board never needs.
pub fn request_with_all_techniques(threads: usize) -> Request {
    let mut request = proof_request();
    (request.forces_all_techniques, request.threads) = (true, threads);
    request
}

/// Returns the 15×15 Gomoku position after `moves`, a list of `row,column` separated by spaces.
pub fn gomoku(moves: &str) -> Position {
    let mut game =
        Position::new(Variant::in_a_row("15".parse().unwrap(), inarow::Rules::new(5).unwrap()));
    moves
        .split_whitespace()
        .for_each(|point| game.play(point.parse::<inarow::Point>().unwrap()).unwrap());
    game
}

pub fn verdict(value: Value) -> Option<Verdict> {
    Some(value.map_or(Verdict::Draw, |(winner, _)| [Verdict::XWins, Verdict::OWins][winner]))
}

pub fn value_after(minimax: &mut Minimax, position: &Position, step: Move) -> Value {
    let mut after = position.clone();
    after.play(step).unwrap();
    minimax.value(stones(after.board()), position.to_move().unwrap().opponent() as usize)
}

/// A source of true position values that is independent of the solver.
pub trait Oracle {
    fn value_of(&mut self, position: &Position) -> Value;
    /// Returns the value after the move `step`, which is not included in the winner's number of
    /// moves.
    fn value_after(&mut self, position: &Position, step: Move) -> Value;
}

impl Oracle for Minimax {
    fn value_of(&mut self, position: &Position) -> Value {
        self.value(stones(position.board()), position.to_move().unwrap() as usize)
    }

    fn value_after(&mut self, position: &Position, step: Move) -> Value {
        value_after(self, position, step)
    }
}

pub fn compare(solver: &mut Solver, minimax: &mut impl Oracle, position: &Position) {
    compare_with(solver, minimax, position, &proof_request());
}

/// Compares the solver with `minimax` on `position`, using three variations of the `base` request:
/// one for just the value and proof, one that adds every move's value and the shortest line, and
/// the same again with transposition tables of only four slots.
pub fn compare_with(
    solver: &mut Solver,
    minimax: &mut impl Oracle,
    position: &Position,
    base: &Request,
) {
    let Some(mover) = position.to_move() else { return };
    let value = minimax.value_of(position);
    for (everything, slots) in [(false, usize::MAX), (true, usize::MAX), (true, 4)] {
        let mut request = base.clone();
        // On a small board, the solver makes little use of its best-first search unless this flag
        // is set. Set it in one of the three runs, so that the best-first search is tested too.
        request.forces_all_techniques |= everything && slots > 4;
        (request.options, request.shortest, request.line, request.table_slots) =
            (everything, everything, everything, slots);
        let (solution, context) = (
            solver.solve(position, &request).unwrap(),
            format!("{} {:?} {mover}", position.variant(), position.board()),
        );
        let after_best = minimax.value_after(position, solution.best.unwrap());
        assert_eq!([solution.value, verdict(after_best)], [verdict(value); 2], "{context}");
        let proved = verify(solution.proof.unwrap().to_string().as_bytes())
            .unwrap_or_else(|error| panic!("{context}: {error}"));
        assert_eq!(
            (Some(proved.value), proved.position.board(), proved.position.to_move()),
            (solution.value, position.board(), Some(mover))
        );
        if everything {
            let spent = |(winner, moves): (usize, u32)| moves + u32::from(winner == mover as usize);
            assert_eq!(
                [solution.moves_to_win, after_best.map(spent)],
                [value.map(|it| it.1); 2],
                "{context}"
            );
            let options: Vec<_> = position
                .legal_moves()
                .map(|step| (step, verdict(minimax.value_after(position, step))))
                .collect();
            assert_eq!(solution.options, options, "{context}");
            let mut game = position.clone();
            solution.line.iter().for_each(|&step| game.play(step).unwrap());
            assert_eq!(Some(game.verdict()), solution.value, "{context}");
            assert_eq!(solution.is_line_shortest, value.is_some(), "{context}");
        }
    }
}

/// Compares the solver with minimax on one in every `stride` of the game's reachable positions.
fn compare_reached((variant, naive): (Variant, Naive), first: Player, stride: usize) {
    let (variant, mut solver, mut minimax) =
        (variant.with_first(first.into()), Solver::new(), Minimax::new(naive.clone()));
    for (stones, side) in naive.reached(first as usize).into_iter().step_by(stride) {
        let empty = Board::new(variant.sides().stacked());
        let stone = |at| {
            [Player::X, Player::O]
                .into_iter()
                .find(|&it| stones[it as usize] >> cell(&empty, at) & 1 == 1)
        };
        let position =
            Position::from_board(Board::from_fn(empty.size(), stone), variant.clone()).unwrap();
        if position.to_move().is_some() {
            compare(
                &mut solver,
                &mut minimax,
                &position.with_to_move([Player::X, Player::O][side]).unwrap(),
            );
        }
    }
}

/// Builds a 3×3 position from `stones`, the bitboards of X and O.
pub fn small_position(stones: [u64; 2], variant: &Variant) -> Position {
    let stone = |at: inarow::Point| {
        [Player::X, Player::O]
            .into_iter()
            .find(|&it| stones[it as usize] >> (3 * at.row + at.col - 4) & 1 == 1)
    };
    Position::from_board(Board::from_fn(variant.sides().stacked(), stone), variant.clone()).unwrap()
}

#[test]
fn every_position_of_3x3_has_its_minimax_value() {
    compare_reached(lines(&[3, 3], 3), Player::X, 1);
    compare_reached(lines(&[3, 3], 3), Player::O, 1);
}

#[test]
fn slow_every_position_of_3x4_has_its_minimax_value() {
    compare_reached(lines(&[3, 4], 3), Player::X, 1);
}

#[test]
fn slow_every_position_of_morris_has_its_minimax_value() {
    for rule in [Morris::Anywhere, Morris::Adjacent] {
        let ((variant, naive), mut solver) = (morris(rule), Solver::new());
        let mut minimax = Minimax::new(naive.clone());
        let mut request = proof_request();
        (request.proof, request.shortest) = (false, true);
        for (stones, side) in
            naive.reached(0).into_iter().filter(|&(stones, side)| !naive.has_won(stones[1 - side]))
        {
            let position = small_position(stones, &variant);
            let position = position.with_to_move([Player::X, Player::O][side]).unwrap();
            let (solution, value) =
                (solver.solve(&position, &request).unwrap(), minimax.value(stones, side));
            assert_eq!(
                (solution.value, solution.moves_to_win),
                (verdict(value), value.map(|it| it.1))
            );
            assert_eq!(
                verdict(value_after(&mut minimax, &position, solution.best.unwrap())),
                solution.value
            );
        }
        compare_reached(morris(rule), Player::O, 97);
    }
}

/// Plays random moves that keep the game going, and returns the position once at most `free` cells
/// are free, or after 20,000 attempts.
fn random_position(variant: &Variant, free: usize, rng: &mut SeededRng) -> Position {
    let mut game = Position::new(variant.clone().with_first(rng.pick(&[Turn::X, Turn::O])));
    let (solver, mut request) = (&mut Solver::new(), proof_request());
    request.nodes = Some(2);
    for _ in 0..20_000 {
        let moves = Vec::from_iter(game.legal_moves());
        if moves.len() <= free {
            break;
        }
        game.play(rng.pick(&moves)).unwrap();
        // Back up if the game is over or the solver decides it within two nodes, since such a
        // position would test nothing.
        if game.to_move().is_none() || solver.solve(&game, &request).unwrap().value.is_some() {
            (0..rng.within(1..=2)).for_each(|_| _ = game.undo());
        }
    }
    game
}

#[test]
fn slow_seeded_positions_of_larger_games_have_their_minimax_values() {
    let rng = &mut SeededRng::new(19);
    let games = [
        lines(&[4, 4], 3),
        lines(&[4, 4], 4),
        lines(&[5, 5], 4),
        lines(&[4, 7], 4),
        lines(&[6, 6], 5),
        lines(&[1, 14], 3),
        lines(&[2, 3, 3], 3),
        lines(&[2, 4, 4], 4),
        shape([4, 4], "XXX/.X."),
        shape([4, 5], "XX./.XX"),
        shape([5, 5], "XXX./..XX"),
        shape([4, 4], "XX/XX"),
    ];
    let mut values = [0; 3];
    for (variant, naive) in games.iter().cycle().take(25 * games.len()) {
        let (position, mut minimax) =
            (random_position(variant, rng.within(7..=11), rng), Minimax::new(naive.clone()));
        if position.legal_moves().count() <= 11 {
            compare(&mut Solver::new(), &mut minimax, &position);
            values[verdict(
                minimax.value(stones(position.board()), position.to_move().unwrap() as usize),
            )
            .unwrap() as usize] += 1;
        }
    }
    assert!(values.iter().all(|&count| count >= 10), "{values:?}");
}

/// These positions are too large for minimax, so the proof checker verifies the results. They test
/// how the solver uses symmetries, and how it skips replies that are too far away to stop a win.
#[test]
fn slow_the_proofs_of_seeded_positions_on_large_boards_hold() {
    let (rng, mut request) = (&mut SeededRng::new(20), proof_request());
    request.nodes = Some(20_000);
    let game =
        |sides: &str, m| Variant::in_a_row(sides.parse().unwrap(), inarow::Rules::new(m).unwrap());
    let games = [
        game("6", 4),
        game("9", 4),
        game("15", 5),
        game("18", 5),
        game("4^3", 4),
        shape([7, 7], "XXXX/X...").0,
    ];
    let mut proved = 0;
    for variant in games.iter().cycle().take(150) {
        let (mut position, size) = (Position::new(variant.clone()), variant.sides().stacked());
        let near = |rng: &mut SeededRng, side: usize| {
            if variant.sides().is_flat() {
                side / 2 - 2 + rng.below(6)
            } else {
                1 + rng.below(side)
            }
        };
        for _ in 0..rng.within(2..=12) {
            let _ =
                position.play(inarow::Point::new(near(rng, size.rows()), near(rng, size.cols())));
        }
        let solution = Solver::new().solve(&position, &request).unwrap();
        if let Some(proof) = solution.proof {
            assert_eq!(
                verify(proof.to_string().as_bytes()).map(|it| it.value).ok(),
                solution.value,
                "{:?}",
                position.board()
            );
            proved += 1;
        }
    }
    assert!(proved > 80, "{proved}");
}

/// The expected winners are from Uiterwijk and van den Herik (2000), and from Harary's table of
/// polyominoes. The numbers of moves to win come from a plain search.
#[test]
fn empty_boards_have_their_known_values() {
    let (tippy, knobby) = ("XX./.XX", "XXX/.X.");
    for ((variant, _), moves) in [
        (lines(&[3, 4], 3), Some(4)),
        (lines(&[4, 4], 3), Some(3)),
        (lines(&[4, 4], 4), None),
        (lines(&[5, 5], 4), None),
        (lines(&[4, 6], 4), None),
        (lines(&[5, 6], 4), Some(6)),
        (lines(&[6, 6], 4), Some(6)),
        (lines(&[6, 6], 5), None),
        (lines(&[3, 3, 3], 3), Some(4)),
        (shape([3, 3], "XXX"), None),
        (shape([4, 4], "XXX"), Some(3)),
        (shape([3, 3], "XX/X."), Some(3)),
        (shape([4, 4], "XXX/X.."), Some(4)),
        (shape([4, 4], knobby), None),
        (shape([5, 5], knobby), Some(4)),
        (shape([3, 3], tippy), Some(5)),
        (shape([5, 5], "XXX./..XX"), Some(6)),
        (shape([6, 6], "XXXX/.X.."), Some(6)),
        (shape([5, 5], "XX/XX"), None),
        (morris(Morris::Anywhere), None),
        (morris(Morris::Adjacent), Some(5)),
    ] {
        let mut request = proof_request();
        request.shortest = true;
        let solution = Solver::new().solve(&Position::new(variant.clone()), &request).unwrap();
        assert_eq!(solution.moves_to_win, moves, "{variant}");
        let proved = verify(solution.proof.unwrap().to_string().as_bytes()).unwrap();
        assert_eq!(proved.value, moves.map_or(Verdict::Draw, |_| Verdict::XWins), "{variant}");
    }
}

/// On a board with fewer than m rows, only horizontal lines can win, and a pairing strategy on
/// neighbouring cells forces a draw. The solver must find such a pairing within a small budget,
/// however long the board is.
#[test]
fn a_pairing_is_found_on_a_long_strip() {
    let mut request = proof_request();
    request.nodes = Some(20_000);
    for (size, m) in [("1x100", 3), ("1x1024", 3), ("2x200", 4), ("3x50", 4)] {
        let variant = Variant::in_a_row(size.parse().unwrap(), inarow::Rules::new(m).unwrap());
        let proof =
            Solver::new().solve(&Position::new(variant), &request).unwrap().proof.expect(size);
        assert_eq!(verify(proof.to_string().as_bytes()).unwrap().value, Verdict::Draw);
    }
}

#[test]
fn a_budget_that_runs_out_gives_no_value() {
    let gomoku = |side: &str| {
        Position::new(Variant::in_a_row(side.parse().unwrap(), inarow::Rules::new(5).unwrap()))
    };
    let (mut solver, mut request) = (Solver::new(), proof_request());
    request.nodes = Some(3000);
    for side in ["15", "32"] {
        let solution = solver.solve(&gomoku(side), &request).unwrap();
        assert!(
            solution.value.is_none()
                && solution.best.is_none()
                && solution.proof.is_none()
                && solution.nodes == 3000
        );
    }
    (request.nodes, request.memory) = (None, 20_000);
    assert!(solver.solve(&gomoku("15"), &request).unwrap().out_of_memory);
    assert!(solver.solve(&gomoku("33"), &request).is_err());
}

#[test]
fn slow_seven_by_seven_is_a_draw_and_early_gomoku_wins_are_proved() {
    let (mut solver, mut request) = (Solver::new(), proof_request());
    let mut proved = |side: &str, moves: &str, nodes| {
        let mut game =
            Position::new(Variant::in_a_row(side.parse().unwrap(), inarow::Rules::new(5).unwrap()));
        moves
            .split_whitespace()
            .for_each(|point| game.play(point.parse::<inarow::Point>().unwrap()).unwrap());
        request.nodes = Some(nodes);
        verify(solver.solve(&game, &request).unwrap().proof.unwrap().to_string().as_bytes())
            .unwrap()
            .value
    };
    // Hsu and others (2020) showed that five in a row on 7×7 is a draw.
    assert_eq!(proved("7", "", 1_000_000), Verdict::Draw);
    // X wins 15×15 Gomoku from the empty board (Allis 1994), and in these openings O has also
    // wasted two moves far from the centre.
    for moves in ["8,8 1,1 8,9 15,15", "8,8 2,8 9,9 14,2", "8,8 3,3 7,9 13,13", "8,8 1,8 8,10 15,8"]
    {
        assert_eq!(proved("15", moves, 500_000), Verdict::XWins, "{moves}");
    }
}
