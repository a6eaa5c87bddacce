//! Finds the value of a position. It is not known beforehand who wins, or which search will show that soonest. So
//! they all take ever longer turns, and the tables keep what each has found.

use super::best_first::{HOPELESS, Scope};
use super::board::BLOCKED;
use super::exhaustive::{Defence, Outcome, UNLIMITED};
use super::ordering::{UNIT, is_potential_below, may_have_pairing};
use super::search::Search;
use super::win::Attempt::{NotWon, Won};
use super::win::Win;
use crate::games::position::Position;
use crate::grid::player::Player;
use crate::solve::cells::Cell;
use crate::solve::steps::{Argument, Strategy};
use crate::solve::team::together;

/// The nodes of the first turn. Each later one has half as many again.
const FIRST_TURN: u64 = 1024;

/// The side that is less likely to win gets a turn's nodes divided by this.
const OUTSIDER_DIVISOR: u64 = 32;

/// The caller's favourite stays the likelier winner until its estimate is so many times the other side's.
const FAVOUR: f32 = 16.0;

/// A win on a small board seldom takes more work than this.
const WORK_FOR_QUICK_WIN: u64 = 2500;

/// A win by threats is usually found quickly, so its search gets at most so many nodes in a turn.
const MOST_THREAT_NODES: u64 = 200_000;

/// The best-first search pauses after so much work. Then garbage can be collected, and each
/// thread learns what the others have found.
const WORK_BETWEEN_PAUSES: u64 = 4096;

/// The nodes that each search gets in one turn.
struct Shares {
    forced: u64,
    threats: u64,
    best_first: u64,
    exhaustive: u64,
}

impl<const W: usize> Search<W> {
    /// The winner if there is one, and a cell for `mover` that keeps the value. If steps are recorded, they become
    /// the argument for that value.
    pub(super) fn find_value(
        &mut self,
        position: &Position,
        mover: Player,
        favourite: Player,
    ) -> Option<(Option<Player>, Cell)> {
        let (mut nodes, mut likelier) = (FIRST_TURN, favourite);
        self.defences = [Defence::NONE; 2];
        while !self.budget.is_spent() {
            for attacker in [likelier, likelier.opponent()] {
                if self.defences[attacker as usize].hold.is_some() {
                    continue;
                }
                let other_cannot_win = self.defences[attacker.opponent() as usize].hold.is_some();
                let share = if attacker == likelier || other_cannot_win {
                    nodes
                } else {
                    nodes / OUTSIDER_DIVISOR
                };
                // The network is often wrong about a win by threats, so the favourite's search for one always gets a full turn.
                let for_threats = if attacker == favourite { nodes } else { share };
                self.attacker = attacker;
                self.board.set_up(position.board());
                match self.take_turn(position, mover, self.shares(mover, share, for_threats)) {
                    Some(Won(win)) => {
                        // A threat that has no parry needs a step only here, where no move leads to it.
                        let root = if win.link.is_none() {
                            self.steps.replies(&[], &mut self.budget)
                        } else {
                            win.link
                        };
                        self.keep_argument(&[Strategy { player: attacker, wins: true, root }]);
                        return Some((Some(attacker), win.cell));
                    }
                    Some(NotWon(defence)) => self.defences[attacker as usize] = defence,
                    None => {}
                }
            }
            let [other, own] =
                [mover, mover.opponent()].map(|attacker| self.defences[attacker as usize]);
            if let Some((own_root, other_root)) = own.hold.zip(other.hold) {
                let roots = [(mover, own_root), (mover.opponent(), other_root)];
                self.keep_argument(&roots.map(|(player, root)| Strategy {
                    player,
                    wins: false,
                    root,
                }));
                return Some((None, own.cell?));
            }
            likelier = self.likelier_winner(position, mover, favourite);
            nodes = nodes.saturating_add(nodes / 2);
        }
        None
    }

    fn likelier_winner(&mut self, position: &Position, mover: Player, favourite: Player) -> Player {
        self.budget.allow(FIRST_TURN);
        let [own, other] = [favourite, favourite.opponent()].map(|attacker| {
            (self.attacker, self.scope) = (attacker, Scope::AllMoves);
            self.board.set_up(position.board());
            match self.search_best_first(mover, 0) {
                Ok(NotWon(estimate)) => estimate,
                // A win has no work left. If the budget has run out instead, the estimate is never used.
                Ok(Won(_)) | Err(_) => 0.0,
            }
        });
        if own <= FAVOUR * other { favourite } else { favourite.opponent() }
    }

    /// Shares out about so many `nodes` for the position on the board. The searches that try only threats go by
    /// `for_threats` instead. The ratios were found by trial, and change no result.
    fn shares(&self, mover: Player, nodes: u64, for_threats: u64) -> Shares {
        let (board, attacker) = (&self.board, self.attacker);
        // Where the attacker has few goals left, a hold is the likelier. The first turns still look for a quick win,
        // unless the goals are very few.
        let low_potential = if self.work < WORK_FOR_QUICK_WIN { 2 * UNIT } else { 4 * UNIT };
        if is_potential_below(board, attacker, BLOCKED - 1, low_potential)
            && !self.budget.skips_warm_up
        {
            return Shares {
                forced: 0,
                threats: nodes / 64,
                best_first: nodes / 32,
                exhaustive: nodes,
            };
        }
        let may_force = mover == attacker && board.winning_cells(mover).is_empty();
        // Renju's wins often turn on a foul, which the network cannot see.
        let threats =
            if self.fouls.is_some() { for_threats.saturating_mul(8) } else { for_threats / 4 };
        Shares {
            forced: if may_force { for_threats.min(MOST_THREAT_NODES) } else { 0 },
            threats: threats.min(MOST_THREAT_NODES),
            best_first: nodes,
            exhaustive: if may_have_pairing(board, attacker, UNLIMITED - 1) {
                nodes
            } else {
                nodes / 16
            },
        }
    }

    /// Gives each search its share of nodes for the position on the board, until one has an answer.
    fn take_turn(
        &mut self,
        position: &Position,
        mover: Player,
        shares: Shares,
    ) -> Option<Outcome<W>> {
        self.budget.allow(shares.forced);
        if let Ok(Some(win)) = self.thorough_forced_win((shares.forced / 16) as usize) {
            return Some(Won(win));
        }
        for (scope, nodes) in
            [(Scope::Threats, shares.threats), (Scope::AllMoves, shares.best_first)]
        {
            self.budget.allow(nodes);
            if let Some(win) = self.look_for_win(position, mover, scope) {
                return Some(Won(win));
            }
        }
        self.budget.allow(shares.exhaustive);
        self.ask_exhaustively(position, mover, UNLIMITED)
    }

    /// A win from `position`, if the best-first search finds one within the nodes that are allowed.
    pub(super) fn look_for_win(
        &mut self,
        position: &Position,
        mover: Player,
        scope: Scope,
    ) -> Option<Win<W>> {
        self.scope = scope;
        loop {
            self.collect_garbage();
            let progress = together(self, position.variant(), |search| {
                search.board.set_up(position.board());
                search.search_best_first(mover, WORK_BETWEEN_PAUSES).ok()
            });
            match progress? {
                Won(win) => return Some(win),
                NotWon(HOPELESS) => return None,
                NotWon(_) => {}
            }
        }
    }

    /// One exhaustive search from `position`, unless the nodes that are allowed run out.
    pub(super) fn ask_exhaustively(
        &mut self,
        position: &Position,
        mover: Player,
        most_moves: u8,
    ) -> Option<Outcome<W>> {
        self.collect_garbage();
        together(self, position.variant(), |search| {
            search.board.set_up(position.board());
            search.search_exhaustively(mover, most_moves).ok()
        })
    }

    /// Keeps the steps so far, which these `strategies` lead to, for a proof. That ends their recording.
    fn keep_argument(&mut self, strategies: &[Strategy]) {
        if self.steps.is_recording() {
            let (steps, symmetries) =
                (std::mem::take(&mut self.steps), self.board.hashes.symmetries.clone());
            self.argument = Some(Argument { strategies: strategies.to_vec(), steps, symmetries });
        }
    }
}
