//! Sample solutions to the 3×3 contest problems, for testing `stress`. The first argument names the
//! problem, and an optional second argument names a deliberate bug. The program panics unless the
//! input is in exactly that problem's format.

use std::io::Read;

const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

#[derive(Clone, Copy, PartialEq)]
enum State {
    XWon,
    OWon,
    Draw,
    XToMove,
    OToMove,
    Impossible,
}

/// Parses `input` in the format of `problem`, and returns each board as nine bytes of `X`, `O` and
/// `.`.
fn boards(problem: &str, input: &str) -> Vec<Vec<u8>> {
    let mut lines: Vec<&str> = input.strip_suffix('\n').unwrap().split('\n').collect();
    let mut count = || lines.remove(0).parse::<usize>().unwrap();
    let (count, marks, width) = match problem {
        "uva10363" | "toe1" => (count(), "XO.", 3),
        "tctctoe" => (count(), "XO_", 3),
        "cf3c" => (1, "X0.", 3),
        _ => {
            assert_eq!(lines.pop(), Some("end"));
            (lines.len(), "XO.", 9)
        }
    };
    if matches!(problem, "uva10363" | "toe1") {
        assert!(
            lines.len() == 4 * count - 1 && lines.iter().skip(3).step_by(4).all(|it| it.is_empty())
        );
        lines.retain(|line| !line.is_empty());
    }
    assert!(lines.iter().all(|line| line.len() == width) && lines.len() * width == 9 * count);
    let cells: Vec<u8> =
        lines.concat().chars().map(|mark| b"XO."[marks.find(mark).unwrap()]).collect();
    cells.chunks(9).map(Vec::from).collect()
}

fn state(board: &[u8], flaw: &str) -> State {
    let mut lines = LINES.to_vec();
    match flaw {
        "no-antidiagonal" => _ = lines.remove(7),
        "no-middle-column" => _ = lines.remove(4),
        "rows-wrap" => lines.extend([[1, 2, 3], [2, 3, 4], [4, 5, 6], [5, 6, 7]]),
        "one-false-line" => lines.push([1, 4, 8]),
        _ => {}
    }
    let is_line = |line: &[usize; 3], mark: u8| line.iter().all(|&cell| board[cell] == mark);
    if flaw == "stops-at-an-empty-line" {
        lines.truncate(lines.iter().position(|line| is_line(line, b'.')).unwrap_or(8));
    }
    let [x_lines, o_lines] =
        [b'X', b'O'].map(|mark| lines.iter().filter(|it| is_line(it, mark)).count());
    let [x, o] = [b'X', b'O'].map(|mark| board.iter().filter(|&&cell| cell == mark).count());
    let counts_fit = match flaw {
        "o-may-start" => x.abs_diff(o) <= 1,
        "x-may-lead-by-two" => x >= o && x <= o + 2,
        _ => x == o || x == o + 1,
    };
    match (x_lines > 0, o_lines > 0) {
        _ if !counts_fit => State::Impossible,
        _ if flaw == "full-is-draw" && x + o == 9 => State::Draw,
        _ if flaw == "empty-is-impossible" && x == 0 => State::Impossible,
        _ if flaw == "one-line-only" && x_lines > 1 => State::Impossible,
        (true, true) if flaw == "x-wins-if-both-do" && x > o => State::XWon,
        (true, true) if flaw == "o-wins-if-both-do" && x == o => State::OWon,
        (true, true) => State::Impossible,
        (true, _) if x > o || flaw == "o-moves-after-the-end" => State::XWon,
        (_, true) if x == o || flaw == "x-moves-after-the-end" => State::OWon,
        (true, _) | (_, true) => State::Impossible,
        _ if x + o == 9 && flaw == "no-draw" => State::OToMove,
        _ if x + o == 9 || (x + o == 8 && flaw == "draw-too-soon") => State::Draw,
        _ if (x == o) != (flaw == "turns-swapped") => State::XToMove,
        _ => State::OToMove,
    }
}

fn answer(problem: &str, state: State) -> &'static str {
    let is_over = matches!(state, State::XWon | State::OWon | State::Draw);
    match (problem, state) {
        ("uva10363" | "toe1", State::Impossible) => "no",
        ("uva10363" | "toe1", _) => "yes",
        ("tctctoe", State::Impossible) => "3",
        ("tctctoe", _) => ["2", "1"][usize::from(is_over)],
        ("cf3c", State::XWon) => "the first player won",
        ("cf3c", State::OWon) => "the second player won",
        ("cf3c", State::Draw) => "draw",
        ("cf3c", State::XToMove) => "first",
        ("cf3c", State::OToMove) => "second",
        ("cf3c", State::Impossible) => "illegal",
        _ => ["invalid", "valid"][usize::from(is_over)],
    }
}

fn main() {
    let [problem, flaw] = [1, 2].map(|index| std::env::args().nth(index).unwrap_or_default());
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).unwrap();
    let boards = boards(&problem, &input);
    assert!(flaw != "room-for-10000" || boards.len() <= 10_000);
    let answers = boards.iter().map(|board| format!("{}\n", answer(&problem, state(board, &flaw))));
    print!("{}", answers.collect::<String>());
}
