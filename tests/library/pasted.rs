//! Tests that a board in any pasted format is either read correctly or rejected, and never misread.

use std::io::{self, Read};

use inarow::internals::{ReaderSettings, SeededRng};
use inarow::{Board, Player, Reader, Rules, Size};

use crate::drawn::every_form;
use crate::saved::every_way_saved;
use crate::transcript::{Chunked, read_every_way};

/// Reads `text`, and returns the boards and the error message, if any. Ambiguities that would
/// normally be warnings are treated as errors.
fn read(text: &[u8], size: Option<Size>) -> (Vec<Board>, Option<String>) {
    let reader = Reader::new(Chunked::new(text, &[7, 1, 300])).refusing_doubts(true);
    let mut reader = reader.with_rules(Rules::new(3).unwrap());
    if let Some(size) = size {
        reader = reader.with_size(size);
    }
    let (mut boards, mut error) = (Vec::new(), None);
    for case in reader {
        match case {
            Ok(case) => boards.push(case.board),
            Err(fault) => error = Some(fault.to_string()),
        }
    }
    (boards, error)
}

/// Returns a random board. Each of its four edges is often left empty, because an empty edge is
/// easy to mistake for a frame.
fn random_board(rng: &mut SeededRng, size: Size) -> Board {
    let ([top, left, bottom, right], fullness) = ([(); 4].map(|()| rng.below(2)), rng.below(11));
    Board::from_fn(size, |at| {
        let is_inside = (1 + top..=size.rows() - bottom).contains(&at.row)
            && (1 + left..=size.cols() - right).contains(&at.col);
        (is_inside && rng.below(10) < fullness).then(|| rng.pick(&[Player::X, Player::O]))
    })
}

#[test]
fn random_boards_read_back_from_every_form() {
    let rng = &mut SeededRng::new(16);
    for _ in 0..400 {
        let longest = rng.pick(&[3, 4, 8, 8, 20, 70]);
        let rows = rng.within(3..=longest);
        let size =
            Size::new(rows, if rng.one_in(2) { rows } else { rng.within(3..=longest) }).unwrap();
        let boards: Vec<Board> = (0..rng.within(1..=3)).map(|_| random_board(rng, size)).collect();
        let drawn: Vec<_> = boards.iter().map(|board| every_form(&board.to_string())).collect();
        for (index, &(name, shows_size, _)) in drawn[0].iter().enumerate() {
            let text: String =
                drawn.iter().map(|forms| format!("{}\n\n", forms[index].2)).collect();
            assert_eq!(
                read(text.as_bytes(), Some(size)),
                (boards.clone(), None),
                "{name}:\n{text}"
            );

            // Without `--size`, plain rows of three cells are read as a series of 3×3 boards, so a
            // taller board of that width cannot be read back.
            if size.cols() == 3 && size.rows() > 3 && !shows_size {
                continue;
            }
            match read(text.as_bytes(), None) {
                (found, None) => assert_eq!(found, boards, "{name}:\n{text}"),
                (found, Some(message)) => {
                    let may_be_flat = [9, 10, 16, 25, 36, 49, 64].contains(&size.cols());
                    let may_be_spaced = name == "strings" && size.cols() + 1 >= 2 * size.rows();
                    assert!(
                        may_be_flat || may_be_spaced || !shows_size && size.rows() != size.cols(),
                        "{name}: {message}\n{text}"
                    );
                    assert!(
                        message.contains("--size") && boards.starts_with(&found),
                        "{name}: {message}\n{text}"
                    );
                }
            }
        }
    }
}

#[test]
fn line_ends_encodings_and_the_cut_into_reads_change_nothing() {
    let board = "X.O\n..O\nX..\n";
    for (form, _, text) in every_form(board) {
        let text = text.replace('\r', "") + "\n";
        let ways = ["CRLF", "CR", "Ctrl-Z", "UTF-8 with a BOM", "UTF-16 LE", "UTF-16 BE"];
        for (way, saved) in every_way_saved(&text).iter().filter(|(way, _)| ways.contains(way)) {
            assert_eq!(read(saved, None), (vec![board.parse().unwrap()], None), "{form}, {way}");
            assert_eq!(read_every_way(saved, None, &[1]).verdicts(), ["IN PROGRESS"]);
        }
    }
}

#[test]
fn other_habits_read_as_they_are_meant() {
    for (text, boards) in [
        ("['X', 'O', ' ']\n[' ', 'X', ' ']\n[' ', ' ', ' ']\n", "XO./.X./..."),
        ("12:00 [INFO] board: [[1,0,0],[0,2,0],[0,0,0]]\n", "X../.O./..."),
        ("[[np.int64(1), np.int64(0)], [np.int64(0), np.int64(-1)]]", "X./.O"),
        ("{ board: [ 'X O', '   ', ' X ' ] }", "X.O/.../.X."),
        ("[\"X O .\", \". . .\", \". X .\"]", "XO./.../.X."),
        ("[[[1,0,0],[0,0,0],[0,0,0]], [[1,2,0],[0,0,0],[0,0,0]]]", "X../.../... XO./.../..."),
        ("[X][O][ ]\n[ ][X][ ]\n[ ][ ][O]\n", "XO./.X./..O"),
        ("1|2|3\n4|X|6\n7|8|O\n", ".../.X./..O"),
        ("7|8|X\n4|O|6\n1|2|3\n", "..X/.O./..."),
        ("X|O|X\n-|-|-\n |O| \n-|-|-\n | | \n", "XOX/.O./..."),
        ("X|O|-\n-|-|-\n-|X|-\n", "XO./.../.X."),
        ("---------\n| X   O |\n|       |\n|   X   |\n---------\n", "X.O/.../.X."),
        (
            "   |   |\n X | O |\n___|___|___\n   |   |\n   |   |\n___|___|___\n   |   |\n   | X |\n   |   |\n",
            "XO./.../.X.",
        ),
        ("| | | |\n|-|-|-|\n|X|O| |\n| | | |\n| |X| |\n", "XO./.../.X."),
        ("-  -  -\nX     O\n   X\nO\n-  -  -\n", "X.O/.X./O.."),
        ("3 X . .\n2 . O .\n1 . . .\n  a b c\n", "X../.O./..."),
        ("---\nXO.\n...\n...\n---\n", "XO./.../..."),
        ("---\n-X-\n---\n---\n-O-\nX--\n", ".../.X./... .../.O./X.."),
        ("X..\n---\n...\n", "X../.../..."),
        ("X..\n...\n...\n\n---\r\n---\r\n---", "X../.../... .../.../..."),
        ("X..\n...\n...\n---\n---\n.X.\n...\n...\n", "X../.../... .X./.../..."),
        (
            "X...\n....\n....\n....\n----\nXO..\n....\n....\n....\n",
            "X.../..../..../.... XO../..../..../....",
        ),
        ("sep=;\nExported;2026\n\nX;;O\n;;\n;X;\n", "X.O/.../.X."),
        ("Boards,,\n,,\nX,,O\n,,\n,X,\n", "X.O/.../.X."),
        (
            "X|X|X\n-+-+-\nO|O| \n-+-+-\n | | \nX|_|_\n-----\n_|_|_\n-----\n_|_|O\n",
            "XXX/OO./... X../.../..O",
        ),
        (
            "│ (index) │ 0 │ 1 │ 2 │\n│ 0 │ 'X' │ ' ' │ ' ' │\n│ 1 │ ' ' │ 'O' │ ' ' │\n│ 2 │ ' ' │ ' ' │ ' ' │\n",
            "X../.O./...",
        ),
        ("1 2 3\nXO.\n...\n...\n", "XO./.../..."),
        ("XXX\nOO.\n...\nBoard 2:\nXO.\n...\n...\n", "XXX/OO./... XO./.../..."),
        ("int[][] b = {{1,1,1},{2,2,0},{0,0,0}};\n", "XXX/OO./..."),
        ("X,O,X\nX,O,O\nO,X,X\n\nX,,\n,,\n,O,\n", "XOX/XOO/OXX X../.../.O."),
        ("XO../..../..../....", "XO../..../..../...."),
        ("X..\n...\n...\n\n---\n-X-\n---\n", "X../.../... .../.X./..."),
        ("---\n---\n---\n...\nX..\n.OX\n", ".../.../... .../X../.OX"),
        ("X..\n...\n...\n\n___\nOXO\nOXX\n\n", "X../.../... .../OXO/OXX"),
        ("X..\n...\n...\n---\nXOX\nXOO\nOXX\n", "X../.../... XOX/XOO/OXX"),
        (",A,B,C\n1.0,X,,O\n2.0,,X,\n3.0,,,\n", "X.O/.X./..."),
        ("1 2 X\n4 O 6\n7 8 9\n", "..X/.O./..."),
        (",A,B,C\n1,,,\n2,,X,\n3,,,\n", ".../.X./..."),
        ("Game 1,,,\n,,,\n,A,B,C\n1,X,,O\n2,,X,\n3,,,\n,,,\n,,,\n", "X.O/.X./..."),
        (",,,\n,0,1,2\n0,1,0,2\n1,0,1,0\n2,0,0,0\n,,,\n", "X.O/.X./..."),
        (
            "| |0|1|2|\n|--|--|--|--|\n|0|0|0|0|\n|1|0|1|2|\n|2|2|1|0|\n|3|2|1|0|\n",
            ".../.XO/OX./OX.",
        ),
        ("  A B C\n1 X|O|X\n  -+-+-\n2  |O| \n  -+-+-\n3  | |X\n", "XOX/.O./..X"),
        ("___|___|___\n___|_X_|___\n _ | O |   \n", ".../.X./.O."),
        (
            "___|___|___\n X | X | X \n___|___|___\n O | O |   \n___|___|___\n   |   |   \n",
            "XXX/OO./...",
        ),
        (
            "_X_|___|___\n___|___|___\n   |   |   \n\n___|___|___\n___|___|___\n X |   |   \n\n X |   |   \n___|___|___\n   | O |   \n___|___|___\n   |   |   \n",
            "X../.../... .../.../X.. X../.O./...",
        ),
        ("{ 0: 1, \"board\": [[1,0,0],[0,0,0],[0,0,0]]}", "X../.../..."),
        ("XOX   \nXOO   \nOXX   \nXOX   \nXOO   \nOXX   \n", "XOX/XOO/OXX XOX/XOO/OXX"),
        ("|_X_|\n|___|\n|O__|\n", ".X./.../O.."),
        ("   ╷   ╷   \n   │ X │   \n   │   │   \n   │   │   \n   ╵   ╵   \n", ".X./.../..."),
        ("│ 'X' │ '' │ '' │\n│ '' │ 'O' │ '' │\n│ '' │ '' │ '' │\n", "X../.O./..."),
        (
            "│ null ┆ str ┆ str │\n│ null ┆ X ┆ O │\n│ null ┆ X ┆ O │\n│ null ┆ X ┆ null │\n",
            ".XO/.XO/.X.",
        ),
        (
            "char b[3][3] = {\n  {'X','O',' '},\n  {' ','X',' '},\n  {' ',' ',' '}\n};\n",
            "XO./.X./...",
        ),
        ("> > | X | O |   |\n> > |   |   |   |\n> > |   |   | X |\n", "XO./.../..X"),
        ("Ann wrote:\n> [[1, 2, 0],\n>  [0, 0, 0],\n>  [0, 0, 1]]\n", "XO./.../..X"),
        ("> X,O,\n> ,,\n> ,,X\n>\n> ,,\n> ,X,\n> ,,\n", "XO./.../..X .../.X./..."),
        ("> 2\n> 2 2\n> XO\n> ..\n> 1 1\n> X\n", "XO/.. X"),
        (">> 2 2 # a note\r\n>> XO\r\n>> ..\r\n> >\r\n> > 1 1\r\n>X\r\n> end\r\n", "XO/.. X"),
        ("[1,0,0,0,0,0,0,0,0]/[1,2,0,0,0,0,0,0,0]", "X../.../... XO./.../..."),
        ("Board:/X;O;/;;/;;X", "XO./.../..X"),
        ("\t+-+-+-+\n\t|X|O| |\n\t| | | |\n\t| | |X|\n\t+-+-+-+\n", "XO./.../..X"),
        ("[[X, \0, O], [\0, \0, \0], [\0, X, \0]]", "X.O/.../.X."),
        ("\x1B[31mX\x1B[0m|O|.\n.|.|.\n.|.|.\nend\n", "XO./.../..."),
    ] {
        let boards = boards.split(' ').map(|board| board.parse().unwrap()).collect();
        assert_eq!(read(text.as_bytes(), None), (boards, None), "{text}");
    }
}

#[test]
fn what_could_be_misread_is_refused_with_its_place() {
    let deep = "[".repeat(33);
    let long = format!("X,,\n,{},\n", "a".repeat(257));
    for (text, boards, message) in [
        ("[[1,0,0],[0,0,0],[0,0", 0, "1:18: case 1: this bracket is not closed"),
        (
            "[[1,0,0],[0,0],[0,0,0]]",
            0,
            "1:13: case 1: expected 3 cells, as in the first row, found 2",
        ),
        ("[[1,0,0],[0,2,0],[0,-1,0]]", 0, "1:13: case 1: unknown mark `2`"),
        ("[[null,0,1],[null,null,null],[null,null,null]]", 0, "1:8: case 1: unknown mark `0`"),
        ("[[0 0 ... 0 0]\n [0 0 ... 0 0]]", 0, "1:7: case 1: part of the board is left out"),
        ("[1,0,0,0,0,0,0,0,0]\n{\"cells\": []}", 1, "2:1: case 2: the object has no `board`"),
        ("[1,0,0,0,0,0,0,0,0]\nXO.\n...\n...\n", 1, "2:1: case 2: expected an array"),
        ("X,,\n#N/A,O,\n,,\n", 0, "2:1: case 1: unknown mark `#N/A`"),
        ("X,,\n,\"O,\n,,\n", 0, "2:2: case 1: a quotation mark is not closed"),
        ("X|O|3\n4|9|6\n7|8|9\n", 0, "2:3: case 1: unknown mark `9`"),
        ("b|w|.\n.|.|.\n.|.|.\n", 0, "1:1: case 1: unknown mark `b`"),
        ("  a b c\n1 X O .\n2 . .\n3 . . .\n", 0, "3:7: case 1: a cell is missing here"),
        ("X..\n...\n...\nend\nX..\n", 1, "4:1: `end` is not the last line"),
        (
            "X| | \n | | \n | | \n\nboard: [[1,1,1],[1,1,1],[0,0,0]]\n",
            0,
            "5:1: case 1: `board: [[1,1,1],[1,1,1],`... was taken for a title",
        ),
        ("X..\nXO.\n.O.\nX..\n\n...\nXXX\nOO.\n...\n", 1, "4:1: a gap within this board"),
        ("[[true,false],[null,null]]", 0, "1:3: case 1: unknown mark `true`"),
        ("Board: XOX.\nOXO.\n....\n....\n", 0, "1:1: case 1: `Board: XOX.` was taken for a title"),
        ("-  -\nX\n   O\n\n-  -\n", 0, "5:4: case 1: blank cells hide the size"),
        (
            "Legal moves: [0, 1, 2, 1]\n[[1,0,0],[0,0,0],[0,0,0]]\n",
            0,
            "1:15: case 1: this list was",
        ),
        ("{\"board\":null}", 0, "1:10: case 1: expected a board, found `null`"),
        ("X;;O\n;;\n\n;X;\n", 0, "4:1: case 1: the empty line above this row ends a board"),
        ("X,X,X,O,O,,,,,\"a\nX,O,,,,,,,,\"b\n", 0, "1:15: case 1: a quotation mark is not closed"),
        (",,\n,0,\n,,\n", 0, "2:2: case 1: unknown mark `0` among empty cells"),
        ("0\n,,\n", 0, "2:1: the case count is 0, but more follows"),
        ("0,,,\n", 0, "1:1: case 1: one row is no board"),
        ("{\"board\":[\"X\"],\"win_length\":0}", 0, "1:29: case 1: expected a win length of 1"),
        ("> 1\n> 3 3\n> X>O.\n> .X.\n> ..O\n", 0, "3:4: case 1, row 1: unknown character `>`"),
        ("> X..\n> ...\n> ...\n>\n> X > O .\n> . . .\n> . . .\n", 1, "5:5: case 2, row 1: unknown"),
        ("> X > O .\n> . X .\n> . . O\n", 0, "1:5: case 1: unknown mark `>`"),
        ("1,NaN,2\n0,1,2\n0,0,1\n", 0, "1:3: case 1: this cell is empty, where others hold `0`"),
        (
            "XXX\nOO#\n###\n",
            0,
            "2:2: case 1: expected 3 cells, as in the first row, found 2; if `#`",
        ),
        ("[]", 0, "1:1: case 1: the list is empty"),
        ("{}\n", 0, "1:1: case 1: the object has no `board`"),
        (
            "X O . . . . . . . . . .\n",
            0,
            "1:1: case 1: one row is no board, unless you use `--size 1x12`: for a whole board, put \
             the cells in brackets, and use `--size 3x4`",
        ),
        (&deep, 0, "1:33: case 1: brackets are nested more than 32 deep"),
        (&long, 0, "2:2: case 1: a cell is longer than 256 bytes"),
    ] {
        let (found, error) = read(text.as_bytes(), None);
        assert!(
            found.len() == boards && error.as_ref().is_some_and(|it| it.starts_with(message)),
            "{text}: {error:?}"
        );
    }
}

#[test]
fn endless_input_is_refused_in_bounded_memory() {
    for (start, byte, cause) in [
        ("X|O|", b'|', "the line is longer than"),
        ("[\"", b'X', "a string is longer than"),
        ("[[", b'7', "a cell is longer than"),
        ("[[", b',', "a pasted board has over 4194304 cells"),
    ] {
        let error =
            Reader::new(start.as_bytes().chain(io::repeat(byte))).next().unwrap().unwrap_err();
        assert!(error.cause().contains(cause), "{error}");
    }
    let error = read("X|.\n".repeat(32_770).as_bytes(), None).1.unwrap();
    assert!(error.starts_with("32770:1: case 1: a board has over 32768 rows"), "{error}");
}

#[test]
fn a_pasted_board_is_judged_without_another_read_once_its_end_is_plain() {
    struct Stalled;
    impl Read for Stalled {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("the verdict waits for more input");
        }
    }
    for (name, shows_size, text) in every_form("XO.\nXO.\nX..") {
        let text = text + "\n";
        let reader = Reader::new(text.as_bytes().chain(Stalled));
        let ends_itself = shows_size && !["grid", "data frame", "labelled csv"].contains(&name);
        let mut reader =
            if ends_itself { reader } else { reader.with_size(Size::square(3).unwrap()) };
        assert_eq!(reader.next().unwrap().unwrap().board.count(Player::X), 3);
    }
}

#[test]
fn a_rule_is_in_doubt_once_its_mark_shows_in_a_board() {
    let (boards, error) = read(b"XO.\n.X.\n...\n\n---\nx.-\n--o\n\nxx-\n---\n---\n", None);
    assert!(boards.len() == 1 && error.as_ref().unwrap().contains("`--marks X,O,-`"), "{error:?}");
}

#[test]
fn each_string_of_several_lines_is_a_board_whatever_its_line_ends() {
    let boards: Vec<Board> = ["X.O/.../...", "X../.../..."].map(|it| it.parse().unwrap()).into();
    for end in [r"\n", r"\r\n", r"\r", "/"] {
        let text = format!(r#"["X.O{end}...{end}...", "X..{end}...{end}..."]"#);
        assert_eq!(read(text.as_bytes(), None), (boards.clone(), None), "{text}");
    }
}
