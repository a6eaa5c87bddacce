//! Shrinks a game on which a console program fails to a finished game with fewer moves.
//!
//! A game is split into two lists of moves: one for the player who moves last, and one for the
//! opponent. Moves can be removed from either list. The lists still form a game if they are equally
//! long, in which case the last mover is O, or if the last mover's list has one more move, in which
//! case the last mover is X.

use std::ops::ControlFlow;

use super::halving_sizes;
use crate::contest::generate::Request;
use crate::games::game::Game;
use crate::grid::geometry::{Direction, Point};
use crate::judge::ruling::Ruling;

/// The shrinker tries removing every pair of moves, one by each player, only if there are at most
/// this many pairs.
const MAX_PAIRS: usize = 400;

/// Repeatedly replaces `game` with the first shorter game on which the solution still fails. Only
/// games that `request` allows are tried.
pub(super) fn shrink(
    mut game: Game,
    request: &Request,
    mut fails: impl FnMut(&Game) -> ControlFlow<(), bool>,
) -> Game {
    'shrinking: loop {
        let lists = MoveLists::of(&game);
        let candidates = match game.ruling() {
            Ruling::Draw => lists.with_a_winning_line(&game),
            _ => [lists.reduced_to_runs(&game), lists.without_blocks(), lists.without_pairs()]
                .concat(),
        };
        for shorter in candidates.iter().filter_map(|lists| lists.play(&game)) {
            if shorter.moves().len() >= game.moves().len() || !request.admits_game(&shorter) {
                continue;
            }
            match fails(&shorter) {
                ControlFlow::Break(()) => return game,
                ControlFlow::Continue(false) => {}
                ControlFlow::Continue(true) => {
                    game = shorter;
                    continue 'shrinking;
                }
            }
        }
        return game;
    }
}

/// The moves of a game, split by player and kept in the order of play.
#[derive(Clone)]
struct MoveLists {
    /// The moves of the player who moves last.
    last_mover: Vec<Point>,
    opponent: Vec<Point>,
}

impl MoveLists {
    fn of(game: &Game) -> Self {
        let last_mover_offset = (game.moves().len() + 1) % 2;
        let moves_from =
            |offset: usize| game.moves().iter().copied().skip(offset).step_by(2).collect();
        Self {
            last_mover: moves_from(last_mover_offset),
            opponent: moves_from(1 - last_mover_offset),
        }
    }

    /// Plays the two players' lists of moves alternately, with the size and rules of `original`,
    /// until the game ends. Returns `None` if the lists cannot alternate, a move is illegal, or the
    /// moves run out first.
    fn play(&self, original: &Game) -> Option<Game> {
        let lists = match self.last_mover.len().checked_sub(self.opponent.len())? {
            0 => [&self.opponent, &self.last_mover],
            1 => [&self.last_mover, &self.opponent],
            _ => return None,
        };
        let mut game = Game::new(original.board().size(), original.rules());
        for turn in 0.. {
            game.play(*lists[turn % 2].get(turn / 2)?).ok()?;
            if game.to_move().is_none() {
                break;
            }
        }
        Some(game)
    }

    /// Returns shorter versions of the won `game`, in which the winner plays only the stones of the
    /// winning runs. The loser keeps just enough moves to alternate with the winner, taken from
    /// either the start or the end of the game.
    fn reduced_to_runs(&self, game: &Game) -> Vec<Self> {
        let is_in_line =
            |&stone: &Point| game.ruling().runs().iter().any(|run| run.contains(stone));
        let last_mover: Vec<Point> = self.last_mover.iter().copied().filter(is_in_line).collect();
        let counts = [last_mover.len() - 1, last_mover.len()].into_iter();
        let opponent_lists =
            counts.filter(|&count| count <= self.opponent.len()).flat_map(|count| {
                [&self.opponent[..count], &self.opponent[self.opponent.len() - count..]]
            });
        opponent_lists
            .map(|opponent| Self { last_mover: last_mover.clone(), opponent: opponent.to_vec() })
            .collect()
    }

    /// Returns shorter versions of the game that each lack a block of consecutive moves by both
    /// players. The versions that lack the largest blocks come first.
    fn without_blocks(&self) -> Vec<Self> {
        let turns = self.opponent.len();
        let blocks = halving_sizes(turns / 2).flat_map(|length| {
            (0..turns).step_by(length).map(move |start| start..turns.min(start + length))
        });
        let without = |block: std::ops::Range<usize>| {
            let mut lists = self.clone();
            lists.last_mover.drain(block.clone());
            lists.opponent.drain(block);
            lists
        };
        blocks.map(without).collect()
    }

    /// Returns shorter versions of the game that each lack one move of each player. They are
    /// followed by versions that lack a single move, in which the two players exchange colours so
    /// that X still starts.
    fn without_pairs(&self) -> Vec<Self> {
        let without = |last_mover_index: Option<usize>, opponent_index: Option<usize>| {
            let mut lists = self.clone();
            last_mover_index.map(|index| lists.last_mover.remove(index));
            opponent_index.map(|index| lists.opponent.remove(index));
            lists
        };
        let (last_mover, opponent) = (0..self.last_mover.len(), 0..self.opponent.len());
        let mut smaller = Vec::new();
        if last_mover.len() * opponent.len() <= MAX_PAIRS {
            for one in last_mover.clone() {
                smaller.extend(opponent.clone().map(|another| without(Some(one), Some(another))));
            }
        }
        smaller.extend(last_mover.map(|one| without(Some(one), None)));
        smaller.extend(opponent.map(|another| without(None, Some(another))));
        smaller
    }

    /// Converts the drawn `game` into won games, which, unlike a draw, can be made shorter.
    ///
    /// In each new game, the loser keeps most of their stones, and the winner completes a line that
    /// starts in a corner. A program that wrongly saw a win among the stones of the draw is likely
    /// to see it in one of these games too.
    fn with_a_winning_line(&self, game: &Game) -> Vec<Self> {
        let size = game.board().size();
        let length = game.rules().capped_win_length();
        let Some(direction) = Direction::ALL.into_iter().find(|it| it.fits(size, length)) else {
            return Vec::new();
        };
        let corners = [(Point::new(1, 1), 1), (Point::new(size.rows(), size.cols()), -1)];
        let mut games = Vec::new();
        for (corner, sign) in corners {
            let line: Vec<Point> =
                (0..length as isize).map(|steps| corner.step(direction, sign * steps)).collect();
            let off_line = |moves: &[Point]| -> Vec<Point> {
                moves.iter().copied().filter(|stone| !line.contains(stone)).collect()
            };
            for [winner, loser] in
                [[&self.last_mover, &self.opponent], [&self.opponent, &self.last_mover]]
            {
                let (mut last_mover, mut opponent) = (off_line(winner), off_line(loser));
                // The winner's last moves are dropped to make room for the moves of the new winning
                // line, so that both players still have about equally many moves.
                last_mover.truncate(opponent.len().saturating_sub(length));
                last_mover.extend(&line);
                opponent.truncate(last_mover.len());
                games.push(Self { last_mover, opponent });
            }
        }
        games
    }
}
