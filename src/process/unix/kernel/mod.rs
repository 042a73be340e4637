//! The calls that only Linux has, and what stands in for each of them elsewhere.

#[cfg(target_os = "linux")]
mod attributes;
#[cfg(target_os = "linux")]
mod landlock;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(target_os = "linux"))]
mod others;

#[cfg(not(target_os = "linux"))]
pub use others::*;
#[cfg(target_os = "linux")]
pub use {landlock::*, linux::*};
