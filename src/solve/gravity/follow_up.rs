//! Shows without a search that the side to move cannot win if its opponent always answers with a
//! cell that is fixed in advance, usually the cell directly above.
//!
//! This combines three rules of Allis (1988): claimeven, baseinverse and the odd threat. It is the
//! `follow-up` step of `docs/reference/proofs.md`, which explains why it is sound.

use super::layout::Layout;
use super::node::{Node, Score};
use crate::solve::cells::Cells;

pub(super) struct FollowUp<const W: usize> {
    /// The cells that the `follow-up` proof step lists as its stops, at most one in each column.
    /// The side that is not to move would complete a line on each of them, so no stone is ever
    /// played above one.
    pub(super) stops: Cells<W>,
    /// An upper bound on the score of the side to move: 0 for a draw, or -1 for the slowest loss.
    pub(super) upper_bound: Score,
}

impl<const W: usize> FollowUp<W> {
    #[inline]
    pub(super) fn find(layout: &Layout<W>, node: &Node<W>) -> Option<Self> {
        let playable = node.playable(layout);
        let threats = node.other_threats & !playable;
        // The side that is not to move plans to answer each move with the cell directly above it.
        // If the number of free cells is even, it gets rows 1, 3, 5 and so on, counted from the
        // top. If the number is odd, it needs a cell in one of the other rows that would complete
        // its line. In that cell's column it then gets rows 2, 4, 6 and so on instead.
        let upper_cells = match node.free_count % 2 {
            0 => layout.odd_rows,
            _ => layout.odd_rows ^ layout.column_of((threats & !layout.odd_rows).first()?),
        };
        let shared_out = layout.up_to(threats & upper_cells) & node.free(layout);
        let answers = shared_out & upper_cells & !playable;
        let for_mover = shared_out ^ answers;
        if layout.has_line(node.own | for_mover) {
            return None;
        }
        Some(Self {
            stops: threats & answers,
            upper_bound: -Score::from(layout.has_line(node.other | answers)),
        })
    }
}
