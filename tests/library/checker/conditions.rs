//! Tests the proof checker on small proofs, each of which exercises one condition of the format.
//!
//! The test cases are in `valid.txt`, `false_claims.txt` and `bad_arguments.txt`. Each has a title
//! line, a position line, one or more lines with the claim and the steps, and a line with the
//! expected result: a verdict, or the start of the error message.

use inarow::{Board, Morris, Player, Rule, Verdict};

use super::check;
use crate::minimax::Minimax;
use crate::naive::Naive;
use crate::relatives::stones;
use crate::rule_minimax::RuleMinimax;
use crate::solved_rules::game;
use crate::solver::verdict;

struct Case<'a> {
    title: &'a str,
    position: &'a str,
    argument: String,
    result: &'a str,
}

fn cases(text: &str) -> impl Iterator<Item = Case<'_>> {
    text.split("\n\n").map(|case| {
        let [title, position, ref argument @ .., result] = Vec::from_iter(case.lines())[..] else {
            panic!("{case}")
        };
        Case { title, position, argument: argument.join("\n"), result }
    })
}

impl Case<'_> {
    fn is_refused_as_stated(&self) -> Result<(), String> {
        match check(self.position, &self.argument) {
            Err(error) if error.is_wrong() && error.to_string().starts_with(self.result) => Ok(()),
            other => Err(format!("{} {other:?}", self.title)),
        }
    }

    /// Returns the minimax value of the test case's position. If the test case has the word
    /// `reached`, it is a position from a real game, and the numbers of stones decide who is to
    /// move.
    fn true_value(&self) -> Verdict {
        let parts = Vec::from_iter(self.position.split(" | "));
        let board: Board = parts[1].parse().unwrap();
        let is_x = match parts.get(3) {
            Some(_) => board.stones(Player::X).count() == board.stones(Player::O).count(),
            None => parts[2] == "X",
        };
        let mover = if is_x { Player::X } else { Player::O };
        let words = Vec::from_iter(parts[0].split(' '));
        let rule =
            Rule::ALL.iter().copied().find(|it| it.name() == words[1]).unwrap_or(Rule::Freestyle);
        let value = if let Rule::Morris(morris) = rule {
            let naive = Naive::morris(morris == Morris::Adjacent);
            Minimax::new(naive).value(stones(&board), mover as usize)
        } else {
            let (size, m) = (board.size(), words[2].parse().unwrap());
            RuleMinimax::new(&game(rule, size.rows(), size.cols(), m)).value(&board, mover)
        };
        verdict(value).unwrap()
    }
}

fn assert_all(text: &str, test: impl Fn(&Case<'_>) -> Result<(), String>) {
    let failures = Vec::from_iter(cases(text).filter_map(|case| test(&case).err()));
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn each_valid_proof_is_accepted() {
    assert_all(include_str!("valid.txt"), |case| match check(case.position, &case.argument) {
        Ok(value) if value.as_str() == case.result => Ok(()),
        other => Err(format!("{} {other:?}", case.title)),
    });
}

/// Each proof in `false_claims.txt` breaks exactly one condition of the format, so a checker that
/// omitted that condition would accept a false claim.
#[test]
fn each_proof_of_a_false_claim_is_refused_with_its_place() {
    assert_all(include_str!("false_claims.txt"), |case| case.is_refused_as_stated());
}

#[test]
fn minimax_finds_each_of_those_claims_false() {
    assert_all(include_str!("false_claims.txt"), |case| {
        let is_true = case.argument.starts_with(&format!("claim {}", case.true_value()));
        if is_true { Err(case.title.to_owned()) } else { Ok(()) }
    });
}

/// The proofs in `bad_arguments.txt` are invalid, although their claims may be true.
#[test]
fn each_bad_argument_is_refused_with_its_place() {
    assert_all(include_str!("bad_arguments.txt"), |case| case.is_refused_as_stated());
}
