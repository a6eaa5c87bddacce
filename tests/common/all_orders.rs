//! Tests the judge by brute force: plays a board's stones in every possible order, and compares the
//! outcome with the judge's verdict.

use std::collections::{BTreeMap, BTreeSet};

use inarow::internals::SeededRng;
use inarow::{Board, Player, Point, Position, Rule, Ruling, Size, Turn, Variant, Verdict};

use crate::renju_book;
use crate::small_boards::{check_moves, variant};

/// The way in which a move ends the game, if it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Ending {
    /// The move is neither a win nor a foul. It may still fill the board.
    None,
    Win,
    Foul,
}

/// Plays the stones of `board` in every legal order with X first, and returns the moves that can
/// come last, grouped by how they end the game. The `ending` callback classifies one move.
fn last_moves(
    board: &Board,
    ending: impl Fn(&Board, Point, Player) -> Ending,
) -> BTreeMap<Ending, BTreeSet<Point>> {
    let total = board.count(Player::X) + board.count(Player::O);
    let (mut layer, mut found) =
        (vec![Board::new(board.size())], BTreeMap::<_, BTreeSet<_>>::new());
    for (count, player) in (1..=total).zip([Player::X, Player::O].into_iter().cycle()) {
        let mut next = std::collections::HashSet::new();
        for before in &layer {
            for point in board.stones(player).filter(|&point| before.get(point).is_none()) {
                let mut after = before.clone();
                after.set(point, Some(player));
                if count == total {
                    found.entry(ending(before, point, player)).or_default().insert(point);
                } else if !next.contains(&after) && ending(before, point, player) == Ending::None {
                    next.insert(after);
                }
            }
        }
        layer = next.into_iter().collect();
    }
    found
}

/// Asserts that the judge agrees with playing the stones of `board` in every order. Returns the
/// board's error reason, foul or verdict, so that callers can check which kinds they have covered.
fn compare(
    variant: &Variant,
    board: &Board,
    ending: impl Fn(&Board, Point, Player) -> Ending,
) -> String {
    let judgment = variant.try_judge(board).unwrap();
    let is_level = board.count(Player::X) == board.count(Player::O);
    let is_full = board.count(Player::X) + board.count(Player::O) == board.size().cells();
    // Several move orders may reach the board, and end the game in different ways. Take the first
    // ending in sorted order, which is a foul only if every move order ends with a foul.
    let played = last_moves(board, ending).pop_first();
    let verdict = match played.as_ref().map(|(ending, _)| ending) {
        None => Verdict::Error,
        Some(Ending::None) if is_full => Verdict::Draw,
        Some(Ending::None) => Verdict::InProgress,
        Some(Ending::Win) if !is_level => Verdict::XWins,
        Some(_) => Verdict::OWins,
    };
    assert_eq!(judgment.verdict(), verdict, "{variant}\n{board}");
    if let Some((ending, points)) = played {
        assert_eq!(judgment.foul.is_some(), ending == Ending::Foul, "{variant}\n{board}");
        if let Ruling::Won { last_moves, .. } = &judgment.ruling {
            assert!(last_moves.iter().eq(&points), "{variant}\n{board}");
        }
        check_moves(variant, board, verdict);
    }
    match (judgment.ruling, judgment.foul) {
        (Ruling::Impossible { reason, .. }, _) => reason.to_string(),
        (_, Some(foul)) => foul.code().to_owned(),
        _ => verdict.to_string(),
    }
}

fn renju_ending(board: &Board, point: Point, player: Player) -> Ending {
    if player == Player::O {
        return if renju_book::white_wins(board, point) { Ending::Win } else { Ending::None };
    }
    match renju_book::outcome(board, point) {
        Some("allowed") => Ending::None,
        Some("five") => Ending::Win,
        _ => Ending::Foul,
    }
}

/// Adds stones of `player` on free points returned by `choose`, until the player has `count`
/// stones.
fn fill(board: &mut Board, player: Player, count: usize, mut choose: impl FnMut() -> Point) {
    while board.count(player) < count {
        let point = choose();
        if board.get(point).is_none() {
            board.set(point, Some(player));
        }
    }
}

/// Checks the Renju judge on `count` random 15×15 boards of up to 14 stones, by playing the stones
/// in every order under the Renju federation's definitions.
pub fn compare_renju_boards(seed: u64, count: usize) {
    // Each random board is built around one of these patterns, which are lines that end a game or
    // lines that cross. In the two 3×3 patterns, every stone is in two threes.
    const CORES: [&str; 8] = [
        "XXXXX",
        "XXXXXX",
        "XXXXXXX",
        "X.XXX.X",
        "XXX/.X./XXX",
        "X.X/XXX/X.X",
        "XXXX/.X../.X..",
        "OOOOO",
    ];
    let (rng, size) = (&mut SeededRng::new(seed), Size::square(15).unwrap());
    let (variant, mut kinds) = (variant(Rule::Renju, size, 5, Turn::X), BTreeSet::new());
    for core in CORES.into_iter().cycle().take(count) {
        let (core, mut board): (Board, _) = (core.parse().unwrap(), Board::new(size));
        let [down, right] = [(); 2].map(|()| rng.pick(&[0, 2, 4, 5]));
        for at in core.size().points() {
            board.set(Point::new(at.row + down, at.col + right), core.get(at));
        }
        let x = rng.within(board.count(Player::X).max(6)..=7);
        let (o, reach) = (x - rng.below(2), rng.pick(&[6, 9]));
        fill(&mut board, Player::X, x, || {
            Point::new(down + rng.within(1..=4), right + rng.within(1..=4))
        });
        fill(&mut board, Player::O, o, || {
            Point::new(down + rng.within(1..=reach), right + rng.within(1..=reach))
        });
        kinds.insert(compare(&variant, &board, renju_ending));
    }
    for kind in ["IN PROGRESS", "X WINS", "O WINS", "overline", "double-three", "no-move-order"] {
        assert!(kinds.contains(kind), "no board is `{kind}`: {kinds:?}");
    }
}

/// Checks the judge on `count` random boards of up to 18 stones on which many move orders are
/// illegal, by playing the stones in every order with `Position` as the referee.
pub fn compare_crowded_boards(seed: u64, count: usize) {
    // Each entry is a rule, a board size, a win length and a pattern to build boards around. While
    // a pattern is alone on the board, the rule allows none of its stones to be taken back.
    let families = [
        (Rule::Standard, (3, 8), 2, "..."),
        (Rule::Standard, (7, 7), 2, ".X.../..X.X/.X.X./X.X../...X."),
        (Rule::Caro, (2, 9), 2, "..."),
        (Rule::Renju, (9, 9), 5, "...../...../..XXX/...X./..XXX"),
        (Rule::Renju, (12, 12), 5, "...../...../..X.X/..XXX/..X.X"),
    ];
    let (rng, mut kinds) = (&mut SeededRng::new(seed), BTreeSet::new());
    for (rule, (rows, cols), m, core) in families.into_iter().cycle().take(count) {
        let variant = variant(rule, Size::new(rows, cols).unwrap(), m, Turn::X);
        let (as_is, core) = (variant.as_is(), core.parse().unwrap());
        // Skip the boards that are illegal for a simple reason, as most random boards are, because
        // they never reach the search for a move order.
        let mut boards = std::iter::repeat_with(|| crowded_board(&variant, &core, rng));
        let board = boards.find(|board| {
            let judgment = variant.judge(board);
            judgment.verdict() != Verdict::Error || judgment.dead_end().is_some()
        });
        let kind = compare(&variant, &board.unwrap(), |before, point, player| {
            let game = Position::from_board(before.clone(), as_is.clone()).unwrap();
            let mut game = game.with_to_move(player).unwrap();
            game.play(point).unwrap();
            match game.verdict() {
                Verdict::InProgress | Verdict::Draw => Ending::None,
                _ if game.judgment().foul.is_some() => Ending::Foul,
                _ => Ending::Win,
            }
        });
        kinds.insert(format!("{rule} {kind}"));
    }
    for kind in
        ["standard no-move-order", "renju IN PROGRESS", "renju double-three", "renju no-move-order"]
    {
        assert!(kinds.contains(kind), "no board is `{kind}`: {kinds:?}");
    }
}

/// Returns a board with the stones of `core`, and more stones on random points. X has seven to nine
/// stones in all, and O has as many or one fewer.
fn crowded_board(variant: &Variant, core: &Board, rng: &mut SeededRng) -> Board {
    let size = variant.sides().stacked();
    let mut board = Board::from_fn(size, |at| core.get(at));
    let x = core.count(Player::X).max(7) + rng.below(2);
    let o = x - rng.below(2);
    let mut anywhere = || Point::new(rng.within(1..=size.rows()), rng.within(1..=size.cols()));
    fill(&mut board, Player::X, x, &mut anywhere);
    fill(&mut board, Player::O, o, &mut anywhere);
    board
}
