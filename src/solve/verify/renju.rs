//! The checker's own test for Renju's fouls. It reads each of the four lines through a move as a row of
//! eleven spots, with the move in the middle.

use super::error::{Result, unchecked};
use super::game::{Cell, Game, Stones};
use super::goals::cell_at;
use crate::grid::player::Player;

/// The most stones that are tried to rule on one move. A three may depend on further threes.
const MAX_TRIALS: usize = 10_000;

const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// The place of the move in a line.
const MIDDLE: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Spot {
    Black,
    Free(Cell),
    /// It has a white stone, or is off the board.
    Barred,
}

type Line = [Spot; 2 * MIDDLE + 1];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FoulRuling {
    Five,
    Foul,
    /// It has two threes by their look, but fewer than two can become a straight four.
    FalseDoubleThree,
    Plain,
}

/// What a stone of `black` on the free `cell` comes to.
pub(super) fn ruling(
    game: &Game,
    stones: &Stones,
    black: Player,
    cell: Cell,
) -> Result<FoulRuling> {
    Umpire { game, stones: stones.clone(), black, trials_left: MAX_TRIALS }.try_stone(cell)
}

struct Umpire<'a> {
    game: &'a Game,
    stones: Stones,
    black: Player,
    trials_left: usize,
}

impl Umpire<'_> {
    fn try_stone(&mut self, cell: Cell) -> Result<FoulRuling> {
        let unsettled = || unchecked(format_args!("a foul is not settled in {MAX_TRIALS} trials"));
        self.trials_left = self.trials_left.checked_sub(1).ok_or_else(unsettled)?;
        self.stones[cell] = Some(self.black);
        let ruling = self.rule_on(cell);
        self.stones[cell] = None;
        ruling
    }

    fn rule_on(&mut self, cell: Cell) -> Result<FoulRuling> {
        let lines = DIRECTIONS.map(|direction| self.line(cell, direction));
        if lines.iter().any(|line| run_length(line) == 5) {
            return Ok(FoulRuling::Five);
        }
        let has_overline = lines.iter().any(|line| run_length(line) >= 6);
        if has_overline || lines.iter().map(count_fours).sum::<usize>() >= 2 {
            return Ok(FoulRuling::Foul);
        }
        let mut threes = Vec::from_iter(lines.iter().map(ways_to_straight_four));
        threes.retain(|ways| !ways.is_empty());
        if threes.len() < 2 {
            return Ok(FoulRuling::Plain);
        }
        let mut real_threes = 0;
        for ways in threes {
            real_threes += usize::from(self.is_any_allowed(&ways)?);
        }
        Ok(if real_threes >= 2 { FoulRuling::Foul } else { FoulRuling::FalseDoubleThree })
    }

    /// Whether a stone on one of the `cells` is no foul, and makes no five.
    fn is_any_allowed(&mut self, cells: &[Cell]) -> Result<bool> {
        for &cell in cells {
            if matches!(self.try_stone(cell)?, FoulRuling::Plain | FoulRuling::FalseDoubleThree) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn line(&self, middle: Cell, (down, right): (isize, isize)) -> Line {
        let Game { rows, cols, .. } = *self.game;
        let (row, col) = ((middle / cols) as isize, (middle % cols) as isize);
        std::array::from_fn(|place| {
            let steps = place as isize - MIDDLE as isize;
            let cell =
                cell_at(&[rows, cols], [row + down * steps, col + right * steps].into_iter());
            match cell.map(|cell| (cell, self.stones[cell])) {
                Some((cell, None)) => Spot::Free(cell),
                Some((_, Some(player))) if player == self.black => Spot::Black,
                _ => Spot::Barred,
            }
        })
    }
}

/// How many black stones in a row pass through the middle.
fn run_length(line: &Line) -> usize {
    let is_black = |spot: &&Spot| **spot == Spot::Black;
    let before = line[..MIDDLE].iter().rev().take_while(is_black).count();
    before + line[MIDDLE..].iter().take_while(is_black).count()
}

/// Each free cell on which a stone makes the run through the middle exactly `length` long, with the line
/// that it leaves.
fn ways_to_length(line: &Line, length: usize) -> impl Iterator<Item = (Cell, Line)> {
    (0..line.len()).filter_map(move |place| {
        let Spot::Free(cell) = line[place] else { return None };
        let mut longer = *line;
        longer[place] = Spot::Black;
        (run_length(line) != length && run_length(&longer) == length).then_some((cell, longer))
    })
}

fn is_straight_four(line: &Line) -> bool {
    run_length(line) == 4 && ways_to_length(line, 5).count() == 2
}

/// A straight four is one four, though it has two ways to five.
fn count_fours(line: &Line) -> usize {
    if is_straight_four(line) { 1 } else { ways_to_length(line, 5).count() }
}

fn ways_to_straight_four(line: &Line) -> Vec<Cell> {
    let ways = ways_to_length(line, 4).filter(|(_, longer)| is_straight_four(longer));
    ways.map(|(cell, _)| cell).collect()
}
