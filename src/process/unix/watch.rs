//! Watches one run: passes its output on, samples what it uses, and stops it at a limit.

use std::io::{self, PipeReader, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal};

use super::backend::{Backend, Measurement, max_processes};
use super::family::{self, ChildEvents, Meter, Reaped};
use super::footprint::Footprint;
use super::wire::{self, Reply};
use super::{kernel, procfs};
use crate::process::job::{Ending, Excess, Finished, Limits, Usage};

/// A sample that comes this many times as late as it should was itself held up, and says nothing
/// about the time between.
const LATE_SAMPLE: u32 = 5;

/// What a helper keeps from run to run, for watching them.
pub struct Surroundings {
    /// Becomes readable if caseforge calls the run off.
    pub tool: UnixStream,
    pub child_events: ChildEvents,
    pub buffer: Vec<u8>,
}

pub struct Watch<'a> {
    pid: Pid,
    limits: Limits,
    /// Standard output and standard error, and whether each is still open.
    pipes: &'a [PipeReader; 2],
    open: [bool; 2],
    around: &'a mut Surroundings,
    /// What a server had used before this run.
    cpu_before: Duration,
    started: Instant,
    last_sample: Instant,
    /// The helper that runs the interactor.
    partner: Option<u32>,
    /// For how long no thread had anything to do.
    asleep: Duration,
    reaped: Reaped,
    meter: Meter,
    /// The most that any sample showed.
    sampled: Usage,
    output_bytes: u64,
    stderr: Vec<u8>,
}

impl<'a> Watch<'a> {
    pub fn new(
        pid: Pid,
        limits: Limits,
        pipes: &'a [PipeReader; 2],
        around: &'a mut Surroundings,
    ) -> Self {
        let started = Instant::now();
        Self {
            pid,
            limits,
            pipes,
            open: [true; 2],
            around,
            cpu_before: Duration::ZERO,
            started,
            last_sample: started,
            partner: None,
            asleep: Duration::ZERO,
            reaped: Reaped::of(pid),
            sampled: Usage::default(),
            meter: Meter::new(pid),
            output_bytes: 0,
            stderr: Vec::new(),
        }
    }

    /// The run ends when the program does, not at the end of its output, which a child that it
    /// left behind may hold open.
    pub fn until_it_ends(
        mut self,
        partner: Option<u32>,
        helper: &Footprint,
        replies: &mut impl Write,
    ) -> io::Result<Finished> {
        self.partner = partner;
        let excess = self.follow(None, replies);
        let wall = self.started.elapsed();
        if self.reaped.ending.is_none() {
            self.meter.end_escapees();
            // Until it is reaped, the program keeps its group's number from being reused.
            let _ = rustix::process::kill_process_group(self.pid, Signal::KILL);
        }
        self.reaped.end_all();
        let ending = excess?
            .or(self.drain(replies)?)
            .map(Ending::Stopped)
            .or(self.reaped.ending)
            .ok_or_else(|| io::Error::other("the program's exit was lost"))?;
        // The kernel starts a child's peak at its parent's. Under that, the pages that the program
        // touched are the better measure.
        let peak_kib = match helper.could_explain(self.reaped.memory_kib) {
            true => self.reaped.memory_kib.min(self.reaped.touched_kib),
            false => self.reaped.memory_kib,
        };
        let usage = Usage {
            input_bytes: 0,
            cpu: self.reaped.cpu.max(self.sampled.cpu),
            wall,
            memory_kib: peak_kib.max(self.sampled.memory_kib),
        };
        Ok(Finished { ending, usage, stderr: self.stderr })
    }

    /// Watches a server until it reports, ends or passes a limit, and leaves it as it is. Gives the
    /// limit, what the samples showed, and standard error.
    pub fn until_report(
        mut self,
        reports: &PipeReader,
        cpu_before: Duration,
        replies: &mut impl Write,
    ) -> io::Result<(Option<Excess>, Usage, Vec<u8>)> {
        self.cpu_before = cpu_before;
        let excess = self.follow(Some(reports), replies)?.or(self.drain(replies)?);
        if excess.is_none() && waiting_bytes(reports) == 0 {
            return Err(io::Error::other("the server ended"));
        }
        Ok((excess, Usage { wall: self.started.elapsed(), ..self.sampled }, self.stderr))
    }

    /// Waits a while for a traced program to stop. Fails if it has passed a limit, or is called off.
    pub fn until_traced_stop(&mut self) -> io::Result<()> {
        let (child, tool) = (self.around.child_events.as_fd(), self.around.tool.as_fd());
        let every = Backend::current().sample_every();
        let [child, tool] = wait_for_any([Some(child), Some(tool)], every)?;
        let is_due = self.last_sample.elapsed() >= every;
        if is_due {
            self.last_sample = Instant::now();
        }
        if child {
            self.around.child_events.clear();
        }
        // The usual sample reaps, and so would take the report of a stop for the program's end.
        let is_over = || {
            let cpu = kernel::own_cpu(self.pid).unwrap_or_default();
            cpu > self.limits.cpu
                || self.started.elapsed() > self.limits.wall
                || procfs::resident_kib(self.pid) > self.limits.memory_kib
        };
        match tool || (is_due && is_over()) {
            true => Err(io::Error::other("it did not get as far as its input")),
            false => Ok(()),
        }
    }

    /// Passes output on until the program ends, passes a limit or writes to `reports`.
    fn follow(
        &mut self,
        reports: Option<&PipeReader>,
        replies: &mut impl Write,
    ) -> io::Result<Option<Excess>> {
        while self.reaped.ending.is_none() {
            let [stdout, stderr] = [0, 1].map(|at| self.open[at].then(|| self.pipes[at].as_fd()));
            let (child, tool) = (self.around.child_events.as_fd(), self.around.tool.as_fd());
            let next_sample = self.last_sample + Backend::current().sample_every();
            let [stdout, stderr, child, tool, report] = wait_for_any(
                [stdout, stderr, Some(child), Some(tool), reports.map(AsFd::as_fd)],
                next_sample.saturating_duration_since(Instant::now()),
            )?;
            if tool {
                return Err(io::Error::other("the run was called off"));
            }
            for stream in (0..2).filter(|&at| [stdout, stderr][at]) {
                self.open[stream] = self.pass_on(stream, replies)?;
            }
            if report || (child && self.around.child_events.has_ended(self.pid)) {
                break;
            } else if self.output_bytes > self.limits.output_bytes {
                return Ok(Some(Excess::Output));
            } else if Instant::now() >= next_sample
                && let Some(excess) = self.sample()?
            {
                return Ok(Some(excess));
            }
        }
        Ok(None)
    }

    /// Passes on what is left in the pipes.
    fn drain(&mut self, replies: &mut impl Write) -> io::Result<Option<Excess>> {
        for stream in 0..2 {
            // Someone may still be writing, so only what is there now is read.
            for _ in 0..waiting_bytes(&self.pipes[stream]).div_ceil(self.around.buffer.len()) {
                self.pass_on(stream, replies)?;
            }
        }
        self.stderr.drain(..self.stderr.len().saturating_sub(self.limits.stderr_bytes as usize));
        Ok((self.output_bytes > self.limits.output_bytes).then_some(Excess::Output))
    }

    /// Reads once from standard output (0) or standard error (1). Gives whether there may be more.
    fn pass_on(&mut self, stream: usize, replies: &mut impl Write) -> io::Result<bool> {
        let (mut pipe, buffer) = (&self.pipes[stream], &mut self.around.buffer);
        let length = pipe.read(buffer)?;
        let chunk = &buffer[..length];
        if stream == 0 {
            // A program that has filled its pipe once will again, so spare it the waiting.
            if self.output_bytes == 0 && length == buffer.len() {
                kernel::enlarge_pipe(pipe);
            }
            self.output_bytes += length as u64;
            wire::send(replies, &Reply::Output { length })?;
            replies.write_all(chunk)?;
        } else {
            let kept = self.limits.stderr_bytes as usize;
            self.stderr.drain(..self.stderr.len().saturating_sub(kept));
            self.stderr.extend_from_slice(&chunk[length.saturating_sub(kept)..]);
        }
        Ok(length > 0)
    }

    fn sample(&mut self) -> io::Result<Option<Excess>> {
        let Measurement { cpu, memory_kib, processes, is_awake } =
            self.meter.read(&mut self.reaped);
        self.sampled.cpu = self.sampled.cpu.max(cpu.saturating_sub(self.cpu_before));
        self.sampled.memory_kib = self.sampled.memory_kib.max(memory_kib);
        // Sleep is counted, and not the wait for a core, which the kernel forgets with each thread
        // that ends.
        let now = Instant::now();
        let interval = now - std::mem::replace(&mut self.last_sample, now);
        if !is_awake && !self.partner.is_some_and(family::has_child_at_work) {
            self.asleep += interval.min(LATE_SAMPLE * Backend::current().sample_every());
        }
        let usage = Usage { wall: now - self.started, ..self.sampled };
        self.limits.excess(&usage, self.asleep, processes > max_processes())
    }
}

/// Waits until one of them can be read or has been closed, and gives which.
fn wait_for_any<const N: usize>(
    sources: [Option<BorrowedFd>; N],
    longest: Duration,
) -> io::Result<[bool; N]> {
    let mut polled: Vec<PollFd> =
        sources.iter().flatten().map(|source| PollFd::new(source, PollFlags::IN)).collect();
    match poll(&mut polled, Some(&Timespec::try_from(longest).map_err(io::Error::other)?)) {
        Ok(_) | Err(rustix::io::Errno::INTR) => {}
        Err(error) => return Err(error.into()),
    }
    let mut events = polled.iter().map(|source| !source.revents().is_empty());
    Ok(sources.map(|source| source.and_then(|_| events.next()).unwrap_or(false)))
}

fn waiting_bytes(pipe: &PipeReader) -> usize {
    rustix::io::ioctl_fionread(pipe).unwrap_or(0) as usize
}
