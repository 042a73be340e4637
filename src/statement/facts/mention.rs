//! Where a sentence names the values of the input.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::statement::formula::{Symbol, tokens};
use crate::statement::lang::PHRASES;
use crate::statement::layout::{Field, Fields, is_name};

/// Names that stand together, as in "n, m and k".
pub struct Mention<'a> {
    pub span: Range<usize>,
    pub fields: Vec<&'a Field>,
}

pub fn mentions<'a>(text: &str, fields: &'a Fields) -> Vec<Mention<'a>> {
    let long_names: BTreeSet<String> = fields.0.iter().map(|field| field.name.clone()).collect();
    let mut mentions: Vec<Mention> = Vec::new();
    for token in tokens(text).iter().filter(|token| is_name(text, token, &long_names)) {
        let Symbol::Word(word, script) = &token.symbol else { continue };
        let named = fields.meaning(word, script).and_then(|term| fields.get(term.name()?));
        let named = named.map_or_else(|| fields.numbered(word), |field| vec![field]);
        let is_joint =
            |last: &&mut Mention| PHRASES.has("joining", &text[last.span.end..token.span.start]);
        match mentions.last_mut().filter(is_joint) {
            Some(last) => {
                last.span.end = token.span.end;
                let is_new =
                    |field: &&Field| last.fields.iter().all(|known| known.name != field.name);
                let new: Vec<&Field> = named.into_iter().filter(is_new).collect();
                last.fields.extend(new);
            }
            None if named.is_empty() => {}
            None => mentions.push(Mention { span: token.span.clone(), fields: named }),
        }
    }
    mentions
}
