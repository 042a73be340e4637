//! Reads each sentence into facts about the names of a layout, and tells whether they are all
//! that it says.

mod cells;
mod chain;
mod characters;
mod comparison;
mod constraint;
mod explanation;
mod extract;
mod fact;
mod grammar;
mod idiom;
mod meaning;
mod mention;
mod naming;
mod parts;
mod pieces;
mod polarity;
pub mod promises;
mod read;
mod reading;
mod scope;
mod stating;
mod subject;
mod totals;
mod value_types;
mod verbatim;

pub use characters::Legend;
pub use constraint::{Constraint, ConstraintKind, Placement};
pub use fact::{Decimals, Fact, in_class, listed_facts};
pub use mention::mentions;
pub use parts::{Reword, read_in_parts, read_unsplit};
pub use read::read_sentence;
pub use reading::Reading;
pub use totals::with_totals_named;
pub use value_types::settle_types;
