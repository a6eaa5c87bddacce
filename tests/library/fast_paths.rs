//! Tests that the board reader gives the same results with and without its SIMD fast paths,
//! including on damaged input and however the input is split into reads.

use std::io::{self, Read};

use inarow::internals::{Generator, Kind, SeededRng};
use inarow::{Board, Player, Point, Reader, Size};

use crate::game;
use crate::transcript::read_every_way;

/// A way to write board rows: the three marks for X, O and an empty cell, the separator between
/// cells, and the suffix after each row.
type Spelling = [&'static str; 3];

fn any_spelling(rng: &mut SeededRng) -> Spelling {
    let marks = rng.pick(&["XO.", "XO.", "XO.", "xo.", "XO-", "xo_", "xO+"]);
    let between = rng.pick(&["", "", "", "", " ", " ", ",", ", ", "\t", ";", "   "]);
    [marks, between, rng.pick(&["", "", between, " "])]
}

fn spell(board: &Board, [marks, between, end]: Spelling) -> String {
    let mark = |cell| &marks["XO.".find(cell).unwrap()..][..1];
    let row = |row: &str| row.chars().map(mark).collect::<Vec<_>>().join(between) + end + "\n";
    board.to_string().lines().map(row).collect()
}

/// Generates a well-formed input file in a random layout. It has many consecutive boards of one
/// size, because the fast paths judge such boards in batches. Also returns the board size if the
/// file has no headers.
fn clean_file(generator: &mut Generator) -> (Vec<u8>, Option<Size>) {
    let (counted, bare) = (generator.rng.one_in(2), generator.rng.one_in(4));
    let mut spelling = any_spelling(&mut generator.rng);
    let (mut text, mut cases, mut last_size) = (String::new(), 0, None);
    for _ in 0..if bare { 1 } else { generator.rng.within(1..=3) } {
        let cols = generator.rng.pick(&[1, 2, 3, 3, 4, 7, 8, 15, 20, 21, 32, 63, 64, 70]);
        let rows =
            if cols > 20 || generator.rng.one_in(4) { generator.rng.within(1..=6) } else { cols };
        let (size, rules) = game(rows, cols, generator.rng.within(1..=cols.min(6)));
        let gap = generator.rng.pick(&["", "", "", "\n", "# X\n"]);
        for _ in 0..generator.rng.within(1..=25) {
            let kind = generator.rng.pick(&Kind::ALL);
            if let Some(board) = generator.board(kind, size, rules) {
                text += gap;
                if !bare {
                    text += &format!("{size} {}\n", rules.win_length());
                }
                if generator.rng.one_in(30) {
                    spelling = any_spelling(&mut generator.rng);
                }
                text += &spell(&board, spelling);
                cases += 1;
            }
        }
        last_size = Some(size);
    }
    if counted {
        text = format!("{}\n{text}", cases - usize::from(cases > 0 && generator.rng.one_in(8)));
    }
    let line_end = generator.rng.pick(&["\n", "\n", "\r\n"]);
    (text.replace('\n', line_end).into(), last_size.filter(|_| bare))
}

fn damage(rng: &mut SeededRng, text: &mut Vec<u8>) {
    let at = rng.below(text.len() + 1);
    let byte = rng.pick(b"XO.xo-0139 \t,\n\n\r/#?\xC2\xA0\xFF\x1A\0");
    match rng.below(5) {
        0 if at < text.len() => text[at] = byte,
        1 if at < text.len() => _ = text.remove(at),
        2 if at + 1 < text.len() => text.swap(at, at + 1),
        3 if rng.one_in(3) => text.truncate(at),
        _ => text.insert(at, byte),
    }
}

#[test]
fn every_path_says_the_same_of_damaged_files() {
    let generator = &mut Generator::new(7);
    let (mut refused, mut judged) = (0, 0);
    for _ in 0..1500 {
        let (mut text, size) = clean_file(generator);
        let rng = &mut generator.rng;
        (0..rng.below(3)).for_each(|_| damage(rng, &mut text));
        let longest = rng.pick(&[1, 3, 20, 300, 3000]);
        let transcript = read_every_way(&text, size, &[(); 5].map(|()| rng.within(1..=longest)));
        refused += usize::from(!transcript.messages.is_empty());
        judged += transcript.cases.len();
    }
    assert!(
        (400..1200).contains(&refused) && judged > 10_000,
        "{refused} refused, {judged} judged"
    );
}

#[test]
fn every_path_says_the_same_of_boards_in_one_word() {
    let generator = &mut Generator::new(13);
    let mut judged = 0;
    for _ in 0..600 {
        let rng = &mut generator.rng;
        let (rows, cols) =
            rng.pick(&[(3, 3), (3, 3), (2, 2), (4, 1), (2, 5), (6, 7), (7, 7), (8, 8), (2, 70)]);
        let (size, rules) = game(rows, cols, rows.min(cols).min(5));
        let [marks, gap, line_end] = [
            rng.pick(&["XO.", "XO.", "xo_"]),
            rng.pick(&["", "", "\n"]),
            rng.pick(&["\n", "\r\n"]),
        ];
        let mut text = String::new();
        for _ in 0..40 {
            let (moves, is_in_rows) = (generator.rng.below(50), generator.rng.one_in(25));
            let rows = spell(generator.game(size, rules, moves).board(), [marks, "", ""]);
            text += &if is_in_rows { rows } else { rows.replace('\n', "") + "\n" + gap };
        }
        let (mut text, rng) = (text.replace('\n', line_end).into_bytes(), &mut generator.rng);
        (0..rng.below(2)).for_each(|_| damage(rng, &mut text));
        judged += read_every_way(&text, Some(size), &[rng.within(1..=300)]).cases.len();
    }
    assert!(judged > 15_000, "{judged}");
}

#[test]
fn a_line_end_out_of_place_is_seen_though_the_bytes_add_up() {
    let input = format!("{}3 3\nXO\nXOXO\n...\n", "3 3\n...\n...\n...\n".repeat(20));
    let transcript = read_every_way(input.as_bytes(), None, &[1]);
    assert_eq!(transcript.cases.len(), 20);
    assert_eq!(transcript.messages, ["82:3: case 21, row 1: expected 3 cells, found 2"]);
}

#[test]
fn rows_and_cases_may_straddle_the_buffer() {
    let generator = &mut Generator::new(8);
    let games = [(3, 3, 20_000), (15, 15, 1200), (9, 32_768, 2)].into_iter();
    for ((rows, cols, cases), spelling) in games.flat_map(|game| {
        [["XO.", "", ""], ["xo-", " ", ""], ["XO_", ", ", ","]].map(|it| (game, it))
    }) {
        let (size, rules) = game(rows, cols, 3);
        let text: String = (0..cases)
            .map(|_| {
                format!("{size} 3\n{}", spell(generator.game(size, rules, 60).board(), spelling))
            })
            .collect();
        let transcript = read_every_way(text.as_bytes(), None, &[70_001]);
        assert_eq!((transcript.cases.len(), transcript.messages.len()), (cases, 0));
    }
}

#[test]
fn boards_in_huge_pages_and_on_the_heap_take_turns() {
    let two_stones = |side: usize| {
        format!(
            "{side} 2\nXO{0}\n{1}",
            ".".repeat(side - 2),
            format!("{}\n", ".".repeat(side)).repeat(side - 1)
        )
    };
    let [huge, larger, small] = [5800, 5801, 3].map(two_stones);
    let won = huge.replacen("\n.", "\nX", 1);
    let text = [&small[..], &won, &small, &huge, &larger].concat();
    let verdicts: Vec<_> =
        Reader::new(text.as_bytes()).verdicts().map(|it| it.unwrap().as_str()).collect();
    assert_eq!(verdicts, ["IN PROGRESS", "X WINS", "IN PROGRESS", "IN PROGRESS", "IN PROGRESS"]);
    let mut board = Reader::new(won.as_bytes()).next().unwrap().unwrap().board;
    let copy = board.clone();
    assert!(board == copy && board.set(Point::new(5800, 5800), Some(Player::O)) && board != copy);
}

/// A source whose reads always fail with `WouldBlock`. It stands for input that has not arrived
/// yet.
struct Stalled;

impl Read for Stalled {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::ErrorKind::WouldBlock.into())
    }
}

#[test]
fn a_whole_case_is_judged_without_another_read() {
    let utf16: Vec<u8> = "\u{FEFF}1 1\r\nX\r".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let inputs: [&[u8]; 12] = [
        b"2\n1 1\nX\n",
        b"3 3\r\n..X\r\nOOX\r\n..X\r",
        b"..X/OOX/..X/",
        b"3 3 ..X OOX ..X ",
        b"1 1\nX#",
        b"2 1\nX .\n. .\n",
        b"Title\n1 1\nX\n",
        b"3 1\n. . .\n. . .\nX . .#",
        b"3 1\n. . .\n. . .\nX.. ",
        b"12\n1 1\nX\n",
        b"> 1 1\n> X\n",
        &utf16,
    ];
    for input in inputs {
        let mut verdicts = Reader::new(stalled_after(input)).verdicts();
        assert_eq!(verdicts.next().unwrap().unwrap().as_str(), "X WINS");
        assert!(verdicts.next().unwrap().is_err_and(|error| error.io_error().is_some()));
    }
}

#[test]
fn a_first_line_shorter_than_a_byte_order_mark_is_judged_at_once() {
    let reader = Reader::new(stalled_after(b"X\n")).with_size(Size::square(1).unwrap());
    assert_eq!(reader.verdicts().next().unwrap().unwrap().as_str(), "X WINS");
}

/// Returns a source that yields `input` and then stalls. The source is boxed because the whole
/// reader is compiled once more for each type of source.
fn stalled_after(input: &[u8]) -> Box<dyn Read + '_> {
    Box::new(input.chain(Stalled))
}
