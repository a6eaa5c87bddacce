//! `--save`: keeps the game in a file, and loses nothing that the file held.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Result, anyhow};
use inarow::Position;
use inarow::internals::{Notation, SAVED_GAME, Terms, is_saved_game};

use crate::cli::input::Input;
use crate::cli::output::Output;
use crate::cli::report::names::Names;
use crate::cli::{signals, whole_file};

/// How many bytes of a file are enough to show whether it is a saved game.
pub const FIRST_BYTES: usize = 1024;

pub struct SaveFile<'a> {
    path: &'a Path,
    /// The game as it was last saved, or as it started. Any other text in the file is not this game's.
    text: String,
}

impl<'a> SaveFile<'a> {
    /// The file for a game that starts from `position`. Nothing is written yet.
    pub fn new(path: &'a Path, position: &Position, notation: Notation) -> Result<Self> {
        // A draft could take the name of a file that is read-only, but that would defeat its purpose.
        if whole_file::would_replace(path) {
            File::options()
                .append(true)
                .open(path)
                .map_err(|error| anyhow!("{}: {error}", Input(path)))?;
        }
        Ok(Self { path, text: text_of(position, notation) })
    }

    /// Whether saving would replace a saved game that is not this one.
    pub fn holds_other_game(&self) -> bool {
        self.holds_text()
            && !self.holds_this_game()
            && File::open(self.path).and_then(first_bytes).is_ok_and(|it| is_saved_game(&it))
    }

    /// Whether saving would replace a file that is not empty.
    fn holds_text(&self) -> bool {
        let is_empty = fs::metadata(self.path).is_ok_and(|file| file.len() == 0);
        whole_file::would_replace(self.path) && !is_empty
    }

    fn holds_this_game(&self) -> bool {
        whole_file::would_replace(self.path)
            && fs::metadata(self.path).is_ok_and(|file| file.len() == self.text.len() as u64)
            && fs::read(self.path).is_ok_and(|bytes| bytes == self.text.as_bytes())
    }

    /// Writes the game. The file is looked at each time, since another program may have changed it.
    pub fn save(&mut self, position: &Position, notation: Notation, output: &Output) -> Result<()> {
        let _lock = whole_file::lock_folder(self.path);
        let holds_this_game = self.holds_this_game();
        if !holds_this_game && self.holds_text() {
            let (file, copy) = (Input(self.path), whole_file::back_up(self.path)?);
            output.report(format_args!("{file}: what it held is kept as {}", Input(&copy)))?;
        }
        let text = text_of(position, notation);
        // An ordinary move only adds a line. That needs no draft, which a kill could leave behind.
        let added = text.strip_prefix(&self.text).filter(|_| holds_this_game);
        if added.is_none_or(|added| self.append(added).is_err()) {
            whole_file::write(self.path, &text, output)?;
        }
        self.text = text;
        Ok(())
    }

    /// Adds all of `added` to the file, or none of it.
    fn append(&self, added: &str) -> io::Result<()> {
        let mut file = File::options().append(true).open(self.path)?;
        signals::deferred(|| {
            let written = file.write_all(added.as_bytes()).and_then(|()| file.sync_data());
            written.inspect_err(|_| _ = file.set_len(self.text.len() as u64))
        })
    }
}

/// The command that reads the game, and then a line for each turn.
fn text_of(position: &Position, notation: Notation) -> String {
    let names = Names { variant: position.variant(), notation };
    let line = |turn: Option<_>| turn.map_or("pass".to_owned(), |step| names.typed(step)) + "\n";
    format!("{SAVED_GAME} {}\n", position.variant().flags())
        + &String::from_iter(position.turns().map(line))
}

/// The start of `source`, for [`is_saved_game`].
pub fn first_bytes(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(FIRST_BYTES as u64).read_to_end(&mut bytes).map(|_| bytes)
}
