//! Tests game records as websites and archives publish them: PGN, recorded results, passes, and
//! files in which some games are unreadable.

use inarow::{Player, Replay, Replays, Rule, VariantOptions, Verdict};

use crate::records::{ReplayFlags, default_flags, moves, moves_as, replay, replays};
use crate::saved::every_way_saved;
use crate::transcript::Chunked;

const PGN: &str = include_str!("../../fixtures/archives/playok.pgn");

fn pgn(game_type: &str, moves: &str) -> String {
    format!("[Event \"?\"]\n[GameType \"{game_type}\"]\n\n{moves}\n\n")
}

#[test]
fn pgn_reads_alike_however_it_is_saved_and_wrapped() {
    let game = "12,4 5,11 11,5 6,11 10,6 13,3 9,7 7,11 8,8";
    let two = format!(
        "{PGN}\n{}",
        PGN.replace(" 3. ", " 3.\n").replace("PlayOK", "a/b \\\"c\\\" #1 [2]")
    );
    for (name, saved) in every_way_saved(&two) {
        if !["slashes", "mixed", "comments", "blanks"].iter().any(|it| name.contains(it)) {
            assert_eq!(moves(saved), format!("{game} | {game}"), "{name}");
        }
    }
    assert_eq!(moves(PGN.replace('\n', " ")), game);
    let variant = replay(pgn("61,19", "1. a1 *")).unwrap().position.variant().to_string();
    assert_eq!(variant, "19×19, 5 in a row, standard");
}

/// Checks that a PGN score names the right winner after a swap opening, in which the players choose
/// their colours during the game. `1-0` means that the player who moved first won, with either
/// colour. A choice of colour is recorded as `white` or `black` in place of a move.
#[test]
fn a_score_names_a_player_whose_colour_the_swap_decides() {
    let (x, o) = (Some(Verdict::XWins), Some(Verdict::OWins));
    for (game_type, opening, stones, first_seat_wins, second_seat_wins) in [
        ("61,15", "1. a1 b1 2. c1 white 3. -- d1", 4, x, o),
        ("61,15", "1. a1 b1 2. c1 black 3. d1", 4, o, x),
        ("61,15", "1. a1 b1 2. c1 d1 3. e1 -- 4. black f1", 6, x, o),
        ("61,15", "1. a1 b1 2. c1 d1 3. e1 -- 4. white -- 5. f1", 6, o, x),
        ("61,15", "1. a1 b1 2. c1 white 3. -- d1 4. -- e1", 5, x, o),
        ("61,15", "1. a1 b1 2. c1", 3, None, None),
        ("60,15", "1. a1 b1 2. c1", 3, x, o),
    ] {
        for (score, recorded) in [
            ("1-0", first_seat_wins),
            ("0-1", second_seat_wins),
            ("1/2-1/2", Some(Verdict::Draw)),
            ("*", None),
        ] {
            let game = replay(pgn(game_type, &format!("{opening} {score}"))).unwrap();
            let turns = game.position.turns().map(Option::unwrap).count();
            assert_eq!((turns, game.recorded), (stones, recorded), "{opening} {score}");
        }
    }
}

#[test]
fn a_pgn_of_another_game_needs_a_rule_and_one_cut_short_gets_a_warning() {
    let other = pgn("40", "1. f5 d6 1-0");
    assert!(replay(&other).unwrap_err().cause().contains("--rule"));
    assert_eq!(
        moves_as(&other, ReplayFlags { rule: Some(Rule::Freestyle), ..default_flags() }),
        "11,6 10,4"
    );
    let cut = replay(PGN.replace(" 6. h8 1-0", "")).unwrap();
    assert!(
        cut.warnings[0].to_string().contains("cut short") && cut.recorded == Some(Verdict::XWins)
    );
    assert!(replay(PGN).unwrap().warnings.is_empty());
    assert!(
        replay("[Event \"?\"]\n1. e4 e5 *").unwrap().warnings[0].to_string().contains("--rule")
    );
    let games =
        replays("[Event \"a\"]\n[Round \"1\"]\n\n[Event \"b\"]\n1. h8 *", default_flags()).unwrap();
    assert_eq!(Vec::from_iter(games.iter().map(|it| it.length)), [0, 1]);
}

#[test]
fn a_record_states_its_result_by_colours() {
    let lines = "black h8\nWhite h8\ndraw h8\nunknown h8\nh8\n1. h8 0-1\n";
    let recorded = |text: &str, flags| {
        let games = replays(text, flags).unwrap();
        Vec::from_iter(games.iter().map(|it| it.recorded.map_or("-", Verdict::as_str))).join(";")
    };
    let by_lines = ReplayFlags { lines: true, ..default_flags() };
    assert_eq!(recorded(lines, by_lines), "X WINS;O WINS;DRAW;-;-;O WINS");
    assert_eq!(recorded("moves,winner\nh8 i9,white\nh8,\nh8,1-0", by_lines), "O WINS;-;X WINS");
    assert_eq!(replays("moves,winner\nh8,me", by_lines).unwrap()[0].warnings.len(), 1);
    let in_gbk = replay(b"(;RE[\xB0\xD7\xCA\xA4]CA[gb2312];B[aa])").unwrap();
    assert_eq!(in_gbk.recorded, Some(Verdict::OWins));
    let sgf = "(;RE[B+R];B[aa])(;RE[W+];B[aa])(;RE[0];B[aa])(;RE[?];B[aa])(;RE[B+];W[aa])(;RE[白胜];B[aa])";
    assert_eq!(recorded(sgf, default_flags()), "X WINS;O WINS;DRAW;-;X WINS;O WINS");
    assert_eq!(recorded("Piskvorky 9x9, 1:1, 0\n1,1,0\n-1\n2,Standard\n", default_flags()), "-");
    assert!(replay("black h8 i9").unwrap_err().cause().ends_with("add --lines"));
}

#[test]
fn after_a_pass_the_other_side_moves() {
    for record in [
        "h8 -- h9 -- h10 pass h11 PASS h12",
        "8 8\npass\n7 8\n--\n6 8\n--\n5 8\n--\n4 8",
        "1. h8 pass 2. h9 pass 3. h10 pass 4. h11 pass 5. h12 1-0",
        "row,col\n8,8\n--,--\n7,8\npass,\n6,8\nPASS,Pass\n5,8\n--,\n4,8",
        r#"["h8","pass","h9","--","h10","PASS","h11","pass","h12"]"#,
        "(;B[hh];W[];B[hg];W[tt];B[hf];W[pass];B[he];W[];B[hd];W[])",
    ] {
        let Replay { mut position, illegal: None, .. } = replay(record).unwrap() else { panic!() };
        assert_eq!(position.board().to_string().matches('X').count(), 5, "{record}");
        assert_eq!([position.verdict(), position.judgment().verdict()], [Verdict::XWins; 2]);
        assert_eq!(position.turns().position(|it| it.is_none()), Some(1));
        assert_eq!(position.turns().count(), 9, "{record}");
        // `undo` takes back a move together with any passes that followed it.
        let movers = [(); 2].map(|()| position.undo().and(position.to_move()));
        assert_eq!((movers, position.turns().count()), ([Some(Player::X); 2], 6));
    }
    assert_eq!(replay("h8 -- h8").unwrap().illegal.unwrap().number, 3);
    assert_eq!(replay("-- h8").unwrap().position.board().to_string().matches('O').count(), 1);
    for ambiguous in ["h8--h9", "8,8\n--,--\n7,9", "8,8\n--,9"] {
        assert!(replay(ambiguous).is_err(), "{ambiguous}");
    }
}

#[test]
fn until_stops_the_play_and_not_the_reading() {
    let until = |text: &str, moves| {
        let mut games = Replays::new(text.as_bytes(), VariantOptions::default()).until(moves);
        games
            .next()
            .unwrap()
            .map(|it| (it.position.turns().count(), it.illegal.is_some(), it.length))
    };
    assert_eq!(
        [0, 2, 3, 9].map(|moves| until("h8 -- h8", moves).unwrap()),
        [(0, false, 3), (2, false, 3), (2, true, 3), (2, true, 3)]
    );
    assert!(until("h8 i9 ??", 1).is_err());
}

/// Reads `text` as with `--keep-going`, and returns a string with each game's number of moves, or
/// `?` for a game that cannot be read.
fn lengths(text: &str, one_a_line: bool) -> String {
    let games = Replays::new(Chunked::new(text.as_bytes(), &[1, 3]), VariantOptions::default());
    let games = if one_a_line { games.one_game_a_line() } else { games }.keeping_going();
    games.take(9).map(|game| game.map_or("?".to_owned(), |it| it.length.to_string())).collect()
}

#[test]
fn a_bad_game_costs_only_itself_when_the_reading_keeps_going() {
    let check = |good: &str, bad_games: &[&str], one_a_line| {
        for bad in bad_games {
            let text = format!("{good}\n{bad}\n{good}\n{bad}\n{bad}\n{good}\n");
            assert_eq!(lengths(&text, one_a_line), "2?2??2", "{bad}");
        }
    };
    let long = "h8".repeat(600_000);
    check("h8 i9", &["h8 ?? i9", "#N/A", "h8,,i9", "\"h8 i9", "1. h8 3. i9", &long], true);
    check(
        "[Event \"?\"]\n[Round \"1\"]\n\n1. h8 i9 *",
        &[
            "[Event \"?\"]\n\n1. h8 ??\n2. a1 *",
            "[Event \"?\n[Round \"1\"]\n\n1. h8 *",
            "[GameType \"7\"]\n[Round \"1\"]\n1. h8 *",
        ],
        false,
    );
    check(
        "(;GM[4];B[aa];W[bb])",
        &[
            "(;GM[1];B[aa](;W[bb])(;W[cc]C[(\\]]))",
            "(;GM[4];B[aa];B[bb])",
            "(;GM[4];B[aa];W[bb]",
            "(;SZ[9];B[aa]!)",
        ],
        false,
    );
    assert_eq!(lengths("(;B[aa])(;B[a];W[bb](;B[cc]))(;B[aa])", false), "1?1");
    check("[[1,1],[2,2]]", &["[[1,1],null,[2,2]]", "[[1,1],[2", "[\n[1,x],\n[2,2]\n]"], false);
    assert_eq!(lengths("[Event \"?\"]\n\"[x]\n[Event \"?\"]\n1. h8 *", false), "?1");
    assert_eq!(lengths("[[1,1],x,[2,2],[3,3]] [[1,1]]", false), "?1");
    assert_eq!(lengths(r#"["h8","??"] ["h8"] ["i9"]"#, false), "?11");
    assert_eq!(lengths("[Event \"?\"]\n1. ?? *\n [Event \"?\"]\n1. h8 *", false), "?1");
    check(
        "Piskvorky 9x9\n1,1,0\n2,2,0",
        &["Piskvorky 9x9\n1,1,0\nl,2,5\n3,3,0", "Piskvorky 0x9\n1,1,0"],
        false,
    );
    let saved = "# inarow replay --size 3 -m 3 --first x\n1 1\n2 2";
    check(saved, &["# inarow replay --size 3\n1\n2 2", "# inarow replay --size three\n1 1"], false);
    // In these inputs the error affects the whole file, so reading cannot resume at a later game.
    for (text, one_a_line) in
        [("h8\n??\ni9", false), ("<xml>\n<a>", true), ("# inarow replay -m 0\nh8\nh8", true)]
    {
        assert_eq!(lengths(text, one_a_line), "?", "{text}");
    }
}

#[test]
fn a_saved_game_takes_from_its_first_line_what_the_user_leaves_open() {
    let game = |flags: &str, change: fn(&mut VariantOptions)| {
        let (text, mut options) =
            (format!("# inarow replay {flags}\n1 1\n"), VariantOptions::default());
        change(&mut options);
        let position = Replays::new(text.as_bytes(), options).next().unwrap().unwrap().position;
        format!("{}, {}", position.variant(), position.variant().rules().first())
    };
    let flags = "--size 7 -m 4 --rule caro --first o";
    assert_eq!(game(flags, |_| {}), "7×7, 4 in a row, caro, O");
    assert_eq!(game(flags, |it| it.win_length = Some(3)), "7×7, 3 in a row, caro, O");
    assert_eq!(game(flags, |it| it.rule = Some(Rule::Renju)), "7×7, 5 in a row, renju, O");
    assert_eq!(game(flags, |it| it.shape = "L4".parse().ok()), "7×7, shape L4, O");
    assert_eq!(game("--size 4 -m3", |_| {}), "4×4, 3 in a row, X");
    assert_eq!(game("--size=4 --shape tippy --explain FILE", |_| {}), "4×4, shape Z4, X");
    assert_eq!(game("--size 4 --shape tippy", |it| it.win_length = Some(3)), "4×4, 3 in a row, X");

    let saved = include_str!("../../fixtures/archives/saved-game.txt");
    for (name, saved) in every_way_saved(saved) {
        // A saved game must start with its `# inarow replay` line. Skip the copies of the file with
        // added comments, which can displace that line. Also skip the copy with `/` for line ends,
        // since a `#` comment does not end at `/`.
        if !["slashes", "comment"].iter().any(|it| name.contains(it)) {
            assert_eq!(replay(saved).unwrap().position.verdict(), Verdict::XWins, "{name}");
        }
    }
    // If the file does not start with a `# inarow replay` line, a later one is an ordinary comment.
    assert_eq!(moves("h8\n# inarow replay --size 3\ni9"), "8,8 7,9");
}

#[test]
fn sgf_is_decoded_by_its_label() {
    // In each of these multi-byte characters, the second byte is the ASCII code of `\` or `]`.
    for (label, characters) in [
        ("Shift_JIS", [&b"\x94\x5C"[..], b"\x8D\x5D"]),
        ("gb2312", [b"\x81\x5C", b"\x81\x5D"]),
        ("CP936", [b"\x81\x5C", b"\x81\x5D"]),
        ("Big5", [b"\xA5\x5C", b"\xA5\x5D"]),
        ("ISO-2022-JP", [b"\x1B$B\x30\x5C\x1B(B", b"\x1B$B\x30\x5D\x1B(B"]),
    ] {
        for text in characters {
            let label = format!("CA[{label}]");
            let parts = [
                b"(;PB[",
                text,
                b"]",
                label.as_bytes(),
                b";B[hh]C[",
                text,
                b"\\]",
                text,
                b"];W[aa]C[",
                text,
                b"])",
            ];
            assert_eq!(moves(parts.concat()), "8,8 1,1", "{label}");
        }
    }
    // In each record, `\]` is an escaped bracket, so `W[aa]` is part of the SGF comment. Wrongly
    // guessing Shift JIS would end the comment at `\]`, and read a second move.
    for record in [
        &b"(;CA[UTF-8];B[hh]C[\xC3\xA9\\];W[aa])"[..],
        b"(;B[hh]C[\xC3\xA9\\];W[aa])",
        b"(;CA[latin1];B[hh]C[\xE9\\];W[aa])",
        b"(;B[hh]C[e\\];W[aa])",
    ] {
        let game = replay(record).unwrap();
        assert_eq!((game.length, game.warnings.len()), (1, 1));
    }
    // An SGF file's `CA` property names its encoding, but may be wrong, since an editor can convert
    // the file without updating the property. Such a file must still be read.
    assert_eq!(moves("(;CA[gb2312];B[hh]C[好];W[aa])"), "8,8 1,1");
    assert_eq!(moves(b"(;CA[UTF-8];B[hh]C[\xBA\xC3];W[aa])"), "8,8 1,1");
}

#[test]
fn sgf_of_another_game_is_read_only_under_a_rule() {
    for record in ["(;GM[1];B[aa])", "(;GM[5]RU[RIF];B[aa])", "(;KM[6.5];B[aa])"] {
        assert!(replay(record).unwrap_err().cause().contains("--rule"), "{record}");
        assert_eq!(
            moves_as(record, ReplayFlags { rule: Some(Rule::Freestyle), ..default_flags() }),
            "1,1"
        );
    }
    for record in ["(;KM[6.5]GM[4];B[aa])", "(;KM[0.0];B[aa])", "(;KM[5]RU[RIF]5A[gg][hh];B[aa])"] {
        assert_eq!(moves(record), "1,1", "{record}");
    }
    for name in
        ["RIF", "RIF rule", "Yamaguchi", "Soosyrv-8", "Taraguchi-10", "Tarannikov", "Sakata"]
    {
        assert_eq!(
            replay(format!("(;RU[{name}])")).unwrap().position.variant().rule(),
            Rule::Renju
        );
    }
}
