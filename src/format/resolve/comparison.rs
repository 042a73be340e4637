//! Ties a comparison to the last value that it needs, so that it is checked, and generated for,
//! as that value comes.

use super::expression::comparable;
use super::lists::Lists;
use super::{Resolved, Resolver};
use crate::format::syntax;
use crate::format::*;

impl Resolver {
    pub(super) fn comparison(
        &mut self,
        left: &syntax::Expr,
        comparator: Comparator,
        right: &syntax::Expr,
        span: Span,
        steps: &mut Vec<Step>,
    ) -> Resolved<()> {
        let resolve = |this: &mut Self, lists: Lists| {
            let (left, right) = (this.expr(left, lists)?, this.expr(right, lists)?);
            comparable(&left, &right)?;
            let comparison = Comparison { left, comparator, right };
            this.refuse_unlisted_word(&comparison)?;
            Ok(comparison)
        };
        let Some(vars) = self.latest_list(&[left, right]) else {
            let comparison = resolve(self, Lists::Refused)?;
            let time = self.needs_until(&comparison);
            let last =
                self.model.read_vars().find(|(_, var)| var.time == time && var.table == self.table);
            return match last {
                Some((var, _)) => self.attach(var, comparison, span),
                None => self
                    .add_rule(Claim::Compare(comparison), span, self.table)
                    .map(|rule| steps.push(Step::Check(rule))),
            };
        };

        let mut rows = Vec::new();
        for &latest in &vars {
            let mut comparison = resolve(self, Lists::Row { latest, lag: 0 })?;
            if let Some(lag) = self.looks_ahead(&comparison, latest) {
                comparison = resolve(self, Lists::Row { latest, lag })?;
            }
            rows.push((latest, comparison));
        }
        if rows.iter().all(|(latest, row)| self.needs_until(row) <= self.model.vars[*latest].time) {
            return rows.into_iter().try_for_each(|(latest, row)| self.attach(latest, row, span));
        }

        for other in [left, right].into_iter().flat_map(|side| self.bare_lists(side)) {
            self.require_same_length(other[0], vars[0], span)?;
        }
        let list = self.kept_list(&vars, span)?;
        let walk = Walk { list, index: self.model.index_of(self.model.vars[vars[0]].table) };
        let claim = Claim::Every(walk, resolve(self, Lists::Walked)?);
        steps.push(Step::Check(self.add_rule(claim, span, self.table)?));
        Ok(())
    }

    fn attach(&mut self, var: VarId, comparison: Comparison, span: Span) -> Resolved<()> {
        let rule = self.add_rule(Claim::Compare(comparison), span, self.model.vars[var].table)?;
        self.model.vars[var].rules.push(rule);
        Ok(())
    }

    fn needs_until(&self, comparison: &Comparison) -> Time {
        self.model.known_at(&comparison.left).max(self.model.known_at(&comparison.right))
    }

    /// The greatest `k` among the `a[i+k]` of an array's own elements.
    fn looks_ahead(&self, comparison: &Comparison, array: VarId) -> Option<i128> {
        let own = self.model.index_of(self.model.vars[array].table)?;
        let steps = comparison.parts().filter_map(|part| match &part.node {
            Node::At { list, index, .. } if self.model.lists[*list].vars == [array] => {
                match index.affine()? {
                    (1, var, step @ 1..) if var == own => Some(step),
                    _ => None,
                }
            }
            _ => None,
        });
        steps.max()
    }

    /// `op == "ad"` can only be a slip where `op` is `"add" | "del"`.
    fn refuse_unlisted_word(&self, comparison: &Comparison) -> Resolved<()> {
        for (named, quoted) in
            [(&comparison.left, &comparison.right), (&comparison.right, &comparison.left)]
        {
            if let (Node::Var(var), Node::Text(word)) = (&named.node, &quoted.node)
                && let Kind::Words(words) = &self.model.vars[*var].kind
                && !words.contains(word)
            {
                let message = format!("`{}` is never this word", self.model.vars[*var].name);
                let help = crate::text::did_you_mean(word, words.iter().map(String::as_str));
                return Err(Mistake::new(quoted.span, message).help(help));
            }
        }
        Ok(())
    }
}
