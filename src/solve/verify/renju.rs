//! The proof checker's own test for Renju fouls. It examines each of the four lines through a move
//! as an array of eleven cells, with the move in the middle.

use super::error::{Result, unchecked};
use super::game::{Cell, Game, Stones};
use super::goals::cell_at;
use crate::grid::player::Player;

/// The maximum number of trial stones placed to decide whether one move is a foul. The test is
/// recursive, because a three is real only if the move that extends it is not itself a foul.
const MAX_TRIALS: usize = 10_000;

const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// The index of the move under test in the array of eleven cells along one line.
const MIDDLE: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Spot {
    Black,
    Free(Cell),
    /// The cell holds a white stone, or is off the board.
    Blocked,
}

type Line = [Spot; 2 * MIDDLE + 1];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FoulRuling {
    Five,
    Foul,
    /// The move makes two or more apparent threes, but fewer than two of them can legally become a
    /// straight four, so the move is allowed.
    FalseDoubleThree,
    Allowed,
}

/// Classifies a stone of `black` on the free `cell` under Renju's rules. Fails if that takes more
/// than 10,000 trial stones.
pub(super) fn ruling(
    game: &Game,
    stones: &Stones,
    black: Player,
    cell: Cell,
) -> Result<FoulRuling> {
    FoulJudge { game, stones: stones.clone(), black, trials_left: MAX_TRIALS }.try_stone(cell)
}

struct FoulJudge<'a> {
    game: &'a Game,
    stones: Stones,
    black: Player,
    trials_left: usize,
}

impl FoulJudge<'_> {
    fn try_stone(&mut self, cell: Cell) -> Result<FoulRuling> {
        let unsettled = || unchecked(format_args!("a foul is not settled in {MAX_TRIALS} trials"));
        self.trials_left = self.trials_left.checked_sub(1).ok_or_else(unsettled)?;
        self.stones[cell] = Some(self.black);
        let ruling = self.classify_placed_stone(cell);
        self.stones[cell] = None;
        ruling
    }

    fn classify_placed_stone(&mut self, cell: Cell) -> Result<FoulRuling> {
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
            return Ok(FoulRuling::Allowed);
        }
        let mut real_threes = 0;
        for ways in threes {
            real_threes += usize::from(self.is_any_allowed(&ways)?);
        }
        Ok(if real_threes >= 2 { FoulRuling::Foul } else { FoulRuling::FalseDoubleThree })
    }

    /// Returns whether Black can play on at least one of `cells` without a foul and without making
    /// five.
    fn is_any_allowed(&mut self, cells: &[Cell]) -> Result<bool> {
        for &cell in cells {
            if matches!(self.try_stone(cell)?, FoulRuling::Allowed | FoulRuling::FalseDoubleThree) {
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
                _ => Spot::Blocked,
            }
        })
    }
}

/// Returns the length of the run of black stones through the middle of `line`.
fn run_length(line: &Line) -> usize {
    let is_black = |spot: &&Spot| **spot == Spot::Black;
    let before = line[..MIDDLE].iter().rev().take_while(is_black).count();
    before + line[MIDDLE..].iter().take_while(is_black).count()
}

/// Returns each free cell on which a black stone would extend the run through the middle of `line`
/// to exactly `length` stones, together with the resulting line.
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

/// Counts Black's fours through the middle of `line`. A straight four counts once, although it can
/// be completed to five at either end.
fn count_fours(line: &Line) -> usize {
    if is_straight_four(line) { 1 } else { ways_to_length(line, 5).count() }
}

fn ways_to_straight_four(line: &Line) -> Vec<Cell> {
    let ways = ways_to_length(line, 4).filter(|(_, longer)| is_straight_four(longer));
    ways.map(|(cell, _)| cell).collect()
}
