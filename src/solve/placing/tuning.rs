//! The numbers that order the moves of the exhaustive search. None of them can change a result, only how soon it is found.

use crate::games::rule::Rule;

/// What an open goal adds to the score of each of its cells, by the stones that it lacks.
pub(super) type Weights = [u32; 8];

/// What a move is chosen for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    Attack,
    /// To stop the attacks that take few moves.
    Defend,
    /// To make every attack hopeless soon, for which forcing moves serve best.
    Hold,
    /// To build and to block, where nothing is proved.
    Play,
}

/// Each pair of weights is for the attacker's goals, and then for the defender's.
#[derive(Clone, Copy)]
pub(super) struct Tuning {
    attack: [Weights; 2],
    /// For an attacker that has many open goals.
    spacious_attack: [Weights; 2],
    defend: [Weights; 2],
    hold: [Weights; 2],
    play: [Weights; 2],
}

/// These were tuned on the benchmark's games, and on openings of Gomoku and Qubic.
const USUAL: Tuning = Tuning {
    attack: [[0, 0, 580, 200, 40, 16, 6, 2], [0, 0, 400, 50, 16, 4, 2, 1]],
    // With room to spare, a threat that leads nowhere only spends itself.
    spacious_attack: [[0, 0, 200, 200, 56, 16, 6, 2], [0, 0, 400, 50, 16, 4, 2, 1]],
    defend: [[0, 0, 800, 200, 80, 32, 12, 4], [0, 0, 100, 60, 20, 8, 2, 1]],
    hold: [[0, 0, 200, 120, 80, 40, 16, 6], [0, 0, 290, 70, 12, 12, 4, 1]],
    play: [[0, 0, 60, 130, 40, 10, 3, 1], [0, 0, 400, 110, 32, 8, 2, 1]],
};

/// These were tuned on published puzzles. Their wins are made of threats, and seldom of the likeliest ones.
const RENJU: Tuning = Tuning {
    attack: [USUAL.attack[0], [0, 0, 400, 50, 8, 4, 2, 1]],
    spacious_attack: [[0, 0, 800, 200, 90, 16, 6, 2], [0, 0, 400, 50, 8, 4, 2, 1]],
    defend: [USUAL.defend[0], [0, 0, 900, 60, 10, 8, 2, 1]],
    ..USUAL
};

impl Tuning {
    pub(super) fn for_rule(rule: Rule) -> Self {
        if rule.has_fouls() { RENJU } else { USUAL }
    }

    pub(super) fn weights(&self, aim: Aim, has_many_goals: bool) -> [Weights; 2] {
        match aim {
            Aim::Attack if has_many_goals => self.spacious_attack,
            Aim::Attack => self.attack,
            Aim::Defend => self.defend,
            Aim::Hold => self.hold,
            Aim::Play => self.play,
        }
    }
}
