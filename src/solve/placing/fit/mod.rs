//! Trains the solver's neural network by self-play, starting from random weights and using only the
//! rules of the game.
//!
//! Each round plays games with the current weights, turns their positions into training samples,
//! and trains on the most recent samples. A sample's targets come from short searches, which are
//! slightly more accurate than the network that guides them. So knowledge spreads from solved
//! positions to ever earlier ones.
//!
//! | file | job |
//! |---|---|
//! | `openings`, `samples` | play the games and produce the training samples |
//! | `trainer`, `gradient` | update the weights |
//! | `rng` | makes the random choices |

mod gradient;
mod openings;
mod rng;
mod samples;
mod trainer;

use std::thread;

use super::network::weights::WeightPair;
use crate::games::variant::Variant;
use crate::grid::player::Player;
use rng::Rng;
use samples::{Sample, SampleGenerator};
use trainer::Trainer;

const SAMPLES_PER_ROUND: usize = 30_000;

/// The initial and final learning rates. The rate falls linearly between them over the rounds.
const LEARNING_RATES: [f32; 2] = [0.005, 0.0001];

/// Trains the solver's neural network on `games`, with X as the side that tries to win, and returns
/// the contents of a weights file. Each board may have at most 256 cells.
///
/// Training positions are labelled by short searches. `rounds` has one entry for each round of
/// training, which is the number of network evaluations that such a search may use. `report` is
/// called with the index of each finished round. The result depends only on the arguments and on
/// how the machine rounds logarithms and powers.
pub fn fit(games: &[Variant], rounds: &[u64], mut report: impl FnMut(usize)) -> Vec<u8> {
    // The first network is trained on positions with the defender to move, and the second on
    // positions with the attacker to move.
    let mut trainers = [0, 1].map(|seed| Trainer::new(Rng::new(seed)));
    let rate = |round: usize| {
        LEARNING_RATES[0]
            + (LEARNING_RATES[1] - LEARNING_RATES[0]) * round as f32 / rounds.len() as f32
    };
    for (round, &probe_evaluations) in rounds.iter().enumerate() {
        let weights = trainers.each_ref().map(|trainer| trainer.weights.clone());
        let seeds = [0, 1].map(|thread| Rng::new(2 * (round + 1) + thread));
        let halves = run_in_parallel(seeds, |rng| play(games, &weights, probe_evaluations, rng));
        for sample in halves.into_iter().flatten() {
            trainers[usize::from(sample.mover == Player::X)].samples.push(sample);
        }
        run_in_parallel(trainers.each_mut(), |trainer| trainer.train(games, rate(round)));
        report(round);
    }
    let vectors = trainers.iter_mut().flat_map(|trainer| trainer.weights.vectors());
    vectors.flat_map(|vector| vector.0).flat_map(f32::to_le_bytes).collect()
}

/// Plays self-play games until it has half of one round's training samples. Two threads each
/// produce one half.
fn play(
    games: &[Variant],
    weights: &WeightPair,
    probe_evaluations: u64,
    mut rng: Rng,
) -> Vec<Sample> {
    let generator = |(index, game)| SampleGenerator::new(index, game, weights, probe_evaluations);
    let mut generators = Vec::from_iter(games.iter().enumerate().map(generator));
    let mut samples = Vec::new();
    while samples.len() < SAMPLES_PER_ROUND / 2 {
        generators[rng.below(games.len())].play_game(&mut rng, &mut samples);
    }
    samples
}

fn run_in_parallel<A: Send, B: Send>(
    [first, second]: [A; 2],
    task: impl Fn(A) -> B + Sync,
) -> [B; 2] {
    thread::scope(|scope| {
        let other = scope.spawn(|| task(second));
        [task(first), other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))]
    })
}
