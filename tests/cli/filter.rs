//! Tests how the command behaves in pipes and sandboxes.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::sync::mpsc;
use std::time::Duration;

use crate::shell::{Shell, run};

/// A command line for each subcommand that prints something, with the exit status that it must have
/// if its output pipe is closed.
const WRITERS: [(&str, i32); 16] = [
    ("fixtures/rules.in", 0),
    ("--explain fixtures/rules.in", 0),
    ("--json --moves fixtures/rules.in", 0),
    ("--expect legal,error fixtures/rules.in", 2),
    ("check fixtures/rules.in fixtures/rules.ans", 2),
    ("gen --cases 1000000000000", 0),
    ("stress -- true", 2),
    ("play", 0),
    ("replay fixtures/game.psq", 0),
    ("replay --expect legal fixtures/game.psq", 2),
    ("count", 0),
    ("solve --empty", 0),
    ("verify fixtures/proofs/win-v1.proof", 2),
    ("completions bash", 0),
    ("man", 0),
    ("--help", 0),
];

#[test]
fn each_verdict_comes_before_the_next_case_is_sent() {
    let shell = Shell::new();
    let mut child =
        shell.command("inarow").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(stdout).lines().try_for_each(|line| sender.send(line.unwrap()))
    });
    stdin.write_all(b"20\n").unwrap();
    for (case, verdict) in [("2 2\nXX\nO.\n", "X WINS"), ("2 2\nXO\nXO\n", "ERROR")].repeat(10) {
        stdin.write_all(case.as_bytes()).unwrap();
        assert_eq!(lines.recv_timeout(Duration::from_secs(60)).unwrap(), verdict);
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_is_quiet() {
    let shell = Shell::new();
    for (arguments, status) in WRITERS.into_iter().chain([("validate fixtures/rules.in", 0)]) {
        // The reading end of the pipe is closed before the command starts.
        let line =
            format!("mkfifo pipe; true < pipe & exec > pipe; wait; rm pipe; inarow {arguments}");
        shell.run(&line).is(status, "", "");
    }
}

#[test]
fn a_closed_pipe_does_not_hide_a_bad_file() {
    let ran =
        run("mkfifo pipe; true < pipe & exec > pipe; wait; inarow missing.in fixtures/rules.in");
    ran.is(2, "", "inarow: missing.in: No such file or directory (os error 2)\n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let shell = Shell::new();
    for (arguments, _) in WRITERS {
        let message = "inarow: cannot write the output: No space left on device (os error 28)\n";
        shell.run(&format!("inarow {arguments} > /dev/full")).is(2, "", message);
    }
    shell.run("inarow validate fixtures/rules.ans > /dev/full 2> /dev/full").is(1, "", "");
    assert_eq!(shell.run("cd fixtures; inarow check --protocol testlib rules.in rules.ans rules.ans /dev/full").status, 3);
}

#[test]
fn a_directory_is_unreadable() {
    let shell = Shell::new();
    for arguments in [
        "fixtures",
        "validate fixtures",
        "check fixtures",
        "check fixtures/rules.in fixtures",
        "replay fixtures",
    ] {
        shell.run(&format!("inarow {arguments}")).is(
            2,
            "",
            "inarow: fixtures: Is a directory (os error 21)\n",
        );
    }
    for (arguments, status) in [
        ("play < fixtures", 2),
        ("stress -- ./fixtures", 2),
        ("gen fixtures", 2),
        ("count fixtures", 2),
        ("validate --protocol testlib fixtures", 3),
    ] {
        assert_eq!(shell.run(&format!("inarow {arguments}")).status, status, "{arguments}");
    }
}

#[test]
fn binary_junk_gets_a_short_harmless_answer() {
    let shell = Shell::new();
    let mut rng = inarow::internals::SeededRng::new(15);
    for start in [&b""[..], b"\xFF\xFE", b"1\n3 3\n", b"Piskvorky 9x9\n1,1,"] {
        let junk: Vec<u8> =
            start.iter().copied().chain((0..50_000).map(|_| rng.below(256) as u8)).collect();
        std::fs::write(shell.path("junk"), junk).unwrap();
        for (arguments, status) in [
            ("", 2),
            ("validate", 1),
            ("check junk", 2),
            ("check fixtures/rules.in", 1),
            ("replay", 2),
            ("play", 0),
            ("stress cat junk", 1),
        ] {
            let ran = shell.run(&format!("inarow {arguments} < junk"));
            assert_eq!(ran.status, status, "{arguments}: {ran:?}");
            let text = ran.stdout + &ran.stderr;
            assert!(
                text.lines().all(|line| line.len() < 300 && !line.contains(char::is_control)),
                "{arguments}: {text}"
            );
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_memory_cap_brings_messages_and_no_abort() {
    let flood = |byte: char| format!("head -c 100000000 /dev/zero | tr '\\0' {byte}");
    for (input, arguments, message) in [
        (
            "true".to_owned(),
            "count --size 4 -m 5",
            "out of memory: the positions are too many to count",
        ),
        ("echo 32768 5/XO".to_owned(), "", ":1:11: case 1, row 1: expected 32768 cells, found 2"),
        (
            format!("echo 3 3; {}", flood('X')),
            "",
            ":2:4: case 1, row 1: expected 3 cells, found more than 32768",
        ),
        (flood('7'), "", ":1:1: the number is too large: it overflows 64 bits"),
        (
            "echo 32768 5; yes $(printf %32768s | tr ' ' .)".to_owned(),
            "",
            "out of memory: the board is too big to hold, at two bits a cell",
        ),
        (
            "echo Piskvorky 32768x32768".to_owned(),
            "replay",
            "out of memory: the board is too big to hold, at two bits a cell",
        ),
        (
            "awk 'BEGIN { for (i = 0; i < 4000000; i++) print int(i / 2000) + 1, i % 2000 + 1 }'"
                .to_owned(),
            "replay --size 2000 -m 3000",
            "out of memory: the game has too many moves to hold",
        ),
        (
            "true".to_owned(),
            "gen --size 32768",
            "out of memory: the board is too big to hold, at two bits a cell",
        ),
    ] {
        let cap = if arguments.starts_with("count") { 30_000 } else { 65_536 };
        let ran = run(&format!("({input}) 2> /dev/null | (ulimit -v {cap}; inarow {arguments})"));
        assert!(ran.status == 2 && ran.stderr.trim_end().ends_with(message), "{input}: {ran:?}");
    }
}
