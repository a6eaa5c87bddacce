//! Three men's morris: each side places three stones on 3×3, and then moves one a turn.
//!
//! It has so few states that they are all walked from the start, once.

use std::collections::HashMap;
use std::sync::OnceLock;

use super::judgment::{Goal, Judgment, Move};
use super::move_error::MoveError;
use crate::grid::board::{Board, set_bits};
use crate::grid::geometry::{Point, Size};
use crate::grid::player::{Player, Turn};
use crate::judge::rules::{Facts, Lines};
use crate::judge::ruling::{Reason, Ruling};

/// Each side has so many stones.
pub(super) const STONES: usize = 3;

/// The rows, the columns and the diagonals, as sets of cells in reading order.
const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// Where a stone may move in three men's morris.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Morris {
    /// To any free point.
    Anywhere,
    /// One step along one of the eight lines.
    Adjacent,
}

/// The stones of each side, and who moves.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub(crate) stones: [u16; 2],
    pub(crate) next: Player,
}

fn bit(point: Point) -> u16 {
    1 << (3 * (point.row - 1) + point.col - 1)
}

fn points(cells: u16) -> impl Iterator<Item = Point> {
    set_bits(cells.into()).map(|cell| Point::new(cell / 3 + 1, cell % 3 + 1))
}

impl State {
    pub(crate) fn of(board: &Board, next: Player) -> Self {
        Self { stones: Player::BOTH.map(|player| board.stones(player).map(bit).sum()), next }
    }

    /// Every way to put stones on the board, with either side to move.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let boards = (0..=0o777).flat_map(|x| (0..=0o777).map(move |o| [x, o]));
        let boards = boards.filter(|[x, o]| x & o == 0);
        boards.flat_map(|stones| Player::BOTH.map(|next| Self { stones, next }))
    }

    pub(crate) fn has_won(self, player: Player) -> bool {
        LINES.iter().any(|line| line & !self.stones[player as usize] == 0)
    }

    /// The state on the other side of `step`, which `mover` makes or takes back.
    fn toggled(mut self, mover: Player, step: Move) -> Self {
        self.stones[mover as usize] ^= step.from.map_or(0, bit) | bit(step.to);
        Self { next: self.next.opponent(), ..self }
    }

    pub(crate) fn after(self, step: Move) -> Self {
        self.toggled(self.next, step)
    }

    /// The states before it in the game that came to it by `moves`, the latest first.
    pub(super) fn earlier(self, moves: &[Move]) -> impl Iterator<Item = Self> {
        moves.iter().rev().scan(self, |state, &step| {
            *state = state.toggled(state.next.opponent(), step);
            Some(*state)
        })
    }

    /// How often it has stood in the game that came to it by `moves`.
    pub(super) fn times_seen(self, moves: &[Move]) -> usize {
        1 + self.earlier(moves).filter(|&state| state == self).count()
    }
}

/// Every state that a game reaches, with the moves that lead straight to it: first, the last one of
/// a shortest game.
pub(crate) type Reached = HashMap<State, Vec<Move>>;

impl Morris {
    /// Why `step`, between points of the board and to a free one, is no move in `state`.
    pub(super) fn check(self, state: State, step: Move) -> Result<(), MoveError> {
        let own = state.stones[state.next as usize];
        match (step.from, own.count_ones() as usize >= STONES) {
            (None, false) => Ok(()),
            (None, true) => Err(MoveError::NoStoneLeft),
            (Some(_), false) => Err(MoveError::TooEarly),
            (Some(from), true) if own & bit(from) == 0 => Err(MoveError::NotOwnStone),
            (Some(from), true) => {
                let (both, to) = (bit(from) | bit(step.to), step.to);
                let is_near = from.row.abs_diff(to.row) <= 1 && from.col.abs_diff(to.col) <= 1;
                let is_step = is_near && LINES.iter().any(|line| line & both == both);
                if is_step || self == Self::Anywhere { Ok(()) } else { Err(MoveError::NotAdjacent) }
            }
        }
    }

    /// None once the game is won.
    pub(crate) fn moves(self, state: State) -> impl Iterator<Item = Move> {
        let is_over = state.has_won(state.next.opponent());
        let free = if is_over { 0 } else { 0o777 & !(state.stones[0] | state.stones[1]) };
        let froms = [None].into_iter().chain(points(state.stones[state.next as usize]).map(Some));
        let steps = froms.flat_map(move |from| points(free).map(move |to| Move { from, to }));
        steps.filter(move |&step| self.check(state, step).is_ok())
    }

    pub(crate) fn reached(self, starter: Player) -> &'static Reached {
        static WALKS: [[OnceLock<Reached>; 2]; 2] = [const { [const { OnceLock::new() }; 2] }; 2];
        WALKS[self as usize][starter as usize].get_or_init(|| {
            let mut queue = vec![State { stones: [0; 2], next: starter }];
            let (mut reached, mut done) = (Reached::from([(queue[0], Vec::new())]), 0);
            while let Some(&state) = queue.get(done) {
                for step in self.moves(state) {
                    let ways = reached.entry(state.after(step)).or_default();
                    queue.extend(ways.is_empty().then(|| state.after(step)));
                    ways.push(step);
                }
                done += 1;
            }
            reached
        })
    }

    /// The states of `board` that a game reaches, each with that game's starter.
    fn states(self, first: Turn, board: &Board) -> impl Iterator<Item = (Player, State)> {
        let starters = Player::BOTH.into_iter().filter(move |&starter| first.allows(starter));
        let states = starters.flat_map(|starter| {
            [starter, starter.opponent()].map(|next| (starter, State::of(board, next)))
        });
        states.filter(move |(starter, state)| self.reached(*starter).contains_key(state))
    }

    pub(super) fn judge(self, first: Turn, board: &Board) -> Judgment {
        debug_assert_eq!(board.size(), Size::TIC_TAC_TOE);
        let impossible = |reason| Ruling::Impossible { reason, runs: Vec::new() };
        let too_many = Player::BOTH.into_iter().find(|&player| board.count(player) > STONES);
        if let Some(reason) =
            Facts::of(board, [Lines::None; 2]).decide(first).err().or(too_many.map(Reason::TooMany))
        {
            return impossible(reason).into();
        }
        let winners =
            Player::BOTH.into_iter().filter(|&player| State::of(board, player).has_won(player));
        let goals: Vec<Goal> =
            winners.map(|player| Goal { player, points: board.stones(player).collect() }).collect();
        let states = || self.states(first, board);
        let ruling = match goals[..] {
            [Goal { player: winner, .. }] => {
                let ways = states().flat_map(|(starter, state)| &self.reached(starter)[&state]);
                let last_moves = points(ways.fold(0, |cells, step| cells | bit(step.to))).collect();
                Ruling::Won { winner, runs: Vec::new(), last_moves }
            }
            [] => {
                let turns = states().map(|(_, state)| Turn::from(state.next));
                Ruling::InProgress {
                    next: turns
                        .reduce(|a, b| if a == b { a } else { Turn::Either })
                        .unwrap_or(first),
                }
            }
            _ => impossible(Reason::BothWin),
        };
        Judgment { goals, ..ruling.into() }
    }

    /// A short game that reaches `board`, if any does.
    pub(super) fn witness(self, first: Turn, board: &Board) -> Option<Vec<Move>> {
        let (starter, mut state) = self.states(first, board).next()?;
        let mut moves = Vec::new();
        while let Some(&step) = self.reached(starter)[&state].first() {
            state = state.toggled(state.next.opponent(), step);
            moves.push(step);
        }
        moves.reverse();
        Some(moves)
    }
}
