//! The `call` of a function-style problem: how the values of an input make the arguments.

use anyhow::{Context, Result, bail, ensure};
use regex::regex;

use super::explain;
use super::reader::{Reader, Spacing};
use super::tables::Input;
use crate::format::{Format, Kind, ROOT, TableId, VarId};
use crate::text::{self, did_you_mean};
use crate::value::Type;

/// What Programmers calls every function.
pub const USUAL_NAME: &str = "solution";

/// Such as `solution(n, edges = [u, v])`.
#[derive(Debug)]
pub struct Call {
    /// As it was written.
    pub text: String,
    pub name: String,
    pub parameters: Vec<Parameter>,
    /// Whether the usual name only stands in for the site's own, which is not known.
    pub is_unnamed: bool,
    /// Whether the result is the first list or tree among the arguments, as it was left.
    pub is_in_place: bool,
    pub(super) format: Format,
}

#[derive(Debug)]
pub struct Parameter {
    pub name: String,
    pub build: Build,
    /// How many tables its names lie in.
    pub depth: usize,
    /// They all have one table. The argument is a list for that, and for each table around it.
    pub(super) vars: Vec<VarId>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Build {
    /// `a`
    Value,
    /// `[u, v]`: a short list for each row.
    Tuple,
    /// `linked(a)`
    Linked,
    /// `tree(value, left, right)`, with nodes numbered from 1.
    Tree,
    /// The same, but the values are dealt to the nodes in rising order from left to right.
    SearchTree,
}

impl Call {
    pub fn parse(text: &str, format: &Format) -> Result<Self> {
        let whole = regex!(r"(?s)^\s*([A-Za-z_]\w*)\s*\((.*)\)\s*$")
            .captures(text)
            .context("write a function and its arguments, as in \"solution(nums, k)\"")?;
        let argument = regex!(
            r"^\s*(?:(\w+)\s*=\s*)?(?:(\w+)\s*\(([\w\s,]*)\)|\[([\w\s,]*)\]|(\w+))\s*(?:,|$)"
        );
        let (mut rest, mut parameters) = (whole[2].trim(), Vec::new());
        while !rest.is_empty() {
            let found = argument.captures(rest).with_context(|| {
                format!("cannot read `{}`; an argument is a name of the format, [u, v], linked(a) or tree(value, left, right)", rest.trim())
            })?;
            let part = |at| found.get(at).map(|it| it.as_str());
            let build = match (part(2), part(4)) {
                (Some("linked"), _) => Build::Linked,
                (Some("tree"), _) => Build::Tree,
                (Some("search_tree"), _) => Build::SearchTree,
                (Some(other), _) => {
                    bail!("there is no `{other}`; there are linked, tree and search_tree")
                }
                (None, Some(_)) => Build::Tuple,
                (None, None) => Build::Value,
            };
            let names = part(3).or(part(4)).or(part(5)).unwrap_or_default();
            parameters.push(Parameter::new(part(1), build, names, format)?);
            rest = &rest[found.get_match().end()..];
        }
        Ok(Self {
            text: text.to_owned(),
            name: whole[1].to_owned(),
            parameters,
            is_unnamed: false,
            is_in_place: false,
            format: format.clone(),
        })
    }

    /// Each argument as a line of JSON, which is how both sites' test boxes take it. The input
    /// needs only the format's layout, and may be outside its bounds.
    pub fn arguments(&self, bytes: &[u8]) -> Result<Vec<u8>> {
        let input =
            self.read(bytes).context("the function's arguments cannot be made from this input")?;
        let mut writer = Writer { format: &self.format, input: &input, out: Vec::new() };
        for parameter in &self.parameters {
            let tables = tables_down_to(&self.format, self.format.vars[parameter.vars[0]].table);
            writer.nested(parameter, &tables, 0)?;
            writer.out.push(b'\n');
        }
        Ok(writer.out)
    }

    fn read(&self, bytes: &[u8]) -> Result<Input> {
        let text = text::unix_lines(text::decode(bytes));
        for spacing in [Spacing::Strict, Spacing::Lenient] {
            let mut input = Input::empty(&self.format);
            let mut reader = Reader::new(&self.format, &*text, spacing, &mut input);
            reader.is_unchecked = true;
            if reader.read().is_ok() {
                return Ok(input);
            }
        }
        let (mut file, mut input) = (std::io::Cursor::new(&*text), Input::empty(&self.format));
        explain::read(&self.format, "the input", &mut file, Spacing::Lenient, &mut input)?
            .map_err(|(error, _)| error)?;
        Ok(input)
    }
}

impl Parameter {
    fn new(label: Option<&str>, build: Build, names: &str, format: &Format) -> Result<Self> {
        let names = Vec::from_iter(names.split(',').map(str::trim));
        let find = |name: &&str| {
            let found = format.read_vars().rfind(|(_, var)| var.name == *name);
            found.map(|(id, _)| id).with_context(|| {
                let known = format.read_vars().map(|(_, var)| var.name.as_str());
                let help = did_you_mean(name, known).map(|help| format!("; {help}"));
                format!("the format has no `{name}`{}", help.unwrap_or_default())
            })
        };
        let vars = names.iter().map(find).collect::<Result<Vec<_>>>()?;
        let (table, listed) = (format.vars[vars[0]].table, names.join(", "));
        ensure!(
            vars.iter().all(|&id| format.vars[id].table == table),
            "{listed} must be read together, in one block"
        );
        ensure!(
            tables_down_to(format, table).iter().all(|&it| !format.tables[it].is_branch()),
            "{listed} is read under an `if` or an `either`, so it makes no list"
        );
        let is_integer = |&id: &VarId| format.vars[id].ty() == Type::Integer;
        let is_list_of =
            |count| table != ROOT && vars.len() == count && vars.iter().all(is_integer);
        match build {
            Build::Value | Build::Tuple => {}
            Build::Linked => ensure!(is_list_of(1), "linked({listed}) needs one list of integers"),
            Build::Tree | Build::SearchTree => ensure!(
                is_list_of(3),
                "a tree needs three lists of integers: its values, left children and right children"
            ),
        }
        let depth = tables_down_to(format, table).len();
        Ok(Self { name: label.map_or(names.join("_"), str::to_owned), build, depth, vars })
    }
}

/// The outermost first, without the root.
pub(super) fn tables_down_to(format: &Format, table: TableId) -> Vec<TableId> {
    let outwards = std::iter::successors(Some(table), |&it| Some(format.tables[it].parent));
    let mut tables = Vec::from_iter(outwards.take_while(|&it| it != ROOT));
    tables.reverse();
    tables
}

struct Writer<'a> {
    format: &'a Format,
    input: &'a Input,
    out: Vec<u8>,
}

impl Writer<'_> {
    /// What lies within one `row` of the table around `tables`.
    fn nested(&mut self, parameter: &Parameter, tables: &[TableId], row: usize) -> Result<()> {
        let Some((&table, inner)) = tables.split_first() else {
            return match parameter.build {
                Build::Tuple => self.list(&parameter.vars, |this, &var| this.value(var, row)),
                _ => self.value(parameter.vars[0], row),
            };
        };
        let rows = self.input.child_rows(table, row..row + 1);
        if !inner.is_empty() || !matches!(parameter.build, Build::Tree | Build::SearchTree) {
            return self.list(rows, |this, row| this.nested(parameter, inner, row));
        }
        let [values, left, right] =
            [0, 1, 2].map(|at| &self.input.columns[parameter.vars[at]].integers()[rows.clone()]);
        let tree = Tree { left, right };
        let order = tree.by_levels().with_context(|| {
            format!("{} is no tree; add `where binary_tree(…)` to the format, with the nodes numbered from 1", parameter.name)
        })?;
        let values = match parameter.build {
            Build::SearchTree => tree.dealt_in_order(order.first().copied().flatten(), values),
            _ => values.to_vec(),
        };
        let shown = Vec::from_iter(order.iter().map(|node| node.map(|at| values[at])));
        Ok(serde_json::to_writer(&mut self.out, &shown)?)
    }

    fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> Result<()>,
    ) -> Result<()> {
        self.out.push(b'[');
        for (at, item) in items.into_iter().enumerate() {
            self.out.extend((at > 0).then_some(b','));
            write(self, item)?;
        }
        self.out.push(b']');
        Ok(())
    }

    fn value(&mut self, id: VarId, row: usize) -> Result<()> {
        let (var, column) = (&self.format.vars[id], &self.input.columns[id]);
        let is_boolean = matches!(&var.kind, Kind::Words(words) if words.iter().all(|it| it == "true" || it == "false"));
        if var.ty() == Type::Text && !is_boolean {
            serde_json::to_writer(&mut self.out, &String::from_utf8_lossy(column.text(row)))?;
        } else {
            let mut token = Vec::new();
            column.put(row, &mut token);
            self.out.extend(token.trim_ascii());
        }
        Ok(())
    }
}

struct Tree<'a> {
    left: &'a [i64],
    right: &'a [i64],
}

impl Tree<'_> {
    fn children(&self, node: usize) -> [Option<usize>; 2] {
        let index = |child: i64| usize::try_from(child).ok()?.checked_sub(1);
        [self.left, self.right].map(|side| index(side[node]).filter(|&at| at < side.len()))
    }

    /// LeetCode's order: level by level, with a gap for each child that a node lacks.
    fn by_levels(&self) -> Option<Vec<Option<usize>>> {
        let mut has_parent = vec![false; self.left.len()];
        for child in (0..self.left.len()).flat_map(|node| self.children(node)).flatten() {
            (!std::mem::replace(&mut has_parent[child], true)).then_some(())?;
        }
        let (mut order, mut next) = (vec![has_parent.iter().position(|has| !has)], 0);
        while let Some(&node) = order.get(next) {
            order.extend(node.into_iter().flat_map(|node| self.children(node)));
            next += 1;
        }
        order.truncate(order.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
        (order.iter().flatten().count() == self.left.len()).then_some(order)
    }

    fn dealt_in_order(&self, root: Option<usize>, values: &[i64]) -> Vec<i64> {
        let mut falling = values.to_vec();
        falling.sort_unstable_by(|a, b| b.cmp(a));
        let (mut dealt, mut above, mut next) = (values.to_vec(), Vec::new(), root);
        loop {
            above.extend(std::iter::successors(next, |&node| self.children(node)[0]));
            let Some((node, value)) = above.pop().zip(falling.pop()) else { return dealt };
            (dealt[node], next) = (value, self.children(node)[1]);
        }
    }
}
