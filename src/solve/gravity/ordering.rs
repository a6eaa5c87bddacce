//! Scores moves for move ordering under gravity. The weights were tuned on random openings of the
//! 6×7 board.

use super::layout::Layout;
use super::node::Node;
use crate::games::variant::Variant;
use crate::solve::cells::{Cell, Cells};

/// The bonus for each possible winning line through the move's cell.
const LINE_BONUS: i32 = 10;
/// The move-ordering bonus for each free cell on which the moving side could complete a line after
/// its move. A cell counts only if a stone cannot land on it yet, but may do so before the game
/// ends.
const THREAT_BONUS: i32 = 130;
/// The extra move-ordering bonus for a cell that would complete the mover's line, if its row has
/// the right parity. The mover would then get that cell if the two sides filled up the columns in
/// turn.
const OWN_ROW_BONUS: i32 = 100;
/// The bonus for a move that threatens to win on the next move.
const FORCING_BONUS: i32 = 200;
/// The penalty for playing directly below a cell that would complete the mover's own line. The
/// opponent can then take that cell.
const SPOILED_THREAT_PENALTY: i32 = -200;

pub(super) struct MoveOrdering {
    /// For each cell, the part of its move-ordering score that does not depend on the position. It
    /// is proportional to the number of possible winning lines through the cell.
    cell_weights: Vec<i32>,
}

impl MoveOrdering {
    pub(super) fn new<const W: usize>(layout: &Layout<W>, variant: &Variant) -> Self {
        let mut cell_weights = vec![0; 64 * W];
        for point in variant.winning_runs().all(layout.size).flat_map(|run| run.points()) {
            cell_weights[usize::from(layout.cell(point))] += LINE_BONUS;
        }
        Self { cell_weights }
    }

    /// Scores the move on `cell`, which leads from `node` to `child`. Moves with higher scores are
    /// searched first.
    #[inline]
    pub(super) fn priority<const W: usize>(
        &self,
        layout: &Layout<W>,
        node: &Node<W>,
        cell: Cell,
        child: &Node<W>,
    ) -> i32 {
        let threats = child.other_threats;
        let opposing_threats = child.own_threats;
        let playable = child.playable(layout);
        // The game ends before a column fills past a cell that would complete a line for both
        // sides. The same is true of two cells, one on top of the other, that would each complete
        // the mover's line.
        let reachable = layout.up_to(threats & (opposing_threats | threats << 1));
        let live = threats & reachable & !playable & !(opposing_threats << 1);
        let own_rows = if node.free_count % 2 == 0 { !layout.odd_rows } else { layout.odd_rows };
        let count = |cells: Cells<W>| cells.len() as i32;
        self.cell_weights[usize::from(cell)]
            + THREAT_BONUS * count(live)
            + OWN_ROW_BONUS * count(live & own_rows)
            + FORCING_BONUS * i32::from(!(threats & playable).is_empty())
            + SPOILED_THREAT_PENALTY * i32::from(node.own_threats.has(cell + 1))
    }
}
