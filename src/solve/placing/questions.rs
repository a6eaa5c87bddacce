//! Puts the solver's questions to the search.

use super::attack::MAX_PLIES;
use super::outcome::Outcome;
use super::search::{Search, UNLIMITED};
use crate::games::judgment::Move;
use crate::games::position::Position;
use crate::grid::geometry::Point;
use crate::grid::player::Player;
use crate::solve::budget::Budget;
use crate::solve::cells::Cell;
use crate::solve::engine::{Engine, Value};
use crate::solve::steps::{Argument, Link, Strategy};

/// What is known so far of whether one side wins.
struct Question {
    attacker: Player,
    /// The least effort that has not been tried to its end.
    effort: u8,
    /// The defender's strategy and first move, once the answer is no.
    held: Option<(Link, Option<Cell>)>,
}

fn move_at(position: &Position, cell: Cell) -> Move {
    let (cell, cols) = (usize::from(cell), position.board().size().cols());
    Point::new(cell / cols + 1, cell % cols + 1).into()
}

fn is_foul(position: &Position, cell: Cell) -> bool {
    position.is_foul(move_at(position, cell))
}

impl<const W: usize> Search<W> {
    /// One search from `position`, unless the nodes that are allowed run out.
    fn ask(&mut self, position: &Position, mover: Player, effort: u8) -> Option<Outcome<W>> {
        self.board.set_up(position.board());
        self.run(mover, effort).ok()
    }

    /// Spends about so many `nodes` on rising efforts, which find wins. It also spends a few on a long
    /// forcing sequence, and on an unlimited effort, which finds holds. The table keeps what each has proved.
    fn take_turn(
        &mut self,
        position: &Position,
        mover: Player,
        question: &mut Question,
        nodes: u64,
    ) -> Option<Outcome<W>> {
        self.attacker = question.attacker;
        // Where the goals are few for the cells, a hold is the likelier.
        self.board.set_up(position.board());
        let is_sparse = self.board.is_sparse_for(question.attacker);
        let [rising, unlimited] = if is_sparse { [nodes / 16, nodes] } else { [nodes, nodes / 16] };
        if mover == self.attacker && !is_sparse && self.board.winning_cells(mover).is_empty() {
            self.budget.allow(nodes);
            if let Ok(Some(win)) = self.thorough_forced_win((nodes / 16) as usize) {
                return Some(Outcome::Won(win));
            }
        }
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

    /// Keeps the steps so far, which these `strategies` lead to, for a proof. That ends their recording.
    fn keep_argument(&mut self, strategies: &[Strategy]) {
        if self.steps.is_recording() {
            let (steps, symmetries) =
                (std::mem::take(&mut self.steps), self.board.hashes.symmetries.clone());
            self.argument = Some(Argument { strategies: strategies.to_vec(), steps, symmetries });
        }
    }

    /// The moves of `mover`, the most promising first. They include no foul, unless all are.
    fn playable(&mut self, position: &Position, mover: Player) -> Vec<Cell> {
        self.board.set_up(position.board());
        let cells = self.promising(mover);
        let allowed = Vec::from_iter(cells.iter().copied().filter(|&it| !is_foul(position, it)));
        if allowed.is_empty() { cells } else { allowed }
    }

    /// The move on `cell`, or if that is a foul in a lost position, one that lasts longer.
    fn lasting_move(&mut self, position: &Position, mover: Player, cell: Cell) -> Move {
        let other = is_foul(position, cell).then(|| self.playable(position, mover)[0]);
        move_at(position, other.unwrap_or(cell))
    }
}

impl<const W: usize> Engine for Search<W> {
    fn restart(&mut self, budget: Budget, will_prove: bool, max_slots: usize) {
        Search::restart(self, budget, will_prove, max_slots);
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
                        let player = question.attacker;
                        // A threat that has no parry needs a step only here, where no move leads to it.
                        let root = match win.link.is_none() {
                            true => self.steps.replies(&[], &mut self.budget),
                            false => win.link,
                        };
                        self.keep_argument(&[Strategy { player, wins: true, root }]);
                        let best = Some(self.lasting_move(position, mover, win.cell));
                        return Some(Value { winner: Some(player), best });
                    }
                    Some(Outcome::Held(link, cell)) => question.held = Some((link, cell)),
                    Some(Outcome::Open(_)) | None => {}
                }
            }
            let held = |attacker| questions.iter().find(|it| it.attacker == attacker)?.held;
            if let [Some((other, _)), Some((own, cell))] = [mover, mover.opponent()].map(held) {
                let strategies = [(mover, own), (mover.opponent(), other)]
                    .map(|(player, root)| Strategy { player, wins: false, root });
                self.keep_argument(&strategies);
                return Some(Value { winner: None, best: Some(move_at(position, cell?)) });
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
        for moves in 0..(MAX_PLIES / 2) as u8 {
            match self.ask(position, mover, moves)? {
                Outcome::Won(win) => {
                    let best = self.lasting_move(position, mover, slowest.unwrap_or(win.cell));
                    return Some((moves.into(), best));
                }
                Outcome::Open(cell) | Outcome::Held(_, cell) => {
                    slowest = cell.filter(|_| mover != winner)
                }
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
        (self.attacker, self.counts_moves) = (mover.opponent(), false);
        // The table may already show that the mover holds.
        self.budget.allow(256);
        if let Some(Outcome::Held(_, Some(cell))) = self.ask(position, mover, UNLIMITED) {
            return Some(move_at(position, cell));
        }
        self.budget.allow(u64::MAX);
        let is_allowed = |&cell: &Cell| !excluded.contains(&move_at(position, cell));
        let mut cells =
            Vec::from_iter(self.playable(position, mover).into_iter().filter(is_allowed));
        let block =
            self.board.winning_cells(mover.opponent()).iter().find(|&it| !is_foul(position, it));
        let urgent = self.board.winning_cells(mover).first().or(block);
        let mut choice = urgent.or(cells.first().copied()).filter(is_allowed)?;
        cells.reverse();
        let mut effort = 0;
        while let Some(&cell) = cells.last().filter(|_| urgent.is_none()) {
            self.board.set_up(position.board());
            self.board.play(cell, mover);
            match self.run(mover.opponent(), effort) {
                Ok(Outcome::Won(_)) => _ = cells.pop(),
                Ok(Outcome::Open(_)) if effort < UNLIMITED => (choice, effort) = (cell, effort + 1),
                // One that is not refuted so far is better than one that is.
                _ => return Some(move_at(position, cell)),
            }
        }
        Some(move_at(position, choice))
    }

    fn equivalent_moves(&mut self, position: &Position, mover: Player, step: Move) -> Vec<Move> {
        self.board.set_up(position.board());
        let mut key_after = |step: Move| {
            let cell = position.board().size().index(step.to) as Cell;
            self.board.play(cell, mover);
            let (key, _) = self.board.key();
            self.board.undo(cell, mover);
            key
        };
        let key = key_after(step);
        position.legal_moves().filter(|&other| key_after(other) == key).collect()
    }

    fn prove(&mut self, _: &Position, _: Player, _: Option<Player>) -> Option<Argument> {
        self.argument.take()
    }
}
