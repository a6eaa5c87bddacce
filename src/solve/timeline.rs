//! The positions of a game that has been played, one at a time.

use crate::games::judgment::Move;
use crate::games::position::Position;

/// Walks back and forth through a game. Position 0 is the one before the first turn.
pub(super) struct Timeline {
    position: Position,
    /// How many of the turns have been made in that position.
    index: usize,
    /// The moves, with `None` for a pass.
    turns: Vec<Option<Move>>,
}

impl Timeline {
    pub(super) fn new(game: &Position) -> Self {
        let turns = Vec::from_iter(game.turns());
        Self { position: game.clone(), index: turns.len(), turns }
    }

    /// The index of the last position.
    pub(super) fn last(&self) -> usize {
        self.turns.len()
    }

    /// The move that was played in position `index`. There is none for a pass, or in the last position.
    pub(super) fn played(&self, index: usize) -> Option<Move> {
        *self.turns.get(index)?
    }

    pub(super) fn position(&mut self, index: usize) -> &Position {
        for _ in index..self.index {
            if !self.position.undo_pass() {
                self.position.undo();
            }
        }
        for turn in self.turns.iter().take(index).skip(self.index) {
            match *turn {
                Some(step) => _ = self.position.play(step),
                None => self.position.pass(),
            }
        }
        self.index = index;
        &self.position
    }
}
