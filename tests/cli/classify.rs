//! Tests judging files of boards, with and without `--expect`.

use crate::shell::{SUBMISSION, Shell, compile, run};

const ANSWERS: &str = include_str!("../../fixtures/rules.ans");

#[test]
fn the_fixture_gives_its_answers_however_it_is_named() {
    for arguments in ["< fixtures/rules.in", "fixtures/rules.in", "classify - < fixtures/rules.in"]
    {
        run(&format!("inarow {arguments}")).is(0, ANSWERS, "");
    }
    assert_eq!(run("inarow --size 9 -m 9 fixtures/rules.in").stdout, ANSWERS);
}

#[test]
fn the_example_agrees_under_every_edition() {
    let shell = Shell::new();
    let verdicts = shell.run("inarow gen --cases 2000 --size 1..12 | tee many.in | inarow").ok();
    for program in [
        SUBMISSION.clone(),
        compile("examples/submission.rs", "2018"),
        compile("examples/submission.rs", "2021"),
    ] {
        let program = program.display();
        shell.run(&format!("'{program}' < fixtures/rules.in")).is(0, ANSWERS, "");
        shell.run(&format!("'{program}' < many.in")).is(0, &verdicts, "");
        shell.run(&format!("printf '1 1\\nX\\n' | '{program}'")).is(0, "X WINS\n", "");
    }
}

#[test]
fn flags_size_bare_boards_and_choose_the_starter() {
    run("echo XXXX/OOO. | inarow --size 2x4 -m 4").is(0, "X WINS\n", "");
    for (first, verdicts) in [
        ("x", "IN PROGRESS\nERROR\n"),
        ("o", "ERROR\nIN PROGRESS\n"),
        ("either", "IN PROGRESS\nIN PROGRESS\n"),
    ] {
        run(&format!("echo 2 2 X. .. 2 2 O. .. | inarow --first {first}")).is(0, verdicts, "");
    }
}

#[test]
fn a_bad_file_loses_no_verdict_and_the_next_is_judged() {
    run("echo 2/1 1/X/2 2/X > bad.in; echo 1 2 X | inarow bad.in missing.in - 2>&1").is(
        2,
        "X WINS\ninarow: bad.in:1:14: case 2, row 1: expected 2 cells, found 1\n\
         inarow: missing.in: No such file or directory (os error 2)\nDRAW\n",
        "",
    );
}

#[test]
fn a_warning_changes_neither_verdicts_nor_status() {
    run("echo Sample/1/1 1/X/more | inarow").is(
        0,
        "X WINS\n",
        "inarow: <stdin>:1:1: warning: skipped 1 title line: `Sample`\n\
         inarow: <stdin>:1:16: warning: the count says 1 case, but `more` follows; the rest is not judged\n",
    );
}

#[test]
fn expect_names_ten_cases_and_then_counts() {
    let shell = Shell::new();
    shell.run("for i in $(seq 30); do printf '\\n1 1\\n.\\n'; done > a.in; for i in $(seq 11); do printf '\\n1 1\\nO\\n'; done >> a.in").ok();
    let named: String = (31..=40)
        .map(|case| format!("inarow: a.in:{}: case {case}: ERROR, expected legal\n", 3 * case - 1))
        .collect();
    for flag in ["", "--json"] {
        let usual = shell.run(&format!("inarow {flag} a.in")).ok();
        shell.run(&format!("inarow {flag} --expect legal a.in")).is(
            1,
            &usual,
            &format!("{named}inarow: 11 cases not as expected\n"),
        );
        shell.run(&format!("inarow {flag} --expect in-progress,error a.in")).is(0, &usual, "");
    }
}

#[test]
fn expect_knows_each_verdict() {
    for (name, verdict) in [
        ("x-wins", "X WINS"),
        ("o-wins", "O WINS"),
        ("draw", "DRAW"),
        ("in-progress", "IN PROGRESS"),
        ("error", "ERROR"),
    ] {
        let others = ANSWERS.lines().filter(|&line| line != verdict).count();
        assert!(
            run(&format!("inarow --expect {name} fixtures/rules.in"))
                .stderr
                .ends_with(&format!(": {others} cases not as expected\n"))
        );
    }
}

#[test]
fn under_expect_uncounted_cases_are_malformed() {
    run("echo 1/1 1/X/1 1/O | inarow --expect legal").is(
        2,
        "X WINS\n",
        "inarow: <stdin>:1:9: the count says 1 case, but `1` follows\n",
    );
}
