//! Builds programs, and gives each the limits that it runs under.

use std::borrow::Cow;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use crate::judge::{Contender, Tool};
use crate::problem::{OnlineJudge, Problem, Role};
use crate::process::{Host, Platform, Pool, interrupt};
use crate::program::{
    Allowance, BuildOptions, Calling, CompileError, Compiler, Program, Submission, Syntax,
};
use crate::session::deadline::Deadline;
use crate::session::progress::Progress;
use crate::text::clip;

/// What the command line says about running programs. Its limits are used as given.
#[derive(Clone, Copy, Default)]
pub struct Overrides {
    pub time: Option<Duration>,
    pub memory_mb: Option<u64>,
    /// Whether any output passes, so that only crashes and broken limits are failures.
    pub ignores_answers: bool,
    /// Whether a suite leaves out the tests that are too much for the reference.
    pub skips_slow_tests: bool,
}

pub struct ProgramBuilder<'a> {
    pub problem: &'a Problem,
    pub pool: &'a Pool,
    pub progress: &'a Progress<'a>,
    pub overrides: Overrides,
    pub deadline: Deadline,
    options: BuildOptions,
    warms_tools: AtomicBool,
    /// The time limit of a package that states none.
    derived_time: OnceLock<Duration>,
    compiler: Compiler<'a>,
}

impl<'a> ProgramBuilder<'a> {
    pub fn new(
        problem: &'a Problem,
        pool: &'a Pool,
        overrides: Overrides,
        options: BuildOptions,
        progress: &'a Progress<'a>,
    ) -> Self {
        let compiler = Compiler::new(&problem.languages, pool, &problem.files());
        let warms_tools = AtomicBool::new(options.warm);
        Self {
            problem,
            pool,
            progress,
            overrides,
            deadline: Deadline::default(),
            options,
            warms_tools,
            compiler,
            derived_time: OnceLock::new(),
        }
    }

    /// Lets those of the problem's own programs that are not built yet start warm where asked to.
    pub fn warm_tools(&self) {
        self.warms_tools.store(true, Relaxed);
    }

    /// The problem's limits, with those of the command line in their place.
    pub fn limits(&self) -> Allowance {
        self.overridden(self.own_limits())
    }

    pub fn set_derived_time(&self, time: Duration) {
        self.derived_time.get_or_init(|| time);
    }

    fn own_limits(&self) -> Allowance {
        let stated = self.problem.allowance;
        self.derived_time.get().map_or(stated, |&time| Allowance { time, ..stated })
    }

    fn overridden(&self, usual: Allowance) -> Allowance {
        Allowance {
            time: self.overrides.time.unwrap_or(usual.time),
            memory_mb: self.overrides.memory_mb.unwrap_or(usual.memory_mb),
        }
    }

    /// The problem's limits, with the extra that the program's language gets.
    pub fn limits_of_language(&self, program: &Program) -> Allowance {
        let usual = self.own_limits();
        program.language.as_ref().map_or(usual, |language| language.extras.extend(usual))
    }

    /// The same, but with no less extra than BOJ gives, which is the most of any judge.
    pub fn generous_limits(&self, program: &Program) -> Allowance {
        let own = self.limits_of_language(program);
        let Some(language) = &program.language else { return own };
        let most =
            OnlineJudge::usual().toolchains.extras_of(language.id()).extend(self.own_limits());
        Allowance { time: own.time.max(most.time), memory_mb: own.memory_mb.max(most.memory_mb) }
    }

    /// The submission with all that it needs to run here as it does on the problem's judge.
    fn prepare<'s>(
        &self,
        submission: &'s Submission,
        calling: &Calling,
    ) -> Result<(Cow<'s, Submission>, Calling)> {
        let (mut submission, calling) = calling.prepare(submission, &self.problem.languages)?;
        if self.problem.judge.reads_i64
            && let Submission::Source(source) = submission.to_mut()
            && source.syntax() == Some(Syntax::C)
        {
            // Other systems take `I64` for a flag and a width, and cut the number to 32 bits.
            source.replace("%I64d", "%lld");
            source.replace("%I64u", "%llu");
        }
        Ok((submission, calling))
    }

    fn build(
        &self,
        submission: &Submission,
        calling: &Calling,
        options: BuildOptions,
    ) -> Result<Result<Program, CompileError>> {
        let notices = [Host::missing_protection(), Host::timing_notice()];
        notices.into_iter().flatten().for_each(|notice| self.progress.note(notice));
        let (submission, calling) = self.prepare(submission, calling)?;
        let built = self.compiler.build(&submission, options)?.map(|it| it.called(calling));
        built.iter().flat_map(|program| &program.notes).for_each(|note| self.progress.note(note));
        Ok(built)
    }

    /// A program to be judged.
    pub fn contender(&self, submission: &Submission) -> Result<Result<Contender, CompileError>> {
        self.contender_with(submission, self.options)
    }

    /// The same with no run-time checks, whatever the command line asks for.
    pub fn plain_contender(
        &self,
        submission: &Submission,
    ) -> Result<Result<Contender, CompileError>> {
        self.contender_with(submission, BuildOptions::default())
    }

    /// The same with run-time checks that nobody asked for, so it is no error if they cannot be had.
    pub fn checked_contender(
        &self,
        usual: &Contender,
        submission: &Submission,
    ) -> Result<Option<Contender>> {
        let has_checks = usual.program.language.as_ref().is_some_and(|it| it.can_sanitize());
        if self.options.sanitize || !has_checks {
            return Ok(None);
        }
        let built = self.contender_with(submission, BuildOptions { warm: false, sanitize: true });
        interrupt::check()?;
        Ok(built.map(Result::ok).unwrap_or_else(|error| {
            let why = clip(error.to_string().lines().next().unwrap_or_default(), 200);
            self.progress.note(&format!("there are no run-time checks: {why}"));
            None
        }))
    }

    pub fn warm_contender(
        &self,
        submission: &Submission,
    ) -> Result<Result<Contender, CompileError>> {
        self.warm_tools();
        self.contender_with(submission, BuildOptions { warm: true, sanitize: false })
    }

    fn contender_with(
        &self,
        submission: &Submission,
        options: BuildOptions,
    ) -> Result<Result<Contender, CompileError>> {
        Ok(self.build(submission, &self.problem.calling, options)?.map(|program| {
            let allowance = self.overridden(self.limits_of_language(&program));
            Contender::new(program, allowance)
        }))
    }

    /// The same program built to count its steps. It is for small inputs, so it gets little time.
    pub fn counting(&self, submission: &Submission, usual: Allowance) -> Result<Option<Contender>> {
        let allowance = Allowance { time: usual.time.min(Duration::from_secs(2)), ..usual };
        let (submission, calling) = self.prepare(submission, &self.problem.calling)?;
        let built = self.compiler.build_counting(&submission)?;
        Ok(built.map(|program| Contender::new(program.called(calling), allowance)))
    }

    /// One of the problem's own programs. If it does not compile, the problem is broken.
    pub fn tool(&self, role: &Role, name: &'static str) -> Result<Tool> {
        self.called_tool(role, name, &Calling::Streams)
    }

    pub fn reference(&self, role: &Role) -> Result<Tool> {
        self.called_tool(role, "reference", self.problem.calling.for_reference(&role.submission))
    }

    fn called_tool(&self, role: &Role, name: &'static str, calling: &Calling) -> Result<Tool> {
        match self.build(
            &role.submission,
            calling,
            BuildOptions { sanitize: false, warm: self.warms_tools.load(Relaxed) },
        )? {
            Ok(program) => Ok(Tool::new(program.with_arguments(&role.arguments), name)),
            Err(CompileError(message)) => {
                let lacks_testlib = regex::regex!(r"testlib\.h(?:: No such file|' file not found)")
                    .is_match(&message);
                let label = role.submission.label();
                let unused =
                    self.problem.package.as_ref().and_then(|it| it.unused_testlib.as_deref());
                let advice = unused.unwrap_or(
                    "get it from github.com/MikeMirzayanov/testlib, and put it beside that file or in a folder that CPLUS_INCLUDE_PATH names",
                );
                ensure!(!lacks_testlib, "the {name} {label} needs testlib.h; {advice}");
                let message: Vec<&str> = message.lines().take(30).collect();
                bail!("the {name} {label} does not compile:\n{}", message.join("\n"))
            }
        }
    }
}
