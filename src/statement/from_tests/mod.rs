//! A format for a package that has only tests and a validator.

mod habit;
mod likely;
mod observed;

pub use habit::ObservedFormat;
pub use observed::Observed;
