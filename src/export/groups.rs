//! Subtasks as the test groups of a Kattis package. Groups cannot share a test, so each has a copy.

use anyhow::{Result, ensure};

use super::target::{Contents, Package};

pub(super) fn add_legacy(contents: &Contents, package: &mut Package) -> Result<()> {
    let total: f64 = contents.problem.subtasks.iter().map(|subtask| subtask.points).sum();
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
    add(contents, package, "testdata.yaml", |name, points| {
        format!(
            "on_reject: break\naccept_score: {points}\nrange: 0 {points}\ngrader_flags: min\ninput_validator_flags: --group {name}\n"
        )
    })
}

/// `comparison` is the line that tells the output validator how to compare, if any.
pub(super) fn add_2025(contents: &Contents, comparison: &str, package: &mut Package) -> Result<()> {
    let points = || contents.problem.subtasks.iter().map(|subtask| subtask.points);
    ensure!(
        points().all(|points| points.fract() == 0.0),
        "this format takes only whole points for a subtask"
    );
    package.caveats.push(
        "BAPCtools opens no problem with scores; to verify it, use --to kattis and problemtools"
            .to_owned(),
    );
    package.add("data/secret/test_group.yaml", format!("max_score: {}\n", points().sum::<f64>()));
    add(contents, package, "test_group.yaml", |name, points| {
        format!(
            "max_score: {points}\ninput_validator_args: [\"--group\", \"{name}\"]\n{comparison}"
        )
    })
}

fn add(
    contents: &Contents,
    package: &mut Package,
    file: &str,
    settings: impl Fn(&str, f64) -> String,
) -> Result<()> {
    for ((subtask, members), number) in
        contents.problem.subtasks.iter().zip(&contents.members).zip(1..)
    {
        let folder = format!("data/secret/{number:03}-{}/", subtask.name);
        package.add(format!("{folder}{file}"), settings(&subtask.name, subtask.points));
        package.add_tests(
            &folder,
            "ans",
            members.iter().map(|&at| contents.tests[at].clone()).collect(),
        );
    }
    if contents.problem.checker.is_some() || contents.problem.interactor.is_some() {
        package.caveats.push(
            "a subtask is all or nothing in the package: partial points do not carry over"
                .to_owned(),
        );
    }
    Ok(())
}
