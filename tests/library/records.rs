//! Tests the reading of each format of game record.

use inarow::{Morris, ReadError, Replay, Replays, Rule, VariantOptions};

use crate::saved::every_way_saved;
use crate::transcript::Chunked;

const PSQ: &str = include_str!("../../fixtures/game.psq");

/// The settings of the `replay` flags `--rule` and `--lines`, and whether coordinates count from 0.
#[derive(Clone, Copy)]
pub struct ReplayFlags {
    pub rule: Option<Rule>,
    pub lines: bool,
    pub from_zero: bool,
}

pub fn default_flags() -> ReplayFlags {
    ReplayFlags { rule: None, lines: false, from_zero: false }
}

pub fn replays(record: impl AsRef<[u8]>, flags: ReplayFlags) -> Result<Vec<Replay>, ReadError> {
    let mut options = VariantOptions::default();
    options.rule = flags.rule;
    let replays = Replays::new(Chunked::new(record.as_ref(), &[1]), options);
    let replays = if flags.lines { replays.one_game_a_line() } else { replays };
    if flags.from_zero { replays.counting_from_zero() } else { replays }.collect()
}

pub fn replay(record: impl AsRef<[u8]>) -> Result<Replay, ReadError> {
    replays(record, default_flags()).map(|mut games| games.remove(0))
}

/// Reads `record` with the given flags, and returns the moves as text, with ` | ` between games.
pub fn moves_as(record: impl AsRef<[u8]>, flags: ReplayFlags) -> String {
    let game = |replay: Replay| {
        assert_eq!(replay.illegal, None);
        Vec::from_iter(replay.position.moves().iter().map(|it| it.to.to_string())).join(" ")
    };
    Vec::from_iter(replays(record, flags).unwrap().into_iter().map(game)).join(" | ")
}

pub fn moves(record: impl AsRef<[u8]>) -> String {
    moves_as(record, default_flags())
}

#[test]
fn every_form_reads_alike_however_it_is_saved() {
    let psq = PSQ.replace('\r', "");
    let psq_moves = "5,4 4,4 5,5 4,5 5,7 4,6 5,8 9,12 5,6";
    let forms = [
        ("8 8\n7 9\n6 10\n", "8,8 7,9 6,10"),
        ("8,8\n07;9\n6\t10\n", "8,8 7,9 6,10"),
        ("8,8 7,9\n6,10\n", "8,8 7,9 6,10"),
        ("h8i9j10\n", "8,8 7,9 6,10"),
        ("h8_i9_j10\n", "8,8 7,9 6,10"),
        ("H8 I9,\nJ10\n", "8,8 7,9 6,10"),
        ("a1o15\n", "15,1 1,15"),
        ("8,8; 7,9, 6,10\n", "8,8 7,9 6,10"),
        ("1. h8 i9\n2. j10\n", "8,8 7,9 6,10"),
        ("1.h8 2.i9\n3.j10 1-0\n", "8,8 7,9 6,10"),
        ("1. 8,8 2. 7,9\n3. 6,10 4. resign\n", "8,8 7,9 6,10"),
        ("1) 8 8 7 9\n2) 6 10\n", "8,8 7,9 6,10"),
        ("Piskvorky 9x9, 1:1, 0\n1,2\n3,4\n", "2,1 4,3"),
        (&psq, psq_moves),
        (&psq.to_lowercase().replace(',', ";"), psq_moves),
    ];
    for (record, expected) in forms {
        assert_eq!(moves(record), expected);
        every_way_saved(record)
            .iter()
            .for_each(|(name, saved)| assert_eq!(moves(saved), expected, "{name}"));
    }
}

#[test]
fn a_psq_header_gives_the_width_first() {
    let replay = replay(PSQ).unwrap();
    let game = replay.position;
    assert_eq!(
        (game.board().size().to_string(), game.verdict().as_str()),
        ("9x12".to_owned(), "X WINS")
    );
}

#[test]
fn engines_and_results_do_not_count() {
    assert_eq!(
        moves("Piskvorky 9x9, 1:1, 0\n1,2,0\n5star 2008.exe\nAI/5 2.zip\nEngine 5 64\n0,,\n"),
        "2,1"
    );
}

#[test]
fn the_first_illegal_move_ends_the_game() {
    for (record, code, played, written) in [
        ("8 8\n8 8\n0 0\n", "point-taken", 1, "8,8"),
        ("8 8\n16 1\n", "off-board", 1, "16,1"),
        ("h0", "off-board", 0, "h0"),
        ("h16", "off-board", 0, "h16"),
        ("(;B[aa];W[pa])", "off-board", 1, "W[pa]"),
        ("[[1,1],[0,1]]", "off-board", 1, "0,1"),
        ("P1", "off-board", 0, "P1"),
        ("a1b1a2b2a3b3a4b4a5b5", "moved-after-end", 9, "b5"),
        ("Piskvorky 5x9, 1:1, 0\n6,1,0\n", "off-board", 0, "x=6 y=1"),
    ] {
        let Replay { position, illegal, .. } = replay(record).unwrap();
        let illegal = illegal.unwrap();
        assert_eq!(
            (illegal.error.code(), position.moves().len(), &illegal.written[..]),
            (code, played, written)
        );
    }
}

#[test]
fn what_could_be_misread_is_refused() {
    for (record, message) in [
        ("8 8\n9\n", "2:2: expected the column after the row, found the end of the line"),
        (
            "#DIV/0!,8\n7,9\n",
            "1:1: found the spreadsheet error `#DIV/0!`; if it is a comment, write a space after the `#`",
        ),
        ("4\n4\n5\n3\n", "1:2: expected the column after the row, found the end of the line"),
        ("8 8 9 9\n", "1:5: expected the end of the line after `row column`, found `9`"),
        (
            "8,8,120\n",
            "1:5: expected the end of the line after `row column`, found `120`; if the table has other columns, name them in a heading such as `move,row,col`, with no `#`",
        ),
        ("8 8\n8 8\nh8\n", "3:1: expected a move as `row column`, found `h8`"),
        (
            "8,#N/A",
            "1:3: found the spreadsheet error `#N/A`; if it is a comment, write a space after the `#`",
        ),
        ("1.5,8.0", "1:2: expected the column after the row, found `.5`"),
        ("8.8", "1:2: expected the column after the row, found `.8`"),
        ("2. h8 i9", "1:1: expected the number `1.`, found `2.`"),
        ("1. h8 i9 3. j8", "1:10: expected the number `2.`, found `3.`"),
        ("1. h8 i9 2. j8 3. j9", "1:16: a move is missing after `2.`"),
        ("1. h8 2. j8 j9", "1:13: expected the number `3.`, found `j9`"),
        ("1. h8 i9 2.", "1:12: expected a move such as `h8`, found the end of the input"),
        ("h8 1. i9", "1:4: the moves before this one have no numbers"),
        ("1. h8\n1. h8", "2:1: the numbers start again; if each line is a game, add --lines"),
        ("1. h8 1-0 i9", "1:11: expected the end of the game, after its result, found `i9`"),
        ("[[8,8],[7,9]", "1:13: expected `,` or `]` after a move, found the end of the input"),
        ("[[8,8],,[7,9]]", "1:8: expected a move as `[row, column]`, found `,`"),
        ("[[8,8],null]", "1:8: expected a move as `[row, column]`, found `null]`"),
        ("[[8,8,1]]", "1:6: expected a move as `[row, column]`, found `,`"),
        ("[[8,8]] h8", "1:9: expected `[`, to start another game, found `h8`"),
        ("(;GM[1];B[aa])", "1:3: `GM[1]` is not Gomoku: if the game is, name its rule with --rule"),
        ("(;B[hh](;W[ii]);B[jj])", "1:16: expected `(` or `)` after a variation, found `;`"),
        (
            "Piskvorky 9x9\n1,1,0\n2,1\n",
            "3:4: expected the move's milliseconds, found the end of the line",
        ),
        ("(;SZ[53])", "1:3: `SZ[53]` is no size from 1 to 52"),
        ("(;RU[8];B[aa])", "1:3: `RU[8]` is not a known rule: choose one with --rule"),
        ("(;AB[aa][bb];W[cc])", "1:3: `AB[aa]` sets stones up, but only moves are read"),
        ("(;B[aa];AE[aa])", "1:9: `AE[aa]` sets stones up, but only moves are read"),
        ("(;B[aa];RU[1])", "1:9: `RU[1]` comes after the first move"),
        ("(;B[aa];B[bb])", "1:9: `B[bb]` is that side's second move in a row: one is missing"),
        ("(;B[aa]W[bb])", "1:8: `W[bb]` shares its node with another move"),
        ("(;B[aa];W[resign];B[bb])", "1:9: a side resigns, and the game goes on"),
        ("(;B[a\x1B])", "1:3: `B[a\\u{1b}]` is no point such as `[hh]`"),
        ("(;RU[4];W[aa])", "1:9: `W[aa]` comes first, but in Renju Black starts"),
        ("(;B[aa];W[b", "1:10: the input ends before this value's `]`"),
        (
            "(;B[aa];W[bb]",
            "1:14: expected a property, `;` or the game's closing `)`, found the end of the input",
        ),
        ("(;B[aa]);W[bb])", "1:10: expected `(`, to start another game, found `W[bb])`"),
        ("h8 9", "1:4: expected a move such as `h8`, found `9`"),
        (
            "XOX\n",
            "1:1: expected a move such as `8 8` or `h8`, SGF, PGN, a JSON list or a `Piskvorky` header, found `XOX`",
        ),
        ("Piskvorky\n", "1:10: expected the size, as in `20x20`, found the end of the line"),
        (
            "Piskvorky 9x9, 5:5, 0 1,1,0",
            "1:23: expected the end of the header, as in `Piskvorky 20x20, 7:7, 0`, found `1`",
        ),
        (
            "Piskvorky 9x9\n1,1,0\n2,2",
            "3:4: expected the move's milliseconds, found the end of the input",
        ),
        ("Piskvorky 9x9\n1,1,0\n8,", "3:3: expected the move's y, found the end of the input"),
        ("Piskvorky 9x9\n1,1,0\nl,2,5\n", "3:1: expected a move as `x,y,milliseconds`, found `l`"),
        ("Piskvorky 9x9\n1,1,0\n1O,2,5\n", "3:2: expected the move's y, found `O`"),
        (
            "Piskvorky 9x9\n1,1,0\nl,z,s\n3,3,0\n",
            "4:1: the moves go on, but line 3 is no move: it starts with `l`",
        ),
    ] {
        assert_eq!(replay(record).unwrap_err().to_string(), message);
    }
}

#[test]
fn sgf_and_json_read_alike_however_they_are_saved() {
    for (record, expected) in [
        ("[\n  [8, 8],\n  [7, 9]\n]\n[(1, 2),]\n", "8,8 7,9 | 1,2"),
        ("[\"h8\", 'I9']\n", "8,8 7,9"),
        (
            "(\n;FF[4]GM[4]C[a \\] (;B[aa\\]) #N/A \\\\]\n;B [hh];W[ig])\n(;W[ab])\n",
            "8,8 7,9 | 2,1",
        ),
        ("(;SiZe[30:3]Black[Db](;W[tc](;B[aa])(;B[bb]AB[cc]))\n(;W[cc];W[cc]))\n", "2,30 3,20 1,1"),
        ("(;AB[];B[hh];W[tt];B[])(;B[hh];W[resign];)\n", "8,8 | 8,8"),
    ] {
        // Skip the variants that SGF and JSON do not allow: `/` as a line end, `#` comments, and
        // extra commas and semicolons.
        for (name, saved) in every_way_saved(record) {
            if !["slashes", "mixed", "comments", "blanks"].iter().any(|it| name.contains(it)) {
                assert_eq!(moves(saved), expected, "{name}");
            }
        }
    }
}

#[test]
fn a_stone_that_moves_is_two_points_in_json() {
    let record = "[[1,1],[1,2],[1,3],[2,1],[3,2],[3,3],[[1,1],[2,2]]]";
    let games = replays(
        record,
        ReplayFlags { rule: Some(Rule::Morris(Morris::Adjacent)), ..default_flags() },
    );
    assert_eq!(games.unwrap()[0].position.board().to_string(), ".OX\nOX.\n.XO\n");
}

#[test]
fn sgf_may_nest_deeper_than_any_stack() {
    let record = format!("(;B[hh]{};W[aa]{})", "(;".repeat(500_000), ")".repeat(500_000));
    assert_eq!(moves(record), "8,8 1,1");
}

#[test]
fn each_line_may_be_a_game_and_points_may_count_from_zero() {
    let record = "h8i9 # one\r\n\r\n8,8 7,9\r\n1. a1 1-0\r\n2 3";
    assert_eq!(
        moves_as(record, ReplayFlags { lines: true, ..default_flags() }),
        "8,8 7,9 | 8,8 7,9 | 15,1 | 2,3"
    );
    for record in
        ["0 0\n14 2", "[[0,0],[14,2]]", "a14c0", "(;B[aa];W[co])", "Piskvorky 15x15\n1,1\n3,15"]
    {
        assert_eq!(
            moves_as(record, ReplayFlags { from_zero: true, ..default_flags() }),
            "1,1 15,3",
            "{record}"
        );
    }
}

#[test]
fn a_record_names_its_rule_unless_the_user_does() {
    let psq = |ending| format!("Piskvorky 15x15, 11:11, 0\n1,1,0\n{ending}\n");
    for (record, rule) in [
        (psq("A.zip\nB.zip\n-1\n2,Standard1"), Rule::Standard),
        (psq("0,Caro"), Rule::Caro),
        (psq("0,Carolina Open"), Rule::Freestyle),
        (psq("A.zip;;\nB.zip;;\n-1;;\n1;RENJU;"), Rule::Renju),
        (psq("renjusolver.zip\ncaro.exe\n-1\n1,Fastgame"), Rule::Freestyle),
        (psq("A.zip\nrenju.zip"), Rule::Freestyle),
        ("(;RU[0])".into(), Rule::Freestyle),
        ("(;RU[1])".into(), Rule::Standard),
        ("(;B[aa]RU[9])".into(), Rule::Caro),
        ("(;;RU[Renju])".into(), Rule::Renju),
    ] {
        assert_eq!(replay(&record).unwrap().position.variant().rule(), rule, "{record}");
        let told = ReplayFlags { rule: Some(Rule::Caro), ..default_flags() };
        assert_eq!(
            replays(record.replace("[0]", "[unheard of]"), told).unwrap()[0]
                .position
                .variant()
                .rule(),
            Rule::Caro
        );
    }
    assert_eq!(moves(psq("0,Caro") + &psq("0")), "1,1 | 1,1");
    assert_eq!(moves(psq("") + &psq("")), "1,1 | 1,1");
}

#[test]
fn with_no_label_an_escaped_bracket_is_told_from_a_character_that_ends_in_a_backslash() {
    assert_eq!(moves(b"(;C[\x94\x5C];B[hh]C[\x94\x5C]\n;W[aa]PB[\xA5\x5C]C[])"), "8,8 1,1");
    assert_eq!(moves(r"(;C[try ;B[aa\];W[bb\] or [3k\]: no];B[hh])"), "8,8");
}

#[test]
fn a_known_form_that_is_not_read_is_named() {
    for (record, name) in [
        (&b"<?xml version=\"1.0\"?>"[..], "RenjuNet"),
        (b"{\"moves\":[[1,1]]}", "JSON object"),
        (b"\xFFRenLib\xFF\x03\x04", "RenLib"),
        (b"[[\"h8\",\"i9\"],[\"a1\"]]", "list of games"),
        (b"[[[8,8],[7,9]]]", "list of games"),
        (b"PK\x03\x04", "zip"),
    ] {
        assert!(replay(record).unwrap_err().cause().contains(name), "{name}");
    }
}
