//! Runs and measures whole processes.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use inarow::internals::SeededRng;

/// A command to measure, together with the file that it gets on standard input.
pub struct Job {
    pub command: Command,
    input: PathBuf,
}

impl Job {
    pub fn new(program: impl AsRef<OsStr>, arguments: &[&str], input: &Path) -> Self {
        let mut command = Command::new(program);
        // Cargo sets LD_LIBRARY_PATH, which would make every process start slower, because the
        // loader would look for each shared library in those folders first.
        command.args(arguments).env_remove("LD_LIBRARY_PATH").stderr(Stdio::null());
        Self { command, input: input.to_owned() }
    }

    /// Runs the command once, discards its output, and returns the elapsed time.
    pub fn seconds(&mut self) -> Result<f64> {
        self.command.stdin(File::open(&self.input)?).stdout(Stdio::null());
        let started = Instant::now();
        let status = self.command.status()?;
        ensure!(matches!(status.code(), Some(0 | 1)), "{:?} ended with {status}", self.command);
        Ok(started.elapsed().as_secs_f64())
    }

    pub fn output(&mut self) -> Result<Vec<u8>> {
        Ok(self.command.stdin(File::open(&self.input)?).stdout(Stdio::piped()).output()?.stdout)
    }

    /// Returns the command's peak resident memory in MiB, from Linux's `/proc`. The command's input
    /// is kept open, so that the process still exists after it has written all its output.
    pub fn peak_memory(&mut self) -> Result<f64> {
        let (text, mut output) = (std::fs::read(&self.input)?, self.output()?);
        let mut child = self.command.stdin(Stdio::piped()).spawn()?;
        let (mut stdin, mut stdout) =
            child.stdin.take().zip(child.stdout.take()).context("no pipes")?;
        std::thread::scope(|scope| {
            scope.spawn(|| stdin.write_all(&text));
            stdout.read_exact(&mut output)
        })?;
        let peak = high_water_mark(child.id());
        drop(stdin);
        child.wait()?;
        Ok(peak.unwrap_or(f64::NAN))
    }

    /// Returns the peak resident memory in MiB of a command that exits without waiting for more
    /// input. It reads `/proc` every millisecond while the command runs.
    pub fn sampled_peak_memory(&mut self) -> Result<f64> {
        self.command.stdin(File::open(&self.input)?);
        let (mut child, mut peak) = (self.command.stdout(Stdio::null()).spawn()?, f64::NAN);
        while child.try_wait()?.is_none() {
            peak = high_water_mark(child.id()).unwrap_or(peak);
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        Ok(peak)
    }
}

fn high_water_mark(process: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kibibytes: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes / 1024.0)
}

/// Runs every job once in each of the `rounds`, and returns each job's median time.
pub fn medians<const N: usize>(rounds: usize, mut jobs: [Job; N]) -> Result<[f64; N]> {
    let mut times = [(); N].map(|()| Vec::new());
    // Shuffle the order of the jobs in each round of measurements. In a fixed order, a job might
    // always land on the same CPU core.
    let mut rng = SeededRng::new(0);
    for _ in 0..rounds {
        let mut waiting: Vec<usize> = (0..N).collect();
        while !waiting.is_empty() {
            let index = waiting.swap_remove(rng.below(waiting.len()));
            times[index].push(jobs[index].seconds()?);
        }
    }
    Ok(times.map(median))
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
