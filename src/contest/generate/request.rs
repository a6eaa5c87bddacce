//! Picks the size, the win length and the kind of each case.

use std::ops::RangeInclusive;

use super::Generator;
use super::dice::Dice;
use super::kind::Kind;
use crate::games::game::Game;
use crate::grid::board::Board;
use crate::grid::geometry::Size;
use crate::grid::player::Turn;
use crate::judge::rules::Rules;
use crate::read::case::Case;

/// The sizes to pick from.
#[derive(Clone, Debug)]
pub enum Sizes {
    /// Just this one.
    One(Size),
    /// Squares with a side in this range, which holds only valid sides.
    Squares(RangeInclusive<usize>),
    /// Squares up to this side: mostly small, some around the sizes of machine words, a few at the
    /// limit.
    MostlySmall(usize),
}

impl Sizes {
    /// The range of the longer side.
    pub fn sides(&self) -> RangeInclusive<usize> {
        match self {
            Self::One(size) => size.rows().max(size.cols())..=size.rows().max(size.cols()),
            Self::Squares(sides) => sides.clone(),
            Self::MostlySmall(limit) => 1..=*limit,
        }
    }

    /// The last of them.
    pub fn largest(&self) -> Size {
        match self {
            Self::One(size) => *size,
            _ => Size::square(*self.sides().end()).unwrap_or(Size::TIC_TAC_TOE),
        }
    }
}

/// What cases to make.
#[derive(Clone, Debug)]
pub struct Request {
    /// Their sizes.
    pub sizes: Sizes,
    /// Their win length. By default it varies from 1 to the side.
    pub win_length: Option<Rules>,
    /// Who starts.
    pub first: Turn,
    /// Their kinds. Those that the sizes cannot hold are left out.
    pub kinds: Vec<Kind>,
}

impl Request {
    /// All kinds and win lengths, with X starting.
    pub fn new(sizes: Sizes) -> Self {
        Self { sizes, win_length: None, first: Turn::X, kinds: Kind::ALL.to_vec() }
    }

    /// Whether `case` is one of those asked for.
    pub fn admits(&self, case: &Case) -> bool {
        let size = case.board.size();
        let is_sized = match &self.sizes {
            Sizes::One(only) => size == *only,
            sizes => size.is_square() && sizes.sides().contains(&size.rows()),
        };
        is_sized
            && self.win_length.is_none_or(|it| it.win_length() == case.rules.win_length())
            && self.kinds.contains(&Kind::of(&case.rules.judge(&case.board)))
    }

    /// Whether a finished `game`, on the board that is asked for, is of a kind that is.
    pub fn admits_game(&self, game: &Game) -> bool {
        self.kinds.contains(&Kind::of(game.ruling()))
    }

    /// The largest size, with the win length or else the usual one.
    pub fn size_and_rules(&self) -> (Size, Rules) {
        let size = self.sizes.largest();
        (size, self.win_length.unwrap_or(Rules::for_size(size)).with_first(self.first))
    }

    /// The part of this request whose sides are within `sides`, and at least its win length where
    /// there is a choice.
    pub(crate) fn within(&self, sides: RangeInclusive<usize>) -> Option<Self> {
        let (least, most) = self.sizes.sides().into_inner();
        let least = self.win_length.map_or(1, Rules::run_length).clamp(least, most);
        let sides = least.max(*sides.start())..=most.min(*sides.end());
        let sizes = match self.sizes {
            _ if sides.is_empty() => return None,
            Sizes::One(size) => Sizes::One(size),
            _ => Sizes::Squares(sides),
        };
        Some(Self { sizes, ..self.clone() })
    }

    /// Asks for as much memory as the largest board takes to make, and gives it back.
    ///
    /// # Errors
    ///
    /// If the allocator refuses, which later would abort the process.
    pub fn check_memory(&self) -> Result<(), impl std::error::Error + use<>> {
        // A canvas is two boards.
        let size = self.sizes.largest();
        Board::try_new(size).and_then(|_first| Board::try_new(size).map(drop))
    }

    pub(super) fn pick_game(&self, dice: &mut Dice) -> Option<(Size, Rules)> {
        // A judge's format wants a side of at least m, so that is kept to where there is a choice.
        let least = self.win_length.map_or(1, Rules::run_length);
        let size = match &self.sizes {
            Sizes::One(size) => *size,
            Sizes::Squares(sides) => {
                let sides = least.clamp(*sides.start(), *sides.end())..=*sides.end();
                Size::square(if dice.one_in(4) {
                    dice.near_word_size(sides)
                } else {
                    dice.within(sides)
                })
                .ok()?
            }
            Sizes::MostlySmall(limit) => {
                Size::square(pick_side(dice, least.min(*limit), *limit)).ok()?
            }
        };
        let rules = match self.win_length {
            Some(rules) => rules,
            None => Rules::new(pick_win_length(dice, size.rows().max(size.cols())) as u64).ok()?,
        };
        Some((size, rules.with_first(self.first)))
    }
}

fn pick_side(dice: &mut Dice, least: usize, limit: usize) -> usize {
    let side = match dice.below(100) {
        0 => limit - dice.pick(&[0, 0, 0, 1]).min(limit - 1),
        1..8 => dice.near_word_size(least..=limit),
        8..22 => least + dice.within(8..=19),
        22..40 if least > 1 => 2 * least - 1 + dice.below(4),
        _ => least + dice.below(8),
    };
    side.clamp(least, limit)
}

fn pick_win_length(dice: &mut Dice, side: usize) -> usize {
    let length = match dice.below(16) {
        0 => 1,
        1 => 2,
        2..6 => dice.within(3..=5),
        6..8 => side,
        8 => side - 1,
        // The longest for which a run of 2m, or of 2m - 1, fits.
        9..11 => (side + dice.below(2)) / 2,
        11..14 => dice.near_word_size(1..=side),
        _ => dice.within(1..=side),
    };
    length.clamp(1, side)
}

impl Generator {
    /// Whether the sizes of `request` can hold `kind`.
    pub fn can_make(&mut self, request: &Request, kind: Kind) -> bool {
        // Enough to meet each small win length and each end of a range many times over.
        const PICKS: usize = 2000;
        let kind = if request.first == Turn::O { kind.swapped() } else { kind };
        let mut dice = Dice::new(0);
        let games = std::iter::repeat_with(|| request.pick_game(&mut dice)).take(PICKS);
        games.flatten().any(|(size, rules)| self.can_hold(kind, size, rules.with_first(Turn::X)))
    }

    /// Cases without end, the kinds taking turns in a random order. None, if no kind can be made.
    pub fn cases(mut self, mut request: Request) -> impl Iterator<Item = Case> {
        request.kinds =
            request.kinds.iter().copied().filter(|&kind| self.can_make(&request, kind)).collect();
        let mut waiting = Vec::new();
        std::iter::from_fn(move || {
            if waiting.is_empty() {
                waiting.clone_from(&request.kinds);
            }
            let kind = (!waiting.is_empty())
                .then(|| waiting.swap_remove(self.dice.below(waiting.len())))?;
            loop {
                let (size, rules) = request.pick_game(&mut self.dice)?;
                if let Some(board) = self.board(kind, size, rules) {
                    return Some(Case::new(board, rules));
                }
            }
        })
    }
}
