//! Writes the lines of a witness, and tries them on the samples' answers.

use log::trace;

use super::layout::OutputLayout;
use super::prose::Prose;
use crate::format::{Format, OutputFormat};
use crate::input::output::{Finding, Leniency, OutputCheck};
use crate::statement::document::Sample;
use crate::statement::emit::FormatText;
use crate::statement::facts::{Decimals, Fact};
use crate::statement::formula::Term;
use crate::statement::layout::{Field, Node};
use crate::value::Side;

/// These stand for no bound at all: on a count or a length, and on any other number.
const LONGEST: i128 = 10i128.pow(7);
const VAST: i128 = 9 * 10i128.pow(18);
/// The letters of any token.
pub const VISIBLE: &str = "!-~";

/// What is around the witness, and the samples that the whole must accept.
pub struct Frame<'a> {
    pub prose: &'a Prose,
    pub count: Option<&'a Term>,
    pub input: Format,
    pub samples: &'a [Sample],
    pub leniency: Leniency,
}

impl Frame<'_> {
    /// The format with this witness, if it accepts every sample's answer.
    pub fn around(&self, witness: &str) -> Option<String> {
        let refusal = self.prose.refusal.iter().map(|word| format!("none {word:?}"));
        let affirmation = self.prose.affirmation.iter().map(|word| format!("{word:?}"));
        let lines = refusal.chain(affirmation).chain(witness.lines().map(str::to_owned));
        let (head, indent) =
            self.count.map_or((String::new(), ""), |it| (format!("each {it}\n"), "  "));
        let text = head + &String::from_iter(lines.map(|line| format!("{indent}{line}\n")));
        let format = OutputFormat::parse(&self.input, "output.format", text.as_bytes());
        let format = format.inspect_err(|error| trace!("output: {error}")).ok()?;
        let accepts = |sample: &Sample| {
            let check = OutputCheck::new(&format, self.leniency, sample.input.as_bytes());
            let found = sample.output.as_ref().map(|it| check.judge(None, it.as_bytes()));
            found.is_none_or(|it| it == Ok(Finding::Right))
        };
        self.samples.iter().all(accepts).then_some(text)
    }
}

/// The lines of a witness, with the widest domain wherever no fact gives one.
pub fn written(nodes: &[Node], output: &OutputLayout, facts: &[Fact]) -> String {
    let mut all = facts.to_vec();
    for field in &output.fields.0[output.given..] {
        let name = || field.name.clone();
        let ends = match field {
            Field { is_text: true, .. } => [1, LONGEST],
            Field { is_count: true, .. } => [0, LONGEST],
            _ => [-VAST, VAST],
        };
        let ends = Side::BOTH.into_iter().zip(ends);
        all.extend(ends.map(|(side, end)| Fact::LooseBound(name(), side, Term::Number(end))));
        let has_letters = facts.iter().any(|fact| fact.is_letters_of(&field.name));
        all.extend(
            (field.is_text && !has_letters).then(|| Fact::Letters(name(), VISIBLE.to_owned())),
        );
        all.extend(field.is_real().then(|| Fact::Decimals(name(), Decimals::Any)));
    }
    FormatText::write(nodes, &output.fields, &all).text
}
