//! Writes results to a buffered stdout, and messages to stderr.

use std::cell::{Cell, RefCell};
use std::fmt::{self, Display};
use std::io::{self, BufWriter, StdoutLock, Write};

use serde::Serialize;

use super::json::{self, ObjectWriter};
use super::status::Status;

/// A failed write to stdout. It stops the whole command, whereas an error in an input file stops
/// only the reading of that file.
#[derive(Debug, thiserror::Error)]
#[error("cannot write the output: {0}")]
pub struct WriteError(pub io::Error);

impl WriteError {
    /// Returns whether `error` is a broken pipe, which means that the program reading stdout has
    /// quit.
    pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
        error.downcast_ref().is_some_and(|Self(error)| error.kind() == io::ErrorKind::BrokenPipe)
    }
}

type Writer = BufWriter<StdoutLock<'static>>;

/// The buffered stdout. Its methods take `&self`, so that every open input can hold a reference and
/// flush the buffer before a read that may block.
pub struct Output {
    writer: RefCell<Writer>,
    status: Cell<Status>,
    is_muted: Cell<bool>,
}

impl Output {
    pub fn new() -> Self {
        let writer = BufWriter::with_capacity(96 * 1024, io::stdout().lock());
        Self {
            writer: RefCell::new(writer),
            status: Cell::new(Status::Done),
            is_muted: Cell::new(false),
        }
    }

    /// Discards all later writes to stdout, until `unmute` is called. Messages still go to stderr.
    pub fn mute(&self) {
        self.is_muted.set(true);
    }

    pub fn unmute(&self) {
        self.is_muted.set(false);
    }

    #[inline]
    fn with_writer(
        &self,
        write: impl FnOnce(&mut Writer) -> io::Result<()>,
    ) -> Result<(), WriteError> {
        if self.is_muted.get() {
            return Ok(());
        }
        write(&mut self.writer.borrow_mut()).map_err(WriteError)
    }

    #[inline]
    pub fn write(&self, bytes: &[u8]) -> Result<(), WriteError> {
        self.with_writer(|writer| writer.write_all(bytes))
    }

    /// Lets the `write!` and `writeln!` macros write to an `Output`.
    pub fn write_fmt(&self, text: fmt::Arguments<'_>) -> Result<(), WriteError> {
        self.with_writer(|writer| writer.write_fmt(text))
    }

    /// Writes `value` as one line of JSON.
    pub fn write_json(&self, value: &impl Serialize) -> Result<(), WriteError> {
        self.with_writer(|writer| json::write_value(writer, value))?;
        self.write(b"\n")
    }

    /// Writes one line with a JSON object, whose fields are added by `fill`.
    #[inline]
    pub fn write_object(
        &self,
        fill: impl FnOnce(&mut ObjectWriter<'_, Writer>) -> io::Result<()>,
    ) -> Result<(), WriteError> {
        self.with_writer(|writer| json::write_object(writer, fill))?;
        self.write(b"\n")
    }

    pub fn flush(&self) -> Result<(), WriteError> {
        self.writer.borrow_mut().flush().map_err(WriteError)
    }

    /// Writes a message to stderr. Stdout is flushed first, so that the two streams stay in order.
    pub fn report(&self, message: impl Display) -> Result<(), WriteError> {
        self.flush()?;
        report(message);
        Ok(())
    }

    /// Prints an error that does not stop the command, and makes the final exit status at least 2.
    pub fn report_error(&self, message: impl Display) -> Result<(), WriteError> {
        self.report(message)?;
        self.status.set(Status::Error);
        Ok(())
    }

    /// Returns the lowest exit status that the command may end with: 2 if an error was reported
    /// through `report_error`, and otherwise 0.
    pub fn status(&self) -> Status {
        self.status.get()
    }
}

/// Writes the line `inarow: message` to stderr.
pub fn report(message: impl Display) {
    to_stderr(format_args!("inarow: {message}\n"));
}

/// Writes `text` to stderr in a single call, so that the messages of parallel processes do not
/// interleave. A failure is ignored, because there is nowhere left to report it.
pub fn to_stderr(text: impl Display) {
    let _ = io::stderr().write_all(text.to_string().as_bytes());
}
