//! The checker never panics, and on a small board accepts only what minimax finds.
#![no_main]

#[path = "../../tests/common/minimax.rs"]
mod minimax;
#[allow(dead_code, reason = "no game is played out here")]
#[path = "../../tests/common/naive.rs"]
mod naive;

use inarow::{Morris, Player, Verdict};
use naive::Naive;

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let Ok(proved) = inarow::verify(text) else { return };
    let (position, board) = (&proved.position, proved.position.board());
    let (variant, size) = (position.variant(), board.size());
    let Some(mover) =
        position.to_move().filter(|_| size.cells() <= 12 && variant.rules().win_length() < 20)
    else {
        return;
    };
    let sides: Vec<usize> = variant.sides().lengths().collect();
    let naive = match (variant.moving(), variant.winning_shape()) {
        (Some(morris), _) => Naive::morris(morris == Morris::Adjacent),
        (_, Some(shape)) => Naive::shape(&sides, &shape.picture()),
        _ => Naive::lines(&sides, variant.rules().win_length() as isize),
    };
    let stones = [Player::X, Player::O].map(|player| {
        board.stones(player).map(|at| 1 << ((at.row - 1) * size.cols() + at.col - 1)).sum()
    });
    let value = minimax::Minimax::new(naive).value(stones, mover as usize);
    assert_eq!(
        proved.value,
        value.map_or(Verdict::Draw, |(winner, _)| [Verdict::XWins, Verdict::OWins][winner])
    );
});
