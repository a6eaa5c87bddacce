//! The benchmark, which times whole runs of the command. `docs/reference/performance.md` explains
//! the method and has the results.
//!
//! `cargo bench` prints the main table, and `cargo bench -- all` prints every section.
//! `cargo bench -- NAME...` prints only the named sections. The variable `SEED` picks other inputs.

mod contest;
mod pasted;
mod reach;
mod records;
mod relatives;
mod rules;
mod sections;
mod solving;
mod timing;
mod workloads;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use timing::Job;

type Section = fn(&Bench) -> Result<()>;

const SECTIONS: [(&str, Section); 14] = [
    ("table", sections::table),
    ("forms", sections::forms),
    ("pasted", pasted::pasted),
    ("relatives", relatives::relatives),
    ("rules", rules::rules),
    ("records", records::records),
    ("solving", solving::solving),
    ("reach", reach::table),
    ("budgets", solving::budgets),
    ("sweep", sections::sweep),
    ("scale", sections::scale),
    ("evidence", sections::evidence),
    ("reports", contest::reports),
    ("contest", contest::contest),
];

struct Bench {
    seed: u64,
    folder: PathBuf,
    read_loop: PathBuf,
    example: PathBuf,
}

fn main() -> Result<()> {
    let mut wanted: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if wanted.is_empty() {
        wanted.push("table".to_owned());
    }
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("speed");
    std::fs::create_dir_all(&folder)?;
    let bench = Bench {
        seed: std::env::var("SEED").map_or(Ok(0), |seed| seed.parse())?,
        read_loop: compile("benches/speed/read_loop.rs", &folder)?,
        example: compile("examples/submission.rs", &folder)?,
        folder,
    };
    for (name, section) in SECTIONS {
        if wanted.iter().any(|word| word == name || word == "all") {
            section(&bench)?;
            println!();
        }
    }
    Ok(())
}

fn compile(source: &str, folder: &Path) -> Result<PathBuf> {
    let program = folder.join(source.replace(['/', '.'], "-"));
    let status = Command::new("rustc")
        .args(["-O", "--edition=2021", source, "-o"])
        .arg(&program)
        .status()?;
    ensure!(status.success(), "cannot build {source}");
    Ok(program)
}

impl Bench {
    fn save(&self, name: &str, text: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.folder.join(format!("{name}.in"));
        std::fs::write(&path, text)?;
        // Flush the file now, so that the system does not write it to disk during a timed run.
        std::fs::File::open(&path)?.sync_all()?;
        Ok(path)
    }

    /// Returns the path of the generated benchmark input called `name`. The file is generated again
    /// only if the seed is new or the benchmark has been rebuilt.
    fn workload(&self, name: &str) -> Result<PathBuf> {
        let stem = format!("{name}-{}", self.seed);
        let path = self.folder.join(format!("{stem}.in"));
        let modified = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
        if modified(&path) > modified(&std::env::current_exe()?) {
            return Ok(path);
        }
        self.save(&stem, workloads::make(name, self.seed)?)
    }

    fn read_loop_job(&self, input: &Path) -> Job {
        Job::new(&self.read_loop, &[], input)
    }
}

fn inarow(arguments: &[&str], input: &Path) -> Job {
    Job::new(env!("CARGO_BIN_EXE_inarow"), arguments, input)
}
