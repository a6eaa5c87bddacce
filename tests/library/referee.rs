//! Tests that `Game`, which judges one move at a time, agrees with the whole-board judge.

use inarow::internals::{Generator, Kind, SeededRng};
use inarow::{Game, MoveError, Player, Point, Replays, Turn, VariantOptions};

use crate::game;

#[test]
fn after_every_move_and_undo_the_game_agrees_with_the_judge() {
    let rng = &mut SeededRng::new(13);
    for _ in 0..1500 {
        let longest = rng.pick(&[3, 5, 9, 20]);
        let (size, rules) =
            game(rng.within(1..=longest), rng.within(1..=longest), rng.within(1..=7));
        let rules = rules.with_first(rng.pick(&[Turn::X, Turn::O]));
        let (mut game, mut played) = (Game::new(size, rules), Vec::new());
        for _ in 0..3 * size.cells() {
            if rng.one_in(8) {
                assert_eq!(game.undo(), played.pop());
            } else {
                let point = Point::new(rng.within(1..=size.rows()), rng.within(1..=size.cols()));
                let mover = game.to_move();
                if game.play(point).is_ok() {
                    assert_eq!(game.board().get(point), mover);
                    played.push(point);
                }
            }
            assert_eq!(
                (game.ruling(), game.moves()),
                (&rules.judge(game.board()), &played[..]),
                "{:?}",
                game.board()
            );
            assert_eq!(game.board().count(Player::X) + game.board().count(Player::O), played.len());
        }
    }
}

#[test]
fn each_illegal_move_has_its_own_error_and_changes_nothing() {
    let (size, rules) = game(1, 4, 2);
    let mut game = Game::new(size, rules.with_first(Turn::Either));
    assert_eq!(game.rules().first(), Turn::X);
    let results = [(1, 1), (1, 1), (0, 1), (2, 1), (1, 5), (1, 4), (1, 2), (1, 3), (9, 9)]
        .map(|(row, col)| game.play(Point::new(row, col)).map_err(MoveError::code));
    let [taken, off, over] = ["point-taken", "off-board", "moved-after-end"].map(Err);
    assert_eq!(results, [Ok(()), taken, off, off, off, Ok(()), Ok(()), over, over]);
    assert_eq!(game.board().to_string(), "XX.O\n");
}

#[test]
fn the_moves_of_a_legal_board_replay_to_it() {
    let generator = &mut Generator::new(14);
    for _ in 0..1500 {
        let rng = &mut generator.rng;
        let (size, rules) = game(rng.within(1..=12), rng.within(1..=12), rng.within(1..=6));
        let (kind, rules) =
            (rng.pick(&Kind::ALL[..4]), rules.with_first(rng.pick(&[Turn::X, Turn::O])));
        let Some(board) = generator.board(kind, size, rules) else { continue };
        let record: String = rules
            .moves(&board)
            .unwrap()
            .map(|point| format!("{} {}\n", point.row, point.col))
            .collect();
        let mut options = VariantOptions::default();
        (options.sides, options.first) = (Some(size.into()), Some(rules.first()));
        options.win_length = Some(rules.win_length());
        let replay = Replays::new(record.as_bytes(), options).next().unwrap().unwrap();
        assert_eq!(
            (replay.illegal, replay.position.board(), Kind::of(&replay.position.judgment().ruling)),
            (None, &board, kind)
        );
    }
}
