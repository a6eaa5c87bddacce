//! Finds the moves of a game that threw a result away.

use super::solver::{Request, Solver, TooBig};
use crate::games::judgment::Move;
use crate::games::position::Position;
use crate::grid::player::{Player, Turn};
use crate::judge::ruling::Verdict;

/// What was proved of a game's moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// In the order of play.
    pub mistakes: Vec<Mistake>,
    /// How many of the positions that mattered were not solved within the budget.
    pub undecided: usize,
}

/// A move that worsened its side's result with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// Its place among the moves, from 1.
    pub number: usize,
    /// Who made it.
    pub player: Player,
    /// The move.
    pub played: Move,
    /// A move that keeps the result.
    pub better: Move,
    /// The result with best play before it.
    pub before: Verdict,
    /// And after it.
    pub after: Verdict,
}

impl Solver {
    /// Reviews the moves that `sides` made in `game`. Each position has the budgets of `request`.
    ///
    /// # Errors
    ///
    /// If the board is too big.
    pub fn review(
        &mut self,
        game: &Position,
        sides: Turn,
        request: &Request,
    ) -> Result<Review, TooBig> {
        let (mut game, mut review) = (game.clone(), Review::default());
        let request = &Request {
            options: false,
            shortest: false,
            line: false,
            proof: false,
            ..request.clone()
        };
        let mut solve = |game: &Position, undecided: &mut usize| {
            let mut solution = self.solve(game, request)?;
            solution.value = game.despite_history(solution.value);
            *undecided += usize::from(solution.value.is_none());
            Ok(solution)
        };
        // From the end: a move that leaves its side winning was no mistake, and that side was
        // winning before it too.
        let mut known: Option<Option<Verdict>> = None;
        loop {
            let later = game.clone();
            let Some((played, player)) = game.undo().zip(game.to_move()) else { break };
            let win = Some(Verdict::win(player));
            if !sides.allows(player) {
                known = known.filter(|&value| value == win);
                continue;
            }
            let after = match known {
                Some(value) => value,
                None => solve(&later, &mut review.undecided)?.value,
            };
            known = Some(after);
            if after != win {
                let solution = solve(&game, &mut review.undecided)?;
                known = Some(solution.value);
                if let (Some(before), Some(after), Some(better)) =
                    (solution.value, after, solution.best)
                    && before != after
                    && before != Verdict::win(player.opponent())
                {
                    review.mistakes.push(Mistake {
                        number: later.moves().len(),
                        player,
                        played,
                        better,
                        before,
                        after,
                    });
                }
            }
        }
        review.mistakes.reverse();
        Ok(review)
    }
}
