//! Puts an output format together, and keeps account of all that did not go into it.

use log::trace;

use super::cases::Cases;
use super::demands::{self, Demand};
use super::prose::Prose;
use super::shape::Shape;
use super::wording;
use crate::format::{Format, OutputFormat};
use crate::input::output::{Finding, Leniency, OutputCheck};
use crate::statement::document::{MOST_SENTENCES, Sample, Statement, sentences};
use crate::statement::emit::FormatText;
use crate::statement::facts::{ConstraintKind, Fact, Placement, listed_facts};
use crate::statement::formula::Term;
use crate::statement::lang::PHRASES;
use crate::statement::layout::{Field, Node, limited};
use crate::statement::solve::{Inferred, LONGEST_COMMENT};
use crate::text::clip;
use crate::value::Side;

/// These stand for no bound at all: on a count or a length, and on any other number.
const LONGEST: i128 = 10i128.pow(7);
const VAST: i128 = 9 * 10i128.pow(18);
/// The letters of any token.
const VISIBLE: &str = "!-~";
/// More comments than this would only copy the statement.
const MOST_UNREAD: usize = 6;

pub struct InferredOutput {
    pub format: String,
    /// What the statement may ask that the format does not.
    pub unread: Vec<String>,
}

/// `None` where the statement does not show enough, or the result refuses a sample's answer.
pub fn infer_output(
    statement: &Statement,
    samples: &[Sample],
    inferred: &Inferred,
) -> Option<InferredOutput> {
    let section = &statement.output;
    // In a language that has no wordings for outputs, a condition would go unnoticed.
    (PHRASES.has("printing", section) && !PHRASES.has("numbered-cases", section)).then_some(())?;
    let prose = Prose::of(section)?;
    trace!("output: refusal {:?}, affirmation {:?}", prose.refusal, prose.affirmation);
    prose.sentences.iter().for_each(|it| trace!("output: {it}"));
    let cases = Cases::of(&inferred.input, &prose, samples)?;
    let has_queries = PHRASES.has("of-queries", section)
        && (cases.count.is_none() || cases.fields.iter().any(Field::is_in_rows));
    if prose.refusal.is_some()
        && (has_queries || (prose.may_refuse_a_value && !cases.show_refusal()))
    {
        return None;
    }
    // The witness may as well go with the refusal, unless a sample shows otherwise.
    cases.openings().iter().any(|lines| lines.len() > 1).then_some(())?;
    let input = Format::parse("input.format", inferred.format.as_bytes()).ok()?;
    let leniency = Leniency { ignores_case: statement.ignores_case(), tolerance: [0.0; 2] };
    let frame = Frame { prose: &prose, count: cases.count.as_ref(), input, samples, leniency };
    let mut shape = Shape::find(&prose, &cases);
    shape.iter_mut().for_each(|shape| settle_texts(shape, statement));
    let whole = shape.as_ref().filter(|it| it.is_whole);
    let whole = whole.and_then(|it| of_whole(&frame, it, statement, inferred.input.is_directed));
    let (text, mut unread) = whole.or_else(|| of_shared_part(&frame, shape.as_ref(), statement))?;
    // If only one answer is right after all, a format with gaps would hide every difference.
    (unread.is_empty() || statement.offers_a_choice(samples)).then_some(())?;
    unread.truncate(MOST_UNREAD);
    let comments = unread.iter().map(|it| format!("# unread: {}\n", clip(it, LONGEST_COMMENT)));
    Some(InferredOutput { format: text + &String::from_iter(comments), unread })
}

/// Digits may be a text, whose leading zeros and length no range allows.
fn settle_texts(shape: &mut Shape, statement: &Statement) {
    let numbers = limited(&statement.output);
    for at in shape.given..shape.fields.0.len() {
        let prose = shape.prose_of(&shape.fields.0[at].name);
        let is_optimum = wording::optimum(shape, statement) == Some(&shape.fields.0[at].name);
        let field = &mut shape.fields.0[at];
        let is_alone =
            !field.is_count && !field.is_array && !is_optimum && !numbers.contains(&field.name);
        let has_digits = PHRASES.has("long-number", &statement.story) && !field.is_in_rows();
        field.is_text |=
            is_alone && !field.is_real() && (PHRASES.has("printed-text", &prose) || has_digits);
        // An empty text has no token.
        shape.is_whole &= !(field.is_text && PHRASES.has("printed-empty", &statement.output));
    }
}

/// What is around the witness, and the samples that the whole must accept.
struct Frame<'a> {
    prose: &'a Prose,
    count: Option<&'a Term>,
    input: Format,
    samples: &'a [Sample],
    leniency: Leniency,
}

impl Frame<'_> {
    /// The format with this witness, if it accepts every sample's answer.
    fn around(&self, witness: &str) -> Option<String> {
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
fn written(nodes: &[Node], shape: &Shape, facts: &[Fact]) -> String {
    let mut all = facts.to_vec();
    for field in &shape.fields.0[shape.given..] {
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
        all.extend(field.is_real().then(|| Fact::Decimals(name(), "real".to_owned())));
    }
    FormatText::write(nodes, &shape.fields, &all).text
}

fn same(name: &str) -> Fact {
    Fact::constraint(format!("same({name})"), &[name], Placement::Row)
}

/// The verdict and the best value, and then anything. Only a single case shows where that ends.
fn of_shared_part(
    frame: &Frame,
    shape: Option<&Shape>,
    statement: &Statement,
) -> Option<(String, Vec<String>)> {
    let best = shape.filter(|_| !frame.prose.has_branches).and_then(|shape| {
        let best = wording::optimum(shape, statement)?;
        Some(written(&shape.layout.nodes[..1], shape, &[same(best)]))
    });
    (frame.count.is_none() && (best.is_some() || frame.prose.refusal.is_some())).then_some(())?;
    // With neither word before it, printing nothing would pass for a solution.
    let fewest = u8::from(
        best.is_none()
            && frame.prose.affirmation.is_none()
            && !PHRASES.has("printed-empty", &statement.output),
    );
    let rest = format!("rest[{fewest}..1e7 until eof] : [{VISIBLE}]{{1,1e7}}");
    let text = frame.around(&(best.unwrap_or_default() + &rest))?;
    let mut unread = frame.prose.sentences.clone();
    unread.retain(|it| !it.starts_with('>'));
    unread.extend(unread.is_empty().then(|| "what the statement asks of a solution".to_owned()));
    Some((text, unread))
}

/// The facts about a witness that have been taken so far. With them every answer is accepted.
struct Witness<'a> {
    frame: &'a Frame<'a>,
    shape: &'a Shape,
    facts: Vec<Fact>,
}

impl Witness<'_> {
    /// Takes all of the facts or none.
    fn take(&mut self, facts: &[Fact]) -> bool {
        let (Shape { layout, fields, .. }, all) = (self.shape, [&self.facts, facts].concat());
        let placed = FormatText::write(&layout.nodes, fields, &all);
        let is_taken = facts.iter().filter_map(Fact::as_constraint).all(|it| placed.states(it))
            && self.frame.around(&written(&layout.nodes, self.shape, &all)).is_some();
        trace!("output: {} [{}]", if is_taken { "taken" } else { "refused" }, listed_facts(facts));
        if is_taken {
            self.facts = all;
        }
        is_taken
    }

    /// Takes what a sentence asks, and gives whether that is all.
    fn take_sentence(&mut self, sentence: &str) -> bool {
        self.take_demands(sentence, demands::in_sentence(sentence, self.shape))
    }

    fn take_demands(&mut self, sentence: &str, demands: Vec<Demand>) -> bool {
        let mut rest = sentence.to_owned();
        for demand in demands {
            if self.take(&demand.facts) {
                rest.replace_range(demand.span.clone(), &" ".repeat(demand.span.len()));
            }
        }
        let printed = || self.shape.fields.0[self.shape.given..].iter().filter(|it| !it.is_count);
        let is_distinct = |it: &Field| {
            let mut others = printed().filter(|other| other.name != it.name).peekable();
            let is_apart = |other: &Field| {
                [wording::apart(it, other), wording::apart(other, it)]
                    .iter()
                    .any(|it| self.facts.contains(it))
            };
            self.facts.contains(&Fact::property(ConstraintKind::Distinct, &[&it.name]))
                || (others.peek().is_some() && others.all(is_apart))
        };
        let is_permutation = |it: &Field| {
            let ends = [(Side::Low, Some(Term::Number(1))), (Side::High, it.length.clone())];
            let has = |(side, end): (Side, Option<Term>)| {
                end.is_some_and(|end| self.facts.contains(&Fact::Bound(it.name.clone(), side, end)))
            };
            is_distinct(it) && ends.into_iter().all(has)
        };
        if printed().all(is_distinct) {
            rest = PHRASES.without("printed-distinct", &rest);
        }
        if printed().all(is_permutation) {
            rest = PHRASES.without("printed-permutation", &rest);
        }
        demands::asks_nothing(&rest, self.shape)
    }

    /// Takes what the task asks, and gives the sentences that may ask more. Any sentence may define
    /// what is asked for, so there are none only if the whole story is understood.
    fn take_story(&mut self, statement: &Statement) -> Vec<String> {
        // The story's name for a printed value may be the input's too.
        let has_own_names = self.shape.layout.fit.renamed.is_empty();
        let (mut unread, mut has_task, mut is_in_list) = (Vec::new(), false, false);
        let mut has_more = statement.story.lines().count() > MOST_SENTENCES;
        for line in statement.story.lines().filter(|it| !it.trim().is_empty()).take(MOST_SENTENCES)
        {
            is_in_list &= line.starts_with("- ");
            let own = sentences(line);
            for sentence in &own {
                let is_task = PHRASES.has("task", sentence) && has_own_names;
                let is_stated = if is_in_list {
                    let item = demands::in_item(sentence, self.shape).filter(|_| own.len() == 1);
                    item.is_some_and(|it| self.take_demands(sentence, vec![it]))
                } else if is_task {
                    self.take_sentence(sentence)
                } else {
                    demands::asks_nothing(&PHRASES.without("output-aside", sentence), self.shape)
                        || PHRASES.has("limits-line", sentence)
                        || statement.title.as_deref()
                            == Some(sentence.trim_start_matches(['#', ' ']))
                };
                has_task |= is_task;
                has_more |= !is_stated;
                let may_ask = is_in_list || PHRASES.has("demanding", sentence);
                unread.extend((!is_stated && may_ask).then(|| sentence.clone()));
                // The items under an item that was not understood may hold only sometimes.
                is_in_list = match is_in_list {
                    true => is_stated || !sentence.ends_with(':'),
                    false => is_task && PHRASES.has("before-listed-demands", sentence),
                };
            }
        }
        if unread.is_empty() && (has_more || !has_task || self.facts.is_empty()) {
            unread.push("what the story asks of a solution".to_owned());
        }
        // The task comes last in a story.
        unread.split_off(unread.len().saturating_sub(MOST_UNREAD / 2))
    }
}

/// All the lines, with all that is understood of their values.
fn of_whole(
    frame: &Frame,
    shape: &Shape,
    statement: &Statement,
    is_directed: bool,
) -> Option<(String, Vec<String>)> {
    frame.around(&written(&shape.layout.nodes, shape, &[]))?;
    let mut witness = Witness { frame, shape, facts: Vec::new() };
    for facts in
        [wording::of_lists(shape, statement, is_directed), wording::of_tuples(shape, statement)]
            .concat()
    {
        witness.take(&facts);
    }
    let mut unread = shape.layout.prose.clone();
    unread.retain(|sentence| !witness.take_sentence(sentence));
    unread.splice(0..0, witness.take_story(statement));
    if let Some(best) = wording::optimum(shape, statement) {
        witness.take(&[same(best)]);
    }
    // A format of mere shape would pass nearly any wrong program.
    (frame.prose.refusal.is_some() || !witness.facts.is_empty()).then_some(())?;
    Some((frame.around(&written(&shape.layout.nodes, shape, &witness.facts))?, unread))
}
