//! Records and typed commands: the cut into reads changes nothing, and the referee is the judge.
#![no_main]

#[allow(dead_code, reason = "only its chunked source is needed here")]
#[path = "../../tests/common/transcript.rs"]
mod transcript;

use inarow::internals::{Command, Commands, Replay};
use inarow::{Rules, Size};
use transcript::Chunked;

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let replay = |chunks| {
        let replay = Replay::read(Chunked::new(text, chunks), Size::square(9).unwrap(), |_| {
            Rules::new(3).unwrap()
        });
        let Replay { game, foul, .. } = replay.map_err(|error| error.to_string())?;
        if game.board().size().cells() < 10_000 {
            assert_eq!(*game.ruling(), game.rules().judge(game.board()));
        }
        Ok::<_, String>((game.moves().to_vec(), foul))
    };
    let whole = replay(&[]);
    assert_eq!(whole, replay(&[1, 3]));
    assert!(!whole.is_err_and(|message| message.contains(char::is_control)));

    // Each command takes at least a byte, so the end must come.
    let mut commands = Commands::new(text);
    assert!((0..=text.len()).any(|_| commands.read().unwrap() == Command::End));
});
