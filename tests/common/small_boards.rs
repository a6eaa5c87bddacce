//! Tests the judge and the position counts of `inarow count` under gravity, standard and caro, by
//! playing out every game on a small board with an independent implementation of the rules.

use std::ops::RangeInclusive;

use inarow::internals::{Census, all_boards};
use inarow::{Board, Player, Position, Rule, Ruling, Size, Turn, Variant, VariantOptions, Verdict};

pub fn variant(rule: Rule, size: Size, m: usize, first: Turn) -> Variant {
    let mut options = VariantOptions::default();
    (options.rule, options.sides) = (Some(rule), Some(size.into()));
    (options.win_length, options.first) = (Some(m as u64), Some(first));
    options.variant().unwrap()
}

/// The facts found about one board that at least one game reaches.
#[derive(Clone, Copy)]
struct Reached {
    verdict: Verdict,
    /// A bitmask of the cells on which the last move can have been played.
    last_moves: u32,
    /// The number of different move sequences that finish the game from this board.
    endings: u64,
}

/// The results of playing out every game on one board size. A board is indexed by reading its cells
/// as base-3 digits: 0 for a free cell, 1 for X and 2 for O.
struct Games {
    rule: Rule,
    rows: isize,
    cols: isize,
    m: isize,
    cells: Vec<usize>,
    reached: Vec<Option<Reached>>,
}

impl Games {
    fn play(rule: Rule, size: Size, m: usize, starter: usize) -> Self {
        let (rows, cols, m) = (size.rows() as isize, size.cols() as isize, m as isize);
        let reached = vec![None; 3_usize.pow(size.cells() as u32)];
        let mut games = Self { rule, rows, cols, m, cells: vec![0; size.cells()], reached };
        let endings = games.endings(0, starter);
        games.reached[0] = Some(Reached { verdict: Verdict::InProgress, last_moves: 0, endings });
        games
    }

    fn at(&self, row: isize, col: isize) -> Option<usize> {
        let is_on_board = (0..self.rows).contains(&row) && (0..self.cols).contains(&col);
        is_on_board.then(|| self.cells[(row * self.cols + col) as usize])
    }

    fn wins(&self, row: isize, col: isize, side: usize) -> bool {
        [(0, 1), (1, 0), (1, 1), (1, -1)].into_iter().any(|(down, right)| {
            let along = |steps: isize| self.at(row + steps * down, col + steps * right);
            let end = |sign: isize| (1..).map(|n| sign * n).find(|&n| along(n) != Some(side));
            let (before, after) = (end(-1).unwrap(), end(1).unwrap());
            let is_closed = along(before) == Some(3 - side) && along(after) == Some(3 - side);
            match self.rule {
                Rule::Standard => after - before - 1 == self.m,
                Rule::Caro => after - before - 1 == self.m && !is_closed,
                _ => after - before > self.m,
            }
        })
    }

    /// Plays out every continuation from the board with the base-3 index `number`, with `side` to
    /// move. Records each board reached, and returns the number of ways to finish the game.
    fn endings(&mut self, number: usize, side: usize) -> u64 {
        let mut total = 0;
        for cell in 0..self.cells.len() {
            let (row, col) = (cell as isize / self.cols, cell as isize % self.cols);
            if self.cells[cell] != 0
                || self.rule == Rule::Gravity && self.at(row + 1, col) == Some(0)
            {
                continue;
            }
            self.cells[cell] = side;
            let next = number + side * 3_usize.pow(cell as u32);
            let verdict = match () {
                () if self.wins(row, col, side) => Verdict::ALL[side - 1],
                () if self.cells.contains(&0) => Verdict::InProgress,
                () => Verdict::Draw,
            };
            if self.reached[next].is_none() {
                let endings =
                    if verdict == Verdict::InProgress { self.endings(next, 3 - side) } else { 1 };
                self.reached[next] = Some(Reached { verdict, last_moves: 0, endings });
            }
            let reached = self.reached[next].as_mut().unwrap();
            assert_eq!(reached.verdict, verdict, "two games give one board two verdicts");
            reached.last_moves |= 1 << cell;
            total += reached.endings;
            self.cells[cell] = 0;
        }
        total
    }
}

/// Replays the move order that `variant` finds for `board`, and asserts that the game arrives at
/// that board with `verdict`.
#[track_caller]
pub fn check_moves(variant: &Variant, board: &Board, verdict: Verdict) {
    let moves: Vec<_> = variant.moves(board).expect("a legal board has moves").collect();
    let starter = moves.first().and_then(|first| board.get(first.to)).map(Turn::from);
    let starter = starter.filter(|_| variant.rules().first() == Turn::Either);
    let mut game =
        Position::new(variant.clone().with_first(starter.unwrap_or(variant.rules().first())));
    moves.into_iter().for_each(|step| game.play(step).unwrap());
    assert_eq!((game.board(), game.verdict()), (board, verdict), "{variant}");
}

/// Compares the judge with played-out games on every possible board whose number of cells is in the
/// range `cells`. Covers each starter, and each win length from 1 to the longer side plus 1.
pub fn compare_every_colouring(rule: Rule, cells: RangeInclusive<usize>) {
    let sides = 1..=*cells.end();
    let shapes = sides.clone().flat_map(|rows| sides.clone().map(move |cols| (rows, cols)));
    for (rows, cols) in shapes.filter(|(rows, cols)| cells.contains(&(rows * cols))) {
        let size = Size::new(rows, cols).unwrap();
        (1..=rows.max(cols) + 1).for_each(|m| compare_game(rule, size, m));
    }
}

fn compare_game(rule: Rule, size: Size, m: usize) {
    let games = [1, 2].map(|starter| Games::play(rule, size, m, starter));
    let variants = [Turn::X, Turn::O, Turn::Either].map(|first| variant(rule, size, m, first));
    for (number, board) in all_boards(size).enumerate() {
        let [x, o] = games.each_ref().map(|games| games.reached[number]);
        let is_level = board.count(Player::X) == board.count(Player::O);
        for (variant, [x, o]) in variants.iter().zip([[x, None], [None, o], [x, o]]) {
            let (ruling, played) = (variant.try_judge(&board).unwrap().ruling, x.or(o));
            let verdict = played.map_or(Verdict::Error, |it| it.verdict);
            assert_eq!(ruling.verdict(), verdict, "{board:?} {variant:?}");
            match &ruling {
                Ruling::Impossible { .. } => continue,
                Ruling::Won { last_moves, .. } => {
                    let cells = last_moves.iter().map(|at| (at.row - 1) * size.cols() + at.col - 1);
                    let cells: u32 = cells.map(|cell| 1 << cell).sum();
                    assert_eq!(cells, played.unwrap().last_moves, "{board:?} {variant:?}");
                }
                Ruling::InProgress { next, .. } => {
                    let expected = match (x, o) {
                        (Some(_), Some(_)) => Turn::Either,
                        _ if x.is_some() == is_level => Turn::X,
                        _ => Turn::O,
                    };
                    assert_eq!(*next, expected, "{board:?} {variant:?}");
                }
                Ruling::Draw => {}
            }
            check_moves(variant, &board, verdict);
        }
    }
    for (variant, games) in variants.iter().zip(&games) {
        let census = Census::take(variant, |_| {}).unwrap();
        let count =
            |verdict| games.reached.iter().flatten().filter(|it| it.verdict == verdict).count();
        let by_verdict = [0, 1, 2, 3].map(|index| count(Verdict::ALL[index]) as u64);
        let expected = (by_verdict, games.reached[0].map(|it| it.endings));
        assert_eq!((census.by_verdict, census.games), expected, "{variant:?}");
    }
}
