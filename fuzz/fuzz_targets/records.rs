//! Fuzzes the readers of game records and of console commands. Results must not depend on how the
//! input is split into reads, and each replayed game must agree with the whole-board judge.
#![no_main]

#[allow(dead_code, reason = "only its chunked source is needed here")]
#[path = "../../tests/common/transcript.rs"]
mod transcript;

use inarow::internals::{Command, Commands, Syntax};
use inarow::{IllegalMove, Morris, Move, Position, Replay, Replays, Rule, VariantOptions, Verdict};
use transcript::Chunked;

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let (sides, rule, win_length) = [
        ("9", None, None),
        ("3x3x3", Some(Rule::Freestyle), None),
        ("3", Some(Rule::Morris(Morris::Adjacent)), None),
        ("9", Some(Rule::Renju), None),
        ("5", Some(Rule::Caro), Some(3)),
        ("6x7", Some(Rule::Gravity), None),
        ("4x11", Some(Rule::Gravity), Some(3)),
    ][text.len() % 7];
    let mut options = VariantOptions::default();
    (options.sides, options.rule, options.win_length) = (sides.parse().ok(), rule, win_length);
    let replay = |chunks| {
        let mut replays = Replays::new(Chunked::new(text, chunks), options.clone());
        if text.len().is_multiple_of(2) {
            replays = replays.one_game_a_line();
        }
        if text.len().is_multiple_of(3) {
            replays = replays.counting_from_zero();
        }
        if text.len().is_multiple_of(5) {
            replays = replays.until(text.len() % 11);
        }
        let mut games = Vec::new();
        for replay in replays.keeping_going() {
            games.push(replay.map(check).map_err(|error| error.to_string()));
            assert!(games.len() <= text.len() + 1);
        }
        games
    };
    let whole = replay(&[]);
    assert_eq!(whole, replay(&[1, 3]));
    let mut messages =
        whole.iter().flat_map(|game| game.as_ref().map_or_else(std::slice::from_ref, |it| &it.3));
    assert!(!messages.any(|message| message.contains(char::is_control)));

    // Every command consumes at least one byte, so the reader must reach the end of the input
    // within `text.len() + 1` commands.
    let syntax = Syntax::of(&Position::new(options.variant().unwrap()));
    let mut commands = Commands::new(text);
    assert!((0..=text.len()).any(|_| commands.read(syntax).unwrap() == Command::End));
});

/// The outcome of replaying a game: its moves (`None` for a pass), its illegal move if any, its
/// recorded result and its warnings.
type Summary = (Vec<Option<Move>>, Option<IllegalMove>, Option<Verdict>, Vec<String>);

/// Checks a replayed game against the whole-board judge, then checks that every move can be undone.
fn check(Replay { mut position, illegal, recorded, warnings, length, .. }: Replay) -> Summary {
    let (turns, cells) = (Vec::from_iter(position.turns()), position.board().size().cells());
    assert!(turns.len() <= length);
    if cells < 10_000 {
        assert_eq!(position.verdict(), position.judgment().verdict());
    }
    if cells < 100 && position.verdict() != Verdict::Draw && !turns.contains(&None) {
        // The judge must give the final board the game's verdict. After a Renju foul any verdict
        // but `ERROR` is fine, since another move order may reach the board without a foul.
        let verdict = position.variant().try_judge(position.board()).map(|it| it.verdict());
        let is_foul = position.judgment().foul.is_some();
        assert!(verdict == Ok(position.verdict()) || is_foul && verdict != Ok(Verdict::Error));
    }
    for step in turns.iter().rev().flatten() {
        let owner = position.board().get(step.to);
        assert_eq!((position.undo(), position.to_move()), (Some(*step), owner));
    }
    (turns, illegal, recorded, warnings.iter().map(ToString::to_string).collect())
}
