//! Works out which files a compiler or a program may read. `process` enforces that.

pub mod confinements;
mod needs;
pub mod privacy;
mod readable;
