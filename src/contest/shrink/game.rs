//! Shrinks a finished game to one of fewer moves.
//!
//! A game is seen as two hands: the stones of the side that moves last, and those of the other side,
//! each in their order. Any two hands of about equal length make a game, so stones can be dropped
//! from either, and the colours follow from the lengths.

use std::ops::ControlFlow;

use super::halves;
use crate::contest::generate::Request;
use crate::games::game::Game;
use crate::grid::geometry::{Direction, Point};
use crate::judge::ruling::Ruling;

/// Up to so many pairs of stones, one from each hand, every pair is dropped in turn.
const MAX_PAIRS: usize = 400;

/// Takes the first shorter game that still fails, again and again. The games stay within `request`.
pub(super) fn shrink(
    mut game: Game,
    request: &Request,
    mut fails: impl FnMut(&Game) -> ControlFlow<(), bool>,
) -> Game {
    'shrinking: loop {
        let hands = Hands::of(&game);
        let candidates = match game.ruling() {
            Ruling::Draw => hands.with_a_winning_line(&game),
            _ => [hands.stripped(&game), hands.without_blocks(), hands.without_pairs()].concat(),
        };
        for shorter in candidates.iter().filter_map(|hands| hands.play(&game)) {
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

#[derive(Clone)]
struct Hands {
    /// The stones of the side that moves last.
    finisher: Vec<Point>,
    other: Vec<Point>,
}

impl Hands {
    fn of(game: &Game) -> Self {
        let last_mover = (game.moves().len() + 1) % 2;
        let hand = |first: usize| game.moves().iter().copied().skip(first).step_by(2).collect();
        Self { finisher: hand(last_mover), other: hand(1 - last_mover) }
    }

    /// Plays the hands on the board of `model` until the game ends. None, if it does not end.
    fn play(&self, model: &Game) -> Option<Game> {
        let hands = match self.finisher.len().checked_sub(self.other.len())? {
            0 => [&self.other, &self.finisher],
            1 => [&self.finisher, &self.other],
            _ => return None,
        };
        let mut game = Game::new(model.board().size(), model.rules());
        for turn in 0.. {
            game.play(*hands[turn % 2].get(turn / 2)?).ok()?;
            if game.to_move().is_none() {
                break;
            }
        }
        Some(game)
    }

    /// Only the winning lines of `game`, against the first or the last stones of the loser.
    fn stripped(&self, game: &Game) -> Vec<Self> {
        let is_in_line =
            |&stone: &Point| game.ruling().runs().iter().any(|run| run.contains(stone));
        let finisher: Vec<Point> = self.finisher.iter().copied().filter(is_in_line).collect();
        let counts = [finisher.len() - 1, finisher.len()].into_iter();
        let others = counts
            .filter(|&count| count <= self.other.len())
            .flat_map(|count| [&self.other[..count], &self.other[self.other.len() - count..]]);
        others.map(|other| Self { finisher: finisher.clone(), other: other.to_vec() }).collect()
    }

    /// The hands without a block of consecutive turns, large blocks first.
    fn without_blocks(&self) -> Vec<Self> {
        let turns = self.other.len();
        let blocks = halves(turns / 2).flat_map(|length| {
            (0..turns).step_by(length).map(move |start| start..turns.min(start + length))
        });
        let without = |block: std::ops::Range<usize>| {
            let mut hands = self.clone();
            hands.finisher.drain(block.clone());
            hands.other.drain(block);
            hands
        };
        blocks.map(without).collect()
    }

    /// The hands without one stone of each, and then without one stone, which swaps the colours.
    fn without_pairs(&self) -> Vec<Self> {
        let without = |of_finisher: Option<usize>, of_other: Option<usize>| {
            let mut hands = self.clone();
            of_finisher.map(|index| hands.finisher.remove(index));
            of_other.map(|index| hands.other.remove(index));
            hands
        };
        let (finisher, other) = (0..self.finisher.len(), 0..self.other.len());
        let mut smaller = Vec::new();
        if finisher.len() * other.len() <= MAX_PAIRS {
            for one in finisher.clone() {
                smaller.extend(other.clone().map(|another| without(Some(one), Some(another))));
            }
        }
        smaller.extend(finisher.map(|one| without(Some(one), None)));
        smaller.extend(other.map(|another| without(None, Some(another))));
        smaller
    }

    /// Games in which one side keeps its stones of the drawn `game`, and the other wins. A program that
    /// saw a false line in the draw sees it there too, and a won game can be shrunk further.
    fn with_a_winning_line(&self, game: &Game) -> Vec<Self> {
        let (size, length) = (game.board().size(), game.rules().run_length());
        let Some(direction) = Direction::ALL.into_iter().find(|it| it.fits(size, length)) else {
            return Vec::new();
        };
        let corners = [(Point::new(1, 1), 1), (Point::new(size.rows(), size.cols()), -1)];
        let mut games = Vec::new();
        for (corner, sense) in corners {
            let line: Vec<Point> =
                (0..length as isize).map(|steps| corner.step(direction, sense * steps)).collect();
            let off_line = |hand: &[Point]| -> Vec<Point> {
                hand.iter().copied().filter(|stone| !line.contains(stone)).collect()
            };
            for [winner, loser] in [[&self.finisher, &self.other], [&self.other, &self.finisher]] {
                let (mut finisher, mut other) = (off_line(winner), off_line(loser));
                // The winner gives up its last stones for the line, so the hands stay about equal.
                finisher.truncate(other.len().saturating_sub(length));
                finisher.extend(&line);
                other.truncate(finisher.len());
                games.push(Self { finisher, other });
            }
        }
        games
    }
}
