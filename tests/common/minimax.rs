//! Plain minimax over the rules in `naive.rs`. It searches every move to the end of the game.

use std::collections::HashMap;

use super::naive::{Naive, Stones};

/// A position's value with best play: the winner (0 for X, 1 for O) and the number of moves that
/// the winner needs, or `None` for a draw.
pub type Value = Option<(usize, u32)>;

pub struct Minimax {
    pub naive: Naive,
    cache: HashMap<(Stones, usize, u32), Value>,
}

impl Minimax {
    pub fn new(naive: Naive) -> Self {
        Self { naive, cache: HashMap::new() }
    }

    /// Returns the value of the position with `side` to move. Morris can go on forever, so it is
    /// cut off after 40 plies, which is longer than any forced win in that game.
    pub fn value(&mut self, stones: Stones, side: usize) -> Value {
        self.search(stones, side, 40)
    }

    fn search(&mut self, stones: Stones, side: usize, plies: u32) -> Value {
        if self.naive.has_won(stones[1 - side]) {
            return Some((1 - side, 0));
        }
        if let Some(&value) = self.cache.get(&(stones, side, plies)) {
            return value;
        }
        let left = plies - u32::from(self.naive.adjacent.is_some() && plies > 0);
        let moves = if plies == 0 { Vec::new() } else { self.naive.moves(stones, side) };
        let values = moves.into_iter().map(|(_, after)| self.search(after, 1 - side, left));
        let values = values
            .map(|value| value.map(|(winner, moves)| (winner, moves + u32::from(winner == side))));
        let score = |value: &Value| {
            value.map_or(0, |(winner, moves)| {
                (100 - moves as i32) * if winner == side { 1 } else { -1 }
            })
        };
        let value = values.max_by_key(score).flatten();
        self.cache.insert((stones, side, plies), value);
        value
    }
}
