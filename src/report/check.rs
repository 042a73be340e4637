//! The report of `check`.

use std::collections::BTreeMap;

use serde::Serialize;

use super::failure::FailureReport;
use super::listing::{self, ScoreReport};
use super::style::{self, FAINT, HEADING, paint};
use super::{Output, OutputKind, doubts, failure, limits, megabytes, millis, table};
use crate::jobs::check::{Judged, MOST_TIME_OUTS, Results, TestResult};
use crate::jobs::test_set::TestSet;
use crate::judge::{Contender, Verdict};
use crate::problem::Problem;
use crate::problem::store::Test;
use crate::program::CompileError;
use crate::text::{clip, counted, visible};

const FAILURES_LISTED: usize = 6;
const COMPILER_LINES: usize = 30;
pub(super) const NOT_COMPARED: &str =
    "Answers were not compared: only crashes and broken limits count, and a wrong answer passes.";

pub fn show(
    out: &mut Output,
    problem: &Problem,
    set: &TestSet,
    programs: &[Judged],
    compares: bool,
) {
    let basis = programs.iter().filter_map(|judged| judged.outcome.as_ref().ok());
    let basis = basis.map(|results| &results.doubts[..]).next().unwrap_or_default();
    out.add_doubts(basis);
    if out.kind == OutputKind::Json {
        let programs = programs.iter().map(|judged| program_report(judged, &set.tests)).collect();
        return out.document(&CheckReport {
            problem: &problem.name,
            programs,
            notes: &set.notes,
            compared: compares,
        });
    }
    out.line(format!("{} {}, {}", paint(HEADING, "Tests:"), set.tests.len(), visible(&set.source)));
    match programs {
        [only] => show_one(out, problem, only, &set.tests),
        _ => show_comparison(out, programs, &set.tests),
    }
    let scored = programs.iter().filter_map(|judged| {
        Some((judged.label.as_str(), &judged.outcome.as_ref().ok()?.subtasks[..]))
    });
    listing::show_scores(out, scored);
    if !compares {
        out.line(NOT_COMPARED);
    } else if set.tests.iter().any(|test| test.files().is_none_or(|it| !it.has_answer()))
        && problem.package.is_none()
    {
        doubts::show_lone_checker(out, problem);
    }
    let needs_basis = |judged: &Judged| match judged.verdict() {
        Verdict::Unsure => programs.len() > 1,
        verdict => verdict == Verdict::Accepted,
    };
    if programs.iter().any(needs_basis) {
        doubts::show_basis(out, basis);
    }
}

/// The program, and the limits in force for it.
pub(super) fn name_program(out: &mut Output, contender: &Contender) {
    let language = contender
        .program
        .language
        .as_ref()
        .map_or(String::new(), |language| format!("{}; ", visible(&language.name)));
    out.line(format!(
        "{} {} ({language}limits {})",
        paint(HEADING, "Program:"),
        visible(&contender.program.label),
        limits(contender.allowance)
    ));
}

pub(super) fn show_compile_error(
    out: &mut Output,
    label: &str,
    CompileError(message): &CompileError,
) {
    out.line(format!(
        "{}: {} does not compile",
        style::verdict(Verdict::CompileError),
        visible(label)
    ));
    message
        .lines()
        .take(COMPILER_LINES)
        .for_each(|line| out.line(format!("  {}", clip(line.replace('\t', " "), 200))));
    if let hidden @ 1.. = message.lines().count().saturating_sub(COMPILER_LINES) {
        out.line(paint(FAINT, format!("  … and {}", counted(hidden, "more line"))));
    }
}

fn show_one(out: &mut Output, problem: &Problem, judged: &Judged, tests: &[Test]) {
    let results = match &judged.outcome {
        Ok(results) => results,
        Err(error) => return show_compile_error(out, &judged.label, error),
    };
    name_program(out, &results.contender);
    if let Some((at, smallest)) = &results.failure {
        out.line("");
        let failed: Vec<_> = tests
            .iter()
            .zip(&results.tests)
            .filter(|(_, result)| result.verdict != Verdict::Accepted)
            .collect();
        for (test, TestResult { verdict, .. }) in failed.iter().take(FAILURES_LISTED) {
            out.line(format!(
                "  {} {}",
                style::verdict(*verdict) + &" ".repeat(3usize.saturating_sub(verdict.code().len())),
                visible(test.name())
            ));
        }
        if failed.len() > FAILURES_LISTED {
            out.line(paint(FAINT, format!("  … and {} more", failed.len() - FAILURES_LISTED)));
        }
        out.line(format!(
            "\n{} {}",
            paint(HEADING, "Smallest failing test:"),
            visible(tests[*at].name())
        ));
        failure::show(out, problem, smallest);
    }
    let peak = results.peak;
    let summary = format!(
        "{}; highest time {}, highest memory {}",
        tally(results, tests.len()),
        millis(peak.cpu),
        megabytes(peak.memory_kib)
    );
    out.line(format!("\n{}: {summary}", style::verdict(judged.verdict())));
    if results.tests.len() < tests.len() && results.time_outs() == MOST_TIME_OUTS {
        out.line(format!(
            "Stopped after {MOST_TIME_OUTS} time-outs; --keep-going runs every test."
        ));
    }
}

/// "140 AC, 3 WA, 7 not run".
pub(super) fn tally(results: &Results, total: usize) -> String {
    let mut counts: BTreeMap<Verdict, usize> = BTreeMap::new();
    results.verdicts().for_each(|verdict| *counts.entry(verdict).or_default() += 1);
    let not_run =
        (results.tests.len() < total).then(|| format!("{} not run", total - results.tests.len()));
    counts
        .iter()
        .map(|(verdict, count)| format!("{count} {verdict}"))
        .chain(not_run)
        .collect::<Vec<_>>()
        .join(", ")
}

fn show_comparison(out: &mut Output, programs: &[Judged], tests: &[Test]) {
    let mut rows = vec![
        ["Program", "Verdict", "Tests", "Time", "Memory", "Limits", "Smallest failure"]
            .map(str::to_owned)
            .to_vec(),
    ];
    for judged in programs {
        let mut row = vec![visible(&judged.label), style::verdict(judged.verdict())];
        if let Ok(results) = &judged.outcome {
            let peak = results.peak;
            row.extend([
                tally(results, tests.len()),
                millis(peak.cpu),
                megabytes(peak.memory_kib),
                limits(results.contender.allowance),
            ]);
            row.extend(results.failure.iter().map(|(at, _)| visible(tests[*at].name())));
        }
        rows.push(row);
    }
    out.line("");
    table::lines(&rows).iter().for_each(|line| out.line(line));
    for judged in programs {
        if let Err(error) = &judged.outcome {
            out.line("");
            show_compile_error(out, &judged.label, error);
        }
    }
    if programs
        .iter()
        .any(|judged| judged.outcome.as_ref().is_ok_and(|results| results.failure.is_some()))
    {
        out.line("\nCheck a program by itself to see its failing input.");
    }
}

#[derive(Serialize)]
struct CheckReport<'a> {
    problem: &'a str,
    programs: Vec<ProgramReport<'a>>,
    notes: &'a [String],
    compared: bool,
}

#[derive(Serialize)]
struct ProgramReport<'a> {
    program: &'a str,
    verdict: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    suspected: Option<&'static str>,
    time_limit_ms: Option<u128>,
    memory_limit_mb: Option<u64>,
    compile_error: Option<&'a str>,
    failure: Option<FailureReport<'a>>,
    not_run: usize,
    #[serde(flatten)]
    score: ScoreReport<'a>,
    tests: Vec<TestReport<'a>>,
}

#[derive(Serialize)]
struct TestReport<'a> {
    name: &'a str,
    verdict: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    suspected: Option<&'static str>,
    cpu_ms: u32,
    wall_ms: u32,
    memory_kib: u32,
}

fn program_report<'a>(judged: &'a Judged, tests: &'a [Test]) -> ProgramReport<'a> {
    let results = judged.outcome.as_ref().ok();
    let test_report = |(at, (test, result)): (usize, (&'a Test, &TestResult))| TestReport {
        name: test.name(),
        suspected: results.and_then(|results| results.suspected.get(&at)).map(|it| it.code()),
        verdict: result.verdict.code(),
        cpu_ms: result.cpu_ms,
        wall_ms: result.wall_ms,
        memory_kib: result.memory_kib,
    };
    let run: Vec<TestReport> = tests
        .iter()
        .zip(results.into_iter().flat_map(|results| &results.tests))
        .enumerate()
        .map(test_report)
        .collect();
    ProgramReport {
        program: &judged.label,
        verdict: judged.verdict().code(),
        suspected: results.and_then(Results::suspected_verdict).map(Verdict::code),
        time_limit_ms: results.map(|results| results.contender.allowance.time.as_millis()),
        memory_limit_mb: results.map(|results| results.contender.allowance.memory_mb),
        compile_error: judged.outcome.as_ref().err().map(|error| error.0.as_str()),
        failure: (results.and_then(|results| results.failure.as_ref()))
            .map(|(at, smallest)| FailureReport::new(smallest, Some(tests[*at].name()))),
        not_run: tests.len() - run.len(),
        score: results.map(|results| ScoreReport::new(&results.subtasks)).unwrap_or_default(),
        tests: run,
    }
}
