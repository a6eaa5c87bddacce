//! Points and moves as a person reads them.

use inarow::internals::{Arrival, Notation, Terms};
use inarow::{Move, Player, Point, Variant};

/// Names the points and moves of one game, in one notation.
#[derive(Clone, Copy)]
pub struct Names<'a> {
    pub variant: &'a Variant,
    pub notation: Notation,
}

impl Names<'_> {
    /// `h8` or `2,3`, or with a number for each side of a box.
    pub fn point(self, point: Point) -> String {
        let Self { variant, notation } = self;
        if notation.has_letters {
            let row = notation.row(point.row, variant.sides().stacked().rows());
            return format!("{}{row}", notation.column(point.col));
        }
        let numbers = variant.sides().coordinates(point).map(|it| notation.number(it).to_string());
        Vec::from_iter(numbers).join(",")
    }

    /// A point, or a column for a stone that falls, or `1,1-2,2` for one that moves.
    pub fn step(self, Move { from, to }: Move) -> String {
        match (self.variant.arrival(), from) {
            (Arrival::Dropped, _) => self.notation.column(to.col),
            (_, Some(from)) => format!("{}-{}", self.point(from), self.point(to)),
            (_, None) => self.point(to),
        }
    }

    /// A move as it is typed, with spaces between its numbers.
    pub fn typed(self, step: Move) -> String {
        self.step(step).replace([',', '-'], " ")
    }

    /// Where a move was made that ended on `point`: `at 2,3`, or `in column 3` for a stone that falls.
    pub fn place(self, point: Point) -> String {
        match self.variant.arrival() {
            Arrival::Dropped => format!("in column {}", self.notation.column(point.col)),
            _ => format!("at {}", self.point(point)),
        }
    }

    /// The `moves` of both sides from that of `mover` on, as in `X:h8 O:i9`, in whole, indented lines.
    pub fn line(self, moves: &[Move], mover: Player) -> String {
        let turns = moves.iter().zip([mover, mover.opponent()].into_iter().cycle());
        let words = turns.map(|(&step, player)| format!("{player}:{}", self.step(step)));
        wrapped(words).map(|line| line + "\n").collect()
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
