//! Turns a condition into facts: into ranges, letters and properties where it can, since those are
//! what inputs are built from, and otherwise into a constraint as it stands.

use regex::regex;

use super::condition::{Condition, EACH_CHARACTER, Property, means_each};
use super::render;
use crate::statement::facts::chain::Chain;
use crate::statement::facts::constraint::{Constraint, ConstraintKind, Placement};
use crate::statement::facts::fact::{Fact, in_class};
use crate::statement::formula::Term;
use crate::statement::layout::{Field, Fields};
use crate::value::Side;

/// `placement` is that of a sum. `None` if some part cannot be stated.
pub fn facts(condition: &Condition, fields: &Fields, placement: Placement) -> Option<Vec<Fact>> {
    let as_it_stands = || Some(vec![render::constraint(condition, fields, placement)?]);
    if let Some(facts) = digits(condition, fields)
        .or_else(|| domain(condition, fields))
        .or_else(|| distinct_rows(condition, fields))
    {
        return Some(facts);
    }
    match condition {
        Condition::Indices => Some(Vec::new()),
        Condition::All(parts) => {
            let each = parts.iter().map(|part| facts(part, fields, placement));
            Some(each.collect::<Option<Vec<_>>>()?.concat())
        }
        Condition::Chain(chain) if is_plain(chain, fields) => {
            chain.clone().facts(fields, placement)
        }
        Condition::Property(Property::Distinct, term) => distinct(term, fields),
        Condition::Property(Property::Palindrome, term) => {
            let Field { name, is_text, .. } = fields.get(term.name()?)?;
            let text = format!("for j in 1..len({name}) : {name}[j] == {name}[len({name})+1-j]");
            Some(vec![Fact::constraint(
                text,
                &[name],
                if *is_text { Placement::Row } else { Placement::List },
            )])
        }
        Condition::Implies(_, conclusion) => {
            let sometimes = facts(conclusion, fields, placement).unwrap_or_default();
            Some([as_it_stands()?, sometimes_bounds(&sometimes, fields)].concat())
        }
        _ => as_it_stands(),
    }
}

/// Whether it is of the usual kind, whose terms may give bounds and orders.
fn is_plain(chain: &Chain, fields: &Fields) -> bool {
    let is_special = |term: &Term| match term {
        Term::Text(_) | Term::Binary('%', ..) => true,
        Term::Call(function, inner) => {
            function == "count"
                || (inner.len() == 1 && !["abs", "len", "sum"].contains(&&**function))
        }
        Term::Name(name, script) => {
            fields.is_text(name) && !script.is_empty() && !script.starts_with(['i', 'j'])
        }
        _ => false,
    };
    let parts = || chain.groups.iter().flatten().flat_map(Term::parts);
    let looks_ahead = parts().any(|it| matches!(it, Term::Name(_, script) if script == "i+1"));
    let are_names = chain
        .groups
        .iter()
        .flatten()
        .all(|it| it.name().is_some() || it.names().is_empty() || *it == Term::Dots);
    !parts().any(is_special) && (are_names || !looks_ahead)
}

/// Bounds on the characters of a text, as `0 <= s_1, s_2, s_3 <= 9`, make those digits.
fn digits(condition: &Condition, fields: &Fields) -> Option<Vec<Fact>> {
    let Condition::Chain(Chain { groups, signs }) = condition else { return None };
    let ([low, each, high], ["<=", "<="]) = (&groups[..], &signs[..]) else { return None };
    let ([Term::Number(low @ 0..=9)], [Term::Number(high @ 0..=9)]) = (&low[..], &high[..]) else {
        return None;
    };
    let field = fields
        .get(each[0].name()?)
        .filter(|it| it.is_text && !it.is_array && it.length.is_some())?;
    let is_own = |term: &Term| term.name() == Some(&field.name);
    each.iter()
        .all(is_own)
        .then(|| vec![Fact::Letters(field.name.clone(), format!("{low}-{high}"))])
}

/// "x is -1 or between 1 and n", or "each character of s is `a` or `b`".
fn domain(condition: &Condition, fields: &Fields) -> Option<Vec<Fact>> {
    let parts = if let Condition::Any(parts) = condition {
        &parts[..]
    } else {
        std::slice::from_ref(condition)
    };
    let Term::Name(name, script) = *parts[0].terms().iter().find(|it| it.name().is_some())? else {
        return None;
    };
    let field = fields.get(name).filter(|_| means_each(script))?;
    let choice = |part: &Condition| match part.as_comparison() {
        Some((Term::Name(own, its), "=" | "==", value)) if own == name && its == script => {
            match (value, field.is_text) {
                (Term::Text(word), true) => Some(word.clone()),
                (Term::Number(number), _) if parts.len() > 1 => Some(number.to_string()),
                _ => None,
            }
        }
        _ if parts.len() == 1 || field.is_text || field.is_real() => None,
        _ => match &facts(part, fields, Placement::List)?[..] {
            [Fact::Bound(one, Side::Low, low), Fact::Bound(other, Side::High, high), rest @ ..]
                if one == name
                    && other == name
                    && rest.iter().all(|it| matches!(it, Fact::LooseBound(..))) =>
            {
                Some(format!("{low}..{high}"))
            }
            _ => None,
        },
    };
    let words = parts.iter().map(choice).collect::<Option<Vec<_>>>()?;
    Some(choices(field, &words))
}

/// Single characters are the letters of a text, and anything else is the whole value.
pub fn choices(field: &Field, words: &[String]) -> Vec<Fact> {
    let name = field.name.clone();
    let is_range = |word: &str| regex!("^(?:[0-9]-[0-9]|[a-z]-[a-z]|[A-Z]-[A-Z])$").is_match(word);
    let class = |word: &String| {
        if is_range(word) { word.clone() } else { word.chars().map(in_class).collect() }
    };
    let letter = |word: &String| Fact::Letters(name.clone(), class(word));
    match field.is_text && words.iter().all(|word| word.chars().count() == 1 || is_range(word)) {
        true => words.iter().map(letter).collect(),
        false => vec![Fact::Choices(name, words.to_vec())],
    }
}

/// `x_i != x_j or y_i != y_j`, or that no two rows are equal.
fn distinct_rows(condition: &Condition, fields: &Fields) -> Option<Vec<Fact>> {
    let parts = match condition {
        Condition::Any(parts) => parts,
        Condition::Count(equal, "=", Term::Number(0)) => {
            return facts(&equal.clone().negated(), fields, Placement::List);
        }
        _ => return None,
    };
    let column = |part: &Condition| match part.as_comparison()? {
        (Term::Name(one, first), "!=", Term::Name(other, second))
            if one == other && (&**first, &**second) == ("", "j") =>
        {
            Some(Term::named(one))
        }
        _ => None,
    };
    distinct(&Term::Tuple(parts.iter().map(column).collect::<Option<_>>()?), fields)
}

fn distinct(term: &Term, fields: &Fields) -> Option<Vec<Fact>> {
    let columns =
        if let Term::Tuple(columns) = term { &columns[..] } else { std::slice::from_ref(term) };
    let own = columns.iter().map(|it| fields.get(it.name()?)).collect::<Option<Vec<_>>>()?;
    let name = &own[0].name;
    if matches!(term, Term::Name(_, script) if script == EACH_CHARACTER)
        || (own[0].is_text && own[0].is_single())
    {
        let text = format!("for j in 1..len({name}) : count({name}, {name}[j]) == 1");
        return (own.len() == 1).then(|| vec![Fact::constraint(text, &[name], Placement::Row)]);
    }
    let names = Vec::from_iter(own.iter().map(|it| &it.name));
    own.iter()
        .all(|it| !it.is_single())
        .then(|| vec![Fact::property(ConstraintKind::Distinct, &names)])
}

/// The ranges that some rows have.
fn sometimes_bounds(facts: &[Fact], fields: &Fields) -> Vec<Fact> {
    let bounds = |fact: &Fact| match fact {
        Fact::Bound(name, side, term) => {
            vec![Fact::SometimesBound(name.clone(), *side, term.clone())]
        }
        Fact::Choices(name, words) if !fields.is_text(name) => {
            let numbers = words.iter().filter_map(|word| word.parse().ok());
            let both = |number| {
                Side::BOTH
                    .map(|side| Fact::SometimesBound(name.clone(), side, Term::Number(number)))
            };
            numbers.flat_map(both).collect()
        }
        _ => Vec::new(),
    };
    facts.iter().flat_map(bounds).collect()
}

/// The same facts for only those rows in which `selector` is one of `values`. `None` if one of them
/// is not about a single row.
pub fn guarded(
    facts: &[Fact],
    selector: &str,
    values: &[String],
    fields: &Fields,
) -> Option<Vec<Fact>> {
    let premise =
        Vec::from_iter(values.iter().map(|it| format!("{selector} == {it}"))).join(" or ");
    let constraint = |text: &str, names: &[String]| {
        let names = Vec::from_iter(names.iter().map(String::as_str).chain([selector]));
        Fact::constraint(format!("{premise} implies {text}"), &names, Placement::Row)
    };
    let mut guarded = sometimes_bounds(facts, fields);
    for fact in facts {
        match fact {
            Fact::Bound(name, ..) if !fields.is_text(name) => {
                guarded.push(constraint(&fact.to_string(), std::slice::from_ref(name)))
            }
            Fact::Chain { text, names, .. }
            | Fact::Constraint(Constraint { text, names, placement: Placement::Row, .. }) => {
                guarded.push(constraint(text, names))
            }
            Fact::LooseBound(..) => {}
            _ => return None,
        }
    }
    Some(guarded)
}
