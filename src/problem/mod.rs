//! A problem: its settings, its format, its programs, and folders of its tests.

pub mod builtin;
mod calling;
mod config;
mod content;
mod definition;
pub mod doubt;
mod files;
mod folder;
mod judges;
mod load;
pub mod locate;
pub mod manifest;
mod open;
mod output_format;
pub mod package;
mod pairing;
pub mod plan;
pub mod promise;
mod references;
mod role;
pub mod settings;
pub mod store;
pub mod test_folder;
mod test_name;
mod unknowns;
pub mod writer;

pub use builtin::Builtin;
pub use config::{Answers, Credits, MAX_MEMORY_MB, MAX_SECONDS};
pub use content::{Content, hash, read_limited};
pub use definition::{Problem, Reference};
pub use folder::Folder;
pub use judges::OnlineJudge;
pub use load::FormatChoice;
pub use open::{Paper, PaperKind, Wrapped};
pub use promise::Solution;
pub use role::Role;
