//! Hints for common mistakes in a `stress` command line, with what to type instead.

use std::ffi::{OsStr, OsString};
use std::io::{self, ErrorKind};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::anyhow;
use inarow::Game;
use inarow::internals::{Announcement, Mismatch, Problem, as_text, escape};

use super::failure::{Cause, Failure};

/// File extensions of scripts, each with the command that runs such a script.
const INTERPRETERS: [(&str, &str); 7] = [
    ("py", "python3"),
    ("js", "node"),
    ("rb", "ruby"),
    ("pl", "perl"),
    ("sh", "sh"),
    ("java", "java"),
    ("jar", "java -jar"),
];
/// File extensions of source code that must be compiled before it can run.
const COMPILED_EXTENSIONS: [&str; 7] = ["c", "cc", "cpp", "cs", "go", "kt", "rs"];

/// Builds the error for a solution that could not be started, with a hint about the likely cause.
pub fn cannot_run(program: &OsStr, error: &io::Error) -> anyhow::Error {
    let path = Path::new(program);
    let name = escape(program.as_encoded_bytes());
    let Some(file) = path.metadata().ok().filter(|file| file.is_file()) else {
        let hint =
            if name.contains(' ') { "; no shell is used, so leave out the quotes" } else { "" };
        return anyhow!("cannot run `{name}`: {error}{hint}");
    };
    let extension = path.extension().and_then(OsStr::to_str).unwrap_or_default();
    let interpreter = INTERPRETERS.iter().find(|(known, _)| *known == extension);
    let here = if name.contains('/') { "" } else { "./" };
    let advice = match interpreter {
        Some((_, interpreter)) => format!("name its interpreter, as in `-- {interpreter} {name}`"),
        None if COMPILED_EXTENSIONS.contains(&extension) => {
            "compile it, and name the program".to_owned()
        }
        None if file.permissions().mode() & 0o111 == 0 => {
            format!("it is not executable: run `chmod +x {name}`, and write `-- {here}{name}`")
        }
        None if !here.is_empty() => format!("it is not on the PATH, so write `-- ./{name}`"),
        None if error.kind() == ErrorKind::NotFound => {
            "the interpreter on its `#!` line is missing, or that line ends in a CR".to_owned()
        }
        None => error.to_string(),
    };
    anyhow!("cannot run `{name}`: {advice}")
}

/// Returns a hint if the solution's `arguments` include a flag of `stress`, which the user probably
/// meant to put before the solution's command. Otherwise returns an empty string.
pub fn misplaced_flag(arguments: &[OsString]) -> String {
    let flags = "--dialect --layout --marks --size --kind --words --from --from-zero --timeout --time --json --junit".split(' ');
    let line = |flag| {
        format!("`{flag}` went to the solution. Flags for stress come before the command.\n")
    };
    flags.filter(|flag| arguments.iter().any(|it| it == flag)).take(1).map(line).collect()
}

/// The hint for a console game that fails the very first game. Such a program has often not
/// understood its input at all.
pub const INPUT_OF_A_CONSOLE_GAME: &str = "\
It failed the first game, so check that it expects this input: only the moves, each as one line \
`row column`.
If it asks for the row and the column separately, use `-- sh -c 'tr \" \" \"\\n\" | ./game'`.
";

/// Returns a hint about `--words` if the solution's wrong output contains none of the problem's
/// answers. Otherwise returns an empty string.
pub fn other_words(failure: &Failure, problem: &Problem) -> &'static str {
    let found = match &failure.cause {
        Cause::WrongAnswer { mismatch: Mismatch::Wrong(_, found), .. } => found,
        Cause::WrongAnnouncement => &failure.output,
        _ => return "",
    };
    let found = as_text(found).to_lowercase();
    match problem.words.all().any(|answer| found.contains(&answer.to_lowercase())) {
        true => "",
        false => {
            "If it has other answers or another board, name them with `--words` or `--size`.\n"
        }
    }
}

/// Returns a hint for a console game program that failed on the moves of `game`, and tried to read
/// more input after the last move.
pub fn reads_past_last_move(failure: &Failure, problem: &Problem, game: &Game) -> &'static str {
    match Announcement::find(&failure.output, &problem.words, problem.words.of(game.ruling())) {
        Announcement::Right => {
            "If it asks whether to play again, use `-- sh -c '(cat; echo n) | ./game'`.\n"
        }
        Announcement::Missing => "It reads on after the last move, as if the game were not over.\n",
        // The program did see that the game was over, so its further reading explains nothing.
        Announcement::Wrong { .. } => "",
    }
}
