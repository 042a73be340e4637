//! A Polygon package.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use regex::regex;
use roxmltree::{Document, Node};

use super::python_2::{InPython2, run_all_the_same};
use super::root::{MOST_GROUPS, MOST_TESTS, Root, memory_limit, time_limit};
use crate::judge::Points;
use crate::judge::Verdict::{
    Accepted, MemoryLimit, PresentationError, RuntimeError, TimeLimit, WrongAnswer,
};
use crate::problem::calling;
use crate::problem::definition::Problem;
use crate::problem::package::{OpenedPackage, OwnTest, TestSource, rounded_points};
use crate::problem::plan::{Part, Subtask};
use crate::problem::promise::{FAILURES, Promise, Solution, Strictness};
use crate::problem::role::Role;
use crate::program::{Allowance, Languages, Submission};

pub(super) const MARKER: &str = "problem.xml";
const DEEPEST_NESTING: usize = 50;

/// The elements that a path of tags leads to.
fn all<'a>(from: Node<'a, 'a>, path: &str) -> Vec<Node<'a, 'a>> {
    path.split('/').fold(vec![from], |nodes, tag| {
        nodes.iter().flat_map(Node::children).filter(|node| node.has_tag_name(tag)).collect()
    })
}

fn text<'a>(from: Node<'a, 'a>, tag: &str) -> Result<&'a str> {
    let text = all(from, tag).first().and_then(Node::text);
    text.map(str::trim).with_context(|| format!("<{tag}> is missing"))
}

fn number(text: &str) -> Result<f64> {
    text.parse().map_err(|_| anyhow!("{} is no number", crate::text::clip(text, 30)))
}

/// The parser goes down by recursion.
fn ensure_shallow(xml: &str) -> Result<()> {
    let mut depth = 0usize;
    let tags =
        regex!(r#"(?s)<!--.*?-->|<!\[CDATA\[.*?\]\]>|<\?.*?\?>|<(?:[^>"']|"[^"]*"|'[^']*')*>"#);
    for tag in tags.find_iter(xml).map(|found| found.as_str()) {
        if tag.starts_with("</") {
            depth = depth.saturating_sub(1);
        } else if !tag.ends_with("/>") && !tag.starts_with("<!") && !tag.starts_with("<?") {
            depth += 1;
        }
        ensure!(depth <= DEEPEST_NESTING, "it nests more than {DEEPEST_NESTING} deep");
    }
    Ok(())
}

pub(super) fn read(root: &Root, problem: &mut Problem, package: &mut OpenedPackage) -> Result<()> {
    let xml = root.text(MARKER)?.unwrap_or_default();
    ensure_shallow(&xml)?;
    let document = Document::parse(&xml)?;
    let top = document.root_element();
    let names = all(top, "names/name");
    let name = names.iter().find(|name| name.attribute("language") == Some("english"));
    if let Some(name) = name.or(names.first()).and_then(|name| name.attribute("value")) {
        problem.name = name.to_owned();
    }
    for judging in all(top, "judging") {
        let [input, output] = ["input-file", "output-file"].map(|key| {
            judging.attribute(key).filter(|file| !["", "stdin", "stdout"].contains(file))
        });
        // The files of an interactive problem are the interactor's.
        if all(top, "assets/interactor").is_empty() {
            problem.calling = calling::of_files(input, output)?;
        }
        ensure!(
            judging.attribute("run-count").is_none_or(|count| count == "1"),
            "problems that run a solution twice are not supported"
        );
        package.checker_customs.points =
            match judging.attribute("treat-points-from-checker-as-percent") {
                Some("true") => Points::Percent,
                _ => Points::Absolute,
            };
    }
    let sets = all(top, "judging/testset");
    let set = sets.iter().find(|set| set.attribute("name") == Some("tests")).or(sets.first());
    let set = *set.context("<testset> is missing")?;
    problem.allowance = Allowance {
        time: time_limit(number(text(set, "time-limit")?)? / 1000.0)?,
        memory_mb: memory_limit(number(text(set, "memory-limit")?)? / f64::from(1 << 20))?,
    };
    problem.use_rules_of("codeforces", &Default::default())?;
    if root.optional("files")?.is_some() {
        root.files_under("files")?;
        problem.languages.add_headers_in(&root.real().join("files"));
    }

    let is_grader = |file: &Node| {
        all(*file, "assets/asset").iter().any(|it| it.attribute("name") == Some("solution"))
    };
    let resources = all(top, "files/resources/file").into_iter().filter(is_grader);
    let paths = resources.filter_map(|file| file.attribute("path"));
    let named = paths.map(|path| (path.rsplit('/').next().unwrap_or(path), path));
    let graders = root.graders(named, &problem.languages)?;
    problem.calling = std::mem::take(&mut problem.calling).with_graders(graders);

    let programs = Programs { root, languages: &problem.languages };
    let role = |path: &str| all(top, path).first().map(|&node| programs.role(node)).transpose();
    (problem.checker, problem.interactor) = (role("assets/checker")?, role("assets/interactor")?);
    for node in [all(top, "assets/validators/validator"), all(top, "assets/validator")].concat() {
        match programs.of(node)?.or_else(run_all_the_same) {
            Ok(submission) => problem.validators.push(Role::plain(submission)),
            Err(why) => {
                package.lacks_a_validator = true;
                problem.warnings.push(format!("a validator was not run: {why:#}"));
            }
        }
    }
    package.tests = tests(&programs, top, set, problem.validators.len())?;
    package.may_have_windows_lines = true;
    let (nodes, mut main) = (all(top, "assets/solutions/solution"), None);
    for node in nodes.into_iter().filter(|node| node.attribute("tag") != Some("do-not-run")) {
        let (tag, path) = (node.attribute("tag").unwrap_or_default(), source_path(node)?);
        let (name, promise) = (path.trim_start_matches("solutions/").to_owned(), promise(tag));
        let submission = match promise {
            Some(_) => programs.of(node)?.map_err(|why| format!("{why:#}")),
            None => Err(format!("its tag, {tag}, promises no verdict")),
        };
        main = main.or((tag == "main").then(|| name.clone()));
        package.solutions.push(Solution { name, promise, submission });
    }
    problem.subtasks = groups(set, &package.tests)?;
    problem.tests_folder = Some(root.required("")?.join("tests"));
    problem.choose_reference(&package.solutions, main.as_deref());
    Ok(())
}

fn source_path<'a>(owner: Node<'a, 'a>) -> Result<&'a str> {
    let path = all(owner, "source").first().and_then(|source| source.attribute("path"));
    path.with_context(|| format!("a <{}> has no <source path=…>", owner.tag_name().name()))
}

struct Programs<'a> {
    root: &'a Root,
    languages: &'a Languages,
}

impl Programs<'_> {
    fn of(&self, owner: Node) -> Result<Result<Submission>> {
        let path = source_path(owner)?;
        let kind = all(owner, "source")[0].attribute("type").unwrap_or_default();
        if self.root.optional(path)?.is_none() {
            return Ok(Err(anyhow!("there is no {path}")));
        }
        let mut program = self.root.program(path, self.languages)?;
        if let Ok(Submission::Source(source)) = &mut program {
            if ["python.2", "python.pypy2"].iter().any(|old| kind.starts_with(old)) {
                return Ok(Err(InPython2::of(source).into()));
            } else if kind.starts_with("python.pypy3") {
                source.ask_for_pypy();
            }
        }
        Ok(program)
    }

    fn role(&self, owner: Node) -> Result<Role> {
        self.of(owner)?.or_else(run_all_the_same).map(Role::plain)
    }
}

fn tests(programs: &Programs, top: Node, set: Node, validators: usize) -> Result<Vec<OwnTest>> {
    let nodes = all(set, "tests/test");
    ensure!(nodes.len() <= MOST_TESTS, "it has more than {MOST_TESTS} tests");
    let set_name = set.attribute("name").unwrap_or("tests");
    let path = |tag: &str, number: usize| {
        let width = |found: &regex::Captures| found[1].parse().unwrap_or(0);
        let padded = |found: &regex::Captures| format!("{number:0w$}", w = width(found));
        anyhow::Ok(regex!(r"%0?([0-9]?)d").replace(text(set, tag)?, padded).into_owned())
    };
    let generators = all(top, "files/executables/executable");
    let generator = |line: &str| {
        let mut words = line.split_whitespace().map(str::to_owned);
        let called = words.next().unwrap_or_default();
        let is_called = |node: &&Node| {
            source_path(**node).is_ok_and(|it| Path::new(it).file_stem() == Some(called.as_ref()))
        };
        let found = generators.iter().find(is_called);
        let found = found.with_context(|| format!("there is no generator {called}"))?;
        anyhow::Ok(Role { arguments: words.collect(), ..programs.role(*found)? })
    };
    let mut writers: BTreeMap<String, Arc<Role>> = BTreeMap::new();
    let test = |(node, number): (Node, usize)| {
        let (input, answer) =
            (path("input-path-pattern", number)?, path("answer-path-pattern", number)?);
        let name = format!("{number:02}");
        let source = match (programs.root.test(&name, &input, &answer)?, node.attribute("cmd")) {
            (Some(files), _) => TestSource::Files(files),
            (None, Some(line)) => match node.attribute("from-file") {
                None => TestSource::Generator(generator(line)?),
                Some(file) => {
                    ensure!(
                        Path::new(file).file_name() == Some(file.as_ref()),
                        "the file of test {name} may lie outside its generator's folder"
                    );
                    if !writers.contains_key(line) {
                        writers.insert(line.to_owned(), generator(line)?.into());
                    }
                    TestSource::Written(Arc::clone(&writers[line]), file.to_owned())
                }
            },
            (None, _) => bail!("there is no {input}; get the full package, for Linux"),
        };
        let group = node.attribute("group").into_iter().flat_map(|group| ["--group", group]);
        let arguments = ["--testset", set_name].into_iter().chain(group).map(str::to_owned);
        Ok(OwnTest {
            name,
            source,
            is_sample: node.attribute("sample") == Some("true"),
            validator_arguments: vec![arguments.collect(); validators],
        })
    };
    nodes.into_iter().zip(1..).map(test).collect()
}

/// None if no test has points.
fn groups(set: Node, tests: &[OwnTest]) -> Result<Vec<Subtask>> {
    let mut members = Vec::new();
    for (node, test) in all(set, "tests/test").into_iter().zip(tests) {
        let points = node.attribute("points").map_or(Ok(0.0), number)?;
        members.push((node.attribute("group").unwrap_or("tests"), test.name.as_str(), points));
    }
    let declared = all(set, "groups/group");
    let declaration = |name: &str| declared.iter().find(|it| it.attribute("name") == Some(name));
    let within = |name| members.iter().filter(move |(group, ..)| *group == name);
    let (mut names, mut groups) = (Vec::new(), Vec::new());
    for (name, ..) in &members {
        names.extend((!names.contains(name)).then_some(*name));
        ensure!(
            names.len().max(declared.len()) <= MOST_GROUPS,
            "it has more than {MOST_GROUPS} groups"
        );
    }
    for name in names {
        let own = declaration(name);
        let is_whole =
            own.is_some_and(|it| it.attribute("points-policy") == Some("complete-group"));
        let stated = own.and_then(|it| it.attribute("points")).filter(|_| is_whole);
        let points = stated
            .map_or(Ok(within(name).map(|member| member.2).sum()), number)
            .map(rounded_points)?;
        let (mut needed, mut at) = (vec![name], 0);
        while let Some(&group) = needed.get(at) {
            for node in
                declaration(group).map_or(Vec::new(), |it| all(*it, "dependencies/dependency"))
            {
                let other = node.attribute("group").filter(|it| declaration(it).is_some());
                needed.extend(other.filter(|other| !needed.contains(other)));
            }
            at += 1;
        }
        let parts = needed.into_iter().flat_map(within).map(|&(group, test, points)| {
            (test, if is_whole || group != name { Part::Needed } else { Part::Worth(points) })
        });
        groups.push(Subtask::listed(name, points, parts)?);
    }
    Ok(if groups.iter().any(|group| group.points > 0.0) { groups } else { Vec::new() })
}

fn promise(tag: &str) -> Option<Promise> {
    let verdicts: &'static [_] = match tag {
        "main" | "accepted" => &[Accepted],
        "rejected" => FAILURES,
        "wrong-answer" => &[WrongAnswer],
        "presentation-error" => &[PresentationError],
        "time-limit-exceeded" => &[TimeLimit],
        "memory-limit-exceeded" => &[MemoryLimit],
        "time-limit-exceeded-or-accepted" => &[TimeLimit, Accepted],
        "time-limit-exceeded-or-memory-limit-exceeded" => &[TimeLimit, MemoryLimit],
        "failed" => &[RuntimeError],
        _ => return None,
    };
    Some(Promise::of(verdicts, Strictness::Strict))
}
