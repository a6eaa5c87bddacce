//! Makes text from outside safe to print.

/// Writes the control characters, invisible characters and stray bytes of `text` as escapes.
pub fn escape(text: &[u8]) -> String {
    // These are safe to print, though `escape_debug` would escape them.
    const KEPT: [char; 3] = ['"', '\'', '\\'];
    let mut escaped = String::new();
    for chunk in text.utf8_chunks() {
        for piece in chunk.valid().split_inclusive(KEPT) {
            let body = piece.trim_end_matches(KEPT);
            escaped.extend(body.escape_debug());
            escaped.push_str(&piece[body.len()..]);
        }
        escaped.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    escaped
}

/// The most bytes of input that a message quotes.
pub(crate) const QUOTE_LIMIT: usize = 24;

/// Puts `text` between backticks, escaped, and cut short if it is long.
pub fn quote(text: &[u8]) -> String {
    if text.len() <= QUOTE_LIMIT {
        return format!("`{}`", escape(text));
    }
    let cut = (QUOTE_LIMIT - 3..=QUOTE_LIMIT).rfind(|&at| !is_continuation(text[at]));
    format!("`{}`...", escape(&text[..cut.unwrap_or(QUOTE_LIMIT)]))
}

/// Whether `byte` is a UTF-8 continuation byte, which starts no character.
pub(crate) fn is_continuation(byte: u8) -> bool {
    byte & 0xC0 == 0x80
}
