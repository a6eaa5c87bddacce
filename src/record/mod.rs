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
pub use tokens::{Entry, Syntax};

use crate::grid::sides::Sides;
use crate::text::cursor::{Cursor, Symbol};
use crate::text::encoding::Decoder;
use crate::text::error::{Place, Result};

/// What a record says before its moves.
pub(crate) struct Header {
    /// The line where the record starts.
    pub(crate) line: u64,
    pub(crate) sides: Sides,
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
    /// Reads up to the first move. The board has `sides` unless the record gives them.
    pub(crate) fn open(source: R, sides: Sides) -> Result<(Header, Self)> {
        let mut cursor = Cursor::new(Decoder::new(source));
        let first = tokens::skip_space(&mut cursor)?;
        let line = cursor.place().line;
        let (sides, form) = match (psq::read_header(&mut cursor)?, first) {
            (Some(size), _) => (size.into(), Form::Psq),
            (None, Symbol::Digit | Symbol::End) => (sides, Form::List),
            (None, _) if !sides.is_flat() => (sides, Form::List),
            (None, _) => (sides, Form::Notation(notation::Notation::new(sides.stacked()))),
        };
        Ok((Header { line, sides }, Self { cursor, form }))
    }

    pub(crate) fn place(&self) -> Place {
        self.cursor.place()
    }

    pub(crate) fn next_move(&mut self, syntax: Syntax) -> Result<Option<Entry>> {
        match &mut self.form {
            Form::List => list::next_move(&mut self.cursor, syntax),
            Form::Notation(_) if syntax.may_move => list::next_move(&mut self.cursor, syntax),
            Form::Notation(notation) => notation.next_move(&mut self.cursor),
            Form::Psq => psq::next_move(&mut self.cursor),
        }
    }
}
