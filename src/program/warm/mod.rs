//! Servers that run one program many times, each for much less than a cold start.

use std::ffi::OsString;
use std::path::Path;

use regex::bytes::{Regex, regex};

use super::source::file::Source;
use super::source::imports;
use crate::process::ServerKind;
use crate::process::files::is_compiled;

#[derive(Debug, Clone)]
pub struct Server {
    pub kind: ServerKind,
    pub command: Vec<OsString>,
    pub arguments: RunArguments,
    pub luck: Luck,
}

/// How far a server's runs differ by chance, as cold ones do.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Luck {
    /// They may all have the same random seed.
    Shared,
    /// They keep the server's addresses and hash seeds.
    Forked,
    Fresh,
}

/// What a server's runs can have after the program's name.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum RunArguments {
    None,
    /// They end its command, so other arguments take another server.
    Fixed,
    Any,
}

impl Server {
    fn loader(command: Vec<OsString>, luck: Luck) -> Self {
        Self { kind: ServerKind::Loader, command, arguments: RunArguments::None, luck }
    }
}

const FORK_SERVER: &str = include_str!("fork_server.py");
const JVM_SERVER: &str = include_str!("CaseforgeServer.java");
const JVM_SERVER_CLASS: &str = "CaseforgeServer";

/// Libraries that are slow to import, and that do nothing else when they are. Any other module may
/// read the input as it loads, so it is left to each run.
const PRELOADED: [&str; 12] = [
    "atcoder",
    "bitarray",
    "gmpy2",
    "more_itertools",
    "mpmath",
    "networkx",
    "numba",
    "numpy",
    "pandas",
    "scipy",
    "sortedcontainers",
    "sympy",
];
/// The modules of the standard library that do something when they are imported.
const NOT_PRELOADED: [&str; 4] = ["antigravity", "idlelib", "readline", "this"];

/// The texts of all a program's files.
fn texts(source: &Source) -> impl Iterator<Item = &[u8]> {
    let others = source.companions.values().chain(source.supplied.files.values());
    others.chain([&source.text]).map(|text| &text[..])
}

/// `None` if the source seems to read the time of day. One that notes when it started, and searches
/// until a second has passed, would find its time used up in every later fork. The driver of a
/// function times itself too.
fn snapshot(kind: ServerKind, command: Vec<OsString>, source: &Source) -> Option<Server> {
    let has = |words: &Regex| texts(source).any(|text| words.is_match(text));
    let wall_clock = regex!(
        r"(?-u)chrono|gettime|rdtsc|ftime|timespec_get|perf_counter|monotonic|datetime|timeit|Instant|SystemTime|\btime(?:_ns)?\s*\(|\bfrom\s+time\b|caseforge-driver"
    );
    let is_seeded = has(regex!(r"(?i-u)rand|mt19937|shuffle|secrets|uuid|clock"));
    let luck = if is_seeded { Luck::Shared } else { Luck::Forked };
    (!has(wall_clock)).then_some(Server { kind, command, arguments: RunArguments::None, luck })
}

/// The server for a program that `run` starts as machine code, if it does.
pub(super) fn for_machine_code(run: &[OsString], source: &Source) -> Option<Server> {
    let [binary] = run else { return None };
    is_compiled(binary.as_ref()).then(|| snapshot(ServerKind::Snapshot, run.to_vec(), source))?
}

/// The servers for a program that `run` starts as `python3 … FILE`, if it does. The better is first.
pub(super) fn for_python(run: &[OsString], source: &Source) -> Option<Vec<Server>> {
    let (file, interpreter) = run.split_last()?;
    let name = Path::new(interpreter.first()?).file_name()?.to_str()?;
    let is_usual = (name.starts_with("python") || name.starts_with("pypy"))
        && Path::new(file).is_file()
        && interpreter.iter().all(|word| word != "-m" && word != "-c");
    let modules =
        texts(source).flat_map(|text| imports::python_imports(&String::from_utf8_lossy(text)));
    let is_preloaded = |module: &String| {
        let package = module.split('.').next().unwrap_or_default();
        let is_own = |path: &Path| path.with_extension("").starts_with(package);
        (PRELOADED.contains(&package) || imports::is_standard_python(package))
            && !NOT_PRELOADED.contains(&package)
            && !source
                .companions
                .keys()
                .chain(source.supplied.files.keys())
                .any(|path| is_own(path))
    };
    let modules = modules.filter(is_preloaded).collect::<Vec<_>>().join(" ");
    let command = |task: &str| {
        let rest = ["-c".into(), FORK_SERVER.into(), task.into(), (&modules).into(), file.clone()];
        [interpreter, &rest].concat()
    };
    let of_files = snapshot(ServerKind::SnapshotOnceLoaded, command("stop"), source);
    let of_files = of_files.map(|it| Server { arguments: RunArguments::Fixed, ..it });
    let of_stdin = snapshot(ServerKind::SnapshotAfterLoading, command("stop"), source);
    let loader =
        Server { arguments: RunArguments::Any, ..Server::loader(command("serve"), Luck::Forked) };
    is_usual.then(|| of_stdin.into_iter().chain(of_files).chain([loader]).collect())
}

/// What to build for [`for_jvm`].
pub(super) fn jvm_server() -> Source {
    let file = format!("{JVM_SERVER_CLASS}.java");
    Source::new(file.clone(), Path::new("/caseforge").join(file), JVM_SERVER.as_bytes())
}

/// The server, built in `server_folder`, for a program that `run` starts as
/// `java … -cp PATH CLASS`, if it does.
pub(super) fn for_jvm(run: &[OsString], server_folder: &Path) -> Option<Server> {
    let [java @ .., option, class_path, class] = run else { return None };
    let is_usual = Path::new(java.first()?).ends_with("java")
        && option == "-cp"
        && Path::new(class_path).exists();
    let server = [option.clone(), server_folder.into(), JVM_SERVER_CLASS.into()];
    let command = [java, &server, &[class_path.clone(), class.clone()]].concat();
    is_usual.then_some(Server::loader(command, Luck::Fresh))
}
