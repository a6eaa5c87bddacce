//! Reviews a played game: finds the moves that gave away a win or a draw, and the point from which
//! the game was won.

use super::backward_analysis::{BackwardAnalysis, Finding};
use super::request::Request;
use super::solver::{Solver, TooBig};
use super::timeline::Timeline;
use crate::games::judgment::Move;
use crate::games::position::Position;
use crate::grid::player::{Player, Turn};
use crate::judge::ruling::Verdict;

/// The results of reviewing the moves of a played game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// The moves that were proved to worsen their side's result, in the order of play.
    pub mistakes: Vec<Mistake>,
    /// The number of positions before or after a reviewed move that were not solved within the
    /// budget.
    pub undecided: usize,
    /// The point from which one side had a proved win until the end of the game, if there is such a
    /// point.
    pub won_from: Option<WonFrom>,
    /// The losing moves that may have been avoidable, in the order of play.
    pub suspects: Vec<Suspect>,
}

/// The earliest position from which one side has a proved win in every remaining position of the
/// game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WonFrom {
    /// The side that has the proved win.
    pub player: Player,
    /// The number of the move that led to the won position, counting from 1. It is 0 if the
    /// starting position was already won.
    pub number: usize,
    /// A winning line of play from the won position, with the moves of both sides. It stops before
    /// the end of the game if the budget ran out.
    pub line: Vec<Move>,
}

/// A move that allowed the opponent a proved win, although another move was not refuted. It is not
/// a proved mistake, because the position may already have been lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suspect {
    /// The number of the suspect move in the game, counting from 1.
    pub number: usize,
    /// The side that made the suspect move.
    pub player: Player,
    /// The move that was played in the game.
    pub played: Move,
    /// An alternative move that the search did not refute within the budget.
    pub better: Move,
}

/// A move that was proved to worsen its side's result with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// The number of the mistaken move in the game, counting from 1.
    pub number: usize,
    /// The side that made the mistake.
    pub player: Player,
    /// The move that was played in the game.
    pub played: Move,
    /// A move that would have preserved the result.
    pub better: Move,
    /// The result with best play before the mistake.
    pub before: Verdict,
    /// The result with best play after the mistake.
    pub after: Verdict,
}

impl Solver {
    /// Reviews the moves that `sides` made in `game`. The analysis runs backwards from the end and
    /// reuses what it has proved. A position next to a solved one gets the full limits of
    /// `request`, and the others get a fraction.
    ///
    /// # Errors
    ///
    /// Fails if a move has been played and the board has more than [`Self::MAX_CELLS`] cells.
    pub fn review(
        &mut self,
        game: &Position,
        sides: Turn,
        request: &Request,
    ) -> Result<Review, TooBig> {
        let timeline = &mut Timeline::new(game);
        if timeline.last() == 0 {
            return Ok(Review::default());
        }
        let request = &Request {
            options: false,
            shortest: false,
            line: false,
            proof: false,
            guess: false,
            ..request.clone()
        };
        let search = self.with_engine(game, request, |engine| {
            let mut analysis = BackwardAnalysis::new(engine, request);
            let findings = analysis.find_values(timeline);
            let won_from = lasting_win(&findings).map(|(player, number)| {
                let line = analysis.winning_line(
                    timeline.position(number),
                    player,
                    findings[number].best(),
                );
                WonFrom { player, number, line }
            });
            (findings, won_from)
        });
        let (findings, won_from) =
            search?.unwrap_or_else(|| (Finding::all_without_search(timeline), None));
        let mut review = Review { won_from, ..Review::default() };
        let mut matters = vec![false; findings.len()];
        for (index, [before, after]) in findings.array_windows().enumerate() {
            let number = index + 1;
            let played = timeline.played(index);
            let position = timeline.position(index);
            let Some(player) = position.to_move().filter(|&mover| sides.allows(mover)) else {
                continue;
            };
            matters[index..=number].fill(true);
            match (played, before, after.value()) {
                (Some(played), &Finding::Proved { value: before, best }, Some(after))
                    if before != after =>
                {
                    // Several moves may preserve the result. Prefer the one that `Solver::solve`
                    // reports, so that a review agrees with it.
                    let best = self.solve(position, request)?.best.or(best);
                    let mistake =
                        |better| Mistake { number, player, played, better, before, after };
                    review.mistakes.extend(best.map(mistake));
                }
                (Some(played), &Finding::Defended(better), _) => {
                    review.suspects.push(Suspect { number, player, played, better });
                }
                _ => {}
            }
        }
        let is_undecided =
            |(finding, matters): &(&Finding, bool)| *matters && finding.value().is_none();
        review.undecided = findings.iter().zip(matters).filter(is_undecided).count();
        Ok(review)
    }
}

/// Returns the side with a proved win in the final position, and the index of the earliest position
/// from which that side has a proved win without interruption.
fn lasting_win(findings: &[Finding]) -> Option<(Player, usize)> {
    let winner = findings.last()?.winner()?;
    let won = findings.iter().rev().take_while(|finding| finding.winner() == Some(winner));
    Some((winner, findings.len() - won.count()))
}
