//! Tests that the reader never skips text silently. Every line must be a board row, be recognised
//! as decoration, or be mentioned in a warning or an error.

use inarow::{Reader, Rules, Size};

use crate::drawn::every_form;
use crate::transcript::Chunked;

/// Reads `text`, and returns each board with its win length, and all errors and warnings as one
/// string.
fn read(text: &str, size: Option<Size>) -> (Vec<(String, u64)>, String) {
    let mut reader = Reader::new(text.as_bytes()).with_rules(Rules::new(3).unwrap());
    if let Some(size) = size {
        reader = reader.with_size(size);
    }
    let (mut boards, mut said) = (Vec::new(), Vec::new());
    for case in &mut reader {
        match case {
            Ok(case) => boards.push((case.board.to_string(), case.rules.win_length())),
            Err(error) => said.push(error.to_string()),
        }
    }
    said.extend(std::iter::from_fn(|| reader.take_warning()).map(|warning| warning.to_string()));
    (boards, said.join("\n"))
}

const EXPLAINED: &str = "<stdin>:1: case 1 (3×3, 3 in a row): IN PROGRESS
Nobody has 3 in a row, with 6 points free.

     1  2  3
  1  X  O  .
  2  .  X  .
  3  .  .  .";

#[test]
fn a_line_that_is_put_in_anywhere_changes_a_board_or_is_reported() {
    let lines = [
        "XOX",
        "X O X",
        "X|O|X",
        "| X | O | X |",
        "X,O,X",
        "[1, 2, 1]",
        "[[1,2],[2,1]]",
        "\"XOX\"",
        "m=2",
        "n=3 m=2",
        "win_length: 2",
        "two in a row win",
        "foo bar",
        "/XOX",
        "```XOX",
    ];
    let forms = every_form("XO.\n.X.\n...").into_iter().map(|(_, _, text)| text);
    for form in forms.chain([EXPLAINED.to_owned(), "3 3\nXO.\n.X.\n...".to_owned()]) {
        let text: Vec<&str> = form.lines().chain([""]).chain(form.lines()).collect();
        for size in [None, Size::square(3).ok()] {
            let (boards, said) = read(&text.join("\n"), size);
            assert_eq!((boards.len(), &said[..]), (2, ""), "{form}");
            for (line, at) in
                lines.iter().flat_map(|line| (0..=text.len()).map(move |at| (line, at)))
            {
                // The output of `--explain` has sentences around the board, so the reader may skip
                // further plain words there without a warning.
                if form == EXPLAINED && !line.contains(['X', '[', '=']) && at > 0 {
                    continue;
                }
                let changed = [&text[..at], &[*line], &text[at..]].concat().join("\n");
                let (found, said) = read(&changed, size);
                assert!(
                    found != boards || !said.is_empty(),
                    "{size:?}: {line} is lost in\n{changed}"
                );
            }
        }
    }
}

#[test]
fn skipped_text_is_quoted() {
    for (text, quoted) in [
        ("n=3 m=2\nXX.\nO..\n...\n", "1:1: warning: skipped `n=3 m=2`"),
        ("n=3 m=2\n1\nXX.\nO..\n...\n", "skipped 1 title line: `n=3 m=2`"),
        ("Board 1\nX|.|.\n.|.|.\n.|.|.\nk: 2\n", "5:1: warning: skipped `k: 2`"),
        ("A small game of noughts and crosses, 2 in a row\nX,,\n,,\n,,\n", "...`2 in a row`"),
        ("n=3,m=2,\nX,,\n,,\n,,\n", "skipped `n=3,m=2,`"),
        ("foo bar\nXX.\nO..\n...\n", "skipped `foo bar`"),
        ("aa bb\nXX.\nO..\n...\n", "skipped `aa bb`, which does not name the columns"),
        ("m=2, board=[[1,1,0],[2,0,0],[0,0,0]]", "skipped `m=2, board=`"),
        ("Game([[1,1,0],[2,0,0],[0,0,0]], k=2)", "1:33: warning: skipped `k=2`"),
        ("- | * | -\n- | - | -\nX | O | -\n", "1:1: warning: skipped `- | * | -`"),
        ("X X X\n# O O\n. . .\n", "2:1: warning: skipped `# O O`"),
        ("X,O,.\n#,X,O\n.,X,.\n.,.,O\n", "2:1: warning: skipped `#,X,O`"),
        ("XO.\n.X.\n#XO\n..O\n", "3:1: warning: skipped `#XO`"),
        ("```m=2\nX|.|.\n.|.|.\n.|.|.\n```\n", "m=2"),
        ("{\"board\":\"XX./O../...\",\"win-length\":2}", "`win-length: 2` may give the win"),
        ("{\"board\":\"XX./O../...\",\"rules\":\"2 in a row\"}", "skipped `2 in a row`"),
        ("{\"board\":\"XX./O../...\",\"board2\":[[1]]}", "the value of `board2`"),
        (
            "{\"board\":\"XX./O../...\",\"next\":{\"board\":\"XXX/OO./...\"}}",
            "the value of `board`",
        ),
        ("{\"size\":3,\"board\":[1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0]}", "`size: 3` may give"),
        ("\"X......X......X......XOOO.................\"", "`--size 6x7`"),
        (
            "[1,0,0]/[0,0,0]/[0,0,0]//Next/[1,2,0]/[0,0,0]/[0,0,0]",
            "1:24: warning: skipped `//Next/",
        ),
        ("X,X,X\n# O,O,O\n,,\n", "2:1: warning: skipped `# O,O,O`"),
        ("[\"-*-\", \"---\", \"XO-\"]", "skipped `-*-`"),
        ("X|-|-\n-|-\n-|O|-\n", "2:1: warning: skipped `-|-` as a separator"),
        ("X·O·\n····\n····\n····\n\n****\n****\n****\n****\n", "skipped `****`"),
        ("X| |O\n | | \n | | \n\n-|-|-\n-|-|-\n-|-|-\n", "5:1: warning: skipped `-|-|-`"),
        ("X|O|X\nX|O|O\nO|X|X\n\n1|2|3\n", "5:1: warning: skipped `1|2|3` as labels"),
        ("X,O,X\nX,O,O\nO,X,X\n,,\n", "4:1: warning: skipped `,,`"),
        ("  a b c\n1 X O #\n2 O X X\n3 X O O\n", "2:1: warning: skipped the end of this row"),
        (
            "{\"board\":[\"XX.\",\"O..\",\"...\"],\"inarow\":2}",
            "`inarow: 2` may give the win length",
        ),
        ("{\"game\":{\"m\":2},\"board\":\"XX./O../...\"}", "`m: 2` may give the win length"),
        (
            "{\"rows\":2,\"board\":[1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0]}",
            "`rows: 2` may give the number",
        ),
    ] {
        let (boards, said) = read(text, None);
        assert!(boards.len() == 1 && said.contains(quoted), "{text}: {boards:?} {said}");
    }
}

#[test]
fn boards_that_may_have_run_together_are_reported() {
    let connect_four = ".......\n.......\n.......\n.......\nOOO....\nXXXX...\n";
    for (text, advice) in [
        (format!("# game 1\n{connect_four}# game 2\n{connect_four}"), "as in `--size 6x7`"),
        (
            "X___\n_O__\n____\n____\n----------\nXXXX\nOOO_\n____\n____\n".to_owned(),
            "as in `--size 4x4`",
        ),
        (["X|X|X\n-+-+-\nO|O|.\n-+-+-\n.|.|.\n"; 2].join("=====\n"), "as in `--size 3x3`"),
        (
            "```\nX - -\n- O -\n- - -\n---\nO O X\nO X O\nX X X\n```\n".to_owned(),
            "as in `--size 3x3`",
        ),
    ] {
        let (_, said) = read(&text, None);
        assert!(said.contains(advice), "{text}: {said}");
        let size = advice["as in `--size ".len()..].split('`').next().unwrap().parse().unwrap();
        assert_eq!(read(&text, Some(size)).0.len(), 2, "{text}");
    }
}

#[test]
fn an_empty_board_is_not_lost_among_its_dashes() {
    let tall = |rows: [&str; 3]| rows.map(|row| format!(" | | \n{row}\n | | \n")).join("-----\n");
    let text = [tall(["-|-|-"; 3]), tall(["X|-|-", "-|-|-", "-|-|-"])].join("\n");
    let boards = ["...\n...\n...\n", "X..\n...\n...\n"].map(|board| (board.to_owned(), 3));
    assert_eq!(read(&text, None), (boards.to_vec(), String::new()));

    let text = ["|  |  |  |  |  |  |\n"; 6].join("|- |- |- |- |- |- |\n");
    assert_eq!(read(&text, None).0, [("......\n".repeat(6), 3)]);
}

#[test]
fn frames_as_wide_as_a_row_make_no_board_between_two_boards() {
    let text = "---\n..O\n...\n.X.\n---\n\n---\nX..\n..O\n...\n---\n";
    let boards = ["..O\n...\n.X.\n", "X..\n..O\n...\n"].map(|board| (board.to_owned(), 3));
    assert_eq!(read(text, None), (boards.to_vec(), String::new()));
}

#[test]
fn empty_lines_between_all_rows_do_not_make_a_first_row_of_dashes_a_frame() {
    let (boards, said) = read("---\n\nX..\n\n.O.\n\n---\n\nX..\n\n.OX\n", None);
    assert_eq!(boards, ["...\nX..\n.O.\n", "...\nX..\n.OX\n"].map(|board| (board.to_owned(), 3)));
    assert!(said.contains("this line of dashes was taken for a row"), "{said}");
}

#[test]
fn a_label_and_a_row_of_named_digits_are_no_count_and_header() {
    let text = "Game 7\n\n3 2 1 0 2\n2 2 0 2 2\n1 2 2 2 2\n";
    let mut reader = Reader::new(text.as_bytes()).with_marks("0,1,2".parse().unwrap());
    assert_eq!(reader.next().unwrap().unwrap().board.to_string(), ".OX.\n.X..\n....\n");
}

#[test]
fn an_indented_frame_adds_no_columns_unseen() {
    let (boards, _) = read("  |X|O|X|O|\n  |X|O|X|O|\n  |O|X|O|X|\n", None);
    assert_eq!(boards, [("XOXO\nXOXO\nOXOX\n".to_owned(), 3)]);
    let (_, said) = read("  |X|O| |O|\n  |X| | | |\n  | | | |X|\n", None);
    assert!(said.contains("`--size 3x4` if they are outside a frame"), "{said}");
}

#[test]
fn comments_frames_and_labels_are_skipped_in_silence() {
    for text in [
        "# n=3 m=2\n# X O\n# X|O|.\nX|O|.\n# a note\n.|X|.\n.|.|.\n",
        "*******\n|X|O| |\n| |X| |\n| | | |\n*******\n",
        "X|O| \n=|=|=\n |X| \n=|=|=\n | | \n",
        "X,O,\n,X,\n,,\n# X wins, I think, soon\n",
        "X,O,.\n# a note\n#.,O,.\n.,X,. # O\n.,.,.\n",
        "left,middle,right\nX,O,\n,X,\n,,\n",
        "# | a | b | c\n1 | X | O | .\n2 | . | X | .\n3 | . | . | .\n",
        "board = np.array([[1, 2, 0], [0, 1, 0], [0, 0, 0]], dtype=np.int8)  # k=2",
        "{\"k\": 3, \"turn\": 2, \"width\": 300, \"board\": [\"XO.\", \".X.\", \"...\"]}",
    ] {
        assert_eq!(
            read(text, None),
            (vec![("XO.\n.X.\n...\n".to_owned(), 3)], String::new()),
            "{text}"
        );
    }
}

#[test]
fn a_file_of_titles_gives_few_warnings() {
    let warnings = |title: &dyn Fn(usize) -> String| {
        let text: String = (0..50).map(|n| title(n) + "\nX|.|.\n.|.|.\n.|.|.\n").collect();
        read(&text, None).1
    };
    assert_eq!(warnings(&|n| format!("Board {n}")).lines().count(), 1);
    let different = warnings(&|n| format!("{} board", "z".repeat(n % 20 + 1)));
    assert!(
        different.lines().count() == 9 && different.ends_with("gets no warning"),
        "{different}"
    );
}

#[test]
fn an_objects_win_length_applies_to_its_own_boards_wherever_it_stands() {
    let win_lengths = |text: &str| {
        let (boards, _) = read(text, None);
        boards.into_iter().map(|(_, win_length)| win_length).collect::<Vec<_>>()
    };
    for board in
        ["[\"XX.\",\"O..\",\"...\"]", "\"XX./O../...\"", "[1,1,0,2,0,0,0,0,0]", "[[1,1],[2,0]]"]
    {
        let objects = [
            format!("{{\"win_length\":2,\"board\":{board}}}"),
            format!("{{\"board\":{board}}}"),
            format!("{{'board': {board}, 'moves': [[1, 1]], 'win_length': 4.0}}"),
            format!("{{\"board\":{board},\"win_length\":null}}"),
        ];
        assert_eq!(win_lengths(&objects.join("\n")), [2, 3, 4, 3], "{board}");
        assert_eq!(win_lengths(&format!("[{}]", objects.join(","))), [2, 3, 4, 3], "{board}");
    }
    let late = read("{\"board\":[[[1,1],[2,0]],[[1,1],[2,0]]],\"win_length\":2}", None).1;
    assert!(late.contains("the win length comes after some of its boards"), "{late}");
}

#[test]
fn a_table_with_dots_borrows_no_row_from_the_next_board() {
    let size = Size::square(3).ok();
    for delimiter in [",", ";", "\t", " , "] {
        for whole_boards in [0, 1, 2000] {
            let text = "X,O,.\n.,X,.\n.,.,O\n\n".repeat(whole_boards)
                + "X,X,.\nO,O,.\n\nX,O,.\n.,X,.\n.,.,O\n.,.,.\n";
            let (boards, said) = read(&text.replace(',', delimiter), size);
            let place = format!("{}:1: case {}", 4 * whole_boards + 4, whole_boards + 1);
            assert_eq!(boards.len(), whole_boards, "{said}");
            assert!(said.contains(&place) && said.contains("the empty line above"), "{said}");
        }
    }
    for line_end in ["\n", "\r\n"] {
        let text = "X,O,.\n\n.,X,.\n.,.,O\n\nX,O,.\n.,X,.\n\n.,.,O\n".replace('\n', line_end);
        let (boards, said) = read(&text, size);
        assert!(boards.len() == 2 && said.starts_with("3:1: warning: the empty line"), "{said}");
    }
    // The reader warns if an empty line within a table may stand for a lost row. These three texts
    // need no such warning: the first has empty lines between all its rows, the second has a case
    // count that would reveal a lost row, and the third is not a table.
    for text in ["X,O,.\n\n.,X,.\n\n.,.,O\n", "1\nX,O,.\n\n.,X,.\n.,.,O\n", "XO.\n\n.X.\n..O\n"] {
        assert_eq!(read(text, size), (vec![("XO.\n.X.\n..O\n".to_owned(), 3)], String::new()));
    }
}

#[test]
fn a_row_with_a_remark_after_it_is_no_title() {
    for text in
        ["X X X (3 in a row)\nO O .\n. . .\n", "| X | X | . | m=2\n| O | . | . |\n| . | . | . |\n"]
    {
        let (boards, said) = read(text, None);
        assert!(boards.is_empty() && !said.contains("skipped"), "{text}: {boards:?} {said}");
    }
}

#[test]
fn a_frame_or_labels_as_wide_as_a_board_that_is_not_square_get_no_warning() {
    for text in ["====\nXO..\n.X..\n..O.\n====\n", "# 1 2 3\nX O . .\n. X . .\n. . O .\n"] {
        assert_eq!(read(text, None), (vec![("XO..\n.X..\n..O.\n".to_owned(), 3)], String::new()));
    }
}

#[test]
fn a_line_that_is_not_utf_8_reads_the_same_however_it_arrives() {
    let text = b"black|white|\n|black|\n||\n \x9CXx..OX\n";
    let read = |chunks| {
        let marks = "black,white,".parse().unwrap();
        let mut reader = Reader::new(Chunked::new(text, chunks)).with_marks(marks);
        let cases: Vec<_> = reader.by_ref().map(|case| case.map_err(|it| it.to_string())).collect();
        (cases, reader.take_warning())
    };
    assert_eq!(read(&[]), read(&[1]));
}
