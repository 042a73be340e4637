//! A helper's side of a warm start: a server that stays alive and runs one program for each input.
//!
//! The server keeps the same standard streams for life. Its input is a file that the helper fills
//! anew before each run. Its last two arguments are the numbers of two pipes. A byte on the first
//! orders a run. On the second it writes a line when it is ready and after each run: the exit code,
//! or minus the signal, then the microseconds of CPU time and the peak KiB of the process that it
//! forked for the run, if it did. A server that passes a limit is killed, like any program.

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
use crate::process::job::{Ending, Finished, Limits};

/// Loading a program's libraries may take longer than a run may.
const START_UP: Duration = Duration::from_secs(20);

pub struct Server {
    pid: Pid,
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
        file: InputFile,
        first_input: &mut impl Read,
        around: &mut Surroundings,
    ) -> io::Result<Self> {
        let mut input = file.for_reuse()?;
        launch::copy(first_input, &mut input[0], &mut around.buffer)?;
        let ((orders_end, orders), (reports, reports_end)) = (io::pipe()?, io::pipe()?);
        let mut pipes = Vec::new();
        for end in [orders_end.as_fd(), reports_end.as_fd()] {
            rustix::io::fcntl_setfd(end, FdFlags::empty())?;
            pipes.push(OsString::from(end.as_raw_fd().to_string()));
        }
        let (pid, output) = launch::start(request, &pipes, input[1].try_clone()?, None)?;
        drop((orders_end, reports_end));
        let zero = Duration::ZERO;
        let mut server = Self { pid, input, output, orders, reports, start_up: zero, forked: zero };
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
        limits: Limits,
        around: &mut Surroundings,
        replies: &mut impl Write,
    ) -> io::Result<Finished> {
        let before = self.cpu()?;
        self.orders.write_all(b"!")?;
        let mut run = self.await_report(limits, before, around, replies)?;
        run.usage.cpu += self.start_up;
        // A JVM opens the input anew for each run, so there is no telling how far it read.
        run.usage.input_bytes = self.input[0].stream_position()?;
        Ok(run)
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
        let mut line = [0; 64];
        let length = self.reports.read(&mut line)?;
        let line = String::from_utf8_lossy(&line[..length]);
        let numbers: Vec<i64> = line.split_whitespace().flat_map(str::parse).collect();
        let [status, micros, memory_kib] = numbers[..] else { return Err(gave_up()) };
        // What a run left running would be there for the next one.
        Reaped::default().collect();
        if family::children().is_none_or(|children| children.len() != 1) {
            return Err(gave_up());
        }
        self.forked += Duration::from_micros(micros as u64);
        usage.cpu = self.cpu()?.saturating_sub(cpu_before);
        usage.memory_kib =
            usage.memory_kib.max(memory_kib as u64).max(procfs::resident_kib(self.pid));
        let ending = match status as i32 {
            signal @ ..0 => signals::ending(-signal),
            code => Ending::Exited(code),
        };
        Ok(Finished { ending, usage, stderr })
    }
}

fn gave_up() -> io::Error {
    io::Error::other("it cannot run warm")
}
