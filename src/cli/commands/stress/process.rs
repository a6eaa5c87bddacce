//! Runs the solution as a child process with limits on time and output, and makes sure that no
//! process is left running afterwards.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::mem::{replace, take};
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::process::{ChildStderr, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

use super::process_group::ProcessGroup;
use crate::cli::signals::not_ignored;

/// How many bytes are kept from the start of the solution's stderr, and also from its end.
const STDERR_BYTES_KEPT: usize = 1 << 16;

/// The shortest wait between two checks on whether the solution has exited, has run out of time, or
/// has been interrupted. The wait doubles while its pipes are idle.
const MIN_POLL_INTERVAL: Duration = Duration::from_micros(50);
const MAX_POLL_INTERVAL: Duration = Duration::from_millis(20);

/// At most this much is added to the solution's running time between two checks on its process. A
/// longer gap means that `inarow` itself was suspended, for example by Ctrl-Z, so the solution may
/// have been blocked on a pipe.
const MAX_TIME_BETWEEN_CHECKS: Duration = Duration::from_millis(250);

/// After a program has timed out, `stress` waits this long to see whether it reads stdin again. A
/// program that pauses for longer is considered asleep rather than looping.
const MAX_PAUSE_BETWEEN_READS: Duration = Duration::from_secs(2);

/// The limits on one run of the solution.
#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    pub output_bytes: usize,
}

pub enum Ending<'a> {
    Exited(ExitStatus),
    /// The time limit was reached. The process keeps running, so that it can be inspected, until
    /// this value is dropped.
    TimedOut(Box<Child<'a>>),
    /// The process wrote more to stdout than the limit allows.
    OutputLimitExceeded,
}

pub struct Outcome<'a> {
    pub ending: Ending<'a>,
    pub output: Vec<u8>,
    pub stderr: Vec<u8>,
    pub time: Duration,
}

/// Starts the solution's command once for each input, and watches for signals that should stop the
/// stress test.
pub struct Runner<'a> {
    program: &'a OsString,
    arguments: &'a [OsString],
    /// The number of the signal that asked `inarow` to stop, or 0 if none has arrived.
    signal: Arc<AtomicUsize>,
}

impl<'a> Runner<'a> {
    /// Creates a runner and installs handlers for the termination signals. The solution runs in its
    /// own process group, which Ctrl-C does not reach, so `inarow` must catch the signal and kill
    /// the solution itself.
    pub fn new(program: &'a OsString, arguments: &'a [OsString]) -> io::Result<Self> {
        let signal = Arc::new(AtomicUsize::new(0));
        for number in not_ignored(&[SIGHUP, SIGINT, SIGQUIT, SIGTERM]) {
            signal_hook::flag::register_usize(number, Arc::clone(&signal), number as usize)?;
        }
        Ok(Self { program, arguments, signal })
    }

    /// If a termination signal was caught, terminates `inarow` with that signal, so that the shell
    /// sees the usual status.
    pub fn exit_if_signalled(&self) -> io::Result<()> {
        match self.signal.load(Ordering::Relaxed) {
            0 => Ok(()),
            number => signal_hook::low_level::emulate_default_handler(number as i32),
        }
    }

    /// Runs the solution with `input` on its stdin, and waits until it exits or exceeds a limit.
    /// Fails with [`ErrorKind::Interrupted`] if a termination signal has arrived.
    pub fn run<'b>(&'b self, input: &'b [u8], limits: Limits) -> io::Result<Outcome<'b>> {
        let mut child = Child::start(self, input, limits)?;
        while !child.pump_and_check_finished()? {
            if child.unwritten.is_empty() {
                child.stdin = None;
            }
            child.wait_for_activity();
        }
        let output = take(&mut child.output.bytes);
        let stderr = take(&mut child.stderr.bytes);
        let time = child.time;
        let ending = match child.status {
            _ if output.len() > limits.output_bytes => Ending::OutputLimitExceeded,
            Some(status) => Ending::Exited(status),
            None => Ending::TimedOut(Box::new(child)),
        };
        Ok(Outcome { ending, output, stderr, time })
    }

    /// Returns whether the solution tries to read more after consuming all of `input`. Its stdin is
    /// kept open and one extra line feed is written, which the solution consumes only if it reads
    /// again.
    pub fn reads_past_input(&self, input: &[u8], limits: Limits) -> io::Result<bool> {
        let mut child = Child::start(self, input, limits)?;
        if !child.wait_until_input_is_read()? {
            return Ok(false);
        }
        child.unwritten = b"\n";
        child.wait_until_input_is_read()
    }
}

/// A running solution process, with its pipes and its elapsed time.
pub struct Child<'a> {
    group: ProcessGroup,
    limits: Limits,
    signal: &'a AtomicUsize,
    /// The part of the input that has not been written to the solution's stdin yet.
    unwritten: &'a [u8],
    /// The write end of the solution's stdin, or `None` once it has been closed.
    stdin: Option<PipeWriter>,
    /// A copy of the read end of the solution's stdin, used to see how many bytes are still unread.
    stdin_reader: PipeReader,
    output: Capture<ChildStdout>,
    stderr: Capture<ChildStderr>,
    /// The exit status, or `None` while the process is running.
    status: Option<ExitStatus>,
    /// How long the process has run, not counting time during which `inarow` was suspended.
    time: Duration,
    last_check: Instant,
    poll_interval: Duration,
}

impl<'a> Child<'a> {
    fn start(runner: &'a Runner<'_>, input: &'a [u8], limits: Limits) -> io::Result<Self> {
        let (stdin_reader, stdin) = io::pipe()?;
        let mut command = Command::new(runner.program);
        command.args(runner.arguments).stdin(stdin_reader.try_clone()?);
        let mut group = ProcessGroup::start(command.stdout(Stdio::piped()).stderr(Stdio::piped()))?;
        Ok(Self {
            limits,
            signal: &runner.signal,
            unwritten: input,
            stdin: nonblocking(Some(stdin))?,
            stdin_reader,
            output: Capture::new(group.child.stdout.take())?,
            stderr: Capture::new(group.child.stderr.take())?,
            group,
            time: Duration::ZERO,
            status: None,
            last_check: Instant::now(),
            poll_interval: MIN_POLL_INTERVAL,
        })
    }

    /// Returns whether a timed-out solution appears to be looping at the end of its input: it is
    /// using the CPU, repeating its output, or reading stdin again. A process that only sleeps does
    /// none of these.
    pub fn seems_to_loop(mut self) -> io::Result<bool> {
        if self.output.is_repeating || self.stderr.is_repeating || self.group.is_computing() {
            return Ok(true);
        }
        // On Linux, a pipe whose write end was closed can be reopened through `/proc`. That allows
        // sending one more byte to see whether the solution reads it.
        let path = format!("/proc/self/fd/{}", self.stdin_reader.as_raw_fd());
        let Ok(pipe) = File::options().write(true).open(path) else { return Ok(false) };
        self.stdin = nonblocking(Some(OwnedFd::from(pipe).into()))?;
        self.unwritten = b"\n";
        self.limits.time = self.time + self.limits.time.min(MAX_PAUSE_BETWEEN_READS);
        self.wait_until_input_is_read()
    }

    /// Writes pending input, collects output, and returns whether the solution has exited or
    /// exceeded a limit.
    fn pump_and_check_finished(&mut self) -> io::Result<bool> {
        if self.signal.load(Ordering::Relaxed) != 0 {
            return Err(ErrorKind::Interrupted.into());
        }
        // The exit status is checked before the pipes are drained, so that no output of an exited
        // process is missed. Waiting for end-of-file would not work, because the solution's own
        // children may keep the pipes open.
        self.status = self.group.child.try_wait()?;
        self.time +=
            replace(&mut self.last_check, Instant::now()).elapsed().min(MAX_TIME_BETWEEN_CHECKS);
        self.write_input()?;
        self.output.drain(self.limits.output_bytes + 1);
        self.stderr.drain(16 * STDERR_BYTES_KEPT);
        let stderr = &mut self.stderr.bytes;
        if stderr.len() > 2 * STDERR_BYTES_KEPT {
            stderr.drain(STDERR_BYTES_KEPT..stderr.len() - STDERR_BYTES_KEPT);
        }
        let has_too_much_output = self.output.bytes.len() > self.limits.output_bytes;
        Ok(self.status.is_some() || has_too_much_output || self.time > self.limits.time)
    }

    /// Writes as much of the remaining input as the pipe accepts without blocking.
    fn write_input(&mut self) -> io::Result<()> {
        let Some(pipe) = &mut self.stdin else { return Ok(()) };
        match pipe.write(self.unwritten) {
            Ok(count) => self.unwritten = &self.unwritten[count..],
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Waits until one of the solution's pipes is ready or the polling interval has passed.
    fn wait_for_activity(&mut self) {
        let pipes = [
            poll_fd(&self.stdin, PollFlags::OUT).filter(|_| !self.unwritten.is_empty()),
            poll_fd(&self.output.pipe, PollFlags::IN),
            poll_fd(&self.stderr.pipe, PollFlags::IN),
        ];
        let mut pipes: Vec<PollFd<'_>> = pipes.into_iter().flatten().collect();
        // The exit of the child process does not always wake `poll`, so its timeout starts short
        // and grows while the pipes are idle. An error from `poll` can be ignored, because the
        // caller checks the process again anyway.
        let woken = poll(&mut pipes, Timespec::try_from(self.poll_interval).ok().as_ref()) != Ok(0);
        self.poll_interval =
            if woken { MIN_POLL_INTERVAL } else { MAX_POLL_INTERVAL.min(self.poll_interval * 2) };
    }

    /// Waits until the solution has read all input given so far. Returns `false` if it exits or
    /// exceeds a limit first.
    fn wait_until_input_is_read(&mut self) -> io::Result<bool> {
        loop {
            let has_ended = self.pump_and_check_finished()?;
            if self.unwritten.is_empty() && rustix::io::ioctl_fionread(&self.stdin_reader)? == 0 {
                return Ok(true);
            }
            if has_ended {
                return Ok(false);
            }
            self.wait_for_activity();
        }
    }
}

fn nonblocking<P: AsFd>(pipe: Option<P>) -> io::Result<Option<P>> {
    pipe.iter().try_for_each(|pipe| rustix::io::ioctl_fionbio(pipe, true))?;
    Ok(pipe)
}

fn poll_fd(pipe: &Option<impl AsFd>, flags: PollFlags) -> Option<PollFd<'_>> {
    pipe.as_ref().map(|pipe| PollFd::new(pipe, flags))
}

/// Collects the bytes that the solution writes to stdout or stderr.
struct Capture<P> {
    pipe: Option<P>,
    bytes: Vec<u8>,
    /// Whether the latest chunk read from the pipe repeats the bytes just before it, which suggests
    /// a loop.
    is_repeating: bool,
}

impl<P: Read + AsFd> Capture<P> {
    fn new(pipe: Option<P>) -> io::Result<Self> {
        Ok(Self { pipe: nonblocking(pipe)?, bytes: Vec::new(), is_repeating: false })
    }

    /// Reads up to `max_bytes` from the pipe without blocking, and closes the pipe at end-of-file
    /// or on an error.
    fn drain(&mut self, max_bytes: usize) {
        let Some(pipe) = &mut self.pipe else { return };
        let length = self.bytes.len();
        match pipe.take(max_bytes as u64).read_to_end(&mut self.bytes) {
            Ok(count) if count == max_bytes => {}
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            _ => self.pipe = None,
        }
        if let (old, new @ [_, ..]) = self.bytes.split_at(length) {
            self.is_repeating = old.ends_with(new);
        }
    }
}
