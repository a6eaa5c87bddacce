//! Draws a board in each format that people paste, without using any of the crate's code.

/// A board as rows of `X`, `O` and `.`. Any other ASCII character in a row is drawn unchanged.
type Rows<'a> = [&'a str];

/// Draws each row as one line. `marks` gives the text for X, O and an empty cell, `between`
/// separates the cells, and `around` gives the line's prefix and suffix.
fn lines(rows: &Rows, marks: [&str; 3], between: &str, around: [&str; 2]) -> Vec<String> {
    let line = |row: &&str| {
        let mark = |(at, cell)| "XO.".find(cell).map_or(&row[at..=at], |index| marks[index]);
        let cells: Vec<&str> = row.char_indices().map(mark).collect();
        format!("{}{}{}", around[0], cells.join(between), around[1])
    };
    rows.iter().map(line).collect()
}

fn labelled(lines: Vec<String>, label: impl Fn(usize) -> String) -> Vec<String> {
    lines.into_iter().enumerate().map(|(index, line)| label(index) + &line).collect()
}

const DOTS: [&str; 3] = ["X", "O", "."];
const SPACES: [&str; 3] = ["X", "O", " "];
const NOTHING: [&str; 3] = ["X", "O", ""];
const QUOTED: [&str; 3] = ["\"X\"", "\"O\"", "\"\""];

/// Draws `board` in every pasted format. Each entry has the format's name, whether the format shows
/// the size of a non-square board unambiguously, and the text.
pub fn every_form(board: &str) -> Vec<(&'static str, bool, String)> {
    let rows: &Rows = &board.lines().collect::<Vec<_>>();
    let (height, width) = (rows.len(), rows[0].len());
    let plain = |marks, between| lines(rows, marks, between, ["", ""]).join("\n");
    let separator_line = |[left, middle, right]: [&str; 3], dash: &str| {
        format!("{left}{}{right}", vec![dash.repeat(3); width].join(middle))
    };
    let column_labels = |label: &dyn Fn(usize) -> String| (0..width).map(label).collect::<String>();
    let letter = |col: usize| char::from(b'a' + col as u8 % 26);
    let name = |col: usize| if width <= 26 { letter(col).to_string() } else { format!("c{col}") };
    let (grid, barred) = (separator_line(["+"; 3], "-"), |bar: &str| {
        lines(rows, SPACES, &format!(" {bar} "), [&format!("{bar} "), &format!(" {bar}")])
    });
    let nested = |marks, between, joint| {
        format!("[{}]", lines(rows, marks, between, ["[", "]"]).join(joint))
    };
    let strings = |marks| lines(rows, marks, "", ["\"", "\""]).join(", ");
    vec![
        ("bare", false, plain(DOTS, "")),
        ("spaced", false, plain(["x", "o", "·"], " ")),
        ("emoji", false, plain(["❌", "⭕\u{FE0F}", "⬜"], "")),
        ("bars", false, plain(DOTS, "|")),
        (
            "bars and rules",
            false,
            lines(rows, SPACES, " | ", [" ", " "])
                .join(&format!("\n{}\n", separator_line(["", "+", ""], "-"))),
        ),
        (
            "tall",
            false,
            (lines(rows, SPACES, " | ", [" ", " "]).iter())
                .map(|row| format!("{0}\n{row}\n{0}", separator_line(["", "|", ""], " ")))
                .collect::<Vec<_>>()
                .join(&format!("\n{}\n", separator_line(["", "-", ""], "-"))),
        ),
        (
            "touching labels",
            false,
            format!(
                "  {}\n{}",
                column_labels(&|col| format!("{:>4}", name(col))),
                labelled(lines(rows, SPACES, " | ", ["", " "]), |row| format!("{:<5}", row + 1))
                    .join("\n"),
            ),
        ),
        ("grid", true, format!("{grid}\n{}\n{grid}", barred("|").join(&format!("\n{grid}\n")))),
        (
            "box",
            true,
            format!(
                "{}\n{}\n{}",
                separator_line(["┌", "┬", "┐"], "─"),
                barred("│").join("\n"),
                separator_line(["└", "┴", "┘"], "─")
            ),
        ),
        (
            "markdown",
            true,
            format!(
                "```\n|   |{}\n|---{}\n{}\n```",
                column_labels(&|col| format!(" {} |", name(col))),
                separator_line(["|"; 3], "-"),
                labelled(barred("|"), |row| format!("| {} ", height - row)).join("\n"),
            ),
        ),
        (
            "data frame",
            true,
            format!(
                "    {}\n{}",
                column_labels(&|col| format!("{col:>5}")),
                labelled(lines(rows, SPACES, "    ", ["    ", ""]), |row| format!("{row:<4}"))
                    .join("\n"),
            ),
        ),
        ("json", true, nested(["\"X\"", "\"O\"", "null"], ",", ",")),
        ("python", true, format!("board = {}", nested(["'x'", "'o'", "' '"], ", ", ",\n  "))),
        ("numpy", true, nested([" 1.", "-1.", " 0."], " ", "\n ")),
        (
            "numpy repr",
            true,
            format!("array({}, dtype=int8)", nested(["1", "2", "0"], ", ", ",\n   ")),
        ),
        ("java", true, nested(SPACES, ", ", ", ")),
        ("strings", true, format!("[{}]", strings(SPACES))),
        (
            "object",
            true,
            format!("{{\"id\": [1, {{}}], \"board\": [{}], \"by\": \"a]\"}}", strings(DOTS)),
        ),
        ("one string", true, format!("\"{}\\n\"", plain(DOTS, "").replace('\n', "\\n"))),
        ("csv", false, plain(NOTHING, ",")),
        ("csv with dots", false, plain(DOTS, ",")),
        ("quoted csv", false, plain(QUOTED, ";").replace('\n', "\r\n")),
        ("tsv of numbers", false, plain(["1", "-1", "0"], "\t")),
        (
            "labelled csv",
            true,
            format!(
                "{}\n{}",
                column_labels(&|col| format!(",{col}")),
                labelled(lines(rows, NOTHING, ",", [",", ""]), |row| row.to_string()).join("\n"),
            ),
        ),
    ]
}
