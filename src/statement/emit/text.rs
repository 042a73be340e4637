//! Writes a layout and facts as a format.

use std::collections::BTreeSet;

use regex::regex;

use super::domain;
use super::range::Ranges;
use crate::statement::facts::{Constraint, ConstraintKind, Fact, Placement};
use crate::statement::formula::Term;
use crate::statement::layout::{Count, Field, Fields, Item, Node, names_in};
use crate::value::Side;

/// The guess at how many cases or values there may be where nothing counts them.
const MOST_UNCOUNTED: i128 = 100;

pub struct FormatText<'a> {
    fields: &'a Fields,
    facts: &'a [Fact],
    ranges: Ranges<'a>,
    /// Whether it is only one line of an `either`.
    is_in_branch: bool,
    pub text: String,
    /// The names whose bounds, letters or decimals come from the samples alone.
    pub open: Vec<String>,
    /// The `open` names, and whatever else the text marks as guessed.
    pub guessed: Vec<String>,
    /// The constraints that have found a place in the text.
    pub placed: Vec<&'a Constraint>,
}

/// The parts of a line after its colon.
#[derive(Default)]
struct LineParts {
    /// Each with the names that share it.
    domains: Vec<(Vec<String>, String)>,
    conditions: Vec<String>,
    /// The first term of each chain among the conditions.
    chain_starts: Vec<Term>,
    guesses: Vec<String>,
}

impl<'a> FormatText<'a> {
    pub fn write(nodes: &[Node], fields: &'a Fields, facts: &'a [Fact]) -> Self {
        let (text, open, guessed, placed) = Default::default();
        let ranges = Ranges { fields, facts };
        let mut written =
            Self { fields, facts, ranges, is_in_branch: false, text, open, guessed, placed };
        written.nodes(nodes, 0);
        written
    }

    /// Whether the constraint found a place in the text, or needs none.
    pub fn states(&self, constraint: &Constraint) -> bool {
        self.placed.iter().any(|it| it.text == constraint.text)
            || self.follows_from_another(constraint)
    }

    fn follows_from_another(&self, constraint: &Constraint) -> bool {
        let has = |stronger: ConstraintKind| self.ranges.has(stronger, &constraint.arguments);
        match constraint.kind {
            Some(ConstraintKind::Distinct) => {
                has(ConstraintKind::Permutation) || has(ConstraintKind::Increasing)
            }
            Some(ConstraintKind::Connected) => has(ConstraintKind::Tree),
            // "A or B" says less than B.
            _ => constraint.last_alternative().is_some_and(|last| {
                self.facts.iter().filter_map(Fact::as_constraint).any(|it| it.text == last)
            }),
        }
    }

    fn put(&mut self, depth: usize, line: &str) {
        self.text += &format!("{}{line}\n", "  ".repeat(depth));
    }

    fn nodes(&mut self, nodes: &[Node], depth: usize) {
        for node in nodes {
            match node {
                Node::Line(items) => self.line(items, depth),
                Node::Either(lines) => {
                    self.put(depth, "either");
                    for (items, lead) in lines.iter().zip(node.leads()) {
                        self.branch(items, &lead, depth + 1);
                    }
                }
                Node::OfKind(lead, body) => {
                    self.put(depth, &format!("if count({lead:?}) == 1"));
                    self.nodes(body, depth + 1);
                }
                Node::Repeat(count, body) => self.repeat(count, body, depth),
            }
        }
    }

    /// A line of an `either`, with the facts about its kind. A name that has no bounds of its own
    /// there has those that another kind gives it.
    fn branch(&mut self, items: &[Item], lead: &String, depth: usize) {
        let is_own =
            |fact: &&Fact| !matches!(fact, Fact::OfKinds(leads, _) if !leads.contains(lead));
        let (own, others): (Vec<&Fact>, Vec<&Fact>) = self.facts.iter().partition(is_own);
        let gives_range =
            |fact: &&Fact| !matches!(fact.unscoped(), Fact::Constraint(_) | Fact::Step(_));
        let ranged = Vec::from_iter(own.iter().copied().filter(gives_range).flat_map(Fact::names));
        let is_needed =
            |fact: &&Fact| gives_range(fact) && fact.names().iter().all(|it| !ranged.contains(it));
        let lent = others.into_iter().filter(is_needed);
        let facts = Vec::from_iter(own.iter().copied().chain(lent).map(Fact::unscoped).cloned());
        let mut written =
            FormatText { is_in_branch: true, ..FormatText::write(&[], self.fields, &facts) };
        written.line(items, depth);
        self.text += &written.text;
        self.open.extend(written.open);
        self.guessed.extend(written.guessed);
        let constraints = self.facts.iter().filter_map(|fact| fact.unscoped().as_constraint());
        self.placed.extend(constraints.filter(|constraint| written.placed.contains(constraint)));
    }

    fn repeat(&mut self, count: &Count, body: &[Node], depth: usize) {
        if body.iter().any(|node| matches!(node, Node::Either(_))) {
            for bag in self.facts.iter().filter(|it| matches!(it, Fact::Bag(_))) {
                self.put(depth, &bag.to_string());
            }
        }
        // The head has an index only if the body uses one, so the body is written first.
        let (start, names) = (self.text.len(), names_in(body));
        self.nodes(body, depth + 1);
        let body = self.text.split_off(start);
        let stated = self.facts.iter().find_map(|fact| match fact {
            Fact::MostCases(most) => Some(most),
            _ => None,
        });
        let most = stated.unwrap_or(&Term::Number(MOST_UNCOUNTED));
        let mut head = match count {
            Count::Times(count, first) => self.head(count, *first, &names, uses_index(&body)),
            Count::UntilEnd => format!("1..{most} until eof"),
            Count::Until(end) => format!("1..{most} until {end:?}"),
        };
        if !matches!(count, Count::Times(..)) && stated.is_none() {
            self.guessed.push("the number of cases".to_owned());
            head += "  # guessed";
        }
        self.put(depth, &format!("repeat {head}"));
        self.text += &body;
        let mut constraints = self.constraints(&names, |field, placement| match placement {
            Placement::Row => false,
            Placement::List => !field.is_array && field.depth == depth + 1,
            Placement::Grid => field.depth == depth + 1,
            Placement::Input => depth == 0,
        });
        // Queries may use the names of the edges again, but are no tree.
        constraints.retain(|constraint| !self.states(constraint));
        if !constraints.is_empty() {
            let texts = Vec::from_iter(constraints.iter().map(|constraint| &*constraint.text));
            self.put(depth, &format!("where {}", texts.join(", ")));
        }
        self.placed.extend(constraints);
    }

    /// What counts a repeat or an array: `N`, or `i in 1..N` where the index is used. A list of
    /// parents that leaves out the root needs the index too, to start at 2.
    fn head(&self, count: &Term, first: i128, names: &[String], uses_index: bool) -> String {
        // After its `either`, a name is the list of its one value.
        let count = &count.mapped(&|name, _| match self.fields.get(name) {
            Some(field) if !field.leads.is_empty() && !self.is_in_branch => {
                Term::call("sum", Term::named(name))
            }
            _ => Term::named(name),
        });
        let is_tree = |name: &String| self.ranges.has(ConstraintKind::Tree, &[name]);
        match uses_index || (first == 2 && names.iter().any(is_tree)) {
            true => format!("i in {first}..{}", count.clone().plus(first - 1)),
            false => count.to_string(),
        }
    }

    /// The constraints whose last name is among `names`, and which `belongs` accepts for that name.
    fn constraints(
        &self,
        names: &[String],
        belongs: impl Fn(&Field, Placement) -> bool,
    ) -> Vec<&'a Constraint> {
        let mut seen = BTreeSet::new();
        let mut constraints = Vec::from_iter(self.facts.iter().filter_map(Fact::as_constraint));
        constraints.retain(|constraint| {
            let last = self.fields.last_of(&constraint.names);
            last.is_some_and(|last| {
                names.contains(&last.name) && belongs(last, constraint.placement)
            }) && !self.follows_from_another(constraint)
                && seen.insert(constraint.text.clone())
        });
        // A `for` comes last, since it would take the conditions after it into its body.
        constraints.sort_by_key(|constraint| constraint.kind == Some(ConstraintKind::For));
        constraints
    }

    fn line(&mut self, items: &[Item], depth: usize) {
        let names: Vec<String> = items.iter().filter_map(Item::name).map(str::to_owned).collect();
        let own = Vec::from_iter(names.iter().filter_map(|name| self.fields.get(name)));
        let (mut parts, mut chained) = (LineParts::default(), BTreeSet::new());
        for fact in self.facts {
            if let Fact::Chain { text, low, names: own } = fact
                && own.iter().all(|name| names.contains(name))
                && !parts.conditions.contains(text)
            {
                parts.conditions.push(text.clone());
                parts.chain_starts.push(low.clone());
                chained.extend(own);
            }
        }
        own.iter().for_each(|it| self.constrain(it, chained.contains(&it.name), &mut parts));
        let mut constraints = self.constraints(&names, |field, placement| {
            placement == Placement::Row
                || (placement == Placement::List && field.is_array)
                || field.depth == 0
        });
        // A constraint about another kind of query has names that this line lacks.
        let line_of = |name: &String| self.fields.get(name).map(|it| it.line);
        let is_lacking =
            |it: &String| line_of(it) == own.first().map(|it| it.line) && !names.contains(it);
        constraints
            .retain(|constraint| !self.is_in_branch || !constraint.names.iter().any(is_lacking));
        let LineParts { domains, conditions, mut guesses, .. } = parts;
        let domains =
            domains.into_iter().map(|(sharing, domain)| match sharing.len() == names.len() {
                true => domain,
                false => format!("{} in {domain}", sharing.join(" ")),
            });
        let all = domains
            .chain(conditions)
            .chain(constraints.iter().map(|constraint| constraint.text.clone()));
        let steps = self.facts.iter().filter(|it| matches!(it, Fact::Step(_))).map(Fact::to_string);
        let text = Vec::from_iter(all.chain(steps)).join(", ");
        self.placed.extend(constraints);
        let items =
            items.iter().map(|item| self.item(item, depth, &text, names.len() == 1, &mut guesses));
        let mut line = Vec::from_iter(items).join(" ");
        if !text.is_empty() {
            line += &format!(" : {text}");
        }
        if !guesses.is_empty() {
            line += &format!("  # guessed: {}", guesses.join(" "));
        }
        self.put(depth, &line);
    }

    fn item(
        &mut self,
        item: &Item,
        depth: usize,
        constraints: &str,
        is_alone: bool,
        guesses: &mut Vec<String>,
    ) -> String {
        match item {
            Item::Value(name) | Item::Glued(name, _) | Item::Rest(name) => name.clone(),
            Item::Word(word) => format!("{word:?}"),
            Item::Array(name, count, first) => {
                // In a row, `i` is as a rule the row's index. It is the array's where the array is
                // alone on its line and has a range that ends at `i`, as a list of parents has.
                let is_in_rows = self.fields.get(name).map_or(depth > 0, Field::is_in_rows);
                let owns_index =
                    !is_in_rows || *first != 1 || (is_alone && constraints.contains("..i"));
                let is_indexed = owns_index && uses_index(constraints);
                let head = self.head(count, *first, std::slice::from_ref(name), is_indexed);
                format!("{name}[{head}]")
            }
            Item::Several(name) => {
                match self.facts.iter().find(|it| matches!(it, Fact::ValueCount(_))) {
                    Some(Fact::ValueCount(range)) => format!("{name}[{range} until eol]"),
                    _ => {
                        guesses.push(format!("len({name})"));
                        self.guessed.push(format!("len({name})"));
                        format!("{name}[1..{MOST_UNCOUNTED} until eol]")
                    }
                }
            }
        }
    }

    /// Adds a name's domain, and its further bounds as conditions.
    fn constrain(&mut self, field: &Field, is_chained: bool, parts: &mut LineParts) {
        let name = &field.name;
        let measure = if field.is_text { &format!("len({name})") } else { name };
        let bounds = Side::BOTH.map(|side| {
            let mut stated = self.ranges.stated(name, side);
            // A term that bounds it on both sides is its value.
            let others = self.ranges.stated(name, side.of(Side::High, Side::Low));
            if let Some(at) = stated.iter().position(|it| others.contains(it)) {
                let value = stated.remove(at);
                stated
                    .retain(|it| side == Side::High || it.constant().is_none_or(|least| least > 1));
                stated.insert(0, value);
            }
            let condition = |it| format!("{measure} {} {it}", side.of(">=", "<="));
            parts.conditions.extend(stated.iter().skip(1).map(condition));
            let implied = || self.ranges.implied(field, side).filter(|_| !is_chained);
            stated.first().copied().cloned().or_else(implied)
        });
        let (mut letters, mut choices, mut pattern) = (String::new(), Vec::new(), None);
        for fact in self.facts {
            match fact {
                Fact::Pattern(own, text) if own == name => pattern = Some(format!("/{text}/")),
                Fact::Letters(own, more) if own == name && !letters.contains(more) => {
                    letters += more
                }
                Fact::Choices(own, more) if own == name => choices.extend(more),
                _ => {}
            }
        }
        let domain = if let Some(pattern) = pattern {
            pattern
        } else if !choices.is_empty() {
            // A choice may be a range, as in `-1 | 1..n`, and the stated bounds may narrow that.
            let has_range = choices.iter().any(|it: &&String| it.contains(".."));
            if has_range && !field.is_text {
                let stated = |side: Side| {
                    self.ranges
                        .stated(name, side)
                        .first()
                        .map(|it| format!("{name} {} {it}", side.of(">=", "<=")))
                };
                parts.conditions.extend(Side::BOTH.into_iter().filter_map(stated));
            }
            let mut seen = BTreeSet::new();
            let quote =
                |word: &String| if field.is_text { format!("{word:?}") } else { word.clone() };
            Vec::from_iter(choices.into_iter().filter(|it| seen.insert(*it)).map(quote)).join(" | ")
        } else if is_chained && bounds.contains(&None) {
            // The chain is its domain, and may start with the lower bound already.
            let [low, high] = bounds;
            let low = low.filter(|low| !parts.chain_starts.contains(low));
            let low = low.map(|low| format!("{name} >= {low}"));
            let high = high.map(|high| format!("{name} <= {high}"));
            return parts.conditions.extend(low.into_iter().chain(high));
        } else {
            let end = match &bounds {
                _ if field.is_text || field.is_real() => "",
                [None, Some(_)] => " (lower)",
                [Some(_), None] => " (upper)",
                _ => "",
            };
            let (domain, is_guess) = match field.is_text {
                true => domain::of_text(field, letters, bounds),
                false => domain::of_number(field, self.fields, self.facts, bounds),
            };
            // A bound for just one kind of row is only a guess for the other kinds.
            let is_partial = self.ranges.partial(field, Side::High).len() == 1;
            if is_guess || (is_partial && self.ranges.stated(name, Side::High).is_empty()) {
                parts.guesses.push(format!("{name}{end}"));
                self.open.push(name.clone());
                self.guessed.push(name.clone());
            }
            domain
        };
        match parts.domains.last_mut() {
            Some((sharing, same)) if *same == domain => sharing.push(name.clone()),
            _ => parts.domains.push((vec![name.clone()], domain)),
        }
    }
}

/// Whether lines of a format use an `i` that they do not declare.
fn uses_index(lines: &str) -> bool {
    let in_constraint = regex!(r"(?m)^[^#\n]*: [^#\n]*(?-u:\b)i(?-u:\b)");
    let in_count = regex!(r"(?m)^[^#:\n]*(?-u:\b)i(?-u:\b)(?:[^#:\n]*$|[-+0-9]*\])");
    let declared = regex!(r"(?m)^ *(?:\S+ )*i(?: \S+)* :|i in ");
    (in_constraint.is_match(lines) || in_count.is_match(lines)) && !declared.is_match(lines)
}
