//! Scores moves for move ordering under gravity. The weights were tuned on random openings of the
//! 6×7 board.

use super::layout::Layout;
use super::node::Node;
use crate::games::variant::Variant;
use crate::solve::cells::{Cell, Cells};

/// The bonus for each possible winning line through the move's cell.
const LINE_BONUS: i32 = 10;
/// The bonus for each threat that the moving side has after the move. Only threats that are not
/// playable yet, and that play can still reach, are counted.
const THREAT_BONUS: i32 = 130;
/// The extra bonus for a threat on a row that the moving side would get if both sides filled the
/// columns alternately.
const OWN_ROW_BONUS: i32 = 100;
/// The bonus for a move that threatens to win on the next move.
const FORCING_BONUS: i32 = 200;
/// The penalty for playing directly below one's own threat, which lets the opponent block it.
const SPOILED_THREAT_PENALTY: i32 = -200;

pub(super) struct MoveOrdering {
    /// A fixed score for each cell, which move ordering adds to the cell's score in the position.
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
        // Play in a column cannot get past a cell that both sides threaten, or past two of the
        // mover's threats directly above each other.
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
