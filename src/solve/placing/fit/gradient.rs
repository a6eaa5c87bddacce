//! Backpropagation, which computes the gradient of the loss on one training sample.
//!
//! A variable such as `grad_sum` holds the gradient of the loss with respect to `sum`.

use super::samples::Sample;
use crate::solve::placing::board::SearchBoard;
use crate::solve::placing::network::forward::{Activations, SUM_SCALE};
use crate::solve::placing::network::patterns::Patterns;
use crate::solve::placing::network::vector::{LANES, Vector};
use crate::solve::placing::network::weights::{Dense, Message, Weights};

/// Sets how much more the training loss punishes overestimating the cost of a proof than
/// underestimating it. The loss grows exponentially at this rate for an overestimate, but only
/// linearly for an underestimate. So the network learns to favour a position that might be won
/// quickly, even if it might also be hopeless.
const OPTIMISM: f32 = 0.35;

/// The network is trained to estimate the cost of proving a win, and to score the moves. This is
/// the weight of the first loss relative to the second.
const COST_LOSS_WEIGHT: f32 = 0.3;

/// The network's move scores are not trained on a position if log2 of the cost of proving a win
/// there exceeds this limit. All moves in such a position are nearly hopeless.
const MAX_LOG_COST_FOR_MOVES: f32 = 18.0;

/// Adds the gradient of the loss on `sample` to `gradients`. `activations` must come from a forward
/// pass with `weights` on the sample's position.
#[inline(always)]
pub(super) fn add_gradient(
    sample: &Sample,
    board: &SearchBoard<4>,
    patterns: &Patterns,
    activations: &Activations,
    weights: &Weights,
    gradients: &mut Weights,
) {
    let grad_outputs = backprop_outputs(sample, activations, weights, gradients);
    let mut grad_with_messages = vec![Vector::ZERO; board.cells];
    for ((&cell, &output), &grad_output) in
        activations.cells.iter().zip(&activations.outputs).zip(&grad_outputs)
    {
        let cell = usize::from(cell);
        let grad_dense = backprop_relu(grad_output, output);
        grad_with_messages[cell] = backprop_dense(
            grad_dense,
            &activations.with_messages[cell],
            &weights.cell,
            &mut gradients.cell,
        );
    }
    let mut grad_embedded = grad_with_messages.clone();
    for (kind, goals) in activations.goals.iter().enumerate() {
        let Message { scale, bias, output_scale } = weights.messages[kind];
        let gradients = &mut gradients.messages[kind];
        for &goal in goals {
            let (mut sum, mut grad_message) = (Vector::ZERO, Vector::ZERO);
            for &cell in board.cells_of(goal) {
                sum += activations.embedded[usize::from(cell)];
                grad_message += grad_with_messages[usize::from(cell)];
            }
            let active = (sum * scale + bias).relu();
            let grad_active = backprop_relu(grad_message * output_scale, active);
            gradients.scale += grad_active * sum;
            gradients.bias += grad_active;
            gradients.output_scale += grad_message * active;
            for &cell in board.cells_of(goal) {
                grad_embedded[usize::from(cell)] += grad_active * scale;
            }
        }
    }
    for &cell in &activations.cells {
        let grad_patterns = backprop_relu(
            grad_embedded[usize::from(cell)],
            activations.embedded[usize::from(cell)],
        );
        for [attackers, defenders] in patterns.of(cell) {
            gradients.patterns[0][attackers] += grad_patterns;
            gradients.patterns[1][defenders] += grad_patterns;
        }
    }
}

/// Backpropagates from the cost estimate and the move logits to the output vector of each cell, and
/// returns the gradients of those vectors.
#[inline(always)]
fn backprop_outputs(
    sample: &Sample,
    activations: &Activations,
    weights: &Weights,
    gradients: &mut Weights,
) -> Vec<Vector> {
    let error = (activations.log_cost - sample.log_cost).min(6.0);
    let grad_cost = COST_LOSS_WEIGHT * ((OPTIMISM * error).exp() - 1.0) / OPTIMISM;
    let grad_logits = grad_logits(sample, activations);
    let mut grad_query = Vector::ZERO;
    for (&output, &grad_logit) in activations.outputs.iter().zip(&grad_logits) {
        grad_query += output * grad_logit;
    }
    gradients.cost += activations.summary * grad_cost;
    let grad_summary =
        backprop_dense(grad_query, &activations.summary, &weights.query, &mut gradients.query)
            + weights.cost * grad_cost;
    let grad_summary = backprop_relu(grad_summary, activations.summary);
    let grad_sum =
        backprop_dense(grad_summary, &activations.sum, &weights.from_sum, &mut gradients.from_sum)
            * SUM_SCALE;
    let grad_max =
        backprop_dense(grad_summary, &activations.max, &weights.from_max, &mut gradients.from_max);
    let mut grad_outputs = activations.outputs.clone();
    for (output, &grad_logit) in grad_outputs.iter_mut().zip(&grad_logits) {
        let is_max = output.zip(activations.max, |own, max| if own == max { 1.0 } else { 0.0 });
        *output = activations.query * grad_logit + grad_sum + grad_max * is_max;
    }
    grad_outputs
}

/// Returns the gradient of the loss with respect to each move's logit. The loss is the
/// cross-entropy of a softmax over the moves, leaving out those in `sample.untried`.
fn grad_logits(sample: &Sample, activations: &Activations) -> Vec<f32> {
    if sample.move_targets.is_empty() || sample.log_cost > MAX_LOG_COST_FOR_MOVES {
        return vec![0.0; activations.cells.len()];
    }
    let tried = activations
        .cells
        .iter()
        .zip(&activations.logits)
        .map(|(&cell, &logit)| (!sample.untried.has(cell)).then_some(logit));
    let top = tried.clone().flatten().fold(f32::MIN, f32::max);
    let mut shares = Vec::from_iter(
        tried.map(|logit| logit.map_or(0.0, |logit| (logit - top).max(-30.0).exp2())),
    );
    let total: f32 = shares.iter().sum();
    shares.iter_mut().for_each(|share| *share /= total);
    for (cell, wanted) in &sample.move_targets {
        if let Ok(index) = activations.cells.binary_search(cell) {
            shares[index] -= wanted;
        }
    }
    shares
}

/// Backpropagates `gradient` through a ReLU whose output was `output`.
#[inline(always)]
fn backprop_relu(gradient: Vector, output: Vector) -> Vector {
    gradient.zip(output, |gradient, output| if output > 0.0 { gradient } else { 0.0 })
}

/// Backpropagates `gradient` through a dense `layer` whose input was `input`. Adds the gradient of
/// the layer's weights to `gradients`, and returns the gradient of the input.
#[inline(always)]
fn backprop_dense(
    gradient: Vector,
    input: &Vector,
    layer: &Dense,
    gradients: &mut Dense,
) -> Vector {
    gradients.bias += gradient;
    for lane in 0..LANES {
        gradients.matrix[lane] += gradient * input.0[lane];
    }
    let mut grad_input = Vector::ZERO;
    for lane in 0..LANES {
        for row in 0..LANES {
            grad_input.0[row] += layer.matrix[row].0[lane] * gradient.0[lane];
        }
    }
    grad_input
}
