//! Writes a shape and facts as a format.

use std::collections::BTreeSet;

use super::domain;
use super::fact::{Fact, Reach};
use super::fields::{Field, Fields};
use super::shape::{Count, Item, Node};
use super::term::Term;
use crate::value::Side;

/// The guess at how many cases or values there may be where nothing counts them.
const MOST_UNCOUNTED: i128 = 100;

pub struct Draft<'a> {
    fields: &'a Fields,
    facts: &'a [&'a Fact],
    pub text: String,
    /// The names whose bounds, letters or decimals come from the samples alone.
    pub guessed: Vec<String>,
    /// Of those, the numbers that lack just one bound, with its side.
    open_ends: Vec<(String, Side)>,
    /// The rules that have found a place in the text.
    placed: BTreeSet<String>,
}

impl<'a> Draft<'a> {
    pub fn write(nodes: &[Node], fields: &'a Fields, facts: &'a [&'a Fact]) -> Self {
        let (text, guessed, open_ends, placed) = Default::default();
        let mut draft = Self { fields, facts, text, guessed, open_ends, placed };
        draft.nodes(nodes, 0);
        draft
    }

    fn put(&mut self, depth: usize, line: &str) {
        self.text += &format!("{}{line}\n", "  ".repeat(depth));
    }

    /// Gives the names that the nodes bring in.
    fn nodes(&mut self, nodes: &[Node], depth: usize) -> Vec<String> {
        let mut names = Vec::new();
        for node in nodes {
            match node {
                Node::Line(items) => names.extend(self.line(items, depth, false)),
                Node::Either(lines) => {
                    self.put(depth, "either");
                    lines.iter().for_each(|items| names.extend(self.line(items, depth + 1, true)));
                }
                Node::Repeat(count, body) => {
                    let start = self.text.len();
                    let inner = self.nodes(body, depth + 1);
                    let stated = self.facts.iter().find_map(|fact| match fact {
                        Fact::MostCases(most) => Some(most),
                        _ => None,
                    });
                    let most = stated.unwrap_or(&Term::Number(MOST_UNCOUNTED));
                    let head = match count {
                        Count::Times(count, first) => {
                            let is_tree = |name: &String| self.has_rule(&format!("tree({name})"));
                            let is_numbered = *first == 2 && inner.iter().any(is_tree);
                            head(count, *first, is_numbered || uses_index(&self.text[start..]))
                        }
                        Count::UntilEnd => format!("1..{most} until eof"),
                        Count::Until(end) => format!("1..{most} until {end:?}"),
                    };
                    let is_known = matches!(count, Count::Times(..)) || stated.is_some();
                    let remark = if is_known { "" } else { "  # guessed" };
                    self.guessed
                        .extend((!remark.is_empty()).then(|| "the number of cases".to_owned()));
                    self.text.insert_str(
                        start,
                        &format!("{}repeat {head}{remark}\n", "  ".repeat(depth)),
                    );
                    let mut rules = self.rules(&inner, |field, reach| match reach {
                        Reach::Row => false,
                        Reach::List => !field.is_array && field.depth == depth + 1,
                        Reach::Grid => field.depth == depth + 1,
                        Reach::Input => depth == 0,
                    });
                    // Queries may use the names of the edges again, but are no tree.
                    rules.retain(|rule| self.placed.insert(rule.clone()));
                    if !rules.is_empty() {
                        self.put(depth, &format!("where {}", rules.join(", ")));
                    }
                    names.extend(inner);
                }
            }
        }
        names
    }

    /// The rules whose last name is among `names`, and which `belongs` accepts for that name.
    fn rules(&self, names: &[String], belongs: impl Fn(&Field, Reach) -> bool) -> Vec<String> {
        let mut rules: Vec<String> = Vec::new();
        for fact in self.facts {
            let Fact::Rule(text, own, reach) = fact else { continue };
            let last = own
                .iter()
                .max_by_key(|name| self.fields.place(name))
                .and_then(|name| self.fields.get(name));
            if last.is_some_and(|last| names.contains(&last.name) && belongs(last, *reach))
                && !self.follows_from_another(text)
                && !rules.contains(text)
            {
                rules.push(text.clone());
            }
        }
        // A `for` takes in the conditions after it.
        rules.sort_by_key(|rule| rule.starts_with("for "));
        rules
    }

    /// Whether the rule found a place in the text, or needs none.
    pub fn states(&self, rule: &str) -> bool {
        self.placed.contains(rule) || self.follows_from_another(rule)
    }

    fn follows_from_another(&self, rule: &str) -> bool {
        let pairs =
            [("distinct", "permutation"), ("distinct", "increasing"), ("connected", "tree")];
        pairs.iter().any(|(weaker, stronger)| {
            rule.strip_prefix(weaker)
                .is_some_and(|rest| self.has_rule(&format!("{stronger}{rest}")))
        })
    }

    fn has_rule(&self, wanted: &str) -> bool {
        self.facts.iter().any(|fact| matches!(fact, Fact::Rule(text, ..) if text == wanted))
    }

    fn line(&mut self, items: &[Item], depth: usize, is_branch: bool) -> Vec<String> {
        let names: Vec<String> = items.iter().filter_map(Item::name).map(str::to_owned).collect();
        let guessed_before = self.guessed.len();
        let mut conditions: Vec<String> = Vec::new();
        let mut chained = BTreeSet::new();
        for fact in self.facts {
            if let Fact::Chain(text, own) = fact
                && own.iter().all(|name| names.contains(name))
                && !conditions.contains(text)
            {
                conditions.push(text.clone());
                chained.extend(own);
            }
        }
        let mut domains: Vec<(Vec<&str>, String)> = Vec::new();
        for field in names.iter().filter_map(|name| self.fields.get(name)) {
            let domain = self.domain(field, chained.contains(&field.name), &mut conditions);
            match (domain, domains.last_mut()) {
                (Some(domain), Some((sharing, same))) if *same == domain => {
                    sharing.push(&field.name)
                }
                (domain, _) => {
                    domains.extend(domain.map(|domain| (vec![field.name.as_str()], domain)))
                }
            }
        }
        let mut rules = self.rules(&names, |field, reach| {
            reach == Reach::Row || (reach == Reach::List && field.is_array) || field.depth == 0
        });
        // A rule of one kind of query names what the others lack.
        let lacking = |name: &String| {
            self.fields.get(name).is_some_and(|it| {
                names
                    .first()
                    .and_then(|own| self.fields.get(own))
                    .is_some_and(|own| own.line == it.line)
            }) && !names.contains(name)
        };
        let is_of_another_kind = |rule: &String| {
            self.facts.iter().any(|fact| match fact {
                Fact::Rule(text, own, _) => text == rule && own.iter().any(lacking),
                _ => false,
            })
        };
        rules.retain(|rule| !is_branch || !is_of_another_kind(rule));
        self.placed.extend(rules.iter().cloned());
        let written = domains.iter().map(|(sharing, domain)| {
            if sharing.len() == names.len() {
                domain.clone()
            } else {
                format!("{} in {domain}", sharing.join(" "))
            }
        });
        let constraints = written.chain(conditions).chain(rules).collect::<Vec<_>>().join(", ");
        let value_count = self.facts.iter().find_map(|fact| match fact {
            Fact::ValueCount(range) => Some(range),
            _ => None,
        });
        let item = |item: &Item| match item {
            Item::Value(name) | Item::Glued(name, _) | Item::Rest(name) => name.clone(),
            Item::Array(name, count, first) => {
                let may_use_index = depth == 0 || *first != 1 || constraints.contains("..i");
                let is_numbered = (may_use_index && uses_index(&constraints))
                    || (*first == 2 && self.has_rule(&format!("tree({name})")));
                format!("{name}[{}]", head(count, *first, is_numbered))
            }
            Item::Several(name) => match value_count {
                Some(range) => format!("{name}[{range} until eol]"),
                None => format!("{name}[1..{MOST_UNCOUNTED} until eol]"),
            },
            Item::Word(word) => format!("{word:?}"),
        };
        let mut line = items.iter().map(item).collect::<Vec<_>>().join(" ");
        let several = items.iter().filter(|item| matches!(item, Item::Several(_)));
        let several = several.filter_map(Item::name).map(|name| format!("len({name})"));
        self.guessed.extend(several.filter(|_| value_count.is_none()));
        if !constraints.is_empty() {
            line += &format!(" : {constraints}");
        }
        if self.guessed.len() > guessed_before {
            let with_end = |name: &String| match self.open_ends.iter().find(|(own, _)| own == name)
            {
                Some((_, side)) => format!("{name} ({})", side.of("lower", "upper")),
                None => name.clone(),
            };
            let guesses: Vec<String> =
                self.guessed[guessed_before..].iter().map(with_end).collect();
            line += &format!("  # guessed: {}", guesses.join(" "));
        }
        self.put(depth, &line);
        names
    }

    /// The bound that goes in the range. The others become conditions.
    fn bound(
        &self,
        field: &Field,
        side: Side,
        is_chained: bool,
        conditions: &mut Vec<String>,
    ) -> Option<Term> {
        let (mut stated, mut loose) = (Vec::new(), Vec::new());
        for fact in self.facts {
            match fact {
                Fact::Bound(name, own, term)
                    if *name == field.name && *own == side && !stated.contains(&term) =>
                {
                    stated.push(term)
                }
                Fact::LooseBound(name, own, term) if *name == field.name && *own == side => {
                    loose.push(term)
                }
                _ => {}
            }
        }
        let constant = |term: &Term| term.value(&|_| None);
        let tightest = stated
            .iter()
            .filter_map(|term| constant(term))
            .reduce(|a, b| side.of(a.max(b), a.min(b)));
        stated.retain(|term| constant(term).is_none() || constant(term) == tightest);
        stated.sort_by_key(|term| constant(term).is_none());
        let measure =
            if field.is_text { format!("len({})", field.name) } else { field.name.clone() };
        conditions.extend(
            stated.iter().skip(1).map(|term| format!("{measure} {} {term}", side.of(">=", "<="))),
        );
        let implied = || {
            let tightness = |term: &Term| constant(term).map(|value| side.of(value, -value));
            let tightest = loose.iter().rev().max_by_key(|term| tightness(term));
            let loose = loose.first().filter(|term| constant(term).is_none()).or(tightest);
            let loose = loose.map(|&term| term.clone());
            loose
                .or_else(|| self.widest_bound(field, side))
                .or_else(|| self.borrowed_bound(field, side))
        };
        stated.first().map(|&term| term.clone()).or_else(|| implied().filter(|_| !is_chained))
    }

    /// The bounds that a name has in several kinds of row, as one.
    fn widest_bound(&self, field: &Field, side: Side) -> Option<Term> {
        let mut terms: Vec<Term> = self.sometimes_bounds(field, side).cloned().collect();
        terms.dedup();
        terms.into_iter().reduce(|one, other| match (&one, &other) {
            (Term::Number(a), Term::Number(b)) => Term::Number(*side.of(a.min(b), a.max(b))),
            _ => Term::Call(side.of("min", "max").to_owned(), vec![one, other]),
        })
    }

    fn sometimes_bounds(&self, field: &Field, side: Side) -> impl Iterator<Item = &Term> {
        self.facts.iter().filter_map(move |fact| match fact {
            Fact::SometimesBound(name, own, term) if *name == field.name && *own == side => {
                Some(term)
            }
            _ => None,
        })
    }

    /// For `K <= N` with N read later, N's own bound.
    fn borrowed_bound(&self, field: &Field, side: Side) -> Option<Term> {
        if self.has_rule(&format!("permutation({})", field.name)) {
            return side.of(Some(Term::Number(1)), field.length.clone().or(field.rows.clone()));
        }
        let ends =
            self.fields.edge_ends().filter(|ends| ends.iter().any(|end| end.name == field.name));
        if let Some([u, v]) =
            ends.filter(|[u, v]| self.has_rule(&format!("tree({}, {})", u.name, v.name)))
        {
            let first =
                i128::from([u, v].iter().all(|end| !end.seen.tokens.contains(&"0".to_owned())));
            return side.of(
                Some(Term::Number(first)),
                field.rows.clone().map(|rows| rows.with('+', Term::Number(first))),
            );
        }
        let borrowed = self.facts.iter().filter_map(|fact| {
            let Fact::Bound(other, own_side, Term::Name(name, _)) = fact else { return None };
            (*name == field.name && *own_side != side).then_some(())?;
            let bound = self.facts.iter().find_map(|fact| match fact {
                Fact::Bound(name, own, term)
                    if name == other && *own == side && term.names().is_empty() =>
                {
                    Some(term)
                }
                _ => None,
            });
            // An element that may be -1 says nothing of how low its count goes.
            bound.filter(|term| !field.is_count || term.value(&|_| None) > Some(0)).cloned()
        });
        borrowed.max_by_key(|term| term.value(&|_| None).map(|value| side.of(value, -value)))
    }

    fn domain(
        &mut self,
        field: &Field,
        is_chained: bool,
        conditions: &mut Vec<String>,
    ) -> Option<String> {
        let bounds = Side::BOTH.map(|side| self.bound(field, side, is_chained, conditions));
        let (mut letters, mut choices) = (String::new(), Vec::new());
        for fact in self.facts {
            match fact {
                Fact::Letters(name, more) if *name == field.name && !letters.contains(more) => {
                    letters += more
                }
                Fact::Choices(name, more) if *name == field.name => choices.extend(more),
                _ => {}
            }
        }
        if !choices.is_empty() {
            let quote =
                |word: &&String| if field.is_text { format!("{word:?}") } else { (*word).clone() };
            let mut seen = BTreeSet::new();
            return Some(
                choices
                    .iter()
                    .filter(|word| seen.insert(**word))
                    .map(quote)
                    .collect::<Vec<_>>()
                    .join(" | "),
            );
        } else if is_chained && bounds.iter().any(Option::is_none) {
            let has_it = |low: &Option<Term>| {
                low.as_ref().is_some_and(|low| {
                    conditions.iter().any(|chain| chain.starts_with(&format!("{low} <")))
                })
            };
            let skipped = usize::from(has_it(&bounds[0]));
            let sides = bounds.iter().zip([">=", "<="]).skip(skipped);
            conditions.extend(sides.filter_map(|(bound, sign)| {
                Some(format!("{} {sign} {}", field.name, bound.as_ref()?))
            }));
            return None;
        }
        let open_end = match &bounds {
            _ if field.is_text || field.is_real() => None,
            [None, Some(_)] => Some(Side::Low),
            [Some(_), None] => Some(Side::High),
            _ => None,
        };
        self.open_ends.extend(open_end.map(|side| (field.name.clone(), side)));
        let (domain, is_guess) = if field.is_text {
            domain::of_text(field, letters, bounds)
        } else {
            domain::of_number(field, self.fields, self.facts, bounds)
        };
        // One kind of row says nothing about the others.
        let is_guess = is_guess || self.sometimes_bounds(field, Side::High).count() == 1;
        self.guessed.extend(is_guess.then(|| field.name.clone()));
        Some(domain)
    }
}

fn uses_index(constraints: &str) -> bool {
    regex::regex!(
        r"(?m)^[^#\n]*: [^#\n]*(?-u:\b)i(?-u:\b)|^[^#:\n]*(?-u:\b)i(?-u:\b)(?:[^#:\n]*$|[-+0-9]*\])"
    )
    .is_match(constraints)
        && !regex::regex!(r"(?m)^ *(?:\S+ )*i(?: \S+)* :|i in ").is_match(constraints)
}

/// A count, or the indices.
fn head(count: &Term, first: i128, is_numbered: bool) -> String {
    match is_numbered {
        true => format!(
            "i in {first}..{}",
            count.clone().with(if first > 0 { '+' } else { '-' }, Term::Number((first - 1).abs()))
        ),
        false => count.to_string(),
    }
}
