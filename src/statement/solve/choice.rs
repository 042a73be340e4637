//! Which of a statement's facts go into the format.

use std::collections::BTreeMap;

use log::trace;

use crate::diagnostic::Diagnostic;
use crate::format::Format;
use crate::input;
use crate::statement::document::Sample;
use crate::statement::emit::FormatText;
use crate::statement::facts::{Constraint, ConstraintKind, Fact, Reading, listed_facts};
use crate::statement::formula::Term;
use crate::statement::layout::{Field, Fields, Node};
use crate::value::Side;

/// Stands for no bound at all.
const VAST: i128 = 4_000_000_000_000_000_000;

/// Facts that the statement suggests without stating them. They are taken together, if the samples
/// allow.
pub struct Suggested {
    pub facts: Vec<Fact>,
    /// Whether the statement says enough for them to be no guess.
    pub is_said: bool,
}

/// The facts that have been taken so far. With them the format loads and accepts every sample.
pub struct Choice<'a> {
    pub nodes: &'a [Node],
    pub fields: &'a Fields,
    pub samples: &'a [Sample],
    pub facts: Vec<Fact>,
}

impl Choice<'_> {
    pub fn written(&self) -> FormatText<'_> {
        FormatText::write(self.nodes, self.fields, &self.facts)
    }

    pub fn check(&self, more: &[Fact]) -> Result<Format, Diagnostic> {
        let text = FormatText::write(self.nodes, self.fields, &[&self.facts, more].concat()).text;
        let format = Format::parse("the inferred format", text.as_bytes())?;
        for sample in self.samples {
            input::read(&format, &sample.origin, sample.input.as_bytes())?;
        }
        Ok(format)
    }

    /// Takes all of the facts or none, and gives whether it took any.
    pub fn take(&mut self, facts: &[Fact]) -> bool {
        if facts.is_empty() {
            return false;
        } else if let Err(error) = self.check(facts) {
            trace!("refused [{}]: {error}", listed_facts(facts));
            return false;
        }
        trace!("taken [{}]", listed_facts(facts));
        self.facts.extend_from_slice(facts);
        true
    }

    /// Whether a fact that has been taken bounds a name on that side.
    pub fn bounds(&self, name: &str, side: Side) -> bool {
        self.facts.iter().any(|fact| match fact {
            Fact::Choices(own, _) => own == name,
            _ => fact.as_bound().is_some_and(|bound| bound.0 == name && bound.1 == side),
        })
    }

    pub fn has_letters(&self, name: &str) -> bool {
        self.facts.iter().any(|fact| fact.is_letters_of(name))
    }

    /// The kinds of constraint that the format has. Parents that come before their children make a tree.
    pub fn stated_kinds(&self) -> Vec<ConstraintKind> {
        use ConstraintKind::*;
        let tree = self.facts.iter().any(Fact::is_bound_by_index).then_some(Tree);
        let is_weaker = |constraint: &Constraint| {
            let is_of_one = constraint.parts == [Unequal] && constraint.names.len() == 1;
            is_of_one
                || (matches!(constraint.kind, Some(Connected | Reachable))
                    && constraint.arguments.len() > 2)
        };
        let placed = self.written().placed.into_iter().filter(|constraint| !is_weaker(constraint));
        placed.flat_map(|constraint| constraint.parts.clone()).chain(tree).collect()
    }

    /// The kinds of constraint for which a word in the story, such as "distinct", needs no mark.
    /// Either the format has one already, or the layout or the samples rule one out.
    pub fn settled_kinds(&self) -> Vec<ConstraintKind> {
        use ConstraintKind::*;
        let lines = self.fields.0.chunk_by(|a, b| a.line == b.line);
        let may_be_distinct = |line: &[Field]| {
            let names = Vec::from_iter(line.iter().map(|it| &it.name));
            match line.iter().all(Field::is_single) {
                true => line.len() > 1 || line[0].is_text,
                false => {
                    (line.len() > 1 && line.iter().any(|it| it.is_array))
                        || self.check(&[Fact::property(Distinct, &names)]).is_ok()
                        || !line[0].leads.is_empty()
                }
            }
        };
        let has_lists = self.fields.0.iter().any(|it| !it.is_single());
        let broken = (!lines.into_iter().any(may_be_distinct)).then_some(Distinct);
        let of_lists = [Connected, Simple, Tree, Sorted, Dag].into_iter().filter(|_| !has_lists);
        // Edges whose two ends are bounded by different counts join two sides already.
        let most = |end: &Field| {
            let mut bounds = self.facts.iter().filter_map(Fact::as_bound);
            bounds.find(|it| *it.0 == end.name && it.1 == Side::High)?.2.name()
        };
        let has_sides =
            |[u, v]: [&Field; 2]| most(u).zip(most(v)).is_some_and(|(one, other)| one != other);
        let sides = self.fields.edge_ends().is_some_and(has_sides).then_some(Bipartite);
        self.stated_kinds().into_iter().chain(broken).chain(of_lists).chain(sides).collect()
    }

    /// Takes the bounds that no sentence gives, but that follow from constraints such as `2*K <= N`.
    pub fn take_implied_bounds(&mut self) {
        let open = self.written().open;
        let constraints = || self.facts.iter().filter_map(Fact::as_constraint);
        let limits =
            || constraints().filter(|constraint| constraint.parts.contains(&ConstraintKind::Limit));
        let has_sum = limits().any(|constraint| constraint.parts.contains(&ConstraintKind::Sum));
        let is_named_by = |fact: &Fact, name: &String| matches!(fact, Fact::Bound(.., term) if term.names().contains(name));
        let open = self.fields.0.iter().filter(|it| {
            let is_limited = limits().any(|constraint| constraint.names.contains(&it.name))
                || self.facts.iter().any(|fact| is_named_by(fact, &it.name));
            let is_open = open.contains(&it.name) && !it.is_text && !it.is_real();
            is_open && (is_limited || (it.is_count && has_sum))
        });
        let ends = open.flat_map(|field| Side::BOTH.map(|side| (field, side)));
        let ends = Vec::from_iter(ends.filter(|(field, side)| !self.bounds(&field.name, *side)));
        let bound =
            |it: &Field, side, value| Fact::LooseBound(it.name.clone(), side, Term::Number(value));
        let widest = |it: &Field, side: Side| side.of(if it.is_count { 0 } else { -VAST }, VAST);
        let vast = Vec::from_iter(ends.iter().map(|&(it, side)| bound(it, side, widest(it, side))));
        let Some(Ok(format)) = (!vast.is_empty()).then(|| self.check(&vast)) else { return };
        let implied = Vec::from_iter(ends.into_iter().filter_map(|(field, side)| {
            let (id, _) = format.read_vars().find(|(_, var)| var.name == field.name)?;
            let hull = format.system.hull(id.slot());
            let end = side.of(hull.low, hull.high);
            (end.abs() < VAST / 1000 && end != widest(field, side)).then(|| bound(field, side, end))
        }));
        self.take(&implied);
    }

    /// Gives for each reading whether it was understood, and all its facts were taken.
    pub fn take_all(&mut self, readings: &[Reading]) -> Vec<bool> {
        let (sure, conditional): (Vec<&Reading>, Vec<&Reading>) =
            readings.iter().partition(|it| !it.is_conditional);
        let facts = without_afterthoughts(&sure);
        if !self.take(&facts) {
            self.take_one_by_one(facts);
        }
        conditional.into_iter().for_each(|reading| self.fill_gaps(reading, ""));
        let written = self.written();
        let is_taken = |fact: &Fact| match fact.unscoped() {
            Fact::LooseBound(..) | Fact::SometimesBound(..) => true,
            Fact::Constraint(constraint) => written.states(constraint),
            _ => self.facts.contains(fact),
        };
        let is_read =
            |it: &Reading| it.is_explanation || (it.is_whole && it.facts.iter().all(is_taken));
        readings.iter().map(is_read).collect()
    }

    fn take_one_by_one(&mut self, mut facts: Vec<Fact>) {
        // These facts each give a part of a name's domain, so none fits the samples alone.
        for field in &self.fields.0 {
            let is_part = |fact: &mut Fact| match fact.unscoped() {
                Fact::Letters(name, _)
                | Fact::Choices(name, _)
                | Fact::SometimesBound(name, ..) => *name == field.name,
                _ => false,
            };
            let mut parts = Vec::from_iter(facts.extract_if(.., is_part));
            if !self.take(&parts) {
                parts.retain(|fact| fact.is_letters_of(&field.name));
                self.take(&parts);
            }
        }
        // A fact may need a range that is stated after it, so there are two rounds.
        facts.sort_by_key(|fact| fact.unscoped().as_constraint().is_some());
        for _ in 0..2 {
            facts.retain(|fact| !self.take(std::slice::from_ref(fact)));
        }
    }

    /// Takes only those of a doubtful sentence's facts that settle what would otherwise be guessed.
    pub fn fill_gaps(&mut self, reading: &Reading, sentence: &str) {
        if reading.facts.is_empty() {
            return;
        }
        let open = self.written().open;
        let is_open = |name: &String| {
            open.contains(name)
                && self.fields.get(name).is_some_and(|field| {
                    // A name that the reader made up may equal one in the sentence by chance.
                    !field.is_unnamed
                        || reading.is_about_a_line
                        || (field.is_list() && sentence.contains(&format!("{name}_")))
                })
                && !reading.assumed.contains(name)
        };
        let line = |name: &str| self.fields.get(name).map(|field| field.line);
        // Numbers that a story lists are as a rule an example.
        let is_example = |word: &str| word.parse::<i64>().is_ok() && !reading.is_conditional;
        let fills = |fact: &&Fact| match fact.unscoped() {
            Fact::Bound(name, side, term) | Fact::LooseBound(name, side, term) => {
                // "Between a and b" is as a rule about a road, not a range.
                let is_beside = !sentence.contains('<')
                    && term.names().iter().any(|other| line(other) == line(name));
                let is_stated = |it: &Fact| matches!(it, Fact::Bound(own, its, _) if own == name && its == side);
                is_open(name) && !is_beside && !self.facts.iter().any(is_stated)
            }
            Fact::Choices(_, words) if is_example(&words[0]) => false,
            Fact::Letters(it, _) | Fact::Choices(it, _) => is_open(it) && !self.has_letters(it),
            Fact::Chain { names, .. } => names.iter().any(is_open),
            Fact::Decimals(name, _) => is_open(name),
            _ => false,
        };
        self.take(&Vec::from_iter(reading.facts.iter().filter(fills).cloned()));
    }
}

/// The widest bounds that any subtask gives, for names that have no others.
pub fn widest_bounds<'a>(subtasks: impl Iterator<Item = &'a Reading>) -> Vec<Fact> {
    let mut widest: BTreeMap<(&String, bool), i128> = BTreeMap::new();
    for fact in subtasks.flat_map(|reading| &reading.facts) {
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

/// The readings' facts, without later ones that only seem to restate a name's limit or letters.
fn without_afterthoughts(readings: &[&Reading]) -> Vec<Fact> {
    let is_class = |letters: &str| ["a-z", "A-Z", "a-zA-Z"].contains(&letters);
    let (mut facts, mut limits, mut listed) = (Vec::new(), BTreeMap::new(), Vec::new());
    for reading in readings {
        let earlier = listed.len();
        facts.extend(reading.facts.iter().filter(|&fact| match fact {
            // A second and different limit is as a rule a subtask's.
            Fact::Bound(name, Side::High, Term::Number(most)) => {
                *limits.entry(name).or_insert(most) == most
            }
            // After a list of the only letters, "a capital letter" just describes them.
            Fact::Letters(name, letters) if is_class(letters) => !listed[..earlier].contains(&name),
            Fact::Letters(name, _) if reading.is_exhaustive => {
                listed.push(name);
                true
            }
            _ => true,
        }));
    }
    facts.into_iter().cloned().collect()
}
