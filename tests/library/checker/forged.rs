//! Tests that the proof checker rejects proofs of false claims. The proofs are forged from valid
//! ones that the solver wrote, and minimax supplies the true values.

use inarow::internals::SeededRng;
use inarow::{Board, Player, Point, Rule, Solver, Variant, Verdict, verify};

use crate::crowded::{crowded_board, puzzle};
use crate::relatives::cell;
use crate::rule_minimax::{RuleMinimax, with_stone};
use crate::solved_rules::game;
use crate::solver::{proof_request, verdict};

/// Returns the games to forge proofs for, each with the maximum number of free points in its
/// puzzles.
fn games() -> Vec<(Variant, usize)> {
    let small = [(1, 12, 3), (2, 7, 3), (4, 5, 4)];
    let mut games = vec![(game(Rule::Renju, 6, 7, 5), 6), (game(Rule::Renju, 7, 7, 5), 7)];
    for rule in [Rule::Freestyle, Rule::Standard, Rule::Caro] {
        games.extend(small.map(|(rows, cols, m)| (game(rule, rows, cols, m), 6)));
    }
    games
}

/// Returns the first lines of a proof for the given position, from the version line to `to-move`.
pub fn heading(variant: &Variant, board: &Board, mover: Player) -> String {
    let rule = if variant.rule() == Rule::Freestyle { "in-a-row" } else { variant.rule().name() };
    let rows: String = board.to_string().lines().map(|row| format!("row {row}\n")).collect();
    let (sides, m) = (variant.sides(), variant.rules().win_length());
    format!("inarow-proof 3\ngame {sides} {rule} {m}\nfirst X\nas-is\n{rows}to-move {mover}\n")
}

/// Solves the position, and returns the text of its proof from the `claim` line to the end.
fn argument(solver: &mut Solver, variant: &Variant, board: &Board, mover: Player) -> String {
    let position = puzzle(variant, board, mover).unwrap();
    let text = solver.solve(&position, &proof_request()).unwrap().proof.unwrap().to_string();
    text[text.find("claim").unwrap()..].to_owned()
}

/// Attaches a valid proof to a changed position: one cell, the side to move or the rule differs.
/// The checker must reject the proof whenever the change makes its claim false.
#[test]
fn a_proof_is_refused_for_each_changed_position_of_which_it_is_false() {
    let (rng, mut solver, mut false_claims) = (&mut SeededRng::new(21), Solver::new(), 0);
    let gravity =
        [(4, 5, 3), (5, 5, 4)].map(|(rows, cols, m)| (game(Rule::Gravity, rows, cols, m), 9));
    for (variant, free) in games().into_iter().chain(gravity).cycle().take(200) {
        let (board, mover) =
            (crowded_board(&variant, free, rng), rng.pick(&[Player::X, Player::O]));
        let argument = argument(&mut solver, &variant, &board, mover);
        for _ in 0..8 {
            let (mut variant, mut board, mut mover) = (variant.clone(), board.clone(), mover);
            let (size, m) = (board.size(), variant.rules().win_length() as usize);
            match rng.below(6) {
                0 => mover = mover.opponent(),
                1 => {
                    variant = game(
                        rng.pick(&[Rule::Freestyle, Rule::Standard, Rule::Caro]),
                        size.rows(),
                        size.cols(),
                        m,
                    )
                }
                _ => {
                    _ = board.set(
                        rng.pick(&Vec::from_iter(size.points())),
                        rng.pick(&[None, Some(Player::X), Some(Player::O)]),
                    )
                }
            }
            if puzzle(&variant, &board, mover).is_some() {
                let value = verdict(RuleMinimax::new(&variant).value(&board, mover)).unwrap();
                let text = heading(&variant, &board, mover) + &argument;
                if !argument.starts_with(&format!("claim {value}")) {
                    assert!(verify(text.as_bytes()).is_err(), "{text}");
                    false_claims += 1;
                }
            }
        }
    }
    assert!(false_claims > 150, "{false_claims}");
}

/// Collects the steps and symmetries of several proofs, renumbered to form a single proof.
#[derive(Default)]
struct Splice {
    symmetries: Vec<String>,
    /// The text of each collected step. These are numbered from 2, because the caller writes step
    /// 1.
    steps: Vec<String>,
}

impl Splice {
    /// Appends the steps and symmetries of `argument`, a winning proof whose strategy starts at
    /// step 1. Returns the new number of that first step.
    fn add(&mut self, argument: &str) -> usize {
        let (steps, symmetries) = (self.steps.len() + 1, self.symmetries.len());
        let shift = |number: &str, by: usize| number.parse::<usize>().unwrap() + by;
        let renumber = |word: &str| match word.rsplit_once('>') {
            Some((start, link)) => match link.split_once('@') {
                Some((step, symmetry)) => {
                    format!("{start}>{}@{}", shift(step, steps), shift(symmetry, symmetries))
                }
                None => format!("{start}>{}", shift(link, steps)),
            },
            None => word.to_owned(),
        };
        for (word, rest) in argument.lines().filter_map(|line| line.split_once(' ')) {
            if word == "symmetry" {
                self.symmetries.push(format!("symmetry {rest}\n"));
            } else if word.parse::<usize>().is_ok() {
                self.steps.push(Vec::from_iter(rest.split(' ').map(renumber)).join(" "));
            }
        }
        steps + 1
    }
}

/// Forges a false proof that `prover` wins with the opponent to move. The proof has a true win for
/// each reply that loses, and wrongly claims that `pass>>` covers the other replies. Returns the
/// proof and a reply that does not lose, or `None` if the position allows no such forgery.
fn forge_with_pass(
    solver: &mut Solver,
    variant: &Variant,
    board: &Board,
    prover: Player,
) -> Option<(String, Point)> {
    let (mut minimax, opponent) = (RuleMinimax::new(variant), prover.opponent());
    let claim = [Verdict::XWins, Verdict::OWins][prover as usize];
    let mut replies = minimax.moves(board);
    replies.retain(|&reply| !minimax.is_foul(board, reply, opponent));
    let wins_at_once = replies.iter().any(|&reply| minimax.wins(board, reply, opponent));
    let (losing, saving): (Vec<Point>, Vec<Point>) = replies
        .iter()
        .partition(|&&reply| verdict(minimax.after(board, reply, opponent)) == Some(claim));
    if wins_at_once || saving.is_empty() || verdict(minimax.value(board, prover)) != Some(claim) {
        return None;
    }
    let mut splice = Splice::default();
    let mut first =
        format!("replies pass>>{}", splice.add(&argument(solver, variant, board, prover)));
    for reply in losing {
        let link =
            splice.add(&argument(solver, variant, &with_stone(board, reply, opponent), prover));
        first += &format!(" {}>{link}", cell(board, reply) + 1);
    }
    let steps = [first].into_iter().chain(splice.steps).zip(1..);
    let steps: String = steps.map(|(step, number)| format!("{number} {step}\n")).collect();
    let (heading, symmetries) = (heading(variant, board, opponent), splice.symmetries.concat());
    Some((
        format!("{heading}claim {claim}\n{symmetries}strategy {prover} wins 1\n{steps}end\n"),
        saving[0],
    ))
}

#[test]
fn a_pass_never_answers_a_reply_that_saves() {
    let (rng, mut solver, mut forged) = (&mut SeededRng::new(29), Solver::new(), 0);
    for (variant, free) in games().into_iter().cycle().take(700) {
        let board = crowded_board(&variant, free, rng);
        for prover in [Player::X, Player::O] {
            if let Some((text, saving)) = forge_with_pass(&mut solver, &variant, &board, prover) {
                let message = verify(text.as_bytes()).map(|_| &text).unwrap_err().to_string();
                let due = format!("the reply {} has no answer", cell(&board, saving) + 1);
                assert!(message.ends_with(&due), "{text}{message}");
                forged += 1;
            }
        }
    }
    assert!(forged > 150, "{forged}");
}
