//! Tests the judge under gravity, standard, caro and Renju, where legality depends on the order of
//! the moves. Results are compared with played-out games and with published counts.

use inarow::internals::{Census, SeededRng, all_boards};
use inarow::{
    Board, Case, Player, Point, Position, Reader, Reason, Rule, Ruling, Size, Turn, Unsettled,
    Variant, Verdict,
};

use crate::all_orders::{compare_crowded_boards, compare_renju_boards};
use crate::small_boards::{check_moves, compare_every_colouring, variant};

fn game(rule: Rule, rows: usize, cols: usize, m: usize) -> Variant {
    variant(rule, Size::new(rows, cols).unwrap(), m, Turn::X)
}

fn reason(variant: &Variant, board: &Board) -> Option<Reason> {
    match variant.try_judge(board).unwrap().ruling {
        Ruling::Impossible { reason, .. } => Some(reason),
        _ => None,
    }
}

#[test]
fn every_colouring_up_to_8_cells_matches_play() {
    for rule in [Rule::Gravity, Rule::Standard, Rule::Caro] {
        compare_every_colouring(rule, 1..=8);
    }
}

#[test]
fn slow_renju_matches_all_orders_of_up_to_14_stones() {
    compare_renju_boards(1, 32);
}

#[test]
fn slow_crowded_boards_match_all_orders() {
    compare_crowded_boards(1, 60);
}

/// The expected number of 4×4 positions is John Tromp's, and the number of 3×4 games is from OEIS
/// A342329.
#[test]
fn gravity_has_its_published_counts() {
    let census = |rows| Census::take(&game(Rule::Gravity, rows, 4, 4), |_| {}).unwrap();
    assert_eq!(census(4).positions(), 161_029);
    assert_eq!(census(3).games, Some(356_232));
}

/// Counts the legal 6×7 gravity boards among all ways to add `left[0]` X stones and `left[1]` O
/// stones to `board`. The new stones go on the point `at` and above it, or in the columns to its
/// right.
fn count_legal(variant: &Variant, board: &mut Board, at: Point, left: [usize; 2]) -> u64 {
    if left == [0; 2] {
        return (reason(variant, board).is_none()).into();
    }
    if at.col > 7 {
        return 0;
    }
    let mut count = count_legal(variant, board, Point::new(6, at.col + 1), left);
    for (side, player) in [Player::X, Player::O].into_iter().enumerate() {
        if left[side] > 0 && board.set(at, Some(player)) {
            let mut left = left;
            left[side] -= 1;
            count += count_legal(variant, board, Point::new(at.row - 1, at.col), left);
            board.set(at, None);
        }
    }
    count
}

/// The expected counts are from OEIS A212693.
#[test]
fn connect_four_has_its_published_positions_up_to_9_stones() {
    let (variant, mut board) = (game(Rule::Gravity, 6, 7, 4), Board::new(Size::new(6, 7).unwrap()));
    let counts = (0..=9_usize).map(|stones| {
        count_legal(&variant, &mut board, Point::new(6, 1), [stones.div_ceil(2), stones / 2])
    });
    assert!(counts.eq([1, 7, 49, 238, 1120, 4263, 16_422, 54_859, 184_275, 558_186]));
}

#[test]
fn the_boards_of_played_games_are_legal_at_every_size() {
    let rng = &mut SeededRng::new(3);
    for rule in [Rule::Gravity, Rule::Standard, Rule::Caro, Rule::Renju].repeat(60) {
        // The widest boards have rows that span several 64-bit words. A row of 300 cells is also
        // longer than the 256 bits of padding that are stored before and after a board.
        let (rows, cols) = rng.pick(&[(6, 7), (9, 9), (15, 15), (3, 70), (70, 3), (2, 300)]);
        let m = if rule == Rule::Renju { 5 } else { rng.within(3..=6) };
        let variant = game(rule, rows, cols, m).with_first(rng.pick(&[Turn::X, Turn::O]));
        let (mut position, moves) = (Position::new(variant.clone()), rng.within(1..=120));
        while position.to_move().is_some() && position.moves().len() < moves {
            position.play(rng.pick(&Vec::from_iter(position.legal_moves()))).unwrap();
        }
        let (board, played) = (position.board(), position.judgment());
        let verdict = variant.try_judge(board).unwrap().verdict();
        // The judge's verdict may differ if the game ended in a foul, because another move order
        // may reach the same board without one.
        assert!(verdict == played.verdict() || played.foul.is_some(), "{variant}\n{board}");
        check_moves(&variant, board, verdict);
    }
}

#[test]
fn a_stone_floats_wherever_a_free_point_is_below_it() {
    let rng = &mut SeededRng::new(4);
    for (rows, cols) in [(6, 7), (2, 63), (3, 64), (40, 3), (3, 300)].repeat(20) {
        let (variant, size) =
            (game(Rule::Gravity, rows, cols, 999), Size::new(rows, cols).unwrap());
        let board = Board::from_fn(size, |_| (!rng.one_in(30)).then_some(Player::X));
        let floats =
            |at: &Point| at.row < rows && board.get(Point::new(at.row + 1, at.col)).is_none();
        let expected: Vec<Point> = board.stones(Player::X).filter(floats).collect();
        assert_eq!(variant.as_is().judge(&board).floating_stones(), expected);
    }
}

#[test]
fn the_reasons_of_freestyle_come_first() {
    for (rule, m, board, expected) in [
        (Rule::Gravity, 3, "XX./.../...", Reason::TooMany(Player::X)),
        (Rule::Gravity, 3, "XXX/.../OOO", Reason::BothWin),
        (Rule::Gravity, 3, "XXX/.../OO.", Reason::FloatingStone),
        (Rule::Gravity, 3, ".../X../O..", Reason::NoMoveOrder),
        (Rule::Standard, 3, "XXX../OO.O.", Reason::MovedAfterWin),
        (Rule::Caro, 2, "XX.XX/...../O.O.O", Reason::NoCommonMove),
        (
            Rule::Renju,
            5,
            "OOOOOOOOOO/........../XX.XX.XX.X/........../XX.X......",
            Reason::RunTooLong,
        ),
    ] {
        let board: Board = board.parse().unwrap();
        assert_eq!(
            reason(&variant(rule, board.size(), m, Turn::X), &board),
            Some(expected),
            "{board}"
        );
    }
}

/// Returns the largest number of moves that can be taken back from `board`, if `mover` moved last.
fn most_taken_back(as_is: &Variant, board: &Board, mover: Player) -> usize {
    let depth = |stone| {
        let mut before = board.clone();
        before.set(stone, None);
        let is_unfinished = as_is.judge(&before).verdict() == Verdict::InProgress;
        is_unfinished.then(|| 1 + most_taken_back(as_is, &before, mover.opponent()))
    };
    board.stones(mover).filter_map(depth).max().unwrap_or(0)
}

#[test]
fn a_dead_end_takes_back_as_many_moves_as_can_be() {
    for (rule, rows, cols, m) in [(Rule::Gravity, 3, 3, 3), (Rule::Caro, 2, 5, 2)] {
        let (variant, mut deepest) = (game(rule, rows, cols, m), 0);
        for board in all_boards(Size::new(rows, cols).unwrap()) {
            let judgment = variant.judge(&board);
            let Some(dead_end) = judgment.dead_end() else { continue };
            let is_level = board.count(Player::X) == board.count(Player::O);
            let movers = if is_level { [Player::O, Player::X] } else { [Player::X, Player::O] };
            let depth = most_taken_back(&variant.as_is(), &board, movers[0]);
            assert_eq!(
                (dead_end.taken_back.len(), dead_end.mover),
                (depth, movers[depth % 2]),
                "{variant} {board:?}"
            );
            deepest = deepest.max(depth);
        }
        assert!(deepest > 0, "{variant}");
    }
}

/// Returns a full board with a checkerboard pattern, except that the bottom row is all O and the
/// row above it is all X.
fn on_a_floor_of_o(rows: usize, cols: usize) -> Board {
    Board::from_fn(Size::new(rows, cols).unwrap(), |at| {
        let is_x = at.row == rows - 1 || at.row < rows && (at.row + at.col).is_multiple_of(2);
        Some(if is_x { Player::X } else { Player::O })
    })
}

#[test]
fn slow_a_hard_board_is_refused_and_not_guessed() {
    let variant = game(Rule::Gravity, 12, 12, 13);
    assert_eq!(variant.try_judge(&on_a_floor_of_o(12, 12)), Err(Unsettled::OutOfSteps));
    let variant = game(Rule::Gravity, 6, 7, 8).with_first(Turn::X);
    assert_eq!(reason(&variant, &on_a_floor_of_o(6, 7)), Some(Reason::NoMoveOrder));
}

#[test]
fn only_a_search_has_a_limit_on_the_cells() {
    for (cols, is_taken) in [(50, true), (51, false)] {
        let (variant, board) =
            (game(Rule::Caro, 50, cols, 5), Board::new(Size::new(50, cols).unwrap()));
        assert_eq!(variant.try_judge(&board).is_ok(), is_taken);
        assert_eq!(variant.as_is().try_judge(&board).unwrap().verdict(), Verdict::InProgress);
        assert_eq!(variant.judge(&board).verdict(), Verdict::InProgress);
    }
}

/// The board has over 80 isolated stones. If the search for a move order did not treat them as
/// bystanders, it would explore every subset of them as a separate dead end.
#[test]
fn stones_that_have_no_part_in_a_foul_do_not_slow_the_search() {
    let mut board = Board::from_fn(Size::square(40).unwrap(), |at| {
        let is_in_block = (5..=7).contains(&at.row) && (5..=7).contains(&at.col);
        let is_lone = at.row > 20 && at.row % 5 == 0 && at.col % 4 == 0;
        let is_white =
            at.row > 20 && at.row % 5 == 2 && at.col % 4 == 0 || at.row == 15 && at.col % 5 == 0;
        if is_white { Some(Player::O) } else { (is_in_block || is_lone).then_some(Player::X) }
    });
    let variant = game(Rule::Renju, 40, 40, 5);
    assert_eq!(variant.try_judge(&board).unwrap().foul.map(|it| it.code()), Some("double-three"));
    board.set(Point::new(18, 18), Some(Player::O));
    assert_eq!(reason(&variant, &board), Some(Reason::NoMoveOrder));
}

/// These crowded boards come from played games, so the judge must find a move order for each within
/// its step limit. For the two Renju boards, its search has to learn which stones to take back
/// first. For the board under the standard rule, the search has to restart.
#[test]
fn an_early_wrong_choice_does_not_use_up_the_steps() {
    for (rule, text) in [
        (Rule::Renju, include_str!("../../fixtures/rules/clumped-renju.txt")),
        (Rule::Standard, include_str!("../../fixtures/rules/crowded-standard.txt")),
    ] {
        for case in Reader::new(text.as_bytes()) {
            let Case { board, rules, .. } = case.unwrap();
            let variant = variant(rule, board.size(), rules.win_length() as usize, Turn::X);
            assert_eq!(variant.try_judge(&board).map(|it| it.verdict()), Ok(Verdict::InProgress));
            check_moves(&variant, &board, Verdict::InProgress);
        }
    }
}

/// On a 1×13 Renju board, `X.XXX.X` is a double-four foul if its middle stone is played last, but
/// is legal if an end stone is. Such a board must not be counted as lost by a foul.
#[test]
fn the_census_counts_a_board_as_a_foul_only_if_no_game_avoids_one() {
    let (size, mut counts) = (Size::new(1, 13).unwrap(), [0; 5]);
    let variant = variant(Rule::Renju, size, 5, Turn::X);
    for board in all_boards(size) {
        counts[variant.judge(&board).verdict() as usize] += 1;
    }
    assert_eq!(Census::take(&variant, |_| {}).unwrap().by_verdict, counts[..4]);
}

#[test]
fn under_gravity_only_the_mirror_image_is_alike() {
    // Counting mirror images as one, the 2×2 gravity positions are: the empty board, one position
    // with one stone, two with two stones, three with three stones, and three full boards.
    let census = Census::take(&game(Rule::Gravity, 2, 2, 3), |_| {}).unwrap();
    assert_eq!((census.positions(), census.up_to_symmetry), (1 + 2 + 4 + 6 + 5, 1 + 1 + 2 + 3 + 3));
}
