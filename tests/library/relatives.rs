//! Tests boxes, shapes and morris against the judge for flat boards, and against played-out games.

use std::collections::HashMap;

use inarow::internals::{Census, Generator, Kind, SeededRng, all_boards, goal_cells, symmetries};
use inarow::{
    Board, Judgment, Morris, Move, MoveError, Player, Point, Position, Reader, Reason, Rules,
    Ruling, Shape, Sides, Turn, Variant, Verdict,
};

use crate::naive::{Naive, Stones};
use crate::{game, small_games};

pub fn cell(board: &Board, point: Point) -> usize {
    (point.row - 1) * board.size().cols() + point.col - 1
}

pub fn stones(board: &Board) -> Stones {
    [Player::X, Player::O]
        .map(|player| board.stones(player).map(|point| 1 << cell(board, point)).sum())
}

pub fn lines(sides: &[usize], m: u64) -> (Variant, Naive) {
    (
        Variant::in_a_row(Sides::new(sides).unwrap(), Rules::new(m).unwrap()),
        Naive::lines(sides, m as isize),
    )
}

pub fn shape(sides: [usize; 2], picture: &str) -> (Variant, Naive) {
    (
        Variant::shape(Sides::new(&sides).unwrap().stacked(), picture.parse().unwrap()),
        Naive::shape(&sides, picture),
    )
}

pub fn morris(rule: Morris) -> (Variant, Naive) {
    (Variant::morris(rule), Naive::morris(rule == Morris::Adjacent))
}

/// Returns the parts of a ruling that two judges of the same board must agree on: the verdict or
/// error reason, and the possible last moves.
fn comparable_parts(ruling: &Ruling) -> (Kind, &[Point]) {
    (Kind::of(ruling), if let Ruling::Won { last_moves, .. } = ruling { last_moves } else { &[] })
}

fn compare_with_flat(boards: impl Iterator<Item = Board>, sides: &[usize], rules: Rules) {
    let variant = Variant::in_a_row(Sides::new(sides).unwrap(), rules);
    for board in boards {
        assert_eq!(
            comparable_parts(&variant.judge(&board).ruling),
            comparable_parts(&rules.judge(&board)),
            "{board:?} {rules:?}"
        );
    }
}

#[test]
fn slow_the_general_judge_is_the_flat_one_on_every_colouring_up_to_12_cells() {
    let games = small_games(1..=12);
    for same_size in games.chunk_by(|a, b| a.0 == b.0) {
        let size = same_size[0].0;
        let boards: Vec<Board> = all_boards(size).collect();
        for &(_, rules) in same_size {
            compare_with_flat(boards.iter().cloned(), &[1, size.rows(), size.cols()], rules);
        }
    }
}

#[test]
fn the_general_judge_is_the_flat_one_at_the_edge_of_the_rules() {
    let generator = &mut Generator::new(17);
    for (rows, cols, m) in [
        (5, 5, 3),
        (6, 7, 2),
        (9, 9, 4),
        (15, 15, 5),
        (3, 63, 7),
        (64, 65, 9),
        (150, 4, 70),
        (3, 150, 66),
    ] {
        let (size, rules) = game(rows, cols, m);
        for first in [Turn::X, Turn::O] {
            let rules = rules.with_first(first);
            let boards: Vec<Board> = Kind::ALL
                .repeat(8)
                .into_iter()
                .filter_map(|kind| generator.board(kind, size, rules))
                .collect();
            for sides in [&[1, rows, cols][..], &[rows, 1, cols], &[1, rows, 1, cols]] {
                compare_with_flat(boards.iter().cloned(), sides, rules);
            }
        }
    }
}

/// Asserts that the goals given as evidence are real goals of the game, are filled on `board`, and
/// prove the ruling.
fn verify_goals(naive: &Naive, board: &Board, Judgment { ruling, goals, .. }: &Judgment) {
    let sets: Vec<u64> =
        goals.iter().map(|goal| goal.points.iter().map(|&at| 1 << cell(board, at)).sum()).collect();
    for (goal, set) in goals.iter().zip(&sets) {
        assert!(naive.goals.contains(set) && set & !stones(board)[goal.player as usize] == 0);
    }
    let common = sets.iter().fold(u64::MAX, |common, set| common & set);
    let proved = match ruling {
        Ruling::Won { winner, last_moves, .. } => {
            let held =
                naive.goals.iter().filter(|&goal| goal & !stones(board)[*winner as usize] == 0);
            let last: u64 = last_moves.iter().map(|&at| 1 << cell(board, at)).sum();
            sets.len() == held.count()
                && (last == common
                    || naive.adjacent == Some(true) && last != 0 && last & !common == 0)
        }
        Ruling::Impossible { reason: Reason::BothWin, .. } => {
            goals.len() == 2 && goals[0].player != goals[1].player
        }
        Ruling::Impossible { reason: Reason::MovedAfterWin, .. } => goals.len() == 1,
        Ruling::Impossible { reason: Reason::RunTooLong | Reason::NoCommonMove, .. } => common == 0,
        _ => goals.is_empty(),
    };
    assert!(proved, "{board:?}: {ruling:?} {goals:?}");
}

fn compare_with_play((variant, naive): (Variant, Naive)) {
    let verdict = |stones: Stones| match stones.map(|own| naive.has_won(own)) {
        [true, _] => Verdict::XWins,
        [_, true] => Verdict::OWins,
        _ if (stones[0] | stones[1]).count_ones() as usize == naive.cells => Verdict::Draw,
        _ => Verdict::InProgress,
    };
    for (first, starters) in [(Turn::X, 0..1), (Turn::O, 1..2), (Turn::Either, 0..2)] {
        let (variant, mut turns) = (variant.clone().with_first(first), HashMap::new());
        for (stones, side) in starters.flat_map(|starter| naive.reached(starter)) {
            let turn = [Turn::X, Turn::O][side];
            turns
                .entry(stones)
                .and_modify(|other| *other = if *other == turn { turn } else { Turn::Either })
                .or_insert(turn);
        }
        let mut totals = [0; 5];
        for board in all_boards(variant.sides().stacked()) {
            let (judgment, turn) = (variant.judge(&board), turns.get(&stones(&board)));
            assert_eq!(
                judgment.verdict(),
                turn.map_or(Verdict::Error, |_| verdict(stones(&board))),
                "{variant} {first} {board:?}"
            );
            if let Ruling::InProgress { next, .. } = judgment.ruling {
                assert_eq!(Some(&next), turn);
            }
            verify_goals(&naive, &board, &judgment);
            totals[judgment.verdict() as usize] += 1;
            if first != Turn::Either
                && let Some(moves) = variant.moves(&board)
            {
                let mut game = Position::new(variant.clone());
                moves.for_each(|step| game.play(step).unwrap());
                assert_eq!((game.board(), game.verdict()), (&board, judgment.verdict()));
            }
        }
        if first != Turn::Either {
            assert_eq!(
                Census::take(&variant, |_| {}).unwrap().by_verdict,
                totals[..4],
                "{variant}"
            );
        }
    }
}

#[test]
fn the_legal_boards_of_small_boxes_are_those_that_games_reach() {
    for (sides, m) in [
        (&[2, 2, 2][..], 1),
        (&[2, 2, 2], 2),
        (&[2, 2, 2], 3),
        (&[3, 1, 3], 3),
        (&[2, 4, 1], 2),
        (&[2, 1, 2, 2], 2),
    ] {
        compare_with_play(lines(sides, m));
    }
}

#[test]
fn slow_the_legal_boards_of_12_cells_are_those_that_games_reach() {
    for game in [lines(&[2, 3, 2], 3), lines(&[3, 2, 2], 2), shape([3, 4], "XXX./..XX")] {
        compare_with_play(game);
    }
}

#[test]
fn the_legal_boards_of_small_shapes_are_those_that_games_reach() {
    for picture in [
        "X",
        "XX",
        "XXX",
        "XX/X.",
        "XX/XX",
        "XXX/X..",
        "XXX/.X.",
        "XX./.XX",
        ".X./XXX/.X.",
        "XXXXX/....X",
    ] {
        compare_with_play(shape([3, 3], picture));
        compare_with_play(shape([2, 4], picture));
        compare_with_play(shape([6, 1], picture));
    }
}

#[test]
fn the_legal_boards_of_morris_are_those_that_games_reach() {
    for rule in [Morris::Anywhere, Morris::Adjacent] {
        compare_with_play(morris(rule));
        let census = Census::take(&Variant::morris(rule), |_| {}).unwrap();
        assert_eq!((census.by_verdict, census.games), ([268, 148, 0, 3602], None));
    }
}

#[test]
fn random_games_follow_the_naive_rules_through_moves_and_undos() {
    let rng = &mut SeededRng::new(18);
    let games = [
        lines(&[4, 4, 4], 4),
        lines(&[3, 4, 5], 3),
        lines(&[2, 3, 3, 3], 3),
        lines(&[6, 7], 4),
        shape([7, 9], "XXXX./...XX"),
        shape([8, 8], ".XX/XX./.X."),
        morris(Morris::Anywhere),
        morris(Morris::Adjacent),
    ];
    for (variant, naive) in games.iter().cycle().take(400) {
        let mut game = Position::new(variant.clone());
        let mut history = vec![stones(game.board())];
        while let Some(player) = game.to_move() {
            let (board, moves) = (game.board().clone(), Vec::from_iter(game.legal_moves()));
            let step = |it: &Move| (it.from.map(|from| cell(&board, from)), cell(&board, it.to));
            let mut expected: Vec<_> =
                naive.moves(stones(&board), player as usize).iter().map(|it| it.0).collect();
            expected.sort_unstable();
            assert!(moves.iter().map(step).eq(expected));
            game.play(rng.pick(&moves)).unwrap();
            if rng.one_in(5) {
                assert!(
                    game.undo().is_some()
                        && *game.board() == board
                        && game.to_move() == Some(player)
                );
                continue;
            }
            let now = stones(game.board());
            history.push(now);
            let times = history.iter().rev().step_by(2).filter(|&&earlier| earlier == now).count();
            let is_drawn = times == 3 || history.len() > naive.cells && naive.adjacent.is_none();
            match naive.has_won(now[player as usize]) {
                true => assert_eq!(
                    (game.verdict() as usize, game.judgment().verdict()),
                    (player as usize, game.verdict())
                ),
                false => assert_eq!(
                    game.verdict(),
                    if is_drawn { Verdict::Draw } else { Verdict::InProgress }
                ),
            }
        }
        if !variant.sides().is_flat() || variant.winning_shape().is_some() {
            verify_goals(naive, game.board(), &variant.judge(game.board()));
        }
    }
}

#[test]
fn each_illegal_step_in_morris_has_its_own_error() {
    let step = |from: &str, to: &str| Move { from: from.parse().ok(), to: to.parse().unwrap() };
    let refusal = |board: &str, step| {
        Position::from_board(board.parse().unwrap(), Variant::morris(Morris::Adjacent))
            .unwrap()
            .play(step)
            .unwrap_err()
    };
    assert_eq!(refusal("XO./.../...", step("1,1", "2,2")), MoveError::TooEarly);
    for (from, to, error) in [
        ("", "3,3", MoveError::NoStoneLeft),
        ("2,2", "3,3", MoveError::NotOwnStone),
        ("2,3", "3,2", MoveError::NotAdjacent),
        ("1,1", "1,3", MoveError::NotAdjacent),
        ("1,1", "2,2", MoveError::PointTaken),
        ("0,1", "3,3", MoveError::OffBoard),
    ] {
        assert_eq!(refusal("XX./OOX/O..", step(from, to)), error);
    }
}

#[test]
fn a_cube_has_the_known_numbers_of_lines_and_symmetries() {
    for (n, d) in (2..=5_usize).flat_map(|n| (2..=5).map(move |d| (n, d))) {
        let cube = Variant::in_a_row(
            Sides::new(&vec![n; d as usize]).unwrap(),
            Rules::new(n as u64).unwrap(),
        );
        assert_eq!(goal_cells(&cube).len(), ((n + 2).pow(d) - n.pow(d)) / 2, "{n}^{d}");
    }
    let count = |(variant, _): (Variant, Naive)| symmetries(&variant).len();
    assert_eq!(
        [
            lines(&[4, 4, 4], 4),
            lines(&[4, 4, 4], 3),
            lines(&[4, 4], 4),
            lines(&[4, 5], 4),
            shape([4, 4], "XX/X.")
        ]
        .map(count),
        [192, 48, 32, 4, 8]
    );
}

#[test]
fn the_named_pentominoes_are_the_twelve_and_have_63_images() {
    let shapes =
        "FILNPTUVWXYZ".chars().map(|letter| format!("{letter}5").parse::<Shape>().unwrap());
    let images = |shape: &Shape| {
        let goals = goal_cells(&Variant::shape("9".parse().unwrap(), shape.clone()));
        // Each orientation of the shape has exactly one placement whose first cell is the centre of
        // the 9×9 board, which is cell 40.
        goals.iter().filter(|goal| goal[0] == 40).count()
    };
    let shapes: std::collections::HashSet<Shape> = shapes.collect();
    assert_eq!((shapes.len(), shapes.iter().map(images).sum::<usize>()), (12, 63));
}

#[test]
fn only_a_reader_that_takes_boxes_yields_one() {
    let text = "2^3 2\r\nX.\r\n.O\r\n\r\n..\r\n.X\r\n";
    assert!(Reader::new(text.as_bytes()).next().unwrap().is_err());
    assert!(Reader::new(text.as_bytes()).with_boxes(None).verdicts().next().unwrap().is_err());
    let case = Reader::new(text.as_bytes()).with_boxes(None).next().unwrap().unwrap();
    assert_eq!(case.to_string(), "2x2x2 2\nX.\n.O\n..\n.X\n");
    let cube = Variant::in_a_row(case.sides, case.rules);
    assert_eq!(cube.judge(&case.board).verdict(), Verdict::XWins);
    assert_eq!(Position::from_board("X".parse().unwrap(), cube).unwrap_err(), Reason::WrongSize);
}
