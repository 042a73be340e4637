//! What kind of thing the prose says each value is, whatever the samples make of it.

use super::constraint::Placement;
use super::fact::Fact;
use super::mention::{Mention, mentions};
use crate::statement::lang::PHRASES;
use crate::statement::layout::{Field, Fields, Sentence};

/// Marks the fields as text, labels and so on. A number that is too long for a machine word becomes
/// text, and the facts returned say that it has no leading zero.
pub fn settle_types(fields: &mut Fields, sentences: &[Sentence], invented: &[String]) -> Vec<Fact> {
    let of_topics = |set: &str| -> Vec<String> {
        let marked = sentences.iter().filter(|sentence| PHRASES.has(set, sentence.text));
        marked.flat_map(Sentence::topic).map(str::to_owned).collect()
    };
    let mut named: Vec<String> =
        sentences.iter().flat_map(|it| called_text(it.text, fields)).collect();
    // A "string" may be given as a list of integers.
    let integers = of_topics("of-integers");
    named.retain(|it| !integers.contains(it) || fields.get(it).is_some_and(|it| !it.is_array));
    let is_about_text = |it: &&Sentence| {
        it.topic().len() == 1 && PHRASES.has("text", &PHRASES.without("part-of-text", it.text))
    };
    let unnamed: Vec<&str> =
        sentences.iter().filter(is_about_text).flat_map(Sentence::topic).collect();
    let long: Vec<String> = sentences.iter().flat_map(|it| counted_in_digits(it, fields)).collect();
    let labels = of_topics("label");
    let has_leading_zeros = sentences.iter().any(|it| PHRASES.has("leading-zeros", it.text));
    let may_be_zero = sentences.iter().any(|it| PHRASES.has("may-be-zero", it.text));
    let mut likely = Vec::new();
    for field in &mut fields.0 {
        let name = field.name.clone();
        let is_number =
            |it: &String| it.bytes().all(|c| c.is_ascii_digit()) && !it.starts_with('0');
        let is_only_long = !named.contains(&name)
            && !unnamed.contains(&name.as_str())
            && field.length.is_none()
            && field.seen.tokens.iter().all(is_number);
        field.is_text |= named.contains(&name)
            || (unnamed.contains(&name.as_str())
                && !field.is_count
                && !field.is_array
                && field.seen.tokens.iter().all(|token| token.len() > 1));
        field.is_unnamed = invented.contains(&name);
        field.is_label = labels.contains(&name) && !field.is_count;
        if long.contains(&name) && (!field.is_text || is_only_long) {
            (field.is_text, field.is_numeral) = (true, true);
            let or_zero = if may_be_zero { format!("len({name}) == 1 or ") } else { String::new() };
            let constraint =
                Fact::constraint(format!("{or_zero}{name}[1] != \"0\""), &[name], Placement::Row);
            likely.extend((!has_leading_zeros).then_some(constraint));
        }
    }
    // A value that turned out to be text cannot be another's length or bound.
    let texts: Vec<String> =
        fields.0.iter().filter(|it| it.is_text).map(|it| it.name.clone()).collect();
    for Field { seen, .. } in &mut fields.0 {
        seen.lengths.retain(|name| !texts.contains(name));
        seen.within.retain(|name| !texts.contains(name));
    }
    likely
}

/// The numbers whose size a sentence gives in digits.
fn counted_in_digits(sentence: &Sentence, fields: &Fields) -> Vec<String> {
    let text = PHRASES.without("fraction", sentence.text);
    let Some(found) = PHRASES.matches("in-digits", &text).next() else {
        return Vec::new();
    };
    let named = mentions(&text[..found.start()], fields).pop().map(|mention| mention.fields);
    let of_topic = || sentence.topic().iter().filter_map(|name| fields.get(name)).collect();
    let is_whole_number = |field: &&Field| !field.is_count && !field.is_array && !field.is_real();
    let subjects = named.unwrap_or_else(of_topic).into_iter();
    subjects.filter(is_whole_number).map(|it| it.name.clone()).collect()
}

/// The names that a sentence calls strings, whatever the samples make of them.
fn called_text(text: &str, fields: &Fields) -> Vec<String> {
    let is_called = |mention: &Mention| {
        let before = &text[..mention.span.start];
        (PHRASES.has("before-text", before) && !PHRASES.has("before-length", before))
            || PHRASES.has("after-text", &text[mention.span.end..])
    };
    let called =
        mentions(text, fields).into_iter().filter(is_called).flat_map(|mention| mention.fields);
    called.filter(|field| !field.is_count).map(|field| field.name.clone()).collect()
}
