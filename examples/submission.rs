//! A plain solution to UVa 11623, Kattis `tictactoe` and their Waterloo original.
//!
//! The program is one file that uses only the standard library, so it is ready to submit. Build it
//! with `rustc -O submission.rs`. It shares no code with the crate, whose tests use it as an
//! independent check.

use std::io::{self, Read, Write};

/// The four directions of a line (right, down and the two diagonals), as row and column offsets.
const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

struct Board<'a> {
    rows: Vec<&'a [u8]>,
    win_length: isize,
}

/// A summary of one player's stones and winning runs on a board.
struct Survey {
    stones: usize,
    runs: usize,
    /// Whether a single stone can have completed all of the player's winning runs at once.
    one_move_wins: bool,
}

impl Board<'_> {
    fn has(&self, player: u8, row: isize, col: isize) -> bool {
        // A negative index becomes a huge `usize`, so `get` returns `None` for it.
        self.rows.get(row as usize).and_then(|cells| cells.get(col as usize)) == Some(&player)
    }

    fn survey(&self, player: u8) -> Survey {
        let (side, m) = (self.rows.len() as isize, self.win_length);
        let (mut stones, mut runs) = (0, 0);
        // For each point, count the winning runs that a stone on that point could have completed,
        // if it was the last move of the game.
        let mut completed = vec![0; (side * side) as usize];
        for row in 0..side {
            for col in (0..side).filter(|&col| self.has(player, row, col)) {
                stones += 1;
                for &(down, right) in &DIRECTIONS {
                    if self.has(player, row - down, col - right) {
                        continue;
                    }
                    let mut length = 1;
                    while self.has(player, row + length * down, col + length * right) {
                        length += 1;
                    }
                    if length >= m {
                        runs += 1;
                        // A stone can have completed the run only if the run has fewer than m
                        // stones on each side of that stone.
                        for step in length - m..m {
                            completed
                                [((row + step * down) * side + col + step * right) as usize] += 1;
                        }
                    }
                }
            }
        }
        Survey { stones, runs, one_move_wins: completed.contains(&runs) }
    }

    fn verdict(&self) -> &'static str {
        let (x, o) = (self.survey(b'X'), self.survey(b'O'));
        let x_moved_last = x.stones == o.stones + 1;
        let (mover, other) = if x_moved_last { (&x, &o) } else { (&o, &x) };
        if (!x_moved_last && x.stones != o.stones) || other.runs > 0 || !mover.one_move_wins {
            "ERROR"
        } else if x.runs > 0 {
            "X WINS"
        } else if o.runs > 0 {
            "O WINS"
        } else if x.stones + o.stones == self.rows.len() * self.rows.len() {
            "DRAW"
        } else {
            "IN PROGRESS"
        }
    }
}

fn main() -> io::Result<()> {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input)?;
    let mut output = io::BufWriter::new(io::stdout().lock());

    // UVa's input starts with a case count, so its third word is a number instead of a board row.
    let counted =
        input.split_ascii_whitespace().nth(2).is_some_and(|word| word.parse::<usize>().is_ok());
    let mut words = input.split_ascii_whitespace();
    let number = |word: Option<&str>| word.and_then(|word| word.parse::<usize>().ok());
    let cases = if counted { number(words.next()).unwrap_or(0) } else { 1 };

    for _ in 0..cases {
        if let (Some(side), Some(win_length)) = (number(words.next()), number(words.next())) {
            let rows = words.by_ref().take(side).map(str::as_bytes).collect();
            writeln!(output, "{}", Board { rows, win_length: win_length as isize }.verdict())?;
        }
    }
    output.flush()
}
