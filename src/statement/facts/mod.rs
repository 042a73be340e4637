//! Reads each sentence into facts about the names of a layout, and tells whether they are all
//! that it says.

mod cells;
mod chain;
mod characters;
mod comparison;
mod constraint;
mod extract;
mod fact;
mod grammar;
mod idiom;
mod meaning;
mod mention;
mod naming;
mod pieces;
mod polarity;
pub mod promises;
mod read;
mod reading;
mod scope;
mod stating;
mod subject;
mod value_types;
mod verbatim;

pub use characters::Key;
pub use constraint::{Constraint, ConstraintKind, Placement};
pub use fact::{Fact, in_class, listed_facts};
pub use mention::mentions;
pub use pieces::read_in_pieces;
pub use read::read_sentence;
pub use reading::Reading;
pub use value_types::settle_types;
