//! Points and moves as a person reads them.

use inarow::internals::{Arrival, Terms};
use inarow::{Move, Point, Sides, Variant};

/// `2,3`, or with a number for each side of a box.
pub fn point_name(sides: Sides, point: Point) -> String {
    sides.coordinates(point).map(|number| number.to_string()).collect::<Vec<_>>().join(",")
}

/// A point, or a column for a stone that falls, or `1,1-2,2` for one that moves.
pub fn move_name(variant: &Variant, Move { from, to }: Move) -> String {
    let name = |point| point_name(variant.sides(), point);
    match (variant.arrival(), from) {
        (Arrival::Dropped, _) => to.col.to_string(),
        (_, Some(from)) => format!("{}-{}", name(from), name(to)),
        (_, None) => name(to),
    }
}

/// Where a move was made that ended on `point`: `at 2,3`, or `in column 3` for a stone that falls.
pub fn move_place(variant: &Variant, point: Point) -> String {
    match variant.arrival() {
        Arrival::Dropped => format!("in column {}", point.col),
        _ => format!("at {}", point_name(variant.sides(), point)),
    }
}

/// The first few `points` by their names, in whole, indented lines.
pub fn list(points: &[Point], name: impl Fn(&Point) -> String) -> String {
    const MAX_NAMED: usize = 24;
    let more = (points.len() > MAX_NAMED).then(|| "and more".to_owned());
    let names = points.iter().take(MAX_NAMED).map(name).chain(more);
    wrapped(names).map(|line| line + "\n").collect()
}

/// `words` in indented lines that fit a screen.
pub fn wrapped(words: impl Iterator<Item = String>) -> impl Iterator<Item = String> {
    const WIDTH: usize = 80;
    let mut words = words.peekable();
    std::iter::from_fn(move || {
        let mut line = format!("  {}", words.next()?);
        while let Some(word) = words.next_if(|word| line.len() + 1 + word.len() <= WIDTH) {
            line.extend([" ", &word]);
        }
        Some(line)
    })
}
