//! The benchmark's sections about dialects, reports, `gen`, `count` and `stress`.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::timing::medians;
use crate::{Bench, compile, inarow};

pub fn contest(bench: &Bench) -> Result<()> {
    let nothing = &bench.save("nothing", "")?;
    println!("| command | seconds | note |\n|---|--:|---|");
    for side in [1000, 2000] {
        let [time] = medians(
            3,
            [inarow(
                &["gen", "--cases", "4", "--kind", "draw", "-m", "20", "--size", &side.to_string()],
                nothing,
            )],
        )?;
        println!(
            "| `gen`, 4 draws of side {side} | {time:.3} | {:.0} ns a cell |",
            time * 1e9 / f64::from(4 * side * side)
        );
    }
    let mut count = inarow(&["count", "--size", "4", "-m", "4"], nothing);
    let time = count.seconds()?;
    println!("| `count --size 4 -m 4` | {time:.3} | {:.0} MiB |", count.sampled_peak_memory()?);

    let seed = &bench.seed.to_string();
    let example = &bench.example.to_string_lossy();
    for dialect in ["uva", "kattis", "waterloo"] {
        let mut job =
            inarow(&["stress", "--seed", seed, "--dialect", dialect, "--", example], nothing);
        ensure!(job.output()?.is_empty(), "stress blames the example in {dialect}");
        println!("| `stress --dialect {dialect}`, the example | {:.2} | passes |", job.seconds()?);
    }
    let flawed = compile("tests/programs/flawed.rs", &bench.folder)?;
    for flaw in flaws(&flawed, nothing)?.lines() {
        let mut job = inarow(
            &["stress", "--seed", seed, "--timeout", "1", "--", &flawed.to_string_lossy(), flaw],
            nothing,
        );
        let input = String::from_utf8(job.output()?)?;
        let lines: Vec<&str> = input.lines().take(2).collect();
        ensure!(lines.len() == 2, "stress misses {flaw}");
        println!("| `stress`, {flaw} | {:.2} | {} of `{}` |", job.seconds()?, lines[0], lines[1]);
    }
    Ok(())
}

/// Times the judge on four million 3×3 boards, in the `toe2` dialect and with various output flags.
/// Prints those times, and the peak memory for writing JUnit and JSON reports.
pub fn reports(bench: &Bench) -> Result<()> {
    const BOARDS: f64 = 4e6;
    let tiny = &bench.workload("tiny")?;
    let text = std::fs::read_to_string(tiny)?;
    let lines: Vec<&str> = text.lines().skip(1).collect();
    let in_one_line = |case: &[&str]| case[1..].concat() + "\n";
    let toe2 =
        &bench.save("toe2", lines.chunks(4).map(in_one_line).collect::<String>() + "end\n")?;
    let calls: [(&[&str], &Path); 5] = [
        (&[], tiny),
        (&["--dialect", "toe2"], toe2),
        (&["-H"], tiny),
        (&["--words", "a,b,c,d,e,f"], tiny),
        (&["--json"], tiny),
    ];
    let times = medians(15, calls.map(|(arguments, file)| inarow(arguments, file)))?;
    println!("| `inarow` on the boards of tiny | over plain | ns a board |\n|---|--:|--:|");
    for ((arguments, _), time) in calls.iter().zip(times).skip(1) {
        let (ratio, each) = (time / times[0], time * 1e9 / BOARDS);
        println!("| `{}` | {ratio:.2}× | {each:.0} |", arguments.join(" "));
    }

    let tenth = &bench.save("tenth", lines[..lines.len() / 10].join("\n"))?;
    println!("\n| with most cases failing | peak MiB, tiny | a tenth of it |\n|---|--:|--:|");
    for call in ["-q --expect draw --junit -", "check --json --junit - - /dev/null"] {
        let arguments: Vec<&str> = call.split(' ').collect();
        let [many, few] = [tiny, tenth].map(|file| inarow(&arguments, file).sampled_peak_memory());
        println!("| `{call}` | {:.1} | {:.1} |", many?, few?);
    }
    Ok(())
}

/// Returns the names of the deliberate bugs that the test program `flawed` can simulate. The
/// program prints them when it is run without arguments.
fn flaws(flawed: &Path, nothing: &Path) -> Result<String> {
    Ok(String::from_utf8(crate::timing::Job::new(flawed, &[], nothing).output()?)?)
}
