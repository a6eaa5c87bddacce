//! Records and typed commands: the cut into reads changes nothing, and the referee is the judge.
#![no_main]

#[allow(dead_code, reason = "only its chunked source is needed here")]
#[path = "../../tests/common/transcript.rs"]
mod transcript;

use inarow::internals::{Command, Commands, Reading, Replay, Replays, Rule, Syntax};
use inarow::{Morris, Rules, Sides, Variant, Verdict};
use transcript::Chunked;

fn variant_for(sides: Sides, rule: Rule) -> Result<Variant, &'static str> {
    match rule {
        Rule::Freestyle if sides.to_string() == "3" => Ok(Variant::morris(Morris::Adjacent)),
        Rule::Renju => Ok(Variant::in_a_row(sides, Rules::new(5).unwrap())),
        _ => Ok(Variant::in_a_row(sides, Rules::new(3).unwrap())),
    }
}

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let (sides, rule) = [
        ("9", None),
        ("3x3x3", Some(Rule::Freestyle)),
        ("3", None),
        ("9", Some(Rule::Renju)),
        ("5", Some(Rule::Caro)),
    ][text.len() % 5];
    let (lines, from_zero) = (text.len().is_multiple_of(2), text.len().is_multiple_of(3));
    let reading = Reading { sides: sides.parse().unwrap(), rule, lines, from_zero };
    let replay = |chunks| {
        let (mut replays, mut games) =
            (Replays::new(Chunked::new(text, chunks), reading), Vec::new());
        while let Some(Replay { game, illegal, .. }) =
            replays.read(variant_for).map_err(|error| error.to_string())?
        {
            let position = game.position();
            if position.board().size().cells() < 10_000 {
                assert_eq!(position.verdict(), game.judgment().verdict());
                if game.rule() == Rule::Freestyle && position.verdict() != Verdict::Draw {
                    assert_eq!(
                        position.verdict(),
                        position.variant().judge(position.board()).verdict()
                    );
                }
            }
            games.push((position.moves().to_vec(), illegal));
            assert!(games.len() <= text.len() + 1);
        }
        Ok::<_, String>(games)
    };
    let whole = replay(&[]);
    assert_eq!(whole, replay(&[1, 3]));
    assert!(!whole.is_err_and(|message| message.contains(char::is_control)));

    // Each command takes at least a byte, so the end must come.
    let syntax = Syntax { numbers: 2, rows: 9, may_move: true, must_move: false, from_zero: false };
    let mut commands = Commands::new(text);
    assert!((0..=text.len()).any(|_| commands.read(syntax).unwrap() == Command::End));
});
