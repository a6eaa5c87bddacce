//! What the benchmark measures of `solve` on 15×15, and of its threads.

use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::solving::{check_proof, timed};
use crate::{Bench, inarow};

/// Each opening, with the threads that it gets. X wins after all of them (Allis 1994).
const OPENINGS: [(&str, &str); 3] = [("h8 a1", "1"), ("h8 i9", "2"), ("h8 h9", "2")];

/// Saves the boards after these `games`, one a line.
fn save_boards(bench: &Bench, games: &str) -> Result<PathBuf> {
    let boards =
        inarow(&["replay", "--lines", "--board"], &bench.save("games", games)?).output()?;
    bench.save("boards", boards)
}

/// Each opening, with its proof written and checked.
pub fn openings(bench: &Bench) -> Result<()> {
    let (nothing, proof) = (&bench.save("nothing", "")?, bench.folder.join("solved.proof"));
    let proof = proof.to_str().context("the path is not UTF-8")?;
    println!("| opening | threads | seconds | proof, kB | `verify`, s |\n|---|--:|--:|--:|--:|");
    for (opening, threads) in OPENINGS {
        let arguments = ["solve", "--time", "600", "--threads", threads, "--proof", proof];
        let board = save_boards(bench, opening)?;
        let (solved, seconds) = timed(|| inarow(&arguments, &board).output());
        solved?;
        let (kilobytes, checking) = check_proof(proof, "X WINS", nothing)?;
        println!("| `{opening}` | {threads} | {seconds:.2} | {kilobytes} | {checking:.1} |");
    }
    Ok(())
}

/// Two threads against one, on many boards and on one.
pub fn threads(bench: &Bench) -> Result<()> {
    println!("| work | one thread, s | two, s | times as fast |\n|---|--:|--:|--:|");
    let points = ('c'..='m').flat_map(|col| (3..=13).map(move |row| format!("{col}{row}")));
    let replies = points.filter(|point| !["h8", "k12", "i7"].contains(&point.as_str()));
    let many: String = replies.map(|reply| format!("h8 k12 i7 {reply}\n")).collect();
    for (name, games, flags) in [
        ("118 replies to `h8 k12 i7`", &many[..], &[][..]),
        ("`h8 k12`", "h8 k12", &[]),
        ("`h8 i9`", "h8 i9", &[]),
        ("4×4×4", "h8", &["--empty", "--size", "4^3", "-m", "4"]),
        ("6×6, shape L5", "h8", &["--empty", "--size", "6", "--shape", "L5"]),
        ("Connect Four", "h8", &["--empty", "--rule", "gravity"]),
    ] {
        let boards = save_boards(bench, games)?;
        let seconds = |threads| {
            let arguments = [&["solve", "--time", "600", "--threads", threads], flags].concat();
            let (solved, seconds) = timed(|| inarow(&arguments, &boards).output());
            solved.map(|_| seconds)
        };
        let (one, two) = (seconds("1")?, seconds("2")?);
        println!("| {name} | {one:.1} | {two:.1} | {:.2} |", one / two);
    }
    Ok(())
}
