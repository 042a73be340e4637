//! The programs of a CMS task, which are known by their names.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use regex::bytes::regex;

use super::python_2::{run_all_the_same, run_from};
use super::root::Root;
use crate::judge::Protocol;
use crate::judge::Verdict::{
    self, Accepted, MemoryLimit, OutputLimit, RuntimeError, TimeLimit, WrongAnswer,
};
use crate::problem::promise::{FAILURES, Promise, Solution, Strictness};
use crate::problem::role::Role;
use crate::program::{Calling, Languages, StartFile, Submission, Syntax};

pub(super) const GENERATOR: [&str; 2] = ["gen/generator", "gen/generatore"];
pub(super) const VALIDATOR: [&str; 2] = ["gen/validator", "gen/valida"];
const CHECKER: [&str; 2] = ["check/checker", "cor/correttore"];
const MANAGER: [&str; 2] = ["check/manager", "cor/manager"];
pub(super) const CONTROLLER: [&str; 2] = ["check/controller", "cor/controller"];
const OFFICIAL: [&str; 2] = ["solution", "soluzione"];
/// task-maker puts these beside a generator or a validator when it runs.
const CONSTRAINTS: [&str; 2] = ["limiti.yaml", "constraints.yaml"];

pub(super) struct Programs<'a> {
    pub root: &'a Root,
    pub languages: &'a Languages,
}

fn stem(name: &str) -> &str {
    name.split('.').next().unwrap_or(name)
}

impl Programs<'_> {
    /// The file with one of these names: a source if there is one, and else what was built from it.
    pub fn find(&self, names: [&str; 2]) -> Result<Option<String>> {
        let mut found = Vec::new();
        for (folder, wanted) in names.iter().filter_map(|name| name.split_once('/')) {
            let files = self.root.list(folder)?.into_iter().filter(|file| stem(file) == wanted);
            found.extend(files.map(|file| format!("{folder}/{file}")));
        }
        found.retain(|name| !name.ends_with(".pyc") && !Syntax::is_header(name));
        let is_source = |name: &String| self.languages.of(name.as_ref()).is_some();
        if let [one, other, ..] = Vec::from_iter(found.iter().filter(|it| is_source(it)))[..] {
            bail!("it has both {one} and {other}; remove the one that is not in use");
        }
        Ok(found.into_iter().min_by_key(|name| (!is_source(name), !name.contains('.'))))
    }

    /// A generator or a validator. The inner error says why it cannot be run.
    pub fn tool(&self, name: &str) -> Result<Result<Submission>> {
        if self.root.optional(name)?.is_none() {
            return Ok(Err(anyhow!("there is no {name}")));
        }
        let mut program = self.root.program(name, self.languages)?;
        if let Ok(Submission::Source(source)) = &mut program
            && source.syntax() == Some(Syntax::Python)
        {
            for file in CONSTRAINTS {
                if let Some(text) = self.root.text(&format!("gen/{file}"))? {
                    source.companions.insert(file.into(), text.into());
                    source.root = source.path.parent().map(Path::to_owned);
                }
            }
        }
        // The tools of that time started them in the task's folder, where some read the statement.
        Ok(program.or_else(|why| run_from(self.root.real(), why)))
    }

    /// The inner error says why it cannot be run.
    fn judge(&self, names: [&str; 2]) -> Result<Option<Result<Submission>>> {
        let Some(name) = self.find(names)? else { return Ok(None) };
        ensure!(
            name.contains('.'),
            "{name} is there only as it was built; put its source beside it"
        );
        self.root.program(&name, self.languages).map(Some)
    }

    pub fn checker(&self) -> Result<Option<Role>> {
        self.judge(CHECKER)?.map(|it| it.or_else(run_all_the_same).map(cms_role)).transpose()
    }

    /// With what makes it run as an interactor.
    pub fn manager(&self) -> Result<Option<Role>> {
        let mut manager = self.judge(MANAGER)?.transpose()?.map(cms_role);
        if let Some(Submission::Source(source)) = manager.as_mut().map(|it| &mut it.submission) {
            let start = PathBuf::from("caseforge_start");
            let start = start.with_extension(source.path.extension().unwrap_or_default());
            let text: &[u8] = match source.syntax() {
                Some(Syntax::C) => {
                    source.supplied.units.push(start.clone());
                    include_bytes!("cms_manager.h")
                }
                Some(Syntax::Python) => {
                    source.supplied.start = Some(StartFile::File(start.clone()));
                    include_bytes!("cms_manager.py")
                }
                _ => bail!(
                    "{} is in neither C, C++ nor Python, which is not supported",
                    source.label
                ),
            };
            source.supplied.files.insert(start, text.into());
        }
        Ok(manager)
    }

    /// `kind` is `grader`, or `stub` where there is a manager.
    pub fn graders(&self, kind: &str) -> Result<Option<Calling>> {
        let mut files = self.root.list("sol")?;
        if files.iter().all(|file| stem(file) != kind) {
            return Ok(None);
        }
        files.retain(|file| stem(file) == kind || Syntax::is_header(file));
        // A script is started from the file that is called grader.
        let own_name = |file: &String| match Syntax::is_header(file) || file.ends_with(".java") {
            true => file.clone(),
            false => file.replacen(kind, "grader", 1),
        };
        let named = Vec::from_iter(files.iter().map(|it| (own_name(it), format!("sol/{it}"))));
        self.root.graders(named.iter().map(|(name, path)| (&**name, &**path)), self.languages)
    }

    /// With the name of the official one.
    pub fn solutions(&self) -> Result<(Vec<Solution>, Option<String>)> {
        let (mut solutions, mut official) = (Vec::new(), None);
        for name in self.root.list("sol")? {
            let is_other = ["grader", "stub"].contains(&stem(&name))
                || name.starts_with("template")
                || Syntax::is_header(&name);
            if is_other || !name.contains('.') || self.root.real().join("sol").join(&name).is_dir()
            {
                continue;
            }
            let submission = self.root.program(&format!("sol/{name}"), self.languages)?;
            let promise = match &submission {
                _ if OFFICIAL.contains(&stem(&name)) => {
                    official = official.or(submission.is_ok().then(|| name.clone()));
                    Promise::of(&[Accepted], Strictness::RightIfFinished)
                }
                Ok(Submission::Source(source)) => promise_in(&source.text),
                _ => promise_in(b""),
            };
            let submission = submission.map_err(|why| format!("{why:#}"));
            solutions.push(Solution { name, promise: Some(promise), submission });
        }
        Ok((solutions, official))
    }
}

fn cms_role(submission: Submission) -> Role {
    Role { protocol: Protocol::Cms, ..Role::plain(submission) }
}

/// What task-maker's comments, such as `@check-wrong-answer: large`, say of the whole task. With
/// none, any verdict will do.
fn promise_in(source: &[u8]) -> Promise {
    const ANY: &[Verdict] =
        &[Accepted, WrongAnswer, TimeLimit, RuntimeError, MemoryLimit, OutputLimit];
    let (mut failures, mut passes_all) = (Vec::new(), false);
    for check in regex!(r"@check-([a-z-]+):[ \t]*(\S+)").captures_iter(source) {
        passes_all |= (&check[1], &check[2]) == (b"accepted", b"*");
        failures.extend(match &check[1] {
            b"wrong-answer" | b"partial-score" => &[WrongAnswer][..],
            b"time-limit-exceeded" => &[TimeLimit],
            // CMS often cannot tell these apart.
            b"runtime-error" | b"memory-limit-exceeded" => &[RuntimeError, MemoryLimit],
            b"zero" => FAILURES,
            _ => &[],
        });
    }
    match (failures.is_empty(), passes_all) {
        (true, true) => Promise::of(&[Accepted], Strictness::RightIfFinished),
        (true, false) => Promise::of(ANY, Strictness::Lenient),
        (false, _) => Promise {
            verdicts: failures.into(),
            tolerated: FAILURES.into(),
            strictness: Strictness::Lenient,
        },
    }
}
