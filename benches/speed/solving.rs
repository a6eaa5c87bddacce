//! The benchmark's sections about `solve` and `verify` on empty boards, and about budgets.

use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use inarow::internals::Generator;
use serde_json::Value;

use crate::workloads::game;
use crate::{Bench, inarow};

/// The games for which the benchmark writes and verifies a proof, each given as flags of `solve`.
const GAMES_WITH_PROOF: [&str; 8] = [
    "--size 7 -m 5",
    "--size 4x8 -m 4",
    "--size 4x9 -m 4",
    "--size 4x4x4",
    "--size 6 --shape I4",
    "--size 6 --shape L5",
    "--size 7 --shape L5",
    "--rule gravity --size 5x6",
];

/// The games that the benchmark solves without a proof, because the proof would be too large. Each
/// is given as flags of `solve`.
const GAMES_WITHOUT_PROOF: [&str; 2] = ["--rule gravity --size 6x6", "--rule gravity --size 6x7"];

/// Solves the empty board of each game on one thread, and prints a row for it.
pub fn solving(bench: &Bench) -> Result<()> {
    let proof = bench.folder.join("solved.proof");
    let proof = proof.to_str().context("the path is not UTF-8")?;
    println!("| `solve --empty` with | value | nodes | seconds | proof, kB | `verify`, s |");
    println!("|---|---|--:|--:|--:|--:|");
    GAMES_WITH_PROOF.iter().try_for_each(|flags| print_row(bench, flags, Some(proof)))?;
    GAMES_WITHOUT_PROOF.iter().try_for_each(|flags| print_row(bench, flags, None))
}

fn print_row(bench: &Bench, flags: &str, proof: Option<&str>) -> Result<()> {
    let nothing = &bench.save("nothing", "")?;
    let mut arguments = vec!["solve", "--empty", "--json", "--time", "180"];
    arguments.extend(flags.split(' '));
    if let Some(proof) = proof {
        arguments.extend(["--proof", proof]);
    }
    let (solved, seconds) = timed(|| inarow(&arguments, nothing).output());
    let solved: Value = serde_json::from_slice(&solved?)?;
    let value = solved["value"].as_str().context("no value")?;
    let proof_cells = match proof {
        Some(proof) => {
            let (kilobytes, seconds) = check_proof(proof, value, nothing)?;
            format!("{kilobytes} | {seconds:.2} ")
        }
        None => "| ".to_owned(),
    };
    println!("| `{flags}` | {value} | {} | {seconds:.2} | {proof_cells}|", solved["nodes"]);
    Ok(())
}

/// Checks that `verify` accepts the file `proof` with the result `value`. Returns the file's size in
/// kilobytes, and the seconds that `verify` took.
pub fn check_proof(proof: &str, value: &str, nothing: &Path) -> Result<(u64, f64)> {
    let (verified, seconds) = timed(|| inarow(&["verify", proof], nothing).output());
    ensure!(verified?.ends_with(format!("{value}\n").as_bytes()), "{proof} does not show {value}");
    let kilobytes = std::fs::metadata(proof)?.len().div_ceil(1000);
    // Delete the proof now. Overwriting a large file is slow, and would add to the measured time of
    // the next `solve`.
    std::fs::remove_file(proof)?;
    Ok((kilobytes, seconds))
}

pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let started = Instant::now();
    (work(), started.elapsed().as_secs_f64())
}

/// Prints how closely `solve` keeps to `--time` and `--memory`, and its speed on many tiny boards.
pub fn budgets(bench: &Bench) -> Result<()> {
    let nothing = &bench.save("nothing", "")?;
    println!("| `solve` | result |\n|---|---|");
    for size in ["15", "32"] {
        let job = |budget: &[&str]| {
            inarow(&[&["solve", "--empty", "--size", size], budget].concat(), nothing)
        };
        println!("| empty {size}×{size}, `--time 1` | {:.3} s |", job(&["--time", "1"]).seconds()?);
        let peak = job(&["--memory", "32", "--time", "20"]).sampled_peak_memory()?;
        println!("| empty {size}×{size}, `--memory 32` | {peak:.1} MiB |");
    }
    let (generator, (size, rules)) = (&mut Generator::new(bench.seed), game(3, 3)?);
    let position = |index: usize| generator.game(size, rules, index % 9).board().to_string();
    let file = bench.save("positions", (0..100_000).map(position).collect::<String>())?;
    println!("| 100,000 positions of 3×3 | {:.3} s |", inarow(&["solve"], &file).seconds()?);
    Ok(())
}
