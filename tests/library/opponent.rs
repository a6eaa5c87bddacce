//! Tests the computer player's moves and its game reviews against plain minimax.

use inarow::internals::SeededRng;
use inarow::{Morris, Player, Point, Position, Request, Rules, Solver, Turn, Variant, Verdict};

use crate::minimax::Minimax;
use crate::relatives::{lines, morris, stones};
use crate::solver::{proof_request, small_position, value_after, verdict};

#[test]
fn the_computer_keeps_every_result_and_finishes_every_win() {
    for (variant, naive) in [lines(&[3, 3], 3), morris(Morris::Anywhere), morris(Morris::Adjacent)]
    {
        let (mut solver, mut minimax, request) =
            (Solver::new(), Minimax::new(naive.clone()), proof_request());
        for (seed, (stones, side)) in naive.reached(0).into_iter().enumerate() {
            let position = small_position(stones, &variant);
            let Some(position) = position.with_to_move([Player::X, Player::O][side]) else {
                continue;
            };
            let advice = solver.advise(&position, &request, seed as u64).unwrap().unwrap();
            let (before, after) =
                (minimax.value(stones, side), value_after(&mut minimax, &position, advice.step));
            assert_eq!([advice.value, verdict(after)], [verdict(before); 2]);
            // In morris, moves that only preserve a win could cycle forever, so the chosen move
            // must also bring the win closer.
            if naive.adjacent.is_some() && before.is_some_and(|(winner, _)| winner == side) {
                assert!(after < before);
            }
        }
    }
}

fn gomoku() -> (Position, Request) {
    let mut request = proof_request();
    request.nodes = Some(1000);
    (Position::new(Variant::in_a_row("15".parse().unwrap(), Rules::new(5).unwrap())), request)
}

#[test]
fn on_a_large_board_it_takes_a_win_and_blocks_a_four_and_an_open_three() {
    for (moves, answers) in [
        ("8,5 1,1 8,6 1,2 8,7 1,3 8,8 1,4", "8,4 8,9"),
        ("8,5 8,4 8,6 1,1 8,7 1,15 8,8", "8,9"),
        ("8,6 1,1 8,7 1,15 8,8", "8,5 8,9"),
        ("5,5 1,8 6,6 15,8 8,8", "4,4 7,7 9,9"),
    ] {
        let (mut game, request) = gomoku();
        moves.split(' ').for_each(|point| game.play(point.parse::<Point>().unwrap()).unwrap());
        let step = Solver::new().advise(&game, &request, 0).unwrap().unwrap().step;
        assert!(
            answers.split(' ').any(|answer| answer == step.to.to_string()),
            "{moves}: {step:?}"
        );
    }
}

#[test]
fn it_beats_a_random_player_every_time() {
    let (rng, mut solver) = (&mut SeededRng::new(22), Solver::new());
    for seed in 0..20 {
        let ((mut game, request), computer) = (gomoku(), [Player::X, Player::O][seed % 2]);
        while let Some(mover) = game.to_move() {
            let step = match mover == computer {
                true => solver.advise(&game, &request, seed as u64).unwrap().unwrap().step,
                false => rng.pick(&Vec::from_iter(game.legal_moves())),
            };
            game.play(step).unwrap();
        }
        assert_eq!(game.verdict() as usize, computer as usize);
    }
}

#[test]
fn a_review_finds_the_mistakes_of_random_games_and_no_others() {
    let rng = &mut SeededRng::new(23);
    for (variant, naive) in [lines(&[3, 3], 3), lines(&[2, 5], 3), morris(Morris::Adjacent)] {
        let (mut solver, mut minimax) = (Solver::new(), Minimax::new(naive));
        for _ in 0..100 {
            let (mut game, mut expected, sides) = (
                Position::new(variant.clone()),
                Vec::new(),
                rng.pick(&[Turn::X, Turn::O, Turn::Either]),
            );
            // The minimax oracle does not model draws by repetition, so stop each game as soon as a
            // position repeats.
            let mut seen = std::collections::HashSet::new();
            while let Some(mover) = game.to_move().filter(|&mover| {
                game.moves().len() < 12 && seen.insert((game.board().clone(), mover as usize))
            }) {
                let step = rng.pick(&Vec::from_iter(game.legal_moves()));
                let [before, after] = [
                    minimax.value(stones(game.board()), mover as usize),
                    value_after(&mut minimax, &game, step),
                ]
                .map(verdict);
                if before != after && sides.allows(mover) {
                    expected.push((
                        game.moves().len() + 1,
                        before.unwrap(),
                        after.unwrap(),
                        game.clone(),
                    ));
                }
                game.play(step).unwrap();
            }
            let review = solver.review(&game, sides, &proof_request()).unwrap();
            assert_eq!((review.mistakes.len(), review.undecided), (expected.len(), 0));
            for (mistake, (number, before, after, position)) in review.mistakes.iter().zip(expected)
            {
                let kept: Option<Verdict> =
                    verdict(value_after(&mut minimax, &position, mistake.better));
                assert_eq!(
                    (mistake.number, mistake.before, mistake.after, kept),
                    (number, before, after, Some(before))
                );
            }
        }
    }
}
