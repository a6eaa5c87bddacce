//! Tests that `--threads` neither changes the output of `solve` nor delays it.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::shell::{Shell, run};

/// A shell command that writes a mixture of boards to the file `boards`. The hard ones come first,
/// so that several threads finish the boards in a different order from that of the input.
const BOARDS: &str = "\
    { for n in 9 7; do echo $n 5; for i in $(seq $n); do printf \"%${n}s\\n\" | tr ' ' .; done; done; \
    for size in 6 3 5; do inarow gen --seed 2 --size $size -m 3 --cases 25 | tail -n +2; done; \
    inarow gen --seed 1 --size 40 -m 4 --cases 2 --kind o-wins | tail -n +2; \
    inarow gen --seed 3 --size 7 -m 4 --cases 25 --kind in-progress | tail -n +2; } > boards";

fn is_as_with_one_thread(shell: &Shell, command: &str) {
    let [one, several] =
        [1, 3].map(|threads| shell.run(&format!("{command} --threads {threads} 2>&1")));
    assert!(one.stdout.lines().count() > 2, "{one:?}");
    several.is(one.status, &one.stdout, "");
}

#[test]
fn under_nodes_the_output_is_that_of_one_thread() {
    let shell = Shell::new();
    shell.run(BOARDS).ok();
    for flags in ["--json", "--explain --shortest", "--expect x-wins -H boards"] {
        is_as_with_one_thread(&shell, &format!("inarow solve --nodes 20000 {flags} boards"));
    }
    is_as_with_one_thread(
        &shell,
        "echo a1 b2 b1 c3 a2 c1 | inarow replay --size 4 -m 3 --review both --nodes 5000",
    );
}

/// Checks that `--threads` does not change the output under `--nodes`, even with little memory. If
/// the threads split that memory, their smaller transposition tables would change the node counts.
#[test]
fn slow_threads_change_no_output_when_memory_is_short() {
    let shell = Shell::new();
    shell.run("for i in 1 2 3 4; do echo 7 5; for j in 1 2 3 4 5 6 7; do echo .......; done; done > boards").ok();
    is_as_with_one_thread(&shell, "inarow solve --nodes 1000000 --memory 16 --json boards");
}

#[test]
fn bad_input_loses_no_board_before_it() {
    let shell = Shell::new();
    shell.run(&format!("{BOARDS}; printf '5 4\\n.....\\n..?\\n' >> boards")).ok();
    is_as_with_one_thread(&shell, "inarow solve --nodes 2000 boards missing boards");
    is_as_with_one_thread(&shell, "inarow solve --nodes 2000 --to-move x boards boards boards");
}

/// This test sends one board at a time. It would hang if `solve` waited for more input before answering.
#[test]
fn each_board_is_answered_before_the_next_is_sent() {
    let mut command = Shell::new().command("cd /; exec inarow solve --threads 4");
    let mut child =
        command.current_dir("/").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let (draw, win) = ("4 4\n....\n....\n....\n....\n", "4 3\n....\n....\n....\n....\n");
    for (boards, due) in [
        (draw.to_owned(), &["DRAW"][..]),
        (win.to_owned(), &["X WINS"]),
        ([draw, win, &draw[..9]].concat(), &["DRAW", "X WINS"]),
        (draw[9..].to_owned(), &["DRAW"]),
    ] {
        input.write_all(boards.as_bytes()).unwrap();
        assert_eq!(Vec::from_iter(answers.by_ref().take(due.len()).map(Result::unwrap)), due);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn an_interrupted_search_leaves_no_proof() {
    let solve = "inarow solve --empty --size 11 -m 5 --threads 2 --time 3600 --proof p";
    run(&format!("timeout -s INT 0.5 {solve}; ls -A")).is(0, "fixtures\n", "");
}

#[test]
fn play_takes_threads_and_a_bad_count_is_refused() {
    let played = run("echo 1 1 | inarow play --size 3 --computer o --threads auto").ok();
    assert!(played.contains("O plays 2,2."), "{played}");
    for count in ["0", "1025", "all"] {
        let ran = run(&format!("inarow solve --empty --threads {count}"));
        assert!(ran.status == 2 && ran.stderr.contains("from 1 to 1024, or `auto`"), "{ran:?}");
    }
}
