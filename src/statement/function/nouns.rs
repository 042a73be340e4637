//! Tells which argument a Korean noun stands for. Programmers' older statements bound "the number of
//! papers", and only the story says that `citations` has one value for each paper.

use regex::regex;

use super::claim::{Claim, Form};
use super::slots::{Parameter, Scalar, Slots};
use super::spelling::Spelled;
use super::subject::Subject;

/// Each argument with the words that describe it.
pub struct Nouns<'a>(Vec<(&'a Parameter, String)>);

impl<'a> Nouns<'a> {
    /// `phrases` each describe the arguments that they name.
    pub fn new(parameters: &'a [Parameter], phrases: &[String], constraints: &[Spelled]) -> Self {
        let describe = |own: &'a Parameter| {
            let is_about = |it: &&String| it.starts_with(&own.values[0]) && !it.contains('<');
            let telling = constraints.iter().map(|it| &it.text).filter(is_about);
            let telling = telling.filter_map(|it| regex!("며,? ").split(it).next());
            let named = phrases.iter().map(String::as_str).filter(|it| it.contains(&own.values[0]));
            (own, Vec::from_iter(named.chain(telling)).join(" "))
        };
        Self(parameters.iter().map(describe).collect())
    }

    /// The rest of a clause that starts with a noun, and its subject, if only one suits it best.
    /// What is `known` to be bounded is not what a range is about.
    pub fn meant<'c>(&self, clause: &'c str, known: &[Claim]) -> Option<(&'c str, Subject<'a>)> {
        let found = regex!(r"^([가-힣, ]*[가-힣])(?:[은는] (?:총 )?| ?: ?)").captures(clause)?;
        let (phrase, predicate) = (&found[1], &clause[found.get_match().end()..]);
        (!regex!("(?:합|곱|차이?|평균|값의 수)$").is_match(phrase)).then_some(())?;
        let particle = regex!(r"(.)들?의$|(..)들?(?:에서|에|별|당|마다|[이가을를])$");
        let is_general = regex!(
            r"^(?:.|배열|[개갯]수|길이|크기|모든|각각|전체|주어지는|주어진|대해|대한|하는|있는)$"
        );
        let mut stems =
            Vec::from_iter(phrase.split_whitespace().map(|it| particle.replace(it, "$1$2")));
        stems.retain(|it| !is_general.is_match(it));
        let is_range = regex!("이상|이하|미만").is_match(predicate);
        let is_bounded = |subject: &Subject| {
            known.iter().filter(|it| it.form == Form::Formula).any(|it| {
                regex!("<.*[0-9]$").is_match(&it.text)
                    && it.text.split([' ', ',']).any(|word| word == subject.terms[0])
            })
        };
        let is_counted =
            regex!(r"[0-9] ?(?:개|명|편|종류|마리|곡|장) ?(?:이상|이하)").is_match(predicate);
        let is_count = regex!(r" (?:수|[개갯]수)$").is_match(phrase);
        let mut scored = Vec::new();
        for (own, description) in &self.0 {
            let values = Subject::within(own, own.lengths.len());
            let is_of_text = own.scalar == Scalar::Text
                && (phrase.ends_with("길이") || predicate.contains("문자"));
            let subject = match own.lengths.len() {
                _ if is_of_text && own.columns.is_empty() => Some(values),
                // The values of a list may be counts themselves.
                1.. if (is_count || is_counted)
                    && !description.contains(phrase.trim_start_matches("각 ")) =>
                {
                    Subject::within(own, 0).length_of()
                }
                1.. if is_counted && !is_count => Subject::within(own, 0).length_of(),
                _ => Some(values).filter(|it| it.terms.len() == 1),
            };
            let is_described = |stem: &std::borrow::Cow<str>| description.contains(&**stem);
            let score = stems.iter().filter(|it| is_described(it)).count()
                + usize::from(description.contains(phrase));
            let fits = |it: &Subject| {
                stems.last().is_some_and(is_described) && !(is_range && is_bounded(it))
            };
            scored.extend(subject.filter(fits).map(|it| (score, it)));
        }
        if scored.is_empty() && is_range {
            let subject = self.left_over(phrase, is_count || is_counted, known)?;
            return Some((predicate, subject));
        }
        let best = scored.iter().map(|it| it.0).max();
        scored.retain(|it| Some(it.0) == best);
        scored.pop().filter(|_| scored.is_empty()).map(|it| (predicate, it.1))
    }

    /// The only length, or else the only values, that nothing `known` speaks of.
    fn left_over(&self, phrase: &str, is_count: bool, known: &[Claim]) -> Option<Subject<'a>> {
        let formulas = known.iter().filter(|it| it.form == Form::Formula);
        let spoken = Vec::from_iter(formulas.flat_map(|it| Slots::within(&it.text)));
        let is_open = |slot: &String| !spoken.contains(slot);
        let mut open = Vec::new();
        for (own, _) in &self.0 {
            let lengths = own.lengths.iter().enumerate().filter(|it| is_open(it.1));
            open.extend(lengths.map(|(depth, _)| {
                Subject::within(own, 0).length_of().filter(|_| is_count && depth == 0)
            }));
            // A phrase that is about only one column must not bound the others.
            let names_all =
                phrase.split(',').count() == own.values.len() || phrase.ends_with("좌표 값");
            let is_rival = !is_count || own.lengths.is_empty();
            if own.scalar == Scalar::Integer && is_rival && own.values.iter().any(is_open) {
                let values = Subject::within(own, own.lengths.len());
                open.push(Some(values).filter(|_| !is_count && names_all));
            }
        }
        open.pop().filter(|_| open.is_empty())?
    }
}
