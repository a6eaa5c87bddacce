//! Tests edge cases of the public API.

use std::error::Error;
use std::hash::{BuildHasher, RandomState};
use std::io;

use inarow::{
    Board, Direction, Game, LimitError, Player, Point, Reader, Reason, Rules, Size, Turn, Verdict,
};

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

#[test]
fn set_changes_one_point_and_none_off_the_board() {
    let mut board: Board = "X./.O".parse().unwrap();
    assert!(board.set(Point::new(1, 1), Some(Player::O)) && board.set(Point::new(2, 2), None));
    for (row, col) in [(0, 1), (1, 3), (3, 1), (usize::MAX, usize::MAX)] {
        assert!(!board.set(Point::new(row, col), Some(Player::X)));
    }
    assert_eq!(board.to_string(), "O.\n..\n");
    assert_eq!([Player::X, Player::O].map(|player| board.count(player)), [0, 1]);
}

#[test]
fn boards_are_equal_and_hash_alike_exactly_when_their_stones_are() {
    let hasher = RandomState::new();
    for cols in [3, 63, 64, 65, 130] {
        let size = Size::new(3, cols).unwrap();
        let board = Board::from_fn(size, |at| (at.col % 3 == at.row).then_some(Player::O));
        let crlf: Board = board.to_string().replace('\n', "\r\n").parse().unwrap();
        assert_eq!((&crlf, hasher.hash_one(&crlf)), (&board, hasher.hash_one(&board)));
        for point in size.points() {
            let mut other = crlf.clone();
            other.set(point, Some(Player::X));
            assert!(other != board && hasher.hash_one(&other) != hasher.hash_one(&board));
        }
    }
}

#[test]
fn a_game_goes_on_from_a_board_and_undoes_no_further() {
    let from = |text: &str, first| {
        Game::from_board(text.parse().unwrap(), Rules::new(3).unwrap().with_first(first))
    };
    let mut game = from("XX./OO./...", Turn::X).unwrap();
    let free = ["1,3", "2,3", "3,1", "3,2", "3,3"].map(|text| text.parse::<Point>().unwrap());
    assert!(game.legal_moves().eq(free));
    game.play(free[0]).unwrap();
    assert_eq!((game.ruling().verdict(), game.legal_moves().count()), (Verdict::XWins, 0));
    assert_eq!([game.undo(), game.undo()], [Some(free[0]), None]);

    assert_eq!(from("XO./XO./X.O", Turn::X).unwrap_err(), Reason::MovedAfterWin);
    for (text, starter, mover) in [
        ("XO./XO./X.O", Turn::O, None),
        ("O../.../...", Turn::O, Some(Player::X)),
        ("X../.../...", Turn::X, Some(Player::O)),
        ("XO./.../...", Turn::X, Some(Player::X)),
    ] {
        let game = from(text, Turn::Either).unwrap();
        assert_eq!((game.rules().first(), game.to_move()), (starter, mover), "{text}");
        assert_eq!(*game.ruling(), game.rules().judge(game.board()));
    }
}

#[test]
fn points_and_verdicts_parse_as_they_display() {
    assert_eq!(" 2, 13 ".parse::<Point>().unwrap(), Point::new(2, 13));
    for verdict in Verdict::ALL {
        assert_eq!(format!("{verdict}\n").parse::<Verdict>().unwrap(), verdict);
    }
    assert_eq!("in-progress".parse::<Verdict>().unwrap(), Verdict::InProgress);
    for text in ["", "2", "2,", "2,3,4", "-1,2", "2.5,1", "X", "legal"] {
        assert!(text.parse::<Point>().is_err() && text.parse::<Verdict>().is_err(), "{text}");
    }
}

#[test]
fn the_quick_verdicts_are_those_of_the_cases_and_end_with_the_error() {
    let input = format!("{}3 3 ?", "3 3\n..X\nOOX\n..X\n3 3\nOO.\n...\n...\n".repeat(700));
    let mut verdicts = Reader::new(input.as_bytes()).verdicts();
    let judged = verdicts.by_ref().take(1400).map(Result::unwrap);
    assert!(judged.eq([Verdict::XWins, Verdict::Error].repeat(700)));
    assert_eq!(verdicts.next().unwrap().unwrap_err().line(), 5601);
    assert!(verdicts.next().is_none());
}

#[test]
fn the_quick_verdicts_of_many_small_pasted_boards_are_those_of_the_cases() {
    let rng = &mut inarow::internals::SeededRng::new(3);
    let mut row = || -> String { (0..3).map(|_| rng.pick(&['X', 'O', '.'])).collect() };
    let text: String = (0..4000).map(|_| format!("{:?}\n", [row(), row(), row()])).collect();
    let cases = Reader::new(text.as_bytes()).map(Result::unwrap);
    let verdicts = Reader::new(text.as_bytes()).verdicts().map(Result::unwrap);
    assert!(verdicts.eq(cases.map(|case| case.rules.judge(&case.board).verdict())));
}

#[test]
fn a_failed_read_is_the_errors_source() {
    struct Broken;
    impl io::Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::TimedOut.into())
        }
    }
    let error =
        Reader::new(Box::new(Broken) as Box<dyn std::io::Read>).next().unwrap().unwrap_err();
    let source = error.source().unwrap().downcast_ref::<io::Error>().unwrap();
    assert_eq!(source.kind(), io::ErrorKind::TimedOut);
    assert!("?".parse::<Board>().unwrap_err().source().is_none());
}

#[test]
fn a_reader_may_cross_a_caught_panic() {
    let mut reader = Reader::new(&b"XXX/OO./..."[..]);
    let case = std::panic::catch_unwind(move || reader.next()).unwrap().unwrap().unwrap();
    assert_eq!(case.rules.judge(&case.board).verdict(), Verdict::XWins);
}
