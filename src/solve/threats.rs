//! Wins by force: each move threatens to win at once, so each reply is the one block.

use arrayvec::ArrayVec;

use super::budget::Result;
use super::cells::{Cell, Cells};
use super::field::Threats;
use super::outcome::Win;
use super::search::{Search, UNLIMITED};
use super::survey::CROWDED;

/// Of more threats than this in one position, the rest are left to the full search.
const MAX_THREATS: usize = 32;

/// So too of longer lines than this.
const MAX_MOVES: u8 = 30;

impl<const W: usize> Search<W> {
    /// A forced win within `effort` for the attacker, who moves and cannot win at once. It finds
    /// every one of two moves, and of longer ones only some.
    pub(super) fn forced_win(&mut self, effort: u8) -> Result<Option<Win<W>>> {
        // A hold must try every move anyway, so a short look serves it.
        self.forcing.begin(if effort == UNLIMITED { 20 } else { 300 });
        self.force(self.most_moves(effort).min(MAX_MOVES), Cells::ALL, 0)
    }

    /// A threat must build on one of the `recent` stones. `sum` stands for the threats so far.
    fn force(&mut self, moves: u8, recent: Cells<W>, sum: u64) -> Result<Option<Win<W>>> {
        let (attacker, defender) = (self.attacker, self.attacker.opponent());
        let allowed = match self.field.threats(defender) {
            _ if moves < 2 => return Ok(None),
            Threats::None => self.field.free,
            Threats::One(block) => Cells::from_iter([block]),
            Threats::Several => return Ok(None),
        };
        let mut threats = ArrayVec::<[Cell; 2], MAX_THREATS>::new();
        let (mut seen, mut double) = (Cells::<W>::NONE, None);
        for goal in memchr::memchr_iter(2, &self.field.needs[attacker as usize])
            .map(|goal| self.field.goals[goal])
        {
            let gaps = goal & self.field.free;
            let Some((a, b)) = gaps.first().and_then(|a| Some((a, gaps.without(a).first()?)))
            else {
                continue;
            };
            for threat @ [cell, _] in
                [[a, b], [b, a]].into_iter().filter(|&[cell, _]| allowed.has(cell))
            {
                if seen.has(cell) {
                    double = double.or(self.makes_two_threats(cell).then_some(cell));
                } else if allowed != self.field.free || !(goal & recent).is_empty() {
                    let _ = threats.try_push(threat);
                }
                seen.add(cell);
            }
        }
        if let Some(cell) = double {
            self.field.put(cell, attacker);
            let win = self.unstoppable();
            self.field.take(cell, attacker);
            return self.by_move(cell, win).map(Some);
        }
        for [cell, block] in threats.into_iter().filter(|_| moves > 2) {
            // A threat that leaves no other is of no use, unless it was forced.
            let leads_on = self.field.through[usize::from(cell)]
                .iter()
                .any(|&goal| self.field.needs[attacker as usize][goal as usize] == 3);
            if !leads_on && allowed == self.field.free {
                continue;
            }
            let Some(sum) = self.forcing.admit(sum, [cell, block]) else { continue };
            self.budget.count_node()?;
            self.field.put(cell, attacker);
            self.field.put(block, defender);
            // On a large board, unrelated threats are too many to combine.
            let mut built_on = if recent == Cells::ALL && self.field.goals.len() > CROWDED {
                Cells::NONE
            } else {
                recent
            };
            built_on.add(cell);
            let found = self.force(moves - 1, built_on, sum)?;
            self.field.take(block, defender);
            self.field.take(cell, attacker);
            if let Some(win) = found {
                let win = self.by_block(block, win)?;
                return self.by_move(cell, win).map(Some);
            }
        }
        Ok(None)
    }

    fn makes_two_threats(&self, cell: Cell) -> bool {
        let mut gaps = Cells::<W>::NONE;
        for &goal in &self.field.through[usize::from(cell)] {
            if self.field.needs[self.attacker as usize][goal as usize] == 2 {
                gaps |= self.field.goals[goal as usize] & self.field.free;
            }
        }
        gaps.len() > 2
    }
}
