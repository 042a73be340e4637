//! Turns a program into its own fork server, at the moment when it first looks at its input.
//!
//! Up to then every run of it does the same: it is loaded, and may fill a sieve or a table. So it
//! is traced until its first system call that concerns the input or that others could notice. There
//! it is sent to a loop of ours, which speaks the protocol of `server.rs`. Each fork of that loop
//! goes back to make the call, and so runs the rest of the program.

use std::arch::global_asm;
use std::io;
use std::os::fd::RawFd;

use rustix::process::Pid;

use super::tracee::{Registers, Stop, Tracee};
use crate::process::job::ServerKind;

pub const TAKES_SNAPSHOTS: bool = true;
/// Each traced call costs about as much as a hundred others, so the snapshot is taken by this one.
const MOST_TRACED_CALLS: usize = 20_000;
const SYSCALL_INSTRUCTION_BYTES: u64 = 2;
/// The room that the loop is padded to. Its three words of data follow.
const LOOP_WORDS: usize = 32;

// The loop leaves each register that a system call keeps as it found it, and the 128 bytes below
// the stack pointer, which belong to the program. A report is the status from `wait4`, and the start
// of the usage that it writes after that.
global_asm!(
    ".pushsection .rodata",
    ".balign 8",
    ".globl caseforge_fork_loop",
    ".hidden caseforge_fork_loop",
    "caseforge_fork_loop:",
    "lea rsp, [rsp - 128]",
    "pushfq; push rax; push rdi; push rsi; push rdx; push r10",
    "sub rsp, 104",
    "push 0; push 0; push 0; push 0; push 0; push 0",
    // Report, and wait for an order.
    "2: mov eax, {write}; mov rdi, [rip + 7f]; mov rsi, rsp; mov edx, 48; syscall",
    "mov eax, {read}; mov rdi, [rip + 6f]; mov edx, 1; syscall",
    "cmp rax, 1; jne 3f",
    "mov eax, {fork}; syscall",
    "test rax, rax; jz 4f; js 3f",
    "mov rdi, rax; mov eax, {wait4}; xor edx, edx; lea r10, [rsp + 8]; syscall",
    "test rax, rax; jg 2b",
    // Give up.
    "3: mov eax, {exit}; mov edi, 1; syscall",
    // In a fork: close both pipes, and go back to the program.
    "4: mov eax, {close}; mov rdi, [rip + 6f]; syscall",
    "mov eax, {close}; mov rdi, [rip + 7f]; syscall",
    "add rsp, 152",
    "pop r10; pop rdx; pop rsi; pop rdi; pop rax; popfq",
    "lea rsp, [rsp + 128]",
    "jmp [rip + 5f]",
    ".org caseforge_fork_loop + 8 * {words}",
    // Where the program stopped, the pipe of orders, and the pipe of reports.
    "5: .quad 0",
    "6: .quad 0",
    "7: .quad 0",
    ".popsection",
    read = const libc::SYS_read,
    write = const libc::SYS_write,
    close = const libc::SYS_close,
    fork = const libc::SYS_fork,
    wait4 = const libc::SYS_wait4,
    exit = const libc::SYS_exit_group,
    words = const LOOP_WORDS,
);

// SAFETY: the assembly above defines it, aligned and with this length, and nothing changes it.
unsafe extern "C" {
    safe static caseforge_fork_loop: [u64; LOOP_WORDS];
}

/// `program` was started by [`trace_from_start`](super::trace_from_start). If it has a loader,
/// that sends itself SIGSTOP before the program proper begins. `wait` returns when the child may
/// have stopped, and fails once it has passed a limit.
pub fn take_snapshot(
    program: Pid,
    kind: ServerKind,
    pipes: [RawFd; 2],
    mut wait: impl FnMut() -> io::Result<()>,
) -> io::Result<()> {
    let tracee = Tracee(program);
    let mut expect = |expected: Stop| loop {
        match tracee.stop()? {
            Some(stop) => return ensure(stop == expected, "it got a signal"),
            None => wait()?,
        }
    };
    expect(Stop::Signal(libc::SIGTRAP))?;
    tracee.mark_system_calls()?;
    let count = |what: &str| {
        std::fs::read_dir(format!("/proc/{}/{what}", program.as_raw_pid())).map(Iterator::count)
    };
    let inherited_files = count("fd")?;
    if kind != ServerKind::Snapshot {
        tracee.run_to_signal().and_then(|()| expect(Stop::Signal(libc::SIGSTOP)))?;
    }
    let mut step = || {
        tracee.run_to_system_call()?;
        expect(Stop::AtSystemCall).and_then(|()| tracee.registers())
    };
    let mut call = step()?;
    for _ in 0..MOST_TRACED_CALLS {
        if kind == ServerKind::SnapshotOnceLoaded || !is_private(&tracee, &call) {
            break;
        }
        // Once for the end of this call, and once for the start of the next.
        call = step().and_then(|_| step())?;
    }
    // A fork has only one thread, and would share its place in an open file with all the others.
    ensure(count("task")? == 1 && count("fd")? == inherited_files, "it cannot be forked")?;

    tracee.set_registers(Registers {
        orig_rax: libc::SYS_mmap as u64,
        rdi: 0,
        rsi: rustix::param::page_size() as u64,
        rdx: (libc::PROT_READ | libc::PROT_EXEC) as u64,
        r10: (libc::MAP_PRIVATE | libc::MAP_ANONYMOUS) as u64,
        r8: u64::MAX,
        r9: 0,
        ..call
    })?;
    // If there is no page, this is no address, and writing to it fails.
    let page = step()?.rax;
    let data = [call.rip - SYSCALL_INSTRUCTION_BYTES, pipes[0] as u64, pipes[1] as u64];
    tracee.write(page, caseforge_fork_loop.into_iter().chain(data))?;
    tracee.set_registers(Registers {
        rip: page,
        rax: call.orig_rax,
        orig_rax: u64::MAX,
        ..call
    })?;
    tracee.release()
}

fn ensure(holds: bool, otherwise: &str) -> io::Result<()> {
    holds.then_some(()).ok_or_else(|| io::Error::other(otherwise))
}

/// Whether a system call neither depends on the input nor does anything outside the process.
fn is_private(tracee: &Tracee, call: &Registers) -> bool {
    let is_not_input = |descriptor: u64| descriptor as RawFd != libc::STDIN_FILENO;
    // A relative path is in the scratch folder, and `/dev/stdin` and `/proc/self/fd/0` are the input.
    let is_elsewhere = |address: u64| {
        let path = tracee.text_at(address);
        path.starts_with(b"/")
            && !path.starts_with(b"/dev/")
            && memchr::memmem::find(&path, b"/fd/").is_none()
    };
    let only_reads = |flags: u64| flags as i32 & (libc::O_ACCMODE | libc::O_CREAT) == 0;
    match call.orig_rax as libc::c_long {
        libc::SYS_arch_prctl
        | libc::SYS_brk
        | libc::SYS_clock_gettime
        | libc::SYS_futex
        | libc::SYS_getegid
        | libc::SYS_geteuid
        | libc::SYS_getgid
        | libc::SYS_getrandom
        | libc::SYS_getrlimit
        | libc::SYS_getuid
        | libc::SYS_madvise
        | libc::SYS_mprotect
        | libc::SYS_mremap
        | libc::SYS_munmap
        | libc::SYS_prlimit64
        | libc::SYS_rseq
        | libc::SYS_rt_sigaction
        | libc::SYS_rt_sigprocmask
        | libc::SYS_sched_getaffinity
        | libc::SYS_set_robust_list
        | libc::SYS_set_tid_address
        | libc::SYS_setrlimit
        | libc::SYS_sigaltstack
        | libc::SYS_sysinfo
        | libc::SYS_uname => true,
        // Rust's runtime asks whether its streams are open, without waiting.
        libc::SYS_poll => call.rdx == 0,
        libc::SYS_mmap => {
            let has = |flag: i32| call.r10 as i32 & flag != 0;
            !has(libc::MAP_SHARED) && (has(libc::MAP_ANONYMOUS) || is_not_input(call.r8))
        }
        libc::SYS_close => call.rdi as RawFd > libc::STDERR_FILENO,
        libc::SYS_fstat
        | libc::SYS_getdents64
        | libc::SYS_ioctl
        | libc::SYS_lseek
        | libc::SYS_pread64
        | libc::SYS_read => is_not_input(call.rdi),
        libc::SYS_access | libc::SYS_lstat | libc::SYS_readlink | libc::SYS_stat => {
            is_elsewhere(call.rdi)
        }
        libc::SYS_open => only_reads(call.rsi) && is_elsewhere(call.rdi),
        libc::SYS_openat => only_reads(call.rdx) && is_elsewhere(call.rsi),
        // With an empty path, these are about the descriptor.
        libc::SYS_newfstatat | libc::SYS_readlinkat | libc::SYS_statx => {
            is_elsewhere(call.rsi)
                || (is_not_input(call.rdi) && tracee.text_at(call.rsi).is_empty())
        }
        _ => false,
    }
}
