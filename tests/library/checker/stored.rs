//! Tests the proof checker on complete proofs written by the solver. The proofs stored in
//! `fixtures/proofs` must stay valid in every later release.

use inarow::{Morris, Position, Solver, Verdict, verify};

use crate::relatives::morris;
use crate::solver::proof_request;

fn assert_valid(proofs: &[(&str, Verdict)], version: u8) {
    for &(text, value) in proofs {
        assert!(text.starts_with(&format!("inarow-proof {version}\n")));
        assert_eq!(verify(text.as_bytes()).unwrap().value, value);
    }
}

#[test]
fn the_stored_proofs_of_version_1_are_valid() {
    let proofs = [
        (include_str!("../../../fixtures/proofs/draw-v1.proof"), Verdict::Draw),
        (include_str!("../../../fixtures/proofs/win-v1.proof"), Verdict::XWins),
        (include_str!("../../../fixtures/proofs/morris-v1.proof"), Verdict::XWins),
    ];
    assert_valid(&proofs, 1);
}

#[test]
fn the_stored_proofs_of_version_2_are_valid() {
    let proofs = [
        (include_str!("../../../fixtures/proofs/gravity-v2.proof"), Verdict::Draw),
        (include_str!("../../../fixtures/proofs/standard-v2.proof"), Verdict::XWins),
        (include_str!("../../../fixtures/proofs/caro-v2.proof"), Verdict::XWins),
        (include_str!("../../../fixtures/proofs/renju-v2.proof"), Verdict::OWins),
    ];
    assert_valid(&proofs, 2);
}

#[test]
fn the_stored_proof_of_version_3_is_valid() {
    assert_valid(&[(include_str!("../../../fixtures/proofs/lift-v3.proof"), Verdict::XWins)], 3);
}

#[test]
fn a_cycle_proves_a_draw_and_no_win() {
    let empty = Position::new(morris(Morris::Anywhere).0);
    let draw = Solver::new().solve(&empty, &proof_request()).unwrap().proof.unwrap().to_string();
    assert_eq!(verify(draw.as_bytes()).unwrap().value, Verdict::Draw);
    let lines = draw.lines().filter(|line| !line.starts_with("strategy O"));
    let text: String = lines.map(|line| format!("{line}\n")).collect();
    let text = text.replace("claim DRAW", "claim X WINS").replace("X holds", "X wins");
    let error = verify(text.as_bytes()).unwrap_err();
    assert!(error.is_wrong() && error.to_string().contains("closes a cycle"), "{error}");
}
