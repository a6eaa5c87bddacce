//! Files and standard input, with the names that messages give them.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use inarow::ReadError;
use inarow::internals::escape;

use super::output::{Output, WriteError, report};

/// A path from the command line. `-` is standard input.
#[derive(Clone, Copy)]
pub struct Input<'a>(pub &'a Path);

impl<'a> Input<'a> {
    pub fn stdin() -> Self {
        Self(Path::new("-"))
    }

    /// The inputs that `paths` name: standard input, if there are none.
    pub fn all(paths: &'a [PathBuf]) -> impl Iterator<Item = Self> + Clone {
        paths.iter().map(|path| Self(path)).chain(paths.is_empty().then(Self::stdin))
    }

    pub fn is_stdin(self) -> bool {
        self.0.as_os_str() == "-"
    }

    pub fn is_terminal(self) -> bool {
        self.is_stdin() && io::stdin().is_terminal()
    }

    /// The name as it is. Displaying the input gives it escaped.
    pub fn name(self) -> &'a [u8] {
        if self.is_stdin() { b"<stdin>" } else { self.0.as_os_str().as_encoded_bytes() }
    }

    /// At a terminal, says what it waits for, so that it does not seem to hang.
    pub fn announce(self, awaited: &str) {
        if self.is_terminal() {
            report(format_args!(
                "waiting for {awaited} (Ctrl-D ends the input; see `inarow --help`)"
            ));
        }
    }

    /// Opens the input so that `output` is flushed before every read, since any of them may wait.
    pub fn open(self, output: &Output) -> io::Result<Source<'_>> {
        let source: Box<dyn Read + Send> =
            if self.is_stdin() { Box::new(io::stdin()) } else { Box::new(File::open(self.0)?) };
        Ok(Source { source, output })
    }

    /// As [`Self::open`], with a message for a failure.
    pub fn require(self, output: &Output) -> Result<Source<'_>> {
        self.open(output).map_err(|error| anyhow!("{self}: {error}"))
    }

    /// All of it.
    pub fn read(self, output: &Output) -> Result<Vec<u8>> {
        let mut text = Vec::new();
        let read = self.require(output)?.read_to_end(&mut text);
        read.map(|_| text).map_err(|error| anyhow!("{self}: {error}"))
    }

    #[inline]
    pub fn warn(
        self,
        warnings: impl IntoIterator<Item: Display>,
        output: &Output,
    ) -> Result<(), WriteError> {
        warnings.into_iter().try_for_each(|warning| output.report(format_args!("{self}:{warning}")))
    }

    /// The message for an error in reading this input.
    pub fn blame(self, error: ReadError) -> anyhow::Error {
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

pub struct Source<'a> {
    source: Box<dyn Read + Send>,
    output: &'a Output,
}

impl Source<'_> {
    /// The input alone, for a thread that has no output to flush.
    pub fn without_flushing(self) -> Box<dyn Read + Send> {
        self.source
    }
}

impl Read for Source<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        // This only has to stop the reading. The flush before the error's report fails again, as
        // itself.
        self.output.flush().map_err(io::Error::other)?;
        self.source.read(into)
    }
}
