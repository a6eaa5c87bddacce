//! Escapes and quotes untrusted text, so that it is safe to print in a message.

/// Returns `text` with its control characters, invisible characters and invalid UTF-8 replaced by
/// escape sequences.
pub fn escape(text: &[u8]) -> String {
    // Quotes and backslashes are safe to print, although `escape_debug` would escape them.
    const UNESCAPED: [char; 3] = ['"', '\'', '\\'];
    let mut escaped = String::new();
    for chunk in text.utf8_chunks() {
        for piece in chunk.valid().split_inclusive(UNESCAPED) {
            let body = piece.trim_end_matches(UNESCAPED);
            escaped.extend(body.escape_debug());
            escaped.push_str(&piece[body.len()..]);
        }
        escaped.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    escaped
}

/// The most bytes of input that a message quotes.
pub(crate) const QUOTE_LIMIT: usize = 24;

/// Returns `text` escaped and between backticks. Text longer than 24 bytes is cut at a character
/// boundary, and followed by `...`.
pub fn quote(text: &[u8]) -> String {
    if text.len() <= QUOTE_LIMIT {
        return format!("`{}`", escape(text));
    }
    let cut = (QUOTE_LIMIT - 3..=QUOTE_LIMIT).rfind(|&at| !is_continuation(text[at]));
    format!("`{}`...", escape(&text[..cut.unwrap_or(QUOTE_LIMIT)]))
}

/// Returns whether `byte` is a UTF-8 continuation byte, and so is not the first byte of a
/// character.
pub(crate) fn is_continuation(byte: u8) -> bool {
    byte & 0xC0 == 0x80
}
