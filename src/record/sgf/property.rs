//! One property of a node, such as `B[hh]`.

use std::io::Read;

use super::value::{Short, Values};
use crate::record::metadata::Metadata;
use crate::record::white_space::skip_white;
use crate::text::cursor::Cursor;
use crate::text::error::{Place, ReadError, Result};
use crate::text::escape::quote;

/// The one name with a digit. Renju sites list under it the fifth moves that were offered.
const FIFTH_MOVES: &[u8] = b"5A";

pub(super) struct Property {
    pub(super) place: Place,
    pub(super) name: Short,
    /// The start of its first value.
    pub(super) value: Short,
    pub(super) value_count: usize,
}

impl Property {
    /// Reads the property that comes next, if one does.
    pub(super) fn read<R: Read>(
        cursor: &mut Cursor<R>,
        values: &mut Values,
        metadata: &mut Metadata,
    ) -> Result<Option<Self>> {
        let place = cursor.place();
        let Some(name) = read_name(cursor)? else { return Ok(None) };
        let mut property = Self { place, name, value: Short::new(), value_count: 0 };
        while skip_white(cursor)? == Some(b'[') {
            let value = values.read(cursor)?;
            if value.may_hide_property {
                let text =
                    "this value goes on after `\\]`, so what looks like a property there is text";
                metadata.warn(place, text);
            }
            if property.value_count == 0 {
                property.value = value.start;
            }
            property.value_count += 1;
        }
        match property.value_count {
            0 => Err(cursor.expected("`[` and the property's value")),
            _ => Ok(Some(property)),
        }
    }

    pub(super) fn refuse(&self, cause: &str) -> ReadError {
        let text = [&self.name[..], b"[", &self.value, b"]"].concat();
        ReadError::malformed(self.place, format_args!("{} {cause}", quote(&text)))
    }
}

fn read_name<R: Read>(cursor: &mut Cursor<R>) -> Result<Option<Short>> {
    let (place, mut name) = (cursor.place(), Short::new());
    if cursor.sees(FIFTH_MOVES)? {
        cursor.advance(FIFTH_MOVES.len());
        return Ok(Some(FIFTH_MOVES.iter().copied().collect()));
    }
    // Old files write `Black` and `SiZe`, where only the capitals count.
    while let Some(letter) = cursor.byte_at(0)?.filter(u8::is_ascii_alphabetic) {
        _ = letter.is_ascii_uppercase().then(|| name.try_push(letter));
        cursor.advance_columns(1);
    }
    match name.is_empty() {
        true if cursor.place() == place => Ok(None),
        true => Err(ReadError::malformed(place, "a property's name needs capitals")),
        false => Ok(Some(name)),
    }
}
