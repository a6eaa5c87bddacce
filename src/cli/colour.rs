//! Whether text is coloured.

use std::fmt::Display;

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};
use anstyle::Style;

#[derive(Clone, Copy)]
pub enum Colour {
    On,
    Off,
}

impl Colour {
    /// Decided as for `--help`: by the terminal, `NO_COLOR`, `CLICOLOR` and `CLICOLOR_FORCE`.
    pub fn of(stream: impl RawStream) -> Self {
        if AutoStream::choice(&stream) == ColorChoice::Never { Self::Off } else { Self::On }
    }

    pub fn paint(self, text: impl Display, style: Style) -> String {
        match self {
            Self::On => format!("{style}{text}{style:#}"),
            Self::Off => text.to_string(),
        }
    }
}
