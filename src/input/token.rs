//! Reads one value, strictly spelt.

use std::io::Read;

use super::fault::{Expected, FaultKind, Flaw};
use super::layout::word_run;
use super::reader::{Observer, Reader, Spacing};
use super::{MAX_INPUT_BYTES, Outcome, Real, Value};
use crate::format::bounds::Interval;
use crate::format::{Kind, Span, Var, VarId};
use crate::text::is_blank;

/// Longer than any number that fits, so a longer token need not be read to its end.
const LONGEST_NUMBER: usize = 64;

impl<R: Read, O: Observer> Reader<'_, R, O> {
    /// The next value, after the space before it. Sets `token_start`.
    #[inline]
    pub(super) fn token(&mut self, id: VarId, var: &Var, allowed: Interval) -> Outcome<Value> {
        if matches!(var.kind, Kind::Integer) {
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

    fn any_token(&mut self, id: VarId, var: &Var, allowed: Interval) -> Outcome<Value> {
        self.token_start = self.cursor.offset();
        if var.holds_spaces() {
            return self.rest_of_line(id, var, allowed);
        }
        if var.is_free_text()
            && (allowed.high == 0 || (var.ends_line && self.at_line_end()))
            && may_be_empty(var, allowed)
        {
            return Ok(Value::Text(Vec::new()));
        }
        self.gap(|| Expected::Value(id))?;
        self.token_start = self.cursor.offset();
        let limit = if var.is_free_text() {
            MAX_INPUT_BYTES
        } else {
            LONGEST_NUMBER.max(var.kind_span.end - var.kind_span.start)
        };
        let length = self.cursor.stretch(0, limit, word_run);
        let parsed = parse(var, &self.cursor.ahead(length)[..length]);
        self.accept(id, parsed, length)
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
        let gap = usize::from(!self.at_line_start);
        let length = self.cursor.stretch(0, MAX_INPUT_BYTES, |bytes| {
            memchr::memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len())
        });
        let line = &self.cursor.ahead(length)[..length];
        let fitting = |text: &[u8]| {
            let value = parse(var, text).ok()?;
            (!var.is_free_text() || allowed.contains(value.measure(var))).then_some(value)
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
            let length = self.cursor.stretch(0, word.len() + 1, word_run);
            if self.cursor.ahead(length)[..length] != *word.as_bytes() {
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

/// The usual case, quickly: up to 18 digits in their only spelling, then a space or a line end.
#[inline(always)]
pub(super) fn plain_integer(bytes: &[u8]) -> Option<(i64, usize)> {
    let sign = usize::from(bytes.first() == Some(&b'-'));
    let digits = &bytes[sign..];
    let (mut size, mut length) =
        digits.first_chunk().and_then(eight_digits).map_or((0, 0), |size| (size, 8));
    while let Some(digit @ 0..10) =
        digits.get(length).filter(|_| length < 18).map(|byte| byte.wrapping_sub(b'0'))
    {
        size = size * 10 + i64::from(digit);
        length += 1;
    }
    let ends = matches!(digits.get(length), Some(b' ' | b'\n'));
    let is_plain = length > 0 && (digits[0] != b'0' || length + sign == 1);
    (ends && is_plain).then_some((size * (1 - 2 * sign as i64), sign + length))
}

/// Reads eight digits at once, by combining them into pairs, then fours, then one number.
#[inline]
fn eight_digits(bytes: &[u8; 8]) -> Option<i64> {
    const EACH: u64 = 0x0101_0101_0101_0101;
    let digits = u64::from_le_bytes(*bytes) ^ (EACH * u64::from(b'0'));
    if (digits.wrapping_add(EACH * 0x76) | digits) & (EACH * 0x80) != 0 {
        return None;
    }
    let pairs = (digits * 10 + (digits >> 8)) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_FFFF_0000_FFFF;
    Some(((fours & 0xFFFF) * 10_000 + (fours >> 32)) as i64)
}

fn parse(var: &Var, token: &[u8]) -> Result<Value, Flaw> {
    let matches = match &var.kind {
        Kind::Integer | Kind::Index => {
            return parse_number(token, 0, 0).map(|real| Value::Integer(real.units as i64));
        }
        Kind::Real { fewest, most } => return parse_number(token, *fewest, *most).map(Value::Real),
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
    matches.then(|| Value::Text(token.to_vec())).ok_or(Flaw::NoMatch)
}

fn parse_number(token: &[u8], fewest: u32, most: u32) -> Result<Real, Flaw> {
    let unsigned = token.strip_prefix(b"-").or(token.strip_prefix(b"+")).unwrap_or(token);
    let mut parts = unsigned.splitn(2, |&byte| byte == b'.');
    let (whole, fraction) = (parts.next().unwrap_or_default(), parts.next());
    let is_digits = |part: &[u8]| !part.is_empty() && part.iter().all(u8::is_ascii_digit);
    if !is_digits(whole) || fraction.is_some_and(|fraction| !is_digits(fraction)) {
        return Err(Flaw::NotANumber);
    }
    let fraction = fraction.unwrap_or_default();
    if token[0] == b'+' {
        return Err(Flaw::PlusSign);
    } else if whole.len() > 1 && whole[0] == b'0' {
        return Err(Flaw::LeadingZero);
    } else if whole.len() > 19 {
        return Err(Flaw::TooLarge);
    } else if !(fewest as usize..=most as usize).contains(&fraction.len()) {
        return Err(Flaw::Decimals(fraction.len()));
    }
    let size = whole
        .iter()
        .chain(fraction)
        .fold(0i128, |size, digit| size * 10 + i128::from(digit - b'0'));
    let size = size * 10i128.pow(most - fraction.len() as u32);
    let units = if token[0] == b'-' { -size } else { size };
    if token[0] == b'-' && size == 0 {
        Err(Flaw::NegativeZero)
    } else if i64::try_from(units / 10i128.pow(most)).is_err() {
        Err(Flaw::TooLarge)
    } else {
        Ok(Real { units, scale: most as u8, shown: fraction.len() as u8 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn the_quick_way_agrees_with_the_careful_one() {
        let mut random = Random::new(0, "integers");
        for _ in 0..100_000 {
            let mut token = (random.magnitude(0, i64::MAX.into()) * random.between(-1, 1))
                .to_string()
                .into_bytes();
            if random.one_in(3) {
                let at = random.below(token.len());
                token[at] = *random.pick(b"0/:-\xb5\xff");
            }
            let careful =
                parse_number(&token, 0, 0).ok().map(|real| (real.units as i64, token.len()));
            let quick = plain_integer(&[&token[..], b" 12345678"].concat());
            assert!(
                quick == careful || (quick.is_none() && token.len() > 18),
                "{}",
                token.escape_ascii()
            );
        }
    }
}
