//! The polyominoes of Harary's game.

use std::fmt;
use std::str::FromStr;

use crate::text::error::{Place, ReadError};
use crate::text::escape::quote;

/// The distance between two cells, as (rows down, columns to the right).
pub(super) type Offset = (isize, isize);

/// The shapes that have names. Each entry holds the accepted names, of which the first is the one
/// displayed, and a picture.
const NAMED_SHAPES: [(&[&str], &str); 22] = [
    (&["I1", "elam"], "X"),
    (&["I2", "domino"], "XX"),
    (&["I3", "tic"], "XXX"),
    (&["V3", "el"], "XX/X."),
    (&["I4", "skinny"], "XXXX"),
    (&["O4", "fatty"], "XX/XX"),
    (&["L4", "elly"], "XXX/X.."),
    (&["T4", "knobby"], "XXX/.X."),
    (&["Z4", "tippy"], "XX./.XX"),
    (&["F5"], ".XX/XX./.X."),
    (&["I5"], "XXXXX"),
    (&["L5"], "XXXX/X..."),
    (&["N5"], "XXX./..XX"),
    (&["P5"], "XXX/XX."),
    (&["T5"], "XXX/.X./.X."),
    (&["U5"], "X.X/XXX"),
    (&["V5"], "X../X../XXX"),
    (&["W5"], "X../XX./.XX"),
    (&["X5"], ".X./XXX/.X."),
    (&["Y5"], "XXXX/.X.."),
    (&["Z5"], "XX./.X./.XX"),
    (&["snaky"], "XXXX./...XX"),
];

/// A polyomino that wins Harary's game in any rotation or reflection.
///
/// A shape can be parsed from a name or a picture. It displays as its name if it has one, and
/// otherwise as its picture.
///
/// ```
/// use inarow::Shape;
///
/// let shape: Shape = ".X/XX/X.".parse()?;
/// assert_eq!(shape, "tippy".parse()?);
/// assert_eq!((shape.cells(), shape.to_string()), (4, "Z4".to_owned()));
/// # Ok::<(), inarow::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    /// The distinct rotations and reflections of the shape, sorted so that equal shapes compare
    /// equal. Each lists its cells in reading order, as offsets from its first cell.
    pub(super) images: Vec<Vec<Offset>>,
}

impl Shape {
    /// The most cells that a shape may have.
    pub const MAX_CELLS: usize = 12;

    /// Returns the number of cells in the shape.
    pub fn cells(&self) -> usize {
        self.images[0].len()
    }

    /// Returns a picture of the shape: rows of `X` and `.`, separated by `/`.
    pub fn picture(&self) -> String {
        let cells = &self.images[0];
        let cols = || cells.iter().map(|&(_, col)| col);
        let cols = cols().min().unwrap_or(0)..=cols().max().unwrap_or(0);
        let row = |row| {
            cols.clone().map(|col| if cells.contains(&(row, col)) { 'X' } else { '.' }).collect()
        };
        (0..=cells[cells.len() - 1].0).map(row).collect::<Vec<String>>().join("/")
    }

    fn from_picture(picture: &str) -> Result<Self, String> {
        let rows = picture.split('/').zip(0..);
        let cells = rows.flat_map(|(text, row)| {
            text.chars().zip(0..).map(move |(mark, col)| (mark, (row, col)))
        });
        let cells: Vec<Offset> =
            cells.filter(|&(mark, _)| mark != '.').map(|(_, cell)| cell).collect();
        if !(1..=Self::MAX_CELLS).contains(&cells.len()) {
            return Err(format!(
                "a shape has 1 to {} cells, and this has {}",
                Self::MAX_CELLS,
                cells.len()
            ));
        }
        let mut connected = vec![cells[0]];
        let touches = |a: &Offset, b: &Offset| a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1;
        while let Some(&next) = cells
            .iter()
            .find(|cell| !connected.contains(cell) && connected.iter().any(|it| touches(it, cell)))
        {
            connected.push(next);
        }
        if connected.len() < cells.len() {
            return Err("the shape is in pieces: its cells must join edge to edge".to_owned());
        }
        // The three bits of `symmetry` select a vertical flip, a horizontal flip and a
        // transposition.
        let image = |symmetry: u8| {
            let sign = |bit: u8| if symmetry & bit == 0 { 1 } else { -1 };
            let transpose =
                |&(row, col): &Offset| if symmetry & 4 == 0 { (row, col) } else { (col, row) };
            let mut image: Vec<Offset> = cells
                .iter()
                .map(transpose)
                .map(|(row, col)| (row * sign(1), col * sign(2)))
                .collect();
            image.sort_unstable();
            image.iter().map(|(row, col)| (row - image[0].0, col - image[0].1)).collect()
        };
        let mut images: Vec<Vec<Offset>> = (0..8).map(image).collect();
        images.sort_unstable();
        images.dedup();
        Ok(Self { images })
    }
}

impl FromStr for Shape {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let named = NAMED_SHAPES
            .iter()
            .find(|(names, _)| names.iter().any(|name| name.eq_ignore_ascii_case(text)));
        let shape = match named {
            Some((_, picture)) => Self::from_picture(picture),
            None if text.chars().all(|mark| "Xx./".contains(mark)) => Self::from_picture(text),
            None => {
                let names: Vec<String> =
                    NAMED_SHAPES.iter().map(|(names, _)| names.join("=")).collect();
                let names = names.join(" ");
                let found = quote(text.as_bytes());
                Err(format!(
                    "unknown shape {found}: give a picture such as `XX./.XX`, or one of {names}"
                ))
            }
        };
        shape.map_err(|cause| ReadError::malformed(Place::START, cause))
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut same_count =
            NAMED_SHAPES.iter().filter(|(_, picture)| picture.matches('X').count() == self.cells());
        match same_count.find(|(_, picture)| Self::from_picture(picture).as_ref() == Ok(self)) {
            Some((names, _)) => f.write_str(names[0]),
            None => f.write_str(&self.picture()),
        }
    }
}
