//! Turns the syntax tree into a [`Model`]: names become slots, and each constraint is tied to the
//! earliest moment at which it can be checked.

mod comparison;
mod domain;
mod expression;
mod lists;
mod property;

use std::collections::BTreeMap;

use super::syntax::{self, Constraint, Head, Name, Statement};
use super::*;

const MAX_NAMES: usize = 256;
const MAX_RULES: usize = 1024;

type Resolved<T> = Result<T, Mistake>;

/// What a name means. It has several slots when lines of an `either` share it.
#[derive(Clone)]
struct Binding {
    name: String,
    vars: Vec<VarId>,
}

#[derive(Default)]
struct Resolver {
    model: Model,
    clock: Time,
    /// The innermost block around the statement being resolved.
    table: TableId,
    /// Later bindings hide earlier ones.
    names: Vec<Binding>,
    /// The names on the current line, including those not yet declared.
    line_names: Vec<String>,
    known_lists: BTreeMap<(Vec<VarId>, TableId, String), ListId>,
}

pub(super) fn resolve(origin: &str, source: &str, statements: &[Statement]) -> Resolved<Model> {
    let mut resolver = Resolver::default();
    resolver.model.origin = origin.to_owned();
    resolver.model.source = source.to_owned();
    resolver.open_table(Span::default(), |_| Ok(Extent::Root))?;
    resolver.model.body = resolver.block(statements)?;
    resolver.refuse_lines_after_eof()?;
    Ok(resolver.model)
}

/// Resolves an expression that stands outside any format, and so can use no names.
pub(super) fn resolve_alone(source: &str, expr: &syntax::Expr) -> Resolved<Expr> {
    let mut resolver = Resolver::default();
    resolver.model.source = source.to_owned();
    resolver.number(expr)
}

impl Resolver {
    /// Times are four apart, which leaves room for what is derived from a value.
    fn tick(&mut self) -> Time {
        self.clock += 4;
        self.clock
    }

    fn block(&mut self, statements: &[Statement]) -> Resolved<Vec<Step>> {
        let mut steps = Vec::new();
        for statement in statements {
            match statement {
                Statement::Line(line) => self.line(line, &mut steps)?,
                Statement::Where(constraints) => {
                    for constraint in constraints {
                        self.constraint(constraint, &mut steps)?;
                    }
                }
                Statement::Repeat { head, span, body } => {
                    let table = self.open_table(*span, |this| this.extent(head))?;
                    let body = self.block(body)?;
                    self.close_table();
                    self.forget_indices();
                    steps.push(Step::Repeat(table, body));
                }
                Statement::Either(lines) => steps.push(Step::Either(self.either(lines)?)),
            }
        }
        Ok(steps)
    }

    fn refuse_lines_after_eof(&self) -> Resolved<()> {
        let last = self.model.body.iter().rfind(|step| step.reads());
        for (id, table) in self.model.tables.iter().enumerate() {
            if matches!(table.extent, Extent::Until(_, None))
                && !matches!(last, Some(Step::Repeat(last, _)) if *last == id)
            {
                return Err(Mistake::new(table.span, "no input can follow the end of the file")
                    .hint("a block that runs `until eof` must be the last, and inside no other"));
            }
        }
        Ok(())
    }

    fn either(&mut self, lines: &[syntax::Line]) -> Resolved<Vec<Branch>> {
        let (decided, outer_names) = (self.tick(), self.names.len());
        let mut branches: Vec<Branch> = Vec::new();
        let mut shared: Vec<Binding> = Vec::new();
        for line in lines {
            let words = line.items.iter().map_while(|item| match item {
                syntax::Item::Word(word) => Some(word.as_str()),
                _ => None,
            });
            let words = words.collect::<Vec<_>>().join(" ");
            let starts =
                |long: &str, short: &str| format!("{long} ").starts_with(&format!("{short} "));
            if words.is_empty() {
                return Err(Mistake::new(
                    line.span,
                    "a line of `either` must start with a quoted word",
                )
                .hint("the words tell the lines apart: `\"1\" i x`, `\"2\" l r`"));
            }
            if branches.iter().any(|b| starts(&b.words, &words) || starts(&words, &b.words)) {
                let message = "the leading words do not tell this line from an earlier one";
                return Err(Mistake::new(line.span, message));
            }
            let table = self.open_table(line.span, |_| Ok(Extent::Branch))?;
            self.model.tables[table].opens = decided;
            let mut body = Vec::new();
            self.line(line, &mut body)?;
            self.close_table();
            for binding in self.names.drain(outer_names..) {
                match shared.iter_mut().find(|other| other.name == binding.name) {
                    Some(other) => other.vars.extend(binding.vars),
                    None => shared.push(binding),
                }
            }
            branches.push(Branch { table, words, body });
        }
        self.names.extend(shared);
        Ok(branches)
    }

    fn line(&mut self, line: &syntax::Line, steps: &mut Vec<Step>) -> Resolved<()> {
        let names = line.items.iter().filter_map(|item| match item {
            syntax::Item::Value(name) | syntax::Item::Array(name, ..) => Some(name.text.clone()),
            syntax::Item::Word(_) => None,
        });
        self.line_names = names.collect();
        let domains = self.assign_domains(&line.constraints)?;
        let mut items = Vec::new();
        for (at, item) in line.items.iter().enumerate() {
            items.push(match item {
                syntax::Item::Word(word) => Item::Word(word.clone()),
                syntax::Item::Value(name) => {
                    let var = self.read_var(name, domains.get(&name.text).copied())?;
                    self.model.vars[var].ends_line = at + 1 == line.items.len();
                    Item::Value(var)
                }
                syntax::Item::Array(name, head, span) => {
                    self.open_table(*span, |this| this.extent(head))?;
                    let var = self.read_var(name, domains.get(&name.text).copied())?;
                    self.close_table();
                    Item::Array(var)
                }
            });
        }
        self.refuse_inner_spaces(&items)?;
        steps.push(Step::Line(Line { items, span: line.span }));
        for constraint in &line.constraints {
            if !matches!(constraint, Constraint::Domain { .. }) {
                self.constraint(constraint, steps)?;
            }
        }
        self.line_names.clear();
        self.forget_indices();
        Ok(())
    }

    fn constraint(&mut self, constraint: &Constraint, steps: &mut Vec<Step>) -> Resolved<()> {
        match constraint {
            Constraint::Chain(first, links) => {
                let mut left = first;
                for (comparator, right) in links {
                    self.comparison(left, *comparator, right, left.span.to(right.span), steps)?;
                    left = right;
                }
            }
            Constraint::Property { name, arguments, span } => {
                let claim = self.property(name, arguments, *span)?;
                steps.push(Step::Check(self.add_rule(claim, *span, self.table)?));
            }
            Constraint::Domain { names, domain, span } => {
                let (syntax::Domain::Integer(range), false) = (&**domain, names.is_empty()) else {
                    return Err(Mistake::new(
                        *span,
                        "this belongs on the line that reads the name",
                    ));
                };
                for name in names {
                    let value = syntax::Expr {
                        node: syntax::Node::Name(name.text.clone()),
                        span: name.span,
                    };
                    let span = names[0].span.to(*span);
                    self.comparison(&value, Comparator::AtLeast, &range.low, span, steps)?;
                    self.comparison(&value, Comparator::AtMost, &range.high, span, steps)?;
                }
            }
        }
        Ok(())
    }

    fn add_rule(&mut self, claim: Claim, span: Span, table: TableId) -> Resolved<RuleId> {
        if self.model.rules.len() == MAX_RULES {
            return Err(Mistake::new(
                span,
                format!("a format may have at most {MAX_RULES} constraints"),
            ));
        }
        self.model.rules.push(Rule { claim, span, table });
        Ok(self.model.rules.len() - 1)
    }

    /// Makes a new table the current one. Its extent is resolved inside it, to own its index.
    fn open_table(
        &mut self,
        span: Span,
        extent: impl FnOnce(&mut Self) -> Resolved<Extent>,
    ) -> Resolved<TableId> {
        if self.model.tables.len() > MAX_NAMES {
            let message =
                format!("a format may have at most {MAX_NAMES} arrays, blocks and choices");
            return Err(Mistake::new(span, message));
        }
        let (parent, opens) = (self.table, self.tick());
        let table = Table {
            parent,
            extent: Extent::Root,
            span,
            opens,
            closes: Time::MAX,
            lists: Vec::new(),
        };
        self.table = self.model.tables.len();
        self.model.tables.push(table);
        self.model.tables[self.table].extent = extent(self)?;
        Ok(self.table)
    }

    fn close_table(&mut self) {
        self.model.tables[self.table].closes = self.tick();
        self.table = self.model.tables[self.table].parent;
    }

    fn extent(&mut self, head: &Head) -> Resolved<Extent> {
        Ok(match head {
            Head::Count(count) => Extent::Count(self.count(count)?),
            Head::Until(range, end) => Extent::Until(self.count_range(range)?, end.clone()),
            Head::Indices(name, range) => {
                let range =
                    Range { low: self.integer(&range.low)?, high: self.integer(&range.high)? };
                Extent::Indices(self.declare(name, Kind::Index, name.span, None)?, range)
            }
        })
    }

    fn declare(
        &mut self,
        name: &Name,
        kind: Kind,
        kind_span: Span,
        range: Option<Range>,
    ) -> Resolved<VarId> {
        // A name may be used again once its block has ended, as `u v` often is for queries.
        let taken = self.names.iter().any(|binding| {
            let var = &self.model.vars[binding.vars[0]];
            let (a, b) = (var.span.start, name.span.start);
            let on_this_line = !self.model.source[a.min(b)..a.max(b)].contains('\n');
            let both_indices = matches!((&var.kind, &kind), (Kind::Index, Kind::Index));
            binding.name == name.text
                && (self.is_open(binding.vars[0]) || (on_this_line && !both_indices))
        });
        if taken {
            return Err(Mistake::new(name.span, format!("the name `{}` is taken", name.text))
                .hint("give this value another name"));
        }
        if self.model.vars.len() == MAX_NAMES {
            return Err(Mistake::new(
                name.span,
                format!("a format may have at most {MAX_NAMES} names"),
            ));
        }
        let (var, time) = (self.model.vars.len(), self.tick());
        self.model.vars.push(Var {
            name: name.text.clone(),
            span: name.span,
            table: self.table,
            time,
            kind,
            kind_span,
            range,
            ends_line: false,
            rules: Vec::new(),
            feeds: Vec::new(),
        });
        self.names.push(Binding { name: name.text.clone(), vars: vec![var] });
        Ok(var)
    }

    /// Whether a name has one current value here, and not a list of them.
    fn is_open(&self, var: VarId) -> bool {
        self.model.within(self.table, self.model.vars[var].table)
    }

    fn forget_indices(&mut self) {
        let mut names = std::mem::take(&mut self.names);
        names.retain(|b| {
            self.is_open(b.vars[0]) || !matches!(self.model.vars[b.vars[0]].kind, Kind::Index)
        });
        self.names = names;
    }

    fn binding(&self, name: &str) -> Option<&Binding> {
        self.names.iter().rfind(|binding| binding.name == name)
    }

    fn lookup(&self, name: &str, span: Span) -> Resolved<Vec<VarId>> {
        if let Some(binding) = self.binding(name) {
            return Ok(binding.vars.clone());
        }
        if self.line_names.iter().any(|later| later == name) {
            return Err(Mistake::new(span, format!("`{name}` has not been read at this point"))
                .hint("a range or a length may use only earlier names; a comparison such as `K <= N` may use any"));
        }
        if self.model.vars.iter().any(|var| var.name == name && matches!(var.kind, Kind::Index)) {
            return Err(Mistake::new(
                span,
                format!("the index `{name}` ended with its line or block"),
            )
            .hint("a parent array such as `p[i in 2..N] : 1..i-1` is a tree by its range alone"));
        }
        let known = self.names.iter().map(|binding| binding.name.as_str());
        let help =
            text::did_you_mean(name, known.chain(self.line_names.iter().map(String::as_str)));
        Err(Mistake::new(span, format!("there is no name `{name}` before this point")).help(help))
    }
}
