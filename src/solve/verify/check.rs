//! Follows one strategy through every step that it can meet.

use std::collections::HashMap;
use std::thread;

use super::error::{Result, require, unchecked, wrong};
use super::parse::{Cells, Proof, Strategy, number};
use crate::games::morris::{Morris, State};
use crate::grid::geometry::Size;
use crate::grid::player::Player;
use crate::text::escape::quote;

const MAX_DEPTH: usize = 2500;
/// A proof of more steps than this may need more stack than the caller has.
const SHALLOW: usize = 200;
const STACK: usize = 16 << 20;
const MAX_MEMORY: usize = 1 << 30;

/// The stone on each cell.
type Stones = Vec<Option<Player>>;

/// For each cell: a win stands against more stones of the opponent's if, for each k, fewer than k
/// of them lie on cells whose slack is at most k. A hold has no use for it.
type Slack = Vec<u8>;

/// The cell that a stone leaves, if any, and the one that it goes to.
type Move = (Option<usize>, usize);

struct Checker<'a> {
    proof: &'a Proof<'a>,
    morris: Option<Morris>,
    prover: Player,
    opponent: Player,
    wins: bool,
    /// How many links lead to each step, up to 255.
    links: Vec<u8>,
    /// For each step with several that has been met: its position, and its slack once it is checked.
    met: HashMap<usize, (Stones, Player, Option<Slack>)>,
    depth: usize,
}

pub(super) fn check(proof: &Proof<'_>, strategy: &Strategy<'_>) -> Result<()> {
    let mut links = vec![0_u8; proof.steps.len()];
    for link in proof.steps.iter().flat_map(|step| step.split('>').skip(1)).chain([strategy.link]) {
        if let Some(step) = link.split([' ', '@']).next().and_then(|it| number(it, links.len())) {
            links[step] = links[step].saturating_add(1);
        }
    }
    let (position, prover, wins) = (&proof.position, strategy.player, strategy.aim == "wins");
    let (morris, opponent, met) = (position.variant().moving(), prover.opponent(), HashMap::new());
    let mut checker = Checker { proof, morris, prover, opponent, wins, links, met, depth: 0 };
    let stones = position.board().size().points().map(|at| position.board().get(at)).collect();
    let follow =
        move || checker.follow(strategy.link, stones, position.to_move().unwrap_or(prover));
    let result = match proof.steps.len() {
        ..=SHALLOW => follow(),
        _ => thread::scope(|scope| {
            let thread = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, follow);
            let thread = thread.map_err(|_| unchecked("out of memory: no room for the stack"))?;
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        }),
    };
    result.map(drop).map_err(|error| error.at(strategy.line))
}

impl Checker<'_> {
    /// Checks the step that `link` leads to, for these stones with `mover` to move.
    fn follow(&mut self, link: &str, stones: Stones, mover: Player) -> Result<Slack> {
        let fault = |cause| Err(wrong(format_args!("the link {} {cause}", quote(link.as_bytes()))));
        let Proof { steps, symmetries, first_line, .. } = self.proof;
        if let Some((step, symmetry)) = link.split_once('@') {
            let Some(index) = number(symmetry, symmetries.len()) else {
                return fault("names no symmetry");
            };
            let mut image = stones.clone();
            symmetries[index].iter().zip(stones).for_each(|(&cell, stone)| image[cell] = stone);
            let slack = self.follow(step, image, mover)?;
            return Ok(symmetries[index].iter().map(|&cell| slack[cell]).collect());
        }
        let Some(step) = number(link, steps.len()) else { return fault("names no step") };
        match self.met.get(&step) {
            Some((known, side, _)) if (known, *side) != (&stones, mover) => {
                return fault("leads to a step about another position");
            }
            Some((.., Some(slack))) => return Ok(slack.clone()),
            Some(_) if self.wins => return fault("closes a cycle, so this is no win"),
            Some(_) => return Ok(vec![1; stones.len()]),
            None => {}
        }
        require!(self.depth < MAX_DEPTH, unchecked, "the proof is over {MAX_DEPTH} steps deep");
        if self.links[step] > 1 {
            let fits = self.met.len() * (2 * stones.len() + 128) <= MAX_MEMORY;
            let cause = "out of memory: the shared steps need more than there is, or over 1 GiB";
            require!(fits && self.met.try_reserve(1).is_ok(), unchecked, "{cause}");
            self.met.insert(step, (stones.clone(), mover, None));
        }
        self.depth += 1;
        let slack =
            self.step(steps[step], &stones, mover).map_err(|it| it.at(first_line + step))?;
        self.depth -= 1;
        self.met.entry(step).and_modify(|(.., known)| *known = Some(slack.clone()));
        Ok(slack)
    }

    fn step(&mut self, text: &str, stones: &Stones, mover: Player) -> Result<Slack> {
        let (keyword, rest) = text.split_once(' ').unwrap_or((text, ""));
        let may_bound = !self.wins && self.morris.is_none();
        match keyword {
            "play" if mover == self.prover => return self.play(rest, stones),
            "replies" if mover == self.opponent => return self.replies(rest, stones),
            "pairs" if may_bound => self.pairs(rest, stones)?,
            "potential" if may_bound => self.potential(stones, mover)?,
            _ => {
                let keyword = quote(keyword.as_bytes());
                return Err(wrong(format_args!("{keyword} is no step here, with {mover} to move")));
            }
        }
        Ok(vec![1; stones.len()])
    }

    fn play(&mut self, text: &str, stones: &Stones) -> Result<Slack> {
        let (name, link) = text.split_once('>').map_or((text, None), |(a, b)| (a, Some(b)));
        let played @ (_, to) = legal_move(name, &self.moves(stones, self.prover), stones)?;
        let (mut slack, stones) = (self.slack_of_goals(stones), after(played, stones, self.prover));
        slack[to] = 1;
        if !self.has_won(&stones, self.prover) {
            let rest = match link {
                Some(link) => self.follow(link, stones, self.opponent)?,
                None => self.replies("", &stones)?,
            };
            lower(&mut slack, &rest, false);
        }
        Ok(slack)
    }

    fn replies(&mut self, text: &str, stones: &Stones) -> Result<Slack> {
        let (opponent, moves) = (self.opponent, self.moves(stones, self.opponent));
        let wins = |&reply: &Move| self.has_won(&after(reply, stones, opponent), opponent);
        let is_near = self.open_goals(stones, opponent).any(|(_, lacks)| lacks <= 1);
        require!(!(is_near && moves.iter().any(wins)), wrong, "{opponent} wins at once here");
        require!(!(self.wins && moves.is_empty()), wrong, "the game is drawn here");

        let (mut slack, mut left, mut listed) =
            (vec![u8::MAX; stones.len()], moves.clone(), vec![]);
        for item in text.split(' ').filter(|item| !item.is_empty()) {
            let no_link = || wrong(format_args!("{} has no link", quote(item.as_bytes())));
            let (name, link) = item.split_once('>').ok_or_else(no_link)?;
            let (link, covers) = link.strip_prefix('>').map_or((link, false), |link| (link, true));
            let may_cover = self.wins && self.morris.is_none();
            require!(may_cover || !covers, wrong, "`>>` is only for a win, and not for morris");
            let is_pass = covers && name == "pass";
            let reply = if is_pass { None } else { Some(legal_move(name, &moves, stones)?) };
            let next = reply.map_or_else(|| stones.clone(), |reply| after(reply, stones, opponent));
            let answer = self.follow(link, next, self.prover)?;
            left.retain(|&other| Some(other) != reply && !(covers && answer[other.1] > 1));
            listed.extend(reply.map(|(_, to)| to));
            lower(&mut slack, &answer, covers);
        }
        if self.morris.is_none() && !left.is_empty() {
            self.excuse_losing(&mut left, &mut slack, stones);
        }
        if self.morris.is_none() && !left.is_empty() && !self.wins {
            self.excuse_outdone(&mut left, &listed, stones);
        }
        let Some((from, to)) = left.first() else { return Ok(slack) };
        let from = from.map_or(String::new(), |from| format!("{}-", from + 1));
        Err(wrong(format_args!("the reply {from}{} has no answer", to + 1)))
    }

    /// A reply loses if it leaves the prover a cell that wins at once.
    fn excuse_losing(&self, replies: &mut Vec<Move>, slack: &mut Slack, stones: &Stones) {
        let nearly_made = self.open_goals(stones, self.prover).filter(|&(_, lacks)| lacks == 1);
        let cells = nearly_made.flat_map(|(goal, _)| goal).copied();
        let threats: Cells = cells.filter(|&cell| stones[cell].is_none()).collect();
        if !threats.is_empty() {
            replies.retain(|&(_, to)| threats.iter().all(|&threat| threat == to));
            lower(slack, &self.slack_of_goals(stones), true);
            threats.iter().for_each(|&cell| slack[cell] = 1);
        }
    }

    /// A reply is no better than a listed one that lies in all of its open goals.
    fn excuse_outdone(&self, replies: &mut Vec<Move>, listed: &Cells, stones: &Stones) {
        let open = Player::BOTH.into_iter().flat_map(|player| self.open_goals(stones, player));
        let open: Vec<&Cells> = open.map(|(goal, _)| goal).collect();
        replies.retain(|(_, to)| {
            let through: Vec<_> = open.iter().filter(|goal| goal.contains(to)).collect();
            !listed.iter().any(|other| through.iter().all(|goal| goal.contains(other)))
        });
    }

    fn pairs(&self, text: &str, stones: &Stones) -> Result<()> {
        let mut partners = vec![None; stones.len()];
        for pair in text.split(' ').filter(|pair| !pair.is_empty()) {
            let is_free = |&cell: &usize| stones[cell].is_none() && partners[cell].is_none();
            let cell = |text| number(text, stones.len()).filter(is_free);
            let cells = pair.split_once('-').and_then(|(a, b)| cell(a).zip(cell(b)));
            let cause = "is not two free cells that no other pair has";
            let fault = || wrong(format_args!("the pair {} {cause}", quote(pair.as_bytes())));
            let (a, b) = cells.filter(|(a, b)| a != b).ok_or_else(fault)?;
            (partners[a], partners[b]) = (Some(b), Some(a));
        }
        for (goal, _) in self.open_goals(stones, self.opponent) {
            let has_pair =
                goal.iter().filter_map(|&cell| partners[cell]).any(|it| goal.contains(&it));
            let (from, to) = (goal[0] + 1, goal[goal.len() - 1] + 1);
            require!(has_pair, wrong, "the goal from cell {from} to cell {to} holds no pair");
        }
        Ok(())
    }

    fn potential(&self, stones: &Stones, mover: Player) -> Result<()> {
        const ONE: u128 = 1 << 100;
        let goals = self.open_goals(stones, self.opponent);
        let sum: u128 = goals.map(|(_, lacks)| ONE >> lacks.min(100)).sum();
        let bound = if mover == self.prover { ONE } else { ONE / 2 };
        require!(sum < bound, wrong, "the potential is too high");
        Ok(())
    }

    /// The slack that the opponent's own goals leave: as many stones as each lacks.
    fn slack_of_goals(&self, stones: &Stones) -> Slack {
        let mut slack = vec![u8::MAX; stones.len()];
        if !self.wins {
            return slack;
        }
        for (goal, lacks) in self.open_goals(stones, self.opponent) {
            goal.iter().for_each(|&cell| slack[cell] = slack[cell].min(lacks.min(255) as u8));
        }
        slack
    }

    /// The goals that `player` may still make, each with how many stones it lacks.
    fn open_goals(&self, stones: &Stones, player: Player) -> impl Iterator<Item = (&Cells, usize)> {
        let is_open =
            move |goal: &&Cells| goal.iter().all(|&it| stones[it] != Some(player.opponent()));
        let lacks = |goal: &Cells| goal.iter().filter(|&&cell| stones[cell].is_none()).count();
        self.proof.goals.iter().filter(is_open).map(move |goal| (goal, lacks(goal)))
    }

    fn has_won(&self, stones: &Stones, player: Player) -> bool {
        self.proof.goals.iter().any(|goal| goal.iter().all(|&cell| stones[cell] == Some(player)))
    }

    fn moves(&self, stones: &Stones, mover: Player) -> Vec<Move> {
        let holding = |stone| (0..stones.len()).filter(move |&cell| stones[cell] == stone);
        let Some(morris) = self.morris else { return holding(None).map(|to| (None, to)).collect() };
        let sets = Player::BOTH.map(|player| holding(Some(player)).map(|cell| 1 << cell).sum());
        let cell = |point| Size::TIC_TAC_TOE.index(point);
        let moves = morris.moves(State { stones: sets, next: mover });
        moves.map(|step| (step.from.map(cell), cell(step.to))).collect()
    }
}

fn legal_move(text: &str, moves: &[Move], stones: &Stones) -> Result<Move> {
    let named = match text.split_once('-') {
        Some((from, to)) => number(from, stones.len()).map(Some).zip(number(to, stones.len())),
        None => number(text, stones.len()).map(|to| (None, to)),
    };
    let fault = || wrong(format_args!("{} is no legal move here", quote(text.as_bytes())));
    named.filter(|named| moves.contains(named)).ok_or_else(fault)
}

fn after((from, to): Move, stones: &Stones, mover: Player) -> Stones {
    let mut stones = stones.clone();
    if let Some(from) = from {
        stones[from] = None;
    }
    stones[to] = Some(mover);
    stones
}

/// Lowers `slack` to `other`, less the one reply that it `covers`.
fn lower(slack: &mut Slack, other: &Slack, covers: bool) {
    let left = |other: u8| other.saturating_sub(covers.into()).max(1);
    slack.iter_mut().zip(other).for_each(|(slack, &other)| *slack = left(other).min(*slack));
}
