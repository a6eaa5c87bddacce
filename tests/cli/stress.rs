//! Tests `stress` against solutions that are correct, wrong, or that crash or hang.

use crate::oracle::Grid;
use crate::shell::{FLAWED, SUBMISSION, Shell, compile, run};

/// The `stress` command, with a time-out that even a very slow machine will not reach.
const STRESS: &str = "inarow stress --timeout 3600";

/// Runs `stress` on a solution with the bug `flaw`, and asserts that the reported input is valid and
/// really fails. Returns the side of each board in that input.
fn catch(flaw: &str) -> Vec<usize> {
    let (shell, solution) = (Shell::new(), format!("'{}' {flaw}", FLAWED.display()));
    let ran = shell.run(&format!("{STRESS} -- {solution} > bad.in"));
    assert_eq!(ran.status, 1, "{flaw}: {ran:?}");
    let input = shell.run("inarow validate bad.in && cat bad.in").ok();

    let (mut lines, mut sides, mut answers) = (input.lines().skip(1), Vec::new(), String::new());
    while let Some((side, m)) = lines.next().and_then(|header| header.split_once(' ')) {
        let side = side.parse().unwrap();
        answers += Grid::new(lines.by_ref().take(side).collect::<Vec<_>>().join("\n"))
            .judge(m.parse().unwrap())
            .verdict();
        answers += "\n";
        sides.push(side);
    }
    assert_ne!(shell.run(&format!("{solution} < bad.in")).stdout, answers, "{flaw}");
    sides
}

#[test]
fn each_mistake_in_the_rules_shrinks_to_one_small_board() {
    for flaw in [
        "full-is-draw",
        "winner-count-unchecked",
        "both-may-win",
        "no-2m-rule",
        "exactly-m",
        "pairs-meet",
        "whole-runs-meet",
        "no-antidiagonal",
        "rows-wrap",
        "last-row-skipped",
        "last-column-skipped",
        "at-most-three-lines",
        "one-line-only",
        "stone-counted-four-times",
        "crash",
    ] {
        assert!(matches!(catch(flaw)[..], [1..=7]), "{flaw}");
    }
}

#[test]
fn state_left_over_keeps_two_cases() {
    assert_eq!(catch("stale-state").len(), 2);
}

#[test]
fn mistakes_of_size_are_caught_at_their_size() {
    assert_eq!(catch("array-too-small"), [1000]);
    assert!(catch("lead-in-a-byte").iter().any(|&side| side >= 16));
    assert!(catch("no-corner-to-corner").iter().any(|&side| side > 100));
    assert!(catch("row-in-a-word").iter().any(|&side| side > 64));
}

#[test]
fn a_hang_is_a_time_out() {
    let ran = run("inarow stress --timeout 0.2 -- sleep 3600");
    assert!(
        ran.status == 1 && ran.stderr.starts_with("time-out: still running after 0.2 s\n"),
        "{ran:?}"
    );
    assert!(ran.stdout.contains("\n1 1\n"), "{ran:?}");
}

#[test]
fn the_example_passes_in_every_dialect() {
    for dialect in ["uva", "kattis", "waterloo"] {
        let ran = run(&format!("{STRESS} --dialect {dialect} -- '{}'", SUBMISSION.display()));
        assert!(
            ran.status == 0 && ran.stdout.is_empty() && ran.stderr.starts_with("no failure in "),
            "{ran:?}"
        );
    }
}

#[test]
fn unruly_commands_fail_with_their_cause() {
    for (command, cause) in [
        ("true", "wrong answer: expected IN PROGRESS, but the output ends\n"),
        ("yes", "wrong answer: the output runs past 1 MiB\n"),
        ("sh -c 'inarow; echo more'", "wrong answer: expected no more output, got `more`\n"),
        ("sh -c 'printf \"\\033[2J\\n\" >&2; exit 7'", "crash: exit status: 7\n  | \\u{1b}[2J\n"),
    ] {
        let ran = run(&format!("{STRESS} -- {command}"));
        assert!(
            ran.status == 1 && ran.stdout == "1\n1 1\n.\n" && ran.stderr.starts_with(cause),
            "{ran:?}"
        );
    }
    run("inarow stress -- ./missing").is(
        2,
        "",
        "inarow: cannot run `./missing`: No such file or directory (os error 2)\n",
    );
}

#[test]
fn a_mebibyte_of_output_is_no_flood() {
    let flooded =
        |bytes| run(&format!("{STRESS} -- head -c {bytes} /dev/zero")).stderr.contains("runs past");
    assert_eq!([1 << 20, (1 << 20) + 1].map(flooded), [false, true]);
}

#[test]
fn solutions_for_bare_boards_are_tested_too() {
    let program = compile("tests/programs/bare.rs", "2021");
    for (flags, problem, stones) in [
        ("--size 15 --kind legal --words black,white,none,none,-", "gomoku", 9..=10),
        ("--words yes,yes,yes,yes,no", "possible", 7..=7),
    ] {
        let command =
            format!("{STRESS} --dialect boards {flags} -- '{}' {problem}", program.display());
        assert_eq!(run(&command).status, 0, "{problem}");
        let ran = run(&format!("{command} flawed"));
        assert!(ran.status == 1 && ran.stdout.starts_with("1\n"), "{ran:?}");
        assert!(stones.contains(&ran.stdout.matches(['X', 'O']).count()), "{ran:?}");
    }
}

#[test]
fn shrinking_stays_within_the_flags() {
    let ran = run(&format!("{STRESS} --size 6..9 -m 4 --kind o-wins -- true"));
    assert!(
        ran.stdout.starts_with("1\n6 4\n") && ran.stderr.contains("expected O WINS"),
        "{ran:?}"
    );
}

#[test]
fn a_known_failure_is_shrunk() {
    let shell = Shell::new();
    shell.run("inarow gen --size 20..40 --cases 300 > big.in").ok();
    let stress = |flags: &str, flaw: &str| {
        shell.run(&format!("{STRESS} --from big.in {flags} -- '{}' {flaw}", FLAWED.display()))
    };
    let ran = stress("", "both-may-win");
    assert!(ran.status == 1 && ran.stdout.lines().count() <= 6, "{ran:?}");
    stress("", "none").is(0, "", "no failure in 300 cases over 1 run: uva, from big.in\n");
    assert_eq!(
        [stress("--dialect kattis", "none").status, stress("--kind legal", "none").status],
        [2, 2]
    );
}

#[test]
fn a_slow_solution_s_input_is_shrunk_too() {
    let solution = "cat > in; grep -q O in && sleep 3600; sleep 0.2; inarow in";
    let ran = run(&format!(
        "echo '3/1 1/X/1 1/O/1 1/.' > big.in; inarow stress --from big.in --timeout 1 -- sh -c '{solution}'"
    ));
    assert!(ran.status == 1 && ran.stdout.starts_with("1\n"), "{ran:?}");
}

#[test]
fn a_known_failure_in_another_dialect_is_not_rewritten() {
    run("inarow gen --dialect boards > in; inarow stress --from in -- false").is(
        2,
        "",
        "inarow: in: the file is not in the dialect uva: add `--dialect boards`\n",
    );
}

#[test]
fn with_a_process_for_each_case_the_classic_mistakes_come_first() {
    for flaw in [
        "pairs-meet",
        "whole-runs-meet",
        "no-2m-rule",
        "rows-wrap",
        "at-most-three-lines",
        "length-in-a-byte",
    ] {
        // After its first wrong answer, this solution fails on every input, so shrinking is quick.
        let solution = format!(
            "test -e wrong && exit; cat > in; echo >> runs; (echo 1; cat in) | '{}' {flaw} > out; inarow check in out > /dev/null && cat out || touch wrong",
            FLAWED.display()
        );
        let shell = Shell::new();
        std::fs::write(shell.path("solution"), solution).unwrap();
        assert_eq!(shell.run(&format!("{STRESS} --dialect kattis -- sh solution")).status, 1);
        assert!(shell.run("cat runs").ok().len() <= 36, "{flaw}");
    }
}

#[test]
fn the_wrong_dialect_gets_a_hint() {
    let hint = |dialect: &str, solution: &str| {
        let ran = run(&format!("{STRESS} --dialect {dialect} -- sh -c '{solution}'"));
        assert_eq!(ran.status, 1);
        ran.stderr.split("try `--dialect ").nth(1).map(|rest| rest.trim_end().to_owned())
    };
    let only = |dialect| format!("cat > in; inarow validate --dialect {dialect} in && inarow in");
    assert_eq!(hint("uva", &only("kattis")).unwrap(), "kattis`.");
    assert_eq!(hint("kattis", &only("uva")).unwrap(), "uva`.");
    assert_eq!(hint("uva", &only("boards")).unwrap(), "boards`.");
    assert_eq!(hint("uva", "inarow | sed s/ERROR/DRAW/"), None);
}

#[test]
fn answers_on_one_line_fail_at_uva() {
    let ran = run(&format!("{STRESS} -- sh -c 'inarow | xargs'"));
    assert!(
        ran.status == 1
            && ran.stdout.starts_with("2\n")
            && ran.stderr.contains("one answer a line"),
        "{ran:?}"
    );
}

#[test]
fn a_crash_shows_the_start_and_the_end_of_its_message() {
    let ran = run(&format!("{STRESS} -- sh -c 'seq 99999 >&2; exit 1'"));
    let shown: Vec<&str> = ran.stderr.lines().skip(1).take(9).map(|line| &line[4..]).collect();
    assert_eq!(shown.join(" "), "1 2 3 (lines left out) 99995 99996 99997 99998 99999");
}

#[test]
fn a_failure_that_does_not_repeat_is_called_so() {
    let ran = run(&format!("{STRESS} -- sh -c 'test -e seen && exec inarow; touch seen; exit 9'"));
    assert!(ran.status == 1 && ran.stderr.contains("did not repeat"), "{ran:?}");
}

#[test]
fn a_file_that_cannot_be_run_gets_advice() {
    let shell = Shell::new();
    shell.run(r"touch sol.py sol.cpp plain; printf '#!/bin/sh\r\n' > sol; chmod +x sol").ok();
    for (command, advice) in [
        ("sol.py", "`-- python3 sol.py`"),
        ("./sol.py", "`-- python3 ./sol.py`"),
        ("sol.cpp", "compile"),
        ("plain", "chmod +x plain"),
        ("-- sol", "`-- ./sol`"),
        ("./sol", "ends in a CR"),
    ] {
        let ran = shell.run(&format!("inarow stress {command}"));
        assert!(ran.status == 2 && ran.stderr.contains(advice), "{ran:?}");
    }
}

#[test]
fn time_spent_stopped_is_not_the_solution_s() {
    let solution = "test -e seen && exec inarow; touch seen; kill -STOP $PPID; sleep 11; kill -CONT $PPID; sleep 0.1; inarow";
    let ran = run(&format!("inarow stress --size 1 -- sh -c '{solution}'"));
    assert!(ran.status == 0 && ran.stderr.starts_with("no failure"), "{ran:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn an_ignored_signal_stays_ignored() {
    let ran = run(&format!("nohup {STRESS} --size 1 -- sh -c 'kill -HUP $PPID $$; inarow'"));
    assert_eq!(ran.status, 0, "{ran:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn an_interrupt_erases_the_progress_line() {
    // The Unix tool `script` runs `stress` in a pseudo-terminal, so that it shows its progress
    // line.
    let shell = Shell::new();
    std::fs::write(shell.path("solution"), "kill -INT $PPID; sleep 300").unwrap();
    let shown =
        shell.run("TERM=xterm script -qc 'exec inarow stress -- sh solution' /dev/null").stdout;
    let summary = "no failure in 0 cases over 0 runs: uva, seed 0; stopped by a signal\r\n";
    assert_eq!(
        shown,
        format!("\r\x1b[K0 cases passed; trying 3 cases of up to 1×1\r\x1b[K{summary}")
    );
}

/// A shell command that prints each process ID from the file `pids` whose process still exists.
#[cfg(target_os = "linux")]
const SURVIVORS: &str =
    "test -s pids && for pid in $(cat pids); do test ! -e /proc/$pid || echo $pid; done";

#[test]
#[cfg(target_os = "linux")]
fn children_are_ended_even_if_they_leave_the_group() {
    let shell = Shell::new();
    let command = "sleep 300 & echo $! >> pids; setsid sleep 300 & echo $! >> pids; sleep 0.05";
    assert_eq!(shell.run(&format!("inarow stress -- sh -c '{command}'")).status, 1);
    shell.run(SURVIVORS).is(0, "", "");
}

#[test]
#[cfg(target_os = "linux")]
fn an_interrupt_ends_the_command_too() {
    use std::os::unix::process::ExitStatusExt;
    let shell = Shell::new();
    let line = "exec inarow stress -- sh -c 'sleep 300 & echo $$ $! > pids; kill -INT $PPID; wait'";
    assert_eq!(shell.command(line).status().unwrap().signal(), Some(2));
    shell.run(SURVIVORS).is(0, "", "");
}

#[test]
fn answers_of_another_problem_get_a_hint() {
    let stress = |answer| run(&format!("inarow stress --dialect boards -- echo {answer}")).stderr;
    assert!(stress("yes").contains("`--words`") && !stress("draw").contains("`--words`"));
}

#[test]
fn the_time_limit_ends_a_search_and_blames_no_slow_run() {
    let solution = "test -e seen && sleep 3600; touch seen; inarow";
    let ran = run(&format!("{STRESS} --time 5 --json -- sh -c '{solution}'"));
    let start = r#"{"result":"passed","runs":1,"cases":3,"stopped_by":"time","cut_after":"#;
    assert!(ran.stdout.starts_with(start) && !ran.stdout.contains("null"), "{ran:?}");
    let summary =
        "no failure in 3 cases over 1 run: uva, sides 1 to 1, seed 0; stopped by --time\n";
    assert!(ran.status == 0 && ran.stderr.starts_with(summary), "{ran:?}");
    assert!(ran.stderr.contains("on 81 cases of up to 2×2, was cut short"), "{ran:?}");
}

#[test]
fn a_solution_that_ends_no_run_in_time_does_not_pass() {
    let ran = run(&format!("{STRESS} --time 0.1 -- sleep 3600"));
    assert!(ran.status == 1 && ran.stderr.contains("No run has ended within --time"), "{ran:?}");
}

#[test]
fn a_signal_ends_the_search_with_what_it_has() {
    let stopped_at = |count: u32, answers: &str| {
        let solution = format!(
            "echo >> runs; test $(wc -l < runs) = {count} && kill $PPID && sleep 300; {answers}"
        );
        run(&format!("exec {STRESS} --size 3 -- sh -c '{solution}'"))
    };
    let summary =
        "no failure in 1000 cases over 2 runs: uva, size 3, seed 0; stopped by a signal\n";
    stopped_at(3, "inarow").is(-1, "", summary);
    // This solution is always wrong, and sends `stress` a signal during its fifth run. By then,
    // `stress` has confirmed the failure and has begun to shrink the input.
    let ran = stopped_at(5, "echo DRAW");
    assert!(ran.status == -1 && ran.stdout.starts_with("125\n"), "{ran:?}");
    assert!(ran.stderr.contains("The shrinking was interrupted"), "{ran:?}");
}
