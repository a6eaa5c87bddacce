//! Checks a proof without searching. `docs/proofs.md` describes the text and every rule here.
//!
//! It shares no code with the solver, and has its own plain rules for every game. Only the board that a
//! proof starts from is given to the judge, which says whether a game reaches it and whether it is over.
//!
//! | file | job |
//! |---|---|
//! | `lines`, `heading`, `document`, `step` | read the text |
//! | `game`, `goals`, `renju`, `symmetry` | the rules of the games |
//! | `walk` | follows a strategy through every step that it can meet |
//! | `conditions`, `leaves`, `slack` | say when one step is valid |

mod conditions;
mod document;
pub(crate) mod error;
mod game;
mod goals;
mod heading;
mod leaves;
mod lines;
mod renju;
mod slack;
mod step;
mod symmetry;
mod walk;

use std::io::Read;

use crate::games::position::Position;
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
    let (version, text) = lines::read(source).map_err(|error| error.at(1))?;
    let proof = document::parse(version, &text)?;
    if let Some(game) = &proof.game {
        for strategy in &proof.strategies {
            walk::check(&proof, game, strategy).map_err(|error| error.at(strategy.line))?;
        }
    }
    Ok(Proved { value: proof.claim, steps: proof.steps.len(), position: proof.position })
}
