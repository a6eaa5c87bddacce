//! A slow, literal implementation of the Renju federation's definitions, for use as a test oracle.

use inarow::{Board, Player, Point};

const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

fn along(point: Point, (down, right): (isize, isize), steps: isize) -> Point {
    Point::new(
        point.row.wrapping_add_signed(down * steps),
        point.col.wrapping_add_signed(right * steps),
    )
}

fn with_black_stone(board: &Board, point: Point) -> Option<Board> {
    let mut next = board.clone();
    (board.get(point).is_none() && next.set(point, Some(Player::X))).then_some(next)
}

fn black_run_through(board: &Board, point: Point, direction: (isize, isize)) -> Vec<Point> {
    let side = |sign: isize| {
        (1_isize..)
            .map(move |n| along(point, direction, sign * n))
            .take_while(|&it| board.get(it) == Some(Player::X))
    };
    let mut stones: Vec<Point> = side(-1).chain([point]).chain(side(1)).collect();
    stones.sort();
    stones
}

/// Finds each move that would make exactly five black stones through `point` in the given
/// direction, and returns for each the four stones that are already on the board.
fn fours(board: &Board, point: Point, direction: (isize, isize)) -> Vec<Vec<Point>> {
    let four = |free| {
        let five = black_run_through(&with_black_stone(board, free)?, point, direction);
        (five.len() == 5 && five.contains(&free))
            .then(|| five.into_iter().filter(|&it| it != free).collect())
    };
    (-4..=4).filter_map(|steps| four(along(point, direction, steps))).collect()
}

/// Classifies a move of X on `point` as `five`, `overline`, `double-four`, `double-three` or
/// `allowed`. Returns `None` if the point is not free.
pub fn outcome(board: &Board, point: Point) -> Option<&'static str> {
    let board = &with_black_stone(board, point)?;
    let lengths = DIRECTIONS.map(|direction| black_run_through(board, point, direction).len());
    let mut all_fours: Vec<_> =
        DIRECTIONS.iter().flat_map(|&direction| fours(board, point, direction)).collect();
    all_fours.dedup();
    let is_three = |&direction: &(isize, isize)| {
        (-3..=3).map(|steps| along(point, direction, steps)).any(|free| {
            let ways = with_black_stone(board, free)
                .map_or(Vec::new(), |next| fours(&next, point, direction));
            matches!(&ways[..], [one, other] if one == other && one.contains(&free))
                && outcome(board, free) == Some("allowed")
        })
    };
    Some(match () {
        () if lengths.contains(&5) => "five",
        () if lengths.iter().any(|&length| length > 5) => "overline",
        () if all_fours.len() > 1 => "double-four",
        () if DIRECTIONS.iter().filter(|direction| is_three(direction)).count() > 1 => {
            "double-three"
        }
        () => "allowed",
    })
}

/// Returns whether a stone of O on `point` makes five or more in a row.
pub fn white_wins(board: &Board, point: Point) -> bool {
    let is_white = |direction, steps| {
        steps == 0 || board.get(along(point, direction, steps)) == Some(Player::O)
    };
    DIRECTIONS
        .into_iter()
        .any(|direction| (-4..=0).any(|start| (start..start + 5).all(|it| is_white(direction, it))))
}
