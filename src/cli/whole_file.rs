//! Writes a file whole or not at all.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

/// Fails now if [`write`] is sure to, so that no work is in vain, or if it would replace `input`.
pub fn check(path: &Path, input: Option<&PathBuf>) -> io::Result<()> {
    match draft_of(path)? {
        Some((_, target))
            if input.is_some_and(|it| fs::canonicalize(it).is_ok_and(|it| it == target)) =>
        {
            Err(io::Error::other("this is the input, and would be lost"))
        }
        Some((draft, _)) => File::create_new(&draft).and_then(|_| fs::remove_file(&draft)),
        None => Ok(()),
    }
}

/// Writes a draft beside the file, and then gives it the file's name.
pub fn write(path: &Path, text: &impl Display) -> io::Result<()> {
    let fill = |file: &File| {
        let mut writer = BufWriter::new(file);
        write!(writer, "{text}").and_then(|()| writer.flush())
    };
    let Some((draft, target)) = draft_of(path)? else { return fill(&File::create(path)?) };
    without_signals(|| {
        let file = File::create_new(&draft)?;
        let written =
            fill(&file).and_then(|()| file.sync_all()).and_then(|()| fs::rename(&draft, target));
        written.inspect_err(|_| _ = fs::remove_file(&draft))
    })
}

/// The draft's name and the file's own, past any link. A device or a pipe has no draft.
fn draft_of(path: &Path) -> io::Result<Option<(PathBuf, PathBuf)>> {
    let target = match fs::metadata(path) {
        Ok(file) if file.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        Ok(file) if !file.is_file() => return Ok(None),
        Ok(_) => fs::canonicalize(path)?,
        Err(_) => path.to_owned(),
    };
    Ok(Some((target.with_file_name(format!(".inarow-{}.draft", std::process::id())), target)))
}

/// Runs `work` to its end, and only then obeys a signal that would have left its draft behind.
#[cfg(unix)]
fn without_signals(work: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
    use std::sync::{Arc, LazyLock};

    use signal_hook::consts::{SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    use signal_hook::flag;

    /// Whether signals act at once, and the one that has come meanwhile.
    static GATE: LazyLock<(Arc<AtomicBool>, Arc<AtomicUsize>)> = LazyLock::new(|| {
        let (is_open, signal) = (Arc::new(AtomicBool::new(true)), Arc::default());
        // Where a handler cannot be set, the worst is a draft left behind.
        for number in super::signals::heeded(&[SIGINT, SIGQUIT, SIGTERM]) {
            let _ = flag::register_conditional_default(number, Arc::clone(&is_open));
            let _ = flag::register_usize(number, Arc::clone(&signal), number as usize);
        }
        // The write then fails with an error of its own.
        let _ = flag::register(SIGXFSZ, Arc::default());
        (is_open, signal)
    });
    let (is_open, signal) = &*GATE;
    is_open.store(false, Ordering::SeqCst);
    let result = work();
    is_open.store(true, Ordering::SeqCst);
    match signal.load(Ordering::SeqCst) {
        0 => result,
        number => signal_hook::low_level::emulate_default_handler(number as i32),
    }
}

#[cfg(not(unix))]
fn without_signals(work: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    work()
}
