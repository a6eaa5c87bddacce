//! Fits the weights of the network by self-play, from random numbers and the rules alone.
//!
//! Each round plays games with the weights so far, makes lessons of their positions, and learns from the later
//! lessons. A lesson comes from short searches, which know a little more than the network that steers them. So
//! knowledge spreads from the positions that are solved to ever earlier ones.
//!
//! | file | job |
//! |---|---|
//! | `openings`, `lessons` | play the games |
//! | `student`, `gradient` | change the weights |
//! | `dice` | makes the random choices |

mod dice;
mod gradient;
mod lessons;
mod openings;
mod student;

use std::thread;

use super::network::weights::WeightPair;
use crate::games::variant::Variant;
use crate::grid::player::Player;
use dice::Dice;
use lessons::{Lesson, Teacher};
use student::Student;

const LESSONS_PER_ROUND: usize = 30_000;

/// The learning rate falls evenly from the first of these to the second.
const RATES: [f32; 2] = [0.005, 0.0001];

/// Fits a pair of weights to `games`, in which X attacks, and gives its file. The boards may have 256 cells.
///
/// `rounds` has for each round the work of its searches. `report` is told of each round that has ended. The
/// result depends on nothing else, except on how the machine rounds its logarithms and powers.
pub fn fit(games: &[Variant], rounds: &[u64], mut report: impl FnMut(usize)) -> Vec<u8> {
    // One student learns the positions with the defender to move, and the other those with the attacker.
    let mut students = [0, 1].map(|seed| Student::new(Dice::new(seed)));
    let rate = |round: usize| RATES[0] + (RATES[1] - RATES[0]) * round as f32 / rounds.len() as f32;
    for (round, &work) in rounds.iter().enumerate() {
        let weights = students.each_ref().map(|student| student.weights.clone());
        let seeds = [0, 1].map(|thread| Dice::new(2 * (round + 1) + thread));
        for lesson in
            side_by_side(seeds, |dice| play(games, &weights, work, dice)).into_iter().flatten()
        {
            students[usize::from(lesson.mover == Player::X)].lessons.push(lesson);
        }
        side_by_side(students.each_mut(), |student| student.learn(games, rate(round)));
        report(round);
    }
    let vectors = students.iter_mut().flat_map(|student| student.weights.vectors());
    vectors.flat_map(|vector| vector.0).flat_map(f32::to_le_bytes).collect()
}

/// Half of a round's lessons.
fn play(games: &[Variant], weights: &WeightPair, work: u64, mut dice: Dice) -> Vec<Lesson> {
    let teacher = |(index, game)| Teacher::new(index, game, weights, work);
    let (mut teachers, mut lessons) =
        (Vec::from_iter(games.iter().enumerate().map(teacher)), Vec::new());
    while lessons.len() < LESSONS_PER_ROUND / 2 {
        teachers[dice.below(games.len())].play_game(&mut dice, &mut lessons);
    }
    lessons
}

fn side_by_side<A: Send, B: Send>([first, second]: [A; 2], work: impl Fn(A) -> B + Sync) -> [B; 2] {
    thread::scope(|scope| {
        let other = scope.spawn(|| work(second));
        [work(first), other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))]
    })
}
