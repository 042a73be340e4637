//! A format as one C++17 validator that needs nothing but the standard library.
//!
//! The headers here are pasted in front of the code that is written for the format. They repeat
//! what `input` and `property` check, and a differential test holds the two together.

mod expression;
mod literal;
mod names;
mod steps;

use std::fmt::Write;

use anyhow::Result;

use crate::format::{Claim, Expr, Format, Kind, Node, Rows};
use crate::judge::Protocol;
use crate::problem::Role;
use crate::problem::plan::Subtask;
use crate::property::Subject;

pub fn validator(format: &Format, subtasks: &[Subtask], protocol: Protocol) -> Result<String> {
    let (valid, invalid) = protocol.validator_codes();
    let mut source = format!(
        "// Exits {valid} on a valid input and {invalid} on any other. Build it as C++17 with GCC or Clang.\n// caseforge wrote it from this format, whose own code starts at read_input:\n//\n"
    );
    for line in format.source.lines() {
        writeln!(source, "{}", literal::comment(&format!("  {line}")))?;
    }
    let narrowed = subtasks.iter().filter_map(|subtask| subtask.format.as_ref());
    for header in headers(&Vec::from_iter([format].into_iter().chain(narrowed))) {
        write!(source, "\n{header}")?;
    }
    write!(source, "\n{}", steps::function("read_input", format)?)?;

    let mut table = String::new();
    for (subtask, number) in subtasks.iter().zip(1..) {
        let mut function = "read_input".to_owned();
        if let (Some(format), Some(constraints)) = (&subtask.format, &subtask.constraints) {
            function = format!("read_subtask_{number}");
            let title = literal::comment(&format!("{}: {constraints}", subtask.name));
            write!(source, "\n{title}\n{}", steps::function(&function, format)?)?;
        }
        writeln!(table, "  {{{}, {function}}},", literal::string(&subtask.name))?;
    }
    writeln!(source, "\nconstexpr int VALID = {valid}, INVALID = {invalid};")?;
    writeln!(
        source,
        "const std::vector<std::pair<std::string_view, void (*)()>> SUBTASKS = {{\n{table}}};\n"
    )?;
    Ok(source + include_str!("main.h"))
}

/// What makes an input invalid here, and is not in the C++ of the format. `others` are the
/// validators that do not go with it.
pub fn left_unchecked(format: &Format, others: &[Role]) -> Vec<String> {
    let promises =
        (!format.promises.is_empty()).then(|| "what the format promises about `answer`".to_owned());
    let others = others.iter().map(|role| format!("what {} checks", role.submission.label()));
    let lacks = |what| format!("the C++ validator does not check {what}");
    promises.into_iter().chain(others).map(lacks).collect()
}

/// Only those that the formats need, which keeps the file short enough to read.
fn headers(formats: &[&Format]) -> Vec<&'static str> {
    let mut headers =
        vec![include_str!("numbers.h"), include_str!("text.h"), include_str!("reader.h")];
    let mut need = |header| headers.extend((!headers.contains(&header)).then_some(header));
    for format in formats {
        if !format.lists.is_empty() {
            need(include_str!("list.h"));
        }
        if format.vars.iter().any(|var| matches!(var.kind, Kind::Pattern(_))) {
            need(include_str!("patterns.h"));
        }
        if expressions(format).any(|expr| expr.has_part(&|part| matches!(part.node, Node::Has(..))))
        {
            need(include_str!("values.h"));
        }
        for rule in &format.rules {
            let Claim::Property(application) = &rule.claim else { continue };
            need(match application.property.signature().subject {
                Subject::List
                | Subject::Integers
                | Subject::Counted
                | Subject::Tuples
                | Subject::Pair
                | Subject::Intervals => {
                    include_str!("orders.h")
                }
                Subject::Edges | Subject::Links(_) => include_str!("graphs.h"),
                Subject::Points => include_str!("polygons.h"),
                Subject::Grid => include_str!("grids.h"),
            });
        }
    }
    headers
}

/// Those that may hold a condition.
fn expressions(format: &Format) -> impl Iterator<Item = &Expr> {
    let rules = format.rules.iter().filter_map(|rule| rule.claim.condition());
    let terms = format.vars.iter().flat_map(|var| &var.feeds).filter_map(|feed| feed.1.as_ref());
    let branches = format.tables.iter().filter_map(|table| match &table.rows {
        Rows::When(condition) => Some(condition),
        _ => None,
    });
    rules.chain(terms).chain(branches)
}

#[cfg(test)]
mod tests;
