//! Points and moves as a person reads them.

use inarow::{Move, Point, Sides};

/// `2,3`, or with a number for each side of a box.
pub fn point_name(sides: Sides, point: Point) -> String {
    sides.coordinates(point).map(|number| number.to_string()).collect::<Vec<_>>().join(",")
}

/// A point, or `1,1-2,2` for a stone that moves.
pub fn move_name(sides: Sides, Move { from, to }: Move) -> String {
    from.map_or(String::new(), |from| point_name(sides, from) + "-") + &point_name(sides, to)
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
