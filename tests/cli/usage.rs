//! Tests the help, the manual page, shell completions and usage errors.

use crate::shell::run;

const SUBCOMMANDS: [&str; 12] = [
    "classify",
    "validate",
    "check",
    "gen",
    "stress",
    "play",
    "replay",
    "count",
    "solve",
    "verify",
    "completions",
    "man",
];

#[test]
fn short_help_fits_80_columns_and_long_help_has_examples() {
    for name in SUBCOMMANDS.into_iter().chain([""]) {
        let short = run(&format!("inarow {name} -h")).ok();
        assert!(short.lines().all(|line| line.chars().count() <= 80), "{short}");
        assert!(run(&format!("inarow {name} --help")).ok().contains("Examples:\n  "), "{name}");
    }
}

#[test]
fn short_help_leaves_the_rare_flags_to_long_help() {
    for (name, common, rare) in [
        ("", "--explain", "--shape"),
        ("classify", "--rule", "--with-filename"),
        ("check", "--dialect", "--testset"),
        ("validate", "--dialect", "--testCase"),
        ("gen", "--seed", "--first"),
        ("stress", "--from-zero", "--junit"),
        ("play", "--computer", "--memory"),
        ("replay", "--review", "--keep-going"),
        ("count", "--size", "--shape"),
        ("solve", "--proof", "--no-lifts"),
    ] {
        let [short, long] = ["-h", "--help"].map(|it| run(&format!("inarow {name} {it}")).ok());
        assert!(short.contains(common) && !short.contains(rare), "{short}");
        assert!(long.contains(common) && long.contains(rare), "{long}");
    }
}

#[test]
fn only_the_commands_that_take_a_value_offer_it() {
    let offers = |name: &str, flag: &str, value: &str| {
        let help = run(&format!("inarow {name} --help")).ok();
        let entry = help.split_once(&format!("      {flag} <")).unwrap().1;
        let entry = entry.split("\n      --").next().unwrap().split("\n  -").next().unwrap();
        let refusal = run(&format!("inarow {name} {flag} nonsense")).stderr;
        let has_value =
            |text: &str| text.split(|it: char| !it.is_alphanumeric()).any(|it| it == value);
        has_value(entry) || has_value(&refusal)
    };
    for (flag, value, takers, others) in [
        ("--expect", "recorded", "replay", "classify solve"),
        ("--layout", "moves", "gen stress", "classify check validate"),
        ("--first", "either", "classify", "check gen play replay count solve"),
        ("--size", "4x4x4", "classify check play replay solve", "count gen stress validate"),
    ] {
        assert!(takers.split(' ').all(|name| offers(name, flag, value)), "{flag} {value}");
        for name in others.split(' ') {
            assert!(!offers(name, flag, value), "{name} {flag} {value}");
        }
    }
}

#[test]
fn the_help_lists_each_subcommand_once_under_a_heading() {
    let help = run("inarow -h").ok();
    assert!(help.contains("\n\nJudge:\n  classify ") && help.contains("\n\nContests:\n  stress "));
    for name in SUBCOMMANDS {
        assert_eq!(help.matches(&format!("\n  {name} ")).count(), 1, "{name}");
    }
}

#[test]
fn the_manual_and_the_completions_cover_every_subcommand() {
    let page = run("inarow man").ok();
    assert!(
        SUBCOMMANDS[1..]
            .iter()
            .all(|name| page.contains(&format!(".SH \"INAROW {}\"", name.to_uppercase())))
    );
    let scripts = ["bash", "zsh", "fish"].map(|it| run(&format!("inarow completions {it}")).ok());
    let helps = SUBCOMMANDS.map(|name| run(&format!("inarow {name} --help")).ok()).concat();
    let flags: Vec<&str> =
        helps.lines().filter_map(|line| line.strip_prefix("      --")?.split(' ').next()).collect();
    assert!(flags.contains(&"from-zero"));
    for text in scripts.into_iter().chain([page.replace("\\-", "-")]) {
        let is_named = |flag: &&&str| text.contains(**flag);
        assert_eq!(flags.iter().find(|flag| !is_named(flag)), None);
    }
}

#[test]
fn a_mistyped_subcommand_gets_a_suggestion() {
    run("inarow valdiate").is(
        2,
        "",
        "inarow: valdiate: no such file; did you mean `inarow validate`?\n",
    );
    run("inarow --size 4 count").is(
        2,
        "",
        "inarow: count: no such file; a subcommand comes first, as in `inarow count ...`\n",
    );
    run("inarow generate").is(
        2,
        "",
        "inarow: generate: no such file; did you mean `inarow gen`?\n",
    );
    assert!(run("inarow review").stderr.contains("`inarow replay --review both`"));
    run("inarow gen.in").is(2, "", "inarow: gen.in: No such file or directory (os error 2)\n");
    for (arguments, name) in [("strss --seed 1 -- true", "stress"), ("gne --cases 3", "gen")] {
        let ran = run(&format!("inarow {arguments}"));
        assert!(
            ran.status == 2 && ran.stderr.contains(&format!("did you mean `inarow {name}`?")),
            "{ran:?}"
        );
    }
}

#[test]
fn bad_usage_is_status_2() {
    for arguments in [
        "--moves",
        "--json --explain",
        "--size 0",
        "--size 32769",
        "-m 0",
        "--expect maybe",
        "play --first either",
        "replay --board --json",
        "replay --time 1",
        "stress",
        "stress --timeout 0 true",
    ] {
        let ran = run(&format!("inarow {arguments}"));
        assert!(
            ran.status == 2 && ran.stdout.is_empty() && ran.stderr.starts_with("error: "),
            "{arguments}: {ran:?}"
        );
    }
}

#[test]
fn usage_errors_escape_what_was_typed() {
    for arguments in ["--size $bad", "--first $bad", "--$bad", "gen $bad"] {
        let ran = run(&format!("bad=$(printf 'a\\007b'); CLICOLOR_FORCE=1 inarow {arguments}"));
        assert!(ran.stderr.contains("a\\u{7}b") && !ran.stderr.contains('\x07'), "{ran:?}");
    }
}
