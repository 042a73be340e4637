//! The page of `audit`.

use std::time::Duration;

use maud::{Markup, html};

use super::drawing::draw;
use super::page::{bar, page, text, verdict};
use crate::jobs::audit::{Audit, Evidence, ListedTest};
use crate::problem::Problem;
use crate::report::{millis, size};
use crate::text::{counted, visible};

const MOST_BARS: usize = 20;

pub fn audit(
    problem: &Problem,
    Audit { evidence, observations }: &Audit,
    tests: &[ListedTest],
) -> String {
    let mut answers = evidence.answers.counts();
    answers.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let body = html! {
        p { (counted(evidence.test_count(), "test")) ", " (visible(&evidence.set.source)) "." }
        h2 { "Findings" }
        @if observations.findings.is_empty() { p { b.AC { "None." } } }
        ul {
            @for finding in &observations.findings {
                li { b.finding { "Finding: " } (visible(&finding.message)) br; small { "Fix: " (finding.fix) } }
            }
            @for warning in &observations.warnings { li { b.warning { "Warning: " } (visible(warning)) } }
        }
        @for line in &observations.checked { p { (visible(line)) } }
        @if !evidence.solutions.is_empty() { h2 { "Solutions" } (solutions(problem, evidence)) }
        h2 { "Answers" }
        p { (answers.len()) " different" @if answers.len() > MOST_BARS { "; the commonest are below" } "." }
        table {
            @for (answer, count) in answers.iter().take(MOST_BARS) {
                tr { td { code { (answer) } } td { (count) } td { (bar(*count as f64 / answers[0].1 as f64)) } }
            }
        }
        h2 { "Tests" }
        @for (at, test) in tests.iter().enumerate() { (self::test(at, test)) }
    };
    page("Audit", &problem.name, body)
}

fn solutions(problem: &Problem, evidence: &Evidence) -> Markup {
    html! {
        table {
            tr {
                th { "Solution" } th { "Verdict" }
                @for subtask in &problem.subtasks { th { (subtask.name) " (" (subtask.points) ")" } }
                @if !problem.subtasks.is_empty() { th { "Score" } }
                th { "Time against the limit" } th { "Tests, smallest first" }
            }
            @for tried in &evidence.solutions {
                tr {
                    td { (visible(&tried.name)) }
                    td { @if let Some(own) = tried.verdict() { (verdict(own)) } @else { "skipped" } }
                    @if let Some(results) = tried.results() {
                        @for score in &results.subtasks { td { @if let Some(own) = score.verdict { (verdict(own)) " " } (score.points) } }
                        @if let Some(score) = tried.score() { td { (score) } }
                        @let (cpu, limit) = (results.peak.cpu, results.contender.allowance.time);
                        td class=(if cpu > limit { "TLE" } else { "AC" }) { (bar(cpu.div_duration_f64(limit))) (millis(cpu)) " of " (millis(limit)) }
                        td { div.strip {
                            @for (at, result) in results.tests.iter().enumerate() {
                                @let (own, cpu) = (result.verdict, Duration::from_millis(result.cpu_ms.into()));
                                a class=(own) href={ "#t" (at) } title={ (visible(evidence.judged[at].name())) ": " (own) ", " (millis(cpu)) } {}
                            }
                        } }
                    }
                }
            }
        }
    }
}

fn test(at: usize, test: &ListedTest) -> Markup {
    html! {
        details id={ "t" (at) } open[at < 3] {
            summary { (visible(&test.name)) small { (size(test.bytes)) } small { (test.sizes) } small { "answer " code { (test.answer) } } }
            div.beside {
                div {
                    p { "From: " (visible(&test.origin)) }
                    @if !test.subtasks.is_empty() { p { "Subtasks: " (test.subtasks.join(", ")) } }
                    @if !test.catches.is_empty() { p { "Catches: " (visible(test.catches.join(", "))) } }
                    (text(test.beginning.as_bytes()))
                }
                @if let Some(picture) = &test.picture { div { (draw(picture)) } }
            }
        }
    }
}
