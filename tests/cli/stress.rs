//! `stress`, against right, wrong and unruly solutions.

use crate::oracle::Grid;
use crate::shell::{FLAWED, SUBMISSION, Shell, run};

/// With time enough for any machine.
const STRESS: &str = "inarow stress --timeout 3600";

/// Runs `stress` on a flaw, sees that the input is valid and does fail, and returns each case's
/// side.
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

/// Prints those of the processes listed in `pids` that still exist.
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
