//! The one search: can the attacker force a win?
//!
//! It goes depth first, within an effort. Each quiet move of the attacker's costs some of it, and a
//! less promising move more, so a growing effort looks deep along good moves before it looks wide.
//! Only the attacker's moves are ever limited: a win is a proof at any effort, and so is a hold.

use super::budget::{Budget, Result};
use super::cells::Cell;
use super::field::{BLOCKED, Field};
use super::forcing::Forcing;
use super::keys::{Key, salt};
use super::outcome::Outcome::{self, Held, Open, Won};
use super::outcome::Win;
use super::steps::{Link, Reply, Steps};
use super::survey::{Aim, Survey, is_potential_below, pick};
use super::table::{Entry, Known, Table};
use crate::games::variant::Variant;
use crate::grid::player::Player;

/// An effort that no move lessens.
pub(super) const UNLIMITED: u8 = u8::MAX;

pub(super) struct Search<const W: usize> {
    pub(super) field: Field<W>,
    pub(super) attacker: Player,
    /// The effort is a number of moves, and all are tried: an open outcome then proves that there
    /// is no win so short.
    pub(super) counts_moves: bool,
    pub(super) budget: Budget,
    pub(super) steps: Steps,
    pub(super) forcing: Forcing,
    table: Table,
    wins: Vec<Win<W>>,
    pub(super) survey: Survey<W>,
    /// The moves and the replies of every node on the path, each node's after its parent's.
    pub(super) moves: Vec<(u32, Cell)>,
    pub(super) replies: Vec<Reply>,
    pub(super) plies: usize,
}

impl<const W: usize> Search<W> {
    pub(super) fn new(variant: &Variant) -> Self {
        let field = Field::new(variant);
        let (budget, steps, table, wins, moves, replies) = Default::default();
        let survey = Survey::new(field.cells);
        Self {
            field,
            attacker: Player::X,
            counts_moves: false,
            budget,
            steps,
            forcing: Forcing::new(),
            table,
            wins,
            survey,
            moves,
            replies,
            plies: 0,
        }
    }

    /// Forgets all that was found.
    pub(super) fn restart(&mut self, budget: Budget, keeps_proof: bool, max_slots: usize) {
        (self.wins, self.steps) = (Vec::new(), Steps::new(keeps_proof));
        (self.table, self.budget) = (Table::new(&budget, max_slots), budget);
    }

    /// Searches the field, on which `mover` is to move. If the budget stops that, the field must
    /// be set up again.
    pub(super) fn run(&mut self, mover: Player, effort: u8) -> Result<Outcome<W>> {
        self.plies = 0;
        self.moves.clear();
        self.replies.clear();
        if mover == self.attacker { self.attack(effort, None) } else { self.defend(effort) }
    }

    /// The moves of `mover`, the most promising first.
    pub(super) fn promising(&mut self, mover: Player) -> Vec<Cell> {
        let mut moves = Vec::new();
        self.survey.order(&self.field, mover, Aim::Play, BLOCKED - 1, self.field.free, &mut moves);
        (0..moves.len()).map(|rank| pick(&mut moves[rank..])).collect()
    }

    /// Whether `effort` limits which moves are tried.
    pub(super) fn rations(&self, effort: u8) -> bool {
        !self.counts_moves && effort != UNLIMITED
    }

    /// How many moves a win may take.
    pub(super) fn most_moves(&self, effort: u8) -> u8 {
        if self.counts_moves { effort } else { u8::MAX }
    }

    /// How many stones a goal may lack, and still matter.
    pub(super) fn reach(&self, effort: u8) -> u8 {
        self.most_moves(effort).min(BLOCKED - 1)
    }

    /// The hold that there is if the potential of the goals within `reach` is below `bound`.
    pub(super) fn held_by_potential(
        &mut self,
        reach: u8,
        bound: u64,
    ) -> Result<Option<Outcome<W>>> {
        if !is_potential_below(&self.field, self.attacker, reach, bound) {
            return Ok(None);
        }
        let link = self.steps.potential(&mut self.budget)?;
        Ok(Some(self.held_within_reach(link)))
    }

    /// A hold against the goals within reach is no hold against all.
    pub(super) fn held_within_reach(&self, link: Link) -> Outcome<W> {
        if self.counts_moves { Open(None) } else { Held(link, None) }
    }

    /// Runs `search` with a stone of `player` on `cell`.
    #[inline]
    pub(super) fn after(
        &mut self,
        cell: Cell,
        player: Player,
        search: impl FnOnce(&mut Self) -> Result<Outcome<W>>,
    ) -> Result<Outcome<W>> {
        self.field.play(cell, player);
        self.plies += 1;
        let outcome = search(self)?;
        self.plies -= 1;
        self.field.undo(cell, player);
        Ok(outcome)
    }

    /// Asks the table before `search`, and tells it after. The root is always searched, for its move.
    #[inline]
    pub(super) fn remembered(
        &mut self,
        attacker_moves: bool,
        effort: u8,
        search: impl FnOnce(&mut Self) -> Result<Outcome<W>>,
    ) -> Result<Outcome<W>> {
        let (key, symmetry) = self.field.keys.key();
        let question = self.attacker as usize
            + 2 * usize::from(attacker_moves)
            + 4 * usize::from(self.counts_moves);
        let key: Key = key ^ salt(usize::from(Cell::MAX) + question);
        let entry = self.table.get(key).filter(|_| self.plies > 0);
        if let Some(outcome) = entry.and_then(|entry| self.recall(entry, symmetry, effort)) {
            return Ok(outcome);
        }
        let before = self.budget.nodes;
        let outcome = search(self)?;
        let known = match outcome {
            Won(win) => Known::Won(self.budget.store(&mut self.wins, &[win])?),
            Held(link, _) => Known::Held(link.step),
            Open(_) => Known::Tried(effort),
        };
        self.table.put((key, symmetry), known, self.budget.nodes - before, &mut self.budget);
        Ok(outcome)
    }

    /// What `entry` settles of its position's image under `symmetry`.
    fn recall(&self, entry: Entry, symmetry: u16, effort: u8) -> Option<Outcome<W>> {
        let link = |step| Link::to(step, symmetry, entry.symmetry);
        let win = match entry.known {
            Known::Tried(tried) if tried >= effort => return Some(Open(None)),
            Known::Held(step) => return Some(Held(link(step), None)),
            Known::Won(index) => self.wins[index as usize],
            Known::Tried(_) | Known::Nothing => return None,
        };
        if self.counts_moves && win.length > effort.into() {
            return None;
        }
        let carry = |cell| self.field.keys.carry(cell, entry.symmetry, symmetry);
        let is_turned = symmetry != entry.symmetry;
        let zone = if is_turned { win.zone.mapped(self.field.cells, carry) } else { win.zone };
        Some(Won(Win { zone, cell: carry(win.cell), link: link(win.link.step), ..win }))
    }
}
