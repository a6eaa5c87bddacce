//! The Renju federation's definitions, word for word, by trying every stone of every line.

use inarow::{Board, Player, Point};

const WAYS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

fn at(point: Point, (down, right): (isize, isize), steps: isize) -> Point {
    Point::new(
        point.row.wrapping_add_signed(down * steps),
        point.col.wrapping_add_signed(right * steps),
    )
}

fn with(board: &Board, point: Point) -> Option<Board> {
    let mut next = board.clone();
    (board.get(point).is_none() && next.set(point, Some(Player::X))).then_some(next)
}

fn row(board: &Board, point: Point, way: (isize, isize)) -> Vec<Point> {
    let side = |sign: isize| {
        (1_isize..)
            .map(move |n| at(point, way, sign * n))
            .take_while(|&it| board.get(it) == Some(Player::X))
    };
    let mut stones: Vec<Point> = side(-1).chain([point]).chain(side(1)).collect();
    stones.sort();
    stones
}

/// For each way to five, the four stones that are there already.
fn fours(board: &Board, point: Point, way: (isize, isize)) -> Vec<Vec<Point>> {
    let four = |free| {
        let five = row(&with(board, free)?, point, way);
        (five.len() == 5 && five.contains(&free))
            .then(|| five.into_iter().filter(|&it| it != free).collect())
    };
    (-4..=4).filter_map(|steps| four(at(point, way, steps))).collect()
}

/// What comes of a stone of X on `point`, if that is free.
pub fn outcome(board: &Board, point: Point) -> Option<&'static str> {
    let board = &with(board, point)?;
    let lengths = WAYS.map(|way| row(board, point, way).len());
    let mut all_fours: Vec<_> = WAYS.iter().flat_map(|&way| fours(board, point, way)).collect();
    all_fours.dedup();
    let is_three = |&way: &(isize, isize)| {
        (-3..=3).map(|steps| at(point, way, steps)).any(|free| {
            let ways = with(board, free).map_or(Vec::new(), |next| fours(&next, point, way));
            matches!(&ways[..], [one, other] if one == other && one.contains(&free))
                && outcome(board, free) == Some("allowed")
        })
    };
    Some(match () {
        () if lengths.contains(&5) => "five",
        () if lengths.iter().any(|&length| length > 5) => "overline",
        () if all_fours.len() > 1 => "double-four",
        () if WAYS.iter().filter(|way| is_three(way)).count() > 1 => "double-three",
        () => "allowed",
    })
}

/// Whether a stone of O on `point` makes five or more in a row.
pub fn white_wins(board: &Board, point: Point) -> bool {
    let is_white = |way, steps| steps == 0 || board.get(at(point, way, steps)) == Some(Player::O);
    WAYS.into_iter().any(|way| (-4..=0).any(|start| (start..start + 5).all(|it| is_white(way, it))))
}
