//! A format's expressions as C++.

use super::literal;
use super::names::{Names, rows};
use crate::format::{Expr, Fold, Format, Node, Range};
use crate::value::{Comparator, Operator, Type};

#[derive(Clone, Copy)]
pub(super) struct Expressions<'a> {
    pub format: &'a Format,
    pub names: &'a Names,
}

impl Expressions<'_> {
    pub fn range(self, range: &Range, decimals: u32) -> String {
        let decimals = if decimals > 0 { format!(", {decimals}") } else { String::new() };
        format!("between({}, {}{decimals})", self.of(&range.low), self.of(&range.high))
    }

    pub fn of(self, expr: &Expr) -> String {
        let (format, lists) = (self.format, &self.names.lists);
        let missing = if expr.is_neighbour() { "State::skipped" } else { "State::broken" };
        let call = |name: &str, operands: &[&Expr]| {
            let operands: Vec<String> = operands.iter().map(|operand| self.of(operand)).collect();
            format!("{name}({})", operands.join(", "))
        };
        match &expr.node {
            Node::Number(number) => literal::number(*number),
            Node::Text(text) => format!("{}_text", literal::string(text)),
            Node::Var(var) => self.names.vars[*var].clone(),
            Node::Answer => unreachable!("only promises name the answer, and they are left out"),
            Node::Each(list) => format!("{}.at(each, State::skipped)", lists[*list]),
            Node::Peer(list, table) => {
                format!("{}.at({}.row(), State::skipped)", lists[*list], rows(*table))
            }
            Node::At { list, index, .. } => {
                let first = format.lists[*list].flat_var.map_or("1".to_owned(), |var| {
                    format!("{}.first_index", rows(format.vars[var].table))
                });
                format!("{}.at({} - {first}, {missing})", lists[*list], self.operand(index))
            }
            Node::Cell { list, row, column, .. } => format!(
                "{}.cell({} - {}.first_index, {}, {missing})",
                lists[*list],
                self.operand(row),
                rows(format.lists[*list].outermost),
                self.of(column)
            ),
            Node::Letter { text, index, is_ascii, .. } => {
                let encoding = if *is_ascii { "ascii" } else { "any" };
                let (text, index) = (self.of(text), self.of(index));
                format!("letter({text}, {index}, {missing}, Encoding::{encoding})")
            }
            Node::Lookup(entries, number) => {
                let entries: Vec<String> = entries.iter().map(|entry| self.of(entry)).collect();
                let (kind, entries) = (type_name(expr.ty), entries.join(", "));
                format!("entry<{kind}>({{{entries}}}, {})", self.of(number))
            }
            Node::Fold(fold, list) => {
                let list = &lists[*list];
                match fold {
                    Fold::Sum => format!("{list}.sum"),
                    Fold::Min => format!("{list}.least"),
                    Fold::Max => format!("{list}.greatest"),
                    Fold::Len => format!("Num({list}.size)"),
                    Fold::Gcd => format!("{list}.gcd"),
                    Fold::Xor => format!("{list}.xor_all"),
                }
            }
            Node::Earlier(Fold::Len, list, _) => format!("{}.earlier_size", lists[*list]),
            Node::Earlier(_, list, _) => format!("{}.earlier_sum", lists[*list]),
            Node::Count(list, wanted) => {
                let is_free_text = format.vars[format.lists[*list].vars[0]].is_free_text();
                let method = if is_free_text { "count_within" } else { "count" };
                call(&format!("{}.{method}", lists[*list]), &[wanted])
            }
            Node::Member(list, wanted) => {
                format!("{}.count({}) > 0", lists[*list], self.of(wanted))
            }
            Node::Occurrences(text, part) => call("occurrences", &[text, part]),
            Node::Len(text) => call("length", &[text]),
            Node::Code(text) => call("code", &[text]),
            Node::Abs(operand) => call("absolute", &[operand]),
            Node::Has(property, value) => call(&format!("is_{}", property.name()), &[value]),
            Node::Not(operand) => format!("!{}", self.operand(operand)),
            Node::And(left, right) => self.infix(left, "&&", right),
            Node::Or(left, right) => self.infix(left, "||", right),
            Node::Compare(comparator, left, right) => self.infix(left, sign(*comparator), right),
            Node::Binary(operator, left, right) => match operator {
                Operator::Add => self.infix(left, "+", right),
                Operator::Subtract => self.infix(left, "-", right),
                Operator::Multiply => self.infix(left, "*", right),
                Operator::Divide => self.infix(left, "/", right),
                Operator::Remainder => self.infix(left, "%", right),
                Operator::Quotient => call("quotient", &[left, right]),
                Operator::Power if expr.ty == Type::Integer => {
                    format!("rounded_down({})", call("power", &[left, right]))
                }
                Operator::Power => call("power", &[left, right]),
                Operator::Min => call("lesser", &[left, right]),
                Operator::Max => call("greater", &[left, right]),
                Operator::Gcd => call("gcd_of", &[left, right]),
                Operator::Xor => call("xor_of", &[left, right]),
            },
        }
    }

    fn infix(self, left: &Expr, sign: &str, right: &Expr) -> String {
        let right = if right.constant().is_some() { self.of(right) } else { self.operand(right) };
        format!("{} {sign} {right}", self.operand(left))
    }

    /// A constant is wrapped, or C++ would use its own arithmetic on two of them.
    fn operand(self, expr: &Expr) -> String {
        match expr.node {
            Node::Number(_) => format!("Num({})", self.of(expr)),
            Node::Binary(..)
            | Node::Compare(..)
            | Node::Member(..)
            | Node::And(..)
            | Node::Or(..)
            | Node::Not(_) => {
                format!("({})", self.of(expr))
            }
            _ => self.of(expr),
        }
    }
}

pub(super) fn type_name(ty: Type) -> &'static str {
    if ty == Type::Text { "Text" } else { "Num" }
}

fn sign(comparator: Comparator) -> &'static str {
    match comparator {
        Comparator::Less => "<",
        Comparator::AtMost => "<=",
        Comparator::Equal => "==",
        Comparator::Unequal => "!=",
        Comparator::AtLeast => ">=",
        Comparator::Greater => ">",
    }
}
