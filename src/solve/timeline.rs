//! Gives access by index to the positions of a played game.

use crate::games::judgment::Move;
use crate::games::position::Position;

/// A cursor that moves back and forth through a played game. Position 0 is the position before the
/// first turn.
pub(super) struct Timeline {
    position: Position,
    /// The number of turns that have been played in `position`.
    index: usize,
    /// All moves of the game in order, with `None` for a pass.
    turns: Vec<Option<Move>>,
}

impl Timeline {
    pub(super) fn new(game: &Position) -> Self {
        let turns = Vec::from_iter(game.turns());
        Self { position: game.clone(), index: turns.len(), turns }
    }

    /// Returns the index of the game's final position.
    pub(super) fn last(&self) -> usize {
        self.turns.len()
    }

    /// Returns the move that was played in position `index`. Returns `None` for a pass and for the
    /// final position.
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
