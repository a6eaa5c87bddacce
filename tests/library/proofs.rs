//! The checker on proofs that were written by hand, and on spoilt ones.

use inarow::internals::Dice;
use inarow::{Morris, Position, Solver, Verdict, verify};

use crate::relatives::{lines, morris};
use crate::solver::proving;

/// X takes a corner and then the centre, which makes two threats.
const WIN: &str = "game 3 in-a-row 3/first X/row XO./row .../row .../to-move X/claim X WINS/\
    strategy X wins 1/1 play 7>2/2 replies 4>3/3 play 5/end";

const DRAW: &str = "game 1x4 in-a-row 3/first X/row ..../to-move X/claim DRAW/symmetry 4 3 2 1/\
    strategy X holds 1/strategy O holds 2/1 potential/2 replies 2>3 3>3@1/3 play 3>4/4 pairs/end";

const PAIRED: &str = "game 1x6 in-a-row 3/first X/row ....../to-move X/claim DRAW/\
    strategy X holds 1/strategy O holds 1/1 pairs 2-3 4-5/end";

/// This would answer only the replies that are far from X's stone.
const ZONED: &str = "game 1x9 in-a-row 3/first X/row ...X...../to-move O/claim X WINS/\
    strategy X wins 1/1 replies pass>>2/2 play 5/end";

fn check(lines: &str) -> Result<Verdict, (bool, String)> {
    let text = format!("inarow-proof 1\n{}\n", lines.replace('/', "\n"));
    verify(text.as_bytes())
        .map(|it| it.value)
        .map_err(|error| (error.is_wrong(), error.to_string()))
}

#[test]
fn proofs_written_by_hand_are_valid() {
    assert_eq!(
        [WIN, DRAW, PAIRED].map(check),
        [Verdict::XWins, Verdict::Draw, Verdict::Draw].map(Ok)
    );
}

#[test]
fn the_stored_proofs_of_version_1_are_valid() {
    for (text, value) in [
        (include_str!("../../fixtures/proofs/draw-v1.proof"), Verdict::Draw),
        (include_str!("../../fixtures/proofs/win-v1.proof"), Verdict::XWins),
        (include_str!("../../fixtures/proofs/morris-v1.proof"), Verdict::XWins),
    ] {
        assert_eq!(verify(text.as_bytes()).unwrap().value, value);
        assert_eq!(
            verify(format!("\u{FEFF}{}", text.replace('\n', "\r\n")).as_bytes()).unwrap().value,
            value
        );
    }
}

#[test]
fn each_way_to_spoil_a_proof_is_rejected_with_its_place() {
    for (proof, from, to, message) in [
        (WIN, "replies 4>3", "replies", "11: the reply 4 has no answer"),
        (WIN, "play 5", "play 3", "12: the reply 5 has no answer"),
        (WIN, "play 5", "play 2", "12: `2` is no legal move here"),
        (WIN, "play 5", "potential", "12: `potential` is no step here"),
        (WIN, "4>3", "4>1", "11: the link `1` leads to a step about another position"),
        (WIN, "4>3", "4>9", "11: the link `9` names no step"),
        (WIN, "claim X WINS", "claim O WINS", "9: the claim has no use for this strategy"),
        (WIN, "claim X WINS", "claim DRAW", "9: the claim has no use for this strategy"),
        (WIN, "row XO./row ...", "row X../row .O.", "12: `5` is no legal move here"),
        (WIN, "row XO.", "row XX.", "6: no game reaches the board: too-many-x"),
        (WIN, "to-move X", "to-move O", "7: O cannot be the side to move"),
        (WIN, "/end", "", "13: the proof is cut off"),
        (DRAW, " 2>3 3>3@1", "", "11: the reply 1 has no answer"),
        (DRAW, "4 3 2 1", "1 3 2 2", "7: this is no permutation of the cells"),
        (DRAW, "4 3 2 1", "2 1 3 4", "7: this permutation does not take goals to goals"),
        (DRAW, "3>3@1", "3>3", "11: the link `3` leads to a step about another position"),
        (DRAW, "2>3 ", "2>>3 ", "11: `>>` is only for a win"),
        (PAIRED, "2-3 4-5", "2-3 3-4 4-5", "9: cell 3 is not free, or is in the pairs twice"),
        (PAIRED, "2-3 4-5", "2-3 5-6", "9: the goal of the cells 3 to 5 holds no pair"),
        (PAIRED, "pairs 2-3 4-5", "potential", "9: the potential is too high"),
        (ZONED, "", "", "8: the reply 3 has no answer"),
    ] {
        let result = check(&proof.replacen(from, to, 1));
        assert!(
            result.as_ref().is_err_and(|(is_wrong, text)| *is_wrong && text.starts_with(message)),
            "{to}: {result:?}"
        );
    }
}

#[test]
fn a_cycle_proves_a_draw_and_no_win() {
    let proof = Solver::new()
        .solve(&Position::new(morris(Morris::Anywhere).0), &proving())
        .unwrap()
        .proof
        .unwrap()
        .to_string();
    assert_eq!(verify(proof.as_bytes()).unwrap().value, Verdict::Draw);
    let spoilt = as_win_of_x(&proof);
    assert!(verify(spoilt.as_bytes()).unwrap_err().to_string().contains("closes a cycle"));
}

#[test]
fn what_is_no_proof_or_passes_a_limit_is_not_called_wrong() {
    let wide =
        format!("inarow-proof 1\ngame 1x1025 in-a-row 3\nfirst X\nrow {}\n", ".".repeat(1025));
    for text in ["", "inarow-proof 3\n", "XO./.../...", &wide] {
        assert!(!verify(text.as_bytes()).unwrap_err().is_wrong(), "{text}");
    }
}

/// 3×3 is a draw, and no edit of a proof may show otherwise.
#[test]
fn no_edit_of_a_proof_makes_a_false_claim_pass() {
    let dice = &mut Dice::new(21);
    let proof = Solver::new()
        .solve(&Position::new(lines(&[3, 3], 3).0), &proving())
        .unwrap()
        .proof
        .unwrap()
        .to_string();
    let proof = as_win_of_x(&proof);
    let start = proof.find("\n1 ").unwrap();
    for _ in 0..3000 {
        let mut text = proof.clone().into_bytes();
        for _ in 0..dice.within(1..=4) {
            let at = dice.within(start..=text.len() - 1);
            text[at] = dice.pick(b"123456789> @");
        }
        assert!(verify(&text[..]).is_err());
    }
}

/// The proof of a draw, with the claim that X wins by the strategy with which it holds.
fn as_win_of_x(proof: &str) -> String {
    let lines = proof.lines().filter(|line| !line.starts_with("strategy O"));
    let text: String = lines.map(|line| format!("{line}\n")).collect();
    text.replace("claim DRAW", "claim X WINS").replace("X holds", "X wins")
}
