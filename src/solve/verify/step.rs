//! The grammar of a step. Numbers are written from 1, and are held from 0.

use std::fmt;

use super::game::{Cell, MAX_CELLS, Move};
use super::lines::first_word;

/// Leads to a step, which may be about an image of the position.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) step: usize,
    pub(super) symmetry: Option<usize>,
}

/// One item of `replies`.
#[derive(Clone, Copy)]
pub(super) struct Reply {
    /// A pass has none.
    pub(super) played: Option<Move>,
    /// Whether it is written with `>>`, so that its link also answers the replies that have slack.
    pub(super) covers: bool,
    pub(super) link: Link,
}

pub(super) enum Step {
    Play(Move, Option<Link>),
    Replies(Vec<Reply>),
    Pairs(Vec<[Cell; 2]>),
    Potential,
    /// With its stops.
    FollowUp(Vec<Cell>),
    NoMove,
    /// With the cell whose stone is taken off.
    Lift(Cell, Link),
}

impl Step {
    /// Reads what follows a step's number. It does not look at what the numbers name.
    pub(super) fn parse(text: &str, version: u8) -> Option<Self> {
        match first_word(text) {
            ("play", text) => match text.split_once('>') {
                Some((played, link)) => {
                    Some(Self::Play(one_move(played)?, Some(Link::parse(link)?)))
                }
                None => Some(Self::Play(one_move(text)?, None)),
            },
            ("replies", text) => list(text, reply).map(Self::Replies),
            ("pairs", text) => list(text, pair).map(Self::Pairs),
            ("potential", "") => Some(Self::Potential),
            ("follow-up", text) if version >= 2 => list(text, index).map(Self::FollowUp),
            ("no-move", "") if version >= 2 => Some(Self::NoMove),
            ("lift", text) if version >= 3 => {
                let (cell, link) = text.split_once('>')?;
                Some(Self::Lift(index(cell)?, Link::parse(link)?))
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
            Some((step, symmetry)) => Self { step: index(step)?, symmetry: Some(index(symmetry)?) },
            None => Self { step: index(text)?, symmetry: None },
        })
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.step + 1)?;
        self.symmetry.map_or(Ok(()), |symmetry| write!(f, "@{}", symmetry + 1))
    }
}

/// The items of `text`, which single spaces part. No list needs more than one for each cell and a pass.
pub(super) fn list<T>(text: &str, item: fn(&str) -> Option<T>) -> Option<Vec<T>> {
    let mut words = text.split_terminator(' ');
    let items = words.by_ref().take(MAX_CELLS + 1).map(item).collect();
    if words.next().is_some() { None } else { items }
}

/// A number from 1 up, with no sign and no leading zero, less 1.
pub(super) fn index(text: &str) -> Option<usize> {
    let number: usize = text.parse().ok().filter(|_| !text.starts_with(['+', '0']))?;
    Some(number - 1)
}

fn pair(text: &str) -> Option<[Cell; 2]> {
    let (first, second) = text.split_once('-')?;
    Some([index(first)?, index(second)?])
}

fn one_move(text: &str) -> Option<Move> {
    match index(text) {
        Some(to) => Some(Move { from: None, to }),
        None => pair(text).map(|[from, to]| Move { from: Some(from), to }),
    }
}

fn reply(text: &str) -> Option<Reply> {
    let (name, link) = text.split_once('>')?;
    let (covers, link) = link.strip_prefix('>').map_or((false, link), |link| (true, link));
    let played = if covers && name == "pass" { None } else { Some(one_move(name)?) };
    Some(Reply { played, covers, link: Link::parse(link)? })
}
