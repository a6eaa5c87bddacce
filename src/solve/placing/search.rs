//! The state that one thread's searches share: the position, the budget, the recorded proof steps
//! and the transposition tables.

use super::best_first::liftable_reply::LiftableReply;
use super::best_first::node::Node;
use super::best_first::scope::Scope;
use super::board::{BLOCKED, SearchBoard, footprint};
use super::exhaustive::outcome::{Defence, Entry};
use super::fouls::{FoulRuling, Fouls};
use super::network::Network;
use super::ordering::{MoveOrdering, pick};
use super::tuning::{Aim, Tuning};
use super::vcf_limit::VcfLimit;
use super::win::Win;
use crate::games::rule::Rule;
use crate::games::variant::Variant;
use crate::grid::player::Player;
use crate::solve::budget::{Budget, Result};
use crate::solve::cells::Cell;
use crate::solve::garbage;
use crate::solve::random::random_bits;
use crate::solve::request::Request;
use crate::solve::steps::{Link, ProofSteps, RawProof, Reply};
use crate::solve::table::{TranspositionTable, hash};
use crate::solve::team::{Claims, Worker};

/// The maximum search depth. Deeper lines are left unsolved, so that the search cannot overflow a
/// small thread stack.
pub(super) const MAX_PLIES: usize = 200;

/// The number of neural network evaluations after which the search starts to use `lift` steps. They
/// need version 3 of the proof format, so this keeps the proofs of short searches readable by older
/// checkers.
const EVALUATIONS_BEFORE_LIFTS: u64 = 5000;

/// A transposition table key. It identifies a position, the attacking side and the side to move.
#[derive(Clone, Copy)]
pub(super) struct Key {
    /// The 128-bit hash, which is the same for all symmetric images of the position.
    pub(super) words: [u64; 2],
    /// Rotations and reflections of a position share one key, which is the hash of one of them.
    /// This is the index of the symmetry that maps the position to that one.
    pub(super) symmetry: u16,
}

pub(in crate::solve) struct Search<const W: usize> {
    pub(super) board: SearchBoard<W>,
    pub(super) fouls: Option<Fouls<W>>,
    /// Whether an extra stone can never hurt its owner, which is true only in freestyle. Some
    /// pruning rules depend on this.
    pub(super) is_monotone: bool,
    pub(super) attacker: Player,
    pub(super) budget: Budget,
    pub(super) steps: ProofSteps,
    /// The number of bytes that the proof steps occupied after the last garbage collection.
    live_bytes: usize,
    /// What the search has proved so far about each side being unable to win from the root
    /// position. The array is indexed by the side that tries to win.
    pub(super) defences: [Defence; 2],
    /// The proof data for the first position that was solved, if proof steps were being recorded.
    pub(super) raw_proof: Option<RawProof>,
    /// A transposition table of the wins that have been found. Rotations and reflections of a
    /// position share an entry, so each win is stored with the `Key::symmetry` of the position in
    /// which it was found.
    wins: TranspositionTable<2, (Win<W>, u16)>,
    /// A stack of the scored moves of every node on the current path, with each node's moves above
    /// its parent's.
    pub(super) moves: Vec<(u32, Cell)>,
    /// A stack of the replies that each node on the current path has collected for its `replies`
    /// proof step.
    pub(super) replies: Vec<Reply>,
    pub(super) plies: usize,
    helpers: Vec<Self>,
    claims: Claims,

    /// Limits the effort of the search for a VCF, a win in which every attacking move threatens to
    /// win at once.
    pub(super) vcf_limit: VcfLimit,
    /// Scratch space for finding double threats. For each move of the attacker, it holds the first
    /// cell found on which that move threatens to win. Finding a different cell for the same move
    /// reveals a double threat.
    pub(super) first_threats: Vec<Cell>,

    pub(super) exhaustive_table: TranspositionTable<2, Entry>,
    pub(super) ordering: MoveOrdering<W>,

    pub(super) best_first_table: TranspositionTable<2, Node<W>>,
    pub(super) network: Network,
    pub(super) scope: Scope,
    /// The number of neural network evaluations so far, which is the best-first search's measure of
    /// effort.
    pub(super) evaluations: u64,
    /// The value of `evaluations` at which the best-first search pauses and returns to its caller.
    pub(super) pause_at: u64,
    /// The value of `evaluations` from which the search may use lifts, which reuse the win of a
    /// position with fewer stones.
    pub(super) lifts_from: u64,
    /// The defender's moves on the current path that may be irrelevant to the attacker's win, and
    /// so are candidates for `lift` steps.
    pub(super) liftable_replies: Vec<LiftableReply>,
    /// Scratch space for sorting the moves of one position by the neural network's scores.
    pub(super) ranks: Vec<u32>,
}

impl<const W: usize> Search<W> {
    pub(in crate::solve) fn new(variant: &Variant) -> Self {
        let board = SearchBoard::new(variant);
        let is_monotone = variant.rule() == Rule::Freestyle;
        Self {
            fouls: Fouls::new(variant),
            is_monotone,
            attacker: Player::X,
            budget: Budget::default(),
            steps: ProofSteps::default(),
            live_bytes: 0,
            defences: [Defence::NONE; 2],
            raw_proof: None,
            wins: TranspositionTable::default(),
            moves: Vec::new(),
            replies: Vec::new(),
            plies: 0,
            helpers: Vec::new(),
            claims: Claims::default(),
            vcf_limit: VcfLimit::new(),
            first_threats: vec![0; board.cells],
            exhaustive_table: TranspositionTable::default(),
            ordering: MoveOrdering::new(board.cells, is_monotone, Tuning::for_rule(variant.rule())),
            best_first_table: TranspositionTable::default(),
            network: Network::new(variant, &board),
            scope: Scope::AllMoves,
            evaluations: 0,
            pause_at: 0,
            lifts_from: 0,
            liftable_replies: Vec::new(),
            ranks: Vec::new(),
            board,
        }
    }

    /// Clears all search results and installs a new budget.
    pub(super) fn restart(&mut self, budget: Budget, request: &Request) {
        self.steps = ProofSteps::new(if request.proof { budget.threads } else { 0 });
        self.raw_proof = None;
        self.helpers = Vec::new();
        self.claims = Claims::default();
        self.live_bytes = 0;
        self.evaluations = 0;
        self.wins = TranspositionTable::new(request.table_slots, &budget);
        self.exhaustive_table = TranspositionTable::new(request.table_slots, &budget);
        self.best_first_table = TranspositionTable::new(request.table_slots, &budget);
        self.lifts_from = match request {
            Request { lifts: false, .. } => u64::MAX,
            Request { forces_all_techniques: true, .. } => 0,
            _ => EVALUATIONS_BEFORE_LIFTS,
        };
        self.budget = budget;
        self.budget.set_node_cost(self.board.goals.len() * W);
    }

    /// Resets the depth and the per-path stacks, so that the current position becomes the root of a
    /// search.
    pub(super) fn clear_path(&mut self) {
        self.plies = 0;
        self.moves.clear();
        self.replies.clear();
        self.liftable_replies.clear();
    }

    #[inline]
    pub(super) fn key(&self, attacker_moves: bool) -> Key {
        let (key, symmetry) = self.board.key();
        let question = self.attacker as usize + 2 * usize::from(attacker_moves);
        let key = key ^ random_bits(usize::from(Cell::MAX) + question);
        Key { words: [key as u64, (key >> 64) as u64], symmetry }
    }

    /// Looks up a stored win for the position with `key`, and maps the win's cells to the current
    /// orientation of the board.
    #[inline]
    pub(super) fn known_win(&mut self, key: Key) -> Option<Win<W>> {
        let (win, symmetry) = self.wins.get(key.words)?;
        let map_cell = |cell| self.board.hashes.map_cell(cell, symmetry, key.symmetry);
        let is_reoriented = symmetry != key.symmetry;
        let zone =
            if is_reoriented { win.zone.mapped(self.board.cells, map_cell) } else { win.zone };
        let link = Link { symmetries: [key.symmetry, symmetry], ..win.link };
        Some(Win { zone, cell: map_cell(win.cell), link, ..win })
    }

    /// Stores `win` in the transposition table, where `cost` is the search effort that it took. The
    /// win's proof step must be for this exact position, not for a symmetric image.
    pub(super) fn keep_win(&mut self, key: Key, win: Win<W>, cost: u64) {
        self.wins.put(key.words, (win, key.symmetry), cost, &mut self.budget);
    }

    /// Returns whether another thread is searching the move on `cell` in the position with `key`.
    #[inline]
    pub(super) fn is_claimed(&self, key: Key, cell: Cell) -> bool {
        self.claims.has(|| self.move_hash(key, cell))
    }

    /// Runs `search` while the move on `cell` in the position with `key` is marked as being
    /// searched, so that other threads prefer other moves.
    #[inline]
    pub(super) fn claiming<T>(
        &mut self,
        key: Key,
        cell: Cell,
        search: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let claim = self.claims.add(|| self.move_hash(key, cell));
        let result = search(self);
        self.claims.remove(claim);
        result
    }

    fn move_hash(&self, key: Key, cell: Cell) -> usize {
        let image = self.board.hashes.symmetries[usize::from(key.symmetry)][usize::from(cell)];
        hash([key.words[0] ^ u64::from(image)])
    }

    /// Frees the proof steps that are unreachable from the transposition tables and from
    /// `defences`. Does nothing until the steps added since the last collection take more than half
    /// as much memory as the budget has left.
    pub(super) fn collect_garbage(&mut self) {
        let bytes = self.steps.bytes();
        let left = self.budget.memory_left();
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

    /// Returns all free cells as moves for `mover`, sorted from the most to the least promising.
    pub(super) fn ordered_moves(&mut self, mover: Player) -> Vec<Cell> {
        let mut moves = Vec::new();
        let free = self.board.free;
        self.ordering.order(&self.board, mover, Aim::Play, BLOCKED - 1, free, &mut moves);
        (0..moves.len()).map(|rank| pick(&mut moves[rank..])).collect()
    }

    /// Returns the foul checker if `player` is subject to fouls, which only Black in Renju is.
    #[inline]
    pub(super) fn fouls_of(&self, player: Player) -> Option<&Fouls<W>> {
        self.fouls.as_ref().filter(|fouls| fouls.black == player)
    }

    /// Decides whether a stone of `player` on `cell` would be a foul. The move must not be an
    /// immediate win.
    #[inline]
    pub(super) fn foul_ruling(&mut self, cell: Cell, player: Player) -> Result<FoulRuling<W>> {
        match &mut self.fouls {
            Some(fouls) if fouls.black == player => {
                fouls.ruling(&self.board, cell, &mut self.budget)
            }
            _ => Ok(FoulRuling::PLAIN),
        }
    }

    /// Plays a stone of `player` on `cell`, runs `search` one ply deeper, and takes the stone back.
    /// If `search` fails, the stone stays on the board.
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

    /// Runs `search` one ply deeper without changing the board, as after a pass.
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
        helper.attacker = self.attacker;
        helper.claims = self.claims.lend();
        helper.scope = self.scope;
        helper.evaluations = self.evaluations;
        helper.lifts_from = self.lifts_from;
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
