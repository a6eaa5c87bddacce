//! The signals that end the program, and when they may.

#[cfg(not(unix))]
pub use other::{deferred, take_back};
#[cfg(unix)]
pub use unix::{deferred, heeded, take_back};

#[cfg(unix)]
mod unix {
    use std::ffi::c_int;
    use std::io;
    use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
    use std::sync::{Arc, LazyLock};

    use signal_hook::consts::signal::*;
    use signal_hook::flag;

    /// The signals by which a person, a terminal, a timer or a limit ends a program.
    const ENDING: [c_int; 10] =
        [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGVTALRM, SIGPROF];

    /// Whether signals act at once, and the one that has come meanwhile.
    static GATE: LazyLock<(Arc<AtomicBool>, Arc<AtomicUsize>)> = LazyLock::new(|| {
        let (is_open, signal) = (Arc::new(AtomicBool::new(true)), Arc::default());
        // Where a handler cannot be set, the worst is a draft left behind.
        for number in heeded(&ENDING) {
            let _ = flag::register_conditional_default(number, Arc::clone(&is_open));
            let _ = flag::register_usize(number, Arc::clone(&signal), number as usize);
        }
        // A write then fails with an error of its own.
        let _ = flag::register(SIGXFSZ, Arc::default());
        (is_open, signal)
    });

    /// Those of `signals` that the caller has not set to be ignored, as `nohup` does. Only Linux tells.
    pub fn heeded(signals: &[c_int]) -> impl Iterator<Item = c_int> {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
        let ignored = mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()).unwrap_or(0);
        signals.iter().copied().filter(move |signal| ignored >> (signal - 1) & 1 == 0)
    }

    /// Lets Ctrl-C end the program, though a library has set a handler of its own. It must come
    /// before any call of [`deferred`].
    pub fn take_back() {
        LazyLock::force(&GATE);
    }

    /// Runs `work` to its end, and only then obeys a signal.
    pub fn deferred<T>(work: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
        let (is_open, signal) = &*GATE;
        is_open.store(false, Ordering::SeqCst);
        let result = work();
        is_open.store(true, Ordering::SeqCst);
        match signal.load(Ordering::SeqCst) {
            0 => result,
            number => signal_hook::low_level::emulate_default_handler(number as i32).and(result),
        }
    }
}

#[cfg(not(unix))]
mod other {
    use std::io;

    pub fn take_back() {}

    pub fn deferred<T>(work: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
        work()
    }
}
