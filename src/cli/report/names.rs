//! Formats points and moves for people to read.

use inarow::internals::{Arrival, Notation, Terms};
use inarow::{Move, Player, Point, Variant};

/// Formats the points and moves of one game in one notation.
#[derive(Clone, Copy)]
pub struct NotationFormatter<'a> {
    pub variant: &'a Variant,
    pub notation: Notation,
}

impl NotationFormatter<'_> {
    /// Formats a point as `h8` or `2,3`. On a board of three or more dimensions, there is a number
    /// for each dimension.
    pub fn point_name(self, point: Point) -> String {
        let Self { variant, notation } = self;
        if notation.has_letters {
            let row = notation.row(point.row, variant.sides().stacked().rows());
            return format!("{}{row}", notation.column(point.col));
        }
        let numbers =
            variant.sides().coordinates(point).map(|number| notation.number(number).to_string());
        Vec::from_iter(numbers).join(",")
    }

    /// Formats a move: normally as its point, under gravity as its column, and as `1,1-2,2` for a
    /// stone that moves in morris.
    pub fn move_name(self, Move { from, to }: Move) -> String {
        match (self.variant.arrival(), from) {
            (Arrival::Dropped, _) => self.notation.column(to.col),
            (_, Some(from)) => format!("{}-{}", self.point_name(from), self.point_name(to)),
            (_, None) => self.point_name(to),
        }
    }

    /// Formats a move as a player types it, with spaces between the numbers.
    pub fn move_as_typed(self, step: Move) -> String {
        self.move_name(step).replace([',', '-'], " ")
    }

    /// Returns a phrase that locates a move to `point`: `at 2,3`, or `in column 3` under gravity.
    pub fn location_phrase(self, point: Point) -> String {
        match self.variant.arrival() {
            Arrival::Dropped => format!("in column {}", self.notation.column(point.col)),
            _ => format!("at {}", self.point_name(point)),
        }
    }

    /// Formats alternating moves as indented, wrapped lines such as `X:h8 O:i9`. `mover` makes the
    /// first move.
    pub fn move_sequence(self, moves: &[Move], mover: Player) -> String {
        let turns = moves.iter().zip([mover, mover.opponent()].into_iter().cycle());
        let words = turns.map(|(&step, player)| format!("{player}:{}", self.move_name(step)));
        wrap_words(words).map(|line| line + "\n").collect()
    }
}

/// Formats `points` as indented, wrapped lines. A long list is cut short with "and more".
pub fn list_points(points: &[Point], name: impl Fn(&Point) -> String) -> String {
    const MAX_NAMED: usize = 24;
    let more = (points.len() > MAX_NAMED).then(|| "and more".to_owned());
    let names = points.iter().take(MAX_NAMED).map(name).chain(more);
    wrap_words(names).map(|line| line + "\n").collect()
}

/// Joins `words` into indented lines of at most 80 columns.
pub fn wrap_words(words: impl Iterator<Item = String>) -> impl Iterator<Item = String> {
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
