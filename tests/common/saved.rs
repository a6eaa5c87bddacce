//! Produces variants of a text file, as different editors and systems might save it.

/// Returns named variants of `text` with each kind of line end, encoding, padding and comment that
/// the readers accept. `text` must have LF line ends.
pub fn every_way_saved(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{text}").encode_utf16().flat_map(bytes).collect()
    };
    let crlf = text.replace('\n', "\r\n");
    let mut ends = ["\r\n", "/", "\n", "\r"].into_iter().cycle();
    vec![
        ("CRLF", crlf.clone().into()),
        ("CR", text.replace('\n', "\r").into()),
        ("slashes", text.replace('\n', "/").into()),
        (
            "mixed line ends",
            text.lines().flat_map(|line| [line, ends.next().unwrap()]).collect::<String>().into(),
        ),
        ("no last line end", text.trim_end().into()),
        ("Ctrl-Z", format!("{crlf}\x1A").into()),
        ("Ctrl-Z on the last line", format!("{}\x1A", text.trim_end()).into()),
        ("UTF-8 with a BOM", format!("\u{FEFF}{text}").into()),
        ("UTF-16 LE", utf16(&crlf, u16::to_le_bytes)),
        ("UTF-16 BE", utf16(text, u16::to_be_bytes)),
        ("UTF-16 with comments", utf16(&text.replace('\n', " # 五目並べ 🎲\n"), u16::to_le_bytes)),
        ("empty lines", format!("\n\n{}", text.replace('\n', "\n\n \n")).into()),
        ("blanks at both ends", format!(" {}", text.replace('\n', " \t,;\u{A0}\n\u{A0} ")).into()),
        ("comments", format!("# крестики/нолики\n{}", text.replace('\n', "# X/O 3\r\n")).into()),
        ("a comment that is not UTF-8", [b"# caf\xE9\n", text.as_bytes()].concat()),
    ]
}
