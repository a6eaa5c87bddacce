//! Writes compact JSON, escaped so that it is safe to print on a terminal.

use std::fmt::Display;
use std::io::{self, Write};

use inarow::internals::escape;
use serde::{Serialize, Serializer};
use serde_json::ser::{CharEscape, Formatter};

#[inline]
pub fn write_value(writer: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    Ok(value
        .serialize(&mut serde_json::Serializer::with_formatter(writer, TerminalSafeFormatter))?)
}

/// Writes a JSON object whose fields are added by `fill`.
#[inline(always)]
pub fn write_object<W: Write>(
    writer: &mut W,
    fill: impl FnOnce(&mut ObjectWriter<'_, W>) -> io::Result<()>,
) -> io::Result<()> {
    writer.write_all(b"{")?;
    fill(&mut ObjectWriter { writer, is_first: true })?;
    writer.write_all(b"}")
}

/// Serializes the fields that `fill` adds, each with a leading comma and without braces. The result
/// can be cached and passed to [`ObjectWriter::add_serialized`].
pub fn serialize_fields(
    fill: impl FnOnce(&mut ObjectWriter<'_, Vec<u8>>) -> io::Result<()>,
) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    fill(&mut ObjectWriter { writer: &mut text, is_first: false })?;
    Ok(text)
}

/// Writes the fields of a JSON object one at a time.
pub struct ObjectWriter<'a, W> {
    writer: &'a mut W,
    is_first: bool,
}

impl<W: Write> ObjectWriter<'_, W> {
    /// Adds a field. The `key` is written verbatim, so it must not need escaping.
    #[inline(always)]
    pub fn add(&mut self, key: &'static str, value: impl Serialize) -> io::Result<()> {
        self.write_key(key)?;
        write_value(self.writer, &value)
    }

    /// Adds the fields that [`serialize_fields`] returned. The text starts with a comma, so the
    /// object must already have a field.
    pub fn add_serialized(&mut self, text: &[u8]) -> io::Result<()> {
        self.writer.write_all(text)
    }

    /// Adds a field that holds an array, with one object for each of `items`.
    #[inline(always)]
    pub fn add_objects<T>(
        &mut self,
        key: &'static str,
        items: &[T],
        fill: impl Fn(&mut ObjectWriter<'_, W>, &T) -> io::Result<()>,
    ) -> io::Result<()> {
        self.write_key(key)?;
        self.writer.write_all(b"[")?;
        for (index, item) in items.iter().enumerate() {
            if index > 0 {
                self.writer.write_all(b",")?;
            }
            write_object(self.writer, |fields| fill(fields, item))?;
        }
        self.writer.write_all(b"]")
    }

    #[inline(always)]
    fn write_key(&mut self, key: &'static str) -> io::Result<()> {
        if !std::mem::take(&mut self.is_first) {
            self.writer.write_all(b",")?;
        }
        self.writer.write_all(b"\"")?;
        self.writer.write_all(key.as_bytes())?;
        self.writer.write_all(b"\":")
    }
}

/// A wrapper that serializes a value as a JSON string, using its `Display` output.
pub struct AsText<T>(pub T);

impl<T: Display> Serialize for AsText<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// A JSON formatter that also escapes the characters that a terminal might act on or hide. Those
/// characters, and all control characters, are written as `\uXXXX`.
struct TerminalSafeFormatter;

impl Formatter for TerminalSafeFormatter {
    #[inline]
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        writer: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if text.bytes().all(|byte| byte <= b'~') {
            return writer.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|character| write_character(writer, character))
    }

    fn write_char_escape<W: Write + ?Sized>(
        &mut self,
        writer: &mut W,
        char_escape: CharEscape,
    ) -> io::Result<()> {
        let byte = match char_escape {
            CharEscape::Quote => return writer.write_all(b"\\\""),
            CharEscape::ReverseSolidus => return writer.write_all(b"\\\\"),
            CharEscape::Solidus => b'/',
            CharEscape::Backspace => 0x08,
            CharEscape::FormFeed => 0x0C,
            CharEscape::LineFeed => b'\n',
            CharEscape::CarriageReturn => b'\r',
            CharEscape::Tab => b'\t',
            CharEscape::AsciiControl(byte) => byte,
        };
        write_character(writer, byte.into())
    }
}

#[cold]
fn write_character(writer: &mut (impl Write + ?Sized), character: char) -> io::Result<()> {
    if escape(character.to_string().as_bytes()).starts_with(character) {
        return write!(writer, "{character}");
    }
    character.encode_utf16(&mut [0; 2]).iter().try_for_each(|unit| write!(writer, "\\u{unit:04x}"))
}
