//! Exhaustive tests, which need a release build to finish within a few minutes.

#[path = "../common/all_orders.rs"]
mod all_orders;
#[path = "../common/renju_book.rs"]
mod renju_book;
#[path = "../common/small_boards.rs"]
mod small_boards;

mod four_by_four;

use inarow::Rule;

#[test]
fn every_colouring_of_9_to_12_cells_matches_play_under_gravity() {
    small_boards::compare_every_colouring(Rule::Gravity, 9..=12);
}

#[test]
fn every_colouring_of_9_to_12_cells_matches_play_under_standard() {
    small_boards::compare_every_colouring(Rule::Standard, 9..=12);
}

#[test]
fn every_colouring_of_9_to_12_cells_matches_play_under_caro() {
    small_boards::compare_every_colouring(Rule::Caro, 9..=12);
}

#[test]
fn renju_matches_all_orders_of_many_boards() {
    all_orders::compare_renju_boards(2, 240);
}

#[test]
fn crowded_boards_match_all_orders() {
    all_orders::compare_crowded_boards(2, 1000);
}
