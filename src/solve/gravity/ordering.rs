//! Says how promising a move is. The weights were tuned on random openings of 6×7.

use super::layout::Layout;
use super::node::Node;
use crate::games::variant::Variant;
use crate::solve::cells::{Cell, Cells};

/// For each line that passes through the move's cell.
const LINE: i32 = 10;
/// For each threat that can come into play.
const THREAT: i32 = 130;
/// On top of that, for a threat on a row that the side gets if both sides fill the columns in turn.
const THREAT_ON_OWN_ROW: i32 = 100;
const FORCING: i32 = 200;
/// For a move right below the side's own threat, which the other side then blocks.
const SPOILS_THREAT: i32 = -200;

pub(super) struct MoveOrdering {
    /// The promise that each cell has in any position.
    cell_weights: Vec<i32>,
}

impl MoveOrdering {
    pub(super) fn new<const W: usize>(layout: &Layout<W>, variant: &Variant) -> Self {
        let mut cell_weights = vec![0; 64 * W];
        for point in variant.winning_runs().all(layout.size).flat_map(|run| run.points()) {
            cell_weights[usize::from(layout.cell(point))] += LINE;
        }
        Self { cell_weights }
    }

    /// The promise of the move on `cell`, which leads from `node` to `child`.
    #[inline]
    pub(super) fn promise<const W: usize>(
        &self,
        layout: &Layout<W>,
        node: &Node<W>,
        cell: Cell,
        child: &Node<W>,
    ) -> i32 {
        let (threats, opposed, playable) =
            (child.other_threats, child.own_threats, child.playable(layout));
        // Play in a column ends at a threat that both sides have, or at the second of two in a row.
        let reachable = layout.up_to(threats & (opposed | threats << 1));
        let live = threats & reachable & !playable & !(opposed << 1);
        let own_rows = if node.room % 2 == 0 { !layout.odd_rows } else { layout.odd_rows };
        let count = |cells: Cells<W>| cells.len() as i32;
        self.cell_weights[usize::from(cell)]
            + THREAT * count(live)
            + THREAT_ON_OWN_ROW * count(live & own_rows)
            + FORCING * i32::from(!(threats & playable).is_empty())
            + SPOILS_THREAT * i32::from(node.own_threats.has(cell + 1))
    }
}
