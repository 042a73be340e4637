//! Patterns of values, such as a path, a zigzag or the Fibonacci word.
//!
//! A worst case starts as an ordinary input of the right size. [`DataPattern`]s then replace some
//! of its columns, and the builder repairs whatever they broke. No pattern knows its size in
//! advance, so it can be measured small and then made at the limits.

mod arithmetic;
mod collisions;
mod data_pattern;
mod network;
mod order;
mod plane;
mod sequence;
mod spelling;
mod word;

pub use collisions::{Buckets, twin_words};
pub use data_pattern::{DataPattern, Phases, Target};
pub use network::{Arrangement, Frame, Network, Topology};
pub use order::ListOrder;
pub use plane::{Figure, Maze};
pub use sequence::{Level, Sequence};
pub use spelling::{Letters, Speller};
pub use word::Word;
