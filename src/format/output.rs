//! An output format: what a right output is, in the names of an input format.

use index_vec::IndexVec;
use regex::regex;

use super::expr::Node;
use super::ids::{TableId, VarId};
use super::loaded::{Format, diagnose, source_of};
use super::marks::{Mark, MarkKind};
use super::mistake::Span;
use super::model::{Model, OutputSource, Rule};
use super::resolve::{self, LongChains};
use super::syntax;
use crate::diagnostic::Diagnostic;
use crate::text::listed;

#[derive(Debug, Clone)]
pub struct OutputFormat {
    /// It reads the input, and then the output.
    pub model: Model,
    /// Its `# unread` and `# guessed` comments, which admit that it may pass a wrong output.
    pub marks: Vec<Mark>,
    /// Whether each table is a branch in which an output proves its claim, such as the path after a `YES`.
    pub witnesses: IndexVec<TableId, bool>,
    /// The same without its guesses, if it has some and each is a `where` line.
    pub sure_part: Option<Box<OutputFormat>>,
}

impl OutputFormat {
    /// `origin` is the name that messages give the file.
    pub fn parse(input: &Format, origin: &str, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let own = source_of(origin, bytes)?;
        let output = OutputSource { origin: origin.to_owned(), start: input.source.len() + 1 };
        let source = format!("{}\n{own}", input.source);
        let build = || {
            let parts =
                [syntax::parse(&input.source)?, syntax::parse_output(&source, output.start)?];
            let has_long = input.vars.iter().any(|var| var.is_long);
            let long_chains = if has_long { LongChains::Allowed } else { LongChains::Refused };
            resolve::resolve_output(
                (&input.origin, &source),
                output.clone(),
                [&parts[0], &parts[1]],
                long_chains,
            )
        };
        let model = build().map_err(|mistake| {
            let (origin, output) = (input.origin.clone(), Some(output.clone()));
            let texts = Model { origin, source: source.clone(), output, ..Model::default() };
            diagnose(&source, mistake, |span| texts.excerpt(span, ""))
        })?;
        let sure = regex!(r"(?m)^ *where .*(?i:# *guessed\b).*").replace_all(&own, "");
        let sure_part = (sure != own).then(|| Self::parse(input, origin, sure.as_bytes()).ok());
        let sure_part = sure_part.flatten().filter(|it| !it.has_guesses()).map(Box::new);
        let marks = Model { source: own, ..Model::default() }.marks();
        let witnesses = model.tables.indices().map(|table| is_witness(&model, table)).collect();
        Ok(Self { model, marks, witnesses, sure_part })
    }

    pub fn has_guesses(&self) -> bool {
        self.marks.iter().any(|mark| mark.kind == MarkKind::Guessed)
    }

    pub fn origin(&self) -> &str {
        self.model.output.as_ref().map_or("", |output| &output.origin)
    }

    /// Its own text, without that of the input format.
    pub fn source(&self) -> &str {
        &self.model.source[self.model.output.as_ref().map_or(0, |output| output.start)..]
    }

    /// Each `same`, `best` and `none`, as it is written.
    pub fn comparisons(&self) -> Vec<&str> {
        let mut spans: Vec<Span> =
            self.model.rules.iter().filter(|rule| compares(rule)).map(|rule| rule.span).collect();
        spans.dedup();
        spans.into_iter().map(|span| self.model.text(span)).collect()
    }

    /// What to say where an output was judged with no answer, if that left anything out.
    pub fn left_uncompared(&self) -> Option<String> {
        let all = Vec::from_iter(self.comparisons().iter().map(|written| format!("`{written}`")));
        (!all.is_empty()).then(|| {
            format!("with no reference, {} could not be compared, so an output that is not the best, or that wrongly gives up, can pass", listed(&all, "and"))
        })
    }

    /// Whether each row of a table is a case: a block in which outputs are compared.
    pub fn is_case(&self, table: TableId) -> bool {
        let (model, own) = (&self.model, &self.model.tables[table]);
        !own.is_branch()
            && !own.is_array()
            && model.rules.iter().any(|rule| compares(rule) && model.within(rule.table, table))
    }
}

fn compares(rule: &Rule) -> bool {
    rule.claim
        .condition()
        .is_some_and(|it| matches!(it.node, Node::Shared(..) | Node::SharedRows(_)))
}

/// A branch is no proof if all that it reads is only compared, or only has to be in its range.
fn is_witness(model: &Model, table: TableId) -> bool {
    let is_compared = |var: VarId| {
        model
            .conditions(var)
            .any(|it| matches!(&it.node, Node::Shared(_, value) if value.var() == Some(var)))
    };
    let reads = model.read_vars().any(|(id, var)| {
        model.is_in_output(var.span)
            && var.definition.is_none()
            && model.within(var.table, table)
            && !is_compared(id)
    });
    let is_range = |rule: &Rule| model.vars.iter().any(|var| var.kind_span == rule.span);
    let checks = model.rules.iter().any(|rule| {
        model.is_in_output(rule.span)
            && model.within(rule.table, table)
            && !compares(rule)
            && !is_range(rule)
    });
    model.tables[table].is_branch() && model.tables[table].rereads.is_none() && reads && checks
}
