//! What the usual words for a witness mean: a best value, a permutation, indices, a path.

use super::layout::OutputLayout;
use crate::statement::document::Statement;
use crate::statement::facts::{ConstraintKind, Fact, Placement};
use crate::statement::formula::Term;
use crate::statement::lang::PHRASES;
use crate::statement::layout::{Field, Fields, Item, Node};
use crate::value::Side;

/// The name of the best value, if the witness starts with one. Every right output has the same.
pub fn optimum<'a>(output: &'a OutputLayout, statement: &Statement) -> Option<&'a str> {
    let Some(Node::Line(items)) = output.layout.nodes[..output.sure].first() else { return None };
    let [Item::Value(name)] = &items[..] else { return None };
    let prose = output.prose_of(name);
    let first = PHRASES.before("sentence-end", &prose);
    let is_named = PHRASES.captures("named-optimum", &prose).any(|it| it[1] == **name);
    let is_best = (is_named || PHRASES.has("optimum", first))
        && !PHRASES.has("of-the-witness", first)
        && !PHRASES.has("no-optimum", &statement.output)
        && !PHRASES.has("no-optimum", &statement.story);
    (is_best && output.layout.nodes.len() > 1 && !output.fields.is_text(name)).then_some(name)
}

/// For each list that has a line to itself, what its words say. Each set of facts stands or falls
/// together.
pub fn of_lists(output: &OutputLayout, statement: &Statement, is_directed: bool) -> Vec<Vec<Fact>> {
    let printed = &output.fields.0[output.given..];
    let is_list = |field: &&Field| {
        let beside = printed.iter().filter(|other| other.line == field.line && !other.is_count);
        field.is_array != field.is_in_rows() && !field.is_text && beside.count() == 1
    };
    let lists = Vec::from_iter(printed.iter().filter(is_list));
    let input = Fields(output.fields.0[..output.given].to_vec());
    let mut facts = Vec::new();
    for field in &lists {
        let (name, prose) = (&field.name, output.prose_of(&field.name));
        // The prose around a block does not tell which list it is about.
        let is_unclear = output.layout.clauses.is_empty() && lists.len() > 1;
        let says = |set: &str| PHRASES.has(set, PHRASES.before("before-gloss", &prose));
        if is_unclear || PHRASES.has("branching", &prose) || PHRASES.has("or-else", &prose) {
            continue;
        }
        let within = |most: &Term| {
            let ends = [(Side::Low, Term::Number(1)), (Side::High, most.clone())];
            ends.map(|(side, end)| Fact::Bound(name.clone(), side, end))
        };
        let distinct = Fact::property(ConstraintKind::Distinct, &[name]);
        let starts_at_one = !PHRASES.has("from-zero", &statement.text);
        facts.extend(says("printed-distinct").then(|| vec![distinct.clone()]));
        let range = PHRASES.find("printed-range", PHRASES.before("before-gloss", &prose));
        facts.extend(range.and_then(|found| {
            let given = |word: &str, script: &str| {
                input
                    .meaning(word, script)
                    .filter(|_| input.get(word).is_some_and(Field::is_single))
            };
            let bound = |side: Side| {
                Some(Fact::Bound(name.clone(), side, Term::parse(&found[side.of(1, 2)], &given)?))
            };
            Some(vec![bound(Side::Low)?, bound(Side::High)?])
        }));
        let mut named = PHRASES.captures("named-permutation", &statement.story);
        let is_called_so =
            !output.layout.fit.invented.contains(name) && named.any(|it| it[1] == **name);
        if let Some(length) = field.length.as_ref().or(field.rows.as_ref())
            && (says("printed-permutation")
                || PHRASES.has("glossed-permutation", &prose)
                || is_called_so)
            && !PHRASES.has("of-other-values", &statement.text)
            && length.names().iter().all(|it| !output.is_printed(it))
        {
            facts.push([&within(length)[..], &[distinct]].concat());
        }
        if let Some(size) = only_size(&input).filter(|_| starts_at_one)
            && PHRASES.has("printed-indices", &prose)
        {
            facts.push(within(size).to_vec());
        }
        if PHRASES.has("printed-path", &prose) {
            facts.extend(path(field, &input, statement, is_directed));
        }
    }
    facts
}

/// For each line of a few single values, that they differ, and that they are indices.
pub fn of_tuples(output: &OutputLayout, statement: &Statement) -> Vec<Vec<Fact>> {
    let input = Fields(output.fields.0[..output.given].to_vec());
    let is_tuple = |line: &&[Field]| {
        line.len() > 1 && line.iter().all(|it| it.is_single() && !it.is_text && !it.is_count)
    };
    let mut facts = Vec::new();
    for line in output.fields.0[output.given..].chunk_by(|a, b| a.line == b.line).filter(is_tuple) {
        let prose = output.prose_of(&line[0].name);
        if output.layout.clauses.is_empty()
            || PHRASES.has("branching", &prose)
            || PHRASES.has("or-else", &prose)
            || PHRASES.has("permissive", &prose)
        {
            continue;
        }
        let pairs = line
            .iter()
            .enumerate()
            .flat_map(|(at, one)| line[at + 1..].iter().map(move |other| (one, other)));
        if PHRASES.has("printed-distinct", PHRASES.before("before-gloss", &prose)) {
            facts.push(pairs.map(|(one, other)| apart(one, other)).collect());
        }
        if let Some(size) = only_size(&input).filter(|_| {
            PHRASES.has("printed-indices", &prose)
                && !PHRASES.has("from-zero", &statement.text)
                && input.0.iter().all(|it| !it.is_text)
        }) {
            let ends = [(Side::Low, Term::Number(1)), (Side::High, size.clone())];
            facts.push(
                line.iter()
                    .flat_map(|it| {
                        ends.clone().map(|(side, end)| Fact::Bound(it.name.clone(), side, end))
                    })
                    .collect(),
            );
        }
    }
    facts
}

pub fn apart(one: &Field, other: &Field) -> Fact {
    Fact::constraint(
        format!("{} != {}", one.name, other.name),
        &[&one.name, &other.name],
        Placement::Row,
    )
}

/// The length of the input's lists, if they all have the same and no other number may be a size.
fn only_size(input: &Fields) -> Option<&Term> {
    let mut sizes = input.0.iter().flat_map(|field| field.length.iter().chain(&field.rows));
    let first = sizes.next().filter(|it| it.name().is_some())?;
    let bounds_values = |other: &Field| {
        let is_within = |field: &Field| field.is_list() && field.seen.within.contains(&other.name);
        !other.is_count && input.edge_ends().is_some_and(|ends| ends.into_iter().all(is_within))
    };
    (sizes.all(|size| size == first) && !input.0.iter().any(bounds_values)).then_some(first)
}

/// Each step is an edge of the input, and the ends are those that the story names.
fn path(list: &Field, input: &Fields, statement: &Statement, is_directed: bool) -> Vec<Vec<Fact>> {
    let (Some([from, to]), Some(length), p) = (input.edge_ends(), &list.length, &list.name) else {
        return Vec::new();
    };
    // With other lists in the input, there may be other ways to move.
    if input.0.iter().any(|field| !field.is_single() && field.line != from.line) {
        return Vec::new();
    }
    let (u, v) = (&from.name, &to.name);
    let back = if is_directed { String::new() } else { format!(" | ({v}, {u})") };
    let steps = format!("({p}[i-1], {p}[i]) in ({u}, {v}){back}");
    let mut facts = vec![vec![Fact::constraint(steps, &[p], Placement::Row)]];
    let ends = PHRASES.find("path-ends", &statement.story).filter(|it| {
        // A path "between" two places may be printed from either.
        is_directed || !PHRASES.has("between-ends", &it[0])
    });
    facts.extend(ends.map(|found| {
        let ends = [format!("{p}[1] == {}", &found[1]), format!("{p}[{length}] == {}", &found[2])];
        ends.map(|it| Fact::constraint(it, &[p], Placement::List)).to_vec()
    }));
    facts
}
