//! Solves a position by alternating between all searches, with each side as the attacker. It is not
//! known in advance who wins or which search will show it first, so the searches run in growing
//! time slices. The transposition tables keep their results between slices.

use super::best_first::{HOPELESS, Scope};
use super::board::BLOCKED;
use super::exhaustive::{Defence, Outcome, UNLIMITED};
use super::ordering::{POTENTIAL_ONE, is_potential_below, may_have_pairing};
use super::search::Search;
use super::win::Attempt::{NotWon, Won};
use super::win::Win;
use crate::games::position::Position;
use crate::grid::player::Player;
use crate::solve::cells::Cell;
use crate::solve::steps::{RawProof, Strategy};
use crate::solve::team::run_on_threads;

/// The number of nodes in the first time slice. Each later slice is 1.5 times as long as the one
/// before.
const FIRST_SLICE_NODES: u64 = 1024;

/// The solver takes turns looking for a win for each side. The side that is less likely to win gets
/// the other side's number of nodes divided by this number.
const UNDERDOG_DIVISOR: u64 = 32;

/// The solver spends most of its budget looking for a win for the side that the caller expects to
/// win. It switches sides if that win looks more than this many times as costly to prove as a win
/// for the opponent.
const FAVOURITE_BIAS: f32 = 16.0;

/// The number of neural network evaluations within which a win on a small board is usually found.
const EVALUATIONS_FOR_QUICK_WIN: u64 = 2500;

/// The maximum number of nodes in one time slice for each search that tries only threats. If such a
/// search succeeds, it usually does so quickly.
const MAX_THREAT_NODES: u64 = 200_000;

/// The number of neural network evaluations after which the best-first search returns to the root.
/// The pause allows garbage collection, and lets each thread see the other threads' results.
const EVALUATIONS_BETWEEN_PAUSES: u64 = 4096;

/// The number of nodes that each search gets in one time slice.
struct NodeShares {
    vcf: u64,
    threats: u64,
    best_first: u64,
    exhaustive: u64,
}

impl<const W: usize> Search<W> {
    /// Solves `position`, and returns the winner (`None` for a draw) with a move for `mover` that
    /// preserves the result. Recorded proof steps are saved in `raw_proof`. Returns `None` if the
    /// budget runs out.
    pub(super) fn find_value(
        &mut self,
        position: &Position,
        mover: Player,
        favourite: Player,
    ) -> Option<(Option<Player>, Cell)> {
        let mut nodes = FIRST_SLICE_NODES;
        let mut likelier = favourite;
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
                    nodes / UNDERDOG_DIVISOR
                };
                // The neural network often misjudges wins that consist of threats. So for the side
                // that the caller expects to win, the searches that try only threats keep their
                // full number of nodes, even if the network favours the other side.
                let nodes_for_threats = if attacker == favourite { nodes } else { share };
                self.attacker = attacker;
                self.board.set_up(position.board());
                match self.run_slice(position, mover, self.shares(mover, share, nodes_for_threats))
                {
                    Some(Won(win)) => {
                        // If the attacker already has a threat that cannot be stopped, the win has
                        // no proof step. A strategy must start with some step, so record a
                        // `replies` step with an empty list.
                        let root = if win.link.is_none() {
                            self.steps.replies(&[], &mut self.budget)
                        } else {
                            win.link
                        };
                        self.keep_raw_proof(&[Strategy { player: attacker, wins: true, root }]);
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
                self.keep_raw_proof(&roots.map(|(player, root)| Strategy {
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
        self.budget.start_slice(FIRST_SLICE_NODES);
        let [own, other] = [favourite, favourite.opponent()].map(|attacker| {
            self.attacker = attacker;
            self.scope = Scope::AllMoves;
            self.board.set_up(position.board());
            match self.search_best_first(mover, 0) {
                Ok(NotWon(estimate)) => estimate,
                // A win that is already proved has no remaining cost. An error means that the
                // budget has run out, and the value then no longer matters.
                Ok(Won(_)) | Err(_) => 0.0,
            }
        });
        if own <= FAVOURITE_BIAS * other { favourite } else { favourite.opponent() }
    }

    /// Decides how many nodes each kind of search gets in its next turn on the current position.
    /// The searches that try only threats get a number based on `nodes_for_threats`, and the others
    /// one based on `nodes`. The ratios were found by experiment, and affect only speed.
    fn shares(&self, mover: Player, nodes: u64, nodes_for_threats: u64) -> NodeShares {
        let board = &self.board;
        let attacker = self.attacker;
        // If the attacker's Erdős–Selfridge potential is low, it probably has no win. Most nodes
        // then go to the exhaustive search, which can prove that. The limit is stricter at first,
        // so that the other searches have a chance to find a quick win.
        let low_potential = if self.evaluations < EVALUATIONS_FOR_QUICK_WIN {
            2 * POTENTIAL_ONE
        } else {
            4 * POTENTIAL_ONE
        };
        if is_potential_below(board, attacker, BLOCKED - 1, low_potential)
            && !self.budget.forces_all_techniques
        {
            return NodeShares {
                vcf: 0,
                threats: nodes / 64,
                best_first: nodes / 32,
                exhaustive: nodes,
            };
        }
        let may_have_vcf = mover == attacker && board.winning_cells(mover).is_empty();
        // Wins in Renju often depend on a foul, which the neural network cannot see. So the search
        // that tries only threats gets more nodes there.
        let threats = if self.fouls.is_some() {
            nodes_for_threats.saturating_mul(8)
        } else {
            nodes_for_threats / 4
        };
        NodeShares {
            vcf: if may_have_vcf { nodes_for_threats.min(MAX_THREAT_NODES) } else { 0 },
            threats: threats.min(MAX_THREAT_NODES),
            best_first: nodes,
            exhaustive: if may_have_pairing(board, attacker, UNLIMITED - 1) {
                nodes
            } else {
                nodes / 16
            },
        }
    }

    /// Runs each search on the current position for its share of nodes, and returns the first
    /// result. Returns `None` if no search reaches one.
    fn run_slice(
        &mut self,
        position: &Position,
        mover: Player,
        shares: NodeShares,
    ) -> Option<Outcome<W>> {
        self.budget.start_slice(shares.vcf);
        if let Ok(Some(win)) = self.find_vcf_thoroughly((shares.vcf / 16) as usize) {
            return Some(Won(win));
        }
        for (scope, nodes) in
            [(Scope::Threats, shares.threats), (Scope::AllMoves, shares.best_first)]
        {
            self.budget.start_slice(nodes);
            if let Some(win) = self.look_for_win(position, mover, scope) {
                return Some(Won(win));
            }
        }
        self.budget.start_slice(shares.exhaustive);
        self.ask_exhaustively(position, mover, UNLIMITED)
    }

    /// Runs the best-first search from `position` for the rest of the current time slice. Returns
    /// `None` if it finds no win.
    pub(super) fn look_for_win(
        &mut self,
        position: &Position,
        mover: Player,
        scope: Scope,
    ) -> Option<Win<W>> {
        self.scope = scope;
        loop {
            self.collect_garbage();
            let progress = run_on_threads(self, position.variant(), |search| {
                search.board.set_up(position.board());
                search.search_best_first(mover, EVALUATIONS_BETWEEN_PAUSES).ok()
            });
            match progress? {
                Won(win) => return Some(win),
                NotWon(HOPELESS) => return None,
                NotWon(_) => {}
            }
        }
    }

    /// Runs the exhaustive search from `position` for a win within `max_moves` moves. Returns
    /// `None` if the current time slice runs out first.
    pub(super) fn ask_exhaustively(
        &mut self,
        position: &Position,
        mover: Player,
        max_moves: u8,
    ) -> Option<Outcome<W>> {
        self.collect_garbage();
        run_on_threads(self, position.variant(), |search| {
            search.board.set_up(position.board());
            search.search_exhaustively(mover, max_moves).ok()
        })
    }

    /// Saves `strategies` and all recorded steps for a later proof, and stops recording steps.
    fn keep_raw_proof(&mut self, strategies: &[Strategy]) {
        if self.steps.is_recording() {
            let steps = std::mem::take(&mut self.steps);
            let symmetries = self.board.hashes.symmetries.clone();
            self.raw_proof = Some(RawProof { strategies: strategies.to_vec(), steps, symmetries });
        }
    }
}
