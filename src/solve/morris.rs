//! Solves three men's morris by retrograde analysis, which works backwards from the won positions.
//! Any position that the analysis never reaches is a draw.

use std::collections::HashMap;

use super::budget::Budget;
use super::cells::Cell;
use super::engine::{Engine, Value, provers};
use super::request::Request;
use super::steps::{Link, ProofSteps, RawProof, Reply, Strategy};
use crate::games::judgment::Move;
use crate::games::morris::{Morris, State};
use crate::games::position::Position;
use crate::games::variant::Variant;
use crate::grid::geometry::Size;
use crate::grid::player::Player;

pub(super) struct Retrograde {
    morris: Morris,
    /// For each state that is not a draw, the number of plies to the end of the game with best
    /// play. The side to move wins if the number is odd.
    plies: HashMap<State, u32>,
    budget: Budget,
}

impl Retrograde {
    pub(super) fn new(morris: Morris, variant: &Variant) -> Self {
        let all: Vec<State> = match variant.is_as_is() {
            true => State::all().filter(|state| !state.has_won(state.next)).collect(),
            false => morris.reached(variant.starter()).keys().copied().collect(),
        };
        let states = || all.iter().copied();
        let mut plies: HashMap<State, u32> =
            states().filter(|it| it.has_won(it.next.opponent())).map(|it| (it, 0)).collect();
        for round in 1.. {
            let is_settled = |state: &State| {
                let mut after = morris
                    .moves(*state)
                    .map(|step| plies.get(&state.after(step)).map(|plies| plies % 2))
                    .peekable();
                if round % 2 == 1 {
                    after.any(|it| it == Some(0))
                } else {
                    // A side that has no legal move draws, so a position counts as lost only if it
                    // has a move and every move loses.
                    after.peek().is_some() && after.all(|it| it == Some(1))
                }
            };
            let settled: Vec<State> =
                states().filter(|it| !plies.contains_key(it)).filter(is_settled).collect();
            if settled.is_empty() {
                break;
            }
            plies.extend(settled.into_iter().map(|state| (state, round)));
        }
        Self { morris, plies, budget: Budget::default() }
    }

    /// Returns the best move in `state`: the fastest win, or else a draw, or else the slowest loss.
    fn best(&self, state: State) -> Option<Move> {
        self.morris.moves(state).min_by_key(|&step| match self.plies.get(&state.after(step)) {
            Some(&plies) if plies % 2 == 0 => (0, plies),
            None => (1, 0),
            Some(&plies) => (2, u32::MAX - plies),
        })
    }

    /// Records a proof step for each position that can arise from `start` when `player` plays its
    /// best moves. A position gets its step number as soon as it is first reached, so a step can
    /// link to any other, even in a cycle.
    fn strategy(&mut self, start: State, player: Player, steps: &mut ProofSteps) -> Link {
        let first = steps.id_bound() as u32;
        let mut queue = vec![start];
        let mut indices = HashMap::from([(start, 0)]);
        let mut done = 0;
        while let Some(&state) = queue.get(done) {
            let mut link = |step: Move| {
                let after = state.after(step);
                if after.has_won(state.next) {
                    return Link::NONE;
                }
                let index = indices.entry(after).or_insert_with(|| {
                    queue.push(after);
                    queue.len() as u32 - 1
                });
                Link::to(first + *index)
            };
            if state.next != player {
                let reply = |step| Reply::to(encode_move(step), link(step));
                steps.replies(
                    &Vec::from_iter(self.morris.moves(state).map(reply)),
                    &mut self.budget,
                );
            } else if let Some(step) = self.best(state) {
                steps.play(encode_move(step), link(step), &mut self.budget);
            } else {
                steps.no_move(&mut self.budget);
            }
            done += 1;
        }
        Link::to(first)
    }
}

fn encode_move(Move { from, to }: Move) -> Cell {
    ProofSteps::encode_move(
        from.map(|from| Size::TIC_TAC_TOE.index(from)),
        Size::TIC_TAC_TOE.index(to),
    )
}

impl Engine for Retrograde {
    fn restart(&mut self, budget: Budget, _: &Request) {
        self.budget = budget;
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
        Some(Value { winner, best: self.best(state) })
    }

    fn shortest(&mut self, position: &Position, mover: Player, _: Player) -> Option<(u32, Move)> {
        let state = State::of(position.board(), mover);
        Some((self.plies.get(&state)?.div_ceil(2), self.best(state)?))
    }

    fn unrefuted_move(
        &mut self,
        position: &Position,
        mover: Player,
        excluded: &[Move],
    ) -> Option<Move> {
        self.best(State::of(position.board(), mover)).filter(|best| !excluded.contains(best))
    }

    fn equivalent_moves(&mut self, position: &Position, mover: Player, step: Move) -> Vec<Move> {
        let state = State::of(position.board(), mover);
        let plies_after = |step| self.plies.get(&state.after(step));
        self.morris.moves(state).filter(|&other| plies_after(other) == plies_after(step)).collect()
    }

    fn prove(
        &mut self,
        position: &Position,
        mover: Player,
        winner: Option<Player>,
    ) -> Option<RawProof> {
        let state = State::of(position.board(), mover);
        let mut steps = ProofSteps::new(1);
        let strategy = |player| Strategy {
            player,
            wins: winner.is_some(),
            root: self.strategy(state, player, &mut steps),
        };
        let strategies = provers(winner).map(strategy).collect();
        steps.is_recording().then(|| RawProof { strategies, steps, symmetries: Vec::new() })
    }
}
