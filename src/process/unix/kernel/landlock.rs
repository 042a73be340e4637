//! Confinement, by Landlock.

use std::io;
use std::path::Path;
use std::sync::LazyLock;

use landlock::{
    ABI, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    RulesetError, RulesetStatus, Scope, path_beneath_rules,
};

use super::attributes::{self, Supervisor};
use crate::process::unix::wire::Access;
use crate::text::listed;

/// `/dev/stdin`, `/dev/stdout` and `/dev/stderr` lead to pipes or to memory, which Landlock leaves
/// alone.
const DEVICES: [&str; 5] = ["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"];
/// Landlock itself hides the memory and the open files of each process outside the confinement.
const KERNEL_FOLDERS: [&str; 2] = ["/proc", "/sys"];

/// Restricts this thread and all that it starts, as far as the kernel can.
pub fn restrict(access: Access, scratch: &Path) -> io::Result<()> {
    let mut writable = access.writable;
    writable.push(scratch.into());
    // It starts first, and so stays outside the confinement, where programs cannot reach it.
    let supervisor = Supervisor::start(&writable)?;
    let reading = AccessFs::ReadFile | AccessFs::ReadDir;
    let everything = reading | AccessFs::from_write(ABI::V3);
    let plain_files = AccessFs::ReadFile
        | AccessFs::MakeReg
        | AccessFs::WriteFile
        | AccessFs::Truncate
        | AccessFs::RemoveFile;
    let shared_memory = access.has_shared_memory.then_some("/dev/shm");
    let restrict = || {
        Ruleset::default()
            .handle_access(everything)?
            .handle_access(AccessNet::BindTcp | AccessNet::ConnectTcp)?
            .scope(Scope::Signal)?
            .create()?
            .add_rules(path_beneath_rules(&writable, everything))?
            .add_rules(path_beneath_rules(DEVICES, everything))?
            .add_rules(path_beneath_rules(shared_memory, plain_files))?
            .add_rules(path_beneath_rules(KERNEL_FOLDERS, reading))?
            .add_rules(path_beneath_rules(&access.readable, reading))?
            .add_rules(path_beneath_rules(&access.listable, AccessFs::ReadDir))?
            .restrict_self()
    };
    // A kernel that is too old for Landlock may also be too old to let a supervised call go on.
    if restrict().map_err(io::Error::other)?.ruleset != RulesetStatus::NotEnforced {
        supervisor.watch_this_thread();
    }
    Ok(())
}

/// What this kernel cannot keep a program from doing, if anything.
pub fn missing_protection() -> Option<&'static str> {
    static NOTICE: LazyLock<Option<String>> = LazyLock::new(|| {
        let required = || Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
        let has = |rules: Result<Ruleset, RulesetError>| rules.and_then(Ruleset::create).is_ok();
        notice(&Protections {
            files: has(required().handle_access(AccessFs::WriteFile)),
            truncating: has(required().handle_access(AccessFs::Truncate)),
            attributes: attributes::can_be_watched(),
            connecting: has(required().handle_access(AccessNet::ConnectTcp)),
            signalling: has(required().scope(Scope::Signal)),
        })
    });
    NOTICE.as_deref()
}

/// What the kernel can confine.
struct Protections {
    files: bool,
    truncating: bool,
    attributes: bool,
    connecting: bool,
    signalling: bool,
}

fn notice(has: &Protections) -> Option<String> {
    if !has.files {
        return Some(
            "this kernel has no Landlock, so programs run unconfined: they can read and write files, connect and send signals as you can"
                .to_owned(),
        );
    }
    let deeds = [
        (has.truncating, "empty your files by truncating them"),
        (has.attributes, "change your files' permissions and times"),
        (has.connecting, "open TCP connections"),
        (has.signalling, "send signals to your other processes"),
    ];
    let possible: Vec<String> = deeds.iter().filter(|it| !it.0).map(|it| it.1.to_owned()).collect();
    (!possible.is_empty()).then(|| {
        format!(
            "Landlock confines programs only in part on this system: they can still {}",
            listed(&possible, "and")
        )
    })
}

#[cfg(test)]
mod tests {
    use super::{Protections, notice};

    #[test]
    fn each_kernel_is_told_what_it_lacks() {
        let of = |version: (u32, u32)| {
            notice(&Protections {
                files: version >= (5, 13),
                truncating: version >= (6, 2),
                attributes: true,
                connecting: version >= (6, 7),
                signalling: version >= (6, 12),
            })
        };
        let named = |version| {
            let notice = of(version).unwrap();
            ["no Landlock", "truncating", "TCP", "signals"].map(|word| notice.contains(word))
        };
        assert_eq!(named((5, 10)), [true, false, false, true]);
        assert_eq!(named((5, 13)), [false, true, true, true]);
        assert_eq!(named((6, 1)), [false, true, true, true]);
        assert_eq!(named((6, 2)), [false, false, true, true]);
        assert_eq!(named((6, 8)), [false, false, false, true]);
        assert_eq!(of((6, 12)), None);
    }
}
