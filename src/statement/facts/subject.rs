//! Which values some words of a sentence are about.

use std::ops::Range;

use super::mention::{Mention, mentions};
use super::reading::SentenceReader;
use crate::statement::lang::PHRASES;
use crate::statement::layout::{Field, Topic, is_article, roles, topic};

/// What a phrase can be true of.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Anything,
    Text,
    /// Such as "distinct", which says nothing of a count.
    NoCount,
}

impl Wanted {
    fn suits(self, field: &Field) -> bool {
        match self {
            Self::Anything => true,
            Self::Text => field.is_text,
            Self::NoCount => !field.is_count,
        }
    }
}

impl<'a> SentenceReader<'a> {
    /// The names that the words at `span` are about: the nearest before, or else the next, or else
    /// those of the line that the sentence describes.
    pub fn subjects(&mut self, span: &Range<usize>, wanted: Wanted) -> Vec<&'a Field> {
        let wants_text = wanted == Wanted::Text;
        if let Some(named) = self.named_subjects(span, wants_text) {
            return named;
        } else if wants_text && PHRASES.has("all-text", self.sentence.text) {
            return self.fields.0.iter().filter(|field| field.is_text).collect();
        }
        let phrase = self.subject_phrase(span);
        // "The number of walls" is no cell of the grid, but may be a count that has no name.
        let is_derived = !self.sentence.opens_line && PHRASES.has("derived", phrase);
        let fits = |field: &&Field| {
            wanted.suits(field) && (!is_derived || field.is_count || !field.is_list())
        };
        let (names, is_recognised) = self.described_line(span, wanted);
        let mut assumed: Vec<&Field> =
            names.iter().filter_map(|name| self.fields.get(name)).filter(fits).collect();
        if is_derived && assumed.iter().all(|field| field.is_unnamed) {
            assumed = roles::narrowed(assumed, phrase, self.sentence.topics);
        }
        let are_all_meant = assumed.len() == 1
            || (PHRASES.has("several-subjects", phrase) && PHRASES.has("all-of-line", phrase));
        if is_derived && !(is_recognised && are_all_meant) {
            // "The number of sweets" may be just what the layout calls the values of a list.
            let lists =
                names.iter().filter_map(|name| self.fields.get(name)).filter(|it| it.is_list());
            let is_each = is_recognised
                && names.len() == 1
                && self.sentence.topic() == names
                && self.is_their_noun(phrase);
            return lists.filter(|_| is_each).collect();
        }
        self.reading.is_about_a_line |= is_recognised;
        if assumed.iter().any(|field| field.is_unnamed) {
            assumed.retain(|field| field.is_unnamed);
        }
        if !is_derived && assumed.iter().any(|field| !field.is_count) {
            assumed.retain(|field| !field.is_count);
        }
        if assumed.is_empty() && !is_derived && (wants_text || PHRASES.has("rows", &self.rest)) {
            let is_wanted =
                |field: &&Field| if wants_text { field.is_text } else { field.is_list() };
            assumed = self.fields.0.iter().filter(is_wanted).collect();
        }
        if assumed.is_empty()
            && !is_derived
            && wanted == Wanted::NoCount
            && !self.sentence.is_layout
        {
            // What is distinct or sorted is a list, and there may be only one line of those.
            let lists =
                Vec::from_iter(self.fields.0.iter().filter(|it| !it.is_single() && !it.is_count));
            assumed =
                if lists.iter().all(|it| it.line == lists[0].line) { lists } else { Vec::new() };
        }
        let described = match self.sentence.opens_line {
            true => roles::part_around(self.sentence.text, span.start),
            false => phrase,
        };
        let is_of_each = PHRASES.has("each-of-them", phrase);
        let is_coordinate = |it: &&Field| PHRASES.is("coordinate", &it.name);
        if PHRASES.has("all-coordinates", phrase) && assumed.iter().any(is_coordinate) {
            assumed.retain(is_coordinate);
        } else if !is_of_each
            && (!self.sentence.opens_line || assumed.iter().all(|field| field.is_unnamed))
        {
            assumed = roles::narrowed(assumed, described, self.sentence.topics);
        }
        // Of an edge's three numbers, a cost is the one after the ends.
        let is_end = |it: &&Field| {
            it.depth > 0 && (it.is_label || !it.seen.within.is_empty() || it.seen.tokens.is_empty())
        };
        let is_no_label = || {
            assumed[0].is_label
                && !topic::nouns(phrase).is_empty()
                && !["label", "graph", "all-of-line"].iter().any(|it| PHRASES.has(it, phrase))
                && !self.sentence.opens_line
        };
        if assumed.len() == 3
            && assumed[..2].iter().all(is_end)
            && (PHRASES.has("weight", phrase) || is_no_label())
        {
            return assumed.split_off(2);
        }
        let is_of_all = (is_of_each || PHRASES.has("all-of-line", phrase))
            && assumed.windows(2).all(|two| two[0].line == two[1].line);
        let is_clear = wants_text
            || is_recognised
            || self.sentence.is_layout
            || topic::nouns(phrase).is_empty()
            || assumed.iter().all(|field| field.is_array);
        if !is_of_all && (assumed.len() > 1 || !is_clear) {
            self.reading.assumed.extend(assumed.iter().map(|field| field.name.clone()));
        }
        assumed
    }

    /// Whether the prose that lays out the present line has every noun of a phrase.
    fn is_their_noun(&self, phrase: &str) -> bool {
        let earlier = self.sentence.turns.iter().flat_map(|(_, topic)| &topic.nouns);
        let earlier =
            Vec::from_iter(earlier.filter(|(at, _)| *at < self.sentence.place).map(|it| &it.1));
        let own = topic::nouns(PHRASES.before("predicate", phrase));
        !own.is_empty() && own.iter().all(|noun| earlier.contains(&noun))
    }

    /// Whether the words at `span` are about every number of the input.
    pub fn is_of_all_numbers(&self, span: &Range<usize>) -> bool {
        PHRASES.has("all-numbers", &self.sentence.text[self.subject_start(span)..span.end])
            && !self.sentence.opens_line
            && self.named_subjects(span, false).is_none()
    }

    fn named_subjects(&self, span: &Range<usize>, wants_text: bool) -> Option<Vec<&'a Field>> {
        // The names in "positive integers a, b <= 9" have been blanked with their chain.
        let after = self.sentence.text.get(span.end..).unwrap_or_default();
        let announced = PHRASES.matches("announcing", after).find_map(|found| {
            let start = span.end + found.end();
            mentions(self.sentence.text, self.fields).into_iter().find(|it| it.span.start == start)
        });
        if let Some(mention) = announced.filter(|_| !wants_text) {
            return Some(mention.fields);
        }
        // In "lines 2 to n+1", n only counts the lines.
        let named = PHRASES.without("line-span", &self.without_articles());
        let mut mentions = mentions(&named, self.fields);
        mentions.iter_mut().for_each(|it| it.fields.retain(|field| field.is_text || !wants_text));
        // In "n positive integers a_1 ...", n only counts them.
        let counts = |mention: &Mention| {
            mention.fields.iter().all(|field| field.is_count)
                && [self.rest.as_str(), self.sentence.text].iter().any(|text| {
                    text.get(mention.span.end..).is_some_and(|it| PHRASES.has("counted", it))
                })
        };
        mentions.retain(|mention| !mention.fields.is_empty() && !counts(mention));
        let next = mentions.iter().position(|mention| mention.span.start >= span.end);
        let follows = next.filter(|&at| {
            let between = &self.rest[span.end..mentions[at].span.start];
            PHRASES.has("same-phrase", between) && PHRASES.has("attribute", between)
        });
        let start = self.subject_start(span);
        let before =
            mentions.iter().rposition(|it| (start + 1..=span.start).contains(&it.span.end));
        // In "at a distinct point (x, y)", the names come with the noun.
        let is_apposed =
            |&at: &usize| PHRASES.is("before-tuple", &self.rest[span.end..mentions[at].span.start]);
        if let Some(at) = next.filter(is_apposed) {
            return Some(mentions.swap_remove(at).fields);
        }
        let at = follows.filter(|_| self.sentence.is_layout).or(before).or(follows)?;
        Some(mentions.swap_remove(at).fields)
    }

    /// What is left of the sentence. Once the word after an "a" is blanked, it would pass for a name.
    fn without_articles(&self) -> String {
        let blanked = |found: &regex::Captures| {
            let after = self.sentence.text.get(found.get_match().end()..).unwrap_or_default();
            let is_unlikely =
                self.fields.get(&found[0]).is_some_and(|it| it.is_unnamed || it.is_array);
            if is_unlikely && is_article(&found[0], after) {
                " ".to_owned()
            } else {
                found[0].to_owned()
            }
        };
        regex::regex!(r"(?-u:\b)[aA](?-u:\b)").replace_all(&self.rest, blanked).into()
    }

    /// Where the sentence last turned to another subject or line before `span`.
    fn subject_start(&self, span: &Range<usize>) -> usize {
        // A number's span may begin with the space that ends its subject.
        let text = self.sentence.text;
        let before = &text[..span.start + usize::from(text[span.start..].starts_with(' '))];
        let turns = PHRASES.matches("new-subject", before);
        let is_new = |turn: &regex::Match| {
            !topic::nouns(&PHRASES.without("length", turn.as_str())).is_empty()
        };
        turns.filter(is_new).map(|turn| turn.start()).max().unwrap_or(0)
    }

    fn subject_phrase(&self, span: &Range<usize>) -> &'a str {
        &self.sentence.text[self.subject_start(span)..span.start]
    }

    /// The names of the lines that the words at `span` describe, and whether a noun told which.
    fn described_line(&self, span: &Range<usize>, wanted: Wanted) -> (Vec<&'a str>, bool) {
        let sentence = self.sentence;
        let present = sentence.topic_at(span.start);
        let phrase = self.subject_phrase(span);
        let suits = |topic: &&Topic| {
            let mut fields = topic.names.iter().filter_map(|name| self.fields.get(name));
            !sentence.opens_line && fields.any(|field| wanted.suits(field))
        };
        let suitable: Vec<&Topic> = sentence.topics.iter().filter(suits).collect();
        // Every text has a length, so that word singles none out.
        let telling =
            if wanted == Wanted::Text { &PHRASES.without("length", phrase) } else { phrase };
        let best = topic::best_for(telling, sentence.place, &suitable);
        let is_present = |topic: &&Topic| topic.names.iter().eq(&present);
        match &best[..] {
            [] => (present, false),
            [_, _, ..] if !PHRASES.has("several-subjects", phrase) => {
                let is_derived = PHRASES.has("derived", phrase);
                let latest = best.iter().rfind(|topic| is_present(topic) && !is_derived);
                let topic = latest.unwrap_or(&best[0]);
                (topic.names.iter().map(String::as_str).collect(), latest.is_some() || is_derived)
            }
            _ => (best.iter().flat_map(|it| &it.names).map(String::as_str).collect(), true),
        }
    }
}
