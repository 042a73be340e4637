//! The adapter of a program in Python, and DMOJ's, which is in Python for every program.

use std::collections::BTreeMap;
use std::fmt::Write;

use anyhow::Result;
use regex::regex;

use super::kinds::Job;
use super::settings::{Settings, customs, ensure_needs_no_file};
use crate::export::program::Sources;
use crate::problem::{Problem, Role};

pub(super) fn around(settings: &Settings, sources: Sources) -> Result<Sources> {
    let (modules, others): (BTreeMap<_, _>, _) =
        sources.others.into_iter().partition(|(name, _)| name.ends_with(".py"));
    let mut files = String::new();
    for (name, bytes) in [("__main__.py".to_owned(), sources.text)].into_iter().chain(modules) {
        writeln!(files, "        {}: b\"\"", python(&name))?;
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            writeln!(files, "            b\"{}\"", line.escape_ascii())?;
        }
        files += "        ,\n";
    }
    let text = format!(
        "#!/usr/bin/env python3\n{}\n\nmain(Settings(\n    {}, {}, {}, {}, {}, {}, {}, {:?}, {},\n    {{\n{files}    }},\n))\n",
        with_ending(include_str!("adapter.py")),
        python(settings.job.name()),
        python(settings.role.protocol.name()),
        python(&settings.judge.name().to_lowercase()),
        python(&settings.role.arguments),
        python(&settings.role.flags),
        python_bool(settings.customs.gets_trimmed_lines),
        python(settings.customs.points.name()),
        settings.worth,
        python(&settings.calls),
    );
    Ok(Sources { text: text.into(), others, ..sources })
}

/// Text, and lists of it, are the same in JSON.
fn python(value: &(impl serde::Serialize + ?Sized)) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

fn python_bool(value: bool) -> &'static str {
    if value { "True" } else { "False" }
}

/// With `ending.py` in the place of the line that imports it.
fn with_ending(source: &str) -> String {
    let ending = regex::NoExpand(include_str!("ending.py"));
    regex!(r"(?m)^from ending import .*\n").replace(source, ending).into_owned()
}

/// The module by which DMOJ runs these programs. Each has its job, and the paths of its files.
pub(in crate::export) fn for_dmoj(
    problem: &Problem,
    programs: &[(Job, &Role, &str, Vec<String>)],
) -> Result<String> {
    let (mut text, customs) =
        (with_ending(include_str!("dmoj_judge.py")) + "\n\n", customs(problem));
    for (job, role, language, files) in programs {
        ensure_needs_no_file(role)?;
        writeln!(
            text,
            "PROGRAMS[{}] = Program({}, {}, {}, {}, {}, {}, {}, {})",
            python(job.name()),
            python(files),
            python(language),
            python(role.protocol.name()),
            python(&role.arguments),
            python(&role.flags),
            python_bool(customs.gets_trimmed_lines),
            python(customs.points.name()),
            python_bool(!problem.subtasks.is_empty()),
        )?;
    }
    Ok(text)
}
