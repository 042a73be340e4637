//! Narrower formats in which one arm of an `if`, or one alternative of an `or` or a set, is all
//! that occurs. Chance alone seldom picks `x == 0` out of a billion values.

use std::sync::OnceLock;

use crate::construct::Plan;
use crate::format::{Claim, Expr, Format, Rows, RuleId, TableId};

/// A set with more parts than this is covered by its bounds alone.
const MOST_ALTERNATIVES: usize = 16;

pub struct Focus {
    /// For the names of tests.
    pub name: String,
    /// The rule and the number of its alternative, unless this is an arm.
    pub alternative: Option<(RuleId, usize)>,
    table: TableId,
    condition: Expr,
    narrowed: OnceLock<Option<(Format, Plan)>>,
}

/// The conditions that a rule joins by `or`, if it is one that has its alternatives tracked.
pub fn alternatives(format: &Format, rule: RuleId) -> Vec<&Expr> {
    match &format.rules[rule].claim {
        Claim::Holds(condition) => Some(condition.alternatives())
            .filter(|all| (2..=MOST_ALTERNATIVES).contains(&all.len())),
        _ => None,
    }
    .unwrap_or_default()
}

impl Focus {
    pub fn all(format: &Format) -> Vec<Self> {
        let new = |name, alternative, table, condition| Self {
            name,
            alternative,
            table,
            condition,
            narrowed: OnceLock::new(),
        };
        let mut all = Vec::new();
        for table in &format.tables {
            if let Rows::When(condition) = &table.rows {
                let name = format!("only-line-{}", format.excerpt(table.span, "").line);
                all.push(new(name, None, table.parent, condition.clone()));
            }
        }
        for (id, rule) in format.rules.iter_enumerated() {
            let (alternatives, line) =
                (alternatives(format, id), format.excerpt(rule.span, "").line);
            for (at, &own) in alternatives.iter().enumerate() {
                let others = alternatives.iter().enumerate().filter(|&(other, _)| other != at);
                let alone = others
                    .fold(own.clone(), |alone, (_, &other)| alone.and(other.clone().negated()));
                all.push(new(
                    format!("line-{line}-choice-{}", at + 1),
                    Some((id, at)),
                    rule.table,
                    alone,
                ));
            }
        }
        all
    }

    /// `None` if no input is like that throughout.
    pub fn narrowed(&self, format: &Format) -> Option<&(Format, Plan)> {
        let narrow = || {
            let format = format.requiring(self.table, self.condition.clone())?;
            let plan = Plan::new(&format);
            Some((format, plan))
        };
        self.narrowed.get_or_init(narrow).as_ref()
    }
}
