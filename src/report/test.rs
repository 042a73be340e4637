//! The report of `test`.

use super::check::{self, name_program, show_compile_error, tally};
use super::failure::{self, excerpt_lines, last_lines};
use super::style::{self, DOUBTFUL, FAINT, HEADING, paint};
use super::{Output, OutputKind, doubts, megabytes, millis};
use crate::jobs::test::SampleRun;
use crate::judge::Verdict;
use crate::problem::Problem;
use crate::text::visible;

const DEBUGGING_LINES: usize = 40;

pub fn show(out: &mut Output, problem: &Problem, SampleRun { set, judged, cases }: &SampleRun) {
    if out.kind == OutputKind::Json {
        return check::show(out, problem, set, std::slice::from_ref(judged), true);
    }
    let results = match &judged.outcome {
        Ok(results) => results,
        Err(error) => return show_compile_error(out, &judged.label, error),
    };
    out.line(format!("{} {}, {}", paint(HEADING, "Tests:"), set.tests.len(), visible(&set.source)));
    name_program(out, &results.contender);
    out.line("");
    for (test, case) in set.tests.iter().zip(cases) {
        let (ruling, usage) = (&case.outcome.ruling, case.outcome.usage);
        let is_unchecked = test.answer.is_none() && ruling.verdict == Verdict::Accepted;
        let verdict =
            if is_unchecked { paint(DOUBTFUL, "ran") } else { style::verdict(case.verdict()) };
        let used =
            paint(FAINT, format!("({}, {})", millis(usage.cpu), megabytes(usage.memory_kib)));
        out.line(
            format!("{verdict} {} {used} {}", visible(test.name()), visible(&ruling.reason))
                .trim_end(),
        );
        if is_unchecked {
            failure::section(
                out,
                "Output, with no answer to compare:",
                excerpt_lines(&case.outcome.output),
            );
        } else if ruling.verdict != Verdict::Accepted {
            failure::show_exchange(out, case);
        }
        failure::section(out, "Standard error:", last_lines(&case.outcome.stderr, DEBUGGING_LINES));
        failure::show_hint(out, &case.outcome);
        doubts::show_question(out, problem, ruling.verdict, &case.doubts);
    }
    let unchecked = set.tests.iter().filter(|test| test.answer.is_none()).count();
    let remark = if unchecked > 0 {
        format!("; {unchecked} had no answer to compare")
    } else {
        String::new()
    };
    out.line(format!(
        "\n{}: {}{remark}",
        style::verdict(judged.verdict()),
        tally(results, set.tests.len())
    ));
    if judged.verdict() == Verdict::Accepted {
        doubts::show_basis(out, &results.doubts);
    }
}

pub fn show_waiting(out: &mut Output) {
    out.line(paint(FAINT, "\nWaiting for the next save; Ctrl-C ends.\n"));
    out.flush();
}
