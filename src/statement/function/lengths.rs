//! Settles which lengths are equal, since those must share a count in the format.

use std::collections::{BTreeMap, BTreeSet};

use regex::{Captures, regex};

use super::claim::{Claim, Form};
use super::slots::{Parameter, Scalar, Slots};
use crate::input::call::Build;
use crate::statement::formula::Term;

/// The integers that have one value in each example: parameters, lengths, and the `n` of
/// `n == nums.length`.
pub struct Lengths {
    pub known: BTreeMap<String, Vec<i128>>,
    /// The counts that are no parameter, in the order in which they came up.
    pub counts: Vec<String>,
    pub guesses: Vec<String>,
    examples: usize,
}

pub fn term(text: &str) -> Option<Term> {
    Term::parse(text, &|name, _| Slots::pattern().is_match(name).then(|| Term::named(name)))
}

fn replace_word(claims: &mut [Claim], old: &str, new: &str) {
    for Claim { text, .. } in claims {
        let word =
            |found: &Captures| if found[0] == *old { new.to_owned() } else { found[0].to_owned() };
        *text =
            regex!(r"\|[V-Z][a-z]\||[A-Za-z][A-Za-z0-9_]*").replace_all(text, word).into_owned();
    }
}

impl Lengths {
    pub fn settle(parameters: &mut [Parameter], claims: &mut [Claim], slots: &mut Slots) -> Self {
        let examples = parameters.first().map_or(0, |it| it.examples.len());
        let mut this =
            Self { known: BTreeMap::new(), counts: Vec::new(), guesses: Vec::new(), examples };
        parameters.iter().for_each(|parameter| this.measure(parameter));
        // Rows whose lengths are added up differ in length, whatever the examples have.
        let widths = parameters.iter().flat_map(|it| it.lengths.iter().skip(1));
        for width in widths.filter(|width| claims.iter().any(|it| it.adds_up(width))) {
            this.known.remove(width);
            this.counts.retain(|it| it != width);
        }
        let mut widths = BTreeSet::new();
        for at in 0..claims.len() {
            if claims[at].text.ends_with("= width") && !widths.insert(claims[at].text.clone()) {
                claims[at].text.clear();
            }
            if claims[at].form == Form::Formula {
                this.take_equalities(at, parameters, claims, slots);
            }
        }
        this.take_undefined_size(parameters, claims);
        this.guess_unmentioned(parameters, claims, slots);
        this
    }

    /// An `n` that nothing defines is the length of the only list or text.
    fn take_undefined_size(&self, parameters: &[Parameter], claims: &mut [Claim]) {
        let mut texts =
            parameters.iter().filter(|it| it.scalar == Scalar::Text && it.lengths.is_empty());
        let size = match (&self.counts[..], texts.next(), texts.next()) {
            ([count], ..) => count.clone(),
            ([], Some(text), None) => format!("|{}|", text.values[0]),
            _ => return,
        };
        let formulas = || claims.iter().filter(|it| it.form == Form::Formula).map(|it| &it.text);
        let is_bounded = |it: &str| formulas().any(|own| own.contains(&format!("{it} <")));
        // If both have a range, they are two things.
        let is_free = |it: &&str| !(is_bounded(&format!(" {it}")) && is_bounded(&size));
        for symbol in Vec::from_iter(["n", "N"].into_iter().filter(is_free)) {
            replace_word(claims, symbol, &size);
        }
    }

    fn measure(&mut self, parameter: &Parameter) {
        let is_text = parameter.scalar == Scalar::Text && parameter.build == Build::Value;
        let of_text = is_text.then(|| format!("|{}|", parameter.values[0]));
        for (level, slot) in parameter.lengths.iter().chain(&of_text).enumerate() {
            let common = |example| {
                let all = parameter.lengths_at(example, level);
                all.windows(2)
                    .all(|it| it[0] == it[1])
                    .then(|| all.first().map_or(1, |&it| it as i128))
            };
            if let Some(values) = (0..self.examples).map(common).collect() {
                self.known.insert(slot.clone(), values);
                self.counts.extend((level < parameter.lengths.len()).then(|| slot.clone()));
            }
        }
        let integers =
            parameter.examples.iter().map(|it| it.as_i64().map(i128::from)).collect::<Option<_>>();
        self.known.extend(integers.map(|values| (parameter.values[0].clone(), values)));
    }

    pub fn values(&self, text: &str) -> Option<Vec<i128>> {
        if let Some(values) = self.known.get(text) {
            return Some(values.clone());
        }
        let term = term(text).filter(|_| !text.contains('|'))?;
        (0..self.examples).map(|at| term.value(&|name| Some(self.known.get(name)?[at]))).collect()
    }

    fn take_equalities(
        &mut self,
        at: usize,
        parameters: &mut [Parameter],
        claims: &mut [Claim],
        slots: &mut Slots,
    ) {
        let run = regex!(
            r"(?:[A-Za-z0-9|]+(?: ?[-+*] ?[A-Za-z0-9]+)* = )+[A-Za-z0-9|]+(?: ?[-+*] ?[A-Za-z0-9]+)*"
        );
        let members = |text: &str| {
            Some(Vec::from_iter(run.find(text)?.as_str().split(" = ").map(str::to_owned)))
        };
        let Some(found) = members(&claims[at].text) else { return };
        let Some(values) = found.iter().find_map(|it| self.values(it)) else {
            // The `t` of `1 <= time = t` is only a second name.
            if let [slot, symbol] = &found[..]
                && (slot.len(), symbol.len()) == (2, 1)
                && symbol.contains(char::is_alphabetic)
            {
                claims[at].text = run.replace(&claims[at].text, slot).into_owned();
                replace_word(claims, symbol, slot);
            }
            return;
        };
        for member in &found {
            // The tables say `width` for a count that the statement has no name for.
            let scope = if member == "width" { at..at + 1 } else { 0..claims.len() };
            self.add_symbol(member, &values, &mut claims[scope], slots);
        }
        let Some(mut found) = members(&claims[at].text) else { return };
        if found.iter().any(|it| self.values(it).as_ref() != Some(&values)) {
            return;
        }
        // The first becomes the anchor, in whose terms the others are written. A number is best, then
        // a parameter, the statement's symbol and a list's length.
        let is_own = |it: &String| self.counts.contains(it) && slots.is_length(it);
        found.sort_by_key(|it| {
            (
                it.starts_with('|'),
                is_own(it),
                self.counts.contains(it),
                !Slots::within(it).is_empty(),
            )
        });
        let anchor = found[0].clone();
        let (merged, mut kept): (Vec<_>, Vec<_>) = found.iter().skip(1).cloned().partition(|it| {
            *it == anchor || (self.counts.contains(it) && !Slots::within(&anchor).contains(it))
        });
        // What is said of the length of rows of text holds for the count that they share.
        for length in kept.iter().filter(|it| it.starts_with('|') && self.counts.contains(&anchor))
        {
            let (before, after) = claims.split_at_mut(at);
            let bounds = before.iter_mut().chain(&mut after[1..]).filter(|it| !it.is_equality());
            bounds.for_each(|it| replace_word(std::slice::from_mut(it), length, &anchor));
        }
        let each = Vec::from_iter(kept.iter().map(|it| format!("{it} = {anchor}"))).join(", ");
        kept.insert(usize::from(!kept.is_empty()), anchor.clone());
        claims[at].text = match kept.len() > 2 && !claims[at].text.contains('<') {
            true => each,
            false => run.replace(&claims[at].text, kept.join(" = ")).into_owned(),
        };
        for slot in merged.iter().filter(|it| **it != anchor) {
            self.merge(slot, &anchor, parameters, claims);
        }
    }

    /// Gives a slot to the `n` of a formula that has these values.
    fn add_symbol(
        &mut self,
        formula: &str,
        values: &[i128],
        claims: &mut [Claim],
        slots: &mut Slots,
    ) {
        let Some(symbol) =
            regex!(r"\b(?:[a-z]+[0-9]?|[A-Z])\b").find(formula).map(|it| it.as_str())
        else {
            return;
        };
        let Some(term) = Term::parse(formula, &|name, _| Some(Term::named(name))) else { return };
        let solve = |&value: &i128| {
            (0..=value.min(10_000) * 2 + 2)
                .find(|&n| term.value(&|name| (name == symbol).then_some(n)) == Some(value))
        };
        if let Some(own) = values.iter().map(solve).collect() {
            let slot = slots.add(symbol);
            replace_word(claims, symbol, &slot);
            self.known.insert(slot.clone(), own);
            self.counts.insert(0, slot);
        }
    }

    fn merge(
        &mut self,
        slot: &str,
        anchor: &str,
        parameters: &mut [Parameter],
        claims: &mut [Claim],
    ) {
        let new = if anchor.contains(['-', '+', '*']) {
            format!("({anchor})")
        } else {
            anchor.to_owned()
        };
        replace_word(claims, slot, &new);
        for length in parameters.iter_mut().flat_map(|it| &mut it.lengths) {
            *length = length.replace(slot, &new);
        }
        self.counts.retain(|it| it != slot);
    }

    /// A length that no formula speaks of is taken to be what it equals in every example.
    fn guess_unmentioned(
        &mut self,
        parameters: &mut [Parameter],
        claims: &mut [Claim],
        slots: &Slots,
    ) {
        for slot in self.counts.clone().into_iter().rev() {
            let bounds_it =
                |it: &Claim| it.form == Form::Formula && Slots::within(&it.text).contains(&slot);
            if claims.iter().any(bounds_it) {
                continue;
            }
            let integers =
                parameters.iter().filter(|it| it.lengths.is_empty()).map(|it| &it.values[0]);
            let others = Vec::from_iter(integers.chain(&self.counts).filter(|it| **it != slot));
            let less = others.iter().filter(|_| self.examples > 1).map(|it| format!("{it}-1"));
            let mut candidates = others.iter().map(|it| it.to_string()).chain(less);
            if let Some(same) =
                candidates.find(|it| self.values(it).as_ref() == self.known.get(&slot))
            {
                self.guesses.push(slots.named(&format!("that {slot} is {same}")));
                self.merge(&slot, &same, parameters, claims);
            }
        }
    }
}
