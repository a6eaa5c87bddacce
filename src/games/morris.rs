//! Three men's morris: each player places three stones on a 3×3 board, and then moves one stone per
//! turn.
//!
//! The game has so few states that all reachable ones are enumerated once, on first use.

use std::collections::HashMap;
use std::sync::OnceLock;

use super::judgment::{Goal, Judgment, Move};
use super::move_error::MoveError;
use crate::grid::board::{Board, set_bits};
use crate::grid::geometry::{Point, Size};
use crate::grid::player::{Player, Turn};
use crate::judge::rules::{BoardSummary, WinningLines};
use crate::judge::ruling::{Reason, Ruling};

/// The number of stones that each player has in morris.
pub(super) const STONES_PER_PLAYER: usize = 3;

/// The three rows, three columns and two diagonals as bitboards, with one bit per cell in reading
/// order. Each octal digit is one row.
const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// Where a stone may move in three men's morris.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Morris {
    /// A stone may move to any empty point.
    Anywhere,
    /// A stone may move one step along a row, a column or one of the two long diagonals.
    Adjacent,
}

/// A morris position: a bitboard of each player's stones, and the player to move.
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

    /// Returns every arrangement of stones on the board, legal or not, with each player to move.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let boards = (0..=0o777).flat_map(|x| (0..=0o777).map(move |o| [x, o]));
        let boards = boards.filter(|[x, o]| x & o == 0);
        boards.flat_map(|stones| Player::BOTH.map(|next| Self { stones, next }))
    }

    pub(crate) fn has_won(self, player: Player) -> bool {
        LINES.iter().any(|line| line & !self.stones[player as usize] == 0)
    }

    /// Returns the state after `mover` makes the move `step`. If `step` was the last move, returns
    /// the state before it instead. One XOR on the bitboard does either, and the turn changes both
    /// ways.
    fn toggled(mut self, mover: Player, step: Move) -> Self {
        self.stones[mover as usize] ^= step.from.map_or(0, bit) | bit(step.to);
        Self { next: self.next.opponent(), ..self }
    }

    pub(crate) fn after(self, step: Move) -> Self {
        self.toggled(self.next, step)
    }

    /// Returns the earlier states of a game that reached this state by `moves`, latest first.
    pub(super) fn earlier_states(self, moves: &[Move]) -> impl Iterator<Item = Self> {
        moves.iter().rev().scan(self, |state, &step| {
            *state = state.toggled(state.next.opponent(), step);
            Some(*state)
        })
    }

    /// Returns how often this state has occurred, including now, in a game that reached it by
    /// `moves`.
    pub(super) fn times_seen(self, moves: &[Move]) -> usize {
        1 + self.earlier_states(moves).filter(|&state| state == self).count()
    }
}

/// A map from each reachable state to all moves that lead directly to it. The first move in each
/// list is the last move of a shortest game that reaches the state.
pub(crate) type ReachableStates = HashMap<State, Vec<Move>>;

impl Morris {
    /// Checks that `step` is legal in `state`. The caller must have checked that its points are on
    /// the board and that its destination is empty.
    pub(super) fn check(self, state: State, step: Move) -> Result<(), MoveError> {
        let own = state.stones[state.next as usize];
        match (step.from, own.count_ones() as usize >= STONES_PER_PLAYER) {
            (None, false) => Ok(()),
            (None, true) => Err(MoveError::NoStoneLeft),
            (Some(_), false) => Err(MoveError::TooEarly),
            (Some(from), true) if own & bit(from) == 0 => Err(MoveError::NotOwnStone),
            (Some(from), true) => {
                let to = step.to;
                let both_ends = bit(from) | bit(to);
                let is_near = from.row.abs_diff(to.row) <= 1 && from.col.abs_diff(to.col) <= 1;
                let is_step = is_near && LINES.iter().any(|line| line & both_ends == both_ends);
                if is_step || self == Self::Anywhere { Ok(()) } else { Err(MoveError::NotAdjacent) }
            }
        }
    }

    /// Returns the legal moves in `state`. There are none once the game is won.
    pub(crate) fn moves(self, state: State) -> impl Iterator<Item = Move> {
        let is_over = state.has_won(state.next.opponent());
        let free = if is_over { 0 } else { 0o777 & !(state.stones[0] | state.stones[1]) };
        let origins = [None].into_iter().chain(points(state.stones[state.next as usize]).map(Some));
        let steps = origins.flat_map(move |from| points(free).map(move |to| Move { from, to }));
        steps.filter(move |&step| self.check(state, step).is_ok())
    }

    /// Returns all states that are reachable when `starter` moves first. They are found by a
    /// breadth-first search on the first call, and then cached.
    pub(crate) fn reached(self, starter: Player) -> &'static ReachableStates {
        static CACHE: [[OnceLock<ReachableStates>; 2]; 2] =
            [const { [const { OnceLock::new() }; 2] }; 2];
        CACHE[self as usize][starter as usize].get_or_init(|| {
            let mut queue = vec![State { stones: [0; 2], next: starter }];
            let mut reached = ReachableStates::from([(queue[0], Vec::new())]);
            let mut expanded = 0;
            while let Some(&state) = queue.get(expanded) {
                for step in self.moves(state) {
                    let incoming_moves = reached.entry(state.after(step)).or_default();
                    queue.extend(incoming_moves.is_empty().then(|| state.after(step)));
                    incoming_moves.push(step);
                }
                expanded += 1;
            }
            reached
        })
    }

    /// Returns each reachable state that has the stones of `board`, paired with the player who
    /// started the game that reaches it.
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
        let too_many =
            Player::BOTH.into_iter().find(|&player| board.count(player) > STONES_PER_PLAYER);
        if let Some(reason) = BoardSummary::of(board, [WinningLines::None; 2])
            .decide(first)
            .err()
            .or(too_many.map(Reason::TooMany))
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
                let incoming_moves =
                    states().flat_map(|(starter, state)| &self.reached(starter)[&state]);
                let last_moves =
                    points(incoming_moves.fold(0, |cells, step| cells | bit(step.to))).collect();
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

    /// Returns the moves of a short game that reaches `board`, or `None` if no game does.
    pub(super) fn moves_reaching(self, first: Turn, board: &Board) -> Option<Vec<Move>> {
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
