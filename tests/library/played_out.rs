//! Tests the freestyle judge against the definition of legality, by playing out every game on small
//! boards. A board is legal exactly when some game passes through it.

use inarow::internals::{Census, all_boards};
use inarow::{Player, Reader, Rules, Ruling, Size, Turn, Variant, Verdict};

use crate::small_games;
use crate::transcript::by_groups;

/// The results of playing out every game on one board size. A board is indexed by reading its cells
/// as base-3 digits: 0 for a free cell, 1 for X and 2 for O.
struct Games {
    cells: usize,
    stretches: Vec<u32>,
    /// For each possible board, its verdict and the number of ways to finish the game from it, or
    /// `None` if no game reaches the board.
    reached: Vec<Option<(Verdict, u64)>>,
}

impl Games {
    fn play(size: Size, m: usize, starter: usize) -> Self {
        let (rows, cols) = (size.rows() as isize, size.cols() as isize);
        let stretch = |cell: isize, (down, right): (isize, isize)| {
            let points =
                (0..m as isize).map(|step| (cell / cols + down * step, cell % cols + right * step));
            points
                .map(|(row, col)| {
                    (row < rows && (0..cols).contains(&col)).then(|| 1 << (row * cols + col))
                })
                .sum::<Option<u32>>()
        };
        let stretches = (0..rows * cols)
            .flat_map(|cell| [(0, 1), (1, 0), (1, 1), (1, -1)].map(|way| stretch(cell, way)));
        let reached = vec![None; 3_usize.pow(size.cells() as u32)];
        let mut games =
            Self { cells: size.cells(), stretches: stretches.flatten().collect(), reached };
        games.visit(0, [0, 0], starter);
        games
    }

    fn visit(&mut self, number: usize, stones: [u32; 2], side: usize) -> u64 {
        if let Some((_, endings)) = self.reached[number] {
            return endings;
        }
        let taken = stones[0] | stones[1];
        let outcome = if self.stretches.iter().any(|stretch| stretch & !stones[1 - side] == 0) {
            ([Verdict::OWins, Verdict::XWins][side], 1)
        } else if taken.count_ones() as usize == self.cells {
            (Verdict::Draw, 1)
        } else {
            let endings =
                (0..self.cells as u32).filter(|cell| taken >> cell & 1 == 0).map(|cell| {
                    let mut stones = stones;
                    stones[side] |= 1 << cell;
                    self.visit(number + (side + 1) * 3_usize.pow(cell), stones, 1 - side)
                });
            (Verdict::InProgress, endings.sum())
        };
        self.reached[number] = Some(outcome);
        outcome.1
    }

    fn verdict(&self, number: usize) -> Option<Verdict> {
        self.reached[number].map(|(verdict, _)| verdict)
    }
}

fn compare_every_colouring(games: impl IntoIterator<Item = (Size, Rules)>) {
    for (size, rules) in games {
        let [x_first, o_first] =
            [0, 1].map(|starter| Games::play(size, rules.win_length() as usize, starter));
        for (number, board) in all_boards(size).enumerate() {
            let (x, o) = (x_first.verdict(number), o_first.verdict(number));
            let level = board.count(Player::X) == board.count(Player::O);
            for (first, played) in [(Turn::X, x), (Turn::O, o), (Turn::Either, x.or(o))] {
                let ruling = rules.with_first(first).judge(&board);
                assert_eq!(
                    ruling.verdict(),
                    played.unwrap_or(Verdict::Error),
                    "{board:?} {rules:?} {first}"
                );
                if let Ruling::InProgress { next, .. } = ruling {
                    assert_eq!(
                        next,
                        if level {
                            first
                        } else if x.is_some() {
                            Turn::O
                        } else {
                            Turn::X
                        }
                    );
                }
            }
        }
    }
}

#[test]
fn every_colouring_up_to_9_cells_matches_play() {
    compare_every_colouring(small_games(1..=9));
}

#[test]
fn slow_every_wide_colouring_of_10_to_12_cells_matches_play() {
    compare_every_colouring(
        small_games(10..=12).into_iter().filter(|(size, _)| size.rows() < size.cols()),
    );
}

#[test]
fn slow_every_tall_colouring_of_10_to_12_cells_matches_play() {
    compare_every_colouring(
        small_games(10..=12).into_iter().filter(|(size, _)| size.rows() > size.cols()),
    );
}

#[test]
fn every_colouring_up_to_10_cells_matches_play_when_read_in_batches() {
    for (size, rules) in
        small_games(1..=10).into_iter().filter(|(size, _)| size.rows().max(size.cols()) <= 8)
    {
        let [x_first, o_first] =
            [0, 1].map(|starter| Games::play(size, rules.win_length() as usize, starter));
        let text: String = all_boards(size).map(|board| board.to_string()).collect();
        for first in [Turn::X, Turn::O, Turn::Either] {
            let reader =
                Reader::new(text.as_bytes()).with_size(size).with_rules(rules.with_first(first));
            let played = (0..x_first.reached.len()).map(|number| {
                let [x, o] =
                    [(&x_first, Player::X), (&o_first, Player::O)].map(|(games, starter)| {
                        games.verdict(number).filter(|_| first.allows(starter))
                    });
                x.or(o).unwrap_or(Verdict::Error).as_str()
            });
            assert!(
                by_groups(reader).verdicts().into_iter().eq(played),
                "{size} {rules:?} {first}"
            );
        }
    }
}

#[test]
fn the_census_counts_what_play_reaches() {
    for (size, rules) in small_games(1..=9) {
        for (starter, first) in [Turn::X, Turn::O].into_iter().enumerate() {
            let games = Games::play(size, rules.win_length() as usize, starter);
            let census =
                Census::take(&Variant::in_a_row(size.into(), rules.with_first(first)), |_| {})
                    .unwrap();
            for verdict in &Verdict::ALL[..4] {
                let reached =
                    games.reached.iter().flatten().filter(|(found, _)| found == verdict).count();
                assert_eq!(
                    census.by_verdict[*verdict as usize], reached as u64,
                    "{size} {rules:?}"
                );
            }
            assert_eq!(census.games, Some(games.reached[0].unwrap().1), "{size} {rules:?}");
        }
    }
}

#[test]
fn a_rectangle_has_four_symmetries() {
    // Up to symmetry, the 1×3 positions are the empty board, 2 with one stone, 3 with two stones
    // and 2 full boards.
    let (size, rules) = crate::game(1, 3, 3);
    assert_eq!(
        Census::take(&Variant::in_a_row(size.into(), rules), |_| {}).unwrap().up_to_symmetry,
        8
    );
}
