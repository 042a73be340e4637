//! A statement cut into its parts, with what it says about judging.

use std::collections::{BTreeMap, VecDeque};

use regex::regex;

use super::phrases::PHRASES;
use super::{html, plain};

/// A saved page with all its scripts fits in this.
pub const MAX_STATEMENT_BYTES: usize = 2 << 20;
/// Of each section's text, so much is read. The rest of the input section counts as unread.
const MOST_SECTION_BYTES: usize = 12_000;

/// More sentences than this are not read.
pub(super) const MOST_SENTENCES: usize = 60;

#[derive(Debug, Clone, PartialEq)]
pub struct Sample {
    /// How a message names it.
    pub origin: String,
    pub input: String,
    pub output: Option<String>,
}

#[derive(Default)]
pub struct Statement {
    pub title: Option<String>,
    /// All of it, without HTML.
    pub text: String,
    pub samples: Vec<Sample>,
    /// The sections, in [plain](plain::plain) spelling.
    pub(super) legend: String,
    pub(super) input: String,
    pub(super) constraints: String,
    pub(super) subtasks: String,
    pub(super) output: String,
    /// The sentences that were reworded, each with the one that the statement has.
    originals: BTreeMap<String, String>,
    /// What was uncertain in reading the text itself.
    pub(super) doubts: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Legend,
    Input,
    Constraints,
    Output,
    Examples,
    SampleInput,
    SampleOutput,
    Subtasks,
    Other,
}

const HEADINGS: [(&str, Part); 9] = [
    ("legend", Part::Legend),
    ("input", Part::Input),
    ("constraints", Part::Constraints),
    ("output", Part::Output),
    ("examples", Part::Examples),
    ("sample-input", Part::SampleInput),
    ("sample-output", Part::SampleOutput),
    ("subtasks", Part::Subtasks),
    ("other", Part::Other),
];

fn heading(line: &str) -> Option<Part> {
    let bare = regex!(r"^[#*\s]+|[#*:\s0-9]*(?:Copy|복사)?[*:\s]*$")
        .replace_all(line.get(..line.len().min(60))?, "");
    HEADINGS
        .iter()
        .find(|(mark, _)| !bare.is_empty() && PHRASES.is(mark, &bare))
        .map(|&(_, part)| part)
}

impl Statement {
    pub fn read(pasted: &str) -> Self {
        let text = html::to_text(pasted);
        let joined = plain::join_scripts(&text);
        let joined = regex!(r"(?mi)^(?:in|out)put\s*(?:standard (?:in|out)put|std(?:in|out))$")
            .replace_all(&joined, "");
        let mut statement = Self {
            text: regex!(r"\n\s*\n").replace_all(text.trim(), "\n\n").into_owned() + "\n",
            ..Self::default()
        };
        let (mut part, mut awaited, mut outputs) = (Part::Legend, VecDeque::new(), Vec::new());
        let mut lines = joined.lines().peekable();
        while let Some(line) = lines.next() {
            let headings: Option<Vec<Part>> = line.trim().split('\t').map(heading).collect();
            let fence = line.trim().strip_prefix("```");
            let named = [("input", Part::SampleInput), ("output", Part::SampleOutput)];
            awaited.extend(
                named
                    .iter()
                    .filter(|(name, _)| fence.is_some_and(|it| it.starts_with(name)))
                    .map(|it| it.1),
            );
            if let Some(headings) = headings {
                for heading in headings {
                    match (heading, part) {
                        (Part::Input, Part::Examples) | (Part::SampleInput, _) => {
                            awaited.push_back(Part::SampleInput)
                        }
                        (Part::Output, Part::Examples) | (Part::SampleOutput, _) => {
                            awaited.push_back(Part::SampleOutput)
                        }
                        // This one heads a column of the table of subtasks.
                        (Part::Constraints, Part::Subtasks) if !line.starts_with('#') => {}
                        _ => (part, awaited) = (heading, VecDeque::new()),
                    }
                }
            } else if awaited.is_empty() {
                if part != Part::Legend && PHRASES.has("before-subtasks", line) {
                    part = Part::Subtasks;
                }
                statement.add_line(part, line);
            } else if !["", "Copy", "복사"].contains(&line.trim()) {
                let is_inside = |next: &&str| match fence {
                    Some(_) => !next.trim().starts_with("```"),
                    None => !next.trim().is_empty() && heading(next).is_none(),
                };
                let first = fence.is_none().then_some(line);
                let body: Vec<&str> = first
                    .into_iter()
                    .chain(std::iter::from_fn(|| lines.next_if(is_inside)))
                    .collect();
                lines.next_if(|_| fence.is_some());
                let body = body.join("\n").trim_start_matches('\n').trim_end().to_owned() + "\n";
                part = Part::Examples;
                match awaited.pop_front() {
                    Some(Part::SampleInput) => statement.samples.push(Sample {
                        origin: format!("sample {}", statement.samples.len() + 1),
                        input: body,
                        output: None,
                    }),
                    _ => outputs.push(body),
                }
            }
        }
        statement
            .samples
            .iter_mut()
            .zip(outputs)
            .for_each(|(sample, output)| sample.output = Some(output));
        statement.make_plain();
        statement
    }

    fn add_line(&mut self, part: Part, line: &str) {
        let title = line.trim_start_matches('#').trim();
        if self.title.is_none()
            && self.legend.trim().is_empty()
            && part == Part::Legend
            && !title.is_empty()
        {
            let is_title = title.chars().count() <= 60
                && !title.contains([':', '$'])
                && !title.ends_with('.')
                && !title.starts_with("- ");
            self.title = is_title.then(|| title.to_owned());
        }
        let section = match part {
            Part::Legend => &mut self.legend,
            Part::Input => &mut self.input,
            Part::Constraints => &mut self.constraints,
            Part::Subtasks => &mut self.subtasks,
            Part::Output => &mut self.output,
            _ => return,
        };
        if section.len() + line.len() <= MOST_SECTION_BYTES {
            *section += &format!("{line}\n");
        } else if matches!(part, Part::Input | Part::Constraints) && self.doubts.is_empty() {
            self.doubts
                .push(format!("the input section was read only up to {MOST_SECTION_BYTES} bytes"));
        }
    }

    fn make_plain(&mut self) {
        // What has no headings at all is most likely just the part about the input.
        if self.input.trim().is_empty() && self.output.trim().is_empty() {
            self.input = std::mem::take(&mut self.legend);
        }
        let Self { legend, input, constraints, subtasks, output, .. } = self;
        for section in [legend, input, constraints, subtasks, output] {
            *section = plain::plain(section);
        }
        if plain::unflatten(&mut [&mut self.input, &mut self.constraints, &mut self.legend]) {
            self.doubts.push("numbers such as 105 and 109 were taken for 10^5 and 10^9".to_owned());
        }
        for section in [&mut self.input, &mut self.constraints] {
            let reworded = PHRASES.reworded(section);
            for original in
                sentences(section).iter().take(MOST_SENTENCES).filter(|_| reworded != *section)
            {
                let parts = sentences(&PHRASES.reworded(original));
                self.originals.extend(parts.into_iter().map(|part| (part, original.clone())));
            }
            *section = reworded;
        }
    }

    /// A sentence as the statement has it, for the user to find there.
    pub(super) fn as_written<'a>(&'a self, sentence: &'a str) -> &'a str {
        self.originals.get(sentence).map_or(sentence, String::as_str)
    }

    /// The number and the first letter of its unit.
    fn limit(&self, mark: &str) -> Option<(f64, String)> {
        let found = PHRASES.find(mark, &self.text)?;
        Some((found[1].parse().ok().filter(|&number| number > 0.0)?, found[2].to_lowercase()))
    }

    pub fn time_limit_seconds(&self) -> Option<f64> {
        let (number, unit) = self.limit("time-limit")?;
        Some(if unit.starts_with('m') { number / 1000.0 } else { number })
    }

    pub fn memory_limit_mb(&self) -> Option<u64> {
        let (number, unit) = self.limit("memory-limit")?;
        Some(
            (number
                * [("k", 1.0 / 1024.0), ("g", 1024.0)]
                    .iter()
                    .find(|it| it.0 == unit)
                    .map_or(1.0, |it| it.1)) as u64,
        )
    }

    pub fn tolerance(&self) -> Option<f64> {
        let text = format!("{}\n{}", self.output, self.legend);
        let found = PHRASES.find("tolerance", &text)?;
        found[1].replace("10^", "1e").replace(['(', ' '], "").parse().ok()
    }

    pub fn allows_several_answers(&self) -> bool {
        PHRASES.has("several-answers", &self.output) || PHRASES.has("several-answers", &self.legend)
    }

    pub fn ignores_case(&self) -> bool {
        PHRASES.has("any-case", &self.output)
    }

    pub fn is_interactive(&self) -> bool {
        PHRASES.has("interactive", &self.text)
    }
}

/// The sentences of a section, each on one line. An item of a list is one too.
pub fn sentences(section: &str) -> Vec<String> {
    let ended = regex!(r"([^.\s][.!?]|\)\.) +([A-Z가-힣])").replace_all(section, "$1\n$2");
    let ended = regex!(r"(?-u:\b)(Mr|Mrs|Ms|Dr|Prof|St)\.\n").replace_all(&ended, "$1. ");
    // A Korean sentence may be followed by its bounds in brackets, and by a small letter.
    let ended = regex!(r"(다\.(?: ?\((?:[^()\n]|\([^()\n]*\))*\)\.?)?) ?([^\s)(]|\n)")
        .replace_all(&ended, "$1\n$2");
    // Prose that is wrapped goes on with a small letter.
    let unwrapped = regex!(r"([a-z,]) ?\n ?([a-z]{2})").replace_all(&ended, "$1 $2");
    let bare = |line: &str| regex!(r"^[>\s]*(?:[-*•] +)?").replace(line, "").trim().to_owned();
    unwrapped
        .lines()
        .map(bare)
        .filter(|line| line.contains(char::is_alphanumeric) && !line.starts_with("```"))
        .collect()
}
