//! Describes which cases to generate, and picks the size, win length and kind of each case.

use std::ops::RangeInclusive;

use super::Generator;
use super::kind::Kind;
use super::rng::SeededRng;
use crate::games::game::Game;
use crate::grid::board::Board;
use crate::grid::geometry::Size;
use crate::grid::player::Turn;
use crate::judge::rules::Rules;
use crate::read::case::Case;

/// The board sizes that the generator may pick.
#[derive(Clone, Debug)]
pub enum Sizes {
    /// Exactly one size, which may be a rectangle.
    One(Size),
    /// Squares whose side is in the range. Every number in the range must be a valid side.
    Squares(RangeInclusive<usize>),
    /// Squares whose side is at most the given limit. Most are small, some have a side near a
    /// machine word size such as 64, and a few are at the limit.
    MostlySmall(usize),
}

impl Sizes {
    /// Returns the range of lengths that a board's longer side can have.
    pub fn sides(&self) -> RangeInclusive<usize> {
        match self {
            Self::One(size) => size.rows().max(size.cols())..=size.rows().max(size.cols()),
            Self::Squares(sides) => sides.clone(),
            Self::MostlySmall(limit) => 1..=*limit,
        }
    }

    /// Returns the largest of the sizes.
    pub fn largest(&self) -> Size {
        match self {
            Self::One(size) => *size,
            _ => Size::square(*self.sides().end()).unwrap_or(Size::TIC_TAC_TOE),
        }
    }
}

/// The constraints on the cases to generate.
#[derive(Clone, Debug)]
pub struct Request {
    /// The allowed board sizes.
    pub sizes: Sizes,
    /// The win length of every generated case, held as a `Rules` value. With `None`, each case gets
    /// a random win length from 1 to the longer side of its board.
    pub win_length: Option<Rules>,
    /// The player who moves first.
    pub first: Turn,
    /// The allowed kinds of board. The generator skips kinds that cannot occur at the allowed
    /// sizes.
    pub kinds: Vec<Kind>,
}

impl Request {
    /// Creates a request for boards of `sizes`, of any kind and win length, with X moving first.
    pub fn new(sizes: Sizes) -> Self {
        Self { sizes, win_length: None, first: Turn::X, kinds: Kind::ALL.to_vec() }
    }

    /// Returns whether the size, win length and kind of `case` are all allowed by the request.
    pub fn admits(&self, case: &Case) -> bool {
        let size = case.board.size();
        let has_allowed_size = match &self.sizes {
            Sizes::One(only) => size == *only,
            sizes => size.is_square() && sizes.sides().contains(&size.rows()),
        };
        has_allowed_size
            && self.win_length.is_none_or(|it| it.win_length() == case.rules.win_length())
            && self.kinds.contains(&Kind::of(&case.rules.judge(&case.board)))
    }

    /// Returns whether the result of the finished `game` is one of the requested kinds. The size
    /// and win length are not checked.
    pub fn admits_game(&self, game: &Game) -> bool {
        self.kinds.contains(&Kind::of(game.ruling()))
    }

    /// Returns the largest requested size and the rules for it. If the request fixes no win length,
    /// the rules have the default win length for that size.
    pub fn size_and_rules(&self) -> (Size, Rules) {
        let size = self.sizes.largest();
        (size, self.win_length.unwrap_or(Rules::for_size(size)).with_first(self.first))
    }

    /// Returns a copy of this request that allows only boards whose side is in `sides`, or `None`
    /// if that leaves no size. Sides shorter than the requested win length are excluded too. If all
    /// requested sides are that short, only the longest is kept.
    pub(crate) fn narrowed_to(&self, sides: RangeInclusive<usize>) -> Option<Self> {
        let (least, most) = self.sizes.sides().into_inner();
        let least = self.win_length.map_or(1, Rules::capped_win_length).clamp(least, most);
        let sides = least.max(*sides.start())..=most.min(*sides.end());
        let sizes = match self.sizes {
            _ if sides.is_empty() => return None,
            Sizes::One(size) => Sizes::One(size),
            _ => Sizes::Squares(sides),
        };
        Some(Self { sizes, ..self.clone() })
    }

    /// Checks that there is enough memory to build the largest requested board, by allocating that
    /// memory and freeing it again.
    ///
    /// # Errors
    ///
    /// Fails if the allocation is refused. The same failure during generation would abort the
    /// process.
    pub fn check_memory(&self) -> Result<(), impl std::error::Error + use<>> {
        // The generator holds two boards at once: the result, and a second one that marks the
        // stones of lines that almost win.
        let size = self.sizes.largest();
        Board::try_new(size).and_then(|_first| Board::try_new(size).map(drop))
    }

    /// Picks a random size and win length that the request allows.
    pub(super) fn pick_size_and_rules(&self, rng: &mut SeededRng) -> Option<(Size, Rules)> {
        // Contest problems require a board's side to be at least m, so a shorter side is picked
        // only if no other is allowed.
        let least = self.win_length.map_or(1, Rules::capped_win_length);
        let size = match &self.sizes {
            Sizes::One(size) => *size,
            Sizes::Squares(sides) => {
                let sides = least.clamp(*sides.start(), *sides.end())..=*sides.end();
                Size::square(if rng.one_in(4) {
                    rng.near_word_size(sides)
                } else {
                    rng.within(sides)
                })
                .ok()?
            }
            Sizes::MostlySmall(limit) => {
                Size::square(pick_side(rng, least.min(*limit), *limit)).ok()?
            }
        };
        let rules = match self.win_length {
            Some(rules) => rules,
            None => Rules::new(pick_win_length(rng, size.rows().max(size.cols())) as u64).ok()?,
        };
        Some((size, rules.with_first(self.first)))
    }
}

/// Picks a side from `least` to `limit`. Most sides are small, and the others cluster where bugs
/// are likely: around 2m, near machine word sizes and at the limit.
fn pick_side(rng: &mut SeededRng, least: usize, limit: usize) -> usize {
    let side = match rng.below(100) {
        0 => limit - rng.pick(&[0, 0, 0, 1]).min(limit - 1),
        1..8 => rng.near_word_size(least..=limit),
        8..22 => least + rng.within(8..=19),
        22..40 if least > 1 => 2 * least - 1 + rng.below(4),
        _ => least + rng.below(8),
    };
    side.clamp(least, limit)
}

/// Picks a win length from 1 to `side`, favouring boundary values and the common lengths 3 to 5.
fn pick_win_length(rng: &mut SeededRng, side: usize) -> usize {
    let length = match rng.below(16) {
        0 => 1,
        1 => 2,
        2..6 => rng.within(3..=5),
        6..8 => side,
        8 => side - 1,
        // This picks the largest win length m for which a run of 2m stones fits on the board, or
        // the largest for which a run of 2m - 1 fits.
        9..11 => (side + rng.below(2)) / 2,
        11..14 => rng.near_word_size(1..=side),
        _ => rng.within(1..=side),
    };
    length.clamp(1, side)
}

impl Generator {
    /// Returns whether a board of `kind` exists for some size and win length that `request` allows.
    /// Only a random sample of sizes and win lengths is tried, so a kind that is possible for very
    /// few of them may be missed.
    pub fn can_make(&mut self, request: &Request, kind: Kind) -> bool {
        // The number of sizes and win lengths to sample. It is enough to hit every small win length
        // and both ends of a size range many times.
        const PICKS: usize = 2000;
        let kind = if request.first == Turn::O { kind.swapped() } else { kind };
        let mut rng = SeededRng::new(0);
        let games = std::iter::repeat_with(|| request.pick_size_and_rules(&mut rng)).take(PICKS);
        games.flatten().any(|(size, rules)| self.kind_exists(kind, size, rules.with_first(Turn::X)))
    }

    /// Returns an endless stream of cases that uses each requested kind once, in random order,
    /// before repeating any. The stream is empty if none of the kinds can be generated.
    pub fn cases(mut self, mut request: Request) -> impl Iterator<Item = Case> {
        request.kinds =
            request.kinds.iter().copied().filter(|&kind| self.can_make(&request, kind)).collect();
        let mut unused_kinds = Vec::new();
        std::iter::from_fn(move || {
            if unused_kinds.is_empty() {
                unused_kinds.clone_from(&request.kinds);
            }
            let kind = (!unused_kinds.is_empty())
                .then(|| unused_kinds.swap_remove(self.rng.below(unused_kinds.len())))?;
            loop {
                let (size, rules) = request.pick_size_and_rules(&mut self.rng)?;
                if let Some(board) = self.board(kind, size, rules) {
                    return Some(Case::new(board, rules));
                }
            }
        })
    }
}
