//! Opens other tools' packages in place. A kind of package is one file and a line in [`KINDS`].

mod cms;
mod cms_cases;
mod cms_programs;
mod kattis;
mod kattis_data;
mod kattis_files;
mod kattis_submissions;
mod papers;
mod polygon;
mod python_2;
mod root;
mod statement;
mod testcase_ac;
mod wrapped;

use std::path::Path;

use anyhow::{Context, Result};

use super::definition::Problem;
use super::folder::Folder;
use super::load::FormatChoice;
use super::package::OpenedPackage;
pub use papers::{Paper, PaperKind};
use root::Root;
pub use wrapped::Wrapped;

pub(super) struct Kind {
    pub marker: &'static str,
    /// Whether a folder with the marker is such a package.
    is_one: fn(&Path) -> bool,
    read: fn(&Root, &mut Problem, &mut OpenedPackage) -> Result<()>,
}

static KINDS: [Kind; 5] = [
    Kind { marker: kattis::MARKER, is_one: kattis::is_one, read: kattis::read },
    Kind { marker: polygon::MARKER, is_one: |_| true, read: polygon::read },
    Kind { marker: cms::MARKER, is_one: cms::is_one, read: cms::read },
    Kind { marker: cms::ORIGINAL, is_one: |_| true, read: cms::read },
    Kind { marker: testcase_ac::MARKER, is_one: testcase_ac::is_one, read: testcase_ac::read },
];

pub(super) fn kind_of(folder: &Path) -> Option<&'static Kind> {
    let has_marker = |kind: &Kind| folder.join(kind.marker).symlink_metadata().is_ok();
    KINDS.iter().find(|kind| has_marker(kind) && (kind.is_one)(folder))
}

pub(super) fn open(kind: &Kind, folder: &Path, format: FormatChoice) -> Result<Problem> {
    let root = Root::new(folder)?;
    let own = root.optional(super::definition::FORMAT_FILE)?;
    let mut problem = Problem::bare(match format {
        FormatChoice::Own => own.as_deref(),
        FormatChoice::File(path) => Some(path),
        FormatChoice::None => None,
    })?;
    let home = Folder::Disk(folder.to_owned());
    problem.name = home.name();
    (problem.home, problem.folder) = (Some(home.clone()), Some(home));
    problem.infers_shape = problem.format.is_none() && !matches!(format, FormatChoice::None);
    let mut package = OpenedPackage { marker: kind.marker, ..OpenedPackage::default() };
    (kind.read)(&root, &mut problem, &mut package)
        .with_context(|| format!("cannot open {}", folder.join(kind.marker).display()))?;
    problem.package = Some(package);
    Ok(problem)
}
