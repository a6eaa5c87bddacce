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

/// The numbers of reachable boards and of complete games in one variant.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Census {
    /// The number of reachable boards with each verdict, indexed by `Verdict as usize`.
    pub by_verdict: [u64; 4],
    /// The number of reachable boards, if rotations and reflections of a board count as one.
    pub up_to_symmetry: u64,
    /// The number of complete games. It is `None` for morris, whose games are not counted.
    pub games: Option<u64>,
}

/// The reason why the positions of a game could not be counted.
#[derive(Debug, thiserror::Error)]
pub enum CensusError {
    /// The board has too many cells. The value is its number of cells.
    #[error("count takes boards of up to {max} cells, and this has {0}: choose a smaller --size", max = Census::MAX_CELLS)]
    TooBig(usize),
    /// The table of positions did not fit in memory.
    #[error("out of memory: the positions are too many to count")]
    OutOfMemory,
}

/// A board as two bitboards, X's and then O's, with one bit per cell in reading order.
type Stones = [u16; 2];

/// The table entry for one board: its verdict, and the number of move sequences that reach it
/// without a Renju foul.
// Packing shrinks a hash table entry from 24 bytes to 16.
#[derive(Default)]
#[repr(Rust, packed(4))]
struct BoardEntry {
    /// The board's verdict, or `None` if only games that end in a foul reach the board.
    verdict: Option<Verdict>,
    games: u64,
}

impl Census {
    /// The most cells that a board may have for its positions to be counted.
    pub const MAX_CELLS: usize = 16;

    /// Counts the positions and games of `variant` by a breadth-first search. Before each level of
    /// the search, calls `progress` with that level's number of stones.
    ///
    /// # Errors
    ///
    /// Fails if the board has more than [`Self::MAX_CELLS`] cells, or if memory runs out.
    pub fn take(variant: &Variant, mut progress: impl FnMut(usize)) -> Result<Self, CensusError> {
        let cells = variant.sides().stacked().cells();
        if cells > Self::MAX_CELLS {
            return Err(CensusError::TooBig(cells));
        }
        let symmetries = Symmetries::new(variant);
        if let Some(morris) = variant.moving() {
            return Ok(Self::of_morris(morris, variant.starter(), &symmetries));
        }
        let mut census = Self::default();
        let mut finished_games = 0;
        let mut generator = MoveGenerator::new(variant);

        // `level` holds the boards that have one particular number of stones. Boards that are
        // rotations or reflections of each other share one entry, which counts the move sequences
        // that reach any of them.
        let empty = BoardEntry { verdict: Some(Verdict::InProgress), games: 1 };
        let mut level: HashMap<Stones, BoardEntry> = HashMap::from_iter([([0; 2], empty)]);
        let mut mover = variant.starter();
        let has_fouls = variant.rule().has_fouls();
        for stone_count in 0..=cells {
            progress(stone_count);
            for (stones, BoardEntry { verdict, games }) in std::mem::take(&mut level) {
                // If `verdict` is `None`, every game that reaches this board ends in a Renju foul.
                // The opponent of the player who fouled then wins, and that opponent is `mover`.
                census.add(verdict.unwrap_or(Verdict::win(mover)), stones, &symmetries);
                if verdict != Some(Verdict::InProgress) {
                    finished_games += games;
                    continue;
                }
                level.try_reserve(cells).map_err(|_| CensusError::OutOfMemory)?;
                for cell in generator.set_up(stones, mover) {
                    let mut child = stones;
                    child[mover as usize] |= 1 << cell;
                    let reached = level.entry(symmetries.canonical(child)).or_default();
                    // Without fouls, a board's verdict does not depend on the order of the moves,
                    // so a verdict that is already known can be reused.
                    let known = reached.verdict.filter(|_| !has_fouls);
                    let verdict = known.unwrap_or_else(|| generator.verdict_after(cell));
                    if verdict == Verdict::win(mover.opponent()) {
                        finished_games += games;
                    } else {
                        *reached =
                            BoardEntry { verdict: Some(verdict), games: reached.games + games };
                    }
                }
            }
            mover = mover.opponent();
        }
        Ok(Self { games: Some(finished_games), ..census })
    }

    fn of_morris(morris: Morris, starter: Player, symmetries: &Symmetries) -> Self {
        let mut census = Self::default();
        let mut seen = HashSet::default();
        for state in morris
            .reached(starter)
            .keys()
            .filter(|state| seen.insert(symmetries.canonical(state.stones)))
        {
            let winner = Player::BOTH.into_iter().find(|&player| state.has_won(player));
            census.add(winner.map_or(Verdict::InProgress, Verdict::win), state.stones, symmetries);
        }
        census
    }

    /// Adds a board and all of its distinct rotations and reflections to the counts.
    fn add(&mut self, verdict: Verdict, stones: Stones, symmetries: &Symmetries) {
        let stabilizer_size = symmetries.images(stones).filter(|&image| image == stones).count();
        self.by_verdict[verdict as usize] += (symmetries.0.len() / stabilizer_size) as u64;
        self.up_to_symmetry += 1;
    }

    /// Returns the total number of reachable boards.
    pub fn positions(&self) -> u64 {
        self.by_verdict.iter().sum()
    }
}

/// Lists the legal moves of a board, and finds the verdict after each. It reuses one `Position` for
/// all the boards that are counted.
struct MoveGenerator {
    position: Position,
    /// The stones that are currently set up in `position`.
    stones: Stones,
    /// The board's points in reading order, so that `points[i]` is the cell of bit i in a bitboard.
    points: Vec<Point>,
}

impl MoveGenerator {
    fn new(variant: &Variant) -> Self {
        let points = variant.sides().stacked().points().collect();
        Self { position: Position::new(variant.clone()), stones: [0; 2], points }
    }

    /// Sets up the board `stones`, which must be a game in progress, and returns the cells on which
    /// `mover` can play.
    fn set_up(&mut self, stones: Stones, mover: Player) -> impl Iterator<Item = usize> + use<> {
        let changed = (stones[0] ^ self.stones[0]) | (stones[1] ^ self.stones[1]);
        let owner =
            |cell| Player::BOTH.into_iter().find(|&it| stones[it as usize] >> cell & 1 == 1);
        let changes = set_bits(changed.into()).map(|cell| (self.points[cell], owner(cell)));
        self.position.set_up(changes, mover);
        self.stones = stones;
        let size = self.position.board().size();
        set_bits(self.position.legal_moves().map(|step| 1 << size.index(step.to)).sum())
    }

    /// Returns the verdict after a move on `cell`, which must be one of the cells that
    /// [`Self::set_up`] returned. The move is then undone.
    fn verdict_after(&mut self, cell: usize) -> Verdict {
        let played = self.position.play(self.points[cell]);
        debug_assert_eq!(played, Ok(()));
        let verdict = self.position.verdict();
        self.position.undo();
        verdict
    }
}

/// Lookup tables that apply each symmetry of the game to a 16-bit bitboard. A symmetry has one
/// table for the low byte and one for the high byte.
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
            // Gravity distinguishes up from down, so keep only the symmetries that leave every cell
            // in its row.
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

    /// Returns the smallest of a board's symmetric images, which represents them all.
    fn canonical(&self, stones: Stones) -> Stones {
        self.images(stones).fold(stones, Stones::min)
    }
}
