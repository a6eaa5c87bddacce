//! Follows one strategy through every step that it can meet.

use std::collections::HashMap;

use super::error::ProofError;
use super::parse::{Proof, Strategy};
use crate::games::judgment::Move;
use crate::games::morris::State;
use crate::grid::geometry::Size;
use crate::grid::player::Player;
use crate::text::escape::quote;

const MAX_DEPTH: usize = 2500;
/// A proof of more steps than this may need more stack than the caller has.
const SHALLOW: usize = 200;
const STACK: usize = 16 << 20;
const MAX_MEMORY: usize = 1 << 30;

type Result<T> = std::result::Result<T, ProofError>;

/// The stone on each cell.
type Stones = Vec<Option<Player>>;

/// For each cell: a win stands against more stones of the opponent's if, for each k, fewer than k
/// of them lie on cells whose slack is at most k.
type Slack = Vec<u8>;

/// The cell that a stone leaves, if any, and the one that it goes to.
type Step = (Option<usize>, usize);

struct Checker<'a> {
    proof: &'a Proof,
    prover: Player,
    wins: bool,
    /// Whether more than one link leads to each step.
    is_shared: Vec<bool>,
    /// For each such step that has been met: its position, and its slack once it is checked.
    met: HashMap<usize, (Stones, Player, Option<Slack>)>,
    depth: usize,
}

pub(super) fn check(proof: &Proof, strategy: &Strategy) -> Result<()> {
    let (mut is_linked, mut is_shared) =
        (vec![false; proof.steps.len() + 1], vec![false; proof.steps.len() + 1]);
    let links = proof.text.split('>').skip(1).chain([&strategy.link[..]]);
    for number in links.filter_map(|link| {
        number(link.split(|it: char| !it.is_ascii_digit()).next()?, proof.steps.len())
    }) {
        is_shared[number] = std::mem::replace(&mut is_linked[number], true);
    }
    let (board, mover) = (proof.position.board(), proof.position.to_move().unwrap_or(Player::X));
    let stones = board.size().points().map(|point| board.get(point)).collect();
    let mut checker = Checker {
        proof,
        prover: strategy.player,
        wins: strategy.wins,
        is_shared,
        met: HashMap::new(),
        depth: 0,
    };
    let follow = move || checker.follow(&strategy.link, stones, mover, strategy.line).map(drop);
    if proof.steps.len() <= SHALLOW {
        return follow();
    }
    let no_stack = |error| ProofError::unchecked(strategy.line, error);
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, follow);
        thread.map_err(no_stack)?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// A number from 1 to `count`, less 1.
fn number(text: &str, count: usize) -> Option<usize> {
    text.parse::<usize>()
        .ok()
        .filter(|_| !text.starts_with('+'))?
        .checked_sub(1)
        .filter(|&it| it < count)
}

fn after((from, to): Step, stones: &Stones, mover: Player) -> Stones {
    let mut stones = stones.clone();
    from.into_iter().for_each(|from| stones[from] = None);
    stones[to] = Some(mover);
    stones
}

/// Lowers `slack` to `other`, less the one reply that it `covers`.
fn lower(slack: &mut Slack, other: &Slack, covers: bool) {
    let left = |other: u8| other.saturating_sub(covers.into()).max(1);
    slack.iter_mut().zip(other).for_each(|(slack, &other)| *slack = left(other).min(*slack));
}

impl Checker<'_> {
    /// The goals that `player` may still make, each with how many stones it lacks.
    fn open_goals<'s>(
        &'s self,
        stones: &'s Stones,
        player: Player,
    ) -> impl Iterator<Item = (&'s Vec<usize>, usize)> {
        let open =
            self.proof.goals.iter().filter(move |goal| {
                goal.iter().all(|&cell| stones[cell] != Some(player.opponent()))
            });
        open.map(|goal| (goal, goal.iter().filter(|&&cell| stones[cell].is_none()).count()))
    }

    fn moves(&self, stones: &Stones, mover: Player) -> Vec<Step> {
        let Some(morris) = self.proof.position.variant().moving() else {
            return (0..stones.len())
                .filter(|&cell| stones[cell].is_none())
                .map(|cell| (None, cell))
                .collect();
        };
        let set = |player| {
            (0..9).filter(|&cell| stones[cell] == Some(player)).map(|cell| 1 << cell).sum()
        };
        let cell = |point| Size::TIC_TAC_TOE.index(point);
        morris
            .moves(State { stones: Player::BOTH.map(set), next: mover })
            .map(|Move { from, to }| (from.map(cell), cell(to)))
            .collect()
    }

    fn legal_move(text: &str, moves: &[Step], cells: usize, line: usize) -> Result<Step> {
        let step = match text.split_once('-') {
            Some((from, to)) => number(from, cells).map(Some).zip(number(to, cells)),
            None => number(text, cells).map(|to| (None, to)),
        };
        step.filter(|step| moves.contains(step)).ok_or_else(|| {
            ProofError::wrong(
                line,
                format_args!("{} is no legal move here", quote(text.as_bytes())),
            )
        })
    }

    /// Checks the step that `link` on `line` leads to, for these stones with `mover` to move.
    fn follow(&mut self, link: &str, stones: Stones, mover: Player, line: usize) -> Result<Slack> {
        let wrong = |cause: &str| {
            ProofError::wrong(line, format_args!("the link {} {cause}", quote(link.as_bytes())))
        };
        let (step, symmetry) =
            link.split_once('@').map_or((link, None), |(step, symmetry)| (step, Some(symmetry)));
        if let Some(symmetry) = symmetry {
            let images = &self.proof.symmetries[number(symmetry, self.proof.symmetries.len())
                .ok_or_else(|| wrong("names no symmetry"))?];
            let mut image = stones.clone();
            images.iter().zip(stones).for_each(|(&cell, stone)| image[cell] = stone);
            let slack = self.follow(step, image, mover, line)?;
            return Ok(images.iter().map(|&cell| slack[cell]).collect());
        }
        let step = number(step, self.proof.steps.len()).ok_or_else(|| wrong("names no step"))?;
        let is_full = self.met.len() * (2 * stones.len() + 128) > MAX_MEMORY
            || self.met.try_reserve(1).is_err();
        match self.met.get(&step) {
            Some((known, side, _)) if (known, *side) != (&stones, mover) => {
                return Err(wrong("leads to a step about another position"));
            }
            Some((.., Some(slack))) => return Ok(slack.clone()),
            Some(_) if self.wins => return Err(wrong("closes a cycle, so this is no win")),
            Some(_) => return Ok(vec![1; stones.len()]),
            None if self.depth == MAX_DEPTH => {
                return Err(ProofError::unchecked(
                    line,
                    format_args!("the proof is over {MAX_DEPTH} steps deep"),
                ));
            }
            None if is_full => {
                return Err(ProofError::unchecked(
                    line,
                    "the shared steps need more memory than there is, or over 1 GiB",
                ));
            }
            None if self.is_shared[step] => {
                _ = self.met.insert(step, (stones.clone(), mover, None))
            }
            None => {}
        }
        self.depth += 1;
        let slack = self.step(step, &stones, mover)?;
        self.depth -= 1;
        self.met.entry(step).and_modify(|met| met.2 = Some(slack.clone()));
        Ok(slack)
    }

    fn step(&mut self, step: usize, stones: &Stones, mover: Player) -> Result<Slack> {
        let ([start, end], line) = (self.proof.steps[step], self.proof.first_line + step);
        let text = &self.proof.text[start as usize..end as usize];
        let (keyword, rest) = text.split_once(' ').unwrap_or((text, ""));
        let may_bound = !self.wins && self.proof.position.variant().moving().is_none();
        match keyword {
            "play" if mover == self.prover => self.play(rest, stones, line),
            "replies" if mover != self.prover => self.replies(rest, stones, line),
            "pairs" if may_bound => self.pairs(rest, stones, line).map(|()| vec![1; stones.len()]),
            "potential" if may_bound => {
                // In units of 2^-100, rounded up.
                let sum: u128 = self
                    .open_goals(stones, self.prover.opponent())
                    .map(|(_, lacks)| 1 << (100 - lacks.min(100)))
                    .sum();
                let is_low = sum < 1 << (99 + u32::from(mover == self.prover));
                is_low
                    .then(|| vec![1; stones.len()])
                    .ok_or_else(|| ProofError::wrong(line, "the potential is too high"))
            }
            _ => Err(ProofError::wrong(
                line,
                format_args!("{} is no step here, with {mover} to move", quote(keyword.as_bytes())),
            )),
        }
    }

    /// The slack that the opponent's own goals leave: as many stones as each lacks.
    fn slack_of_goals(&self, stones: &Stones) -> Slack {
        let mut slack = vec![u8::MAX; stones.len()];
        for (goal, lacks) in self.open_goals(stones, self.prover.opponent()).filter(|_| self.wins) {
            goal.iter().for_each(|&cell| slack[cell] = slack[cell].min(lacks.min(255) as u8));
        }
        slack
    }

    fn play(&mut self, text: &str, stones: &Stones, line: usize) -> Result<Slack> {
        let (name, link) =
            text.split_once('>').map_or((text, None), |(name, link)| (name, Some(link)));
        let step = Self::legal_move(name, &self.moves(stones, self.prover), stones.len(), line)?;
        let (mut slack, stones) = (self.slack_of_goals(stones), after(step, stones, self.prover));
        slack[step.1] = 1;
        if !self.open_goals(&stones, self.prover).any(|(_, lacks)| lacks == 0) {
            let rest = match link {
                Some(link) => self.follow(link, stones, self.prover.opponent(), line)?,
                None => self.replies("", &stones, line)?,
            };
            lower(&mut slack, &rest, false);
        }
        Ok(slack)
    }

    fn replies(&mut self, text: &str, stones: &Stones, line: usize) -> Result<Slack> {
        let (prover, opponent, is_placing) =
            (self.prover, self.prover.opponent(), self.proof.position.variant().moving().is_none());
        let (moves, wrong) =
            (self.moves(stones, opponent), |cause: String| ProofError::wrong(line, cause));
        let wins = |step: &Step| {
            self.open_goals(&after(*step, stones, opponent), opponent).any(|(_, lacks)| lacks == 0)
        };
        if self.open_goals(stones, opponent).any(|(_, lacks)| lacks <= 1) && moves.iter().any(wins)
        {
            return Err(wrong(format!("{opponent} wins at once here")));
        }
        if moves.is_empty() && self.wins {
            return Err(wrong("the game is drawn here".to_owned()));
        }
        let (mut slack, mut unanswered, mut listed) =
            (vec![u8::MAX; stones.len()], moves.clone(), Vec::new());
        for reply in text.split(' ').filter(|reply| !reply.is_empty()) {
            let (name, link) = reply
                .split_once('>')
                .ok_or_else(|| wrong(format!("{} has no link", quote(reply.as_bytes()))))?;
            let (link, covers) = link.strip_prefix('>').map_or((link, false), |link| (link, true));
            if covers && !(self.wins && is_placing) {
                return Err(wrong("only a win by placed stones has zones".to_owned()));
            }
            let step = (name != "pass" || !covers)
                .then(|| Self::legal_move(name, &moves, stones.len(), line))
                .transpose()?;
            let answer = self.follow(
                link,
                step.map_or_else(|| stones.clone(), |step| after(step, stones, opponent)),
                prover,
                line,
            )?;
            unanswered.retain(|&other| Some(other) != step && !(covers && answer[other.1] > 1));
            listed.extend(step.map(|(_, to)| to));
            lower(&mut slack, &answer, covers);
        }
        if is_placing && !unanswered.is_empty() {
            // A reply loses if it leaves the prover a cell that wins at once.
            let lasts = self.open_goals(stones, prover).filter(|&(_, lacks)| lacks == 1);
            let threats: Vec<usize> = lasts
                .flat_map(|(goal, _)| goal.iter().copied().filter(|&cell| stones[cell].is_none()))
                .collect();
            if !threats.is_empty() {
                unanswered.retain(|&(_, to)| threats.iter().all(|&threat| threat == to));
                lower(&mut slack, &self.slack_of_goals(stones), true);
                threats.iter().for_each(|&cell| slack[cell] = 1);
            }
        }
        if is_placing && !self.wins && !unanswered.is_empty() {
            // A reply is no better than a listed one that lies in all of its open goals.
            let open: Vec<_> = Player::BOTH
                .into_iter()
                .flat_map(|player| self.open_goals(stones, player))
                .collect();
            unanswered.retain(|(_, to)| {
                let mut as_good = listed.clone();
                open.iter()
                    .filter(|(goal, _)| goal.contains(to))
                    .for_each(|(goal, _)| as_good.retain(|other| goal.contains(other)));
                as_good.is_empty()
            });
        }
        match unanswered.first() {
            Some((from, to)) => Err(wrong(format!(
                "the reply {}{} has no answer",
                from.map_or(String::new(), |from| format!("{}-", from + 1)),
                to + 1
            ))),
            None => Ok(slack),
        }
    }

    fn pairs(&self, text: &str, stones: &Stones, line: usize) -> Result<()> {
        let mut partners = vec![None; stones.len()];
        for pair in text.split(' ').filter(|pair| !pair.is_empty()) {
            let is_free = |cell: &usize| stones[*cell].is_none() && partners[*cell].is_none();
            let cell = |text| number(text, stones.len()).filter(is_free);
            let Some((a, b)) = pair
                .split_once('-')
                .and_then(|(a, b)| cell(a).zip(cell(b)))
                .filter(|(a, b)| a != b)
            else {
                return Err(ProofError::wrong(
                    line,
                    format_args!(
                        "the pair {} is not two free cells that no other pair has",
                        quote(pair.as_bytes())
                    ),
                ));
            };
            (partners[a], partners[b]) = (Some(b), Some(a));
        }
        let has_pair = |goal: &[usize]| {
            goal.iter().any(|&cell| partners[cell].is_some_and(|other| goal.contains(&other)))
        };
        match self.open_goals(stones, self.prover.opponent()).find(|(goal, _)| !has_pair(goal)) {
            Some((goal, _)) => Err(ProofError::wrong(
                line,
                format_args!(
                    "the goal from cell {} to cell {} holds no pair",
                    goal[0] + 1,
                    goal[goal.len() - 1] + 1
                ),
            )),
            None => Ok(()),
        }
    }
}
