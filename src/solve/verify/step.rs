//! Parses the steps of a proof. Cells, steps and symmetries are numbered from 1 in the text, and
//! from 0 once parsed.

use std::fmt;

use super::game::{Cell, MAX_CELLS, Move};
use super::lines::split_first_word;

/// A reference to a proof step, written `N` or `N@K`. With `@K`, step N is about the image of the
/// current position under symmetry K.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) step: usize,
    pub(super) symmetry: Option<usize>,
}

/// One entry in the list of a `replies` step: an opponent's move, and the link that answers it.
#[derive(Clone, Copy)]
pub(super) struct Reply {
    /// The opponent's move, or `None` for a pass.
    pub(super) played: Option<Move>,
    /// Whether the reply is written with `>>`, so that its link also answers every unlisted reply
    /// on a cell where the link's slack is above 1.
    pub(super) covers: bool,
    pub(super) link: Link,
}

pub(super) enum Step {
    Play(Move, Option<Link>),
    Replies(Vec<Reply>),
    Pairs(Vec<[Cell; 2]>),
    Potential,
    /// A `follow-up` step, with the cells that it lists as stops.
    FollowUp(Vec<Cell>),
    NoMove,
    /// A `lift` step, with the cell whose stone is removed and the link for the resulting position.
    Lift(Cell, Link),
}

impl Step {
    /// Parses the text that follows a step's number, without checking that the cells, steps and
    /// symmetries in it exist. Returns `None` if the text is malformed for this format `version`.
    pub(super) fn parse(text: &str, version: u8) -> Option<Self> {
        match split_first_word(text) {
            ("play", text) => match text.split_once('>') {
                Some((played, link)) => {
                    Some(Self::Play(parse_move(played)?, Some(Link::parse(link)?)))
                }
                None => Some(Self::Play(parse_move(text)?, None)),
            },
            ("replies", text) => parse_list(text, parse_reply).map(Self::Replies),
            ("pairs", text) => parse_list(text, parse_pair).map(Self::Pairs),
            ("potential", "") => Some(Self::Potential),
            ("follow-up", text) if version >= 2 => {
                parse_list(text, parse_index).map(Self::FollowUp)
            }
            ("no-move", "") if version >= 2 => Some(Self::NoMove),
            ("lift", text) if version >= 3 => {
                let (cell, link) = text.split_once('>')?;
                Some(Self::Lift(parse_index(cell)?, Link::parse(link)?))
            }
            _ => None,
        }
    }

    pub(super) fn keyword(&self) -> &'static str {
        match self {
            Self::Play(..) => "play",
            Self::Replies(_) => "replies",
            Self::Pairs(_) => "pairs",
            Self::Potential => "potential",
            Self::FollowUp(_) => "follow-up",
            Self::NoMove => "no-move",
            Self::Lift(..) => "lift",
        }
    }

    pub(super) fn links(&self) -> Vec<Link> {
        match self {
            Self::Play(_, link) => Vec::from_iter(*link),
            Self::Replies(replies) => replies.iter().map(|reply| reply.link).collect(),
            Self::Lift(_, link) => vec![*link],
            _ => Vec::new(),
        }
    }
}

impl Link {
    pub(super) fn parse(text: &str) -> Option<Self> {
        Some(match text.split_once('@') {
            Some((step, symmetry)) => {
                Self { step: parse_index(step)?, symmetry: Some(parse_index(symmetry)?) }
            }
            None => Self { step: parse_index(text)?, symmetry: None },
        })
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.step + 1)?;
        self.symmetry.map_or(Ok(()), |symmetry| write!(f, "@{}", symmetry + 1))
    }
}

/// Parses `text` as items separated by single spaces. Returns `None` if an item is malformed, or if
/// there are more than 1,025 items, which is one for each cell of the largest board and one pass.
pub(super) fn parse_list<T>(text: &str, parse_item: fn(&str) -> Option<T>) -> Option<Vec<T>> {
    let mut words = text.split_terminator(' ');
    let items = words.by_ref().take(MAX_CELLS + 1).map(parse_item).collect();
    if words.next().is_some() { None } else { items }
}

/// Parses a positive number with no sign or leading zero, and converts it to an index from 0.
pub(super) fn parse_index(text: &str) -> Option<usize> {
    let number: usize = text.parse().ok().filter(|_| !text.starts_with(['+', '0']))?;
    Some(number - 1)
}

fn parse_pair(text: &str) -> Option<[Cell; 2]> {
    let (first, second) = text.split_once('-')?;
    Some([parse_index(first)?, parse_index(second)?])
}

fn parse_move(text: &str) -> Option<Move> {
    match parse_index(text) {
        Some(to) => Some(Move { from: None, to }),
        None => parse_pair(text).map(|[from, to]| Move { from: Some(from), to }),
    }
}

fn parse_reply(text: &str) -> Option<Reply> {
    let (name, link) = text.split_once('>')?;
    let (covers, link) = link.strip_prefix('>').map_or((false, link), |link| (true, link));
    let played = if covers && name == "pass" { None } else { Some(parse_move(name)?) };
    Some(Reply { played, covers, link: Link::parse(link)? })
}
