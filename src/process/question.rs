//! Asks an installed tool about itself, before there is a pool to run programs in.

use std::io::{self, Seek};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use super::files::TempFolder;

const PATIENCE: Duration = Duration::from_secs(20);

/// What it prints, if it ends well and in time. It is not confined, so no argument may come from a problem.
pub fn ask_tool(tool: &Path, arguments: &[&str]) -> Option<String> {
    // A version manager would obey a package's files in the current folder.
    let folder = TempFolder::new().ok()?;
    let mut answer = tempfile::tempfile().ok()?;
    let mut command = Command::new(tool);
    command.args(arguments).current_dir(folder.path()).stdin(Stdio::null()).stderr(Stdio::null());
    let mut child = command.stdout(answer.try_clone().ok()?).spawn().ok()?;
    let deadline = Instant::now() + PATIENCE;
    while matches!(child.try_wait(), Ok(None)) && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(5));
    }
    // This does nothing to one that has ended.
    let _ = child.kill();
    child.wait().ok().filter(ExitStatus::success)?;
    answer.rewind().ok()?;
    io::read_to_string(answer).ok()
}
