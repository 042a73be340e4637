//! A helper's side of a warm start: a server that stays alive and runs one program for each input.
//!
//! The server keeps the same standard streams for life. Its input is a file that the helper fills
//! anew before each run. It has two more pipes, whose numbers are a loader's last two arguments. A
//! byte on the first orders a run, and is followed by that run's own arguments, each after a zero
//! byte. On the second it writes a [`Report`] when it is ready and after each run. A server that
//! passes a limit is killed, like any program.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Seek, Write};
use std::os::fd::{AsFd, AsRawFd};
use std::time::Duration;

use rustix::io::FdFlags;
use rustix::process::Pid;

use super::family::{self, Reaped};
use super::launch::{self, InputFile};
use super::watch::{Surroundings, Watch};
use super::wire::Request;
use super::{kernel, procfs, signals};
use crate::process::job::{Ending, Finished, Limits, ServerKind};

/// Loading a program's libraries may take longer than a run may.
const START_UP: Duration = Duration::from_secs(20);
/// The forks of a snapshot all have the same addresses, and any seed that it has drawn. So it is
/// taken anew after so many runs, once they have cost so many times as much as that does.
const RENEWAL_RUNS: usize = 100;
const RENEWAL_COST_RATIO: u32 = 30;
/// A pipe takes so much in one piece.
const LONGEST_ORDER: usize = 4096;

/// Six numbers of 64 bits, in the machine's byte order: the status as `wait` gives it; then, for a
/// process that was forked for the run, seconds and microseconds of user time, the same of system
/// time, and peak KiB.
type Report = [[u8; 8]; 6];

pub struct Server {
    pid: Pid,
    kind: ServerKind,
    runs: usize,
    /// For writing, and as the server has it.
    input: [File; 2],
    output: [PipeReader; 2],
    orders: PipeWriter,
    reports: PipeReader,
    /// The CPU time that it took to get ready, which a cold start would spend on each run.
    start_up: Duration,
    /// The CPU time of all the processes that it has forked.
    forked: Duration,
}

impl Server {
    /// The first input is taken before anything else, since it is waiting on caseforge's socket.
    pub fn start(
        request: &Request,
        kind: ServerKind,
        file: InputFile,
        first_input: &mut impl Read,
        around: &mut Surroundings,
    ) -> io::Result<Self> {
        let mut input = file.for_reuse()?;
        launch::copy(first_input, &mut input[0], &mut around.buffer)?;
        let ((orders_end, orders), (reports, reports_end)) = (io::pipe()?, io::pipe()?);
        for end in [orders_end.as_fd(), reports_end.as_fd()] {
            rustix::io::fcntl_setfd(end, FdFlags::empty())?;
        }
        let pipes = [orders_end.as_raw_fd(), reports_end.as_raw_fd()];
        let numbers = pipes.map(|pipe| OsString::from(pipe.to_string()));
        let told = if kind == ServerKind::Loader { &numbers[..] } else { &[] };
        let (pid, output) = launch::start(request, told, input[1].try_clone()?, None)?;
        drop((orders_end, reports_end));
        if kind != ServerKind::Loader {
            let mut watch = Watch::new(pid, request.limits, &output, around);
            kernel::take_snapshot(pid, kind, pipes, || watch.until_traced_stop())?;
        }
        let (zero, runs) = (Duration::ZERO, 0);
        let mut server =
            Self { pid, kind, runs, input, output, orders, reports, start_up: zero, forked: zero };
        let limits = Limits { cpu: START_UP, wall: START_UP, ..request.limits };
        let ready = server.await_report(limits, zero, around, &mut io::sink())?;
        server.start_up = ready.usage.cpu;
        (ready.ending == Ending::Exited(0)).then_some(server).ok_or_else(gave_up)
    }

    pub fn load(&mut self, input: &mut impl Read, buffer: &mut [u8]) -> io::Result<()> {
        let [writer, reader] = &mut self.input;
        writer.set_len(0)?;
        writer.rewind()?;
        launch::copy(input, writer, buffer).and_then(|()| reader.rewind())
    }

    /// After an error, or a run that was stopped, the server is of no more use.
    pub fn run(
        &mut self,
        request: &Request,
        around: &mut Surroundings,
        replies: &mut impl Write,
    ) -> io::Result<Finished> {
        let arguments = request.run_arguments.iter().map(|word| word.as_encoded_bytes());
        let order = Vec::from_iter([&b"!"[..]].into_iter().chain(arguments)).join(&0);
        if order.len() > LONGEST_ORDER {
            return Err(gave_up());
        }
        let before = self.cpu()?;
        self.runs += 1;
        self.orders.write_all(&order)?;
        let limits = match self.kind {
            ServerKind::Loader => request.limits,
            _ => Limits { cpu: request.limits.cpu.saturating_sub(self.start_up), ..request.limits },
        };
        let mut run = self.await_report(limits, before, around, replies)?;
        run.usage.cpu += self.start_up;
        // A JVM opens the input anew for each run, so there is no telling how far it read.
        run.usage.input_bytes = self.input[0].stream_position()?;
        Ok(run)
    }

    pub fn is_due_for_renewal(&self) -> bool {
        self.kind != ServerKind::Loader
            && self.runs >= RENEWAL_RUNS
            && self.forked >= RENEWAL_COST_RATIO * self.start_up
    }

    fn cpu(&self) -> io::Result<Duration> {
        Ok(kernel::own_cpu(self.pid)? + self.forked)
    }

    fn await_report(
        &mut self,
        limits: Limits,
        cpu_before: Duration,
        around: &mut Surroundings,
        replies: &mut impl Write,
    ) -> io::Result<Finished> {
        let watch = Watch::new(self.pid, limits, &self.output, around);
        let (excess, mut usage, stderr) = watch.until_report(&self.reports, cpu_before, replies)?;
        if let Some(excess) = excess {
            return Ok(Finished { ending: Ending::Stopped(excess), usage, stderr });
        }
        let mut report = Report::default();
        self.reports.read_exact(report.as_flattened_mut())?;
        let [status, user_seconds, user_micros, system_seconds, system_micros, memory_kib] =
            report.map(u64::from_ne_bytes);
        // What a run left running would be there for the next one.
        Reaped::default().collect();
        if family::children().is_none_or(|children| children.len() != 1) {
            return Err(gave_up());
        }
        self.forked += Duration::from_secs(user_seconds + system_seconds)
            + Duration::from_micros(user_micros + system_micros);
        usage.cpu = self.cpu()?.saturating_sub(cpu_before);
        usage.memory_kib = usage.memory_kib.max(memory_kib).max(procfs::resident_kib(self.pid));
        Ok(Finished { ending: signals::ending_of_status(status as i32), usage, stderr })
    }
}

fn gave_up() -> io::Error {
    io::Error::other("it cannot run warm")
}
