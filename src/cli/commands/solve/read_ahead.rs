//! Reads boards on a thread of its own. So the command can take all that have arrived, and never waits for a
//! further board while it owes an answer.

use std::io::{self, Read};
use std::iter::from_fn;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::time::Duration;

use inarow::{Case, ReadError, Reader, Solver, Warning};

/// The most items that are read before any of them is taken, and the most that are taken at once.
const MAX_BATCH: usize = 1024;

/// A batch ends when the reader has had nothing new for so long.
const LULL: Duration = Duration::from_millis(1);

pub enum Item {
    Case(Case, ReaderPause),
    Warning(Warning),
    Error(ReadError),
}

/// After a large board the reader waits until this is dropped, so that memory has only one such board.
pub struct ReaderPause {
    _signal: Option<Sender<()>>,
}

/// The items of one input, in batches.
pub struct ReadAhead(Receiver<Item>);

impl ReadAhead {
    /// The thread is never joined, since it may wait for input that nobody wants any more.
    pub fn start(reader: Reader<impl Read + Send + 'static>) -> io::Result<Self> {
        let (sender, receiver) = mpsc::sync_channel(MAX_BATCH);
        std::thread::Builder::new().spawn(move || read_all(reader, &sender))?;
        Ok(Self(receiver))
    }

    /// Waits for an item, and gives it with those that follow at once. There are none at the end of the input.
    pub fn next_batch(&self) -> Option<Vec<Item>> {
        let (first, more) = (self.0.recv().ok()?, from_fn(|| self.0.recv_timeout(LULL).ok()));
        Some([first].into_iter().chain(more).take(MAX_BATCH).collect())
    }
}

/// It ends early if the items are no longer received.
fn read_all(mut reader: Reader<impl Read>, items: &SyncSender<Item>) -> Option<()> {
    loop {
        let next = reader.next();
        while let Some(warning) = reader.take_warning() {
            items.send(Item::Warning(warning)).ok()?;
        }
        match next? {
            Ok(case) if case.board.size().cells() <= Solver::MAX_CELLS => {
                items.send(Item::Case(case, ReaderPause { _signal: None })).ok()?;
            }
            Ok(case) => {
                let (signal, dropped) = mpsc::channel();
                items.send(Item::Case(case, ReaderPause { _signal: Some(signal) })).ok()?;
                let _ = dropped.recv();
            }
            Err(error) => return items.send(Item::Error(error)).ok(),
        }
    }
}
