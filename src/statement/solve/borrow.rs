//! A bound that names no value, such as "all coordinates are at most 100", may be about more lines
//! than the one that it follows.

use crate::statement::facts::{Fact, Reading, mentions};
use crate::statement::lang::PHRASES;
use crate::statement::layout::{Field, Fields, Sentence, topic};

/// For a value that has no bounds, the facts of each such sentence that may be about it too.
pub fn candidates(
    field: &Field,
    fields: &Fields,
    sentences: &[Sentence],
    readings: &[Reading],
) -> Vec<Vec<Fact>> {
    let is_alike = |name: &String| {
        fields.get(name).is_some_and(|other| {
            other.is_text == field.is_text && !other.is_count && other.line != field.line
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
        let subject = Vec::from_iter(topic::from_the_head(sentence.text));
        let shares_a_noun = nouns.iter().any(|(_, noun)| subject.contains(noun));
        let is_of_all = PHRASES.has("of-all-lines", sentence.text)
            && nouns.iter().all(|&&(place, _)| place <= sentence.place);
        let is_of_labels = subject.first().is_some_and(|head| PHRASES.has("label", head));
        let mut named = mentions(sentence.text, fields).into_iter().flat_map(|it| it.fields);
        let names_values = named.any(|it| !it.is_count && !it.is_unnamed && it.is_list());
        !sentence.opens_line
            && !names_values
            && (shares_a_noun || is_of_all)
            && (is_of_labels || fields.bounding_count(field).is_none())
    };
    let lenders = sentences.iter().zip(readings).filter(|(it, _)| may_be_about_it(it));
    let copies = lenders.map(|(_, reading)| Vec::from_iter(reading.facts.iter().filter_map(copy)));
    copies.filter(|facts| !facts.is_empty() && !field.is_count).collect()
}
