//! Records and typed commands: the cut into reads changes nothing, and the referee is the judge.
#![no_main]

#[allow(dead_code, reason = "only its chunked source is needed here")]
#[path = "../../tests/common/transcript.rs"]
mod transcript;

use inarow::internals::{Command, Commands, Replay, Syntax};
use inarow::{Morris, Rules, Variant, Verdict};
use transcript::Chunked;

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let usual = ["9", "3x3x3", "3"][text.len() % 3].parse().unwrap();
    let replay = |chunks| {
        let replay = Replay::read(Chunked::new(text, chunks), usual, |sides| {
            match sides.stacked().cells() {
                9 if sides.to_string() == "3" => Ok::<_, String>(Variant::morris(Morris::Adjacent)),
                _ => Ok(Variant::in_a_row(sides, Rules::new(3).unwrap())),
            }
        });
        let Replay { game, foul, .. } = replay.map_err(|error| error.to_string())?;
        if game.board().size().cells() < 10_000 && game.verdict() != Verdict::Draw {
            assert_eq!(game.verdict(), game.variant().judge(game.board()).verdict());
        }
        Ok::<_, String>((game.moves().to_vec(), foul))
    };
    let whole = replay(&[]);
    assert_eq!(whole, replay(&[1, 3]));
    assert!(!whole.is_err_and(|message| message.contains(char::is_control)));

    // Each command takes at least a byte, so the end must come.
    let syntax = Syntax { numbers: 2, rows: 9, may_move: true, must_move: false };
    let mut commands = Commands::new(text);
    assert!((0..=text.len()).any(|_| commands.read(syntax).unwrap() == Command::End));
});
