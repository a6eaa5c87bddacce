//! What can go wrong in reading, and where.

use std::error::Error;
use std::fmt::{self, Display};
use std::io;
use std::panic::AssertUnwindSafe;

pub(crate) type Result<T> = std::result::Result<T, ReadError>;

pub(crate) const TOO_LARGE: &str = "the number is too large: it overflows 64 bits";

/// A place in a text as an editor shows it. Both numbers count from 1; columns count characters.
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

/// Input that is malformed, or that could not be read.
///
/// It displays as `LINE:COLUMN: cause`, on one line, with any quoted input shortened and escaped.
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
    /// The source's own error. A `Reader` may hold an error, and is promised to be unwind safe. That
    /// holds because this is never changed.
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

    /// Says which part of the input is at fault, such as `case 2`.
    #[cold]
    pub(crate) fn within(mut self, part: impl Display) -> Self {
        if self.0.io.is_none() {
            self.0.cause = format!("{part}: {}", self.0.cause);
        }
        self
    }

    /// Adds advice on how to mend the text.
    #[cold]
    pub(crate) fn with_advice(mut self, advice: impl Display) -> Self {
        if self.0.io.is_none() {
            self.0.cause = format!("{}; {advice}", self.0.cause);
        }
        self
    }

    /// The line at fault, from 1.
    pub fn line(&self) -> u64 {
        self.0.place.line
    }

    /// The column at fault, in characters from 1.
    pub fn column(&self) -> u64 {
        self.0.place.column
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// The source's own error, if it failed. Otherwise the text is at fault.
    pub fn io_error(&self) -> Option<&io::Error> {
        self.0.io.as_deref()
    }
}

/// Text that was passed over, or something that had to be assumed. It displays as `LINE:COLUMN:
/// warning: …`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub(crate) place: Place,
    pub(crate) text: String,
}

impl Warning {
    /// The line where that text starts, from 1.
    pub fn line(&self) -> u64 {
        self.place.line
    }

    /// The column where it starts, in characters from 1.
    pub fn column(&self) -> u64 {
        self.place.column
    }
}

impl Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: warning: {}", self.place, self.text)
    }
}
