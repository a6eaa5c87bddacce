//! Uses the library in the ways that need no operating system. `scripts/portability.sh` compiles
//! this program to WebAssembly, where there is no clock and no second thread, and runs it.

use std::time::Duration;

use inarow::{
    Position, Reader, Replays, Request, Rules, Solver, Turn, Variant, VariantOptions, Verdict,
    verify,
};

fn main() {
    the_judge_gives_the_right_verdicts();
    the_default_request_solves_and_proves();
    a_time_limit_ends_a_long_search();
    a_game_can_be_reviewed();
}

fn empty_board(size: &str, win_length: u64) -> Position {
    Position::new(Variant::in_a_row(size.parse().unwrap(), Rules::new(win_length).unwrap()))
}

fn the_judge_gives_the_right_verdicts() {
    let boards = &include_bytes!("../../fixtures/rules.in")[..];
    let answers = include_str!("../../fixtures/rules.ans");
    let verdicts = Reader::new(boards).verdicts().map(|verdict| verdict.unwrap().as_str());
    assert!(verdicts.eq(answers.lines()));
}

fn the_default_request_solves_and_proves() {
    let mut request = Request::default();
    let solution = Solver::new().solve(&empty_board("3", 3), &request).unwrap();
    assert_eq!(solution.value, Some(Verdict::Draw));

    request.proof = true;
    request.threads = 2;
    let solution = Solver::new().solve(&empty_board("4x6", 4), &request).unwrap();
    let proof = solution.proof.unwrap().to_string();
    assert_eq!(verify(proof.as_bytes()).unwrap().value, Verdict::Draw);
}

fn a_time_limit_ends_a_long_search() {
    let mut request = Request::default();
    request.time = Some(Duration::from_millis(200));
    request.threads = 2;
    request.guess = true;
    let solution = Solver::new().solve(&empty_board("15", 5), &request).unwrap();
    assert!(solution.value.is_none() && solution.guess.is_some());
}

fn a_game_can_be_reviewed() {
    let mut options = VariantOptions::default();
    options.sides = Some("3".parse().unwrap());
    let game = Replays::new("b2 b3 a1".as_bytes(), options).next().unwrap().unwrap().position;
    let review = Solver::new().review(&game, Turn::Either, &Request::default()).unwrap();
    // The game's one mistake is O's move: in tic-tac-toe, answering the centre with an edge loses.
    assert_eq!(review.mistakes.len(), 1);
}
