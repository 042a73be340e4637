//! The one way to change a user's disk. Every command writes through here, under these rules,
//! which `--force` does not lift:
//!
//! - A new file never takes the place of another.
//! - A file is deleted only if a record lists it and its hash shows that it is still as we wrote it.
//!   With `--force`, a listed file that was edited is moved aside, where the user can get it back.
//! - A file is rewritten only by a command whose job that is (`validate --fix`, `solve --write`),
//!   or if it is a manifest or a zip of ours. It keeps its owner and mode.
//! - A read-only file, a compiled program and the problem's own files are never changed.
//! - One command at a time writes to a folder, and a set of files is replaced all or nothing.

mod free_folder;
mod lock;
mod rules;
mod transaction;
mod update;

pub use free_folder::create_free_folder;
pub use lock::{FolderLock, recover};
pub use rules::{Refusal, Writer, create};
pub use update::{Authorship, NewFile, Overwrite, Survey, WrittenFiles};
