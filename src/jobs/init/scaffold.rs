//! The files of a problem folder, made from what is known of the problem.

use std::path::PathBuf;

use anyhow::{Context, Result};
use toml::{Table, Value};

use crate::diagnostic::Diagnostic;
use crate::jobs::infer::Outline;
use crate::problem::doubt::fingerprint;
use crate::problem::{CONFIG_FILE, FORMAT_FILE, OUTPUT_FORMAT_FILE, STATEMENT_FILE};
use crate::problem::{MAX_MEMORY_MB, MAX_SECONDS, OnlineJudge};
use crate::statement::{
    Dialogue, FunctionProblem, Inferred, InferredOutput, Precision, Sample, Statement, Subtask,
    infer_output,
};
use crate::text::{clip, visible};

/// The tolerance that most problems have.
const USUAL_TOLERANCE: f64 = 1e-6;
/// LeetCode shows five decimals.
const FUNCTIONS_TOLERANCE: f64 = 1e-5;

/// The files of a problem folder, and what its user should know.
#[derive(Default)]
pub struct Scaffold {
    pub files: Vec<(PathBuf, Vec<u8>)>,
    pub(super) warnings: Vec<String>,
    /// These hold only if its output format is written.
    pub(super) output_warnings: Vec<String>,
    /// The lines of `problem.toml`.
    settings: String,
    /// The tables that follow those.
    subtasks: String,
}

impl Scaffold {
    pub fn of(outline: &Outline) -> Result<Self> {
        let mut scaffold = Self::default();
        scaffold.set("name", outline.name.as_deref().map(|name| clip(name, 200)));
        scaffold.set("source", outline.url.as_deref().map(|url| clip(url, 2000)));
        scaffold.add_judge_and_limits(outline)?;
        if outline.is_interactive {
            scaffold.add_dialogues(outline);
        } else {
            let inferred = outline.infer();
            match &outline.function {
                Some(function) => scaffold.add_call(function.as_ref().map_err(Clone::clone)?),
                None => scaffold.add_comparison(outline, inferred.as_ref().ok()),
            }
            scaffold.add_format(inferred);
            scaffold.add_samples(&outline.samples);
        }
        if let Some(statement) = &outline.statement {
            scaffold.add(STATEMENT_FILE, &statement.text);
        }
        scaffold.add(
            CONFIG_FILE,
            &format!("{}# reference = \"brute.py\"\n{}", scaffold.settings, scaffold.subtasks),
        );
        Ok(scaffold)
    }

    pub fn warnings(&self) -> Vec<String> {
        [&self.warnings[..], &self.output_warnings].concat()
    }

    fn add(&mut self, path: &str, text: &str) {
        self.files.push((path.into(), text.into()));
    }

    /// Tables are written inline, so that a key which the user appends is not taken into one.
    fn set(&mut self, key: &str, value: Option<impl Into<Value>>) {
        self.settings.extend(value.map(|value| format!("{key} = {}\n", value.into())));
    }

    fn warn(&mut self, warning: impl Into<String>) {
        self.warnings.push(warning.into());
    }

    fn add_judge_and_limits(&mut self, outline: &Outline) -> Result<()> {
        let unknown =
            OnlineJudge::named("none").ok().context("the table of judges lacks `none`")?;
        let judge = outline.judge.unwrap_or(unknown);
        self.set("judge", Some(judge.name.as_str()));
        if outline.judge.is_none() {
            self.warn(
                "could not tell which judge this is from, so problem.toml has `judge = \"none\"`: \
                 no language gets extra time or memory, and spacing is not compared",
            );
        }
        let seconds = outline.seconds.filter(|seconds| (0.001..=MAX_SECONDS).contains(seconds));
        let memory = outline.memory_mb.filter(|memory| (1..=MAX_MEMORY_MB).contains(memory));
        let (seconds, memory) = (seconds.or(judge.usual_seconds), memory.or(judge.usual_memory_mb));
        self.set("time-limit", seconds);
        if seconds.is_none() {
            self.settings += "time-limit = 2  # guessed\n";
            self.warn("found no time limit, so problem.toml guesses 2 s; a slower run is UNSURE");
        }
        self.set("memory-limit", memory.map(|memory| memory as i64));
        self.warnings
            .extend(memory.is_none().then(|| "found no memory limit, so it is 512 MB".into()));
        if outline.statement.as_ref().is_some_and(Statement::denies_extra_time) {
            let as_stated = Table::from_iter(
                [("time-factor", 1), ("time-extra", 0)]
                    .map(|(key, value)| (key.to_owned(), value.into())),
            );
            let languages = judge.toolchains.extras.keys();
            let languages: Table =
                languages.map(|it| (it.clone(), as_stated.clone().into())).collect();
            self.set("languages", Some(languages).filter(|table| !table.is_empty()));
        }
        self.set("input-file", outline.input_file.as_deref().map(|name| clip(name, 200)));
        self.set("output-file", outline.output_file.as_deref().map(|name| clip(name, 200)));
        Ok(())
    }

    fn add_comparison(&mut self, outline: &Outline, inferred: Option<&Inferred>) {
        let Outline { statement, samples, .. } = outline;
        let statement = statement.as_ref();
        let precision =
            statement.map_or_else(|| Precision::of_samples(samples), |it| it.precision(samples));
        let tolerance = match precision {
            Precision::Exact => None,
            Precision::Within(error) => Some(error),
            Precision::Unknown => Some(USUAL_TOLERANCE),
        };
        self.set("compare", tolerance.map(|_| "float"));
        self.set("tolerance", tolerance);
        self.set("ignore-case", statement.filter(|it| it.ignores_case()).map(|_| true));
        let several = statement.and_then(|it| it.words_for_several_answers(samples));
        // With no statement to ask, a line of several values may be one witness of many.
        let mut lines = samples.iter().flat_map(|it| &it.output).flat_map(|it| it.lines());
        let may_be_witness = statement.is_none()
            && precision == Precision::Exact
            && lines.any(|line| line.trim().contains(' '));
        // Under a tolerance that is not known, an answer that differs may be right too.
        let has_many = several.is_some() || may_be_witness || precision == Precision::Unknown;
        self.set("answers", has_many.then_some("many"));
        let output = || infer_output(statement?, samples, inferred?);
        if let Some((words, output)) = several.as_ref().and_then(|it| Some((it, output()?))) {
            self.add_output_format(words, output);
        } else if let Some(words) = several {
            self.warn(format!(
                "the statement seems to allow several answers (\"{}\"), so problem.toml has \
                 `answers = \"many\"`; name a `checker` there, or write \"one\" if only one is right",
                clip(&words, 60)
            ));
        } else if precision == Precision::Unknown {
            self.warn(
                "the answers are real numbers, and their tolerance was not found; correct \
                 `tolerance` in problem.toml, and then delete `answers = \"many\"`",
            );
        } else if may_be_witness {
            self.warn(
                "an answer has several values, and others may be right too, so problem.toml has \
                 `answers = \"many\"`; write \"one\" there if the statement allows only one",
            );
        } else if statement.is_none() {
            self.warn(
                "if the statement allows several answers, add `answers = \"many\"` to problem.toml",
            );
        }
    }

    fn add_call(&mut self, function: &FunctionProblem) {
        let results = &function.results;
        self.set("call", function.call.as_deref());
        self.set("any-order", Some(i64::from(results.any_order)).filter(|&levels| levels > 0));
        self.set("in-place", results.is_in_place.then_some(true));
        self.set("compare", results.are_real.then_some("float"));
        self.set("tolerance", results.are_real.then_some(FUNCTIONS_TOLERANCE));
        self.set("answers", results.several_answers.as_ref().map(|_| "many"));
        if let Some(words) = &results.several_answers {
            self.warn(format!(
                "the statement seems to allow several results (\"{}\"), so problem.toml has \
                 `answers = \"many\"`; name a `checker` there, or write \"one\" if only one is right",
                clip(words, 60)
            ));
        }
    }

    fn add_output_format(
        &mut self,
        words: &str,
        InferredOutput { format, unread, guessed }: InferredOutput,
    ) {
        self.add(OUTPUT_FORMAT_FILE, &format);
        self.output_warnings.push(format!(
            "the statement seems to allow several answers (\"{}\"), so output.format \
             judges outputs; if only one is right, delete it and write `answers = \"one\"` in \
             problem.toml",
            clip(words, 60)
        ));
        if let Some(kind) = guessed {
            self.output_warnings.push(format!(
                "the output seems to be {kind}; check the rules of output.format that have \
                 `# guessed`, and delete those comments"
            ));
        }
        for sentence in unread {
            self.output_warnings
                .push(format!("not in output.format, so a wrong output may pass: {sentence}"));
        }
    }

    fn add_format(&mut self, inferred: Result<Inferred, Diagnostic>) {
        match inferred {
            Ok(Inferred { format, unread, guessed, subtasks, .. }) => {
                self.add_subtasks(&subtasks);
                self.add(FORMAT_FILE, &format);
                unread.iter().for_each(|it| self.warn(format!("not in the format: {it}")));
                if !guessed.is_empty() {
                    self.warn(format!("guessed in the format: {}", guessed.join(", ")));
                }
            }
            Err(error) => self.warn(format!("there is no input.format: {error}")),
        }
    }

    /// One that is only partly understood would take in wrong tests, so it is only a comment.
    fn add_subtasks(&mut self, subtasks: &[Subtask]) {
        for (Subtask { points, constraints, unread }, number) in subtasks.iter().zip(1..) {
            let mut table = format!("[[subtasks]]\nname = \"{number}\"\npoints = {points}\n");
            if !constraints.is_empty() {
                table += &format!("where = {}\n", Value::from(constraints.join(", ")));
            }
            if !unread.is_empty() {
                let unread = visible(clip(unread.join(" "), 400));
                self.warn(format!(
                    "subtask {number} is a comment in problem.toml, as this was not read: {unread}"
                ));
                table = format!("unread: {unread}\n{table}")
                    .lines()
                    .map(|line| format!("# {line}\n"))
                    .collect();
            }
            self.subtasks += &format!("\n{table}");
        }
    }

    fn add_samples(&mut self, samples: &[Sample]) {
        let mut unconfirmed = Table::new();
        for (sample, number) in samples.iter().zip(1..) {
            let halves = [
                ("in", Some(&sample.input), sample.is_input_unconfirmed),
                ("out", sample.output.as_ref(), sample.is_output_unconfirmed),
            ];
            for (extension, text, is_unconfirmed) in halves {
                let (path, Some(text)) = (format!("samples/{number}.{extension}"), text) else {
                    self.warn(format!("found no answer for samples/{number}.in"));
                    continue;
                };
                self.add(&path, text);
                if is_unconfirmed {
                    self.warn(format!(
                        "could not tell where {path} ends; correct it, or if it is right, delete it \
                         from `unconfirmed-samples` in problem.toml"
                    ));
                    unconfirmed.insert(path, fingerprint(text.as_bytes()).into());
                }
            }
        }
        self.warnings.extend(samples.is_empty().then(|| "found no samples".into()));
        self.set("unconfirmed-samples", Some(unconfirmed).filter(|table| !table.is_empty()));
    }

    fn add_dialogues(&mut self, Outline { statement, samples, .. }: &Outline) {
        self.set("interactive", Some(true));
        self.warn(
            "the problem is interactive, so no program can be judged until problem.toml names an \
             `interactor`; write one, and an input.format for what it reads \
             (`caseforge init DIR --from guess-number` is an example)",
        );
        let dialogues =
            samples.iter().map(Dialogue::of).chain(statement.iter().flat_map(Statement::dialogues));
        for (dialogue, number) in dialogues.zip(1..) {
            match dialogue {
                Dialogue::Ordered(text) => {
                    self.add(&format!("samples/{number}.interaction"), &text)
                }
                Dialogue::Text(text) => self.add(&format!("dialogue-{number}.txt"), &text),
            }
        }
    }
}
