//! Tests of the proof checker. All except those in the module `forged` are fast enough to run under
//! `cargo mutants`.

mod conditions;
mod forged;
mod rules;
mod stored;
mod text;

pub use forged::heading;
use inarow::{ProofError, Verdict, verify};

/// Expands a test's shorthand into a version 3 proof.
///
/// `position` has fields separated by ` | `: the game, the rows, the side to move or `nobody`, and
/// optionally `reached`, which omits the `as-is` line. `argument` is the text from the claim to the
/// last step, with `; ` for a line end.
fn proof_text(position: &str, argument: &str) -> String {
    let parts = Vec::from_iter(position.split(" | "));
    let as_is = if parts.get(3) == Some(&"reached") { "" } else { "as-is\n" };
    let rows: String = parts[1].split('/').map(|row| format!("row {row}\n")).collect();
    let turn = if parts[2] == "nobody" { String::new() } else { format!("to-move {}\n", parts[2]) };
    let argument = argument.replace("; ", "\n");
    format!("inarow-proof 3\ngame {}\nfirst X\n{as_is}{rows}{turn}{argument}\nend\n", parts[0])
}

fn check(position: &str, argument: &str) -> Result<Verdict, ProofError> {
    verify(proof_text(position, argument).as_bytes()).map(|proved| proved.value)
}
