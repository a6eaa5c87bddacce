//! Counts every position and every game of a small board.

use std::collections::{HashMap, HashSet};

use super::morris::Morris;
use super::symmetry::geometric;
use super::variant::{Variant, goal_cells};
use crate::grid::board::set_bits;
use crate::grid::player::Player;
use crate::grid::sides::Sides;
use crate::judge::ruling::Verdict;

/// The numbers of a game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Census {
    /// Reachable boards, indexed by `Verdict as usize`.
    pub by_verdict: [u64; 4],
    /// Reachable boards, up to rotation and reflection.
    pub up_to_symmetry: u64,
    /// Games played to their end, unless stones move.
    pub games: Option<u64>,
}

/// Why there is no census.
#[derive(Debug, thiserror::Error)]
pub enum CensusError {
    /// With the board's cells.
    #[error("count takes boards of up to {max} cells, and this has {0}", max = Census::MAX_CELLS)]
    TooBig(usize),
    /// The allocator refused.
    #[error("out of memory: the positions are too many to count")]
    OutOfMemory,
}

/// The cells of X and of O, a bit each in reading order.
type Stones = [u16; 2];

impl Census {
    /// The most cells that a board may have.
    pub const MAX_CELLS: usize = 16;

    /// Plays all games at once, a move at a time, and tells `progress` how many stones are down.
    ///
    /// # Errors
    ///
    /// If the board is too big.
    pub fn take(variant: &Variant, mut progress: impl FnMut(usize)) -> Result<Self, CensusError> {
        let cells = variant.sides().stacked().cells();
        if cells > Self::MAX_CELLS {
            return Err(CensusError::TooBig(cells));
        }
        let symmetries = Symmetries::new(variant.sides());
        let mut next = variant.starter();
        if let Some(morris) = variant.moving() {
            return Ok(Self::of_morris(morris, next, &symmetries));
        }
        let goals: Vec<u16> = goal_cells(variant)
            .iter()
            .map(|goal| goal.iter().map(|cell| 1 << cell).sum())
            .collect();
        let (mut census, mut ended) = (Self::default(), 0);

        // One position stands for all of its images, with the number of games that reach any of
        // them.
        let mut layer: HashMap<Stones, u64> = HashMap::from([([0; 2], 1)]);
        for count in 0..=cells {
            progress(count);
            for (stones, games) in std::mem::take(&mut layer) {
                let last = next.opponent();
                let verdict = match goals.iter().any(|goal| goal & !stones[last as usize] == 0) {
                    true => Verdict::win(last),
                    false if count == cells => Verdict::Draw,
                    false => Verdict::InProgress,
                };
                census.add(verdict, stones, &symmetries);
                if verdict != Verdict::InProgress {
                    ended += games;
                    continue;
                }
                layer.try_reserve(cells).map_err(|_| CensusError::OutOfMemory)?;
                for cell in
                    set_bits(u64::from(!(stones[0] | stones[1]))).take_while(|&cell| cell < cells)
                {
                    let mut child = stones;
                    child[next as usize] |= 1 << cell;
                    *layer.entry(symmetries.least(child)).or_default() += games;
                }
            }
            next = next.opponent();
        }
        Ok(Self { games: Some(ended), ..census })
    }

    fn of_morris(morris: Morris, starter: Player, symmetries: &Symmetries) -> Self {
        let (mut census, mut seen) = (Self::default(), HashSet::new());
        for state in morris
            .reached(starter)
            .keys()
            .filter(|state| seen.insert(symmetries.least(state.stones)))
        {
            let winner = Player::BOTH.into_iter().find(|&player| state.has_won(player));
            census.add(winner.map_or(Verdict::InProgress, Verdict::win), state.stones, symmetries);
        }
        census
    }

    /// Counts a board with all of its images.
    fn add(&mut self, verdict: Verdict, stones: Stones, symmetries: &Symmetries) {
        let unmoved = symmetries.images(stones).filter(|&image| image == stones).count();
        self.by_verdict[verdict as usize] += (symmetries.0.len() / unmoved) as u64;
        self.up_to_symmetry += 1;
    }

    /// All reachable boards.
    pub fn positions(&self) -> u64 {
        self.by_verdict.iter().sum()
    }
}

/// For each symmetry of the board, the image of each value of a plane's low and high byte.
struct Symmetries(Vec<[[u16; 256]; 2]>);

impl Symmetries {
    fn new(sides: Sides) -> Self {
        let table = |images: &[u16], first_cell: usize| {
            std::array::from_fn(|byte| {
                let cells =
                    set_bits((byte as u64) << first_cell).filter_map(|cell| images.get(cell));
                cells.map(|image| 1 << image).sum()
            })
        };
        Self(geometric(sides).iter().map(|images| [table(images, 0), table(images, 8)]).collect())
    }

    fn images(&self, stones: Stones) -> impl Iterator<Item = Stones> {
        self.0.iter().map(move |[low, high]| {
            stones.map(|plane| low[usize::from(plane & 0xFF)] | high[usize::from(plane >> 8)])
        })
    }

    fn least(&self, stones: Stones) -> Stones {
        self.images(stones).fold(stones, Stones::min)
    }
}
