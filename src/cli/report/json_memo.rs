//! Remembers the JSON of boards so small that a long input must repeat them.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use anyhow::Result;
use inarow::{Board, Case, Player, Rules, Sides, Verdict};

use super::json::add_judgment;
use super::judged::{Detail, Judged};
use crate::cli::cases::Boards;
use crate::cli::input::Input;
use crate::cli::json::text_of_fields;

/// Nine cells have 19,683 colourings.
const MAX_CELLS: usize = 9;

/// What a board's object says, besides its place.
pub struct Remembered {
    pub verdict: Verdict,
    pub fields: Box<[u8]>,
}

/// The boards so far of one game.
#[derive(Default)]
pub struct JsonMemo {
    game: Option<(Sides, Rules)>,
    /// The key is the board, read as a number in base 3.
    boards: HashMap<u16, Remembered>,
}

impl JsonMemo {
    pub fn takes(case: &Case) -> bool {
        case.board.size().cells() <= MAX_CELLS
    }

    /// The object of a `case` that it [takes](Self::takes). A new board is judged by `boards`.
    pub fn recall(
        &mut self,
        input: Input<'_>,
        case: &Case,
        boards: &mut Boards<'_>,
        detail: Detail,
    ) -> Result<&Remembered> {
        let game = Some((case.sides, case.rules));
        if game != self.game {
            *self = Self { game, boards: HashMap::new() };
        }
        Ok(match self.boards.entry(in_base_three(&case.board)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let (variant, judgment) = boards.judge(case, input)?;
                let judged = Judged::case(input, case, variant, &judgment);
                let judged = Judged { forbidden: &judged.find_forbidden()?, ..judged };
                let fields = text_of_fields(|object| add_judgment(object, &judged, detail))?;
                new.insert(Remembered { verdict: judged.verdict(), fields: fields.into() })
            }
        })
    }
}

fn in_base_three(board: &Board) -> u16 {
    let digit = |stone: Option<Player>| stone.map_or(0, |player| 1 + player as u16);
    board.size().points().fold(0, |number, point| 3 * number + digit(board.get(point)))
}
