//! Lists the moves that the attacker may try among threats.

use super::THREAT_TRIES;
use crate::solve::budget::Result;
use crate::solve::cells::Cells;
use crate::solve::placing::search::Search;

impl<const W: usize> Search<W> {
    /// The moves after which a goal lacks one stone or two. Most threats are among them.
    pub(super) fn likely_threats(&self) -> Cells<W> {
        self.attackers_cells_lacking(2) | self.attackers_cells_lacking(3)
    }

    /// The moves that threaten to win at once, and those after which a pass would allow a forced win.
    pub(super) fn all_threats(&mut self) -> Result<Cells<W>> {
        let (mut threats, mut others) =
            (self.attackers_cells_lacking(2), self.attackers_cells_lacking(3));
        // A weaker move can only help a forced win that starts with one of those threats.
        for goal in self.board.goals_lacking(self.attacker, 4).map(|goal| self.board.goals[goal]) {
            if !(goal & threats).is_empty() {
                others |= goal & self.board.free;
            }
        }
        for cell in (others & !threats).iter() {
            self.board.put(cell, self.attacker);
            if self.forced_win(u8::MAX, THREAT_TRIES)?.is_some() {
                threats.add(cell);
            }
            self.board.take(cell, self.attacker);
        }
        Ok(threats)
    }

    /// The free cells of the attacker's goals that lack so many stones.
    fn attackers_cells_lacking(&self, need: u8) -> Cells<W> {
        self.board.cells_of_goals_lacking(self.attacker, need) & self.board.free
    }
}
