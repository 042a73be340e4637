//! A statement cut into its parts.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::Peekable;
use std::str::Lines;

use log::trace;
use regex::regex;

use super::heading::{Heading, Part, is_copy_button};
use super::scope::Scoped;
use super::translation::drop_translations;
use super::{html, paste, story, tex};
use crate::statement::lang::PHRASES;

/// A saved page with all its scripts fits in this.
pub const MAX_STATEMENT_BYTES: usize = 2 << 20;
/// How much is read of each section about the input, and of each other one. Cutting off any
/// but the subtasks or the notes is recorded as a doubt.
const MOST_INPUT_BYTES: usize = 12_000;
const MOST_STORY_BYTES: usize = 200_000;

/// Sentences after this many give no facts.
pub const MOST_SENTENCES: usize = 60;
/// Samples beyond this many are not used.
pub const MOST_SAMPLES: usize = 30;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Sample {
    /// How a message names it.
    pub origin: String,
    pub input: String,
    pub output: Option<String>,
    /// Whether the paste does not show where the input ends, or the output.
    pub is_input_unconfirmed: bool,
    pub is_output_unconfirmed: bool,
}

/// The lines under a sample's heading.
pub struct Excerpt {
    pub lines: Vec<String>,
    pub frame: Frame,
}

/// What shows where an excerpt ends.
#[derive(Clone, Copy, PartialEq)]
pub enum Frame {
    /// It is a code block, and holds the sample alone.
    Fence,
    /// It runs to the next heading, so it may hold an explanation too.
    NextHeading,
    /// The same, and it holds the output after the input.
    Table,
}

/// A sample as the paste has it.
pub struct PastedSample {
    number: Option<usize>,
    pub input: Excerpt,
    pub output: Option<Excerpt>,
}

#[derive(Default)]
pub struct Statement {
    pub title: Option<String>,
    pub pasted: String,
    /// All of it, without HTML.
    pub text: String,
    pub pasted_samples: Vec<PastedSample>,
    /// The examples of an interaction that stand under a heading of their own.
    pub dialogues: Vec<String>,
    /// The story. This and the sections below are in the spelling of `plain.rs`.
    pub story: String,
    pub input: String,
    pub constraints: String,
    pub subtasks: String,
    pub output: String,
    /// Notes, and what explains the samples.
    pub notes: String,
    /// Both sections as they were pasted, since plain spelling would change the words that they
    /// tell a program to print.
    pub story_and_output: String,
    /// The sentences that were reworded, each with the one that the statement has.
    originals: BTreeMap<String, String>,
    pub(super) style: paste::Style,
    /// What was uncertain in reading the text itself.
    pub doubts: Vec<String>,
}

impl Statement {
    pub fn read(pasted: &str) -> Self {
        let text = html::to_text(&paste::uncommented(&tex::to_text(pasted)));
        let mut statement = Self {
            text: regex!(r"\n\s*\n").replace_all(text.trim(), "\n\n").into_owned() + "\n",
            title: title(&text),
            pasted: pasted.to_owned(),
            ..Self::default()
        };
        // Codeforces names the streams or the files under the same words that head its sections.
        let text = PHRASES.replaced("stream-line", &text, |_| String::new());
        statement.cut(&mut text.lines().peekable());
        // In place of a long sample, a page may say where to download it.
        let is_data =
            |it: &PastedSample| !it.input.lines.iter().any(|line| PHRASES.has("no-sample", line));
        if statement.pasted_samples.iter().any(is_data) {
            statement.pasted_samples.retain(is_data);
        }
        statement.make_plain();
        statement
    }

    fn cut(&mut self, lines: &mut Peekable<Lines>) {
        let mut part = Part::Story;
        while let Some(line) = lines.next() {
            let label = regex!(r"^\s*(?:```|~~~)(in|out)put([0-9]*)").captures(line);
            if let Some(label) = label {
                let side = if &label[1] == "in" { Part::SampleInput } else { Part::SampleOutput };
                self.add_excerpt(side, label[2].parse().ok(), fenced(line, lines));
                part = Part::Examples;
            } else if let Some(heading) = Heading::of(line) {
                part = self.open(&heading, part, line, lines);
            } else {
                if part != Part::Story && PHRASES.has("before-subtasks", line) {
                    part = Part::Subtasks;
                } else if part != Part::Story && PHRASES.has("footer", line.trim()) {
                    part = Part::Other;
                }
                self.add_line(part, line);
            }
        }
    }

    /// Takes what a heading brings with it, and gives the part that the next line belongs to.
    fn open(
        &mut self,
        heading: &Heading,
        present: Part,
        line: &str,
        lines: &mut Peekable<Lines>,
    ) -> Part {
        let is_second_input = heading.part == Part::Input && !self.output.trim().is_empty();
        let heads_sample = heading.is_one_word
            && (present == Part::Examples
                || heading.style.has_copy_button
                || (heading.number.is_some() && line.contains('#') && !line.starts_with('#'))
                || (is_second_input && !self.input.trim().is_empty()));
        let part = match heading.part {
            Part::Input if heads_sample => Part::SampleInput,
            Part::Output if heads_sample => Part::SampleOutput,
            // This one heads a column of the table of subtasks.
            Part::Constraints if present == Part::Subtasks && !heading.style.is_markdown => present,
            part => part,
        };
        // Above a page's first heading are its menus and its limits.
        if (present, part) == (Part::Story, Part::Story)
            && self.story.lines().any(|it| PHRASES.has("above-labels", it))
        {
            self.story.clear();
        }
        let indent = &line[..line.len() - line.trim_start().len()];
        match part {
            Part::SampleInput | Part::SampleOutput => {
                let excerpt = excerpt(heading, part == Part::SampleInput, indent, lines);
                self.add_excerpt(part, heading.number, excerpt);
            }
            Part::SampleInputAndOutput => {
                let mut input = excerpt(heading, false, indent, lines);
                let is_table = input.frame != Frame::Fence;
                input.frame = if is_table { Frame::Table } else { Frame::Fence };
                self.add_excerpt(Part::SampleInput, heading.number, input);
                if !is_table {
                    let output = excerpt(heading, false, indent, lines);
                    self.add_excerpt(Part::SampleOutput, heading.number, output);
                }
            }
            Part::Dialogue => {
                let goes_on = |line: &&str| {
                    let ends = |it: Heading| it.style.is_markdown || it.part == Part::Dialogue;
                    !Heading::of(line).is_some_and(ends) && !PHRASES.has("footer", line.trim())
                };
                let shown = std::iter::from_fn(|| lines.next_if(goes_on));
                self.dialogues.push(shown.map(|line| format!("{line}\n")).collect());
            }
            _ => return part,
        }
        Part::Examples
    }

    /// An output goes with the input of its number. A further block of that number is a figure.
    fn add_excerpt(&mut self, side: Part, number: Option<usize>, excerpt: Excerpt) {
        let samples = &mut self.pasted_samples;
        if side == Part::SampleInput {
            // An input that got no output before its number came again was a figure too.
            samples.retain(|it| number.is_none() || it.number != number || it.output.is_some());
            if samples.len() < MOST_SAMPLES {
                samples.push(PastedSample { number, input: excerpt, output: None });
            }
            return;
        }
        let explanation = (excerpt.frame != Frame::Fence).then(|| excerpt.lines.join("\n"));
        let is_open = |it: &PastedSample| it.output.is_none();
        let of_number = samples.iter().rposition(|it| is_open(it) && it.number == number);
        let is_repeated = number.is_some() && samples.iter().any(|it| it.number == number);
        let first_open = samples.iter().position(is_open).filter(|_| !is_repeated);
        if let Some(at) = of_number.filter(|_| number.is_some()).or(first_open) {
            samples[at].output = Some(excerpt);
        }
        explanation.iter().for_each(|text| self.add_line(Part::Notes, text));
    }

    fn add_line(&mut self, part: Part, line: &str) {
        let (section, most) = match part {
            Part::Story => (&mut self.story, MOST_STORY_BYTES),
            Part::Input => (&mut self.input, MOST_INPUT_BYTES),
            Part::Constraints => (&mut self.constraints, MOST_INPUT_BYTES),
            Part::Subtasks => (&mut self.subtasks, MOST_INPUT_BYTES),
            Part::Output => (&mut self.output, MOST_STORY_BYTES),
            Part::Notes | Part::Examples => (&mut self.notes, MOST_STORY_BYTES),
            _ => return,
        };
        if section.len() + line.len() <= most {
            *section += &format!("{line}\n");
        } else if !matches!(part, Part::Subtasks | Part::Notes | Part::Examples)
            && self.doubts.is_empty()
        {
            self.doubts.push(format!("a section was read only up to {most} bytes"));
        }
    }

    fn make_plain(&mut self) {
        self.story_and_output = format!("{}\n{}", self.story, self.output);
        // What has no headings at all is most likely just the part about the input.
        if self.input.trim().is_empty() && self.output.trim().is_empty() {
            let story = std::mem::take(&mut self.story);
            story.lines().for_each(|line| self.add_line(Part::Input, line));
        }
        // Some archives repeat the other sections at the end of the story.
        let repeated: BTreeSet<&str> = self.input.lines().chain(self.output.lines()).collect();
        let own = self.story.lines().filter(|line| line.len() < 20 || !repeated.contains(line));
        self.story = own.map(|line| format!("{line}\n")).collect();
        let Self { input, story, constraints, output, notes, .. } = self;
        drop_translations(input, story, [constraints, output, notes]);
        self.repair();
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

    /// Gives the sections their plain spelling, and each sentence the section that it belongs in.
    fn repair(&mut self) {
        let inputs = self.pasted_samples.iter().flat_map(|sample| &sample.input.lines);
        let sampled = Vec::from_iter(inputs.map(String::as_str)).join("\n");
        let Self { story, input, constraints, subtasks, output, notes, doubts, .. } = self;
        let sections = paste::Sections {
            bounding: vec![input, constraints],
            others: vec![story, subtasks, output, notes],
        };
        let (style, guesses) = paste::repair(sections, &sampled);
        self.style = style;
        doubts.extend(guesses);
        let mut scoped = Scoped::default();
        if PHRASES.has("has-constraints-in-notes", &self.text) {
            scoped.take_subtasks(input);
            scoped.take_subtasks(constraints);
            scoped.take_all(notes);
            scoped.take_constraints(subtasks);
        }
        if PHRASES.has("has-bounds-in-story", &self.text) {
            (*story, *input) = (paste::unwrapped(story), paste::unwrapped(input));
            scoped.constraints +=
                &story::bracketed_bounds(story, &(scoped.constraints.clone() + constraints));
        }
        scoped.constraints.lines().for_each(|line| self.add_line(Part::Constraints, line));
        scoped.subtasks.lines().for_each(|line| self.add_line(Part::Subtasks, line));
        let Self { story, input, constraints, subtasks, output, notes, .. } = self;
        let names = ["story", "input", "constraints", "subtasks", "output", "notes"];
        for (section, name) in
            [story, input, constraints, subtasks, output, notes].iter().zip(names)
        {
            trace!("section {name}: {}", Vec::from_iter(section.split_whitespace()).join(" "));
        }
    }

    /// A sentence as the statement has it, for the user to find there.
    pub fn as_written<'a>(&'a self, sentence: &'a str) -> &'a str {
        self.originals.get(sentence).map_or(sentence, String::as_str)
    }
}

/// The line above the limits that is numbered as a problem is, or else the first.
fn title(text: &str) -> Option<String> {
    let lines = text.lines().map(|line| line.trim_start_matches('#').trim());
    let lines: Vec<&str> = lines.filter(|line| !line.is_empty()).collect();
    let limits = lines.iter().position(|line| PHRASES.has("limits-line", line));
    let mut above = lines[..limits.unwrap_or(0)].iter().rev();
    let numbered = above.find_map(|line| PHRASES.find("numbered-title", line));
    let first = lines.first().filter(|line| limits != Some(0) && Heading::of(line).is_none());
    let title = numbered.map(|found| found[1].to_owned()).or(first.map(|&it| it.to_owned()))?;
    let is_title = title.chars().count() <= 60
        && title.contains(char::is_alphanumeric)
        && !title.contains([':', '$', '\t'])
        && !title.ends_with('.')
        && !title.starts_with("- ");
    is_title.then_some(title)
}

/// The rest of the code block that `opening` starts.
fn fenced(opening: &str, lines: &mut Peekable<Lines>) -> Excerpt {
    let (indent, fence) = opening.split_at(opening.len() - opening.trim_start().len());
    let inside = lines.by_ref().take_while(|line| !line.trim_start().starts_with(&fence[..3]));
    let lines = inside.map(|line| line.strip_prefix(indent).unwrap_or(line).to_owned()).collect();
    Excerpt { lines, frame: Frame::Fence }
}

/// What stands under the heading of a sample's input or output.
fn excerpt(
    heading: &Heading,
    is_input: bool,
    indent: &str,
    lines: &mut Peekable<Lines>,
) -> Excerpt {
    let mut shown: Vec<&str> = Vec::new();
    while let Some(line) = lines.next_if(|line| line.trim().is_empty() || is_copy_button(line)) {
        shown.push(line);
    }
    // Blank lines above the button belong to the heading.
    shown.drain(..shown.iter().rposition(|line| is_copy_button(line)).map_or(0, |at| at + 1));
    let is_fence = |line: &&str| regex!(r"^\s*(```[^`]*|~~~[a-z]+[0-9]*\s*)$").is_match(line);
    let opens_block = |line: &&str| is_fence(line) || (heading.style.is_markdown && *line == "~~~");
    if let Some(opening) = lines.next_if(opens_block) {
        return fenced(opening, lines);
    }
    let goes_on = |line: &&str| {
        !Heading::of(line).is_some_and(|next| next.ends_sample(heading, is_input))
            && !is_fence(line)
            && (is_input || !PHRASES.has("footer", line.trim()))
    };
    shown.extend(std::iter::from_fn(|| lines.next_if(goes_on)));
    // Markdown's other kind of code block is indented.
    let first = shown.iter().find(|line| !line.trim().is_empty());
    let is_indented = heading.style.is_markdown && first.is_some_and(|it| it.starts_with("    "));
    let indent = if is_indented { "    " } else { indent };
    let lines = shown.iter().map(|line| line.strip_prefix(indent).unwrap_or(line).to_owned());
    Excerpt { lines: lines.collect(), frame: Frame::NextHeading }
}

/// The sentences of a section, each on one line. An item of a list is one too.
pub fn sentences(section: &str) -> Vec<String> {
    let ended = PHRASES.replaced("sentence-break", section, |it| format!("{}\n{}", &it[1], &it[2]));
    let ended = PHRASES.replaced("abbreviation", &ended, |it| format!("{} ", &it[1]));
    // Prose that is wrapped goes on with a small letter.
    let unwrapped = regex!(r"([a-z,]) ?\n ?([a-z]{2})").replace_all(&ended, "$1 $2");
    let bare = |line: &str| regex!(r"^[>\s]*(?:[-*•] +)?").replace(line, "").trim().to_owned();
    let is_sentence = |it: &String| it.contains(char::is_alphanumeric) && !it.starts_with("```");
    unwrapped.lines().map(bare).filter(is_sentence).collect()
}
