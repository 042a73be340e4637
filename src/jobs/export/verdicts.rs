//! Judges each solution by the problem and by its package, and refuses a package that differs.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};

use crate::export::{Judging, Observed, Package, Target};
use crate::jobs::check::run_test;
use crate::judge::{Contender, Ruling, Verdict};
use crate::parallel;
use crate::problem::locate::{Wish, locate};
use crate::problem::store::Test;
use crate::problem::{FormatChoice, Problem, Reference};
use crate::process::files::TempFolder;
use crate::program::{BuildOptions, CompileError, MissingTool, Submission};
use crate::session::Session;
use crate::session::stored;
use crate::session::stored::score;
use crate::session::tools::builder::{Overrides, ProgramBuilder};
use crate::text::{clip, counted};

const BROKEN: &str = "the package does not work when it is reopened, so nothing was exported";

/// Tests in the order of judging, and for each subtask the positions of its own.
type Suite<'a> = (&'a [Test], &'a [Vec<usize>]);
/// Runs a program on a test.
type Rule<'a> = &'a (dyn Fn(&Contender, &Test) -> Result<Ruling> + Sync);

/// How a solution fares on a judge, which stops at the first test that fails.
#[derive(Clone)]
struct ResultOnJudge {
    verdict: Verdict,
    /// Where and why it fails.
    cause: String,
    /// Each subtask's name and verdict. One that lacks any of its points is not AC.
    subtasks: Vec<(String, Verdict)>,
    score: Option<f64>,
}

/// The problem's solutions, as the problem judges them.
pub(super) struct Here<'a> {
    session: &'a Session<'a>,
    suite: Suite<'a>,
    /// Each, or which compiler or runtime this machine lacks for it.
    judged: Vec<(Submission, Result<Judged, String>)>,
}

struct Judged {
    built: Result<Contender, CompileError>,
    standing: ResultOnJudge,
}

impl<'a> Here<'a> {
    pub fn of(session: &'a Session<'a>, suite: Suite<'a>, target: &dyn Target) -> Result<Self> {
        let mut here = Self { session, suite, judged: Vec::new() };
        if matches!(target.judging(), Judging::Elsewhere) {
            return Ok(here);
        }
        let solutions = solutions(session.problem)?;
        let build = |it: &Submission| unless_tool_is_missing(session.builder.plain_contender(it));
        let builds = session.progress.map("compiling", &solutions, build)?;
        for (solution, built) in solutions.into_iter().zip(builds) {
            let judged = match built {
                Ok(built) => unless_tool_is_missing(here.standing(built.as_ref()))?
                    .map(|standing| Judged { built, standing }),
                Err(why) => Err(why),
            };
            here.judged.push((solution, judged));
        }
        Ok(here)
    }

    fn standing(&self, built: Result<&Contender, &CompileError>) -> Result<ResultOnJudge> {
        standing(self.session, self.suite, built, &rule_of(self.session))
    }

    pub fn observed(&self) -> BTreeMap<String, Observed> {
        let of_one = |(solution, judged): &(Submission, Result<Judged, String>)| {
            let ResultOnJudge { verdict, score, .. } = judged.as_ref().ok()?.standing;
            Some((solution.label().to_owned(), Observed { verdict, score }))
        };
        self.judged.iter().filter_map(of_one).collect()
    }

    /// Gives notes on what could not be compared, and on scores that differ.
    pub fn ensure_same(&self, target: &dyn Target, package: &Package) -> Result<Vec<String>> {
        let folder = TempFolder::new()?;
        match (target.judging(), &package.stand_in) {
            (Judging::Elsewhere, _) => Ok(Vec::new()),
            (Judging::Reopened, _) => {
                package.copy_to(folder.path())?;
                self.compare_reopened(package, folder.path())
            }
            (Judging::ByStandIn, Some(stand_in)) => {
                stand_in.copy_to(folder.path())?;
                let problem = open(folder.path()).context(BROKEN)?;
                in_session(self.session, &problem, |other| self.compare_ruled_by(other))
            }
            (Judging::AsHere | Judging::ByStandIn, _) => self.compare_ruled_by(self.session),
        }
    }

    /// With the same limits for every language.
    fn compare_ruled_by(&self, other: &Session) -> Result<Vec<String>> {
        self.compare(|_, own| {
            let limited = own.map(|own| own.with_allowance(self.session.builder.limits()));
            let limited = limited.as_ref().map_err(|&error| error);
            standing(self.session, self.suite, limited, &rule_of(other)).context(BROKEN)
        })
    }

    fn compare_reopened(&self, package: &Package, folder: &Path) -> Result<Vec<String>> {
        let session = self.session;
        let mut problem = open(folder).context(BROKEN)?;
        let mut notes = Vec::new();
        let built = in_session(session, &problem, |reopened| reopened.validator.tools().map(drop));
        if let Err(why) = unless_tool_is_missing(built).context(BROKEN)? {
            notes.push(format!("the package's validators were not tried: {why}"));
            problem.validators.clear();
        }
        let submissions = problem.solutions()?;
        in_session(session, &problem, |reopened| {
            let (mut tests, invalid) = stored::read_own(reopened, |_| true).context(BROKEN)?;
            if let Some(test) = invalid.first() {
                return Err(anyhow!("{}", test.error).context(BROKEN));
            }
            // With scores, a sample that was no test here is none there.
            let listed = problem.package.iter().flat_map(|package| &package.tests);
            let samples = Vec::from_iter(listed.filter(|it| it.is_sample).map(|it| &it.name));
            let (own, members) = self.suite;
            let is_counted =
                |test: &Test| members.iter().flatten().any(|&at| own[at].has_input_of(test));
            let is_grouped = |test: &Test| {
                problem
                    .subtasks
                    .iter()
                    .any(|it| it.listed.as_ref().is_some_and(|it| it.contains_key(test.name())))
            };
            tests.retain(|it| {
                members.is_empty()
                    || !samples.iter().any(|name| *name == it.name())
                    || (is_grouped(it) && is_counted(it))
            });
            // A judge that is given no answers makes them.
            let mut unanswered = Vec::from_iter(tests.iter_mut().filter(|it| it.answer.is_none()));
            let answer = |test: &&mut Test| Ok(stored::recompute(reopened, test)?.answer);
            let answers = session.progress.map("computing answers", &unanswered, answer);
            let answers = match unless_tool_is_missing(answers).context(BROKEN)? {
                Ok(answers) => answers,
                Err(why) => return Ok(vec![format!("the verdicts were not compared: {why}")]),
            };
            unanswered.iter_mut().zip(answers).for_each(|(test, it)| test.answer = Some(it));
            let members = score::members(reopened, &tests)?;
            notes.extend(self.compare(|solution, own| {
                let name = match solution {
                    Submission::Source(source) => package.submissions.get(&source.path),
                    Submission::Command { .. } => None,
                };
                // One that is left out, or in a language that only the problem defines, is built as
                // it is here. The package's tests and checker still judge it.
                let shipped = submissions.iter().find(|it| Some(&it.name) == name);
                let shipped = shipped.and_then(|it| it.submission.as_ref().ok());
                let built = shipped.map(|it| reopened.builder.plain_contender(it)).transpose()?;
                let built = built.as_ref().map_or(own, Result::as_ref);
                let mut there = standing(reopened, (&tests, &members), built, &rule_of(reopened))
                    .context(BROKEN)?;
                there.cause = there.cause.replace(&format!("{}/", folder.display()), "");
                let as_here = |(&at, name): (&usize, &String)| {
                    let (_, verdict) = there.subtasks.iter().find(|it| it.0 == *name)?;
                    Some((session.problem.subtasks[at].name.clone(), *verdict))
                };
                there.subtasks = package.subtask_names.iter().filter_map(as_here).collect();
                Ok(there)
            })?);
            Ok(notes)
        })
    }

    /// `in_package` is given each solution, and its build for the problem.
    fn compare(
        &self,
        in_package: impl Fn(&Submission, Result<&Contender, &CompileError>) -> Result<ResultOnJudge>,
    ) -> Result<Vec<String>> {
        let (mut notes, mut differences) = (Vec::new(), Vec::new());
        for (solution, judged) in &self.judged {
            let label = solution.label();
            let finding = match judged {
                Ok(Judged { built, standing }) => unless_tool_is_missing(difference(
                    standing,
                    || self.standing(built.as_ref()),
                    || in_package(solution, built.as_ref()),
                ))?,
                Err(why) => Err(why.clone()),
            };
            match finding {
                Ok(None) => {}
                Ok(Some(Difference::Verdict(how))) => differences.push(format!("{label} {how}")),
                Ok(Some(Difference::Minor(how))) => notes.push(format!("{label} {how}")),
                Err(why) => notes.push(format!("the verdicts of {label} were not compared: {why}")),
            }
        }
        if !differences.is_empty() {
            bail!(
                "the package would give {} another verdict, so nothing was exported:\n  {}\nChange the problem's comparison or limits to what that judge can do, or change those solutions",
                counted(differences.len(), "solution"),
                differences.join("\n  ")
            );
        }
        Ok(notes)
    }
}

fn rule_of<'s>(session: &'s Session) -> impl Fn(&Contender, &Test) -> Result<Ruling> + Sync + 's {
    move |contender, test| Ok(run_test(session, contender, test)?.ruling)
}

fn open(folder: &Path) -> Result<Problem> {
    locate(&Wish { folder: Some(folder), format: FormatChoice::None, ..Wish::default() })
}

/// Does some work on another problem, with the processes of this session.
fn in_session<T>(
    session: &Session,
    problem: &Problem,
    work: impl FnOnce(&Session) -> Result<T>,
) -> Result<T> {
    let (pool, options) = (session.builder.pool, BuildOptions::default());
    let builder =
        ProgramBuilder::new(problem, pool, Overrides::default(), options, session.progress);
    work(&Session::new(&builder))
}

/// The inner error says which compiler or runtime this machine lacks.
fn unless_tool_is_missing<T>(result: Result<T>) -> Result<Result<T, String>> {
    match result {
        Err(error) if error.is::<MissingTool>() => Ok(Err(error.root_cause().to_string())),
        result => result.map(Ok),
    }
}

/// The problem's solutions, and its reference if that is none of them.
fn solutions(problem: &Problem) -> Result<Vec<Submission>> {
    let mut all = Vec::from_iter(problem.solutions()?.into_iter().flat_map(|it| it.submission));
    if let Some(Reference::Program(role)) = &problem.reference
        && role.arguments.is_empty()
        && !all.iter().any(|it| it.is_same(&role.submission))
    {
        all.push(role.submission.clone());
    }
    Ok(all)
}

enum Difference {
    Verdict(String),
    /// One that is worth only a note.
    Minor(String),
}

fn difference(
    here: &ResultOnJudge,
    judge_here: impl Fn() -> Result<ResultOnJudge>,
    judge_there: impl Fn() -> Result<ResultOnJudge>,
) -> Result<Option<Difference>> {
    let there = judge_there()?;
    let Some(how) = here.differs_from(&there) else {
        let scores =
            here.score.zip(there.score).filter(|(here, there)| (here - there).abs() > 1e-4);
        return Ok(scores.map(|(here, there)| {
            Difference::Minor(format!("scores {here} here, and {there} in the package"))
        }));
    };
    // A program that is random, or close to a limit, differs with no fault of the package's.
    let (all_here, all_there) = ([here.clone(), judge_here()?], [there, judge_there()?]);
    let agrees =
        |here: &ResultOnJudge| all_there.iter().any(|there| here.differs_from(there).is_none());
    Ok(Some(match all_here.iter().any(agrees) {
        true => Difference::Minor("does not get the same verdict on every run".to_owned()),
        false => Difference::Verdict(how),
    }))
}

fn standing(
    session: &Session,
    suite @ (tests, _): Suite,
    built: Result<&Contender, &CompileError>,
    rule: Rule,
) -> Result<ResultOnJudge> {
    let contender = match built {
        Ok(contender) => contender,
        Err(CompileError(message)) => {
            let error = message.lines().find(|line| line.contains("error"));
            let cause = format!(" ({})", clip(error.unwrap_or(message), 300));
            return Ok(ResultOnJudge {
                verdict: Verdict::CompileError,
                cause,
                subtasks: Vec::new(),
                score: None,
            });
        }
    };
    session.progress.begin(&format!("judging {}", contender.program.label), Some(tests.len()));
    let (mut known, mut verdict, mut cause) = (Vec::new(), Verdict::Accepted, String::new());
    let run = |at: usize| rule(contender, &tests[at]);
    parallel::in_order(session.progress.jobs, tests.len(), run, |at, ruling: Ruling| {
        session.progress.step();
        known.push((ruling.verdict, ruling.credit));
        if ruling.verdict == Verdict::Accepted {
            return Ok(ControlFlow::Continue(()));
        }
        (verdict, cause) =
            (ruling.verdict, format!(" (test {}: {})", tests[at].name(), ruling.reason));
        Ok(ControlFlow::Break(()))
    })?;
    let scores = score::of(session, suite, &known, |at| run(at).map(|it| (it.verdict, it.credit)))?;
    let subtasks = Vec::from_iter(scores.iter().map(|it| match it.verdict {
        Some(Verdict::Accepted) if it.points < it.worth => (it.name.clone(), Verdict::WrongAnswer),
        verdict => (it.name.clone(), verdict.unwrap_or(Verdict::Accepted)),
    }));
    Ok(ResultOnJudge { verdict, cause, subtasks, score: score::total(&scores) })
}

impl ResultOnJudge {
    /// In words, if `there` is another verdict.
    fn differs_from(&self, there: &Self) -> Option<String> {
        let namesake = |own: &(String, _)| there.subtasks.iter().find(|it| it.0 == own.0);
        let mut subtasks = self.subtasks.iter().filter_map(|own| Some((own, namesake(own)?)));
        if let Some(((name, own), (_, other))) = subtasks.find(|(a, b)| !are_alike(a.1, b.1)) {
            let (cause, other_cause) = (self.cause_of(*own), there.cause_of(*other));
            return Some(format!(
                "gets {own} in the subtask {name} here{cause}, and {other} in the package{other_cause}"
            ));
        }
        // Subtasks put the tests in another order, so another failure may come first.
        let is_same = match self.score.is_none() || there.score.is_none() {
            true => are_alike(self.verdict, there.verdict),
            false => self.is_right() == there.is_right(),
        };
        (!is_same).then(|| {
            let Self { verdict, cause, .. } = self;
            format!(
                "gets {verdict} here{cause}, and {} in the package{}",
                there.verdict, there.cause
            )
        })
    }

    fn cause_of(&self, verdict: Verdict) -> &str {
        if verdict == self.verdict { &self.cause } else { "" }
    }

    fn is_right(&self) -> bool {
        let of_subtasks = self.subtasks.iter().map(|(_, verdict)| verdict);
        of_subtasks.chain([&self.verdict]).all(|&verdict| verdict == Verdict::Accepted)
    }
}

/// Whether a judge that has only AC, WA, TLE and RTE may give both the same.
fn are_alike(one: Verdict, other: Verdict) -> bool {
    use Verdict::*;
    let coarse = |verdict| match verdict {
        PresentationError => WrongAnswer,
        MemoryLimit => RuntimeError,
        _ => verdict,
    };
    // A flood of output that is not cut short runs on to any other failure.
    let is_flood = |one, other| one == OutputLimit && ![Accepted, CompileError].contains(&other);
    coarse(one) == coarse(other) || is_flood(one, other) || is_flood(other, one)
}
