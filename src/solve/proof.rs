//! Selects the recorded steps that a proof needs, and writes them in the format of
//! `docs/reference/proofs.md`.

use std::collections::HashMap;
use std::fmt::{self, Display, Formatter};

use super::cells::Cell;
use super::steps::{FROM_SHIFT, Link, ProofSteps, RawProof, Step, Strategy};
use crate::games::position::Position;
use crate::games::rule::Rule;
use crate::games::symmetry::{Permutation, inverse};
use crate::judge::ruling::Verdict;

/// A proof of a position's result with best play. Its `Display` output is the text that
/// [`verify`](crate::verify) checks.
pub struct Proof {
    position: Position,
    value: Verdict,
    strategies: Vec<Strategy>,
    steps: ProofSteps,
    /// The IDs of the recorded steps that the proof uses, in the order in which they are written.
    used: Vec<u32>,
    /// For each recorded step, its number in the written proof, or 0 if it is unused.
    numbers: Vec<u32>,
    /// The permutations that the proof lists in its `symmetry` lines.
    symmetries: Vec<Permutation>,
    /// A recorded link holds two symmetries, but a written link names only one. This maps each such
    /// pair to the number of the `symmetry` line that has the same effect.
    symmetry_numbers: HashMap<[u16; 2], usize>,
}

impl Proof {
    /// Builds a proof from the steps that an engine recorded. `position` must come from
    /// [`as_stated`]. Returns `None` if there is not enough memory to number the steps.
    pub(super) fn new(position: Position, value: Verdict, raw_proof: RawProof) -> Option<Self> {
        let RawProof { strategies, steps, symmetries: group } = raw_proof;
        let mut used = Vec::new();
        let mut numbers = Vec::new();
        used.try_reserve_exact(steps.id_bound()).ok()?;
        numbers.try_reserve_exact(steps.id_bound()).ok()?;
        numbers.resize(steps.id_bound(), 0);
        let mut links: Vec<Link> = strategies.iter().map(|strategy| strategy.root).collect();
        let mut proof = Self {
            position,
            value,
            strategies,
            steps,
            used,
            numbers,
            symmetries: Vec::new(),
            symmetry_numbers: HashMap::new(),
        };
        // Number the steps breadth first, starting from the root of each strategy.
        for done in 0.. {
            links.drain(..).for_each(|link| proof.visit(link, &group));
            let Some(&step) = proof.used.get(done) else { break };
            links.extend(proof.steps.links(step));
        }
        Some(proof)
    }

    /// Gives a link's target step the number that it will have in the written proof, unless it
    /// already has one. Does the same for the `symmetry` line that the link needs.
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

    /// Returns the lowest version of the proof format that can express this proof.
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
        let (step, buffer) = self.steps.get(step);
        match step {
            Step::Play(cell, then) if then.is_none() => {
                write!(f, "play {}", move_text(cell))
            }
            Step::Play(cell, then) => write!(f, "play {}>{}", move_text(cell), self.link(then)),
            Step::Lift(cell, then) => write!(f, "lift {}>{}", move_text(cell), self.link(then)),
            Step::Replies(start, count) => {
                f.write_str("replies")?;
                buffer.listed_replies(start, count).iter().try_for_each(|reply| {
                    let arrow = if reply.covers { ">>" } else { ">" };
                    let link = self.link(reply.link);
                    match reply.cell {
                        Some(cell) => write!(f, " {}{arrow}{link}", move_text(cell)),
                        None => write!(f, " pass{arrow}{link}"),
                    }
                })
            }
            Step::Pairs(start, count) => {
                f.write_str("pairs")?;
                let (pairs, _) = buffer.listed_cells(start, count).as_chunks();
                pairs.iter().try_for_each(|&[a, b]| write!(f, " {}-{}", move_text(a), move_text(b)))
            }
            Step::Potential => f.write_str("potential"),
            Step::FollowUp(start, count) => {
                f.write_str("follow-up")?;
                let stops = buffer.listed_cells(start, count);
                stops.iter().try_for_each(|&stop| write!(f, " {}", move_text(stop)))
            }
            Step::NoMove => f.write_str("no-move"),
        }
    }
}

/// Converts `position` to the form in which a proof's header states it: as reachable in play if
/// possible, and otherwise as an `as-is` puzzle. Returns `None` if the game ended in a way that the
/// board does not show, such as a draw by repetition.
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

/// Formats an encoded move as a proof writes it: `TO`, or `FROM-TO` in morris, with cells counted
/// from 1.
fn move_text(code: Cell) -> impl Display {
    fmt::from_fn(move |f| match (code >> FROM_SHIFT, code % (1 << FROM_SHIFT) + 1) {
        (0, to) => write!(f, "{to}"),
        (from, to) => write!(f, "{from}-{to}"),
    })
}

impl Display for Proof {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let variant = self.position.variant();
        let rule = variant.rule();
        let length = variant.rules().win_length();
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
