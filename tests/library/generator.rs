//! Tests the generator of contest inputs, and the shrinker that minimises a failing input.

use std::collections::HashSet;
use std::ops::ControlFlow;

use inarow::Player;
use inarow::internals::{
    Generator, Kind, Problem, Request, Sizes, TestInput, all_boards, plan, shrink, validate,
};

use crate::oracle::Grid;
use crate::{game, problem, small_games};

#[test]
fn boards_are_of_the_kind_asked_for_and_valid() {
    for (sides, count) in [(1..=3, 20), (4..=9, 200), (10..=40, 40), (62..=130, 6)] {
        for kind in Kind::ALL {
            let request =
                Request { kinds: vec![kind], ..Request::new(Sizes::Squares(sides.clone())) };
            let cases: Vec<_> = Generator::new(9).cases(request).take(count).collect();
            if cases.is_empty() {
                assert_eq!((kind.to_string().as_str(), *sides.end()), ("run-too-long", 3));
                continue;
            }
            for case in &cases {
                assert_eq!(
                    Grid::new(&case.board).judge(case.rules.win_length() as usize).kind,
                    kind.to_string()
                );
            }
            let uva = problem("uva");
            validate(TestInput::Boards(cases).text(&uva).as_bytes(), &uva, drop).unwrap();
        }
    }
}

#[test]
fn slow_a_kind_is_refused_exactly_when_no_board_has_it() {
    let generator = &mut Generator::new(10);
    for (size, rules) in
        small_games(1..=12).into_iter().filter(|(size, _)| size.rows() <= size.cols())
    {
        let existing: HashSet<Kind> =
            all_boards(size).map(|board| Kind::of(&rules.judge(&board))).collect();
        for kind in Kind::ALL {
            assert_eq!(
                generator.board(kind, size, rules).is_some(),
                existing.contains(&kind),
                "{kind} {size} {rules:?}"
            );
        }
    }
}

#[test]
fn wins_reach_the_edges_of_the_rules() {
    let (generator, (size, rules)) = (&mut Generator::new(11), game(7, 7, 4));
    let (mut lines, mut lengths, mut full) = (HashSet::new(), HashSet::new(), false);
    for _ in 0..500 {
        let grid = Grid::new(generator.board(Kind::Won(Player::X), size, rules).unwrap());
        let found = grid.lines(4);
        lines.insert(found.len());
        lengths.extend(found.iter().map(|line| line.cells.len()));
        full |= grid.count(b'.') == 0;
    }
    assert_eq!(
        (lines, lengths, full),
        (HashSet::from([1, 2, 3, 4]), HashSet::from([4, 5, 6, 7]), true)
    );
}

#[test]
fn shrinking_keeps_only_what_the_failure_needs() {
    let cases = Generator::new(12).cases(Request::new(Sizes::Squares(8..=12))).take(40).collect();
    let uva = problem("uva");
    let smallest = shrink(TestInput::Boards(cases), &uva, |input| {
        ControlFlow::Continue(
            input.boards().iter().filter(|it| it.count(Player::O) > 0).count() >= 2,
        )
    });
    assert_eq!(smallest.text(&uva), "2\n1 1\nO\n1 1\nO\n");
}

#[test]
fn every_seed_finds_every_trap() {
    let request = Request::new(Sizes::MostlySmall(20));
    let counts: HashSet<usize> =
        (0..100).map(|seed| Generator::new(seed).classic_mistake_cases(&request).len()).collect();
    assert_eq!(counts, HashSet::from([35]));
}

#[test]
fn a_plan_stays_within_its_request() {
    for (sizes, m, kinds) in [
        (Sizes::Squares(2..=9), Some(4), &Kind::ALL[..4]),
        (Sizes::Squares(30..=40), None, &Kind::ALL[4..]),
        (Sizes::One(game(2, 3, 2).0), None, &Kind::ALL[..]),
        (Sizes::One(game(15, 15, 5).0), Some(5), &Kind::ALL[1..2]),
    ] {
        let (sides, win_length) = (sizes.sides(), m.map(|m| game(1, 1, m).1));
        let request = Request { win_length, kinds: kinds.to_vec(), ..Request::new(sizes) };
        let kattis = Problem { request, ..problem("kattis") };
        let boards = |input| if let TestInput::Boards(cases) = input { cases } else { panic!() };
        let cases: Vec<_> = plan(&kattis, 3).into_iter().flatten().flat_map(boards).collect();
        assert!(cases.len() > 200, "{kattis:?}");
        for case in cases {
            let length = case.rules.win_length() as usize;
            let kind = Grid::new(&case.board).judge(length).kind;
            assert!(sides.contains(&case.board.size().cols()) && m.is_none_or(|m| m == length));
            assert!(kinds.iter().any(|it| it.to_string() == kind), "{case}");
        }
    }
}
