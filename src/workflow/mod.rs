//! The jobs that the subcommands do. They return values, and report progress through a callback.

// What every job works with.
mod activity;
pub mod builder;
pub mod deadline;
mod doubts;
pub mod failed_case;
mod judging;
mod lazy;
mod precedent;
pub mod progress;
mod reference;
pub mod session;
mod shape;
mod stash;
pub mod time_limit;
mod validator;
pub mod whole_input;

// Where inputs and tests come from.
mod answers;
pub mod cases;
mod ceiling;
pub mod companion;
pub mod covered;
mod explore;
mod generators;
pub mod growth;
pub mod input_source;
pub mod larger;
mod planned;
mod previous;
mod random_input;
pub mod samples;
mod stored;
pub mod suite;
mod suite_search;
pub mod test_set;
mod thin;

// The jobs.
pub mod audit;
pub mod check;
pub mod export;
pub mod generate;
pub mod histogram;
pub mod infer;
pub mod init;
pub mod listen;
pub mod page;
pub mod reduce;
pub mod sample_run;
pub mod score;
pub mod slowest;
pub mod solve;
pub mod stress;
pub mod validate;
