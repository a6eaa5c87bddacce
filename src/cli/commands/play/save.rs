//! Implements `play --save`, which keeps the game in a file and backs up anything else that the
//! file held.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Result, anyhow};
use inarow::Position;
use inarow::internals::{Notation, SAVED_GAME, Terms, is_saved_game};

use crate::cli::input::Input;
use crate::cli::output::Output;
use crate::cli::report::names::NotationFormatter;
use crate::cli::{atomic_file, signals};

/// The number of bytes at the start of a file that suffice to recognise a saved game.
pub const HEAD_LENGTH: usize = 1024;

pub struct SaveFile<'a> {
    path: &'a Path,
    /// The game's text as it was last saved or, before the first save, the text of the starting
    /// position. If the file holds any other text, it is backed up before the next save.
    text: String,
}

impl<'a> SaveFile<'a> {
    /// Prepares to save a game that starts from `position`, without writing anything yet. Fails if
    /// the file exists and is not writable.
    pub fn new(path: &'a Path, position: &Position, notation: Notation) -> Result<Self> {
        // Renaming a temporary file would replace even a read-only file, so write permission is
        // checked explicitly.
        if atomic_file::would_replace(path) {
            File::options()
                .append(true)
                .open(path)
                .map_err(|error| anyhow!("{}: {error}", Input(path)))?;
        }
        Ok(Self { path, text: saved_game_text(position, notation) })
    }

    /// Returns whether the file holds a saved game other than the one being played.
    pub fn holds_other_game(&self) -> bool {
        self.has_content()
            && !self.holds_this_game()
            && File::open(self.path).and_then(read_head).is_ok_and(|head| is_saved_game(&head))
    }

    /// Returns whether saving would replace a file that is not empty.
    fn has_content(&self) -> bool {
        let is_empty = fs::metadata(self.path).is_ok_and(|file| file.len() == 0);
        atomic_file::would_replace(self.path) && !is_empty
    }

    fn holds_this_game(&self) -> bool {
        atomic_file::would_replace(self.path)
            && fs::metadata(self.path).is_ok_and(|file| file.len() == self.text.len() as u64)
            && fs::read(self.path).is_ok_and(|bytes| bytes == self.text.as_bytes())
    }

    /// Saves the game, after backing up any other content of the file. The file is checked on every
    /// save, because another program may have changed it.
    pub fn save(&mut self, position: &Position, notation: Notation, output: &Output) -> Result<()> {
        let _lock = atomic_file::lock_folder(self.path);
        let holds_this_game = self.holds_this_game();
        if !holds_this_game && self.has_content() {
            let file = Input(self.path);
            let copy = atomic_file::back_up(self.path)?;
            output.report(format_args!("{file}: what it held is kept as {}", Input(&copy)))?;
        }
        let text = saved_game_text(position, notation);
        // If the new text only extends what the file holds, as it does after a move, the new part
        // is appended. That avoids a temporary file, which a killed process could leave behind.
        let added = text.strip_prefix(&self.text).filter(|_| holds_this_game);
        if added.is_none_or(|added| self.append(added).is_err()) {
            atomic_file::write(self.path, &text, output)?;
        }
        self.text = text;
        Ok(())
    }

    /// Appends `added` to the file. If the write fails, the file is truncated to its previous
    /// length.
    fn append(&self, added: &str) -> io::Result<()> {
        let mut file = File::options().append(true).open(self.path)?;
        signals::postponed_during(|| {
            let written = file.write_all(added.as_bytes()).and_then(|()| file.sync_data());
            written.inspect_err(|_| _ = file.set_len(self.text.len() as u64))
        })
    }
}

/// Returns the text of a saved game: a comment with the `inarow replay` command that reads it, and
/// then a line for each turn.
fn saved_game_text(position: &Position, notation: Notation) -> String {
    let names = NotationFormatter { variant: position.variant(), notation };
    let line =
        |turn: Option<_>| turn.map_or("pass".to_owned(), |step| names.move_as_typed(step)) + "\n";
    format!("{SAVED_GAME} {}\n", position.variant().flags())
        + &String::from_iter(position.turns().map(line))
}

/// Reads the first bytes of `source`, enough for [`is_saved_game`] to recognise a saved game.
pub fn read_head(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(HEAD_LENGTH as u64).read_to_end(&mut bytes).map(|_| bytes)
}
