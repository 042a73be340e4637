//! Puts an output format together, and keeps account of all that did not go into it.

use log::trace;

use super::cases::Cases;
use super::frame::Frame;
use super::layout::OutputLayout;
use super::lines::{Best, OutputLines};
use super::prose::Prose;
use super::textbook::{self, Task};
use super::wording;
use crate::format::Format;
use crate::input::output::Leniency;
use crate::statement::document::{Sample, Statement};
use crate::statement::lang::PHRASES;
use crate::statement::layout::{Fields, limited};
use crate::statement::solve::{Inferred, LONGEST_COMMENT};
use crate::text::clip;

/// More comments than this would only copy the statement.
const MOST_UNREAD: usize = 6;

pub struct InferredOutput {
    pub format: String,
    /// What the statement may ask that the format does not.
    pub unread: Vec<String>,
    /// The kind of witness that its guessed rules are for.
    pub guessed: Option<&'static str>,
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
        && (cases.count.is_none() || cases.fields.iter().any(|it| it.is_in_rows()));
    if prose.refusal.is_some()
        && (has_queries || (prose.may_refuse_a_value && !cases.show_refusal()))
    {
        return None;
    }
    // Some sample must show a witness, or nothing tells what its lines are.
    cases.openings().iter().any(|lines| lines.len() > 1).then_some(())?;
    let input = Format::parse("input.format", inferred.format.as_bytes()).ok()?;
    let leniency = Leniency { ignores_case: statement.ignores_case(), tolerance: [0.0; 2] };
    let frame = Frame { prose: &prose, count: cases.count.as_ref(), input, samples, leniency };
    let mut output = OutputLayout::find(&prose, &cases);
    output.iter_mut().for_each(|output| settle_texts(output, statement));
    let (input, is_directed) = (&Fields(cases.fields.clone()), inferred.input.is_directed);
    let whole = output.as_ref().filter(|it| it.is_whole);
    let whole = whole.and_then(|it| OutputLines::whole(&frame, it, statement, is_directed));
    // A guess never takes the place of lines that are sure to check something.
    let has_sure_lines = whole.as_ref().is_some_and(|it| it.is_telling);
    let best = output.as_ref().and_then(|it| Best::of(it, &prose, statement));
    let open_ended = OutputLines::open_ended(&frame, best.as_ref());
    let shared = OutputLines::shared_part(&frame, best.as_ref(), statement);
    let plain = whole.iter().chain(&shared).find(|it| it.is_telling);
    let candidates = whole.iter().chain(open_ended.iter().filter(|_| !has_sure_lines));
    let candidates =
        candidates.filter(|it| !it.unread.is_empty() && frame.around(&it.text).is_some());
    let has_plain_lists = cases.show_plain_lists();
    let task = |printed| Task { statement, input, is_directed, has_plain_lists, printed };
    let (candidates, tasks): (Vec<_>, Vec<_>) =
        candidates.filter_map(|it| Some((it, task(it.printed.as_ref()?)))).unzip();
    let with_rules = |at: usize, rules: &str| {
        let lines = &candidates[at].text;
        // Lines that are there only to carry a guess are no surer than it is.
        let marked = plain.is_none().then(|| lines.replacen('\n', "  # guessed: the lines\n", 1));
        frame.around(&format!("{}{rules}", marked.as_ref().unwrap_or(lines)))
    };
    let guess = textbook::guess(&tasks, |at, rules| with_rules(at, rules).is_some());
    let (chosen, text, guessed) = match guess {
        Some(it) => (candidates[it.task], with_rules(it.task, &it.rules)?, Some(it.kind)),
        None => (plain?, frame.around(&plain?.text)?, None),
    };
    // If only one answer is right after all, a format with gaps would hide every difference.
    (chosen.unread.is_empty() || statement.offers_a_choice(samples)).then_some(())?;
    let unread = Vec::from_iter(chosen.unread.iter().take(MOST_UNREAD).cloned());
    let comments = unread.iter().map(|it| format!("# unread: {}\n", clip(it, LONGEST_COMMENT)));
    Some(InferredOutput { format: text + &String::from_iter(comments), unread, guessed })
}

/// Marks the printed values that are text, though the samples may show only digits. A number's
/// range would refuse leading zeros and long values.
fn settle_texts(output: &mut OutputLayout, statement: &Statement) {
    let numbers = limited(&statement.output);
    for at in output.given..output.fields.0.len() {
        let prose = output.prose_of(&output.fields.0[at].name);
        let is_optimum = wording::optimum(output, statement) == Some(&output.fields.0[at].name);
        let field = &mut output.fields.0[at];
        let is_alone =
            !field.is_count && !field.is_array && !is_optimum && !numbers.contains(&field.name);
        let has_digits = PHRASES.has("long-number", &statement.story) && !field.is_in_rows();
        field.is_text |=
            is_alone && !field.is_real() && (PHRASES.has("printed-text", &prose) || has_digits);
        // An empty text has no token.
        let may_be_empty = PHRASES.has("printed-empty", &statement.output)
            || PHRASES.has("of-subsequences", &statement.story);
        output.is_whole &= !(field.is_text && may_be_empty);
    }
}
