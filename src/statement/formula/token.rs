//! The tokens of a text in plain spelling, prose and formulas alike.

use std::ops::Range;

use regex::regex;

#[derive(Debug, Clone, PartialEq)]
pub enum Symbol {
    Number(String),
    /// Letters with a subscript, whether they are a name or a word of the prose.
    Word(String, String),
    Quoted(String),
    Sign(String),
}

#[derive(Debug, Clone)]
pub struct Token {
    pub symbol: Symbol,
    pub span: Range<usize>,
}

pub fn tokens(text: &str) -> Vec<Token> {
    let pattern = regex!(
        r#"([0-9]+(?:\.[0-9]+)?(?:e[0-9]+)?)|([A-Za-z]+[0-9]*)(?:_(\((?:[^()]|\([^()]*\))*\)|[0-9]+|[A-Za-z])|((?:\[[^\[\]]{1,8}\])+))?|"?`([^`]{1,30})`"?|"([^"]{1,30})"|'([^'\s]{1,12})'|(<=|>=|!=|==|\.\.\.|\S)"#
    );
    let token = |found: regex::Captures| {
        let part = |at: usize| found.get(at).map(|part| part.as_str().to_owned());
        let script = part(3).or(part(4).map(|it| it.replace("][", ",")));
        let script = script.unwrap_or_default().replace(' ', "");
        let bare = script.strip_prefix(['(', '[']).map_or(&*script, |rest| &rest[..rest.len() - 1]);
        let symbol = (part(1).map(Symbol::Number))
            .or(part(2).map(|word| Symbol::Word(word, bare.to_owned())))
            .or(part(5).or(part(6)).or(part(7)).map(Symbol::Quoted))
            .unwrap_or_else(|| Symbol::Sign(found[0].to_owned()));
        Token { symbol, span: found.get_match().range() }
    };
    pattern.captures_iter(text).map(token).collect()
}

impl Token {
    pub fn is(&self, sign: &str) -> bool {
        matches!(&self.symbol, Symbol::Sign(own) | Symbol::Word(own, _) if own == sign)
    }
}
