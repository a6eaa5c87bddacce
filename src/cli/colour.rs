//! Decides whether to colour the output, and applies the colours.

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
    /// Decides whether to colour `stream`, in the same way as clap does for `--help`. That depends
    /// on whether the stream is a terminal, and on `NO_COLOR`, `CLICOLOR` and `CLICOLOR_FORCE`.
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
