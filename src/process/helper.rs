//! The helper process: takes jobs from a socket, one at a time, until the socket closes.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitCode};
use std::time::Duration;

use rustix::fs::{MemfdFlags, SealFlags};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::footprint::Footprint;
use super::watch::{SAMPLE_EVERY, Watch};
use super::wire::{self, Request};
use super::{Confinement, Usage, confine, family, files};

/// The first argument that makes the binary a helper. It is no part of the command line.
pub(super) const ARGUMENT: &str = "--internal-helper";

/// The largest file that a program may write in its scratch folder.
const MAX_FILE_BYTES: u64 = 1 << 30;

/// Serves as a helper, if that is what this process was started as.
pub fn serve_if_asked() -> Option<ExitCode> {
    let mut arguments = std::env::args_os().skip(1);
    arguments.next().filter(|first| first == ARGUMENT)?;
    let confinement =
        if arguments.next().is_some() { Confinement::Scratch } else { Confinement::None };
    // There is nobody to tell: the tool sees the socket close, and says so.
    Some(serve(confinement).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS))
}

fn serve(confinement: Confinement) -> io::Result<()> {
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let scratch = std::env::current_dir()?;
    let scratch_handle = File::open(&scratch)?;
    family::adopt_orphans()?;
    set_limit(Resource::Core, 0)?;
    set_limit(Resource::Fsize, MAX_FILE_BYTES)?;
    let footprint = Footprint::survey();
    if confinement == Confinement::Scratch {
        confine::restrict_to(&scratch)?;
    }
    footprint.shed();
    let (mut requests, mut replies) = (BufReader::new(&socket), BufWriter::new(&socket));
    let mut buffer = vec![0; 64 * 1024];
    let served = loop {
        let Ok(request) = wire::receive_job(&mut requests) else { break Ok(()) };
        let mut input = receive_input(&mut requests, request.input_bytes)?;
        let result = start(&request, input.try_clone()?).and_then(|(child, stdout, stderr)| {
            let watch = Watch::new(&child, request.limits)?;
            let (ending, usage, stderr) =
                watch.until_it_ends(stdout, stderr, &socket, &mut replies, &mut buffer)?;
            Ok((ending, Usage { input_bytes: input.stream_position()?, ..usage }, stderr))
        });
        drop(input);
        if result.is_err() {
            family::end_strays();
        }
        let was_sampled = result.as_ref().is_ok_and(|(_, usage, _)| usage.wall >= SAMPLE_EVERY);
        // The tool works on the result while the folder is being emptied for the next run.
        let sent = wire::send_result(&mut replies, result);
        if let Err(error) = sent.and(files::empty_folder(&scratch_handle, &scratch)) {
            break Err(error);
        }
        // Sampling touches more code, and a run that long does not notice the cost of shedding.
        if was_sampled {
            footprint.shed();
        }
    };
    // Landlock forbids this, so a confined helper leaves its empty folder to the tool.
    let _ = std::fs::remove_dir(&scratch);
    served
}

/// A sealed file and not a pipe, since some programs map their input or ask for its size.
fn receive_input(requests: &mut impl Read, length: u64) -> io::Result<File> {
    let mut file = File::from(rustix::fs::memfd_create(
        "input",
        MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING,
    )?);
    let mut chunk = [0; 32 * 1024];
    let mut left = length as usize;
    while left > 0 {
        let chunk = &mut chunk[..left.min(32 * 1024)];
        requests.read_exact(chunk)?;
        io::Write::write_all(&mut file, chunk)?;
        left -= chunk.len();
    }
    file.rewind()?;
    rustix::fs::fcntl_add_seals(&file, SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK)?;
    Ok(file)
}

fn start(request: &Request, input: File) -> io::Result<(Child, io::PipeReader, io::PipeReader)> {
    // "Unlimited" would leave a thread only 2 MB of stack; this gives each the whole allowance.
    set_limit(Resource::Stack, request.limits.memory_kib * 1024)?;
    let ((stdout, stdout_end), (stderr, stderr_end)) = (io::pipe()?, io::pipe()?);
    let stderr_end =
        if request.limits.merges_stderr { stdout_end.try_clone()? } else { stderr_end };
    let mut command = Command::new(&request.command[0]);
    command
        .args(&request.command[1..])
        .stdin(input)
        .stdout(stdout_end)
        .stderr(stderr_end)
        .process_group(0);
    // A file that was just written stays busy while some other process's fork still holds it open.
    for _ in 0..100 {
        match command.spawn() {
            Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => {
                std::thread::sleep(Duration::from_millis(10))
            }
            spawned => return Ok((spawned?, stdout, stderr)),
        }
    }
    Err(io::ErrorKind::ExecutableFileBusy.into())
}

/// Sets a soft limit, as far as the hard one allows, for this process and so for its children.
fn set_limit(resource: Resource, wanted: u64) -> io::Result<()> {
    let limit = getrlimit(resource);
    let current = Some(limit.maximum.map_or(wanted, |most| most.min(wanted)));
    if current != limit.current {
        setrlimit(resource, Rlimit { current, ..limit })?;
    }
    Ok(())
}
