//! Trains the weights of one network with the Adam optimiser (Kingma and Ba, 2015).

use fearless_simd::{Level, dispatch};

use super::gradient::add_gradient;
use super::rng::Rng;
use super::samples::Sample;
use crate::games::variant::Variant;
use crate::grid::player::Player;
use crate::solve::placing::board::SearchBoard;
use crate::solve::placing::network::forward::Activations;
use crate::solve::placing::network::patterns::Patterns;
use crate::solve::placing::network::vector::{LANES, Vector};
use crate::solve::placing::network::weights::{Message, Weights};

const BATCHES_PER_ROUND: usize = 1500;
const SAMPLES_PER_BATCH: usize = 64;

/// Adam's decay rates for the running means of the gradient (β1) and of its square (β2).
const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.995;

const WEIGHT_DECAY: f32 = 0.01;

pub(super) struct Trainer {
    pub(super) weights: Weights,
    pub(super) samples: Vec<Sample>,
    /// Adam's running mean of the gradient.
    mean: Weights,
    /// Adam's running mean of the squared gradient.
    square: Weights,
    steps: i32,
    rng: Rng,
}

impl Trainer {
    /// Creates a trainer with randomly initialised weights.
    pub(super) fn new(mut rng: Rng) -> Self {
        let mut noise =
            |size: f32| Vector(std::array::from_fn(|_| (rng.fraction() * 2.0 - 1.0) * size));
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
            samples: Vec::new(),
            mean: Weights::ZERO,
            square: Weights::ZERO,
            steps: 0,
            rng,
        }
    }

    /// Trains for one round. Batches are drawn from the newest third of the samples, because older
    /// samples were generated with worse weights.
    pub(super) fn train(&mut self, games: &[Variant], rate: f32) {
        let mut boards = Vec::from_iter(games.iter().map(SearchBoard::new));
        let mut patterns = Vec::from_iter(boards.iter().map(Patterns::new));
        let level = Level::new();
        let mut activations = Activations::default();
        let count = self.samples.len();
        for _ in 0..BATCHES_PER_ROUND {
            let weights = &self.weights;
            let mut gradients = Weights::ZERO;
            for _ in 0..SAMPLES_PER_BATCH {
                let sample = &self.samples[count - 1 - self.rng.below(count.div_ceil(3))];
                let board = &mut boards[sample.game];
                let patterns = &mut patterns[sample.game];
                board.set_stones(sample.stones);
                dispatch!(level, simd => patterns.update(simd, board));
                dispatch!(level, _simd => activations.forward(board, Player::X, patterns, weights));
                dispatch!(level, _simd => add_gradient(sample, board, patterns, &activations, weights, &mut gradients));
            }
            self.step(gradients, rate);
        }
    }

    fn step(&mut self, mut gradient: Weights, rate: f32) {
        self.steps += 1;
        // Apply Adam's bias correction, which compensates for both running means starting at 0.
        let rate = rate * (1.0 - SQUARE_DECAY.powi(self.steps)).sqrt()
            / (1.0 - MEAN_DECAY.powi(self.steps));
        // Flush tiny values to zero. The running means for an input that never occurs would
        // otherwise decay to subnormal floats, which are slow.
        let flushed = |number: f32| if number.abs() < 1e-20 { 0.0 } else { number };
        let blend = |old: Vector, new: Vector, decay: f32| {
            old.zip(new, |old, new| flushed(decay * old + (1.0 - decay) * new))
        };
        let means = self.mean.vectors().zip(self.square.vectors());
        for ((weight, &mut gradient), (mean, square)) in
            self.weights.vectors().zip(gradient.vectors()).zip(means)
        {
            *mean = blend(*mean, gradient, MEAN_DECAY);
            *square = blend(*square, gradient * gradient, SQUARE_DECAY);
            let change = mean.zip(*square, |mean, square| -rate * mean / (square.sqrt() + 1e-4));
            *weight = *weight * (1.0 - rate * WEIGHT_DECAY) + change;
        }
    }
}
