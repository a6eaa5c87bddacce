//! A position as the search sees it: free cells, and how much each side needs of each goal.

use super::cells::{Cell, Cells};
use super::keys::Keys;
use crate::games::symmetry::symmetries;
use crate::games::variant::{Variant, count_goals, goal_cells};
use crate::grid::board::Board;
use crate::grid::geometry::Point;
use crate::grid::player::Player;
use crate::grid::sides::Sides;

/// The need of a goal in which the other side has a stone.
pub(super) const BLOCKED: u8 = u8::MAX;

pub(super) struct Field<const W: usize> {
    pub(super) cells: usize,
    pub(super) free: Cells<W>,
    pub(super) goals: Vec<Cells<W>>,
    /// For each cell, its goals.
    pub(super) through: Vec<Vec<u32>>,
    pub(super) goal_size: u16,
    /// For each cell, more the nearer it is to the centre.
    pub(super) centrality: Vec<u8>,
    /// The cells of each goal, one goal after another.
    members: Vec<Cell>,
    /// For each goal, the stones of each side.
    stones: Vec<[u16; 2]>,
    /// For each side and goal, the stones that it lacks. As bytes, `memchr` finds those alike.
    pub(super) needs: [Vec<u8>; 2],
    pub(super) keys: Keys<W>,
}

/// The cells at which a side wins at once.
pub(super) enum Threats {
    None,
    One(Cell),
    Several,
}

/// About how many bytes a field for `variant` takes while it is set up.
pub(super) fn footprint(variant: &Variant) -> usize {
    let set = variant.sides().stacked().cells().next_power_of_two().max(64) / 8;
    let for_each_goal = 2 * set + 128 + 24 * variant.rules().run_length();
    count_goals(variant) * for_each_goal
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

impl<const W: usize> Field<W> {
    pub(super) fn new(variant: &Variant) -> Self {
        let (cells, goals, symmetries) =
            (variant.sides().stacked().cells(), goal_cells(variant), symmetries(variant));
        let mut through = vec![Vec::new(); cells];
        for (index, goal) in goals.iter().enumerate() {
            goal.iter().for_each(|&cell| through[cell].push(index as u32));
        }
        Self {
            cells,
            free: Cells::NONE,
            goal_size: goals.first().map_or(0, Vec::len) as u16,
            goals: goals
                .iter()
                .map(|goal| goal.iter().map(|&cell| cell as Cell).collect())
                .collect(),
            members: goals.iter().flatten().map(|&cell| cell as Cell).collect(),
            through,
            centrality: centrality(variant.sides()),
            stones: vec![[0; 2]; goals.len()],
            needs: [(); 2].map(|()| vec![0; goals.len()]),
            keys: Keys::new(cells, symmetries),
        }
    }

    pub(super) fn set_up(&mut self, board: &Board) {
        self.free = (0..self.cells as Cell).collect();
        self.stones.fill([0; 2]);
        self.keys.clear();
        self.needs.iter_mut().for_each(|needs| needs.fill(need(self.goal_size, 0, 0)));
        for player in Player::BOTH {
            board
                .stones(player)
                .for_each(|point| self.play(board.size().index(point) as Cell, player));
        }
    }

    pub(super) fn play(&mut self, cell: Cell, player: Player) {
        self.put(cell, player);
        self.keys.flip(cell, player);
    }

    pub(super) fn undo(&mut self, cell: Cell, player: Player) {
        self.take(cell, player);
        self.keys.flip(cell, player);
    }

    /// As [`Self::play`], for a search that asks for no key before it takes the stone back.
    #[inline]
    pub(super) fn put(&mut self, cell: Cell, player: Player) {
        self.free.remove(cell);
        self.count(cell, player, 1);
    }

    #[inline]
    pub(super) fn take(&mut self, cell: Cell, player: Player) {
        self.free.add(cell);
        self.count(cell, player, -1);
    }

    #[inline]
    fn count(&mut self, cell: Cell, player: Player, change: i16) {
        let [x_needs, o_needs] = &mut self.needs;
        for &goal in &self.through[usize::from(cell)] {
            let (goal, mut stones) = (goal as usize, self.stones[goal as usize]);
            stones[0] = stones[0].wrapping_add_signed(if player == Player::X { change } else { 0 });
            stones[1] = stones[1].wrapping_add_signed(if player == Player::O { change } else { 0 });
            self.stones[goal] = stones;
            x_needs[goal] = need(self.goal_size, stones[0], stones[1]);
            o_needs[goal] = need(self.goal_size, stones[1], stones[0]);
        }
    }

    #[inline]
    pub(super) fn cells_of(&self, goal: usize) -> &[Cell] {
        &self.members[goal * usize::from(self.goal_size)..][..self.goal_size.into()]
    }

    /// Whether `player` has so few open goals that the other side may well hold.
    pub(super) fn is_sparse_for(&self, player: Player) -> bool {
        let needs = self.needs[player as usize].iter().filter(|&&need| need != BLOCKED);
        let potential: f64 = needs.map(|&need| 0.5_f64.powi(need.into())).sum();
        potential < 4.0
    }

    /// The free cells of each goal of which `player` lacks just so many.
    #[inline]
    pub(super) fn lacking(&self, player: Player, need: u8) -> impl Iterator<Item = Cells<W>> {
        memchr::memchr_iter(need, &self.needs[player as usize])
            .map(|goal| self.goals[goal] & self.free)
    }

    #[inline]
    pub(super) fn winning_cells(&self, player: Player) -> Cells<W> {
        let mut cells = Cells::NONE;
        self.lacking(player, 1).for_each(|last| cells |= last);
        cells
    }

    #[inline]
    pub(super) fn threats(&self, player: Player) -> Threats {
        let cells = self.winning_cells(player);
        match cells.first() {
            None => Threats::None,
            Some(cell) if cells.without(cell).is_empty() => Threats::One(cell),
            Some(_) => Threats::Several,
        }
    }
}

#[inline]
fn need(size: u16, own: u16, others: u16) -> u8 {
    let lacking = (size - own).min(u16::from(BLOCKED) - 1) as u8;
    std::hint::select_unpredictable(others > 0, BLOCKED, lacking)
}
