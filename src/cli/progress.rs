//! Shows a progress line on stderr, if stderr is a terminal.

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use inarow::Solver;

use super::output::to_stderr;

/// How long the solver runs before a progress line appears.
pub const SOLVER_PROGRESS_DELAY: Duration = Duration::from_millis(500);

/// The minimum time between two updates of the progress line.
const MIN_REDRAW_INTERVAL: Duration = Duration::from_millis(50);

/// The terminal codes that return to the first column and erase the line. Overwriting the line with
/// spaces instead would push the `^C` that the terminal echoes for Ctrl-C onto the next line.
const ERASE_LINE: &str = "\r\x1b[K";

/// A progress line on stderr. Clones share the same line and the same timer.
#[derive(Clone)]
pub struct Progress {
    delay: Duration,
    timer: Arc<Mutex<Timer>>,
}

struct Timer {
    started: Instant,
    last_drawn: Option<Instant>,
}

impl Progress {
    /// Creates a progress line that stays hidden until the work has run for `delay`.
    pub fn with_delay(delay: Duration) -> Self {
        let timer = Timer { started: Instant::now(), last_drawn: None };
        Self { delay, timer: Arc::new(Mutex::new(timer)) }
    }

    /// Returns a solver that shows its node count and elapsed time on this progress line.
    pub fn solver(&self) -> Solver {
        let line = self.clone();
        Solver::new().with_progress(move |nodes| {
            let millions = nodes as f64 / 1e6;
            line.show(|time| {
                format!("solving: {millions:.1} million positions, {} s so far", time.as_secs())
            });
        })
    }

    /// Redraws the progress line with the text that `message` builds from the elapsed time. Does
    /// nothing during the initial delay, or if the line was drawn very recently.
    pub fn show<M: Display>(&self, message: impl FnOnce(Duration) -> M) {
        let mut timer = self.timer.lock().unwrap_or_else(PoisonError::into_inner);
        let elapsed = timer.started.elapsed();
        let interval = MIN_REDRAW_INTERVAL.min(self.delay);
        let was_just_drawn = timer.last_drawn.is_some_and(|time| time.elapsed() < interval);
        if elapsed < self.delay || was_just_drawn || !stderr_can_show_progress() {
            return;
        }
        let width = terminal_size::terminal_size_of(io::stderr()).map_or(80, |(width, _)| width.0);
        let max_length = usize::from(width).saturating_sub("^C ".len());
        to_stderr(format_args!("{ERASE_LINE}{:.max_length$}", message(elapsed).to_string()));
        timer.last_drawn = Some(Instant::now());
    }

    /// Restarts the timer, runs `work`, and then erases the progress line.
    pub fn during<T>(&self, work: impl FnOnce() -> T) -> T {
        self.restart();
        let result = work();
        self.restart();
        result
    }

    /// Erases the progress line, and restarts the timer.
    pub fn restart(&self) {
        let mut timer = self.timer.lock().unwrap_or_else(PoisonError::into_inner);
        if timer.last_drawn.take().is_some() {
            to_stderr(ERASE_LINE);
        }
        timer.started = Instant::now();
    }
}

fn stderr_can_show_progress() -> bool {
    io::stderr().is_terminal() && std::env::var_os("TERM").is_some_and(|name| name != "dumb")
}
