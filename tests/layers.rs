//! Checks the import rules in ARCHITECTURE.md. Each folder of `src` may import only from the
//! folders listed after it on that page, and imports must form no cycle. A module may still use
//! types from its parent module.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|it| it == "rs")).collect()
}

/// Returns the module path of the source `file`, and the paths of the modules that the file refers
/// to with `crate::` or `super::`.
fn imports(file: &Path) -> (PathBuf, Vec<PathBuf>) {
    let module = file.with_extension("");
    let module = if module.ends_with("mod") { module.parent().unwrap().into() } else { module };
    let text = fs::read_to_string(file).unwrap();
    let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    let words =
        code.flat_map(|line| line.split(|it: char| !it.is_alphanumeric() && !"_:".contains(it)));
    let named = words.filter_map(|word| {
        let (mut path, names) = match word.split_once("::")? {
            ("crate", names) => (PathBuf::from("src"), names),
            ("super", names) => (module.parent()?.to_owned(), names),
            _ => return None,
        };
        for name in names.split("::").filter(|name| !name.is_empty()) {
            if !path.join(name).is_dir() && !path.join(name).with_extension("rs").exists() {
                break;
            }
            path.push(name);
        }
        assert_ne!(path, Path::new("src"), "{file:?} imports from the root, which hides the layer");
        Some(path)
    });
    (module.clone(), named.collect())
}

fn modules() -> BTreeMap<PathBuf, Vec<PathBuf>> {
    let files = sources(Path::new("src"));
    files.iter().filter(|file| file.iter().count() > 2).map(|file| imports(file)).collect()
}

#[test]
fn no_import_runs_upward() {
    let page = fs::read_to_string("ARCHITECTURE.md").unwrap();
    let layers: Vec<&str> = page
        .lines()
        .filter_map(|line| Some(line.strip_prefix("| `")?.split_once("/` |")?.0))
        .collect();
    let level = |module: &Path| {
        layers.iter().position(|layer| module.iter().nth(1).unwrap() == *layer).expect("a layer")
    };
    for (module, imports) in modules() {
        for import in imports {
            assert!(level(&import) >= level(&module), "{module:?} imports {import:?}");
        }
    }
}

#[test]
fn no_import_runs_in_a_circle() {
    let mut left = modules();
    while let Some(free) =
        left.iter().find(|(_, imports)| imports.iter().all(|it| !left.contains_key(it)))
    {
        left.remove(&free.0.clone());
    }
    assert!(left.is_empty(), "a circle is among {:?}", left.keys());
}

/// Panics if any module in the folder `from` imports a module under the path `to`.
fn assert_no_import(from: &str, to: &str) {
    let modules = modules();
    for folder in [from, to] {
        assert!(modules.keys().any(|module| module.starts_with(folder)), "there is no {folder}");
    }
    for (module, imports) in modules.iter().filter(|(module, _)| module.starts_with(from)) {
        let import = imports.iter().find(|import| import.starts_with(to));
        assert_eq!(import, None, "{module:?} imports from {to}");
    }
}

#[test]
fn the_judges_grammar_and_the_pasted_forms_do_not_import_each_other() {
    let (judge, pasted) = ("src/read/judge", "src/read/pasted");
    for (from, to) in [(judge, pasted), (pasted, judge)] {
        assert_no_import(from, to);
        assert_no_import(from, "src/read/detect");
    }
}

/// A pasted board is first parsed as an array, a picture or a table. This test checks that the code
/// for the later stages imports none of those three parsers, nor their shared module `lines`.
#[test]
fn no_step_after_the_parsers_knows_a_syntax() {
    let folder = Path::new("src/read/pasted");
    let knows_syntax = |module: &Path| {
        let parsers = ["array", "picture", "table", "lines", "syntax"];
        parsers.iter().any(|parser| module.starts_with(folder.join(parser)))
    };
    let is_parser = |module: &&PathBuf| knows_syntax(module) && !module.ends_with("syntax");
    let later_steps: Vec<_> = (modules().into_iter())
        .filter(|(module, _)| module.starts_with(folder) && !knows_syntax(module))
        .collect();
    assert!(later_steps.len() > 10);
    for (module, imports) in later_steps {
        assert_eq!(imports.iter().find(is_parser), None, "{module:?} imports a parser");
    }
}

/// Checks that the proof checker is independent of the solver. A bug in shared code could make the
/// solver write a false proof and also make the checker accept it.
#[test]
fn the_proof_checker_shares_no_rule_with_the_solver() {
    let checker = Path::new("src/solve/verify");
    for (module, imports) in modules().iter().filter(|(module, _)| module.starts_with(checker)) {
        let is_solver = |it: &&PathBuf| it.starts_with("src/solve") && !it.starts_with(checker);
        assert_eq!(imports.iter().find(is_solver), None, "{module:?} imports from the solver");
    }
    for rules in ["gravity", "renju", "symmetry", "winning_runs"] {
        assert_no_import("src/solve/verify", &format!("src/games/{rules}"));
    }
    for file in sources(checker) {
        let text = fs::read_to_string(&file).unwrap();
        for name in ["goal_cells", "winning_runs", "legal_moves", "State"] {
            assert!(!text.contains(name), "{file:?} uses {name}");
        }
    }
}
