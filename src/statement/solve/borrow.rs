//! A bound that names no value, such as "all coordinates are at most 100", may be about more lines
//! than the one that it follows.

use super::choice::{Choice, Suggested};
use crate::statement::facts::read_sentence;
use crate::statement::facts::{Fact, Reading, mentions};
use crate::statement::formula::Term;
use crate::statement::lang::PHRASES;
use crate::statement::layout::Topic;
use crate::statement::layout::{Field, Fields, Sentence, topic};

/// For a value that has no bounds, the facts of each such sentence that may be about it too. They
/// are a guess if the value may be the number of a vertex or the like, and the sentence is not of those.
pub fn candidates(
    field: &Field,
    fields: &Fields,
    sentences: &[Sentence],
    readings: &[Reading],
) -> Vec<Suggested> {
    let is_alike = |name: &String| {
        fields.get(name).is_some_and(|other| {
            // Of "the red, green and blue costs", only the last is seen to be a cost.
            let may_lend = other.line != field.line
                || (field.is_unnamed && !field.is_label && fields.bounding_count(field).is_none());
            other.is_text == field.is_text
                && !other.is_count
                && may_lend
                && other.name != field.name
        })
    };
    let own = || field.name.clone();
    let copy = |fact: &Fact| match fact {
        Fact::Letters(name, class) if is_alike(name) => Some(Fact::Letters(own(), class.clone())),
        _ => {
            let (_, side, term) = fact.as_bound().filter(|bound| is_alike(bound.0))?;
            Some(Fact::LooseBound(own(), side, term.clone()))
        }
    };
    let may_be_about_it = |sentence: &Sentence| {
        let topics = sentence.topics.iter().filter(|topic| topic.names.contains(&field.name));
        let nouns: Vec<&(usize, String)> = topics.flat_map(|topic| &topic.nouns).collect();
        let text = PHRASES.without("assuring", sentence.text);
        let clauses = PHRASES.replaced("clause-end", text.trim(), |_| "\n".to_owned());
        let subject = Vec::from_iter(clauses.lines().flat_map(topic::from_the_head));
        let shares_a_noun = nouns.iter().any(|(_, noun)| subject.contains(noun));
        let mut earlier = sentence.topics.iter().flat_map(|topic| &topic.nouns);
        let is_of_any_text = field.is_text
            && mentions(sentence.text, fields).is_empty()
            && !PHRASES.has("conditional", sentence.text)
            && !earlier.any(|(place, noun)| *place < sentence.place && subject.contains(noun));
        let is_of_all = (is_of_any_text || PHRASES.has("of-all-lines", &clauses))
            && nouns.iter().all(|&&(place, _)| place <= sentence.place);
        let is_of_labels = subject.first().is_some_and(|head| PHRASES.has("label", head));
        let mut named = mentions(sentence.text, fields).into_iter().flat_map(|it| it.fields);
        let names_values = named.any(|it| !it.is_count && !it.is_unnamed && it.is_list());
        let is_called_so = !field.is_label
            && nouns
                .iter()
                .any(|(place, noun)| subject.first() == Some(noun) && *place < sentence.place);
        let may_be = (shares_a_noun || is_of_all)
            && (is_of_labels || fields.bounding_count(field).is_none());
        (!sentence.opens_line && !names_values && (is_called_so || may_be))
            .then_some(is_of_labels || !field.is_label)
    };
    let lent = |(sentence, reading): (&Sentence, &Reading)| {
        let facts = Vec::from_iter(reading.facts.iter().filter_map(copy));
        (!facts.is_empty() && !field.is_count).then_some(())?;
        Some(Suggested { facts, is_said: may_be_about_it(sentence)? })
    };
    sentences.iter().zip(readings).filter_map(lent).collect()
}

/// A bound that found no subject, read as one of a line that is still `open`. It takes there being
/// only one such line that the samples allow, or only one that the sentence has a noun of. Also
/// gives whether that is all that the sentence says.
pub fn by_elimination(
    sentence: &Sentence,
    all: &[Sentence],
    choice: &Choice,
    open: &[String],
) -> Option<(Suggested, bool)> {
    let fields = choice.fields;
    let in_words = |found: &regex::Captures| match mentions(&found[2], fields).is_empty() {
        true => format!("between {} and {} ", &found[1], &found[3]),
        false => found[0].to_owned(),
    };
    let text = &PHRASES.replaced("bounded-words", sentence.text, in_words);
    let nouns = topic::nouns(sentence.text);
    let read = |line: &[Field]| {
        let names =
            Vec::from_iter(line.iter().map(|it| it.name.clone()).filter(|it| open.contains(it)));
        let first = names.first()?.clone();
        let own = nouns.iter().cloned().chain(topic::nouns(text)).map(|noun| (0, noun)).collect();
        let topics = &[Topic {
            roles: vec![Default::default(); names.len()],
            names,
            nouns: own,
            ..Topic::default()
        }];
        let turns = vec![(0, &topics[0])];
        let reading =
            read_sentence(&Sentence { turns, ..Sentence::outside_input(text, topics) }, fields);
        let is_wanted = |fact: &Fact| match fact {
            Fact::Letters(name, _) => !choice.has_letters(name),
            _ => fact
                .as_bound()
                .is_some_and(|(name, side, _)| open.contains(name) && !choice.bounds(name, side)),
        };
        let (facts, others): (Vec<Fact>, Vec<Fact>) =
            reading.facts.into_iter().partition(is_wanted);
        let is_own =
            |fact: &Fact| fact.names().iter().all(|it| topics[0].names.iter().any(|own| own == it));
        (!facts.is_empty() && facts.iter().all(is_own) && !reading.is_conditional).then_some(())?;
        choice.check(&facts).ok()?;
        let mut about =
            all.iter().filter(|it| it.place < sentence.place && it.topic().contains(&&*first));
        let is_said = nouns.is_empty()
            || about.any(|it| nouns.iter().any(|noun| it.text.to_lowercase().contains(noun)));
        let is_whole = reading.is_whole && others.iter().all(|it| choice.facts.contains(it));
        Some((Suggested { facts, is_said: is_said && reading.assumed.is_empty() }, is_whole))
    };
    let mut readings = Vec::from_iter(fields.0.chunk_by(|a, b| a.line == b.line).filter_map(read));
    if readings.len() > 1 {
        readings.retain(|(it, _)| it.is_said);
    }
    readings.pop().filter(|_| readings.is_empty())
}

/// For a line that is "in the same format", the ranges of the latest line before it that is alike.
pub fn of_same_format(sentence: &Sentence, facts: &[Fact], fields: &Fields) -> Vec<Fact> {
    let lines = Vec::from_iter(fields.0.chunk_by(|a, b| a.line == b.line));
    let has_facts = |line: &[Field]| {
        line.iter().any(|it| facts.iter().any(|fact| fact.names().contains(&&*it.name)))
    };
    let mut copies = Vec::new();
    for (at, own) in
        lines.iter().enumerate().filter(|(_, line)| sentence.topic().contains(&&*line[0].name))
    {
        let shape =
            |line: &[Field]| Vec::from_iter(line.iter().map(|it| (it.is_array, it.is_text)));
        let model = lines[..at].iter().rfind(|line| shape(line) == shape(own) && has_facts(line));
        let Some(model) = model.filter(|_| !has_facts(own)) else { continue };
        let counterpart =
            |name: &str| model.iter().position(|it| it.name == name).map(|at| own[at].name.clone());
        let renamed = |name: &str, script: &str| {
            Term::Name(counterpart(name).unwrap_or(name.to_owned()), script.to_owned())
        };
        for fact in
            facts.iter().filter(|fact| fact.names().into_iter().any(|it| counterpart(it).is_some()))
        {
            copies.push(match fact {
                Fact::Bound(name, side, term) | Fact::LooseBound(name, side, term) => {
                    counterpart(name).map(|own| Fact::LooseBound(own, *side, term.mapped(&renamed)))
                }
                Fact::Letters(name, class) => {
                    counterpart(name).map(|own| Fact::Letters(own, class.clone()))
                }
                Fact::Choices(name, words) => {
                    counterpart(name).map(|own| Fact::Choices(own, words.clone()))
                }
                // With only some of the model's facts, the line would look complete and not be.
                _ => None,
            });
        }
    }
    copies.into_iter().collect::<Option<_>>().unwrap_or_default()
}
