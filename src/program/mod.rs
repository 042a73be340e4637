//! From a source file or a command line to something that can be run.
//!
//! `submission.rs` reads a program as it was named, and `build/compiler.rs` makes it ready to run.

mod access;
mod build;
mod cache;
mod calling;
mod dependencies;
mod folder;
mod language;
mod source;
mod submission;
mod warm;

pub use access::privacy::ProblemFiles;
pub use build::built::Program;
pub use build::compiler::{BuildOptions, Compiler};
pub use build::failure::CompileError;
pub use build::toolchain::MissingTool;
pub use cache::store::cache_folder;
pub use calling::{Calling, Graders};
pub use dependencies::bundle::Bundle;
pub use dependencies::fingerprint::Fingerprint;
pub use language::command::{Placeholders, split_command};
pub use language::entry::{LANGUAGE_KEYS, Texts};
pub use language::rules::{Allowance, Python, Toolchains};
pub use language::table::Languages;
pub use source::file::{Source, StartFile};
pub use source::mutate::Mutant;
pub use source::syntax::{Piece, Syntax};
pub use submission::Submission;
pub use warm::{Luck, RunArguments, Server};
