//! The benchmark's section about pasted boards.

#[path = "../../tests/common/drawn.rs"]
mod drawn;

use anyhow::{Result, ensure};
use inarow::internals::Generator;

use crate::timing::medians;
use crate::workloads::{dense, game};
use crate::{Bench, inarow};

const FORMS: [&str; 8] =
    ["emoji", "grid", "markdown", "json", "numpy", "strings", "csv", "labelled csv"];

/// Prints how fast inarow reads pasted boards in each format, such as JSON or CSV, at three board
/// sizes. Also prints the peak memory at the smallest and the largest size.
pub fn pasted(bench: &Bench) -> Result<()> {
    const BYTES: usize = 10_000_000;
    let generator = &mut Generator::new(bench.seed);
    println!(
        "| form | 3×3, MB/s | 15×15 | 500×500 | peak MiB, 3×3 | 500×500 |\n|---|--:|--:|--:|--:|--:|"
    );
    for name in FORMS {
        let (mut speeds, mut peaks) = (Vec::new(), Vec::new());
        for side in [3, 15, 500] {
            let (size, rules) = game(side, side.min(5))?;
            let (mut text, mut verdicts) = (String::new(), String::new());
            for _ in 0..(100_000 / size.cells()).clamp(1, 1000) {
                let board = dense(generator, side, side)?.board;
                let forms = drawn::every_form(&board.to_string());
                text.extend(
                    forms.into_iter().filter(|form| form.0 == name).map(|form| form.2 + "\n\n"),
                );
                verdicts += &format!("{}\n", rules.judge(&board).verdict());
            }
            let times = BYTES.div_ceil(text.len());
            let file = &bench.save("pasted", text.repeat(times))?;
            let mut job = inarow(&[], file);
            ensure!(job.output()? == verdicts.repeat(times).as_bytes(), "{name} is misread");
            peaks.push(job.sampled_peak_memory()?);
            let [time] = medians(5, [job])?;
            speeds.push(format!("{:.0}", (text.len() * times) as f64 / time / 1e6));
        }
        println!("| {name} | {} | {:.1} | {:.1} |", speeds.join(" | "), peaks[0], peaks[2]);
    }
    Ok(())
}
