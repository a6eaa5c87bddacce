//! Writes a file whole or not at all.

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

/// Fails now if [`write`] is sure to, so that no work is in vain, or if it would replace one of
/// `inputs`.
pub fn check<'a>(path: &Path, inputs: impl IntoIterator<Item = Input<'a>>) -> Result<()> {
    let is_input = inputs.into_iter().any(|input| is_same_file(path, input));
    let check = || match target_of(path)? {
        Some(_) if is_input => Err(io::Error::other("this is the input, and would be lost")),
        Some(target) => signals::deferred(|| draft_beside(&target)?.close()),
        None => Ok(()),
    };
    check().map_err(|error| blame(path, &error))
}

/// Writes a draft beside the file, and then gives it the file's name. If that names `output`, the
/// text goes there in its turn.
pub fn write(path: &Path, text: &impl Display, output: &Output) -> Result<()> {
    if is_output(path) {
        return Ok(write!(output, "{text}")?);
    }
    output.flush()?;
    replace(path, text).map_err(|error| blame(path, &error))
}

/// Copies the file to the first free name of `FILE~`, `FILE~2`, `FILE~3` and so on, and returns that.
pub fn back_up(path: &Path) -> Result<PathBuf> {
    let copy = || {
        let (mut old, mut draft) = (File::open(path)?, draft_beside(path)?);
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
    signals::deferred(copy)
        .map_err(|error| anyhow!("{}: cannot keep a copy of it: {error}", Input(path)))
}

/// Keeps other runs from changing files in the folder of `path` until the result is dropped. It gives up
/// after two seconds, since some other program may hold that lock for good.
pub fn lock_folder(path: &Path) -> Option<File> {
    let target = std::path::absolute(target_of(path).ok()??).ok()?;
    let folder = File::open(target.parent()?).ok()?;
    for _ in 0..2000 {
        match folder.try_lock() {
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(1)),
            locked => return locked.ok().map(|()| folder),
        }
    }
    None
}

/// Whether [`write`] would replace a file that exists.
pub fn would_replace(path: &Path) -> bool {
    target_of(path).is_ok_and(|target| target.is_some_and(|target| target.exists()))
}

fn blame(path: &Path, error: &io::Error) -> anyhow::Error {
    anyhow!("{}: {error}", Input(path))
}

fn replace(path: &Path, text: &impl Display) -> io::Result<()> {
    let fill = |file: &File| {
        let mut writer = BufWriter::new(file);
        write!(writer, "{text}").and_then(|()| writer.flush())
    };
    let Some(target) = target_of(path)? else {
        return fill(&File::options().append(true).open(path)?);
    };
    signals::deferred(|| {
        let draft = draft_beside(&target)?;
        if let Ok(old) = fs::metadata(&target) {
            draft.as_file().set_permissions(old.permissions())?;
        }
        fill(draft.as_file())?;
        draft.as_file().sync_all()?;
        draft.persist(&target).map(drop).map_err(|failure| failure.error)
    })
}

/// A new file in the folder of `target`, with the usual permissions. It is removed when it is dropped.
fn draft_beside(target: &Path) -> io::Result<NamedTempFile> {
    let folder = target.parent().unwrap_or(Path::new("."));
    tempfile::Builder::new()
        .prefix(".inarow-")
        .suffix(".draft")
        .make_in(folder, |it| File::create_new(it))
}

/// The file's own name, past any link to it. A device, a pipe or an open stream has none, and is
/// written to directly.
fn target_of(path: &Path) -> io::Result<Option<PathBuf>> {
    match fs::metadata(path) {
        _ if is_output(path) => Ok(None),
        Ok(file) if file.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(file) if !file.is_file() => Ok(None),
        Ok(_) if path == "/dev/stderr" || path.starts_with("/dev/fd") => Ok(None),
        Ok(_) => fs::canonicalize(path).map(Some),
        // A link may name a file that does not exist yet.
        Err(error) if error.kind() == io::ErrorKind::NotFound && path.is_symlink() => {
            target_of(&path.with_file_name(fs::read_link(path)?))
        }
        Err(_) => Ok(Some(path.to_owned())),
    }
}

fn is_output(path: &Path) -> bool {
    path == "-" || path == "/dev/stdout"
}

fn is_same_file(path: &Path, other: Input<'_>) -> bool {
    let other = if other.is_stdin() { "/dev/stdin".as_ref() } else { other.0 };
    fs::canonicalize(path).is_ok_and(|path| fs::canonicalize(other).is_ok_and(|it| it == path))
}
