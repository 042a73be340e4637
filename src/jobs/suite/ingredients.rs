//! What a suite is made from, and what has changed since one was.

use std::collections::HashMap;

use crate::format::Format;
use crate::problem::manifest::{Ingredient, IngredientKind as Kind};
use crate::problem::plan::PlannedAs;
use crate::problem::test_folder::{self, HARDENED, SAMPLES};
use crate::problem::{Folder, FormatChoice, Problem, Reference, Role, hash};
use crate::program::Fingerprint;
use crate::text::decode_source;

/// All that the problem's folder defines, and what the command line has put in its place. `None`
/// if the folder cannot be read as it stands.
pub fn of(problem: &Problem) -> Option<Vec<Ingredient>> {
    let mut list = List::default();
    if let Some(folder) = problem.folder.as_ref().filter(|_| problem.package.is_none()) {
        // A command that uses no format goes on when the problem's is broken.
        let load = |choice| Problem::load(folder.clone(), choice).ok();
        let own = load(FormatChoice::Own).or_else(|| load(FormatChoice::None))?;
        list.add_replaceable(&own);
        list.add_plan(&own);
        list.add_inputs(Kind::Sample, folder, SAMPLES);
        list.add_inputs(Kind::Hardened, folder, HARDENED);
    }
    let mut all = std::mem::take(&mut list.found);
    list.add_replaceable(problem);
    list.found.retain(|used| !all.iter().any(|own| own.matches(used)));
    all.extend(list.found.into_iter().map(|used| Ingredient { from_command_line: true, ..used }));
    Some(all)
}

/// A sample or a hardened test. Its spacing does not count, since it is tidied when it is read.
pub fn of_input(kind: Kind, name: &str, input: &[u8]) -> Ingredient {
    let text = decode_source(input);
    let lines = text.trim_end().lines().map(|line| plain_spacing(line) + "\n");
    ingredient(kind, name, lines.collect::<String>())
}

/// In words, such as "the reference a.cpp has changed". Only `now` is compared with `then` where a
/// command line named it, since a later command need not name all that an earlier one did.
pub fn changes(then: &[&Ingredient], now: &[&Ingredient]) -> Vec<String> {
    let is_among = |one: &Ingredient, all: &[&Ingredient]| all.iter().any(|it| it.matches(one));
    let mut changes = Vec::new();
    for new in now.iter().filter(|new| !is_among(new, then)) {
        match then.iter().find(|old| old.is_namesake(new)) {
            Some(old) if old.hash == new.hash => {
                changes.extend(
                    old.changed_import(new)
                        .map(|file| format!("{file}, which {new} uses, has changed")),
                );
            }
            Some(_) => changes.push(format!("{new} has changed")),
            None if new.from_command_line => {}
            None => changes.push(format!("{new} is new")),
        }
    }
    // Answers are no worse for the reference having gone.
    let is_needed = |old: &&&Ingredient| !old.from_command_line && old.kind != Kind::Reference;
    for old in then.iter().filter(is_needed) {
        if !is_among(old, now) && !now.iter().any(|new| old.is_namesake(new)) {
            changes.push(format!("{old} is gone"));
        }
    }
    changes
}

fn ingredient(kind: Kind, name: &str, content: impl AsRef<[u8]>) -> Ingredient {
    Ingredient {
        kind,
        name: name.to_owned(),
        hash: hash(content.as_ref()),
        imports: Default::default(),
        from_command_line: false,
    }
}

fn plain_spacing(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[derive(Default)]
struct List {
    found: Vec<Ingredient>,
    /// By their labels, since one generator may make hundreds of planned tests.
    programs: HashMap<String, Ingredient>,
}

impl List {
    /// What a command line can put something else in the place of.
    fn add_replaceable(&mut self, problem: &Problem) {
        self.found.extend(problem.format.iter().map(|format: &Format| {
            let name = std::path::Path::new(&format.origin).file_name().unwrap_or_default();
            ingredient(Kind::Format, &name.to_string_lossy(), format.code())
        }));
        if let Some(Reference::Builtin(builtin)) = &problem.reference {
            self.found.push(ingredient(Kind::Reference, builtin.name(), builtin.name()));
        }
        let roles = (problem.reference_roles().map(|role| (Kind::Reference, role)))
            .chain(problem.interactor.iter().map(|role| (Kind::Interactor, role)))
            .chain(problem.generators.iter().map(|role| (Kind::Generator, role)))
            .chain(problem.validators.iter().map(|role| (Kind::Validator, role)));
        for (kind, role) in roles {
            let program = self.program(kind, role, problem);
            self.found.push(program);
        }
    }

    fn add_plan(&mut self, problem: &Problem) {
        for entry in &problem.plan {
            let made_by = match &entry.recipe {
                PlannedAs::Run(role) => self.program(Kind::PlannedTest, role, problem),
                PlannedAs::Where(_) => {
                    ingredient(Kind::PlannedTest, "", plain_spacing(&entry.origin))
                }
            };
            let content = format!("{:?}", (&entry.names, made_by.hash));
            let own = ingredient(Kind::PlannedTest, entry.name(), content);
            self.found.push(Ingredient { imports: made_by.imports, ..own });
        }
        // Points have no bearing on the tests, and nor has a subtask that takes them all.
        for subtask in &problem.subtasks {
            self.found.extend(subtask.constraints.iter().map(|constraints| {
                let content = format!("{} {}", subtask.name, plain_spacing(constraints));
                ingredient(Kind::Subtask, &subtask.name, content)
            }));
        }
        let calling = problem.calling.identity();
        self.found.extend(calling.map(|(key, how)| ingredient(Kind::Setting, key, how)));
        let most = problem.automatic_tests.map(|most| most.to_string());
        self.found.extend(most.map(|most| ingredient(Kind::Setting, "automatic-tests", most)));
    }

    /// What cannot be read counts as gone. Whoever needs it will say why.
    fn add_inputs(&mut self, kind: Kind, home: &Folder, folder: &str) {
        for files in test_folder::list_within(home, folder).unwrap_or_default().tests {
            let input = home.read_listed(files.input()).ok();
            self.found.extend(input.map(|input| of_input(kind, files.name(), &input)));
        }
    }

    fn program(&mut self, kind: Kind, role: &Role, problem: &Problem) -> Ingredient {
        let bare = self.programs.entry(role.submission.label().to_owned()).or_insert_with(|| {
            let program = Fingerprint::of(&role.submission, &problem.languages);
            let imports = program.imported_code().map(|(name, code)| (name, hash(&code)));
            Ingredient {
                imports: imports.collect(),
                ..ingredient(kind, &program.name, program.code())
            }
        });
        let name = [std::slice::from_ref(&bare.name), &role.arguments].concat().join(" ");
        let content = format!("{:?}", (&bare.hash, &role.arguments));
        Ingredient { imports: bare.imports.clone(), ..ingredient(kind, &name, content) }
    }
}
