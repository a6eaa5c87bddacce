//! Adds and removes stones around a test board's winning runs, without forming another winning run.
//! This makes the board as full as wanted, and gives each player the wanted number of stones.

use super::builder::BoardBuilder;
use super::rng::SeededRng;
use crate::grid::geometry::{Point, Size};
use crate::grid::player::Player;

/// Tries to place a stone of a random colour on about `percent` percent of the empty points.
pub(super) fn scatter_stones(rng: &mut SeededRng, builder: &mut BoardBuilder, percent: usize) {
    if percent == 0 {
        return;
    }
    for point in builder.size().points() {
        if builder.board().get(point).is_none() && rng.below(100) < percent {
            place_either_colour(builder, point, rng.pick(&Player::BOTH));
        }
    }
}

/// Fills as many empty points as possible without forming a winning run.
///
/// Purely random filling would soon leave points where a stone of either colour wins. So this
/// function first lays a regular pattern that has no three in a row, and then changes the colour of
/// random stones where that forms no winning run.
pub(super) fn fill_board(rng: &mut SeededRng, builder: &mut BoardBuilder) {
    let size = builder.size();
    let phase = rng.below(4);
    let is_transposed = rng.one_in(2);
    for point in size.points() {
        if builder.board().get(point).is_none() {
            let (along, across) =
                if is_transposed { (point.row, point.col) } else { (point.col, point.row) };
            place_either_colour(builder, point, Player::BOTH[(along + 2 * across + phase) / 2 % 2]);
        }
    }
    for point in size.points() {
        if rng.one_in(2) && !builder.is_in_winning_run(point) && !builder.is_in_near_miss(point) {
            let other = builder.board().get(point).map_or(Player::X, Player::opponent);
            builder.try_place(point, other);
        }
    }
}

fn place_either_colour(builder: &mut BoardBuilder, point: Point, preferred: Player) {
    if !builder.try_place(point, preferred) {
        builder.try_place(point, preferred.opponent());
    }
}

/// A change to one point of a test board that brings the difference between the numbers of X and O
/// stones closer to the wanted value.
#[derive(Clone, Copy)]
enum Adjustment {
    /// Adds a stone for the player who has too few.
    Add,
    /// Changes the colour of a stone of the player who has too many.
    Recolour,
    /// Removes a stone of the player who has too many.
    Remove,
}

/// Adds, removes or recolours stones until X has `lead` more stones than O, or gets as close as
/// possible. If `keep_full` is set, recolouring is preferred to removal. Stones that were placed to
/// form a line that almost wins are changed only as a last resort.
pub(super) fn adjust_lead(
    rng: &mut SeededRng,
    builder: &mut BoardBuilder,
    lead: isize,
    keep_full: bool,
) {
    let first_choices: &[Adjustment] = if keep_full {
        &[Adjustment::Add, Adjustment::Recolour, Adjustment::Remove]
    } else {
        &[Adjustment::Add, Adjustment::Remove]
    };
    let passes = first_choices
        .iter()
        .map(|&adjustment| (adjustment, false))
        .chain([(Adjustment::Recolour, true), (Adjustment::Remove, true)]);
    for (adjustment, may_change_near_misses) in passes {
        for point in shuffled_points(rng, builder.size()) {
            let excess = builder.board().lead() - lead;
            let behind = if excess > 0 { Player::O } else { Player::X };
            let stone = builder.board().get(point);
            let is_changeable = || {
                stone == Some(behind.opponent())
                    && !builder.is_in_winning_run(point)
                    && (may_change_near_misses || !builder.is_in_near_miss(point))
            };
            match adjustment {
                _ if excess == 0 => return,
                Adjustment::Recolour if excess.abs() == 1 => break,
                Adjustment::Add if stone.is_none() => _ = builder.try_place(point, behind),
                Adjustment::Recolour if is_changeable() => _ = builder.try_place(point, behind),
                Adjustment::Remove if is_changeable() => builder.clear(point),
                _ => {}
            }
        }
    }
}

/// If the board is full, removes one stone of the player who moved last, often from an edge or a
/// corner.
pub(super) fn ensure_empty_point(rng: &mut SeededRng, builder: &mut BoardBuilder) {
    let size = builder.size();
    if builder.board().total() < size.cells() {
        return;
    }
    let last_mover = if builder.board().lead() > 0 { Player::X } else { Player::O };
    let preferred = Point::new(
        rng.within_favouring_ends(1..=size.rows()),
        rng.within_favouring_ends(1..=size.cols()),
    );
    let mut points = [preferred].into_iter().chain(shuffled_points(rng, size));
    if let Some(point) = points.find(|&point| builder.board().get(point) == Some(last_mover)) {
        builder.clear(point);
    }
}

fn shuffled_points(rng: &mut SeededRng, size: Size) -> impl Iterator<Item = Point> + use<> {
    rng.permutation(size.cells())
        .map(move |cell| Point::new(cell / size.cols() + 1, cell % size.cols() + 1))
}
