//! Checks that a single step of a proof is valid, assuming that the steps it links to are valid.
//!
//! A step is checked in three phases, so that following a strategy needs no recursion: `begin`
//! checks the step's own conditions, the caller follows the step's links one at a time, and
//! `finish` checks that no reply is left unanswered.

use super::error::{Result, require, wrong};
use super::game::{Cell, Game, Move, OpenGoal, Stones};
use super::goals::Goal;
use super::leaves;
use super::renju::{self, FoulRuling};
use super::slack::Slack;
use super::step::{Link, Reply, Step};
use crate::games::rule::Rule;
use crate::grid::player::Player;

/// Checks the individual steps of one strategy in a proof.
pub(super) struct StepChecker<'a> {
    pub(super) game: &'a Game,
    pub(super) prover: Player,
    pub(super) opponent: Player,
    /// Whether the strategy must win for the prover. If false, the strategy only has to avoid
    /// losing.
    pub(super) must_win: bool,
}

/// A proof step whose check has begun, but has not finished because its links are being followed.
pub(super) struct PendingStep {
    stones: Stones,
    mover: Player,
    /// The step's links, each with the move that leads to it. Every kind of step uses the `Reply`
    /// type here: a `play` step stores the prover's move in it, and a `lift` step stores no move.
    branches: Vec<Reply>,
    /// The cell whose stone is removed if the step is a `lift`, or `None` for any other step.
    lifted: Option<Cell>,
    /// The number of the step's links that have been followed so far.
    links_followed: usize,
    /// The opponent's moves that are not listed in the step, and have not yet been covered or
    /// excused.
    unanswered: Vec<Move>,
    /// The step's slack as computed so far. Slack is meaningful only in a winning strategy.
    slack: Slack,
}

impl PendingStep {
    /// Creates a pending step with no links and no unanswered replies.
    fn new(stones: Stones, mover: Player) -> Self {
        let slack = Slack::full(stones.len());
        Self {
            stones,
            mover,
            branches: Vec::new(),
            lifted: None,
            links_followed: 0,
            unanswered: Vec::new(),
            slack,
        }
    }

    /// Returns the step's next link, with the stones and the side to move that the linked step must
    /// be checked for. Returns `None` when all links have been followed.
    pub(super) fn next_link(&mut self) -> Option<(Link, Stones, Player)> {
        let Reply { played, link, .. } = *self.branches.get(self.links_followed)?;
        self.links_followed += 1;
        let mut stones = match played {
            Some(played) => played.applied_to(&self.stones, self.mover),
            None => self.stones.clone(),
        };
        let Some(cell) = self.lifted else { return Some((link, stones, self.mover.opponent())) };
        stones[cell] = None;
        Some((link, stones, self.mover))
    }

    /// Lowers this step's slack so that it nowhere exceeds `slack`, which belongs to the link that
    /// was just checked. A link written with `>>` also covers each unlisted reply on a cell where
    /// `slack` is above 1. Values above 1 are then reduced by 1 first, to allow for that reply.
    pub(super) fn merge_link_slack(&mut self, slack: &Slack) {
        if self.branches[self.links_followed - 1].covers {
            self.unanswered.retain(|reply| slack.at(reply.to) <= 1);
            self.slack.lower_to(&slack.less_one());
        } else {
            self.slack.lower_to(slack);
        }
    }
}

impl StepChecker<'_> {
    /// Checks the conditions of `step` that do not depend on its links, for the position with the
    /// given `stones` and with `mover` to move.
    pub(super) fn begin(&self, step: Step, stones: Stones, mover: Player) -> Result<PendingStep> {
        let game = self.game;
        let keyword = step.keyword();
        // The `pairs` and `potential` steps assume that the prover may answer on any free cell,
        // which is false in morris, under gravity and for Black in Renju. Under gravity, a `pairs`
        // step with an empty list is still allowed, because it needs no answers.
        let answers_freely = game.places_freely() && game.black != Some(self.prover);
        let may_pair =
            |pairs: &[_]| answers_freely || game.rule == Rule::Gravity && pairs.is_empty();
        match step {
            Step::Play(played, link) if mover == self.prover => {
                return self.begin_play(played, link, stones);
            }
            Step::Replies(replies) if mover == self.opponent => {
                return self.begin_replies(replies, stones);
            }
            Step::Lift(cell, link) if self.must_win && game.rule == Rule::Freestyle => {
                let has_stone = matches!(stones.get(cell), Some(Some(_)));
                require(has_stone, || format!("cell {} has no stone to lift", cell + 1))?;
                let branches = vec![Reply { played: None, covers: false, link }];
                return Ok(PendingStep {
                    branches,
                    lifted: Some(cell),
                    ..PendingStep::new(stones, mover)
                });
            }
            Step::Pairs(pairs) if !self.must_win && may_pair(&pairs) => {
                leaves::check_pairs(game, &stones, self.opponent, &pairs)?
            }
            Step::Potential if !self.must_win && answers_freely => {
                leaves::check_potential(game, &stones, self.opponent, mover)?;
            }
            Step::NoMove if !self.must_win => {
                require(game.moves(&stones, mover).is_empty(), || {
                    format!("{mover} has a move here")
                })?;
            }
            Step::FollowUp(stops) if game.rule == Rule::Gravity && mover == self.opponent => {
                leaves::check_follow_up(game, &stones, self.prover, &stops, self.must_win)?;
            }
            _ => {
                return Err(wrong(format_args!(
                    "`{keyword}` is no step here, with {mover} to move"
                )));
            }
        }
        Ok(PendingStep::new(stones, mover))
    }

    fn begin_play(&self, played: Move, link: Option<Link>, stones: Stones) -> Result<PendingStep> {
        self.require_allowed(played, &self.game.moves(&stones, self.prover), &stones, self.prover)?;
        let mut slack = self.slack_of_goals(&stones);
        slack.lower_at(played.to, 0);
        if self.foul_ruling(&stones, self.prover, played.to)? == FoulRuling::FalseDoubleThree {
            self.protect_foul_ruling(&mut slack, &stones, self.prover, played.to)?;
        }
        let after = played.applied_to(&stones, self.prover);
        let made = self.game.made_goals(&after, self.prover);
        made.iter().for_each(|&goal| self.protect_ends(&mut slack, goal));
        let mut pending = match link {
            Some(link) => {
                require(made.is_empty(), || {
                    format!("the move {played} wins, so no link may follow it")
                })?;
                let branches = vec![Reply { played: Some(played), covers: false, link }];
                PendingStep { branches, ..PendingStep::new(stones, self.prover) }
            }
            None if made.is_empty() => self.begin_replies(Vec::new(), after)?,
            None => PendingStep::new(after, self.opponent),
        };
        pending.slack = slack;
        Ok(pending)
    }

    fn begin_replies(&self, replies: Vec<Reply>, stones: Stones) -> Result<PendingStep> {
        let (game, opponent) = (self.game, self.opponent);
        let mut unanswered = game.moves(&stones, opponent);
        let has_threat = game.open_goals(&stones, opponent).iter().any(|open| open.lacks == 1);
        let wins = |reply: &Move| game.has_won(&reply.applied_to(&stones, opponent), opponent);
        require(!(has_threat && unanswered.iter().any(wins)), || {
            format!("{opponent} wins at once here")
        })?;
        require(!(self.must_win && unanswered.is_empty()), || "the game is drawn here")?;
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
        Ok(PendingStep { branches: replies, unanswered, ..PendingStep::new(stones, opponent) })
    }

    /// Completes the check of a step whose links have all been followed, and returns the step's
    /// slack. Fails if a reply is neither answered nor excused, or if the slack does not allow a
    /// `lift`.
    pub(super) fn finish(&self, mut pending: PendingStep) -> Result<Slack> {
        if let Some(cell) =
            pending.lifted.filter(|&cell| pending.stones[cell] == Some(self.opponent))
        {
            return pending
                .slack
                .with_opponent_stone(cell, &self.game.open_goals(&pending.stones, self.opponent));
        }
        if !pending.unanswered.is_empty() && !matches!(self.game.rule, Rule::Morris(_)) {
            self.excuse_losing(&mut pending);
            self.excuse_fouls(&mut pending)?;
        }
        if !pending.unanswered.is_empty() && !self.must_win && self.game.rule == Rule::Freestyle {
            self.excuse_dominated(&mut pending);
        }
        match pending.unanswered.first() {
            Some(reply) => Err(wrong(format_args!("the reply {reply} has no answer"))),
            None => Ok(pending.slack),
        }
    }

    /// Excuses each unanswered reply after which the prover can make a goal at once, and lowers the
    /// step's slack so that the prover's threats stay intact.
    fn excuse_losing(&self, PendingStep { stones, unanswered, slack, .. }: &mut PendingStep) {
        let game = self.game;
        let mut threats = Vec::new();
        for OpenGoal { goal, lacks } in game.open_goals(stones, self.prover) {
            let winning_cell =
                goal.cells.iter().find(|&&cell| lacks == 1 && stones[cell].is_none());
            threats.extend(winning_cell.map(|&winning_cell| (goal, winning_cell)));
        }
        if !threats.is_empty() {
            slack.lower_to(&self.slack_of_goals(stones).less_one());
        }
        for &(goal, winning_cell) in &threats {
            slack.lower_at(winning_cell, 0);
            self.protect_ends(slack, goal);
        }
        unanswered.retain(|reply| {
            stones[reply.to] = Some(self.opponent);
            let loses = threats.iter().any(|&(goal, winning_cell)| {
                game.is_playable(winning_cell, stones) && game.is_open(goal, stones, self.prover)
            });
            stones[reply.to] = None;
            !loses
        });
    }

    /// Excuses each unanswered reply that is a Renju foul.
    fn excuse_fouls(
        &self,
        PendingStep { stones, unanswered, slack, .. }: &mut PendingStep,
    ) -> Result<()> {
        for reply in std::mem::take(unanswered) {
            match self.foul_ruling(stones, self.opponent, reply.to)? {
                FoulRuling::Foul => {
                    self.protect_foul_ruling(slack, stones, self.opponent, reply.to)?
                }
                _ => unanswered.push(reply),
            }
        }
        Ok(())
    }

    /// Excuses each unanswered reply that is dominated, which means that one listed reply lies in
    /// every open goal through the unanswered reply's cell.
    fn excuse_dominated(&self, PendingStep { stones, branches, unanswered, .. }: &mut PendingStep) {
        let open = Player::BOTH.map(|player| self.game.open_goals(stones, player)).concat();
        let listed = Vec::from_iter(branches.iter().filter_map(|branch| branch.played));
        unanswered.retain(|reply| {
            let goals = open.iter().map(|open| open.goal.cells);
            let through = Vec::from_iter(goals.filter(|cells| cells.contains(&reply.to)));
            !listed.iter().any(|other| through.iter().all(|cells| cells.contains(&other.to)))
        });
    }

    /// Fails unless `played` is one of the available `moves` of `mover`, and is not a Renju foul.
    fn require_allowed(
        &self,
        played: Move,
        moves: &[Move],
        stones: &Stones,
        mover: Player,
    ) -> Result<()> {
        require(moves.contains(&played), || format!("`{played}` is no legal move here"))?;
        let is_foul = self.foul_ruling(stones, mover, played.to)? == FoulRuling::Foul;
        require(!is_foul, || format!("`{played}` is forbidden to {mover} here"))?;
        Ok(())
    }

    /// Classifies a stone of `mover` on `cell` under Renju's foul rules. Returns `Allowed` unless
    /// `mover` is Black in a game of Renju.
    fn foul_ruling(&self, stones: &Stones, mover: Player, cell: Cell) -> Result<FoulRuling> {
        match self.game.black == Some(mover) {
            true => renju::ruling(self.game, stones, mover, cell),
            false => Ok(FoulRuling::Allowed),
        }
    }

    /// Returns whether the strategy's steps have slack, which is true of a winning strategy in
    /// every game except gravity and morris.
    fn has_slack(&self) -> bool {
        self.must_win && self.game.places_freely()
    }

    fn slack_of_goals(&self, stones: &Stones) -> Slack {
        match self.has_slack() {
            true => Slack::of_goals(stones.len(), &self.game.open_goals(stones, self.opponent)),
            false => Slack::full(stones.len()),
        }
    }

    /// Under caro, sets the slack to 0 on the two cells just past the ends of `goal`, because the
    /// opponent could spoil the goal by taking both.
    fn protect_ends(&self, slack: &mut Slack, goal: Goal<'_>) {
        if self.game.rule == Rule::Caro {
            goal.ends.into_iter().flatten().for_each(|end| slack.lower_at(end, 0));
        }
    }

    /// Lowers `slack` for a win that depends on whether Black's move on `cell` is a foul. The slack
    /// becomes 0 on `cell`, and wherever an extra stone of the opponent's would change whether the
    /// move is a foul. On other free cells it becomes at most 2, which allows one extra stone.
    fn protect_foul_ruling(
        &self,
        slack: &mut Slack,
        stones: &Stones,
        black: Player,
        cell: Cell,
    ) -> Result<()> {
        let is_foul = |stones: &Stones| {
            Ok(matches!(self.foul_ruling(stones, black, cell)?, FoulRuling::Foul))
        };
        let was_foul = is_foul(stones)?;
        for extra in self.game.moves(stones, self.opponent) {
            let matters =
                extra.to == cell || is_foul(&extra.applied_to(stones, self.opponent))? != was_foul;
            slack.lower_at(extra.to, if matters { 0 } else { 2 });
        }
        Ok(())
    }
}
