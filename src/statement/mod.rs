//! From a problem's statement to a format.
//!
//! The text is made plain and cut into sections. The shape of the input comes from an input block
//! if there is one, and otherwise from a search over the samples that the prose steers. Sentences
//! then give facts, and a fact is kept only if the samples still pass. All wording is in
//! `phrases.toml`.

mod answer_end;
mod answers;
mod block;
mod borrow;
mod chain;
mod choice;
mod clause;
mod comparison;
mod dialogue;
mod domain;
mod draft;
mod extract;
mod fact;
mod fields;
mod fit;
mod flattened;
mod guard;
mod habit;
mod heading;
mod hints;
mod html;
mod infer;
mod kinds;
mod layout;
mod likely;
mod limits;
mod meaning;
mod mention;
mod observed;
mod phrases;
mod plain;
mod polarity;
mod promises;
mod reading;
mod roles;
mod rows;
mod rules;
mod samples;
mod search;
mod sections;
mod sentence;
mod shape;
mod site;
mod stating;
mod subject;
mod term;
mod topic;

pub use answers::Precision;
pub use dialogue::Dialogue;
pub use habit::Shape;
pub use infer::{Inferred, infer};
pub use observed::Observed;
pub use sections::{MAX_STATEMENT_BYTES, MOST_SAMPLES, Sample, Statement};
