//! Tests that files in the contest layouts give the same results with single-byte `--marks` as with
//! the default marks, on every code path of the reader.

use inarow::Size;
use inarow::internals::{Generator, Kind};

use crate::game;
use crate::transcript::{read_every_way, read_with_marks};

const MARKS: [&str; 9] =
    ["b,w,-", "O,X,.", "1,2,0", "X,0,.", "0,1,2", "#,o,.", "/,\\,;", "@,*,_", "X,O, "];

/// Rewrites the board rows in `text` with `marks`, and with `between` separating the cells. Counts
/// and headers are left unchanged.
fn respell(text: &str, marks: &str, between: &str) -> String {
    let marks: Vec<&str> = marks.split(',').collect();
    let line = |line: &str| match line.starts_with(['X', 'O', '.']) {
        true => line
            .chars()
            .map(|cell| marks["XO.".find(cell).unwrap()])
            .collect::<Vec<_>>()
            .join(between),
        false => line.to_owned(),
    };
    text.lines().map(|it| line(it) + "\n").collect()
}

#[test]
fn every_layout_reads_as_it_does_in_the_usual_marks() {
    let generator = &mut Generator::new(21);
    for round in 0..240 {
        let (is_counted, has_headers) = (round % 2 == 0, round % 4 < 2);
        let side = generator.rng.pick(&[3, 3, 4, 10, 19, 70]);
        let count = if side > 4 {
            generator.rng.pick(&[1, 2, 12])
        } else {
            generator.rng.pick(&[1, 2, 12, 21])
        };
        let mut text = if is_counted { format!("{count}\n") } else { String::new() };
        for _ in 0..count {
            let (size, rules) = game(side, side, generator.rng.within(1..=5));
            let kind = generator.rng.pick(&Kind::ALL);
            let board =
                generator.board(kind, size, rules).unwrap_or_else(|| inarow::Board::new(size));
            if has_headers {
                text += &format!("{side} {}\n", rules.win_length());
            }
            text += &board.to_string();
        }
        let size = Size::square(side).ok().filter(|_| !has_headers);
        let marks = generator.rng.pick(&MARKS);
        let between =
            if marks.ends_with(' ') { "" } else { generator.rng.pick(&["", "", " ", ","]) };
        let line_end = generator.rng.pick(&["\n", "\r\n"]);
        let respelt = respell(&text, marks, between).replace('\n', line_end);
        let usual = read_every_way(text.as_bytes(), size, &[4000]);
        let named = read_with_marks(respelt.as_bytes(), size, Some(marks), &[1, 7, 300]);
        assert!(usual.cases.len() == count && usual.messages.is_empty());
        assert_eq!(named, usual, "--marks {marks}: {respelt:.300?}");
    }
}

#[test]
fn a_line_of_digits_is_a_count_a_header_or_a_row_by_what_follows_it() {
    let board = "3 3\n111\n220\n000\n";
    for (text, size, verdicts) in [
        (format!("100\n{}", board.repeat(100)), None, vec!["X WINS"; 100]),
        (format!("100\n{}", "1 1 1\n2 2 0\n0 0 0\n".repeat(100)), None, vec!["X WINS"; 100]),
        ("100\n120\n120\n".to_owned(), Size::square(3).ok(), vec!["X WINS"]),
        ("2 2\n11\n20\n1 1\n0\n".to_owned(), None, vec!["X WINS", "IN PROGRESS"]),
        ("1 1\n2 0\n".to_owned(), None, vec!["X WINS"]),
        ("1 2 2\n1 0 0\n1 0 0\n".to_owned(), None, vec!["X WINS"]),
        ("120\n120\n100\nabc\n".to_owned(), Size::square(3).ok(), vec!["X WINS"]),
    ] {
        let transcript = read_with_marks(text.as_bytes(), size, Some("1,2,0"), &[1]);
        assert_eq!((transcript.verdicts(), transcript.messages.len()), (verdicts, 0), "{text}");
    }
}

#[test]
fn longer_marks_under_a_header_are_refused_with_the_reason() {
    for (text, marks) in
        [("1\n3 3\n1 1 1\n-1 -1 0\n0 0 0\n", "1,-1,0"), ("3 3\nbbb\nww·\n···\n", "b,w,·")]
    {
        let said = read_with_marks(text.as_bytes(), None, Some(marks), &[1]).messages.concat();
        assert!(said.contains("takes only single ASCII characters"), "{text}: {said}");
    }
}
