//! From a source file or a command line to something that can be run: languages and the compile cache.

mod access;
mod built;
mod cache;
mod clang;
mod command;
mod compile;
mod fingerprint;
mod confinements;
mod folder;
mod imports;
mod jvm;
mod language;
mod layout;
mod mutate;
mod needs;
mod privacy;
mod reads;
mod record;
mod rules;
mod source;
mod submission;
mod syntax;
mod toolchain;
mod warm;

pub use built::Program;
pub use cache::cache_folder;
pub use command::{Placeholders, split_command};
pub use compile::{BuildOptions, CompileError, Compiler};
pub use fingerprint::Fingerprint;
pub use language::{LANGUAGE_KEYS, Languages};
pub use mutate::Mutant;
pub use privacy::ProblemFiles;
pub use rules::{Allowance, Python, Toolchains};
pub use source::Source;
pub use submission::Submission;
pub use toolchain::MissingTool;
