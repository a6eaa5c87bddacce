//! Keeps the steps of a proof as the search finds them, and writes them as `docs/proofs.md` says.

use std::collections::HashMap;
use std::fmt::{self, Display, Formatter};

use super::budget::{Budget, Spent};
use super::cells::Cell;
use crate::games::morris::Morris;
use crate::games::position::Position;
use crate::games::symmetry::Permutation;
use crate::grid::player::Player;
use crate::judge::ruling::Verdict;

/// Leads to a step, which may be about an image of the position.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) step: u32,
    /// The symmetries that take this position, and the step's, to one and the same.
    turn: [u16; 2],
}

impl Link {
    /// The game is over, or as good as over.
    pub(super) const NONE: Self = Self::to(u32::MAX, 0, 0);

    pub(super) const fn to(step: u32, from: u16, to: u16) -> Self {
        Self { step, turn: [from, to] }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Reply {
    /// None for a pass.
    pub(super) cell: Option<Cell>,
    /// Its answer also serves for every reply outside that answer's zone.
    pub(super) covers: bool,
    pub(super) link: Link,
}

#[derive(Clone, Copy)]
enum Step {
    Play(Cell, Link),
    /// With where they start, and how many they are.
    Replies(u32, u16),
    Pairs(u32, u16),
    Potential,
}

/// All steps that were found, of which a proof uses a few.
#[derive(Default)]
pub(super) struct Steps {
    are_kept: bool,
    steps: Vec<Step>,
    replies: Vec<Reply>,
    pairs: Vec<[Cell; 2]>,
}

/// A stone that moves has its old cell, from 1, in the bits from here up.
const FROM_SHIFT: u32 = 10;

impl Steps {
    pub(super) fn new(are_kept: bool) -> Self {
        Self { are_kept, ..Self::default() }
    }

    pub(super) fn are_kept(&self) -> bool {
        self.are_kept
    }

    pub(super) fn len(&self) -> u32 {
        self.steps.len() as u32
    }

    /// Stands in for the cell of a move in morris.
    pub(super) fn code(from: Option<usize>, to: usize) -> Cell {
        (from.map_or(0, |from| from + 1) << FROM_SHIFT | to) as Cell
    }

    #[inline]
    fn add(
        &mut self,
        budget: &mut Budget,
        step: impl FnOnce(&mut Self, &mut Budget) -> Result<Step, Spent>,
    ) -> Result<Link, Spent> {
        if !self.are_kept {
            return Ok(Link::NONE);
        }
        let step = step(self, budget)?;
        Ok(Link::to(budget.store(&mut self.steps, &[step])?, 0, 0))
    }

    pub(super) fn play(
        &mut self,
        cell: Cell,
        then: Link,
        budget: &mut Budget,
    ) -> Result<Link, Spent> {
        self.add(budget, |_, _| Ok(Step::Play(cell, then)))
    }

    pub(super) fn replies(
        &mut self,
        replies: &[Reply],
        budget: &mut Budget,
    ) -> Result<Link, Spent> {
        self.add(budget, |steps, budget| {
            Ok(Step::Replies(budget.store(&mut steps.replies, replies)?, replies.len() as u16))
        })
    }

    pub(super) fn pairs(
        &mut self,
        pairs: &[[Cell; 2]],
        budget: &mut Budget,
    ) -> Result<Link, Spent> {
        self.add(budget, |steps, budget| {
            Ok(Step::Pairs(budget.store(&mut steps.pairs, pairs)?, pairs.len() as u16))
        })
    }

    pub(super) fn potential(&mut self, budget: &mut Budget) -> Result<Link, Spent> {
        self.add(budget, |_, _| Ok(Step::Potential))
    }

    fn links(&self, step: Step) -> impl Iterator<Item = Link> {
        let (then, replies) = match step {
            Step::Play(_, then) => (Some(then), &[][..]),
            Step::Replies(start, count) => (None, &self.replies[start as usize..][..count.into()]),
            Step::Pairs(..) | Step::Potential => (None, &[][..]),
        };
        then.into_iter()
            .chain(replies.iter().map(|reply| reply.link))
            .filter(|link| link.step != Link::NONE.step)
    }
}

/// How one side wins, or at least does not lose.
#[derive(Clone, Copy)]
pub(super) struct Strategy {
    pub(super) player: Player,
    pub(super) wins: bool,
    pub(super) root: Link,
}

/// The proof of a position's value. It displays as the text that [`verify`](crate::verify) checks.
pub struct Proof {
    position: Position,
    value: Verdict,
    strategies: Vec<Strategy>,
    steps: Steps,
    /// The steps in use, in the order in which they are written, and each step's number there.
    used: Vec<u32>,
    numbers: Vec<u32>,
    /// The symmetries in use, and the number of the one that each link's turn comes to.
    symmetries: Vec<Permutation>,
    turns: HashMap<[u16; 2], usize>,
}

impl Proof {
    /// None if there is no memory to number the steps.
    pub(super) fn new(
        position: Position,
        value: Verdict,
        strategies: Vec<Strategy>,
        (steps, group): (Steps, Vec<Permutation>),
    ) -> Option<Self> {
        let (mut used, mut numbers, mut symmetries, mut turns) =
            (Vec::new(), Vec::new(), Vec::new(), HashMap::new());
        used.try_reserve_exact(steps.steps.len())
            .and(numbers.try_reserve_exact(steps.steps.len()))
            .ok()?;
        numbers.resize(steps.steps.len(), 0);
        let mut visit = |Link { step, turn: turn @ [from, to] }: Link, used: &mut Vec<u32>| {
            if numbers[step as usize] == 0 {
                used.push(step);
                numbers[step as usize] = used.len() as u32;
            }
            if from != to {
                turns.entry(turn).or_insert_with(|| {
                    let [from, to]: [&Permutation; 2] =
                        turn.map(|index| &group[usize::from(index)]);
                    let image =
                        |common| to.iter().position(|cell| cell == common).unwrap_or(0) as Cell;
                    let symmetry: Permutation = from.iter().map(image).collect();
                    let known = symmetries.iter().position(|known| *known == symmetry);
                    1 + known.unwrap_or_else(|| (symmetries.len(), symmetries.push(symmetry)).0)
                });
            }
        };
        strategies.iter().for_each(|strategy| visit(strategy.root, &mut used));
        let mut done = 0;
        while let Some(&step) = used.get(done) {
            steps.links(steps.steps[step as usize]).for_each(|link| visit(link, &mut used));
            done += 1;
        }
        Some(Self { position, value, strategies, steps, used, numbers, symmetries, turns })
    }

    fn link(&self, link: Link) -> impl Display {
        fmt::from_fn(move |f| {
            write!(f, "{}", self.numbers[link.step as usize])?;
            self.turns.get(&link.turn).map_or(Ok(()), |symmetry| write!(f, "@{symmetry}"))
        })
    }

    fn write_step(&self, f: &mut Formatter<'_>, step: Step) -> fmt::Result {
        match step {
            Step::Play(cell, then) if then.step == Link::NONE.step => {
                write!(f, "play {}", name(cell))
            }
            Step::Play(cell, then) => write!(f, "play {}>{}", name(cell), self.link(then)),
            Step::Replies(start, count) => {
                f.write_str("replies")?;
                self.steps.replies[start as usize..][..count.into()].iter().try_for_each(|reply| {
                    let (arrow, link) =
                        (if reply.covers { ">>" } else { ">" }, self.link(reply.link));
                    match reply.cell {
                        Some(cell) => write!(f, " {}{arrow}{link}", name(cell)),
                        None => write!(f, " pass{arrow}{link}"),
                    }
                })
            }
            Step::Pairs(start, count) => {
                f.write_str("pairs")?;
                self.steps.pairs[start as usize..][..count.into()]
                    .iter()
                    .try_for_each(|[a, b]| write!(f, " {}-{}", a + 1, b + 1))
            }
            Step::Potential => f.write_str("potential"),
        }
    }
}

fn name(code: Cell) -> impl Display {
    fmt::from_fn(move |f| match (code >> FROM_SHIFT, code % (1 << FROM_SHIFT) + 1) {
        (0, to) => write!(f, "{to}"),
        (from, to) => write!(f, "{from}-{to}"),
    })
}

impl Display for Proof {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let variant = self.position.variant();
        write!(f, "inarow-proof 1\ngame {} ", variant.sides())?;
        match (variant.winning_shape(), variant.moving()) {
            (Some(shape), _) => writeln!(f, "shape {}", shape.picture())?,
            (_, Some(Morris::Anywhere)) => writeln!(f, "morris")?,
            (_, Some(Morris::Adjacent)) => writeln!(f, "morris-adjacent")?,
            _ => writeln!(f, "in-a-row {}", variant.rules().win_length())?,
        }
        writeln!(f, "first {}", variant.rules().first())?;
        self.position.board().to_string().lines().try_for_each(|row| writeln!(f, "row {row}"))?;
        self.position.to_move().into_iter().try_for_each(|mover| writeln!(f, "to-move {mover}"))?;
        writeln!(f, "claim {}", self.value)?;
        for symmetry in &self.symmetries {
            f.write_str("symmetry")?;
            symmetry.iter().try_for_each(|cell| write!(f, " {}", cell + 1))?;
            writeln!(f)?;
        }
        for Strategy { player, wins, root } in &self.strategies {
            writeln!(
                f,
                "strategy {player} {} {}",
                if *wins { "wins" } else { "holds" },
                self.link(*root)
            )?;
        }
        for (index, &step) in self.used.iter().enumerate() {
            write!(f, "{} ", index + 1)?;
            self.write_step(f, self.steps.steps[step as usize])?;
            writeln!(f)?;
        }
        writeln!(f, "end")
    }
}

impl fmt::Debug for Proof {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_struct("Proof")
            .field("value", &self.value)
            .field("steps", &self.used.len())
            .finish_non_exhaustive()
    }
}
