//! The forward pass, from a position to the network's estimates.

use super::patterns::Patterns;
use super::vector::Vector;
use super::weights::{GOAL_KINDS, Message, Weights};
use crate::grid::player::Player;
use crate::solve::cells::{Cell, Cells};
use crate::solve::placing::board::SearchBoard;

/// The sum of all cells' outputs is multiplied by this, so that it is about as large as one output.
pub(crate) const SUM_SCALE: f32 = 1.0 / 32.0;

/// All that the network has worked out about one position. Fitting needs the steps on the way too.
#[derive(Default)]
pub(crate) struct Activations {
    /// The cells that it looks at, which are the free cells of its `goals`.
    pub(crate) cells: Vec<Cell>,
    /// The goals of each of the [`GOAL_KINDS`].
    pub(crate) goals: [Vec<usize>; GOAL_KINDS.len()],
    /// For each cell of the board, what its patterns come to.
    pub(crate) embedded: Vec<Vector>,
    /// The same, with the messages of its goals added.
    pub(crate) informed: Vec<Vector>,
    /// For each of `cells`, what the dense layer makes of that.
    pub(crate) outputs: Vec<Vector>,
    /// The sum and the maximum of the outputs, and what both come to.
    pub(crate) sum: Vector,
    pub(crate) max: Vector,
    pub(crate) summary: Vector,
    /// What matters in a move here. A cell's logit is the dot product of its output with this.
    pub(crate) query: Vector,
    /// The logarithm of the work that a win will take.
    pub(crate) log_work: f32,
    /// For each of `cells`, the logarithm of a weight. The attacker's better moves weigh more, and so do the
    /// defender's replies that take more of the work.
    pub(crate) logits: Vec<f32>,
    /// The greatest of them.
    pub(crate) top_logit: f32,
}

impl Activations {
    #[inline(always)]
    pub(crate) fn work_out<const W: usize>(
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
            *output = weights.cell.apply(&self.informed[usize::from(cell)]).relu();
            (sum, max) = (sum + *output, max.max(*output));
        }
        (self.sum, self.max) = (sum * SUM_SCALE, max);
        self.summary =
            (weights.from_sum.apply(&self.sum) + weights.from_max.apply(&self.max)).relu();
        // A board on which the network sees nothing counts as easy, so that the search looks further at once.
        self.log_work = if self.cells.is_empty() { 0.0 } else { self.summary.dot(weights.work) };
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
        self.informed.resize(board.cells, Vector::ZERO);
        let (embedded, informed) = (&mut self.embedded[..], &mut self.informed[..]);
        (board.stones[0] | board.stones[1]).iter().for_each(|cell| {
            (embedded[usize::from(cell)], informed[usize::from(cell)]) =
                (Vector::ZERO, Vector::ZERO);
        });
        let [for_x, for_o] =
            Player::BOTH.map(|player| &weights.patterns[usize::from(player != attacker)]);
        for &cell in &self.cells {
            let mut sum = Vector::ZERO;
            for [x, o] in patterns.of(cell) {
                sum += for_x[x] + for_o[o];
            }
            (embedded[usize::from(cell)], informed[usize::from(cell)]) = (sum.relu(), sum.relu());
        }
    }

    #[inline(always)]
    fn pass_messages<const W: usize>(&mut self, board: &SearchBoard<W>, weights: &Weights) {
        let (embedded, informed) = (&self.embedded[..], &mut self.informed[..]);
        for (goals, &Message { scale, bias, output_scale }) in
            self.goals.iter().zip(&weights.messages)
        {
            for &goal in goals {
                let (cells, mut sum) = (board.cells_of(goal), Vector::ZERO);
                for &cell in cells {
                    sum += embedded[usize::from(cell)];
                }
                let message = (sum * scale + bias).relu() * output_scale;
                for &cell in cells {
                    informed[usize::from(cell)] += message;
                }
            }
        }
    }
}
