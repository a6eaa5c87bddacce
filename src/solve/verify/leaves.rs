//! Checks the `pairs`, `potential` and `follow-up` steps of a proof. These steps have no links:
//! each shows, without any search, that the prover has an answer to every move.

use super::error::{Result, require};
use super::game::{Cell, Game, OpenGoal, Stones};
use crate::grid::player::Player;

/// Checks a `pairs` step: the paired cells must be free and distinct, and every goal that is open
/// for the opponent must contain a whole pair. The prover then avoids losing by answering a stone
/// on one cell of a pair with the other cell.
pub(super) fn check_pairs(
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
        require(has_pair, || {
            format!("the goal of the cells {} holds no pair", format_cells(goal.cells))
        })?;
    }
    Ok(())
}

/// Checks a `potential` step: the sum of 2^-(free cells) over the opponent's open goals must be
/// below 1, or below 1/2 if the opponent is to move. The prover then avoids losing, by the
/// Erdős–Selfridge theorem.
pub(super) fn check_potential(
    game: &Game,
    stones: &Stones,
    opponent: Player,
    mover: Player,
) -> Result<()> {
    // The potential is summed in fixed point with 100 fractional bits. A goal with more than 100
    // free cells counts as if it had 100, which rounds the sum up and so is safe.
    const BITS: usize = 100;
    const ONE: u128 = 1 << BITS;
    let goals = game.open_goals(stones, opponent);
    let sum: u128 = goals.iter().map(|open| ONE >> open.lacks.min(BITS)).sum();
    let bound = if mover == opponent { ONE / 2 } else { ONE };
    require(sum < bound, || "the potential is too high")?;
    Ok(())
}

/// Checks a `follow-up` step, which applies under gravity with the opponent to move.
///
/// The free cells of each column are paired from the top down, or from the column's stop down if it
/// has one. The prover answers the lower cell of a pair with the upper cell. An unpaired cell is
/// always playable, and the prover answers it with another unpaired cell.
pub(super) fn check_follow_up(
    game: &Game,
    stones: &Stones,
    prover: Player,
    stops: &[Cell],
    must_win: bool,
) -> Result<()> {
    let opponent = prover.opponent();
    // For each column, record the highest cell that takes part in the pairing, and whether the
    // `follow-up` step lists that cell as a stop. Without a stop, it is the column's top cell.
    let mut tops = Vec::from_iter((0..game.cols).map(|col| (col, false)));
    for &stop in stops {
        let name = stop + 1;
        let col = stop % game.cols;
        let is_above_free_cell = stones.get(stop) == Some(&None) && !game.is_playable(stop, stones);
        require(is_above_free_cell, || format!("the stop {name} is no free cell above another"))?;
        let mut after = stones.clone();
        after[stop] = Some(prover);
        require(game.has_won(&after, prover), || {
            format!("the stop {name} makes no goal for {prover}")
        })?;
        require(!tops[col].1, || format!("the stop {name} is the second in its column"))?;
        tops[col] = (stop, true);
    }
    // Build the final board for the prover's worst case, in which the opponent gets the lower cell
    // of every pair and also every unpaired cell.
    let mut final_stones = stones.clone();
    let mut left_over = Vec::new();
    for (top, _) in tops {
        let downwards = (top..stones.len()).step_by(game.cols);
        let free = Vec::from_iter(downwards.filter(|&cell| stones[cell].is_none()));
        for cells in free.chunks(2) {
            match *cells {
                [upper, lower] => {
                    final_stones[upper] = Some(prover);
                    final_stones[lower] = Some(opponent);
                }
                _ => left_over.extend_from_slice(cells),
            }
        }
    }
    left_over.iter().for_each(|&cell| final_stones[cell] = Some(opponent));
    require(left_over.len().is_multiple_of(2), || "an odd number of cells is left over")?;
    require(!game.has_won(&final_stones, opponent), || {
        format!("{opponent} may still make a goal")
    })?;
    require(!must_win || game.has_won(&final_stones, prover), || {
        format!("{prover} makes no goal by it")
    })?;
    Ok(())
}

/// Formats `cells` for an error message, numbered from 1. Only the first eight cells are listed.
fn format_cells(cells: &[Cell]) -> String {
    const MAX_LISTED: usize = 8;
    let numbers = Vec::from_iter(cells.iter().take(MAX_LISTED).map(|cell| (cell + 1).to_string()));
    numbers.join(", ") + if cells.len() > MAX_LISTED { ", ..." } else { "" }
}
