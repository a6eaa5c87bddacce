//! Counts every position and every game of a small board.

use std::collections::HashMap;

use crate::grid::board::{Board, set_bits};
use crate::grid::geometry::{Point, Size};
use crate::grid::player::Player;
use crate::judge::rules::Rules;
use crate::judge::ruling::Ruling;
use crate::judge::scan::Scanner;

/// The numbers of a game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Census {
    /// Reachable positions, indexed by `Verdict as usize`.
    pub by_verdict: [u64; 4],
    /// Reachable positions, up to rotation and reflection.
    pub up_to_symmetry: u64,
    /// Games played to their end.
    pub games: u64,
}

/// The cells of X and of O, a bit each in reading order.
type Position = [u16; 2];

impl Census {
    /// The most cells that a board may have.
    pub const MAX_CELLS: usize = 16;

    /// Plays all games at once, a move at a time, and tells `progress` of each. Gives nothing
    /// for a board that is too big.
    pub fn take(size: Size, rules: Rules, mut progress: impl FnMut(usize)) -> Option<Self> {
        if size.cells() > Self::MAX_CELLS {
            return None;
        }
        let points: Vec<Point> = size.points().collect();
        let symmetries = Symmetries::new(size);
        let (mut census, mut scanner, mut board) =
            (Self::default(), Scanner::default(), Board::new(size));

        // One position stands for all of its images, with the number of games that reach any of
        // them.
        let mut layer: HashMap<Position, u64> = HashMap::from([([0; 2], 1)]);
        for stones in 0..=size.cells() {
            progress(stones);
            for (position, games) in std::mem::take(&mut layer) {
                for (cell, &point) in points.iter().enumerate() {
                    board.put(
                        point,
                        Player::BOTH
                            .into_iter()
                            .find(|&player| position[player as usize] >> cell & 1 == 1),
                    );
                }
                let ruling = rules.judge_with(&mut scanner, &board);
                census.by_verdict[ruling.verdict() as usize] +=
                    symmetries.distinct_images(position);
                census.up_to_symmetry += 1;
                let Ruling::InProgress { next } = ruling else {
                    census.games += games;
                    continue;
                };
                let side = usize::from(!next.allows(Player::X));
                for cell in set_bits(u64::from(!(position[0] | position[1])))
                    .take_while(|&cell| cell < points.len())
                {
                    let mut child = position;
                    child[side] |= 1 << cell;
                    *layer
                        .entry(symmetries.images(child).fold(child, Position::min))
                        .or_default() += games;
                }
            }
        }
        Some(census)
    }

    /// All reachable positions.
    pub fn positions(&self) -> u64 {
        self.by_verdict.iter().sum()
    }
}

/// For each symmetry of the board, the image of each value of a plane's low and high byte.
struct Symmetries(Vec<[[u16; 256]; 2]>);

impl Symmetries {
    fn new(size: Size) -> Self {
        let (rows, cols) = (size.rows(), size.cols());
        let image = |symmetry: usize, cell: usize| {
            let (row, col) = (cell / cols, cell % cols);
            let row = if symmetry & 1 == 0 { row } else { rows - 1 - row };
            let col = if symmetry & 2 == 0 { col } else { cols - 1 - col };
            if symmetry & 4 == 0 { row * cols + col } else { col * cols + row }
        };
        let table = |symmetry: usize, first_cell: usize| {
            std::array::from_fn(|byte| {
                let cells =
                    set_bits((byte as u64) << first_cell).filter(|&cell| cell < size.cells());
                cells.map(|cell| 1 << image(symmetry, cell)).sum()
            })
        };
        let count = if rows == cols { 8 } else { 4 };
        Self((0..count).map(|symmetry| [table(symmetry, 0), table(symmetry, 8)]).collect())
    }

    fn images(&self, position: Position) -> impl Iterator<Item = Position> {
        self.0.iter().map(move |[low, high]| {
            position.map(|plane| low[usize::from(plane & 0xFF)] | high[usize::from(plane >> 8)])
        })
    }

    fn distinct_images(&self, position: Position) -> u64 {
        (self.0.len() / self.images(position).filter(|&image| image == position).count()) as u64
    }
}
