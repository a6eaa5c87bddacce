//! A line of progress on standard error. It shows only on a terminal.

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use inarow::Solver;

use super::output::to_stderr;

/// A search that is done by then shows no progress.
pub const PATIENCE: Duration = Duration::from_millis(500);

/// The least time between two drawings, for work that reports often.
const REFRESH: Duration = Duration::from_millis(50);

/// The line is not padded, so that the terminal's echo of Ctrl-C stays on it and is erased with it.
const ERASE: &str = "\r\x1b[K";

/// Its clones share the line.
#[derive(Clone)]
pub struct Progress {
    patience: Duration,
    times: Arc<Mutex<Times>>,
}

struct Times {
    started: Instant,
    drawn: Option<Instant>,
}

impl Progress {
    /// Work that is done within `patience` shows nothing.
    pub fn after(patience: Duration) -> Self {
        let times = Times { started: Instant::now(), drawn: None };
        Self { patience, times: Arc::new(Mutex::new(times)) }
    }

    /// A solver that shows here how far it has come.
    pub fn solver(&self) -> Solver {
        let line = self.clone();
        Solver::new().with_progress(move |nodes| {
            let millions = nodes as f64 / 1e6;
            line.show(|time| {
                format!("solving: {millions:.1} million positions, {} s so far", time.as_secs())
            });
        })
    }

    /// `message` is given the time so far.
    pub fn show<M: Display>(&self, message: impl FnOnce(Duration) -> M) {
        let mut times = self.times.lock().unwrap_or_else(PoisonError::into_inner);
        let (elapsed, is_fresh) = (
            times.started.elapsed(),
            times.drawn.is_some_and(|it| it.elapsed() < REFRESH.min(self.patience)),
        );
        if elapsed < self.patience || is_fresh || !can_draw() {
            return;
        }
        let width = terminal_size::terminal_size_of(io::stderr()).map_or(80, |(it, _)| it.0);
        let room = usize::from(width).saturating_sub("^C ".len());
        to_stderr(format_args!("{ERASE}{:.room$}", message(elapsed).to_string()));
        times.drawn = Some(Instant::now());
    }

    /// Runs `work` on a fresh clock, and erases the line after it.
    pub fn during<T>(&self, work: impl FnOnce() -> T) -> T {
        self.restart();
        let result = work();
        self.restart();
        result
    }

    /// Erases the line, and starts the clock again.
    pub fn restart(&self) {
        let mut times = self.times.lock().unwrap_or_else(PoisonError::into_inner);
        if times.drawn.take().is_some() {
            to_stderr(ERASE);
        }
        times.started = Instant::now();
    }
}

fn can_draw() -> bool {
    io::stderr().is_terminal() && std::env::var_os("TERM").is_some_and(|name| name != "dumb")
}
