//! Plain minimax over the naive rules: every move is tried, to the end of the game.

use std::collections::HashMap;

use super::naive::{Naive, Stones};

/// The side that wins with best play, and how many moves that side needs. None for a draw.
pub type Value = Option<(usize, u32)>;

pub struct Minimax {
    pub naive: Naive,
    known: HashMap<(Stones, usize, u32), Value>,
}

impl Minimax {
    pub fn new(naive: Naive) -> Self {
        Self { naive, known: HashMap::new() }
    }

    /// No win in morris takes so many plies, so to look this far is to look to the end.
    pub fn value(&mut self, stones: Stones, side: usize) -> Value {
        self.within(stones, side, 40)
    }

    fn within(&mut self, stones: Stones, side: usize, plies: u32) -> Value {
        if self.naive.has_won(stones[1 - side]) {
            return Some((1 - side, 0));
        }
        if let Some(&value) = self.known.get(&(stones, side, plies)) {
            return value;
        }
        let left = plies - u32::from(self.naive.adjacent.is_some() && plies > 0);
        let moves = if plies == 0 { Vec::new() } else { self.naive.moves(stones, side) };
        let values = moves.into_iter().map(|(_, after)| self.within(after, 1 - side, left));
        let values = values
            .map(|value| value.map(|(winner, moves)| (winner, moves + u32::from(winner == side))));
        let worth = |value: &Value| {
            value.map_or(0, |(winner, moves)| {
                (100 - moves as i32) * if winner == side { 1 } else { -1 }
            })
        };
        let value = values.max_by_key(worth).flatten();
        self.known.insert((stones, side, plies), value);
        value
    }
}
