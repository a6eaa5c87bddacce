//! Counts every position and every game of a small board.

use foldhash::{HashMap, HashSet};

use super::morris::Morris;
use super::position::Position;
use super::rule::Arrival;
use super::symmetry::geometric;
use super::variant::Variant;
use crate::grid::board::set_bits;
use crate::grid::geometry::Point;
use crate::grid::player::Player;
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
    #[error("count takes boards of up to {max} cells, and this has {0}: choose a smaller --size", max = Census::MAX_CELLS)]
    TooBig(usize),
    /// The allocator refused.
    #[error("out of memory: the positions are too many to count")]
    OutOfMemory,
}

/// The cells of X and of O, a bit each in reading order.
type Stones = [u16; 2];

/// What the games that reach one board without a foul have shown.
// Packed, an entry of the table takes 16 bytes and not 24.
#[derive(Default)]
#[repr(Rust, packed(4))]
struct Reached {
    /// None, if there are no such games.
    verdict: Option<Verdict>,
    games: u64,
}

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
        let symmetries = Symmetries::new(variant);
        if let Some(morris) = variant.moving() {
            return Ok(Self::of_morris(morris, variant.starter(), &symmetries));
        }
        let (mut census, mut finished_games) = (Self::default(), 0);
        let mut walker = Walker::new(variant);

        // One board stands for all of its images, with the number of games that reach any of them.
        let empty = Reached { verdict: Some(Verdict::InProgress), games: 1 };
        let mut layer: HashMap<Stones, Reached> = HashMap::from_iter([([0; 2], empty)]);
        let (mut mover, has_fouls) = (variant.starter(), variant.rule().has_fouls());
        for count in 0..=cells {
            progress(count);
            for (stones, Reached { verdict, games }) in std::mem::take(&mut layer) {
                // A foul has handed the win to the side that would move now.
                census.add(verdict.unwrap_or(Verdict::win(mover)), stones, &symmetries);
                if verdict != Some(Verdict::InProgress) {
                    finished_games += games;
                    continue;
                }
                layer.try_reserve(cells).map_err(|_| CensusError::OutOfMemory)?;
                for cell in walker.go_to(stones, mover) {
                    let mut child = stones;
                    child[mover as usize] |= 1 << cell;
                    let reached = layer.entry(symmetries.least(child)).or_default();
                    // Only a foul makes the verdict depend on the way to the board.
                    let known = reached.verdict.filter(|_| !has_fouls);
                    let verdict = known.unwrap_or_else(|| walker.verdict_after(cell));
                    if verdict == Verdict::win(mover.opponent()) {
                        finished_games += games;
                    } else {
                        *reached = Reached { verdict: Some(verdict), games: reached.games + games };
                    }
                }
            }
            mover = mover.opponent();
        }
        Ok(Self { games: Some(finished_games), ..census })
    }

    fn of_morris(morris: Morris, starter: Player, symmetries: &Symmetries) -> Self {
        let (mut census, mut seen) = (Self::default(), HashSet::default());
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

/// Asks one position for the moves of board after board.
struct Walker {
    position: Position,
    /// The stones that the position holds.
    stones: Stones,
    /// The point of each cell.
    points: Vec<Point>,
}

impl Walker {
    fn new(variant: &Variant) -> Self {
        let points = variant.sides().stacked().points().collect();
        Self { position: Position::new(variant.clone()), stones: [0; 2], points }
    }

    /// Sets up `stones`, a game in progress, and returns the cells that `mover` can play on.
    fn go_to(&mut self, stones: Stones, mover: Player) -> impl Iterator<Item = usize> + use<> {
        let changed = (stones[0] ^ self.stones[0]) | (stones[1] ^ self.stones[1]);
        let owner =
            |cell| Player::BOTH.into_iter().find(|&it| stones[it as usize] >> cell & 1 == 1);
        let changes = set_bits(changed.into()).map(|cell| (self.points[cell], owner(cell)));
        self.position.set_up(changes, mover);
        self.stones = stones;
        let size = self.position.board().size();
        set_bits(self.position.legal_moves().map(|step| 1 << size.index(step.to)).sum())
    }

    /// The verdict after a move on `cell`, which `go_to` has returned.
    fn verdict_after(&mut self, cell: usize) -> Verdict {
        let played = self.position.play(self.points[cell]);
        debug_assert_eq!(played, Ok(()));
        let verdict = self.position.verdict();
        self.position.undo();
        verdict
    }
}

/// For each symmetry of the game, the image of each value of a plane's low and high byte.
struct Symmetries(Vec<[[u16; 256]; 2]>);

impl Symmetries {
    fn new(variant: &Variant) -> Self {
        let table = |images: &[u16], first_cell: usize| {
            std::array::from_fn(|byte| {
                let cells =
                    set_bits((byte as u64) << first_cell).filter_map(|cell| images.get(cell));
                cells.map(|image| 1 << image).sum()
            })
        };
        let mut symmetries = geometric(variant.sides());
        if variant.rule().arrival() == Arrival::Dropped {
            // Gravity tells up from down, so each cell must stay in its row.
            let cols = variant.sides().stacked().cols() as u16;
            symmetries
                .retain(|images| images.iter().zip(0..).all(|(to, at)| to / cols == at / cols));
        }
        Self(symmetries.iter().map(|images| [table(images, 0), table(images, 8)]).collect())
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
