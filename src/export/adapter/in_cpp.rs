//! The adapter of a program in C or C++.

use std::collections::BTreeSet;
use std::fmt::Write;

use anyhow::{Context, Result};
use regex::regex;

use super::settings::Settings;
use crate::export::cpp;
use crate::export::program::Sources;
use crate::program::Syntax;

pub(super) fn around(settings: &Settings, sources: Sources) -> Result<Sources> {
    let list = |words: &[String]| {
        format!("{{{}}}", Vec::from_iter(words.iter().map(|it| cpp::string(it))).join(", "))
    };
    let mut text = format!(
        "{}\ncaseforge::Settings caseforge::settings() {{\n  return {{Job::{}, Protocol::{}, Judge::{}, {}, {}, {}, Points::{}, {:?}, {{{}}}}};\n}}\n",
        include_str!("adapter.h"),
        settings.job.name(),
        settings.role.protocol.name(),
        settings.judge.name().to_lowercase(),
        // Two strings alone in braces would be taken for the ends of one.
        format_args!("Words{}", list(&settings.role.arguments)),
        format_args!("Words{}", list(&settings.role.flags)),
        settings.customs.gets_trimmed_lines,
        settings.customs.points.name(),
        settings.worth,
        Vec::from_iter(settings.calls.iter().map(|it| format!("Words{}", list(it)))).join(", "),
    );
    // This comes first, since the program may define `int` as something else.
    text += "static int (*caseforge_start)(int, char**);
int caseforge::own_main(int count, char** arguments) { return caseforge_start(count, arguments); }
template <auto* own>
bool caseforge_start_with() {
  return (caseforge_start = [](int count, char** arguments) { return caseforge::call(own, count, arguments, 0); });
}

// The problem's own program.
";
    let (mut own, mut others) = (sources.text, sources.others);
    let is_c = |name: &String| Syntax::of(name.as_ref()) == Some(Syntax::C);
    for file in others.iter_mut().filter(|it| is_c(it.0)).map(|it| it.1).chain([&mut own]) {
        add_return(file)?;
    }
    text += &String::from_utf8_lossy(&own);
    for unit in sources.units {
        // A judge must not compile it again by itsettings.
        let header = format!("{unit}.h");
        writeln!(text, "\n#include {}", cpp::string(&header))?;
        others.remove(&unit).map(|bytes| others.insert(header, bytes));
    }
    text += "\nstatic const bool caseforge_is_ready = caseforge_start_with<caseforge_main>();\n";
    Ok(Sources { others, ..Sources::of_cpp(text) })
}

/// Only a function that is called `main` may end without `return`, and this one is renamed.
fn add_return(file: &mut Vec<u8>) -> Result<()> {
    let mut source = String::from_utf8_lossy(file).into_owned();
    let code = Syntax::C.blanked(&source);
    let starts = regex!(r"\bmain\s*\([^;{}]*\{").find_iter(&code);
    let end_of = |start: usize| {
        let length = Syntax::block_end(&code[start..]);
        length.map(|length| start + length).context("the braces of its `main` do not match")
    };
    let ends = starts.map(|it| end_of(it.end())).collect::<Result<BTreeSet<usize>>>()?;
    ends.into_iter().rev().for_each(|end| source.insert_str(end, "return 0; "));
    *file = source.into();
    Ok(())
}
