//! Promises that call a character by what it stands for: "there is at least one robot", where
//! another sentence has "`R` (a robot)".

use std::collections::BTreeSet;

use regex::regex;

use crate::statement::lang::PHRASES;
use crate::statement::layout::topic::{Nouns, nouns};

/// What stands for what. Each quoted character comes with the nouns around it.
pub struct Legend(Vec<(String, Nouns)>);

impl Legend {
    pub fn of<'a>(sentences: impl Iterator<Item = &'a String>) -> Self {
        let mut legend = Vec::new();
        let quoted = |it: &String| {
            PHRASES.replaced("unquoted-sign", it, |found| {
                format!("{}`{}`{}", &found[1], &found[2], &found[3])
            })
        };
        for sentence in sentences.map(quoted).filter(|it| it.contains('`')) {
            let parts = PHRASES.replaced("between-glosses", &sentence, |_| "\n".to_owned());
            // A condition goes with its consequence: "If it is `#`, the cell is a wall".
            let parts =
                PHRASES.replaced("bare-condition", &parts, |found| format!("{} ", &found[1]));
            for part in parts.lines() {
                let mut quoted = regex!("`[^` ]`").find_iter(part);
                if let (Some(only), None) = (quoted.next(), quoted.next()) {
                    legend.push((
                        only.as_str().to_owned(),
                        nouns(&PHRASES.without("lacked-thing", part)),
                    ));
                }
            }
        }
        Self(legend)
    }

    /// The sentence with the character in place of the words that stand for it, if only one fits.
    pub fn apply(&self, sentence: &str) -> String {
        let counted = PHRASES.replaced("counted-thing", sentence, |found| {
            let with = |it| format!("there is {} {it}.", &found["count"]);
            self.character(&found["thing"]).map_or(found[0].to_owned(), with)
        });
        // A sentence that quotes a character is part of the legend.
        if sentence.contains('`') {
            return counted;
        }
        PHRASES.replaced("described-cell", &counted, |found| {
            let with = |it| format!("{}{it}", &found["cell"]);
            self.character(&found["thing"]).map_or(found[0].to_owned(), with)
        })
    }

    fn character(&self, thing: &str) -> Option<String> {
        let wanted = nouns(thing);
        let fitting = self.0.iter().filter(|(_, own)| !wanted.is_empty() && wanted.is_subset(own));
        let mut characters = BTreeSet::from_iter(fitting.map(|(character, _)| character));
        // "An asterisk" needs no legend.
        let by_name = || {
            let (_, class) = PHRASES.letters.iter().find(|(name, _)| name.is_match(thing))?;
            (["*", "?"].contains(&&**class)).then(|| format!("`{class}`"))
        };
        characters.pop_last().filter(|_| characters.is_empty()).cloned().or_else(by_name)
    }
}
