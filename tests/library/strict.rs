//! Tests the contest input validator and the contest output checker.

use inarow::Verdict;
use inarow::internals::{Checker, Comparison, Words, validate};

use crate::problem;
use crate::saved::every_way_saved;
use crate::transcript::Chunked;

fn fault(input: impl AsRef<[u8]>, dialect: &str) -> Option<String> {
    validate(Chunked::new(input.as_ref(), &[1, 4000]), &problem(dialect), drop)
        .err()
        .map(|error| error.to_string())
}

#[test]
fn only_the_clean_file_is_valid() {
    let clean = include_str!("../../fixtures/rules.in");
    assert_eq!(fault(clean, "uva"), None);
    every_way_saved(clean)
        .iter()
        .for_each(|(name, input)| assert!(fault(input, "uva").is_some(), "{name}"));
}

#[test]
fn the_first_fault_is_named() {
    for (input, message) in [
        ("", "1:1: expected the case count, found the end of the file"),
        ("0\n", "1:1: the case count must be at least 1, found 0"),
        ("01\n", "1:1: the case count has a leading zero"),
        ("+1\n", "1:1: expected the case count, found `+`"),
        ("\u{FEFF}1\n", "1:1: expected the case count, found a byte order mark"),
        (
            "1\r\n",
            "1:2: expected a line feed, found a carriage return (lines must end in LF alone)",
        ),
        ("1\n2\t2\n", "2:2: case 1: expected one space, found a tab"),
        ("1\n2  2\n", "2:3: case 1: expected the win length m, found a space"),
        ("1\n2 3\n", "2:3: case 1: the win length m must be from 1 to 2, found 3"),
        ("1\n2 2\nXo\n", "3:2: case 1, row 1: expected `X`, `O` or `.` as cell 2 of 2, found `o`"),
        (
            "1\n2 2\nX\n",
            "3:2: case 1, row 1: expected `X`, `O` or `.` as cell 2 of 2, found a line feed",
        ),
        ("1\n2 2\nXO.\n", "3:3: case 1, row 1: expected a line feed after 2 cells, found `.`"),
        (
            "1\n1 1\nX",
            "3:2: case 1, row 1: expected a line feed after 1 cell, found the end of the file",
        ),
        ("2\n1 1\nX\n", "4:1: case 2: expected the side n, found the end of the file"),
        (
            "1\n1 1\nX\n\n",
            "4:1: expected the end of the file after the last case, found a line feed",
        ),
    ] {
        assert_eq!(fault(input, "uva").as_deref(), Some(message));
    }
}

#[test]
fn each_dialect_has_its_limit_and_its_count() {
    for (dialect, count, limit) in
        [("uva", "1\n", 1000), ("kattis", "", 1000), ("waterloo", "", 2000)]
    {
        let case = |n: usize| format!("{n} {n}\n{}", format!("{}\n", "O".repeat(n)).repeat(n));
        assert_eq!(fault(format!("{count}{}", case(limit)), dialect), None);
        let over = fault(format!("{count}{}", case(limit + 1)), dialect).unwrap();
        assert!(
            over.ends_with(&format!("the side n must be from 1 to {limit}, found {}", limit + 1))
        );
        assert!(fault(format!("{count}{}{}", case(1), case(1)), dialect).is_some());
    }
}

const PLAIN: Comparison = Comparison::Lenient { case_sensitive: true };

fn check(output: &[u8], comparison: Comparison, words: &Words) -> String {
    let mut checker = Checker::new(Chunked::new(output, &[1]), comparison, words);
    let wrong = [Verdict::XWins, Verdict::Draw]
        .into_iter()
        .find_map(|it| checker.answer(words.of_verdict(it), None).unwrap());
    wrong.or_else(|| checker.end().unwrap()).map_or("ok".to_owned(), |it| it.to_string())
}

#[test]
fn each_judge_accepts_the_forms_that_it_does() {
    let kattis = |it| Comparison::Kattis { case_sensitive: it, space_change_sensitive: it };
    let judges = [PLAIN, Comparison::Lines, kattis(false), kattis(true), Comparison::Testlib];
    let utf16: Vec<u8> =
        "\u{FEFF}X WINS\nDRAW\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (output, accepted) in [
        (&b"X WINS\nDRAW\n"[..], "plain uva kattis exact testlib"),
        (b"X WINS\nDRAW", "plain uva kattis testlib"),
        (b"X WINS \r\nDRAW\r\n\n", "plain uva kattis testlib"),
        (b"X WINS DRAW\n", "plain kattis testlib"),
        (b"X\nWINS\nDRAW\n", "plain kattis testlib"),
        (b"X  WINS\nDRAW\n", "plain kattis testlib"),
        (b"X WINS\n\nDRAW\n", "plain kattis testlib"),
        (b"\nX WINS\nDRAW\n", "plain kattis testlib"),
        (b"X WINS\x0CDRAW\n", "plain kattis"),
        (b"X WINS\x0BDRAW\n", "plain kattis"),
        (b"x wins\nDraw\n", "kattis"),
        (b"\xEF\xBB\xBFX WINS\nDRAW\n", "plain testlib"),
        (&utf16, "plain"),
    ] {
        let names = ["plain", "uva", "kattis", "exact", "testlib"].into_iter().zip(judges);
        let found = names.filter(|&(_, judge)| check(output, judge, &Words::default()) == "ok");
        assert_eq!(
            found.map(|(name, _)| name).collect::<Vec<_>>().join(" "),
            accepted,
            "{output:?}"
        );
    }
}

#[test]
fn one_answer_may_begin_another() {
    let words = &"won,lost,won by nobody at all and so drawn,open,bad".parse().unwrap();
    assert_eq!(check(b"won\nwon by nobody at all and so drawn\n", PLAIN, words), "ok");
    assert_eq!(
        check(b"won\nwon\n", PLAIN, words),
        "expected won by nobody at all and so drawn, got `won`"
    );
    for more in ["!", " !"] {
        let output = format!("won\nwon by nobody at all and so drawn{more}\n");
        assert_ne!(check(output.as_bytes(), PLAIN, words), "ok");
    }
}

#[test]
fn outputs_are_compared_word_by_word() {
    for (output, message) in [
        (&b"X WINS\nDRAW\n"[..], "ok"),
        (b"\xEF\xBB\xBF\n X\t\r\nWINS DRAW", "ok"),
        (b"x wins\nDRAW\n", "expected X WINS, got `x wins`"),
        (b"XWINS\nDRAW\n", "expected X WINS, got `XWINS`"),
        (b"X,WINS/DRAW\n", "expected X WINS, got `X,WINS/DRAW`"),
        (b"X", "expected X WINS, got `X`"),
        (b"X\nDRAW\n", "expected X WINS, got `X`"),
        (b"X WINS (row 1)\nDRAW\n", "expected X WINS, got `X WINS (row 1)`"),
        (b"X WINS\nIN PROGRESS\n", "expected DRAW, got `IN PROGRESS`"),
        (b"X WINS\nDRAW\0\xFF", "expected DRAW, got `DRAW\\0\\xff`"),
        (b"X WINS\n", "expected DRAW, but the output ends"),
        (b"X WINS\nDRAW\nO WINS\n", "expected no more output, got `O WINS`"),
    ] {
        assert_eq!(check(output, PLAIN, &Words::default()), message);
    }
}
