//! Picks the steps that a proof uses, and writes them as `docs/proofs.md` says.

use std::collections::HashMap;
use std::fmt::{self, Display, Formatter};

use super::cells::Cell;
use super::steps::{Argument, FROM_SHIFT, Link, ProofSteps, Step, Strategy};
use crate::games::position::Position;
use crate::games::rule::Rule;
use crate::games::symmetry::{Permutation, inverse};
use crate::judge::ruling::Verdict;

/// The proof of a position's value. It displays as the text that [`verify`](crate::verify) checks.
pub struct Proof {
    position: Position,
    value: Verdict,
    strategies: Vec<Strategy>,
    steps: ProofSteps,
    /// The steps in use, in the order in which they are written, and each step's number there.
    used: Vec<u32>,
    numbers: Vec<u32>,
    /// The symmetries in use, and the number of the one that each link's two symmetries come to.
    symmetries: Vec<Permutation>,
    symmetry_numbers: HashMap<[u16; 2], usize>,
}

impl Proof {
    /// `position` must come from [`as_stated`]. There is no proof if there is no memory to number the steps.
    pub(super) fn new(position: Position, value: Verdict, argument: Argument) -> Option<Self> {
        let Argument { strategies, steps, symmetries: group } = argument;
        let (mut used, mut numbers) = (Vec::new(), Vec::new());
        used.try_reserve_exact(steps.end()).ok()?;
        numbers.try_reserve_exact(steps.end()).ok()?;
        numbers.resize(steps.end(), 0);
        let mut links: Vec<Link> = strategies.iter().map(|strategy| strategy.root).collect();
        let (symmetries, symmetry_numbers) = Default::default();
        let mut proof = Self {
            position,
            value,
            strategies,
            steps,
            used,
            numbers,
            symmetries,
            symmetry_numbers,
        };
        // Breadth first, from the strategies' roots.
        for done in 0.. {
            links.drain(..).for_each(|link| proof.visit(link, &group));
            let Some(&step) = proof.used.get(done) else { break };
            links.extend(proof.steps.links(step));
        }
        Some(proof)
    }

    /// Numbers the step and the symmetry of `link`, if they are new.
    fn visit(&mut self, Link { step, symmetries: pair }: Link, group: &[Permutation]) {
        if self.numbers[step as usize] == 0 {
            self.used.push(step);
            self.numbers[step as usize] = self.used.len() as u32;
        }
        if pair[0] == pair[1] || self.symmetry_numbers.contains_key(&pair) {
            return;
        }
        let [from, to] = pair.map(|index| &group[usize::from(index)]);
        let back = inverse(to);
        let symmetry: Permutation = from.iter().map(|&cell| back[usize::from(cell)]).collect();
        let known = self.symmetries.iter().position(|known| *known == symmetry);
        self.symmetry_numbers.insert(pair, 1 + known.unwrap_or(self.symmetries.len()));
        if known.is_none() {
            self.symmetries.push(symmetry);
        }
    }

    /// The earliest version of the format that has all that this proof needs.
    fn version(&self) -> u8 {
        let variant = self.position.variant();
        let is_lift = |&step: &u32| matches!(self.steps.get(step).0, Step::Lift(..));
        match variant.rule() {
            _ if self.used.iter().any(is_lift) => 3,
            Rule::Freestyle | Rule::Morris(_) if !variant.is_as_is() => 1,
            _ => 2,
        }
    }

    fn link(&self, link: Link) -> impl Display {
        fmt::from_fn(move |f| {
            write!(f, "{}", self.numbers[link.step as usize])?;
            let symmetry = self.symmetry_numbers.get(&link.symmetries);
            symmetry.map_or(Ok(()), |symmetry| write!(f, "@{symmetry}"))
        })
    }

    fn write_step(&self, f: &mut Formatter<'_>, step: u32) -> fmt::Result {
        let (step, part) = self.steps.get(step);
        match step {
            Step::Play(cell, then) if then.is_none() => {
                write!(f, "play {}", name(cell))
            }
            Step::Play(cell, then) => write!(f, "play {}>{}", name(cell), self.link(then)),
            Step::Lift(cell, then) => write!(f, "lift {}>{}", name(cell), self.link(then)),
            Step::Replies(start, count) => {
                f.write_str("replies")?;
                part.listed_replies(start, count).iter().try_for_each(|reply| {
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
                let (pairs, _) = part.listed_cells(start, count).as_chunks();
                pairs.iter().try_for_each(|&[a, b]| write!(f, " {}-{}", name(a), name(b)))
            }
            Step::Potential => f.write_str("potential"),
            Step::FollowUp(start, count) => {
                f.write_str("follow-up")?;
                let stops = part.listed_cells(start, count);
                stops.iter().try_for_each(|&stop| write!(f, " {}", name(stop)))
            }
            Step::NoMove => f.write_str("no-move"),
        }
    }
}

/// `position` as a proof states it: as one that a game reaches, or else with its stones as they are. There
/// is none for an end that does not show on the board, such as a draw by repetition.
pub(super) fn as_stated(position: &Position) -> Option<Position> {
    [position.variant().as_played(), position.variant().as_is()].into_iter().find_map(|variant| {
        let ruling = variant.try_judge(position.board()).ok()?.ruling;
        let stated = Position::from_judged(position.board().clone(), variant, &ruling).ok()?;
        match position.to_move() {
            Some(mover) => stated.with_to_move(mover),
            None => (stated.verdict() == position.verdict()).then_some(stated),
        }
    })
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
        let (rule, length) = (variant.rule(), variant.rules().win_length());
        writeln!(f, "inarow-proof {}", self.version())?;
        write!(f, "game {} ", variant.sides())?;
        match (variant.winning_shape(), rule) {
            (Some(shape), _) => writeln!(f, "shape {}", shape.picture())?,
            (_, Rule::Morris(_)) => writeln!(f, "{rule}")?,
            (_, Rule::Freestyle) => writeln!(f, "in-a-row {length}")?,
            _ => writeln!(f, "{rule} {length}")?,
        }
        writeln!(f, "first {}", variant.rules().first())?;
        if variant.is_as_is() {
            writeln!(f, "as-is")?;
        }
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
            self.write_step(f, step)?;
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
