//! A depth-first search that takes back the moves of an unfinished game, and remembers its dead
//! ends.

use foldhash::HashSet;

use crate::games::steps::{Steps, Unsettled};
use crate::grid::board::Word;
use crate::grid::player::Player;

/// A sequence of stones in the order in which they are taken back, each given as its bit index on
/// the board.
pub(super) type Path = Vec<usize>;

/// The approximate memory limit for remembered dead ends. Further dead ends are not remembered,
/// which slows the search but does not change its result.
const MAX_DEAD_END_BYTES: usize = 64 << 20;

/// The estimated memory for one remembered dead end, apart from its key: the hash table slot and
/// the allocator's overhead.
const BYTES_PER_ENTRY: usize = 48;

// All 7⁷ positions of a 6×7 board under gravity must fit in the table of dead ends. The proof that
// such a board stays within the step limit relies on that.
const _: () = assert!(7_usize.pow(7) * (size_of::<Word>() + BYTES_PER_ENTRY) < MAX_DEAD_END_BYTES);

/// A position from which moves can be taken back under some rule. The implementation gives each
/// stone a number, and the search tries stones in ascending order of those numbers.
pub(super) trait Retraction {
    /// Returns the number of the next stone of `player` that the search should try to take back.
    /// Stones are tried in ascending order of their numbers, and those below `from` are skipped.
    fn next_to_try(&self, player: Player, from: usize) -> Option<usize>;

    /// Removes `stone` from the board if it can have been `player`'s last move. Returns whether it
    /// was removed.
    fn take_back_stone(
        &mut self,
        player: Player,
        stone: usize,
        steps: &mut Steps,
    ) -> Result<bool, Unsettled>;

    /// Puts back `stone`, which must be the one that was removed last. Returns the lowest stone
    /// number that the search should try next.
    fn put_back(&mut self, player: Player, stone: usize) -> usize;

    /// Returns a key that identifies the current position exactly, for the table of dead ends.
    fn key(&self) -> &[u64];

    /// The search calls this at each dead end. Returning true stops the search early, for example
    /// to restart it, and its failure then does not prove that the board is impossible.
    fn stops_at_dead_end(&mut self) -> bool {
        false
    }
}

pub(super) struct Search<'a> {
    pub(super) steps: &'a mut Steps,
    /// The keys of positions from which the moves cannot all be taken back.
    dead_ends: HashSet<Box<[u64]>>,
}

impl<'a> Search<'a> {
    pub(super) fn new(steps: &'a mut Steps) -> Self {
        Self { steps, dead_ends: HashSet::default() }
    }

    /// Clears the table of dead ends. Call this before searching a board whose stones are numbered
    /// differently, because the stored keys would then stand for other positions.
    pub(super) fn forget_dead_ends(&mut self) {
        self.dead_ends = HashSet::default();
    }

    /// Tries to take back all `count` stones, starting with one of `mover`'s. Returns the longest
    /// sequence of stones that it could take back, latest move first. Each stone is given as the
    /// number that the `Retraction` uses for it.
    pub(super) fn take_back(
        &mut self,
        stones: &mut impl Retraction,
        mut mover: Player,
        count: usize,
    ) -> Result<Vec<usize>, Unsettled> {
        let mut lifted = Vec::with_capacity(count + 1);
        let mut longest = Vec::new();
        let mut from = 0;
        while lifted.len() < count {
            if let Some(stone) = stones.next_to_try(mover, from) {
                self.steps.spend(1)?;
                if !stones.take_back_stone(mover, stone, self.steps)? {
                    from = stone + 1;
                } else if !self.dead_ends.is_empty() && self.dead_ends.contains(stones.key()) {
                    from = stones.put_back(mover, stone);
                } else {
                    lifted.push(stone);
                    mover = mover.opponent();
                    from = 0;
                }
                continue;
            }
            if lifted.len() > longest.len() {
                longest.clone_from(&lifted);
            }
            let Some(stone) = (if stones.stops_at_dead_end() { None } else { lifted.pop() }) else {
                return Ok(longest);
            };
            self.remember_dead_end(stones.key());
            mover = mover.opponent();
            from = stones.put_back(mover, stone);
        }
        Ok(lifted)
    }

    fn remember_dead_end(&mut self, key: &[u64]) {
        if self.dead_ends.len() * (size_of_val(key) + BYTES_PER_ENTRY) < MAX_DEAD_END_BYTES {
            self.dead_ends.insert(key.into());
        }
    }
}
