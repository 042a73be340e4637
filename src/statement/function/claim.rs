//! What a sentence says, before the lines of the format are known; and then its facts.

use log::trace;
use regex::{Captures, regex};
use serde_json::Value;

use super::literals;
use super::slots::{Parameter, Scalar, Slots, length};
use super::spelling::UNKNOWN;
use crate::statement::facts::{
    Constraint, ConstraintKind, Decimals, Fact, Placement, Reading, read_sentence,
};
use crate::statement::formula::Term;
use crate::statement::layout::{Fields, Sentence};
use crate::value::Side;

#[derive(Clone)]
pub struct Claim {
    /// A formula, or else the slot that the form is about.
    pub text: String,
    pub form: Form,
    /// The number of its sentence.
    pub source: usize,
}

#[derive(Clone, PartialEq)]
pub enum Form {
    /// Comparisons, for the usual reader of sentences.
    Formula,
    /// Words that were not understood.
    Prose,
    /// In the format language.
    Condition(Placement),
    /// A lower bound for want of a stated one, as "natural number" gives.
    AtLeast(i128),
    Letters(String),
    Pattern(String),
    Choices(Vec<String>),
    Decimals(Decimals),
    /// A condition on `answer`.
    Promise,
}

impl Claim {
    pub fn new(text: impl Into<String>, form: Form) -> Self {
        Self { text: text.into(), form, source: 0 }
    }

    /// From a meaning in a table. It is a formula unless its first word says otherwise: `where` for
    /// a condition on each value, `list` for one on them all, `least`, `letters`, `pattern`, `among`,
    /// `decimals`, `answer`.
    pub fn parse(text: &str, of_list: Placement, parameters: &[Parameter]) -> Vec<Self> {
        let (word, rest) = text.split_once(' ').unwrap_or_default();
        let (slot, value) = rest.split_once(' ').unwrap_or_default();
        let condition = |placement| Self::new(unmarked(rest), Form::Condition(placement));
        vec![match word {
            "where"
                if !has_certain_element(rest, parameters) && !is_among_rows(rest, parameters) =>
            {
                condition(Placement::Row)
            }
            "where" => condition(Placement::Input),
            "list" => condition(of_list),
            "least" => Self::new(slot, Form::AtLeast(value.parse().unwrap_or(0))),
            "letters" => Self::new(slot, Form::Letters(value.to_owned())),
            "pattern" => Self::new(slot, Form::Pattern(value.to_owned())),
            "among" => {
                let parts = value.split(',').map(str::trim).filter(|it| !it.is_empty());
                Self::new(slot, Form::Choices(parts.map(str::to_owned).collect()))
            }
            "decimals" => Self::new(slot, Form::Decimals(Decimals::parse(value))),
            "answer" => Self::new(rest, Form::Promise),
            _ => return Self::of_formula(text, parameters),
        }]
    }

    pub fn of_formula(text: &str, parameters: &[Parameter]) -> Vec<Self> {
        // `a.length, b.length = n` makes all three equal.
        let are_equal = regex!(r"^(?:\|?[V-Z][a-z]\|?, ?)+\|?[V-Z][a-z]\|? = [^,<>!]+$");
        if are_equal.is_match(text) {
            return Self::of_formula(&regex!(", ?").replace_all(text, " = "), parameters);
        }
        let signs = regex!(r" ?(<=|>=|!=|<|>|=) ?");
        let members = Vec::from_iter(signs.split(text).map(str::trim));
        let signs = Vec::from_iter(signs.captures_iter(text).map(|it| it.extract::<1>().1[0]));
        let links = || signs.iter().zip(members.windows(2)).map(|(sign, it)| (it[0], *sign, it[1]));
        let formula = |text: &str| Self::new(for_the_usual_reader(text), Form::Formula);
        let condition = |(a, sign, b): (&str, &str, &str), placement| {
            let text = format!("{a} {} {b}", if sign == "=" { "==" } else { sign });
            Self::new(unmarked(&text), Form::Condition(placement))
        };
        // Two elements of one list, and nothing to say which.
        let is_vague = |(a, _, b): (&str, &str, &str)| {
            a != b && a.contains('_') && b.contains('_') && unmarked(a) == unmarked(b)
        };
        let text_in = |member: &str| {
            let is_text = |it: &&Parameter| it.scalar == Scalar::Text;
            parameters.iter().filter(is_text).find(|it| it.values.contains(&unmarked(member)))
        };
        if let ([a, b], ["!="]) = (&members[..], &signs[..])
            && a.ends_with("_i")
            && *b == a.replace("_i", "_j")
        {
            let text = format!("distinct({})", unmarked(a));
            return vec![Self::new(text, Form::Condition(Placement::List))];
        } else if let ([a, b], ["!="]) = (&members[..], &signs[..])
            && [a, b].iter().all(|it| regex!(r"^(?:\w\w_w, )+\w\w_w$").is_match(it))
        {
            let columns = a.split(", ").zip(b.split(", ")).map(|(a, b)| format!("{a} != {b}"));
            let text = unmarked(&Vec::from_iter(columns).join(" or "));
            return vec![Self::new(text, Form::Condition(Placement::Row))];
        } else if let ([a, b], [sign @ ("<" | "<=" | ">" | ">=")]) = (&members[..], &signs[..])
            && let Some((own, _)) = text_in(a).zip(text_in(b))
        {
            // Two texts are compared as numbers or as times, and never by their lengths.
            let is_numeral =
                |it: &Value| it.as_str().is_some_and(|it| regex!(r"^[0-9]+$").is_match(it));
            let [a, b] = [a, b].map(|it| match own.examples.iter().all(is_numeral) {
                true => format!("number({it})"),
                false => (*it).to_owned(),
            });
            return vec![condition((&a, sign, &b), Placement::Row)];
        }
        // The commas of `[x, y]` do not list members that are each compared.
        if links().any(is_vague) || members.iter().any(|it| it.starts_with('[')) {
            return vec![Self::new(UNKNOWN, Form::Prose)];
        } else if text.contains(['[', '⟦']) {
            let is_of_list = has_certain_element(text, parameters);
            let placement = if is_of_list { Placement::Input } else { Placement::Row };
            let each = links().flat_map(|(a, sign, b)| {
                // `a[1] = a[n] = 0` becomes `a[1] == 0` and `a[n] == 0`.
                let b = if signs.iter().all(|it| *it == "=") { members[signs.len()] } else { b };
                a.split(", ").flat_map(move |a| b.split(", ").map(move |b| (a, sign, b)))
            });
            return each.map(|link| condition(link, placement)).collect();
        }
        let list_in = |member: &str| {
            let own = regex!(r"^\|?([V-Z][a-z])(?:_i|\|)?$").captures(member)?;
            parameters
                .iter()
                .position(|it| it.lengths.len() == 1 && it.values.iter().any(|it| *it == own[1]))
        };
        let sizes = |at: usize| Vec::from_iter(parameters[at].examples.iter().map(length));
        let are_parallel = |(a, _, b): (&str, &str, &str)| {
            list_in(a).zip(list_in(b)).is_some_and(|(a, b)| a != b && sizes(a) == sizes(b))
        };
        let at_row =
            |member: &str| Slots::pattern().replace(&unmarked(member), "$0[i]").into_owned();
        if !links().any(are_parallel) {
            return vec![formula(text)];
        }
        // The list that is read first is subscripted, on the line of the other.
        let mut claims =
            Vec::from_iter(links().map(|(a, sign, b)| match list_in(a) < list_in(b) {
                _ if !are_parallel((a, sign, b)) => formula(&format!("{a} {sign} {b}")),
                true => condition((&at_row(a), sign, b), Placement::Row),
                false => condition((a, sign, &at_row(b)), Placement::Row),
            }));
        if let [low, inner @ .., high] = &members[..]
            && list_in(low).or(list_in(high)).is_none()
            && signs.iter().all(|it| it.starts_with('<'))
        {
            let [first, last] = [signs[0], signs[inner.len()]];
            claims.push(formula(&format!("{low} {first} {} {last} {high}", inner.join(", "))));
        }
        claims
    }

    /// The constraint of a condition. It is made anew each time, since `lengths.rs` rewrites the
    /// slots in `text`.
    pub fn as_constraint(&self) -> Option<Constraint> {
        let Form::Condition(placement) = self.form else { return None };
        Some(constraint(&self.text, placement))
    }

    /// What stands before its first `=`, and all that follows. A condition has `==`, and so gives
    /// `None`.
    pub fn as_equality(&self) -> Option<(&str, &str)> {
        self.text.split_once(" = ")
    }

    pub fn is_equality(&self) -> bool {
        self.as_equality().is_some()
    }

    /// Whether it speaks of the sum of a slot's values.
    pub fn adds_up(&self, slot: &str) -> bool {
        self.text.contains(&format!("sum({slot})"))
    }

    /// Its facts. There are none unless they are all that it says.
    pub fn read(&self, fields: &Fields) -> Reading {
        let slot = self.text.clone();
        let facts = match &self.form {
            Form::Formula => return self.read_as_usual(fields),
            Form::Prose => {
                trace!("not understood: {}", literals::shown(&self.text));
                return Reading::default();
            }
            Form::Condition(placement) => {
                vec![Fact::Constraint(constraint(&self.text, *placement))]
            }
            Form::AtLeast(_) if fields.get(&slot).is_none_or(|it| it.is_text) => Vec::new(),
            Form::AtLeast(least) => vec![Fact::LooseBound(slot, Side::Low, Term::Number(*least))],
            Form::Letters(class) => vec![Fact::Letters(slot, class.clone())],
            Form::Pattern(pattern) => vec![Fact::Pattern(slot, pattern.clone())],
            Form::Choices(words) => vec![Fact::Choices(slot, words.clone())],
            Form::Decimals(places) => vec![Fact::Decimals(slot, places.clone())],
            Form::Promise => Vec::new(),
        };
        Reading { facts, is_whole: true, ..Reading::default() }
    }

    fn read_as_usual(&self, fields: &Fields) -> Reading {
        trace!("spelled: {}", self.text);
        let mut sides = self.text.split(" = ");
        let first = sides.next();
        // Equal lengths have become one count.
        if !self.text.contains(['<', '>', '!']) && sides.all(|it| Some(it) == first) {
            return Reading { is_whole: true, ..Reading::default() };
        } else if self.text.contains(UNKNOWN) || self.text.contains('[') {
            return Reading::default();
        }
        let text = literals::shown(&unmarked_but_neighbours(&self.text));
        let reading = read_sentence(&Sentence::outside_input(&text, &[]), fields);
        // With no prose about lines, a sentence that names nothing could be about anything.
        let is_whole = reading.is_whole
            && !(reading.has_stray_words || reading.is_conditional)
            && reading.assumed.is_empty()
            && !reading.facts.is_empty();
        Reading {
            facts: if is_whole { reading.facts } else { Vec::new() },
            is_whole,
            ..Reading::default()
        }
    }
}

/// A condition in the format language: with `len(s)` for `|s|`, and with its quoted text shown.
fn constraint(condition: &str, placement: Placement) -> Constraint {
    let text = regex!(r"\|([V-Z][a-z](?:\[i\])?)\|").replace_all(condition, "len($1)");
    Constraint::new(literals::shown(&text), &Slots::within(condition), placement)
}

fn has_certain_element(text: &str, parameters: &[Parameter]) -> bool {
    // One subscript of text picks a character in each row.
    let is_list = |it: &&Parameter| {
        !it.lengths.is_empty() && (it.scalar != Scalar::Text || text.contains("]["))
    };
    parameters
        .iter()
        .filter(is_list)
        .flat_map(|it| &it.values)
        .any(|it| text.contains(&format!("{it}[")))
}

/// Whether it is `x in list` for a single `x`, which holds only once all rows are read.
fn is_among_rows(text: &str, parameters: &[Parameter]) -> bool {
    let is_single =
        |slot: &str| parameters.iter().any(|it| it.lengths.is_empty() && it.values[0] == slot);
    let Constraint { kind, arguments, .. } = constraint(text, Placement::Row);
    kind == Some(ConstraintKind::Member) && arguments.first().is_some_and(|own| is_single(own))
}

fn unmarked(text: &str) -> String {
    regex!(r"((?-u:\b)[V-Z][a-z])_[a-z]+").replace_all(text, "$1").into_owned()
}

fn unmarked_but_neighbours(text: &str) -> String {
    if text.contains("_(") { text.to_owned() } else { unmarked(text) }
}

/// The statements count from 0, and a format from 1.
fn for_the_usual_reader(formula: &str) -> String {
    let index =
        |found: &Captures| if &found[0] == "i" { "(i-1)".into() } else { found[0].to_owned() };
    regex!(r"\w*_\([^)]*\)|\w+").replace_all(&unmarked_but_neighbours(formula), index).into_owned()
}
