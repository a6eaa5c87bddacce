//! Tests the commands `validate`, `check` and `gen`.

use crate::shell::{FLAWED, Shell, check_transcript, run};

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
    shell
        .run(r"sed 's/$/ /' right > spaced; : > empty; (printf '\357\273\277'; cat right) > marked")
        .ok();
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
        ("--protocol testlib in", 3),
        ("--protocol testlib in right", 0),
        ("--protocol testlib in wrong", 1),
        ("--protocol testlib in missing right", 2),
        ("--protocol testlib missing missing right", 3),
        ("--protocol testlib in right missing", 3),
        ("--protocol testlib --testset tests --group '' in right right", 0),
        ("--protocol testlib in right right report more", 3),
        ("--protocol kattis in right feedback/ case_sensitive < lower", 43),
        ("--protocol kattis in right feedback/ float_tolerance 1e-6 < lower", 42),
        ("--protocol kattis in right feedback/ float_tolerance < right", 2),
        ("--protocol kattis in right feedback/ case_sensitiv < right", 2),
        ("--protocol kattis in right feedback/ space_change_sensitive < right", 42),
        ("--protocol kattis in right feedback/ space_change_sensitive < spaced", 43),
        ("--protocol kattis in empty feedback/ < spaced", 42),
        ("--protocol kattis in marked feedback/ < right", 42),
        ("--protocol kattis in right feedback/ < marked", 43),
        ("--protocol testlib in marked right", 0),
        ("--protocol testlib --bogus", 3),
    ] {
        assert_eq!(shell.run(&format!("inarow check {arguments}")).status, status, "{arguments}");
    }
}

#[test]
fn an_answer_without_words_counts_as_none() {
    let shell = Shell::new();
    shell.run(r"echo 1 1 X > in; echo X WINS > right; echo DRAW > wrong; : > empty; printf ' \r\n' > blank").ok();
    for answer in ["empty", "blank", "/dev/null"] {
        let statuses = ["right", "wrong"].map(|output| {
            [format!("testlib in {output} {answer}"), format!("kattis in {answer} . < {output}")]
                .map(|call| shell.run(&format!("inarow check --protocol {call}")).status)
        });
        assert_eq!(statuses, [[0, 42], [1, 43]], "{answer}");
    }
}

/// With `space_change_sensitive`, Kattis's default validator requires exactly the whitespace of the
/// answer file.
#[test]
fn spacing_is_compared_with_the_jury_s() {
    let shell = Shell::new();
    let spacings = [
        r"X WINS\nDRAW\n",
        r"X WINS\nDRAW",
        r"X WINS\nDRAW\n\n",
        r"X WINS\r\nDRAW\r\n",
        r"X WINS DRAW\n",
        r"X\nWINS DRAW\n",
        r" X WINS\nDRAW\n",
        r"X  WINS\nDRAW\n",
        r"X WINS \nDRAW\n",
    ];
    shell.run("echo 1 1 X/1 2 X > in").ok();
    for answer in spacings {
        for output in spacings {
            let check = "inarow check --protocol kattis in answer . space_change_sensitive";
            let ran =
                shell.run(&format!("printf '{answer}' > answer; printf '{output}' | {check}"));
            assert_eq!(ran.status, if output == answer { 42 } else { 43 }, "{answer} {output}");
        }
    }
}

#[test]
fn check_leaves_its_message_where_the_judge_looks() {
    let shell = Shell::new();
    let message = "wrong answer: case 1 (input line 1): expected DRAW, got `ERROR`\nThe board is full, and nobody has 2 in a row.\nright: 0 of 1 case\n";
    shell.run("echo 1 2 X > in; echo DRAW > answer; echo ERROR > out").ok();
    shell
        .run("inarow check --protocol kattis in answer . < out; cat judgemessage.txt")
        .is(0, message, message);
    shell
        .run("inarow check --protocol testlib in out answer report; cat report")
        .is(0, message, message);
}

#[test]
fn an_appes_report_is_xml() {
    let shell = Shell::new();
    shell.run("echo 1 2 X > in; echo DRAW > right; echo '<&>' > wrong").ok();
    for (files, start) in [
        ("right right", "accepted\">ok: 1 answer</result>\n"),
        (
            "wrong right",
            "wrong-answer\">wrong answer: case 1 (input line 1): expected DRAW, got `&lt;&amp;&gt;` The",
        ),
        ("missing right", "presentation-error\">"),
        ("right wrong", "fail\">"),
    ] {
        let report = shell
            .run(&format!("inarow check --protocol testlib in {files} report -appes; cat report"))
            .stdout;
        let head = "<?xml version=\"1.0\" encoding=\"UTF-8\"?><result outcome = \"";
        assert!(report.starts_with(&format!("{head}{start}")), "{report}");
    }
}

/// The expected texts are those that a validator built on testlib.h writes.
#[test]
fn validate_writes_the_logs_that_testlib_does() {
    let validate = r"printf '2\n1 1\nX\n2 1\n..\n..\n' | inarow validate --protocol testlib --testset tests --group 1";
    assert_eq!(
        run(&format!("{validate} --testOverviewLogFileName log; cat log")).ok(),
        "\"m\": min-value-hit max-value-hit\n\"n\": min-value-hit\n\"t\":\n\
         constant-bounds \"m\": 1 ?\nconstant-bounds \"n\": 1 1000\nconstant-bounds \"t\": 1 ?\n\
         variable \"m\"\nvariable \"n\"\nvariable \"t\"\n"
    );
    assert_eq!(run(&format!("{validate} --testCase 2")).ok(), "2 1\n..\n..\n");
    let shell = Shell::new();
    shell.run(&format!("{validate} --testMarkupFileName markup")).ok();
    assert_eq!(
        std::fs::read(shell.path("markup")).unwrap(),
        b"MU\xF3\x012\n!c1;1 1\nX\n!c2;2 1\n..\n..\n"
    );
}

#[test]
fn a_solution_that_is_wrong_early_may_finish_writing() {
    let ran = run(
        "yes 1 1 X | head -n 300000 > in; (yes DRAW | head -n 300000; echo $? >&2) | inarow check in",
    );
    assert_eq!((ran.status, &ran.stderr[..]), (1, "0\n"));
}

#[test]
fn a_wrong_answer_is_shown_before_the_solution_ends() {
    let shell = Shell::new();
    shell.run("echo 2/1 1/X/1 1/. > in").ok();
    // The first solution exits only after `check` has printed its message, and the second never
    // exits. So this test hangs if `check` waits for a solution to end.
    for solution in
        ["echo DRAW; until [ -s out ]; do sleep 0.01; done", "while echo DRAW; do sleep 0.01; done"]
    {
        let ran = shell.run(&format!("rm -f out; ({solution}) | inarow check in > out"));
        let message = shell.run("cat out").ok();
        assert!(ran.status == 1 && message.starts_with("wrong answer: case 1 "), "{ran:?}");
        assert!(message.ends_with("\nright: 0 of 2 cases\n"), "{message}");
    }
}

#[test]
fn own_words_replace_the_verdicts() {
    let verdicts = run("cat fixtures/rules.ans").ok();
    for words in
        [["yes", "yes", "yes", "yes", "no"], ["1", "-1", "0", "the game goes on and on", "?"]]
    {
        let own = inarow::Verdict::ALL.iter().zip(words);
        let expected =
            own.fold(verdicts.clone(), |text, (it, word)| text.replace(it.as_str(), word));
        let command = format!("inarow --words '{}' fixtures/rules.in", words.join(","));
        assert_eq!(run(&command).ok(), expected);
        assert_eq!(
            run(&format!("{command} | {}", command.replacen(' ', " check ", 1))).ok(),
            "ok: 22 answers\n"
        );
    }
    for flags in ["a,b,c,d", "a,b,,d,e", "a,b,c,d,e --json"] {
        assert_eq!(run(&format!("inarow --words {flags} fixtures/rules.in")).status, 2);
    }
}

#[test]
fn a_seed_may_be_bare_or_random() {
    let [one, other] = [(); 2].map(|()| run("inarow gen --cases 30 --size 9 --seed random"));
    assert_ne!(one.stdout, other.stdout);
    let seed = one.stderr.strip_prefix("inarow: seed ").unwrap();
    assert_eq!(run(&format!("inarow gen --cases 30 --size 9 {seed}")).ok(), one.stdout);
}

#[test]
fn every_default_file_catches_every_classic_mistake() {
    let (shell, flawed) = (Shell::new(), FLAWED.display());
    for seed in 0..3 {
        shell.run(&format!("inarow gen {seed} > in; inarow in > answers")).ok();
        let passes = format!("'{flawed}' $flaw < in 2> /dev/null | cmp -s - answers && echo $flaw");
        let missed =
            shell.run(&format!("for flaw in $('{flawed}' | grep -v hang); do {passes}; done"));
        assert_eq!(missed.stdout, "", "seed {seed}");
    }
}

#[test]
fn check_stops_reading_an_endless_output() {
    for flood in ["yes", "cat /dev/zero", "cat fixtures/rules.ans /dev/zero"] {
        let ran = run(&format!("{flood} 2> /dev/null | inarow check fixtures/rules.in"));
        assert!(ran.status == 1 && ran.stdout.len() < 800, "{ran:?}");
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
    for dialect in [
        "kattis",
        "waterloo",
        "boards",
        "boards --size 6x7 -m 4",
        "uva --size 6x7",
        "uva --size 2..9 -m 5",
        "toe2 --layout count,header",
    ] {
        run(&format!("inarow gen --dialect {dialect} | inarow validate --dialect {dialect}"))
            .is(0, "", "");
    }
}

#[test]
fn gen_follows_the_starter() {
    let verdicts =
        run("inarow gen --first o --kind x-wins --size 7 --cases 130 | inarow --first o").ok();
    assert_eq!(verdicts, "X WINS\n".repeat(130));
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
        "--dialect boards --size 3..4",
        "1 --seed 2",
        "--dialect kattis --cases 2",
    ] {
        let ran = run(&format!("inarow gen {arguments}"));
        assert_eq!((ran.status, &ran.stdout[..]), (2, ""), "{arguments}");
    }
}
