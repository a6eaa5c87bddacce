//! Caches the `--json` output for very small boards, which a long input is bound to repeat.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use anyhow::Result;
use inarow::{Board, Case, Player, Rules, Sides, Verdict};

use super::json::add_judgment;
use super::judged::{Detail, Judged};
use crate::cli::cases::CaseReader;
use crate::cli::input::Input;
use crate::cli::json::serialize_fields;

/// The most cells that a cached board may have. Nine cells can be filled in only 19,683 ways, so
/// the cache key fits in a `u16`.
const MAX_CELLS: usize = 9;

/// The verdict of a board, and its serialized JSON fields other than `file`, `case` and `line`.
pub struct CachedFields {
    pub verdict: Verdict,
    pub fields: Box<[u8]>,
}

/// The JSON of the boards seen so far. The cache is cleared whenever the board size or the rules
/// change.
#[derive(Default)]
pub struct JsonCache {
    game: Option<(Sides, Rules)>,
    /// The cached results. The key is the board's cells, read as the digits of a number in base 3.
    boards: HashMap<u16, CachedFields>,
}

impl JsonCache {
    pub fn is_cacheable(case: &Case) -> bool {
        case.board.size().cells() <= MAX_CELLS
    }

    /// Returns the cached result for `case`, judging the board first if it is new. The case must
    /// pass [`Self::is_cacheable`].
    pub fn get_or_judge(
        &mut self,
        input: Input<'_>,
        case: &Case,
        boards: &mut CaseReader<'_>,
        detail: Detail,
    ) -> Result<&CachedFields> {
        let game = Some((case.sides, case.rules));
        if game != self.game {
            *self = Self { game, boards: HashMap::new() };
        }
        Ok(match self.boards.entry(base_three_key(&case.board)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let (variant, judgment) = boards.judge(case, input)?;
                let judged = Judged::case(input, case, variant, &judgment);
                let judged = Judged { forbidden: &judged.find_forbidden()?, ..judged };
                let fields = serialize_fields(|object| add_judgment(object, &judged, detail))?;
                new.insert(CachedFields { verdict: judged.verdict(), fields: fields.into() })
            }
        })
    }
}

fn base_three_key(board: &Board) -> u16 {
    let digit = |stone: Option<Player>| stone.map_or(0, |player| 1 + player as u16);
    board.size().points().fold(0, |number, point| 3 * number + digit(board.get(point)))
}
