//! Gives each name of a line its kind and range.

use std::collections::BTreeMap;

use super::{Resolved, Resolver};
use crate::format::syntax::{self, Constraint, Domain, Name};
use crate::format::{Alphabet, Expr, Item, Kind, Mistake, Pattern, Range, Span, Type, VarId};
use crate::text::did_you_mean;

const MAX_DECIMALS: i128 = 18;

type Written<'a> = (&'a Domain, Span);

impl Resolver {
    pub(super) fn assign_domains<'a>(
        &self,
        constraints: &'a [Constraint],
    ) -> Resolved<BTreeMap<String, Written<'a>>> {
        let mut domains = BTreeMap::new();
        let mut shared: Option<Written> = None;
        for constraint in constraints {
            let Constraint::Domain { names, domain, span } = constraint else { continue };
            let domain = &**domain;
            if names.is_empty() && shared.replace((domain, *span)).is_some() {
                return Err(Mistake::new(*span, "only one range on a line can go without names")
                    .hint("say which name each is for: `N in 1..100, M in 1..1000`"));
            }
            for Name { text, span: name_span } in names {
                if !self.line_names.contains(text) {
                    return Err(Mistake::new(
                        *name_span,
                        format!("there is no name `{text}` on this line"),
                    )
                    .help(did_you_mean(text, self.line_names.iter().map(String::as_str))));
                }
                if domains.insert(text.clone(), (domain, *span)).is_some() {
                    return Err(Mistake::new(*name_span, format!("`{text}` has a range already"))
                        .hint("add further bounds as comparisons, such as `K <= N`"));
                }
            }
        }
        if let Some(shared) = shared {
            if self.line_names.iter().all(|name| domains.contains_key(name)) {
                return Err(Mistake::new(shared.1, "this applies to no name on the line"));
            }
            for name in &self.line_names {
                domains.entry(name.clone()).or_insert(shared);
            }
        }
        Ok(domains)
    }

    pub(super) fn read_var(&mut self, name: &Name, written: Option<Written>) -> Resolved<VarId> {
        let Some((domain, span)) = written else {
            return self.declare(name, Kind::Integer, name.span, None);
        };
        let (kind, range) = match domain {
            Domain::Integer(range) => {
                let range = self.value_range(range)?;
                if [&range.low, &range.high]
                    .iter()
                    .any(|end| end.ty == Type::Real && end.constant().is_some())
                {
                    return Err(Mistake::new(
                        span,
                        "a range of integers has a fraction at one end",
                    )
                    .hint("for a real number, add its decimals: `0.5..1 decimals 0..6`"));
                }
                (Kind::Integer, Some(range))
            }
            Domain::Real { range, decimals } => {
                let range = range.as_ref().map(|range| self.value_range(range)).transpose()?;
                let decimals = self.count_range(decimals)?;
                let digits = |end: &Expr| match end.constant().map(|count| count.floor()) {
                    Some(count @ ..=MAX_DECIMALS) => Ok(count as u32),
                    _ => Err(Mistake::new(
                        end.span,
                        format!("decimals must be a number from 0 to {MAX_DECIMALS}"),
                    )),
                };
                (
                    Kind::Real { fewest: digits(&decimals.low)?, most: digits(&decimals.high)? },
                    range,
                )
            }
            Domain::Class { class, lengths } => {
                let lengths = match lengths {
                    Some(lengths) => self.count_range(lengths)?,
                    None => Range { low: Expr::integer(1, span), high: Expr::integer(1, span) },
                };
                (Kind::Class(Alphabet::parse(class, span)?), Some(lengths))
            }
            Domain::Pattern(pattern) => (Kind::Pattern(Pattern::parse(pattern, span)?), None),
            Domain::Words(words) => (Kind::Words(words.clone()), None),
        };
        self.declare(name, kind, span, range)
    }

    pub(super) fn refuse_inner_spaces(&self, items: &[Item]) -> Resolved<()> {
        for item in items {
            let (Item::Value(var) | Item::Array(var)) = item else { continue };
            let var = &self.model.vars[*var];
            if let Kind::Words(words) = &var.kind
                && !var.ends_line
                && words.iter().any(|word| word.contains(' '))
            {
                return Err(Mistake::new(
                    var.kind_span,
                    "only the last value of a line may hold spaces",
                ));
            }
        }
        Ok(())
    }

    fn value_range(&mut self, range: &syntax::Range) -> Resolved<Range> {
        let range = Range { low: self.number(&range.low)?, high: self.number(&range.high)? };
        for end in [&range.low, &range.high] {
            if end.constant().is_some_and(|value| i64::try_from(value.floor()).is_err()) {
                return Err(Mistake::new(end.span, "this is outside the signed 64-bit range")
                    .hint("describe longer numbers by a pattern, such as /[1-9][0-9]{0,99}/"));
            }
        }
        not_empty(range)
    }

    pub(super) fn count_range(&mut self, range: &syntax::Range) -> Resolved<Range> {
        not_empty(Range { low: self.count(&range.low)?, high: self.count(&range.high)? })
    }

    pub(super) fn count(&mut self, count: &syntax::Expr) -> Resolved<Expr> {
        let count = self.integer(count)?;
        match count.constant() {
            Some(value) if value.floor() < 0 => {
                Err(Mistake::new(count.span, "a count cannot be negative"))
            }
            _ => Ok(count),
        }
    }
}

fn not_empty(range: Range) -> Resolved<Range> {
    match (range.low.constant(), range.high.constant()) {
        (Some(low), Some(high)) if low > high => {
            let message = format!("this range is empty: {low} is greater than {high}");
            Err(Mistake::new(range.low.span.to(range.high.span), message)
                .hint("write the smaller end first"))
        }
        _ => Ok(range),
    }
}
