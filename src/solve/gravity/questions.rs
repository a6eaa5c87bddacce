//! Puts the solver's questions to the search.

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
use crate::solve::steps::{Argument, ProofSteps, Strategy};
use crate::solve::team::together;

/// Of each round's nodes, the look for short wins gets one part in so many.
const SHORT_WIN_DIVISOR: u64 = 16;

/// The position, and who moves in it.
#[derive(Clone, Copy)]
struct Root<const W: usize> {
    node: Node<W>,
    mover: Player,
}

/// The answer to whether one side wins.
struct Answer {
    wins: bool,
    /// The mover's move that settles it, if the answer is the one that the mover wants.
    cell: Option<Cell>,
}

impl<const W: usize> Search<W> {
    fn root(&self, position: &Position, mover: Player) -> Root<W> {
        Root { node: Node::new(&self.layout, position.board(), mover), mover }
    }

    fn move_at(&self, cell: Cell) -> Move {
        self.layout.point(cell).into()
    }

    /// Whether `attacker` wins within so many `moves` of its own.
    fn wins_within(&mut self, root: &Root<W>, attacker: Player, moves: Score) -> Result<Answer> {
        let is_mover = attacker == root.mover;
        let score = root.node.win_score(2 * moves - Score::from(is_mover)).max(1);
        let cell = self.move_reaching(&root.node, if is_mover { score } else { 1 - score })?;
        Ok(Answer { wins: cell.is_some() == is_mover, cell })
    }

    /// The value that the game would have if it were drawn after so many more `moves` of each side. The
    /// `attackers` are asked about in their order.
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
                let cell = cell.or_else(|| self.promising(&root.node).first().copied());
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

    /// A search to the end of the game may be long in finding a short win. So it takes turns with one that
    /// looks a move further each time. The table keeps what each has proved.
    fn value_favouring(
        &mut self,
        position: &Position,
        mover: Player,
        favourite: Player,
    ) -> Option<Value> {
        let (root, attackers) = (&self.root(position, mover), [favourite, favourite.opponent()]);
        let (mut nodes, mut moves): (u64, Score) = (4096, 1);
        while !self.budget.is_spent() {
            self.budget.allow(nodes / SHORT_WIN_DIVISOR);
            while let Ok(value) = self.value_within(root, attackers, moves) {
                if value.winner.is_some() || 2 * moves >= root.node.room {
                    return Some(value);
                }
                moves += 1;
            }
            if !self.budget.is_allowance_spent() {
                // Even the shorter search has met a line that is too long.
                return None;
            }
            self.budget.allow(nodes);
            let to_the_end =
                |search: &mut Self| search.value_within(root, attackers, root.node.room).ok();
            if let Some(value) = together(self, position.variant(), to_the_end) {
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
        self.budget.allow(u64::MAX);
        let mut best = self.promising(&root.node).first().copied();
        for moves in 1..=root.node.room {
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
        let cells = winning.map_or_else(|| self.promising(&node), |cell| vec![cell]);
        let mut cells =
            Vec::from_iter(cells.into_iter().filter(|&it| !excluded.contains(&self.move_at(it))));
        self.budget.allow(u64::MAX);
        // The first move is asked about further and further ahead, and is dropped once it is seen to lose.
        let mut moves = 1;
        while cells.len() > 1 && moves < node.room {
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
        let has_twin = key == self.layout.mirrored(key) && mirror_col != step.to.col;
        [step].into_iter().chain(has_twin.then(|| position.landing(mirror_col).into())).collect()
    }

    fn prove(
        &mut self,
        position: &Position,
        mover: Player,
        winner: Option<Player>,
    ) -> Option<Argument> {
        let (Root { node, .. }, wins) = (self.root(position, mover), winner.is_some());
        self.budget.allow(u64::MAX);
        let mut argument = Argument { steps: ProofSteps::new(1), ..Argument::default() };
        for player in provers(winner) {
            let finder = StrategyFinder::new(self, &mut argument.steps, wins);
            let Ok(root) = finder.find(&node, player == mover) else {
                argument.steps.release(&mut self.budget);
                return None;
            };
            argument.strategies.push(Strategy { player, wins, root });
        }
        Some(argument)
    }
}
