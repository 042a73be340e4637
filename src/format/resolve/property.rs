//! Resolves properties of lists: `distinct`, the orders and the graphs.

use super::expression::{FUNCTIONS, binary};
use super::{Resolved, Resolver};
use crate::format::syntax::{self, Name};
use crate::format::*;
use crate::text::did_you_mean;

const PROPERTIES: [&str; 7] =
    ["distinct", "sorted", "increasing", "tree", "connected", "simple", "dag"];

impl Resolver {
    pub(super) fn property(
        &mut self,
        name: &Name,
        arguments: &[syntax::Expr],
        span: Span,
    ) -> Resolved<Claim> {
        let name_text = name.text.as_str();
        let property = match name_text {
            "distinct" => return self.paired_lists(arguments, span).map(Claim::Distinct),
            "sorted" | "increasing" => {
                let [argument] = arguments else {
                    return Err(Mistake::new(span, format!("`{name_text}` takes one list")));
                };
                let list = self.plain_list(&self.list_vars(argument)?, span)?;
                // The order of integers is followed as they come.
                self.model.lists[list].kept |= self.model.lists[list].ty != Type::Integer;
                return Ok(Claim::Sorted { list, strictly: name_text == "increasing" });
            }
            "tree" => GraphProperty::Tree,
            "connected" => GraphProperty::Connected,
            "simple" => GraphProperty::Simple,
            "dag" => GraphProperty::Dag,
            _ if FUNCTIONS.contains(&name_text) => {
                return Err(Mistake::new(span, "this is a number, not a constraint")
                    .help(format!("compare it, as in `{} <= 100`", self.model.text(span))));
            }
            _ => {
                let help = match name_text {
                    "permutation" => Some("a permutation is `p[N] : 1..N, distinct(p)`".to_owned()),
                    _ => did_you_mean(name_text, PROPERTIES),
                };
                let help =
                    help.unwrap_or_else(|| format!("the properties are {}", PROPERTIES.join(", ")));
                return Err(Mistake::new(name.span, format!("there is no property `{name_text}`"))
                    .help(help));
            }
        };
        match self.paired_lists(arguments, span)?[..] {
            [from, to]
                if from != to && [from, to].iter().all(|&list| self.holds_vertices(list)) =>
            {
                let vertices = self.vertices([from, to], span)?;
                Ok(Claim::Graph(Graph { property, from, to, vertices }))
            }
            _ => Err(Mistake::new(
                span,
                format!("`{name_text}` takes the two integer ends of the edges"),
            )
            .help(format!("write `{name_text}(u, v)`"))),
        }
    }

    fn holds_vertices(&self, list: ListId) -> bool {
        self.model.lists[list].ty == Type::Integer && self.model.lists[list].vars.len() == 1
    }

    /// The range of the ends. Both count, so that `u in 1..N-1, v in u+1..N` is on 1..N.
    fn vertices(&self, ends: [ListId; 2], span: Span) -> Resolved<Range> {
        let starts = ends.map(|list| self.model.tables[self.model.outermost(list)].opens);
        let end = |side: Side| {
            let bound = |at: usize| {
                self.model.stated_bound(
                    self.model.lists[ends[at]].vars[0],
                    side,
                    starts[0].min(starts[1]),
                )
            };
            match (bound(0), bound(1)) {
                (Some(u), Some(v))
                    if u.span != v.span && self.model.text(u.span) != self.model.text(v.span) =>
                {
                    let span = u.span;
                    binary(side.of(Operator::Min, Operator::Max), u, v, span)
                }
                (Some(bound), _) | (_, Some(bound)) => Ok(bound),
                _ => Err(Mistake::new(
                    span,
                    "the vertices need a range that is known before the first edge",
                )
                .hint("give the ends one, as in `u v : 1..N`")),
            }
        };
        Ok(Range { low: end(Side::Low)?, high: end(Side::High)? })
    }

    fn paired_lists(&mut self, arguments: &[syntax::Expr], span: Span) -> Resolved<Vec<ListId>> {
        let names = arguments
            .iter()
            .map(|argument| self.list_vars(argument))
            .collect::<Resolved<Vec<_>>>()?;
        for vars in &names {
            if vars.len() != names[0].len() {
                return Err(Mistake::new(
                    span,
                    "these names do not all appear in the same lines of the `either`",
                ));
            }
            for (&var, &first) in vars.iter().zip(&names[0]) {
                self.require_same_length(first, var, span)?;
            }
        }
        names.iter().map(|vars| self.kept_list(vars, span)).collect()
    }

    fn list_vars(&self, argument: &syntax::Expr) -> Resolved<Vec<VarId>> {
        let syntax::Node::Name(name) = &argument.node else {
            return Err(Mistake::new(argument.span, "a property takes names, not expressions"));
        };
        let vars = self.lookup(name, argument.span)?;
        if self.is_open(vars[0]) || matches!(self.model.vars[vars[0]].kind, Kind::Index) {
            return Err(self.not_a_list(argument.span));
        }
        Ok(vars)
    }
}
