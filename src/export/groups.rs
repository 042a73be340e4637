//! Subtasks as the test groups of a Kattis package. Groups cannot share a test, so each has a copy.

use anyhow::{Result, bail};

use super::scoring::Group;
use super::target::{Contents, Package};

pub(super) fn add_legacy(contents: &Contents, package: &mut Package) -> Result<()> {
    let total: f64 = contents.groups.iter().map(|group| group.points).sum();
    let go_on = "on_reject: continue\n";
    package.add(
        "data/testdata.yaml",
        format!("{go_on}range: 0 {total}\ngrader_flags: ignore_sample\n"),
    );
    package.add(
        "data/secret/testdata.yaml",
        format!("{go_on}grader_flags: first_error accept_if_any_accepted\n"),
    );
    if !contents.samples.is_empty() || !contents.dialogues.is_empty() {
        package.add(
            "data/sample/testdata.yaml",
            format!("{go_on}accept_score: 0\nrange: 0 0\ngrader_flags: first_error\n"),
        );
    }
    add(contents, package, "testdata.yaml", |Group { name, points, is_sum, .. }| {
        let (way, flags) =
            if *is_sum { ("continue", "avg accept_if_any_accepted") } else { ("break", "min") };
        format!(
            "on_reject: {way}\naccept_score: {points}\nrange: 0 {points}\ngrader_flags: {flags}\ninput_validator_flags: --group {name}\n"
        )
    })
}

/// `comparison` is the line that tells the output validator how to compare, if any.
pub(super) fn add_2025(contents: &Contents, comparison: &str, package: &mut Package) -> Result<()> {
    let points = || contents.groups.iter().map(|group| group.points);
    if let Some(group) = contents.groups.iter().find(|group| group.points.fract() != 0.0) {
        bail!(
            "the subtask {} has {} points, and this format takes only whole ones; scale the points, or use --to kattis",
            group.name,
            group.points
        );
    }
    package.caveats.push(
        "BAPCtools opens no problem with scores; to verify it, use --to kattis and problemtools"
            .to_owned(),
    );
    package.add("data/secret/test_group.yaml", format!("max_score: {}\n", points().sum::<f64>()));
    add(contents, package, "test_group.yaml", |Group { name, points, is_sum, .. }| {
        let way = if *is_sum { "score_aggregation: sum\n" } else { "" };
        format!(
            "max_score: {points}\n{way}input_validator_args: [\"--group\", \"{name}\"]\n{comparison}"
        )
    })
}

fn add(
    contents: &Contents,
    package: &mut Package,
    file: &str,
    settings: impl Fn(&Group) -> String,
) -> Result<()> {
    let name = |at: usize, group: &Group| format!("{:03}-{}", at + 1, group.name);
    package.name_subtasks(&contents.groups, name);
    for (at, group) in contents.groups.iter().enumerate() {
        let folder = format!("data/secret/{}/", name(at, group));
        package.add(format!("{folder}{file}"), settings(group));
        let tests = group.tests.iter().map(|&at| contents.tests[at].clone());
        package.add_tests(&folder, "ans", tests.collect());
    }
    if contents.problem.checker.is_some() || contents.problem.interactor.is_some() {
        package.caveats.push(
            "a subtask is all or nothing in the package: partial points do not carry over"
                .to_owned(),
        );
    }
    Ok(())
}
