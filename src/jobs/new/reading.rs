//! Writes the code that reads an input of some format.
//!
//! The values of a plain block are gathered in lists. Test cases, and blocks with branches such as
//! queries, are dealt with one row at a time, so their values stay single variables.

use std::collections::BTreeMap;

use super::dialect::Dialect;
use crate::format::{
    Ending, Expr, Fold, Format, Item, Kind, Line, ListId, Node, ROOT, Rows, Step, TableId, VarId,
};
use crate::generate::case_table;
use crate::text::string_literal;
use crate::value::{Comparator, Operator, Type};

/// Stands for an expression that has no translation. No compiler lets it pass unnoticed.
const GAP: &str = "WRITE_THIS";

pub struct InputCode {
    pub lines: Vec<String>,
    /// The format's expressions that are left for the user to write.
    pub gaps: Vec<String>,
}

struct Writer<'a> {
    format: &'a Format,
    dialect: &'a Dialect,
    /// The lines that mark where the user's own code goes.
    work: &'a [String],
    /// The table after each row of which that code comes.
    worked: TableId,
    /// Whether some value ends with its line, so that line ends have to be read.
    follows_lines: bool,
    names: BTreeMap<VarId, String>,
    /// The names that each open block declares.
    scopes: Vec<Vec<String>>,
    reading: InputCode,
}

pub fn write(format: &Format, dialect: &Dialect, work: &[String]) -> InputCode {
    let is_open_line =
        |table: TableId| matches!(format.tables[table].rows, Rows::Until(_, Ending::Line));
    let mut writer = Writer {
        format,
        dialect,
        work,
        worked: case_table(format).unwrap_or(ROOT),
        follows_lines: format.inner_tables().any(is_open_line)
            || format.read_vars().any(|(var, _)| is_rest_of_line(format, var)),
        names: BTreeMap::new(),
        scopes: vec![Vec::new()],
        reading: InputCode { lines: Vec::new(), gaps: Vec::new() },
    };
    writer.row(ROOT);
    writer.reading
}

fn is_rest_of_line(format: &Format, id: VarId) -> bool {
    let var = &format.vars[id];
    let may_be_empty = var.is_free_text() && format.system.hull(id.slot()).low == 0;
    var.holds_spaces() || (var.ends_line && may_be_empty)
}

impl Writer<'_> {
    fn put(&mut self, line: String) {
        self.reading.lines.push(format!("{}{line}", "    ".repeat(self.scopes.len() - 1)));
    }

    fn put_call(&mut self, helper: &str) {
        self.put(self.dialect.write("statement", &[&self.dialect.call(helper, None)]));
    }

    fn nested(&mut self, head: String, declared: Vec<String>, body: impl FnOnce(&mut Self)) {
        self.put(head);
        self.scopes.push(declared);
        let before = self.reading.lines.len();
        body(self);
        let is_code = |line: &String| !line.trim_start().starts_with(&self.dialect.comment);
        if self.dialect.has("empty") && !self.reading.lines[before..].iter().any(is_code) {
            self.put(self.dialect.write("empty", &[]));
        }
        self.scopes.pop();
        let close = self.dialect.write("close", &[]);
        if !close.is_empty() {
            self.put(close);
        }
    }

    fn free_name(&self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while self.dialect.is_reserved(&name) || self.scopes.iter().flatten().any(|it| *it == name)
        {
            name.push('_');
        }
        name
    }

    fn declare(&mut self, var: VarId) -> String {
        let name = self.free_name(&self.format.vars[var].name);
        self.scopes.last_mut().into_iter().for_each(|scope| scope.push(name.clone()));
        self.names.insert(var, name.clone());
        name
    }

    fn is_gathered(&self, table: TableId) -> bool {
        let format = self.format;
        let is_own_branch =
            |inner: TableId| format.tables[inner].is_branch() && format.within(inner, table);
        table != ROOT && table != self.worked && !format.inner_tables().any(is_own_branch)
    }

    /// How many lists lie around a value of this table.
    fn depth(&self, table: TableId) -> usize {
        self.format.path(table).filter(|&table| self.is_gathered(table)).count()
    }

    /// A name's latest list, so many levels down.
    fn latest(&self, var: VarId, levels: usize) -> Option<String> {
        let name = self.names.get(&var)?.clone();
        Some((0..levels).fold(name, |list, _| self.dialect.write("last", &[&list])))
    }

    fn kind(&self, var: VarId) -> &'static str {
        match self.format.vars[var].ty() {
            _ if self.format.vars[var].is_long => "long",
            Type::Integer => "integer",
            Type::Real => "real",
            _ => "text",
        }
    }

    fn value(&self, var: VarId, separator: Option<&str>) -> String {
        let token = match is_rest_of_line(self.format, var) {
            true => self.dialect.call("rest_of_line", None),
            false => self.dialect.call("word", separator),
        };
        self.dialect.write(&format!("as-{}", self.kind(var)), &[&token])
    }

    /// Keeps a value, or a whole list, that belongs to a row of `table`.
    fn store(&mut self, var: VarId, table: TableId, value: &str) {
        let line = match self.depth(table).checked_sub(1).and_then(|it| self.latest(var, it)) {
            Some(list) => self.dialect.write("push", &[&list, value]),
            None => {
                let (name, kind) = (self.declare(var), self.dialect.write(self.kind(var), &[]));
                self.dialect.write("declare", &[&kind, &name, value])
            }
        };
        self.put(line);
    }

    /// Starts a list for each name within a table that is gathered.
    fn open_lists(&mut self, table: TableId) {
        let (format, dialect) = (self.format, self.dialect);
        for (id, var) in format.read_vars().filter(|(_, var)| format.within(var.table, table)) {
            if self.depth(table) > 1 {
                self.store(id, format.tables[table].parent, &dialect.write("new-list", &[]));
                continue;
            }
            let boxed = Some(format!("boxed-{}", self.kind(id))).filter(|key| dialect.has(key));
            let element = dialect.write(boxed.as_deref().unwrap_or(self.kind(id)), &[]);
            let kind =
                (0..self.depth(var.table)).fold(element, |it, _| dialect.write("list", &[&it]));
            let name = self.declare(id);
            self.put(dialect.write("declare-list", &[&kind, &name]));
        }
    }

    fn row(&mut self, table: TableId) {
        for step in self.format.tables[table].steps() {
            match step {
                Step::Line(line) => self.line(line),
                Step::Block(inner) => self.rows(*inner, "if", |this| this.row(*inner)),
                Step::Either(lines) => {
                    for (at, &line) in lines.iter().enumerate() {
                        self.rows(line, if at == 0 { "if" } else { "else-if" }, |it| it.row(line));
                    }
                }
                Step::Check(_) => {}
            }
        }
        if table == self.worked {
            self.work.iter().for_each(|line| self.put(line.clone()));
        } else if self.format.tables[table].is_branch() {
            self.put(self.dialect.remark("Deal with this here."));
        }
    }

    fn line(&mut self, line: &Line) {
        for item in &line.items {
            match *item {
                Item::Word(ref words) => self.skip(words),
                Item::Value(var) => {
                    self.store(var, self.format.vars[var].table, &self.value(var, None))
                }
                Item::Array(var) => self.array(var),
            }
        }
        self.end_line();
    }

    fn skip(&mut self, words: &str) {
        words.split_whitespace().for_each(|_| self.put_call("word"));
    }

    fn end_line(&mut self) {
        if self.follows_lines {
            self.put_call("end_line");
        }
    }

    fn array(&mut self, var: VarId) {
        let id = self.format.vars[var].table;
        let table = &self.format.tables[id];
        let value = self.value(var, table.separator());
        match &table.rows {
            Rows::Count(count) if self.dialect.has("comprehension") => {
                let count = self.expression(count);
                self.store(
                    var,
                    table.parent,
                    &self.dialect.write("comprehension", &[&value, &count]),
                );
            }
            _ => self.rows(id, "if", |this| this.store(var, id, &value)),
        }
    }

    /// The loop or the branch that gives a table its rows. `branch` is the key for the latter.
    fn rows(&mut self, id: TableId, branch: &str, body: impl FnOnce(&mut Self)) {
        let (table, dialect) = (&self.format.tables[id], self.dialect);
        if self.is_gathered(id) {
            self.open_lists(id);
        }
        let mut counter = None;
        let head = match &table.rows {
            Rows::Root => unreachable!("the root lies in no other table"),
            Rows::Count(count) => {
                let name = counter.insert(self.free_name(if table.is_array() { "j" } else { "i" }));
                dialect.write("count", &[name, &self.expression(count)])
            }
            Rows::Indices(index, range) => {
                let [low, high] = [&range.low, &range.high].map(|end| self.expression(end));
                let name = counter.insert(self.free_name(&self.format.vars[*index].name));
                self.names.insert(*index, name.clone());
                dialect.write("index", &[name, &low, &high])
            }
            Rows::Until(_, ending) => {
                let has_ended = match ending {
                    Ending::File => dialect.call("at_end", None),
                    Ending::Line => dialect.call("at_line_end", None),
                    Ending::Words(words) => dialect.call("comes", Some(&format!("{words}\n"))),
                };
                dialect.write("until", &[&has_ended])
            }
            Rows::LedBy(words) => dialect.write(branch, &[&dialect.call("comes", Some(words))]),
            Rows::When(condition) => dialect.write(branch, &[&self.expression(condition)]),
        };
        self.nested(head, Vec::from_iter(counter), body);
        if let Rows::Until(_, Ending::Words(words)) = &table.rows {
            self.skip(words);
            if !table.is_array() {
                self.end_line();
            }
        }
    }

    fn expression(&mut self, expr: &Expr) -> String {
        self.translate(expr).unwrap_or_else(|| {
            let written = self.format.text(expr.span).to_owned();
            self.put(self.dialect.remark(&format!("{GAP} stands for: {written}")));
            self.reading.gaps.push(written);
            GAP.to_owned()
        })
    }

    /// The variable that holds a whole list of integers, if a single one does.
    fn list(&self, list: ListId) -> Option<String> {
        let var = self.format.lists[list].flat_var.filter(|&var| self.kind(var) == "integer")?;
        self.latest(var, self.depth(self.format.vars[var].table).checked_sub(1)?)
    }

    fn translate(&self, expr: &Expr) -> Option<String> {
        let operand = |part: &Expr| {
            let is_compound = part.operands().count() > 1;
            self.translate(part).map(|it| if is_compound { format!("({it})") } else { it })
        };
        let pair = |key: &str, left: &Expr, right: &Expr| {
            Some(self.dialect.write(key, &[&operand(left)?, &operand(right)?]))
        };
        match &expr.node {
            Node::Number(number) if expr.ty == Type::Integer => {
                Some(i32::try_from(number.floor()).ok()?.to_string())
            }
            Node::Text(text) => Some(string_literal(text)),
            Node::Var(var) => match &self.format.vars[*var] {
                own if matches!(own.kind, Kind::Index) => self.latest(*var, 0),
                own => self.latest(*var, self.depth(own.table)),
            },
            Node::Len(text) => Some(self.dialect.write("length", &[&operand(text)?])),
            Node::Fold(Fold::Sum, list) => Some(self.dialect.write("sum", &[&self.list(*list)?])),
            Node::At { list, index, neighbour: false } => {
                let first = match &self.format.tables[self.format.lists[*list].outermost].rows {
                    Rows::Indices(_, range) => operand(&range.low)?,
                    _ => "1".to_owned(),
                };
                let place = format!("{} - {first}", operand(index)?);
                Some(self.dialect.write("element", &[&self.list(*list)?, &place]))
            }
            Node::Binary(operator, left, right) => pair(operator_key(*operator)?, left, right),
            Node::Compare(comparator, left, right) if left.ty == Type::Text => {
                let same = pair("same-text", left, right)?;
                match comparator {
                    Comparator::Equal => Some(same),
                    Comparator::Unequal => Some(self.dialect.write("not", &[&same])),
                    _ => None,
                }
            }
            Node::Compare(comparator, left, right) => pair(comparison(*comparator), left, right),
            Node::Not(condition) => Some(self.dialect.write("not", &[&self.translate(condition)?])),
            Node::And(left, right) => pair("and", left, right),
            Node::Or(left, right) => pair("or", left, right),
            _ => None,
        }
    }
}

fn operator_key(operator: Operator) -> Option<&'static str> {
    Some(match operator {
        Operator::Add => "$1 + $2",
        Operator::Subtract => "$1 - $2",
        Operator::Multiply => "$1 * $2",
        Operator::Quotient => "quotient",
        Operator::Remainder => "remainder",
        Operator::Power => "power",
        Operator::Min => "min",
        Operator::Max => "max",
        Operator::Divide | Operator::Gcd | Operator::Xor => return None,
    })
}

fn comparison(comparator: Comparator) -> &'static str {
    match comparator {
        Comparator::Less => "$1 < $2",
        Comparator::AtMost => "$1 <= $2",
        Comparator::Equal => "$1 == $2",
        Comparator::Unequal => "$1 != $2",
        Comparator::AtLeast => "$1 >= $2",
        Comparator::Greater => "$1 > $2",
    }
}
