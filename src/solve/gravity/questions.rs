//! Implements the `Engine` trait for the gravity search.

use super::node::{Node, Score};
use super::search::Search;
use super::strategy::StrategyFinder;
use crate::games::judgment::Move;
use crate::games::position::Position;
use crate::grid::player::Player;
use crate::solve::budget::{Budget, Result};
use crate::solve::cells::Cell;
use crate::solve::engine::{Engine, Value, provers};
use crate::solve::request::Request;
use crate::solve::steps::{ProofSteps, RawProof, Strategy};
use crate::solve::team::run_on_threads;

/// A depth-limited search for short wins takes turns with the full-depth search. In each turn it
/// gets the full-depth search's number of nodes divided by this number.
const SHORT_WIN_DIVISOR: u64 = 16;

/// The position at the root of a search, with the side to move.
#[derive(Clone, Copy)]
struct Root<const W: usize> {
    node: Node<W>,
    mover: Player,
}

/// The result of testing whether one side can force a win.
struct Answer {
    wins: bool,
    /// The move with which the side to move wins, or prevents the opponent's win. It is `None` if
    /// there is no such move.
    cell: Option<Cell>,
}

impl<const W: usize> Search<W> {
    fn root(&self, position: &Position, mover: Player) -> Root<W> {
        Root { node: Node::new(&self.layout, position.board(), mover), mover }
    }

    fn move_at(&self, cell: Cell) -> Move {
        self.layout.point(cell).into()
    }

    /// Tests whether `attacker` can force a win within `moves` moves of its own.
    fn wins_within(&mut self, root: &Root<W>, attacker: Player, moves: Score) -> Result<Answer> {
        let is_mover = attacker == root.mover;
        let score = root.node.win_score(2 * moves - Score::from(is_mover)).max(1);
        let cell = self.move_reaching(&root.node, if is_mover { score } else { 1 - score })?;
        Ok(Answer { wins: cell.is_some() == is_mover, cell })
    }

    /// Solves the position as if the game were drawn after `moves` more moves by each side. It
    /// looks for a win by `attackers[0]` first, and then by `attackers[1]`.
    fn value_within(
        &mut self,
        root: &Root<W>,
        attackers: [Player; 2],
        moves: Score,
    ) -> Result<Value> {
        let mut best = None;
        for attacker in attackers {
            let Answer { wins, cell } = self.wins_within(root, attacker, moves)?;
            best = best.or(cell);
            if wins {
                let cell = cell.or_else(|| self.ordered_moves(&root.node).first().copied());
                return Ok(Value { winner: Some(attacker), best: cell.map(|it| self.move_at(it)) });
            }
        }
        Ok(Value { winner: None, best: best.map(|it| self.move_at(it)) })
    }
}

impl<const W: usize> Engine for Search<W> {
    fn restart(&mut self, budget: Budget, request: &Request) {
        Search::restart(self, budget, request.table_slots);
    }

    fn budget(&mut self) -> &mut Budget {
        &mut self.budget
    }

    /// Alternates a full-depth search with an iterative-deepening search, because the full-depth
    /// search can be slow to find a short win. The transposition table keeps their results between
    /// time slices.
    fn value_favouring(
        &mut self,
        position: &Position,
        mover: Player,
        favourite: Player,
    ) -> Option<Value> {
        let root = &self.root(position, mover);
        let attackers = [favourite, favourite.opponent()];
        let mut nodes: u64 = 4096;
        let mut moves: Score = 1;
        while !self.budget.is_spent() {
            self.budget.start_slice(nodes / SHORT_WIN_DIVISOR);
            while let Ok(value) = self.value_within(root, attackers, moves) {
                if value.winner.is_some() || 2 * moves >= root.node.free_count {
                    return Some(value);
                }
                moves += 1;
            }
            if !self.budget.is_slice_spent() {
                // The depth-limited search stopped before it had used up its nodes, so it must have
                // hit the maximum depth, `MAX_PLIES`. A full-depth search would hit it too.
                return None;
            }
            self.budget.start_slice(nodes);
            let to_the_end =
                |search: &mut Self| search.value_within(root, attackers, root.node.free_count).ok();
            if let Some(value) = run_on_threads(self, position.variant(), to_the_end) {
                return Some(value);
            }
            nodes = nodes.saturating_mul(2);
        }
        None
    }

    fn shortest(
        &mut self,
        position: &Position,
        mover: Player,
        winner: Player,
    ) -> Option<(u32, Move)> {
        let root = &self.root(position, mover);
        self.budget.start_slice(u64::MAX);
        let mut best = self.ordered_moves(&root.node).first().copied();
        for moves in 1..=root.node.free_count {
            let Answer { wins, cell } = self.wins_within(root, winner, moves).ok()?;
            best = cell.or(best);
            if wins {
                return Some((moves as u32, self.move_at(best?)));
            }
        }
        None
    }

    fn unrefuted_move(
        &mut self,
        position: &Position,
        mover: Player,
        excluded: &[Move],
    ) -> Option<Move> {
        let Root { node, .. } = self.root(position, mover);
        let winning = node.winning_move(&self.layout);
        let cells = winning.map_or_else(|| self.ordered_moves(&node), |cell| vec![cell]);
        let mut cells =
            Vec::from_iter(cells.into_iter().filter(|&it| !excluded.contains(&self.move_at(it))));
        self.budget.start_slice(u64::MAX);
        // Test the best remaining move with increasing depth, and discard it once it is shown to
        // lose.
        let mut moves = 1;
        while cells.len() > 1 && moves < node.free_count {
            let child = Root { node: node.after(&self.layout, cells[0]), mover: mover.opponent() };
            match self.wins_within(&child, child.mover, moves) {
                Ok(Answer { wins: true, .. }) => _ = cells.remove(0),
                Ok(_) => moves += 1,
                Err(_) => break,
            }
        }
        cells.first().map(|&cell| self.move_at(cell))
    }

    fn equivalent_moves(&mut self, position: &Position, mover: Player, step: Move) -> Vec<Move> {
        let key = self.root(position, mover).node.key(&self.layout);
        let mirror_col = self.layout.size.cols() + 1 - step.to.col;
        let has_mirror_move = key == self.layout.mirrored(key) && mirror_col != step.to.col;
        [step]
            .into_iter()
            .chain(has_mirror_move.then(|| position.landing(mirror_col).into()))
            .collect()
    }

    fn prove(
        &mut self,
        position: &Position,
        mover: Player,
        winner: Option<Player>,
    ) -> Option<RawProof> {
        let Root { node, .. } = self.root(position, mover);
        let wins = winner.is_some();
        self.budget.start_slice(u64::MAX);
        let mut raw_proof = RawProof { steps: ProofSteps::new(1), ..RawProof::default() };
        for player in provers(winner) {
            let finder = StrategyFinder::new(self, &mut raw_proof.steps, wins);
            let Ok(root) = finder.find(&node, player == mover) else {
                raw_proof.steps.release(&mut self.budget);
                return None;
            };
            raw_proof.strategies.push(Strategy { player, wins, root });
        }
        Some(raw_proof)
    }
}
