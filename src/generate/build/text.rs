//! Draws text: of an allowed length, in the recipe's style, with as many of a letter as it must have.

use std::collections::BTreeSet;

use super::budget::Ledger;
use super::deal::Dealt;
use super::{Builder, Built};
use crate::format::bounds::{Interval, Tally};
use crate::format::{Comparator, Kind, Node, VarId};
use crate::generate::recipe::{Letters, Order, Spread};
use crate::generate::{Failure, MAX_CELLS};
use crate::input::{Value, occurrences};

/// The longest text that is generated for a pattern which nothing bounds, beyond its shortest.
const UNBOUNDED_LENGTH: i128 = 100;
const TEXT_TRIES: usize = 32;
const REMEMBERED_TEXTS: usize = 8;

impl Builder<'_> {
    /// Leaves the value current in the scope.
    pub(super) fn draw_text(&mut self, id: VarId) -> Built {
        let var = &self.format.vars[id];
        let allowed = self.scope.allowed(id).map_err(|_| self.unmet(id))?;
        // Empty text in the middle of a line could not be told from the value after it.
        let allowed = allowed.meet(Interval::at_least((!var.ends_line && allowed.high > 0).into()));
        let (all, _) = self.options(id, allowed, false)?;
        let fair = self.options(id, allowed, true)?;
        let mut failure = self.unmet(id);
        // Repeats are only a matter of time, so a list that must not have them gets more tries.
        for attempt in 0..TEXT_TRIES + 32 * self.used_count(id) {
            let mut text = match self.given_text(id).filter(|_| attempt == 0) {
                Some(text) => text,
                None => {
                    let lengths = self.tame(id, if attempt < 8 { fair.0 } else { all });
                    let wish = match (attempt, self.special(id)) {
                        (0, Some(spread)) => {
                            spread.draw(self.affordable(id, lengths), self.salt, self.random)
                        }
                        (0..2, _) => self.size_wish(id, lengths),
                        _ => self
                            .random
                            .between(lengths.low, lengths.high.min(lengths.low + attempt as i128)),
                    };
                    let length = self.settle(
                        id,
                        wish,
                        if attempt < 8 { fair } else { (all, super::outlook::Heed::Reach) },
                    )?;
                    self.spell(id, length, attempt == 0)?
                }
            };
            self.known[id] = text.len() as i128;
            let accepted = match all.contains(text.len() as i128) {
                true => self.meet_tallies(id, &mut text).and_then(|()| self.try_text(id, &text)),
                false => Err(self.unmet(id)),
            };
            match accepted {
                Ok(()) => {
                    if self.earlier_texts.len() < REMEMBERED_TEXTS && !text.is_empty() {
                        self.earlier_texts.push(text);
                    }
                    return Ok(());
                }
                Err(cause) => failure = cause,
            }
            if attempt >= TEXT_TRIES && self.repeated(id).is_none() {
                break;
            }
        }
        self.wasted += 32 * (1 + self.used_count(id)) + self.known[id] as usize * 8;
        Err(failure)
    }

    fn tame(&self, id: VarId, lengths: Interval) -> Interval {
        let is_unbounded = self.format.system.hull(id).high == i64::MAX.into();
        lengths.meet(Interval::at_most(if is_unbounded {
            lengths.low + UNBOUNDED_LENGTH
        } else {
            lengths.high
        }))
    }

    /// Text that is not to be made up: dealt, fixed by a rule, from a sample, or repeated.
    fn given_text(&mut self, id: VarId) -> Option<Vec<char>> {
        let chars = |bytes: &[u8]| String::from_utf8_lossy(bytes).chars().collect();
        if let Some((Dealt::Texts(texts), at)) = self.dealt(id) {
            return texts.get(at).map(|text| chars(text));
        }
        let fixed = self.format.comparisons(id).find_map(|comparison| match comparison.about(id)? {
            (Comparator::Equal, other) if !matches!(other.node, Node::Var(var) if var == id) => self.scope.text(other).ok(),
            _ => None,
        });
        if let Some(fixed) = fixed {
            return Some(chars(fixed));
        }
        let repeats = self.recipe.order == Order::Equal
            || (matches!(self.recipe.spread, Spread::Few(_) | Spread::Narrow(_))
                && self.random.one_in(2));
        if repeats && !self.earlier_texts.is_empty() && self.retries == 0 {
            return Some(self.random.pick(&self.earlier_texts).clone());
        }
        self.echoed_text(id, None)
    }

    fn spell(&mut self, id: VarId, length: i128, styled: bool) -> Built<Vec<char>> {
        let var = &self.format.vars[id];
        if length > MAX_CELLS {
            return Err(Failure::TooLarge(var.kind_span));
        }
        let length = length as usize;
        if styled && let Some(text) = self.echoed_text(id, Some(length)) {
            return Ok(text);
        }
        // A pattern to search for is seldom found in a text unless it was taken from there.
        let longer = self.earlier_texts.iter().find(|earlier| earlier.len() > length);
        if let Some(longer) = longer.filter(|_| {
            styled && self.recipe.letters != Letters::Palindrome && self.habits.quotes_texts
        }) {
            let start = self.random.below(longer.len() - length + 1);
            return Ok(longer[start..start + length].to_vec());
        }
        let letters = if styled && self.retries == 0 { self.recipe.letters } else { Letters::Any };
        let speller = self.plan.spellers[id].as_ref().ok_or(self.unmet(id))?;
        let mut text = speller.spell(length, letters, self.random);
        // A space at either end of a line is easily lost on the way to a judge.
        if let (Kind::Class(alphabet), Some(last)) = (&var.kind, text.len().checked_sub(1)) {
            for end in [0, last] {
                text[end] = if text[end] == ' ' { alphabet.letters(false)[0] } else { text[end] };
            }
        }
        Ok(text)
    }

    fn try_text(&mut self, id: VarId, text: &[char]) -> Built {
        let var = &self.format.vars[id];
        let spelt: String = text.iter().collect();
        let matches = match &var.kind {
            Kind::Class(alphabet) => text.iter().all(|&c| alphabet.contains(c)),
            Kind::Pattern(pattern) => pattern.matches(spelt.as_bytes()),
            _ => false,
        };
        let is_padded = self.retries == 0 && spelt.trim_matches(' ').len() < spelt.len();
        if !matches || is_padded || (!var.holds_spaces() && text.contains(&' ')) {
            return Err(self.unmet(id));
        }
        self.try_value(id, Value::Text(spelt.into_bytes()))
    }

    /// Changes letters until each counted needle stands in the text an allowed number of times.
    fn meet_tallies(&mut self, id: VarId, text: &mut [char]) -> Built {
        let tallies: Vec<&Tally> =
            self.format.system.tallies.iter().filter(|tally| tally.var == id).collect();
        let count = |text: &[char], tally: &Tally| {
            occurrences(text.iter().collect::<String>().as_bytes(), tally.needle.as_bytes()) as i128
        };
        let saved: Vec<Interval> = tallies.iter().map(|tally| self.caps[tally.slot]).collect();
        let mut targets = Vec::new();
        let chosen = tallies.iter().try_for_each(|tally| {
            let options = self.options(tally.slot, Interval::ALL, true)?;
            let found = count(text, tally);
            let wish = if options.0.contains(found) {
                found
            } else {
                self.random.between(options.0.low, options.0.high)
            };
            let target = self.settle(tally.slot, wish, options)?;
            self.caps[tally.slot] = Interval::point(target);
            targets.push(target);
            Ok(())
        });
        tallies.iter().zip(saved).for_each(|(tally, cap)| self.caps[tally.slot] = cap);
        chosen?;
        for _ in 0..4 {
            if tallies.iter().zip(&targets).all(|(tally, &target)| count(text, tally) == target) {
                tallies
                    .iter()
                    .zip(targets)
                    .for_each(|(tally, target)| self.known[tally.slot] = target);
                return Ok(());
            }
            self.respell(id, text, &tallies, &targets);
        }
        Err(self.unmet(id))
    }

    /// Keeps the wanted number of each needle, plants what is missing, and fills the rest.
    fn respell(&mut self, id: VarId, text: &mut [char], tallies: &[&Tally], targets: &[i128]) {
        let needles: Vec<Vec<char>> =
            tallies.iter().map(|tally| tally.needle.chars().collect()).collect();
        let (mut kept, mut spoilt) = (vec![false; text.len()], Vec::new());
        let positions = self.random.permutation(text.len());
        let mut missing = targets.to_vec();
        for plant in [false, true] {
            for (needle, missing) in needles.iter().zip(&mut missing) {
                for at in positions.iter().map(|&start| start..start + needle.len()) {
                    let is_free = kept.get(at.clone()).is_some_and(|marks| !marks.contains(&true));
                    if is_free && *missing > 0 && (plant || text[at.clone()] == needle[..]) {
                        text[at.clone()].copy_from_slice(needle);
                        kept[at].fill(true);
                        *missing -= 1;
                    } else if is_free && !plant && text[at.clone()] == needle[..] {
                        spoilt.push(at.end - 1);
                    }
                }
            }
        }
        let ends_needle =
            |letter: &char| needles.iter().any(|needle| needle.last() == Some(letter));
        let mut fillers: Vec<char> =
            text.iter().copied().filter(|letter| !ends_needle(letter)).take(64).collect();
        if let (true, Kind::Class(alphabet)) = (fillers.is_empty(), &self.format.vars[id].kind) {
            fillers.extend(alphabet.letters(false).iter().filter(|letter| !ends_needle(letter)));
            if let Letters::One(side) = self.recipe.letters {
                fillers = side.of(fillers.first(), fillers.last()).into_iter().copied().collect();
            }
        }
        for at in spoilt.into_iter().filter(|&at| !kept[at] && !fillers.is_empty()) {
            text[at] = *self.random.pick(&fillers);
        }
    }

    pub(super) fn sorted_texts(
        &mut self,
        id: VarId,
        count: usize,
        distinct: bool,
        ledger: &Ledger,
    ) -> Built<Vec<Vec<u8>>> {
        let var = &self.format.vars[id];
        let options = self.options_ahead(id, var.table)?;
        let budget = ledger.accounts.iter().find(|account| account.element == id);
        let share = budget.map_or(Interval::ALL, |account| {
            Interval::at_most(account.target.high / count as i128)
        });
        let lengths = self.tame(id, options.toward(share)).toward(Interval::at_least(1));
        let (mut texts, mut seen) = (Vec::new(), BTreeSet::new());
        let mut misses = 0;
        while texts.len() < count {
            let text: Vec<u8> = match &var.kind {
                Kind::Words(words) => self.random.pick(words).clone().into(),
                _ => {
                    let length =
                        self.size_wish(id, lengths).max(self.random.between(0, misses as i128));
                    self.spell(id, lengths.nearest(length), misses == 0)?
                        .into_iter()
                        .collect::<String>()
                        .into()
                }
            };
            misses = if !distinct || seen.insert(text.clone()) { 0 } else { misses + 1 };
            texts.extend((misses == 0).then_some(text));
            if misses > TEXT_TRIES * (1 + texts.len()) {
                return Err(self.unmet(id));
            }
        }
        texts.sort_unstable();
        Ok(texts)
    }
}
