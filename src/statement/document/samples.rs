//! Makes samples of what stands under their headings: each whole, and without its explanation.

use super::answer_end::{End, Evidence, is_sentence};
use super::sections::{Excerpt, Frame, PastedSample, Sample, Statement};
use crate::statement::lang::PHRASES;
use crate::text::is_blank;

/// A sample whose input has been told from its answer.
struct Halves<'a> {
    input: &'a [String],
    is_input_certain: bool,
    /// The answer, and perhaps more.
    answer: Option<&'a [String]>,
    is_answer_fenced: bool,
    /// Whether the answer starts with a blank line that is not just the paste's spacing.
    starts_blank: bool,
}

/// Tells how many of a sample's lines the input section describes, if they fit it.
type Described<'a> = &'a dyn Fn(&[String]) -> Option<usize>;

impl Statement {
    pub fn cut_samples(&self, described: Described) -> Vec<Sample> {
        let halves: Vec<Halves> =
            self.pasted_samples.iter().map(|it| self.halves(it, described)).collect();
        // What follows a blank line may be the explanation of an empty answer.
        let first_lines =
            halves.iter().filter(|it| !it.starts_blank).filter_map(|it| it.answer?.first());
        let evidence = Evidence::of(self, first_lines);
        let end = |it: &Halves, usual: Option<usize>| match it.answer? {
            lines if it.is_answer_fenced => Some(End::certain(lines.len())),
            lines => Some(evidence.end(lines, it.input, it.starts_blank, usual)),
        };
        let alone: Vec<Option<End>> = halves.iter().map(|it| end(it, None)).collect();
        let sample = |(at, it): (usize, &Halves)| {
            let others = alone.iter().enumerate().filter(|&(other, _)| other != at);
            let mut lengths =
                others.filter_map(|(_, end)| end.filter(|it| it.is_certain).map(|it| it.lines));
            let usual = lengths.next().filter(|&first| lengths.all(|other| other == first));
            let end = end(it, usual);
            let is_first_line_empty = it.starts_blank && evidence.has_blank_lines;
            let answer = it.answer.zip(end).map(|(lines, end)| {
                let text = self.joined(&lines[..end.lines]);
                if is_first_line_empty && !text.is_empty() { format!("\n{text}") } else { text }
            });
            log::trace!("sample {}: {:?} with the answer {answer:?}", at + 1, it.input);
            Sample {
                origin: format!("sample {}", at + 1),
                input: self.joined(it.input),
                output: answer,
                is_input_unconfirmed: !it.is_input_certain,
                is_output_unconfirmed: !it.is_input_certain || end.is_some_and(|it| !it.is_certain),
            }
        };
        halves.iter().enumerate().map(sample).collect()
    }

    fn halves<'a>(&self, sample: &'a PastedSample, described: Described) -> Halves<'a> {
        let PastedSample { input, output, .. } = sample;
        let (spacing, shown) = content(input);
        let answer = output.as_ref().map(content);
        let mut halves = Halves {
            input: shown,
            is_input_certain: true,
            answer: answer.map(|(_, lines)| lines),
            is_answer_fenced: output.as_ref().is_some_and(|it| it.frame == Frame::Fence),
            starts_blank: answer.is_some_and(|(blanks, _)| blanks > spacing),
        };
        match input.frame {
            Frame::Fence => {}
            Frame::NextHeading => halves.input = self.without_remark(shown, described),
            Frame::Table => {
                let End { lines, is_certain } = self.input_end(shown, described);
                (halves.input, halves.is_input_certain) = (&shown[..lines], is_certain);
                halves.answer = Some(&shown[lines + leading_blanks(&shown[lines..])..]);
            }
        }
        halves
    }

    /// An input that is all numbers by the statement does not end in a sentence.
    fn without_remark<'a>(&self, lines: &'a [String], described: Described) -> &'a [String] {
        let remark = lines.iter().position(|line| is_sentence(line)).filter(|&at| at > 0);
        let is_numeric =
            || [&self.input, &self.constraints].iter().all(|it| !PHRASES.has("has-words", it));
        let is_whole = |&at: &usize| {
            let read = described(lines);
            read.is_some_and(|read| read + leading_blanks(&lines[read..]) == at)
        };
        &lines[..remark.filter(|_| is_numeric()).filter(is_whole).unwrap_or(lines.len())]
    }

    /// Where the input ends, when nothing but a table's columns parted it from the output.
    fn input_end(&self, lines: &[String], described: Described) -> End {
        let gap = lines.iter().position(|line| line.trim().is_empty());
        let gap = gap.filter(|_| !PHRASES.has("blank-lines", &self.input));
        let together = gap.unwrap_or(lines.len());
        let described = described(lines).filter(|&read| 0 < read && read < lines.len());
        let cases = lines.first().and_then(|line| line.split(' ').next_back()?.parse().ok());
        match (described, gap) {
            (Some(read), _) if Some(read) == gap || Some(together.abs_diff(read)) == cases => {
                End::certain(read)
            }
            (None, Some(gap)) => End::doubtful(gap),
            _ if self.asks_for_one_line() && together > 1 => {
                End { lines: together - 1, is_certain: gap.is_none() || described.is_some() }
            }
            (Some(read), _) => End::doubtful(read),
            (None, None) => End::doubtful(lines.len().saturating_sub(1).max(1).min(lines.len())),
        }
    }

    /// The lines as a file, without the blanks that copying adds.
    fn joined(&self, lines: &[String]) -> String {
        let may_end_in_space = PHRASES.has("outer-spaces", &self.input);
        let line = |line: &String| {
            let line = line.replace(['\u{200B}', '\u{FEFF}'], "").replace('\u{a0}', " ");
            format!("{}\n", if may_end_in_space { &line } else { line.trim_end_matches(is_blank) })
        };
        let last = lines.iter().rposition(|line| !line.trim_matches(is_blank).is_empty());
        lines[..last.map_or(0, |at| at + 1)].iter().map(line).collect()
    }
}

fn leading_blanks(lines: &[String]) -> usize {
    lines.iter().take_while(|line| line.trim_matches(is_blank).is_empty()).count()
}

/// The number of blank lines that an excerpt starts with, and its lines between the blank ones.
fn content(excerpt: &Excerpt) -> (usize, &[String]) {
    let lines = &excerpt.lines;
    let is_shown = |line: &String| !line.trim_matches(is_blank).is_empty();
    let end = lines.iter().rposition(is_shown).map_or(0, |at| at + 1);
    let blanks = leading_blanks(&lines[..end]);
    (blanks, &lines[blanks..end])
}
