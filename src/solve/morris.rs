//! Solves morris backwards from its ends. What is never reached so is a draw.

use std::collections::HashMap;

use super::budget::Budget;
use super::cells::Cell;
use super::questions::{Engine, Value};
use super::steps::{Link, Reply, Steps, Strategy};
use crate::games::judgment::Move;
use crate::games::morris::{Morris, State};
use crate::games::position::Position;
use crate::games::symmetry::Permutation;
use crate::grid::geometry::Size;
use crate::grid::player::Player;

pub(super) struct Backwards {
    morris: Morris,
    /// For each state that is no draw, the plies to the end with best play. The side to move wins
    /// if they are odd.
    plies: HashMap<State, u32>,
    budget: Budget,
    steps: Steps,
}

impl Backwards {
    pub(super) fn new(morris: Morris, starter: Player) -> Self {
        let states = || morris.reached(starter).keys().copied();
        let mut plies: HashMap<State, u32> =
            states().filter(|it| it.has_won(it.next.opponent())).map(|it| (it, 0)).collect();
        for round in 1.. {
            let is_settled = |state: &State| {
                let mut after = morris
                    .moves(*state)
                    .map(|step| plies.get(&state.after(step)).map(|plies| plies % 2));
                if round % 2 == 1 {
                    after.any(|it| it == Some(0))
                } else {
                    after.all(|it| it == Some(1))
                }
            };
            let settled: Vec<State> =
                states().filter(|it| !plies.contains_key(it)).filter(is_settled).collect();
            if settled.is_empty() {
                break;
            }
            plies.extend(settled.into_iter().map(|state| (state, round)));
        }
        Self { morris, plies, budget: Budget::default(), steps: Steps::default() }
    }

    /// The fastest win, or else a draw, or else the slowest loss.
    fn best(&self, state: State) -> Option<Move> {
        self.morris.moves(state).min_by_key(|&step| match self.plies.get(&state.after(step)) {
            Some(&plies) if plies % 2 == 0 => (0, plies),
            None => (1, 0),
            Some(&plies) => (2, u32::MAX - plies),
        })
    }

    /// Writes the step of each state that the strategy of `player` meets. They link to each other
    /// by their places in the queue, and so may form cycles.
    fn strategy(&mut self, start: State, player: Player, wins: bool) -> Option<Strategy> {
        let (first, mut queue) = (self.steps.len(), vec![start]);
        let (mut places, mut done) = (HashMap::from([(start, 0)]), 0);
        while let Some(&state) = queue.get(done).filter(|_| self.steps.are_kept()) {
            let mut link = |step: Move| {
                let after = state.after(step);
                if after.has_won(state.next) {
                    return Link::NONE;
                }
                let place = places.entry(after).or_insert_with(|| {
                    queue.push(after);
                    queue.len() as u32 - 1
                });
                Link::to(first + *place, 0, 0)
            };
            if state.next == player {
                let step = self.best(state)?;
                self.steps.play(code(step), link(step), &mut self.budget).ok()?;
            } else {
                let reply = |step| Reply::to(code(step), link(step));
                self.steps
                    .replies(&Vec::from_iter(self.morris.moves(state).map(reply)), &mut self.budget)
                    .ok()?;
            }
            done += 1;
        }
        Some(Strategy { player, wins, root: Link::to(first, 0, 0) })
    }
}

fn code(Move { from, to }: Move) -> Cell {
    Steps::code(from.map(|from| Size::TIC_TAC_TOE.index(from)), Size::TIC_TAC_TOE.index(to))
}

impl Engine for Backwards {
    fn restart(&mut self, budget: Budget, keeps_proof: bool, _: usize) {
        (self.budget, self.steps) = (budget, Steps::new(keeps_proof));
    }

    fn budget(&mut self) -> &mut Budget {
        &mut self.budget
    }

    fn value_favouring(&mut self, position: &Position, mover: Player, _: Player) -> Option<Value> {
        self.budget.count_node().ok()?;
        let state = State::of(position.board(), mover);
        let winner = self
            .plies
            .get(&state)
            .map(|plies| if plies % 2 == 1 { mover } else { mover.opponent() });
        let players =
            Player::BOTH.into_iter().filter(|&player| winner.is_none_or(|winner| winner == player));
        let strategies = players
            .map(|player| self.strategy(state, player, winner.is_some()))
            .collect::<Option<_>>()?;
        Some(Value { winner, best: self.best(state)?, strategies })
    }

    fn shortest(&mut self, position: &Position, mover: Player, _: Player) -> Option<(u32, Move)> {
        let state = State::of(position.board(), mover);
        Some((self.plies.get(&state)?.div_ceil(2), self.best(state)?))
    }

    fn sensible(&mut self, position: &Position, mover: Player, excluded: &[Move]) -> Option<Move> {
        self.best(State::of(position.board(), mover)).filter(|best| !excluded.contains(best))
    }

    fn equals(&mut self, position: &Position, mover: Player, step: Move) -> Vec<Move> {
        let state = State::of(position.board(), mover);
        let plies_after = |step| self.plies.get(&state.after(step));
        self.morris.moves(state).filter(|&other| plies_after(other) == plies_after(step)).collect()
    }

    fn take_steps(&mut self) -> (Steps, Vec<Permutation>) {
        (std::mem::take(&mut self.steps), Vec::new())
    }
}
