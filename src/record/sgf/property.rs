//! Parses one property of an SGF node, such as `B[hh]`.

use std::io::Read;

use super::value::{ShortBytes, ValueReader};
use crate::record::metadata::Metadata;
use crate::record::whitespace::skip_whitespace;
use crate::text::cursor::Cursor;
use crate::text::error::{Place, ReadError, Result};
use crate::text::escape::quote;

/// The only accepted SGF property name that contains a digit. Under some Renju opening rules, Black
/// offers several fifth moves for White to choose from, and Renju sites list them in this property.
const FIFTH_MOVES: &[u8] = b"5A";

pub(super) struct Property {
    pub(super) place: Place,
    pub(super) name: ShortBytes,
    /// The property's first value, truncated if it is long.
    pub(super) value: ShortBytes,
    pub(super) value_count: usize,
}

impl Property {
    /// Reads the property at the cursor, with all its values. Returns `None` if no property name
    /// comes next.
    pub(super) fn read<R: Read>(
        cursor: &mut Cursor<R>,
        values: &mut ValueReader,
        metadata: &mut Metadata,
    ) -> Result<Option<Self>> {
        let place = cursor.place();
        let Some(name) = read_name(cursor)? else { return Ok(None) };
        let mut property = Self { place, name, value: ShortBytes::new(), value_count: 0 };
        while skip_whitespace(cursor)? == Some(b'[') {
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

fn read_name<R: Read>(cursor: &mut Cursor<R>) -> Result<Option<ShortBytes>> {
    let place = cursor.place();
    let mut name = ShortBytes::new();
    if cursor.starts_with(FIFTH_MOVES)? {
        cursor.advance(FIFTH_MOVES.len());
        return Ok(Some(FIFTH_MOVES.iter().copied().collect()));
    }
    // Old SGF files write names such as `Black` and `SiZe`, in which only the capital letters
    // count.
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
