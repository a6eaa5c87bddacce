//! The stones around the planted runs: they set the fullness and the counts, and make no winning run.

use super::canvas::Canvas;
use super::dice::Dice;
use crate::grid::geometry::{Point, Size};
use crate::grid::player::Player;

/// Tries a stone on about `percent` of the free points.
pub(super) fn scatter(dice: &mut Dice, canvas: &mut Canvas, percent: usize) {
    if percent == 0 {
        return;
    }
    for point in canvas.size().points() {
        if canvas.board().get(point).is_none() && dice.below(100) < percent {
            place_either(canvas, point, dice.pick(&Player::BOTH));
        }
    }
}

/// Fills the board as far as it can be. Random stones would soon leave points that neither player
/// can take, so this lays a weave with no three in a row, and then stirs it.
pub(super) fn cover(dice: &mut Dice, canvas: &mut Canvas) {
    let (size, phase, upright) = (canvas.size(), dice.below(4), dice.one_in(2));
    for point in size.points() {
        if canvas.board().get(point).is_none() {
            let (along, across) =
                if upright { (point.row, point.col) } else { (point.col, point.row) };
            place_either(canvas, point, Player::BOTH[(along + 2 * across + phase) / 2 % 2]);
        }
    }
    for point in size.points() {
        if dice.one_in(2) && !canvas.is_planted(point) && !canvas.is_decoy(point) {
            let other = canvas.board().get(point).map_or(Player::X, Player::opponent);
            canvas.place(point, other);
        }
    }
}

fn place_either(canvas: &mut Canvas, point: Point, preferred: Player) {
    if !canvas.place(point, preferred) {
        canvas.place(point, preferred.opponent());
    }
}

/// One way to bring the counts nearer.
#[derive(Clone, Copy)]
enum Remedy {
    /// A stone for the side that is short.
    Add,
    /// A stone of the other side changes colour.
    Turn,
    /// A stone of the other side goes.
    Remove,
}

/// Changes stones until X leads by `lead`, as far as that can be done. Near misses go last.
pub(super) fn balance(dice: &mut Dice, canvas: &mut Canvas, lead: isize, full: bool) {
    let gentle: &[Remedy] = if full {
        &[Remedy::Add, Remedy::Turn, Remedy::Remove]
    } else {
        &[Remedy::Add, Remedy::Remove]
    };
    let passes = gentle
        .iter()
        .map(|&remedy| (remedy, false))
        .chain([(Remedy::Turn, true), (Remedy::Remove, true)]);
    for (remedy, take_decoys) in passes {
        for point in scattered(dice, canvas.size()) {
            let excess = canvas.board().lead() - lead;
            let short = if excess > 0 { Player::O } else { Player::X };
            let stone = canvas.board().get(point);
            let spare = || {
                stone == Some(short.opponent())
                    && !canvas.is_planted(point)
                    && (take_decoys || !canvas.is_decoy(point))
            };
            match remedy {
                _ if excess == 0 => return,
                Remedy::Turn if excess.abs() == 1 => break,
                Remedy::Add if stone.is_none() => _ = canvas.place(point, short),
                Remedy::Turn if spare() => _ = canvas.place(point, short),
                Remedy::Remove if spare() => canvas.clear(point),
                _ => {}
            }
        }
    }
}

/// Takes back the last move if the board is full, often from an edge or a corner.
pub(super) fn reopen(dice: &mut Dice, canvas: &mut Canvas) {
    let size = canvas.size();
    if canvas.board().total() < size.cells() {
        return;
    }
    let last_mover = if canvas.board().lead() > 0 { Player::X } else { Player::O };
    let preferred = Point::new(dice.edgy(1..=size.rows()), dice.edgy(1..=size.cols()));
    let mut points = [preferred].into_iter().chain(scattered(dice, size));
    if let Some(point) = points.find(|&point| canvas.board().get(point) == Some(last_mover)) {
        canvas.clear(point);
    }
}

fn scattered(dice: &mut Dice, size: Size) -> impl Iterator<Item = Point> + use<> {
    dice.scattered(size.cells())
        .map(move |cell| Point::new(cell / size.cols() + 1, cell % size.cols() + 1))
}
