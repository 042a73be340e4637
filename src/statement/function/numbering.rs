//! "The towns are numbered from 1 to n" gives the range of the lists that refer to towns. Programmers'
//! older statements have no other bound for them.

use regex::regex;

use super::slots::{Parameter, Scalar};
use super::spelling::Spelled;
use crate::statement::facts::Fact;
use crate::statement::formula::Term;
use crate::statement::solve::Choice;
use crate::value::Side;

/// `phrases` each describe the arguments that they name.
pub fn take_numbering(
    parameters: &[Parameter],
    sentences: &[&Spelled],
    phrases: &[String],
    choice: &mut Choice,
) {
    let Some((first, last)) = sentences.iter().find_map(|it| range(&it.text, parameters)) else {
        return;
    };
    let open = choice.written().open;
    for own in parameters.iter().filter(|it| it.lengths.len() == 1 && it.scalar == Scalar::Integer)
    {
        let is_told = |words: &regex::Regex| {
            let texts = phrases.iter().chain(sentences.iter().map(|it| &it.text));
            texts.filter(|it| it.contains(&own.values[0])).any(|it| words.is_match(it))
        };
        // A third column is a weight.
        let labels = match &own.values[..] {
            [_] if phrases.iter().any(|it| it.contains(&own.values[0]) && it.contains("번호")) => {
                1
            }
            [_, _] if is_told(regex!("번호|간선|통로|도로|연결|경기|순서")) => 2,
            [_, _, _] if is_told(regex!("간선|통로|도로|연결")) => 2,
            _ => 0,
        };
        let labels = &own.values[..labels];
        if labels.iter().all(|it| open.contains(it) && !choice.bounds(it, Side::High)) {
            let ends = [(Side::Low, Term::Number(first)), (Side::High, last.clone())];
            let bounds = labels.iter().flat_map(|label| {
                ends.clone().map(|(side, end)| Fact::Bound(label.clone(), side, end))
            });
            choice.take(&Vec::from_iter(bounds));
        }
    }
}

/// The first and the last number, if the sentence numbers as many things as an argument says.
fn range(sentence: &str, parameters: &[Parameter]) -> Option<(i128, Term)> {
    let numbered = regex!(
        r"(?-u:\b)([01]) ?번? ?(?:부터|에서|~) ?([V-Z][a-z])( ?- ?1)? ?번? ?까지의? ?(?:[가-힣]+ ){0,2}번호|번호는 ([01])부터 ([V-Z][a-z])( ?- ?1)? ?까지"
    );
    let found = numbered.captures(sentence)?;
    let parts = Vec::from_iter(found.iter().skip(1).flatten().map(|it| it.as_str()));
    let first: i128 = parts[0].parse().ok()?;
    let is_count = parameters.iter().any(|it| it.lengths.is_empty() && it.values[0] == parts[1]);
    let has_all = (parts.len() == 3) == (first == 0);
    (is_count && has_all).then(|| (first, Term::named(parts[1]).plus(first - 1)))
}
