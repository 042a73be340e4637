//! `count("ask")`: how many lines of an `either` start with a word.
//!
//! Only values can be counted, so such a word is read as a value that has one choice. The other
//! words stay words, and cost nothing.

use regex::regex;

use super::state::{Lists, Resolver};
use super::typing::Resolved;
use crate::format::expr::Expr;
use crate::format::ids::VarId;
use crate::format::mistake::{Mistake, Span};
use crate::format::model::{Kind, Rows};
use crate::format::syntax;

/// The quotes keep it apart from every name that a format can have.
fn hidden_name(word: &str) -> String {
    format!("{word:?}")
}

impl Resolver {
    /// Whether the word leads the present line of an `either`, and is counted somewhere.
    pub(super) fn is_counted_lead(&self, word: &str) -> bool {
        matches!(self.model.tables[self.table].rows, Rows::LedBy(_))
            && (self.is_argument_of("count", word) || self.is_argument_of("earlier", word))
    }

    /// Whether the format has `function("word")` anywhere.
    pub(super) fn is_argument_of(&self, function: &str, word: &str) -> bool {
        let mut calls = regex!(r#"(\w+) *\( *"([^"]*)" *\)"#).captures_iter(&self.model.source);
        calls.any(|call| &call[1] == function && &call[2] == word)
    }

    pub(super) fn declare_lead(&mut self, word: &str, span: Span) -> Resolved<VarId> {
        let name = syntax::Name { text: hidden_name(word), span };
        let var = self.declare(&name, Kind::Words(vec![word.to_owned()]), span, None)?;
        self.model.vars[var].name = format!("kind{}", var.index());
        self.feed_running_lead(word, var);
        Ok(var)
    }

    pub(super) fn count_of_lead(
        &mut self,
        word: &str,
        written: &syntax::Expr,
        span: Span,
    ) -> Resolved<Expr> {
        let mut list = written.clone();
        list.node = syntax::Node::Name(hidden_name(word));
        if self.named_list(&list).is_none() {
            let message = format!("no line of an earlier `either` starts with {word:?}");
            return Err(Mistake::new(written.span, message).help(format!(
                "count lines in a `where` after their block, or inside it with `earlier({word:?})`; to count in text, write `count(s, {word:?})`"
            )));
        }
        self.count_of(&list, written, span, Lists::Refused)
    }
}
