//! The move-ordering weights of the exhaustive search. They affect only how fast a result is found,
//! never the result itself.

use crate::games::rule::Rule;

/// The score that an open goal adds to each of its cells, indexed by the number of stones that the
/// goal lacks. The last entry also applies to goals that lack more.
pub(super) type Weights = [u32; 8];

/// The purpose for which moves are being ordered, which selects the weights.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    Attack,
    /// The defender is trying to stop every win within a limited number of moves.
    Defend,
    /// The defender is trying to prove that the attacker has no win of any length. These weights
    /// favour forcing moves, which lead to such a proof soonest.
    Hold,
    /// A side needs a reasonable move in an unsolved position, and balances attack with defence.
    Play,
}

/// The move-ordering weights for each [`Aim`]. In each pair, the first weights apply to the
/// attacker's goals and the second to the defender's.
#[derive(Clone, Copy)]
pub(super) struct Tuning {
    attack: [Weights; 2],
    /// The weights that replace `attack` when the attacker has many open goals, as on a large
    /// board.
    attack_with_many_goals: [Weights; 2],
    defend: [Weights; 2],
    hold: [Weights; 2],
    play: [Weights; 2],
}

/// The move-ordering weights for all rules except Renju. They were tuned on the benchmark's games,
/// and on openings of Gomoku and Qubic.
const USUAL: Tuning = Tuning {
    attack: [[0, 0, 580, 200, 40, 16, 6, 2], [0, 0, 400, 50, 16, 4, 2, 1]],
    // On a large, open board, a move that threatens to win at once gets a lower weight, because
    // such a threat is wasted unless more threats follow.
    attack_with_many_goals: [[0, 0, 200, 200, 56, 16, 6, 2], [0, 0, 400, 50, 16, 4, 2, 1]],
    defend: [[0, 0, 800, 200, 80, 32, 12, 4], [0, 0, 100, 60, 20, 8, 2, 1]],
    hold: [[0, 0, 200, 120, 80, 40, 16, 6], [0, 0, 290, 70, 12, 12, 4, 1]],
    play: [[0, 0, 60, 130, 40, 10, 3, 1], [0, 0, 400, 110, 32, 8, 2, 1]],
};

/// The move-ordering weights for Renju. They were tuned on published puzzles, which are won by a
/// series of threats, though rarely by the most obvious ones.
const RENJU: Tuning = Tuning {
    attack: [USUAL.attack[0], [0, 0, 400, 50, 8, 4, 2, 1]],
    attack_with_many_goals: [[0, 0, 800, 200, 90, 16, 6, 2], [0, 0, 400, 50, 8, 4, 2, 1]],
    defend: [USUAL.defend[0], [0, 0, 900, 60, 10, 8, 2, 1]],
    ..USUAL
};

impl Tuning {
    pub(super) fn for_rule(rule: Rule) -> Self {
        if rule.has_fouls() { RENJU } else { USUAL }
    }

    pub(super) fn weights(&self, aim: Aim, has_many_goals: bool) -> [Weights; 2] {
        match aim {
            Aim::Attack if has_many_goals => self.attack_with_many_goals,
            Aim::Attack => self.attack,
            Aim::Defend => self.defend,
            Aim::Hold => self.hold,
            Aim::Play => self.play,
        }
    }
}
