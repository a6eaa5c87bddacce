//! Tests that damage to a game record never makes the reader drop a move silently.

use crate::records::{moves, replay};

#[test]
fn no_damaged_row_is_passed_over() {
    let damage = [
        "#ERROR!",
        "#SPILL!",
        "#NV",
        "#NV;#NV",
        "####,####",
        "####;8",
        "####\t####",
        "#N/A #N/A",
        "#REF!,8,0",
        "#GETTING_DATA",
        "#ЗНАЧ!",
        "#¡VALOR!",
        "#7",
        "#7,j10",
        "#7,#7",
        "####,",
        "#N/A # lookup",
        "#N/A, retyped later",
        "#REF! oops",
        "#NV;#NV;X",
        "####,####,X",
        "####,#### # third move",
        ",#NV",
        ",",
        ";;",
        " , ",
    ];
    let remarks = [
        "#",
        "#TODO",
        "####",
        "# NV",
        "#nv",
        "#8,8",
        "#8 8",
        "#1 is X",
        "#OK then",
        "#OK 10s",
        "#NB 15x15 board",
        "#FYI 3 moves only",
        "#GO! at last",
        "#,row,col",
        "#X,Y",
        "#ROW,COL",
        "## A",
    ];
    for (before, after) in
        [("8,8", "7,9"), ("8 8", "7 9"), ("h8", "i9"), ("Piskvorky 15x15\n8,8,0", "9,7,0")]
    {
        for row in damage {
            let error = replay(format!("{before}\n{row}\n{after}\n")).unwrap_err();
            assert_eq!(error.line(), before.lines().count() as u64 + 1, "{row}");
        }
        for row in remarks {
            assert_eq!(moves(format!("{before}\n{row}\n{after}\n")), "8,8 7,9", "{row}");
        }
        assert_eq!(moves(format!("{before} #1\n{after}\n,\n,\n")), "8,8 7,9");
    }
    for record in [
        "h8,,i9",
        "h8,#NV,i9",
        "h8 #N/A i9",
        ",\n8,8",
        "8\t8\n\t\n7\t9",
        "8,8\n#NV",
        "h8\t#NV\ti9",
        "8,8 #NV 9,9",
        "h8,a1\nb1,\nl8,b2",
        "h8,a1\n,b1\nl8,b2",
        "h8,a1\nb1,####\nl8,b2",
        "h8\ta1\nb1\t\nl8\tb2",
        "h8\ta1\th9\t\th10",
        "h8\t\th9\ta2",
        "h8,a1,\nh9,,\nh10,a3,",
        "h8,a1,\n,a2,\nh10,a3,",
        ",h8,a1\n,,a2\n,h10,a3",
        ",a1\nh9,a2",
        "\ta1\nh9\ta2",
        "h8,\nh9,a2\nh10,a3",
        "h8 a1\nh9 #NV\nh10 a3",
        "h8 a1 h9 #WERT! h10 # X wins",
        "1. h8 a1 2. h9 #NV 3. h10 a3 *",
        "h8,#7\ni9,j10",
        "h8 #WERT!\ni9 j10",
        "h8,#7,i9",
        "black,white\nh8,#N/A",
    ] {
        assert!(replay(record).is_err(), "{record}");
    }
    for record in [
        "h8,i9,\nj8,\nk8",
        "h8,i9\nj8,k8,\n",
        "h8,\ni9,\nj8,\nk8,",
        ",h8,i9\n,j8,k8",
        "h8,i9,j8\nk8,,\n",
        "h8,\n,i9\nj8,\n,k8",
        "h8\t\ti9\nj8\tk8",
        "h8 i9 j8\nk8 #WIN",
        "8 8\t#NB\n7 9 #N/A\n8 10\n8 11",
        "score,row,col\n1,8,8\n#N/A,7,9\n#NV,8,10\n2,8,11",
        "row,col,score\n8,8,#DIV/0!\n7,9,1\n8,10,#NV\n8,11,2",
        "Piskvorky 15x15\n8,8,0\t#NB\n9,7,0\n10,8,0\n11,8,0",
        "h8\t#1\ni9,#2\nj8 #WIN!\nk8 #OK 10s",
    ] {
        assert_eq!(moves(record), "8,8 7,9 8,10 8,11", "{record}");
    }
}

#[test]
fn a_psq_that_is_cut_within_a_move_is_refused() {
    let record = "Piskvorky 20x20, 7:7, 0\n1,1,0\n12,14,350\n2,11,7\n";
    for (cut, _) in record.match_indices(|_| true).skip(30) {
        let last = record[..cut].rsplit('\n').next().unwrap();
        let is_whole = last.is_empty() || last.split(',').nth(2).is_some_and(|it| !it.is_empty());
        assert_eq!(replay(&record[..cut]).is_ok(), is_whole, "{last}");
    }
    for last in
        ["8\n", "2,\n", "8,x\n", "x,8\n", ",8,\n", "2,1\0\0\0\n", "Err:502,Err:502,Err:502\n"]
    {
        assert!(replay(format!("{record}{last}A.zip\n")).is_err(), "{last}");
    }
}
