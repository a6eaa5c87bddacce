//! The board representation of the search. It incrementally tracks the free cells, and how many
//! stones each side lacks to complete each goal.

use arrayvec::ArrayVec;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use super::zobrist::ZobristHashes;
use crate::games::rule::Rule;
use crate::games::symmetry::symmetries;
use crate::games::variant::{Variant, count_goals, goal_cells};
use crate::grid::board::{Board, set_bits};
use crate::grid::geometry::Point;
use crate::grid::player::Player;
use crate::grid::run::Run;
use crate::grid::sides::Sides;
use crate::solve::cells::{Cell, Cells};

/// The value in `SearchBoard::needs` for a goal that a side can no longer complete.
pub(super) const BLOCKED: u8 = u8::MAX;

/// How far one side is from completing one goal, packed into one number. The low 16 bits count the
/// missing stones. Each stone that blocks the goal adds [`BLOCK`]. Under caro, it takes an opposing
/// stone at both ends to block a goal, so each of those adds half of `BLOCK`.
type Distance = i32;

const BLOCK: Distance = 1 << 17;

/// The moves that stop all of one side's immediate threats to win. There is usually one such move
/// or none. Under caro there can be two, because a line that is blocked at one end can also be
/// stopped by blocking its other end.
pub(super) type Parries = ArrayVec<Cell, 2>;

pub(crate) struct SearchBoard<const W: usize> {
    pub(super) cells: usize,
    pub(super) free: Cells<W>,
    pub(super) stones: [Cells<W>; 2],
    pub(super) goals: Vec<Cells<W>>,
    /// For each cell, the indices of the goals that contain the cell.
    pub(super) goals_through: Vec<Vec<u32>>,
    /// For each cell, the indices of the goals that end right next to the cell, along their line.
    /// The lists are empty in freestyle, where stones beyond the ends do not matter.
    pub(super) goals_ending_at: Vec<Vec<u32>>,
    pub(super) goal_size: u16,
    /// For each cell, a score that is higher the nearer the cell is to the centre of the board.
    pub(super) centrality: Vec<u8>,
    /// The cell lists of all goals, concatenated. Each list has `goal_size` cells.
    goal_members: Vec<Cell>,
    /// For each goal under caro, the cells just past its two ends. The vector is empty under other
    /// rules.
    closable_ends: Vec<Cells<W>>,
    /// For each goal, how far X and O are from completing it.
    distances: Vec<[Distance; 2]>,
    /// A stone just past the end of a line can spoil that line, for example by making it too long.
    /// `end_changes[a][b]` is what such a stone of side `a` adds to side `b`'s `Distance` from
    /// completing the line.
    end_changes: [[Distance; 2]; 2],
    /// For each side and goal, the number of stones that the side lacks, or [`BLOCKED`]. Each
    /// vector is padded with `BLOCKED` to a multiple of 64 entries, so that SIMD can scan it.
    pub(super) needs: [Vec<u8>; 2],
    pub(super) hashes: ZobristHashes,
}

/// Returns the approximate number of bytes needed to set up a search for `variant`.
pub(in crate::solve) fn footprint(variant: &Variant) -> usize {
    let bitset_bytes = variant.sides().stacked().cells().next_power_of_two().max(64) / 8;
    let bytes_per_goal = (2 * bitset_bytes + 128)
        .saturating_add(variant.rules().capped_win_length().saturating_mul(32));
    // The 100,000 bytes are for the neural network's weights, and the last term is for the vectors
    // that the network keeps for each cell.
    count_goals(variant) * bytes_per_goal + 100_000 + 2048 * bitset_bytes
}

/// Scores each cell by its nearness to the centre. All cells of a box score 0, because there the
/// corners lie on as many lines as the centre does.
fn centrality(sides: Sides) -> Vec<u8> {
    let size = sides.stacked();
    let offset = |at: usize, side: usize| (2 * at).abs_diff(side + 1);
    let distance =
        |at: Point| offset(at.row, size.rows()).pow(2) + offset(at.col, size.cols()).pow(2);
    let nearness = |at: Point| u8::MAX - (distance(at) / 4).min(255) as u8;
    size.points().map(|at| if sides.is_flat() { nearness(at) } else { 0 }).collect()
}

/// Returns the cells of each goal, and the cells just past the ends of each goal. The second list
/// is empty in freestyle, where the ends do not matter.
fn goals_and_ends(variant: &Variant) -> (Vec<Vec<usize>>, Vec<Vec<usize>>) {
    if variant.rule() == Rule::Freestyle {
        return (goal_cells(variant), Vec::new());
    }
    let size = variant.sides().stacked();
    let cells = |run: Run| run.points().map(|point| size.index(point)).collect();
    let ends = |run: Run| {
        let on_board = run.points_past_ends().into_iter().filter(|&end| size.contains(end));
        on_board.map(|end| size.index(end)).collect()
    };
    variant.winning_runs().all(size).map(|run| (cells(run), ends(run))).unzip()
}

/// Inverts `lists`: returns, for each cell below `cells`, the indices of the lists that contain the
/// cell.
fn lists_by_cell(cells: usize, lists: &[Vec<usize>]) -> Vec<Vec<u32>> {
    let mut by_cell = vec![Vec::new(); cells];
    for (index, list) in lists.iter().enumerate() {
        list.iter().for_each(|&cell| by_cell[cell].push(index as u32));
    }
    by_cell
}

impl<const W: usize> SearchBoard<W> {
    pub(super) fn new(variant: &Variant) -> Self {
        let cells = variant.sides().stacked().cells();
        let runs = variant.winning_runs();
        let (goals, ends) = goals_and_ends(variant);
        let sets = |lists: &[Vec<usize>]| {
            Vec::from_iter(lists.iter().map(|list| list.iter().map(|&cell| cell as Cell).collect()))
        };
        let end_change = |player: Player| {
            let own = BLOCK * Distance::from(runs.must_be_exact(player));
            by_side(player, own, BLOCK / 2 * Distance::from(runs.can_be_closed()))
        };
        Self {
            cells,
            free: Cells::NONE,
            stones: [Cells::NONE; 2],
            goals: sets(&goals),
            goals_through: lists_by_cell(cells, &goals),
            goals_ending_at: lists_by_cell(cells, &ends),
            goal_size: goals.first().map_or(0, Vec::len) as u16,
            centrality: centrality(variant.sides()),
            goal_members: goals.iter().flatten().map(|&cell| cell as Cell).collect(),
            closable_ends: if runs.can_be_closed() { sets(&ends) } else { Vec::new() },
            distances: vec![[0; 2]; goals.len()],
            end_changes: Player::BOTH.map(end_change),
            needs: [(); 2].map(|()| vec![BLOCKED; goals.len().next_multiple_of(64)]),
            hashes: ZobristHashes::new(cells, symmetries(variant)),
        }
    }

    pub(super) fn set_up(&mut self, board: &Board) {
        let cells =
            |player| board.stones(player).map(|point| board.size().index(point) as Cell).collect();
        self.set_stones(Player::BOTH.map(cells));
    }

    pub(super) fn set_stones(&mut self, stones: [Cells<W>; 2]) {
        self.free = (0..self.cells as Cell).collect();
        self.stones = [Cells::NONE; 2];
        self.distances.fill([self.goal_size.into(); 2]);
        self.hashes.clear();
        self.needs
            .iter_mut()
            .for_each(|needs| needs[..self.goals.len()].fill(need(self.goal_size.into())));
        for player in Player::BOTH {
            stones[player as usize].iter().for_each(|cell| self.play(cell, player));
        }
    }

    pub(super) fn play(&mut self, cell: Cell, player: Player) {
        self.put(cell, player);
        self.hashes.flip(cell, player);
    }

    pub(super) fn undo(&mut self, cell: Cell, player: Player) {
        self.take(cell, player);
        self.hashes.flip(cell, player);
    }

    /// Places a stone like [`Self::play`], but does not update the Zobrist hashes. The caller must
    /// remove the stone with [`Self::take`] before it asks for a key.
    #[inline]
    pub(super) fn put(&mut self, cell: Cell, player: Player) {
        self.free.remove(cell);
        self.stones[player as usize].add(cell);
        self.update_goals(cell, player, 1);
    }

    #[inline]
    pub(super) fn take(&mut self, cell: Cell, player: Player) {
        self.free.add(cell);
        self.stones[player as usize].remove(cell);
        self.update_goals(cell, player, -1);
    }

    /// Updates the goals that a stone of `player` on `cell` affects. `sign` is 1 when the stone is
    /// placed, and -1 when it is removed.
    #[inline]
    fn update_goals(&mut self, cell: Cell, player: Player, sign: Distance) {
        let distances = &mut self.distances[..];
        let [x_needs, o_needs] = self.needs.each_mut().map(|needs| &mut needs[..distances.len()]);
        let mut add = |goals: &[u32], [for_x, for_o]: [Distance; 2]| {
            for &goal in goals {
                let [x, o] = distances[goal as usize];
                let [x, o] = [x + sign * for_x, o + sign * for_o];
                distances[goal as usize] = [x, o];
                (x_needs[goal as usize], o_needs[goal as usize]) = (need(x), need(o));
            }
        };
        add(&self.goals_through[usize::from(cell)], by_side(player, -1, BLOCK));
        add(&self.goals_ending_at[usize::from(cell)], self.end_changes[player as usize]);
    }

    /// Adds or removes a stone of `player` on `cell`, but updates only what [`Self::key`] reads. No
    /// other method may be used until a second call has undone the change.
    pub(super) fn flip_in_key(&mut self, cell: Cell, player: Player) {
        let stones = &mut self.stones[player as usize];
        if stones.has(cell) {
            stones.remove(cell)
        } else {
            stones.add(cell)
        }
        self.hashes.flip(cell, player);
    }

    /// Returns the Zobrist key that the position shares with its rotations and reflections. Also
    /// returns the index of the symmetry that maps the position to the one of them that was hashed.
    pub(super) fn key(&self) -> (u128, u16) {
        self.hashes.key(&self.stones)
    }

    #[inline]
    pub(super) fn cells_of(&self, goal: usize) -> &[Cell] {
        &self.goal_members[goal * usize::from(self.goal_size)..][..self.goal_size.into()]
    }

    /// Returns the indices of the open goals in which `player` lacks exactly `need` stones.
    #[inline]
    pub(super) fn goals_lacking(&self, player: Player, need: u8) -> impl Iterator<Item = usize> {
        let chunks = self.needs[player as usize].as_chunks().0.iter().enumerate();
        chunks.flat_map(move |(chunk, needs)| {
            set_bits(mask_of_equal(need, needs)).map(move |bit| 64 * chunk + bit)
        })
    }

    /// Returns all cells, free or not, of the open goals in which `player` lacks exactly `need`
    /// stones.
    #[inline]
    pub(super) fn cells_of_goals_lacking(&self, player: Player, need: u8) -> Cells<W> {
        let mut cells = Cells::NONE;
        self.goals_lacking(player, need).for_each(|goal| cells |= self.goals[goal]);
        cells
    }

    /// Returns the free cells on which `player` would win at once.
    #[inline]
    pub(super) fn winning_cells(&self, player: Player) -> Cells<W> {
        self.cells_of_goals_lacking(player, 1) & self.free
    }

    /// Returns the cells just past the ends of each goal that `player` could complete with one
    /// move. The set is empty unless the rule is caro.
    #[inline]
    pub(super) fn ends_of_threats(&self, player: Player) -> Cells<W> {
        let mut ends = Cells::NONE;
        if !self.closable_ends.is_empty() {
            self.goals_lacking(player, 1).for_each(|goal| ends |= self.closable_ends[goal]);
        }
        ends
    }

    /// Returns the moves that stop all of `player`'s immediate threats to win, or `None` if
    /// `player` has no such threat. The moves may include fouls.
    #[inline]
    pub(super) fn parries_to(&self, player: Player) -> Option<Parries> {
        let stoppers = self.goals_lacking(player, 1).map(|goal| {
            let is_half_closed = self.distances[goal][player as usize] >= BLOCK / 2;
            if is_half_closed {
                self.goals[goal] | self.closable_ends[goal]
            } else {
                self.goals[goal]
            }
        });
        let parries = stoppers.reduce(|all, stoppers| all & stoppers)? & self.free;
        Some(parries.iter().collect())
    }
}

/// Returns a bitmask of the entries of `needs` that equal `need`.
#[inline]
fn mask_of_equal(need: u8, needs: &[u8; 64]) -> u64 {
    dispatch!(Level::baseline(), simd => u8x64::simd_from(simd, *needs).simd_eq(need).to_bitmask())
}

/// Returns an array indexed by side, with `own` for `player` and `other` for the opponent.
#[inline]
fn by_side(player: Player, own: Distance, other: Distance) -> [Distance; 2] {
    if player == Player::X { [own, other] } else { [other, own] }
}

/// Unpacks a `Distance` into the number of stones that a side lacks in a goal, capped at 254.
/// Returns [`BLOCKED`] if the side can no longer complete the goal.
#[inline]
fn need(distance: Distance) -> u8 {
    let lacking = (distance as u16).min(u16::from(BLOCKED) - 1) as u8;
    std::hint::select_unpredictable(distance >= BLOCK, BLOCKED, lacking)
}
