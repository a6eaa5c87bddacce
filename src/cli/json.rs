//! How all JSON is written: on one line, and harmless on a terminal.

use std::fmt::Display;
use std::io::{self, Write};

use inarow::internals::escape;
use serde::{Serialize, Serializer};
use serde_json::ser::{CharEscape, Formatter};

pub fn write_line(writer: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut *writer, Harmless))?;
    writer.write_all(b"\n")
}

/// A value that is written as the string that it displays as.
pub struct AsText<T>(pub T);

impl<T: Display> Serialize for AsText<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// Escapes more than JSON asks: whatever a terminal might act on or hide, always as `\uXXXX`.
struct Harmless;

impl Formatter for Harmless {
    #[inline]
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        to: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if text.bytes().all(|byte| byte <= b'~') {
            return to.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|character| write_character(to, character))
    }

    fn write_char_escape<W: Write + ?Sized>(
        &mut self,
        to: &mut W,
        which: CharEscape,
    ) -> io::Result<()> {
        let byte = match which {
            CharEscape::Quote => return to.write_all(b"\\\""),
            CharEscape::ReverseSolidus => return to.write_all(b"\\\\"),
            CharEscape::Solidus => b'/',
            CharEscape::Backspace => 0x08,
            CharEscape::FormFeed => 0x0C,
            CharEscape::LineFeed => b'\n',
            CharEscape::CarriageReturn => b'\r',
            CharEscape::Tab => b'\t',
            CharEscape::AsciiControl(byte) => byte,
        };
        write_character(to, byte.into())
    }
}

#[cold]
fn write_character(to: &mut (impl Write + ?Sized), character: char) -> io::Result<()> {
    if escape(character.to_string().as_bytes()).starts_with(character) {
        return write!(to, "{character}");
    }
    character.encode_utf16(&mut [0; 2]).iter().try_for_each(|unit| write!(to, "\\u{unit:04x}"))
}
