//! The report of `audit`.

use std::path::Path;

use serde::Serialize;

use super::check::tally;
use super::listing::{self, ListedReport, MutantsReport, ScoreReport};
use super::style::{BAD, DOUBTFUL, FAINT, GOOD, HEADING, paint};
use super::{Output, OutputKind, histogram, millis, table};
use crate::generate::Extremes;
use crate::jobs::audit::{
    Addition, Audit, Evidence, Finding, ListedTest, Standing, Tried, slowest_accepted,
};
use crate::judge::Verdict;
use crate::problem::Problem;
use crate::text::{clip, counted, visible};

/// So many findings of one kind are listed; `--json` has them all.
const LISTED_OF_A_KIND: usize = 8;

pub struct Audited {
    pub problem: Problem,
    pub audit: Audit,
    pub additions: Vec<Addition>,
    /// Empty unless they were asked for.
    pub tests: Vec<ListedTest>,
    pub lists_tests: bool,
}

/// The audits of several problems.
#[derive(Default, Serialize)]
pub struct Contest {
    problems: Vec<serde_json::Value>,
    #[serde(skip)]
    rows: Vec<Vec<String>>,
    #[serde(skip)]
    broken: usize,
    #[serde(skip)]
    findings: usize,
    #[serde(skip)]
    is_unsure: bool,
}

impl Contest {
    /// In text, shows the audit at once.
    pub fn add(&mut self, out: &mut Output, folder: &Path, audited: anyhow::Result<Audited>) {
        let folder = folder.display().to_string();
        let row = match &audited {
            Ok(audited) => {
                let Audit { evidence, observations } = &audited.audit;
                let kept = evidence
                    .solutions
                    .iter()
                    .filter(|tried| tried.standing() == Standing::AsPromised)
                    .count();
                let slowest = slowest_accepted(&evidence.solutions)
                    .map_or("-".to_owned(), |(.., share)| format!("{:.0}%", 100.0 * share));
                self.findings += observations.findings.len();
                self.is_unsure |= audited.audit.is_unsure();
                if let Ok(mut document) = serde_json::to_value(AuditReport::new(audited)) {
                    let mut doubts = audited.problem.doubts();
                    for doubt in &observations.doubts {
                        doubts.extend((!doubts.contains(doubt)).then(|| doubt.clone()));
                    }
                    document["doubts"] = serde_json::json!(doubts);
                    self.problems.push(document);
                }
                vec![
                    visible(&folder),
                    evidence.test_count().to_string(),
                    format!("{kept} of {}", evidence.solutions.len()),
                    slowest,
                    summary(observations.findings.len(), observations.warnings.len()),
                ]
            }
            Err(error) => {
                self.broken += 1;
                self.problems
                    .push(serde_json::json!({ "problem": folder, "error": format!("{error:#}") }));
                vec![
                    visible(&folder),
                    String::new(),
                    String::new(),
                    String::new(),
                    paint(BAD, clip(format!("{error:#}"), 80)),
                ]
            }
        };
        self.rows.push(row);
        match (out.kind, audited) {
            (OutputKind::Text, Ok(audited)) => {
                show(out, &audited);
                out.line("");
            }
            (OutputKind::Text, Err(error)) => super::error::show(out, &error),
            (OutputKind::Json, _) => {}
        }
    }

    pub fn broken(&self) -> usize {
        self.broken
    }

    pub fn has_findings(&self) -> bool {
        self.findings > 0
    }

    pub fn is_unsure(&self) -> bool {
        self.is_unsure
    }

    pub fn show(self, out: &mut Output) {
        match out.kind {
            OutputKind::Json => out.document(&self),
            OutputKind::Text => listing::show_table(
                out,
                &["Problem", "Tests", "As promised", "Time used", "Result"],
                self.rows.into_iter(),
            ),
        }
    }
}

pub fn show(out: &mut Output, audited: &Audited) {
    if out.kind == OutputKind::Json {
        return out.document(&AuditReport::new(audited));
    }
    let Audited { audit, additions, .. } = audited;
    // The audit's own warnings include these.
    out.closing_warnings.clear();
    let Audit { evidence, observations } = audit;
    for Addition { path, purpose, .. } in additions {
        out.line(format!(
            "{} {}, which {}",
            paint(GOOD, "Added"),
            visible(path.display().to_string()),
            visible(purpose)
        ));
    }
    out.line(format!(
        "{} {}, {}\n",
        paint(HEADING, "Tests:"),
        evidence.test_count(),
        visible(&evidence.set.source)
    ));
    let mut bounds = vec![["Name", "Least", "Greatest", "Allowed"].map(str::to_owned).to_vec()];
    bounds.extend(evidence.bounds.extremes.iter().map(
        |Extremes { name, seen, allowed: [low, high] }| {
            let [least, greatest] = seen
                .map_or(["-".to_owned(), "-".to_owned()], |seen| seen.map(|end| end.to_string()));
            vec![visible(name), least, greatest, format!("{low}..{high}")]
        },
    ));
    if !evidence.bounds.extremes.is_empty() {
        if let Some(source) = &evidence.bounds.inferred_from {
            out.line(format!("With no format, the bounds are from {}.", visible(source)));
        }
        table::lines(&bounds).iter().for_each(|line| out.line(line));
        out.line("");
    }
    histogram::draw(out, &evidence.answers);
    if audited.lists_tests {
        listing::show_tests(out, &audited.tests);
    }
    show_solutions(out, evidence);
    listing::show_scores(
        out,
        evidence
            .solutions
            .iter()
            .filter_map(|tried| Some((tried.name.as_str(), &tried.results()?.subtasks[..]))),
    );
    evidence.mutants.iter().for_each(|mutants| listing::show_mutants(out, mutants));
    out.line("");
    observations.checked.iter().for_each(|line| out.line(visible(line)));
    for warning in &observations.warnings {
        out.line(format!("{} {}", paint(DOUBTFUL, "warning:"), visible(warning)));
    }
    show_findings(out, &observations.findings);
    out.line(summary(observations.findings.len(), observations.warnings.len()));
}

fn show_solutions(out: &mut Output, evidence: &Evidence) {
    if evidence.solutions.is_empty() {
        return out.line("\nThere are no solutions/ to try the tests on.");
    }
    let mut rows = vec![["Solution", "Verdict", "Tests", ""].map(str::to_owned).to_vec()];
    for tried in &evidence.solutions {
        let remark = match (tried.standing(), &tried.caught_by()[..]) {
            (Standing::Skipped, _) => tried.judged.as_ref().err().map(visible).unwrap_or_default(),
            (Standing::Survives, _) => paint(BAD, "survives"),
            (Standing::OtherVerdict, _) => {
                tried.promise.as_ref().map_or(String::new(), |promise| {
                    paint(BAD, format!("should be {}", promise.verdicts[0]))
                })
            }
            (Standing::AsPromised, &[only]) => paint(
                DOUBTFUL,
                format!("caught by a single test, {}", visible(evidence.judged[only].name())),
            ),
            (Standing::AsPromised | Standing::Unsure, _) => String::new(),
        };
        let verdict =
            tried.verdict().map_or(paint(DOUBTFUL, "skipped"), |verdict| match tried.standing() {
                Standing::AsPromised => paint(GOOD, verdict),
                Standing::Unsure => paint(DOUBTFUL, Verdict::Unsure),
                _ => paint(BAD, verdict),
            });
        rows.push(vec![
            visible(&tried.name),
            verdict,
            tried
                .results()
                .map(|results| tally(results, evidence.judged.len()))
                .unwrap_or_default(),
            remark,
        ]);
    }
    out.line("");
    table::lines(&rows).iter().for_each(|line| out.line(line));
    if let Some((tried, results, share)) = slowest_accepted(&evidence.solutions) {
        let (took, limit) = (millis(results.peak.cpu), millis(results.contender.allowance.time));
        out.line(format!(
            "Time margin: the slowest accepted solution, {}, takes {took} of {limit} ({:.0}%).",
            visible(&tried.name),
            100.0 * share
        ));
    }
    match (evidence.timing.suggested_limit(), evidence.timing.fastest_rejected()) {
        (Some(limit), Some((name, _))) => out.line(format!(
            "Suggested time limit: {} s, which is at least twice what the accepted solutions \
             take, and at most two thirds of what {} does.",
            limit.as_secs_f64(),
            visible(name)
        )),
        (None, Some((name, _))) if evidence.timing.has_accepted() => out.line(format!(
            "No time limit separates the accepted solutions from {} with a safe margin; make the \
             tests harder, or the constraints larger.",
            visible(name)
        )),
        _ => {}
    }
}

fn show_findings(out: &mut Output, findings: &[Finding]) {
    let mut ordered: Vec<&Finding> = findings.iter().collect();
    ordered.sort_by_key(|finding| (finding.kind as usize, &finding.fix));
    for group in ordered.chunk_by(|a, b| a.kind == b.kind && a.fix == b.fix) {
        for finding in group.iter().take(LISTED_OF_A_KIND) {
            out.line(format!("{} {}", paint(BAD, "finding:"), visible(&finding.message)));
        }
        if group.len() > LISTED_OF_A_KIND {
            out.line(paint(
                FAINT,
                format!(
                    "  … and {} more like these, which --json lists",
                    group.len() - LISTED_OF_A_KIND
                ),
            ));
        }
        out.line(format!("  fix: {}", group[0].fix));
    }
}

/// The last line. It reads as clean only if there is nothing at all to look at.
fn summary(findings: usize, warnings: usize) -> String {
    let (found, warned) = (counted(findings, "finding"), counted(warnings, "warning"));
    match (findings, warnings) {
        (0, 0) => paint(GOOD, "No findings."),
        (0, _) => paint(DOUBTFUL, format!("{warned} to look into.")),
        (_, 0) => paint(BAD, format!("{found}.")),
        _ => paint(BAD, format!("{found} and {warned}.")),
    }
}

#[derive(Serialize)]
struct AuditReport<'a> {
    added: Vec<String>,
    answers: Vec<histogram::AnswerCount<'a>>,
    bounds: Vec<BoundReport<'a>>,
    checked: &'a [String],
    findings: &'a [Finding],
    #[serde(skip_serializing_if = "Option::is_none")]
    list: Option<Vec<ListedReport<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mutants: Option<MutantsReport>,
    problem: &'a str,
    solutions: Vec<SolutionReport<'a>>,
    suggested_time_limit_ms: Option<u128>,
    tests: usize,
    warnings: &'a [String],
}

/// The numbers are text, since JSON readers would round the large ones.
#[derive(Serialize)]
struct BoundReport<'a> {
    greatest: Option<String>,
    least: Option<String>,
    lower: String,
    name: &'a str,
    upper: String,
}

#[derive(Serialize)]
struct SolutionReport<'a> {
    caught_by: Vec<&'a str>,
    cpu_ms: Option<u128>,
    name: &'a str,
    promised: Option<&'static str>,
    #[serde(flatten)]
    score: ScoreReport<'a>,
    skipped: Option<&'a String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    suspected: Option<&'static str>,
    verdict: Option<&'static str>,
}

impl<'a> AuditReport<'a> {
    fn new(Audited { problem, audit, additions, tests, lists_tests }: &'a Audited) -> Self {
        let Audit { evidence, observations } = audit;
        let bound = |Extremes { name, seen, allowed }: &'a Extremes| BoundReport {
            greatest: seen.map(|seen| seen[1].to_string()),
            least: seen.map(|seen| seen[0].to_string()),
            lower: allowed[0].to_string(),
            name,
            upper: allowed[1].to_string(),
        };
        let solution = |tried: &'a Tried| SolutionReport {
            caught_by: tried.caught_by().into_iter().map(|at| evidence.judged[at].name()).collect(),
            cpu_ms: tried.results().map(|results| results.peak.cpu.as_millis()),
            name: &tried.name,
            promised: tried.promise.as_ref().map(|promise| promise.verdicts[0].code()),
            score: tried
                .results()
                .map(|results| ScoreReport::new(&results.subtasks))
                .unwrap_or_default(),
            skipped: tried.judged.as_ref().err(),
            suspected: tried.results().and_then(|it| it.suspected_verdict()).map(Verdict::code),
            verdict: tried.verdict().map(Verdict::code),
        };
        Self {
            added: additions.iter().map(|addition| addition.path.display().to_string()).collect(),
            answers: histogram::report(&evidence.answers),
            bounds: evidence.bounds.extremes.iter().map(bound).collect(),
            checked: &observations.checked,
            findings: &observations.findings,
            list: lists_tests.then(|| tests.iter().map(ListedReport::new).collect()),
            mutants: evidence.mutants.as_ref().map(MutantsReport::new),
            problem: &problem.name,
            solutions: evidence.solutions.iter().map(solution).collect(),
            suggested_time_limit_ms: evidence
                .timing
                .suggested_limit()
                .map(|limit| limit.as_millis()),
            tests: evidence.test_count(),
            warnings: &observations.warnings,
        }
    }
}
