//! The report of `slowest`.

use std::path::Path;

use serde::Serialize;

use super::check::show_compile_error;
use super::failure::{argument_lines, excerpt_lines, input_lines, section, show_hint, tail_lines};
use super::style::{GOOD, HEADING, paint};
use super::{Output, OutputKind, doubts, megabytes, millis, size, table};
use crate::jobs::slowest::Slowest;
use crate::jobs::slowest::growth::{Growth, Point};
use crate::judge::Verdict;
use crate::problem::Problem;
use crate::problem::doubt::Doubt;
use crate::program::{Allowance, CompileError};
use crate::session::doubts::whole_input::is_too_long_to_show;
use crate::text::{counted, visible};

const BAR_WIDTH: f64 = 30.0;
const INPUT_LINES: usize = 4;

#[derive(Serialize, Default)]
struct SlowestReport<'a> {
    problem: &'a str,
    verdict: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    suspected: Option<&'static str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    explained_by: &'a [Doubt],
    compile_error: Option<&'a str>,
    reason: Option<&'a str>,
    cpu_ms: Option<u128>,
    memory_kib: Option<u64>,
    time_limit_ms: Option<u128>,
    memory_limit_mb: Option<u64>,
    description: Option<&'a str>,
    input_bytes: Option<usize>,
    growth: Option<String>,
    sizes: Vec<PointReport>,
    cases: usize,
    seed: Option<u64>,
    saved: Option<String>,
}

#[derive(Serialize)]
struct PointReport {
    /// Text, since JSON readers would round a large number.
    size: String,
    cpu_ms: u128,
    memory_kib: u64,
    stopped: bool,
}

/// How a search was asked for.
pub struct Asked<'a> {
    pub problem: &'a Problem,
    pub allowance: Allowance,
    pub seed: u64,
}

pub fn show_uncompiled(out: &mut Output, problem: &Problem, label: &str, error: &CompileError) {
    match out.kind {
        OutputKind::Text => show_compile_error(out, label, error),
        OutputKind::Json => out.document(&SlowestReport {
            problem: &problem.name,
            verdict: Verdict::CompileError.code(),
            compile_error: Some(&error.0),
            ..SlowestReport::default()
        }),
    }
}

pub fn show(
    out: &mut Output,
    asked: &Asked,
    found: &Slowest,
    saved: Option<&Path>,
    kept: Option<&Path>,
) {
    if out.kind == OutputKind::Json {
        return out.document(&report(asked, found, saved));
    }
    let (worst, Allowance { time, memory_mb }) = (&found.worst, asked.allowance);
    let ruling = &worst.outcome.ruling;
    out.line(format!(
        "\nTried {} as a judge would, and {} to choose them, in {:.1} s.",
        counted(found.runs, "input"),
        found.probes,
        found.elapsed.as_secs_f64()
    ));
    out.line(match ruling.verdict {
        Verdict::Accepted => paint(GOOD, "No limit was broken."),
        _ => doubts::verdict_line(ruling, &worst.doubts),
    });
    let time_share = 100.0 * found.cpu.div_duration_f64(time);
    let memory_share = 100.0 * found.memory_kib as f64 / (1024 * memory_mb) as f64;
    out.line(format!("Worst time: {} of {} ({time_share:.0}%)", millis(found.cpu), millis(time)));
    out.line(format!(
        "Worst memory: {} of {memory_mb} MB ({memory_share:.0}%)",
        megabytes(found.memory_kib)
    ));
    out.line(format!(
        "\n{} {} ({})",
        paint(HEADING, "Input:"),
        visible(&worst.description),
        size(worst.input.len())
    ));
    let start = Vec::from_iter(excerpt_lines(&worst.input).into_iter().take(INPUT_LINES));
    let is_whole = ruling.verdict != Verdict::Accepted && !is_too_long_to_show(&worst.input);
    let lines = if is_whole { input_lines(&worst.input, None) } else { start };
    match argument_lines(&worst.input, worst.outcome.arguments.as_ref()) {
        Some((title, lines)) => section(out, &title, lines),
        None => lines.iter().for_each(|line| out.line(line)),
    }
    if ruling.verdict == Verdict::RuntimeError && !worst.outcome.stderr.is_empty() {
        out.line(paint(HEADING, "The end of standard error:"));
        tail_lines(&worst.outcome.stderr).iter().for_each(|line| out.line(line));
    }
    show_hint(out, &worst.outcome);
    doubts::show_question(out, asked.problem, ruling.verdict, &worst.doubts);
    found.growth.iter().for_each(|growth| show_growth(out, growth));
    out.line("");
    if ruling.verdict == Verdict::Accepted {
        out.line("That is the margin on these inputs, and no proof: a slower one may exist. Answers were not checked.");
    }
    let shown = |path: &Path| visible(path.display().to_string());
    match (saved, kept) {
        (Some(path), _) => out.line(format!("Saved as {}.", shown(path))),
        (None, Some(path)) => out.line(format!("The whole input is in {}.", shown(path))),
        (None, None) if !is_whole => out.line("Add --save DIR to keep the input."),
        (None, None) => {}
    }
    if ruling.verdict == Verdict::Accepted {
        doubts::show_basis(out, &found.doubts);
    }
}

fn show_growth(out: &mut Output, growth: &Growth) {
    let fit = growth.fit().unwrap_or_else(|| "too little time to tell".to_owned());
    out.line(format!("\n{} {}", paint(HEADING, "Growth:"), visible(fit)));
    let longest = growth.points.iter().map(|point| point.cpu).max().unwrap_or_default();
    let row = |point: &Point| {
        let bar = "#".repeat((BAR_WIDTH * point.cpu.div_duration_f64(longest)).ceil() as usize);
        let remark = if point.is_cut_short { " (did not pass)" } else { "" };
        vec![point.size.to_string(), millis(point.cpu), megabytes(point.memory_kib), bar + remark]
    };
    let heading = vec![visible(&growth.name), "Time".to_owned(), "Memory".to_owned()];
    let rows: Vec<Vec<String>> =
        [heading].into_iter().chain(growth.points.iter().map(row)).collect();
    table::lines(&rows).iter().for_each(|line| out.line(format!("  {line}")));
}

fn report<'a>(asked: &Asked<'a>, found: &'a Slowest, saved: Option<&Path>) -> SlowestReport<'a> {
    let ruling = &found.worst.outcome.ruling;
    let point = |point: &Point| PointReport {
        size: point.size.to_string(),
        cpu_ms: point.cpu.as_millis(),
        memory_kib: point.memory_kib,
        stopped: point.is_cut_short,
    };
    SlowestReport {
        problem: &asked.problem.name,
        verdict: found.worst.verdict().code(),
        suspected: (!found.worst.doubts.is_empty()).then(|| ruling.verdict.code()),
        explained_by: &found.worst.doubts,
        compile_error: None,
        reason: Some(ruling.reason.as_str()).filter(|reason| !reason.is_empty()),
        cpu_ms: Some(found.cpu.as_millis()),
        memory_kib: Some(found.memory_kib),
        time_limit_ms: Some(asked.allowance.time.as_millis()),
        memory_limit_mb: Some(asked.allowance.memory_mb),
        description: Some(&found.worst.description),
        input_bytes: Some(found.worst.input.len()),
        growth: found.growth.as_ref().and_then(Growth::fit),
        sizes: found.growth.iter().flat_map(|growth| &growth.points).map(point).collect(),
        cases: found.runs + found.probes,
        seed: Some(asked.seed),
        saved: saved.map(|path| path.display().to_string()),
    }
}
