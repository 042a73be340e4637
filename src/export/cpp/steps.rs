//! A format's lines, blocks and rules as a C++ function, step for step as `input` reads them.

use anyhow::Result;

use super::expression::{Expressions, type_name};
use super::literal;
use super::names::{Names, rows};
use crate::format::{
    Application, Claim, Ending, Format, Item, Kind, ROOT, Rows, RuleId, Span, Step, TableId, VarId,
};
use crate::property::Subject;
use crate::value::Type;

pub(super) fn function(name: &str, format: &Format) -> Result<String> {
    let names = &Names::of(format);
    let code = Expressions { format, names };
    let mut writer = Writer { format, names, code, text: String::new(), depth: 0 };
    writer.open(format!("void {name}()"));
    writer.declarations()?;
    writer.steps(format.tables[ROOT].steps());
    writer.close();
    Ok(writer.text)
}

struct Writer<'a> {
    format: &'a Format,
    names: &'a Names,
    code: Expressions<'a>,
    text: String,
    depth: usize,
}

impl<'a> Writer<'a> {
    fn line(&mut self, line: impl AsRef<str>) {
        self.text += &format!("{}{}\n", "  ".repeat(self.depth), line.as_ref());
    }

    fn open(&mut self, head: String) {
        self.line(head + " {");
        self.depth += 1;
    }

    fn close(&mut self) {
        self.depth -= 1;
        self.line("}");
    }

    fn written(&self, span: Span) -> &'a str {
        self.format.source.get(span.start..span.end).unwrap_or("a constraint")
    }

    fn declarations(&mut self) -> Result<()> {
        for (var, name) in self.format.vars.iter().zip(&self.names.vars) {
            self.line(format!("[[maybe_unused]] {} {name};", type_name(var.ty())));
            let kind = match &var.kind {
                Kind::Class(alphabet) => literal::letters(alphabet.ranges()),
                Kind::Pattern(pattern) => literal::pattern(&pattern.hir)?,
                Kind::Words(words) => {
                    let words: Vec<String> =
                        words.iter().map(|word| literal::string(word) + "_text").collect();
                    format!("Words{{{{{}}}}}", words.join(", "))
                }
                Kind::Integer | Kind::Index | Kind::Real { .. } => continue,
            };
            self.line(format!("const auto {name}kind = {kind};"));
        }
        for (list, name) in self.format.lists.iter().zip(&self.names.lists) {
            let stored = match list.ty {
                Type::Text | Type::Real => type_name(list.ty),
                Type::Integer | Type::Truth => "Integer",
            };
            let needs = [
                (list.is_kept, "values_kept"),
                (list.is_totalled, "totals"),
                (list.is_combined, "gcd_and_xor"),
            ];
            let needs: Vec<&str> = needs.iter().filter(|need| need.0).map(|need| need.1).collect();
            let needs = if needs.is_empty() { "size_only".to_owned() } else { needs.join(" | ") };
            self.line(format!("List<{stored}> {name}({needs});"));
        }
        let tables: Vec<String> = self.format.tables.indices().map(rows).collect();
        self.line(format!("[[maybe_unused]] Rows {};", tables.join(", ")));
        Ok(())
    }

    fn steps(&mut self, steps: &[Step]) {
        for step in steps {
            match step {
                Step::Line(line) => {
                    self.line(literal::comment(self.written(line.span)));
                    for item in &line.items {
                        match *item {
                            Item::Word(ref word) => {
                                self.line(format!("read_words({});", literal::string(word)))
                            }
                            Item::Value(var) => self.value(var),
                            Item::Array(var) => {
                                self.open_rows(self.format.vars[var].table);
                                self.value(var);
                                self.close();
                            }
                        }
                    }
                    self.line("end_line();");
                }
                Step::Block(table) => self.block(*table),
                Step::Either(lines) => {
                    for &table in lines {
                        self.block(table);
                        self.text.pop();
                        self.text += " else\n";
                    }
                    self.line("  refuse(\"this line\", \"is of no known kind\");");
                }
                Step::Check(rule) => self.rule(*rule),
            }
        }
    }

    fn block(&mut self, table: TableId) {
        self.open_rows(table);
        self.steps(self.format.tables[table].steps());
        self.close();
    }

    /// Opens the loop or the branch over a table's rows, and starts a row.
    fn open_rows(&mut self, id: TableId) {
        let (table, own, code) = (&self.format.tables[id], rows(id), self.code);
        let separator = table.separator().map_or("nullptr".to_owned(), literal::string);
        let next = match (&table.rows, table.is_array()) {
            (Rows::Until(_, Ending::Words(end)), true) => {
                format!("next_value_until({separator}, {})", literal::string(end))
            }
            (Rows::Until(_, Ending::Words(end)), false) => {
                format!("next_until_line({})", literal::string(end))
            }
            (Rows::Until(..), true) => format!("next_value_until_line_end({separator})"),
            (Rows::Until(..), false) => "next_until_file_end()".to_owned(),
            _ if table.separator().is_some() => format!("next_value({separator})"),
            _ => "next()".to_owned(),
        };
        let grids = table.grids.iter().map(|&list| {
            format!(
                ", {}.start_row({}.row(), {own}.first_index)",
                self.names.lists[list],
                rows(table.parent)
            )
        });
        let grids: String = grids.collect();
        let repeat = |start: String| format!("for ({own}.{start}{grids}; {own}.{next};)");
        self.open(match &table.rows {
            Rows::Count(count) => repeat(format!("open({})", code.of(count))),
            Rows::Indices(_, range) => {
                repeat(format!("open_indices({}, {})", code.of(&range.low), code.of(&range.high)))
            }
            Rows::Until(range, _) => repeat(format!("open({})", code.range(range, 0))),
            Rows::When(condition) => format!("if ({own}.enter({}))", code.of(condition)),
            Rows::LedBy(words) => format!("if ({own}.enter(sees({})))", literal::string(words)),
            Rows::Root => unreachable!("the root is no step"),
        });
        for &list in &table.lists {
            self.line(format!("{}.clear();", self.names.lists[list]));
        }
        for &list in &table.running {
            self.line(format!("{}.note_earlier();", self.names.lists[list]));
        }
        if let Rows::Indices(index, _) = table.rows {
            self.line(format!("{} = {own}.index({own}.row());", self.names.vars[index]));
            self.add_to_lists(index);
        }
    }

    fn value(&mut self, id: VarId) {
        let (var, own) = (&self.format.vars[id], &self.names.vars[id]);
        let name = literal::string(&var.name);
        let range = var.range.as_ref().filter(|_| !matches!(var.kind, Kind::Words(_)));
        let range = range
            .map_or(String::new(), |range| format!(", {}", self.code.range(range, var.decimals())));
        let read = match var.kind {
            Kind::Integer | Kind::Index => format!("read_integer({name}{range})"),
            Kind::Real { fewest, most } => format!("read_real({name}, {fewest}, {most}{range})"),
            Kind::Class(_) | Kind::Pattern(_) | Kind::Words(_) => {
                let place = match (var.holds_spaces(), var.ends_line && var.is_free_text()) {
                    (true, _) => "rest_of_line",
                    (false, true) => "end_of_line",
                    (false, false) => "within_line",
                };
                format!("read_text({name}, {own}kind, Place::{place}{range})")
            }
        };
        self.line(format!("{own} = {read};"));
        var.rules.iter().for_each(|&rule| self.rule(rule));
        self.add_to_lists(id);
    }

    fn add_to_lists(&mut self, var: VarId) {
        for (list, term) in &self.format.vars[var].feeds {
            let value =
                term.as_ref().map_or(self.names.vars[var].clone(), |term| self.code.of(term));
            self.line(format!("{}.add({value});", self.names.lists[*list]));
        }
    }

    fn rule(&mut self, id: RuleId) {
        let (rule, depth) = (&self.format.rules[id], self.depth);
        let condition = match &rule.claim {
            Claim::Holds(condition) => self.code.of(condition),
            Claim::Every(walk, condition) => {
                let list = &self.names.lists[walk.list];
                self.open(format!("for (size_t each = 0; each < {list}.size; each++)"));
                if let Some(index) = walk.index {
                    let table = rows(self.format.vars[index].table);
                    self.line(format!("{} = {table}.index(each);", self.names.vars[index]));
                }
                self.code.of(condition)
            }
            Claim::ForAll(indices, condition) => {
                for (index, range) in indices {
                    let (own, range) = (&self.names.vars[*index], self.code.range(range, 0));
                    self.open(format!(
                        "for (Range rest = {range}; rest.low <= rest.high; rest.low++)"
                    ));
                    self.line(format!("{own} = rest.low;"));
                }
                self.code.of(condition)
            }
            Claim::Property(application) => self.property(application),
        };
        self.line(format!("require({condition}, {});", literal::string(self.written(rule.span))));
        (depth..self.depth).for_each(|_| self.close());
    }

    fn property(&self, application: &Application) -> String {
        let (signature, first) = (application.property.signature(), application.lists[0]);
        let vertices = matches!(signature.subject, Subject::Edges | Subject::Links(_)).then(|| {
            let (table, list) =
                (rows(self.format.lists[first].outermost), &self.names.lists[first]);
            let indices = format!("between({table}.first_index, {table}.index({list}.size) - 1)");
            application.vertices.as_ref().map_or(indices, |range| self.code.range(range, 0))
        });
        let lists = application.lists.iter().map(|&list| self.names.lists[list].clone());
        let values = application.values.iter().map(|value| match signature.subject {
            Subject::Grid => format!("cells({})", self.code.of(value)),
            _ => self.code.of(value),
        });
        let arguments: Vec<String> = vertices.into_iter().chain(lists).chain(values).collect();
        format!("is_{}({})", signature.name, arguments.join(", "))
    }
}
