//! Tests the solver with several threads on one position, with little memory, and with
//! cancellation.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use inarow::internals::SeededRng;
use inarow::{Player, Position, Rule, Solver, Turn, Verdict, verify};

use crate::crowded::{crowded_board, puzzle};
use crate::rule_minimax::RuleMinimax;
use crate::solved_rules::game;
use crate::solver::{compare_with, gomoku, proof_request, request_with_all_techniques};

#[test]
fn slow_several_threads_find_the_minimax_values_under_each_rule() {
    let (rng, mut solver) = (&mut SeededRng::new(33), Solver::new());
    let rules = [Rule::Freestyle, Rule::Standard, Rule::Caro, Rule::Gravity];
    let games =
        rules.map(|rule| game(rule, 5, 6, 4)).into_iter().chain([game(Rule::Renju, 7, 7, 5)]);
    for (variant, threads) in games.cycle().zip([2, 3, 5].into_iter().cycle()).take(150) {
        let position =
            puzzle(&variant, &crowded_board(&variant, 9, rng), rng.pick(&[Player::X, Player::O]))
                .unwrap();
        compare_with(
            &mut solver,
            &mut RuleMinimax::new(&variant),
            &position,
            &request_with_all_techniques(threads),
        );
    }
}

/// These positions take long enough that the threads' searches overlap. The expected values are
/// from Uiterwijk and van den Herik (2000), Tromp's table of Connect Four results, and Allis
/// (1994).
#[test]
fn slow_several_threads_prove_known_values() {
    let empty = |rule, rows, cols| Position::new(game(rule, rows, cols, 4));
    for (position, value) in [
        (empty(Rule::Freestyle, 5, 5), Verdict::Draw),
        (empty(Rule::Freestyle, 4, 6), Verdict::Draw),
        (empty(Rule::Freestyle, 5, 6), Verdict::XWins),
        (empty(Rule::Gravity, 5, 5), Verdict::Draw),
        (gomoku("8,8 10,10 9,7 10,9"), Verdict::XWins),
    ] {
        for threads in [2, 4] {
            let solution =
                Solver::new().solve(&position, &request_with_all_techniques(threads)).unwrap();
            let proved = verify(solution.proof.unwrap().to_string().as_bytes()).unwrap();
            assert_eq!(
                (solution.value, proved.value),
                (Some(value), value),
                "{}",
                position.variant()
            );
        }
    }
}

/// Solving this position records several times more proof steps than fit in the limit of 2 MiB. So
/// the solver succeeds only if it frees the steps that the final proof does not need.
#[test]
fn slow_steps_that_no_proof_can_use_make_room() {
    for threads in [1, 2] {
        let mut request = request_with_all_techniques(threads);
        request.memory = 2 << 20;
        let solution = Solver::new().solve(&gomoku("8,8 10,10 9,7 10,9"), &request).unwrap();
        assert_eq!(
            verify(solution.proof.unwrap().to_string().as_bytes()).unwrap().value,
            Verdict::XWins
        );
    }
}

#[test]
fn under_a_limit_on_nodes_threads_change_nothing() {
    let solve = |threads| {
        let mut request = request_with_all_techniques(threads);
        (request.nodes, request.line) = (Some(1_000_000), true);
        let solution =
            Solver::new().solve(&Position::new(game(Rule::Freestyle, 5, 5, 4)), &request).unwrap();
        (solution.nodes, solution.line, solution.proof.unwrap().to_string())
    };
    assert!(solve(1) == solve(3));
}

/// Uses node counts to detect how many threads a search really used. A single thread always
/// searches the same number of nodes, and a second thread changes that number.
#[test]
fn threads_are_limited_by_the_memory_and_by_other_solvers() {
    let nodes = |threads, mebibytes: usize, solvers| {
        let mut request = proof_request();
        (request.threads, request.memory) = (threads, mebibytes << 20);
        let mut solver = Solver::new().sharing_threads(Arc::new(AtomicUsize::new(solvers)));
        let position = Position::new(game(Rule::Freestyle, 4, 7, 4));
        solver.solve(&position, &request).unwrap().nodes
    };
    assert_eq!(nodes(64, 7, 1), nodes(1, 7, 1));
    let one_each = nodes(2, 64, 2);
    assert_eq!(nodes(3, 64, 2), one_each);
    assert_ne!(nodes(6, 64, 2), one_each);
    // Two solvers that share four threads get two each, and 8 MiB is enough memory for two threads.
    // With three threads, each solver gets only one.
    assert_ne!(nodes(4, 8, 2), nodes(3, 8, 2));
}

/// These searches have no time or node limit, and are too large to finish, so only the cancel flag
/// can end them. The first progress report sets the flag.
#[test]
fn a_cancelled_search_ends_and_the_solver_can_go_on() {
    for (rule, threads) in [(Rule::Freestyle, 1), (Rule::Freestyle, 3), (Rule::Gravity, 2)] {
        let flag = Arc::new(AtomicBool::new(false));
        let setter = Arc::clone(&flag);
        let solver = Solver::new().with_progress(move |_| setter.store(true, Ordering::Relaxed));
        let (mut solver, mut request) =
            (solver.with_cancel_flag(Arc::clone(&flag)), proof_request());
        (request.threads, request.options, request.guess) = (threads, true, true);
        let mut position = Position::new(game(rule, 11, 11, 6));
        let solution = solver.solve(&position, &request).unwrap();
        assert!(
            solution.value.is_none() && solution.guess.is_some() && flag.load(Ordering::Relaxed)
        );
        position.play(solution.guess.unwrap()).unwrap();
        assert_eq!(solver.advise(&position, &request, 0).unwrap().unwrap().value, None);
        assert_eq!(solver.review(&position, Turn::Either, &request).unwrap().undecided, 2);
        flag.store(false, Ordering::Relaxed);
        let small = Position::new(game(rule, 3, 3, 3));
        assert_eq!(solver.solve(&small, &request).unwrap().value, Some(Verdict::Draw));
    }
}
