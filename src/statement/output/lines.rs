//! The ways to write a witness: with all its lines, or as a few values and then a list of any length.

use super::frame::{Frame, VISIBLE, written};
use super::layout::OutputLayout;
use super::prose::Prose;
use super::textbook::{Body, Printed, same};
use super::witness::Witness;
use super::wording;
use crate::statement::document::Statement;
use crate::statement::facts::Fact;
use crate::statement::lang::PHRASES;
use crate::statement::layout::Field;

const ANY_NUMBER: &str = "-9e18..9e18";
/// The names of the numbers that may come before a list, such as a cost and a count.
const HEAD: [&str; 2] = ["first", "second"];

pub struct OutputLines {
    pub text: String,
    pub unread: Vec<String>,
    /// Whether it checks more than the layout, which nearly any wrong program keeps.
    pub is_telling: bool,
    /// `None` if the lines are like no textbook witness.
    pub printed: Option<Printed>,
}

impl OutputLines {
    /// All the lines, with all that is understood of their values.
    pub fn whole(
        frame: &Frame,
        output: &OutputLayout,
        statement: &Statement,
        is_directed: bool,
    ) -> Option<Self> {
        frame.around(&written(&output.layout.nodes, output, &[]))?;
        let mut witness = Witness { frame, output, facts: Vec::new() };
        let of_lists = wording::of_lists(output, statement, is_directed);
        for facts in [of_lists, wording::of_tuples(output, statement)].concat() {
            witness.take(&facts);
        }
        let mut unread = output.layout.prose.clone();
        unread.retain(|sentence| !witness.take_sentence(sentence));
        unread.splice(0..0, witness.take_story(statement));
        if let Some(best) = wording::optimum(output, statement) {
            witness.take(&[same(best)]);
        }
        Some(Self {
            text: written(&output.layout.nodes, output, &witness.facts),
            unread,
            is_telling: frame.prose.refusal.is_some() || !witness.facts.is_empty(),
            printed: printed(&output.fields.0[output.given..], witness.facts),
        })
    }

    /// Checks only the refusal or the affirmation, and the best value. Any tokens may follow, so it
    /// needs an input of one case: with several, nothing would show where a case ends.
    pub fn shared_part(frame: &Frame, best: Option<&Best>, statement: &Statement) -> Option<Self> {
        let prose = frame.prose;
        (frame.count.is_none() && (best.is_some() || prose.refusal.is_some())).then_some(())?;
        // With neither word before it, printing nothing would pass for a solution.
        let fewest = u8::from(
            best.is_none()
                && prose.affirmation.is_none()
                && !PHRASES.has("printed-empty", &statement.output),
        );
        let first = best.map_or("", |it| &it.line);
        let text = format!("{first}rest[{fewest}..1e7 until eof] : [{VISIBLE}]{{1,1e7}}\n");
        Some(Self { text, unread: all_unread(prose), is_telling: true, printed: None })
    }

    /// Each way to read a single case as a few numbers and a list, for a guess to choose from.
    pub fn open_ended(frame: &Frame, best: Option<&Best>) -> Vec<Self> {
        let prose = frame.prose;
        // Another branch may print a word, or fewer values.
        let may_have_words =
            prose.has_branches && prose.sentences.iter().any(|it| PHRASES.has("quoted-word", it));
        if frame.count.is_some() || may_have_words {
            return Vec::new();
        }
        let most = if prose.has_branches { 0 } else { HEAD.len() - usize::from(best.is_some()) };
        let rows = "0..1e7 until eof";
        let mut candidates = Vec::new();
        for numbers in (0..=most).map(|count| &HEAD[..count]) {
            let numbers =
                numbers.iter().map(|&it| (it.to_owned(), format!("{it} : {ANY_NUMBER}\n")));
            let first = best.map(|it| (it.name.clone(), it.line.clone()));
            let (head, lines): (Vec<_>, String) = first.into_iter().chain(numbers).unzip();
            let pair = ["one", "other"].map(str::to_owned);
            for (body, list) in [
                (Body::Tokens("rest".to_owned()), format!("rest[{rows}] : [{VISIBLE}]{{1,1e7}}")),
                (Body::Numbers("list".to_owned()), format!("list[{rows}] : {ANY_NUMBER}")),
                (Body::Pairs(pair), format!("repeat {rows}\n  one other : {ANY_NUMBER}")),
            ] {
                let facts = best.iter().map(|it| same(&it.name)).collect();
                candidates.push(Self {
                    text: format!("{lines}{list}\n"),
                    unread: all_unread(prose),
                    is_telling: false,
                    printed: Some(Printed { head: head.clone(), body, length: None, facts }),
                });
            }
        }
        candidates
    }
}

/// The best value that a witness starts with, and its line of the format.
pub struct Best {
    name: String,
    line: String,
}

impl Best {
    pub fn of(output: &OutputLayout, prose: &Prose, statement: &Statement) -> Option<Self> {
        let name = wording::optimum(output, statement).filter(|_| !prose.has_branches)?;
        let line = written(&output.layout.nodes[..1], output, &[same(name)]);
        Some(Self { name: name.to_owned(), line })
    }
}

fn all_unread(prose: &Prose) -> Vec<String> {
    let mut unread = prose.sentences.clone();
    unread.retain(|it| !it.starts_with('>'));
    unread.extend(unread.is_empty().then(|| "what the statement asks of a solution".to_owned()));
    unread
}

fn printed(fields: &[Field], facts: Vec<Fact>) -> Option<Printed> {
    let is_number = |it: &&Field| it.is_single() && !it.is_text;
    let head = Vec::from_iter(fields.iter().take_while(is_number).map(|it| it.name.clone()));
    let is_column = |it: &Field| it.is_array != it.is_in_rows() && !it.is_text;
    let body = match &fields[head.len()..] {
        [] => Body::Nothing,
        [text] if text.is_single() => Body::Text(text.name.clone()),
        [list] if is_column(list) => Body::Numbers(list.name.clone()),
        [one, other] if [one, other].iter().all(|it| is_column(it) && !it.is_array) => {
            Body::Pairs([one, other].map(|it| it.name.clone()))
        }
        _ => return None,
    };
    let last = fields.last()?;
    let length = last.length.as_ref().or(last.rows.as_ref().filter(|_| last.is_in_rows()));
    Some(Printed { head, body, length: length.map(ToString::to_string), facts })
}
