//! Makes a checker, an interactor or a validator speak another judge's protocol.
//!
//! `adapter.h` and `ending.py` read a program's ending as `judge/checker.rs` does. A test holds the
//! three together.

mod in_cpp;
mod in_python;
mod judging;
mod kinds;
mod settings;
mod validator;
mod wrapping;

pub(super) use in_python::for_dmoj;
pub(super) use judging::{Adapted, checker, generated_checker, may_give_points, of_judging};
pub(super) use kinds::{Job, Judge};
pub(super) use settings::customs;
pub(super) use validator::validator;
