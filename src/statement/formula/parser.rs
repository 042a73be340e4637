//! Reads formulas as statements write them, in the midst of prose: `2n`, `|s|`, `a_1 + ... + a_n`.

use super::term::Term;
use super::token::{Symbol, Token, tokens};

const DEEPEST: usize = 12;

/// Reads terms from tokens. After a failure it stands where it stood.
pub struct Parser<'a> {
    pub tokens: &'a [Token],
    pub at: usize,
    /// What a word and its subscript stand for, unless they are prose.
    pub meaning: &'a dyn Fn(&str, &str) -> Option<Term>,
}

impl Parser<'_> {
    pub fn take(&mut self, sign: &str) -> bool {
        let is_next = self.tokens.get(self.at).is_some_and(|token| token.is(sign));
        self.at += usize::from(is_next);
        is_next
    }

    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.at;
        read(self).or_else(|| {
            self.at = start;
            None
        })
    }

    pub fn term(&mut self) -> Option<Term> {
        self.attempt(|parser| parser.bitwise(0))
    }

    fn bitwise(&mut self, depth: usize) -> Option<Term> {
        let mut terms = vec![self.joined(0, depth)?];
        let is_xor = |parser: &mut Self| parser.take("oplus") || parser.take("⊕");
        while let Some(next) = self.attempt(|it| is_xor(it).then(|| it.joined(0, depth))?) {
            terms.push(next);
            (terms.len() < DEEPEST).then_some(())?;
        }
        if terms.len() > 1 && terms.contains(&Term::Dots) {
            return Some(Term::call("xor", Term::named(terms[0].name()?)));
        }
        terms.into_iter().reduce(|a, b| Term::Call("xor".to_owned(), vec![a, b]))
    }

    /// Level 0 is a sum, 1 a product, and 2 a power.
    fn joined(&mut self, level: usize, depth: usize) -> Option<Term> {
        let Some(signs) = ["+-", "*/%", "^"].get(level) else { return self.atom(depth) };
        let mut term = match level == 0 && self.take("-") {
            true => Term::Number(0).with('-', self.joined(1, depth)?),
            false => self.joined(level + 1, depth)?,
        };
        for _ in 0..DEEPEST {
            let next = self.attempt(|parser| {
                let written = signs.chars().find(|sign| parser.take(&sign.to_string()));
                // In `x = 1 mod 4`, it is not the 1 that is divided.
                let may_divide = level == 1 && term.constant().is_none();
                let written = written.or_else(|| (may_divide && parser.take("mod")).then_some('%'));
                let sign =
                    written.or((level == 1 && parser.is_at_factor(&term, depth)).then_some('*'))?;
                Some((sign, parser.joined(level + 1, depth)?))
            });
            let Some((sign, other)) = next else { break };
            term = term.with(sign, other);
        }
        Some(term)
    }

    /// Whether the next token multiplies `term` with no sign, as in `2n`, `H W` or `(n (n-1))`.
    fn is_at_factor(&self, term: &Term, depth: usize) -> bool {
        let Some([last, next]) = self.tokens.get(self.at - 1..=self.at) else { return false };
        if last.span.is_empty() || next.span.is_empty() {
            return false;
        }
        let (end, after) = (last.span.end, self.tokens.get(self.at + 1));
        let is_letter = matches!(&next.symbol, Symbol::Word(word, script) if word.len() == 1 && script.is_empty());
        let ends_formula = after.is_none_or(|it| [")", ".", "/"].iter().any(|sign| it.is(sign)));
        let is_name = matches!(term, Term::Name(_, script) if script.is_empty());
        // Outside brackets, a bracket after a name is a remark, unless it is like `n (n - 1) / 2`.
        let is_halved = self.tokens.get(self.at + 5).is_some_and(|it| it.is("/"));
        let is_bracket = next.is("(") && (is_name || last.is(")")) && (depth > 0 || is_halved);
        let is_spaced = next.span.start.checked_sub(end) == Some(1)
            && ((is_name && is_letter && ends_formula) || is_bracket);
        is_spaced || (next.span.start == end && !next.is("|"))
    }

    fn list(&mut self, end: &str, depth: usize) -> Option<Vec<Term>> {
        let mut terms = vec![self.bitwise(depth + 1)?];
        while self.take(",") {
            terms.push(self.bitwise(depth + 1)?);
        }
        self.take(end).then_some(terms)
    }

    fn atom(&mut self, depth: usize) -> Option<Term> {
        let token = self.tokens.get(self.at).filter(|_| depth < DEEPEST)?;
        self.at += 1;
        match &token.symbol {
            Symbol::Number(text) => Some(match text.split_once('e') {
                Some((digits, power)) => {
                    number(digits).with('*', Term::Number(10).with('^', number(power)))
                }
                None => number(text),
            }),
            Symbol::Word(word, _) if word == "sum" => {
                self.attempt(|parser| parser.take("^").then(|| parser.atom(depth + 1))?);
                Some(Term::Call(word.clone(), vec![self.joined(1, depth + 1)?]))
            }
            Symbol::Word(word, _)
                if ["min", "max", "gcd"].contains(&word.as_str()) && self.take("(") =>
            {
                Some(Term::Call(word.clone(), self.list(")", depth)?))
            }
            // Division rounds down as it is.
            _ if token.is("lfloor") || token.is("⌊") => {
                self.joined(0, depth + 1).filter(|_| self.take("rfloor") || self.take("⌋"))
            }
            _ if token.is("lceil") || token.is("⌈") => {
                let inside =
                    self.joined(0, depth + 1).filter(|_| self.take("rceil") || self.take("⌉"));
                let Term::Binary('/', above, below) = inside? else { return None };
                Some(above.with('+', (*below).clone()).plus(-1).with('/', *below))
            }
            Symbol::Word(word, script) => (self.meaning)(word, script),
            _ if token.is("...") => Some(Term::Dots),
            _ if token.is("|") => Some(Term::Call("abs".to_owned(), self.list("|", depth)?)),
            _ if token.is("(") => {
                let mut terms = self.list(")", depth)?;
                if terms.len() == 1 { terms.pop() } else { Some(Term::Tuple(terms)) }
            }
            _ => None,
        }
    }
}

fn number(text: &str) -> Term {
    text.parse().map_or(Term::Real(text.to_owned()), Term::Number)
}

impl Term {
    /// All of a text as one term.
    pub fn parse(text: &str, meaning: &dyn Fn(&str, &str) -> Option<Term>) -> Option<Self> {
        let tokens = tokens(text);
        let mut parser = Parser { tokens: &tokens, at: 0, meaning };
        parser.term().filter(|_| parser.at == tokens.len())
    }
}
