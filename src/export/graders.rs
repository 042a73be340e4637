//! A problem's graders, where each kind of package keeps them.

use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::target::Package;
use crate::problem::Problem;
use crate::program::Syntax;
use crate::program::{Calling, Submission};

/// Each file with its language's name on Kattis.
fn files(problem: &Problem) -> Vec<(&str, &Path, &Vec<u8>)> {
    let Calling::Graders(graders) = &problem.calling else { return Vec::new() };
    let mut all = Vec::new();
    for (language, files) in &graders.by_language {
        all.extend(files.iter().map(|(path, bytes)| (language.as_str(), path.as_path(), bytes)));
    }
    all
}

pub(super) fn add_to_kattis(problem: &Problem, package: &mut Package) {
    for (language, path, bytes) in files(problem) {
        // Kattis starts a program from the file that is called main.
        let main = Path::new("main").with_extension(path.extension().unwrap_or_default());
        let is_script = ["grader.py", "grader.js"].iter().any(|name| path == Path::new(name));
        let path =
            if is_script && !has_file(problem, &main.to_string_lossy()) { &main } else { path };
        package.add(format!("include/{language}/{}", path.display()), bytes.clone());
    }
    // It starts Java from the class Main.
    if let Calling::Graders(graders) = &problem.calling
        && let Some(class) = graders.java_class().filter(|it| it != "Main")
        && !has_file(problem, "Main.java")
    {
        let start = format!("{}.main(arguments);", class.replace('$', "."));
        let main = format!(
            "public class Main {{\n    public static void main(String[] arguments) throws Throwable {{\n        {start}\n    }}\n}}\n"
        );
        package.add("include/java/Main.java", main);
    }
}

pub(super) fn has_file(problem: &Problem, name: &str) -> bool {
    files(problem).iter().any(|it| it.1 == Path::new(name))
}

/// CMS takes one `sol/grader.EXT` for each language, and the headers beside it. With a manager, that
/// file is called `stub`.
pub(super) fn add_to_cms(problem: &Problem, package: &mut Package) -> Result<()> {
    let (all, stem) =
        (files(problem), if problem.interactor.is_some() { "stub" } else { "grader" });
    for &(language, path, bytes) in &all {
        let is_only =
            all.iter().filter(|it| it.0 == language && !Syntax::is_header(it.1)).count() == 1;
        // Java names a file after its class.
        let may_be_renamed = is_only && ["c", "cpp", "python3"].contains(&language);
        let name = match path.extension().and_then(|it| it.to_str()) {
            _ if path.components().count() > 1 => None,
            Some("h") => Some(path.display().to_string()),
            Some(extension)
                if !Syntax::is_header(path)
                    && (may_be_renamed || path.with_extension("") == Path::new(stem)) =>
            {
                Some(format!("{stem}.{}", if language == "cpp" { "cpp" } else { extension }))
            }
            _ => None,
        };
        let Some(name) = name else {
            bail!(
                "CMS takes only {stem}.cpp and its like, and headers that end in .h; rename {}",
                path.display()
            );
        };
        package.add(format!("sol/{name}"), bytes.clone());
    }
    package.caveats.extend((!all.is_empty()).then(|| {
        "CMS names a solution's file after the task, so a grader must use that name".to_owned()
    }));
    Ok(())
}

/// Each file by its name.
pub(super) struct CppGrader {
    pub units: Vec<(String, Vec<u8>)>,
    pub headers: Vec<(String, Vec<u8>)>,
}

/// For a judge that is given the grader of no other language.
pub(super) fn for_cpp(problem: &Problem, judge: &str) -> Result<Option<CppGrader>> {
    let all = files(problem);
    if all.is_empty() {
        return Ok(None);
    }
    let is_cpp = |path: &Path| problem.languages.of(path).is_some_and(|it| it.id() == "cpp");
    for solution in problem.solutions()?.into_iter().flat_map(|it| it.submission) {
        ensure!(
            !matches!(&solution, Submission::Source(source) if !is_cpp(&source.path)),
            "a package for {judge} takes graders for C++ alone, so {} would not run there; nothing was exported",
            solution.label()
        );
    }
    let own = Vec::from_iter(all.iter().filter(|it| it.0 == "cpp"));
    ensure!(
        own.iter().any(|it| is_cpp(it.1)) && own.iter().all(|it| it.1.components().count() == 1),
        "a package for {judge} needs a grader for C++, with no subfolders; nothing was exported"
    );
    let those = |are_units: bool| {
        let chosen = own.iter().filter(|it| is_cpp(it.1) == are_units);
        chosen.map(|it| (it.1.display().to_string(), it.2.clone())).collect()
    };
    Ok(Some(CppGrader { units: those(true), headers: those(false) }))
}
