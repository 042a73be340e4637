//! What every right output seems to look like, going by the samples and the statement.

use regex::bytes::regex;

use crate::judge::CompareMode;
use crate::problem::Problem;
use crate::text::{clip, tokens};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Look {
    NotEmpty,
    KnownWords,
    BelowModulus,
    NotNegative,
    AsManyValues,
}

pub struct Looks {
    /// Those that the samples' answers have.
    pub kept: Vec<Look>,
    /// The statement and the samples' answers.
    known: String,
    words: Vec<Vec<u8>>,
    is_all_numbers: bool,
    is_all_integers: bool,
    ignores_case: bool,
    modulus: Option<i128>,
    /// How many values each sample's answer has, if there are several and all agree.
    values: Option<usize>,
}

impl Look {
    pub fn assumption(self) -> &'static str {
        match self {
            Self::NotEmpty => "no answer is empty",
            Self::KnownWords => "answers are spelt as in the samples and the statement",
            Self::BelowModulus => "each number of an answer is a remainder",
            Self::NotNegative => "no answer is below -1 unless the input has a negative number",
            Self::AsManyValues => "every answer has as many values as those of the samples",
        }
    }
}

fn integer(token: &[u8]) -> Option<i128> {
    str::from_utf8(token).ok()?.parse().ok()
}

fn is_number(token: &[u8]) -> bool {
    regex!(r"^[-+]?[0-9]*\.?[0-9]+(?:[eE][-+]?[0-9]+)?$").is_match(token)
}

fn has(text: &[u8], part: &[u8]) -> bool {
    memchr::memmem::find(text, part).is_some()
}

/// The greatest of the usual primes, and of the numbers that follow a word such as "modulo".
fn modulus_in(statement: &str) -> Option<i128> {
    let plain = regex::regex!(r"[\s,{}$()]|\\[,; ]").replace_all(statement, "");
    let moduli = regex::regex!(
        r"(?x) (998244353 | 100000000[79] | 10\^9\+[79])
          | (?:modulo|remainder(?:when[a-z]*)?(?:divided|ofdivision)by) (10\^[0-9]+(?:\+[0-9]+)? | [0-9]{4,})
          | ([0-9]{4,}) (?:으?로나눈나머지 | で割った(?:余り|あまり) | 取模)"
    );
    let value = |found: regex::Captures| {
        let written = found.iter().skip(1).flatten().next()?.as_str();
        let (power, added) = written.split_once('+').unwrap_or((written, "0"));
        let number = match power.strip_prefix("10^") {
            Some(exponent) => 10i128.checked_pow(exponent.parse().ok()?)?,
            None => power.parse().ok()?,
        };
        number.checked_add(added.parse().ok()?)
    };
    moduli.captures_iter(&plain).filter_map(value).max()
}

impl Looks {
    /// `samples` are inputs with their answers.
    pub fn new(problem: &Problem, statement: &str, samples: &[[Vec<u8>; 2]]) -> Self {
        let answers = || samples.iter().map(|[_, answer]| &answer[..]);
        let all = || answers().flat_map(tokens);
        let counts = Vec::from_iter(answers().map(|answer| tokens(answer).count()));
        let modulus = modulus_in(statement);
        // What a function returns is one value, however many words it has and however they are spelt.
        let are_results = problem.compare.returned.is_some();
        // An empty linked list or tree is `null` in some languages.
        let has_lists = are_results && answers().any(|answer| answer.starts_with(b"["));
        let statement = &format!("{statement}{}", if has_lists { " null" } else { "" });
        let mut looks = Self {
            kept: Vec::new(),
            known: answers().fold(statement.to_owned(), |known, answer| {
                known + "\n" + &String::from_utf8_lossy(answer)
            }),
            words: all()
                .filter(|token| !is_number(token) && !are_results)
                .take(100)
                .map(Vec::from)
                .collect(),
            is_all_numbers: all().all(is_number) && !statement.is_empty(),
            is_all_integers: all().all(|token| integer(token).is_some())
                && problem.compare.mode != CompareMode::Float,
            ignores_case: problem.compare.ignores_case,
            modulus,
            values: counts
                .get(1)
                .copied()
                .filter(|&count| counts.iter().all(|&it| it == count))
                .filter(|_| !are_results),
        };
        looks.kept = vec![
            Look::NotEmpty,
            Look::KnownWords,
            Look::BelowModulus,
            Look::NotNegative,
            Look::AsManyValues,
        ];
        // Where signs are part of the problem, positive numbers may well give a negative answer.
        let subtracts = regex::regex!(r"(?-u:\b)[A-Za-z] ?[-−] ?[A-Za-z](?-u:\b)");
        // A -1 that the statement has only in its examples is a number like any other.
        let minus_ones = all().filter(|token| *token == b"-1").count();
        let has_signs = samples.iter().any(|[input, _]| regex!(r"(?:^|\s)-[0-9]").is_match(input))
            || subtracts.is_match(statement)
            || (minus_ones > 0 && statement.replace('−', "-").matches("-1").count() <= minus_ones);
        let holds = |look: &Look| {
            !(samples.is_empty() || (has_signs && *look == Look::NotNegative))
                && samples.iter().all(|[input, answer]| looks.flaw(*look, input, answer).is_none())
        };
        looks.kept = looks.kept.iter().copied().filter(holds).collect();
        looks
    }

    /// How an output lacks a look, if it does.
    pub fn flaw(&self, look: Look, input: &[u8], output: &[u8]) -> Option<String> {
        let mut integers = tokens(output).filter_map(integer);
        match look {
            Look::NotEmpty => {
                tokens(output).next().is_none().then(|| "the program printed nothing".to_owned())
            }
            Look::KnownWords => {
                let odd = tokens(output).take(1000).find(|token| self.is_odd(token, input))?;
                Some(format!("it printed \"{}\", which is unlike the samples", clip(odd, 40)))
            }
            Look::BelowModulus => {
                let modulus = self.modulus?;
                // -1 may say that there is no answer.
                let other = integers.find(|number| !(-1..modulus).contains(number))?;
                Some(format!("it printed {other}, which is no remainder modulo {modulus}"))
            }
            Look::NotNegative => {
                let negative = integers.find(|&number| number < -1)?;
                (!has(input, b"-")).then(|| format!("it printed the negative number {negative}"))
            }
            Look::AsManyValues => {
                let (usual, count) = (self.values?, tokens(output).count());
                // A lone word such as -1 often says that there is no answer.
                (count != usual && count.min(usual) > 1).then(|| {
                    format!("it printed {count} values, and each sample's answer has {usual}")
                })
            }
        }
    }

    fn is_odd(&self, token: &[u8], input: &[u8]) -> bool {
        if is_number(token) {
            let is_fraction = token.iter().any(|byte| b".eE".contains(byte));
            return self.is_all_integers && is_fraction && !has(input, b".");
        }
        let is_of_runtime = regex!(r"^-?(?:None|True|False|null|undefined|NaN|nan|inf|Infinity)$");
        let is_miscased = |word: &Vec<u8>| {
            !self.ignores_case && word.len() > 1 && word.eq_ignore_ascii_case(token)
        };
        let is_made_of_input = || token.iter().all(|byte| input.contains(byte));
        (self.is_all_numbers || is_of_runtime.is_match(token) || self.words.iter().any(is_miscased))
            && !has(self.known.as_bytes(), token)
            && !is_made_of_input()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_modulus_is_a_usual_prime_or_is_called_one() {
        for (statement, modulus) in [
            ("Print it modulo $(10^9 + 7)$.", Some(1_000_000_007)),
            ("Count the ways modulo $10^{8}$.", Some(100_000_000)),
            ("개수를 10,007로 나눈 나머지를 출력한다.", Some(10_007)),
            ("Is a even, that is, 0 modulo 2? Here a is at most 10000.", None),
        ] {
            assert_eq!(super::modulus_in(statement), modulus, "{statement}");
        }
    }
}
