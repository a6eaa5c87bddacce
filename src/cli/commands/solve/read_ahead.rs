//! Reads boards on a separate thread. This lets `solve` work on all boards that have arrived so
//! far, and print their results, without waiting for more input.

use std::io::{self, Read};
use std::iter::from_fn;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::time::Duration;

use inarow::{Case, ReadError, Reader, Solver, Warning};

/// The maximum number of cases and warnings in one batch, and also the capacity of the queue from
/// the reading thread.
const MAX_BATCH: usize = 1024;

/// A batch of cases is considered complete when the thread that reads the input has sent nothing
/// for this long.
const BATCH_TIMEOUT: Duration = Duration::from_millis(1);

pub enum Item {
    Case(Case, ReaderPause),
    Warning(Warning),
    Error(ReadError),
}

/// A guard that the reading thread sends along with each case. If the board is too big to solve,
/// that thread pauses until the guard is dropped, so that only one such board is in memory at a
/// time.
pub struct ReaderPause {
    _signal: Option<Sender<()>>,
}

/// Receives the cases, warnings and errors of one input from the reading thread, in batches.
pub struct ReadAhead(Receiver<Item>);

impl ReadAhead {
    /// Starts the reading thread. The thread is never joined, because it may be blocked on input
    /// that is no longer needed.
    pub fn start(reader: Reader<impl Read + Send + 'static>) -> io::Result<Self> {
        let (sender, receiver) = mpsc::sync_channel(MAX_BATCH);
        std::thread::Builder::new().spawn(move || read_all(reader, &sender))?;
        Ok(Self(receiver))
    }

    /// Waits for the next case, warning or error from the reading thread, and returns it together
    /// with any others that arrive right after it. Returns `None` at the end of the input.
    pub fn next_batch(&self) -> Option<Vec<Item>> {
        let first = self.0.recv().ok()?;
        let more = from_fn(|| self.0.recv_timeout(BATCH_TIMEOUT).ok());
        Some([first].into_iter().chain(more).take(MAX_BATCH).collect())
    }
}

/// Sends every case and warning of `reader` to `items`. Stops at the end of the input, after an
/// error, or when the receiver is dropped.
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
