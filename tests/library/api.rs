//! The public API's own corners.

use inarow::{Board, Direction, LimitError, Player, Point, Rules, Size, Turn};

#[test]
fn a_board_takes_its_size_from_its_text() {
    for text in ["XO./...", "XO. ...", "x o -\r\n_ + .\r\n", "# two rows\nXO.\n\n..."] {
        assert_eq!(text.parse::<Board>().unwrap().to_string(), "XO.\n...\n");
    }
    assert_eq!("X/O".parse::<Board>().unwrap().size(), Size::new(2, 1).unwrap());
    for text in ["", "XO./..", "XO/...", "3 3 ... ... ...", "X?"] {
        assert!(text.parse::<Board>().is_err(), "{text}");
    }
}

#[test]
fn points_off_the_board_are_empty() {
    let board: Board = "XX/XX".parse().unwrap();
    for (row, col) in [(0, 1), (1, 0), (1, 3), (3, 1), (usize::MAX, usize::MAX)] {
        assert_eq!(board.get(Point::new(row, col)), None);
    }
}

#[test]
fn sizes_parse_and_display_as_in_a_header() {
    for text in ["1", "32768", "6x7"] {
        assert_eq!(text.parse::<Size>().unwrap().to_string(), text);
    }
    for text in ["", "0", "32769", "6x", "x7", "6x7x8", "6 7", "-3", "3.5"] {
        assert!(text.parse::<Size>().is_err(), "{text}");
    }
}

#[test]
fn the_usual_win_length_is_the_shorter_side_up_to_five() {
    let usual = |rows, cols| Rules::for_size(Size::new(rows, cols).unwrap()).win_length();
    assert_eq!([usual(3, 3), usual(9, 4), usual(4, 9), usual(5, 5), usual(6, 7)], [3, 4, 4, 5, 5]);
    assert_eq!(Rules::new(0), Err(LimitError::WinLength));
}

#[test]
fn a_win_length_past_the_longest_side_never_wins() {
    let size = Size::new(2, Size::MAX_SIDE).unwrap();
    let board =
        Board::from_fn(size, |point| Some(if point.row == 1 { Player::X } else { Player::O }));
    let verdict = |m| Rules::new(m).unwrap().judge(&board).verdict().as_str();
    assert_eq!([32_768, 32_769, 1 << 32, u64::MAX].map(verdict), ["ERROR", "DRAW", "DRAW", "DRAW"]);
}

#[test]
fn a_run_knows_its_stones() {
    let board: Board = "OO.X/..X./.X../X..O".parse().unwrap();
    let rules = Rules::new(3).unwrap();
    let run = rules.judge(&board).runs()[0];
    assert_eq!(run.direction(), Direction::Antidiagonal);
    assert!(board.size().points().filter(|&point| run.contains(point)).eq(board.stones(Player::X)));
    assert!(!run.contains(Point::new(5, 0)));
    assert!(
        rules.completing_stones(run).unwrap().points().eq([Point::new(2, 3), Point::new(3, 2)])
    );
    for m in [2, 5] {
        assert_eq!(Rules::new(m).unwrap().completing_stones(run), None);
    }
}

#[test]
fn a_run_contains_exactly_its_points() {
    for text in ["XXX./OO..", "XO/XO/X./..", "XO../OX../..X./...."] {
        let board: Board = text.parse().unwrap();
        let run = Rules::new(3).unwrap().judge(&board).runs()[0];
        assert!(
            board.size().points().filter(|&point| run.contains(point)).eq(board.stones(Player::X)),
            "{text}"
        );
    }
}

#[test]
fn when_either_may_start_the_winner_still_moves_last() {
    let board: Board = "XO./XO./X.O".parse().unwrap();
    let moves: Vec<Point> =
        Rules::new(3).unwrap().with_first(Turn::Either).moves(&board).unwrap().collect();
    assert!(
        moves.iter().map(|&point| board.get(point).unwrap()).eq([Player::O, Player::X].repeat(3))
    );
}
