//! The errors and warnings of the readers, each with its line and column.

use std::error::Error;
use std::fmt::{self, Display};
use std::io;
use std::panic::AssertUnwindSafe;

pub(crate) type Result<T> = std::result::Result<T, ReadError>;

pub(crate) const TOO_LARGE: &str = "the number is too large: it overflows 64 bits";

/// A line and column in a text, as an editor shows them. Both count from 1, and columns count
/// characters, not bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub(crate) struct Place {
    pub(crate) line: u64,
    pub(crate) column: u64,
}

impl Place {
    pub(crate) const START: Self = Self { line: 1, column: 1 };
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}

/// The error for input that is malformed or could not be read.
///
/// The error displays on one line as `LINE:COLUMN: cause`. Any input that it quotes is shortened
/// and escaped.
///
/// ```
/// let error = "XOX/OX/...".parse::<inarow::Board>().unwrap_err();
/// assert_eq!((error.line(), error.column()), (1, 7));
/// assert_eq!(error.to_string(), "1:7: case 1, row 2: expected 3 cells, found 2");
/// ```
#[derive(Debug)]
pub struct ReadError(Box<Details>);

#[derive(Debug)]
struct Details {
    place: Place,
    cause: String,
    /// The underlying I/O error, if reading failed. `io::Error` is not `UnwindSafe`, but the public
    /// `Reader` type must be, and it may hold a `ReadError`. Wrapping the error in
    /// `AssertUnwindSafe` is harmless, because it is never modified.
    io: Option<AssertUnwindSafe<io::Error>>,
}

impl Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.0.place, self.0.cause)
    }
}

impl Error for ReadError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        Some(self.io_error()?)
    }
}

impl ReadError {
    #[cold]
    pub(crate) fn malformed(place: Place, cause: impl Display) -> Self {
        Self(Box::new(Details { place, cause: cause.to_string(), io: None }))
    }

    #[cold]
    pub(crate) fn io(place: Place, error: io::Error) -> Self {
        Self(Box::new(Details {
            place,
            cause: error.to_string(),
            io: Some(AssertUnwindSafe(error)),
        }))
    }

    /// Prefixes the message with the part of the input that is at fault, such as `case 2`. An I/O
    /// error is left unchanged.
    #[cold]
    pub(crate) fn within(mut self, part: impl Display) -> Self {
        if self.0.io.is_none() {
            self.0.cause = format!("{part}: {}", self.0.cause);
        }
        self
    }

    /// Appends advice on how to fix the input to the message. An I/O error is left unchanged.
    #[cold]
    pub(crate) fn with_advice(mut self, advice: impl Display) -> Self {
        if self.0.io.is_none() {
            self.0.cause = format!("{}; {advice}", self.0.cause);
        }
        self
    }

    /// Returns the line of the error, counted from 1.
    pub fn line(&self) -> u64 {
        self.0.place.line
    }

    /// Returns the column of the error, counted in characters from 1.
    pub fn column(&self) -> u64 {
        self.0.place.column
    }

    /// Returns the error message without its line and column.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// Returns the underlying I/O error if reading failed, or `None` if the text is malformed.
    pub fn io_error(&self) -> Option<&io::Error> {
        self.0.io.as_deref()
    }
}

/// A notice that the reader skipped some text or had to assume something. It displays as
/// `LINE:COLUMN: warning: …`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub(crate) place: Place,
    pub(crate) text: String,
}

impl Warning {
    /// Returns the line that the warning refers to, counted from 1.
    pub fn line(&self) -> u64 {
        self.place.line
    }

    /// Returns the column that the warning refers to, counted in characters from 1.
    pub fn column(&self) -> u64 {
        self.place.column
    }
}

impl Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: warning: {}", self.place, self.text)
    }
}
