//! What the benchmark measures of `solve` and `verify`.

use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use inarow::internals::{Generator, goal_cells};
use inarow::{Rules, Sides, Variant};
use serde_json::Value;

use crate::plain_search::PlainSearch;
use crate::workloads::game;
use crate::{Bench, inarow};

/// Each game's sides, and its win length or shape. With `true`, the shortest win is asked for too.
const GAMES: [(&str, &str, bool); 33] = [
    ("3", "3", true),
    ("3x4", "3", true),
    ("4", "3", true),
    ("5", "3", true),
    ("6", "3", true),
    ("4", "4", true),
    ("4x6", "4", true),
    ("5", "4", true),
    ("5x6", "4", true),
    ("6", "4", true),
    ("6", "5", true),
    ("3^3", "3", true),
    ("3", "I3", true),
    ("4", "I3", true),
    ("2", "V3", true),
    ("3", "V3", true),
    ("3", "L4", true),
    ("4", "L4", true),
    ("4", "T4", true),
    ("5", "T4", true),
    ("2", "Z4", true),
    ("3", "Z4", true),
    ("5", "N5", true),
    ("6", "Y5", true),
    ("6", "I4", false),
    ("6", "L5", false),
    ("7", "I4", true),
    ("7", "L5", false),
    ("7", "5", false),
    ("4x8", "4", false),
    ("4x9", "4", false),
    ("4^3", "4", false),
    ("5", "O4", false),
];

/// Each empty board, with its proof written and checked, beside the plain search.
pub fn solving(bench: &Bench) -> Result<()> {
    let (nothing, proof) = (&bench.save("nothing", "")?, bench.folder.join("solved.proof"));
    let proof = proof.to_str().context("the path is not UTF-8")?;
    println!(
        "| game | value | nodes | seconds | proof, kB | `verify`, s | plain nodes | plain, s | times as fast |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|--:|--:|");
    for (size, aim, shortest) in GAMES {
        let sides: Sides = size.parse()?;
        let (flag, variant) = match aim.parse() {
            Ok(length) => ("-m", Variant::in_a_row(sides, Rules::new(length)?)),
            Err(_) => ("--shape", Variant::shape(sides.stacked(), aim.parse()?)),
        };
        let mut arguments = vec![
            "solve", "--empty", "--json", "--time", "180", "--size", size, flag, aim, "--proof",
            proof,
        ];
        arguments.extend(shortest.then_some("--shortest"));
        let (solved, seconds) = timed(|| inarow(&arguments, nothing).output());
        let solved: Value = serde_json::from_slice(&solved?)?;
        let value = solved["value"].as_str().context("no value")?;
        let (kilobytes, checking) = check_proof(proof, value, nothing)?;

        let mut plain = PlainSearch::new(sides.stacked().cells(), &goal_cells(&variant));
        let (plain_value, plain_seconds) = timed(|| plain.value([0; 2], -1, 1));
        ensure!(
            plain_value.is_none_or(|it| (it == 1) == (value == "X WINS")),
            "{variant}: the plain search disagrees"
        );
        let over = if plain_value.is_none() { "over " } else { "" };
        let length =
            solved["moves_to_win"].as_u64().map_or(String::new(), |moves| format!(" in {moves}"));
        println!(
            "| {variant} | {value}{length} | {} | {seconds:.3} | {kilobytes} | {checking:.3} | {over}{} | {over}{plain_seconds:.3} | {over}{:.1} |",
            solved["nodes"],
            plain.nodes,
            plain_seconds / seconds
        );
    }
    Ok(())
}

/// Each game's rule, sides and win length. With `true`, its proof is written and checked too.
const RULED_GAMES: [(&str, &str, &str, bool); 7] = [
    ("gravity", "5x5", "4", true),
    ("gravity", "5x6", "4", true),
    ("gravity", "6x6", "4", false),
    ("gravity", "6x7", "4", false),
    ("standard", "5x6", "4", true),
    ("standard", "5x5", "4", true),
    ("caro", "6x6", "4", true),
];

/// Each empty board under a rule other than freestyle.
pub fn under_rules(bench: &Bench) -> Result<()> {
    let (nothing, proof) = (&bench.save("nothing", "")?, bench.folder.join("solved.proof"));
    let proof = proof.to_str().context("the path is not UTF-8")?;
    println!("| rule | board | m | value | nodes | seconds | proof, kB | `verify`, s |");
    println!("|---|---|--:|---|--:|--:|--:|--:|");
    for (rule, size, m, proves) in RULED_GAMES {
        let mut arguments =
            vec!["solve", "--empty", "--json", "--rule", rule, "--size", size, "-m", m];
        if proves {
            arguments.extend(["--proof", proof]);
        }
        let (solved, seconds) = timed(|| inarow(&arguments, nothing).output());
        let solved: Value = serde_json::from_slice(&solved?)?;
        let value = solved["value"].as_str().context("no value")?;
        let checked = match proves {
            true => check_proof(proof, value, nothing)
                .map(|(kilobytes, seconds)| format!("{kilobytes} | {seconds:.3}"))?,
            false => "|".to_owned(),
        };
        let size = size.replace('x', "×");
        println!(
            "| {rule} | {size} | {m} | {value} | {} | {seconds:.3} | {checked} |",
            solved["nodes"]
        );
    }
    Ok(())
}

/// The size of the file `proof` in kilobytes, and the seconds that `verify` takes to find that it shows `value`.
pub fn check_proof(proof: &str, value: &str, nothing: &Path) -> Result<(u64, f64)> {
    let (verified, seconds) = timed(|| inarow(&["verify", proof], nothing).output());
    ensure!(verified?.ends_with(format!("{value}\n").as_bytes()), "{proof} does not show {value}");
    Ok((std::fs::metadata(proof)?.len().div_ceil(1000), seconds))
}

pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let started = Instant::now();
    (work(), started.elapsed().as_secs_f64())
}

/// How closely the budgets hold, and what a board costs to set up.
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
