//! Backpropagation: how each weight should change, for the network to agree better with one lesson.
//!
//! A name such as `of_sum` is the gradient of the loss with respect to `sum`.

use super::lessons::Lesson;
use crate::solve::placing::board::SearchBoard;
use crate::solve::placing::network::forward::{Activations, SUM_SCALE};
use crate::solve::placing::network::patterns::Patterns;
use crate::solve::placing::network::vector::{LANES, Vector};
use crate::solve::placing::network::weights::{Dense, Message, Weights};

/// An estimate of work that is too high costs exponentially more than one that is too low, at this rate for each
/// bit. So a position that may be won quickly counts as worth a try, even if it may also be hopeless.
const OPTIMISM: f32 = 0.35;

/// How much the loss on the work counts, beside that on the moves.
const WORK_WEIGHT: f32 = 0.3;

/// A position of more bits of work than this is so hopeless that its moves are not worth learning.
const MOST_BITS_FOR_MOVES: f32 = 18.0;

/// Adds to `change` the gradient of the loss on `lesson`, for whose position these `weights` have `found` this.
#[inline(always)]
pub(super) fn add_gradient(
    lesson: &Lesson,
    board: &SearchBoard<4>,
    patterns: &Patterns,
    found: &Activations,
    weights: &Weights,
    change: &mut Weights,
) {
    let of_outputs = through_estimates(lesson, found, weights, change);
    let mut of_informed = vec![Vector::ZERO; board.cells];
    for ((&cell, &output), &of_output) in found.cells.iter().zip(&found.outputs).zip(&of_outputs) {
        let (cell, of_dense) = (usize::from(cell), through_relu(of_output, output));
        of_informed[cell] =
            through_dense(of_dense, &found.informed[cell], &weights.cell, &mut change.cell);
    }
    let mut of_embedded = of_informed.clone();
    for (kind, goals) in found.goals.iter().enumerate() {
        let (Message { scale, bias, output_scale }, change) =
            (weights.messages[kind], &mut change.messages[kind]);
        for &goal in goals {
            let (mut sum, mut of_message) = (Vector::ZERO, Vector::ZERO);
            for &cell in board.cells_of(goal) {
                sum += found.embedded[usize::from(cell)];
                of_message += of_informed[usize::from(cell)];
            }
            let active = (sum * scale + bias).relu();
            let of_active = through_relu(of_message * output_scale, active);
            change.scale += of_active * sum;
            change.bias += of_active;
            change.output_scale += of_message * active;
            for &cell in board.cells_of(goal) {
                of_embedded[usize::from(cell)] += of_active * scale;
            }
        }
    }
    for &cell in &found.cells {
        let of_patterns =
            through_relu(of_embedded[usize::from(cell)], found.embedded[usize::from(cell)]);
        for [attackers, defenders] in patterns.of(cell) {
            change.patterns[0][attackers] += of_patterns;
            change.patterns[1][defenders] += of_patterns;
        }
    }
}

/// Goes back from the two estimates to the output of each cell.
#[inline(always)]
fn through_estimates(
    lesson: &Lesson,
    found: &Activations,
    weights: &Weights,
    change: &mut Weights,
) -> Vec<Vector> {
    let error = (found.log_work - lesson.log_work).min(6.0);
    let of_work = WORK_WEIGHT * ((OPTIMISM * error).exp() - 1.0) / OPTIMISM;
    let (of_logits, mut of_query) = (of_logits(lesson, found), Vector::ZERO);
    for (&output, &of_logit) in found.outputs.iter().zip(&of_logits) {
        of_query += output * of_logit;
    }
    change.work += found.summary * of_work;
    let of_summary = through_dense(of_query, &found.summary, &weights.query, &mut change.query)
        + weights.work * of_work;
    let of_summary = through_relu(of_summary, found.summary);
    let of_sum =
        through_dense(of_summary, &found.sum, &weights.from_sum, &mut change.from_sum) * SUM_SCALE;
    let of_max = through_dense(of_summary, &found.max, &weights.from_max, &mut change.from_max);
    let mut of_outputs = found.outputs.clone();
    for (output, &of_logit) in of_outputs.iter_mut().zip(&of_logits) {
        let is_max = output.zip(found.max, |own, max| if own == max { 1.0 } else { 0.0 });
        *output = found.query * of_logit + of_sum + of_max * is_max;
    }
    of_outputs
}

/// The loss on the moves is the cross-entropy of a softmax, which leaves out those that the lesson has not tried.
fn of_logits(lesson: &Lesson, found: &Activations) -> Vec<f32> {
    if lesson.shares.is_empty() || lesson.log_work > MOST_BITS_FOR_MOVES {
        return vec![0.0; found.cells.len()];
    }
    let tried = found
        .cells
        .iter()
        .zip(&found.logits)
        .map(|(&cell, &logit)| (!lesson.untried.has(cell)).then_some(logit));
    let top = tried.clone().flatten().fold(f32::MIN, f32::max);
    let mut shares = Vec::from_iter(
        tried.map(|logit| logit.map_or(0.0, |logit| (logit - top).max(-30.0).exp2())),
    );
    let total: f32 = shares.iter().sum();
    shares.iter_mut().for_each(|share| *share /= total);
    for (cell, wanted) in &lesson.shares {
        if let Ok(place) = found.cells.binary_search(cell) {
            shares[place] -= wanted;
        }
    }
    shares
}

/// Goes back through a ReLU that gave `output`.
#[inline(always)]
fn through_relu(gradient: Vector, output: Vector) -> Vector {
    gradient.zip(output, |gradient, output| if output > 0.0 { gradient } else { 0.0 })
}

/// Goes back through a `layer` that was given `input`, and adds to its `change`.
#[inline(always)]
fn through_dense(gradient: Vector, input: &Vector, layer: &Dense, change: &mut Dense) -> Vector {
    change.bias += gradient;
    for lane in 0..LANES {
        change.matrix[lane] += gradient * input.0[lane];
    }
    let mut of_input = Vector::ZERO;
    for lane in 0..LANES {
        for row in 0..LANES {
            of_input.0[row] += layer.matrix[row].0[lane] * gradient.0[lane];
        }
    }
    of_input
}
