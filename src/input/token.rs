//! Reads one value, strictly spelt.

use std::io::Read;

use super::MAX_INPUT_BYTES;
use super::digits::{parse_any_real, parse_number, plain_integer};
use super::fault::{Expected, FaultKind, Flaw, Outcome};
use super::layout::word_run;
use super::observer::Observer;
use super::reader::{Reader, Spacing};
use crate::format::{Definition, Kind, Span, Var, VarId};
use crate::text::is_blank;
use crate::value::{Interval, Real, Value};

/// Longer than any number that fits, so a longer token need not be read to its end.
const LONGEST_NUMBER: usize = 64;
/// A program may print a real number with many more digits than matter.
const LONGEST_PRINTED_REAL: usize = 4096;

impl<R: Read, O: Observer> Reader<'_, R, O> {
    /// The next value, after the space before it. Sets `token_start`.
    #[inline(always)]
    pub(super) fn token(&mut self, id: VarId, var: &Var, allowed: Interval) -> Outcome<Value> {
        if matches!(var.kind, Kind::Integer) && self.separator.is_none() && var.definition.is_none()
        {
            let gap = usize::from(!self.at_line_start);
            let ahead = self.cursor.ahead(24);
            if (gap == 0 || ahead.first() == Some(&b' '))
                && let Some((value, length)) = plain_integer(&ahead[gap..])
            {
                self.token_start = self.cursor.offset() + gap as u64;
                self.cursor.advance(gap + length);
                self.at_line_start = false;
                return Ok(Value::Integer(value));
            }
        }
        self.any_token(id, var, allowed)
    }

    #[inline(never)]
    fn any_token(&mut self, id: VarId, var: &Var, allowed: Interval) -> Outcome<Value> {
        if let Some(definition) = &var.definition {
            return self.defined_value(var, definition);
        } else if !var.is_free_text() || !may_be_empty(var, allowed) {
            self.pass_free_space();
        }
        self.token_start = self.cursor.offset();
        if var.holds_spaces() {
            return self.rest_of_line(id, var, allowed);
        }
        if var.is_free_text()
            && self.separator.is_none()
            && (allowed.high == 0 || (var.ends_line && self.at_line_end()))
            && may_be_empty(var, allowed)
        {
            // An output's empty line is used up by it.
            self.at_line_start &= !matches!(self.spacing, Spacing::Tokens { .. });
            return Ok(Value::Text(Default::default()));
        }
        self.gap(|| Expected::Value(id))?;
        self.token_start = self.cursor.offset();
        let spacing = self.spacing;
        // An output's number may be spelt in any way, unless the format counts its decimals.
        let is_any_real = matches!(
            (&var.kind, spacing),
            (Kind::Real { fewest: 0, most: Real::MAX_DECIMALS }, Spacing::Tokens { .. })
        );
        let limit = match is_any_real {
            true => LONGEST_PRINTED_REAL,
            _ if var.is_free_text() => MAX_INPUT_BYTES,
            _ => LONGEST_NUMBER.max(var.kind_span.end - var.kind_span.start),
        };
        let length = self.token_length(0, limit);
        let token = &self.cursor.ahead(length)[..length];
        let parsed = match is_any_real {
            true if length == limit => Err(Flaw::NotANumber),
            true => parse_any_real(token).map(Value::Real),
            false => Self::parse_as(spacing, var, token),
        };
        self.accept(id, parsed, length)
    }

    /// A word in another case becomes the word as the format has it.
    fn parse_as(spacing: Spacing, var: &Var, token: &[u8]) -> Result<Value, Flaw> {
        parse(var, token).or_else(|flaw| match &var.kind {
            Kind::Words(words) => {
                let word = words.iter().find(|word| Self::is_word(spacing, token, word));
                word.map(|word| Value::Text(word.as_bytes().into())).ok_or(flaw)
            }
            _ => Err(flaw),
        })
    }

    fn defined_value(&mut self, var: &Var, definition: &Definition) -> Outcome<Value> {
        match definition {
            Definition::Value(value) => self.defined(self.scope.value_as(var.ty(), value)),
            Definition::Marker { words, ends_output } => {
                let is_there =
                    if *ends_output { self.sees_only(words) } else { self.sees(words, false) };
                if is_there {
                    self.pass_free_space();
                    self.token_start = self.cursor.offset();
                    self.word(words, var.span)?;
                }
                Ok(Value::Integer(is_there.into()))
            }
        }
    }

    fn accept(&mut self, var: VarId, parsed: Result<Value, Flaw>, length: usize) -> Outcome<Value> {
        let flaw = match parsed {
            _ if length == MAX_INPUT_BYTES => Flaw::TooLong,
            Ok(value) => {
                self.cursor.advance(length);
                return Ok(value);
            }
            Err(flaw) => flaw,
        };
        let token = &self.cursor.ahead(length)[..length];
        let (skip, length) = match flaw {
            Flaw::Letter(at) => {
                let letters = token.utf8_chunks().next().map_or("", |chunk| chunk.valid());
                letters
                    .char_indices()
                    .nth(at)
                    .map_or((letters.len(), 1), |(skip, c)| (skip, c.len_utf8()))
            }
            _ => (0, length),
        };
        let found = token[skip..skip + length.min(4 * LONGEST_NUMBER)].to_vec();
        self.fault(FaultKind::Malformed { var, found, flaw }, skip, length)
    }

    /// Text that may hold spaces. Leniently, its spacing is tidied only if it does not fit as it is.
    fn rest_of_line(&mut self, id: VarId, var: &Var, allowed: Interval) -> Outcome<Value> {
        let (gap, spacing) = (usize::from(!self.at_line_start), self.spacing);
        let length = self.cursor.stretch(0, MAX_INPUT_BYTES, |bytes| {
            memchr::memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len())
        });
        let line = &self.cursor.ahead(length)[..length];
        if let Spacing::Tokens { .. } = spacing {
            let (start, length) = (length - line.trim_ascii_start().len(), line.trim_ascii().len());
            self.cursor.advance(start);
            self.at_line_start = false;
            let parsed = Self::parse_as(spacing, var, &self.cursor.ahead(length)[..length]);
            return self.accept(id, parsed, length);
        }
        let fitting = |text: &[u8]| {
            let value = parse(var, text).ok()?;
            (!var.is_free_text() || allowed.contains(var.measure(&value))).then_some(value)
        };
        let as_it_is = match line {
            [] => fitting(&[]),
            [b' ', text @ ..] if gap == 1 => fitting(text).filter(|_| !text.is_empty()),
            _ => fitting(line).filter(|_| gap == 0),
        };
        let tidied = || {
            let text = std::str::from_utf8(line).ok()?;
            let words: Vec<&str> = text.split(is_blank).filter(|word| !word.is_empty()).collect();
            fitting(text.trim_matches(is_blank).as_bytes())
                .or_else(|| fitting(words.join(" ").as_bytes()))
        };
        let untidy = if as_it_is.is_none() { tidied() } else { None };
        if let Some(value) = as_it_is.or(untidy.clone().filter(|_| self.spacing != Spacing::Strict))
        {
            self.token_start += gap.min(length) as u64;
            self.cursor.advance(length);
            self.at_line_start &= length == 0;
            return Ok(value);
        }
        // Going over the tidied text word by word stops at the very blank that is wrong.
        if let Some(Value::Text(text)) = untidy {
            for word in text.split(|&byte| byte == b' ').filter(|word| !word.is_empty()) {
                self.word(&String::from_utf8_lossy(word), var.span)?;
            }
            self.end_of_line(var.span)?;
        }
        self.gap(|| Expected::Value(id))?;
        let length = length.saturating_sub((self.cursor.offset() - self.token_start) as usize);
        self.token_start = self.cursor.offset();
        let parsed = parse(var, &self.cursor.ahead(length)[..length]);
        self.accept(id, parsed, length)
    }

    /// Reads fixed words, which the format has at `span`.
    pub(super) fn word(&mut self, words: &str, span: Span) -> Outcome {
        for word in words.split(' ') {
            let expected = || Expected::Words(vec![word.to_owned()], span);
            self.gap(expected)?;
            let length = self.token_length(0, word.len() + 1);
            if !Self::is_word(self.spacing, &self.cursor.ahead(length)[..length], word) {
                return self.unexpected(expected(), 0);
            }
            self.cursor.advance(length);
        }
        Ok(())
    }

    pub(super) fn unexpected<T>(&mut self, expected: Expected, skip: usize) -> Outcome<T> {
        let length = self.cursor.stretch(skip, LONGEST_NUMBER, word_run);
        let found = self.cursor.ahead(skip + length)[skip..skip + length].to_vec();
        self.fault(FaultKind::Unexpected { expected, found }, skip, length)
    }
}

fn may_be_empty(var: &Var, allowed: Interval) -> bool {
    allowed.contains(0) && parse(var, &[]).is_ok()
}

fn parse(var: &Var, token: &[u8]) -> Result<Value, Flaw> {
    let matches = match &var.kind {
        Kind::Integer | Kind::Index => {
            return parse_number(token, 0, 0).map(|real| Value::Integer(real.units as i64));
        }
        Kind::Real { fewest, most } => return parse_number(token, *fewest, *most).map(Value::Real),
        Kind::Class(alphabet) if alphabet.spells(token) => true,
        Kind::Class(alphabet) => {
            let letters = token.utf8_chunks().next().map_or("", |chunk| chunk.valid());
            let stray = letters.chars().position(|c| !alphabet.contains(c));
            match stray.or_else(|| (letters.len() < token.len()).then(|| letters.chars().count())) {
                Some(at) => return Err(Flaw::Letter(at)),
                None => true,
            }
        }
        Kind::Pattern(pattern) => pattern.matches(token),
        Kind::Words(words) => words.iter().any(|word| word.as_bytes() == token),
    };
    matches.then(|| Value::Text(token.into())).ok_or(Flaw::NoMatch)
}
