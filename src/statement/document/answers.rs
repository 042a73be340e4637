//! What a statement says about comparing answers: whether several are right, the tolerance of real
//! numbers, and letter case.

use regex::regex;

use super::sections::{Sample, Statement, sentences};
use crate::statement::lang::PHRASES;

/// How closely real numbers must agree.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Precision {
    Exact,
    Within(f64),
    /// Answers are rounded real numbers, and the error that is allowed could not be found.
    Unknown,
}

/// The words by which a statement allows several answers.
enum Several {
    Said(String),
    Hinted(String),
}

/// An answer with this many decimals is taken to be rounded.
const FEWEST_ROUNDED_DECIMALS: usize = 5;

impl Precision {
    pub fn of_samples(samples: &[Sample]) -> Self {
        let is_rounded = decimals(samples).any(|count| count >= FEWEST_ROUNDED_DECIMALS);
        if is_rounded { Self::Unknown } else { Self::Exact }
    }
}

/// The number of decimals of each real number in the answers.
fn decimals(samples: &[Sample]) -> impl Iterator<Item = usize> {
    let tokens = samples.iter().flat_map(|it| &it.output).flat_map(|it| it.split_whitespace());
    tokens.filter_map(|token| Some(regex!(r"^-?[0-9]+\.([0-9]+)$").captures(token)?[1].len()))
}

impl Sample {
    /// Whether its answer has several values on a line, or starts with the number of its other lines.
    fn has_list(&self) -> bool {
        let lines = Vec::from_iter(self.output.iter().flat_map(|it| it.lines()));
        let counts_the_rest = lines.len() > 1 && lines[0].parse() == Ok(lines.len() - 1);
        counts_the_rest || lines.iter().any(|line| line.trim().contains(' '))
    }
}

/// A section's sentences, whatever its line breaks: a paste may have one after each symbol.
fn unbroken_sentences(section: &str) -> Vec<String> {
    let joined = Vec::from_iter(section.split_whitespace()).join(" ");
    sentences(&regex!(r#"([.!?]["`)]?) - |([.!?]["`)]) ([A-Z])"#).replace_all(&joined, "$1$2\n$3"))
}

impl Statement {
    /// The sections that may tell what to print. Without headings, all is in the one on the input.
    fn sections_on_output(&self) -> [&String; 3] {
        [&self.output, if self.output.is_empty() { &self.input } else { &self.story }, &self.notes]
    }

    pub fn precision(&self, samples: &[Sample]) -> Precision {
        let all: Vec<String> =
            self.sections_on_output().into_iter().flat_map(|it| unbroken_sentences(it)).collect();
        let on_errors = || all.iter().filter(|it| PHRASES.has("of-errors", it));
        let of_output = unbroken_sentences(&self.output);
        let has_reals = decimals(samples).next().is_some();
        let in_digits = || {
            let found = of_output.iter().find_map(|it| PHRASES.find("least-decimals", it))?;
            let count = PHRASES.number(&found[1]).or(found[1].parse().ok())?;
            format!("1e-{count}").parse().ok()
        };
        // A story may speak of errors in passing.
        let stated = on_errors()
            .filter(|it| has_reals || of_output.contains(it) || PHRASES.has("of-judging", it));
        match stated.filter_map(|it| small_number(it)).next().or_else(in_digits) {
            Some(error) => Precision::Within(error),
            None if has_reals && on_errors().any(|it| PHRASES.has("of-judging", it)) => {
                Precision::Unknown
            }
            None if PHRASES.has("fixed-decimals", &self.story_and_output) => Precision::Exact,
            None => Precision::of_samples(samples),
        }
    }

    pub fn ignores_case(&self) -> bool {
        let [output, _, notes] = self.sections_on_output();
        let says_so = |sentence: &String| {
            PHRASES.has("any-case", sentence) && !PHRASES.has("case-matters", sentence)
        };
        let of_notes =
            unbroken_sentences(notes).into_iter().filter(|it| PHRASES.has("of-judging", it));
        unbroken_sentences(output).into_iter().chain(of_notes).any(|it| says_so(&it))
    }

    /// The words which show that several answers are right. Missing them blames a right program, so
    /// what only sounds like a choice counts too.
    pub fn words_for_several_answers(&self, samples: &[Sample]) -> Option<String> {
        let (Several::Said(words) | Several::Hinted(words)) = self.several_answers(samples)?;
        log::trace!("several answers: {words}");
        Some(words)
    }

    /// Whether it says outright that several answers are right.
    pub fn offers_a_choice(&self, samples: &[Sample]) -> bool {
        matches!(self.several_answers(samples), Some(Several::Said(_)))
    }

    fn several_answers(&self, samples: &[Sample]) -> Option<Several> {
        let is_loose = self.precision(samples) != Precision::Exact || self.ignores_case();
        // "Any answer within 10^-6" and "in any case" leave no choice of what to print.
        let [output, story, notes] = self.sections_on_output().map(|section| {
            let mut all = unbroken_sentences(section);
            all.retain(|it| !PHRASES.has("of-errors", it) || PHRASES.has("several-exist", it));
            let bare = |it: &String| PHRASES.without("no-choice", &PHRASES.without("any-case", it));
            all.iter().map(bare).collect::<Vec<_>>()
        });
        let find = |texts: &[String], wordings: &str| {
            let found = texts.iter().find_map(|it| PHRASES.matches(wordings, it).next())?;
            Some(Vec::from_iter(found.as_str().split_whitespace()).join(" "))
        };
        let has = |texts: &[String], wordings: &str| find(texts, wordings).is_some();
        // The least cost is the same, whichever way leads to it.
        let has_lists = samples.iter().any(Sample::has_list);
        let is_one_value = has(&output, "one-value")
            && !has(&output, "more-than-a-value")
            && !(has_lists && has(&output, "chosen"));
        // So is a list of such values, one for each query or step.
        let is_determined = is_one_value || (has(&output, "determined") && !has(&output, "chosen"));

        let outright = ([&output, &story, &notes].iter().find_map(|it| find(it, "print-any")))
            .or_else(|| find(&output, "any-in-output").filter(|_| !is_one_value))
            .or_else(|| find(&notes, "also-accepted").filter(|_| !is_loose))
            .or_else(|| find(&notes, "another-answer").filter(|_| !is_loose && !is_one_value))
            .or_else(|| self.special_judge().filter(|_| !is_loose));
        let is_settled = has(&output, "settled") || has(&story, "settled-in-story");
        let witness = || {
            let hinted = || {
                find(&[output.join(" ")], "value-then-witness")
                    .or_else(|| find(&output, "restricted-output"))
                    .or_else(|| find(&output, "chosen").filter(|_| has_lists))
                    .or_else(|| find(&story, "task-is-witness"))
            };
            (find(&output, "witness").or_else(|| find(&output, "several-exist")))
                .or_else(|| hinted().filter(|_| !is_determined))
        };
        let is_open = !is_settled && !is_one_value && !self.shows_labels();
        let hinted = || witness().filter(|_| is_open).map(Several::Hinted);
        outright.map(Several::Said).or_else(hinted)
    }

    fn lines_above_limits(&self) -> Vec<&str> {
        let lines = self.text.lines().filter(|line| !line.trim().is_empty());
        lines.take_while(|line| !PHRASES.has("limits-line", line)).collect()
    }

    /// Whether it starts above the title, so that a label beside that would have been copied.
    fn shows_labels(&self) -> bool {
        self.lines_above_limits().iter().any(|line| PHRASES.has("above-labels", line))
    }

    /// BOJ shows this label beside the title, and in a menu far above it.
    fn special_judge(&self) -> Option<String> {
        let head = self.lines_above_limits();
        let label = head.iter().rev().take(3).find_map(|it| PHRASES.find("special-judge", it))?;
        Some(label[0].to_owned())
    }
}

/// The first number below 1 in a sentence, as in `10^-6`, `1e-6`, `0.001` or a flattened `10-6`.
fn small_number(sentence: &str) -> Option<f64> {
    let found = regex!(
        r"(?:([1-9](?:\.[0-9]+)?) ?\* ?)?10 ?\^?[ (]*[-–] ?([0-9]{1,2})(?:[^0-9]|10 ?-|$)|([1-9](?:\.[0-9]+)?[eE]-[0-9]+|(?-u:\b)0\.[0-9]*[1-9])"
    )
    .captures(sentence)?;
    let factor = found.get(1).map_or("1", |it| it.as_str());
    let power = found.get(2).map(|exponent| format!("{factor}e-{}", exponent.as_str()));
    let number: f64 = power.as_deref().or(found.get(3).map(|it| it.as_str()))?.parse().ok()?;
    Some(number).filter(|&number| 0.0 < number && number < 1.0)
}
