//! Groups the lines of a format file into blocks by their indentation.

use std::iter::Peekable;

use super::Statement;
use super::lexer::{Token, Tokens};
use crate::format::{Mistake, Span};
use crate::text::{did_you_mean, is_blank};

const MAX_NESTING: usize = 16;
const TAB_WIDTH: usize = 8;

struct Indented<'a> {
    indent: usize,
    tokens: Tokens<'a>,
}

type Lines<'a> = Peekable<std::vec::IntoIter<Indented<'a>>>;

pub(in crate::format) fn parse(source: &str) -> Result<Vec<Statement>, Mistake> {
    let mut lines = Vec::new();
    let mut start = 0;
    for text in source.split('\n') {
        let tokens = Tokens::scan(source, Span { start, end: start + text.len() })?;
        start += text.len() + 1;
        let indent = text.chars().take_while(|&c| is_blank(c)).fold(0, |column, c| match c {
            '\t' => (column / TAB_WIDTH + 1) * TAB_WIDTH,
            _ => column + 1,
        });
        if tokens.peek(0).is_some() {
            lines.push(Indented { indent, tokens });
        }
    }
    let Some(indent) = lines.first().map(|line| line.indent) else {
        return Err(Mistake::new(Span::default(), "the format describes no input")
            .hint("write one line for each line of input, such as `N : 1..100`"));
    };
    let mut lines = lines.into_iter().peekable();
    let statements = block(&mut lines, indent, 0)?;
    lines.next().map_or(Ok(statements), |line| Err(misaligned(&line)))
}

fn misaligned(line: &Indented) -> Mistake {
    Mistake::new(line.tokens.here(), "this line's indentation matches no block")
        .hint("only the lines under `repeat` or `either` are indented, all by the same amount")
}

fn block(lines: &mut Lines, indent: usize, depth: usize) -> Result<Vec<Statement>, Mistake> {
    let mut statements = Vec::new();
    while let Some(line) = lines.next_if(|line| line.indent >= indent) {
        if line.indent > indent {
            return Err(misaligned(&line));
        }
        statements.push(statement(line, lines, depth)?);
    }
    Ok(statements)
}

fn statement(line: Indented, lines: &mut Lines, depth: usize) -> Result<Statement, Mistake> {
    let Indented { indent, mut tokens } = line;
    let start = tokens.here();
    let body_indent = lines.peek().map(|next| next.indent).filter(|&next| next > indent);
    let mut body = |tokens: &mut Tokens| {
        let span = start.to(tokens.last());
        tokens.eat(":");
        if tokens.peek(0).is_some() {
            return Err(tokens.unexpected("the end of the line", &["until", "in"]));
        }
        if depth == MAX_NESTING {
            return Err(Mistake::new(span, format!("blocks may nest at most {MAX_NESTING} deep")));
        }
        let indent = body_indent.ok_or_else(|| {
            Mistake::new(span, "this block is empty").hint("indent the lines that belong to it")
        })?;
        Ok((span, block(lines, indent, depth + 1)?))
    };
    if tokens.eat("repeat") {
        let head = tokens.repeat_head()?;
        let (span, body) = body(&mut tokens)?;
        Ok(Statement::Repeat { head, span, body })
    } else if tokens.eat("either") {
        let (span, body) = body(&mut tokens)?;
        let choices = body.into_iter().map(|statement| match statement {
            Statement::Line(line) => Ok(line),
            _ => Err(Mistake::new(
                span,
                "`either` holds only lines of input, each with its own constraints",
            )),
        });
        choices.collect::<Result<_, _>>().map(Statement::Either)
    } else if tokens.eat("where") {
        tokens.constraints().map(Statement::Where)
    } else {
        plain_line(tokens, body_indent.is_some())
    }
}

/// A misspelt keyword reads as a name, so suspect one when the line makes no sense otherwise.
fn plain_line(mut tokens: Tokens, has_body: bool) -> Result<Statement, Mistake> {
    let start = tokens.here();
    let suspect = match tokens.peek(0) {
        Some(Token::Name(word)) => did_you_mean(word, ["repeat", "either", "where"])
            .map(|help| Mistake::new(start, format!("`{word}` is not a keyword")).help(help)),
        _ => None,
    };
    match (tokens.line(), suspect) {
        (Ok(line), Some(suspect)) if has_body || line.constraints.is_empty() => Err(suspect),
        (Err(_), Some(suspect)) => Err(suspect),
        (line, _) => line.map(Statement::Line),
    }
}
