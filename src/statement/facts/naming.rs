//! Puts names in the place of the noun phrases by which a sentence calls values, so that "the start
//! is before the end" reads as "a is before b".

use regex::{Captures, regex};

use crate::statement::lang::PHRASES;
use crate::statement::layout::gloss::{self, Gloss, Phrase};
use crate::statement::layout::{Field, Fields, Sentence};

/// The values that one phrase calls.
struct Called<'a> {
    fields: Vec<&'a Field>,
    /// Whether they are two of a kind, and not the parts of one thing.
    is_pair: bool,
}

struct Namer<'a> {
    sentence: &'a Sentence<'a>,
    fields: &'a Fields,
}

/// `None` if the text has no such phrase.
pub fn with_names(text: &str, sentence: &Sentence, fields: &Fields) -> Option<String> {
    let namer = Namer { sentence, fields };
    let apart = |found: &Captures| namer.told_apart(found).unwrap_or(found[0].to_owned());
    let stated = PHRASES.replaced("no-two-alike", text, apart);
    let (mut named, mut done) = (String::new(), 0);
    for end in PHRASES.captures("after-phrase", &stated).filter_map(|it| it.name("end")) {
        let Some(before) = stated.get(done..end.start()) else { continue };
        let start = PHRASES.matches("before-phrase", before).map(|it| it.end()).max().unwrap_or(0);
        let is_compared = PHRASES.has("than", end.as_str());
        if let Some(names) = namer.names(&before[start..], is_compared) {
            // After a comma, the names would join a chain of comparisons.
            let kept = regex!(r"(<[^<]*[0-9A-Za-z)|]), ?$").replace(&before[..start], "$1; ");
            named.extend([&*kept, &names, end.as_str()]);
            done = end.end();
        }
    }
    Some(named + &stated[done..]).filter(|named| named != text)
}

impl<'a> Namer<'a> {
    /// A phrase, or a list of them, in names.
    fn names(&self, text: &str, is_compared: bool) -> Option<String> {
        if let Some(all) = self.all_called(text) {
            let written = |it: &Called| {
                let names = Vec::from_iter(it.fields.iter().map(|field| &*field.name)).join(", ");
                if it.fields.len() > 1 && !it.is_pair && all.len() == 1 {
                    format!("({names})")
                } else {
                    names
                }
            };
            let is_single = all.len() == 1 && all[0].fields.len() == 1;
            return (is_single || !is_compared)
                .then(|| Vec::from_iter(all.iter().map(written)).join(", "));
        }
        let measure = PHRASES.matches("of-a-phrase", text).next()?;
        let (owner, is_length) =
            (&text[..measure.start()], PHRASES.has("length", measure.as_str()));
        let all = Vec::from_iter(self.all_called(owner)?.into_iter().flat_map(|it| it.fields));
        all.iter().all(|it| it.is_text == is_length).then_some(())?;
        let names = Vec::from_iter(all.iter().map(|it| &*it.name)).join(", ");
        match is_compared {
            true => (is_length && all.len() == 1).then(|| format!("|{names}|")),
            false => Some(names + measure.as_str()),
        }
    }

    fn all_called(&self, text: &str) -> Option<Vec<Called<'a>>> {
        if let Some(found) = PHRASES.find("counting", text) {
            let rest = &text[found.get_match().end()..];
            return self
                .all_called(rest)
                .or_else(|| Some(vec![self.counted_by(&found["count"], rest)?]));
        }
        (!text.contains(|c: char| c.is_ascii_alphanumeric()) && !PHRASES.has("pointing", text))
            .then_some(())?;
        let phrases =
            gloss::listed(text).iter().map(|it| Phrase::of(it)).collect::<Option<Vec<_>>>()?;
        let (last, is_of_all) = (phrases.last()?, PHRASES.has("of-all-lines", text));
        // "The width and the height of the board" may leave a noun to the end.
        let called = |phrase: &Phrase| {
            let modifiers = [&phrase.modifiers[..], std::slice::from_ref(&phrase.head)].concat();
            let completed = Phrase { modifiers, head: last.head.clone() };
            self.called(phrase, is_of_all)
                .or_else(|| self.called(&completed, is_of_all).filter(|_| phrase != last))
        };
        phrases.iter().map(called).collect()
    }

    fn called(&self, phrase: &Phrase, is_of_all: bool) -> Option<Called<'a>> {
        let is_part = |it: &Field| it.has_spaces && PHRASES.is("word-noun", &phrase.head);
        (!self.fields.0.iter().any(is_part)).then_some(())?;
        let mut likely: Vec<((bool, usize), &Field, &Gloss)> = Vec::new();
        for topic in self.sentence.topics {
            let is_earlier = topic.nouns.iter().any(|(place, _)| *place <= self.sentence.place);
            for (name, glosses) in topic.names.iter().zip(&topic.glosses) {
                let rated = |gloss: &'a Gloss| {
                    Some((
                        (is_earlier, phrase.likeness(&gloss.phrase, &topic.prose)?),
                        self.fields.get(name)?,
                        gloss,
                    ))
                };
                likely.extend(
                    glosses.iter().filter_map(rated).max_by_key(|it| (it.0, !it.2.is_doubtful)),
                );
            }
        }
        let Some(best) = likely.iter().map(|it| it.0).max() else { return self.of_type(phrase) };
        likely.retain(|it| it.0 == best);
        if likely.iter().any(|it| it.1.is_unnamed) {
            likely.retain(|it| it.1.is_unnamed || it.1.is_list());
        }
        likely.dedup_by_key(|it| &it.1.name);
        let is_clear =
            likely.iter().all(|it| !it.2.is_doubtful || (likely.len() == 1 && best.1 > 1))
                && (is_of_all || likely.iter().all(|it| it.1.line == likely[0].1.line));
        // A value that has no phrase may be called so too.
        let is_partial = self.sentence.topics.iter().any(|topic| {
            let is_uncalled = |(name, glosses): (&String, &Vec<Gloss>)| {
                glosses.is_empty() && self.fields.get(name).is_some_and(|it| !it.is_count)
            };
            topic.names.contains(&likely[0].1.name)
                && topic.names.iter().zip(&topic.glosses).any(is_uncalled)
        });
        let is_pair = likely.len() == 2 && likely.iter().all(|it| it.2.is_of_a_pair);
        (is_clear && !is_partial)
            .then(|| Called { fields: likely.iter().map(|it| it.1).collect(), is_pair })
    }

    /// "The N integers", where one list has that many.
    fn counted_by(&self, count: &str, noun: &str) -> Option<Called<'a>> {
        let is_meant =
            |it: &&Field| it.length.iter().chain(&it.rows).any(|it| it.name() == Some(count));
        let fields = Vec::from_iter(self.fields.0.iter().filter(is_meant));
        (fields.len() == 1 && Phrase::of(noun)?.is_bare_value())
            .then_some(Called { fields, is_pair: false })
    }

    /// "The string" or "the real number", where the input has one of those.
    fn of_type(&self, phrase: &Phrase) -> Option<Called<'a>> {
        let is_meant = |it: &&Field| {
            (it.is_text && !it.is_numeral && PHRASES.is("text-noun", &phrase.head))
                || (it.is_real() && PHRASES.is("real", &phrase.head))
        };
        let fields = Vec::from_iter(self.fields.0.iter().filter(is_meant));
        (fields.len() == 1 && phrase.modifiers.is_empty())
            .then_some(Called { fields, is_pair: false })
    }

    /// "No two houses have the same position", as a formula.
    fn told_apart(&self, found: &Captures) -> Option<String> {
        let mut phrase = Phrase::of(&found["phrase"])?;
        let owner = found.name("owner").and_then(|it| Phrase::of(it.as_str()));
        phrase.modifiers.extend(owner.map(|it| it.head));
        let Called { fields, is_pair } = self.called(&phrase, false)?;
        let indexed = |index: &str| {
            let names = Vec::from_iter(fields.iter().map(|it| format!("{}_{index}", it.name)));
            if names.len() > 1 { format!("({})", names.join(", ")) } else { names.concat() }
        };
        // That things have numbers of their own says nothing of the rows that refer to them.
        let is_of_labels = fields.len() > 1 && PHRASES.has("label", &phrase.head);
        let is_plain =
            !is_pair && !is_of_labels && fields.iter().all(|it| it.is_array != it.is_in_rows());
        let kept = found.name("kept").map_or("", |it| it.as_str());
        is_plain.then(|| format!("{kept}{} != {}", indexed("i"), indexed("j")))
    }
}
