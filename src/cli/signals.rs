//! Handles the signals that terminate the program, and postpones them while a file is being
//! written.

#[cfg(not(unix))]
pub use other::{postponed_during, restore_default_actions};
#[cfg(unix)]
pub use unix::{not_ignored, postponed_during, restore_default_actions};

#[cfg(unix)]
mod unix {
    use std::ffi::c_int;
    use std::io;
    use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
    use std::sync::{Arc, LazyLock};

    use signal_hook::consts::signal::*;
    use signal_hook::flag;

    /// The signals with which a user, a terminal, a timer or a resource limit terminates a program.
    const TERMINATION_SIGNALS: [c_int; 10] =
        [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGVTALRM, SIGPROF];

    struct HandlerState {
        /// Whether a termination signal takes effect at once instead of being postponed.
        acts_at_once: Arc<AtomicBool>,
        /// The number of the postponed signal, or 0 if none has arrived.
        signal: Arc<AtomicUsize>,
    }

    /// The state shared with the signal handlers, which are installed on first use.
    static HANDLER_STATE: LazyLock<HandlerState> = LazyLock::new(|| {
        let acts_at_once = Arc::new(AtomicBool::new(true));
        let signal = Arc::default();
        // An error in installing a signal handler is ignored. Without the handler, the worst
        // outcome is that a temporary file is left behind.
        for number in not_ignored(&TERMINATION_SIGNALS) {
            let _ = flag::register_conditional_default(number, Arc::clone(&acts_at_once));
            let _ = flag::register_usize(number, Arc::clone(&signal), number as usize);
        }
        // With `SIGXFSZ` caught, exceeding the file size limit makes the write return an error
        // instead of killing the program.
        let _ = flag::register(SIGXFSZ, Arc::default());
        HandlerState { acts_at_once, signal }
    });

    /// Filters out of `signals` those that the parent process has set to be ignored, as `nohup`
    /// does with `SIGHUP`. They are looked up in Linux's `/proc`, so on other systems nothing is
    /// removed.
    pub fn not_ignored(signals: &[c_int]) -> impl Iterator<Item = c_int> {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
        let ignored = mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()).unwrap_or(0);
        signals.iter().copied().filter(move |signal| ignored >> (signal - 1) & 1 == 0)
    }

    /// Makes Ctrl-C terminate the program again after a library has installed its own handler. It
    /// has no effect once this module's handlers are installed, as they are by `postponed_during`.
    pub fn restore_default_actions() {
        LazyLock::force(&HANDLER_STATE);
    }

    /// Runs `work` without letting a termination signal interrupt it. If one arrives in the
    /// meantime, it terminates the program as soon as `work` returns.
    pub fn postponed_during<T>(work: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
        let HandlerState { acts_at_once, signal } = &*HANDLER_STATE;
        acts_at_once.store(false, Ordering::SeqCst);
        let result = work();
        acts_at_once.store(true, Ordering::SeqCst);
        match signal.load(Ordering::SeqCst) {
            0 => result,
            number => signal_hook::low_level::emulate_default_handler(number as i32).and(result),
        }
    }
}

#[cfg(not(unix))]
mod other {
    use std::io;

    pub fn restore_default_actions() {}

    pub fn postponed_during<T>(work: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
        work()
    }
}
