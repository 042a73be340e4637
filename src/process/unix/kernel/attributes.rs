//! Keeps programs from changing the mode, owner, times or extended attributes of the user's files.
//!
//! Landlock does not cover these calls, and they cannot all be refused, since a linker or a build
//! script needs them for its own files. So a seccomp filter holds each such call until a thread of
//! the helper has seen which file it is for. A hostile program could swap the file meanwhile.

use std::ffi::{CStr, OsStr, OsString};
use std::fs::{self, File};
use std::io;
use std::mem::offset_of;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use libc::{c_long, seccomp_data, seccomp_notif, seccomp_notif_resp, sock_filter};

/// How a call's arguments name its file.
#[derive(Clone, Copy)]
enum Naming {
    /// The first is a path, which is followed if it is a link.
    Path,
    /// The first is a path, and a link is changed itself.
    Link,
    /// The first is an open file.
    Open,
    /// The first is an open folder and the second a path from it. This one has flags, if any does.
    At(Option<usize>),
}

/// The kernel's name for this processor. The calls of a program for another are not watched.
const ARCHITECTURE: Option<u32> = if cfg!(target_arch = "x86_64") {
    Some(0xC000_003E)
} else if cfg!(target_arch = "aarch64") {
    Some(0xC000_00B7)
} else {
    None
};

const CALLS: &[(c_long, Naming)] = &[
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_chmod, Naming::Path),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_chown, Naming::Path),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_lchown, Naming::Link),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_utime, Naming::Path),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_utimes, Naming::Path),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_futimesat, Naming::At(None)),
    (libc::SYS_fchmod, Naming::Open),
    (libc::SYS_fchmodat, Naming::At(None)),
    (libc::SYS_fchown, Naming::Open),
    (libc::SYS_fchownat, Naming::At(Some(4))),
    (libc::SYS_utimensat, Naming::At(Some(3))),
    (libc::SYS_setxattr, Naming::Path),
    (libc::SYS_lsetxattr, Naming::Link),
    (libc::SYS_fsetxattr, Naming::Open),
    (libc::SYS_removexattr, Naming::Path),
    (libc::SYS_lremovexattr, Naming::Link),
    (libc::SYS_fremovexattr, Naming::Open),
    // fchmodat2, setxattrat, removexattrat and file_setattr, which libc does not name everywhere.
    (452, Naming::At(Some(3))),
    (463, Naming::At(Some(2))),
    (466, Naming::At(Some(2))),
    (469, Naming::At(Some(4))),
];
/// FS_IOC_SETFLAGS and FS_IOC_FSSETXATTR, the requests of `ioctl` that `chattr` makes.
const FLAG_REQUESTS: [u32; 2] = [0x4008_6602, 0x401C_5820];

/// A thread that rules on the watched calls, for as long as this process lives.
pub(super) struct Supervisor(mpsc::Sender<OwnedFd>);

impl Supervisor {
    pub fn start(writable: &[OsString]) -> io::Result<Self> {
        let writable: Vec<PathBuf> = writable.iter().flat_map(fs::canonicalize).collect();
        let (sender, receiver) = mpsc::channel();
        let supervise = move || {
            if let Ok(listener) = receiver.recv() {
                while rule_on_next(&listener, &writable) {}
            }
        };
        std::thread::Builder::new().stack_size(256 << 10).spawn(supervise)?;
        Ok(Self(sender))
    }

    /// And all that it starts. Where that cannot be done, [`can_be_watched`] says so.
    pub fn watch_this_thread(self) {
        let _ = install_filter().map(|listener| self.0.send(listener));
    }
}

/// Some containers have a supervisor already, and the kernel allows only one.
pub(super) fn can_be_watched() -> bool {
    // A filter cannot be removed, but it ends with its thread.
    let trial = std::thread::Builder::new().spawn(|| install_filter().is_some());
    trial.is_ok_and(|trial| trial.join().unwrap_or(false))
}

/// A call's path lies in the caller's memory, which Yama may keep even from a parent.
fn can_read_children() -> bool {
    let scope = fs::read_to_string("/proc/sys/kernel/yama/ptrace_scope").unwrap_or_default();
    Path::new("/proc/self/mem").exists() && !["2", "3"].contains(&scope.trim())
}

fn filter(architecture: u32) -> Vec<sock_filter> {
    let step = |code: u32, k, jt, jf| sock_filter { code: code as u16, jt, jf, k };
    let load = |at: usize| step(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, at as u32, 0, 0);
    let answer = |action| step(libc::BPF_RET | libc::BPF_K, action, 0, 0);
    // The last two numbers are the steps to skip if the value is equal, and if it is not.
    let compare = |value, equal, other| step(libc::BPF_JMP | libc::BPF_JEQ, value, equal, other);
    let allow = answer(libc::SECCOMP_RET_ALLOW);
    let allow_unless = |value| [compare(value, 1, 0), allow];
    let ask_if = |value| [compare(value, 0, 1), answer(libc::SECCOMP_RET_USER_NOTIF)];

    let mut steps = vec![load(offset_of!(seccomp_data, arch))];
    steps.extend(allow_unless(architecture));
    steps.push(load(offset_of!(seccomp_data, nr)));
    steps.extend(CALLS.iter().flat_map(|&(number, _)| ask_if(number as u32)));
    steps.extend(allow_unless(libc::SYS_ioctl as u32));
    steps.push(load(offset_of!(seccomp_data, args) + size_of::<u64>()));
    steps.extend(FLAG_REQUESTS.into_iter().flat_map(ask_if));
    steps.push(allow);
    steps
}

/// Gives the file on which the held calls arrive.
fn install_filter() -> Option<OwnedFd> {
    let mut steps = filter(ARCHITECTURE.filter(|_| can_read_children())?);
    let program = libc::sock_fprog { len: steps.len() as u16, filter: steps.as_mut_ptr() };
    // Without the second flag, older kernels slow a filtered program down to guard against Spectre.
    let flags = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER | libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    let (on, unused): (libc::c_ulong, libc::c_ulong) = (1, 0);
    // SAFETY: the kernel only reads `program` and its steps, which outlive the call, and a result
    // that is not negative is a new file that nothing else owns. rustix has no `seccomp`.
    unsafe {
        libc::prctl(libc::PR_SET_NO_NEW_PRIVS, on, unused, unused, unused);
        let mode = libc::SECCOMP_SET_MODE_FILTER;
        let listener = libc::syscall(libc::SYS_seccomp, mode, flags, &raw const program);
        (listener >= 0).then(|| OwnedFd::from_raw_fd(listener as i32))
    }
}

/// Waits for a call, and lets it go on or makes it fail. Gives whether more may come.
fn rule_on_next(listener: &OwnedFd, writable: &[PathBuf]) -> bool {
    // SAFETY: `seccomp_notif` is plain numbers, for which zero is valid, and it is the type that
    // this request writes.
    let (status, call) = unsafe {
        let mut call: seccomp_notif = std::mem::zeroed();
        (libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_RECV, &raw mut call), call)
    };
    if status != 0 {
        // ENOENT means that the caller was killed meanwhile.
        let cause = io::Error::last_os_error().raw_os_error();
        return matches!(cause, Some(libc::EINTR | libc::ENOENT));
    }
    // A pipe or a socket has a name such as `pipe:[7]`, and is nobody's file.
    let is_own = |file: &Path| file.is_relative() || writable.iter().any(|it| file.starts_with(it));
    let (error, flags) = match file_of(&call) {
        Ok(file) if is_own(&file) => (0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32),
        Err(error) if error.kind() == io::ErrorKind::NotFound => (-libc::ENOENT, 0),
        _ => (-libc::EPERM, 0),
    };
    let mut ruling = seccomp_notif_resp { id: call.id, val: 0, error, flags };
    // SAFETY: this request only reads a `seccomp_notif_resp`.
    unsafe { libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &raw mut ruling) };
    true
}

/// The file that a call would change, by a path with no links in it.
fn file_of(call: &seccomp_notif) -> io::Result<PathBuf> {
    let (caller, arguments) = (PathBuf::from(format!("/proc/{}", call.pid)), call.data.args);
    let opened = |number: i32| match number {
        libc::AT_FDCWD => caller.join("cwd"),
        _ => caller.join(format!("fd/{number}")),
    };
    let listed = CALLS.iter().find(|&&(number, _)| number == c_long::from(call.data.nr));
    let (start, address, follows_link) = match listed.map_or(Naming::Open, |it| it.1) {
        Naming::Path => (libc::AT_FDCWD, arguments[0], true),
        Naming::Link => (libc::AT_FDCWD, arguments[0], false),
        Naming::Open => (arguments[0] as i32, 0, true),
        Naming::At(flags) => {
            let flags = flags.map_or(0, |at| arguments[at] as i32);
            (arguments[0] as i32, arguments[1], flags & libc::AT_SYMLINK_NOFOLLOW == 0)
        }
    };
    let path = path_at(address, &caller)?;
    if path.as_os_str().is_empty() {
        return fs::read_link(opened(start));
    }
    // These names mean the caller, where to this thread they would mean the helper.
    let path = match (path.strip_prefix("/proc/self"), path.strip_prefix("/dev/fd")) {
        (Ok(rest), _) => caller.join(rest),
        (_, Ok(rest)) => caller.join("fd").join(rest),
        _ => opened(start).join(&path),
    };
    match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) if !follows_link => Ok(folder.canonicalize()?.join(name)),
        _ => path.canonicalize(),
    }
}

/// The path at an address in a process's memory; empty for a null pointer.
fn path_at(address: u64, process: &Path) -> io::Result<PathBuf> {
    if address == 0 {
        return Ok(PathBuf::new());
    }
    let mut bytes = [0; libc::PATH_MAX as usize];
    let length = File::open(process.join("mem"))?.read_at(&mut bytes, address)?;
    let text = CStr::from_bytes_until_nul(&bytes[..length]).map_err(io::Error::other)?;
    Ok(OsStr::from_bytes(text.to_bytes()).into())
}
