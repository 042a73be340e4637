//! The back end for any POSIX system: processes as `ps` lists them. Where there is no `ps`, the
//! program alone is followed, and its memory is known only when it has ended.

use std::collections::HashMap;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal};

use super::backend::Measurement;
use super::kernel;

/// How long a process that cannot be looked at is given to finish what it is doing.
const BLIND_WAIT: Duration = Duration::from_millis(50);
/// The timers of a runtime that is asleep use less CPU time than this between two samples.
const WAKING: Duration = Duration::from_millis(3);
/// How long killed processes are given to go.
const DYING: Duration = Duration::from_secs(2);

#[derive(Debug, PartialEq)]
struct Listed {
    pid: u32,
    parent: u32,
    group: u32,
    state: char,
    memory_kib: u64,
    cpu: Duration,
}

impl Listed {
    const COLUMNS: [&str; 6] = ["pid=", "ppid=", "pgid=", "state=", "rss=", "time="];

    fn parse(line: &str) -> Option<Self> {
        let mut words = line.split_whitespace();
        let mut number = || words.next()?.parse().ok();
        let (pid, parent, group) = (number()?, number()?, number()?);
        let (state, memory_kib) = (words.next()?.chars().next()?, words.next()?.parse().ok()?);
        // Linux writes 1-02:03:04, and macOS 3:04.05.
        let parts = words.next()?.rsplit([':', '-']).zip([1.0, 60.0, 3600.0, 86_400.0]);
        let seconds: Option<f64> =
            parts.map(|(part, unit)| Some(part.parse::<f64>().ok()? * unit)).sum();
        let cpu = Duration::try_from_secs_f64(seconds?).ok()?;
        Some(Self { pid, parent, group, state, memory_kib, cpu })
    }

    /// Linux writes D for a wait for the disk, and macOS U.
    fn is_awake(&self) -> bool {
        matches!(self.state, 'R' | 'D' | 'U')
    }
}

/// What `ps` prints of every process but itself. The first column must be the id. `None` if `ps`
/// is missing.
fn ps(columns: &[&str]) -> Option<Vec<String>> {
    let start = |ps: &str| {
        let mut command = Command::new(ps);
        command.arg("-A").args(columns.iter().flat_map(|column| ["-o", column]));
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok()
    };
    let ps = start("ps").or_else(|| start("/bin/ps"))?;
    let (own, output) = (ps.id(), ps.wait_with_output().ok()?);
    let text = String::from_utf8_lossy(&output.stdout);
    Some(text.lines().filter(|line| !is_about(line, own)).map(str::to_owned).collect())
}

fn is_about(line: &str, pid: u32) -> bool {
    line.split_whitespace().next().is_some_and(|first| first.parse() == Ok(pid))
}

/// `None` if `ps` is missing or fails.
fn everyone() -> Option<Vec<Listed>> {
    let lines = ps(&Listed::COLUMNS)?;
    let listed = Vec::from_iter(lines.iter().filter_map(|line| Listed::parse(line)));
    (!listed.is_empty()).then_some(listed)
}

/// The processes that `is_first` picks, and all their descendants.
fn family(everyone: Vec<Listed>, is_first: impl Fn(&Listed) -> bool) -> Vec<Listed> {
    let (mut members, mut others): (Vec<_>, Vec<_>) = everyone.into_iter().partition(is_first);
    let mut next = 0;
    while let Some(parent) = members.get(next).map(|member| member.pid) {
        members.extend(others.extract_if(.., |other| other.parent == parent));
        next += 1;
    }
    members
}

/// What a helper is running. The `ps` by which it watches that is its child too, but stays in the
/// helper's own group.
fn run_by(helper: u32, everyone: Vec<Listed>) -> Vec<Listed> {
    family(everyone, |process| process.parent == helper && process.group != helper)
}

pub fn children_of(pid: u32) -> Option<Vec<u32>> {
    Some(everyone()?.iter().filter(|it| it.parent == pid).map(|child| child.pid).collect())
}

pub fn has_only_sleeping_children(pid: u32) -> bool {
    let Some(everyone) = everyone() else {
        std::thread::sleep(BLIND_WAIT);
        return true;
    };
    let members = run_by(pid, everyone);
    !members.is_empty() && members.iter().all(|it| matches!(it.state, 'S' | 'I'))
}

pub fn has_child_at_work(pid: u32) -> bool {
    run_by(pid, everyone().unwrap_or_default()).iter().any(Listed::is_awake)
}

/// This asks `ps` a second time, since one that lacks the column would list nothing at all.
pub fn has_pausing_child(pid: u32) -> bool {
    let members = run_by(pid, everyone().unwrap_or_default());
    let lines = ps(&["pid=", "wchan="]).unwrap_or_default();
    let mut pausing = lines.iter().filter(|line| line.contains("nanosleep"));
    pausing.any(|line| members.iter().any(|member| is_about(line, member.pid)))
}

pub struct Meter {
    program: Pid,
    /// The latest own time of each process seen.
    times: HashMap<u32, Duration>,
}

impl Meter {
    pub fn new(program: Pid) -> Self {
        Self { program, times: HashMap::new() }
    }

    fn members(&self) -> Option<Vec<Listed>> {
        let program = self.program.as_raw_pid() as u32;
        Some(family(everyone()?, |process| [process.pid, process.group].contains(&program)))
    }

    pub fn read(&mut self) -> Measurement {
        let before: Duration = self.times.values().sum();
        let members = self.members().unwrap_or_default();
        let listed = members.iter().map(|member| (member.pid, member.cpu));
        for (pid, time) in listed.chain([(self.program.as_raw_pid() as u32, Duration::ZERO)]) {
            // Some `ps` count whole seconds only.
            let exact = Pid::from_raw(pid as i32).and_then(|pid| kernel::own_cpu(pid).ok());
            let known = self.times.entry(pid).or_default();
            *known = time.max(exact.unwrap_or_default()).max(*known);
        }
        let cpu = self.times.values().sum();
        // A forked process may share all its parent's pages, so only what it has beyond them counts.
        let own_kib = |member: &Listed| {
            let parent = members.iter().find(|other| other.pid == member.parent);
            member.memory_kib.saturating_sub(parent.map_or(0, |parent| parent.memory_kib))
        };
        Measurement {
            cpu,
            memory_kib: members.iter().map(own_kib).sum(),
            processes: members.iter().filter(|member| member.state != 'Z').count(),
            // The state may be that of the first thread alone.
            is_awake: members.iter().any(Listed::is_awake) || cpu > before + WAKING,
        }
    }

    /// Kills the descendants that have left the program's group, if any descendant was ever seen.
    pub fn end_escapees(&self) {
        let members = (self.times.len() > 1).then(|| self.members()).flatten().unwrap_or_default();
        for pid in members.iter().filter_map(|member| Pid::from_raw(member.pid as i32)) {
            let _ = rustix::process::kill_process(pid, Signal::KILL);
        }
        // They are not our children, so only the list shows when they have given their memory back.
        let is_dying = |it: &Listed| it.state != 'Z' && members.iter().any(|own| own.pid == it.pid);
        let deadline = Instant::now() + DYING;
        while !members.is_empty()
            && Instant::now() < deadline
            && everyone().is_some_and(|everyone| everyone.iter().any(is_dying))
        {
            std::thread::yield_now();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lines_of_either_system_are_read() {
        let linux = Listed::parse("  12     1    12 R  2048 1-00:01:02").unwrap();
        let cpu = Duration::from_secs(86_462);
        assert_eq!(
            linux,
            Listed { pid: 12, parent: 1, group: 12, state: 'R', memory_kib: 2048, cpu }
        );
        let mac = Listed::parse("13 12 12 Ss+ 64   2:03.25").unwrap();
        assert_eq!((mac.is_awake(), mac.cpu), (false, Duration::from_millis(123_250)));
        assert_eq!(Listed::parse("PID PPID PGID S RSS TIME"), None);
    }

    #[test]
    fn a_family_reaches_those_who_left_the_group() {
        let lines = [
            "7 6 7 S 1 0:00",
            "6 5 6 S 1 0:00",
            "5 1 5 S 1 0:00",
            "8 1 5 S 1 0:00",
            "9 1 9 S 1 0:00",
        ];
        let members =
            family(lines.iter().flat_map(|line| Listed::parse(line)).collect(), |it| it.group == 5);
        assert_eq!(Vec::from_iter(members.iter().map(|it| it.pid)), [5, 8, 6, 7]);
    }
}
