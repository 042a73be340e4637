//! The input-format language, from the text of a `.format` file to a resolved model that knows
//! what its constraints imply.

mod advice;
pub mod bounds;
mod constrain;
mod expr;
mod ids;
mod loaded;
mod marks;
mod mistake;
mod model;
mod pattern;
mod query;
mod resolve;
mod roles;
mod setting;
mod syntax;
mod widen;

pub use expr::{Expr, Fold, Node};
pub use ids::*;
pub use marks::{Bounded, Guess, Mark, MarkKind, Reach};
pub use mistake::Span;
pub use model::*;
pub use pattern::{Alphabet, Pattern};
pub use setting::Setting;

pub use loaded::{Format, MAX_FORMAT_BYTES};
