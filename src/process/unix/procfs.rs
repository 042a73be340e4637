//! The fast back end: processes as Linux's `/proc` shows them.

use std::collections::HashMap;
use std::fs;
use std::time::Duration;

use rustix::process::Pid;

use super::backend::{Measurement, max_processes};

/// The contents of one file of each of a process's threads.
fn thread_files(pid: u32, name: &'static str) -> impl Iterator<Item = String> {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    let contents = threads.filter_map(move |thread| fs::read(thread.path().join(name)).ok());
    contents.map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}

pub fn children_of(pid: u32) -> Vec<u32> {
    if fs::exists("/proc/thread-self/children").unwrap_or(false) {
        let lists = thread_files(pid, "children");
        return lists
            .flat_map(|list| list.split_whitespace().flat_map(str::parse).collect::<Vec<u32>>())
            .collect();
    }
    // Some kernels are built without those lists.
    let everyone = fs::read_dir("/proc").into_iter().flatten().flatten();
    let pids = everyone.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    pids.filter(|&other| stat(other).is_some_and(|fields| fields[PARENT] == u64::from(pid)))
        .collect()
}

/// The descendants of a process, parents first, until there are more than a run may have.
fn descendants(pid: u32) -> Vec<u32> {
    let mut found = children_of(pid);
    let mut next = 0;
    while next < found.len() && found.len() <= max_processes() {
        found.extend(children_of(found[next]));
        next += 1;
    }
    found
}

const PARENT: usize = 1;
const FLAGS: usize = 6;
/// The flag of a process that has not called `exec` yet, and so shows its parent's memory.
const BEFORE_EXEC: u64 = 0x40;
/// User and system time, of the process and of the children that it has waited for.
const TIMES: std::ops::Range<usize> = 11..15;
const RESIDENT_PAGES: usize = 21;

/// The fields of `/proc/PID/stat` after the name, which may itself hold spaces and brackets.
fn stat(pid: u32) -> Option<Vec<u64>> {
    let bytes = fs::read(format!("/proc/{pid}/stat")).ok()?;
    let after_name = std::str::from_utf8(&bytes[memchr::memrchr(b')', &bytes)? + 1..]).ok()?;
    let fields: Vec<u64> =
        after_name.split_whitespace().map(|field| field.parse().unwrap_or(0)).collect();
    (fields.len() > RESIDENT_PAGES).then_some(fields)
}

pub fn resident_kib(pid: Pid) -> u64 {
    let sizes = fs::read_to_string(format!("/proc/{}/statm", pid.as_raw_pid())).unwrap_or_default();
    let pages: u64 = sizes.split(' ').nth(1).and_then(|pages| pages.parse().ok()).unwrap_or(0);
    pages * rustix::param::page_size() as u64 / 1024
}

/// Follows a run's CPU time from sample to sample.
#[derive(Default)]
pub struct Meter {
    /// The latest own ticks of each process seen. One whose parent ignores SIGCHLD takes its time
    /// with it when it ends, so this is the only record of it.
    own_ticks: HashMap<u32, u64>,
    peak_kib: u64,
    last_shared_kib: u64,
}

impl Meter {
    /// `reaped` is the CPU time of the children that have been waited for here.
    pub fn read(&mut self, reaped: Duration) -> Measurement {
        let members = descendants(std::process::id());
        let (cpu, resident) = self.totals(&members, reaped);
        if members.len() == 1 {
            self.peak_kib = self.peak_kib.max(resident);
        } else if resident > self.peak_kib {
            // Forked processes share pages. And between vfork and exec two processes have the same
            // memory, so a figure counts only if it lasts for two samples.
            let shared = proportional_memory_kib(&members);
            let lasting = shared.min(std::mem::replace(&mut self.last_shared_kib, shared));
            self.peak_kib = self.peak_kib.max(lasting);
        }
        let is_awake = is_any_awake(&members);
        Measurement { cpu, memory_kib: self.peak_kib, processes: members.len(), is_awake }
    }

    /// CPU time so far, given that of the children reaped here, and resident KiB now. With parents
    /// read first, a child that is reaped meanwhile is missed for one sample and never counted twice.
    fn totals(&mut self, members: &[u32], reaped: Duration) -> (Duration, u64) {
        let (mut ticks, mut pages) = (0, 0);
        for (pid, fields) in members.iter().filter_map(|&pid| Some((pid, stat(pid)?))) {
            self.own_ticks.insert(pid, fields[TIMES][..2].iter().sum());
            ticks += fields[TIMES].iter().sum::<u64>();
            if members.len() > 1 || fields[FLAGS] & BEFORE_EXEC == 0 {
                pages += fields[RESIDENT_PAGES];
            }
        }
        let time = |ticks: u64| {
            Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second())
        };
        let cpu = (time(ticks) + reaped).max(time(self.own_ticks.values().sum()));
        (cpu, pages * rustix::param::page_size() as u64 / 1024)
    }
}

/// Memory with each shared page counted once.
fn proportional_memory_kib(members: &[u32]) -> u64 {
    let of = |pid: &u32| {
        let summary = fs::read_to_string(format!("/proc/{pid}/smaps_rollup")).ok()?;
        summary.lines().find_map(|line| {
            line.strip_prefix("Pss:")?.split_whitespace().next()?.parse::<u64>().ok()
        })
    };
    members.iter().filter_map(of).sum()
}

/// Whether any thread is running, or is waiting for a core or a disk.
fn is_any_awake(members: &[u32]) -> bool {
    let mut threads = members.iter().flat_map(|&pid| thread_files(pid, "stat"));
    threads.any(|line| line.rsplit_once(") ").is_some_and(|(_, rest)| rest.starts_with(['R', 'D'])))
}

/// Whether a process has children, and they and theirs are all waiting for something.
pub fn has_only_sleeping_children(pid: u32) -> bool {
    let members = descendants(pid);
    let mut threads = members.iter().flat_map(|&member| thread_files(member, "stat"));
    !members.is_empty()
        && threads.all(|line| line.rsplit_once(") ").is_some_and(|(_, rest)| rest.starts_with('S')))
}

pub fn has_child_at_work(pid: u32) -> bool {
    is_any_awake(&descendants(pid))
}

/// Only first threads are asked, since a runtime's others have timers of their own.
pub fn has_pausing_child(pid: u32) -> bool {
    let waiting_place = |member| fs::read_to_string(format!("/proc/{member}/wchan"));
    descendants(pid).into_iter().flat_map(waiting_place).any(|place| place.contains("nanosleep"))
}
