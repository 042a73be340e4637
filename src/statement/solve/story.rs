//! What the story, the output section and the notes promise of the input.

use super::solver::Solver;
use super::{habits, hints};
use crate::statement::document::{MOST_SENTENCES, sentences};
use crate::statement::facts::{ConstraintKind, Fact, Reading, mentions, promises, read_unsplit};
use crate::statement::lang::PHRASES;
use crate::statement::layout::{Sentence, Topic};

pub struct StorySentence {
    text: String,
    reading: Reading,
    /// Whether it is a promise that the format states in full.
    is_stated: bool,
}

impl StorySentence {
    /// Its facts. If it names a structure outright, even those of its unclear clauses count.
    pub fn facts(&self) -> &[Fact] {
        let Reading { facts, affirmed, .. } = &self.reading;
        if PHRASES.has("said-of-structure", &self.text) { affirmed } else { facts }
    }
}

impl Solver<'_> {
    /// Takes the story's promises, and whatever else in it fills a gap.
    pub fn read_story(&mut self, topics: &[Topic], lists_all: bool) -> Vec<StorySentence> {
        let (mut story, mut read) = (Vec::new(), 0);
        let (stated, has_gaps) =
            (self.choice.settled_kinds(), !self.choice.written().open.is_empty());
        let texts = descriptive_sentences(&self.statement.story).into_iter();
        for (at, text) in texts.filter(|it| !self.statement.subtasks.contains(it)).enumerate() {
            let may_bind = promises::may_bind(&text, &stated, lists_all);
            let mut entry = StorySentence { text, reading: Reading::default(), is_stated: false };
            // Of a long story, only the opening and the promises are read.
            let may_help = has_gaps || PHRASES.has("acyclic", &entry.text);
            if ((at < MOST_SENTENCES && may_help) || may_bind) && read < 2 * MOST_SENTENCES {
                read += 1;
                let sentence = &Sentence::outside_input(&entry.text, topics);
                entry.reading = match may_bind {
                    true => self.read(sentence),
                    false => self.read_by(sentence, read_unsplit),
                };
                self.take_from_story(&mut entry, may_bind);
                if may_bind && !entry.is_stated {
                    entry.is_stated = self.take_remark(&entry.text, &stated, lists_all);
                }
            }
            story.push(entry);
        }
        story
    }

    fn take_from_story(
        &mut self,
        StorySentence { text, reading, is_stated }: &mut StorySentence,
        may_bind: bool,
    ) {
        let known = self.choice.facts.len();
        let is_sure = |fact: &Fact| {
            reading.assumed.is_empty() || hints::has_plain_subject(fact, &[], self.choice.fields)
        };
        let is_plain = !reading.is_wordy && reading.facts.iter().all(is_sure);
        if may_bind && reading.is_whole && (promises::is_promise(text) || is_plain) {
            *is_stated = self.choice.take(&reading.facts);
        }
        if !*is_stated {
            let traits = reading
                .affirmed
                .iter()
                .filter(|it| may_bind && is_sure(it) && promises::is_trait_of_input(text, it));
            let traits = Vec::from_iter(traits.cloned());
            traits.chunks(1).for_each(|fact| _ = self.choice.take(fact));
            self.choice.fill_gaps(reading, text);
        }
        // A length in the story may be that of anything, unless the sentence says whose it is.
        let named = mentions(text, self.choice.fields).into_iter();
        let named = Vec::from_iter(named.flat_map(|it| it.fields).map(|it| &it.name));
        let is_called_so = (reading.is_by_nouns && reading.is_whole)
            || (reading.is_about_a_line && PHRASES.has("noun-with-range", text));
        for fact in self.choice.facts[known..].iter().filter(|_| !is_called_so) {
            let Fact::Bound(name, ..) = fact else { continue };
            self.guessed.extend((!named.contains(&name)).then(|| name.clone()));
        }
    }

    /// Takes a remark, such as "(n is even)", if that is all that the sentence promises.
    fn take_remark(&mut self, text: &str, stated: &[ConstraintKind], lists_all: bool) -> bool {
        let described = PHRASES.before("not-describing", text);
        PHRASES.captures("remark", described).any(|found| {
            let reading = self.read(&Sentence::outside_input(&found[1], &[]));
            let is_plain = reading.is_whole && !reading.has_stray_words;
            is_plain
                && reading.assumed.is_empty()
                && !promises::may_bind(&text.replace(&found[0], ""), stated, lists_all)
                && self.choice.take(&reading.facts)
        })
    }

    /// Looks outside the input section for what may restrict the input.
    pub fn note_unstated_promises(&mut self, story: &[StorySentence], lists_all: bool) {
        let is_doubtful = |text: &str| {
            promises::is_promise(text) || (!lists_all && promises::may_be_promise(text))
        };
        let stated = self.choice.settled_kinds();
        for StorySentence { text, .. } in story.iter().filter(|entry| !entry.is_stated) {
            if promises::may_bind(text, &stated, lists_all)
                && !habits::told_apart(text, self.choice.fields)
                    .is_some_and(|it| self.choice.take(&[it]))
            {
                self.note_unread(text, "the story says this of the input");
            }
        }
        let [output, notes] =
            [&self.statement.output, &self.statement.notes].map(|it| sentences(it));
        let of_notes =
            notes.iter().filter(|it| promises::is_promise(it) && !PHRASES.has("of-one-sample", it));
        for text in output.iter().filter(|it| is_doubtful(it)).chain(of_notes).take(MOST_SENTENCES)
        {
            let reading = self.read(&Sentence::outside_input(text, &[]));
            if !(reading.is_whole && reading.assumed.is_empty() && self.choice.take(&reading.facts))
            {
                self.note_unread(text, "it sounds like a promise");
            }
        }
    }
}

/// The story's sentences, without the items of a list that tells what is wanted: "Build a graph
/// that meets these conditions: - it has no loops". Sentences about another version of the problem
/// are left out too.
fn descriptive_sentences(story: &str) -> Vec<String> {
    let (mut is_wanted, mut follows_number) = (false, false);
    let mut all = sentences(story);
    let version = |set: &str, text: &str| PHRASES.find(set, text).map(|it| it[1].to_lowercase());
    if let Some(own) = version("this-version", story) {
        all.retain(|text| version("only-in-version", text).is_none_or(|it| it == own));
    }
    all.retain(|text| {
        // The "2." of a numbered list ends like a sentence, and so stands alone.
        let number = regex::regex!(r"^[0-9]{1,2}[.)]( |$)").find(text);
        let is_numbered = number.is_some() || follows_number;
        follows_number = number.is_some_and(|it| it.len() == text.len());
        let is_item = is_numbered
            || text.starts_with(char::is_lowercase)
            || story.contains(&format!("- {text}"));
        let is_kept = !(is_wanted && is_item) || promises::is_promise(text);
        if !is_item {
            is_wanted = PHRASES.has("before-wishes", text) && !promises::is_promise(text);
        }
        is_kept
    });
    all
}
