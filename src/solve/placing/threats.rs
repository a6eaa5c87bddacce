//! Wins by force: each move threatens to win at once, so each reply is a parry.
//!
//! This is a threat-space search. Gomoku players call such a win a VCF, a victory by continuous fours.

use arrayvec::ArrayVec;

use super::board::Parries;
use super::forcing::line_hash;
use super::ordering::MANY_GOALS;
use super::search::Search;
use super::win::Attempt::{NotWon, Won};
use super::win::Win;
use crate::solve::budget::Result;
use crate::solve::cells::{Cell, Cells};

/// The most threats that are followed up in one position. The rest are left to the full search.
const MAX_THREATS: usize = 32;

/// The longest forcing sequence of a quick look and of a thorough one, in the attacker's moves.
const MAX_QUICK_MOVES: u8 = 30;
const MAX_THOROUGH_MOVES: u8 = 80;

/// The moves by which the attacker can threaten.
struct ThreateningMoves<const W: usize> {
    /// Those that may leave no parry.
    deadly: Cells<W>,
    /// Those that are worth following up, each with the cell at which it threatens to win.
    promising: ArrayVec<[Cell; 2], MAX_THREATS>,
}

/// How far a forcing sequence has come.
#[derive(Clone, Copy)]
struct Sequence<const W: usize> {
    moves_left: u8,
    /// Whether every threat is followed up, and not only those that seem to lead on.
    is_thorough: bool,
    /// A further threat must build on a stone on one of these cells.
    recent: Cells<W>,
    /// It stands for the threats and parries so far, in any order.
    hash: u64,
}

impl<const W: usize> Search<W> {
    /// A forced win within `most_moves` for the attacker, who moves and cannot win at once. It finds every one
    /// of two moves. Of longer ones it finds only some, and tries up to so many threats.
    pub(super) fn forced_win(&mut self, most_moves: u8, tries: usize) -> Result<Option<Win<W>>> {
        self.forcing.begin(tries);
        let moves_left = most_moves.min(MAX_QUICK_MOVES);
        self.force(Sequence { moves_left, is_thorough: false, recent: Cells::ALL, hash: 0 })
    }

    /// As [`Self::forced_win`], but it tries up to so many threats, in any combination. A threat that leads
    /// to no other may still be needed, as when its parry makes a point forbidden.
    pub(super) fn thorough_forced_win(&mut self, tries: usize) -> Result<Option<Win<W>>> {
        self.budget.count_node()?;
        self.forcing.begin(tries);
        let moves_left = MAX_THOROUGH_MOVES;
        self.force(Sequence { moves_left, is_thorough: true, recent: Cells::ALL, hash: 0 })
    }

    fn force(&mut self, sequence: Sequence<W>) -> Result<Option<Win<W>>> {
        if sequence.moves_left < 2 {
            return Ok(None);
        }
        let parries = self.board.parries_to(self.attacker.opponent());
        let threats = match &parries {
            Some(parries) => self.list_threats(parries.iter().copied().collect(), Cells::ALL),
            None => self.list_threats(self.board.free, sequence.recent),
        };
        for cell in threats.deadly.iter() {
            if let Some(win) =
                self.try_threat(cell, None, Sequence { moves_left: 2, ..sequence })?
            {
                return Ok(Some(win));
            }
        }
        for threat @ [cell, last] in
            threats.promising.into_iter().filter(|_| sequence.moves_left > 2)
        {
            // A threat that leaves no other is seldom of use, unless it was forced.
            let leads_on = self.board.through[usize::from(cell)]
                .iter()
                .any(|&goal| self.board.needs[self.attacker as usize][goal as usize] == 3);
            if (leads_on || parries.is_some() || sequence.is_thorough)
                && self.forcing.admit(line_hash(sequence.hash, threat))
            {
                self.budget.count_node()?;
                // In freestyle a deadly threat would have won above, so this one has a single parry.
                let only_parry = self.is_monotone.then_some(last);
                if let Some(win) = self.try_threat(cell, only_parry, sequence)? {
                    return Ok(Some(win));
                }
            }
        }
        Ok(None)
    }

    /// The threats on the `allowed` cells. Only those are promising that build on a `recent` cell.
    fn list_threats(&mut self, allowed: Cells<W>, recent: Cells<W>) -> ThreateningMoves<W> {
        let (board, mut seen) = (&self.board, Cells::<W>::NONE);
        let mut threats = ThreateningMoves { deadly: Cells::NONE, promising: ArrayVec::new() };
        let mut fouls = self.fouls.as_mut().filter(|fouls| fouls.black != self.attacker);
        for goal in board.goals_lacking(self.attacker, 2).map(|goal| board.goals[goal]) {
            let gaps = goal & board.free;
            let Some((a, b)) = gaps.first().and_then(|a| Some((a, gaps.without(a).first()?)))
            else {
                continue;
            };
            for threat @ [cell, last] in
                [[a, b], [b, a]].into_iter().filter(|it| allowed.has(it[0]))
            {
                let is_deadly = if seen.has(cell) {
                    self.first_threats[usize::from(cell)] != last
                } else {
                    seen.add(cell);
                    self.first_threats[usize::from(cell)] = last;
                    if !(goal & recent).is_empty() {
                        let _ = threats.promising.try_push(threat);
                    }
                    fouls.as_mut().is_some_and(|fouls| fouls.is_suspect(board, last))
                };
                if is_deadly {
                    threats.deadly.add(cell);
                }
            }
        }
        threats
    }

    /// The win in which the attacker threatens on `cell`, and goes on by force after each parry. The
    /// parries are looked for unless the `only_parry` is known.
    fn try_threat(
        &mut self,
        cell: Cell,
        only_parry: Option<Cell>,
        sequence: Sequence<W>,
    ) -> Result<Option<Win<W>>> {
        let (attacker, defender) = (self.attacker, self.attacker.opponent());
        let ruling = self.ruling(cell, attacker)?;
        if ruling.is_foul {
            return Ok(None);
        }
        // On a large board, unrelated threats are too many to combine.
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
            let (moves_left, hash) =
                (sequence.moves_left - 1, line_hash(sequence.hash, [cell, parry]));
            search.board.put(parry, defender);
            let found = search.force(Sequence { moves_left, recent, hash, ..sequence })?;
            search.board.take(parry, defender);
            Ok(found.map_or(NotWon(()), Won))
        })?;
        self.board.take(cell, attacker);
        Ok(match outcome {
            Won(win) => Some(self.by_move(cell, ruling, win)),
            _ => None,
        })
    }
}
