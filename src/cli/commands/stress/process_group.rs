//! Starts a child process in its own process group, so that it can be killed together with all of
//! its descendants.

use std::fs::{self, DirEntry};
use std::io;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::thread::sleep;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process_group};

/// A program counts as busy only if this many checks in a row find it running. A single check could
/// catch a sleeping program just as it wakes.
const BUSY_CHECKS: usize = 5;
const BUSY_CHECK_INTERVAL: Duration = Duration::from_millis(25);

/// A child process and its descendants, all of which are killed when this value is dropped.
pub struct ProcessGroup {
    pub child: Child,
    /// The children that `inarow` already had before the solution started, for example ones
    /// inherited through a shell's `exec`. They must not be killed.
    #[cfg(target_os = "linux")]
    earlier_children: Vec<Pid>,
}

impl ProcessGroup {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        Ok(Self {
            #[cfg(target_os = "linux")]
            earlier_children: orphans::adopt(),
            child: command.process_group(0).spawn()?,
        })
    }

    /// Returns whether the process group keeps a CPU busy. This can be checked only on Linux, so
    /// other systems always return `true`.
    pub fn is_computing(&self) -> bool {
        let is_running_after_a_pause = |_| {
            sleep(BUSY_CHECK_INTERVAL);
            self.has_running_thread()
        };
        !cfg!(target_os = "linux") || (0..BUSY_CHECKS).all(is_running_after_a_pause)
    }

    /// Returns whether `/proc` lists any thread of the process group as running or runnable.
    fn has_running_thread(&self) -> bool {
        let entries = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten();
        let group = self.child.id().to_string();
        let is_running_in_group = |thread: DirEntry| {
            // In a `stat` file, the command name in parentheses is followed by the state, the
            // parent's ID and the process group ID.
            let stat = fs::read_to_string(thread.path().join("stat")).unwrap_or_default();
            let fields: Vec<&str> =
                stat.rsplit(") ").next().unwrap_or_default().split(' ').collect();
            matches!(fields[..], ["R", _, its_group, ..] if its_group == group)
        };
        let mut threads =
            entries(Path::new("/proc")).flat_map(|process| entries(&process.path().join("task")));
        threads.any(is_running_in_group)
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // Errors are ignored, because these calls fail only if the processes are already gone.
        let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        let _ = self.child.kill();
        let _ = self.child.wait();
        #[cfg(target_os = "linux")]
        orphans::kill_all(&self.earlier_children);
    }
}

/// Kills descendants of the solution that have left its process group. On Linux, `inarow` can
/// register as a subreaper, so that such processes become its children when their parents die.
#[cfg(target_os = "linux")]
mod orphans {
    use rustix::process::{
        Pid, Signal, WaitOptions, getpid, kill_process, set_child_subreaper, waitpid,
    };

    /// Makes `inarow` the parent of any descendant that is orphaned later, and returns its current
    /// children.
    pub fn adopt() -> Vec<Pid> {
        let _ = set_child_subreaper(Some(getpid()));
        children()
    }

    /// Kills and reaps every child process that is not in `spared`. It repeats until none is left,
    /// because the children of a killed process become children of `inarow`.
    pub fn kill_all(spared: &[Pid]) {
        let kill_and_reap = |&pid: &Pid| {
            kill_process(pid, Signal::KILL)
                .and_then(|()| waitpid(Some(pid), WaitOptions::empty()))
                .is_ok()
        };
        loop {
            let targets = children().into_iter().filter(|pid| !spared.contains(pid));
            if targets.filter(kill_and_reap).count() == 0 {
                break;
            }
        }
    }

    fn children() -> Vec<Pid> {
        let list = std::fs::read_to_string("/proc/thread-self/children").unwrap_or_default();
        list.split_whitespace().filter_map(|pid| Pid::from_raw(pid.parse().ok()?)).collect()
    }
}
