//! Turns the meaning of a phrase into facts about the names that its sentence speaks of.

use std::ops::Range;

use regex::regex;

use super::constraint::{ConstraintKind, Placement};
use super::fact::{Decimals, Fact, in_class};
use super::meaning::Meaning;
use super::mention::mentions;
use super::reading::SentenceReader;
use super::subject::Wanted;
use crate::statement::formula::Term;
use crate::statement::lang::PHRASES;
use crate::statement::layout::Field;
use crate::value::Side;

fn names(fields: &[&Field]) -> Vec<String> {
    fields.iter().map(|field| field.name.clone()).collect()
}

impl<'a> SentenceReader<'a> {
    /// `None` if the phrase at `span` could not be stated.
    pub fn state(&mut self, span: &Range<usize>, meaning: &str) -> Option<()> {
        match Meaning::of(meaning) {
            Meaning::Unstatable => None,
            Meaning::Verbatim(constraint) => self.state_verbatim(span, constraint),
            Meaning::Decimals(places) => self.state_decimals(span, places),
            Meaning::MostUncounted(_) if !self.fields.are_open_ended() => None,
            Meaning::MostCases(most) | Meaning::MostUncounted(most) => self.state_most_cases(most),
            Meaning::ValueCount(range) => {
                self.fields.0.iter().find(|field| field.is_array && field.length.is_none())?;
                self.reading.facts.push(Fact::ValueCount(range.to_owned()));
                Some(())
            }
            Meaning::OneOf(values) => {
                let values: Vec<String> =
                    values.split(',').map(|it| it.trim().to_owned()).collect();
                let subjects = self.subjects(span, Wanted::Anything);
                subjects.iter().for_each(|field| self.state_choices(field, &values));
                (!subjects.is_empty()).then_some(())
            }
            Meaning::Letters("01") if self.fields.0.iter().all(|it| !it.is_text) => {
                self.state(span, "one of 0, 1")
            }
            // Where the input has no text, "the digits" only names numbers that it lists.
            Meaning::Letters("0-9")
                if self.sentence.is_layout && self.fields.0.iter().all(|it| !it.is_text) =>
            {
                Some(())
            }
            Meaning::NotEmpty => {
                // What is not empty when a query comes is no text of the input.
                let is_of_state = ["of-some-kinds", "at-that-point"]
                    .iter()
                    .any(|it| PHRASES.has(it, self.sentence.text));
                let texts = self.subjects(span, Wanted::Text);
                let least = |it: &&Field| Fact::Bound(it.name.clone(), Side::Low, Term::Number(1));
                self.reading.facts.extend(texts.iter().filter(|_| !is_of_state).map(least));
                (!is_of_state && (!texts.is_empty() || self.sentence.is_layout)).then_some(())
            }
            Meaning::Codes(codes) => {
                let letter =
                    |code: &str| code.parse::<u8>().ok().filter(|it| (32..127).contains(it));
                let (first, last) = codes.split_once(' ')?;
                let [first, last] = [letter(first)?, letter(last)?].map(|it| in_class(it.into()));
                self.state_of_subjects(span, Meaning::Letters(&format!("{first}-{last}")))
            }
            Meaning::Pattern(pattern) => {
                let texts = self.subjects(span, Wanted::Text);
                let fact = |it: &&Field| Fact::Pattern(it.name.clone(), pattern.to_owned());
                self.reading.facts.extend(texts.iter().map(fact));
                (!texts.is_empty()).then_some(())
            }
            Meaning::SameLength => self.state_same_length(span),
            Meaning::KindOccurs(kind) => self.state_kind_occurs(kind),
            Meaning::OfEdges(kind) => self.state_of_edges(kind),
            Meaning::Comparison(chain) => self.add_written(chain),
            other => self.state_of_subjects(span, other),
        }
    }

    fn state_same_length(&mut self, span: &Range<usize>) -> Option<()> {
        let facts = match self.subjects(span, Wanted::Text)[..] {
            [Field { length: Some(_), is_array: false, .. }] => Vec::new(),
            [rows @ Field { name, .. }] if rows.is_in_rows() && !rows.is_array => {
                let text = format!("len({name}) == len({name}[i-1])");
                vec![Fact::constraint(text, &[name], Placement::Row)]
            }
            [one, other] if one.is_single() && other.is_single() => {
                return self.add_written(&format!("|{}| = |{}|", other.name, one.name));
            }
            _ => return None,
        };
        self.reading.facts.extend(facts);
        Some(())
    }

    fn state_of_edges(&mut self, kind: Option<ConstraintKind>) -> Option<()> {
        let fact = match (self.fields.edge_ends().map(|ends| names(&ends)), kind) {
            (None, Some(kind @ ConstraintKind::Tree)) => {
                Fact::property(kind, &[&self.fields.0.iter().find(|field| field.is_list())?.name])
            }
            // Positions along a line are one list.
            (None, Some(kind @ ConstraintKind::Distinct)) => {
                let mut lists = self.fields.0.iter().filter(|field| !field.is_single());
                Fact::property(kind, &[&lists.next().filter(|_| lists.next().is_none())?.name])
            }
            (None, _) => return None,
            (Some(ends), None) => Fact::constraint(ends.join(" != "), &ends, Placement::Row),
            (Some(ends), Some(kind)) => Fact::property(kind, &ends),
        };
        self.reading.facts.push(fact);
        Some(())
    }

    fn state_of_subjects(&mut self, span: &Range<usize>, meaning: Meaning) -> Option<()> {
        // In "a string of length n", where n is not in the input, the string itself has got that name.
        let is_own_length =
            |it: &Field| it.is_text && meaning == Meaning::Equal(&format!("? = ({})", it.name));
        if self.fields.0.iter().any(is_own_length) {
            return Some(());
        }
        let (before, after) = self.sentence.text.split_at_checked(span.end)?;
        // "A name of some length and a number up to 9" is about no length any more.
        let is_of_a_number =
            PHRASES.has("length-as-number", before) || PHRASES.has("before-number", after);
        let is_of_length =
            PHRASES.has("unit", after) || (PHRASES.has("length", before) && !is_of_a_number);
        let is_of_text =
            matches!(meaning, Meaning::Letters(_) | Meaning::Property(ConstraintKind::Balanced))
                || (is_of_length && self.fields.0.iter().any(|field| field.is_text));
        let comparison = match meaning {
            Meaning::Range(chain) | Meaning::Equal(chain) => chain.to_owned(),
            Meaning::AtLeast(least) => format!("{least} <= ?"),
            _ => String::new(),
        };
        let bounds_number =
            !is_of_text && matches!(meaning, Meaning::Range(_) | Meaning::AtLeast(_));
        if bounds_number && self.is_of_all_numbers(span) {
            return self.state_for_all_numbers(&comparison);
        }
        let wanted = match meaning {
            _ if is_of_text => Wanted::Text,
            Meaning::Property(_) => Wanted::NoCount,
            _ => Wanted::Anything,
        };
        let assumed = self.reading.assumed.len();
        let mut subjects = Some(self.subjects(span, wanted)).filter(|it| !it.is_empty())?;
        // "Natural number" may be only a part of the subject, which then says nothing of the rest.
        if matches!(meaning, Meaning::AtLeast(_)) && !self.sentence.turns.is_empty() {
            self.reading.assumed.truncate(assumed);
        }
        if bounds_number && subjects.iter().any(|field| !field.is_text) {
            subjects.retain(|field| !field.is_text || !field.is_unnamed);
        }
        // Of a number and a letter, it is the number that comes in order.
        let is_order = matches!(
            meaning,
            Meaning::Property(ConstraintKind::Increasing | ConstraintKind::Sorted)
        );
        let mut numbers = subjects.iter().copied().filter(|it| !it.is_text);
        if let (Some(only), None, true) =
            (numbers.next(), numbers.next(), is_order && subjects.len() > 1)
        {
            subjects = vec![only];
            self.reading.assumed.truncate(assumed);
        }
        if meaning == Meaning::Property(ConstraintKind::Permutation) {
            // "n, the length of the permutation" says nothing of n.
            subjects.iter().all(|field| !field.is_text).then_some(())?;
            subjects.retain(|field| !field.is_single());
            (!subjects.is_empty() || self.sentence.is_layout).then_some(())?;
        }
        if meaning == Meaning::Property(ConstraintKind::Distinct) {
            if self.state_points_apart(&subjects) {
                self.reading.assumed.truncate(assumed);
                return Some(());
            }
            subjects = self.distinct_subjects(subjects);
            if self.are_places(&subjects) {
                self.reading.assumed.truncate(assumed);
            }
            if subjects.len() > 1 && subjects.iter().all(|field| !field.is_array) {
                self.state_apart(&subjects);
                return Some(());
            }
        }
        let is_total = PHRASES.has("total", &self.rest[..span.start])
            && (!self.sentence.is_layout
                || self.placement() == Placement::Input
                || PHRASES.has("plainly-total", &self.rest[..span.start]));
        // "The sum is odd" says nothing of each value.
        let subject = self.sentence.text[..span.start].rsplit([',', ';', '(', '—']).next();
        let subject = subject.unwrap_or_default();
        // Nor does "the rank of x is prime" say anything of x.
        let is_of_attribute = PHRASES
            .find("attribute-of-name", subject)
            .is_some_and(|it| !PHRASES.is("filler", &it["noun"]));
        let is_derived = PHRASES.has("of-a-derived-value", subject) || is_of_attribute;
        for field in subjects {
            let name = &field.name;
            let fact = match meaning {
                // A number that is too long for a machine word is text, but never an empty one.
                Meaning::AtLeast(least) if field.is_text && (least == 0 || field.is_numeral) => {
                    continue;
                }
                Meaning::AtLeast(1) if field.is_real() => {
                    self.add_written(&format!("0 < {name}"))?;
                    continue;
                }
                // Statements call a number positive and then let it be 0, and mean the latter.
                Meaning::AtLeast(least) if !field.is_text && !is_total => {
                    Fact::LooseBound(name.clone(), Side::Low, Term::Number(least))
                }
                Meaning::Letters(class) => Fact::Letters(name.clone(), class.to_owned()),
                Meaning::Property(_) | Meaning::Remainder(_) if is_derived => return None,
                Meaning::Property(kind @ (ConstraintKind::Prime | ConstraintKind::Balanced)) => {
                    Fact::constraint(format!("{}({name})", kind.name()), &[name], Placement::Row)
                }
                Meaning::Property(ConstraintKind::Permutation) if field.seen.has("0") => {
                    let size = field.length.as_ref().or(field.rows.as_ref())?;
                    self.add_written(&format!("0 <= {name} < {size}"))?;
                    Fact::property(ConstraintKind::Distinct, &[name])
                }
                // "In ascending order" allows equal values if the samples have such.
                Meaning::Property(ConstraintKind::Increasing)
                    if !PHRASES.has("strictly", self.sentence.text)
                        && !field.is_in_a_case
                        && field.seen.tokens.windows(2).any(|two| two[0] == two[1]) =>
                {
                    Fact::property(ConstraintKind::Sorted, &[name])
                }
                Meaning::Property(kind) => Fact::property(kind, &[name]),
                Meaning::Remainder(constraint) => {
                    let subject =
                        if field.is_text && is_of_length { &format!("len({name})") } else { name };
                    let constraint = constraint.replace('?', subject);
                    let constraint = regex!(r"\(\((\w+)\)\)").replace_all(&constraint, "$1");
                    Fact::constraint(constraint, &[name], Placement::Row)
                }
                _ => {
                    let is_of_another_measure = match field.is_text {
                        true => !is_of_text && PHRASES.has("numeric", self.sentence.text),
                        false => PHRASES.has("unit", after),
                    };
                    (!is_of_another_measure).then_some(())?;
                    let measure = match &field.length {
                        _ if field.is_text => format!("|{name}|"),
                        Some(length) if is_total && is_of_length => length.to_string(),
                        _ => name.clone(),
                    };
                    let measure = if is_total { format!("sum({measure})") } else { measure };
                    // The length of an array is in the layout already.
                    if field.is_text || !field.is_list() || !matches!(meaning, Meaning::Equal(_)) {
                        self.add_written(&comparison.replace('?', &measure))?;
                    }
                    continue;
                }
            };
            self.reading.facts.push(fact);
        }
        Some(())
    }

    /// Which of a sentence's subjects it calls distinct.
    fn distinct_subjects(&self, mut subjects: Vec<&'a Field>) -> Vec<&'a Field> {
        let text = self.sentence.text;
        // Of a line's name and its numbers, it is as a rule the name that tells the rows apart.
        if subjects[0].is_text && subjects.iter().all(|it| it.is_unnamed) {
            subjects.truncate(1);
        }
        if PHRASES.has("two-different", text) {
            subjects.truncate(2);
        }
        let is_coordinate = |field: &&Field| {
            field.line == subjects[0].line && PHRASES.is("coordinate", &field.name)
        };
        let coordinates: Vec<&Field> = self.fields.0.iter().filter(is_coordinate).collect();
        if self.are_places(&coordinates) { coordinates } else { subjects }
    }

    /// Whether the sentence speaks of places, and these are their coordinates.
    fn are_places(&self, fields: &[&Field]) -> bool {
        let text = self.sentence.text;
        PHRASES.has("position", text)
            && !PHRASES.has("occasion", text)
            && mentions(text, self.fields).is_empty()
            && (1..=3).contains(&fields.len())
            && fields.iter().all(|it| PHRASES.is("coordinate", &it.name))
    }

    /// Places such as `sx sy` and `ex ey` differ if one coordinate does. Gives whether the sentence
    /// is about such places.
    fn state_points_apart(&mut self, subjects: &[&Field]) -> bool {
        let is_point = |two: &&[&Field]| {
            let is_second = |(x, y)| two[0].name.replacen(x, y, 1) == two[1].name;
            two.iter().all(|it| it.is_single())
                && [("x", "y"), ("r", "c")].into_iter().any(is_second)
        };
        let points = Vec::from_iter(subjects.windows(2).filter(is_point).map(names));
        let says = |set: &str| PHRASES.has(set, self.sentence.text);
        if points.len() < 2 || !says("position") || says("of-coordinates") {
            return false;
        }
        for (at, one) in points.iter().enumerate() {
            for other in &points[at + 1..] {
                let text = format!("{} != {} or {} != {}", one[0], other[0], one[1], other[1]);
                let both = [&one[..], other].concat();
                self.reading.facts.push(Fact::constraint(text, &both, Placement::Row));
            }
        }
        true
    }

    /// Several single values are distinct: within a row, as tuples, or all in one list.
    fn state_apart(&mut self, subjects: &[&Field]) {
        let (text, all) = (self.sentence.text, names(subjects));
        let is_tuple = subjects[0].depth > 0 && !PHRASES.has("pairwise", text);
        let pairs =
            (0..all.len()).flat_map(|at| all[at + 1..].iter().map(move |other| (at, other)));
        let (constraints, placement): (Vec<String>, _) = if !is_tuple {
            (pairs.map(|(at, other)| format!("{} != {other}", all[at])).collect(), Placement::Row)
        } else if (text.contains("...") && !text.contains(" (")) || PHRASES.has("one-list", text) {
            // "A_1, ..., A_N, B_1, ..., B_N" is one long list, and no list of pairs.
            let apart = pairs.map(|(at, other)| format!("{other} not in {}", all[at]));
            (
                all.iter().map(|name| format!("distinct({name})")).chain(apart).collect(),
                Placement::List,
            )
        } else {
            (vec![format!("distinct({})", all.join(", "))], Placement::List)
        };
        self.reading
            .facts
            .extend(constraints.into_iter().map(|it| Fact::constraint(it, &all, placement)));
    }

    /// Such a bound gives way to any that a number has of its own.
    fn state_for_all_numbers(&mut self, meaning: &str) -> Option<()> {
        let known = self.reading.facts.len();
        for field in self.fields.0.iter().filter(|field| !field.is_text) {
            self.add_written(&meaning.replace('?', &field.name))?;
        }
        let added = self.reading.facts.split_off(known).into_iter();
        self.reading.facts.extend(added.filter_map(Fact::loosened));
        Some(())
    }

    fn state_decimals(&mut self, span: &Range<usize>, places: &str) -> Option<()> {
        let assumed = self.reading.assumed.len();
        let mut subjects = self.subjects(span, Wanted::Anything);
        self.reading.assumed.truncate(assumed);
        subjects.retain(|field| field.is_real());
        if subjects.is_empty() || PHRASES.has("all-of-line", self.sentence.text) {
            subjects = self.fields.0.iter().filter(|field| field.is_real()).collect();
        }
        let fact = |field: &&Field| Fact::Decimals(field.name.clone(), Decimals::parse(places));
        self.reading.facts.extend(subjects.iter().map(fact));
        (!subjects.is_empty()).then_some(())
    }

    fn state_most_cases(&mut self, most: &str) -> Option<()> {
        let first = self.fields.0.first()?;
        if !self.fields.are_open_ended() {
            return self
                .add_written(&format!("{} <= {most}", first.is_count.then_some(&first.name)?));
        }
        let most = Term::parse(most, &|_, _| None)?;
        self.reading.facts.push(Fact::MostCases(most));
        Some(())
    }
}
