//! Formulas in plain spelling: their tokens, their structure, and how the format language writes them.

use std::fmt;
use std::ops::Range;

use regex::regex;

const DEEPEST: usize = 12;

#[derive(Debug, Clone, PartialEq)]
pub enum Term {
    Number(i128),
    Real(String),
    /// With its subscript, which may be empty.
    Name(String, String),
    Dots,
    Binary(char, Box<Term>, Box<Term>),
    Call(String, Vec<Term>),
    Tuple(Vec<Term>),
}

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
        let script = part(3)
            .or(part(4).map(|it| it.replace("][", ",")))
            .unwrap_or_default()
            .replace(' ', "");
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
        self.attempt(|parser| parser.joined(0, 0))
    }

    /// Level 0 is a sum, 1 a product, and 2 a power.
    fn joined(&mut self, level: usize, depth: usize) -> Option<Term> {
        let Some(signs) = ["+-", "*/", "^"].get(level) else { return self.atom(depth) };
        let mut term = match level == 0 && self.take("-") {
            true => Term::Number(0).with('-', self.joined(1, depth)?),
            false => self.joined(level + 1, depth)?,
        };
        for _ in 0..DEEPEST {
            let next = self.attempt(|parser| {
                let written = signs.chars().find(|sign| parser.take(&sign.to_string()));
                let touches = parser.tokens.get(parser.at).is_some_and(|next| {
                    next.span.start == parser.tokens[parser.at - 1].span.end && !next.is("|")
                });
                Some((
                    written.or((level == 1 && touches).then_some('*'))?,
                    parser.joined(level + 1, depth)?,
                ))
            });
            let Some((sign, other)) = next else { break };
            term = term.with(sign, other);
        }
        Some(term)
    }

    fn list(&mut self, end: &str, depth: usize) -> Option<Vec<Term>> {
        let mut terms = vec![self.joined(0, depth + 1)?];
        while self.take(",") {
            terms.push(self.joined(0, depth + 1)?);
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
    pub fn named(name: &str) -> Self {
        Self::Name(name.to_owned(), String::new())
    }

    /// All of a text as one term.
    pub fn parse(text: &str, meaning: &dyn Fn(&str, &str) -> Option<Term>) -> Option<Self> {
        let tokens = tokens(text);
        let mut parser = Parser { tokens: &tokens, at: 0, meaning };
        parser.term().filter(|_| parser.at == tokens.len())
    }

    /// Works out at once what can be.
    pub fn with(self, sign: char, other: Self) -> Self {
        match (self, sign, other) {
            (Self::Real(text), '*', Self::Number(factor))
                if text.parse().is_ok_and(|real: f64| {
                    (real * factor as f64).fract() == 0.0 && factor < 1 << 50
                }) =>
            {
                Self::Number((text.parse().unwrap_or(0.0) * factor as f64) as i128)
            }
            (Self::Number(0), '-', Self::Real(text)) => Self::Real(format!("-{text}")),
            (term, '+' | '-', Self::Number(0)) => term,
            (Self::Binary(inner @ ('+' | '-'), left, right), '+' | '-', Self::Number(step))
                if right.value(&|_| None).is_some() =>
            {
                let sum = Self::Number(0).with(inner, *right).with(sign, Self::Number(step));
                match sum {
                    Self::Number(total @ ..0) => left.with('-', Self::Number(-total)),
                    _ => Self::Binary('+', left, Box::new(sum)).without_zero(),
                }
            }
            (left, _, right) => {
                let term = Self::Binary(sign, Box::new(left), Box::new(right));
                term.value(&|_| None).map_or(term, Self::Number)
            }
        }
    }

    /// A sum with all that cancels taken out: `(N+M+1) - (N+2)` is `M-1`.
    pub fn simplified(&self) -> Self {
        let mut summands = Vec::new();
        self.add_summands('+', &mut summands);
        let mut left: Vec<(char, &Self)> = Vec::new();
        for (sign, term) in summands {
            match left.iter().position(|&(other, own)| other != sign && own == term) {
                Some(at) => _ = left.remove(at),
                None => left.push((sign, term)),
            }
        }
        left.sort_by_key(|(sign, term)| (term.names().is_empty(), *sign == '-'));
        left.into_iter().fold(Self::Number(0), |sum, (sign, term)| match (sum, sign) {
            (Self::Number(0), '+') => term.clone(),
            (sum, _) => sum.with(sign, term.clone()),
        })
    }

    fn add_summands<'a>(&'a self, sign: char, summands: &mut Vec<(char, &'a Self)>) {
        match self {
            Self::Binary(inner @ ('+' | '-'), left, right) => {
                left.add_summands(sign, summands);
                right.add_summands(if *inner == sign { '+' } else { '-' }, summands);
            }
            _ => summands.push((sign, self)),
        }
    }

    fn without_zero(self) -> Self {
        match self {
            Self::Binary('+', left, right) if *right == Self::Number(0) => *left,
            other => other,
        }
    }

    pub fn value(&self, of_name: &dyn Fn(&str) -> Option<i128>) -> Option<i128> {
        match self {
            Self::Number(value) => Some(*value),
            Self::Name(name, _) => of_name(name),
            Self::Binary(sign, left, right) => {
                let (left, right) = (left.value(of_name)?, right.value(of_name)?);
                match sign {
                    '+' => left.checked_add(right),
                    '-' => left.checked_sub(right),
                    '*' => left.checked_mul(right),
                    '/' => left.checked_div_euclid(right),
                    _ => left.checked_pow(right.try_into().ok()?),
                }
            }
            _ => None,
        }
    }

    /// This term and all inside it.
    pub fn parts(&self) -> Vec<&Self> {
        let inner = match self {
            Self::Binary(_, left, right) => vec![&**left, right],
            Self::Call(_, terms) | Self::Tuple(terms) => terms.iter().collect(),
            _ => Vec::new(),
        };
        [self].into_iter().chain(inner.into_iter().flat_map(Self::parts)).collect()
    }

    pub fn names(&self) -> Vec<String> {
        self.parts().into_iter().filter_map(Self::name).map(str::to_owned).collect()
    }

    pub fn rename(&mut self, old: &str, new: &str) {
        match self {
            Self::Name(name, _) if name == old => new.clone_into(name),
            Self::Binary(_, left, right) => {
                [left, right].into_iter().for_each(|it| it.rename(old, new))
            }
            Self::Call(_, terms) | Self::Tuple(terms) => {
                terms.iter_mut().for_each(|it| it.rename(old, new))
            }
            _ => {}
        }
    }

    /// `N_1` is a name of its own, and any other subscript an index.
    pub fn numbered(name: &str, script: &str) -> Self {
        Self::named(&format!("{name}{}", if script.parse::<u8>().is_ok() { script } else { "" }))
    }

    pub fn name(&self) -> Option<&str> {
        if let Self::Name(name, _) = self { Some(name) } else { None }
    }

    fn binding(&self) -> usize {
        match self {
            Self::Binary('+' | '-', ..) => 0,
            Self::Number(value) if spell(*value).contains('-') => 0,
            Self::Binary('*' | '/', ..) => 1,
            Self::Binary(..) => 2,
            _ => 3,
        }
    }
}

/// As a person would write it: `2e5`, `2^31-1`, `5000`.
fn spell(value: i128) -> String {
    let (sign, size) = (if value < 0 { "-" } else { "" }, value.unsigned_abs());
    let digits = size.to_string();
    let head = digits.trim_end_matches('0');
    if size >= 100_000 && head.len() == 1 {
        format!("{sign}{head}e{}", digits.len() - 1)
    } else if size > 1 << 20 && size.is_power_of_two() {
        format!("{sign}2^{}", size.ilog2())
    } else if value > 1 << 20 && (size + 1).is_power_of_two() {
        format!("2^{}-1", size.ilog2() + 1)
    } else {
        value.to_string()
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let listed =
            |terms: &[Self]| terms.iter().map(Self::to_string).collect::<Vec<_>>().join(", ");
        let held = |term: &Self, least: usize| {
            if term.binding() < least { format!("({term})") } else { term.to_string() }
        };
        match self {
            Self::Number(value) => f.write_str(&spell(*value)),
            Self::Real(text) => f.write_str(text),
            Self::Name(name, script) if script.is_empty() => f.write_str(name),
            Self::Name(name, script) => write!(f, "{name}[{}]", script.replace(',', "][")),
            Self::Dots => f.write_str("..."),
            Self::Binary('-', left, right) if **left == Self::Number(0) => {
                write!(f, "-{}", held(right, 1))
            }
            Self::Binary(sign, left, right) => {
                write!(f, "{}{sign}{}", held(left, self.binding()), held(right, self.binding() + 1))
            }
            Self::Call(name, terms) => write!(f, "{name}({})", listed(terms)),
            Self::Tuple(terms) => write!(f, "({})", listed(terms)),
        }
    }
}
