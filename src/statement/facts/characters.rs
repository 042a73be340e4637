//! Promises that call a character by what it stands for: "there is at least one robot", where
//! another sentence has "`R` (a robot)".

use regex::regex;

use crate::statement::lang::PHRASES;
use crate::statement::layout::topic::{Nouns, nouns};

/// What stands for what. Each quoted character comes with the nouns around it.
pub struct Key(Vec<(String, Nouns)>);

impl Key {
    pub fn of<'a>(sentences: impl Iterator<Item = &'a String>) -> Self {
        let mut key = Vec::new();
        for sentence in sentences.filter(|it| it.contains('`')) {
            let parts = PHRASES.replaced("between-glosses", sentence, |_| "\n".to_owned());
            for part in parts.lines() {
                let mut quoted = regex!("`[^` ]`").find_iter(part);
                if let (Some(only), None) = (quoted.next(), quoted.next()) {
                    key.push((only.as_str().to_owned(), nouns(part)));
                }
            }
        }
        Self(key)
    }

    /// The sentence with the character in place of the words that stand for it, if only one fits.
    pub fn apply(&self, sentence: &str) -> String {
        let counted = PHRASES.replaced("counted-thing", sentence, |found| {
            let with = |it| format!("there is {} {it}", &found["count"]);
            self.character(&found["thing"]).map_or(found[0].to_owned(), with)
        });
        PHRASES.replaced("described-cell", &counted, |found| {
            let with = |it| format!("{}{it}", &found["cell"]);
            self.character(&found["thing"]).map_or(found[0].to_owned(), with)
        })
    }

    fn character(&self, thing: &str) -> Option<&String> {
        let wanted = nouns(thing);
        let fitting = self.0.iter().filter(|(_, own)| !wanted.is_empty() && wanted.is_subset(own));
        let mut characters = Vec::from_iter(fitting.map(|(character, _)| character));
        characters.dedup();
        characters.pop().filter(|_| characters.is_empty())
    }
}
