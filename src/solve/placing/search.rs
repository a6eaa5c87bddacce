//! The state of one thread's searches: the position, the budget, the steps of the proof and the tables.

use super::best_first::detour::Detour;
use super::best_first::node::Node;
use super::best_first::scope::Scope;
use super::board::{BLOCKED, SearchBoard, footprint};
use super::exhaustive::outcome::{Defence, Entry};
use super::forcing::ForcingLimit;
use super::fouls::{FoulRuling, Fouls};
use super::network::Network;
use super::ordering::{MoveOrdering, pick};
use super::tuning::{Aim, Tuning};
use super::win::Win;
use crate::games::rule::Rule;
use crate::games::variant::Variant;
use crate::grid::player::Player;
use crate::solve::budget::{Budget, Result};
use crate::solve::cells::Cell;
use crate::solve::garbage;
use crate::solve::random::random_bits;
use crate::solve::request::Request;
use crate::solve::steps::{Argument, Link, ProofSteps, Reply};
use crate::solve::table::{TranspositionTable, hash};
use crate::solve::team::{Claims, Worker};

/// Longer lines are left open, so that the stack is safe on a small thread.
pub(super) const MAX_PLIES: usize = 200;

/// A search that is over by then has a proof without `lift` steps, which every checker of the format's first version
/// can read.
const WORK_BEFORE_BORROWING: u64 = 5000;

/// Stands for a position, for who attacks and for who moves.
#[derive(Clone, Copy)]
pub(super) struct Key {
    /// The position's images have the same.
    pub(super) words: [u64; 2],
    /// It takes the position to its canonical image.
    pub(super) symmetry: u16,
}

pub(in crate::solve) struct Search<const W: usize> {
    pub(super) board: SearchBoard<W>,
    pub(super) fouls: Option<Fouls<W>>,
    /// Whether a stone never hurts its owner, as in freestyle. Some pruning needs that.
    pub(super) is_monotone: bool,
    pub(super) attacker: Player,
    pub(super) budget: Budget,
    pub(super) steps: ProofSteps,
    /// The memory that the steps took when garbage had last been collected.
    live_bytes: usize,
    /// For each side, what is known so far against its attack from the root.
    pub(super) defences: [Defence; 2],
    /// The strategies for the first value that was found, if steps were recorded.
    pub(super) argument: Option<Argument>,
    /// The wins that either search has found, each with the symmetry of its position as it was searched.
    wins: TranspositionTable<2, (Win<W>, u16)>,
    /// The moves and the replies of every node on the path, each node's after its parent's.
    pub(super) moves: Vec<(u32, Cell)>,
    pub(super) replies: Vec<Reply>,
    pub(super) plies: usize,
    helpers: Vec<Self>,
    claims: Claims,

    // These serve the look for forced wins.
    pub(super) forcing: ForcingLimit,
    /// While threats are listed, this has for each move the first cell at which it threatens to win.
    pub(super) first_threats: Vec<Cell>,

    // These serve the exhaustive search.
    pub(super) exhaustive_table: TranspositionTable<2, Entry>,
    pub(super) ordering: MoveOrdering<W>,

    // These serve the best-first search.
    pub(super) best_first_table: TranspositionTable<2, Node<W>>,
    pub(super) network: Network,
    pub(super) scope: Scope,
    /// How often the network has been asked.
    pub(super) work: u64,
    /// At so much work the search pauses.
    pub(super) pause_at: u64,
    /// From so much work on, wins are borrowed from twins.
    pub(super) borrows_from: u64,
    /// The detours on the path.
    pub(super) detours: Vec<Detour>,
    /// Room for ranking the moves of one position.
    pub(super) ranks: Vec<u32>,
}

impl<const W: usize> Search<W> {
    pub(in crate::solve) fn new(variant: &Variant) -> Self {
        let (board, is_monotone) = (SearchBoard::new(variant), variant.rule() == Rule::Freestyle);
        Self {
            fouls: Fouls::new(variant),
            is_monotone,
            attacker: Player::X,
            budget: Budget::default(),
            steps: ProofSteps::default(),
            live_bytes: 0,
            defences: [Defence::NONE; 2],
            argument: None,
            wins: TranspositionTable::default(),
            moves: Vec::new(),
            replies: Vec::new(),
            plies: 0,
            helpers: Vec::new(),
            claims: Claims::default(),
            forcing: ForcingLimit::new(),
            first_threats: vec![0; board.cells],
            exhaustive_table: TranspositionTable::default(),
            ordering: MoveOrdering::new(board.cells, is_monotone, Tuning::for_rule(variant.rule())),
            best_first_table: TranspositionTable::default(),
            network: Network::new(variant, &board),
            scope: Scope::AllMoves,
            work: 0,
            pause_at: 0,
            borrows_from: 0,
            detours: Vec::new(),
            ranks: Vec::new(),
            board,
        }
    }

    /// Forgets all that was found.
    pub(super) fn restart(&mut self, budget: Budget, request: &Request) {
        self.steps = ProofSteps::new(if request.proof { budget.threads } else { 0 });
        (self.argument, self.helpers, self.claims, self.live_bytes, self.work) = Default::default();
        self.wins = TranspositionTable::new(request.table_slots, &budget);
        self.exhaustive_table = TranspositionTable::new(request.table_slots, &budget);
        self.best_first_table = TranspositionTable::new(request.table_slots, &budget);
        self.borrows_from = match request {
            Request { lifts: false, .. } => u64::MAX,
            Request { skips_warm_up: true, .. } => 0,
            _ => WORK_BEFORE_BORROWING,
        };
        self.budget = budget;
        self.budget.set_node_cost(self.board.goals.len() * W);
    }

    /// Makes the position on the board the root of a search.
    pub(super) fn clear_path(&mut self) {
        self.plies = 0;
        self.moves.clear();
        self.replies.clear();
        self.detours.clear();
    }

    #[inline]
    pub(super) fn key(&self, attacker_moves: bool) -> Key {
        let (key, symmetry) = self.board.key();
        let question = self.attacker as usize + 2 * usize::from(attacker_moves);
        let key = key ^ random_bits(usize::from(Cell::MAX) + question);
        Key { words: [key as u64, (key >> 64) as u64], symmetry }
    }

    /// The win that the table has for the position with this `key`.
    #[inline]
    pub(super) fn known_win(&mut self, key: Key) -> Option<Win<W>> {
        let (win, symmetry) = self.wins.get(key.words)?;
        let carry = |cell| self.board.hashes.carry(cell, symmetry, key.symmetry);
        let is_turned = symmetry != key.symmetry;
        let zone = if is_turned { win.zone.mapped(self.board.cells, carry) } else { win.zone };
        let link = Link { symmetries: [key.symmetry, symmetry], ..win.link };
        Some(Win { zone, cell: carry(win.cell), link, ..win })
    }

    /// Keeps a `win` whose step is about this very position, and that took so much `work` to find.
    pub(super) fn keep_win(&mut self, key: Key, win: Win<W>, work: u64) {
        self.wins.put(key.words, (win, key.symmetry), work, &mut self.budget);
    }

    /// Whether another thread is searching the move on `cell`, in the position that has this `key`.
    #[inline]
    pub(super) fn is_claimed(&self, key: Key, cell: Cell) -> bool {
        self.claims.has(|| self.move_name(key, cell))
    }

    /// Runs `search` while other threads are told that this one is searching that move.
    #[inline]
    pub(super) fn claiming<T>(
        &mut self,
        key: Key,
        cell: Cell,
        search: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let claim = self.claims.add(|| self.move_name(key, cell));
        let result = search(self);
        self.claims.remove(claim);
        result
    }

    fn move_name(&self, key: Key, cell: Cell) -> usize {
        let image = self.board.hashes.symmetries[usize::from(key.symmetry)][usize::from(cell)];
        hash([key.words[0] ^ u64::from(image)])
    }

    /// Drops the steps that neither the tables nor the defences lead to, if they take much of the memory that is
    /// left for steps.
    pub(super) fn collect_garbage(&mut self) {
        let (bytes, left) = (self.steps.bytes(), self.budget.memory_left());
        if bytes.saturating_sub(self.live_bytes) <= left / 2 {
            return;
        }
        garbage::collect(&mut self.steps, &mut self.budget, |visit| {
            self.wins.for_each(|(win, _)| visit(&mut win.link));
            self.exhaustive_table.for_each(|entry| entry.link().into_iter().for_each(&mut *visit));
            self.defences.iter_mut().filter_map(|it| it.hold.as_mut()).for_each(visit);
        });
        self.live_bytes = self.steps.bytes();
    }

    /// The moves of `mover`, the most promising first.
    pub(super) fn promising(&mut self, mover: Player) -> Vec<Cell> {
        let (mut moves, free) = (Vec::new(), self.board.free);
        self.ordering.order(&self.board, mover, Aim::Play, BLOCKED - 1, free, &mut moves);
        (0..moves.len()).map(|rank| pick(&mut moves[rank..])).collect()
    }

    /// The fouls of `player`, if it has any.
    #[inline]
    pub(super) fn fouls_of(&self, player: Player) -> Option<&Fouls<W>> {
        self.fouls.as_ref().filter(|fouls| fouls.black == player)
    }

    /// Whether a stone of `player` on `cell`, which must not win, is a foul.
    #[inline]
    pub(super) fn ruling(&mut self, cell: Cell, player: Player) -> Result<FoulRuling<W>> {
        match &mut self.fouls {
            Some(fouls) if fouls.black == player => {
                fouls.ruling(&self.board, cell, &mut self.budget)
            }
            _ => Ok(FoulRuling::PLAIN),
        }
    }

    /// Runs `search` with a stone of `player` on `cell`.
    #[inline]
    pub(super) fn after<T>(
        &mut self,
        cell: Cell,
        player: Player,
        search: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.board.play(cell, player);
        let result = self.after_pass(search)?;
        self.board.undo(cell, player);
        Ok(result)
    }

    /// Runs `search` one ply deeper, with the same stones.
    #[inline]
    pub(super) fn after_pass<T>(
        &mut self,
        search: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.plies += 1;
        let result = search(self)?;
        self.plies -= 1;
        Ok(result)
    }
}

impl<const W: usize> Worker for Search<W> {
    fn footprint(variant: &Variant) -> usize {
        footprint(variant)
    }

    fn new_helper(variant: &Variant) -> Self {
        Self::new(variant)
    }

    fn helpers(&mut self) -> &mut Vec<Self> {
        &mut self.helpers
    }

    fn lend_to(&mut self, helper: &mut Self, number: usize) {
        (helper.attacker, helper.claims) = (self.attacker, self.claims.lend());
        (helper.scope, helper.work, helper.borrows_from) =
            (self.scope, self.work, self.borrows_from);
        helper.wins = self.wins.lend();
        helper.best_first_table = self.best_first_table.lend();
        helper.exhaustive_table = self.exhaustive_table.lend();
        helper.steps = self.steps.lend(number);
    }

    fn take_back_from(&mut self, helper: &mut Self) {
        self.wins.take_back(&mut helper.wins);
        self.best_first_table.take_back(&mut helper.best_first_table);
        self.exhaustive_table.take_back(&mut helper.exhaustive_table);
        self.steps.take_back(std::mem::take(&mut helper.steps), &mut self.budget);
    }
}
