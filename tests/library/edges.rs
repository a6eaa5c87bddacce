//! Compares the judge with the naive oracle on boards that are borderline cases of each rule.

use inarow::internals::{Generator, Kind, ReaderSettings, all_boards, block_pattern_board, levels};
use inarow::{Board, Case, Player, Point, Reader, Rules, Ruling, Size, Turn};

use crate::evidence::{Claim, verify};
use crate::game;
use crate::oracle::Grid;
use crate::transcript::by_groups;

fn verify_evidence(board: &Board, rules: Rules) -> Ruling {
    let cell = |point: Point| (point.row, point.col);
    let ruling = rules.judge(board);
    let runs = ruling.runs().iter();
    let claim = Claim {
        verdict: ruling.verdict().to_string(),
        reason: if let Ruling::Impossible { reason, .. } = ruling {
            Some(reason.to_string())
        } else {
            None
        },
        runs: runs
            .map(|run| {
                (
                    run.player().to_string().as_bytes()[0],
                    cell(run.from()),
                    cell(run.to()),
                    run.length(),
                )
            })
            .collect(),
        last_moves: if let Ruling::Won { last_moves, .. } = &ruling {
            last_moves.iter().copied().map(cell).collect()
        } else {
            Vec::new()
        },
        moves: rules.moves(board).map(|moves| moves.map(cell).collect()),
    };
    verify(&Grid::new(board), rules.win_length() as usize, &claim);
    ruling
}

/// Checks the verdict and evidence for each board against the oracle. Then writes the boards as
/// text, and checks that every SIMD level gives the same verdicts.
fn verify_all(boards: &[Board], rules: Rules) {
    let verdicts: Vec<_> =
        boards.iter().map(|board| verify_evidence(board, rules).verdict().as_str()).collect();
    let text: String =
        boards.iter().map(|board| Case::new(board.clone(), rules).to_string()).collect();
    for text in [text.replace('\n', "\r\n"), text] {
        for (name, level) in levels() {
            let transcript = by_groups(Reader::new(text.as_bytes()).with_level(Some(level)));
            assert_eq!(transcript.verdicts(), verdicts, "{name}: {} {rules:?}", boards[0].size());
        }
    }
}

/// Generates `rounds` boards of each verdict and error reason that is possible at this size, and
/// one random board with equal numbers of X and O stones.
fn boards(generator: &mut Generator, size: Size, rules: Rules, rounds: usize) -> Vec<Board> {
    let kinds = Kind::ALL.into_iter().cycle().take(rounds * Kind::ALL.len());
    let mut boards: Vec<Board> =
        kinds.filter_map(|kind| generator.board(kind, size, rules)).collect();
    let stones = generator.rng.within(0..=size.cells() / 2);
    boards.push(generator.random_board(size, [stones; 2]));
    boards
}

#[test]
fn small_boards_have_the_oracles_evidence() {
    let generator = &mut Generator::new(1);
    for (rows, cols) in (1..=9).flat_map(|rows| (1..=9).map(move |cols| (rows, cols))).chain([
        (15, 15),
        (16, 16),
        (19, 19),
        (33, 33),
    ]) {
        for m in 1..=rows.max(cols) + 1 {
            let (size, rules) = game(rows, cols, m);
            verify_all(&boards(generator, size, rules, 3), rules);
        }
    }
}

#[test]
fn sides_around_the_word_sizes_have_the_oracles_evidence() {
    let generator = &mut Generator::new(2);
    for side in [1, 7, 8, 63, 64, 65, 127, 128, 129, 255, 256, 257] {
        for m in [
            1,
            2,
            3,
            5,
            8,
            9,
            17,
            30,
            31,
            32,
            33,
            63,
            64,
            65,
            66,
            128,
            side / 2 + 1,
            side,
            side + 1,
        ] {
            let other = m.min(side) + generator.rng.below(6);
            for (rows, cols) in
                [(other, side), (side, other), (side, side)].into_iter().filter(|_| m <= side + 1)
            {
                if rows * cols <= 130 * 130 || m >= 128 && rows != cols {
                    let (size, rules) = game(rows, cols, m);
                    verify_all(&boards(generator, size, rules, 1), rules);
                }
            }
        }
    }
}

#[test]
fn long_thin_boards_have_the_oracles_evidence() {
    let generator = &mut Generator::new(3);
    for (rows, cols) in [(9, 1000), (1000, 9), (7, 2000), (1, 2000), (2000, 1)] {
        for m in [1, 2, 4, 7, 64, 65, 200, 499, 1000, 2001] {
            let (size, rules) = game(rows, cols, m);
            verify_all(&boards(generator, size, rules, 1), rules);
        }
    }
}

#[test]
fn slow_the_judges_largest_boards_have_the_oracles_evidence() {
    let generator = &mut Generator::new(4);
    for (side, m) in [(1000, 5), (1000, 333), (1000, 1000), (2000, 999)] {
        let (size, rules) = game(side, side, m);
        verify_all(&boards(generator, size, rules, 1), rules);
    }
}

#[test]
fn every_colouring_of_3x3_has_its_evidence() {
    for m in 1..=4 {
        let (size, rules) = game(3, 3, m);
        all_boards(size).for_each(|board| _ = verify_evidence(&board, rules));
    }
}

#[test]
fn slow_every_colouring_of_3x4_has_its_evidence() {
    for m in 1..=4 {
        let (size, rules) = game(3, 4, m);
        all_boards(size).for_each(|board| _ = verify_evidence(&board, rules));
    }
}

/// Places a single line of m stones at many positions and in every direction, so that it crosses
/// the boundaries of 64-bit words and SIMD vectors in every way. The judge must find the line with
/// win length m, and must find none with m + 1.
#[test]
fn a_lone_line_is_found_wherever_it_lies() {
    for (rows, cols, m) in [
        (9, 70, 4),
        (12, 128, 5),
        (9, 270, 4),
        (34, 66, 31),
        (33, 66, 32),
        (66, 70, 64),
        (67, 131, 65),
        (2, 300, 130),
    ] {
        let (size, rules) = game(rows, cols, m);
        for (start, (down, right)) in size
            .points()
            .flat_map(|start| [(0, 1), (1, 0), (1, 1), (1, -1)].map(|way| (start, way)))
        {
            let line: Vec<Point> = (0..m)
                .map(|step| {
                    Point::new(
                        start.row + down * step,
                        start.col.wrapping_add_signed(right * step as isize),
                    )
                })
                .collect();
            if !size.contains(line[m - 1]) || (down == 0 && start.row > 3) {
                continue;
            }
            // Add O stones to make the counts legal. They are spaced two cells apart, so they form
            // no line.
            let mut spare = m - 1;
            let board = Board::from_fn(size, |point| {
                let step = if down == 0 {
                    point.col.wrapping_sub(start.col)
                } else {
                    point.row.wrapping_sub(start.row)
                };
                if line.get(step) == Some(&point) {
                    return Some(Player::X);
                }
                let wanted = spare > 0 && point.col % 2 == 0 && (point.row % 2 == 0 || rows == 2);
                spare -= usize::from(wanted);
                wanted.then_some(Player::O)
            });
            let ends: Vec<_> =
                rules.judge(&board).runs().iter().map(|run| (run.from(), run.to())).collect();
            assert_eq!(ends, [(line[0], line[m - 1])], "{size} {m}");
            assert!(
                Rules::new(m as u64 + 1).unwrap().judge(&board).runs().is_empty(),
                "{size} {m} {start}"
            );
        }
    }
}

/// A row of 63 cells and its padding bit fill exactly one 64-bit word, so identical rows are stored
/// as identical words. The judge must still see the winning runs in such rows as separate runs.
#[test]
fn equal_runs_in_neighbouring_words_are_all_seen() {
    let (size, rules) = game(15, 63, 40);
    let board = Board::from_fn(size, |point| match (point.row, point.col) {
        (1..=5, 1..=40) => Some(Player::X),
        (6..=15, 1..=20) if point != Point::new(15, 20) => Some(Player::O),
        _ => None,
    });
    assert_eq!(verify_evidence(&board, rules).runs().len(), 2);
}

#[test]
fn solid_blocks_win_only_with_a_shorter_line() {
    for (side, m) in [(40, 5), (100, 17), (140, 50), (300, 129)] {
        let board = block_pattern_board(Size::square(side).unwrap(), m);
        for (length, verdict) in [(m, "IN PROGRESS"), (m - 1, "ERROR")] {
            assert_eq!(
                verify_evidence(&board, Rules::new(length as u64).unwrap()).verdict().as_str(),
                verdict
            );
        }
    }
}

#[test]
fn a_kind_survives_rotation_and_reflection() {
    let generator = &mut Generator::new(5);
    for (rows, cols, m) in
        [(5, 5, 3), (6, 7, 4), (15, 15, 5), (8, 65, 6), (40, 140, 20), (70, 66, 66)]
    {
        let (size, rules) = game(rows, cols, m);
        for mut board in boards(generator, size, rules, 3) {
            let kind = Kind::of(&rules.judge(&board));
            // Alternately transposing and mirroring the board visits all eight rotations and
            // reflections.
            for turn in 0..8 {
                let (rows, cols) = (board.size().rows(), board.size().cols());
                board = match turn % 2 {
                    0 => Board::from_fn(Size::new(cols, rows).unwrap(), |at| {
                        board.get(Point::new(at.col, at.row))
                    }),
                    _ => Board::from_fn(board.size(), |at| {
                        board.get(Point::new(at.row, cols + 1 - at.col))
                    }),
                };
                assert_eq!(Kind::of(&rules.judge(&board)), kind, "{board:?}");
            }
        }
    }
}

#[test]
fn when_o_starts_the_colours_change_places() {
    let generator = &mut Generator::new(6);
    let (size, rules) = game(6, 6, 3);
    for board in boards(generator, size, rules, 30) {
        let swapped = Board::from_fn(size, |at| board.get(at).map(Player::opponent));
        let moves = |rules: Rules, board| rules.moves(board).map(Vec::from_iter);
        assert_eq!(moves(rules.with_first(Turn::O), &swapped), moves(rules, &board));
        let last_moves = |ruling| {
            if let Ruling::Won { last_moves, .. } = ruling { last_moves } else { Vec::new() }
        };
        assert_eq!(
            last_moves(rules.with_first(Turn::O).judge(&swapped)),
            last_moves(rules.judge(&board))
        );
    }
}
