//! Points, moves and rules as a person reads them.

use inarow::internals::Referee;
use inarow::{Morris, Move, Point, Sides};

/// `2,3`, or with a number for each side of a box.
pub fn point_name(sides: Sides, point: Point) -> String {
    sides.coordinates(point).map(|number| number.to_string()).collect::<Vec<_>>().join(",")
}

/// A point, or `1,1-2,2` for a stone that moves.
pub fn move_name(sides: Sides, Move { from, to }: Move) -> String {
    from.map_or(String::new(), |from| point_name(sides, from) + "-") + &point_name(sides, to)
}

/// As `--rule` takes it.
pub fn rule_name(game: &Referee) -> &'static str {
    match game.position().variant().moving() {
        Some(Morris::Anywhere) => "morris",
        Some(Morris::Adjacent) => "morris-adjacent",
        None => game.rule().name(),
    }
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
