//! The input-format language, from the text of a `.format` file to a resolved model that knows
//! what its constraints imply.

pub mod bounds;
mod expr;
mod model;
mod number;
mod pattern;
mod query;
mod resolve;
mod setting;
mod syntax;

pub use expr::{Comparator, Expr, Fold, Node, Operator, Type};
pub use model::*;
pub use number::Number;
pub use pattern::{Alphabet, Pattern};
pub use setting::Setting;

use crate::diagnostic::{Diagnostic, Excerpt};
use crate::text;
use bounds::System;

/// The largest format file, in bytes.
pub const MAX_FORMAT_BYTES: usize = 64 * 1024;

/// A stretch of the format's text, in bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }
}

/// Something wrong with a format, before it is tied to the file's text.
#[derive(Debug)]
struct Mistake {
    span: Span,
    message: String,
    help: Option<String>,
}

impl Mistake {
    fn new(span: Span, message: impl Into<String>) -> Self {
        Self { span, message: message.into(), help: None }
    }

    fn help(mut self, help: impl Into<Option<String>>) -> Self {
        self.help = help.into();
        self
    }

    fn hint(self, help: &str) -> Self {
        self.help(help.to_owned())
    }
}

/// A format that parsed, resolved and was not shown to be unsatisfiable.
#[derive(Debug, Clone)]
pub struct Format {
    pub model: Model,
    pub system: System,
}

impl std::ops::Deref for Format {
    type Target = Model;

    fn deref(&self) -> &Model {
        &self.model
    }
}

impl Format {
    /// `origin` is the name that messages give the file.
    pub fn parse(origin: &str, bytes: &[u8]) -> Result<Format, Diagnostic> {
        if bytes.len() > MAX_FORMAT_BYTES {
            return Err(Diagnostic::new(format!(
                "{origin} is larger than a format file may be ({} KiB)",
                MAX_FORMAT_BYTES / 1024
            )));
        }
        let source = text::decode_prose(bytes);
        let build = || {
            let statements = syntax::parse(&source)?;
            let model = resolve::resolve(origin, &source, &statements)?;
            let system = System::derive(&model)?;
            Ok(Format { model, system })
        };
        build().map_err(|Mistake { span, message, help }| {
            let excerpt = Excerpt::in_text(origin, &source, span.start..span.end, "");
            Diagnostic::new(message).at(excerpt).help(help)
        })
    }
}
