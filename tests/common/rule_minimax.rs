//! Plain minimax for m-in-a-row on a flat board under freestyle, gravity, standard, caro or Renju.
//! It implements those rules itself, so that it can serve as a test oracle.

use std::collections::HashMap;

use inarow::{Board, Player, Point, Rule, Turn, Variant};

use super::minimax::Value;
use super::renju_book;

const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

pub struct RuleMinimax {
    rule: Rule,
    m: isize,
    starter: Player,
    /// Whether Renju's fouls apply. If they are turned off, the starter still needs exactly five to
    /// win.
    pub has_fouls: bool,
    cache: HashMap<(Board, Player), Value>,
}

fn along(point: Point, (down, right): (isize, isize), steps: isize) -> Point {
    Point::new(
        point.row.wrapping_add_signed(down * steps),
        point.col.wrapping_add_signed(right * steps),
    )
}

pub fn with_stone(board: &Board, point: Point, player: Player) -> Board {
    let mut after = board.clone();
    after.set(point, Some(player));
    after
}

impl RuleMinimax {
    pub fn new(variant: &Variant) -> Self {
        let (rule, m) = (variant.rule(), variant.rules().win_length() as isize);
        let starter = if variant.rules().first() == Turn::O { Player::O } else { Player::X };
        Self { rule, m, starter, has_fouls: rule == Rule::Renju, cache: HashMap::new() }
    }

    pub fn moves(&self, board: &Board) -> Vec<Point> {
        let is_free = |point| board.size().contains(point) && board.get(point).is_none();
        let floats = |point| self.rule == Rule::Gravity && is_free(along(point, (1, 0), 1));
        board.size().points().filter(|&point| is_free(point) && !floats(point)).collect()
    }

    /// Returns whether a stone of `player` on `point` would be part of a winning run.
    pub fn wins(&self, board: &Board, point: Point, player: Player) -> bool {
        DIRECTIONS.into_iter().any(|direction| {
            let stone = |steps| board.get(along(point, direction, steps));
            let end = |sign: isize| (1..).map(|n| sign * n).find(|&n| stone(n) != Some(player));
            let ends = [end(-1).unwrap(), end(1).unwrap()];
            let length = ends[1] - ends[0] - 1;
            match self.rule {
                Rule::Standard => length == self.m,
                Rule::Caro => length == self.m && ends.map(stone) != [Some(player.opponent()); 2],
                Rule::Renju if player == self.starter => length == self.m,
                _ => length >= self.m,
            }
        })
    }

    pub fn is_foul(&self, board: &Board, point: Point, player: Player) -> bool {
        if !self.has_fouls || player != self.starter {
            return false;
        }
        // The exact foul test is slow, so first rule out most moves with a cheap score. Take each
        // window of five cells in a line through the point. If it has no white stone, it scores
        // half its number of black stones, rounded down. The move can be a foul only if the scores
        // total 2 or more.
        let window_score = |direction, start: isize| {
            let five =
                Vec::from_iter((start..start + 5).map(|steps| along(point, direction, steps)));
            let is_unblocked =
                |&at: &Point| board.size().contains(at) && board.get(at) != Some(player.opponent());
            let stones = five.iter().filter(|&&at| board.get(at).is_some()).count();
            if five.iter().all(is_unblocked) { stones / 2 } else { 0 }
        };
        if DIRECTIONS
            .into_iter()
            .flat_map(|direction| (-4..=0).map(move |it| window_score(direction, it)))
            .sum::<usize>()
            < 2
        {
            return false;
        }
        let as_black =
            |at| board.get(at).map(|it| if it == player { Player::X } else { Player::O });
        !matches!(
            renju_book::outcome(&Board::from_fn(board.size(), as_black), point),
            Some("five" | "allowed")
        )
    }

    /// Returns the value of the position after `mover` plays on `point`. That move is not included
    /// in the winner's number of moves.
    pub fn after(&mut self, board: &Board, point: Point, mover: Player) -> Value {
        if self.wins(board, point, mover) {
            Some((mover as usize, 0))
        } else if self.is_foul(board, point, mover) {
            Some((mover.opponent() as usize, 0))
        } else {
            self.value(&with_stone(board, point, mover), mover.opponent())
        }
    }

    pub fn value(&mut self, board: &Board, mover: Player) -> Value {
        let (key, side) = ((board.clone(), mover), mover as usize);
        if let Some(&value) = self.cache.get(&key) {
            return value;
        }
        let values = self.moves(board).into_iter().map(|point| self.after(board, point, mover));
        let values =
            values.map(|it| it.map(|(winner, moves)| (winner, moves + u32::from(winner == side))));
        let score = |value: &Value| {
            value.map_or(0, |(winner, moves)| {
                (1000 - moves as i32) * if winner == side { 1 } else { -1 }
            })
        };
        let value = values.max_by_key(score).flatten();
        self.cache.insert(key, value);
        value
    }
}
