//! The steps that have no links. Each shows by counting that the prover has an answer to every move.

use super::error::{Result, require};
use super::game::{Cell, Game, OpenGoal, Stones};
use crate::grid::player::Player;

/// The prover answers each stone on a pair with the other cell of that pair.
pub(super) fn pairs(
    game: &Game,
    stones: &Stones,
    opponent: Player,
    pairs: &[[Cell; 2]],
) -> Result<()> {
    let mut partners = vec![None; stones.len()];
    for &[first, second] in pairs {
        for (cell, partner) in [(first, second), (second, first)] {
            let is_unused = stones.get(cell) == Some(&None) && partners[cell].is_none();
            require(is_unused, || {
                format!("cell {} is not free, or is in the pairs twice", cell + 1)
            })?;
            partners[cell] = Some(partner);
        }
    }
    for OpenGoal { goal, .. } in game.open_goals(stones, opponent) {
        let mut partners = goal.cells.iter().filter_map(|&cell| partners[cell]);
        let has_pair = partners.any(|partner| goal.cells.contains(&partner));
        require(has_pair, || format!("the goal of the cells {} holds no pair", names(goal.cells)))?;
    }
    Ok(())
}

/// The prover holds by the theorem of Erdős and Selfridge.
pub(super) fn potential(
    game: &Game,
    stones: &Stones,
    opponent: Player,
    mover: Player,
) -> Result<()> {
    // The sum is in fixed point. A goal that lacks more stones than it has bits is rounded up.
    const BITS: usize = 100;
    const ONE: u128 = 1 << BITS;
    let goals = game.open_goals(stones, opponent);
    let sum: u128 = goals.iter().map(|open| ONE >> open.lacks.min(BITS)).sum();
    let bound = if mover == opponent { ONE / 2 } else { ONE };
    require(sum < bound, || "the potential is too high")?;
    Ok(())
}

/// Under gravity, with the opponent to move. The free cells of each column are paired from the top down, or
/// from its stop down, and the prover answers the lower cell of a pair with the upper one. A cell that is
/// left over is playable, and the prover answers it with another such cell.
pub(super) fn follow_up(
    game: &Game,
    stones: &Stones,
    prover: Player,
    stops: &[Cell],
    wins: bool,
) -> Result<()> {
    let opponent = prover.opponent();
    let mut tops = Vec::from_iter((0..game.cols).map(|col| (col, false)));
    for &stop in stops {
        let (name, col) = (stop + 1, stop % game.cols);
        let is_high = stones.get(stop) == Some(&None) && !game.is_playable(stop, stones);
        require(is_high, || format!("the stop {name} is no free cell above another"))?;
        let mut after = stones.clone();
        after[stop] = Some(prover);
        require(game.has_won(&after, prover), || {
            format!("the stop {name} makes no goal for {prover}")
        })?;
        require(!tops[col].1, || format!("the stop {name} is the second in its column"))?;
        tops[col] = (stop, true);
    }
    // This is the board at the end, if the opponent were to get every cell that is left over.
    let (mut shared_out, mut left_over) = (stones.clone(), Vec::new());
    for (top, _) in tops {
        let downwards = (top..stones.len()).step_by(game.cols);
        let free = Vec::from_iter(downwards.filter(|&cell| stones[cell].is_none()));
        for cells in free.chunks(2) {
            match *cells {
                [upper, lower] => {
                    (shared_out[upper], shared_out[lower]) = (Some(prover), Some(opponent))
                }
                _ => left_over.extend_from_slice(cells),
            }
        }
    }
    left_over.iter().for_each(|&cell| shared_out[cell] = Some(opponent));
    require(left_over.len().is_multiple_of(2), || "an odd number of cells is left over")?;
    require(!game.has_won(&shared_out, opponent), || format!("{opponent} may still make a goal"))?;
    require(!wins || game.has_won(&shared_out, prover), || {
        format!("{prover} makes no goal by it")
    })?;
    Ok(())
}

/// The numbers of the first few `cells`.
fn names(cells: &[Cell]) -> String {
    const MOST: usize = 8;
    let numbers = Vec::from_iter(cells.iter().take(MOST).map(|cell| (cell + 1).to_string()));
    numbers.join(", ") + if cells.len() > MOST { ", ..." } else { "" }
}
