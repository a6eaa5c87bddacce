//! The neural network's forward pass, which turns a position into a cost estimate and move scores.

use super::patterns::Patterns;
use super::vector::Vector;
use super::weights::{GOAL_KINDS, Message, Weights};
use crate::grid::player::Player;
use crate::solve::cells::{Cell, Cells};
use crate::solve::placing::board::SearchBoard;

/// The factor that scales the sum of all cells' output vectors down to about the size of a single
/// output.
pub(crate) const SUM_SCALE: f32 = 1.0 / 32.0;

/// The outputs of every layer of the neural network for one position. The intermediate layers are
/// kept because training needs them for backpropagation.
#[derive(Default)]
pub(crate) struct Activations {
    /// The cells that the network scores, in increasing order. They are the free cells of the goals
    /// in `goals`.
    pub(crate) cells: Vec<Cell>,
    /// The indices of the nearly complete goals, which are the only ones that the network looks at.
    /// They are grouped by side and by the number of missing stones, in the order of
    /// [`GOAL_KINDS`].
    pub(crate) goals: [Vec<usize>; GOAL_KINDS.len()],
    /// The output of the network's first layer for each cell of the board. It is the ReLU of the
    /// sum of the embeddings of the cell's input features.
    pub(crate) embedded: Vec<Vector>,
    /// Each cell's vector after the network's message-passing layer, indexed by board cell. It is
    /// the cell's embedding plus one vector from each nearly complete goal through the cell.
    pub(crate) with_messages: Vec<Vector>,
    /// The output of the per-cell dense layer, for each entry of `cells`.
    pub(crate) outputs: Vec<Vector>,
    /// The sum of all cells' outputs, scaled by [`SUM_SCALE`].
    pub(crate) sum: Vector,
    /// The element-wise maximum of all cells' outputs.
    pub(crate) max: Vector,
    /// A summary of the whole position, computed from `sum` and `max` by dense layers.
    pub(crate) summary: Vector,
    /// The vector that scores moves in this position. A cell's logit is the dot product of the
    /// cell's output with this vector.
    pub(crate) query: Vector,
    /// The base-2 logarithm of the estimated number of network evaluations needed to prove a win.
    pub(crate) log_cost: f32,
    /// The base-2 logit of the move on each entry of `cells`. A higher logit means a better move
    /// for the attacker, or a reply by the defender that costs more to refute.
    pub(crate) logits: Vec<f32>,
    /// The maximum of `logits`.
    pub(crate) top_logit: f32,
}

impl Activations {
    #[inline(always)]
    pub(crate) fn forward<const W: usize>(
        &mut self,
        board: &SearchBoard<W>,
        attacker: Player,
        patterns: &Patterns,
        weights: &Weights,
    ) {
        self.list_goals_and_cells(board, attacker);
        self.embed(board, attacker, patterns, weights);
        self.pass_messages(board, weights);
        let (mut sum, mut max) = (Vector::ZERO, Vector::ZERO);
        self.outputs.resize(self.cells.len(), Vector::ZERO);
        for (output, &cell) in self.outputs.iter_mut().zip(&self.cells) {
            *output = weights.cell.apply(&self.with_messages[usize::from(cell)]).relu();
            sum += *output;
            max = max.max(*output);
        }
        self.sum = sum * SUM_SCALE;
        self.max = max;
        self.summary =
            (weights.from_sum.apply(&self.sum) + weights.from_max.apply(&self.max)).relu();
        // If no goal is nearly complete, the network has no cells to look at. It then reports the
        // lowest cost, so that the search explores the position at once.
        self.log_cost = if self.cells.is_empty() { 0.0 } else { self.summary.dot(weights.cost) };
        self.query = weights.query.apply(&self.summary);
        self.logits.resize(self.cells.len(), 0.0);
        let mut top = f32::MIN;
        for (logit, output) in self.logits.iter_mut().zip(&self.outputs) {
            *logit = output.dot(self.query);
            top = if *logit > top { *logit } else { top };
        }
        self.top_logit = top;
    }

    #[inline(always)]
    fn list_goals_and_cells<const W: usize>(&mut self, board: &SearchBoard<W>, attacker: Player) {
        let mut seen = Cells::<W>::NONE;
        for (goals, (is_attackers, need)) in self.goals.iter_mut().zip(GOAL_KINDS) {
            let owner = if is_attackers { attacker } else { attacker.opponent() };
            goals.clear();
            for goal in board.goals_lacking(owner, need) {
                goals.push(goal);
                seen |= board.goals[goal];
            }
        }
        self.cells.clear();
        (seen & board.free).iter().for_each(|cell| self.cells.push(cell));
    }

    #[inline(always)]
    fn embed<const W: usize>(
        &mut self,
        board: &SearchBoard<W>,
        attacker: Player,
        patterns: &Patterns,
        weights: &Weights,
    ) {
        self.embedded.resize(board.cells, Vector::ZERO);
        self.with_messages.resize(board.cells, Vector::ZERO);
        let (embedded, with_messages) = (&mut self.embedded[..], &mut self.with_messages[..]);
        (board.stones[0] | board.stones[1]).iter().for_each(|cell| {
            (embedded[usize::from(cell)], with_messages[usize::from(cell)]) =
                (Vector::ZERO, Vector::ZERO);
        });
        let [for_x, for_o] =
            Player::BOTH.map(|player| &weights.patterns[usize::from(player != attacker)]);
        for &cell in &self.cells {
            let mut sum = Vector::ZERO;
            for [x, o] in patterns.of(cell) {
                sum += for_x[x] + for_o[o];
            }
            (embedded[usize::from(cell)], with_messages[usize::from(cell)]) =
                (sum.relu(), sum.relu());
        }
    }

    #[inline(always)]
    fn pass_messages<const W: usize>(&mut self, board: &SearchBoard<W>, weights: &Weights) {
        let (embedded, with_messages) = (&self.embedded[..], &mut self.with_messages[..]);
        for (goals, &Message { scale, bias, output_scale }) in
            self.goals.iter().zip(&weights.messages)
        {
            for &goal in goals {
                let cells = board.cells_of(goal);
                let mut sum = Vector::ZERO;
                for &cell in cells {
                    sum += embedded[usize::from(cell)];
                }
                let message = (sum * scale + bias).relu() * output_scale;
                for &cell in cells {
                    with_messages[usize::from(cell)] += message;
                }
            }
        }
    }
}
