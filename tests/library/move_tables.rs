//! Tests game records that are tables of moves, as spreadsheets, data frames and chats write them.

use inarow::Rule;

use crate::records::{ReplayFlags, default_flags, moves, moves_as, replay};

const GAME: &str = "8,8 7,9 6,10";

#[test]
fn a_table_may_have_quotes_a_heading_or_a_fence() {
    for table in [
        "\"8\",\"8\"\n\"7\",\"9\"\n\"6\",\"10\"\n",
        "\"8,8\",\"7,9\"\n\"6,10\",\"\"\n\"\",\"\"\n",
        "\"8\", \"8\"\n\"7\", \"9\"\n\"6\", \"10\"\n",
        "sep=:\nrow:col\n8:8\n7:9\n6:10\n",
        "```csv\nrow,col\n8,8\n7,9\n6,10\n```\n",
        "```\n[[8,8],[7,9],[6,10]]\n```\n",
        "Row \tColumn \n8\t8\n7\t9\n6\t10\n",
        "col;row\n8;8\n9;7\n10;6\n",
        "x,y\n8,8\n9,7\n10,6\n",
        ",row,col\n0,8.0,8.0\n1,7.0,9.0\n2,6E+00,1E+01\n",
        "move,player,row,col,when\n1,X,8,8,1/2/2020\n2,O,7,9,\"late, again\"\n3,X,6,10,n/a\n4,,,,\n",
        "game,colour,move\n7,black,h8\n7,white,i9\n7,black,j10\n",
        "no,black,white\n1,h8,i9\n2,j10,\n",
        "X,O\n\"8,8\",\"7,9\"\n\"6,10\",\n",
        "| row | col |\n|----:|----:|\n| 8 | 8 |\n| 7 | 9 |\n| 6 | 10 |\n",
        "row,col/8,8/7,9/6,10",
        "time;row;col;note\n0,2;8;8;\n0,3;7;9;a, b\n1;6;10;\n",
        "note,row,col\n#1 here,8,8\n# a remark, only\nok,7,9 # good\n\"threat #2\",6,10\n",
        "| # | White | Black |\n|---|---|---|\n| 1 | 7,9 | 8,8 |\n| 2 | | 6,10 |\n",
        "col  row\n  8    8\n  9    7\n 10    6\n",
        "move\n8,8\n#1,1\n7,9\n6,10\n",
        "move,reply\nh8,i9\nj10,\n",
    ] {
        assert_eq!(moves(table), GAME, "{table}");
        assert_eq!(replay(table).unwrap().warnings, []);
    }
}

#[test]
fn under_gravity_a_table_gives_columns_or_points() {
    for table in ["move,column\n1,4\n2,4\n3,5\n", "row,col\n6,4\n5,4\n6,5\n"] {
        assert_eq!(
            moves_as(table, ReplayFlags { rule: Some(Rule::Gravity), ..default_flags() }),
            "6,4 5,4 6,5"
        );
    }
}

#[test]
fn columns_on_lines_of_their_own_are_not_taken_for_a_file_of_yixin() {
    let gravity = ReplayFlags { rule: Some(Rule::Gravity), ..default_flags() };
    assert_eq!(moves_as("1\n2\n3\n4 5\n", gravity), "6,1 6,2 6,3 6,4 6,5");
}

#[test]
fn a_title_is_skipped_with_a_warning_unless_it_may_be_a_move() {
    for (title, quoted) in
        [("Final 2024,\n,\nrow,col", "`Final 2024`"), ("Zeile;Spalte", "`Zeile;Spalte`")]
    {
        let table = format!("{title}\n8,8\n7,9\n6,10\n");
        assert_eq!(moves(&table), GAME);
        assert!(replay(&table).unwrap().warnings[0].to_string().contains(quoted));
    }
    for text in ["hB\ni9", "l,z\n7,9", "about 8,8\n7,9", "two words"] {
        assert_eq!(replay(text).unwrap_err().line(), 1, "{text}");
    }
}

#[test]
fn a_table_that_has_lost_or_gained_something_is_refused_at_that_row() {
    for (table, cause) in [
        ("row,col\n8,8\n,\n6,10", "a move is missing"),
        ("row,col,note\n8,8,\n,,good\n6,10,", "a move is missing"),
        ("row,col\n8,8\n,9\n6,10", "lacks a number"),
        ("row,col\n8,8\nNaN,9\n6,10", "has `NaN`"),
        ("row,col\n8,8\n7 9,\n6,10", "should hold one number"),
        ("row,col\n8,8\n7,9,1\n6,10", "no name in the heading"),
        ("row,col\n8,8\n7.5,9\n6,10", "expected the column"),
        ("row,col\n8,8\n\"#N/A\",\"9\"\n6,10", "spreadsheet error"),
        ("row,col\n8,8\n\"7,9\n6,10", "not closed"),
        ("move,row,col\n1,8,8\n3,6,10", "move 3 follows move 1"),
        ("player,move\nX,h8\nX,j10", "it is O's turn"),
        ("game,move\n1,h8\n2,h8", "another game"),
        ("black,white\nh8,i9\n,a1\nb1,c1", "a move is missing"),
        ("8,8\n7,9\n3,6,10", "a heading such as"),
    ] {
        let error = replay(table).unwrap_err();
        assert!(error.line() == 3 && error.cause().contains(cause), "{table}: {error}");
    }
    assert!(replay("row,col,row,col\n1,1,2,2").unwrap_err().cause().contains("same coordinate"));
    assert!(replay("O,X\nh8,i9").unwrap_err().cause().contains("--first"));
}
