//! What the tables cannot say of Korean.

use regex::{Captures, regex};

/// Writes `10만`, `백만` and `2만 5천` in digits. The same syllables are also words, so one of those
/// that follow a number must come next.
pub fn numbers_in_digits(text: &str) -> String {
    let pattern = regex!(
        r"((?:[0-9]{1,6} ?[백천]?[만억천] ?)+|[십백천]만|[일십백]억)( ?(?:보다|이하|이상|미만|개|글?자|[을를] 넘|까지|이다|명|[)<;]|$))"
    );
    let in_digits = |found: &Captures| {
        let (mut total, mut group, mut digits) = (0u128, 0u128, 0u128);
        for c in found[1].chars().take(40) {
            let power =
                |units: &str| units.chars().position(|unit| unit == c).map(|at| at as u32 + 1);
            if let Some(digit) = c.to_digit(10) {
                digits = digits * 10 + u128::from(digit);
            } else if let Some(power) = power("십백천") {
                group += std::mem::take(&mut digits).max(1) * 10u128.pow(power);
            } else if let Some(power) = power("만억") {
                let count = std::mem::take(&mut group) + std::mem::take(&mut digits);
                total += count.max(1) * 10_000u128.pow(power);
            }
        }
        format!("{}{}", total + group, &found[2])
    };
    pattern.replace_all(text, in_digits).into()
}

#[cfg(test)]
mod tests {
    #[test]
    fn units_become_digits_and_words_stay() {
        assert_eq!(
            super::numbers_in_digits("백만보다; 2만 5천 이하; 10억을 넘지; 0과 1만 주어진다"),
            "1000000보다; 25000이하; 1000000000을 넘지; 0과 1만 주어진다"
        );
    }
}
