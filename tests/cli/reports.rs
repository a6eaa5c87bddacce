//! Tests the output that scripts and CI systems read: `-H`, `-q`, the JSON of `check` and `stress`,
//! and JUnit reports.

use std::os::unix::ffi::OsStrExt;

use junit_parser::{TestCase, TestStatus};
use serde_json::{Value, json};

use crate::shell::{FLAWED, Shell, run};

/// Parses the JUnit report `r.xml`, checks its totals, and returns its test cases.
fn tests(shell: &Shell) -> Vec<TestCase> {
    let text = std::fs::read_to_string(shell.path("r.xml")).unwrap();
    // The JUnit parser accepts characters that XML forbids, so they are checked for here.
    assert!(!text.contains(|it: char| it.is_control() && it != '\n' || it == '\u{FFFF}'), "{text}");
    let mut report = junit_parser::from_reader(text.as_bytes()).unwrap();
    let tests = report.suites.remove(0).cases;
    let count =
        |is: fn(&TestStatus) -> bool| tests.iter().filter(|it| is(&it.status)).count() as u64;
    assert_eq!(
        [report.tests, report.failures, report.errors],
        [count(|_| true), count(TestStatus::is_failure), count(TestStatus::is_error)]
    );
    tests
}

/// Returns the text of a test's failure. The JUnit parser drops escaped characters such as `<` and `&`
/// from that text.
fn failure_text(test: &TestCase) -> &str {
    &test.status.failure_as_ref().text
}

#[test]
fn with_filename_names_each_verdict_s_file() {
    let shell = Shell::new();
    shell.run("echo 1 1 X > a; yes 1 1 . | head -n 20 > 'a long\tname'; echo h8 > g").ok();
    let expected = format!("a:X WINS\n{}", "a long\\tname:IN PROGRESS\n".repeat(20));
    assert_eq!(shell.run("inarow -H a*").ok(), expected);
    assert_eq!(shell.run("inarow --with-filename --words a,b,c,d,e,f < a").ok(), "<stdin>:a\n");
    assert_eq!(
        shell.run("inarow solve -H a; inarow replay -H g").ok(),
        "a:X WINS\ng:IN PROGRESS\n"
    );
    assert_eq!(shell.run("inarow -H --json a").ok(), shell.run("inarow --json a").ok());
}

#[test]
fn quiet_leaves_only_the_status_and_the_messages() {
    for command in ["classify", "classify --json", "solve --explain"] {
        run(&format!("echo 1 1 X | inarow {command} -q --expect x-wins")).is(0, "", "");
    }
    run("echo h8 | inarow replay --board --quiet --expect legal").is(0, "", "");
    let messages =
        "inarow: <stdin>:1: case 1: X WINS, expected draw\ninarow: 1 case not as expected\n";
    run("echo 1 1 X | inarow -q --expect draw").is(1, "", messages);
    assert!(run("echo 1 1 X | inarow -q --expect legal --junit -").ok().starts_with("<?xml"));
    assert_eq!(
        ["-q", "--junit r"].map(|flag| run(&format!("echo 1 1 X | inarow {flag}")).status),
        [2, 2]
    );
}

#[test]
fn a_verdict_may_be_spelt_as_in_the_output() {
    let status = |list| run(&format!("echo 1 1 X/1 1 . | inarow --expect '{list}'")).status;
    assert_eq!(
        ["X WINS,IN PROGRESS", "x wins,in-progress", "O WINS,DRAW,ERROR"].map(status),
        [0, 0, 1]
    );
    for verdict in ["X WINS", "O WINS", "DRAW", "IN PROGRESS", "ERROR"] {
        let verdicts =
            run(&format!("inarow gen --size 4 --cases 9 --kind '{verdict}' | inarow")).ok();
        assert_eq!(verdicts, format!("{verdict}\n").repeat(9));
    }
}

#[test]
fn check_gives_its_score_as_json() {
    let check = |output: &str| {
        let boards = "1 1 X/2 2 XX OO/2 2 OO XX/1 1 .";
        let ran = run(&format!(
            "echo {boards} | tr / '\\n' > in; printf '{output}' | inarow check --json in"
        ));
        (ran.status, serde_json::from_str::<Value>(&ran.stdout).unwrap())
    };
    let score = json!({
        "cases": 4,
        "right": 2,
        "wrong": [
            {"case": 3, "line": 3, "kind": "both-win", "expected": "ERROR", "got": "\"O\"\u{7}",
                "message": "expected ERROR, got `\"O\"\\u{7}`"},
            {"case": 4, "line": 4, "kind": "in-progress", "expected": "IN PROGRESS", "got": null,
                "message": "expected IN PROGRESS, but the output ends"},
        ],
        "by_kind": {
            "x-wins": {"cases": 1, "right": 1},
            "in-progress": {"cases": 1, "right": 0},
            "both-win": {"cases": 2, "right": 1},
        },
        "surplus": null,
    });
    assert_eq!(check(r#"X WINS\nERROR\n"O"\a\n"#), (1, score));
    let (status, score) = check(r"X WINS\nERROR\nERROR\nIN PROGRESS\n");
    assert_eq!((status, &score["right"], &score["wrong"]), (0, &json!(4), &json!([])));
    let (status, score) = check(r"X WINS\nERROR\nERROR\nIN PROGRESS\nbye\n");
    assert_eq!((status, &score["right"], &score["surplus"]), (1, &json!(4), &json!("bye")));
}

#[test]
fn stress_gives_its_finding_as_json() {
    for (command, result, got) in [
        ("--timeout 3600 -- echo DRAW", "wrong-answer", "DRAW"),
        ("--timeout 3600 -- false", "crash", ""),
        ("--timeout 0.1 -- sleep 3600", "timeout", ""),
    ] {
        let ran = run(&format!("inarow stress --json --size 1 --kind x-wins {command}"));
        let mut found: Value = serde_json::from_str(&ran.stdout).unwrap();
        assert!(ran.stderr.starts_with(found["message"].take().as_str().unwrap()));
        let expected = json!({"result": result, "runs": 1, "cases": 1, "stopped_by": null, "cut_after": null,
            "input": "1\n1 1\nX\n", "expected": "X WINS", "got": got, "message": null});
        assert_eq!((ran.status, found), (1, expected));
    }
}

#[test]
fn a_report_has_a_test_for_each_file_whatever_its_name() {
    let shell = Shell::new();
    shell.run("mkdir in").ok();
    let files: [(&[u8], &str); 3] = [
        (b"1 <a> & \"b\" 'c'", "1 1 X"),
        (b"2\x1b\n\xff]]>", "1 1 O/1 1 X/1 1 O"),
        (b"3", "1 1 X/2 2 <\x07&"),
    ];
    for (name, text) in files {
        std::fs::write(shell.path("in").join(std::ffi::OsStr::from_bytes(name)), text).unwrap();
    }
    assert_eq!(shell.run("cd in; inarow --expect legal --junit ../r.xml *").status, 2);
    let [passed, failed, malformed] = &tests(&shell)[..] else { panic!() };
    assert!(
        passed.original_name == "1 <a> & \"b\" 'c'" && passed.status.is_success(),
        "{passed:?}"
    );
    assert_eq!(failed.original_name, "2\\u{1b}\\n\\xff]]>");
    assert_eq!(failed.status.failure_as_ref().message, "2 cases not as expected");
    assert!(failure_text(failed).ends_with(":1: case 3: ERROR, expected legal"), "{failed:?}");
    assert!(malformed.status.error_as_ref().message.starts_with("3:1:11: case 2"), "{malformed:?}");
}

#[test]
fn replay_and_solve_write_reports_too() {
    let shell = Shell::new();
    for command in ["echo h8h8 | inarow replay", "inarow solve --empty --size 15 --nodes 1"] {
        assert_eq!(
            shell.run(&format!("rm -f r.xml; {command} --expect legal --junit r.xml")).status,
            1
        );
        assert!(failure_text(&tests(&shell)[0]).ends_with(", expected legal"));
    }
}

#[test]
fn check_s_report_has_a_test_for_each_kind() {
    let shell = Shell::new();
    shell
        .run(r#"echo 1 1 X/1 1 ./1 1 X > in; printf 'X WINS\n<&"\001\377\nX WINS\n' > 'o<&'"#)
        .ok();
    assert_eq!(shell.run("inarow check --junit r.xml in o*").status, 1);
    let [right, wrong] = &tests(&shell)[..] else { panic!() };
    assert!(right.original_name == "x-wins" && right.status.is_success());
    assert_eq!(
        (&wrong.original_name[..], wrong.classname.as_deref()),
        ("in-progress", Some("inarow check in o<&"))
    );
    assert!(wrong.status.failure_as_ref().message.contains("got `<&\"\\u{1}\\xff`"), "{wrong:?}");

    assert_eq!(shell.run("(inarow in; echo more) | inarow check --junit r.xml in").status, 1);
    assert!(failure_text(&tests(&shell)[2]).contains("expected no more output"));
    assert_eq!(shell.run("echo 2 2 X | inarow check --junit r.xml - o*").status, 2);
    assert!(tests(&shell)[0].status.is_error());
}

#[test]
fn stress_s_report_has_one_test() {
    let shell = Shell::new();
    let stress = |command: &str| {
        let ran =
            shell.run(&format!("inarow stress --timeout 3600 --size 2 --junit r.xml -- {command}"));
        let [test] = tests(&shell).try_into().unwrap();
        (ran.status, test)
    };
    let (status, test) = stress(&format!("'{}' none", FLAWED.display()));
    assert!(status == 0 && test.status.is_success());
    let (status, test) = stress(r#"sh -c 'printf "<&\033\377" >&2; exit 3'"#);
    assert!(status == 1 && test.original_name.starts_with("sh -c printf \"<&"), "{test:?}");
    assert!(
        failure_text(&test).contains("\\u{1b}\\xff\n")
            && failure_text(&test).contains("\n2 1\n..\n")
    );
    shell.run("inarow stress --marks X,O,\u{FFFF} --junit r.xml -- true");
    assert!(failure_text(&tests(&shell)[0]).ends_with("1 1\n\\u{ffff}"));
    let (status, test) = stress("./missing");
    assert!(status == 2 && test.status.is_error());
}

#[test]
fn a_report_is_whole_or_absent_and_replaces_no_input() {
    let shell = Shell::new();
    shell.run("echo 1 1 X > in; echo X WINS > out").ok();
    for command in [
        "--expect legal --junit in out in",
        "check --junit out in out",
        "--expect legal --junit no/r in",
    ] {
        let ran = shell.run(&format!("inarow {command}"));
        assert_eq!((ran.status, &ran.stdout[..]), (2, ""), "{command}");
    }
    assert_eq!(shell.run("cat in out").ok(), "1 1 X\nX WINS\n");
    assert_eq!(shell.run("ulimit -f 0; inarow -q --expect legal --junit r.xml in").status, 2);
    assert_eq!(shell.run("ls -A").ok(), "fixtures\nin\nout\n");
}

#[test]
fn reports_do_not_grow_with_the_cases() {
    let shell = Shell::new();
    for command in ["--expect draw -q --junit - in", "check --json --junit - in /dev/null"] {
        let [few, many] = [100_000, 999_999].map(|cases| {
            // Limit the memory to 64 MiB, which the command would exceed if it kept a message for
            // each of a million cases.
            let capped = format!("(ulimit -v 65536; inarow {command})");
            let ran = shell.run(&format!("yes 1 1 X | head -n {cases} > in; {capped}"));
            assert_eq!(ran.status, 1, "{ran:?}");
            ran.stdout.len()
        });
        assert!(few == many && few > 500, "{command}: {few}, {many}");
    }
}
