//! Asks an installed tool about itself, before there is a pool to run programs in.

use std::path::Path;
use std::process::{Command, Stdio};

use super::files::TempFolder;

/// What it prints, if it ends well. It is not confined, so no argument may come from a problem.
pub fn ask_tool(tool: &Path, arguments: &[&str]) -> Option<String> {
    // A version manager would obey a package's files in the current folder.
    let folder = TempFolder::new().ok()?;
    let mut command = Command::new(tool);
    let run =
        command.args(arguments).current_dir(folder.path()).stdin(Stdio::null()).output().ok()?;
    String::from_utf8(run.stdout).ok().filter(|_| run.status.success())
}
