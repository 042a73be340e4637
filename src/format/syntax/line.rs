//! Parses the parts of one line: items, constraints and the head of a `repeat`.

use super::lexer::{Token, Tokens};
use super::{Constraint, Domain, Head, Item, Line, Name, Node, Range};
use crate::format::{Comparator, Mistake};
use crate::text::is_blank;

const KEYWORDS: [&str; 6] = ["repeat", "either", "where", "until", "in", "decimals"];

const COMPARATORS: [(&str, Comparator); 6] = [
    ("<", Comparator::Less),
    ("<=", Comparator::AtMost),
    ("==", Comparator::Equal),
    ("!=", Comparator::Unequal),
    (">=", Comparator::AtLeast),
    (">", Comparator::Greater),
];

impl Tokens<'_> {
    pub fn line(&mut self) -> Result<Line, Mistake> {
        let start = self.here();
        let mut items = vec![self.item()?];
        while self.peek(0).is_some() && !self.sees(0, ":") {
            items.push(self.item()?);
        }
        let span = start.to(self.last());
        let constraints = if self.eat(":") { self.constraints()? } else { Vec::new() };
        Ok(Line { items, constraints, span })
    }

    fn item(&mut self) -> Result<Item, Mistake> {
        if matches!(self.peek(0), Some(Token::Text(_))) {
            return self.word().map(Item::Word);
        }
        let Some(name) = self.new_name()? else {
            let help = match self.peek(0) {
                Some(Token::Integer(_)) => {
                    "a fixed value goes in quotes, and constraints after a colon"
                }
                Some(Token::Symbol(",")) => "the items of a line are separated by spaces only",
                _ => "a line is its items, a colon, then constraints: `N K : 1..8`",
            };
            return Err(self.unexpected("a name or a quoted word", &[]).hint(help));
        };
        if !self.eat("[") {
            return Ok(Item::Value(name));
        }
        let head = self.count_or_indices()?;
        if self.sees(0, "..") {
            return Err(self.unexpected("`]`", &[]).hint("write `a[N]` or `a[i in 1..N]`"));
        }
        let span = name.span.to(self.expect("]")?);
        if self.sees(0, "[") {
            return Err(Mistake::new(self.here(), "an array has only one dimension")
                .hint("for a matrix, indent `a[C]` under `repeat R`"));
        }
        Ok(Item::Array(name, Box::new(head), span))
    }

    fn new_name(&mut self) -> Result<Option<Name>, Mistake> {
        match self.name() {
            Some(name) if KEYWORDS.contains(&name.text.as_str()) => {
                let message = format!("`{}` is a keyword, so it cannot be a name here", name.text);
                let help = (name.text == "in")
                    .then(|| "constraints go after a colon: `N : 1..8`".to_owned());
                Err(Mistake::new(name.span, message).help(help))
            }
            name => Ok(name),
        }
    }

    /// Quoted text that stands in the input as it is.
    fn word(&mut self) -> Result<String, Mistake> {
        let word = self.text().ok_or_else(|| self.unexpected("a quoted word", &[]))?;
        if word.split(' ').any(|part| part.is_empty() || part.contains(is_blank)) {
            let message = "a word cannot be empty, and may hold only single spaces, inside it";
            return Err(Mistake::new(self.last(), message));
        }
        Ok(word)
    }

    fn count_or_indices(&mut self) -> Result<Head, Mistake> {
        if self.sees(1, "in")
            && let Some(index) = self.new_name()?
        {
            self.advance();
            let low = self.expression()?;
            return Ok(Head::Indices(index, self.range_from(low)?));
        }
        self.expression().map(Head::Count)
    }

    pub fn repeat_head(&mut self) -> Result<Head, Mistake> {
        let usage = "write `repeat K`, `repeat i in 1..N` or `repeat 1..1000 until eof`";
        if self.sees(0, "until") {
            return Err(self.unexpected("the fewest and the most repetitions", &[]).hint(usage));
        }
        let head = match self.count_or_indices()? {
            Head::Count(low) if self.sees(0, "..") || self.sees(0, "until") => {
                let range = match self.sees(0, "..") {
                    true => self.range_from(low)?,
                    false => Range { high: low.clone(), low },
                };
                self.expect("until").map_err(|mistake| match mistake.help {
                    Some(_) => mistake,
                    None => mistake.hint(usage),
                })?;
                if self.eat("eof") {
                    Head::Until(range, None)
                } else if matches!(self.peek(0), Some(Token::Text(_))) {
                    Head::Until(range, Some(self.word()?))
                } else {
                    return Err(self.unexpected("`eof` or a quoted line", &["eof"]));
                }
            }
            head => head,
        };
        Ok(head)
    }

    pub fn constraints(&mut self) -> Result<Vec<Constraint>, Mistake> {
        let mut constraints = vec![self.constraint()?];
        while self.eat(",") {
            constraints.push(self.constraint()?);
        }
        match self.peek(0) {
            None => Ok(constraints),
            Some(_) => Err(self.unexpected("a comma or the end of the line", &["decimals"])),
        }
    }

    fn constraint(&mut self) -> Result<Constraint, Mistake> {
        let start = self.here();
        let is_name =
            |at: &usize| matches!(self.peek(*at), Some(Token::Name(_))) && !self.sees(*at, "in");
        let name_count = (0..).take_while(is_name).count();
        let mut names = Vec::new();
        if name_count > 0 && self.sees(name_count, "in") {
            names.extend((0..name_count).filter_map(|_| self.name()));
            self.advance();
        }
        let domain_start = self.here();
        let domain = match self.text_domain()? {
            Some(domain) => domain,
            None if self.eat("decimals") => {
                Domain::Real { range: None, decimals: self.one_or_range("..")? }
            }
            None => {
                let first = self.expression()?;
                if names.is_empty() && !self.sees(0, "..") {
                    return self.comparison_or_property(first, start);
                }
                let range = self.range_from(first)?;
                match self.eat("decimals") {
                    true => Domain::Real { range: Some(range), decimals: self.one_or_range("..")? },
                    false => Domain::Integer(range),
                }
            }
        };
        Ok(Constraint::Domain {
            names,
            domain: Box::new(domain),
            span: domain_start.to(self.last()),
        })
    }

    fn text_domain(&mut self) -> Result<Option<Domain>, Mistake> {
        let compared = COMPARATORS.iter().any(|(symbol, _)| self.sees(1, symbol));
        Ok(Some(match self.peek(0).cloned() {
            Some(Token::Class(class)) => {
                self.advance();
                if self.sees(0, "+") || self.sees(0, "*") {
                    return Err(self
                        .unexpected("the lengths", &[])
                        .hint("write them as in `[a-z]{1,100}`"));
                }
                let mut lengths = None;
                if self.eat("{") {
                    lengths =
                        Some(self.one_or_range(if self.sees(1, "..") { ".." } else { "," })?);
                    self.expect("}")?;
                }
                Domain::Class { class, lengths }
            }
            Some(Token::Pattern(pattern)) => {
                self.advance();
                Domain::Pattern(pattern)
            }
            Some(Token::Text(_)) if !compared => {
                let mut words = vec![self.word()?];
                while self.eat("|") {
                    let word = self.word()?;
                    if words.contains(&word) {
                        return Err(Mistake::new(self.last(), "this word is in the list already"));
                    }
                    words.push(word);
                }
                Domain::Words(words)
            }
            _ => return Ok(None),
        }))
    }

    fn comparison_or_property(
        &mut self,
        first: super::Expr,
        start: crate::format::Span,
    ) -> Result<Constraint, Mistake> {
        let mut links = Vec::new();
        while let Some(&(_, comparator)) = COMPARATORS.iter().find(|(symbol, _)| self.eat(symbol)) {
            links.push((comparator, self.expression()?));
        }
        match first.node {
            _ if !links.is_empty() => Ok(Constraint::Chain(first, links)),
            Node::Call(name, arguments) => {
                Ok(Constraint::Property { name, arguments, span: start.to(self.last()) })
            }
            Node::Name(_) if self.peek(0).is_none() || self.sees(0, ",") => {
                Err(Mistake::new(first.span, "a name alone is no constraint")
                    .hint("write `u v in 1..N`, with no comma between the names, or `distinct(a)`"))
            }
            _ => Err(self.unexpected("`..` or a comparison", &["in"])),
        }
    }
}
