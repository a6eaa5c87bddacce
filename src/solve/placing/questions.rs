//! Implements the `Engine` trait for games in which a stone may be placed on any free cell.

use super::best_first::Scope;
use super::exhaustive::{Defence, UNLIMITED};
use super::search::{MAX_PLIES, Search};
use super::win::Attempt::{NotWon, Won};
use crate::games::judgment::Move;
use crate::games::position::Position;
use crate::grid::geometry::Point;
use crate::grid::player::Player;
use crate::solve::budget::Budget;
use crate::solve::cells::Cell;
use crate::solve::engine::{Engine, Value};
use crate::solve::request::Request;
use crate::solve::steps::RawProof;

fn move_at(position: &Position, cell: Cell) -> Move {
    let cell = usize::from(cell);
    let cols = position.board().size().cols();
    Point::new(cell / cols + 1, cell % cols + 1).into()
}

fn is_foul(position: &Position, cell: Cell) -> bool {
    position.is_foul(move_at(position, cell))
}

impl<const W: usize> Search<W> {
    /// Returns the moves of `mover`, the most promising first. Fouls are left out, unless every
    /// move is a foul.
    fn playable(&mut self, position: &Position, mover: Player) -> Vec<Cell> {
        self.board.set_up(position.board());
        let cells = self.ordered_moves(mover);
        let allowed = Vec::from_iter(cells.iter().copied().filter(|&it| !is_foul(position, it)));
        if allowed.is_empty() { cells } else { allowed }
    }

    /// Returns whether the attacker is found to win after the defender plays `step`. The search
    /// continues until it finds a win, runs out of attacking moves, or spends the budget.
    fn is_refuted(&mut self, position: &Position, step: Move) -> bool {
        let mut after = position.clone();
        let mut nodes = 256_u64;
        let Some(attacker) = after.play(step).ok().and(after.to_move()) else { return false };
        loop {
            for scope in [Scope::Threats, Scope::AllMoves] {
                self.budget.start_slice(nodes);
                if self.look_for_win(&after, attacker, scope).is_some() {
                    return true;
                }
            }
            if self.budget.is_spent() || !self.budget.is_slice_spent() {
                return false;
            }
            nodes = nodes.saturating_mul(2);
        }
    }

    /// Converts `cell` to a move. In a lost position the search may suggest a foul, which would
    /// lose at once, so a foul is replaced by the most promising other move.
    fn avoiding_foul(&mut self, position: &Position, mover: Player, cell: Cell) -> Move {
        let other = is_foul(position, cell).then(|| self.playable(position, mover)[0]);
        move_at(position, other.unwrap_or(cell))
    }
}

impl<const W: usize> Engine for Search<W> {
    fn restart(&mut self, budget: Budget, request: &Request) {
        Search::restart(self, budget, request);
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
        let (winner, cell) = self.find_value(position, mover, favourite)?;
        Some(Value { winner, best: Some(self.avoiding_foul(position, mover, cell)) })
    }

    fn shortest(
        &mut self,
        position: &Position,
        mover: Player,
        winner: Player,
    ) -> Option<(u32, Move)> {
        self.attacker = winner;
        let mut slowest = None;
        let mut nodes = 1024_u64;
        for moves in 0..(MAX_PLIES / 2) as u8 {
            // Start with short time slices, so that an easy search finishes without starting
            // threads.
            let outcome = loop {
                self.budget.start_slice(nodes);
                match self.ask_exhaustively(position, mover, moves) {
                    Some(outcome) => break outcome,
                    None if self.budget.is_spent() => return None,
                    None => nodes = nodes.saturating_mul(2),
                }
            };
            match outcome {
                Won(win) => {
                    let best = self.avoiding_foul(position, mover, slowest.unwrap_or(win.cell));
                    return Some((moves.into(), best));
                }
                NotWon(Defence { cell, .. }) => slowest = cell.filter(|_| mover != winner),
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
        self.attacker = mover.opponent();
        // Try a very short search first, because the transposition table may already show that the
        // side to move can avoid losing.
        self.budget.start_slice(256);
        if let Some(NotWon(Defence { hold: Some(_), cell: Some(cell) })) =
            self.ask_exhaustively(position, mover, UNLIMITED)
        {
            return Some(move_at(position, cell));
        }
        let is_allowed = |&cell: &Cell| !excluded.contains(&move_at(position, cell));
        let cells = Vec::from_iter(self.playable(position, mover).into_iter().filter(is_allowed));
        let block =
            self.board.winning_cells(mover.opponent()).iter().find(|&it| !is_foul(position, it));
        if let Some(urgent) = self.board.winning_cells(mover).first().or(block) {
            return is_allowed(&urgent).then(|| move_at(position, urgent));
        }
        // Take the first move that is not refuted, even if only because the budget ran out. If all
        // moves are refuted, take the most promising.
        let mut moves = cells.iter().map(|&cell| move_at(position, cell));
        moves.clone().find(|&step| !self.is_refuted(position, step)).or_else(|| moves.next())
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

    fn prove(&mut self, _: &Position, _: Player, _: Option<Player>) -> Option<RawProof> {
        self.raw_proof.take()
    }
}
