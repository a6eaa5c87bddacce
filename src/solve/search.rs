//! The one search: can the attacker force a win?
//!
//! It goes depth first, within an effort. Each quiet move of the attacker's costs some of it, and a
//! less promising move more, so a growing effort looks deep along good moves before it looks wide.
//! Only the attacker's moves are ever limited: a win is a proof at any effort, and so is a hold.

use super::budget::{Budget, Spent};
use super::cells::{Cell, Cells};
use super::field::{BLOCKED, Field, Key, Threats, salt};
use super::forcing::Forcing;
use super::proof::{Link, Reply, Steps};
use super::survey::{Aim, Survey, UNIT, is_potential_below, pick};
use super::table::{Known, Table};
use super::zone::Zone;
use crate::games::variant::Variant;
use crate::grid::player::Player;

/// What a move costs on top, if it leaves the attacker no forced win. Such a move is seldom the
/// way, and dear to prove.
const QUIET_COST: u8 = 3;

/// An answer that serves for no more replies than this is not worth the wider zone.
const FEW_REPLIES: usize = 2;

/// An effort that no move lessens.
pub(super) const UNLIMITED: u8 = u8::MAX;

/// Longer lines are left open, so that the stack is safe on a small thread.
const MAX_PLIES: usize = 200;

/// The attacker wins.
#[derive(Clone, Copy)]
pub(super) struct Win<const W: usize> {
    zone: Zone<W>,
    /// At most so many moves of the attacker's.
    pub(super) length: u16,
    /// The winning move, or the longest defence.
    pub(super) cell: Cell,
    pub(super) link: Link,
}

#[derive(Clone, Copy)]
pub(super) enum Outcome<const W: usize> {
    Won(Win<W>),
    /// The attacker cannot win. With the defender's move, at the root.
    Held(Link, Option<Cell>),
    /// No win was found with this effort. With the defender's move, at the root.
    Open(Option<Cell>),
}

use Outcome::{Held, Open, Won};

type Result<T> = std::result::Result<T, Spent>;

pub(super) struct Search<const W: usize> {
    pub(super) field: Field<W>,
    pub(super) attacker: Player,
    /// The effort is a number of moves, and all are tried: an open outcome then proves that there
    /// is no win so short.
    pub(super) counts_moves: bool,
    pub(super) budget: Budget,
    pub(super) steps: Steps,
    pub(super) forcing: Forcing,
    table: Table,
    wins: Vec<Win<W>>,
    survey: Survey<W>,
    /// The moves and the replies of every node on the path, each node's after its parent's.
    moves: Vec<(u32, Cell)>,
    replies: Vec<Reply>,
    plies: usize,
}

impl<const W: usize> Search<W> {
    pub(super) fn new(variant: &Variant) -> Self {
        let field = Field::new(variant);
        let (budget, steps, table, wins, moves, replies) = Default::default();
        let survey = Survey::new(field.cells);
        Self {
            field,
            attacker: Player::X,
            counts_moves: false,
            budget,
            steps,
            forcing: Forcing::new(),
            table,
            wins,
            survey,
            moves,
            replies,
            plies: 0,
        }
    }

    /// Forgets all that was found.
    pub(super) fn restart(&mut self, budget: Budget, keeps_proof: bool, max_slots: usize) {
        (self.wins, self.steps) = (Vec::new(), Steps::new(keeps_proof));
        (self.table, self.budget) = (Table::new(&budget, max_slots), budget);
    }

    /// Searches the field, on which `mover` is to move. If the budget stops that, the field must
    /// be set up again.
    pub(super) fn run(&mut self, mover: Player, effort: u8) -> Result<Outcome<W>> {
        (self.plies, _, _) = (0, self.moves.clear(), self.replies.clear());
        if mover == self.attacker { self.attack(effort, None) } else { self.defend(effort) }
    }

    /// The moves of `mover`, the most promising first.
    pub(super) fn promising(&mut self, mover: Player) -> Vec<Cell> {
        let mut moves = Vec::new();
        self.survey.order(&self.field, mover, Aim::Play, BLOCKED - 1, self.field.free, &mut moves);
        (0..moves.len()).map(|rank| pick(&mut moves[rank..])).collect()
    }

    /// The attacker moves, and tries `hint` first.
    fn attack(&mut self, effort: u8, hint: Option<Cell>) -> Result<Outcome<W>> {
        self.budget.count_node()?;
        if let Some(cell) = self.field.winning_cells(self.attacker).first() {
            let win = Win {
                zone: Zone::of_goals(&self.field, self.attacker.opponent()),
                length: 0,
                cell,
                link: Link::NONE,
            };
            return if self.counts_moves && effort == 0 {
                Ok(Open(None))
            } else {
                self.by_move(cell, win).map(Won)
            };
        }
        match self.field.threats(self.attacker.opponent()) {
            Threats::Several => Ok(Held(self.steps.replies(&[], &mut self.budget)?, None)),
            _ if self.counts_moves && effort < 2 || self.plies > MAX_PLIES => Ok(Open(None)),
            Threats::One(block) => {
                self.moves.push((0, block));
                self.try_moves(self.moves.len() - 1, effort, true)
            }
            Threats::None => {
                self.remembered(true, effort, |search| search.attack_freely(effort, hint))
            }
        }
    }

    fn attack_freely(&mut self, effort: u8, hint: Option<Cell>) -> Result<Outcome<W>> {
        let most_moves = if self.counts_moves { effort } else { u8::MAX };
        if let Some(win) = self.forced_win(most_moves, tries(effort))? {
            return Ok(Won(win));
        }
        if effort == 0 || most_moves == 2 {
            return Ok(Open(None));
        }
        let reach = most_moves.min(BLOCKED - 1);
        if is_potential_below(&self.field, self.attacker, reach, UNIT / 2) {
            return self.steps.potential(&mut self.budget).map(|link| self.held_within_reach(link));
        }
        if let Some(pairs) = self.survey.pairing(&self.field, self.attacker, reach) {
            return self
                .steps
                .pairs(&pairs, &mut self.budget)
                .map(|link| self.held_within_reach(link));
        }
        let start = self.moves.len();
        self.survey.order(
            &self.field,
            self.attacker,
            Aim::Attack,
            reach,
            self.field.free,
            &mut self.moves,
        );
        if let Some((score, _)) =
            self.moves[start..].iter_mut().find(|&&mut (_, cell)| Some(cell) == hint)
        {
            *score = u32::MAX;
        }
        self.try_moves(start, effort, false)
    }

    /// A hold against the goals within reach is no hold against all.
    fn held_within_reach(&self, link: Link) -> Outcome<W> {
        if self.counts_moves { Open(None) } else { Held(link, None) }
    }

    /// Tries the attacker's moves from `start` on, and takes them off the stack.
    fn try_moves(&mut self, start: usize, effort: u8, is_forced: bool) -> Result<Outcome<W>> {
        let (first_reply, mut is_open) = (self.replies.len(), false);
        let mut won = None;
        for rank in 0..self.moves.len() - start {
            let cost = match effort {
                _ if self.counts_moves => 1,
                UNLIMITED => 0,
                _ if is_forced => 0,
                _ => 1 + (rank + 1).pow(3).ilog2() as u8 / 2,
            };
            let Some(left) = effort.checked_sub(cost) else {
                is_open = true;
                break;
            };
            let cell = pick(&mut self.moves[start + rank..]);
            match self.after(cell, self.attacker, |search| search.defend(left))? {
                Won(win) => {
                    won = Some(self.by_move(cell, win)?);
                    break;
                }
                Held(link, _) => self.replies.push(Reply { cell: Some(cell), covers: false, link }),
                Open(_) => is_open = true,
            }
        }
        let outcome = match won {
            Some(win) => Won(win),
            None if is_open || self.counts_moves => Open(None),
            None => Held(self.steps.replies(&self.replies[first_reply..], &mut self.budget)?, None),
        };
        self.moves.truncate(start);
        self.replies.truncate(first_reply);
        Ok(outcome)
    }

    /// The defender moves.
    fn defend(&mut self, effort: u8) -> Result<Outcome<W>> {
        self.budget.count_node()?;
        let defender = self.attacker.opponent();
        if let Some(cell) = self.field.winning_cells(defender).first() {
            return Ok(Held(self.steps.play(cell, Link::NONE, &mut self.budget)?, Some(cell)));
        }
        match self.field.threats(self.attacker) {
            _ if self.counts_moves && effort == 0 => Ok(Open(self.field.free.first())),
            Threats::Several => {
                let link = self.steps.replies(&[], &mut self.budget)?;
                Ok(Won(Win { link, ..self.unstoppable() }))
            }
            Threats::One(block) => {
                match self.after(block, defender, |search| search.attack(effort, None))? {
                    Won(win) => self.by_block(block, win).map(Won),
                    other => self.stopped_by(block, other),
                }
            }
            Threats::None => self.remembered(false, effort, |search| search.defend_freely(effort)),
        }
    }

    fn defend_freely(&mut self, mut effort: u8) -> Result<Outcome<W>> {
        let (attacker, defender) = (self.attacker, self.attacker.opponent());
        let most_moves = if self.counts_moves { effort } else { u8::MAX };
        let (reach, is_limited) =
            (most_moves.min(BLOCKED - 1), !self.counts_moves && effort != UNLIMITED);
        let threat = self.forced_win(most_moves, tries(effort))?;
        if threat.is_none() && (self.plies > 0 || self.field.free.is_empty()) {
            if is_limited {
                let Some(left) = effort.checked_sub(QUIET_COST) else {
                    return Ok(Open(None));
                };
                effort = left;
            }
            if is_potential_below(&self.field, attacker, reach, UNIT) {
                return self
                    .steps
                    .potential(&mut self.budget)
                    .map(|link| self.held_within_reach(link));
            }
        }
        let mut answers = Answers::new(self.field.free, self.replies.len());
        if let Some(win) = threat {
            answers.add(None, win, true, &mut self.replies);
        }
        let start = self.moves.len();
        self.survey.order(
            &self.field,
            attacker,
            if effort == UNLIMITED { Aim::Hold } else { Aim::Parry },
            reach,
            answers.unanswered,
            &mut self.moves,
        );
        let (mut stopped, mut has_passed, mut hint) = (None, threat.is_some(), None);
        for index in start..self.moves.len() {
            let cell = pick(&mut self.moves[index..]);
            if answers.unanswered.is_empty() {
                break;
            }
            if !answers.unanswered.has(cell) {
                continue;
            }
            let is_first = index == start;
            match self
                .after(cell, defender, |search| search.attack_by_stages(effort, hint, is_first))?
            {
                Won(win) => {
                    hint = Some(win.cell);
                    let covered =
                        answers.unanswered.len() - (answers.unanswered & win.zone.replies()).len();
                    answers.add(
                        Some(cell),
                        win,
                        has_passed && covered > FEW_REPLIES,
                        &mut self.replies,
                    );
                }
                other => {
                    stopped = Some(self.stopped_by(cell, other)?);
                    break;
                }
            }
            // The best defence has failed, so a pass should too, and that answers most replies.
            if !std::mem::replace(&mut has_passed, true) && answers.unanswered.len() > 2 {
                self.plies += 1;
                let passed = self.attack_by_stages(effort, hint, false)?;
                self.plies -= 1;
                if let Won(win) = passed {
                    answers.add(None, win, true, &mut self.replies);
                }
            }
        }
        let outcome = match stopped {
            Some(outcome) => outcome,
            None => Won(Win {
                link: self.steps.replies(&self.replies[answers.first..], &mut self.budget)?,
                ..answers.win
            }),
        };
        self.moves.truncate(start);
        self.replies.truncate(answers.first);
        Ok(outcome)
    }

    /// Where a win is likely, a small effort finds one with a small zone.
    fn attack_by_stages(
        &mut self,
        effort: u8,
        hint: Option<Cell>,
        is_first: bool,
    ) -> Result<Outcome<W>> {
        if !self.counts_moves && !is_first && effort != UNLIMITED {
            for less in (1..effort).step_by(2) {
                if let settled @ (Won(_) | Held(..)) = self.attack(less, hint)? {
                    return Ok(settled);
                }
            }
        }
        self.attack(effort, hint)
    }

    /// Runs `search` with a stone of `player` on `cell`.
    #[inline]
    fn after(
        &mut self,
        cell: Cell,
        player: Player,
        search: impl FnOnce(&mut Self) -> Result<Outcome<W>>,
    ) -> Result<Outcome<W>> {
        self.field.play(cell, player);
        self.plies += 1;
        let outcome = search(self)?;
        self.plies -= 1;
        self.field.undo(cell, player);
        Ok(outcome)
    }

    /// Asks the table before `search`, and tells it after. The root is always searched, for its move.
    #[inline]
    fn remembered(
        &mut self,
        attacker_moves: bool,
        effort: u8,
        search: impl FnOnce(&mut Self) -> Result<Outcome<W>>,
    ) -> Result<Outcome<W>> {
        let (key, symmetry) = self.field.key();
        let question = self.attacker as usize
            + 2 * usize::from(attacker_moves)
            + 4 * usize::from(self.counts_moves);
        let key: Key = key ^ salt(usize::from(Cell::MAX) + question);
        if let Some(entry) = self.table.get(key).filter(|_| self.plies > 0) {
            let carry = |cell| self.field.carry(cell, entry.symmetry, symmetry);
            match entry.known {
                Known::Tried(tried) if tried >= effort => return Ok(Open(None)),
                Known::Held(step) => {
                    return Ok(Held(Link::to(step, symmetry, entry.symmetry), None));
                }
                Known::Won(index)
                    if !self.counts_moves || self.wins[index as usize].length <= effort.into() =>
                {
                    let win = self.wins[index as usize];
                    let link = Link::to(win.link.step, symmetry, entry.symmetry);
                    let zone = if symmetry == entry.symmetry {
                        win.zone
                    } else {
                        win.zone.mapped(self.field.cells, carry)
                    };
                    return Ok(Won(Win { zone, cell: carry(win.cell), link, ..win }));
                }
                _ => {}
            }
        }
        let before = self.budget.nodes;
        let outcome = search(self)?;
        let known = match outcome {
            Won(win) => Known::Won(self.budget.store(&mut self.wins, &[win])?),
            Held(link, _) => Known::Held(link.step),
            Open(_) => Known::Tried(effort),
        };
        self.table.put((key, symmetry), known, self.budget.nodes - before, &mut self.budget);
        Ok(outcome)
    }

    /// The defender is to move against two threats, and has none.
    pub(super) fn unstoppable(&self) -> Win<W> {
        let (mut zone, threats) = (
            Zone::of_goals(&self.field, self.attacker.opponent()),
            self.field.winning_cells(self.attacker),
        );
        zone.add_cells(threats);
        Win { zone, length: 1, cell: threats.first().unwrap_or(0), link: Link::NONE }
    }

    /// The win that starts with the attacker's move on `cell`, and goes on as `win`.
    pub(super) fn by_move(
        &mut self,
        cell: Cell,
        Win { mut zone, length, link, .. }: Win<W>,
    ) -> Result<Win<W>> {
        zone.add_move(&self.field, cell, self.attacker.opponent());
        Ok(Win {
            zone,
            length: length + 1,
            cell,
            link: self.steps.play(cell, link, &mut self.budget)?,
        })
    }

    /// The win in which the defender must block on `cell`, and that goes on as `win`.
    pub(super) fn by_block(&mut self, cell: Cell, mut win: Win<W>) -> Result<Win<W>> {
        win.zone.add_cells(Cells::from_iter([cell]));
        let link = self.steps.replies(
            &[Reply { cell: Some(cell), covers: false, link: win.link }],
            &mut self.budget,
        )?;
        Ok(Win { cell, link, ..win })
    }

    /// The outcome for a defender whose move on `cell` has led to `outcome`, which is no win.
    fn stopped_by(&mut self, cell: Cell, outcome: Outcome<W>) -> Result<Outcome<W>> {
        Ok(match outcome {
            Held(link, _) => Held(self.steps.play(cell, link, &mut self.budget)?, Some(cell)),
            _ => Open(Some(cell)),
        })
    }
}

/// How many threats a look for a forced win may try. A hold must try every move anyway.
fn tries(effort: u8) -> usize {
    if effort == UNLIMITED { 20 } else { 300 }
}

/// The attacker's answers to the defender's replies so far.
struct Answers<const W: usize> {
    unanswered: Cells<W>,
    /// All of them as one win.
    win: Win<W>,
    /// Where they start on the stack of replies.
    first: usize,
}

impl<const W: usize> Answers<W> {
    fn new(free: Cells<W>, first: usize) -> Self {
        let win =
            Win { zone: Zone::EMPTY, length: 0, cell: free.first().unwrap_or(0), link: Link::NONE };
        Self { unanswered: free, win, first }
    }

    /// `win` answers the reply on `cell`, or a pass. If it `covers`, it also answers each reply
    /// outside its zone.
    fn add(&mut self, cell: Option<Cell>, win: Win<W>, covers: bool, replies: &mut Vec<Reply>) {
        cell.into_iter().for_each(|cell| self.unanswered.remove(cell));
        if covers {
            self.unanswered = self.unanswered & win.zone.replies();
        }
        self.win.zone.merge(if covers { win.zone.after_any_reply() } else { win.zone });
        if win.length >= self.win.length {
            (self.win.length, self.win.cell) = (win.length, cell.unwrap_or(self.win.cell));
        }
        replies.push(Reply { cell, covers, link: win.link });
    }
}
