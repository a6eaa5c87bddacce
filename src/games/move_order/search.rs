//! Takes back the moves of an unfinished game, depth first, and remembers the dead ends.

use foldhash::HashSet;

use crate::games::steps::{Steps, Unsettled};
use crate::grid::board::Word;
use crate::grid::player::Player;

/// Stones in the order in which they are taken back, each as its bit on the board.
pub(super) type Path = Vec<usize>;

/// The dead ends may take about so many bytes. Later ones are not remembered, which costs only time.
const MAX_BYTES: usize = 64 << 20;

/// What a dead end takes besides its key: its slot in the table, and the allocator's share.
const BYTES_PER_ENTRY: usize = 48;

// All 7⁷ positions of a 6×7 board under gravity fit, which the bound on its steps relies on.
const _: () = assert!(7_usize.pow(7) * (size_of::<Word>() + BYTES_PER_ENTRY) < MAX_BYTES);

/// One rule's way of taking the moves of a position back. Each stone has a number, and they are tried in
/// the order of their numbers.
pub(super) trait Retraction {
    /// The first stone of `player`, from number `from` on, that is worth trying.
    fn next_to_try(&self, player: Player, from: usize) -> Option<usize>;

    /// Lifts `stone`, if `player` can have just played it. Says whether it did.
    fn lift(&mut self, player: Player, stone: usize, steps: &mut Steps) -> Result<bool, Unsettled>;

    /// Puts back the stone that was lifted last. Returns the number from which to go on trying.
    fn put_back(&mut self, player: Player, stone: usize) -> usize;

    /// Words that tell this position from every other.
    fn key(&self) -> &[u64];

    /// Is told of a dead end, and says whether the search is to stop there, with nothing proved.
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

    /// Call it before a search whose keys mean something else.
    pub(super) fn forget_dead_ends(&mut self) {
        self.dead_ends = HashSet::default();
    }

    /// Tries to take back all `count` stones, of which `mover` played the last. Returns the numbers of
    /// as many as can be taken back, in order.
    pub(super) fn take_back(
        &mut self,
        stones: &mut impl Retraction,
        mut mover: Player,
        count: usize,
    ) -> Result<Vec<usize>, Unsettled> {
        let (mut lifted, mut longest) = (Vec::with_capacity(count + 1), Vec::new());
        let mut from = 0;
        while lifted.len() < count {
            if let Some(stone) = stones.next_to_try(mover, from) {
                self.steps.spend(1)?;
                if !stones.lift(mover, stone, self.steps)? {
                    from = stone + 1;
                } else if !self.dead_ends.is_empty() && self.dead_ends.contains(stones.key()) {
                    from = stones.put_back(mover, stone);
                } else {
                    lifted.push(stone);
                    (mover, from) = (mover.opponent(), 0);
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
        if self.dead_ends.len() * (size_of_val(key) + BYTES_PER_ENTRY) < MAX_BYTES {
            self.dead_ends.insert(key.into());
        }
    }
}
