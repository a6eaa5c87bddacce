//! Runs a command that may misbehave in any way, and leaves nothing of it behind.

use std::ffi::OsString;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

use super::process_group::ProcessGroup;
use crate::cli::signals::heeded;

/// How much of standard error is kept from its start, and how much from its end.
const MAX_ERRORS: usize = 1 << 16;

/// The waits between looks at the process, the clock and the signals.
const MIN_NAP: Duration = Duration::from_micros(50);
const MAX_NAP: Duration = Duration::from_millis(20);

/// A longer wait means that this process was stopped, as by Ctrl-Z, and so could not serve the
/// command's pipes. The rest of it is not the command's time.
const MAX_WAIT: Duration = Duration::from_millis(250);

pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
}

pub struct Outcome {
    pub ending: Ending,
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
    pub time: Duration,
}

pub struct Runner<'a> {
    program: &'a OsString,
    arguments: &'a [OsString],
    /// The signal that asked this process to stop, or 0.
    signal: Arc<AtomicUsize>,
}

impl<'a> Runner<'a> {
    /// The command has a process group of its own, which Ctrl-C does not reach, so this takes over
    /// the signals that would end the run.
    pub fn new(program: &'a OsString, arguments: &'a [OsString]) -> io::Result<Self> {
        let signal = Arc::new(AtomicUsize::new(0));
        for number in heeded(&[SIGHUP, SIGINT, SIGQUIT, SIGTERM]) {
            signal_hook::flag::register_usize(number, Arc::clone(&signal), number as usize)?;
        }
        Ok(Self { program, arguments, signal })
    }

    /// Dies of the signal that has come, if one has, as the shell expects.
    pub fn obey_signal(&self) -> io::Result<()> {
        match self.signal.load(Ordering::Relaxed) {
            0 => Ok(()),
            number => signal_hook::low_level::emulate_default_handler(number as i32),
        }
    }

    /// Fails with [`ErrorKind::Interrupted`] if a signal has come.
    pub fn run(&self, input: &[u8], timeout: Duration, max_output: usize) -> io::Result<Outcome> {
        let mut command = Command::new(self.program);
        command
            .args(self.arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut group = ProcessGroup::start(&mut command)?;
        let child = &mut group.child;
        let (mut stdin, mut input) = (nonblocking(child.stdin.take())?, input);
        let mut output = Capture { pipe: nonblocking(child.stdout.take())?, bytes: Vec::new() };
        let mut errors = Capture { pipe: nonblocking(child.stderr.take())?, bytes: Vec::new() };

        let (mut time, mut last_look, mut nap) = (Duration::ZERO, Instant::now(), MIN_NAP);
        let ending = loop {
            if self.signal.load(Ordering::Relaxed) != 0 {
                return Err(ErrorKind::Interrupted.into());
            }
            // Asked first, so that all it wrote is in the pipes. Their ends may never come: its
            // children hold them too.
            let exited = child.try_wait()?;
            time += std::mem::replace(&mut last_look, Instant::now()).elapsed().min(MAX_WAIT);
            feed(&mut stdin, &mut input);
            output.drain(max_output + 1);
            errors.drain(16 * MAX_ERRORS);
            if errors.bytes.len() > 2 * MAX_ERRORS {
                errors.bytes.drain(MAX_ERRORS..errors.bytes.len() - MAX_ERRORS);
            }
            match exited {
                _ if output.bytes.len() > max_output => break Ending::Flooded,
                Some(status) => break Ending::Exited(status),
                None if time > timeout => break Ending::TimedOut,
                None => {}
            }
            let pipes = [
                watch(&stdin, PollFlags::OUT),
                watch(&output.pipe, PollFlags::IN),
                watch(&errors.pipe, PollFlags::IN),
            ];
            let mut pipes: Vec<PollFd<'_>> = pipes.into_iter().flatten().collect();
            // An exit wakes no poll, so the naps start short. However one ends, the loop looks
            // again.
            let woken = poll(&mut pipes, Timespec::try_from(nap).ok().as_ref()) != Ok(0);
            nap = if woken { MIN_NAP } else { MAX_NAP.min(nap * 2) };
        };
        Ok(Outcome { ending, output: output.bytes, errors: errors.bytes, time })
    }
}

fn nonblocking<P: AsFd>(pipe: Option<P>) -> io::Result<Option<P>> {
    pipe.iter().try_for_each(|pipe| rustix::io::ioctl_fionbio(pipe, true))?;
    Ok(pipe)
}

fn watch(pipe: &Option<impl AsFd>, flags: PollFlags) -> Option<PollFd<'_>> {
    pipe.as_ref().map(|pipe| PollFd::new(pipe, flags))
}

/// Writes what the pipe will take, and closes it when all is written or nobody reads.
fn feed(stdin: &mut Option<impl Write>, input: &mut &[u8]) {
    let Some(pipe) = stdin else { return };
    match pipe.write(input) {
        Ok(count) => *input = &input[count..],
        Err(error) if error.kind() == ErrorKind::WouldBlock => {}
        Err(_) => *input = &[],
    }
    if input.is_empty() {
        *stdin = None;
    }
}

/// The bytes that come through a pipe.
struct Capture<P> {
    pipe: Option<P>,
    bytes: Vec<u8>,
}

impl<P: Read> Capture<P> {
    /// Reads what is there, up to `most` bytes.
    fn drain(&mut self, most: usize) {
        let Some(pipe) = &mut self.pipe else { return };
        match pipe.take(most as u64).read_to_end(&mut self.bytes) {
            Ok(count) if count == most => {}
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            _ => self.pipe = None,
        }
    }
}
