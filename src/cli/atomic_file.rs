//! Writes files atomically. The text goes to a temporary file, called the draft, which is then
//! renamed to the target.

use std::fmt::Display;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow};
use tempfile::NamedTempFile;

use super::input::Input;
use super::output::Output;
use super::signals;

/// Checks that a file can be written at `path`, and that it would not overwrite one of `inputs`.
/// Commands call this first, so that they do not fail after a long computation.
pub fn check_writable<'a>(path: &Path, inputs: impl IntoIterator<Item = Input<'a>>) -> Result<()> {
    let is_input = inputs.into_iter().any(|input| is_same_file(path, input));
    let check = || match resolve_target(path)? {
        Some(_) if is_input => Err(io::Error::other("this is the input, and would be lost")),
        Some(target) => signals::postponed_during(|| create_draft_beside(&target)?.close()),
        None => Ok(()),
    };
    check().map_err(|error| file_error(path, &error))
}

/// Replaces the file at `path` with `text` atomically. If `path` is `-` or `/dev/stdout`, the text
/// goes to `output` instead, after the results so far.
pub fn write(path: &Path, text: &impl Display, output: &Output) -> Result<()> {
    if is_stdout(path) {
        return Ok(write!(output, "{text}")?);
    }
    output.flush()?;
    replace(path, text).map_err(|error| file_error(path, &error))
}

/// Copies the file at `path` to the first unused name among `FILE~`, `FILE~2`, `FILE~3` and so on,
/// and returns that name.
pub fn back_up(path: &Path) -> Result<PathBuf> {
    let copy = || {
        let mut old = File::open(path)?;
        let mut draft = create_draft_beside(path)?;
        draft.as_file().set_permissions(old.metadata()?.permissions())?;
        io::copy(&mut old, draft.as_file_mut())?;
        draft.as_file().sync_all()?;
        let mut number = 1;
        loop {
            let mut name = path.as_os_str().to_owned();
            name.push(if number == 1 { "~".to_owned() } else { format!("~{number}") });
            match draft.persist_noclobber(&name) {
                Ok(_) => return Ok(name.into()),
                Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => {
                    draft = taken.file
                }
                Err(failure) => return Err(failure.error),
            }
            number += 1;
        }
    };
    signals::postponed_during(copy)
        .map_err(|error| anyhow!("{}: cannot keep a copy of it: {error}", Input(path)))
}

/// Takes an advisory lock on the folder of `path`, which other `inarow` processes wait for.
/// Dropping the result releases the lock. Returns `None` if locking fails or takes over two
/// seconds, since another program may hold the lock indefinitely.
pub fn lock_folder(path: &Path) -> Option<File> {
    let target = std::path::absolute(resolve_target(path).ok()??).ok()?;
    let folder = File::open(target.parent()?).ok()?;
    for _ in 0..2000 {
        match folder.try_lock() {
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(1)),
            locked => return locked.ok().map(|()| folder),
        }
    }
    None
}

/// Returns whether writing to `path` would replace an existing regular file.
pub fn would_replace(path: &Path) -> bool {
    resolve_target(path).is_ok_and(|target| target.is_some_and(|target| target.exists()))
}

fn file_error(path: &Path, error: &io::Error) -> anyhow::Error {
    anyhow!("{}: {error}", Input(path))
}

fn replace(path: &Path, text: &impl Display) -> io::Result<()> {
    let fill = |file: &File| {
        let mut writer = BufWriter::new(file);
        write!(writer, "{text}").and_then(|()| writer.flush())
    };
    let Some(target) = resolve_target(path)? else {
        return fill(&File::options().append(true).open(path)?);
    };
    signals::postponed_during(|| {
        let draft = create_draft_beside(&target)?;
        if let Ok(old) = fs::metadata(&target) {
            draft.as_file().set_permissions(old.permissions())?;
        }
        fill(draft.as_file())?;
        draft.as_file().sync_all()?;
        draft.persist(&target).map(drop).map_err(|failure| failure.error)
    })
}

/// Creates a temporary file in the folder of `target`, with the default permissions of a new file.
/// Dropping the result deletes the file.
fn create_draft_beside(target: &Path) -> io::Result<NamedTempFile> {
    let folder = target.parent().unwrap_or(Path::new("."));
    tempfile::Builder::new()
        .prefix(".inarow-")
        .suffix(".draft")
        .make_in(folder, |path| File::create_new(path))
}

/// Resolves symbolic links, and returns the path of the regular file to replace or create. Returns
/// `None` for a device, a pipe or an open stream, which must be written to directly.
fn resolve_target(path: &Path) -> io::Result<Option<PathBuf>> {
    match fs::metadata(path) {
        _ if is_stdout(path) => Ok(None),
        Ok(file) if file.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(file) if !file.is_file() => Ok(None),
        Ok(_) if path == "/dev/stderr" || path.starts_with("/dev/fd") => Ok(None),
        Ok(_) => fs::canonicalize(path).map(Some),
        // A symbolic link may point to a file that does not exist yet.
        Err(error) if error.kind() == io::ErrorKind::NotFound && path.is_symlink() => {
            resolve_target(&path.with_file_name(fs::read_link(path)?))
        }
        Err(_) => Ok(Some(path.to_owned())),
    }
}

fn is_stdout(path: &Path) -> bool {
    path == "-" || path == "/dev/stdout"
}

fn is_same_file(path: &Path, other: Input<'_>) -> bool {
    let other = if other.is_stdin() { "/dev/stdin".as_ref() } else { other.0 };
    fs::canonicalize(path)
        .is_ok_and(|path| fs::canonicalize(other).is_ok_and(|other| other == path))
}
