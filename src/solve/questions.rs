//! The questions that a solver asks of a position, and how the search answers them.

use super::budget::Budget;
use super::cells::Cell;
use super::outcome::Outcome;
use super::search::{Search, UNLIMITED};
use super::steps::{Link, Steps, Strategy};
use crate::games::judgment::Move;
use crate::games::position::Position;
use crate::games::symmetry::Permutation;
use crate::grid::geometry::Point;
use crate::grid::player::Player;
use crate::judge::ruling::Verdict;

/// The result of a position in progress.
pub(super) struct Value {
    pub(super) winner: Option<Player>,
    /// A move that keeps it.
    pub(super) best: Move,
    /// The winner's, or for a draw both sides'.
    pub(super) strategies: Vec<Strategy>,
}

impl Value {
    pub(super) fn verdict(&self) -> Verdict {
        self.winner.map_or(Verdict::Draw, Verdict::win)
    }
}

/// Solves the positions of one game. Each answer is none if the budget runs out.
pub(super) trait Engine: Send {
    /// Forgets all that was found.
    fn restart(&mut self, budget: Budget, keeps_proof: bool, max_slots: usize);

    fn budget(&mut self) -> &mut Budget;

    fn value(&mut self, position: &Position, mover: Player) -> Option<Value> {
        // The side to move is the likelier to win.
        self.value_favouring(position, mover, mover)
    }

    /// As [`Self::value`], where a win of `favourite` gets most of the budget.
    fn value_favouring(
        &mut self,
        position: &Position,
        mover: Player,
        favourite: Player,
    ) -> Option<Value>;

    /// How many moves `winner` needs, and the move of `mover` that wins fastest or loses slowest.
    fn shortest(
        &mut self,
        position: &Position,
        mover: Player,
        winner: Player,
    ) -> Option<(u32, Move)>;

    /// The most promising move that is not refuted, where the value is not known. It is none of `excluded`.
    fn sensible(&mut self, position: &Position, mover: Player, excluded: &[Move]) -> Option<Move>;

    /// The moves that are as good as `step`, and as quick.
    fn equals(&mut self, position: &Position, mover: Player, step: Move) -> Vec<Move>;

    /// The steps that the strategies lead to, and the symmetries that those name.
    fn take_steps(&mut self) -> (Steps, Vec<Permutation>);
}

/// What is known so far of whether one side wins.
struct Question {
    attacker: Player,
    /// The least effort that has not been tried to its end.
    effort: u8,
    /// The defender's strategy and first move, once the answer is no.
    held: Option<(Link, Option<Cell>)>,
}

fn to_move(position: &Position, cell: Cell) -> Move {
    let (cell, cols) = (usize::from(cell), position.board().size().cols());
    Point::new(cell / cols + 1, cell % cols + 1).into()
}

impl<const W: usize> Search<W> {
    /// One search from `position`, unless the nodes that are allowed run out.
    fn ask(&mut self, position: &Position, mover: Player, effort: u8) -> Option<Outcome<W>> {
        self.field.set_up(position.board());
        self.run(mover, effort).ok()
    }

    /// Spends about so many `nodes` on rising efforts, which find wins, and then some on an
    /// unlimited one, which finds holds. The table keeps what each has proved.
    fn take_turn(
        &mut self,
        position: &Position,
        mover: Player,
        question: &mut Question,
        nodes: u64,
    ) -> Option<Outcome<W>> {
        self.attacker = question.attacker;
        // Where the goals are few for the cells, a hold is the likelier.
        self.field.set_up(position.board());
        let is_sparse = self.field.is_sparse_for(question.attacker);
        let [rising, unlimited] = if is_sparse { [nodes / 16, nodes] } else { [nodes, nodes / 16] };
        self.budget.allow(rising);
        while let Some(outcome) = self.ask(position, mover, question.effort) {
            match outcome {
                Outcome::Open(_) => question.effort = question.effort.saturating_add(1),
                settled => return Some(settled),
            }
        }
        self.budget.allow(unlimited);
        self.ask(position, mover, UNLIMITED)
    }
}

impl<const W: usize> Engine for Search<W> {
    fn restart(&mut self, budget: Budget, keeps_proof: bool, max_slots: usize) {
        Search::restart(self, budget, keeps_proof, max_slots);
    }

    fn budget(&mut self) -> &mut Budget {
        &mut self.budget
    }

    fn value_favouring(
        &mut self,
        position: &Position,
        mover: Player,
        favourite: Player,
    ) -> Option<Value> {
        self.counts_moves = false;
        let mut questions = [favourite, favourite.opponent()].map(|attacker| Question {
            attacker,
            effort: 0,
            held: None,
        });
        let mut nodes: u64 = 1024;
        while !self.budget.is_spent() {
            for index in 0..2 {
                let share =
                    if index == 1 && questions[0].held.is_none() { nodes / 8 } else { nodes };
                let question = &mut questions[index];
                if question.held.is_some() {
                    continue;
                }
                match self.take_turn(position, mover, question, share) {
                    Some(Outcome::Won(win)) => {
                        let (player, best) = (question.attacker, to_move(position, win.cell));
                        let strategies = vec![Strategy { player, wins: true, root: win.link }];
                        return Some(Value { winner: Some(player), best, strategies });
                    }
                    Some(Outcome::Held(link, cell)) => question.held = Some((link, cell)),
                    Some(Outcome::Open(_)) | None => {}
                }
            }
            let held = |attacker| questions.iter().find(|it| it.attacker == attacker)?.held;
            if let [Some((other, _)), Some((own, cell))] = [mover, mover.opponent()].map(held) {
                let strategies = [(mover, own), (mover.opponent(), other)]
                    .map(|(player, root)| Strategy { player, wins: false, root });
                return Some(Value {
                    winner: None,
                    best: to_move(position, cell?),
                    strategies: strategies.into(),
                });
            }
            nodes = nodes.saturating_add(nodes / 2);
        }
        None
    }

    fn shortest(
        &mut self,
        position: &Position,
        mover: Player,
        winner: Player,
    ) -> Option<(u32, Move)> {
        (self.attacker, self.counts_moves) = (winner, true);
        self.budget.allow(u64::MAX);
        let mut slowest = None;
        // The search leaves longer lines open.
        for moves in 1..100 {
            match self.ask(position, mover, moves)? {
                Outcome::Won(win) => {
                    return Some((moves.into(), to_move(position, slowest.unwrap_or(win.cell))));
                }
                Outcome::Open(cell) | Outcome::Held(_, cell) => {
                    slowest = cell.filter(|_| mover != winner)
                }
            }
        }
        None
    }

    fn sensible(&mut self, position: &Position, mover: Player, excluded: &[Move]) -> Option<Move> {
        (self.attacker, self.counts_moves) = (mover.opponent(), false);
        // The table may already show that the mover holds.
        self.budget.allow(256);
        if let Some(Outcome::Held(_, Some(cell))) = self.ask(position, mover, UNLIMITED) {
            return Some(to_move(position, cell));
        }
        self.budget.allow(u64::MAX);
        self.field.set_up(position.board());
        let is_allowed = |&cell: &Cell| !excluded.contains(&to_move(position, cell));
        let mut cells = Vec::from_iter(self.promising(mover).into_iter().filter(is_allowed));
        let urgent = self
            .field
            .winning_cells(mover)
            .first()
            .or(self.field.winning_cells(mover.opponent()).first());
        let mut choice = urgent.or(cells.first().copied()).filter(is_allowed)?;
        cells.reverse();
        let mut effort = 0;
        while let Some(&cell) = cells.last().filter(|_| urgent.is_none()) {
            self.field.set_up(position.board());
            self.field.play(cell, mover);
            match self.run(mover.opponent(), effort) {
                Ok(Outcome::Won(_)) => _ = cells.pop(),
                Ok(Outcome::Open(_)) if effort < UNLIMITED => (choice, effort) = (cell, effort + 1),
                // One that is not refuted so far is better than one that is.
                _ => return Some(to_move(position, cell)),
            }
        }
        Some(to_move(position, choice))
    }

    fn equals(&mut self, position: &Position, mover: Player, step: Move) -> Vec<Move> {
        self.field.set_up(position.board());
        let mut key_after = |step: Move| {
            let cell = position.board().size().index(step.to) as Cell;
            self.field.play(cell, mover);
            let (key, _) = self.field.keys.key();
            self.field.undo(cell, mover);
            key
        };
        let key = key_after(step);
        position.legal_moves().filter(|&other| key_after(other) == key).collect()
    }

    fn take_steps(&mut self) -> (Steps, Vec<Permutation>) {
        (std::mem::take(&mut self.steps), self.field.keys.symmetries.clone())
    }
}
