//! A position as the search sees it: free cells, and how much each side needs of each goal.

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

/// The need of a goal that a side can no longer make.
pub(super) const BLOCKED: u8 = u8::MAX;

/// How far one side is from one goal. The low 16 bits count the stones that it lacks. To that, each stone that
/// blocks the goal adds [`BLOCK`]. Under caro, each of the opponent's stones at an end adds half as much.
type Distance = i32;

const BLOCK: Distance = 1 << 17;

/// The cells that stop all of one side's threats. There may be none. Only caro can have two, since a line
/// that is closed at one end can also be stopped at the other.
pub(super) type Parries = ArrayVec<Cell, 2>;

pub(crate) struct SearchBoard<const W: usize> {
    pub(super) cells: usize,
    pub(super) free: Cells<W>,
    pub(super) stones: [Cells<W>; 2],
    pub(super) goals: Vec<Cells<W>>,
    /// For each cell, its goals.
    pub(super) through: Vec<Vec<u32>>,
    /// For each cell, the goals that it lies just past an end of. Freestyle lists none.
    pub(super) ending_at: Vec<Vec<u32>>,
    pub(super) goal_size: u16,
    /// For each cell, more the nearer it is to the centre.
    pub(super) centrality: Vec<u8>,
    /// The cells of each goal, one goal after another.
    members: Vec<Cell>,
    /// Under caro, the cells just past the ends of each goal. Other rules list none.
    closable_ends: Vec<Cells<W>>,
    /// For each goal, the distance of each side.
    distances: Vec<[Distance; 2]>,
    /// For each side, what its stone adds to the distances of a goal that it lies just past an end of.
    end_changes: [[Distance; 2]; 2],
    /// For each side and goal, the stones that it lacks. Blocked ones follow the last goal up to a multiple of 64, so
    /// that whole vectors can be compared.
    pub(super) needs: [Vec<u8>; 2],
    pub(super) hashes: ZobristHashes,
}

/// About how many bytes a search for `variant` takes while it is set up.
pub(in crate::solve) fn footprint(variant: &Variant) -> usize {
    let set = variant.sides().stacked().cells().next_power_of_two().max(64) / 8;
    let for_each_goal =
        (2 * set + 128).saturating_add(variant.rules().run_length().saturating_mul(32));
    // The network has its weights, and a few vectors for each cell.
    count_goals(variant) * for_each_goal + 100_000 + 2048 * set
}

/// In a box, the corners lie in as many lines as the centre, and no cell is preferred.
fn centrality(sides: Sides) -> Vec<u8> {
    let size = sides.stacked();
    let offset = |at: usize, side: usize| (2 * at).abs_diff(side + 1);
    let distance =
        |at: Point| offset(at.row, size.rows()).pow(2) + offset(at.col, size.cols()).pow(2);
    let nearness = |at: Point| u8::MAX - (distance(at) / 4).min(255) as u8;
    size.points().map(|at| if sides.is_flat() { nearness(at) } else { 0 }).collect()
}

/// The cells of each goal, and the cells just past its ends if those can matter.
fn goals_and_ends(variant: &Variant) -> (Vec<Vec<usize>>, Vec<Vec<usize>>) {
    if variant.rule() == Rule::Freestyle {
        return (goal_cells(variant), Vec::new());
    }
    let size = variant.sides().stacked();
    let cells = |run: Run| run.points().map(|point| size.index(point)).collect();
    let ends = |run: Run| {
        let on_board = run.beyond().into_iter().filter(|&end| size.contains(end));
        on_board.map(|end| size.index(end)).collect()
    };
    variant.winning_runs().all(size).map(|run| (cells(run), ends(run))).unzip()
}

/// For each of so many `cells`, the places of the `lists` that name it.
fn lists_by_cell(cells: usize, lists: &[Vec<usize>]) -> Vec<Vec<u32>> {
    let mut by_cell = vec![Vec::new(); cells];
    for (index, list) in lists.iter().enumerate() {
        list.iter().for_each(|&cell| by_cell[cell].push(index as u32));
    }
    by_cell
}

impl<const W: usize> SearchBoard<W> {
    pub(super) fn new(variant: &Variant) -> Self {
        let (cells, runs) = (variant.sides().stacked().cells(), variant.winning_runs());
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
            through: lists_by_cell(cells, &goals),
            ending_at: lists_by_cell(cells, &ends),
            goal_size: goals.first().map_or(0, Vec::len) as u16,
            centrality: centrality(variant.sides()),
            members: goals.iter().flatten().map(|&cell| cell as Cell).collect(),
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
        (self.free, self.stones) = ((0..self.cells as Cell).collect(), [Cells::NONE; 2]);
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

    /// As [`Self::play`], for a search that asks for no key before it takes the stone back.
    #[inline]
    pub(super) fn put(&mut self, cell: Cell, player: Player) {
        self.free.remove(cell);
        self.stones[player as usize].add(cell);
        self.count(cell, player, 1);
    }

    #[inline]
    pub(super) fn take(&mut self, cell: Cell, player: Player) {
        self.free.add(cell);
        self.stones[player as usize].remove(cell);
        self.count(cell, player, -1);
    }

    /// Counts a stone of `player` on `cell` so many `times`: once as it is put, and minus once as it is taken.
    #[inline]
    fn count(&mut self, cell: Cell, player: Player, times: Distance) {
        let distances = &mut self.distances[..];
        let [x_needs, o_needs] = self.needs.each_mut().map(|needs| &mut needs[..distances.len()]);
        let mut add = |goals: &[u32], [for_x, for_o]: [Distance; 2]| {
            for &goal in goals {
                let [x, o] = distances[goal as usize];
                let [x, o] = [x + times * for_x, o + times * for_o];
                distances[goal as usize] = [x, o];
                (x_needs[goal as usize], o_needs[goal as usize]) = (need(x), need(o));
            }
        };
        add(&self.through[usize::from(cell)], by_side(player, -1, BLOCK));
        add(&self.ending_at[usize::from(cell)], self.end_changes[player as usize]);
    }

    /// Takes the stone of `player` on `cell` out of the key, or puts it back. Nothing else may be asked meanwhile.
    pub(super) fn flip_in_key(&mut self, cell: Cell, player: Player) {
        let stones = &mut self.stones[player as usize];
        if stones.has(cell) {
            stones.remove(cell)
        } else {
            stones.add(cell)
        }
        self.hashes.flip(cell, player);
    }

    /// The key that the position shares with its images, and the symmetry that takes it to its canonical image.
    pub(super) fn key(&self) -> (u128, u16) {
        self.hashes.key(&self.stones)
    }

    #[inline]
    pub(super) fn cells_of(&self, goal: usize) -> &[Cell] {
        &self.members[goal * usize::from(self.goal_size)..][..self.goal_size.into()]
    }

    /// The goals of which `player` lacks just so many stones.
    #[inline]
    pub(super) fn goals_lacking(&self, player: Player, need: u8) -> impl Iterator<Item = usize> {
        let chunks = self.needs[player as usize].as_chunks().0.iter().enumerate();
        chunks.flat_map(move |(chunk, needs)| {
            set_bits(places_of(need, needs)).map(move |bit| 64 * chunk + bit)
        })
    }

    /// The cells of all those goals.
    #[inline]
    pub(super) fn cells_of_goals_lacking(&self, player: Player, need: u8) -> Cells<W> {
        let mut cells = Cells::NONE;
        self.goals_lacking(player, need).for_each(|goal| cells |= self.goals[goal]);
        cells
    }

    /// The cells at which `player` wins at once.
    #[inline]
    pub(super) fn winning_cells(&self, player: Player) -> Cells<W> {
        self.cells_of_goals_lacking(player, 1) & self.free
    }

    /// Under caro, the cells just past the ends of each goal that `player` threatens to make.
    #[inline]
    pub(super) fn ends_of_threats(&self, player: Player) -> Cells<W> {
        let mut ends = Cells::NONE;
        if !self.closable_ends.is_empty() {
            self.goals_lacking(player, 1).for_each(|goal| ends |= self.closable_ends[goal]);
        }
        ends
    }

    /// The parries to the threats of `player`, if it has any threat. They may include fouls.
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

/// A bit for each of `needs` that equals `need`.
#[inline]
fn places_of(need: u8, needs: &[u8; 64]) -> u64 {
    dispatch!(Level::baseline(), simd => u8x64::simd_from(simd, *needs).simd_eq(need).to_bitmask())
}

/// The numbers for X and for O, of which `own` is the one for `player`.
#[inline]
fn by_side(player: Player, own: Distance, other: Distance) -> [Distance; 2] {
    if player == Player::X { [own, other] } else { [other, own] }
}

/// How many stones a side lacks of a goal at this `distance`, up to 254, or else [`BLOCKED`].
#[inline]
fn need(distance: Distance) -> u8 {
    let lacking = (distance as u16).min(u16::from(BLOCKED) - 1) as u8;
    std::hint::select_unpredictable(distance >= BLOCK, BLOCKED, lacking)
}
