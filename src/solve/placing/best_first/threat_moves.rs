//! Lists the attacker's moves for the search that tries only threats.

use super::VCF_TRIES;
use crate::solve::budget::Result;
use crate::solve::cells::Cells;
use crate::solve::placing::search::Search;

impl<const W: usize> Search<W> {
    /// Returns the moves after which one of the attacker's goals lacks only one or two stones. They
    /// are quick to find, and include most of the moves that threaten a forced win.
    pub(super) fn likely_threats(&self) -> Cells<W> {
        self.attackers_cells_lacking(2) | self.attackers_cells_lacking(3)
    }

    /// Returns the moves that threaten to win at once, and the moves that would allow a win by a
    /// sequence of such threats if the defender passed.
    pub(super) fn all_threats(&mut self) -> Result<Cells<W>> {
        let mut threats = self.attackers_cells_lacking(2);
        let mut others = self.attackers_cells_lacking(3);
        // A move in a goal that lacks four stones leaves it lacking three. That helps a series of
        // forcing moves only if one of those moves also lies in the goal. So consider only the
        // goals that contain a cell on which the attacker can already threaten to win at once.
        for goal in self.board.goals_lacking(self.attacker, 4).map(|goal| self.board.goals[goal]) {
            if !(goal & threats).is_empty() {
                others |= goal & self.board.free;
            }
        }
        for cell in (others & !threats).iter() {
            self.board.put(cell, self.attacker);
            if self.find_vcf(u8::MAX, VCF_TRIES)?.is_some() {
                threats.add(cell);
            }
            self.board.take(cell, self.attacker);
        }
        Ok(threats)
    }

    /// Returns the free cells of the attacker's goals that lack exactly `need` stones.
    fn attackers_cells_lacking(&self, need: u8) -> Cells<W> {
        self.board.cells_of_goals_lacking(self.attacker, need) & self.board.free
    }
}
