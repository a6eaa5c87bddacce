//! Says when one step is valid, given that its links are.
//!
//! A step is checked in three parts, so that the walk needs no recursion: it begins, its links are followed
//! one at a time, and it finishes.

use super::error::{Result, require, wrong};
use super::game::{Cell, Game, Move, OpenGoal, Stones};
use super::goals::Goal;
use super::leaves;
use super::renju::{self, FoulRuling};
use super::slack::Slack;
use super::step::{Link, Reply, Step};
use crate::games::rule::Rule;
use crate::grid::player::Player;

/// Checks the steps of one strategy.
pub(super) struct Checker<'a> {
    pub(super) game: &'a Game,
    pub(super) prover: Player,
    pub(super) opponent: Player,
    /// Otherwise the prover holds.
    pub(super) wins: bool,
}

/// A step that has begun.
pub(super) struct Visit {
    stones: Stones,
    mover: Player,
    /// The moves that the step has links for. The prover's one move is held like a reply, and a `lift` like a pass.
    branches: Vec<Reply>,
    /// The cell whose stone a `lift` takes off.
    lifted: Option<Cell>,
    /// How many of those links have been followed.
    followed: usize,
    /// The opponent's moves that no link has answered so far.
    unanswered: Vec<Move>,
    /// It means something only in a win.
    slack: Slack,
}

impl Visit {
    /// A visit with no links, and nothing to answer.
    fn new(stones: Stones, mover: Player) -> Self {
        let slack = Slack::full(stones.len());
        Self {
            stones,
            mover,
            branches: Vec::new(),
            lifted: None,
            followed: 0,
            unanswered: Vec::new(),
            slack,
        }
    }

    /// The next link to follow, with the stones and the side to move that it brings.
    pub(super) fn next_link(&mut self) -> Option<(Link, Stones, Player)> {
        let Reply { played, link, .. } = *self.branches.get(self.followed)?;
        self.followed += 1;
        let mut stones = match played {
            Some(played) => played.made_on(&self.stones, self.mover),
            None => self.stones.clone(),
        };
        let Some(cell) = self.lifted else { return Some((link, stones, self.mover.opponent())) };
        stones[cell] = None;
        Some((link, stones, self.mover))
    }

    /// Takes in the `slack` of the link that was followed last.
    pub(super) fn absorb(&mut self, slack: &Slack) {
        if self.branches[self.followed - 1].covers {
            self.unanswered.retain(|reply| slack.at(reply.to) <= 1);
            self.slack.lower_to(&slack.less_one());
        } else {
            self.slack.lower_to(slack);
        }
    }
}

impl Checker<'_> {
    pub(super) fn begin(&self, step: Step, stones: Stones, mover: Player) -> Result<Visit> {
        let (game, keyword) = (self.game, step.keyword());
        // A pairing and the potential take for granted that the prover may answer on any free cell. Under
        // gravity that is not so, but with no pairs there is nothing to answer.
        let answers_freely = game.places_freely() && game.black != Some(self.prover);
        let may_pair =
            |pairs: &[_]| answers_freely || game.rule == Rule::Gravity && pairs.is_empty();
        match step {
            Step::Play(played, link) if mover == self.prover => {
                return self.play(played, link, stones);
            }
            Step::Replies(replies) if mover == self.opponent => {
                return self.replies(replies, stones);
            }
            Step::Lift(cell, link) if self.wins && game.rule == Rule::Freestyle => {
                let has_stone = matches!(stones.get(cell), Some(Some(_)));
                require(has_stone, || format!("cell {} has no stone to lift", cell + 1))?;
                let branches = vec![Reply { played: None, covers: false, link }];
                return Ok(Visit { branches, lifted: Some(cell), ..Visit::new(stones, mover) });
            }
            Step::Pairs(pairs) if !self.wins && may_pair(&pairs) => {
                leaves::pairs(game, &stones, self.opponent, &pairs)?
            }
            Step::Potential if !self.wins && answers_freely => {
                leaves::potential(game, &stones, self.opponent, mover)?;
            }
            Step::NoMove if !self.wins => {
                require(game.moves(&stones, mover).is_empty(), || {
                    format!("{mover} has a move here")
                })?;
            }
            Step::FollowUp(stops) if game.rule == Rule::Gravity && mover == self.opponent => {
                leaves::follow_up(game, &stones, self.prover, &stops, self.wins)?;
            }
            _ => {
                return Err(wrong(format_args!(
                    "`{keyword}` is no step here, with {mover} to move"
                )));
            }
        }
        Ok(Visit::new(stones, mover))
    }

    fn play(&self, played: Move, link: Option<Link>, stones: Stones) -> Result<Visit> {
        self.require_allowed(played, &self.game.moves(&stones, self.prover), &stones, self.prover)?;
        let mut slack = self.slack_of_goals(&stones);
        slack.lower_at(played.to, 0);
        if self.ruling(&stones, self.prover, played.to)? == FoulRuling::FalseDoubleThree {
            self.rely_on_ruling(&mut slack, &stones, self.prover, played.to)?;
        }
        let after = played.made_on(&stones, self.prover);
        let made = self.game.made_goals(&after, self.prover);
        made.iter().for_each(|&goal| self.rely_on_ends(&mut slack, goal));
        let mut visit = match link {
            Some(link) => {
                require(made.is_empty(), || {
                    format!("the move {played} wins, so no link may follow it")
                })?;
                let branches = vec![Reply { played: Some(played), covers: false, link }];
                Visit { branches, ..Visit::new(stones, self.prover) }
            }
            None if made.is_empty() => self.replies(Vec::new(), after)?,
            None => Visit::new(after, self.opponent),
        };
        visit.slack = slack;
        Ok(visit)
    }

    fn replies(&self, replies: Vec<Reply>, stones: Stones) -> Result<Visit> {
        let (game, opponent) = (self.game, self.opponent);
        let mut unanswered = game.moves(&stones, opponent);
        let is_near = game.open_goals(&stones, opponent).iter().any(|open| open.lacks == 1);
        let wins = |reply: &Move| game.has_won(&reply.made_on(&stones, opponent), opponent);
        require(!(is_near && unanswered.iter().any(wins)), || {
            format!("{opponent} wins at once here")
        })?;
        require(!(self.wins && unanswered.is_empty()), || "the game is drawn here")?;
        for (index, reply) in replies.iter().enumerate() {
            let is_repeated = replies[..index].iter().any(|other| other.played == reply.played);
            require(!is_repeated, || "a reply is listed twice")?;
            if reply.covers {
                require(
                    self.has_slack(),
                    || "`>>` is only for a win, and not for gravity or morris",
                )?;
                let is_allowed = reply.played.is_none() || game.rule == Rule::Freestyle;
                require(is_allowed, || format!("under {}, only `pass` may have `>>`", game.rule))?;
            }
            if let Some(played) = reply.played {
                self.require_allowed(played, &unanswered, &stones, opponent)?;
                unanswered.retain(|&other| other != played);
            }
        }
        Ok(Visit { branches: replies, unanswered, ..Visit::new(stones, opponent) })
    }

    /// Requires an excuse for each reply that no link has answered, and gives the step's slack.
    pub(super) fn finish(&self, mut visit: Visit) -> Result<Slack> {
        if let Some(cell) = visit.lifted.filter(|&cell| visit.stones[cell] == Some(self.opponent)) {
            return visit
                .slack
                .with_stone(cell, &self.game.open_goals(&visit.stones, self.opponent));
        }
        if !visit.unanswered.is_empty() && !matches!(self.game.rule, Rule::Morris(_)) {
            self.excuse_losing(&mut visit);
            self.excuse_fouls(&mut visit)?;
        }
        if !visit.unanswered.is_empty() && !self.wins && self.game.rule == Rule::Freestyle {
            self.excuse_dominated(&mut visit);
        }
        match visit.unanswered.first() {
            Some(reply) => Err(wrong(format_args!("the reply {reply} has no answer"))),
            None => Ok(visit.slack),
        }
    }

    /// Excuses each reply after which the prover can make a goal at once.
    fn excuse_losing(&self, Visit { stones, unanswered, slack, .. }: &mut Visit) {
        let game = self.game;
        let mut threats = Vec::new();
        for OpenGoal { goal, lacks } in game.open_goals(stones, self.prover) {
            let last = goal.cells.iter().find(|&&cell| lacks == 1 && stones[cell].is_none());
            threats.extend(last.map(|&last| (goal, last)));
        }
        if !threats.is_empty() {
            slack.lower_to(&self.slack_of_goals(stones).less_one());
        }
        for &(goal, last) in &threats {
            slack.lower_at(last, 0);
            self.rely_on_ends(slack, goal);
        }
        unanswered.retain(|reply| {
            stones[reply.to] = Some(self.opponent);
            let loses = threats.iter().any(|&(goal, last)| {
                game.is_playable(last, stones) && game.is_open(goal, stones, self.prover)
            });
            stones[reply.to] = None;
            !loses
        });
    }

    fn excuse_fouls(&self, Visit { stones, unanswered, slack, .. }: &mut Visit) -> Result<()> {
        for reply in std::mem::take(unanswered) {
            match self.ruling(stones, self.opponent, reply.to)? {
                FoulRuling::Foul => self.rely_on_ruling(slack, stones, self.opponent, reply.to)?,
                _ => unanswered.push(reply),
            }
        }
        Ok(())
    }

    /// Excuses each reply that is dominated: one listed reply lies in all of its open goals.
    fn excuse_dominated(&self, Visit { stones, branches, unanswered, .. }: &mut Visit) {
        let open = Player::BOTH.map(|player| self.game.open_goals(stones, player)).concat();
        let listed = Vec::from_iter(branches.iter().filter_map(|branch| branch.played));
        unanswered.retain(|reply| {
            let goals = open.iter().map(|open| open.goal.cells);
            let through = Vec::from_iter(goals.filter(|cells| cells.contains(&reply.to)));
            !listed.iter().any(|other| through.iter().all(|cells| cells.contains(&other.to)))
        });
    }

    /// Requires that `played` is one of these `moves` of `mover`, and is no foul.
    fn require_allowed(
        &self,
        played: Move,
        moves: &[Move],
        stones: &Stones,
        mover: Player,
    ) -> Result<()> {
        require(moves.contains(&played), || format!("`{played}` is no legal move here"))?;
        let is_foul = self.ruling(stones, mover, played.to)? == FoulRuling::Foul;
        require(!is_foul, || format!("`{played}` is forbidden to {mover} here"))?;
        Ok(())
    }

    /// Renju's ruling on a stone of `mover` on `cell`. It is plain for a side that has no fouls.
    fn ruling(&self, stones: &Stones, mover: Player, cell: Cell) -> Result<FoulRuling> {
        match self.game.black == Some(mover) {
            true => renju::ruling(self.game, stones, mover, cell),
            false => Ok(FoulRuling::Plain),
        }
    }

    fn has_slack(&self) -> bool {
        self.wins && self.game.places_freely()
    }

    fn slack_of_goals(&self, stones: &Stones) -> Slack {
        match self.has_slack() {
            true => Slack::of_goals(stones.len(), &self.game.open_goals(stones, self.opponent)),
            false => Slack::full(stones.len()),
        }
    }

    /// Under caro, the opponent's stones could close a `goal` that the prover needs.
    fn rely_on_ends(&self, slack: &mut Slack, goal: Goal<'_>) {
        if self.game.rule == Rule::Caro {
            goal.ends.into_iter().flatten().for_each(|end| slack.lower_at(end, 0));
        }
    }

    /// The win depends on whether a stone of `black` on `cell` is a foul. So the opponent may have only one
    /// further stone, and none that changes this. Each free cell is simply tried.
    fn rely_on_ruling(
        &self,
        slack: &mut Slack,
        stones: &Stones,
        black: Player,
        cell: Cell,
    ) -> Result<()> {
        let is_foul =
            |stones: &Stones| Ok(matches!(self.ruling(stones, black, cell)?, FoulRuling::Foul));
        let was_foul = is_foul(stones)?;
        for further in self.game.moves(stones, self.opponent) {
            let matters =
                further.to == cell || is_foul(&further.made_on(stones, self.opponent))? != was_foul;
            slack.lower_at(further.to, if matters { 0 } else { 2 });
        }
        Ok(())
    }
}
