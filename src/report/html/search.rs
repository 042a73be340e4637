//! The pages of `stress` and `slowest`.

use maud::{Markup, html};

use super::drawing::{curve, draw};
use super::page::{page, text, verdict};
use crate::generate::Generator;
use crate::jobs::slowest::Slowest;
use crate::jobs::stress::StressResult;
use crate::judge::{Ruling, Verdict};
use crate::problem::Problem;
use crate::problem::doubt::Doubt;
use crate::report::slowest::Asked;
use crate::report::{megabytes, millis, size};
use crate::text::{counted, visible};

const BASIS: &str = "This rests on what is not known:";

fn input(problem: &Problem, bytes: &[u8]) -> Markup {
    let picture =
        problem.format.as_ref().and_then(|format| Generator::new(format, &[]).picture(bytes));
    html! {
        h2 { "Input, " (size(bytes.len())) }
        div.beside { (text(bytes)) @if let Some(picture) = &picture { div { (draw(picture)) } } }
    }
}

/// A failure's verdict, with the doubts that could explain it.
fn failure(ruling: &Ruling, doubts: &[Doubt]) -> Markup {
    html! {
        p {
            @if doubts.is_empty() { (verdict(ruling.verdict)) }
            @else { (verdict(Verdict::Unsure)) " (perhaps " (ruling.verdict) ")" }
            " " (visible(&ruling.reason))
        }
        (listed_doubts("The program may be right, because of:", doubts))
    }
}

fn listed_doubts(heading: &str, doubts: &[Doubt]) -> Markup {
    html! {
        @if !doubts.is_empty() {
            p { b.warning { (heading) } }
            ul { @for doubt in doubts { li { (visible(doubt.to_string())) } } }
        }
    }
}

pub fn stress(problem: &Problem, program: &str, search: &StressResult, replay: &str) -> String {
    let body = html! {
        p { (visible(program)) ", after " (counted(search.cases, "case")) "." }
        @if let Some((_, found)) = &search.found {
            @let outcome = &found.failure.outcome;
            (failure(&outcome.ruling, &found.failure.doubts))
            (input(problem, &found.failure.input))
            @if let Some(transcript) = &outcome.transcript { h2 { "Transcript" } (text(transcript)) } @else {
                div.beside {
                    div { h2 { "Expected" } (text(&found.failure.answer)) }
                    div { h2 { "Actual" } (text(&outcome.output)) }
                }
            }
            @if !outcome.stderr.is_empty() { h2 { "Standard error" } (text(&outcome.stderr)) }
            p { "Replay: " code { (visible(replay)) } }
        } @else {
            p { "No failure was found, which is no proof that there is none." }
            (listed_doubts(BASIS, &search.doubts))
        }
    };
    page("Stress", &problem.name, body)
}

pub fn slowest(asked: &Asked, program: &str, found: &Slowest) -> String {
    let (ruling, limits) = (&found.worst.outcome.ruling, asked.allowance);
    let body = html! {
        p { (visible(program)) }
        @if ruling.verdict != Verdict::Accepted { (failure(ruling, &found.worst.doubts)) }
        @else {
            p { (found.too_little.as_deref().unwrap_or("No limit was broken, but a slower input may exist.")) }
            (listed_doubts(BASIS, &found.doubts))
        }
        p { "At worst " (millis(found.cpu)) " of " (millis(limits.time)) ", and " (megabytes(found.memory_kib)) " of " (limits.memory_mb) " MB." }
        p { (visible(&found.worst.description)) }
        @if let Some(growth) = &found.growth {
            h2 { "Growth" @if let Some(fit) = growth.fit() { ": " (visible(fit)) } }
            (curve(growth, limits.time))
        }
        (input(asked.problem, &found.worst.input))
    };
    page("Slowest", &asked.problem.name, body)
}
