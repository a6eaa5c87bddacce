//! The three forms of a recorded game.

use inarow::internals::Replay;
use inarow::{ReadError, Rules, Variant};

use crate::saved::every_way_saved;
use crate::transcript::Chunked;

const PSQ: &str = include_str!("../../fixtures/game.psq");

fn replay(record: impl AsRef<[u8]>) -> Result<Replay, ReadError> {
    Replay::read(Chunked::new(record.as_ref(), &[1]), "15".parse()?, |sides| {
        Ok::<_, String>(Variant::in_a_row(sides, Rules::for_sides(sides)))
    })
}

fn moves(record: impl AsRef<[u8]>) -> String {
    let replay = replay(record).unwrap();
    assert_eq!(replay.foul, None);
    replay.game.moves().iter().map(|step| step.to.to_string()).collect::<Vec<_>>().join(" ")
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
    let game = replay(PSQ).unwrap().game;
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
        ("P1", "off-board", 0, "P1"),
        ("a1b1a2b2a3b3a4b4a5b5", "moved-after-end", 9, "b5"),
        ("Piskvorky 5x9, 1:1, 0\n6,1,0\n", "off-board", 0, "x=6 y=1"),
    ] {
        let Replay { game, foul, .. } = replay(record).unwrap();
        let foul = foul.unwrap();
        assert_eq!(
            (foul.error.code(), game.moves().len(), &foul.written[..]),
            (code, played, written)
        );
    }
}

#[test]
fn what_could_be_misread_is_refused() {
    for (record, message) in [
        ("8 8\n9\n", "2:2: expected the column after the row, found the end of the line"),
        ("#DIV/0!,8\n7,9\n", "1:1: found the spreadsheet error `#DIV/0!`"),
        ("8 8 9 9\n", "1:5: expected the end of the line after `row column`, found `9`"),
        ("8,8,120\n", "1:5: expected the end of the line after `row column`, found `120`"),
        ("8 8\n8 8\nh8\n", "3:1: expected a move as `row column`, found `h8`"),
        ("1. h8 i9", "1:2: expected the column after the row, found `.`"),
        ("h8 9", "1:4: expected a move such as `h8`, found `9`"),
        (
            "XOX\n",
            "1:1: expected a move such as `8 8` or `h8`, or a `Piskvorky` header, found `XOX`",
        ),
        ("Piskvorky\n", "1:10: expected the size, as in `20x20`, found the end of the line"),
        (
            "Piskvorky 9x9, 5:5, 0 1,1,0",
            "1:23: expected the end of the header, as in `Piskvorky 20x20, 7:7, 0`, found `1`",
        ),
        (
            "Piskvorky 9x9\n1,1,0\n2,2\n",
            "3:4: expected the move's milliseconds, found the end of the line",
        ),
        ("Piskvorky 9x9\n1,1,0\n8,", "3:3: expected the move's y, found the end of the input"),
        ("Piskvorky 9x9\n1,1,0\nl,2,5\n", "3:1: expected a move as `x,y,milliseconds`, found `l`"),
        ("Piskvorky 9x9\n1,1,0\n1O,2,5\n", "3:2: expected the move's y, found `O`"),
        (
            "Piskvorky 9x9\n1,1,0\nl,z,5\n3,3,0\n",
            "4:1: the moves go on, but line 3 is no move: it starts with `l`",
        ),
    ] {
        assert_eq!(replay(record).unwrap_err().to_string(), message);
    }
}
