//! Standard output, buffered, and the lines on standard error.

use std::cell::{Cell, RefCell};
use std::fmt::{self, Display};
use std::io::{self, BufWriter, StdoutLock, Write};

use serde::Serialize;

use super::json::{self, Fields};
use super::status::Status;

#[derive(Debug, thiserror::Error)]
#[error("cannot write the output: {0}")]
pub struct WriteError(pub io::Error);

impl WriteError {
    /// Whether `error` only says that nobody is reading any more.
    pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
        error.downcast_ref().is_some_and(|Self(error)| error.kind() == io::ErrorKind::BrokenPipe)
    }
}

type Writer = BufWriter<StdoutLock<'static>>;

/// Shared, so that an input can flush it before it waits.
pub struct Output {
    writer: RefCell<Writer>,
    status: Cell<Status>,
    is_quiet: Cell<bool>,
}

impl Output {
    pub fn new() -> Self {
        let writer = BufWriter::with_capacity(96 * 1024, io::stdout().lock());
        Self {
            writer: RefCell::new(writer),
            status: Cell::new(Status::Done),
            is_quiet: Cell::new(false),
        }
    }

    /// From now on, all that is written is dropped. Messages still go to standard error.
    pub fn mute(&self) {
        self.is_quiet.set(true);
    }

    pub fn unmute(&self) {
        self.is_quiet.set(false);
    }

    #[inline]
    fn with_writer(
        &self,
        write: impl FnOnce(&mut Writer) -> io::Result<()>,
    ) -> Result<(), WriteError> {
        if self.is_quiet.get() {
            return Ok(());
        }
        write(&mut self.writer.borrow_mut()).map_err(WriteError)
    }

    #[inline]
    pub fn write(&self, bytes: &[u8]) -> Result<(), WriteError> {
        self.with_writer(|writer| writer.write_all(bytes))
    }

    /// For `write!`.
    pub fn write_fmt(&self, text: fmt::Arguments<'_>) -> Result<(), WriteError> {
        self.with_writer(|writer| writer.write_fmt(text))
    }

    pub fn write_json(&self, value: &impl Serialize) -> Result<(), WriteError> {
        self.with_writer(|writer| json::write_value(writer, value))?;
        self.write(b"\n")
    }

    /// As [`Self::write_json`], for an object whose fields `fill` gives.
    #[inline]
    pub fn write_object(
        &self,
        fill: impl FnOnce(&mut Fields<'_, Writer>) -> io::Result<()>,
    ) -> Result<(), WriteError> {
        self.with_writer(|writer| json::write_object(writer, fill))?;
        self.write(b"\n")
    }

    pub fn flush(&self) -> Result<(), WriteError> {
        self.writer.borrow_mut().flush().map_err(WriteError)
    }

    /// Writes a message to standard error, after the results that came before it.
    pub fn report(&self, message: impl Display) -> Result<(), WriteError> {
        self.flush()?;
        report(message);
        Ok(())
    }

    /// Reports an error that the run goes on after, but that must show in its status.
    pub fn report_trouble(&self, message: impl Display) -> Result<(), WriteError> {
        self.report(message)?;
        self.status.set(Status::Trouble);
        Ok(())
    }

    /// The least that the run may end with.
    pub fn status(&self) -> Status {
        self.status.get()
    }
}

/// Writes `inarow: message` to standard error.
pub fn report(message: impl Display) {
    to_stderr(format_args!("inarow: {message}\n"));
}

/// One write, so that the messages of parallel runs do not mix. If it fails, there is nobody to
/// tell.
pub fn to_stderr(text: impl Display) {
    let _ = io::stderr().write_all(text.to_string().as_bytes());
}
