//! Finds the moves of a game that threw a result away, and where it was won.

use super::request::Request;
use super::retrospect::{Finding, Retrospect};
use super::solver::{Solver, TooBig};
use super::timeline::Timeline;
use crate::games::judgment::Move;
use crate::games::position::Position;
use crate::grid::player::{Player, Turn};
use crate::judge::ruling::Verdict;

/// What was proved of a game's moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// In the order of play.
    pub mistakes: Vec<Mistake>,
    /// How many of the positions that mattered were not solved within the budget.
    pub undecided: usize,
    /// Where the proved win starts that lasts to the end of the game, if there is one.
    pub won_from: Option<WonFrom>,
    /// In the order of play.
    pub suspects: Vec<Suspect>,
}

/// The start of a proved win: one side has it in this position, and in every later one of the game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WonFrom {
    /// Who has the win.
    pub player: Player,
    /// The move that led to this position, from 1. It is 0 for the position that the game started from.
    pub number: usize,
    /// Moves of both sides that keep the win. They stop short of the end if the budget ran out.
    pub line: Vec<Move>,
}

/// A move that allowed a proved win, where another was not refuted. The position may have been lost
/// already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suspect {
    /// Its place among the moves, from 1.
    pub number: usize,
    /// Who made it.
    pub player: Player,
    /// The move.
    pub played: Move,
    /// A move that was not refuted within the budget.
    pub better: Move,
}

/// A move that worsened its side's result with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// Its place among the moves, from 1.
    pub number: usize,
    /// Who made it.
    pub player: Player,
    /// The move.
    pub played: Move,
    /// A move that keeps the result.
    pub better: Move,
    /// The result with best play before it.
    pub before: Verdict,
    /// The result with best play after it.
    pub after: Verdict,
}

impl Solver {
    /// Reviews the moves that `sides` made in `game`. It works back from the end, and keeps what it has
    /// proved. Each position next to a proved one has the budgets of `request`, and the others a share.
    ///
    /// # Errors
    ///
    /// If the board is too big.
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
            let mut retrospect = Retrospect::new(engine, request);
            let findings = retrospect.find_values(timeline);
            let won_from = lasting_win(&findings).map(|(player, number)| {
                let line = retrospect.winning_line(
                    timeline.position(number),
                    player,
                    findings[number].best(),
                );
                WonFrom { player, number, line }
            });
            (findings, won_from)
        });
        let (findings, won_from) =
            search?.unwrap_or_else(|| (Finding::all_at_sight(timeline), None));
        let mut review = Review { won_from, ..Review::default() };
        let mut matters = vec![false; findings.len()];
        for (index, [before, after]) in findings.array_windows().enumerate() {
            let (number, played, position) =
                (index + 1, timeline.played(index), timeline.position(index));
            let Some(player) = position.to_move().filter(|&mover| sides.allows(mover)) else {
                continue;
            };
            matters[index..=number].fill(true);
            match (played, before, after.value()) {
                (Some(played), &Finding::Proved { value: before, best }, Some(after))
                    if before != after =>
                {
                    // Several moves may keep the result. This names the one that `solve` does.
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

/// The side that has a proved win in the last position, and the first of the positions in a row in which
/// it has one.
fn lasting_win(findings: &[Finding]) -> Option<(Player, usize)> {
    let winner = findings.last()?.winner()?;
    let won = findings.iter().rev().take_while(|finding| finding.winner() == Some(winner));
    Some((winner, findings.len() - won.count()))
}
