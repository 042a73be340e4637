//! What the tool and a helper say to each other: little-endian numbers and counted bytes.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::PathBuf;
use std::time::Duration;

use super::confine::{Confinement, Party};
use super::job::{Ending, Excess, Job, Limits, Usage};

const EXCESSES: [Excess; 5] =
    [Excess::Cpu, Excess::Wall, Excess::Memory, Excess::Output, Excess::Processes];

const OUTPUT: u64 = 0;
const FINISHED: u64 = 1;
const FAILED: u64 = 2;

/// A job as a helper receives it. The input follows, and is never held in the helper's memory.
pub(super) struct Request {
    pub command: Vec<OsString>,
    pub variables: Vec<(OsString, OsString)>,
    pub folder: Option<PathBuf>,
    pub linked: Vec<PathBuf>,
    pub limits: Limits,
    /// Whether the command is a server's, which is started once and then kept.
    pub is_warm: bool,
    /// Whether its input and output come by the other socket.
    pub has_streams: bool,
    pub partner: Option<u32>,
    pub input_bytes: u64,
}

pub(super) struct Finished {
    pub ending: Ending,
    pub usage: Usage,
    pub stderr: Vec<u8>,
}

pub(super) enum Reply {
    /// The buffer holds more of the program's output.
    Output,
    Finished(Finished),
    /// The program could not be run.
    Failed(String),
}

fn put(out: &mut impl Write, numbers: &[u64]) -> io::Result<()> {
    numbers.iter().try_for_each(|number| out.write_all(&number.to_le_bytes()))
}

fn put_bytes(out: &mut impl Write, bytes: &[u8]) -> io::Result<()> {
    put(out, &[bytes.len() as u64])?;
    out.write_all(bytes)
}

fn get(from: &mut impl Read) -> io::Result<u64> {
    let mut bytes = [0; 8];
    from.read_exact(&mut bytes)?;
    Ok(u64::from_le_bytes(bytes))
}

fn fill(from: &mut impl Read, buffer: &mut Vec<u8>) -> io::Result<()> {
    buffer.resize(get(from)? as usize, 0);
    from.read_exact(buffer)
}

fn get_bytes(from: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    fill(from, &mut bytes).map(|()| bytes)
}

fn get_word(from: &mut impl Read) -> io::Result<OsString> {
    get_bytes(from).map(OsString::from_vec)
}

fn put_paths(out: &mut impl Write, paths: &[PathBuf]) -> io::Result<()> {
    put(out, &[paths.len() as u64])?;
    paths.iter().try_for_each(|path| put_bytes(out, path.as_os_str().as_bytes()))
}

fn get_paths(from: &mut impl Read) -> io::Result<Vec<PathBuf>> {
    (0..get(from)?).map(|_| get_word(from).map(PathBuf::from)).collect()
}

fn micros(duration: Duration) -> u64 {
    duration.as_micros() as u64
}

fn get_duration(from: &mut impl Read) -> io::Result<Duration> {
    get(from).map(Duration::from_micros)
}

/// The first thing that a helper is told.
pub(super) fn send_confinement(out: &mut impl Write, confinement: &Confinement) -> io::Result<()> {
    let Confinement { party, writable, readable, listable, has_shared_memory } = confinement;
    put(out, &[(*party == Party::Tool).into(), (*has_shared_memory).into()])?;
    [writable, readable, listable].into_iter().try_for_each(|paths| put_paths(out, paths))?;
    out.flush()
}

pub(super) fn receive_confinement(from: &mut impl Read) -> io::Result<Confinement> {
    Ok(Confinement {
        party: if get(from)? != 0 { Party::Tool } else { Party::Solution },
        has_shared_memory: get(from)? != 0,
        writable: get_paths(from)?,
        readable: get_paths(from)?,
        listable: get_paths(from)?,
    })
}

pub(super) fn send_job(out: &mut impl Write, job: &Job, is_warm: bool) -> io::Result<()> {
    let Limits { cpu, wall, memory_kib, stack_kib, output_bytes, stderr_bytes, merges_stderr } =
        job.limits;
    put(
        out,
        &[
            micros(cpu),
            micros(wall),
            memory_kib,
            stack_kib,
            output_bytes,
            stderr_bytes,
            merges_stderr.into(),
            is_warm.into(),
            job.streams.is_some().into(),
            job.streams.and_then(|streams| streams.partner).unwrap_or(0).into(),
            job.command.len() as u64,
        ],
    )?;
    job.command.iter().try_for_each(|word| put_bytes(out, word.as_bytes()))?;
    put(out, &[job.variables.len() as u64])?;
    for (name, value) in job.variables {
        put_bytes(out, name.as_bytes())?;
        put_bytes(out, value.as_bytes())?;
    }
    put_bytes(out, job.folder.map_or(&[], |folder| folder.as_os_str().as_bytes()))?;
    put_paths(out, job.linked)?;
    put_bytes(out, job.stdin)?;
    out.flush()
}

pub(super) fn receive_job(from: &mut impl Read) -> io::Result<Request> {
    let limits = Limits {
        cpu: get_duration(from)?,
        wall: get_duration(from)?,
        memory_kib: get(from)?,
        stack_kib: get(from)?,
        output_bytes: get(from)?,
        stderr_bytes: get(from)?,
        merges_stderr: get(from)? != 0,
    };
    let is_warm = get(from)? != 0;
    let has_streams = get(from)? != 0;
    let partner = Some(get(from)? as u32).filter(|&helper| helper != 0);
    let command = (0..get(from)?).map(|_| get_word(from)).collect::<io::Result<_>>()?;
    let variables = (0..get(from)?)
        .map(|_| Ok((get_word(from)?, get_word(from)?)))
        .collect::<io::Result<_>>()?;
    let folder = Some(get_word(from)?).filter(|folder| !folder.is_empty()).map(PathBuf::from);
    Ok(Request {
        command,
        variables,
        folder,
        linked: get_paths(from)?,
        limits,
        is_warm,
        has_streams,
        partner,
        input_bytes: get(from)?,
    })
}

pub(super) fn send_output(out: &mut impl Write, chunk: &[u8]) -> io::Result<()> {
    put(out, &[OUTPUT])?;
    put_bytes(out, chunk)
}

pub(super) fn send_result(out: &mut impl Write, result: io::Result<Finished>) -> io::Result<()> {
    match result {
        Ok(Finished { ending, usage, stderr }) => {
            let [kind, detail] = match ending {
                Ending::Exited(code) => [0, code as u64],
                Ending::Signalled(signal) => [1, signal as u64],
                Ending::Stopped(excess) => [2, excess as u64],
            };
            put(
                out,
                &[
                    FINISHED,
                    kind,
                    detail,
                    micros(usage.cpu),
                    micros(usage.wall),
                    usage.memory_kib,
                    usage.input_bytes,
                ],
            )?;
            put_bytes(out, &stderr)?;
        }
        Err(error) => {
            put(out, &[FAILED])?;
            put_bytes(out, error.to_string().as_bytes())?;
        }
    }
    out.flush()
}

pub(super) fn receive_reply(from: &mut impl Read, chunk: &mut Vec<u8>) -> io::Result<Reply> {
    Ok(match get(from)? {
        OUTPUT => fill(from, chunk).map(|()| Reply::Output)?,
        FINISHED => {
            let ending = match (get(from)?, get(from)?) {
                (0, code) => Ending::Exited(code as i32),
                (1, signal) => Ending::Signalled(signal as i32),
                (_, excess) => Ending::Stopped(EXCESSES[excess as usize % EXCESSES.len()]),
            };
            let usage = Usage {
                cpu: get_duration(from)?,
                wall: get_duration(from)?,
                memory_kib: get(from)?,
                input_bytes: get(from)?,
            };
            Reply::Finished(Finished { ending, usage, stderr: get_bytes(from)? })
        }
        _ => Reply::Failed(String::from_utf8_lossy(&get_bytes(from)?).into_owned()),
    })
}
