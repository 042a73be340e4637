//! The lines of the input and the names on them, from an input block or from a search over the
//! samples that the prose steers.

mod block;
mod clause;
mod fields;
mod find;
mod fit;
pub mod gloss;
pub mod kinds;
mod names;
pub mod roles;
mod rows;
mod scan;
mod search;
pub mod topic;
mod tree;

pub use clause::Clause;
pub use fields::{Field, Fields};
pub use find::Layout;
pub use fit::{Search, reads_all};
pub use names::{is_article, is_name, limited};
pub use scan::{Lines, Scanner, split_lines};
pub use topic::{Sentence, Topic};
pub use tree::{Count, Item, Node, kinds_in, names_in};
