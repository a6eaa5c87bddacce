//! Taking moves back under standard, caro and Renju. Any stone can be lifted, unless that leaves a
//! winning run, or the stone was a foul.
//!
//! Few stones have a part in such a refusal. Those that have had one are *involved*, and are tried in
//! every order. The others are *bystanders*: any of them is as good as another of its colour, so they
//! are lifted in one fixed order. At first all stones are bystanders. If a search fails after a
//! refusal has involved one of them, it starts again.

use std::ops::{ControlFlow, Range};

use super::search::{Path, Search, Stones};
use crate::games::renju;
use crate::games::steps::{Steps, Unsettled};
use crate::games::winning_runs::WinningRuns;
use crate::grid::board::{Board, first_set_bit};
use crate::grid::geometry::{Direction, Point};
use crate::grid::player::Player;
use crate::grid::run::Run;
use crate::judge::scan::{Scanner, run_through};

/// Takes back as many moves as it can from `board` without the stone `last`. The first is `mover`'s.
/// There is no path if the game is over even without that stone.
pub(super) fn take_back(
    board: &Board,
    last: Option<Point>,
    mover: Player,
    winning_runs: WinningRuns,
    search: &mut Search<'_>,
) -> Result<Option<Path>, Unsettled> {
    let mut start = board.clone();
    last.into_iter().for_each(|last| start.put(last, None));
    search.steps.spend(start.total())?;
    let long_runs = long_runs(&start, winning_runs.length);
    if long_runs.iter().any(|&run| winning_runs.ends_game(&start, run)) {
        return Ok(None);
    }
    let mut near_long_runs = Board::new(start.size());
    long_runs.iter().for_each(|&run| add_stones(run, &start, &mut near_long_runs));
    let mut involved = Board::new(start.size());
    loop {
        search.steps.spend(start.total())?;
        search.forget_dead_ends();
        let mut lines = Lines::new(&start, winning_runs, &near_long_runs, &mut involved);
        let numbers = search.take_back(&mut lines, mover, start.total())?;
        if numbers.len() == start.total() || !lines.may_have_missed_a_stone() {
            return Ok(Some(numbers.iter().map(|&stone| board.bit(lines.points[stone])).collect()));
        }
    }
}

/// The runs of `length` or more.
pub(super) fn long_runs(board: &Board, length: usize) -> Vec<Run> {
    let mut runs = Vec::new();
    let _ = Scanner::default().find_runs(board, length, &mut |run| {
        runs.push(run);
        ControlFlow::Continue(())
    });
    runs
}

/// The stones during one search.
struct Lines<'a> {
    winning_runs: WinningRuns,
    /// The position that the search starts from.
    start: &'a Board,
    /// The stones in its runs of the win length or more, and just past their ends. Lifting any other
    /// stone leaves no winning run.
    near_long_runs: &'a Board,
    /// The position that it has reached.
    board: Board,
    /// The point of each stone, by its number.
    points: Vec<Point>,
    /// For each player, the numbers of all its stones.
    numbers: [Range<usize>; 2],
    /// For each player, the numbers of the stones that were bystanders when the search began.
    bystanders: [Range<usize>; 2],
    /// A bit for each number, which is set while that stone is on the board.
    present: Vec<u64>,
    /// The involved stones. It grows during the search.
    involved: &'a mut Board,
    involved_at_first: usize,
}

impl<'a> Lines<'a> {
    fn new(
        start: &'a Board,
        winning_runs: WinningRuns,
        near_long_runs: &'a Board,
        involved: &'a mut Board,
    ) -> Self {
        let mut points = Vec::with_capacity(start.total());
        let (mut numbers, mut bystanders) = ([0..0, 0..0], [0..0, 0..0]);
        for player in Player::BOTH {
            // An involved stone is best lifted as soon as it can be. But in Renju, White's stones
            // keep Black's moves from being fouls, so they are best left as long as possible.
            let are_shields = winning_runs.rule.has_fouls() && player != winning_runs.starter;
            let first = points.len();
            points.extend(involved.stones(player).filter(|_| !are_shields));
            let first_bystander = points.len();
            points.extend(start.stones(player).filter(|&point| involved.get(point).is_none()));
            bystanders[player as usize] = first_bystander..points.len();
            points.extend(involved.stones(player).filter(|_| are_shields));
            numbers[player as usize] = first..points.len();
        }
        Self {
            winning_runs,
            start,
            near_long_runs,
            board: start.clone(),
            present: vec![u64::MAX; points.len().div_ceil(64)],
            points,
            numbers,
            bystanders,
            involved_at_first: involved.total(),
            involved,
        }
    }

    /// Whether `player`'s stone on `point` was a foul. If so, all stones that had a part are involved.
    fn is_foul(
        &mut self,
        player: Player,
        point: Point,
        steps: &mut Steps,
    ) -> Result<bool, Unsettled> {
        if !self.winning_runs.rule.has_fouls() || player != self.winning_runs.starter {
            return Ok(false);
        }
        let board = &mut self.board;
        if renju::forbidden_move(board, player, point, |run| steps.spend_on(run))?.is_none() {
            return Ok(false);
        }
        // A search that will start again anyway learns little from one stone's second refusal.
        if self.may_have_missed_a_stone() && self.involved.get(point).is_some() {
            return Ok(true);
        }
        // Fouls are rare, so it is cheaper to look again than to note every run the first time.
        renju::forbidden_move(&mut self.board, player, point, |run| {
            add_stones(run, self.start, self.involved);
            steps.spend_on(run)
        })?;
        Ok(true)
    }

    /// Whether a run that ends at the free `point` wins. If so, its stones are involved.
    fn is_next_to_win(&mut self, point: Point, steps: &mut Steps) -> Result<bool, Unsettled> {
        for direction in Direction::ALL {
            for neighbour in [-1, 1].map(|sign| point.step(direction, sign)) {
                let Some(owner) = self.board.get(neighbour) else { continue };
                let run = run_through(&self.board, owner, neighbour, direction);
                steps.spend_on(run)?;
                if self.winning_runs.wins(&self.board, run) {
                    add_stones(run, self.start, self.involved);
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

/// Adds to `stones` those that `start` has in `run` and just past its ends. They are all that
/// the run depends on.
fn add_stones(run: Run, start: &Board, stones: &mut Board) {
    for point in run.points().chain(run.beyond()) {
        stones.set(point, start.get(point));
    }
}

impl Stones for Lines<'_> {
    fn next_to_try(&self, player: Player, from: usize) -> Option<usize> {
        let numbers = &self.numbers[player as usize];
        let word = |index: usize| self.present.get(index).copied();
        first_set_bit(word, from.max(numbers.start)).filter(|stone| numbers.contains(stone))
    }

    fn lift(&mut self, player: Player, stone: usize, steps: &mut Steps) -> Result<bool, Unsettled> {
        let point = self.points[stone];
        if self.is_foul(player, point, steps)? {
            return Ok(false);
        }
        self.board.put(point, None);
        self.present[stone / 64] ^= 1 << (stone % 64);
        if self.near_long_runs.get(point).is_some() && self.is_next_to_win(point, steps)? {
            self.put_back(player, stone);
            return Ok(false);
        }
        Ok(true)
    }

    fn put_back(&mut self, player: Player, stone: usize) -> usize {
        self.board.put(self.points[stone], Some(player));
        self.present[stone / 64] ^= 1 << (stone % 64);
        // If one bystander leads to a dead end, so does every other.
        let bystanders = &self.bystanders[player as usize];
        if bystanders.contains(&stone) { bystanders.end } else { stone + 1 }
    }

    fn key(&self) -> &[u64] {
        &self.present
    }

    fn may_have_missed_a_stone(&self) -> bool {
        self.involved.total() > self.involved_at_first
    }
}
