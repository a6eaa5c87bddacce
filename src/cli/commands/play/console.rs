//! Where the players' commands come from: a pipe, or a terminal with line editing.

use std::collections::VecDeque;
use std::io::{self, IsTerminal};

use anyhow::{Result, ensure};
use inarow::Sides;
use inarow::internals::{Command, Commands, Syntax};
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use crate::cli::input::{Input, Source};
use crate::cli::output::Output;
use crate::cli::report::picture::{Picture, Room};
use crate::cli::signals;

/// The longest side, where the screen is large or unknown.
const MAX_SIDE: usize = 50;

pub enum Console<'a> {
    Piped(Box<Commands<Source<'a>>>),
    /// With the commands that are left of the last line, which `/` may part.
    Edited(Box<DefaultEditor>, VecDeque<String>),
}

impl<'a> Console<'a> {
    pub fn open(output: &'a Output) -> Result<Self> {
        if !(Input::stdin().is_terminal() && io::stdout().is_terminal()) {
            return Ok(Self::Piped(Box::new(Commands::new(Input::stdin().require(output)?))));
        }
        let editor = DefaultEditor::new()?;
        // The editor would swallow a Ctrl-C that comes while the computer thinks.
        signals::take_back();
        Ok(Self::Edited(Box::new(editor), VecDeque::new()))
    }

    pub fn ask(&mut self, prompt: &str, syntax: Syntax, output: &Output) -> Result<Command> {
        let command = match self {
            Self::Piped(commands) => {
                writeln!(output, "{prompt}")?;
                commands.read(syntax)
            }
            Self::Edited(editor, waiting) => {
                if waiting.is_empty() {
                    output.flush()?;
                    let line = match editor.readline(&format!("{prompt} ")) {
                        Err(ReadlineError::Eof | ReadlineError::Interrupted) => {
                            return Ok(Command::End);
                        }
                        line => line?,
                    };
                    editor.add_history_entry(&line)?;
                    waiting.extend(line.split('/').map(|command| format!("{command}\n")));
                }
                Commands::new(waiting.pop_front().unwrap_or_default().as_bytes()).read(syntax)
            }
        };
        command.map_err(|error| Input::stdin().blame(error))
    }
}

/// A hint, if a picture of so many `lines` and the prompt do not fit the terminal.
pub fn height_hint(lines: usize) -> Option<String> {
    let (_, terminal_size::Height(available)) = terminal_size::terminal_size_of(io::stdout())?;
    (lines + 2 > available.into()).then(|| {
        format!(
            "This board needs {} lines and the terminal has {available}: make it taller.",
            lines + 2
        )
    })
}

/// The width to draw in, if the board fits.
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
        return Ok(Room::SCREEN_WIDTH);
    };
    let needed = Picture::layer_width(sides);
    ensure!(
        needed <= available.into(),
        "this board needs {needed} columns and the terminal has {available}: widen it, or use a smaller --size"
    );
    Ok(available.into())
}
