//! Decides whether a doubt about the problem could explain a failure. Every command that blames a
//! program asks here first.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::Result;
use once_cell::sync::OnceCell;

use super::libraries::ensure_has_libraries;
use super::precedent::Precedent;
use crate::format::{Format, MarkKind};
use crate::judge::{Contender, Outcome, Referee, Verdict};
use crate::parallel::lock;
use crate::problem::doubt::{Doubt, DoubtKind};
use crate::problem::promise::Promise;
use crate::problem::store::Test;
use crate::problem::{hash, manifest, test_folder};
use crate::program::{MissingTool, Python};
use crate::session::Session;
use crate::session::stored;
use crate::session::supply::shape;

/// So many of a package's accepted solutions are asked whether they agree on an input.
const MOST_SECOND_OPINIONS: usize = 3;
/// The prefixes of the names of the tests that `--save` and `--harden` write.
const SAVED_AS: [&str; 3] = ["counterexample", "hardened-", "slowest"];

/// Weighs the failures of one session.
pub struct Doubts<'a> {
    pub session: &'a Session<'a>,
    /// The hashes of the inputs that are known to be valid.
    vouched: BTreeSet<String>,
    /// What the samples show to be valid. `None` if the format has no `# guessed` or `# unread`
    /// mark.
    precedent: Option<Precedent>,
    /// The files that each folder's manifest lists.
    generated: Mutex<BTreeMap<PathBuf, BTreeSet<String>>>,
    /// A package's accepted solutions, by name.
    second_opinions: OnceCell<Vec<(String, Contender)>>,
}

/// One run of a program.
#[derive(Clone, Copy)]
pub struct JudgedRun<'t> {
    pub contender: &'t Contender,
    pub input: &'t [u8],
    pub answer: &'t [u8],
    /// `None` for an input of a search.
    pub test: Option<&'t Test>,
}

impl<'a> Doubts<'a> {
    pub fn new(session: &'a Session<'a>) -> Result<Self> {
        let problem = session.problem;
        let marked = problem.stated_format().filter(|format| !format.marks().is_empty());
        let is_needed = marked.is_some() || has_shape(session);
        let samples = if is_needed { sure_samples(session)? } else { Vec::new() };
        Ok(Self {
            session,
            vouched: samples.iter().map(|sample| hash(sample)).collect(),
            precedent: marked.map(|it| Precedent::new(it, samples.iter().map(Vec::as_slice))),
            generated: Mutex::default(),
            second_opinions: OnceCell::new(),
        })
    }

    /// All that a result of this session rests on so far.
    pub fn all(&self) -> Vec<Doubt> {
        let of_shape = has_shape(self.session).then(|| Doubt {
            kind: DoubtKind::Guessed,
            text: "the shape of the input, which was inferred from the package's tests".to_owned(),
        });
        let mut doubts = self.session.problem.doubts();
        doubts.retain(|doubt| doubt.kind != DoubtKind::TimeLimit || !self.has_own_time_limit());
        doubts.into_iter().chain(of_shape).collect()
    }

    /// Whether the command line gives one, in place of the problem's.
    fn has_own_time_limit(&self) -> bool {
        self.session.builder.overrides.time.is_some()
    }

    /// The doubts that an AC on these tests rests on. A given test is valid whatever the format
    /// says.
    pub fn bearing_on(&self, tests: &[Test]) -> Vec<Doubt> {
        let has_made = self.doubts_inputs() && tests.iter().any(|test| !self.is_given(test));
        let mut doubts = self.all();
        doubts.retain(|doubt| has_made || !doubt.kind.is_about_inputs());
        doubts
    }

    /// Takes these inputs to be valid, as the samples are.
    pub fn vouching_for<'i>(mut self, inputs: impl Iterator<Item = &'i [u8]>) -> Self {
        self.vouched.extend(inputs.map(hash));
        self
    }

    /// `format`, narrowed toward the inputs that no doubt concerns. `None` if only the samples can
    /// be beyond doubt.
    pub fn surest(&self, format: Option<&Format>) -> Result<Option<Format>> {
        Ok(match &self.precedent {
            Some(precedent) => {
                format.filter(|_| precedent.has_room()).map(|it| precedent.narrow(it))
            }
            None => shape::strictest(self.session)?.or(format).cloned(),
        })
    }

    /// Whether the reference may have crashed on this input only because it is invalid. An
    /// inferred shape makes inputs that the package's author never tried.
    pub fn excuse_reference(&self, input: &[u8]) -> Result<bool> {
        Ok(self.session.problem.infers_shape || !self.about_input(input)?.is_empty())
    }

    fn is_vouched_for(&self, input: &[u8]) -> bool {
        !self.vouched.is_empty() && self.vouched.contains(&hash(input))
    }

    /// The doubts that may make an input invalid, if it is one that caseforge made.
    pub fn about_input(&self, input: &[u8]) -> Result<Vec<Doubt>> {
        if self.is_vouched_for(input) {
            return Ok(Vec::new());
        }
        let mut doubts = self.precedent.as_ref().map_or(Vec::new(), |it| it.doubts_about(input));
        if has_shape(self.session) {
            let broken = shape::broken_habit(self.session, input)?;
            doubts.extend(broken.map(|text| Doubt { kind: DoubtKind::Guessed, text }));
        }
        Ok(doubts)
    }

    /// The doubts that could explain how a run ended; none if it passed. Where only a part of the
    /// output is sure to be wrong, the outcome's reason comes to name that part.
    pub fn explaining(&self, run: JudgedRun, outcome: &mut Outcome) -> Result<Vec<Doubt>> {
        let (session, verdict) = (self.session, outcome.ruling.verdict);
        if verdict == Verdict::Accepted {
            return Ok(Vec::new());
        } else if session.problem.lacks_interactor() {
            return Ok(vec![Doubt::interactive()]);
        } else if session.problem.package.is_none() {
            // One solution that cannot run must not end the audit of a whole package.
            ensure_has_libraries(run.contender, outcome)?;
        }
        let mut doubts = Vec::new();
        if self.doubts_inputs()
            && !self.is_vouched_for(run.input)
            && !run.test.is_some_and(|test| self.is_given(test))
        {
            doubts = self.about_input(run.input)?;
            if doubts.is_empty() && has_shape(session) {
                doubts.extend(self.disagreement(run)?);
            }
        }
        let is_about_output = matches!(verdict, Verdict::WrongAnswer | Verdict::PresentationError);
        if let Some(shared) = session.judge.shared_part()?.filter(|_| is_about_output) {
            match shared.rule(run.answer, &outcome.output) {
                ruling if ruling.verdict == Verdict::Accepted => doubts.push(Doubt::many_answers()),
                ruling => outcome.ruling = ruling,
            }
        }
        if is_about_output
            && let Referee::Format(checker) = session.judge.referee()?
            && !checker.surely_refuses(run.input, run.answer, &outcome.output)
        {
            doubts.extend(session.problem.output_doubts(|it| it == MarkKind::Guessed));
        }
        if let Some(files) = run.test.and_then(|test| test.files()) {
            let answer = files.answer().filter(|_| is_about_output);
            let unconfirmed = [files.input()].into_iter().chain(answer);
            doubts.extend(unconfirmed.filter_map(|file| session.problem.doubt_about(file)));
        }
        if is_about_output
            && session.problem.judge.squeezes_examples
            && run.test.is_some_and(|test| self.is_given(test))
        {
            let squeezed = regex::bytes::regex!(" {2,}").replace_all(&outcome.output, &b" "[..]);
            let ruling = session.problem.compare.rule(run.answer, &squeezed);
            doubts.extend((ruling.verdict == Verdict::Accepted).then(Doubt::squeezed_sample));
        }
        if verdict == Verdict::TimeLimit && !self.has_own_time_limit() {
            doubts.extend(session.problem.time_limit_doubt());
        }
        if verdict == Verdict::TimeLimit && outcome.hint.is_none() {
            outcome.hint = pypy_hint(session, run.contender);
        }
        Ok(doubts)
    }

    pub fn doubts_inputs(&self) -> bool {
        self.precedent.is_some() || has_shape(self.session)
    }

    /// Whether a test came from outside caseforge, as a sample does, and so is taken to be valid.
    pub fn is_given(&self, test: &Test) -> bool {
        let package = self.session.problem.package.iter();
        if package.flat_map(|package| &package.tests).any(|own| own.name == test.name()) {
            return true;
        }
        test.files().is_some_and(|it| it.has_answer() && !self.was_made(it.input()))
    }

    /// Whether caseforge wrote this file.
    fn was_made(&self, file: &Path) -> bool {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let folder = file.parent().unwrap_or(file);
        let listed = || {
            let mut names = BTreeSet::new();
            // A folder with no manifest, or with one that is not ours, has no such file.
            _ = manifest::for_each_file(folder, |name, _| {
                names.insert(name);
                Ok(())
            });
            names
        };
        is_saved_by_caseforge(file)
            || lock(&self.generated)
                .entry(folder.to_owned())
                .or_insert_with(listed)
                .contains(&*name)
    }

    /// A package's accepted solutions agree on valid inputs, so where they do not, its validator
    /// has probably let an invalid one through.
    fn disagreement(&self, run: JudgedRun) -> Result<Option<Doubt>> {
        let session = self.session;
        if !session.reference.exists() {
            return Ok(None);
        }
        for (name, other) in self.second_opinions.get_or_try_init(|| second_opinions(session))? {
            let verdict = session.judge.run(other, run.input, run.answer)?.ruling.verdict;
            if matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError) {
                let text = format!(
                    "the package's accepted solutions disagree on this input ({name} gets {verdict}), so its validator may lack a promise"
                );
                return Ok(Some(Doubt { kind: DoubtKind::Guessed, text }));
            }
        }
        Ok(None)
    }
}

/// Whether inputs are being made from a shape that was inferred from a package's tests.
fn has_shape(session: &Session) -> bool {
    session.shape.get().is_some_and(Option::is_some)
}

fn is_saved_by_caseforge(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    SAVED_AS.iter().any(|start| name.starts_with(start))
}

fn second_opinions(session: &Session) -> Result<Vec<(String, Contender)>> {
    let mut second_opinions = Vec::new();
    for solution in session.problem.solutions()? {
        let is_accepted = solution.promise.as_ref().is_some_and(Promise::passes_every_test);
        let Some(submission) = solution.submission.as_ref().ok().filter(|_| is_accepted) else {
            continue;
        };
        if second_opinions.len() == MOST_SECOND_OPINIONS || session.problem.is_reference(submission)
        {
            continue;
        }
        match session.builder.plain_contender(submission) {
            Err(error) if error.is::<MissingTool>() => {}
            built => second_opinions.extend(built?.ok().map(|built| (solution.name, built))),
        }
    }
    Ok(second_opinions)
}

/// The inputs of the samples, apart from those that may have been cut wrongly.
fn sure_samples(session: &Session) -> Result<Vec<Vec<u8>>> {
    if session.problem.package.is_some() {
        let (samples, _) = stored::read_own(session, |test| test.is_sample)?;
        return samples.iter().map(|sample| Ok(sample.input.bytes()?.into_owned())).collect();
    }
    let Some(home) = &session.problem.home else { return Ok(Vec::new()) };
    let samples = test_folder::list_samples(home)?.tests;
    let inputs = samples.iter().map(|files| files.input());
    let sure = inputs
        .filter(|file| !is_saved_by_caseforge(file) && session.problem.doubt_about(file).is_none());
    sure.map(|file| home.read_listed(file)).collect()
}

fn pypy_hint(session: &Session, contender: &Contender) -> Option<String> {
    let judge = session.problem.judge;
    let is_cpython = contender.program.language.as_ref().is_some_and(|it| it.is_interpreted());
    let title = &judge.title;
    match judge.toolchains.python {
        Python::Either if is_cpython => Some(format!(
            "this ran on CPython, and {title} also has PyPy, which is often several times as fast; to be judged on that, install it and begin the file with #!/usr/bin/env pypy3"
        )),
        Python::Pypy if is_cpython => Some(format!(
            "{title} runs Python on PyPy, which is not installed here; this ran on CPython, which is often several times as slow"
        )),
        _ => None,
    }
}
