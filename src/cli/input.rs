//! Opens input files and stdin, and names them in messages.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use inarow::ReadError;
use inarow::internals::escape;

use super::output::{Output, WriteError, report};

/// An input path from the command line. The path `-` means stdin.
#[derive(Clone, Copy)]
pub struct Input<'a>(pub &'a Path);

impl<'a> Input<'a> {
    pub fn stdin() -> Self {
        Self(Path::new("-"))
    }

    /// Returns an input for each of `paths`, or stdin alone if `paths` is empty.
    pub fn all(paths: &'a [PathBuf]) -> impl Iterator<Item = Self> + Clone {
        paths.iter().map(|path| Self(path)).chain(paths.is_empty().then(Self::stdin))
    }

    pub fn is_stdin(self) -> bool {
        self.0.as_os_str() == "-"
    }

    pub fn is_terminal(self) -> bool {
        self.is_stdin() && io::stdin().is_terminal()
    }

    /// Returns the raw bytes of the path, or `<stdin>`. For messages use `Display`, which escapes
    /// control characters.
    pub fn name(self) -> &'a [u8] {
        if self.is_stdin() { b"<stdin>" } else { self.0.as_os_str().as_encoded_bytes() }
    }

    /// Tells the user what to type if the input is a terminal, so that the command does not seem to
    /// hang. `awaited` is a phrase such as "a board".
    pub fn prompt_if_terminal(self, awaited: &str) {
        if self.is_terminal() {
            report(format_args!(
                "waiting for {awaited} (Ctrl-D ends the input; see `inarow --help`)"
            ));
        }
    }

    /// Opens the input. The returned reader flushes `output` before every read, because a read may
    /// block while another program waits for the results so far.
    pub fn open(self, output: &Output) -> io::Result<FlushingReader<'_>> {
        let source: Box<dyn Read + Send> =
            if self.is_stdin() { Box::new(io::stdin()) } else { Box::new(File::open(self.0)?) };
        Ok(FlushingReader { source, output })
    }

    /// Opens the input like [`Self::open`], and puts the input's name in the error message.
    pub fn open_or_fail(self, output: &Output) -> Result<FlushingReader<'_>> {
        self.open(output).map_err(|error| anyhow!("{self}: {error}"))
    }

    /// Reads the whole input into memory.
    pub fn read(self, output: &Output) -> Result<Vec<u8>> {
        let mut text = Vec::new();
        self.open_or_fail(output)?
            .read_to_end(&mut text)
            .map_err(|error| anyhow!("{self}: {error}"))?;
        Ok(text)
    }

    /// Prints each warning to stderr, after the input's name. A warning must start with its own
    /// line number.
    #[inline]
    pub fn report_warnings(
        self,
        warnings: impl IntoIterator<Item: Display>,
        output: &Output,
    ) -> Result<(), WriteError> {
        warnings.into_iter().try_for_each(|warning| output.report(format_args!("{self}:{warning}")))
    }

    /// Converts a read error into a message that starts with the input's name.
    pub fn read_error(self, error: ReadError) -> anyhow::Error {
        match error.io_error() {
            Some(error) => anyhow!("{self}: {error}"),
            None => anyhow!("{self}:{error}"),
        }
    }
}

impl Display for Input<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&escape(self.name()))
    }
}

/// An open input, which flushes stdout before every read.
pub struct FlushingReader<'a> {
    source: Box<dyn Read + Send>,
    output: &'a Output,
}

impl FlushingReader<'_> {
    /// Returns the underlying reader, which does not flush stdout and can be sent to another
    /// thread.
    pub fn without_flushing(self) -> Box<dyn Read + Send> {
        self.source
    }
}

impl Read for FlushingReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // If flushing stdout fails, a read error is returned just to stop the reading. The user
        // still sees a write error, because stdout is flushed again, and fails again, before the
        // read error would be printed.
        self.output.flush().map_err(io::Error::other)?;
        self.source.read(buffer)
    }
}
