//! Shortens text and makes its letters plain.

use std::collections::BTreeSet;

use super::{Predicate, Shrinker, Step};
use crate::format::{Kind, VarId};
use crate::input::Value;

impl<P: Predicate> Shrinker<'_, P> {
    fn text_vars(&self) -> Vec<VarId> {
        self.format.read_vars().filter(|(_, var)| var.is_free_text()).map(|(id, _)| id).collect()
    }

    fn letters(&self, var: VarId, row: usize) -> Vec<char> {
        let column = &self.best.columns[var];
        if row < column.len() {
            String::from_utf8_lossy(column.text(row)).chars().collect()
        } else {
            Vec::new()
        }
    }

    /// Rewrites some rows of some names. `change` gets each letter with its position.
    fn respell(
        &mut self,
        vars: &[VarId],
        rows: std::ops::Range<usize>,
        change: impl Fn(usize, char) -> Option<char>,
    ) -> Step {
        let (mut edited, mut differs) = (self.best.clone(), false);
        for &var in vars {
            for row in rows.start..rows.end.min(edited.columns[var].len()) {
                let text: String = self
                    .letters(var, row)
                    .into_iter()
                    .enumerate()
                    .filter_map(|(at, c)| change(at, c))
                    .collect();
                differs |= text.as_bytes() != edited.columns[var].text(row);
                edited.columns[var].set(row, Value::Text(text.into()));
            }
        }
        Ok(differs && self.consider(&edited)?)
    }

    pub(super) fn shorten_texts(&mut self) -> Step {
        let mut changed = false;
        for var in self.text_vars() {
            for row in 0..self.best.columns[var].len().min(self.patience) {
                changed |= self.sweep(
                    |this| this.letters(var, row).len(),
                    |this, gone| {
                        this.respell(&[var], row..row + 1, |at, c| {
                            (!gone.contains(&at)).then_some(c)
                        })
                    },
                )?;
            }
        }
        Ok(changed)
    }

    /// The plainest letters that a name may have, in order. Validation weeds out the wrong ones.
    fn plain_letters(&self, var: VarId) -> Vec<char> {
        match &self.format.vars[var].kind {
            Kind::Class(alphabet) => alphabet.letters(false).iter().copied().take(4).collect(),
            _ => "aA01bB".chars().collect(),
        }
    }

    pub(super) fn simplify_letters(&mut self) -> Step {
        let (mut changed, vars) = (false, self.text_vars());
        for &var in &vars {
            let plain = self.plain_letters(var);
            let is_like = |plain: char, c: char| {
                let kind = |c: char| (c.is_lowercase(), c.is_uppercase(), c.is_numeric());
                matches!(self.format.vars[var].kind, Kind::Class(_)) || kind(plain) == kind(c)
            };
            let plainest =
                |c: char| plain.iter().copied().find(|&plain| is_like(plain, c)).or(Some(c));
            let substitutes: Vec<(char, char)> = (0..self.best.columns[var].len())
                .flat_map(|row| self.letters(var, row))
                .collect::<BTreeSet<char>>()
                .into_iter()
                .map(|c| (c, plainest(c).unwrap_or(c)))
                .collect();
            let substitute =
                |c: char| substitutes.iter().find(|&&(from, _)| from == c).map_or(c, |&(_, to)| to);
            // One letter throughout the input at a time, since equal letters often matter.
            for &(letter, _) in &substitutes {
                for &to in plain.iter().take_while(|&&to| to != letter) {
                    if self.respell(&vars, 0..usize::MAX, |_, c| {
                        Some(if c == letter { to } else { c })
                    })? {
                        changed = true;
                        break;
                    }
                }
            }
            for row in 0..self.best.columns[var].len().min(self.patience) {
                changed |= self.sweep(
                    |this| this.letters(var, row).len(),
                    |this, span| {
                        this.respell(&[var], row..row + 1, |at, c| {
                            Some(if span.contains(&at) { substitute(c) } else { c })
                        })
                    },
                )?;
            }
        }
        Ok(changed)
    }
}
