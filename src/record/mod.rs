//! Games written down move by move. `docs/games.md` describes the forms.
//!
//! A record yields a header and moves. Whether they are legal is the referee's business.

mod commands;
mod list;
mod notation;
mod psq;
mod tokens;

use std::io::Read;

pub use commands::{Command, Commands};
pub(crate) use tokens::Move;

use crate::grid::geometry::Size;
use crate::text::cursor::{Cursor, Symbol};
use crate::text::encoding::Decoder;
use crate::text::error::{Place, Result};

/// What a record says before its moves.
pub(crate) struct Header {
    /// The line where the record starts.
    pub(crate) line: u64,
    pub(crate) size: Size,
}

/// Reads a record of any form.
pub(crate) struct Record<R> {
    cursor: Cursor<Decoder<R>>,
    form: Form,
}

enum Form {
    List,
    Notation(notation::Notation),
    Psq,
}

impl<R: Read> Record<R> {
    /// Reads up to the first move. The board has `size` unless the record gives one.
    pub(crate) fn open(source: R, size: Size) -> Result<(Header, Self)> {
        let mut cursor = Cursor::new(Decoder::new(source));
        let first = tokens::skip_space(&mut cursor)?;
        let line = cursor.place().line;
        let (size, form) = match (psq::read_header(&mut cursor)?, first) {
            (Some(size), _) => (size, Form::Psq),
            (None, Symbol::Digit | Symbol::End) => (size, Form::List),
            (None, _) => (size, Form::Notation(notation::Notation::new(size))),
        };
        Ok((Header { line, size }, Self { cursor, form }))
    }

    pub(crate) fn place(&self) -> Place {
        self.cursor.place()
    }

    pub(crate) fn next_move(&mut self) -> Result<Option<Move>> {
        match &mut self.form {
            Form::List => list::next_move(&mut self.cursor),
            Form::Notation(notation) => notation.next_move(&mut self.cursor),
            Form::Psq => psq::next_move(&mut self.cursor),
        }
    }
}
