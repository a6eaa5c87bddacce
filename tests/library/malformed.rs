//! Tests that each kind of malformed input gets its own error message, and never a verdict.

use inarow::Size;

use crate::transcript::read_every_way;

/// Asserts that each input is rejected as expected. Each entry of `cases` is the input, the number
/// of verdicts given before the error, and the error message.
fn assert_refused(size: Option<Size>, cases: &[(&[u8], usize, &str)]) {
    for &(input, verdicts, message) in cases {
        let transcript = read_every_way(input, size, &[1]);
        assert_eq!(
            (transcript.cases.len(), &transcript.messages[..]),
            (verdicts, &[message.to_owned()][..]),
            "{}",
            input.escape_ascii()
        );
    }
}

#[test]
fn input_that_ends_early() {
    assert_refused(
        None,
        &[
            (b"", 0, "1:1: the input is empty: expected a board"),
            (
                b"\xEF\xBB\xBF # only this\n",
                0,
                "2:1: expected a board, found only comments: a line that starts with `#` is one",
            ),
            (b"2\n", 0, "2:1: expected 2 cases, but the input ends after 0"),
            (b"2\n1 1\nX\n", 1, "4:1: expected 2 cases, but the input ends after 1"),
            (
                b"18446744073709551615\n1 1\nX\n",
                1,
                "4:1: expected 18446744073709551615 cases, but the input ends after 1",
            ),
            (b"3 3\nX..\n", 0, "3:1: case 1, row 2: expected 3 rows, but the input ends after 1"),
            (b"1 1\nX\n3", 1, "3:2: case 2: expected the win length, found the end of the input"),
            (b"6x7\n.......", 0, "2:1: case 1: expected the win length, found `.......`"),
        ],
    );
}

#[test]
fn rows_of_the_wrong_length() {
    assert_refused(
        None,
        &[
            (b"2\n1 1\nX\n3 3\n...\nXO\n...\n", 1, "6:3: case 2, row 2: expected 3 cells, found 2"),
            (b"3 3\nXOXO\n", 0, "2:4: case 1, row 1: expected 3 cells, found 4"),
            (b"3 3\nXO XOXO\n...\n", 0, "2:5: case 1, row 1: expected 3 cells, found 6"),
            (b"3 3\nX O  \n.\n", 0, "2:4: case 1, row 1: expected 3 cells, found 2"),
            (b"3 3\nX O . X O .\n", 0, "2:7: case 1, row 1: expected 3 cells, found 6"),
            (
                b"3 3\nXO. X O .\n",
                0,
                "2:6: case 1, row 2: expected 3 cells, found 1 (rows that share a line are one word each)",
            ),
            (b"3 3\nXO.XO....\n", 0, "2:4: case 1, row 1: expected 3 cells, found 9"),
            (b"3 3/.../..", 0, "1:11: case 1, row 2: expected 3 cells, found 2"),
            (b"1 1\nX\nO\n", 1, "3:1: case 2: expected a size and a win length, found `O`"),
        ],
    );
}

#[test]
fn bare_boards_of_another_size() {
    assert_refused(
        None,
        &[
            (
                b"...............\n",
                0,
                "1:1: case 1: 15 cells in one row make no square: use `--size 3x5` or `--size 5x3` for a whole board, or `--size 1x15` for one row",
            ),
            (b". . . . .\n", 0, "1:1: case 1: one row is no board, unless you use `--size 1x5`"),
            (
                b"XOX.O.X..\n",
                0,
                "1:9: case 1: the size is not plain: use `--size 3` if each line is a whole board, or `--size 1x9` if each is a row",
            ),
        ],
    );
    assert_refused(
        Size::square(3).ok(),
        &[
            (
                b"XOX.O.X..\nXOX.O.X.\n",
                1,
                "2:9: case 2, row 1: expected 3 cells, or all 9 in one word without blanks, found 8",
            ),
            (
                b"XOX.O.X..\nXOX.O.X...\n",
                1,
                "2:10: case 2, row 1: expected 3 cells, or all 9 in one word without blanks, found 10",
            ),
            (b"XOX.O.X.\n", 0, "1:8: case 1: expected a board of 3×3, found 1×8"),
            (b"X O X . O . X . .\n", 0, "1:17: case 1: expected a board of 3×3, found 1×9"),
            (b"XOX\nXOX.O.X..\n", 0, "2:4: case 1: expected 3 cells, as in the first row, found 9"),
        ],
    );
}

#[test]
fn a_long_row_is_counted_as_far_as_the_longest_side() {
    let row = |cells| format!("3 3\n{}", "X".repeat(cells));
    assert_refused(
        None,
        &[
            (row(32_768).as_bytes(), 0, "2:4: case 1, row 1: expected 3 cells, found 32768"),
            (
                row(32_769).as_bytes(),
                0,
                "2:4: case 1, row 1: expected 3 cells, found more than 32768",
            ),
        ],
    );
}

#[test]
fn unknown_characters() {
    assert_refused(
        None,
        &[
            (
                b"3 3\nX?.\n",
                0,
                "2:2: case 1, row 1: unknown character `?`: a cell is `X`, `O` or `.`; name other marks with `--marks X,O,EMPTY`",
            ),
            (
                b"3 3\n...\n...\n...\x1B[2J",
                0,
                "4:4: case 1, row 3: unknown character `\\u{1b}`: a cell is `X`, `O` or `.`; name other marks with `--marks X,O,EMPTY`",
            ),
            (
                "3 3\n\u{A0}.Х.\n".as_bytes(),
                0,
                "2:3: case 1, row 1: unknown character `Х` (U+0425): a cell is `X`, `O` or `.`; under a count or a header, `--marks` takes only ASCII",
            ),
            (
                b"3 3\nX\xE9.\n",
                0,
                "2:2: case 1, row 1: the byte `\\xe9` is not text: save the file as UTF-8",
            ),
            (
                b"3 3\n\x1A...\n",
                0,
                "2:1: case 1, row 1: unknown character `\\u{1a}`: a cell is `X`, `O` or `.`; name other marks with `--marks X,O,EMPTY`",
            ),
            (
                b"3 3\n\"X\",\"O\"",
                0,
                "2:1: case 1, row 1: unknown character `\"`: this file is in the judge's format, so write the cells without quotes",
            ),
            (
                b"\0X\0O\0",
                0,
                "1:1: found a NUL byte: the input is binary, UTF-32, or UTF-16 without a byte order mark",
            ),
            (
                b"\xFF\xFEX\0\0\xD8",
                0,
                "1:2: case 1: unknown mark `\u{FFFD}` (U+FFFD): save the file as UTF-8",
            ),
        ],
    );
}

#[test]
fn a_zero_typed_for_an_o() {
    assert_refused(
        None,
        &[
            (
                b"3 3\nX0.\n",
                0,
                "2:2: case 1, row 1: found the digit `0` (zero) where the letter `O` is needed: mend it, or use `--marks X,0,.`",
            ),
            (
                b"X0.\n...\n...\n",
                0,
                "1:2: case 1: found the digit `0` (zero) where the letter `O` is needed: mend it, or use `--marks X,0,.`",
            ),
            (
                b"0X.\n...\n...\n",
                0,
                "1:1: found the digit `0` (zero) where the letter `O` is needed: mend it, or use `--marks X,0,.`",
            ),
            (
                b"0X0\n...\n...\n",
                0,
                "1:1: found the digit `0` (zero) where the letter `O` is needed: mend it, or use `--marks X,0,.`",
            ),
            (
                b"0 0 X\n",
                0,
                "1:3: case 1: found the digit `0` (zero) where the letter `O` is needed: mend it, or use `--marks X,0,.`",
            ),
            (
                b"3 3\n0X.\n",
                0,
                "2:1: found the digit `0` (zero) where the letter `O` is needed: mend it, or use `--marks X,0,.`",
            ),
            (
                b"3 3\n0 X .\n",
                0,
                "2:1: found the digit `0` (zero) where the letter `O` is needed: mend it, or use `--marks X,0,.`",
            ),
            (
                b"3 3\n000\nXX.\n",
                0,
                "2:1: found the digit `0` (zero) where the letter `O` is needed: mend it, or use `--marks X,0,.`",
            ),
            (
                b"000\nXX.\nX..\n",
                0,
                "2:1: the case count is 0, but more follows (a stone is the letter `O`, not the digit `0`)",
            ),
        ],
    );
}

#[test]
fn numbered_edges_and_grid_lines_under_a_header() {
    assert_refused(
        None,
        &[
            (
                b"1\n3 3\n1 X O .\n",
                0,
                "3:1: case 1, row 1: expected cells, found `1`: is a row missing, or are the edges numbered? If numbers are marks, name them, as in `--marks 1,2,0`",
            ),
            (
                b"3 3\nX|O|.\n-+-+-\n",
                0,
                "2:2: case 1, row 1: unknown character `|`: this file is in the judge's format, so write the board without grid lines",
            ),
        ],
    );
}

#[test]
fn numbers_out_of_range() {
    assert_refused(
        None,
        &[
            (b"0 3\nXXX", 0, "1:1: case 1: a side must be from 1 to 32768, found 0"),
            (b"1\n3 0\n", 0, "2:3: case 1: the win length must be at least 1, found 0"),
            (
                b"1 1\nX\n3 0\n...\n...\n",
                1,
                "3:3: case 2: the win length must be at least 1, found 0",
            ),
            (b"32769 5\n", 0, "1:1: case 1: a side must be from 1 to 32768, found 32769"),
            (b"5x32769 5\n", 0, "1:1: case 1: a side must be from 1 to 32768, found 32769"),
            (b"3 18446744073709551616\n", 0, "1:3: the number is too large: it overflows 64 bits"),
            (b"3.0 3\n", 0, "1:2: expected a blank after the number 3, found `.0`"),
            (b"3 3x3 3x3", 0, "1:7: case 1: expected the win length, found a size"),
            (
                b"0\n3 3\n...",
                0,
                "2:1: the case count is 0, but more follows (a stone is the letter `O`, not the digit `0`)",
            ),
        ],
    );
}

#[test]
fn titles_that_are_none() {
    assert_refused(
        None,
        &[
            (
                b"a\nb\nc\nd\n1 1 X",
                0,
                "1:1: case 1: unknown mark `a`: name other marks with `--marks X,O,EMPTY`",
            ),
            (
                b"First\nSecond\nThird\nFourth\n3 3\n",
                0,
                "1:1: titles may fill 3 lines above a count or a header: start other text with `#`",
            ),
        ],
    );
}

#[test]
fn a_quotation_stops_at_24_bytes() {
    assert_refused(
        None,
        &[
            (
                b"1 1 X abcdefghijklmnopqrstuvwx",
                1,
                "1:7: case 2: expected a size and a win length, found `abcdefghijklmnopqrstuvwx`",
            ),
            (
                b"1 1 X abcdefghijklmnopqrstuvwxy",
                1,
                "1:7: case 2: expected a size and a win length, found `abcdefghijklmnopqrstuvwx`...",
            ),
            (
                "1 1 X aééééééééééééé".as_bytes(),
                1,
                "1:7: case 2: expected a size and a win length, found `aééééééééééé`...",
            ),
        ],
    );
}
