//! The report of `audit`.

use serde_json::{Value, json};

use super::check::tally;
use super::style::{BAD, DOUBTFUL, FAINT, GOOD, HEADING, paint};
use super::{Output, Shape, histogram, millis, table};
use crate::generate::Extremes;
use crate::judge::Verdict;
use crate::problem::Problem;
use crate::text::{counted, visible};
use crate::workflow::audit::{Addition, Audit, Finding, Standing, Tried, slowest_accepted};

/// So many findings of one kind are listed; `--json` has them all.
const LISTED_OF_A_KIND: usize = 8;

pub fn show(out: &mut Output, problem: &Problem, audit: &Audit, additions: &[Addition]) {
    if out.shape == Shape::Json {
        return out.document(&document(problem, audit, additions));
    }
    for Addition { path, purpose } in additions {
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
        audit.test_count,
        visible(&audit.source)
    ));
    let mut bounds = vec![["Name", "Least", "Greatest", "Allowed"].map(str::to_owned).to_vec()];
    bounds.extend(audit.extremes.iter().map(|Extremes { name, seen, allowed: [low, high] }| {
        let [least, greatest] =
            seen.map_or(["-".to_owned(), "-".to_owned()], |seen| seen.map(|end| end.to_string()));
        vec![visible(name), least, greatest, format!("{low}..{high}")]
    }));
    table::lines(&bounds).iter().for_each(|line| out.line(line));
    out.line("");
    histogram::draw(out, &audit.answers);
    show_solutions(out, audit);
    out.line("");
    for warning in &audit.warnings {
        out.line(format!("{} {}", paint(DOUBTFUL, "warning:"), visible(warning)));
    }
    show_findings(out, &audit.findings);
}

fn show_solutions(out: &mut Output, audit: &Audit) {
    if audit.solutions.is_empty() {
        return out.line("\nThere are no solutions/ to try the tests on.");
    }
    let mut rows = vec![["Solution", "Verdict", "Tests", ""].map(str::to_owned).to_vec()];
    for tried in &audit.solutions {
        let remark = match (tried.standing(), &tried.caught_by()[..]) {
            (Standing::Skipped, _) => tried.judged.as_ref().err().map(visible).unwrap_or_default(),
            (Standing::Survives, _) => paint(BAD, "survives"),
            (Standing::OtherVerdict, _) => paint(BAD, format!("should be {}", tried.promised[0])),
            (Standing::AsPromised, &[only]) => paint(
                DOUBTFUL,
                format!("caught by a single test, {}", visible(&audit.judged[only].name)),
            ),
            (Standing::AsPromised, _) => String::new(),
        };
        let verdict = tried.verdict().map_or(paint(DOUBTFUL, "skipped"), |verdict| {
            paint(if tried.standing() == Standing::AsPromised { GOOD } else { BAD }, verdict)
        });
        rows.push(vec![
            visible(&tried.name),
            verdict,
            tried.results().map(|results| tally(results, audit.judged.len())).unwrap_or_default(),
            remark,
        ]);
    }
    out.line("");
    table::lines(&rows).iter().for_each(|line| out.line(line));
    if let Some((tried, results, share)) = slowest_accepted(&audit.solutions) {
        let (took, limit) = (millis(results.peak().cpu), millis(results.contender.allowance.time));
        out.line(format!(
            "Time margin: the slowest accepted solution, {}, takes {took} of {limit} ({:.0}%).",
            visible(&tried.name),
            100.0 * share
        ));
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
    out.line(match findings.len() {
        0 => paint(GOOD, "No findings."),
        count => paint(BAD, format!("{}.", counted(count, "finding"))),
    });
}

fn document(problem: &Problem, audit: &Audit, additions: &[Addition]) -> Value {
    let bounds = audit.extremes.iter().map(|Extremes { name, seen, allowed }| {
        let [least, greatest] = [0, 1].map(|end| seen.map(|seen| seen[end].to_string()));
        json!({"name": name, "least": least, "greatest": greatest, "lower": allowed[0].to_string(), "upper": allowed[1].to_string()})
    });
    let solution = |tried: &Tried| {
        json!({
            "name": tried.name,
            "promised": tried.promised.first().map(|verdict| verdict.code()),
            "verdict": tried.verdict().map(Verdict::code),
            "skipped": tried.judged.as_ref().err(),
            "caught_by": tried.caught_by().into_iter().map(|at| &audit.judged[at].name).collect::<Vec<_>>(),
            "cpu_ms": tried.results().map(|results| results.peak().cpu.as_millis()),
        })
    };
    json!({
        "problem": problem.name,
        "tests": audit.test_count,
        "findings": audit.findings.iter().map(|Finding { kind, message, fix }| json!({"kind": kind, "message": message, "fix": fix})).collect::<Vec<_>>(),
        "warnings": audit.warnings,
        "bounds": bounds.collect::<Vec<_>>(),
        "answers": histogram::json(&audit.answers),
        "solutions": audit.solutions.iter().map(solution).collect::<Vec<_>>(),
        "added": additions.iter().map(|addition| addition.path.display().to_string()).collect::<Vec<_>>(),
    })
}
