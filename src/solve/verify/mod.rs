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
use error::ProofError;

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
    let proof = parse::parse(source)?;
    let needed: &[(Player, bool)] = match proof.claim {
        claim if proof.position.to_move().is_none() && claim == proof.position.verdict() => &[],
        Verdict::XWins if proof.position.to_move().is_some() => &[(Player::X, true)],
        Verdict::OWins if proof.position.to_move().is_some() => &[(Player::O, true)],
        Verdict::Draw if proof.position.to_move().is_some() => {
            &[(Player::X, false), (Player::O, false)]
        }
        _ => return Err(ProofError::wrong(proof.claim_line, "the claim does not fit the board")),
    };
    for &(player, wins) in needed {
        let strategy = proof.strategies.iter().find(|it| (it.player, it.wins) == (player, wins));
        let missing = || {
            format!(
                "the claim needs a strategy by which {player} {}",
                if wins { "wins" } else { "holds" }
            )
        };
        check::check(
            &proof,
            strategy.ok_or_else(|| ProofError::wrong(proof.claim_line, missing()))?,
        )?;
    }
    Ok(Proved { value: proof.claim, steps: proof.steps.len(), position: proof.position })
}
