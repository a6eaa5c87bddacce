//! `validate`, `check` and `gen`.

use crate::shell::{Shell, check_transcript, run};

#[test]
fn messages_read_as_in_their_transcript() {
    check_transcript(&Shell::new(), include_str!("transcripts/contest.txt"));
}

#[test]
fn validate_exits_as_each_protocol_says() {
    for (protocol, statuses) in
        [("", [0, 1, 2]), ("--protocol kattis", [42, 43, 2]), ("--protocol=testlib", [0, 3, 3])]
    {
        let status = |file| run(&format!("inarow validate {protocol} fixtures/{file}")).status;
        assert_eq!(["rules.in", "rules.ans", "missing"].map(status), statuses);
    }
}

#[test]
fn check_exits_as_each_protocol_says() {
    let shell = Shell::new();
    shell.run("cp fixtures/rules.in in; cp fixtures/rules.ans right; sed 1d right > wrong; tr A-Z a-z < right > lower; sed '$d' in > cut; mkdir feedback").ok();
    for (call, statuses) in [
        ("$1 $2", [0, 1, 1, 2, 0]),
        ("$1 < $2", [0, 1, 1, 2, 0]),
        ("--protocol testlib $1 $2 $3", [0, 1, 1, 3, 3]),
        ("--protocol kattis $1 $3 feedback < $2", [42, 43, 42, 2, 2]),
    ] {
        let status = |files| shell.run(&format!("set -- {files}; inarow check {call}")).status;
        assert_eq!(
            [
                "in right right",
                "in wrong right",
                "in lower right",
                "cut wrong right",
                "in right wrong"
            ]
            .map(status),
            statuses,
            "{call}"
        );
    }
    for (arguments, status) in [
        ("in right right", 2),
        ("- -", 2),
        ("--protocol testlib in right", 3),
        ("--protocol testlib --bogus", 3),
    ] {
        assert_eq!(shell.run(&format!("inarow check {arguments}")).status, status, "{arguments}");
    }
}

#[test]
fn check_leaves_its_message_where_the_judge_looks() {
    let shell = Shell::new();
    let message = "wrong answer: case 1 (input line 1): expected DRAW, got `ERROR`\nThe board is full, and nobody has 2 in a row.\n";
    shell.run("echo 1 2 X > in; echo DRAW > answer; echo ERROR > out").ok();
    shell
        .run("inarow check --protocol kattis in answer . < out; cat judgemessage.txt")
        .is(0, message, message);
    shell
        .run("inarow check --protocol testlib in out answer report; cat report")
        .is(0, message, message);
}

#[test]
fn check_stops_reading_an_endless_output() {
    for flood in ["yes", "cat /dev/zero", "cat fixtures/rules.ans /dev/zero"] {
        let ran = run(&format!("{flood} 2> /dev/null | inarow check fixtures/rules.in"));
        assert!(ran.status == 1 && ran.stdout.len() < 400, "{ran:?}");
    }
}

#[test]
fn gen_writes_what_validate_accepts() {
    for arguments in [
        "--seed 1",
        "--seed 2 -m 4",
        "--cases 3 -m 1000",
        "--cases 2 --size 999..1000",
        "--size 2..9 -m 5",
        "--first o --size 7",
    ] {
        run(&format!("inarow gen {arguments} | inarow validate")).is(0, "", "");
    }
    for dialect in ["kattis", "waterloo"] {
        run(&format!("inarow gen --dialect {dialect} | inarow validate --dialect {dialect}"))
            .is(0, "", "");
    }
}

#[test]
fn gen_follows_the_starter() {
    let verdicts =
        run("inarow gen --first o --kind x-wins --size 6x7 --cases 30 | inarow --first o").ok();
    assert_eq!(verdicts, "X WINS\n".repeat(30));
}

#[test]
fn gen_refuses_before_it_writes() {
    for arguments in [
        "--size 3 --kind run-too-long",
        "--size 32768 -m 20000 --kind run-too-long",
        "--size 2..900 -m 2 --kind draw",
        "-m 1001",
        "--size 9..4",
        "--cases 0",
        "--dialect kattis --cases 2",
    ] {
        let ran = run(&format!("inarow gen {arguments}"));
        assert_eq!((ran.status, &ran.stdout[..]), (2, ""), "{arguments}");
    }
}
