//! The benchmark's section on the hardest positions for `solve`, with one thread and with two.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::solving::{check_proof, timed};
use crate::{Bench, inarow};

/// X wins after each of these openings on 15×15 (Allis 1994).
const OPENINGS: [&str; 3] = ["h8 a1", "h8 i9", "h8 h9"];

/// The size, win length and known value of each empty board that is solved.
const EMPTY_BOARDS: [(&str, &str, &str); 2] = [("15x15", "5", "X WINS"), ("7x8", "5", "DRAW")];

pub fn table(bench: &Bench) -> Result<()> {
    println!(
        "| position | value | one thread, s | two, s | times as fast | proof, kB | `verify`, s |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|");
    let points = ('c'..='m').flat_map(|col| (3..=13).map(move |row| format!("{col}{row}")));
    let replies = points.filter(|point| !["h8", "k12", "i7"].contains(&point.as_str()));
    let games: String = replies.map(|reply| format!("h8 k12 i7 {reply}\n")).collect();
    let times = cells(time_threads(&["--expect", "x-wins"], &save_boards(bench, &games)?)?);
    println!("| 118 replies to `h8 k12 i7`, in one file | X WINS | {times} | | |");
    let times = cells(time_distant_replies(bench)?);
    println!("| 33 replies away from `h8`, one at a time | X WINS | {times} | | |");
    for opening in OPENINGS {
        print_row(bench, &format!("`{opening}`"), "X WINS", &[], &save_boards(bench, opening)?)?;
    }
    for (size, m, value) in EMPTY_BOARDS {
        let name = format!("empty {}, m = {m}", size.replace('x', "×"));
        let flags = ["--empty", "--size", size, "-m", m];
        print_row(bench, &name, value, &flags, &bench.save("nothing", "")?)?;
    }
    Ok(())
}

/// Replays `games`, which has one game on each line, and saves the final boards in a file.
fn save_boards(bench: &Bench, games: &str) -> Result<PathBuf> {
    let boards =
        inarow(&["replay", "--lines", "--board"], &bench.save("games", games)?).output()?;
    bench.save("boards", boards)
}

/// Times `solve --proof` on one position, with one thread and with two, and prints a table row.
/// Fails unless `verify` confirms that the second run's proof has the result `value`.
fn print_row(bench: &Bench, name: &str, value: &str, flags: &[&str], input: &Path) -> Result<()> {
    let proof = bench.folder.join("solved.proof");
    let proof = proof.to_str().context("the path is not UTF-8")?;
    let times = cells(time_threads(&[flags, &["--proof", proof]].concat(), input)?);
    let (kilobytes, checking) = check_proof(proof, value, input)?;
    println!("| {name} | {value} | {times} | {kilobytes} | {checking:.1} |");
    Ok(())
}

/// Returns O's replies to the Gomoku opening move `h8` that are not adjacent to that stone. Of
/// replies that are rotations or mirror images of each other, only one is included.
fn distant_replies() -> impl Iterator<Item = String> {
    (2..=7).flat_map(|up| ('h'..='o').take(up + 1).map(move |col| format!("{col}{}", 8 + up)))
}

/// Runs `solve` on the position after each of O's replies to the Gomoku opening move `h8` that are
/// not adjacent to it. Returns the total seconds with one thread and with two.
fn time_distant_replies(bench: &Bench) -> Result<[f64; 2]> {
    let mut total = [0.0; 2];
    for reply in distant_replies() {
        let board = save_boards(bench, &format!("h8 {reply}"))?;
        let [one, two] = time_threads(&["--expect", "x-wins"], &board)?;
        total = [total[0] + one, total[1] + two];
    }
    Ok(total)
}

/// Runs `solve` with one thread and then with two, and returns the seconds of both runs.
fn time_threads(flags: &[&str], input: &Path) -> Result<[f64; 2]> {
    let seconds = |threads| {
        let arguments = [&["solve", "--time", "3600", "--threads", threads], flags].concat();
        let (solved, seconds) = timed(|| inarow(&arguments, input).output());
        solved.map(|_| seconds)
    };
    Ok([seconds("1")?, seconds("2")?])
}

/// Formats the times with one and two threads, and their ratio, as three cells of a table.
fn cells([one, two]: [f64; 2]) -> String {
    format!("{one:.2} | {two:.2} | {:.2}", one / two)
}
