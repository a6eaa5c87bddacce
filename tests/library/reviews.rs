//! Tests two parts of a game review: the move from which the game was won, and the suspect moves.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use inarow::internals::SeededRng;
use inarow::{Morris, Player, Position, Replays, Review, Solver, Turn, VariantOptions, Verdict};

use crate::minimax::Minimax;
use crate::records::replay;
use crate::relatives::{lines, morris, stones};
use crate::solver::{proof_request, verdict};

/// A Gomoku game in which O ignores X's open three at move 6, X fails to use it, and O later blocks
/// both ends.
const MISSED_WIN: &str = "h8 i9 h9 i10 h10 a1 o15 h11 a15 h7 o1 g9";

fn win_of(player: Player) -> Verdict {
    [Verdict::XWins, Verdict::OWins][player as usize]
}

#[test]
fn the_win_starts_where_minimax_says_and_its_line_keeps_it_to_the_end() {
    let (rng, mut wins) = (&mut SeededRng::new(24), 0);
    for (variant, naive) in [lines(&[3, 3], 3), lines(&[3, 4], 3), morris(Morris::Adjacent)] {
        let (mut solver, mut minimax) = (Solver::new(), Minimax::new(naive));
        let mut value = |game: &Position| match game.to_move() {
            Some(mover) => verdict(minimax.value(stones(game.board()), mover as usize)).unwrap(),
            None => game.verdict(),
        };
        for length in (1..=7).cycle().take(100) {
            let mut games = vec![Position::new(variant.clone())];
            while let Some(mut game) =
                games.last().filter(|it| it.to_move().is_some() && games.len() <= length).cloned()
            {
                game.play(rng.pick(&Vec::from_iter(game.legal_moves()))).unwrap();
                games.push(game);
            }
            let values = Vec::from_iter(games.iter().map(&mut value));
            let last = values[values.len() - 1];
            let first = values.iter().rposition(|&it| it != last).map_or(0, |other| other + 1);
            let sides = rng.pick(&[Turn::X, Turn::O, Turn::Either]);
            let review = solver.review(&games[games.len() - 1], sides, &proof_request()).unwrap();
            let found = review.won_from.as_ref().map(|it| (win_of(it.player), it.number));
            assert_eq!(
                (found, review.suspects.len()),
                ((last != Verdict::Draw).then_some((last, first)), 0)
            );
            let Some(won_from) = review.won_from else { continue };
            let mut game = games.swap_remove(first);
            for step in won_from.line {
                game.play(step).unwrap();
                assert_eq!(value(&game), last);
            }
            assert_eq!(game.verdict(), last);
            wins += 1;
        }
    }
    assert!(wins > 100, "{wins}");
}

fn four_in_a_row(size: &str, record: &str) -> Position {
    let mut options = VariantOptions::default();
    (options.sides, options.win_length) = (size.parse().ok(), Some(4));
    Replays::new(record.as_bytes(), options).next().unwrap().unwrap().position
}

fn review(record: &str, sides: Turn) -> Review {
    let mut request = proof_request();
    request.nodes = Some(3000);
    Solver::new().review(&replay(record).unwrap().position, sides, &request).unwrap()
}

#[test]
fn ignoring_an_open_three_is_suspected_and_only_a_block_is_offered() {
    let record = "h8 i9 h9 i10 h10 a1";
    let Review { mistakes, suspects, won_from: Some(won_from), .. } = review(record, Turn::O)
    else {
        panic!()
    };
    let [suspect] = suspects[..] else { panic!("{suspects:?}") };
    assert_eq!(
        (mistakes.len(), suspect.number, won_from.player, won_from.number),
        (0, 6, Player::X, 6)
    );
    assert!(["5,8", "9,8"].contains(&&suspect.better.to.to_string()[..]), "{suspect:?}");
    let of_x = review(record, Turn::X);
    assert_eq!((of_x.suspects.len(), of_x.won_from.map(|it| it.number)), (0, Some(6)));
}

#[test]
fn a_pass_counts_as_a_move_and_is_never_blamed() {
    let review = review("h8 i9 h9 i10 h10 -- h11 h12 h7", Turn::Either);
    assert_eq!((review.won_from.map(|it| it.number), review.suspects.len()), (Some(6), 0));
}

#[test]
fn a_win_that_was_missed_long_before_the_end_is_still_found() {
    let review = review(MISSED_WIN, Turn::O);
    assert_eq!(review.suspects.first().map(|it| it.number), Some(6), "{review:?}");
}

#[test]
fn slow_positions_far_from_any_proof_get_only_a_share_of_the_budget() {
    const NODES: u64 = 400_000;
    let searched = Arc::new(AtomicU64::new(0));
    let counter = Arc::clone(&searched);
    let mut solver =
        Solver::new().with_progress(move |nodes| counter.store(nodes, Ordering::Relaxed));
    let mut request = proof_request();
    request.nodes = Some(NODES);
    let game = replay("a1 o15 o1 a15 a8 o8 h1 h15").unwrap().position;
    assert_eq!(solver.review(&game, Turn::Either, &request).unwrap().undecided, 9);
    assert!((NODES..3 * NODES).contains(&searched.load(Ordering::Relaxed)), "{searched:?}");
}

/// `solve` can solve the positions before and after move 1 within 2,000 nodes, and their values
/// differ. So a review with the same budget must report move 1 as a mistake.
#[test]
fn a_small_budget_is_not_shared_out_and_the_side_to_move_gets_most_of_it() {
    let game = four_in_a_row("7", "1,7 4,3 2,7 2,5 7,6 1,2 7,2 4,5 7,7 6,5 5,2");
    let mut request = proof_request();
    request.nodes = Some(2000);
    let review = Solver::new().review(&game, Turn::Either, &request).unwrap();
    assert_eq!(review.mistakes.first().map(|it| it.number), Some(1), "{review:?}");
}

/// Reviewing the game's later positions fills the 512 KiB of memory. The review must free some of
/// it to prove X's win after move 6.
#[test]
fn slow_a_review_in_little_memory_forgets_what_it_has_proved_and_goes_on() {
    let mut request = proof_request();
    (request.nodes, request.memory) = (Some(100_000), 1 << 19);
    let review =
        Solver::new().review(&replay(MISSED_WIN).unwrap().position, Turn::O, &request).unwrap();
    assert!(review.suspects.iter().any(|it| it.number == 6), "{review:?}");
}
