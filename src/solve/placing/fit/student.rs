//! Learns one set of weights from lessons, by Adam (Kingma and Ba, 2015).

use fearless_simd::{Level, dispatch};

use super::dice::Dice;
use super::gradient::add_gradient;
use super::lessons::Lesson;
use crate::games::variant::Variant;
use crate::grid::player::Player;
use crate::solve::placing::board::SearchBoard;
use crate::solve::placing::network::forward::Activations;
use crate::solve::placing::network::patterns::Patterns;
use crate::solve::placing::network::vector::{LANES, Vector};
use crate::solve::placing::network::weights::{Message, Weights};

const BATCHES_PER_ROUND: usize = 1500;
const LESSONS_PER_BATCH: usize = 64;

/// How much of the two running means is kept in each step.
const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.995;

const WEIGHT_DECAY: f32 = 0.01;

pub(super) struct Student {
    pub(super) weights: Weights,
    pub(super) lessons: Vec<Lesson>,
    /// The running means of the gradient, and of its square.
    mean: Weights,
    square: Weights,
    steps: i32,
    dice: Dice,
}

impl Student {
    /// It starts with random weights.
    pub(super) fn new(mut dice: Dice) -> Self {
        let mut noise =
            |size: f32| Vector(std::array::from_fn(|_| (dice.fraction() * 2.0 - 1.0) * size));
        let mut weights = Weights::ZERO;
        weights.vectors().for_each(|vector| *vector = noise((3.0 / LANES as f32).sqrt()));
        weights.patterns.as_flattened_mut().fill_with(|| noise(0.2));
        weights.messages.fill_with(|| Message {
            scale: noise(0.5),
            bias: noise(0.2),
            output_scale: noise(0.2),
        });
        Self {
            weights,
            lessons: Vec::new(),
            mean: Weights::ZERO,
            square: Weights::ZERO,
            steps: 0,
            dice,
        }
    }

    /// Learns for one round. It draws from the last third of the lessons, since worse weights made the earlier ones.
    pub(super) fn learn(&mut self, games: &[Variant], rate: f32) {
        let mut boards = Vec::from_iter(games.iter().map(SearchBoard::new));
        let mut patterns = Vec::from_iter(boards.iter().map(Patterns::new));
        let (level, mut found, count) = (Level::new(), Activations::default(), self.lessons.len());
        for _ in 0..BATCHES_PER_ROUND {
            let (weights, mut change) = (&self.weights, Weights::ZERO);
            for _ in 0..LESSONS_PER_BATCH {
                let lesson = &self.lessons[count - 1 - self.dice.below(count.div_ceil(3))];
                let (board, patterns) = (&mut boards[lesson.game], &mut patterns[lesson.game]);
                board.set_stones(lesson.stones);
                dispatch!(level, simd => patterns.update(simd, board));
                dispatch!(level, _simd => found.work_out(board, Player::X, patterns, weights));
                dispatch!(level, _simd => add_gradient(lesson, board, patterns, &found, weights, &mut change));
            }
            self.step(change, rate);
        }
    }

    fn step(&mut self, mut gradient: Weights, rate: f32) {
        self.steps += 1;
        // Both means start at 0, which this makes up for.
        let rate = rate * (1.0 - SQUARE_DECAY.powi(self.steps)).sqrt()
            / (1.0 - MEAN_DECAY.powi(self.steps));
        // A pattern that never occurs would decay to subnormal numbers, on which a processor is slow.
        let flushed = |number: f32| if number.abs() < 1e-20 { 0.0 } else { number };
        let blend = |old: Vector, new: Vector, decay: f32| {
            old.zip(new, |old, new| flushed(decay * old + (1.0 - decay) * new))
        };
        let means = self.mean.vectors().zip(self.square.vectors());
        for ((weight, &mut gradient), (mean, square)) in
            self.weights.vectors().zip(gradient.vectors()).zip(means)
        {
            (*mean, *square) = (
                blend(*mean, gradient, MEAN_DECAY),
                blend(*square, gradient * gradient, SQUARE_DECAY),
            );
            let change = mean.zip(*square, |mean, square| -rate * mean / (square.sqrt() + 1e-4));
            *weight = *weight * (1.0 - rate * WEIGHT_DECAY) + change;
        }
    }
}
