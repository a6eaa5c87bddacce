//! The depth-first search: can the attacker force a win?
//!
//! It searches within an *effort*. Each move of the attacker's costs some of it, unless it is forced. A less
//! promising move costs more, and so does one that leaves no forced win. So a growing effort looks deep along
//! good moves before it looks wide. Only the attacker's moves are ever limited: a win is a proof at any effort,
//! and so is a hold.
//!
//! To find the shortest win, the same search *counts moves*. Each move of the attacker's then costs exactly
//! one, and a search that finds no win has shown that there is none so short.

use super::board::{BLOCKED, SearchBoard};
use super::forcing::ForcingLimit;
use super::fouls::{FoulRuling, Fouls};
use super::ordering::{MoveOrdering, is_potential_below, pick};
use super::outcome::Outcome::{self, Held, Open, Won};
use super::outcome::Win;
use super::tuning::{Aim, Tuning};
use crate::games::rule::Rule;
use crate::games::variant::Variant;
use crate::grid::player::Player;
use crate::solve::budget::{Budget, Result, Spent};
use crate::solve::cells::Cell;
use crate::solve::random::random_bits;
use crate::solve::steps::{Argument, Link, ProofSteps, Reply};
use crate::solve::table::TranspositionTable;

/// An effort that no move lessens.
pub(super) const UNLIMITED: u8 = u8::MAX;

/// What the transposition table says of a position.
#[derive(Clone, Copy)]
enum Known {
    /// No win was found with this effort.
    Tried(u8),
    /// With its place among the search's wins.
    Won(u32),
    /// With its step of the proof.
    Held(u32),
}

#[derive(Clone, Copy)]
struct Entry {
    known: Known,
    /// The symmetry of the position as it was searched.
    symmetry: u16,
}

impl Default for Entry {
    fn default() -> Self {
        Self { known: Known::Tried(0), symmetry: 0 }
    }
}

pub(in crate::solve) struct Search<const W: usize> {
    pub(super) board: SearchBoard<W>,
    pub(super) fouls: Option<Fouls<W>>,
    /// Whether a stone never hurts its owner, as in freestyle. Some pruning needs that.
    pub(super) is_monotone: bool,
    pub(super) attacker: Player,
    /// The effort is a number of moves, and all are tried: an open outcome then proves that there
    /// is no win so short.
    pub(super) counts_moves: bool,
    pub(super) budget: Budget,
    pub(super) steps: ProofSteps,
    /// The strategies for the first value that was found, if steps were recorded.
    pub(super) argument: Option<Argument>,
    pub(super) forcing: ForcingLimit,
    /// While threats are listed, this has for each move the first cell at which it threatens to win.
    pub(super) first_threats: Vec<Cell>,
    table: TranspositionTable<2, Entry>,
    wins: Vec<Win<W>>,
    pub(super) ordering: MoveOrdering<W>,
    /// The moves and the replies of every node on the path, each node's after its parent's.
    pub(super) moves: Vec<(u32, Cell)>,
    pub(super) replies: Vec<Reply>,
    pub(super) plies: usize,
}

impl<const W: usize> Search<W> {
    pub(in crate::solve) fn new(variant: &Variant) -> Self {
        let board = SearchBoard::new(variant);
        let (budget, steps, table, wins, moves, replies) = Default::default();
        let is_monotone = variant.rule() == Rule::Freestyle;
        Self {
            ordering: MoveOrdering::new(board.cells, is_monotone, Tuning::for_rule(variant.rule())),
            first_threats: vec![0; board.cells],
            board,
            fouls: Fouls::new(variant),
            is_monotone,
            attacker: Player::X,
            counts_moves: false,
            budget,
            steps,
            argument: None,
            forcing: ForcingLimit::new(),
            table,
            wins,
            moves,
            replies,
            plies: 0,
        }
    }

    /// Forgets all that was found.
    pub(super) fn restart(&mut self, budget: Budget, records_steps: bool, max_slots: usize) {
        (self.wins, self.steps, self.argument) = (Vec::new(), ProofSteps::new(records_steps), None);
        (self.table, self.budget) = (TranspositionTable::new(&budget, max_slots), budget);
        self.budget.set_node_cost(self.board.goals.len() * W);
    }

    /// Searches the board, on which `mover` is to move. If the budget stops that, the board must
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
        self.ordering.order(
            &self.board,
            mover,
            Aim::Play,
            BLOCKED - 1,
            self.board.free,
            &mut moves,
        );
        (0..moves.len()).map(|rank| pick(&mut moves[rank..])).collect()
    }

    /// Whether `effort` limits which moves are tried.
    pub(super) fn is_effort_limited(&self, effort: u8) -> bool {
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

    /// The fouls of `player`, if it has any.
    #[inline]
    pub(super) fn fouls_of(&self, player: Player) -> Option<&Fouls<W>> {
        self.fouls.as_ref().filter(|fouls| fouls.black == player)
    }

    /// Whether a stone of `player` on `cell`, which must not win, is a foul.
    #[inline]
    pub(super) fn ruling(&mut self, cell: Cell, player: Player) -> Result<FoulRuling<W>> {
        match &mut self.fouls {
            Some(fouls) if fouls.black == player => {
                fouls.ruling(&self.board, cell, &mut self.budget)
            }
            _ => Ok(FoulRuling::PLAIN),
        }
    }

    /// Whether the defender may answer on any free cell, as a pairing and the potential take for granted.
    pub(super) fn defends_freely(&self) -> bool {
        self.fouls_of(self.attacker.opponent()).is_none()
    }

    /// The hold that there is if the potential of the goals within `reach` is below `bound`.
    pub(super) fn held_by_potential(&mut self, reach: u8, bound: u64) -> Option<Outcome<W>> {
        if !self.defends_freely() || !is_potential_below(&self.board, self.attacker, reach, bound) {
            return None;
        }
        let link = self.steps.potential(&mut self.budget);
        Some(self.held_within_reach(link))
    }

    /// The hold that there is if the goals within `reach` have a pairing.
    pub(super) fn held_by_pairing(&mut self, reach: u8) -> Option<Outcome<W>> {
        if !self.defends_freely() {
            return None;
        }
        let pairs = self.ordering.pairing(&self.board, self.attacker, reach)?;
        let link = self.steps.pairs(&pairs, &mut self.budget);
        Some(self.held_within_reach(link))
    }

    /// A hold against the goals within reach is no hold against all.
    fn held_within_reach(&self, link: Link) -> Outcome<W> {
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
        self.board.play(cell, player);
        self.plies += 1;
        let outcome = search(self)?;
        self.plies -= 1;
        self.board.undo(cell, player);
        Ok(outcome)
    }

    /// Asks the table before `search`, and tells it after. The root is always searched, for its move.
    #[inline]
    pub(super) fn with_transposition_table(
        &mut self,
        attacker_moves: bool,
        effort: u8,
        search: impl FnOnce(&mut Self) -> Result<Outcome<W>>,
    ) -> Result<Outcome<W>> {
        let (key, symmetry) = self.board.key();
        let question = self.attacker as usize
            + 2 * usize::from(attacker_moves)
            + 4 * usize::from(self.counts_moves);
        let key = key ^ random_bits(usize::from(Cell::MAX) + question);
        let key = [key as u64, (key >> 64) as u64];
        let entry = self.table.get(key).filter(|_| self.plies > 0);
        if let Some(outcome) = entry.and_then(|entry| self.recall(entry, symmetry, effort)) {
            return Ok(outcome);
        }
        let before = self.budget.nodes;
        let outcome = search(self)?;
        let known = match outcome {
            Won(win) => Known::Won(self.keep(win)?),
            Held(link, _) => Known::Held(link.step),
            Open(_) => Known::Tried(effort),
        };
        self.table.put(
            key,
            Entry { known, symmetry },
            self.budget.nodes - before,
            &mut self.budget,
        );
        Ok(outcome)
    }

    /// Adds `win` to the search's wins, and gives its place. If memory is short, the proof is given up first.
    fn keep(&mut self, win: Win<W>) -> Result<u32> {
        let place = self.budget.store(&mut self.wins, &[win]).or_else(|| {
            self.steps.abandon(&mut self.budget);
            self.budget.store(&mut self.wins, &[win])
        });
        self.budget.out_of_memory |= place.is_none();
        place.ok_or(Spent)
    }

    /// What `entry` settles of its position's image under `symmetry`.
    fn recall(&self, entry: Entry, symmetry: u16, effort: u8) -> Option<Outcome<W>> {
        let link = |step| Link { step, symmetries: [symmetry, entry.symmetry] };
        let win = match entry.known {
            Known::Tried(tried) => return (tried >= effort).then_some(Open(None)),
            Known::Held(step) => return Some(Held(link(step), None)),
            Known::Won(index) => self.wins[index as usize],
        };
        if self.counts_moves && win.length > effort.into() {
            return None;
        }
        let carry = |cell| self.board.hashes.carry(cell, entry.symmetry, symmetry);
        let is_turned = symmetry != entry.symmetry;
        let zone = if is_turned { win.zone.mapped(self.board.cells, carry) } else { win.zone };
        Some(Won(Win { zone, cell: carry(win.cell), link: link(win.link.step), ..win }))
    }
}
