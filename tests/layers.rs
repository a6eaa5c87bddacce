//! The table of layers in ARCHITECTURE.md is true: each imports only from those below it.

use std::fs;
use std::path::{Path, PathBuf};

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

#[test]
fn no_import_runs_upward() {
    let page = fs::read_to_string("ARCHITECTURE.md").unwrap();
    let layers: Vec<&str> = page
        .lines()
        .filter_map(|line| Some(line.strip_prefix("| `")?.split_once("/` |")?.0))
        .collect();
    for file in sources(Path::new("src")).iter().filter(|file| file.iter().count() > 2) {
        let folder = file.iter().nth(1).unwrap();
        let level =
            layers.iter().position(|layer| folder == *layer).expect("a folder in the table");
        let text = fs::read_to_string(file).unwrap();
        for above in &layers[..level] {
            let upward = [format!("crate::{above}::"), format!("super::{above}::")];
            assert!(!upward.iter().any(|path| text.contains(path)), "{file:?} imports {above}");
        }
    }
}
