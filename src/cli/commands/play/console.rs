//! Reads the players' commands from a pipe, or from a terminal with line editing.

use std::collections::VecDeque;
use std::io::{self, IsTerminal};

use anyhow::{Result, ensure};
use inarow::Sides;
use inarow::internals::{Command, Commands, Syntax};
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::cli::input::{FlushingReader, Input};
use crate::cli::output::Output;
use crate::cli::report::picture::{Extent, Picture};
use crate::cli::signals;

/// The maximum side length of a board in `play`, however large the terminal is.
const MAX_SIDE: usize = 50;

pub enum Console<'a> {
    Piped(Box<Commands<FlushingReader<'a>>>),
    /// A terminal with line editing. A typed line may hold several commands separated by `/`, and
    /// the `VecDeque` holds those that have not been executed yet.
    Terminal(Box<DefaultEditor>, VecDeque<String>),
}

impl<'a> Console<'a> {
    pub fn open(output: &'a Output) -> Result<Self> {
        if !(Input::stdin().is_terminal() && io::stdout().is_terminal()) {
            return Ok(Self::Piped(Box::new(Commands::new(Input::stdin().open_or_fail(output)?))));
        }
        let editor = DefaultEditor::new()?;
        // The line editor installs a signal handler that would swallow Ctrl-C while the computer is
        // searching for a move.
        signals::restore_default_actions();
        Ok(Self::Terminal(Box::new(editor), VecDeque::new()))
    }

    /// Shows `prompt`, and reads the next command.
    pub fn ask(&mut self, prompt: &str, syntax: Syntax, output: &Output) -> Result<Command> {
        let command = match self {
            Self::Piped(commands) => {
                writeln!(output, "{prompt}")?;
                commands.read(syntax)
            }
            Self::Terminal(editor, pending) => {
                if pending.is_empty() {
                    output.flush()?;
                    let line = match editor.readline(&format!("{prompt} ")) {
                        Err(ReadlineError::Eof | ReadlineError::Interrupted) => {
                            return Ok(Command::End);
                        }
                        line => line?,
                    };
                    editor.add_history_entry(&line)?;
                    pending.extend(line.split('/').map(|command| format!("{command}\n")));
                }
                Commands::new(pending.pop_front().unwrap_or_default().as_bytes()).read(syntax)
            }
        };
        command.map_err(|error| Input::stdin().read_error(error))
    }
}

/// Returns advice to make the terminal taller, if a picture of `lines` lines and the prompt do not
/// fit in it.
pub fn height_hint(lines: usize) -> Option<String> {
    let (_, terminal_size::Height(available)) = terminal_size::terminal_size_of(io::stdout())?;
    (lines + 2 > available.into()).then(|| {
        format!(
            "This board needs {} lines and the terminal has {available}: make it taller.",
            lines + 2
        )
    })
}

/// Checks that the board is small enough to draw, and returns the available width in columns.
pub fn check_fit(sides: Sides) -> Result<usize> {
    const HINT: &str = "try --size 19, or record the moves for `inarow replay`";
    ensure!(
        sides.lengths().all(|side| side <= MAX_SIDE),
        "a side above {MAX_SIDE} is too big for a terminal: {HINT}"
    );
    ensure!(
        sides.stacked().cells() <= MAX_SIDE * MAX_SIDE,
        "a box of over {} cells is too big for a terminal: try --size 4x4x4",
        MAX_SIDE * MAX_SIDE
    );
    let Some((terminal_size::Width(available), _)) = terminal_size::terminal_size_of(io::stdout())
    else {
        return Ok(Extent::SCREEN_WIDTH);
    };
    let needed = Picture::layer_width(sides);
    ensure!(
        needed <= available.into(),
        "this board needs {needed} columns and the terminal has {available}: \
         widen it, or use a smaller --size"
    );
    Ok(available.into())
}
