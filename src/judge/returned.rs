//! Compares what a function returned with the answer. Both are JSON.

use std::cmp::Ordering;
use std::fmt;

use regex::bytes::{Captures, regex};
use serde_json::Value;

use crate::text::clip;

/// How a function's results are compared.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Returned {
    /// How many levels of lists, from the outermost in, may be in any order.
    pub any_order: u8,
}

/// How numbers are compared.
#[derive(Clone, Copy)]
pub(super) struct Numbers<'a> {
    pub is_near: &'a dyn Fn(f64, f64) -> bool,
    /// Whether the problem's results are real, although a language may print one as `3`.
    pub are_real: bool,
}

/// A result, in which an integer has all its digits.
#[derive(PartialEq)]
enum Datum {
    Null,
    /// As it is written. `digits` is set if it is whole, since the sites take `true` for 1 and
    /// 3.0 for 3.
    Number {
        written: String,
        value: f64,
        digits: Option<String>,
    },
    Text(String),
    List(Vec<Self>),
}

impl Returned {
    /// Where and how they differ, if they do.
    pub(super) fn difference(
        self,
        answer: &[u8],
        output: &[u8],
        numbers: Numbers,
    ) -> Option<String> {
        if answer.trim_ascii() == output.trim_ascii() {
            return None;
        }
        let [mut expected, mut got] = [answer, output].map(Datum::parse);
        expected.sort(self.any_order);
        got.sort(self.any_order);
        let (place, mut what) = difference(&expected, &got, numbers)?;
        if got == Datum::Null && matches!(expected, Datum::List(_)) {
            what += "; return the result, or if the site takes the changed argument for it, add `in-place = true` to problem.toml";
        }
        Some(match (place.as_str(), self.any_order) {
            ("", _) => what,
            (_, 0) => format!("at {place}: {what}"),
            _ => format!("at {place}, once sorted: {what}"),
        })
    }
}

impl Datum {
    /// A whole program, or a person who writes an answer, may leave out the quotes of text.
    fn parse(text: &[u8]) -> Self {
        // The JSON reader would round a long integer, so it gets that as `{"": "digits"}`.
        let token = regex!(r#"(?s-u)"(?:[^"\\]|\\.)*"|-?[0-9]+[.eE][-+.eE0-9]*|(-?[0-9]{19,})"#);
        let kept = token.replace_all(text, |found: &Captures| match found.get(1) {
            Some(digits) => [br#"{"":""#, digits.as_bytes(), br#""}"#].concat(),
            None => found[0].to_vec(),
        });
        Self::of(serde_json::from_slice(&kept).unwrap_or_else(|_| {
            match String::from_utf8_lossy(text).trim() {
                word @ ("True" | "False") => Value::Bool(word == "True"),
                bare => bare.into(),
            }
        }))
    }

    fn of(value: Value) -> Self {
        let integer = |written: String, digits: String| Self::Number {
            written,
            value: digits.parse().unwrap_or(f64::NAN),
            digits: Some(digits),
        };
        match value {
            Value::Null => Self::Null,
            Value::Bool(it) => integer(it.to_string(), u8::from(it).to_string()),
            Value::Number(number) => match number.as_f64().filter(|_| number.is_f64()) {
                // Adding zero takes the sign off -0.0.
                Some(value) => Self::Number {
                    written: number.to_string(),
                    value: value + 0.0,
                    digits: (value.fract() == 0.0).then(|| format!("{:.0}", value + 0.0)),
                },
                None => integer(number.to_string(), number.to_string()),
            },
            Value::String(text) => Self::Text(text),
            Value::Array(items) => Self::List(items.into_iter().map(Self::of).collect()),
            Value::Object(_) => match value[""].as_str() {
                Some(digits) => integer(digits.to_owned(), digits.to_owned()),
                None => Self::Text(value.to_string()),
            },
        }
    }

    fn sort(&mut self, levels: u8) {
        if let (Self::List(items), 1..) = (self, levels) {
            items.iter_mut().for_each(|item| item.sort(levels - 1));
            items.sort_by(Self::order);
        }
    }

    fn order(&self, other: &Self) -> Ordering {
        let kind = |it: &Self| match it {
            Self::Null => 0,
            Self::Number { .. } => 1,
            Self::Text(_) => 2,
            Self::List(_) => 3,
        };
        match (self, other) {
            (Self::List(a), Self::List(b)) => {
                let unequal = a.iter().zip(b).map(|(a, b)| a.order(b)).find(|it| it.is_ne());
                unequal.unwrap_or(a.len().cmp(&b.len()))
            }
            (Self::Number { value, digits, .. }, Self::Number { value: b, digits: theirs, .. }) => {
                value.total_cmp(b).then_with(|| digits.cmp(theirs))
            }
            (Self::Text(a), Self::Text(b)) => a.cmp(b),
            _ => kind(self).cmp(&kind(other)),
        }
    }
}

impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Number { written, .. } => f.write_str(written),
            Self::Text(text) => Value::from(&**text).fmt(f),
            Self::List(items) => {
                write!(f, "[{}]", Vec::from_iter(items.iter().map(Self::to_string)).join(","))
            }
        }
    }
}

/// The indices that lead to the first difference, and what that is.
fn difference(expected: &Datum, got: &Datum, numbers: Numbers) -> Option<(String, String)> {
    let is_same = match (expected, got) {
        (Datum::List(expected), Datum::List(got)) if expected.len() == got.len() => {
            return expected.iter().zip(got).enumerate().find_map(|(at, (expected, got))| {
                difference(expected, got, numbers)
                    .map(|(place, what)| (format!("[{at}]{place}"), what))
            });
        }
        // An empty tree or linked list is null.
        (Datum::List(list), Datum::Null) | (Datum::Null, Datum::List(list)) => list.is_empty(),
        (Datum::Number { value, digits, .. }, Datum::Number { value: got, digits: own, .. }) => {
            match (digits, own) {
                (Some(_), _) if digits == own => true,
                _ if numbers.are_real || digits.is_none() => (numbers.is_near)(*value, *got),
                (_, Some(_)) => false,
                // A relative error would let a large integer be off by a half.
                (_, None) => (numbers.is_near)(0.0, got - value),
            }
        }
        _ => expected == got,
    };
    let shown = |value: &Datum| clip(value.to_string(), 40);
    let expected = match (expected, got) {
        (Datum::Null, Datum::List(_)) => "[]".to_owned(),
        _ => shown(expected),
    };
    (!is_same).then(|| (String::new(), format!("expected {expected}, but got {}", shown(got))))
}
