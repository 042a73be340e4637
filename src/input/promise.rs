//! Checks a reference's output against what the format promises about it.

use super::reader::{Reader, Spacing};
use crate::diagnostic::Diagnostic;
use crate::format::Format;
use crate::text::clip;
use crate::text::tokens;

/// Why a valid input is not one after all, given the reference's answer to it.
pub fn broken_promise(format: &Format, input: &[u8], answer: &[u8]) -> Option<Diagnostic> {
    let mut observer = ();
    let mut reader = Reader::new(format, input, Spacing::Strict, &mut observer);
    // The input is read again only if a promise speaks of its values.
    let uses_input = |part: &crate::format::Expr| part.var().is_some() || part.list().is_some();
    if format.promises.iter().any(|promise| promise.has_part(&uses_input)) {
        reader.read().ok()?;
    }
    let mut scope = reader.scope;
    for token in tokens(answer) {
        scope.answer = token;
        if let Some(promise) =
            format.promises.iter().find(|promise| !scope.holds(promise).unwrap_or(false))
        {
            let (token, written) = (clip(token, 40), format.text(promise.span));
            let facts = scope.and_facts([promise]);
            let message =
                format!("the reference answers {token}, but `{written}` must hold{facts}");
            return Some(Diagnostic::new(message).at(format.excerpt(promise.span, "")));
        }
    }
    None
}
