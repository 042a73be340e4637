//! What `stress` can check with no reference. The search itself finds crashes and broken limits,
//! and each input that the program gets through is then examined here.

mod examiner;
mod infinity;
mod java_longs;
mod looks;
mod rearrangement;
mod suspicions;
mod wider;

pub use examiner::{Examined, Examiner};
pub use suspicions::Suspicions;
