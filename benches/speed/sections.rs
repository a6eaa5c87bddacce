//! The benchmark's sections about judging boards. Each section prints one Markdown table.

use std::path::Path;

use anyhow::{Result, ensure};
use inarow::Case;
use inarow::internals::{Generator, Kind, levels};

use crate::timing::{Job, median, medians};
use crate::workloads::{self, game};
use crate::{Bench, inarow};

const ROUNDS: usize = 101;

/// Returns the SIMD level that most online judges have, which is AVX2. On a processor without
/// AVX2, it returns the best level that is available.
fn common_level() -> &'static str {
    let names = levels().into_iter().map(|(name, _)| name);
    names.reduce(|chosen, next| if chosen == "avx2" { chosen } else { next }).unwrap_or_default()
}

fn at_level(level: &str, file: &Path) -> Job {
    let mut job = inarow(&[], file);
    job.command.env("INAROW_VECTOR", level);
    job
}

/// Prints the time to judge each of the benchmark's input files, as a multiple of the time that it
/// takes just to read that file.
pub fn table(bench: &Bench) -> Result<()> {
    let names: Vec<&str> = levels().into_iter().map(|(name, _)| name).collect();
    let (best, lowest) = (names[names.len() - 1], names[0]);
    let common = common_level();
    println!(
        "| workload | MB | read loop, ms | **best ({best})** | {common} | {lowest} | `--expect` | `wc -l` | example | peak MiB |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|");
    for name in workloads::NAMES {
        let file = &bench.workload(name)?;
        let example = || Job::new(&bench.example, &[], file);
        let answers = example().output()?;
        for level in &names {
            ensure!(
                at_level(level, file).output()? == answers,
                "{name}: {level} disagrees with the example"
            );
        }
        let expect = inarow(&["--expect", "legal"], file);
        let jobs = [
            bench.read_loop_job(file),
            inarow(&[], file),
            at_level(common, file),
            at_level(lowest, file),
            expect,
            Job::new("wc", &["-l"], file),
        ];
        let [read, others @ ..] = medians(ROUNDS, jobs)?;
        let [best, common, lowest, expect, wc] = others.map(|time| time / read);
        let (example, peak) = (example().seconds()? / read, inarow(&[], file).peak_memory()?);
        let (megabytes, read) = (file.metadata()?.len() / 1_000_000, read * 1e3);
        println!(
            "| {name} | {megabytes} | {read:.1} | **{best:.2}×** | {common:.2}× | {lowest:.2}× | {expect:.2}× | {wc:.2}× | {example:.0}× | {peak:.1} |"
        );
    }
    Ok(())
}

/// Rewrites the benchmark's input files with other line ends, marks and separators. Prints the time
/// to judge each rewritten file, as a multiple of the time for the original.
pub fn forms(bench: &Bench) -> Result<()> {
    println!(
        "| workload | CRLF | one odd case | lower case | `-` for empty | `--marks b,w,-` | `--marks 1,2,0` | spaces | commas | `, ` |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|");
    for name in ["tiny", "gomoku", "mixed", "large"] {
        let text = std::fs::read_to_string(bench.workload(name)?)?;
        let (head, tail) = text.split_at(text.len() / 2);
        let odd =
            format!("{head}{}", tail.replacen('X', "x", 1).replacen('\n', " # a comment\n", 1));
        let files = [
            // Save a fresh copy of the original text too. A file that was written earlier can be
            // slower to read, which would distort the comparison.
            bench.save("clean", &text)?,
            bench.save("crlf", text.replace('\n', "\r\n"))?,
            bench.save("odd", odd)?,
            bench.save("lower", text.to_lowercase())?,
            bench.save("dashes", text.replace('.', "-"))?,
            bench.save("letters", with_marks(&text, "bw-"))?,
            bench.save("digits", with_marks(&text, "120"))?,
            bench.save("spaces", spaced(&text, " "))?,
            bench.save("commas", spaced(&text, ","))?,
            bench.save("both", spaced(&text, ", "))?,
        ];
        let mut jobs = files.map(|file| at_level(common_level(), &file));
        jobs[5].command.args(["--marks", "b,w,-"]);
        jobs[6].command.args(["--marks", "1,2,0"]);
        let answers: Vec<_> = jobs.iter_mut().map(Job::output).collect::<Result<_>>()?;
        ensure!(answers.iter().all(|answer| *answer == answers[0]), "{name}: the forms disagree");
        let [clean, others @ ..] = medians(ROUNDS / 2, jobs)?;
        println!("| {name} | {} |", others.map(|time| format!("{:.2}×", time / clean)).join(" | "));
    }
    Ok(())
}

/// Replaces `X`, `O` and `.` in `text` with the three characters of `marks`.
fn with_marks(text: &str, marks: &str) -> String {
    let mark = |character| "XO.".find(character).and_then(|index| marks.chars().nth(index));
    text.chars().map(|character| mark(character).unwrap_or(character)).collect()
}

fn spaced(text: &str, between: &str) -> String {
    let (mut spaced, mut after_cell) = (String::new(), false);
    for character in text.chars() {
        let is_cell = "XO.".contains(character);
        spaced += if is_cell && after_cell { between } else { "" };
        spaced.push(character);
        after_cell = is_cell;
    }
    spaced
}

/// Looks for inputs that are unusually slow to judge, by timing many combinations of board size,
/// win length and stone pattern. Prints the slowest combination for each size, with its time
/// relative to the median of all combinations.
pub fn sweep(bench: &Bench) -> Result<()> {
    const SIDES: [usize; 22] = [
        16, 17, 20, 24, 31, 32, 40, 49, 50, 51, 63, 64, 65, 100, 127, 128, 129, 200, 256, 500,
        1000, 2000,
    ];
    const BYTES: usize = 24_000_000;
    let generator = &mut Generator::new(bench.seed);
    let mut points = Vec::new();
    for side in SIDES {
        for m in [3, 5, side / 2, side] {
            let (size, rules) = game(side, m)?;
            for fill in ["empty", "dense", "drawn", "all X"] {
                // The file needs enough different boards that the branch predictor cannot learn them.
                let distinct = if matches!(fill, "dense" | "drawn") {
                    (1_500_000 / size.cells()).max(1)
                } else {
                    1
                };
                let block = workloads::file(distinct, |_| match fill {
                    "dense" => workloads::dense(generator, side, m),
                    "drawn" => Ok(Case::new(
                        generator.board(Kind::Draw, size, rules).ok_or(std::fmt::Error)?,
                        rules,
                    )),
                    _ => Ok(Case::new(
                        generator.random_board(
                            size,
                            [if fill == "empty" { 0 } else { size.cells() }, 0],
                        ),
                        rules,
                    )),
                })?;
                let cases = block.split_once('\n').map_or("", |(_, cases)| cases);
                let file = &bench.save("sweep", cases.repeat(BYTES.div_ceil(cases.len())))?;
                let [read, judge] = medians(7, [bench.read_loop_job(file), inarow(&[], file)])?;
                points.push((side, m, fill, judge / read));
            }
        }
    }
    let middle = median(points.iter().map(|point| point.3).collect());
    println!("{} points; the median is {middle:.2}× the read loop.\n", points.len());
    println!("| side | slowest input | over the median |\n|--:|---|--:|");
    for of_side in points.chunk_by(|a, b| a.0 == b.0) {
        if let Some((side, m, fill, cost)) = of_side.iter().max_by(|a, b| a.3.total_cmp(&b.3)) {
            println!("| {side} | m = {m}, {fill} | {:.2}× |", cost / middle);
        }
    }
    Ok(())
}

/// Prints how time and memory grow with ten times as many cases, and the start-up time, which is
/// measured on a file with one small board.
pub fn scale(bench: &Bench) -> Result<()> {
    let generator = &mut Generator::new(bench.seed);
    println!("| input | time | peak MiB |\n|---|---|---|");
    for (side, count) in [(15, 25_000), (1000, 8)] {
        let mut file = |name, count| {
            bench.save(name, workloads::file(count, |_| workloads::dense(generator, side, 12))?)
        };
        let mut jobs =
            [file("few", count)?, file("many", count * 10)?].map(|file| inarow(&[], &file));
        let [few_peak, many_peak] = [jobs[0].peak_memory()?, jobs[1].peak_memory()?];
        let [few, many] = medians(ROUNDS, jobs)?;
        println!(
            "| {} of {side}×{side}, against {count} | {:.1}× | {many_peak:.1}, against {few_peak:.1} |",
            count * 10,
            many / few
        );
    }
    let file = &bench.save("one", workloads::file(1, |_| workloads::dense(generator, 3, 3))?)?;
    let [read, bare, named] =
        medians(501, [bench.read_loop_job(file), inarow(&[], file), inarow(&["-"], file)])?;
    let peak = inarow(&[], file).peak_memory()?;
    println!(
        "| one 3×3 | {:.2}× the read loop; {:.2}× with an argument | {peak:.1} |",
        bare / read,
        named / read
    );
    Ok(())
}

/// Prints how the time of `--json --moves` grows with the number of stones on a 1000×1000 board.
/// The last measurement is of a board full of X with m = 1, which has the most winning runs.
pub fn evidence(bench: &Bench) -> Result<()> {
    let generator = &mut Generator::new(bench.seed);
    println!(
        "| `--json --moves` on 1000×1000 | ms | ns a stone | output, bytes | peak MiB |\n|---|--:|--:|--:|--:|"
    );
    for (stones, m) in
        [([50_000; 2], 100), ([200_000; 2], 100), ([500_000; 2], 100), ([1_000_000, 0], 1)]
    {
        let (size, rules) = game(1000, m)?;
        let file = bench
            .save("one", Case::new(generator.random_board(size, stones), rules).to_string())?;
        let mut job = inarow(&["--json", "--moves"], &file);
        let (bytes, peak, [x, o]) = (job.output()?.len(), job.peak_memory()?, stones);
        let [time] = medians(9, [job])?;
        println!(
            "| {x} X, {o} O, m = {m} | {:.1} | {:.0} | {bytes} | {peak:.1} |",
            time * 1e3,
            time * 1e9 / (x + o) as f64
        );
    }
    Ok(())
}
