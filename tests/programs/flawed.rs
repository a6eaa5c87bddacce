//! A solution to UVa 11623 with one deliberate bug, for testing `stress`. The argument names the
//! bug. Without an argument, the program lists the available bugs.

use std::collections::HashSet;
use std::io::Read;

const FLAWS: &str = "\
full-is-draw winner-count-unchecked both-may-win no-2m-rule exactly-m pairs-meet whole-runs-meet \
no-antidiagonal rows-wrap last-row-skipped last-column-skipped array-too-small stale-state crash hang \
at-most-three-lines one-line-only stone-counted-four-times length-in-a-byte row-in-a-word count-in-16-bits \
lead-in-a-byte no-corner-to-corner";

type Cell = (isize, isize);

/// Returns the maximal runs of `player` that are long enough to win, subject to the bug `flaw`.
fn runs(flaw: &str, rows: &[&[u8]], m: usize, player: u8) -> Vec<Vec<Cell>> {
    let n = rows.len() as isize;
    let height = if flaw == "last-row-skipped" { n - 1 } else { n };
    let width = match flaw {
        "last-column-skipped" => n - 1,
        "row-in-a-word" => n.min(64),
        _ => n,
    };
    let wraps = flaw == "rows-wrap";
    let has = |row: isize, col: isize| {
        let (row, col) =
            if wraps { (row + col.div_euclid(n), col.rem_euclid(n)) } else { (row, col) };
        (0..height).contains(&row)
            && (0..width).contains(&col)
            && rows[row as usize][col as usize] == player
    };
    let directions = [(0, 1), (1, 0), (1, 1), (1, -1)];
    let directions = &directions[..if flaw == "no-antidiagonal" { 3 } else { 4 }];
    let (exactly, in_a_byte) = (flaw == "exactly-m", flaw == "length-in-a-byte");
    let mut runs = Vec::new();
    for (row, col) in
        (0..n * n).map(|cell| (cell / n, cell % n)).filter(|&(row, col)| has(row, col))
    {
        for &(down, right) in
            directions.iter().filter(|&&(down, right)| n > 1 || (down, right) != (1, -1))
        {
            if !has(row - down, col - right) {
                let cells = (0..).map(|step| (row + step * down, col + step * right));
                let length = cells.clone().take_while(|&(row, col)| has(row, col)).count();
                let seen = if in_a_byte { length % 256 } else { length };
                if seen == m || (seen > m && !exactly) {
                    runs.push(cells.take(length).collect());
                }
            }
        }
    }
    runs
}

fn one_move_makes(flaw: &str, runs: &[Vec<Cell>], m: usize) -> bool {
    let last_moves = |run: &Vec<Cell>| -> HashSet<Cell> {
        match flaw {
            "whole-runs-meet" if run.len() < 2 * m => run.iter().copied().collect(),
            "no-2m-rule" if run.len() >= 2 * m => run.iter().copied().collect(),
            _ => run.iter().copied().take(m).skip(run.len() - m).collect(),
        }
    };
    let sets: Vec<HashSet<Cell>> = runs.iter().map(last_moves).collect();
    match flaw {
        "pairs-meet" => sets.iter().all(|a| sets.iter().all(|b| !a.is_disjoint(b))),
        "at-most-three-lines" if m > 1 && runs.len() > 3 => false,
        "one-line-only" if m > 1 && runs.len() > 1 => false,
        "stone-counted-four-times" if m == 1 => false,
        _ => sets[0].iter().any(|cell| sets.iter().all(|set| set.contains(cell))),
    }
}

fn verdict(flaw: &str, rows: &[&[u8]], m: usize) -> &'static str {
    let [x, o] =
        [b'X', b'O'].map(|player| rows.concat().iter().filter(|&&cell| cell == player).count());
    let [x, o] =
        [x, o].map(|count| if flaw == "count-in-16-bits" { count % 65_536 } else { count });
    let [x_runs, o_runs] = [b'X', b'O'].map(|player| runs(flaw, rows, m, player));
    let full = x + o == rows.len() * rows.len();
    let (mover, other, win) =
        if x > o { (x_runs, o_runs, "X WINS") } else { (o_runs, x_runs, "O WINS") };
    match (mover.is_empty(), other.is_empty()) {
        _ if flaw == "lead-in-a-byte" && x.abs_diff(o) == 256 => "IN PROGRESS",
        _ if x != o && x != o + 1 => "ERROR",
        _ if full && flaw == "full-is-draw" => "DRAW",
        (false, true)
            if flaw == "no-corner-to-corner"
                && m == rows.len()
                && m > 100
                && mover[0][1] == (1, 1) =>
        {
            "IN PROGRESS"
        }
        (true, true) if full => "DRAW",
        (true, true) => "IN PROGRESS",
        (true, false) if flaw == "winner-count-unchecked" => ["X WINS", "O WINS"][x - o],
        (false, false) if flaw == "both-may-win" => win,
        (false, true) if one_move_makes(flaw, &mover, m) => win,
        _ => "ERROR",
    }
}

fn main() {
    let Some(flaw) = std::env::args().nth(1) else {
        return FLAWS.split(' ').for_each(|flaw| println!("{flaw}"));
    };
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).unwrap();
    let mut words = input.split_whitespace();
    let (mut output, mut seen_o_win) = (String::new(), false);
    for _ in 0..words.next().unwrap().parse().unwrap() {
        let [n, m]: [usize; 2] = [(); 2].map(|()| words.next().unwrap().parse().unwrap());
        let rows: Vec<&[u8]> = words.by_ref().take(n).map(str::as_bytes).collect();
        let mut answer = verdict(&flaw, &rows, m);
        match flaw.as_str() {
            // This bug imitates a C buffer of 1,000 bytes, which has no room for the NUL terminator
            // after a row of 1,000 cells.
            "array-too-small" => [1_u8; 1000][..=n].fill(0),
            "stale-state" if seen_o_win && answer == "IN PROGRESS" => answer = "O WINS",
            "crash" => assert!(n < 5 || answer != "DRAW", "no free cell"),
            "hang" if n >= 4 && answer == "O WINS" => loop {
                std::thread::park();
            },
            _ => {}
        }
        seen_o_win |= answer == "O WINS";
        output += answer;
        output += "\n";
    }
    print!("{output}");
}
