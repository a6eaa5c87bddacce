//! Fuzzes the proof checker. It must not panic, and on a board with few free points it must accept
//! only claims that minimax confirms.
#![no_main]

#[path = "../../tests/common/minimax.rs"]
mod minimax;
#[allow(dead_code, reason = "no game is played out here")]
#[path = "../../tests/common/naive.rs"]
mod naive;
#[allow(dead_code, reason = "only the fouls are needed here")]
#[path = "../../tests/common/renju_book.rs"]
mod renju_book;
#[path = "../../tests/common/rule_minimax.rs"]
mod rule_minimax;

use inarow::{Morris, Player, Position, Rule, Verdict};
use minimax::{Minimax, Value};
use naive::Naive;
use rule_minimax::RuleMinimax;

/// Returns the minimax value of `position` with `mover` to move, or `None` if the position is too
/// large for plain minimax.
fn true_value(position: &Position, mover: Player) -> Option<Value> {
    let (variant, board) = (position.variant(), position.board());
    let size = board.size();
    let free = size.points().filter(|&at| board.get(at).is_none()).count();
    if free > 10 || size.cells() > 64 || variant.rules().win_length() >= 20 {
        return None;
    }
    let sides: Vec<usize> = variant.sides().lengths().collect();
    let naive = match (variant.rule(), variant.winning_shape()) {
        (Rule::Morris(morris), _) => Naive::morris(morris == Morris::Adjacent),
        (_, Some(shape)) => Naive::shape(&sides, &shape.picture()),
        (Rule::Freestyle, _) => Naive::lines(&sides, variant.rules().win_length() as isize),
        _ => return Some(RuleMinimax::new(variant).value(board, mover)),
    };
    let stones = [Player::X, Player::O].map(|player| {
        board.stones(player).map(|at| 1 << ((at.row - 1) * size.cols() + at.col - 1)).sum()
    });
    Some(Minimax::new(naive).value(stones, mover as usize))
}

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let Ok(proved) = inarow::verify(text) else { return };
    let mover = proved.position.to_move();
    if let Some(value) = mover.and_then(|mover| true_value(&proved.position, mover)) {
        let verdict = |(winner, _): (usize, u32)| [Verdict::XWins, Verdict::OWins][winner];
        assert_eq!(proved.value, value.map_or(Verdict::Draw, verdict));
    }
});
