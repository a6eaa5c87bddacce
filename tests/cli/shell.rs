//! Runs command lines in a scratch folder that holds a copy of `fixtures`.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use tempfile::TempDir;

pub const INAROW: &str = env!("CARGO_BIN_EXE_inarow");

/// The path of `examples/submission.rs` after it has been compiled as an online judge would do it.
pub static SUBMISSION: LazyLock<PathBuf> =
    LazyLock::new(|| compile("examples/submission.rs", "2015"));
pub static FLAWED: LazyLock<PathBuf> =
    LazyLock::new(|| compile("tests/programs/flawed.rs", "2021"));
pub static CONSOLE: LazyLock<PathBuf> =
    LazyLock::new(|| compile("tests/programs/console.rs", "2021"));

pub fn compile(source: &str, edition: &str) -> PathBuf {
    let program = Path::new(env!("CARGO_TARGET_TMPDIR"))
        .join(format!("{}-{edition}", source.replace(['/', '.'], "-")));
    // The program is built in a temporary folder and then moved, because another test process may be
    // running the previous build.
    let aside = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let mut rustc = Command::new("rustc");
    rustc
        .args(["-O", "-Dwarnings", "--edition", edition, source, "-o"])
        .arg(aside.path().join("program"));
    assert!(rustc.status().unwrap().success());
    std::fs::rename(aside.path().join("program"), &program).unwrap();
    program
}

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    #[track_caller]
    pub fn is(&self, status: i32, stdout: &str, stderr: &str) {
        assert_eq!((self.status, &self.stdout[..], &self.stderr[..]), (status, stdout, stderr));
    }

    /// Asserts that the command succeeded with nothing on standard error, and returns its output.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!((self.status, &self.stderr[..]), (0, ""));
        self.stdout
    }
}

pub struct Shell(TempDir);

impl Shell {
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        assert!(
            Command::new("cp")
                .args(["-R", "fixtures"])
                .arg(folder.path())
                .status()
                .unwrap()
                .success()
        );
        Self(folder)
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self, line: &str) -> Command {
        let path = format!(
            "{}:{}",
            Path::new(INAROW).parent().unwrap().display(),
            std::env::var("PATH").unwrap()
        );
        let mut command = Command::new("sh");
        command
            .args(["-c", line])
            .current_dir(self.0.path())
            .env("PATH", path)
            .env_remove("CLICOLOR_FORCE")
            .env_remove("NO_COLOR")
            .stdin(Stdio::null());
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        let output = self.command(line).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: output.status.code().unwrap_or(-1), stdout, stderr }
    }
}

pub fn run(line: &str) -> Ran {
    Shell::new().run(line)
}

/// Runs each line of `transcript` that starts with `$ `. Asserts that the lines below it are what the
/// command prints, on standard output and standard error together.
#[track_caller]
pub fn check_transcript(shell: &Shell, transcript: &str) {
    for step in format!("\n{transcript}").split("\n$ ").skip(1) {
        let (line, expected) = step.split_once('\n').unwrap_or((step, ""));
        let found = shell.run(&format!("exec 2>&1; {line}")).stdout;
        assert!(
            found.trim_end() == expected.trim_end(),
            "$ {line}\n{found}\nbut the transcript has\n{expected}"
        );
    }
}

/// Runs `command` on each test case in the table `fixtures/<folder>/cases.tsv`, and asserts that
/// the result is the one that the table gives. The table must have exactly `count` cases.
pub fn check_table(command: &str, folder: &str, count: usize) {
    let (shell, table) = (Shell::new(), format!("fixtures/{folder}/cases.tsv"));
    let table = std::fs::read_to_string(table).unwrap();
    assert_eq!(table.lines().count(), count + 1);
    for row in table.lines().skip(1) {
        let [file, arguments, result, _] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let ran = shell.run(&format!("cd fixtures/{folder}; {command} {arguments} {file}"));
        let holds = match result.strip_prefix("says ") {
            Some(text) => ran.stderr.contains(text),
            None if result.starts_with("fails after ") => {
                ran.status == 2 && ran.stdout.lines().eq(result["fails after ".len()..].split(';'))
            }
            None if result == "warns" => ran.stderr.contains(&format!("{file}:")),
            None if result == "fails" => {
                ran.status == 2 && ran.stderr.contains(&format!("{file}:"))
            }
            None => ran.status == 0 && ran.stdout.lines().eq(result.split(';')),
        };
        assert!(holds, "{row}: {ran:?}");
    }
}
