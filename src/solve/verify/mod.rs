//! Checks a proof without searching. `docs/proofs.md` describes the text and every rule here.
//!
//! It knows the games' goals and moves, and nothing of the solver.

mod check;
pub(crate) mod error;
mod parse;

use std::io::Read;

use crate::games::position::Position;
use crate::grid::player::Player;
use crate::judge::ruling::Verdict;
use error::{ProofError, wrong};

/// What a valid proof shows.
#[derive(Debug)]
#[non_exhaustive]
pub struct Proved {
    /// The game and the board.
    pub position: Position,
    /// Its result with best play.
    pub value: Verdict,
    /// The number of steps in the proof.
    pub steps: usize,
}

/// Checks the proof in `source`, which a [`Solver`](crate::Solver) or any other program wrote.
///
/// # Errors
///
/// If the proof is wrong or incomplete, or cannot be read.
pub fn verify(source: impl Read) -> Result<Proved, ProofError> {
    let text = parse::read(source).map_err(|error| error.at(1))?;
    let proof = parse::parse(&text)?;
    let at_claim = |cause: &str| wrong(cause).at(proof.claim_line);
    let needed: &[(Player, &str)] = match (proof.position.to_move(), proof.claim) {
        (None, claim) if claim == proof.position.verdict() => &[],
        (Some(_), Verdict::XWins) => &[(Player::X, "wins")],
        (Some(_), Verdict::OWins) => &[(Player::O, "wins")],
        (Some(_), Verdict::Draw) => &[(Player::X, "holds"), (Player::O, "holds")],
        _ => return Err(at_claim("the claim does not fit the board")),
    };
    for &(player, aim) in needed {
        let strategy = proof.strategies.iter().find(|it| (it.player, it.aim) == (player, aim));
        let missing = || at_claim(&format!("the claim needs a strategy by which {player} {aim}"));
        check::check(&proof, strategy.ok_or_else(missing)?)?;
    }
    Ok(Proved { value: proof.claim, steps: proof.steps.len(), position: proof.position })
}
