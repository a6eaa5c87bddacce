//! Tests `--dialect` and `--layout` in every command that takes them.

use std::path::PathBuf;
use std::sync::LazyLock;

use serde_json::Value;

use crate::oracle::Grid;
use crate::shell::{Shell, compile, run};

static FAMILY: LazyLock<PathBuf> = LazyLock::new(|| compile("tests/programs/family.rs", "2021"));

/// Each dialect with its six answers: for a win of X, a win of O, a draw, X to move, O to move, and
/// an impossible board.
const ANSWERS: [(&str, &str); 6] = [
    ("uva10363", "yes,yes,yes,yes,yes,no"),
    ("toe1", "yes,yes,yes,yes,yes,no"),
    ("toe2", "valid,valid,valid,invalid,invalid,invalid"),
    ("boj7682", "valid,valid,valid,invalid,invalid,invalid"),
    ("cf3c", "the first player won,the second player won,draw,first,second,illegal"),
    ("tctctoe", "1,1,1,2,2,3"),
];

/// The bugs of the test program `family.rs` that lead to a wrong answer in every dialect.
const FLAWS: &str = "no-antidiagonal no-middle-column rows-wrap one-false-line stops-at-an-empty-line \
    o-may-start x-may-lead-by-two full-is-draw one-line-only x-wins-if-both-do o-wins-if-both-do \
    o-moves-after-the-end x-moves-after-the-end";
const FLAWS_OF_THE_END: &str = "no-draw draw-too-soon";
const FLAWS_OF_THE_TURN: &str = "empty-is-impossible turns-swapped";

/// Returns the naive oracle's answer for each 3×3 board in `input`, which may use the marks of any
/// dialect.
fn right_answers<'a>(input: &str, answers: &'a str) -> Vec<&'a str> {
    let is_row =
        |line: &&str| line.len().is_multiple_of(3) && line.bytes().all(|it| b"XO0._".contains(&it));
    let cells =
        input.lines().filter(is_row).collect::<String>().replace('0', "O").replace('_', ".");
    let answer = |cells: &[u8]| {
        let grid = Grid { rows: cells.chunks(3).map(Vec::from).collect() };
        let index = match grid.judge(3).kind {
            "x-wins" => 0,
            "o-wins" => 1,
            "draw" => 2,
            "in-progress" => 3 + grid.count(b'X') - grid.count(b'O'),
            _ => 5,
        };
        answers.split(',').nth(index).unwrap()
    };
    cells.as_bytes().chunks(9).map(answer).collect()
}

fn stress(flags: &str, arguments: &str) -> (i32, Value) {
    let solution = FAMILY.display();
    let ran =
        run(&format!("inarow stress --timeout 3600 --json {flags} -- '{solution}' {arguments}"));
    (ran.status, serde_json::from_str(&ran.stdout).unwrap())
}

/// Runs `stress` on a solution with the bug `flaw`, and asserts that the solution really gets the
/// reported board wrong. Returns the number of runs that `stress` needed.
fn catch(dialect: &str, answers: &str, flaw: &str, seed: u64) -> u64 {
    let (status, found) =
        stress(&format!("--dialect {dialect} --seed {seed}"), &format!("{dialect} {flaw}"));
    assert!(status == 1 && found["result"] == "wrong-answer", "{dialect} {flaw}: {found}");
    let right = right_answers(found["input"].as_str().unwrap(), answers);
    assert_eq!(right, [found["expected"].as_str().unwrap()], "{dialect} {flaw}: {found}");
    assert!(found["got"] != found["expected"] && answers.split(',').any(|it| found["got"] == it));
    found["runs"].as_u64().unwrap()
}

#[test]
fn a_right_solution_passes_in_each_dialect() {
    for (dialect, _) in ANSWERS {
        let (status, found) = stress(&format!("--dialect {dialect}"), dialect);
        assert!(status == 0 && found["result"] == "passed", "{dialect}: {found}");
        assert!(found["cases"].as_u64().unwrap() >= if dialect == "cf3c" { 1000 } else { 19_683 });
    }
}

#[test]
fn wrong_solutions_shrink_to_one_board_in_each_dialect() {
    for (dialect, answers) in ANSWERS.into_iter().filter(|(dialect, _)| *dialect != "cf3c") {
        let more = if answers.starts_with("yes") { "" } else { FLAWS_OF_THE_END };
        for flaw in FLAWS.split(' ').chain(more.split_whitespace()) {
            catch(dialect, answers, flaw, 0);
        }
    }
}

#[test]
fn with_one_board_a_file_each_mistake_is_caught_within_200_runs() {
    let flaws = [FLAWS, FLAWS_OF_THE_END, FLAWS_OF_THE_TURN].join(" ");
    for (flaw, seed) in flaws.split(' ').flat_map(|flaw| (0..3).map(move |seed| (flaw, seed))) {
        assert!(catch("cf3c", ANSWERS[4].1, flaw, seed) <= 200, "{flaw}, seed {seed}");
    }
}

#[test]
fn a_failing_board_loses_the_stones_that_it_does_not_need() {
    for (dialect, flaw, stones) in [("cf3c", "o-may-start", 1), ("toe2", "no-antidiagonal", 5)] {
        let (_, found) = stress(&format!("--dialect {dialect}"), &format!("{dialect} {flaw}"));
        assert_eq!(found["input"].as_str().unwrap().matches(['X', 'O', '0']).count(), stones);
    }
}

#[test]
fn a_file_with_the_most_cases_is_tried() {
    let (_, found) = stress("--dialect tctctoe", "tctctoe room-for-10000");
    assert_eq!(found["result"], "crash");
    assert!(found["cases"].as_u64().unwrap() > 2 * 19_683);
}

#[test]
fn a_solution_of_another_problem_gets_the_name_of_its_dialect() {
    for dialect in ["uva10363", "toe2", "cf3c", "tctctoe"] {
        let ran = run(&format!("inarow stress --timeout 3600 -- '{}' {dialect}", FAMILY.display()));
        assert!(ran.stderr.contains(&format!("try `--dialect {dialect}`")), "{ran:?}");
    }
}

#[test]
fn gen_validate_classify_and_check_agree_in_each_dialect() {
    let shell = Shell::new();
    for (dialect, answers) in ANSWERS {
        for seed in 0..if dialect == "cf3c" { 40 } else { 1 } {
            let flag = format!("--dialect {dialect}");
            let input = shell.run(&format!("inarow gen {flag} {seed} | tee in")).ok();
            let output = shell.run(&format!("inarow validate {flag} in && inarow {flag} in")).ok();
            assert_eq!(output.lines().collect::<Vec<_>>(), right_answers(&input, answers));
            let check = format!("'{}' {dialect} < in | inarow check {flag} in", FAMILY.display());
            assert!(shell.run(&check).ok().starts_with("ok: "));
        }
    }
}

#[test]
fn a_flag_overrides_its_part_of_the_dialect() {
    let input =
        run("inarow gen --dialect toe2 --marks b,w,- --size 1x2 -m 2 --kind draw --cases 1");
    assert!(["bw\nend\n", "wb\nend\n"].contains(&input.ok().as_str()));
    let input =
        run("inarow gen --dialect tctctoe --layout one,spaced --size 1x2 --kind too-many-x");
    assert_eq!(input.ok(), "X X\n");
    let classify = |flags: &str| run(&format!("echo X../.../... | inarow {flags}")).ok();
    assert_eq!(classify("--dialect cf3c"), "second\n");
    assert_eq!(classify("--dialect cf3c --words a,b,c,d,e"), "d\n");
    assert_eq!(classify("--words a,b,c,d,e,f"), "e\n");
    assert_eq!(
        run("echo O../.../... | inarow --dialect cf3c --marks X,O,. --first o").ok(),
        "first\n"
    );
    assert!(classify("--dialect cf3c --json").contains(r#""verdict":"IN PROGRESS""#));
}

#[test]
fn a_dialect_s_count_and_header_are_not_taken_for_rows_of_digits() {
    for flags in
        ["tctctoe", "toe1", "boards --size 1x3 -m 3", "uva --size 2 -m 2", "kattis --size 2 -m 2"]
    {
        let answers = |marks| {
            let flags = format!("--dialect {flags} --marks {marks}");
            run(&format!("inarow gen {flags} | inarow {flags}")).ok()
        };
        assert_eq!(answers("1,2,0"), answers("X,O,."), "{flags}");
    }
}

#[test]
fn check_minds_letter_case_as_the_dialect_does() {
    let status = |dialect| {
        run(&format!("echo 1 1 X > in; echo x wins | inarow check --dialect {dialect} in")).status
    };
    assert_eq!(["uva", "kattis", "waterloo"].map(status), [1, 0, 1]);
}

#[test]
fn a_layout_that_is_not_usual_is_read_when_it_is_named() {
    let (shell, flags) = (Shell::new(), "--layout end,header,line,spaced --marks 1,-1,0");
    let verdicts = shell.run("inarow gen --size 2..6 | inarow | tee answers").ok();
    shell.run(&format!("inarow gen --size 2..6 {flags} > in")).ok();
    assert_eq!(shell.run(&format!("inarow {flags} in")).ok(), verdicts);
    assert_eq!(shell.run(&format!("inarow check {flags} in answers")).ok(), "ok: 100 answers\n");
    let ran = shell.run(&format!("inarow stress {flags} --from in -- true"));
    assert_eq!((ran.status, &ran.stdout[..]), (1, "1 1\n0\nend\n"));
}

#[test]
fn flags_that_make_no_problem_together_are_bad_usage() {
    for arguments in [
        "gen --layout count,one",
        "gen --layout count,end",
        "gen --layout one,end",
        "gen --layout one,gap",
        "gen --layout moves,count",
        "gen --layout rows",
        "gen --layout count --size 3..5",
        "gen --layout one --cases 2",
        "gen --layout moves --cases 2",
        "gen --layout moves --marks b,w,-",
        "gen --layout moves --kind error",
        "gen --layout moves --size 51",
        "gen --layout moves --size 3 -m 4 --kind x-wins",
        "gen --from-zero",
        "gen --marks 1,-1,0",
        "gen --layout end --marks e,n,d",
        "gen --dialect tctctoe --cases 19684",
        "validate --layout moves fixtures/rules.in",
        "stress --words a,b,c -- true",
        "stress --layout moves --words a,b,c,d,e -- true",
        "stress --layout moves --dialect toe2 -- true",
        "--words a,b,c fixtures/rules.in",
        "--words a,b,c,d,e,f --first either fixtures/rules.in",
        "check --layout moves fixtures/rules.in fixtures/rules.ans",
    ] {
        let ran = run(&format!("inarow {arguments}"));
        assert!(
            ran.status == 2 && ran.stdout.is_empty() && !ran.stderr.is_empty(),
            "{arguments}: {ran:?}"
        );
    }
}
