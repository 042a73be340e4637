//! Which of a statement's facts go into the format.

use std::collections::BTreeMap;

use super::draft::Draft;
use super::fact::Fact;
use super::fields::{Field, Fields};
use super::reading::Reading;
use super::sections::Sample;
use super::shape::Node;
use super::term::Term;
use crate::diagnostic::Diagnostic;
use crate::format::Format;
use crate::input;
use crate::value::Side;

/// Stands for no bound at all.
const VAST: i128 = 4_000_000_000_000_000_000;

/// The facts that have been taken so far. With them the format loads and accepts every sample.
pub struct Choice<'a> {
    pub nodes: &'a [Node],
    pub fields: &'a Fields,
    pub samples: &'a [Sample],
    pub facts: Vec<&'a Fact>,
}

impl<'a> Choice<'a> {
    pub fn check(&self, more: &[&Fact]) -> Result<Format, Diagnostic> {
        let facts = [&self.facts, more].concat();
        let format = Format::parse(
            "the inferred format",
            Draft::write(self.nodes, self.fields, &facts).text.as_bytes(),
        )?;
        self.samples.iter().try_for_each(|sample| {
            input::read(&format, &sample.origin, sample.input.as_bytes()).map(drop)
        })?;
        Ok(format)
    }

    /// Upper bounds that no sentence gives, but that follow from the rules, as from `2*K <= N`.
    pub fn implied_bounds(&self) -> Vec<Fact> {
        let open = Draft::write(self.nodes, self.fields, &self.facts).guessed;
        let is_compared = |field: &Field| {
            self.facts.iter().any(|fact| {
                let Fact::Rule(text, names, _) = fact else { return false };
                (names.contains(&field.name) || (field.is_count && text.contains("sum(")))
                    && (text.contains('<') || text.contains("=="))
            })
        };
        let is_open = |field: &&Field| {
            open.contains(&field.name) && !field.is_text && !field.is_real() && is_compared(field)
        };
        let bound = |field: &Field, most| {
            Fact::LooseBound(field.name.clone(), Side::High, Term::Number(most))
        };
        let open: Vec<&Field> = self.fields.0.iter().filter(is_open).collect();
        let vast: Vec<Fact> = open.iter().map(|field| bound(field, VAST)).collect();
        let Ok(format) = self.check(&Vec::from_iter(&vast)) else { return Vec::new() };
        let implied = |field: &&Field| {
            let (id, _) = format.read_vars().find(|(_, var)| var.name == field.name)?;
            Some(format.system.hull(id.slot()).high)
                .filter(|&most| most < VAST / 1000)
                .map(|most| bound(field, most))
        };
        let implied: Vec<Fact> = open.iter().filter_map(implied).collect();
        if self.check(&Vec::from_iter(&implied)).is_ok() { implied } else { Vec::new() }
    }

    /// The names that no sentence gives an upper bound, if they are all on one line.
    pub fn unbounded(&self) -> Vec<String> {
        let mut names = Draft::write(self.nodes, self.fields, &self.facts).guessed;
        let line = |name: &String| self.fields.get(name).map(|field| field.line);
        names.retain(|name| line(name).is_some() && !self.bounds(name, Side::High));
        // The number of cases is often left open.
        if names.len() > 1 {
            names.retain(|name| self.fields.get(name).is_some_and(|field| !field.is_count));
        }
        let is_one_line = names.windows(2).all(|two| line(&two[0]) == line(&two[1]));
        if is_one_line { names } else { Vec::new() }
    }

    pub fn take(&mut self, facts: &[&'a Fact]) -> bool {
        let fits = self.check(facts).is_ok();
        self.facts.extend(facts.iter().filter(|_| fits));
        fits
    }

    /// Whether a fact that has been taken bounds a name on that side.
    pub fn bounds(&self, name: &str, side: Side) -> bool {
        self.facts.iter().any(|fact| match fact {
            Fact::Bound(own, its, _) | Fact::LooseBound(own, its, _) => own == name && *its == side,
            Fact::Choices(own, _) => own == name,
            _ => false,
        })
    }

    /// Takes what a value lacks of the bounds and letters that sentences about others give.
    pub fn take_lent(&mut self, field: &Field, candidates: &'a [Vec<Fact>]) -> bool {
        let known = self.facts.len();
        for facts in candidates {
            let has_letters = self
                .facts
                .iter()
                .any(|it| matches!(it, Fact::Letters(own, _) if *own == field.name));
            let is_stated = |fact: &Fact| match fact {
                Fact::Letters(..) => has_letters,
                _ => self.bounds(&field.name, Side::High),
            };
            let lacking: Vec<&Fact> = facts.iter().filter(|fact| !is_stated(fact)).collect();
            self.take(&lacking);
        }
        self.facts.len() > known
    }

    /// Gives for each reading whether it was understood, and all its facts were taken.
    pub fn take_all(&mut self, readings: &'a [Reading]) -> Vec<bool> {
        let (sure, conditional): (Vec<&Reading>, Vec<&Reading>) =
            readings.iter().partition(|it| !it.is_conditional);
        let mut left = without_second_limits(without_later_classes(&sure));
        if !self.take(&left) {
            // Letters come in several parts, and a rule may need a range that is stated after it.
            let (letters, others): (Vec<&Fact>, Vec<&Fact>) = left.iter().partition(|fact| {
                matches!(fact, Fact::Letters(..) | Fact::Choices(..) | Fact::SometimesBound(..))
            });
            for field in &self.fields.0 {
                let is_own = |fact: &&&Fact| match fact {
                    Fact::Letters(name, _)
                    | Fact::Choices(name, _)
                    | Fact::SometimesBound(name, ..) => *name == field.name,
                    _ => false,
                };
                let own: Vec<&Fact> = letters.iter().filter(is_own).copied().collect();
                let plain: Vec<&Fact> =
                    own.iter().filter(|fact| matches!(fact, Fact::Letters(..))).copied().collect();
                let _ = own.is_empty() || self.take(&own) || self.take(&plain);
            }
            left = others;
            left.sort_by_key(|fact| matches!(fact, Fact::Rule(..)));
            left.retain(|&fact| !self.take(&[fact]));
            left.into_iter().for_each(|fact| _ = self.take(&[fact]));
        }
        conditional.into_iter().for_each(|reading| _ = self.take_from_legend(reading, false));
        let draft = Draft::write(self.nodes, self.fields, &self.facts);
        let is_taken = |fact: &Fact| match fact {
            Fact::LooseBound(..) | Fact::SometimesBound(..) => true,
            Fact::Rule(text, ..) => draft.states(text),
            _ => self.facts.contains(&fact),
        };
        readings
            .iter()
            .map(|reading| {
                reading.is_explanation || (reading.is_whole && reading.facts.iter().all(is_taken))
            })
            .collect()
    }

    /// Takes only what fills a gap, unless the sentence `is_sure`. Gives whether it took all.
    pub fn take_from_legend(&mut self, reading: &'a Reading, is_sure: bool) -> bool {
        let open = Draft::write(self.nodes, self.fields, &self.facts).guessed;
        let is_open = |name: &String| {
            open.contains(name)
                && self.fields.get(name).is_some_and(|field| !field.is_unnamed)
                && !reading.assumed.contains(name)
        };
        let fills = |fact: &&Fact| {
            match fact {
                _ if is_sure => true,
                Fact::Bound(name, side, term) | Fact::LooseBound(name, side, term) => {
                    let line = |name: &str| self.fields.get(name).map(|field| field.line);
                    // "Between a and b" is as a rule about a road, not a range.
                    let is_beside = term.names().iter().any(|other| line(other) == line(name));
                    let is_bounded = self.facts.iter().any(|taken| match taken {
                        Fact::Bound(own, own_side, _) => own == name && own_side == side,
                        _ => false,
                    });
                    is_open(name) && !is_beside && !is_bounded
                }
                // Numbers that a story lists are as a rule an example.
                Fact::Choices(_, words)
                    if words[0].parse::<i64>().is_ok() && !reading.is_conditional =>
                {
                    false
                }
                Fact::Letters(name, _) | Fact::Choices(name, _) => {
                    is_open(name)
                        && !self
                            .facts
                            .iter()
                            .any(|taken| matches!(taken, Fact::Letters(own, _) if own == name))
                }
                Fact::Chain(_, names) => names.iter().any(is_open),
                Fact::Decimals(name, _) => is_open(name),
                Fact::Rule(..)
                | Fact::MostCases(_)
                | Fact::ValueCount(_)
                | Fact::SometimesBound(..) => false,
            }
        };
        let wanted: Vec<&Fact> = reading.facts.iter().filter(fills).collect();
        !wanted.is_empty() && self.take(&wanted) && wanted.len() == reading.facts.len()
    }
}

/// The widest bounds that any subtask gives, for names that have no others.
pub fn widest_bounds(subtasks: &[Reading]) -> Vec<Fact> {
    let mut widest: BTreeMap<(&String, bool), i128> = BTreeMap::new();
    for fact in subtasks.iter().flat_map(|reading| &reading.facts) {
        if let Fact::Bound(name, side, Term::Number(value)) = fact {
            let known = widest.entry((name, *side == Side::High)).or_insert(*value);
            *known = side.of(*value.min(known), *value.max(known));
        }
    }
    let bound = |((name, is_high), value): ((&String, bool), i128)| {
        let side = if is_high { Side::High } else { Side::Low };
        Fact::LooseBound(name.clone(), side, Term::Number(value))
    };
    widest.into_iter().map(bound).collect()
}

/// Once a sentence has listed letters, "a capital letter" in a later one only describes them.
fn without_later_classes<'a>(readings: &[&'a Reading]) -> impl Iterator<Item = &'a Fact> {
    let is_class = |letters: &str| ["a-z", "A-Z", "a-zA-Z"].contains(&letters);
    let lists_letters = move |reading: &&Reading, name: &String| {
        reading.is_exhaustive
            && (reading.facts.iter()).any(
                |it| matches!(it, Fact::Letters(own, letters) if own == name && !is_class(letters)),
            )
    };
    readings.iter().enumerate().flat_map(move |(at, reading)| {
        reading.facts.iter().filter(move |fact| match fact {
            Fact::Letters(name, letters) if is_class(letters) => {
                !readings[..at].iter().any(|earlier| lists_letters(earlier, name))
            }
            _ => true,
        })
    })
}

/// A second and different limit for one name is as a rule about something else, such as a subtask.
fn without_second_limits<'a>(facts: impl Iterator<Item = &'a Fact>) -> Vec<&'a Fact> {
    let mut limits = BTreeMap::new();
    let is_first = |fact: &&'a Fact| match fact {
        Fact::Bound(name, Side::High, Term::Number(most)) => {
            *limits.entry(name).or_insert(most) == most
        }
        _ => true,
    };
    facts.filter(is_first).collect()
}
