//! Tests how the proof checker parses text: what it tolerates, what it rejects, and its limits.

use std::io::{self, Read};

use inarow::{Verdict, verify};

use super::{check, proof_text};

const PROOF: &str = "\
inarow-proof 1
game 3 in-a-row 3
first X
row XO.
row ...
row ...
to-move X
claim X WINS
symmetry 1 2 3 4 5 6 7 8 9
strategy X wins 1
1 play 7>2
2 replies 4>3@1
3 play 5
4 potential
end
";

/// Verifies a proof that must be rejected, and returns a flag and the error message. The flag is
/// true if the proof was found to be wrong, and false if it could not be checked.
fn refusal(source: impl Read) -> (bool, String) {
    let error = verify(source).unwrap_err();
    assert!(error.to_string().starts_with(&format!("{}: ", error.line())));
    (error.is_wrong(), error.to_string())
}

/// For each `(from, to, message)` in `edits`, replaces `from` with `to` in a valid proof. Asserts
/// that the checker rejects the result with an error that starts with `message`. `is_wrong` says
/// whether the error must call the proof wrong, or say that it could not be checked.
fn assert_refused(is_wrong: bool, edits: &[(&str, &str, &str)]) {
    for &(from, to, message) in edits {
        let (wrong, text) = refusal(PROOF.replacen(from, to, 1).as_bytes());
        assert!(wrong == is_wrong && text.starts_with(message), "{to}: {wrong} {text}");
    }
}

#[test]
fn line_ends_blanks_and_encodings_are_no_faults() {
    let utf16 = format!("\u{FEFF}{PROOF}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        PROOF.to_owned(),
        PROOF.replace('\n', "\r"),
        PROOF.replace('\n', " \t\r\n\r\n"),
        format!("\u{FEFF}\n{PROOF} \n\n  "),
        PROOF.trim_end().to_owned(),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let proved = verify(&bytes[..]).unwrap();
        assert_eq!((proved.value, proved.steps), (Verdict::XWins, 4));
    }
}

#[test]
fn each_kind_of_line_end_counts_as_one() {
    for (end, line) in [("\n", 13), ("\r", 13), ("\r\n", 13), ("\n\r", 25)] {
        let text = PROOF.replace("play 5", "play 2").replace('\n', end);
        assert_eq!(verify(text.as_bytes()).unwrap_err().line(), line);
    }
}

#[test]
fn a_line_that_the_format_does_not_know_makes_it_no_proof() {
    assert_refused(
        false,
        &[
            (PROOF, "", "1: this is no proof"),
            (PROOF, "XO./.../...", "1: this is no proof"),
            ("proof 1", "proof 4", "1: unknown version `4`"),
            ("in-a-row 3", "in-a-row", "2: expected a valid `game` line"),
            ("in-a-row 3", "morris 3", "2: expected a valid `game` line"),
            ("first X", "first x", "3: expected a valid `first` line"),
            ("row XO.", "row XO-", "4: expected a valid `row` line"),
            ("to-move X", "to move X", "7: expected a valid `to-move` line, found `to move X`"),
            ("X WINS", "X WINS!", "8: expected a valid `claim` line"),
            ("8 9", "8  9", "9: expected a valid `symmetry` line"),
            ("X wins 1", "X draws 1", "10: expected a valid `strategy` line"),
            ("X wins 1", "X wins 1 2", "10: expected a valid `strategy` line"),
            ("7>2", "7>0", "11: `play 7>0` is not written as the format says"),
            ("7>2", "07>2", "11: `play 07>2` is not written"),
            ("7>2", "+7>2", "11: `play +7>2` is not written"),
            ("7>2", "7>>2", "11: `play 7>>2` is not written"),
            ("4>3@1", "4", "12: `replies 4` is not written"),
            ("4>3@1", "pass>3", "12: `replies pass>3` is not written"),
            ("4>3@1", "4>3@", "12: `replies 4>3@` is not written"),
            ("play 5", "play 5 junk", "13: `play 5 junk` is not written"),
            ("play 5", "play 5>junk", "13: `play 5>junk` is not written"),
            ("potential", "potential junk", "14: `potential junk` is not written"),
            ("potential", "pairs 1", "14: `pairs 1` is not written"),
            ("potential", "\u{1b}[31m", "14: `\\u{1b}[31m` is not written"),
            ("end\n", "junk\nend\n", "15: expected step 5 or `end`, found `junk`"),
            ("end\n", "end junk\n", "15: expected step 5 or `end`, found `end junk`"),
            ("end\n", "end\n\nend\n", "17: `end` stands after `end`"),
        ],
    );
}

#[test]
fn only_version_3_has_lifts() {
    let lifting = |step: &str| {
        super::proof_text(
            "1x4 in-a-row 3 | XX.O | X",
            &format!("claim X WINS; strategy X wins 1; 1 {step}; 2 play 3"),
        )
    };
    assert!(verify(lifting("lift 4>2").as_bytes()).is_ok());
    let misspelt = ["lift 4", "lift 4>>2", "lift 0>2", "lift 4>2 2"].map(lifting);
    let too_early = (lifting("lift 4>2").replace("proof 3", "proof 2"), "needs a later version");
    for (text, fault) in
        misspelt.map(|text| (text, "is not written")).into_iter().chain([too_early])
    {
        let error = verify(text.as_bytes()).unwrap_err();
        let message = error.to_string();
        assert!(!error.is_wrong() && message.starts_with("9: `lift "), "{message}");
        assert!(message.contains(fault), "{message}");
    }
}

#[test]
fn version_1_has_nothing_of_version_2() {
    assert_refused(
        false,
        &[
            ("in-a-row", "gravity", "2: expected a valid `game` line"),
            ("in-a-row", "standard", "2: expected a valid `game` line"),
            ("in-a-row", "caro", "2: expected a valid `game` line"),
            ("3 in-a-row 3", "3 renju 5", "2: expected a valid `game` line"),
            ("potential", "follow-up", "14: `follow-up` needs a later version"),
            ("potential", "no-move", "14: `no-move` needs a later version"),
        ],
    );
    assert_refused(true, &[("first X\n", "first X\nas-is\n", "4: expected a valid `row` line")]);
}

#[test]
fn a_missing_line_makes_it_incomplete() {
    assert_refused(
        true,
        &[
            ("first X\n", "", "3: expected a valid `first` line, found `row XO.`"),
            ("row ...\n", "", "6: expected a valid `row` line, found `to-move X`"),
            ("3 play 5\n", "", "13: expected step 3 or `end`, found `4 potential`"),
        ],
    );
}

#[test]
fn a_proof_that_is_cut_off_anywhere_is_incomplete() {
    for length in "inarow-proof 1".len()..PROOF.trim_end().len() {
        let (is_wrong, message) = refusal(&PROOF.as_bytes()[..length]);
        assert!(is_wrong, "{length}: {message}");
    }
}

#[test]
fn the_starter_is_read() {
    let position = "1x3 in-a-row 2 | O.. | X | reached";
    let argument =
        "claim DRAW; strategy X holds 1; strategy O holds 2; 1 play 2>3; 2 pairs 2-3; 3 pairs";
    let text = proof_text(position, argument).replace("first X", "first O");
    assert_eq!(verify(text.as_bytes()).unwrap().value, Verdict::Draw);
}

#[test]
fn a_failed_read_and_bytes_that_are_no_text_leave_it_unchecked() {
    let folder = std::fs::File::open("fixtures").unwrap();
    assert!(!refusal(PROOF.as_bytes().chain(folder)).0);
    let not_text = refusal(PROOF.as_bytes().chain(&b"\xff"[..]));
    assert_eq!(not_text, (false, "1: the proof is not UTF-8".to_owned()));
}

#[test]
fn an_endless_input_is_refused() {
    assert_eq!(
        refusal(io::repeat(b'\n')).1,
        "1: this is no proof: expected `inarow-proof` and a version"
    );
    let endless = refusal(PROOF.as_bytes().chain(io::repeat(b'\n')));
    assert_eq!(endless, (false, "1: the proof is longer than 536870912 bytes".to_owned()));
}

#[test]
fn only_a_board_in_progress_is_limited_to_1024_cells() {
    let strip = |start: &str, cells: usize, mover: &str| {
        format!("1x{cells} in-a-row 2 | {start:.<cells$} | {mover}")
    };
    let win = "claim X WINS; strategy X wins 1; 1 play 2";
    assert!(check(&strip("X", 1024, "X"), win).is_ok());
    assert!(check(&strip("XX", 1025, "nobody"), "claim X WINS").is_ok());
    let error = check(&strip("X", 1025, "X"), win).unwrap_err();
    assert_eq!(
        (error.is_wrong(), &*error.to_string()),
        (false, "5: the board has over 1024 cells")
    );
}

#[test]
fn a_list_may_have_an_item_for_each_cell_and_a_pass() {
    let with_replies =
        |count| PROOF.replace("potential", &format!("replies{}", " 1>1".repeat(count)));
    assert!(verify(with_replies(1025).as_bytes()).is_ok());
    assert!(!refusal(with_replies(1026).as_bytes()).0);
}

#[test]
fn there_may_be_4096_symmetries() {
    let line = "symmetry 1 2 3 4 5 6 7 8 9\n";
    assert!(verify(PROOF.replace(line, &line.repeat(4096)).as_bytes()).is_ok());
    let refused = refusal(PROOF.replace(line, &line.repeat(4097)).as_bytes());
    assert_eq!(refused, (false, "4105: there are over 4096 symmetries".to_owned()));
}

/// Checks that a proof 100,000 steps deep does not overflow the stack. The proof moves morris
/// stones back and forth, and only its last step is invalid, so the checker has to follow it to the
/// end.
#[test]
fn a_deep_proof_needs_no_deep_stack() {
    const DEPTH: usize = 100_000;
    let moves = ["play 1-2", "replies 9-8", "play 2-1", "replies 8-9"].iter().cycle();
    let steps =
        moves.zip(1..DEPTH).map(|(step, number)| format!("{number} {step}>{}; ", number + 1));
    let argument =
        format!("claim X WINS; strategy X wins 1; {}{DEPTH} no-move", String::from_iter(steps));
    let error = check("3 morris-adjacent | X.O/OXX/..O | X", &argument).unwrap_err();
    assert_eq!(error.line(), DEPTH + 10, "{error}");
}
