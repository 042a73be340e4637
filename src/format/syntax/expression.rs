//! Parses expressions by recursive descent, to a limited depth.

use super::lexer::{Token, Tokens};
use super::{Expr, Name, Node, Range};
use crate::format::{Mistake, Operator};

const MAX_DEPTH: usize = 32;
const MAX_OPERANDS: usize = 64;

type Parsed = Result<Expr, Mistake>;

impl Tokens<'_> {
    pub fn expression(&mut self) -> Parsed {
        self.operands(&[("+", Operator::Add), ("-", Operator::Subtract)], Self::product)
    }

    /// The rest of a range whose low end has been read.
    pub fn range_from(&mut self, low: Expr) -> Result<Range, Mistake> {
        self.expect("..")?;
        Ok(Range { low, high: self.expression()? })
    }

    /// `a` for exactly that, or `a` `separator` `b`.
    pub fn one_or_range(&mut self, separator: &str) -> Result<Range, Mistake> {
        let low = self.expression()?;
        let high = if self.eat(separator) { self.expression()? } else { low.clone() };
        Ok(Range { low, high })
    }

    fn product(&mut self) -> Parsed {
        let operators =
            [("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)];
        self.operands(&operators, Self::factor)
    }

    fn operands(
        &mut self,
        operators: &[(&str, Operator)],
        operand: fn(&mut Self) -> Parsed,
    ) -> Parsed {
        let mut left = operand(self)?;
        for _ in 1..=MAX_OPERANDS {
            match operators.iter().find(|(symbol, _)| self.eat(symbol)) {
                Some(&(_, operator)) => left = binary(operator, left, operand(self)?),
                None => return Ok(left),
            }
        }
        Err(Mistake::new(
            left.span,
            format!("a sum or product may have at most {MAX_OPERANDS} operands"),
        ))
    }

    fn factor(&mut self) -> Parsed {
        if self.depth == MAX_DEPTH {
            let message = format!("expressions may nest at most {MAX_DEPTH} deep");
            return Err(Mistake::new(self.here(), message));
        }
        self.depth += 1;
        let start = self.here();
        let factor = if self.eat("-") {
            let operand = self.factor()?;
            Expr { span: start.to(operand.span), node: Node::Negate(Box::new(operand)) }
        } else {
            let base = self.atom()?;
            if self.eat("^") { binary(Operator::Power, base, self.factor()?) } else { base }
        };
        self.depth -= 1;
        Ok(factor)
    }

    fn atom(&mut self) -> Parsed {
        let start = self.here();
        let node = if let Some(name) = self.name() {
            self.named(name)?
        } else if self.eat("(") {
            let inner = self.expression()?;
            self.expect(")")?;
            inner.node
        } else {
            let node = match self.peek(0) {
                Some(&Token::Integer(value)) => Node::Integer(value),
                Some(&Token::Real(value)) => Node::Real(value),
                Some(Token::Text(text)) => Node::Text(text.clone()),
                _ => return Err(self.unexpected("a number or a name", &[])),
            };
            self.advance();
            node
        };
        Ok(Expr { node, span: start.to(self.last()) })
    }

    fn named(&mut self, name: Name) -> Result<Node, Mistake> {
        if self.eat("[") {
            let index = self.expression()?;
            self.expect("]")?;
            Ok(Node::Element(name, Box::new(index)))
        } else if self.eat("(") {
            let mut arguments = vec![self.expression()?];
            while self.eat(",") {
                arguments.push(self.expression()?);
            }
            self.expect(")")?;
            Ok(Node::Call(name, arguments))
        } else {
            Ok(Node::Name(name.text))
        }
    }
}

fn binary(operator: Operator, left: Expr, right: Expr) -> Expr {
    let span = left.span.to(right.span);
    Expr { node: Node::Binary(operator, Box::new(left), Box::new(right)), span }
}
