//! The solutions that go with a package, and what is promised of each.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail};

use super::program::Sources;
use super::scoring::free_name;
use super::target::{Contents, Package};
use crate::judge::Verdict;
use crate::problem::promise::{PROMISES, Promise};
use crate::problem::{Problem, Reference, Solution};
use crate::program::{Bundle, Source, Submission};

pub(super) const ACCEPTED: &str = "accepted";

pub(super) struct Shipped {
    pub source: Source,
    /// How messages call it.
    pub name: String,
    /// The folder of `solutions/` that it is in, or would be.
    pub kind: &'static str,
    pub score: Option<f64>,
    pub is_score_promised: bool,
    /// `None` if it cannot run here.
    pub verdict: Option<Verdict>,
}

impl Shipped {
    fn stem(&self) -> String {
        let path = self.source.root.as_deref().unwrap_or(&self.source.path);
        path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }
}

/// The problem's solutions, and its reference if none of them is accepted.
pub(super) fn shipped(contents: &Contents, package: &mut Package) -> Result<Vec<Shipped>> {
    let (problem, mut all) = (contents.problem, Vec::new());
    let observed = |source: &Source| contents.observed.get(&source.label);
    for Solution { name: own, promise, submission } in problem.solutions()? {
        let name = if problem.package.is_some() { own.clone() } else { format!("solutions/{own}") };
        let source = match submission {
            Ok(Submission::Source(source)) => source,
            other => {
                let why = other.err().unwrap_or("a package holds only source files".to_owned());
                package.caveats.push(format!("{name} is left out: {why}"));
                continue;
            }
        };
        let seen = observed(&source);
        let folder = PROMISES.iter().map(|it| it.0).find(|it| own.split('/').next() == Some(it));
        let (verdict, mut score) = (seen.map(|it| it.verdict), problem.promised_score(&own));
        let is_score_promised = score.is_some();
        let kind = match folder.filter(|_| problem.package.is_none()) {
            Some(folder) => folder,
            None => {
                score = score.or(seen.and_then(|it| it.score));
                kind_of(promise.as_ref(), verdict)
            }
        };
        all.push(Shipped { source, name, kind, score, is_score_promised, verdict });
    }
    if let Some(Reference::Program(role)) = &problem.reference
        && let Submission::Source(source) = &role.submission
        && all.iter().all(|it| it.kind != ACCEPTED)
    {
        let (name, verdict) = (source.label.clone(), observed(source).map(|it| it.verdict));
        all.push(Shipped {
            source: source.clone(),
            name,
            kind: ACCEPTED,
            score: None,
            is_score_promised: false,
            verdict,
        });
    }
    Ok(all)
}

/// By what another tool's package promises, or by what happens where that leaves it open.
fn kind_of(promise: Option<&Promise>, seen: Option<Verdict>) -> &'static str {
    let holding = |verdicts: &[Verdict]| {
        let holds = |it: &&(_, Promise)| verdicts.iter().all(|own| it.1.verdicts.contains(own));
        PROMISES[..4].iter().find(holds).map(|it| it.0)
    };
    let promised = promise.map_or(&[][..], |it| &it.verdicts);
    let as_seen = seen.filter(|it| *it != Verdict::Accepted || promised.contains(it));
    let as_promised = holding(promised).filter(|_| !promised.is_empty());
    as_promised.or_else(|| holding(&[as_seen?])).unwrap_or("rejected")
}

/// The position of the one that a judge should make the answers with: the reference if it can.
pub(super) fn main_of(problem: &Problem, all: &[Shipped]) -> Option<usize> {
    let is_reference = |it: &Shipped| matches!(&problem.reference, Some(Reference::Program(role)) if role.submission.is_at(&it.source.path));
    let passes =
        |it: &Shipped| it.kind == ACCEPTED && it.verdict.is_none_or(|it| it == Verdict::Accepted);
    (0..all.len()).filter(|&at| passes(&all[at])).min_by_key(|&at| !is_reference(&all[at]))
}

/// Solutions that lie side by side in one folder.
pub(super) struct Shelf {
    /// With a slash at its end.
    pub folder: &'static str,
    /// The names, without an extension, that mean something else there.
    pub reserved: &'static [&'static str],
    /// The names that are in use, by their extension.
    pub taken: BTreeMap<String, BTreeSet<String>>,
}

impl Shelf {
    /// Gives its path, unless it is left out. `name` takes the place of its own, and `comment` is put
    /// at its end.
    pub fn add(
        &mut self,
        problem: &Problem,
        solution: &Shipped,
        (name, comment): (Option<&str>, Option<&str>),
        package: &mut Package,
    ) -> Option<String> {
        let source = &solution.source;
        let sources = Sources::of(problem, source).and_then(|mut sources| {
            // A grader's header is there already.
            sources.others.retain(|name, _| !super::graders::has_file(problem, name));
            let clashes = |(name, bytes): &(&String, &Vec<u8>)| {
                package.has_other(&format!("{}{name}", self.folder), bytes)
            };
            if let Some((name, _)) = sources.others.iter().find(clashes) {
                bail!("another solution has another {name}");
            } else if !sources.units.is_empty() {
                bail!("it has several files to compile");
            }
            Ok(sources)
        });
        let left_out =
            |why| package.caveats.push(format!("{} is left out: {why:#}", solution.name));
        let mut sources = sources.map_err(left_out).ok()?;
        if let Some(comment) = comment {
            let mark = if sources.extension == "py" { "#" } else { "//" };
            if source.syntax().is_some() && !sources.mentions(&["@check-"]) {
                sources.text.extend(format!("\n{mark} {comment}\n").bytes());
            }
        }
        let taken = self.taken.entry(sources.extension.clone()).or_default();
        taken.extend(self.reserved.iter().map(|it| it.to_string()));
        let stem = name.map_or_else(|| free_name(&solution.stem(), taken), Into::into);
        let path = sources.add_to(package, self.folder, &stem);
        package.submissions.insert(source.path.clone(), path[self.folder.len()..].to_owned());
        Some(path)
    }
}

/// Puts each solution in `solutions/`, in the folder that says what it should get. The judge does
/// not read them.
pub(super) fn add_for_reference(contents: &Contents, package: &mut Package) -> Result<()> {
    let mut taken: BTreeMap<_, BTreeSet<String>> = BTreeMap::new();
    for solution in shipped(contents, package)? {
        let Shipped { source, name, kind, .. } = &solution;
        let taken = taken.entry((*kind, source.entry().0.rsplit('.').next().map(str::to_owned)));
        let (folder, stem) =
            (format!("solutions/{kind}/"), free_name(&solution.stem(), taken.or_default()));
        match Sources::of(contents.problem, source) {
            Ok(it) if it.others.is_empty() => drop(it.add_to(package, &folder, &stem)),
            Ok(it) => drop(it.add_to(package, &format!("{folder}{stem}_{}/", it.extension), &stem)),
            Err(why) => package.caveats.push(format!("{name} is left out: {why:#}")),
        }
    }
    Ok(())
}

pub(super) fn sources_of(problem: &Problem) -> Result<Vec<Source>> {
    let reference = match &problem.reference {
        Some(Reference::Program(role)) => Some(role.submission.clone()),
        _ => None,
    };
    let solutions = problem.solutions()?.into_iter().flat_map(|solution| solution.submission);
    let source = |submission| if let Submission::Source(it) = submission { Some(it) } else { None };
    Ok(solutions.chain(reference).filter_map(source).collect())
}

/// A command's own file would have to be built with every contestant's program.
pub(super) fn ensure_no_grader(problem: &Problem) -> Result<()> {
    for source in sources_of(problem)?.iter().filter(|source| !source.is_scripted) {
        if let Some(path) = Bundle::supplied_to(source, &problem.languages)?.first() {
            bail!(
                "a command under [languages] builds or runs {} with {}, and a package cannot give that to submissions; put it in a folder that `graders` names instead",
                source.label,
                path.display()
            );
        }
    }
    Ok(())
}
