//! The variables that programs get: the user's, less those that would change a verdict.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::Path;

use super::host::Host;
use super::platform::Platform;

/// Variables that start with one of these tune a compiler, a runtime or the C library. A judge
/// has none of them.
const TUNING_PREFIXES: [&str; 31] = [
    "ASAN_",
    "BASH_ENV",
    "CC_PRINT_",
    "CCC_OVERRIDE_",
    "DEPENDENCIES_OUTPUT",
    "COMPlus_",
    "DOTNET_",
    "FORCE_COLOR",
    "GCC_COLORS",
    "GCC_COMPARE_DEBUG",
    "GLIBC_TUNABLES",
    "GLIBCXX_",
    "GOMP_",
    "JAVA_",
    "_JAVA_",
    "JDK_JAVA",
    "KOTLIN_OPTS",
    "LANGUAGE",
    "LD_",
    "LSAN_",
    "MALLOC_",
    "MONO_",
    "NODE_",
    "OMP_",
    "POSIXLY_CORRECT",
    "PYPY",
    "PYTHON",
    "RUST_",
    "SUNPRO_DEPENDENCIES",
    "UBSAN_",
    "_STDBUF_",
];

/// Go's are listed whole, since many other names start with `GO`.
const GO_TUNING: [&str; 12] = [
    "GO111MODULE",
    "GOAMD64",
    "GOARCH",
    "GOCACHE",
    "GODEBUG",
    "GOEXPERIMENT",
    "GOFLAGS",
    "GOGC",
    "GOMAXPROCS",
    "GOMEMLIMIT",
    "GOOS",
    "GOTRACEBACK",
];

/// These say where a toolchain is installed, so they stay.
const LOCATIONS: [&str; 7] = [
    "DOTNET_ROOT",
    "JAVA_HOME",
    "MONO_CFG_DIR",
    "MONO_GAC_PREFIX",
    "NODE_VERSION",
    "PYTHONHOME",
    "PYTHONUSERBASE",
];

/// Lists of folders to search. They stay too, but a relative one means the folder where caseforge
/// was started, which is not where programs run.
const SEARCH_PATHS: [&str; 10] = [
    "CLASSPATH",
    "CPATH",
    "CPLUS_INCLUDE_PATH",
    "C_INCLUDE_PATH",
    "LD_LIBRARY_PATH",
    "LIBRARY_PATH",
    "MONO_PATH",
    "NODE_PATH",
    "PATH",
    "PYTHONPATH",
];

const FIXED: [(&str, &str); 10] = [
    // Where `gcc` is really ccache, that would fail to write its own cache.
    ("CCACHE_DISABLE", "1"),
    // .NET would otherwise report its use, open a socket and a tracer, map a file far past the
    // limit on their size, and need a locale library.
    ("DOTNET_CLI_TELEMETRY_OPTOUT", "1"),
    ("DOTNET_EnableDiagnostics", "0"),
    ("DOTNET_LTTNG", "0"),
    ("DOTNET_EnableWriteXorExecute", "0"),
    ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
    // A judge's locale is UTF-8 whatever the user's is; Java needs it for a Hangul class name.
    ("LC_ALL", Host::UTF8_LOCALE),
    // Otherwise NumPy starts a busy thread for each core, and their time counts.
    ("OPENBLAS_NUM_THREADS", "1"),
    // The order of a set of strings is then the same on every run.
    ("PYTHONHASHSEED", "0"),
    ("TZ", "UTC0"),
];

fn is_tuning(name: &str) -> bool {
    let is_listed =
        TUNING_PREFIXES.iter().any(|prefix| name.starts_with(prefix)) || GO_TUNING.contains(&name);
    is_listed && !LOCATIONS.contains(&name) && !SEARCH_PATHS.contains(&name)
}

/// The folders that a variable such as `CPATH` lists, as programs get them.
pub fn search_path(variable: &str) -> Vec<std::path::PathBuf> {
    let list = std::env::var_os(variable).filter(|list| !list.is_empty());
    // An empty entry means the current folder.
    let absolute = |folder| std::path::absolute(Path::new(".").join(folder)).ok();
    list.iter().flat_map(std::env::split_paths).filter_map(absolute).collect()
}

/// All the variables of a program that starts in `scratch`.
pub(super) fn variables(scratch: &Path) -> Vec<(OsString, OsString)> {
    let inherited = std::env::vars_os().filter(|(name, _)| !name.to_str().is_some_and(is_tuning));
    let mut variables: BTreeMap<OsString, OsString> = inherited.collect();
    let mut set = |name: &str, value: &OsStr| variables.insert(name.into(), value.to_owned());
    for name in SEARCH_PATHS {
        let folders = search_path(name);
        if let (false, Ok(list)) = (folders.is_empty(), std::env::join_paths(folders)) {
            set(name, &list);
        }
    }
    // `--run "java Main"` means the class in the folder where it was typed.
    if let (None, Ok(typed_in)) = (std::env::var_os("CLASSPATH"), std::env::current_dir()) {
        set("CLASSPATH", typed_in.as_ref());
    }
    // A confined program cannot write in the user's cache.
    set("XDG_CACHE_HOME", scratch.join(".cache").as_ref());
    for name in ["PWD", "TEMP", "TMP", "TMPDIR"] {
        set(name, scratch.as_ref());
    }
    for (name, value) in FIXED {
        set(name, value.as_ref());
    }
    variables.into_iter().collect()
}
