//! Generates random puzzles with few free points, which minimax can solve on a board of any size.

use inarow::internals::SeededRng;
use inarow::{Board, Player, Point, Position, Rule, Variant};

use crate::rule_minimax::RuleMinimax;

const PLAYERS: [Player; 2] = [Player::X, Player::O];

/// Returns `board` as a puzzle (as with `--as-is`) with `mover` to move, or `None` if the board is
/// invalid or the game is over.
pub fn puzzle(variant: &Variant, board: &Board, mover: Player) -> Option<Position> {
    Position::from_board(board.clone(), variant.as_is()).ok()?.with_to_move(mover)
}

/// Returns a random board that has at most `free` free points, and on which the game is not over.
pub fn crowded_board(variant: &Variant, free: usize, rng: &mut SeededRng) -> Board {
    loop {
        let (mut board, free) = match variant.rule() {
            Rule::Gravity => free_tops(variant, free, rng),
            _ => unfinished_lines(variant, free, rng),
        };
        let rules = RuleMinimax::new(variant);
        for point in board.size().points() {
            if board.get(point).is_none() && !free.contains(&point) {
                let player = rng.pick(&PLAYERS);
                let player =
                    if rules.wins(&board, point, player) { player.opponent() } else { player };
                board.set(point, Some(player));
            }
        }
        // Break up any winning runs by randomly flipping the colour of their stones. A few passes
        // over the board are nearly always enough.
        for point in board.size().points().cycle().take(8 * board.size().cells()) {
            if let Some(player) = board.get(point).filter(|&it| rules.wins(&board, point, it))
                && rng.below(3) == 0
            {
                board.set(point, Some(player.opponent()));
            }
        }
        if puzzle(variant, &board, Player::X).is_some() {
            return board;
        }
    }
}

/// Chooses up to `count` points at the tops of a few neighbouring columns, to be left free in a
/// gravity puzzle. Returns an empty board and those points.
fn free_tops(variant: &Variant, count: usize, rng: &mut SeededRng) -> (Board, Vec<Point>) {
    let (size, mut free) = (variant.sides().stacked(), Vec::<Point>::new());
    let width = size.cols().min(5);
    let left = rng.within(1..=size.cols() - width + 1);
    for _ in 0..count {
        let col = left + rng.below(width);
        let row = 1 + free.iter().filter(|point| point.col == col).count();
        free.extend(Some(Point::new(row, col)).filter(|&point| size.contains(point)));
    }
    (Board::new(size), free)
}

/// Returns a board with random unfinished lines, which each lack at least two stones, and a list of
/// the at most `count` points that they lack. Most lines pass through a gap in an earlier line, so
/// that threats and fouls interact.
fn unfinished_lines(variant: &Variant, count: usize, rng: &mut SeededRng) -> (Board, Vec<Point>) {
    let (size, m) = (variant.sides().stacked(), variant.rules().win_length() as isize);
    let (mut board, mut free) = (Board::new(size), Vec::new());
    for _ in 0..60 {
        let anywhere = Point::new(rng.within(1..=size.rows()), rng.within(1..=size.cols()));
        let through = if free.is_empty() || rng.below(4) == 0 { anywhere } else { rng.pick(&free) };
        let (down, right): (isize, isize) = rng.pick(&[(0, 1), (1, 0), (1, 1), (1, -1)]);
        let (player, length) = (rng.pick(&PLAYERS), m + rng.below(2) as isize);
        let start = -(rng.below(length as usize) as isize);
        let at = |steps: isize| {
            Point::new(
                through.row.wrapping_add_signed(down * steps),
                through.col.wrapping_add_signed(right * steps),
            )
        };
        let line = Vec::from_iter((start..start + length).map(at));
        if line.iter().any(|&it| !size.contains(it) || board.get(it) == Some(player.opponent())) {
            continue;
        }
        // Choose the points of the line that stay empty. If the line has m + 1 points, both of its
        // end points stay empty, so that it can be completed at either end.
        let mut gaps =
            if length > m { vec![line[0], line[m as usize]] } else { vec![rng.pick(&line)] };
        gaps.extend([through, rng.pick(&line)]);
        gaps.retain(|&gap| board.get(gap).is_none() && !free.contains(&gap));
        gaps.sort_unstable();
        gaps.dedup();
        let lacks = gaps.len() + line.iter().filter(|it| free.contains(it)).count();
        if free.len() + gaps.len() <= count && lacks >= 2 {
            free.extend(gaps);
            line.into_iter()
                .filter(|it| !free.contains(it))
                .for_each(|it| _ = board.set(it, Some(player)));
        }
    }
    (board, free)
}
