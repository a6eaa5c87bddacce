//! Searches for a VCF (victory by continuous fours): a win in which every attacking move threatens
//! to win at once, so that every reply is forced. This is a form of threat-space search.

use arrayvec::ArrayVec;

use super::board::Parries;
use super::ordering::MANY_GOALS;
use super::search::Search;
use super::vcf_limit::sequence_hash;
use super::win::Attempt::{NotWon, Won};
use super::win::Win;
use crate::solve::budget::Result;
use crate::solve::cells::{Cell, Cells};

/// The maximum number of threatening moves that the search for a win by continuous threats tries in
/// one position. A win that needs another move is left to the slower, more general searches.
const MAX_THREATS: usize = 32;

/// The maximum number of attacking moves in a series of threats. This limit is for the quick search
/// that runs at many nodes, and `MAX_THOROUGH_MOVES` is for the thorough one at the root.
const MAX_QUICK_MOVES: u8 = 30;
const MAX_THOROUGH_MOVES: u8 = 80;

/// The moves with which the attacker can threaten to win at once.
struct ThreateningMoves<const W: usize> {
    /// The threats that the defender may be unable to stop: double threats, and threats whose only
    /// block may be a foul.
    maybe_unstoppable: Cells<W>,
    /// The threatening moves that are worth searching further. Each entry holds the move, and the
    /// cell on which the attacker would then win.
    promising: ArrayVec<[Cell; 2], MAX_THREATS>,
}

/// The state of the search along one sequence of threats and forced replies.
#[derive(Clone, Copy)]
struct Sequence<const W: usize> {
    moves_left: u8,
    /// Whether to follow up every threat, instead of only those that seem to lead to further
    /// threats.
    is_thorough: bool,
    /// The cells that the next threat must build on: its goal has to contain one of them. On a
    /// large board they are the attacker's earlier moves in this sequence, which keeps the search
    /// from combining unrelated threats.
    recent: Cells<W>,
    /// A hash of the threats and replies played so far, which does not depend on their order.
    hash: u64,
}

impl<const W: usize> Search<W> {
    /// Looks for a win within `max_moves` moves in which every attacking move threatens to win at
    /// once. The attacker must be to move and have no immediate win. Every two-move win is found,
    /// but longer ones may be missed, and at most `tries` threats are followed up.
    pub(super) fn find_vcf(&mut self, max_moves: u8, tries: usize) -> Result<Option<Win<W>>> {
        self.vcf_limit.begin(tries);
        let moves_left = max_moves.min(MAX_QUICK_MOVES);
        self.extend_sequence(Sequence {
            moves_left,
            is_thorough: false,
            recent: Cells::ALL,
            hash: 0,
        })
    }

    /// Looks for a win by immediate threats like [`Self::find_vcf`], but tries up to `tries`
    /// threats in any combination. Even a threat that leads to no other may be needed, for example
    /// if the forced reply turns a cell into a foul.
    pub(super) fn find_vcf_thoroughly(&mut self, tries: usize) -> Result<Option<Win<W>>> {
        self.budget.count_node()?;
        self.vcf_limit.begin(tries);
        let moves_left = MAX_THOROUGH_MOVES;
        self.extend_sequence(Sequence {
            moves_left,
            is_thorough: true,
            recent: Cells::ALL,
            hash: 0,
        })
    }

    fn extend_sequence(&mut self, sequence: Sequence<W>) -> Result<Option<Win<W>>> {
        if sequence.moves_left < 2 {
            return Ok(None);
        }
        let parries = self.board.parries_to(self.attacker.opponent());
        let threats = match &parries {
            Some(parries) => self.list_threats(parries.iter().copied().collect(), Cells::ALL),
            None => self.list_threats(self.board.free, sequence.recent),
        };
        for cell in threats.maybe_unstoppable.iter() {
            if let Some(win) =
                self.try_threat(cell, None, Sequence { moves_left: 2, ..sequence })?
            {
                return Ok(Some(win));
            }
        }
        for threat @ [cell, winning_cell] in
            threats.promising.into_iter().filter(|_| sequence.moves_left > 2)
        {
            // A threat that does not prepare another threat is rarely useful, unless the attacker
            // has to play it to stop a threat by the defender.
            let leads_on = self.board.goals_through[usize::from(cell)]
                .iter()
                .any(|&goal| self.board.needs[self.attacker as usize][goal as usize] == 3);
            if (leads_on || parries.is_some() || sequence.is_thorough)
                && self.vcf_limit.admit(sequence_hash(sequence.hash, threat))
            {
                self.budget.count_node()?;
                // Double threats were tried first, and in freestyle they always win. So this is a
                // single threat, and the only defence is to take `winning_cell`.
                let only_parry = self.is_monotone.then_some(winning_cell);
                if let Some(win) = self.try_threat(cell, only_parry, sequence)? {
                    return Ok(Some(win));
                }
            }
        }
        Ok(None)
    }

    /// Lists the attacker's moves on `allowed` cells that threaten to win at once. A threat is
    /// marked for further search only if its goal contains one of the `recent` cells.
    fn list_threats(&mut self, allowed: Cells<W>, recent: Cells<W>) -> ThreateningMoves<W> {
        let board = &self.board;
        let mut seen = Cells::<W>::NONE;
        let mut threats =
            ThreateningMoves { maybe_unstoppable: Cells::NONE, promising: ArrayVec::new() };
        let mut fouls = self.fouls.as_mut().filter(|fouls| fouls.black != self.attacker);
        for goal in board.goals_lacking(self.attacker, 2).map(|goal| board.goals[goal]) {
            let gaps = goal & board.free;
            let Some((a, b)) = gaps.first().and_then(|a| Some((a, gaps.without(a).first()?)))
            else {
                continue;
            };
            for threat @ [cell, winning_cell] in
                [[a, b], [b, a]].into_iter().filter(|it| allowed.has(it[0]))
            {
                let may_be_unstoppable = if seen.has(cell) {
                    self.first_threats[usize::from(cell)] != winning_cell
                } else {
                    seen.add(cell);
                    self.first_threats[usize::from(cell)] = winning_cell;
                    if !(goal & recent).is_empty() {
                        let _ = threats.promising.try_push(threat);
                    }
                    fouls.as_mut().is_some_and(|fouls| fouls.may_be_foul(board, winning_cell))
                };
                if may_be_unstoppable {
                    threats.maybe_unstoppable.add(cell);
                }
            }
        }
        threats
    }

    /// Plays the attacker's threat on `cell`, and looks for a win by further threats after each
    /// reply that stops it. If the caller knows that only one reply does, passing it as
    /// `only_parry` saves computing the replies.
    fn try_threat(
        &mut self,
        cell: Cell,
        only_parry: Option<Cell>,
        sequence: Sequence<W>,
    ) -> Result<Option<Win<W>>> {
        let (attacker, defender) = (self.attacker, self.attacker.opponent());
        let ruling = self.foul_ruling(cell, attacker)?;
        if ruling.is_foul {
            return Ok(None);
        }
        // A large board has too many unrelated threats to try in combination. So unless the search
        // is meant to be thorough, each threat after the first must use a stone that the attacker
        // played earlier in the sequence.
        let is_first_of_many = !sequence.is_thorough
            && sequence.recent == Cells::ALL
            && self.board.goals.len() > MANY_GOALS;
        let mut recent = if is_first_of_many { Cells::NONE } else { sequence.recent };
        recent.add(cell);
        self.board.put(cell, attacker);
        let parries = match only_parry {
            Some(parry) => Parries::from_iter([parry]),
            None => self.board.parries_to(attacker).unwrap_or_default(),
        };
        let outcome = self.answer_parries(parries, |search, parry| {
            let moves_left = sequence.moves_left - 1;
            let hash = sequence_hash(sequence.hash, [cell, parry]);
            search.board.put(parry, defender);
            let found =
                search.extend_sequence(Sequence { moves_left, recent, hash, ..sequence })?;
            search.board.take(parry, defender);
            Ok(found.map_or(NotWon(()), Won))
        })?;
        self.board.take(cell, attacker);
        Ok(match outcome {
            Won(win) => Some(self.prepend_move(cell, ruling, win)),
            _ => None,
        })
    }
}
