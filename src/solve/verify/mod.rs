//! Checks a proof without searching. `docs/reference/proofs.md` specifies the format and every condition.
//!
//! The checker shares no code with the solver, and has its own simple implementation of every
//! game's rules. It uses the judge only for the proof's starting board, to learn whether a game can
//! reach that board and whether the game is over.
//!
//! | file | job |
//! |---|---|
//! | `lines`, `heading`, `document`, `step` | parse the text |
//! | `game`, `goals`, `renju`, `symmetry` | implement the rules of the games |
//! | `walk` | follows a strategy through every step that it can reach |
//! | `conditions`, `leaves`, `slack` | check that a single step is valid |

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

/// The result that a valid proof establishes.
#[derive(Debug)]
#[non_exhaustive]
pub struct Proved {
    /// The position that the proof is about.
    pub position: Position,
    /// The result of the position with best play.
    pub value: Verdict,
    /// The number of steps in the proof.
    pub steps: usize,
}

/// Checks the proof in `source`, which a [`Solver`](crate::Solver) or any other program wrote.
///
/// # Errors
///
/// Fails if the proof is wrong or incomplete, or if it is unreadable, malformed or over a limit.
/// [`ProofError::is_wrong`] tells the two groups apart.
pub fn verify(source: impl Read) -> Result<Proved, ProofError> {
    let (version, text) = lines::read(source).map_err(|error| error.at_line(1))?;
    let proof = document::parse(version, &text)?;
    if let Some(game) = &proof.game {
        for strategy in &proof.strategies {
            walk::check_strategy(&proof, game, strategy)
                .map_err(|error| error.at_line(strategy.line))?;
        }
    }
    Ok(Proved { value: proof.claim, steps: proof.steps.len(), position: proof.position })
}
