//! Shows that the side to move cannot win if the other only ever answers in the same column.
//!
//! It joins three rules of Allis's (1988): claimeven, baseinverse and the odd threat. It is the step
//! `follow-up` of `docs/proofs.md`, which has the argument.

use super::layout::Layout;
use super::node::{Node, Score};
use crate::solve::cells::Cells;

pub(super) struct FollowUp<const W: usize> {
    /// The threats of the answering side at which its pairs start, one in a column at most.
    pub(super) stops: Cells<W>,
    /// The most that the side to move can score: a draw, or the slowest loss.
    pub(super) most: Score,
}

impl<const W: usize> FollowUp<W> {
    #[inline]
    pub(super) fn find(layout: &Layout<W>, node: &Node<W>) -> Option<Self> {
        let playable = node.playable(layout);
        let threats = node.other_threats & !playable;
        // The answering side gets the upper cell of each pair, and the pairs start at the top. The cells that
        // are shared out must be even in number. If the free ones are not, one column must stop at a threat on
        // an even row, and there the upper cells are those of the even rows.
        let upper_cells = match node.room % 2 {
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
            most: -Score::from(layout.has_line(node.other | answers)),
        })
    }
}
