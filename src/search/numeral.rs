//! Reads the numbers in an answer exactly. Floating point would round the large ones.

use super::tuning::LONGEST_ANSWER_NUMBER;

/// How many digits after the point are kept.
const DECIMALS: i32 = 18;

/// Both parts have the number's sign, so the derived order is that of the numbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Numeral {
    pub whole: i128,
    pub fraction: i128,
}

impl Numeral {
    pub const ZERO: Self = Self::integer(0);

    pub const fn integer(whole: i128) -> Self {
        Self { whole, fraction: 0 }
    }

    /// Reads `12`, `-0.5` or `1e+09`. A number beyond 128 bits becomes the greatest that fits.
    pub fn parse(token: &[u8]) -> Option<Self> {
        (token.len() <= LONGEST_ANSWER_NUMBER && token.last()?.is_ascii_digit()).then_some(())?;
        let text = std::str::from_utf8(token).ok()?;
        if let Ok(whole) = text.parse::<i64>() {
            return Some(Self::integer(whole.into()));
        }
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
        let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let (before, after) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let digits = || before.bytes().chain(after.bytes());
        (digits().next().is_some() && digits().all(|byte| byte.is_ascii_digit())).then_some(())?;
        let point = before.len() as i32 + i32::from(exponent.parse::<i16>().ok()?);
        // The digits from place `start` up to `end`, with zeros after the last.
        let part = |start: i32, end: i32| {
            let own = digits().take(end.max(0) as usize).skip(start.max(0) as usize);
            let value = own.fold(0i128, |value, digit| {
                value.saturating_mul(10).saturating_add((digit - b'0').into())
            });
            let zeros = (end - (before.len() + after.len()) as i32).max(0);
            value.saturating_mul(10i128.saturating_pow(zeros as u32))
        };
        let size = Self { whole: part(0, point), fraction: part(point, point + DECIMALS) };
        Some(if text.starts_with('-') { size.negated() } else { size })
    }

    pub fn negated(self) -> Self {
        Self { whole: -self.whole, fraction: -self.fraction }
    }

    pub fn abs(self) -> Self {
        self.max(self.negated())
    }

    /// The number of bits of its whole part, with its sign.
    pub fn signed_bits(self) -> i16 {
        self.whole.signum() as i16 * (128 - self.whole.unsigned_abs().leading_zeros() as i16)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_ordered_exactly_however_they_are_written() {
        let parse = |text: &str| Numeral::parse(text.as_bytes());
        let rising =
            "-1e9999 -2 -1.5 -.25 0 1e-7 0.5 +1 1.000001 9007199254740992 9007199254740993 1E30";
        let numbers = Vec::from_iter(rising.split(' ').map(|text| parse(text).unwrap()));
        assert!(numbers.is_sorted_by(|one, next| one < next), "{numbers:?}");
        for (one, same) in [("1.5e+03", "1500"), ("25e-2", "0.250"), ("-0.0", "0")] {
            assert_eq!(parse(one), parse(same));
        }
        assert_eq!(["", "e5", "1-2", "1.2.3", "x1", "--1", "1e99999"].map(parse), [None; 7]);
    }
}
