//! What one comparison of two terms says: a bound where it can be one, and otherwise a rule.

use super::fact::{Fact, Reach};
use super::fields::Fields;
use super::term::Term;
use crate::value::Side;

/// The name whose range a term is: itself, or its length.
fn subject<'a>(term: &'a Term, fields: &Fields) -> Option<&'a str> {
    match term {
        Term::Name(name, script) if script.is_empty() => fields.get(name).map(|_| name.as_str()),
        Term::Call(function, terms) if function == "len" => subject(&terms[0], fields),
        _ => None,
    }
}

pub fn compare(left: &Term, sign: &str, right: &Term, fields: &Fields, reach: Reach) -> Vec<Fact> {
    let is_known_for = |name: &str, bound: &Term| {
        let own = fields.get(name);
        // An element of one array cannot bound one of another.
        let is_single = |other: &str| {
            fields.get(other).is_none_or(|other| {
                !other.is_array
                    && (other.depth == 0
                        || own.is_some_and(|own| own.depth > other.depth || own.rows == other.rows))
            })
        };
        let is_of_next_row =
            |part: &&Term| matches!(part, Term::Name(_, script) if script.contains('+'));
        !bound.parts().iter().any(is_of_next_row)
            && bound
                .names()
                .iter()
                .all(|other| fields.place(other) < fields.place(name) && is_single(other))
    };
    let bound = |own: &Term, side: Side, other: &Term| {
        let name = subject(own, fields).filter(|name| is_known_for(name, other))?;
        let is_strict = sign == "<";
        // A range of reals includes its ends, so a rule has to take those out.
        if is_strict && fields.get(name)?.is_real() {
            return Some(Fact::LooseBound(name.to_owned(), side, other.clone()));
        }
        Some(Fact::Bound(
            name.to_owned(),
            side,
            other.clone().with(side.of('+', '-'), Term::Number(is_strict.into())),
        ))
    };
    let bounds: Vec<Fact> = match (sign, left) {
        ("<" | "<=", Term::Call(function, terms))
            if function == "abs" && right.names().is_empty() =>
        {
            [
                bound(&terms[0], Side::High, right),
                bound(&terms[0], Side::Low, &Term::Number(0).with('-', right.clone())),
            ]
            .into_iter()
            .flatten()
            .collect()
        }
        ("<" | "<=", _) => bound(left, Side::High, right)
            .or_else(|| bound(right, Side::Low, left))
            .into_iter()
            .collect(),
        ("=" | "==", _)
            if subject(left, fields)
                .and_then(|name| fields.get(name))
                .is_some_and(|field| field.is_text) =>
        {
            let both =
                |own, other| Side::BOTH.into_iter().filter_map(move |side| bound(own, side, other));
            both(left, right).chain(both(right, left)).collect()
        }
        _ => Vec::new(),
    };
    let names = [left.names(), right.names()].concat();
    let is_trivial = matches!((left, right), (Term::Number(0), Term::Call(function, _)) if function == "abs" && sign == "<=");
    let is_exact = bounds.iter().any(|fact| matches!(fact, Fact::Bound(..)));
    if is_exact || names.is_empty() || is_trivial || left == right {
        return bounds;
    }
    let is_total = [left, right]
        .iter()
        .flat_map(|term| term.parts())
        .any(|part| matches!(part, Term::Call(function, _) if function == "sum"));
    let text = match (left, right) {
        (Term::Tuple(left), Term::Tuple(right)) if sign == "!=" => left
            .iter()
            .zip(right)
            .map(|(left, right)| format!("{left} != {right}"))
            .collect::<Vec<_>>()
            .join(" or "),
        // Beside the next row's value, this row's needs its index.
        (Term::Name(name, own), Term::Name(other, next)) if own.is_empty() && next == "i+1" => {
            let names = vec![name.clone(), other.clone()];
            let sign = if sign == "=" { "==" } else { sign };
            return vec![Fact::Rule(format!("{name}[i-1] {sign} {other}"), names, Reach::Row)];
        }
        _ => format!("{left} {} {right}", if sign == "=" { "==" } else { sign }),
    };
    let has_element = [left, right]
        .iter()
        .flat_map(|term| term.parts())
        .any(|part| matches!(part, Term::Name(_, script) if !script.is_empty()));
    let reach = if is_total {
        reach.max(Reach::List)
    } else if has_element {
        Reach::List
    } else {
        Reach::Row
    };
    // Each part of a sum or a product is at most the whole, for want of a bound of its own.
    let parts = match left {
        Term::Binary('+' | '*', first, second) => vec![&**first, second],
        Term::Call(function, terms) if function == "sum" => terms.iter().collect(),
        _ => Vec::new(),
    };
    let loose = parts
        .into_iter()
        .filter(|_| sign == "<=")
        .filter_map(|part| subject(part, fields))
        .filter(|name| is_known_for(name, right));
    loose
        .map(|name| Fact::LooseBound(name.to_owned(), Side::High, right.clone()))
        .chain(bounds)
        .chain([Fact::Rule(text, names, reach)])
        .collect()
}
