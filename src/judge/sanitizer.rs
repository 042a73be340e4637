//! Runs the build of a program that has run-time checks, and reads their report.

use std::ffi::OsString;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;
use regex::regex;

use crate::process::{Ending, Job, Limits, Run};
use crate::program::{Allowance, Program};
use crate::text::{clip, counted};

/// Leaks and the wrong kind of `delete` harm no verdict. An abort, as from a checked container,
/// gets a stack trace too.
const VARIABLES: [(&str, &str); 3] = [
    (
        "ASAN_OPTIONS",
        "detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:handle_abort=1:handle_sigill=1:malloc_context_size=2:quarantine_size_mb=64:print_legend=0:color=never",
    ),
    ("UBSAN_OPTIONS", "print_stacktrace=1:color=never"),
    ("RUST_BACKTRACE", "1"),
];
/// A report starts with its cause, and a trace through templates can be long.
const REPORT_BYTES: u64 = 256 << 10;
const REPORT_LINES_SHOWN: usize = 8;

pub(super) struct Sanitizer {
    program: Program,
    variables: Vec<(OsString, OsString)>,
    /// The runs that ended for want of time, memory or stack, before a check could fail.
    unfinished: AtomicUsize,
}

pub(super) struct Report {
    pub reason: String,
    /// The line of source that it names.
    pub line: Option<String>,
    pub stderr: Vec<u8>,
}

impl Sanitizer {
    pub fn new(program: Program) -> Self {
        let variables = VARIABLES.map(|(name, value)| (name.into(), value.into())).into();
        Self { program, variables, unfinished: AtomicUsize::new(0) }
    }

    /// `ordinary` is the same input's run without checks.
    pub fn check<'o>(
        &self,
        allowance: Allowance,
        job: &Job<'_, 'o>,
        ordinary: &Run,
        run: impl FnOnce(&Job<'_, 'o>) -> Result<Run<'o>>,
    ) -> Result<Option<Report>> {
        // A program that had to be stopped is not waited for much longer.
        let slowdown = if matches!(ordinary.ending, Ending::Stopped(_)) { 1 } else { 10 };
        let time = allowance.time * slowdown + Duration::from_secs(1);
        let limits = Limits {
            stderr_bytes: REPORT_BYTES,
            stack_kib: (allowance.memory_mb * 4).min(1024).max(allowance.memory_mb) * 1024,
            ..Limits::new(time, allowance.memory_mb * 4 + 512, job.limits.output_bytes)
        };
        let command = self.program.command(allowance.memory_mb);
        let confinement = &self.program.confinements.as_solution;
        let job =
            Job { command: &command, variables: &self.variables, confinement, limits, ..*job };
        let run = run(&job)?;
        if run.ending == Ending::Exited(0) {
            let stderr = String::from_utf8_lossy(&run.stderr);
            return Ok(ignored_failure(&stderr, &ordinary.stderr).and_then(|rest| self.read(rest)));
        }
        self.program.ensure_build_is_whole()?;
        let report = self.read(&String::from_utf8_lossy(&run.stderr));
        let hides_nothing = report.is_some() || ordinary.ending != Ending::Exited(0);
        self.unfinished.fetch_add(usize::from(!hides_nothing), Relaxed);
        Ok(report)
    }

    fn read(&self, stderr: &str) -> Option<Report> {
        let (start, cause) = cause(stderr)?;
        let report = &stderr[stderr[..start].rfind('\n').map_or(0, |end| end + 1)..];
        let place = self.program.first_place_in(report);
        // The sanitizer's own start-up can crash too, and that has no line of the program's.
        if place.is_none() && cause.ends_with("SEGV") {
            return None;
        }
        let shown: Vec<&str> = report.lines().take(REPORT_LINES_SHOWN).collect();
        let at = place
            .as_ref()
            .map_or(String::new(), |place| format!(" at {}:{}", place.file, place.line));
        Some(Report {
            reason: format!("a run-time check failed{at}: {}", clip(cause, 200)),
            line: place.and_then(|place| {
                Some(format!("line {} is: {}", place.line, clip(place.text?.trim(), 200)))
            }),
            stderr: self.program.relabel(shown.join("\n").into()),
        })
    }

    pub fn unchecked_note(&self) -> Option<String> {
        let count = Some(self.unfinished.load(Relaxed)).filter(|&count| count > 0)?;
        Some(format!(
            "with run-time checks, {} of {} could not finish, and so went unchecked",
            counted(count, "run"),
            self.program.label
        ))
    }
}

/// A check that fails in a thread or a child process need not end the program. Gives the messages
/// from such a report on. A message that the ordinary run printed too is not from a check.
fn ignored_failure<'a>(stderr: &'a str, ordinary: &[u8]) -> Option<&'a str> {
    let reports = regex!(
        r"(?m)^thread .* panicked at .*\n(attempt to .*overflow|assertion .*)|^.*(:\d+: runtime error: .*|ERROR: AddressSanitizer)"
    );
    let is_new = |found: &regex::Captures| {
        let cause = found.get(1).or(found.get(2)).map_or("", |cause| cause.as_str());
        memchr::memmem::find(ordinary, cause.as_bytes()).is_none()
    };
    reports.captures_iter(stderr).find(is_new).map(|found| &stderr[found.get_match().start()..])
}

/// Where a report starts, and what it says went wrong.
fn cause(stderr: &str) -> Option<(usize, String)> {
    // The first three end in an abort, which AddressSanitizer then reports as well.
    let patterns = [
        regex!(r"(?m)^Error: ((?s:.*?))\.?\n\n"),
        regex!(r"(Assertion .* failed)"),
        regex!(r"terminate called after (throwing an instance of '.*')"),
        regex!(r":\d+: runtime error: (.*)"),
        regex!(r"ERROR: (AddressSanitizer: (?:attempting )?[\w-]+)"),
        regex!(r"(?m)^thread .* panicked at .*\n(.*)"),
    ];
    let is_checked_container = stderr.contains("Objects involved in the operation");
    let found = patterns
        .iter()
        .skip(usize::from(!is_checked_container))
        .find_map(|it| it.captures(stderr))?;
    let cause = found[1].split_whitespace().collect::<Vec<_>>().join(" ");
    // The checks take more stack and memory, so only the ordinary run can fail for those.
    let is_of_limits =
        regex!(r"stack-overflow|bad_alloc|Sanitizer: (?:alloc|out|requested|calloc|failed)");
    (!is_of_limits.is_match(&cause)).then(|| (found.get_match().start(), cause))
}
