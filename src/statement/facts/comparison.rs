//! What one comparison of two terms says: a bound where it can be one, and otherwise a constraint.

use super::constraint::Placement;
use super::fact::Fact;
use crate::statement::formula::Term;
use crate::statement::layout::Fields;
use crate::value::Side;

/// The name whose range a term is: itself, or its length.
fn subject<'a>(term: &'a Term, fields: &Fields) -> Option<&'a str> {
    match term {
        Term::Name(name, script) if script.is_empty() => fields.get(name).map(|_| name.as_str()),
        Term::Call(function, terms) if function == "len" => subject(&terms[0], fields),
        _ => None,
    }
}

pub fn compare(
    left: &Term,
    sign: &str,
    right: &Term,
    fields: &Fields,
    placement: Placement,
) -> Vec<Fact> {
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
        let is_known = |it: &String| fields.place(it) < fields.place(name) && is_single(it);
        !bound.parts().iter().any(is_of_next_row) && bound.names().iter().all(is_known)
    };
    let bound = |own: &Term, side: Side, other: &Term| {
        let name = subject(own, fields).filter(|name| is_known_for(name, other))?;
        let is_strict = sign == "<";
        // A range of reals includes its ends, so a constraint has to take those out.
        if is_strict && fields.get(name)?.is_real() {
            return Some(Fact::LooseBound(name.to_owned(), side, other.clone()));
        }
        let step = side.of(1, -1) * i128::from(is_strict);
        Some(Fact::Bound(name.to_owned(), side, other.clone().plus(step)))
    };
    let bounds = match (sign, left) {
        ("<" | "<=", Term::Call(function, terms))
            if function == "abs"
                && subject(&terms[0], fields).is_some_and(|it| is_known_for(it, right)) =>
        {
            let least = Term::Number(0).with('-', right.clone());
            vec![bound(&terms[0], Side::High, right), bound(&terms[0], Side::Low, &least)]
        }
        ("<" | "<=", _) => {
            vec![bound(left, Side::High, right).or_else(|| bound(right, Side::Low, left))]
        }
        ("=" | "==", _)
            if subject(left, fields)
                .is_some_and(|name| fields.is_text(name) || right.constant().is_some()) =>
        {
            let both = |own, other| Side::BOTH.map(|side| bound(own, side, other));
            [both(left, right), both(right, left)].concat()
        }
        _ => Vec::new(),
    };
    let bounds: Vec<Fact> = bounds.into_iter().flatten().collect();
    let names = [left.names(), right.names()].concat();
    let is_trivial = matches!((left, right), (Term::Number(0), Term::Call(function, _)) if function == "abs" && sign == "<=");
    let is_exact = bounds.iter().any(|fact| matches!(fact, Fact::Bound(..)));
    if is_exact || names.is_empty() || is_trivial || left == right {
        return bounds;
    }
    let equals = if sign == "=" { "==" } else { sign };
    let text = match (left, right) {
        (Term::Tuple(left), Term::Tuple(right)) if sign == "!=" => {
            Vec::from_iter(left.iter().zip(right).map(|(a, b)| format!("{a} != {b}"))).join(" or ")
        }
        // Beside the next row's value, this row's needs its index.
        (Term::Name(name, own), Term::Name(other, next)) if own.is_empty() && next == "i+1" => {
            return vec![Fact::constraint(
                format!("{name}[i-1] {equals} {other}"),
                &names,
                Placement::Row,
            )];
        }
        // One character of a text is a digit, and no number.
        (Term::Name(name, script), Term::Number(digit @ 0..=9))
            if !script.is_empty() && fields.is_text(name) && matches!(equals, "==" | "!=") =>
        {
            format!("{left} {equals} \"{digit}\"")
        }
        _ => format!("{left} {equals} {right}"),
    };
    let placement_of = |part: &Term| match part {
        Term::Call(function, _) if function == "sum" => placement.max(Placement::List),
        // Only a row has an index, by which to find the one before it.
        Term::Name(_, script) if !script.is_empty() && script != "i-1" => Placement::List,
        _ => Placement::Row,
    };
    let placement = [left, right]
        .into_iter()
        .flat_map(Term::parts)
        .map(placement_of)
        .fold(Placement::Row, Placement::max);
    // Each part of a sum or a product is at most the whole, for want of a bound of its own.
    let parts = match left {
        Term::Binary('+' | '*', first, second) => vec![&**first, second],
        Term::Call(function, terms) if function == "sum" => terms.iter().collect(),
        _ => Vec::new(),
    };
    let names_of_parts = parts.into_iter().filter_map(|part| subject(part, fields));
    let loose = names_of_parts.filter(|name| sign == "<=" && is_known_for(name, right));
    let loose = loose.map(|name| Fact::LooseBound(name.to_owned(), Side::High, right.clone()));
    // The factors of a positive product are sizes.
    let factors = match right {
        Term::Binary('*', first, second) if left.constant() >= Some(i128::from(sign == "<=")) => {
            vec![&**first, second]
        }
        _ => Vec::new(),
    };
    let factors = factors.into_iter().filter_map(|it| subject(it, fields));
    let is_size =
        |name: &&str| sign.starts_with('<') && fields.get(name).is_some_and(|it| !it.is_real());
    let sizes = factors
        .filter(is_size)
        .map(|it| Fact::LooseBound(it.to_owned(), Side::Low, Term::Number(1)));
    loose.chain(sizes).chain(bounds).chain([Fact::constraint(text, &names, placement)]).collect()
}
