//! Tests that the differences that the reader tolerates in a file, such as other line ends or
//! separators, do not change the boards that it reads.

use inarow::{Board, Reader, Size};

use crate::saved::every_way_saved;
use crate::transcript::read_every_way;

const CLEAN: &str = include_str!("../../fixtures/rules.in");

fn games(input: &[u8]) -> Vec<(Board, u64)> {
    Reader::new(input)
        .map(|case| case.map(|case| (case.board, case.rules.win_length())).unwrap())
        .collect()
}

fn assert_same(name: &str, input: &[u8], messages: &[&str]) {
    assert_eq!(read_every_way(input, None, &[1]).messages, messages, "{name}");
    assert_eq!(games(input), games(CLEAN.as_bytes()), "{name}");
}

fn verdicts(input: &str, size: Option<&str>) -> Vec<&'static str> {
    let transcript =
        read_every_way(input.as_bytes(), size.map(|size| size.parse::<Size>().unwrap()), &[1]);
    assert_eq!(transcript.messages, [""; 0], "{input}");
    transcript.verdicts()
}

#[test]
fn line_ends_encodings_and_comments_change_nothing() {
    every_way_saved(CLEAN).iter().for_each(|(name, input)| assert_same(name, input, &[]));
}

#[test]
fn other_spellings_change_nothing() {
    let spaced = |blank: &str| {
        ["X", "O", "."].iter().fold(CLEAN.replace(' ', blank), |text, cell| {
            text.replace(cell, &format!("{cell}{blank}"))
        })
    };
    let forms = [" ", "\t", ",", ";", "\u{A0}", ", "]
        .map(spaced)
        .into_iter()
        .chain(["-", "_", "+"].map(|empty| CLEAN.replace('.', empty)));
    let others = [
        CLEAN.to_lowercase(),
        CLEAN.replace('\n', " "),
        CLEAN.replace(' ', "\n"),
        format!("000{}", CLEAN.replace(' ', " 0000000000000000000000")),
        CLEAN.replace("3 3", "3x3 3").replace("4 3", "4X4 3").replace("5 3", "5×5 3"),
        CLEAN.split_once('\n').unwrap().1.to_owned(),
    ];
    forms.chain(others).for_each(|form| assert_same(&form, form.as_bytes(), &[]));
}

#[test]
fn titles_cost_one_warning() {
    for (titles, warning) in [
        ("Sample Input\n", "1:1: warning: skipped 1 title line: `Sample Input`"),
        (
            "Test 1 / 2\ndata/1\nSample I/O of 25/Dec/2026, https://example.org/a/b/6x7\n",
            "1:1: warning: skipped 3 title lines: `Test 1 / 2`, `data/1`, `Sample I/O of 25/Dec/202`...",
        ),
        (
            "\n  --- XO ---  cases\n\nExported 12/25/2026 # note\nвход\n",
            "2:3: warning: skipped 3 title lines: `--- XO ---  cases`, `Exported 12/25/2026`, `вход`",
        ),
    ] {
        assert_same(titles, format!("{titles}{CLEAN}").as_bytes(), &[warning]);
    }
}

#[test]
fn a_slash_ends_a_title_when_a_case_follows() {
    for input in ["Sample I/O/1/1 1/X", "Sample 1/1x1 1 X"] {
        assert_eq!(read_every_way(input.as_bytes(), None, &[1]).verdicts(), ["X WINS"]);
    }
}

#[test]
fn text_after_the_counted_cases_costs_one_warning() {
    let warning = format!(
        "{}:1: warning: the count says 22 cases, but `3` follows; the rest is not judged",
        CLEAN.lines().count() + 1
    );
    assert_same("surplus", format!("{CLEAN}3 3\nnonsense").as_bytes(), &[&warning]);
}

#[test]
fn the_first_numbers_tell_the_layout() {
    for input in [
        "2 3 3 ..X OOX ..X 1 2 .",
        "3 3 ..X OOX ..X 1 2 .",
        "2 ..X OOX ..X ... ... ...",
        "..X/OOX/..X/.../.../...",
    ] {
        assert_eq!(verdicts(input, None), ["X WINS", "IN PROGRESS"]);
    }
    assert_eq!(verdicts("0\n", None), [""; 0]);
}

#[test]
fn the_size_applies_to_bare_boards_only() {
    assert_eq!(verdicts("XX../O.../..../....", Some("4")), ["IN PROGRESS"]);
    let under_header = read_every_way(b"1 1 X", "2x4".parse().ok(), &[1]);
    assert_eq!(under_header.verdicts(), ["X WINS"]);
    assert_eq!(
        under_header.messages,
        ["1:1: warning: the input says 1×1 with 1 in a row, so `--size` is ignored"]
    );
    assert_eq!(
        verdicts("XXXOO....\nX........ XO. ... ...", Some("3")),
        ["X WINS", "IN PROGRESS", "IN PROGRESS"]
    );
}

#[test]
fn the_limits_of_numbers_are_inclusive() {
    assert_eq!(verdicts("1 18446744073709551615 X", None), ["DRAW"]);
    assert_eq!(verdicts(&format!("1x32768 1 X{}", ".".repeat(32_767)), None), ["X WINS"]);
    assert_eq!(verdicts(&format!("32768x1 1 X{}", "\n.".repeat(32_767)), None), ["X WINS"]);
}

#[test]
fn a_title_may_start_with_4096_cells_and_blanks() {
    let message = |dashes| {
        read_every_way(format!("{} title\n1 1 X", "-".repeat(dashes)).as_bytes(), None, &[999])
            .messages
            .remove(0)
    };
    assert!(message(4095).starts_with("1:1: warning: skipped 1 title line"));
    assert!(!message(4096).contains("title line"));
}

#[test]
fn lines_are_counted_as_an_editor_does() {
    let transcript = read_every_way(b"# one\r\n1 1\rX\n\n1\n1 X/1 1/X\r\n\r\n1 1 X", None, &[1]);
    assert_eq!(transcript.cases.iter().map(|case| case.1).collect::<Vec<_>>(), [2, 5, 6, 8]);
}
