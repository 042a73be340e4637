//! Answers inputs with the reference.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::Session;
use super::validate::Source;
use crate::diagnostic::Diagnostic;
use crate::problem::{Method, test_folder};
use crate::process::files;

#[derive(Clone, Copy)]
pub struct SolveOptions {
    pub method: Option<Method>,
    pub cross_check: bool,
    pub explain: bool,
    pub write: bool,
}

pub struct Solved {
    pub label: String,
    /// An invalid input is never answered.
    pub outcome: Result<Answer, Diagnostic>,
}

pub struct Answer {
    pub bytes: Vec<u8>,
    pub explanation: Option<String>,
    pub written_to: Option<PathBuf>,
}

pub fn solve(session: &Session, sources: &[Source], options: SolveOptions) -> Result<Vec<Solved>> {
    let needs_builtin = options.method.is_some() || options.cross_check || options.explain;
    ensure!(
        !needs_builtin || session.builtin_reference().is_some(),
        "--method, --cross-check and --explain need the built-in reference of BOJ 20209"
    );
    ensure!(
        !options.write || !sources.contains(&Source::Stdin),
        "--write stores each answer beside its input, so it cannot take standard input"
    );
    session.stage("solving", sources, |source| {
        let label = source.label();
        let outcome = match session.clean_input(&label, source.read()?)? {
            Ok(input) => Ok(answer(session, source, &input, options)
                .with_context(|| format!("{label} has no answer"))?),
            Err(invalid) => Err(invalid),
        };
        Ok(Solved { label, outcome })
    })
}

fn answer(
    session: &Session,
    source: &Source,
    input: &[u8],
    options: SolveOptions,
) -> Result<Answer> {
    let bytes = match session.builtin_reference() {
        Some(builtin) if options.cross_check => {
            let [first, second, third] = [Method::Enumerate, Method::Bfs, Method::Algebra]
                .map(|method| builtin.answer(input, method));
            let answers = [first?, second?, third?];
            let [enumerate, bfs, algebra] =
                answers.each_ref().map(|answer| String::from_utf8_lossy(answer.trim_ascii()));
            if enumerate != bfs || enumerate != algebra {
                bail!(
                    "the solvers disagree, which is a bug in caseforge: enumerate says {enumerate}, bfs {bfs} and algebra {algebra}"
                );
            }
            answers[0].clone()
        }
        Some(builtin) => builtin.answer(input, options.method.unwrap_or(Method::Enumerate))?,
        None => session.answer(input)?,
    };
    let mut written_to = None;
    if let (true, Source::File(path)) = (options.write, source) {
        // In a CMS or Polygon folder, the answer goes where that layout has it.
        let target = test_folder::answer_paths(path)
            .into_iter()
            .next()
            .unwrap_or_else(|| path.with_extension("out"));
        ensure!(target != *path, "--write would overwrite the input; rename it to NAME.in");
        let stored = std::fs::create_dir_all(files::folder_of(&target))
            .and_then(|()| files::replace_whole(&target, &bytes));
        stored.with_context(|| format!("cannot write {}", target.display()))?;
        written_to = Some(target);
    }
    Ok(Answer {
        bytes,
        explanation: options.explain.then(|| session.explanation(input)).flatten(),
        written_to,
    })
}
