//! Tests continuing a saved game, and what `play --save` does to a file that already exists.

use std::io::Write;
use std::process::Stdio;

use crate::shell::Shell;

/// Returns a shell with an empty folder `games`, in which a test can see every file that `play` makes.
fn shell() -> Shell {
    let shell = Shell::new();
    shell.run("mkdir games").ok();
    shell
}

fn files(shell: &Shell) -> String {
    shell.run("LC_ALL=C ls -A games").ok().replace('\n', " ")
}

#[test]
fn every_game_that_the_first_release_saved_resumes_and_ends() {
    let shell = shell();
    for (name, last_move, verdict) in [
        ("flat", "1 3", "X WINS"),
        ("gomoku", "4 8", "X WINS"),
        ("box", "3 3 3", "O WINS"),
        ("morris", "3 2 1 3", "X WINS"),
        ("renju", "4 4", "O WINS"),
        ("shape", "2 3", "X WINS"),
    ] {
        let old = shell.run(&format!("tee games/g < fixtures/saved/{name}-v1.game")).ok();
        shell.run("inarow replay games/g").is(0, "IN PROGRESS\n", "");
        let played = shell
            .run(&format!("echo {last_move} | inarow play --from games/g --save games/g"))
            .ok();
        assert!(played.ends_with(&format!("\n{verdict}\n")), "{played}");
        shell.run("cat games/g; inarow replay games/g").is(
            0,
            &format!("{old}{last_move}\n{verdict}\n"),
            "",
        );
        assert_eq!(files(&shell), "g ");
    }
}

#[test]
fn a_resumed_game_can_be_taken_back_and_keeps_its_letters() {
    let shell = shell();
    shell.run("echo b2/a1/c3 | inarow play --size 3 --save games/g").ok();
    let log = shell
        .run("echo undo/undo/hint | inarow play --from games/g --save games/g --nodes 9999")
        .ok();
    assert!(
        log.contains("     a  b  c\n  3  .  .  .\n  2  . (X) .\n")
            && ["a1", "a3", "c1", "c3"]
                .iter()
                .any(|corner| log.contains(&format!("Try {corner}."))),
        "{log}"
    );
    shell.run("cat games/g").is(0, "# inarow replay --size 3 -m 3 --first x\nb2\n", "");
    assert_eq!(files(&shell), "g ");
}

#[test]
fn a_saved_game_that_cannot_be_played_is_not_resumed_or_touched() {
    let shell = shell();
    for (more, message) in [
        ("1 1", "move 5 cannot be played"),
        ("1", "expected the column"),
        ("# inarow replay\\n1 1", "a second starts"),
    ] {
        let text = shell
            .run(&format!("(cat fixtures/saved/flat-v1.game; printf '{more}\\n') | tee games/g"))
            .ok();
        let ran = shell.run("echo 3 3 | inarow play --from games/g --save games/g");
        assert!(ran.status == 2 && ran.stderr.contains(message), "{ran:?}");
        shell.run("cat games/*").is(0, &text, "");
    }
}

#[test]
fn whatever_the_file_held_is_kept_under_a_free_name() {
    let shell = shell();
    shell.run("echo notes > games/g; chmod 640 games/g").ok();
    shell.run("echo quit | inarow play --save games/g").ok();
    assert_eq!(files(&shell), "g ");
    for (typed, copy) in [("h8/i9", "g~"), ("a1/undo/a2", "g~2"), ("1 1", "g~3")] {
        let before = shell.run("cat games/g").ok();
        let ran = shell.run(&format!("echo {typed} | inarow play --save games/g > /dev/null"));
        assert!(ran.stderr.ends_with(&format!(" is kept as games/{copy}\n")), "{ran:?}");
        assert_eq!(ran.stderr.contains("add `--from games/g`"), before != "notes\n");
        shell.run(&format!("cat games/{copy}")).is(0, &before, "");
    }
    assert_eq!(files(&shell), "g g~ g~2 g~3 ");
    shell.run("ls -l games | grep -c '^-rw-r-----'").is(0, "4\n", "");
    // A file is backed up even if it holds the same game with only a comment added.
    let ran = shell.run("echo '# mine' >> games/g; echo 2 2 | inarow play --from games/g --save games/g > /dev/null; tail -n 1 games/g~4");
    assert_eq!(ran.stdout, "# mine\n");
}

#[test]
fn what_another_program_writes_during_the_game_is_kept_too() {
    let shell = shell();
    let mut command = shell.command("inarow play --size 3 --save games/g");
    let mut game =
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let mut keyboard = game.stdin.take().unwrap();
    writeln!(keyboard, "1 1").unwrap();
    shell.run("until grep -qs '^1 1' games/g; do sleep 0.01; done; echo other > games/g").ok();
    writeln!(keyboard, "2 2").unwrap();
    drop(keyboard);
    assert!(game.wait().unwrap().success());
    shell.run("cat games/g~; tail -n 2 games/g").is(0, "other\n1 1\n2 2\n", "");
}

/// Sends signals to `play --save`, and checks that no temporary file or damaged game is left. Each
/// `undo` rewrites the saved game through a temporary file, so the input repeats `undo` to make it
/// likely that a signal arrives while such a file exists.
#[test]
fn a_catchable_signal_leaves_no_temporary_file_and_no_partial_game() {
    let shell = shell();
    for signal in ["HUP", "TERM", "USR1", "ALRM"].repeat(6) {
        let line = format!(
            "rm -f games/g; yes h8/undo | inarow play --save games/g > /dev/null & \
             until test -e games/g; do sleep 0.01; done; sleep 0.02; kill -{signal} $!; wait $!"
        );
        assert!(shell.run(&line).status > 128, "{signal}");
        assert_eq!(files(&shell), "g ", "{signal}");
        assert_eq!(shell.run("inarow replay games/g").stdout, "IN PROGRESS\n");
    }
}

#[test]
fn two_games_in_one_file_at_once_are_both_kept() {
    let shell = shell();
    let play = |moves| format!("echo {moves} | inarow play --save games/g > /dev/null 2>&1");
    for _ in 0..10 {
        let [first, second] = ["a1/a2/a3/a4/b1/b2", "o1/o2/o3/o4/n1/n2"].map(play);
        shell.run(&format!("rm -f games/*; {first} & {second}; wait")).ok();
        let last_moves = shell.run("cat games/* | grep -x -e b2 -e n2 | sort -u");
        last_moves.is(0, "b2\nn2\n", "");
    }
}

#[test]
fn a_link_stays_a_link_though_its_file_does_not_exist_yet() {
    let shell = shell();
    shell.run("ln -s target games/link; echo b2 | inarow play --size 3 --save games/link").ok();
    shell.run("test -L games/link && tail -n 1 games/target").is(0, "b2\n", "");
}
