//! The tool's side of the helpers: one for each run that is going on, kept for the next.

use std::borrow::Cow;
use std::ffi::OsString;
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, PoisonError, RwLock};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rustix::process::Pid;

use super::backend::Backend;
use super::confine::{self, Confinement};
use super::files::TempFolder;
use super::job::{Ending, Excess, Job, Run};
use super::machine::{self, MachineFault};
use super::wire::{self, Finished, Reply};
use super::{environment, family, helper, interrupt, streams};
use crate::parallel::lock;

/// How often a wait for a helper looks up to see whether the user has interrupted.
const PATIENCE: Duration = Duration::from_millis(50);

/// Servers are kept for this many programs: a contender, the reference and a validator, and one more.
const WARM_PROGRAMS: usize = 4;

/// So many helpers are kept idle, and more where more runs go on at once.
const SPARE_HELPERS: usize = 16;

#[derive(Default)]
pub struct Pool {
    /// The one that was used last comes last.
    idle: Mutex<Vec<Helper>>,
    /// Held for reading by ordinary runs, and for writing by one that must be alone.
    floor: RwLock<()>,
    started: AtomicUsize,
    finished: AtomicUsize,
    most_at_once: AtomicUsize,
}

impl Pool {
    pub fn run<'a>(&self, job: &Job<'_, 'a>) -> Result<Run<'a>> {
        let _shared = self.share_floor();
        self.dispatch(job)
    }

    /// Held across both runs of a pair: if each took it, one that waits to be alone could come
    /// between them, and all three would wait for ever.
    pub(super) fn share_floor(&self) -> impl Sized {
        self.floor.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for the other runs to end, and holds new ones back.
    pub fn run_alone<'a>(&self, job: &Job<'_, 'a>) -> Result<Run<'a>> {
        let _alone = self.floor.write().unwrap_or_else(PoisonError::into_inner);
        self.dispatch(job)
    }

    /// Has a server run the job's input; the job's command is the server's. Gives `None` if the
    /// server gave up, or if the result says too little about a cold run.
    pub fn run_warm<'a>(&self, job: &Job<'_, 'a>) -> Result<Option<Run<'a>>> {
        // A server's runs are told apart by readings that only Linux gives.
        if Backend::current() == Backend::Portable {
            return Ok(None);
        }
        let _shared = self.share_floor();
        let server = Some((job.command.to_vec(), job.limits.stack_kib));
        let mut helper = self.take(Purpose { confinement: job.confinement.clone(), server })?;
        // If the machine is at fault, the cold run will say so.
        let Ok(Ok(run)) = self.hand_over(job, &mut helper)? else { return Ok(None) };
        self.keep(helper);
        // Warm code is no slower than cold, so running out of time is clear enough.
        let is_clear =
            run.ending == Ending::Stopped(Excess::Cpu) || !job.limits.are_near(&run.usage);
        Ok(is_clear.then_some(run))
    }

    fn dispatch<'a>(&self, job: &Job<'_, 'a>) -> Result<Run<'a>> {
        let run = self.run_on(self.helper_for(job.confinement)?, job)?;
        if confine::lacked_shared_memory(&run.stderr) {
            let wider = Confinement { has_shared_memory: true, ..(**job.confinement).clone() };
            return self.run_on(self.helper_for(&Arc::new(wider))?, job);
        }
        Ok(run)
    }

    /// A helper for a cold run.
    pub(super) fn helper_for(&self, confinement: &Arc<Confinement>) -> Result<Helper> {
        self.take(Purpose { confinement: confinement.clone(), server: None })
    }

    /// Runs a job cold, once. The caller has a share of the floor.
    pub(super) fn run_on<'a>(&self, mut helper: Helper, job: &Job<'_, 'a>) -> Result<Run<'a>> {
        let (program, party) = (job.command[0].display(), job.confinement.party);
        let cause = match self.hand_over(job, &mut helper)? {
            Ok(Ok(run)) => match machine::fault(&run, &job.limits, party, helper.scratch.path()) {
                Some(cause) => format!("{program} was run, but {cause}"),
                None => {
                    // A job in a folder of its own is a build, whose confinement no other has.
                    if job.folder.is_none() {
                        self.keep(helper);
                    }
                    return Ok(run);
                }
            },
            Ok(Err(cause)) if confine::shows_refusal(cause.as_bytes()) => {
                format!("cannot run {program}: {cause}; {}", confine::confinement_hint(party))
            }
            Ok(Err(cause)) => format!("cannot run {program}: {cause}"),
            Err(_) => {
                format!(
                    "a helper process of caseforge was killed or stopped while running {program}"
                )
            }
        };
        Err(MachineFault { cause }.into())
    }

    fn take(&self, purpose: Purpose) -> Result<Helper> {
        interrupt::check()?;
        let waiting = {
            let mut idle = lock(&self.idle);
            idle.iter().rposition(|helper| helper.purpose == purpose).map(|at| idle.remove(at))
        };
        waiting.map_or_else(
            || {
                self.end_old_helpers();
                Helper::start(purpose).context("cannot start a helper process")
            },
            Ok,
        )
    }

    fn hand_over<'a>(&self, job: &Job<'_, 'a>, helper: &mut Helper) -> Result<Answer<'a>> {
        let finished_before = self.finished.load(SeqCst);
        let started = self.started.fetch_add(1, SeqCst) + 1;
        self.most_at_once.fetch_max(started - finished_before, SeqCst);
        let mut answer = helper.run(job);
        if let Ok(Ok(run)) = &mut answer {
            run.had_company = self.started.load(SeqCst) - finished_before > 1;
        }
        self.finished.fetch_add(1, SeqCst);
        interrupt::check()?;
        Ok(answer)
    }

    fn keep(&self, helper: Helper) {
        lock(&self.idle).push(helper);
    }

    /// Each program has helpers of its own, a server holds a whole interpreter, and an audit may go
    /// through hundreds of programs.
    fn end_old_helpers(&self) {
        let mut idle = lock(&self.idle);
        let mut recent: Vec<Purpose> = Vec::new();
        for helper in idle.iter().rev().filter(|helper| helper.purpose.server.is_some()) {
            if recent.len() < WARM_PROGRAMS && !recent.contains(&helper.purpose) {
                recent.push(helper.purpose.clone());
            }
        }
        idle.retain(|helper| helper.purpose.server.is_none() || recent.contains(&helper.purpose));
        let most = SPARE_HELPERS + (WARM_PROGRAMS + 1) * self.most_at_once.load(SeqCst);
        let surplus = idle.len().saturating_sub(most);
        idle.drain(..surplus);
    }
}

/// The outer error is the helper's own failure; the inner one, why the program did not run.
type Answer<'a> = io::Result<Result<Run<'a>, String>>;

/// What cannot change in a helper's life.
#[derive(Clone, PartialEq)]
struct Purpose {
    confinement: Arc<Confinement>,
    /// The command of its server and the size of that one's stack, if it is for warm runs.
    server: Option<(Vec<OsString>, u64)>,
}

pub(super) struct Helper {
    purpose: Purpose,
    process: Child,
    socket: UnixStream,
    /// Carries only open pipes.
    side_socket: UnixStream,
    is_healthy: bool,
    scratch: TempFolder,
}

impl Helper {
    fn start(purpose: Purpose) -> io::Result<Self> {
        // If a helper is killed, what it was running comes here, and is ended when the tool ends.
        family::adopt_orphans();
        let scratch = TempFolder::new()?;
        let ((socket, far_end), (side_socket, far_side)) =
            (UnixStream::pair()?, UnixStream::pair()?);
        socket.set_read_timeout(Some(PATIENCE))?;
        socket.set_write_timeout(Some(PATIENCE))?;
        let mut command = Command::new(Backend::current().own_binary()?);
        command.arg0("caseforge").arg(helper::ARGUMENT);
        environment::set_for(command.current_dir(scratch.path()), scratch.path());
        // In a group of its own, a helper is spared by Ctrl-C, and can clean up when told to.
        command
            .stdin(OwnedFd::from(far_end))
            .stdout(OwnedFd::from(far_side))
            .stderr(Stdio::null())
            .process_group(0);
        let process = command.spawn()?;
        // It holds the far ends, which would keep a write to a dead helper from failing.
        drop(command);
        let helper = Self { purpose, process, socket, side_socket, is_healthy: true, scratch };
        wire::send_confinement(&mut BufWriter::new(helper.line()), &helper.purpose.confinement)?;
        Ok(helper)
    }

    pub fn id(&self) -> u32 {
        self.process.id()
    }

    fn line(&self) -> Line<'_> {
        Line { socket: &self.socket, helper: Pid::from_child(&self.process), stopped_since: None }
    }

    fn run<'a>(&mut self, job: &Job<'_, 'a>) -> Answer<'a> {
        self.is_healthy = false;
        if let Some(ends) = job.streams {
            let mut output = lock(ends.output);
            let open = output.as_ref().ok_or(io::ErrorKind::BrokenPipe)?;
            streams::send(&self.side_socket, [ends.input, open.as_fd()])?;
            output.take_if(|_| ends.gives_up_output);
        }
        wire::send_job(&mut BufWriter::new(self.line()), job, self.purpose.server.is_some())?;
        let (mut replies, mut chunk) = (BufReader::new(self.line()), Vec::new());
        let mut stdout = Cow::Borrowed(&job.expected[..0]);
        let outcome = loop {
            match wire::receive_reply(&mut replies, &mut chunk)? {
                Reply::Output => match stdout {
                    Cow::Borrowed(so_far) if job.expected[so_far.len()..].starts_with(&chunk) => {
                        stdout = Cow::Borrowed(&job.expected[..so_far.len() + chunk.len()])
                    }
                    _ => stdout.to_mut().extend_from_slice(&chunk),
                },
                Reply::Failed(cause) => break Err(cause),
                Reply::Finished(Finished { ending, usage, stderr }) => {
                    break Ok(Run { ending, usage, stdout, stderr, had_company: false });
                }
            }
        };
        self.is_healthy = true;
        Ok(outcome)
    }
}

impl Drop for Helper {
    fn drop(&mut self) {
        // A closed socket tells the helper to end its run and exit. One that cannot is killed.
        let _ = self.socket.shutdown(Shutdown::Both);
        let deadline = Instant::now() + 20 * PATIENCE;
        while !self.is_healthy && matches!(self.process.try_wait(), Ok(None)) {
            if Instant::now() > deadline {
                let _ = self.process.kill();
            }
            std::thread::sleep(PATIENCE / 25);
        }
        let _ = self.process.wait();
    }
}

/// The socket to a helper, given up on if the user interrupts or the helper has been stopped.
struct Line<'a> {
    socket: &'a UnixStream,
    helper: Pid,
    stopped_since: Option<Instant>,
}

impl Line<'_> {
    fn patiently(
        &mut self,
        mut transfer: impl FnMut(&UnixStream) -> io::Result<usize>,
    ) -> io::Result<usize> {
        loop {
            interrupt::check().map_err(io::Error::other)?;
            match transfer(self.socket) {
                Err(error)
                    if matches!(
                        error.kind(),
                        io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted
                    ) => {}
                done => return done,
            }
            self.stopped_since = family::is_stopped(self.helper)
                .then(|| self.stopped_since.unwrap_or_else(Instant::now));
            if self.stopped_since.is_some_and(|since| since.elapsed() > 20 * PATIENCE) {
                return Err(io::ErrorKind::TimedOut.into());
            }
        }
    }
}

impl Read for Line<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.patiently(|mut socket| socket.read(buffer))
    }
}

impl Write for Line<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.patiently(|mut socket| socket.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
