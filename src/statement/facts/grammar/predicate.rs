//! What is said of a subject: "is odd", "does not exceed n", "contains exactly one `S`".

use super::condition::{Condition, Property};
use super::operand::{Clause, NOUNS, Quantity};
use crate::statement::formula::{Symbol, Term, Token};
use crate::statement::layout::Field;

/// A longer word at the start or the end of a text is not spelled out character by character.
const LONGEST_AFFIX: usize = 8;

impl Clause<'_> {
    /// All that is said of a subject, which is one of `all`.
    pub fn predicates(&mut self, subject: &Term, all: &[Term]) -> Option<Condition> {
        let mut choices = vec![vec![self.attempt(|own| own.predicate(subject, all, false))?]];
        while let Some((joint, next)) = self.attempt(|own| {
            let pause = own.take_any(&[","]);
            let joint = own.take_any(&["or", "and"]).or(pause);
            // In "at most n or m", the m is no value that the subject may equal.
            let is_name = matches!(
                own.terms.tokens.get(own.terms.at),
                Some(Token { symbol: Symbol::Word(..), .. })
            );
            let follows_limit = choices
                .concat()
                .last()
                .and_then(Condition::as_comparison)
                .is_some_and(|it| it.1 != "=");
            (!is_name || !follows_limit).then_some(())?;
            Some((joint, own.predicate(subject, all, joint == Some("or"))?))
        }) {
            match choices.last_mut().filter(|_| joint != Some("or")) {
                Some(last) => last.push(next),
                None => choices.push(vec![next]),
            }
        }
        Some(Condition::any(choices.into_iter().map(Condition::all)))
    }

    fn predicate(&mut self, subject: &Term, all: &[Term], follows_or: bool) -> Option<Condition> {
        let mut has_verb = self.take("is") || follows_or;
        let is_denied = self.take("not");
        has_verb |= self.take("is") || is_denied;
        // "Is an integer" says nothing by itself.
        let has_noun = self.take_any(&NOUNS[..2]).is_some();
        let said = self.attempt(|own| own.attribute(subject, all, has_verb && !has_noun));
        let said = said.or((has_noun && !is_denied).then(|| Condition::All(Vec::new())))?;
        Some(if is_denied { said.negated() } else { said })
    }

    fn attribute(&mut self, subject: &Term, all: &[Term], has_verb: bool) -> Option<Condition> {
        let compare =
            |left: &Term, sign, right: i128| Condition::compare(left, sign, Term::Number(right));
        let remainder = |of: &Term, by: Term| of.clone().with('%', by);
        let length = Term::call("len", subject.clone());
        let has = self.take_any(&["has", "its"]).is_some();
        if let Some(function) = self.take_any(&["len", "abs"]) {
            let measure = Term::call(function, subject.clone());
            (self.is_text(subject) == (function == "len")).then_some(())?;
            let said = self.predicate(&measure, &[], true)?;
            self.take("character");
            return Some(said);
        } else if has {
            let counted = self.counted_characters()?;
            return self.occurrences(subject, counted);
        } else if let Some((wanted, modulus)) =
            self.attempt(|own| own.take_any(&["congruent", "="]).and_then(|_| own.residue()))
        {
            return Some(match wanted.constant().zip(modulus.constant()) {
                Some((wanted, by @ 1..)) => {
                    compare(&remainder(subject, modulus), "=", wanted.rem_euclid(by))
                }
                _ => compare(&remainder(&subject.clone().with('-', wanted), modulus), "=", 0),
            });
        } else if let Some(values) = self.attempt(|own| own.values(has_verb)) {
            let is_text = self.is_text(subject);
            let equal = |value: Term| {
                let value = if is_text { value.into_text()? } else { value.into_number()? };
                Some(Condition::compare(subject, "=", value))
            };
            return values.into_iter().map(equal).collect::<Option<Vec<_>>>().map(Condition::any);
        } else if let Some(side) = self.take_any(&["starts", "ends"]) {
            self.take("character");
            let affixes = self.listed(&[",", "or"], Self::literal)?.into_iter();
            let each = affixes.map(|it| affix(self.field(subject)?, it, side == "ends"));
            return each.collect::<Option<Vec<_>>>().map(Condition::any);
        } else if let Some(said) = self.attempt(|own| own.comparison(subject, has_verb)) {
            return Some(said);
        }
        const WORDS: [&str; 12] = [
            "even",
            "odd",
            "prime",
            "palindrome",
            "empty",
            "multiple",
            "divides",
            "power",
            "coprime",
            "distinct",
            "equal",
            "in",
        ];
        let said = match (self.take_any(&WORDS)?, all) {
            ("even", _) => compare(&remainder(subject, Term::Number(2)), "=", 0),
            ("odd", _) => compare(&remainder(subject, Term::Number(2)), "=", 1),
            ("prime", _) => Condition::Property(Property::Prime, subject.clone()),
            ("palindrome", _) => Condition::Property(Property::Palindrome, subject.clone()),
            ("empty", _) if self.is_text(subject) => compare(&length, "<", 1),
            ("multiple", _) => compare(&remainder(subject, self.operand()?), "=", 0),
            ("divides", _) => compare(&remainder(&self.operand()?, subject.clone()), "=", 0),
            ("power", _) => {
                // The divisors of a prime's power are its other powers.
                let base = self.terms.term()?.constant().filter(|it| [2, 3, 5, 7].contains(it))?;
                let most = Term::Number(base.pow(i128::from(i64::MAX).ilog(base)));
                compare(&remainder(&most, subject.clone()), "=", 0)
            }
            ("coprime", [_, _]) => compare(&Term::Call("gcd".to_owned(), all.to_vec()), "=", 1),
            ("equal", [first, others @ ..]) if !others.is_empty() => {
                Condition::all(others.iter().map(|it| Condition::compare(it, "=", first.clone())))
            }
            ("distinct", [only]) => Condition::Property(Property::Distinct, only.clone()),
            // Of several lists, it is not clear whether their rows differ, or all their values.
            ("distinct", [_, ..])
                if all
                    .iter()
                    .flat_map(Term::names)
                    .all(|it| self.fields.get(&it).is_some_and(Field::is_single)) =>
            {
                let pairs = all
                    .iter()
                    .enumerate()
                    .flat_map(|(at, one)| all[at + 1..].iter().map(move |other| (one, other)));
                Condition::all(
                    pairs.map(|(one, other)| Condition::compare(one, "!=", other.clone())),
                )
            }
            ("in", _) => {
                let is_set = self.take("{");
                let (lists, _) = self.subjects().filter(|(lists, _)| lists.len() == 1)?;
                (!is_set || self.take("}")).then_some(())?;
                Condition::Member(subject.clone(), lists[0].clone())
            }
            _ => return None,
        };
        Some(said)
    }

    /// What follows `≡`, as `1 (mod 4)` or `1 mod 4`.
    fn residue(&mut self) -> Option<(Term, Term)> {
        let wanted = self.terms.term()?;
        let is_bracketed = self.take("(");
        self.expect("mod")?;
        let modulus = self.terms.term()?;
        (!is_bracketed || self.take(")")).then_some((wanted, modulus))
    }

    /// "1, 2 or 3" after a verb or `=`, or `in {1, 2, 3}`.
    fn values(&mut self, has_verb: bool) -> Option<Vec<Term>> {
        let is_member = self.take("in");
        (self.take_any(&["=", "=="]).is_some() || has_verb || is_member).then_some(())?;
        let is_set = self.take("{");
        self.take("character");
        let values = self.listed(&[",", "or", "and"], Self::literal)?;
        let goes_on = self.take_any(&["long", "character"]).is_some();
        (!goes_on && (!is_set || self.take("}"))).then_some(values)
    }

    /// "At most n", "between 1 and n characters long" or `in [1, n]`.
    fn comparison(&mut self, subject: &Term, has_verb: bool) -> Option<Condition> {
        let is_range = self.take("between");
        let is_interval =
            self.attempt(|own| (is_range || own.take("in")).then(|| own.expect("["))?).is_some();
        let limits = if is_range || is_interval {
            let low = self.operand()?;
            self.take_any(&["and", "to", ","])?;
            let high = self.operand()?;
            let is_open = is_interval && self.take_any(&["]", ")"])? == ")";
            vec![(">=", low), (if is_open { "<" } else { "<=" }, high)]
        } else {
            let sign = self.sign().or(has_verb.then_some("="))?;
            let is_equality = ["=", "==", "!="].contains(&sign);
            let quoted = self.attempt(|own| {
                own.literal().filter(|_| is_equality && own.is_text(subject))?.into_text()
            });
            let other = quoted.or_else(|| self.operand())?;
            // In "a != 0 or b != 0", b starts a clause of its own.
            self.attempt(Self::sign).is_none().then(|| vec![(sign, other)])?
        };
        let is_length = matches!(subject, Term::Call(function, _) if function == "len");
        let has_unit =
            (is_length || self.is_text(subject)) && self.take_any(&["long", "character"]).is_some();
        let is_of_length = has_unit && !is_length;
        let subject = if is_of_length { &Term::call("len", subject.clone()) } else { subject };
        // Words may compare texts by their value or their order, and not by their length.
        let is_clear = |(sign, it): &(&str, Term)| {
            !self.is_text(subject)
                || (sign.ends_with('=')
                    && !sign.starts_with(['<', '>'])
                    && (self.is_text(it) || matches!(it, Term::Text(_))))
        };
        limits.iter().all(is_clear).then_some(())?;
        Some(Condition::all(
            limits.into_iter().map(|(sign, it)| Condition::compare(subject, sign, it)),
        ))
    }

    pub fn occurrences(&self, within: &Term, counted: Vec<(Quantity, Term)>) -> Option<Condition> {
        let within = Term::named(&self.field(within)?.name);
        let condition = |((sign, count), value): (Quantity, Term)| {
            let value = if self.is_text(&within) { value.into_text()? } else { value };
            let occurrences = Term::Call("count".to_owned(), vec![within.clone(), value]);
            Some(Condition::compare(&occurrences, sign, count))
        };
        counted.into_iter().map(condition).collect::<Option<Vec<_>>>().map(Condition::all)
    }

    /// "Exactly one `S` and at most two `T`s".
    pub fn counted_characters(&mut self) -> Option<Vec<(Quantity, Term)>> {
        self.listed(&[",", "and"], |own| {
            let quantity = own.quantity().unwrap_or((">=", Term::Number(1)));
            own.take("times");
            own.take("character");
            let character = own.literal().filter(|it| matches!(it, Term::Text(_)))?;
            own.take("'");
            own.take_any(&["s", "character"]);
            Some((quantity, character))
        })
    }
}

/// A text starts or ends with a word.
fn affix(text: &Field, word: Term, is_at_end: bool) -> Option<Condition> {
    let Term::Text(word) = word.into_text()? else { return None };
    let count = word.chars().count();
    let equal = |(at, character): (usize, char)| {
        let from_end =
            Term::call("len", Term::named(&text.name)).plus(at as i128 + 1 - count as i128);
        let place = if is_at_end { from_end.to_string() } else { (at + 1).to_string() };
        Condition::compare(&Term::Name(text.name.clone(), place), "=", Term::Text(character.into()))
    };
    // A shorter text has no such places, and a comparison with a missing place would be skipped.
    let is_long_enough = (count > 1).then(|| {
        Condition::compare(
            &Term::call("len", Term::named(&text.name)),
            ">=",
            Term::Number(count as i128),
        )
    });
    (text.is_text && count <= LONGEST_AFFIX).then(|| {
        Condition::all(is_long_enough.into_iter().chain(word.chars().enumerate().map(equal)))
    })
}
