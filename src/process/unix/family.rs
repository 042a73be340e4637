//! A process's descendants: finding them, measuring them, and ending them all.

use std::io::{self, Read};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions};

use super::backend::{Backend, Measurement};
use super::{kernel, portable, procfs, signals};
use crate::process::job::Ending;

/// Makes this process the parent of every descendant whose own parent dies, so that none escapes
/// by `setsid` or a double fork. Where the kernel refuses, a run's process group is still killed.
pub fn adopt_orphans() {
    if Backend::current() == Backend::Linux {
        kernel::adopt_orphans();
    }
}

/// Becomes readable when a child ends. Every kernel has SIGCHLD, where some lack `pidfd_open`.
pub struct ChildEvents(UnixStream);

impl ChildEvents {
    pub fn subscribe() -> io::Result<Self> {
        let (events, far_end) = UnixStream::pair()?;
        events.set_nonblocking(true)?;
        signal_hook::low_level::pipe::register(libc::SIGCHLD, far_end)?;
        Ok(Self(events))
    }

    pub fn clear(&self) {
        let _ = (&self.0).read(&mut [0; 256]);
    }

    /// Takes the events so far, and gives whether this child has ended. It is not reaped.
    pub fn has_ended(&self, child: Pid) -> bool {
        self.clear();
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        rustix::process::waitid(WaitId::Pid(child), options).is_ok_and(|status| status.is_some())
    }
}

impl AsFd for ChildEvents {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

/// Kills and reaps every child of this process, and theirs.
pub fn end_strays() {
    Reaped::default().end_all();
}

/// What the children that have been waited for used.
#[derive(Default)]
pub struct Reaped {
    program: Option<Pid>,
    /// How the program itself ended, once it has.
    pub ending: Option<Ending>,
    pub cpu: Duration,
    pub memory_kib: u64,
    /// A page for each page fault, of the child that had the most.
    pub touched_kib: u64,
}

impl Reaped {
    pub fn of(program: Pid) -> Self {
        Self { program: Some(program), ..Self::default() }
    }

    /// Reaps the children that have ended. Gives whether any child is left.
    pub fn collect(&mut self) -> bool {
        loop {
            match self.wait(libc::WNOHANG) {
                0 => return true,
                ..0 => return false,
                _ => {}
            }
        }
    }

    pub fn end_all(&mut self) {
        // Only direct children are signalled: nobody else can reap them, so their numbers cannot
        // have been reused. Each one's death makes its own children direct ones.
        while self.collect() {
            let Some(children) = children() else {
                // With no list of processes, only the program is known, and it has been killed.
                while self.program.is_some() && self.wait(0) > 0 {}
                return;
            };
            for pid in children.iter().filter_map(|&pid| Pid::from_raw(pid as i32)) {
                let _ = rustix::process::kill_process_group(pid, Signal::KILL);
                let _ = rustix::process::kill_process(pid, Signal::KILL);
            }
            if !children.is_empty() {
                self.wait(0);
            }
        }
    }

    fn wait(&mut self, options: libc::c_int) -> libc::pid_t {
        let mut status = 0;
        // SAFETY: `rusage` is plain numbers, for which zero is valid, and `wait4` only writes
        // through the two pointers, which are valid for the call. rustix has no `wait4`, and
        // nothing else gives the usage of one child.
        let (pid, usage) = unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            (libc::wait4(-1, &mut status, options | kernel::EVERY_KIND_OF_CHILD, &mut usage), usage)
        };
        if pid > 0 {
            let time =
                |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
            self.cpu += time(usage.ru_utime) + time(usage.ru_stime);
            self.memory_kib =
                self.memory_kib.max(usage.ru_maxrss as u64 / kernel::PEAK_UNITS_IN_A_KIB);
            let touched = (usage.ru_minflt + usage.ru_majflt) as usize * rustix::param::page_size();
            self.touched_kib = self.touched_kib.max(touched as u64 / 1024);
            if self.program.take_if(|program| program.as_raw_pid() == pid).is_some() {
                self.ending = Some(signals::ending_of_status(status));
            }
        }
        pid
    }
}

/// `None` if they cannot be listed.
pub fn children() -> Option<Vec<u32>> {
    match Backend::current() {
        Backend::Linux => Some(procfs::children_of(std::process::id())),
        Backend::Portable => portable::children_of(std::process::id()),
    }
}

/// Follows what a run uses, from sample to sample.
pub enum Meter {
    Linux(procfs::Meter),
    Portable(portable::Meter),
}

impl Meter {
    pub fn new(program: Pid) -> Self {
        match Backend::current() {
            Backend::Linux => Self::Linux(procfs::Meter::default()),
            Backend::Portable => Self::Portable(portable::Meter::new(program)),
        }
    }

    pub fn read(&mut self, reaped: &mut Reaped) -> Measurement {
        match self {
            Self::Linux(meter) => {
                reaped.collect();
                meter.read(reaped.cpu)
            }
            // The program is left unreaped, so that its group can still be killed by number.
            Self::Portable(meter) => meter.read(),
        }
    }

    /// Ends what killing the program's group would miss, and nobody here would inherit.
    pub fn end_escapees(&self) {
        if let Self::Portable(meter) = self {
            meter.end_escapees();
        }
    }
}

/// Whether a process has children, and they and theirs are all waiting for something.
pub fn has_only_sleeping_children(pid: u32) -> bool {
    match Backend::current() {
        Backend::Linux => procfs::has_only_sleeping_children(pid),
        Backend::Portable => portable::has_only_sleeping_children(pid),
    }
}

/// Whether any of a process's descendants is running, or is waiting for a core or a disk.
pub fn has_child_at_work(pid: u32) -> bool {
    match Backend::current() {
        Backend::Linux => procfs::has_child_at_work(pid),
        Backend::Portable => portable::has_child_at_work(pid),
    }
}

/// Whether any of them is in a call such as `sleep`.
pub fn has_pausing_child(pid: u32) -> bool {
    match Backend::current() {
        Backend::Linux => procfs::has_pausing_child(pid),
        Backend::Portable => portable::has_pausing_child(pid),
    }
}

pub fn is_stopped(child: Pid) -> bool {
    let options = WaitIdOptions::STOPPED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    let status = rustix::process::waitid(WaitId::Pid(child), options);
    status.is_ok_and(|status| status.is_some_and(|status| status.stopped()))
}
